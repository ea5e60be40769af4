"""Rows and columns as messages list them."""

from collections.abc import Iterable

from pnp.findings import join_words
from pnp.spreadsheets.grid import column_letters

_MAX_LISTED = 20


def _spans(numbers: list[int]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for number in numbers:
        if spans and spans[-1][1] == number - 1:
            spans[-1] = spans[-1][0], number
        else:
            spans.append((number, number))
    return spans


def list_rows(rows: Iterable[int]) -> str:
    """`row 4`, `rows 4, 7 and 9-12`."""
    numbers = sorted(rows)
    spans = _spans(numbers)
    words = [str(low) if low == high else f"{low}-{high}" for low, high in spans[:_MAX_LISTED]]
    if more := sum(high - low + 1 for low, high in spans[_MAX_LISTED:]):
        words.append(f"{more:,} more")
    return f"{'row' if len(numbers) == 1 else 'rows'} {join_words(words)}"


def list_columns(block: list[int]) -> str:
    """`column H`, `columns H-J`, for columns side by side."""
    first, last = column_letters(block[0]), column_letters(block[-1])
    return f"column {first}" if first == last else f"columns {first}-{last}"
