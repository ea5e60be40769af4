"""Read a spreadsheet file or a DataFrame into tables of cards."""

from collections.abc import Callable, Collection, Mapping, Sequence
from types import MappingProxyType

import pandas as pd

from pnp.findings import Finding, InputError, PnpError, join_words, make_finding
from pnp.spreadsheets import columns
from pnp.spreadsheets.cell_text import is_picture_path, make_substituter
from pnp.spreadsheets.dataframe import dataframe_grid, dataframe_settings
from pnp.spreadsheets.grid import SheetGrid
from pnp.spreadsheets.header_row import HeaderRow, find_header
from pnp.spreadsheets.headers import fold_header
from pnp.spreadsheets.limits import check_size
from pnp.spreadsheets.messages import list_columns
from pnp.spreadsheets.parse_numbers import read_numbers
from pnp.spreadsheets.quantities import read_counts
from pnp.spreadsheets.rows import TableLayout, find_card_rows
from pnp.spreadsheets.sheets import read_sheets
from pnp.spreadsheets.side_tables import find_side_tables
from pnp.spreadsheets.source import Source
from pnp.spreadsheets.table import Cell, Column, Surroundings, Table

_PICTURE_WORDS = ("art", "artwork", "image", "img", "picture", "illustration", "file", "path")


def read_tables(
    data: bytes,
    label: str,
    source: Source,
    *,
    substitutions: Mapping[str, str] = MappingProxyType({}),
    expected: Sequence[str] = (),
) -> list[Table]:
    """Read a table from each sheet that `source` asks for. `label` names the file in messages.

    `expected` has the headers that a schema declares. Raises `PnpError` for a file that can't be
    read, a sheet or column that a setting names but isn't there, or a limit.
    """
    grids = read_sheets(data, label, source)
    return [_read_table(grid, source, substitutions, expected) for grid in grids]


def read_dataframe(
    frame: pd.DataFrame,
    label: str,
    source: Source,
    *,
    substitutions: Mapping[str, str] = MappingProxyType({}),
    expected: Sequence[str] = (),
) -> list[Table]:
    """Read a DataFrame as `read_tables` would read it once saved, with its header in row 1."""
    settings = dataframe_settings(frame)
    source = source.model_copy(update={k: getattr(source, k) or v for k, v in settings.items()})
    grid = dataframe_grid(frame, label)
    if source.sheet:
        message = f"a DataFrame has no sheets, so {join_words(source.sheet)} can't be chosen"
        grid.findings.append(make_finding("no-sheets", f"{message}; all was read", grid.place))
    return [_read_table(grid, source, substitutions, expected)]


def _read_table(
    grid: SheetGrid, source: Source, substitutions: Mapping[str, str], expected: Sequence[str]
) -> Table:
    try:
        return _find_table(grid, source, substitutions, set(map(fold_header, expected)))
    except InputError as problem:
        raise PnpError(problem.at(grid.place)) from None


def _find_table(
    grid: SheetGrid, source: Source, substitutions: Mapping[str, str], declared: Collection[str]
) -> Table:
    if not grid.rows:
        empty = make_finding("no-cards", "this sheet is empty", grid.place, severity="warning")
        return Table(grid.place, (), pd.DataFrame(), (), findings=(*grid.findings, empty))
    guesses = read_numbers(grid, source.decimal)
    header = find_header(grid, source, declared)
    headers, side_tables = _find_table_columns(grid, header, source, declared)
    names = columns.make_distinct_names(headers)
    name = columns.find_name_column(grid, header, source, names)
    quantity, doubts = columns.find_quantity_column(grid, header, source, headers, names)
    if substitutions:
        _substitute(grid, header.row, headers, make_substituter(substitutions))
        guesses |= read_numbers(grid, source.decimal)
    layout = TableLayout(header.row, headers, name, quantity, not header.looks_like_card)
    rows, skipped = find_card_rows(grid, layout)
    used = {column for row in rows for column in grid.rows[row]}
    names = {c: n for c, n in names.items() if headers[c] or c in used or c in (name, quantity)}
    check_size(cells=len(rows) * len(names))
    cells = pd.DataFrame(
        [[grid.cell(row, column) for column in names] for row in rows],
        columns=pd.Index(list(names.values()), dtype=object),
        dtype=object,
    )
    findings = [*grid.findings, *header.findings, *side_tables, *doubts, *skipped]
    if layout.is_header_sure:
        findings += columns.check_repeated_headers(grid, header, headers, names)
    cards = set(rows)
    findings += [guesses[r, c] for r, c in guesses if r in cards and c in names][:1]
    if not rows:
        findings.append(
            make_finding(
                "no-cards", "there are no cards under the header", grid.place, severity="warning"
            )
        )
    counts, bad = (1,) * len(rows), list[Finding]()
    if quantity:
        counts, bad = read_counts(cells[names[quantity]].tolist(), names[quantity])
    top = header.row or next(iter(grid.rows))
    return Table(
        grid.place,
        tuple(Column(text, grid.place_at(top, column)) for column, text in names.items()),
        cells,
        counts,
        names[name] if name else None,
        names[quantity] if quantity else None,
        (*findings, *bad),
        surroundings=Surroundings(
            grid.delimiter,
            header.row or None,
            frozenset(grid.rows),
            max(map(max, filter(None, grid.rows.values()))),
            grid.merge_copies,
        ),
    )


def _find_table_columns(
    grid: SheetGrid, header: HeaderRow, source: Source, declared: Collection[str]
) -> tuple[dict[int, str], list[Finding]]:
    """The columns and their headers, without the statistics beside them."""
    headers = columns.read_headers(grid, header, source)
    if not header.row:
        return headers, []
    names = columns.make_distinct_names(headers)
    name = columns.find_name_column(grid, header, source, names)
    wanted = {column for column, text in names.items() if fold_header(text) in declared}
    if source.quantity_column:
        wanted.add(columns.find_quantity_column(grid, header, source, headers, names)[0] or 0)
    findings = []
    for block in find_side_tables(grid, header.row, headers, name, wanted):
        headers = {column: text for column, text in headers.items() if column not in block}
        message = (
            f"passed over as statistics beside the table: {list_columns(block)}; if they belong "
            "to the cards, delete the empty column that sets them apart"
        )
        findings.append(
            make_finding("skipped-columns", message, grid.place_at(header.row, block[0]))
        )
    return headers, findings


def _substitute(
    grid: SheetGrid, top: int, headers: Mapping[int, str], substitute: Callable[[Cell], Cell]
) -> None:
    rows = [cells for row, cells in grid.rows.items() if row > top]
    for column, header in headers.items():
        holding = [cells for cells in rows if column in cells]
        # A picture may be named without its extension, so its column must speak for it.
        pictures = sum(is_picture_path(cells[column].text) for cells in holding)
        pictured = pictures * 2 > len(holding) or fold_header(header).endswith(_PICTURE_WORDS)
        for cells in holding:
            if not (pictured and ("\\" in cells[column].text or "/" in cells[column].text)):
                cells[column] = substitute(cells[column])
                if cells[column].kind == "blank":
                    del cells[column]
