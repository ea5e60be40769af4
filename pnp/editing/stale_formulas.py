"""Finding the formulas whose saved values an edit has made wrong."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils.cell import range_boundaries

_UNTRACEABLE = re.compile(r"INDIRECT|OFFSET|ANCHORARRAY|CELL\(", re.IGNORECASE)
_REFERENCE = re.compile(
    r"(?:('(?:[^']|'')+'|[^'!:\[]+)!)?"
    r"(\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+)"
)
_FAR = 1 << 21


class CellBlock(NamedTuple):
    """A block of cells. Columns and rows count from 1, and `sheet` is in lower case."""

    sheet: str
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def parse(cls, sheet: str, cells: str) -> "CellBlock":
        left, top, right, bottom = range_boundaries(cells)
        return cls(sheet.lower(), left or 1, top or 1, right or _FAR, bottom or _FAR)

    def overlaps(self, other: "CellBlock") -> bool:
        across = self.left <= other.right and other.left <= self.right
        down = self.top <= other.bottom and other.top <= self.bottom
        return self.sheet == other.sheet and across and down


def _read_blocks(formula: str, sheet: str) -> list[CellBlock] | None:
    """List the cells that a formula reads, or None if they might be any."""
    if not formula or _UNTRACEABLE.search(formula):
        return None
    try:
        tokens = Tokenizer(f"={formula}").items
    except (TokenizerError, IndexError):
        return None
    blocks = []
    for token in tokens:
        if token.type == Token.FUNC and ":" in token.value:  # such as A1:INDEX(
            return None
        if token.subtype == Token.RANGE:
            if not (found := _REFERENCE.fullmatch(token.value)):  # a name, or a table's column
                return None
            named = (found[1] or "").removeprefix("'").removesuffix("'").replace("''", "'")
            blocks.append(CellBlock.parse(named or sheet, found[2]))
    return blocks


def find_stale(formulas: Mapping[CellBlock, str], changed: Iterable[CellBlock]) -> set[CellBlock]:
    """Find the formulas, by the cells that they fill, that follow from the changed cells."""
    stale: set[CellBlock] = set()
    by_row: defaultdict[int, list[tuple[CellBlock, CellBlock]]] = defaultdict(list)
    tall: defaultdict[CellBlock, list[CellBlock]] = defaultdict(list)
    for filled, formula in formulas.items():
        if (blocks := _read_blocks(formula, filled.sheet)) is None:
            stale.add(filled)
        for read in blocks or ():
            if read.top == read.bottom:
                by_row[read.top].append((read, filled))
            else:
                tall[read].append(filled)
    waiting = [*changed, *stale]
    while waiting:
        block = waiting.pop()
        rows = range(block.top, block.bottom + 1)
        reached = {f for row in rows for read, f in by_row.get(row, ()) if read.overlaps(block)}
        for read in [read for read in tall if read.overlaps(block)]:
            reached.update(tall.pop(read))
        waiting += reached - stale
        stale |= reached
    return stale
