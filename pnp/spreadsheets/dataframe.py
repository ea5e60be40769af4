"""A pandas DataFrame as the sheet that it would be if it were saved."""

import datetime
import json
import numbers
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pnp.findings import InputError, Place
from pnp.spreadsheets.cell_text import text_value
from pnp.spreadsheets.file_types import report_read_errors
from pnp.spreadsheets.grid import CellValue, SheetGrid
from pnp.spreadsheets.limits import check_size
from pnp.spreadsheets.number_formats import number_value


class FrameOrigin(NamedTuple):
    """What a frame of cards remembers of its spreadsheet, so that it reads back the same.

    `headers` has each column's header there, or None for a column that wasn't there. `shown` has
    the column, card name, plain text, shown text and styled text of values like `007` and `50%`.
    """

    name_column: str | None
    quantity_column: str | None
    headers: dict[str, str | None]
    shown: list[tuple[str, str, str, str, str | None]]

    def attach(self, frame: pd.DataFrame) -> None:
        # One string, since pandas copies `attrs` deeply in every operation.
        frame.attrs["pnp"] = json.dumps(self)


def _read_origin(frame: pd.DataFrame) -> FrameOrigin:
    return FrameOrigin(*json.loads(frame.attrs.get("pnp", "[null, null, {}, []]")))


def dataframe_settings(frame: pd.DataFrame) -> dict[str, str]:
    """The `Source` settings with which to read the frame, or a workbook saved from it."""
    origin, settings = _read_origin(frame), {"header": "1"}
    for key, column in (
        ("name_column", origin.name_column),
        ("quantity_column", origin.quantity_column),
    ):
        if column in (*frame.columns, *frame.index.names) and (
            header := origin.headers.get(column or "")
        ):
            settings[key] = header
    return settings


def dataframe_grid(frame: pd.DataFrame, label: str) -> SheetGrid:
    """Put the frame's column names in row 1 and its rows below, or raise `PnpError`."""
    grid = SheetGrid(Place(label))
    with report_read_errors(grid.place):
        check_size(*frame.shape, cells=frame.size // 8)
        for column, (header, values) in enumerate(_restore_columns(frame), 1):
            for row, value in enumerate((text_value(header), *values), 1):
                if value:
                    grid.put(row, column, value)
    grid.rows = dict(sorted(grid.rows.items()))
    return grid


_Column = tuple[str, list[CellValue | None]]


def _read_columns(frame: pd.DataFrame) -> Iterator[_Column]:
    """The index, unless it only numbers the rows or repeats a column, and then the columns."""
    labels = list(frame.columns)
    for level, name in enumerate(frame.index.names):
        index = frame.index.get_level_values(level)
        if index.inferred_type not in ("integer", "empty") if name is None else name not in labels:
            yield _header(name), list(map(to_cell_value, index.array))
    for label, column in frame.items():
        yield _header(label), list(map(to_cell_value, column.array))


def _restore_columns(frame: pd.DataFrame) -> list[_Column]:
    """The frame's columns, under the headers and with the shown texts of their spreadsheet."""
    origin, columns = _read_origin(frame), list(_read_columns(frame))
    names = [_text(value) for value in dict(columns).get(origin.name_column or "", ())]
    shown = {tuple(entry[:3]): entry[3:] for entry in origin.shown}
    restored: list[_Column] = []
    first: dict[str, tuple[str, list[str]]] = {}
    for label, values in columns:
        texts = list(map(_text, values))
        for row, (name, value) in enumerate(zip(names, values, strict=False)):
            if value and (found := shown.get((label, name, value.text))):
                values[row] = value._replace(text=found[0], styled=found[1])
        header = origin.headers.get(label, label)
        if header is None and all(text.startswith("Row ") for text in texts):
            continue
        if header and label in origin.headers:
            twin, twin_texts = first.setdefault(header, (label, texts))
            if twin != label:
                _check_twins(twin, label, twin_texts == texts)
                continue
        restored.append((header or label, values))
    return restored


def _check_twins(one: str, other: str, are_equal: bool) -> None:
    if not are_equal:
        raise InputError(
            "ambiguous-column",
            f"{one} and {other} are one column of the spreadsheet, but they differ; "
            "make them alike, or drop one",
        )


def _header(label: object) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    return " ".join(filter(None, (_text(to_cell_value(part)) for part in parts)))


def _text(value: CellValue | None) -> str:
    return value.text if value else ""


def to_cell_value(value: Any) -> CellValue | None:
    """A Python, NumPy or pandas value as a cell would hold it. A missing one is None."""
    if isinstance(value, str):
        return text_value(str.__str__(value))
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        texts = [_text(to_cell_value(item)) for item in value]
        items = tuple(filter(None, sorted(texts) if isinstance(value, set | frozenset) else texts))
        joined = text_value(", ".join(items))
        return joined and joined._replace(items=items)
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return None
    if isinstance(value, bool | np.bool_):
        return CellValue("TRUE" if value else "FALSE", "boolean")
    if isinstance(value, datetime.date | datetime.time | np.datetime64):
        return CellValue(str(value).removesuffix(" 00:00:00"), "date")
    if isinstance(value, numbers.Integral) and abs(int(value)) >= 10**15:
        return text_value(str(value))  # a spreadsheet's number would lose digits
    if isinstance(value, numbers.Real | Decimal):
        # Through its text, a 32-bit 0.1 stays 0.1.
        return number_value(float(str(value) if isinstance(value, np.floating) else value))
    return text_value(str(value))
