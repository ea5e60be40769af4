"""Find the statistics that a designer keeps beside the cards, beyond an empty column."""

from collections.abc import Collection, Mapping, Sequence

from pnp.spreadsheets.grid import SheetGrid
from pnp.spreadsheets.headers import fold_header
from pnp.spreadsheets.messages import group_consecutive
from pnp.spreadsheets.totals import is_total_label

_STATISTICS_WORDS = ("statistics", "stats", "summary", "average", "avg", "mean", "median", "totals")


def find_side_tables(
    grid: SheetGrid,
    top: int,
    headers: Mapping[int, str],
    name: int | None,
    declared: Collection[int],
) -> list[list[int]]:
    """The runs of columns that are no part of the table whose header is on row `top`.

    An empty column alone proves nothing, since designers also use one to set columns apart.
    """
    blocks = group_consecutive(headers)
    if len(blocks) < 2:
        return []
    filled: dict[int, list[int]] = {column: [] for column in headers}
    for row, cells in grid.rows.items():
        for column in cells.keys() & filled.keys() if row > top else ():
            filled[column].append(row)
    main = max(blocks, key=lambda block: (name in block, sum(len(filled[c]) for c in block)))
    cards = sorted({row for column in ([name] if name else main) for row in filled[column]})
    main_headers = {fold_header(headers[column]) for column in main}
    return [
        block
        for block in blocks
        if block is not main
        and not any(column in declared for column in block)
        and _is_statistics(grid, {c: filled[c] for c in block}, headers, cards, main_headers)
    ]


def _is_statistics(
    grid: SheetGrid,
    block: Mapping[int, Sequence[int]],
    headers: Mapping[int, str],
    cards: Sequence[int],
    main_headers: Collection[str],
) -> bool:
    first, *others = block
    rows = sorted({row for rows in block.values() for row in rows})
    labels = [grid.rows[row][first] for row in block[first]]
    is_statistic = [
        is_total_label(text) or fold_header(text) in _STATISTICS_WORDS
        for text in (headers[first], *(label.text for label in labels))
    ]
    if not others:
        return is_statistic[0] and len(rows) * 2 < len(cards) and rows == cards[: len(rows)]
    figures = [grid.rows[row][column] for column in others for row in block[column]]
    # Statistics are a column of labels, each different, with figures beside it.
    if (
        any(label.number is not None for label in labels)
        or len({label.text for label in labels}) < len(labels)
        or any(cell.kind == "text" and cell.number is None for cell in figures)
    ):
        return False
    on_cards = set(cards).intersection(rows)
    if not figures:
        return is_statistic[0] and any(headers[column][:1].isdigit() for column in others)
    if len(on_cards) == len(cards) == len(rows) and all(headers[column] for column in block):
        return fold_header(headers[first]) in main_headers or any(is_statistic[1:])
    odd_header = any(not headers[c] or headers[c][0].isdigit() for c in block)
    at_the_top = rows == cards[: len(rows)] and 1 < len(rows) <= len(cards) / 2
    spills = len(rows) - len(on_cards) > is_statistic[-1]
    summed = any(is_statistic[:-1]) or (is_statistic[-1] and len(on_cards) < len(cards))
    return (
        odd_header or at_the_top or spills or summed or fold_header(headers[first]) in main_headers
    )
