"""Strips into columns and pages, never looking more than a few pages ahead or back."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from pnp.books.flow import FlowBox, KeepWith, bottom_edge, stack, total_height, with_tops
from pnp.books.markdown.blocks import Callout, Figure, ListBlock, Prose
from pnp.books.theme import Theme
from pnp.geometry import Matrix

_MAX_GAP = 0.16  # the share of a column that may stay empty to keep close strips together
_MIN_LAST_PAGE = 0.25  # a last page emptier than this is worth saving
_MAX_TIGHTENED = 4  # pages
_LOOKAHEAD = 80  # strips
_TOLERANCE = 0.01


class PageColumn(NamedTuple):
    """Strips, and where they start in the page's text area."""

    x: float
    y: float
    boxes: Sequence[FlowBox]


def paginate(strips: Sequence[FlowBox], design: Theme) -> list[list[PageColumn]]:
    """Each page's columns. Columns that end before the page does are made even."""
    breaks = [at for at, strip in enumerate(strips) if strip.new_page or not at]
    return [
        page
        for start, stop in pairwise((*breaks, len(strips)))
        for page in _paginate_section(list(strips[start:stop]), design)
    ]


def _paginate_section(strips: list[FlowBox], design: Theme) -> list[list[PageColumn]]:
    """The pages, the last few a little tighter if that saves a last one of a few lines."""
    pages, starts = _fill_pages(strips, design)
    used = max(column.y + total_height(column.boxes) for column in pages[-1])
    if design.compact or used > design.area.height * _MIN_LAST_PAGE:
        return pages
    for count in range(2, min(len(pages), _MAX_TIGHTENED) + 1):
        for share in 0.85, 0.7:
            tail = [replace(s, space=s.space * share) for s in strips[starts[-count] :]]
            tighter = _fill_pages(tail, design)[0]
            if len(tighter) < count:
                return pages[:-count] + tighter
    return pages


def _fill_pages(strips: list[FlowBox], design: Theme) -> tuple[list[list[PageColumn]], list[int]]:
    """The pages, and where each starts in `boxes`, whose figures it may shrink or put off."""
    height, pitch = design.area.height, design.column_width + design.gutter
    pages: list[list[PageColumn]] = [[]]
    y, at, starts = 0.0, 0, [0]
    cuts = [n for n in range(1, len(strips)) if strips[n].wide != strips[n - 1].wide]
    for stop in (*cuts, len(strips)):
        while at < stop:
            page, count = pages[-1], 1 if strips[at].wide else design.columns
            y = y + strips[at].space if page else 0
            forced = not page or strips[at].keep == KeepWith.ALWAYS
            ends = _find_column_ends(strips, at, stop, height - y, count, forced)
            if ends[-1] < stop and _fill_gap(strips, ends[-2], ends[-1], stop, height - y, design):
                ends = _find_column_ends(strips, at, stop, height - y, count, forced)
            if not page and ends[-1] == at:
                ends = [at, at + 1]
            if count > 1 and ends[-1] == stop:
                ends = _balance_columns(strips, at, stop, height - y, count) or ends
            filled = [(a, b) for a, b in pairwise(ends) if a < b]
            columns = [
                PageColumn(n * pitch, y, (*strips[a].header, *strips[a:b]))
                for n, (a, b) in enumerate(filled)
            ]
            page += columns
            y += max((total_height(column.boxes) for column in columns), default=0)
            at = ends[-1]
            if at < stop:
                pages.append([])
                starts.append(at)
    return pages, starts


def _fill_gap(
    strips: list[FlowBox], start: int, end: int, stop: int, room: float, design: Theme
) -> bool:
    """Mend the gap at the foot of a page that a figure is too tall for, if there is one.

    The figure shrinks a little; or, if it has a caption, the text after it goes first.
    """
    column = [*strips[start].header, *strips[start:end]]
    if room - total_height(column) <= design.area.height * _MAX_GAP:
        return False
    near = range(end + 1, min(stop, end + _LOOKAHEAD))
    after = next((n for n in near if strips[n].keep != KeepWith.ALWAYS), near.stop)
    excess = total_height([*column, *strips[end:after]]) - room
    for at in range(end, after):
        if 0 < excess <= strips[at].max_shrink:
            strips[at] = _shrink_row(strips[at], excess)
            return True
    figure = strips[end].starts_block
    if not isinstance(figure, Figure) or strips[end].keep or not strips[end].height:
        return False
    if not figure.caption and not all(plate.caption for plate in figure.images):
        return False
    blocks = [n for n in range(end + 1, near.stop) if strips[n].starts_block]
    best = None
    for first, following in pairwise([*blocks, *([stop] if near.stop == stop else [])]):
        if not isinstance(strips[first].starts_block, Prose | ListBlock | Callout):
            break
        if total_height([*column, *strips[blocks[0] : following]]) > room:
            break
        if following == stop or not strips[following].keep:
            best = following
    if best is None or strips[blocks[0]].keep:
        return False
    strips[end:best] = strips[blocks[0] : best] + strips[end : blocks[0]]
    if best < stop:
        strips[best] = replace(strips[best], space=max(strips[best].space, design.gap * 1.5))
    return True


def _shrink_row(row: FlowBox, by: float) -> FlowBox:
    scale = 1 - by / row.height
    middle = (row.items[0].box.x + row.items[-1].box.right) / 2
    matrix = Matrix(scale, 0, 0, scale, middle * (1 - scale), 0)
    items = [item._replace(box=matrix.box(item.box)) for item in row.items]
    return replace(row, height=row.height - by, items=items, max_shrink=row.max_shrink - by)


def _find_column_ends(
    strips: Sequence[FlowBox], start: int, stop: int, room: float, count: int, forced: bool
) -> list[int]:
    """Where the first column starts, and where each ends."""
    ends = [start]
    for _ in range(count):
        if ends[-1] < stop:
            needed = forced and (ends[-1] == start or strips[ends[-1]].keep == KeepWith.ALWAYS)
            ends.append(min(stop, _find_column_end(strips, ends[-1], room, needed)))
    return ends


def _find_column_end(strips: Sequence[FlowBox], start: int, room: float, forced: bool) -> int:
    """The best place to end a column. Unless `forced`, that may be at its very start."""
    header = strips[start].header
    following = (strips[n] for n in range(start, len(strips)))
    last = dict.fromkeys(KeepWith, start)
    used = free = 0.0
    for at, (top, strip) in enumerate(with_tops(chain(header, following)), start - len(header)):
        if at > start:
            last[strip.keep] = at
            free = used if strip.keep == KeepWith.FREE else free
        used = max(used, bottom_edge(top, strip))
        if used > room + _TOLERANCE:
            break
    else:
        return len(strips)
    if last[KeepWith.FREE] > start and free >= room * (1 - _MAX_GAP):
        return last[KeepWith.FREE]
    best = max(last[KeepWith.FREE], last[KeepWith.PREFER])
    return last[KeepWith.ALWAYS] if forced and best == start else best


def _balance_columns(
    strips: Sequence[FlowBox], start: int, stop: int, room: float, count: int
) -> list[int] | None:
    run, low, high, best = strips[start:stop], 0.0, room, None
    while high - low > 1:
        middle = (low + high) / 2
        ends = _find_column_ends(run, 0, len(run), middle, count, False)
        if ends[-1] == len(run):
            high, best = middle, [start + end for end in ends]
        else:
            low = middle
    return best


def place_columns(columns: Sequence[PageColumn], x: float, y: float) -> FlowBox:
    """All that a page's columns hold, with the text area's corner at `x`, `y`."""
    page = FlowBox()
    for column in columns:
        page.add(stack(column.boxes), x + column.x, y + column.y)
    return page
