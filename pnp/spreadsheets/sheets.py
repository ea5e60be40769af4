"""Choose the sheets that a source asks for, and read each into a grid."""

from collections.abc import Mapping
from fnmatch import fnmatchcase

from pnp.findings import (
    Finding,
    InputError,
    Place,
    PnpError,
    join_words,
    make_finding,
    suggest,
)
from pnp.spreadsheets.file_types import SUFFIXES, is_text, open_workbook, report_read_errors
from pnp.spreadsheets.grid import SheetGrid, Workbook
from pnp.spreadsheets.headers import match_key
from pnp.spreadsheets.limits import check_size
from pnp.spreadsheets.source import Source, describe_setting


def read_sheets(data: bytes, label: str, source: Source) -> list[SheetGrid]:
    """Read at least one sheet, or raise `PnpError`. No other sheet of the workbook is read."""
    place, suffix = Place(label), label.rpartition(".")[2].lower()
    named = next((kind for kind, suffixes in SUFFIXES.items() if suffix in suffixes), None)
    with report_read_errors(place):
        if is_text(data):
            return [
                _read_text_file(data, place, source, suffix if named not in ("csv", None) else None)
            ]
        book, kind = open_workbook(data)
        grids = (
            _read_chosen_sheets(book, label, source)
            if source.sheet
            else [_read_first_sheet(book, label)]
        )
    if named not in (kind, None):
        message = f"this is really an {kind} workbook, and was read as one; rename it to .{kind}"
        grids[0].findings.append(make_finding("misnamed-file", message, place))
    return grids


def _read_text_file(
    data: bytes, place: Place, source: Source, wrong_suffix: str | None
) -> SheetGrid:
    from pnp.spreadsheets.delimited import fill_from_text

    grid = SheetGrid(place)
    fill_from_text(data, source, grid)
    if wrong_suffix:
        raise InputError(
            "misnamed-file",
            f"this is plain text, not an {wrong_suffix} workbook; "
            "if it lists cards, rename it to .csv",
        )
    if not grid.rows:
        raise InputError("empty-file", "the file has only empty cells; add a header and some cards")
    if source.sheet:
        message = (
            f"a csv file has no sheets, so {join_words(source.sheet)} can't be chosen; all was read"
        )
        grid.findings.append(make_finding("no-sheets", message, place))
    return grid


def _read_sheet(book: Workbook, label: str, sheet: str) -> SheetGrid:
    grid = SheetGrid(Place(label, sheet))
    with report_read_errors(grid.place):
        book.fill(sheet, grid)
        grid.fill_merges()
    return grid


def _read_first_sheet(book: Workbook, label: str) -> SheetGrid:
    names = sorted(book.sheets, key=lambda name: not book.sheets[name])
    for index, name in enumerate(names):
        grid = _read_sheet(book, label, name)
        if grid.rows:
            if others := names[index + 1 :]:
                grid.findings.insert(0, _report_other_sheets(grid, others, book.sheets))
            return grid
    raise InputError("empty-file", "every sheet is empty; add a header and some cards")


def _report_other_sheets(
    grid: SheetGrid, others: list[str], visible: Mapping[str, bool]
) -> Finding:
    listed = [name if visible[name] else f"{name} (hidden)" for name in others[:20]]
    listed += ["the rest"] * (len(others) > 20)
    message = (
        f"read the sheet {grid.place.sheet}, not {join_words(listed, 'or')}; "
        f"choose with {describe_setting('sheet', others[0])}"
    )
    # A single column or row is more often a page of notes than a set of cards.
    thin = min(len(grid.columns), len(grid.rows)) == 1
    return make_finding("other-sheets", message, Place(grid.place.file), None if thin else "note")


def _read_chosen_sheets(book: Workbook, label: str, source: Source) -> list[SheetGrid]:
    matches = [_match_sheets(wanted, book.sheets) for wanted in source.sheet]
    missing = [
        make_finding(
            "missing-sheet",
            f"there is no sheet {wanted!r}{suggest(wanted, book.sheets, listed=40)}",
            Place(label),
        )
        for wanted, names in zip(source.sheet, matches, strict=True)
        if not names
    ]
    if missing:
        raise PnpError(*missing)
    grids: list[SheetGrid] = []
    for name in dict.fromkeys(name for names in matches for name in names):
        grids.append(_read_sheet(book, label, name))
        check_size(cells=sum(grid.size for grid in grids))
        if not book.sheets[name] and name not in source.sheet:
            message = "this sheet is hidden, but its name matches, so it was read"
            grids[-1].findings.append(make_finding("hidden-sheet", message, grids[-1].place))
    return grids


def _match_sheets(wanted: str, sheets: Mapping[str, bool]) -> list[str]:
    if wanted in sheets:
        return [wanted]
    pattern = match_key(wanted)
    same = [name for name in sheets if match_key(name) == pattern]
    return same or [name for name in sheets if fnmatchcase(match_key(name), pattern)]
