"""Rows and columns as messages list them."""

from collections.abc import Iterable
from itertools import groupby

from pnp.findings import join_words
from pnp.spreadsheets.grid import column_letters

_MAX_LISTED = 20


def group_consecutive(numbers: Iterable[int]) -> list[list[int]]:
    """Split rising numbers into runs that have no gap."""
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[number for _, number in run] for _, run in runs]


def list_rows(rows: Iterable[int]) -> str:
    """Rows in words: `row 4`, `rows 4, 7 and 9-12`."""
    numbers = sorted(rows)
    runs = group_consecutive(numbers)
    words = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MAX_LISTED]]
    if more := sum(map(len, runs[_MAX_LISTED:])):
        words.append(f"{more:,} more")
    return f"{'row' if len(numbers) == 1 else 'rows'} {join_words(words)}"


def list_columns(block: list[int]) -> str:
    """Columns side by side, in words: `column H`, `columns H-J`."""
    first, last = column_letters(block[0]), column_letters(block[-1])
    return f"column {first}" if first == last else f"columns {first}-{last}"
