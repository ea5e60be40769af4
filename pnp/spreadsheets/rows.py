"""Find the rows under the header that are cards."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from pnp.findings import Finding, make_finding
from pnp.spreadsheets.grid import GridRow, SheetGrid
from pnp.spreadsheets.headers import fold_header
from pnp.spreadsheets.messages import list_rows
from pnp.spreadsheets.source import describe_setting
from pnp.spreadsheets.totals import find_total_rows, is_total_label


class TableLayout(NamedTuple):
    """A table's header row, its columns' headers, and its name and quantity columns."""

    header_row: int
    headers: Mapping[int, str]
    name: int | None
    quantity: int | None
    is_header_sure: bool = True


def find_card_rows(grid: SheetGrid, shape: TableLayout) -> tuple[list[int], list[Finding]]:
    """Find the cards' row numbers. One warning lists the other rows that hold anything."""
    headers = {column: fold_header(text) for column, text in shape.headers.items() if text}
    cards: dict[int, GridRow] = {}
    passed: defaultdict[str, list[int]] = defaultdict(list)
    findings: list[Finding] = []
    sums = _ColumnSums()
    for row, whole in grid.rows.items():
        cells = {column: cell for column, cell in whole.items() if column in shape.headers}
        if row <= shape.header_row or not cells:
            continue
        resembles = shape.header_row and _is_header(cells, headers)
        differs = resembles and any(
            headers.get(c, fold_header(v.text)) != fold_header(v.text) for c, v in cells.items()
        )
        if resembles and (shape.is_header_sure or not differs):
            if differs:
                findings.append(_second_header_error(grid, row, min(cells), shape.header_row))
            passed["the header again"].append(row)
        elif shape.name and not (shape.name in cells and cells[shape.name].text):
            passed[f"nothing under {shape.headers[shape.name] or 'the name'}"].append(row)
        elif shape.name and _is_merged_heading(grid, row, cells, len(shape.headers)):
            passed["a heading merged across the table"].append(row)
        elif shape.name and _is_labelled_total(cells, shape.name) and sums.match(cells):
            passed["a total"].append(row)
            sums.recent.clear()
        else:
            cards[row] = cells
            sums.add(cells)
    if passed:
        listed = "; ".join(f"{list_rows(rows)} ({why})" for why, rows in passed.items())
        first = grid.place_at(
            min(rows[0] for rows in passed.values()), shape.name or min(shape.headers)
        )
        findings.append(make_finding("skipped-rows", f"not read as cards: {listed}", first))
    findings += _check_possible_totals(cards, shape) + _check_long_rows(grid, cards, shape)
    if hidden := sorted(grid.hidden_rows.intersection(cards)):
        message = f"read though hidden: {list_rows(hidden)}; a quantity of 0 leaves a card out"
        findings.append(
            make_finding("hidden-rows", message, grid.place_at(hidden[0], min(shape.headers)))
        )
    return list(cards), findings


class _ColumnSums:
    """Each column's sum over all the cards so far, and over those since the last total."""

    def __init__(self) -> None:
        self.overall: defaultdict[int, float] = defaultdict(float)
        self.recent: defaultdict[int, float] = defaultdict(float)

    def add(self, cells: GridRow) -> None:
        for column, cell in cells.items():
            if cell.number:
                self.overall[column] += cell.number
                self.recent[column] += cell.number

    def match(self, cells: GridRow) -> bool:
        """Whether one of the row's numbers is its column's sum."""
        return any(
            math.isclose(cell.number, sums[column]) if cell.number else cell.kind == "unsaved"
            for column, cell in cells.items()
            for sums in (self.overall, self.recent)
        )


def _is_header(cells: GridRow, headers: Mapping[int, str]) -> bool:
    """Whether most of the row is the header's own words, in whichever columns."""
    words, needed = set(), min(len(headers), 2)
    spare = len(cells) // 3
    for cell in cells.values():
        word = fold_header(cell.text) if len(cell.text) < 80 else ""
        if word in headers.values():
            words.add(word)
        elif (spare := spare - 1) < 0:
            return False
    if len(words) >= needed and any(not word.isdigit() for word in words):
        return len(words) * 2 > len(set(headers.values()))
    return False


def _second_header_error(grid: SheetGrid, row: int, column: int, top: int) -> Finding:
    message = (
        f"row {row} is a second header, with other columns than row {top}; "
        "make the two alike, or move the second table to a sheet of its own"
    )
    return make_finding("second-header", message, grid.place_at(row, column))


def _is_merged_heading(grid: SheetGrid, row: int, cells: GridRow, width: int) -> bool:
    if not grid.merge_copies or len(cells) < max(min(width, 3), 2):
        return False
    first = next(iter(cells.values()))
    return all(cell is first for cell in cells.values())


def _is_labelled_total(cells: GridRow, label: int) -> bool:
    return is_total_label(cells[label].text) and all(
        cell.kind != "text" or cell.number is not None or cell.text in "-–—"
        for column, cell in cells.items()
        if column != label
    )


def _check_possible_totals(cards: Mapping[int, GridRow], shape: TableLayout) -> list[Finding]:
    """Warn of cards that look like totals. They stay, since that can't be proved."""
    findings = []
    summing = find_total_rows(cards, shape.name, shape.quantity) if shape.quantity else set()
    for row, cells in cards.items():
        label = shape.name or min(cells)
        if row in summing or _is_labelled_total(cells, label):
            message = (
                f"{cells[label].text!r} looks like a total of the other rows but is read as a "
                f"card; if it is none, {'clear its name' if shape.name else 'delete the row'}"
            )
            findings.append(make_finding("possible-total", message, cells[label].place))
    return findings


def _check_long_rows(
    grid: SheetGrid, cards: Mapping[int, GridRow], shape: TableLayout
) -> list[Finding]:
    """Warn of csv rows with extra cells, as a delimiter that wasn't quoted causes."""
    width = grid.widths.get(shape.header_row)
    long = [row for row, cells in cards.items() if width and grid.widths[row] > width < max(cells)]
    if not long or width is None:
        return []
    message = (
        f"more cells than the header has in {list_rows(long)}; put quotes around text that holds "
        f"{grid.delimiter!r}, or give the extra column a header"
    )
    if width == 1:
        message += f"; for a file of one column, use {describe_setting('delimiter', 'tab')}"
    return [make_finding("long-row", message, grid.place_at(long[0], width + 1))]
