"""One sheet as it was saved, whatever the format: only the cells that hold something."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, Protocol

from pnp.findings import Finding, Place, make_finding
from pnp.spreadsheets.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, check_size
from pnp.spreadsheets.table import Cell, CellKind

GridRow = dict[int, Cell]


class CellValue(NamedTuple):
    """A `Cell` without its place."""

    text: str
    kind: CellKind = "text"
    number: float | None = None
    styled: str | None = None
    items: tuple[str, ...] = ()


class MergedRange(NamedTuple):
    """The first and last rows and columns of merged cells."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class SheetGrid:
    """A sheet's cells. `rows` maps row numbers to column numbers to cells, counted from 1.

    `merge_copies` has the cells that only repeat a merged value. In a text file, `lines` has the
    line that each row starts on and `widths` its number of cells, empty ones included.
    """

    place: Place
    rows: dict[int, GridRow] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    merges: list[MergedRange] = field(default_factory=list)
    merge_copies: set[tuple[int, int]] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    columns: set[int] = field(default_factory=set)
    size: int = 0
    delimiter: str | None = None
    lines: dict[int, int] = field(default_factory=dict)
    widths: dict[int, int] = field(default_factory=dict)

    def place_at(self, row: int, column: int) -> Place:
        return Place(
            self.place.file, self.place.sheet, f"{column_letters(column)}{row}", self.lines.get(row)
        )

    def cell(self, row: int, column: int) -> Cell:
        """The cell at that row and column, or a blank one."""
        return self.rows.get(row, {}).get(column) or Cell("", self.place_at(row, column), "blank")

    def put(self, row: int, column: int, value: CellValue) -> None:
        """Add a cell, or raise an `InputError` if that passes a limit."""
        text, kind, number, styled, items = value
        cell = Cell(text, self.place_at(row, column), kind, number, styled, items)
        self.rows.setdefault(row, {})[column] = cell
        self.columns.add(column)
        self.size += 1
        if self.size > MAX_CELLS or len(self.rows) > MAX_ROWS or len(self.columns) > MAX_COLUMNS:
            check_size(len(self.rows), len(self.columns), self.size)

    def note_floating_pictures(self) -> None:
        message = (
            "the pictures that lie on this sheet aren't read; to print one, save it as a file "
            "in art/ and type its name in a cell"
        )
        self.findings.append(make_finding("floating-pictures", message, self.place))

    def fill_merges(self) -> None:
        """Spread each merged value over its range, but make no row or column that has no other."""
        self.rows = dict(sorted(self.rows.items()))
        rows, columns = list(self.rows), sorted(self.columns)
        spreads = [
            (
                first,
                merge,
                _indexes_within(rows, merge.top, merge.bottom),
                _indexes_within(columns, *merge[1::2]),
            )
            for merge in self.merges
            if (first := self.rows.get(merge.top, {}).get(merge.left))
        ]
        check_size(cells=sum(len(down) * len(across) for _, _, down, across in spreads))
        for first, merge, down, across in spreads:
            for row in (rows[index] for index in down):
                for column in (columns[index] for index in across):
                    if (row, column) != merge[:2]:
                        # The copy keeps the first cell's place, since that is where to correct it.
                        self.rows[row][column] = first
                        self.merge_copies.add((row, column))


def _indexes_within(numbers: list[int], low: int, high: int) -> range:
    return range(bisect_left(numbers, low), bisect_right(numbers, high))


class Workbook(Protocol):
    """An open workbook. `sheets` says of each sheet, in order, whether it is visible."""

    @property
    def sheets(self) -> Mapping[str, bool]: ...

    def fill(self, sheet: str, grid: SheetGrid) -> None:
        """Read that one sheet into the grid."""


@cache
def column_letters(column: int) -> str:
    """A column's letters: 28 is AB."""
    return column_letters((column - 1) // 26) + chr(65 + (column - 1) % 26) if column > 0 else ""


@cache
def column_number(name: str) -> int:
    """A column's number: AB is 28."""
    if not re.fullmatch("[A-Za-z]{1,3}", name):
        raise ValueError(name)
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(name.upper()[::-1]))


def parse_address(cell: str) -> tuple[int, int]:
    """The row and column of a cell such as C9."""
    name = cell.rstrip("0123456789")
    return int(cell[len(name) :]), column_number(name)
