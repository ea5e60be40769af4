"""How much a spreadsheet may hold. Each limit is checked before the work that it bounds."""

from pnp.findings import Problem

MOST_BYTES = 200 * 2**20  # of a workbook unpacked, pictures aside
MOST_TEXT_BYTES = 50 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 2_000
MOST_CELLS = 200_000
MOST_CHARACTERS = 50_000  # in one cell
MOST_COPIES = 5_000  # of one card


def check_size(rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    """A `Problem` if a sheet has too many rows, columns or cells with something in them."""
    for count, most, what in (
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (cells, MOST_CELLS, "cells"),
    ):
        if count > most:
            raise Problem(
                "too-large",
                f"there are over {most:,} {what} to read; delete what isn't cards, "
                "or copy the cards to a new file",
            )


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise Problem("too-large", f"a cell has over {MOST_CHARACTERS:,} characters; shorten it")


def check_bytes(size: int, most: int, what: str) -> None:
    if size > most:
        raise Problem(
            "too-large", f"{what} is over {most // 2**20} MB; copy the cards to a new file"
        )
