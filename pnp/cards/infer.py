"""Infer fields for a spreadsheet that has no ruleset."""

import math
import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
import pandas as pd

from pnp.cards.cell_values import DASHES, cell_number, is_whole
from pnp.cards.columns import ColumnIndexes
from pnp.cards.cost import parse_cost
from pnp.cards.fields import Field, FieldType, to_identifier
from pnp.findings import Finding, InputError, make_finding
from pnp.spreadsheets.headers import fold_header, match_key
from pnp.spreadsheets.table import Cell, Table

MAX_CHOICES = 12

_HEX_COLOR = re.compile(r"#(?:[0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
_SURE_BOOLEANS = frozenset(("true", "false", "yes", "no"))


class _ColumnSample(NamedTuple):
    """One field's usable cells in all the tables: those of printed cards, and those of all."""

    header: str
    is_name: bool
    is_distinct: bool  # no other header of its table matches alike
    cells: list[Cell]
    all_cells: list[Cell]

    def numbers(self) -> list[float] | None:
        """The column's numbers, if it holds nothing else."""
        found = [cell_number(c) for c in self.all_cells if c.text not in DASHES]
        numbers = [number for number in found if number is not None]
        return numbers if numbers and len(numbers) == len(found) else None

    def basic_type(self) -> FieldType | None:
        if self.cells and all(cell.kind == "date" for cell in self.cells):
            return "date"
        if self.is_name:
            return "text"
        if numbers := self.numbers():
            return "integer" if all(map(is_whole, numbers)) else "number"
        return None


def _sample_columns(
    tables: Sequence[Table],
) -> tuple[dict[str, _ColumnSample], list[ColumnIndexes]]:
    """Name a field for each column, and join the tables on those names."""
    headers: dict[str, tuple[str, bool, bool]] = {}
    names: dict[str, str] = {}
    matches: list[ColumnIndexes] = []
    frames = [pd.DataFrame()]
    for table in tables:
        columns: dict[str, int] = {}
        alike = Counter(fold_header(column.name) for column in table.columns)
        for index, (header, _) in enumerate(table.columns):
            if header == table.quantity_column:
                continue
            is_name, is_distinct = header == table.name_column, alike[fold_header(header)] == 1
            key = "\0name" if is_name else fold_header(header) if is_distinct else f"\0{header}\0"
            if key not in names:
                names[key] = _unused_name(header, index, headers)
                headers[names[key]] = header, is_name, is_distinct
            columns[names[key]] = index
        matches.append({**columns})
        frames.append(table.cells.iloc[:, list(columns.values())].set_axis(list(columns), axis=1))
    joined = pd.concat(frames, ignore_index=True)[list(headers)].to_numpy()
    is_printed = np.array([copies > 0 for table in tables for copies in table.counts], dtype=bool)
    samples = {}
    for name, column in zip(headers, joined.T, strict=True):
        cells = _usable(column[is_printed])
        samples[name] = _ColumnSample(*headers[name], cells, cells + _usable(column[~is_printed]))
    return samples, matches


def _usable(column: Iterable[object]) -> list[Cell]:
    cells = (cell for cell in column if isinstance(cell, Cell))  # not every table has the column
    return [cell for cell in cells if cell.text and cell.kind not in ("error", "unsaved")]


def _unused_name(header: str, index: int, taken: Container[str]) -> str:
    stem = to_identifier(header) or f"column_{index + 1}"
    return next(n for i in count(1) if (n := stem if i == 1 else f"{stem}_{i}") not in taken)


def default_fields(
    tables: Sequence[Table],
) -> tuple[dict[str, Field], list[ColumnIndexes], list[Finding]]:
    """Make a field of every column but the quantity: the fields, their columns, and doubts."""
    found, matches = _sample_columns(tables)
    fields = {name: Field(type=column.basic_type()) for name, column in found.items()}
    doubts = [
        make_finding(
            "date-cell",
            f"{column.header} holds dates, printed as shown; if the spreadsheet made them of "
            "values like 1/2, format the column as text and type them again",
            column.cells[0].place,
            severity="warning",
        )
        for name, column in found.items()
        if fields[name].type == "date"
    ]
    return fields, matches, doubts


def infer_fields(tables: Sequence[Table]) -> dict[str, dict[str, object]]:
    """Guess a `fields:` block with the names of `default_fields`, that adds no error to theirs."""
    found, matches = _sample_columns(tables)
    fields = {}
    for name, column in found.items():
        settings = _infer_settings(column)
        if column.is_name and all(name in columns for columns in matches):
            settings["required"] = len(column.cells) == sum(c > 0 for t in tables for c in t.counts)
        if not column.is_distinct or fold_header(name) != fold_header(column.header):
            settings["column"] = column.header
        fields[name] = {key: value for key, value in settings.items() if value is not False}
    return fields


def _infer_settings(column: _ColumnSample) -> dict[str, object]:
    kind, texts = (column.basic_type(), [cell.text for cell in column.all_cells])
    if kind in ("integer", "number") and (numbers := column.numbers()):
        return {
            "type": kind,
            "min": min(0, math.floor(min(numbers))),
            "max": _generous_max(max(numbers)),
        }
    if kind or not texts:
        return {"type": kind or "text"}
    if {match_key(text) for text in texts} <= _SURE_BOOLEANS:
        return {"type": "boolean"}
    if all(map(_HEX_COLOR.fullmatch, texts)):
        return {"type": "color"}
    if any("{" in text for text in texts) and all(map(_is_cost, texts)):
        return {"type": "cost"}
    spellings: dict[str, str] = {}
    for text, _ in Counter(texts).most_common():
        spellings.setdefault(match_key(text), text)
    short = all(len(text) <= 24 and text.count(" ") <= 2 and "\n" not in text for text in texts)
    wordy = all(cell.styled is None and cell_number(cell) is None for cell in column.cells)
    if short and wordy and 2 <= len(spellings) <= min(MAX_CHOICES, len(texts) // 2):
        return {
            "type": "choice",
            "of": [spellings[k] for k in dict.fromkeys(map(match_key, texts))],
        }
    return {"type": "text"}


def _generous_max(most: float) -> int:
    """A limit that catches a doubled digit and leaves room to design: 9, 99, 999."""
    return int("9" * len(str(max(math.ceil(most), 1))))


def _is_cost(text: str) -> bool:
    try:
        parse_cost(text)
    except InputError:
        return False
    return True
