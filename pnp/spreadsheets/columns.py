"""Name a table's columns, and find those that hold the cards' names and quantities."""

from collections.abc import Mapping, Sequence

from pnp.findings import Finding, job_error, join_words, make_finding, suggest
from pnp.spreadsheets.grid import SheetGrid, column_letters, column_number
from pnp.spreadsheets.header_row import HeaderRow
from pnp.spreadsheets.headers import NAME_HEADERS, QUANTITY_HEADERS, fold_header
from pnp.spreadsheets.quantity_headers import could_be_quantity, is_numbering, is_quantity_header
from pnp.spreadsheets.source import NONE, Source, describe_setting
from pnp.spreadsheets.table import Cell

# In French this is a quantity, in Spanish a name; its cells tell which.
_NAME_OR_NUMBER = "nombre"


def read_headers(grid: SheetGrid, header: HeaderRow, source: Source) -> dict[int, str]:
    """Every column that has a header or data, in order, with its header or else nothing."""
    used = {c for row, cells in grid.rows.items() if row >= header.row for c in cells}
    headers = {c: " ".join(cell.text.split()) for c, cell in grid.rows.get(header.row, {}).items()}
    left = max(header.left, 1 if grid.delimiter else min(used))
    headers |= {column: name for column, name in enumerate(source.columns, left) if name}
    return {c: headers.get(c, "") for c in sorted(used | headers.keys()) if c >= header.left}


def make_distinct_names(headers: Mapping[int, str]) -> dict[int, str]:
    """A name for each column that no other folds to: `Cost`, `Cost (2)`, or the column's letter."""
    names: dict[int, str] = {}
    taken: set[str] = set()
    for column, text in headers.items():
        if text and fold_header(text) not in taken:
            names[column] = text
            taken.add(fold_header(text))
    counts: dict[str, int] = {}
    for column, text in headers.items():
        if column not in names:
            name = base = text or column_letters(column)
            while fold_header(name) in taken:
                counts[fold_header(base)] = counts.get(fold_header(base), 1) + 1
                name = f"{base} ({counts[fold_header(base)]})"
            names[column] = name
            taken.add(fold_header(name))
    return dict(sorted(names.items()))


def check_repeated_headers(
    grid: SheetGrid, header: HeaderRow, headers: Mapping[int, str], names: Mapping[int, str]
) -> list[Finding]:
    """Warn of the columns that were renamed because their headers are alike."""
    renamed = [column for column, name in names.items() if headers[column] not in ("", name)]
    if not renamed:
        return []
    listed = join_words(
        f"{column_letters(column)} is read as {names[column]!r}" for column in renamed[:10]
    )
    message = f"some headers are alike, so column {listed}; give each column its own header"
    return [make_finding("repeated-header", message, grid.place_at(header.row or 1, renamed[0]))]


def _find_named_column(
    grid: SheetGrid, key: str, wanted: str, names: Mapping[int, str]
) -> int | None:
    """The column that a setting names, by its header or its letter."""
    if wanted == NONE:
        return None
    for column, name in names.items():
        if fold_header(name) == fold_header(wanted):
            return column
    lettered = len(wanted) <= 3 and wanted.isascii() and wanted.isalpha()
    if lettered and column_number(wanted) in names:
        return column_number(wanted)
    message = f"{key} is {wanted!r}, but there is no such column{suggest(wanted, names.values())}"
    raise job_error("missing-column", message, grid.place)


def _cells_under(grid: SheetGrid, header: HeaderRow, column: int) -> list[Cell]:
    return [c[column] for row, c in grid.rows.items() if row > header.row and column in c]


def _numbers_under(
    grid: SheetGrid, header: HeaderRow, column: int, share: float = 1
) -> list[float]:
    """The column's numbers, or none if they are less than this `share` of its filled cells."""
    cells = _cells_under(grid, header, column)
    numbers = [cell.number for cell in cells if cell.number is not None]
    return numbers if len(numbers) >= share * len(cells) else []


def find_name_column(
    grid: SheetGrid, header: HeaderRow, source: Source, names: Mapping[int, str]
) -> int | None:
    """Find the column of names: the one that is set, or one with a usual header."""
    if source.name_column:
        return _find_named_column(grid, "name_column", source.name_column, names)
    folded = {fold_header(name): column for column, name in names.items()}
    if _NAME_OR_NUMBER in folded and _numbers_under(grid, header, folded[_NAME_OR_NUMBER]):
        del folded[_NAME_OR_NUMBER]
    found = [folded[word] for word in NAME_HEADERS if word in folded]
    rows = [cells for row, cells in grid.rows.items() if row > header.row]
    filled = [column for column in found if any(column in cells for cells in rows)]
    return next(iter(filled or found), None)


def find_quantity_column(
    grid: SheetGrid,
    header: HeaderRow,
    source: Source,
    headers: Mapping[int, str],
    names: Mapping[int, str],
) -> tuple[int | None, Sequence[Finding]]:
    """Find the column of quantities, with a finding if it is in doubt."""
    if source.quantity_column:
        return _find_named_column(grid, "quantity_column", source.quantity_column, names), ()
    folded = {column: fold_header(headers[column]) for column in names}
    found = [
        column
        for column, word in folded.items()
        if word in QUANTITY_HEADERS
        or (word == _NAME_OR_NUMBER and _numbers_under(grid, header, column))
    ]
    worded = [column for column in names if not found and is_quantity_header(headers[column])]
    found += [column for column in worded if _holds_counts(grid, header, column)]
    if len(found) == 1:
        return found[0], ()
    if found:
        message = (
            f"{join_words((names[column] for column in found), 'or')} could each be the number of "
            f"copies; choose with {describe_setting('quantity_column', names[found[0]])}"
        )
        return None, [
            make_finding("ambiguous-quantity", message, grid.place_at(header.row or 1, found[1]))
        ]
    for column, name in names.items():
        numbers = _numbers_under(grid, header, column, 0.75)
        if numbers and (column in worded or could_be_quantity(name, numbers, [*names.values()])):
            message = (
                f"each card is printed once; if {name} is the number of copies, say so with "
                f"{describe_setting('quantity_column', name)}, and if not, use {NONE} there"
            )
            place = grid.place_at(header.row or 1, column)
            return None, [make_finding("possible-quantity", message, place)]
    return None, ()


def _holds_counts(grid: SheetGrid, header: HeaderRow, column: int) -> bool:
    """Whether a column has numbers, or faults and blanks where they would be, and no numbering."""
    cells = _cells_under(grid, header, column)
    words = sum(cell.kind == "text" and cell.number is None for cell in cells)
    return words * 2 <= len(cells) > 0 and not is_numbering(_numbers_under(grid, header, column))
