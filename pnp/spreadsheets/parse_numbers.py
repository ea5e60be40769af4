"""Parse text that reads as a number: `-3`, `1,5`, `1 200`, `50%`, `$2`."""

import math
import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from pnp.findings import Finding, make_finding
from pnp.spreadsheets.grid import SheetGrid
from pnp.spreadsheets.source import describe_setting
from pnp.spreadsheets.table import Cell, CellKind


def _number_pattern(decimal: str, groups: str) -> re.Pattern[str]:
    return re.compile(
        rf"([+-]?) ?([1-9]\d{{0,2}}(?:[{groups}]\d{{3}})+|\d*)(?:[{decimal}](\d+))?"
        r"([eE][+-]?\d{1,3})?( ?%)?",
        re.ASCII,
    )


_WITH_POINT = _number_pattern(".", ", '’")
_WITH_COMMA = _number_pattern(",", ". '’")
_START = re.compile(r"[-+−–＋－]?[$€£¥]?\s?[.,]?\d")
_MONEY = re.compile(r"^([-+−]?)[$€£¥]\s?|\s?[$€£¥]$")


class NumberCandidates(NamedTuple):
    """What a text is worth if the decimal mark is a point, and if it is a comma."""

    point: float | None = None
    comma: float | None = None

    @property
    def is_ambiguous(self) -> bool:
        return None not in self and self.point != self.comma

    @property
    def mark(self) -> str | None:
        """The decimal mark that this text proves its writer to use."""
        if (self.point is None) == (self.comma is None):
            return None
        return "." if self.comma is None else ","

    def with_mark(self, mark: str) -> float | None:
        return self.point if mark == "." else self.comma


_NO_NUMBER = NumberCandidates()


@lru_cache(maxsize=4096)
def parse_number(text: str) -> NumberCandidates:
    if len(text) > 40 or not _START.match(text):
        return _NO_NUMBER
    text = _MONEY.sub(r"\1", text, count=1)
    if not text.isascii():
        # Wide digits are digits, but a power or a fraction must not be flattened into more.
        if any(unicodedata.category(character) == "No" for character in text):
            return _NO_NUMBER
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    return NumberCandidates(_parse_with(_WITH_POINT, text), _parse_with(_WITH_COMMA, text))


def _parse_with(pattern: re.Pattern[str], text: str) -> float | None:
    match = pattern.fullmatch(text)
    if not match or not (match[2] or match[3]):
        return None
    sign, whole, fraction, power, percent = match.groups("")
    digits = "".join(filter(str.isdigit, whole))
    number = float(f"{sign}{digits}.{fraction}e{int(power[1:] or 0) - 2 * bool(percent)}")
    return number if math.isfinite(number) else None


def read_numbers(grid: SheetGrid, decimal: str | None) -> dict[tuple[int, int], Finding]:
    """Give the grid's numbers typed as text their `number`. Returns each guess's warning.

    `1,234` is read like the other numbers in its column, or else like those in the sheet.
    """
    numerals = [
        (row, column, cell, read)
        for row, cells in grid.rows.items()
        for column, cell in cells.items()
        if cell.kind == "text" and (read := parse_number(cell.text)) != _NO_NUMBER
    ]
    proven: defaultdict[int | None, set[str]] = defaultdict(set)
    for _, column, _, read in numerals:
        if mark := read.mark:
            proven[column].add(mark)
            proven[None].add(mark)
    # Where a comma is the decimal mark, spreadsheets part cells with semicolons.
    usual = "," if grid.delimiter == ";" else "."
    kind: CellKind = "number" if grid.delimiter else "text"
    guesses = {}
    for row, column, cell, read in numerals:
        mark = decimal or read.mark or usual
        if not decimal and read.is_ambiguous:
            marks = proven[column] or proven[None]
            if len(marks) == 1:
                (mark,) = marks
            elif mark == "," or "," in cell.text:
                guesses[row, column] = _ambiguity_warning(cell, read, mark)
        if (number := read.with_mark(mark)) is not None:
            grid.rows[row][column] = Cell(cell.text, cell.place, kind, number, cell.styled)
    return guesses


def _ambiguity_warning(cell: Cell, read: NumberCandidates, mark: str) -> Finding:
    taken, other = read.with_mark(mark), read.with_mark("," if mark == "." else ".")
    setting = describe_setting("decimal", "point" if mark == "." else "comma")
    message = (
        f"{cell.text} was read as {taken:.15g} but could be {other:.15g}; "
        f"say what marks decimals, with {setting}"
    )
    return make_finding("ambiguous-number", message, cell.place)
