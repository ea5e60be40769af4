"""How much a spreadsheet may hold. Each limit is checked before the work that it bounds."""

from pnp.findings import InputError

MAX_BYTES = 200 * 2**20  # of a workbook unpacked, pictures aside
MAX_TEXT_BYTES = 50 * 2**20
MAX_ROWS = 20_000
MAX_COLUMNS = 2_000
MAX_CELLS = 200_000
MAX_CHARACTERS = 50_000  # in one cell
MAX_COPIES = 5_000  # of one card


def check_size(rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    """Raise `InputError` if a sheet has too many filled rows, columns or cells."""
    for count, most, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if count > most:
            raise InputError(
                "too-large",
                f"there are over {most:,} {what} to read; delete what isn't cards, "
                "or copy the cards to a new file",
            )


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError("too-large", f"a cell has over {MAX_CHARACTERS:,} characters; shorten it")


def check_bytes(size: int, most: int, what: str) -> None:
    if size > most:
        raise InputError(
            "too-large", f"{what} is over {most // 2**20} MB; copy the cards to a new file"
        )
