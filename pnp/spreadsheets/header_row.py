"""Find the header row, under any titles, notes and group labels."""

from collections.abc import Collection
from itertools import islice, pairwise
from statistics import median_high
from typing import NamedTuple

from pnp.findings import Finding, job_error, make_finding
from pnp.spreadsheets.cell_text import is_picture_path
from pnp.spreadsheets.grid import SheetGrid, parse_address
from pnp.spreadsheets.headers import NAME_HEADERS, QUANTITY_HEADERS, fold_header
from pnp.spreadsheets.messages import list_rows
from pnp.spreadsheets.quantity_headers import is_quantity_header
from pnp.spreadsheets.source import NONE, Source, describe_setting
from pnp.spreadsheets.table import Cell

_SEARCHED_ROWS = 60  # rows with something in them
_COMMON_HEADERS = frozenset(
    fold_header(header)
    for header in (
        *NAME_HEADERS,
        *QUANTITY_HEADERS,
        *("id", "type", "cost", "text", "description", "effect", "rules", "rarity", "flavor"),
        *("flavour", "image", "art", "icon", "texte", "coût", "typ", "kosten", "tipo", "texto"),
    )
)


class HeaderRow(NamedTuple):
    """The header's row, 0 if there is none, and the first column of the table."""

    row: int
    left: int = 1
    findings: tuple[Finding, ...] = ()
    looks_like_card: bool = False


class _HeaderCandidate(NamedTuple):
    """A row that may be the header, with what speaks for it."""

    row: int
    width: int  # cells filled, a merged range counting once
    known: int  # different headers that are declared or usual
    is_wordy: bool  # nearly all its cells could be headers


def find_header(grid: SheetGrid, source: Source, expected: Collection[str]) -> HeaderRow:
    """Find the header, or take the one that is set. `expected` has declared headers, folded."""
    if source.header == NONE or (source.header is None and source.columns):
        return _no_header(grid, source)
    if source.header:
        given = source.header
        row, left = (int(given), 1) if given.isdigit() else parse_address(given)
        if max(grid.rows.get(row, ()), default=0) < left:
            message = (
                f"the header is set to {given}, but nothing is there; give its row or first cell"
            )
            raise job_error("missing-header", message, grid.place_at(row, left))
        return HeaderRow(row, left)
    vocabulary = _COMMON_HEADERS.union(expected)
    candidates = [_rate_row(grid, row, vocabulary) for row in islice(grid.rows, _SEARCHED_ROWS)]
    best = _choose_candidate(candidates)
    row = _lowest_tier(grid, best.row)
    above = [candidate for candidate in candidates if candidate.row < best.row]
    if not best.known and _looks_like_a_card(grid, row):
        message = (
            f"row {row} was taken as the header but looks like a card; if there is no header, say "
            f"so with {describe_setting('header', NONE)}, "
            f"or confirm it with {describe_setting('header', str(row))}"
        )
        place = grid.place_at(row, min(grid.rows[row]))
        return HeaderRow(row, 1, (make_finding("doubtful-header", message, place),), True)
    return HeaderRow(row, 1, _report_doubts(grid, best, row, above))


def _no_header(grid: SheetGrid, source: Source) -> HeaderRow:
    left = 1 if grid.delimiter else min(grid.columns)
    row, cells = next(iter(grid.rows.items()))
    names = {fold_header(name) for name in source.columns}
    if source.header is None and any(fold_header(cell.text) in names for cell in cells.values()):
        message = (
            "this row looks like a header but is read as a card; "
            f"if it is one, say so with {describe_setting('header', str(row))}"
        )
        return HeaderRow(
            0, left, (make_finding("doubtful-header", message, grid.place_at(row, left)),)
        )
    return HeaderRow(0, left)


def _own_cells(grid: SheetGrid, row: int) -> list[Cell]:
    return [
        cell for column, cell in grid.rows[row].items() if (row, column) not in grid.merge_copies
    ]


def _is_value(cell: Cell) -> bool:
    """Whether this is more like something on a card than like a header."""
    return (
        cell.kind != "text"
        or cell.number is not None
        or len(cell.text) > 60
        or is_picture_path(cell.text)
    )


def _rate_row(grid: SheetGrid, row: int, vocabulary: Collection[str]) -> _HeaderCandidate:
    cells = _own_cells(grid, row)
    # A title block has `Title:` where a header has `Title`.
    labelled = len(cells) == 2 and [cell.text.endswith(":") for cell in cells] == [True, False]
    words = set() if labelled else {fold_header(cell.text[:80]) for cell in cells}
    values = sum(map(_is_value, cells))
    wordy = not labelled and values * 4 < len(cells)
    known = sum(word in vocabulary or is_quantity_header(word) for word in words)
    return _HeaderCandidate(row, len(cells), known, wordy)


def _choose_candidate(candidates: list[_HeaderCandidate]) -> _HeaderCandidate:
    """The first row as wide as a card's, unless another has better reason to be the header."""
    usual = median_high(candidate.width for candidate in candidates)
    best = next(c for c in candidates if c.width * 2 > usual)
    earlier = [c for c in candidates if c.row < best.row]
    for other in reversed(earlier):
        # A header may be narrow because some of its columns have no name.
        if other.known > best.known and (
            other.known > 1 or not best.is_wordy or other == earlier[-1]
        ):
            best = other
    if not best.known and not best.is_wordy:
        best = next((c for c in earlier if c.width > 1), best)
    widest = 0
    for order, (before, other) in enumerate(pairwise(candidates)):
        widest = max(widest, before.width)
        apart = other.row > before.row + 1 and order < 6
        if other.row > best.row and _is_better(other, best, widest, apart):
            best = other
    return best


def _is_better(later: _HeaderCandidate, best: _HeaderCandidate, widest: int, apart: bool) -> bool:
    """Whether a later row is a likelier header than the best so far.

    `widest` is the widest row above `later`; `apart` says that a title block may end there.
    """
    wider = later.width > widest
    if later.known > max(best.known, 1):
        return wider or (best.known < 2 and (later.width == widest or later.known > 2))
    if later.known > best.known:
        return wider and later.is_wordy
    return wider and later.is_wordy and apart and later.known == best.known < 2


def _lowest_tier(grid: SheetGrid, row: int) -> int:
    """The row that names the columns, in a header of two tiers where Name is merged down."""
    cells = grid.rows[row]
    bottoms = [
        merge.bottom
        for merge in grid.merges
        if merge.top == row
        and merge.left in cells
        and (merge.left == min(cells) or fold_header(cells[merge.left].text) in _COMMON_HEADERS)
    ]
    for tier in range(row + 1, min(max(bottoms, default=row), row + 2) + 1):
        if tier in grid.rows:
            row = tier
    return row


def _report_doubts(
    grid: SheetGrid, best: _HeaderCandidate, row: int, above: list[_HeaderCandidate]
) -> tuple[Finding, ...]:
    place = grid.place_at(row, min(grid.rows[row]))
    if not above and not best.known and not _has_numbers(grid):
        # Words above words: nothing tells a header from a first card.
        message = (
            f"row {row} was taken as the header; if it is a card, "
            f"say so with {describe_setting('header', NONE)}"
        )
        return (make_finding("header-row", message, place),)
    if not above:
        return ()
    message = (
        f"row {row} was taken as the header, passing over {list_rows([c.row for c in above])}; "
        f"name the header's row with {describe_setting('header', str(row))}"
    )
    if sum(candidate.width >= best.width for candidate in above) > 1:
        return (make_finding("doubtful-header", message, place),)
    return (make_finding("header-row", message, place),)


def _has_numbers(grid: SheetGrid) -> bool:
    return any(cell.number is not None for cells in grid.rows.values() for cell in cells.values())


def _looks_like_a_card(grid: SheetGrid, row: int) -> bool:
    """Whether the row holds values, or words that come again in their own columns."""
    if any(_is_value(cell) or cell.text.count(" ") > 5 for cell in grid.rows[row].values()):
        return True
    own = {(column, cell.text) for column, cell in grid.rows[row].items()}
    for number, cells in islice(grid.rows.items(), 4 * _SEARCHED_ROWS):
        other = {(column, cell.text) for column, cell in cells.items()}
        if number > row and other != own and other & own:
            return True
    return False
