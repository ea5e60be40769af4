"""Deck lists in a workbook: xlsx, ods or xls."""

from dataclasses import replace

from pnp.decks.decklist import DeckList
from pnp.decks.tabular import DeckRow, read_rows
from pnp.findings import InputError, PnpError, has_errors, make_finding
from pnp.spreadsheets.grid import SheetGrid
from pnp.spreadsheets.limits import check_size
from pnp.spreadsheets.sheets import read_sheets
from pnp.spreadsheets.source import Source


def read_workbook(data: bytes, label: str) -> DeckList:
    """Read the list on the first sheet with data."""
    try:
        grid = read_sheets(data, label, Source(file=label))[0]
        check_size(cells=len(grid.rows) * len(grid.columns))
    except PnpError as failure:
        return DeckList(label, findings=failure.findings)
    except InputError as problem:
        return DeckList(label, findings=(problem.at(grid.place),))
    if has_errors(grid.findings):
        return DeckList(label, findings=tuple(grid.findings))
    deck = read_rows(_grid_rows(grid), label)
    if any(finding.code == "other-sheets" for finding in grid.findings):
        message = "only this sheet was read; keep the whole deck on it, with a Section column"
        note = make_finding("other-sheets", message, grid.place)
        return deck._replace(findings=(note, *deck.findings))
    return deck


def _grid_rows(grid: SheetGrid) -> list[DeckRow]:
    columns = sorted(grid.columns)
    rows: list[DeckRow] = []
    for number, filled in grid.rows.items():
        place = replace(grid.place_at(number, min(filled)), line=number)
        if number - 1 not in grid.rows:
            rows.append((place, ()))
        cells = (grid.cell(number, column) for column in columns)
        texts = ["(unsaved formula)" if cell.kind == "unsaved" else cell.text for cell in cells]
        rows.append((place, texts))
    return rows
