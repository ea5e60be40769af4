"""Find the rows that add up the cards around them, by their labels or by their figures."""

import math
import re
from collections.abc import Mapping, Sequence

from pnp.spreadsheets.grid import GridRow
from pnp.spreadsheets.headers import fold_header

_TOTAL = re.compile(
    "(?:grand|sub|sous|deck|cards?)?"
    "(?:totals?|totaux|totale|totaal|sum|summe|somme|suma|summa|gesamt|insgesamt|итого|всего|合計|合计)"
    "(?:(?:of|de)?(?:cards|cartes|cartas|karten|copies|count|qty|quantity|deck|general))?"
)


def is_total_label(text: str) -> bool:
    return len(text) < 30 and bool(_TOTAL.fullmatch(fold_header(text)))


def find_total_rows(cards: Mapping[int, GridRow], name: int | None, quantity: int) -> set[int]:
    """The rows that sum the quantities of all those above, of their own group, or of all below."""
    found: set[int] = set()
    plain: list[GridRow] = []
    sums = [(0.0, 0)]  # over `plain` so far: the quantities, and the blanks that count as 1
    counted = [row for row, cells in cards.items() if quantity in cells]

    def adds_up(row: int, start: int) -> bool:
        cells, outermost = cards[row], row in (counted[0], counted[-1])
        typed, blanks = sums[-1][0] - sums[start][0], sums[-1][1] - sums[start][1]
        return (
            len(plain) - start > 1
            and (cells[quantity].number or -1) in (typed, typed + blanks)
            and _is_no_card(cells, plain[start:], name or min(cells), quantity, outermost)
        )

    after_total = after_gap = 0
    for row, cells in cards.items():
        if quantity in cells and any(adds_up(row, s) for s in {0, after_total, after_gap}):
            found.add(row)
            after_total = len(plain)
            continue
        if row - 1 not in cards:
            after_gap = len(plain)
        plain.append(cells)
        copies = max(cells[quantity].number or 0, 0) if quantity in cells else 0
        sums.append((sums[-1][0] + copies, sums[-1][1] + (quantity not in cells)))
    if counted and counted[0] == next(iter(cards)) and adds_up(counted[0], 1):
        found.add(counted[0])
    return found


def _is_no_card(
    cells: GridRow, summed: Sequence[GridRow], label: int, quantity: int, outermost: bool
) -> bool:
    """Whether more than its quantity, which may be chance, says that the row is a total."""
    extras = cells.keys() - {label, quantity}
    barer = all(len(other) > len(cells) for other in summed)
    if any(map(is_total_label, cells[label].text.split())) and (outermost or barer):
        return True
    if not all(_is_sum_or_average(cells[column].number, summed, column) for column in extras):
        return False
    # Among three cards, 1 + 2 = 3 is no surprise, and nor is any sum halfway down a list.
    return barer or (outermost and (len(summed) > 2 or bool(extras)))


def _is_sum_or_average(figure: float | None, summed: Sequence[GridRow], column: int) -> bool:
    """Whether the figure is the column's sum, or an average that no card has."""
    numbers = [n for row in summed if column in row and (n := row[column].number) is not None]
    if figure is None or not numbers:
        return False
    average = figure not in numbers and abs(figure - sum(numbers) / len(numbers)) <= 0.05
    return average or math.isclose(figure, sum(numbers))
