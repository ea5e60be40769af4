"""What a file holds, whatever its name and however it was packed: its format and its cells."""

from pnp.files.cache import digest
from pnp.findings import InputError, Place
from pnp.spreadsheets.file_types import is_text, open_workbook, report_read_errors
from pnp.spreadsheets.grid import SheetGrid
from pnp.spreadsheets.limits import check_size


def find_format(data: bytes, place: Place) -> str:
    """Give `xlsx`, `ods`, `xls` or `csv`. Raises `PnpError` for what is none of them."""
    with report_read_errors(place):
        return "csv" if is_text(data) else open_workbook(data)[1]


def list_sheets(data: bytes, place: Place) -> list[str]:
    """Name a workbook's sheets; a text file has none."""
    with report_read_errors(place):
        return [] if is_text(data) else list(open_workbook(data)[0].sheets)


def hash_cells(data: bytes, place: Place) -> str:
    """Hash every sheet's cells. Raises `PnpError` if any is damaged.

    A workbook with more cells than pnp reads counts by its bytes.
    """
    with report_read_errors(place):
        if is_text(data):
            return digest(data.replace(b"\r\n", b"\n"))
        book, sheets, size = open_workbook(data)[0], [], 0
        try:
            for name, is_visible in book.sheets.items():
                book.fill(name, grid := SheetGrid(Place(sheet=name)))
                check_size(cells=(size := size + grid.size))
                cells = sorted((n, sorted(row.items())) for n, row in grid.rows.items())
                layout = sorted(grid.merges), sorted(grid.hidden_rows)
                sheets.append(digest(name, is_visible, cells, layout))
        except InputError as problem:
            if problem.code != "too-large":
                raise
            return digest(data)
        return digest(sheets)
