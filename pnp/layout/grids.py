"""A group's grid: where its square or hexagonal cells lie, and what a sheet puts in each."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pnp.expressions.operations import SheetRow
from pnp.findings import InputError
from pnp.geometry import Box, Outline, hexagon, rectangle
from pnp.layout.layer_settings import GridSetting
from pnp.layout.state import SettingError, value_or
from pnp.layout.values import Scope
from pnp.values import show

_CELL_NAME = re.compile(r"\s*([A-Za-z]{1,2})\s*(\d{1,3})\s*")
_HEXAGON_HEIGHT = math.sqrt(3) / 2  # across its sides, for 1 across its corners


class GridCell(NamedTuple):
    box: Box
    outline: Outline
    values: Mapping[str, object]


def _column_name(column: int) -> str:
    high, low = divmod(column, 26)
    return (chr(64 + high) if high else "") + chr(65 + low)


def _cell_boxes(grid: GridSetting, box: Box, gap: float) -> Iterator[tuple[int, int, Box]]:
    """Yield each cell's column, row and box: as large as fit, in the middle of the box."""
    is_pointed = grid.shape == "pointed-hexagon"
    counts = (grid.rows, grid.columns) if is_pointed else (grid.columns, grid.rows)
    room = (box.height, box.width) if is_pointed else (box.width, box.height)
    step, height = (1, 1) if grid.shape == "square" else (0.75, _HEXAGON_HEIGHT)
    drop = 0 if grid.shape == "square" or counts[0] == 1 else 0.5  # of every second column
    extent = 1 + step * (counts[0] - 1), height * (counts[1] + drop)
    pitch = min(room[0] / extent[0], room[1] / extent[1])
    left, top = ((side - pitch * taken) / 2 for side, taken in zip(room, extent, strict=True))
    width = max(pitch - gap / height, 0)
    for row in range(grid.rows):
        for column in range(grid.columns):
            across, down = (row, column) if is_pointed else (column, row)
            x = left + pitch * (step * across + 0.5) - width / 2
            y = top + height * (pitch * (down + 0.5 + drop * (across % 2)) - width / 2)
            own = (
                Box(y, x, width * height, width) if is_pointed else Box(x, y, width, width * height)
            )
            yield column, row, own.move(box.x, box.y)


def _read_rows(grid: GridSetting, scope: Scope) -> dict[str, Mapping[str, object]]:
    rows = grid.cells.evaluate(scope) if grid.cells else None
    found: dict[str, Mapping[str, object]] = {}
    last = f"{_column_name(grid.columns - 1)}{grid.rows}"
    names = {f"{_column_name(c)}{r + 1}" for c in range(grid.columns) for r in range(grid.rows)}
    if not isinstance(rows, list | tuple | None):
        raise InputError("bad-value", "a grid's `cells` is a list of rows, such as `cells`")
    for row in rows or ():
        typed = show(row.get("cell")) if isinstance(row, Mapping) else ""
        name = (match := _CELL_NAME.fullmatch(typed)) and f"{match[1].upper()}{int(match[2])}"
        where = f" ({row.where})" if isinstance(row, SheetRow) else ""
        if name not in names or not name:
            fault = f"the grid has no cell {typed!r}" if typed else "a row has nothing under Cell"
            raise InputError("bad-value", f"{fault}{where}; name one from A1 to {last}")
        if name in found:
            raise InputError("bad-value", f"two rows are for the cell {name}{where}; remove one")
        found[name] = row
    return found


def list_cells(grid: GridSetting, box: Box, scope: Scope) -> Iterator[GridCell]:
    try:
        rows = _read_rows(grid, scope)
    except InputError as problem:
        raise SettingError(problem, grid, grid.cells) from None
    blank = dict.fromkeys(key for row in rows.values() for key in row)
    for column, row, own in _cell_boxes(grid, box, value_or(grid, grid.gap, scope, 0)):
        name = f"{_column_name(column)}{row + 1}"
        place = {"cell": name, "column": column + 1, "row": row + 1}
        values = {**blank, **place, **rows.get(name, {}), "cell": name}
        is_closed = isinstance(next(iter(rows.values()), None), SheetRow)
        edge = rectangle(own) if grid.shape == "square" else hexagon(own)
        yield GridCell(own, edge, SheetRow(values) if is_closed else values)
