"""Deck lists in a workbook: xlsx, ods or xls."""

from dataclasses import replace

from pnp.cards.reading.grid import Grid
from pnp.cards.reading.limits import check_size
from pnp.cards.reading.sheets import read_sheets
from pnp.cards.source import Source
from pnp.decks.decklist import DeckList
from pnp.decks.tabular import Row, read_rows
from pnp.findings import PnpError, Problem, has_errors, warning


def read_workbook(data: bytes, label: str) -> DeckList:
    """The list on the first sheet with data."""
    try:
        grid = read_sheets(data, label, Source(file=label))[0]
        check_size(cells=len(grid.rows) * len(grid.columns))
    except PnpError as failure:
        return DeckList(label, findings=failure.findings)
    except Problem as problem:
        return DeckList(label, findings=(problem.at(grid.place),))
    if has_errors(grid.findings):
        return DeckList(label, findings=tuple(grid.findings))
    deck = read_rows(_rows(grid), label)
    if any(finding.code == "other-sheets" for finding in grid.findings):
        message = "only this sheet was read; keep the whole deck on it, with a Section column"
        deck = replace(
            deck, findings=(warning("other-sheets", message, grid.place), *deck.findings)
        )
    return deck


def _rows(grid: Grid) -> list[Row]:
    columns = sorted(grid.columns)
    rows: list[Row] = []
    for number, filled in grid.rows.items():
        place = replace(grid.at(number, min(filled)), line=number)
        if number - 1 not in grid.rows:
            rows.append((place, ()))
        cells = (grid.cell(number, column) for column in columns)
        rows.append(
            (place, ["(unsaved formula)" if c.kind == "unsaved" else c.text for c in cells])
        )
    return rows
