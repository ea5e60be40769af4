"""The sheets that a source asks for, each read into a grid."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from unicodedata import normalize

from pnp.cards.reading.grid import Grid, Workbook
from pnp.cards.reading.limits import check_size
from pnp.cards.reading.numerals import read_numbers
from pnp.cards.reading.workbooks import SUFFIXES, is_text, open_workbook, reading
from pnp.cards.source import Source, setting
from pnp.cards.table import Cell
from pnp.findings import Finding, Place, PnpError, Problem, error, note, series, suggest, warning


def read_sheets(data: bytes, label: str, source: Source) -> list[Grid]:
    """At least one grid, or a `PnpError`. No other sheet of the workbook is read."""
    place, suffix = Place(label), label.rpartition(".")[2].lower()
    named = next((kind for kind, suffixes in SUFFIXES.items() if suffix in suffixes), None)
    with reading(place):
        if is_text(data):
            return [_text_grid(data, place, source, suffix if named not in ("csv", None) else None)]
        book, kind = open_workbook(data)
        grids = _chosen(book, label, source) if source.sheet else [_first(book, label)]
    if named not in (kind, None):
        message = f"this is really an {kind} workbook, and was read as one; rename it to .{kind}"
        grids[0].findings.append(warning("misnamed-file", message, place))
    return grids


def plain_rows(data: bytes, label: str) -> list[tuple[Cell, ...]]:
    """See `decoding.read_grid`."""
    grid = read_sheets(data, label, Source(file=label))[0]
    if errors := [finding for finding in grid.findings if finding.severity == "error"]:
        raise PnpError(*errors)
    with reading(grid.place):
        check_size(cells=len(grid.rows) * len(grid.columns))
    read_numbers(grid, None)
    columns = sorted(grid.columns)
    return [tuple(grid.cell(row, column) for column in columns) for row in grid.rows]


def _text_grid(data: bytes, place: Place, source: Source, wrong_suffix: str | None) -> Grid:
    from pnp.cards.reading.delimited import fill_from_text

    grid = Grid(place)
    fill_from_text(data, source, grid)
    if wrong_suffix:
        raise Problem(
            "misnamed-file",
            f"this is plain text, not an {wrong_suffix} workbook; "
            "if it lists cards, rename it to .csv",
        )
    if not grid.rows:
        raise Problem("empty-file", "the file has only empty cells; add a header and some cards")
    if source.sheet:
        message = (
            f"a csv file has no sheets, so {series(source.sheet)} can't be chosen; all was read"
        )
        grid.findings.append(warning("no-sheets", message, place))
    return grid


def _read(book: Workbook, label: str, sheet: str) -> Grid:
    grid = Grid(Place(label, sheet))
    with reading(grid.place):
        book.fill(sheet, grid)
        grid.fill_merges()
    return grid


def _first(book: Workbook, label: str) -> Grid:
    names = sorted(book.sheets, key=lambda name: not book.sheets[name])
    for index, name in enumerate(names):
        grid = _read(book, label, name)
        if grid.rows:
            if others := names[index + 1 :]:
                grid.findings.insert(0, _other_sheets(grid, others, book.sheets))
            return grid
    raise Problem("empty-file", "every sheet is empty; add a header and some cards")


def _other_sheets(grid: Grid, others: list[str], visible: Mapping[str, bool]) -> Finding:
    listed = [name if visible[name] else f"{name} (hidden)" for name in others[:20]]
    listed += ["the rest"] * (len(others) > 20)
    message = (
        f"read the sheet {grid.place.sheet}, not {series(listed, 'or')}; "
        f"choose with {setting('sheet', others[0])}"
    )
    # A single column or row is more often a page of notes than a set of cards.
    report = warning if min(len(grid.columns), len(grid.rows)) == 1 else note
    return report("other-sheets", message, Place(grid.place.file))


def _chosen(book: Workbook, label: str, source: Source) -> list[Grid]:
    matches = [_matching(wanted, book.sheets) for wanted in source.sheet]
    missing = [
        error(
            "missing-sheet",
            f"there is no sheet {wanted!r}{suggest(wanted, book.sheets, listed=40)}",
            Place(label),
        )
        for wanted, names in zip(source.sheet, matches, strict=True)
        if not names
    ]
    if missing:
        raise PnpError(*missing)
    grids: list[Grid] = []
    for name in dict.fromkeys(name for names in matches for name in names):
        grids.append(_read(book, label, name))
        check_size(cells=sum(grid.size for grid in grids))
        if not book.sheets[name] and name not in source.sheet:
            message = "this sheet is hidden, but its name matches, so it was read"
            grids[-1].findings.append(note("hidden-sheet", message, grids[-1].place))
    return grids


def _loosely(name: str) -> str:
    return " ".join(normalize("NFC", name).casefold().split())


def _matching(wanted: str, sheets: Mapping[str, bool]) -> list[str]:
    if wanted in sheets:
        return [wanted]
    pattern = _loosely(wanted)
    same = [name for name in sheets if _loosely(name) == pattern]
    return same or [name for name in sheets if fnmatchcase(_loosely(name), pattern)]
