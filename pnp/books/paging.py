"""Strips into columns and pages, never looking more than a few pages ahead or back."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from pnp.books.blocks import Callout, Figure, Listing, Prose
from pnp.books.design import Design
from pnp.books.strips import Bond, Strip, bottom, depth_of, stack, tops
from pnp.geometry import Matrix

_GAP = 0.16  # the share of a column that may stay empty to keep close strips together
_SPILL = 0.25  # a last page emptier than this is worth saving
_MOST_TIGHTENED = 4  # pages
_AHEAD = 80  # strips
_SLACK = 0.01


class Column(NamedTuple):
    """Strips, and where they start in the page's text area."""

    x: float
    y: float
    strips: Sequence[Strip]


def paginate(strips: Sequence[Strip], design: Design) -> list[list[Column]]:
    """Each page's columns. Columns that end before the page does are made even."""
    breaks = [at for at, strip in enumerate(strips) if strip.new_page or not at]
    return [
        page
        for start, stop in pairwise((*breaks, len(strips)))
        for page in _drawn_in(list(strips[start:stop]), design)
    ]


def _drawn_in(strips: list[Strip], design: Design) -> list[list[Column]]:
    """The pages, the last few a little tighter if that saves a last one of a few lines."""
    pages, starts = _flow(strips, design)
    used = max(column.y + depth_of(column.strips) for column in pages[-1])
    if design.compact or used > design.area.height * _SPILL:
        return pages
    for count in range(2, min(len(pages), _MOST_TIGHTENED) + 1):
        for share in 0.85, 0.7:
            tail = [replace(s, space=s.space * share) for s in strips[starts[-count] :]]
            tighter = _flow(tail, design)[0]
            if len(tighter) < count:
                return pages[:-count] + tighter
    return pages


def _flow(strips: list[Strip], design: Design) -> tuple[list[list[Column]], list[int]]:
    """The pages, and where each starts in `strips`, whose figures it may shrink or put off."""
    height, pitch = design.area.height, design.column_width + design.gutter
    pages: list[list[Column]] = [[]]
    y, at, starts = 0.0, 0, [0]
    cuts = [n for n in range(1, len(strips)) if strips[n].wide != strips[n - 1].wide]
    for stop in (*cuts, len(strips)):
        while at < stop:
            page, count = pages[-1], 1 if strips[at].wide else design.columns
            y = y + strips[at].space if page else 0
            forced = not page or strips[at].bond == Bond.FAST
            ends = _ends(strips, at, stop, height - y, count, forced)
            if ends[-1] < stop and _fill_gap(strips, ends[-2], ends[-1], stop, height - y, design):
                ends = _ends(strips, at, stop, height - y, count, forced)
            if not page and ends[-1] == at:
                ends = [at, at + 1]
            if count > 1 and ends[-1] == stop:
                ends = _evened(strips, at, stop, height - y, count) or ends
            filled = [(a, b) for a, b in pairwise(ends) if a < b]
            columns = [
                Column(n * pitch, y, (*strips[a].header, *strips[a:b]))
                for n, (a, b) in enumerate(filled)
            ]
            page += columns
            y += max((depth_of(column.strips) for column in columns), default=0)
            at = ends[-1]
            if at < stop:
                pages.append([])
                starts.append(at)
    return pages, starts


def _fill_gap(
    strips: list[Strip], start: int, end: int, stop: int, room: float, design: Design
) -> bool:
    """Mend the gap at the foot of a page that a figure is too tall for, if there is one.

    The figure shrinks a little; or, if it has a caption, the text after it goes first.
    """
    column = [*strips[start].header, *strips[start:end]]
    if room - depth_of(column) <= design.area.height * _GAP:
        return False
    near = range(end + 1, min(stop, end + _AHEAD))
    after = next((n for n in near if strips[n].bond != Bond.FAST), near.stop)
    excess = depth_of([*column, *strips[end:after]]) - room
    for at in range(end, after):
        if 0 < excess <= strips[at].give:
            strips[at] = _shrunk(strips[at], excess)
            return True
    figure = strips[end].opens
    if not isinstance(figure, Figure) or strips[end].bond or not strips[end].height:
        return False
    if not figure.caption and not all(plate.caption for plate in figure.plates):
        return False
    blocks = [n for n in range(end + 1, near.stop) if strips[n].opens]
    best = None
    for first, following in pairwise([*blocks, *([stop] if near.stop == stop else [])]):
        if not isinstance(strips[first].opens, Prose | Listing | Callout):
            break
        if depth_of([*column, *strips[blocks[0] : following]]) > room:
            break
        if following == stop or not strips[following].bond:
            best = following
    if best is None or strips[blocks[0]].bond:
        return False
    strips[end:best] = strips[blocks[0] : best] + strips[end : blocks[0]]
    if best < stop:
        strips[best] = replace(strips[best], space=max(strips[best].space, design.gap * 1.5))
    return True


def _shrunk(row: Strip, by: float) -> Strip:
    scale = 1 - by / row.height
    middle = (row.items[0].box.x + row.items[-1].box.right) / 2
    matrix = Matrix(scale, 0, 0, scale, middle * (1 - scale), 0)
    items = [item._replace(box=matrix.box(item.box)) for item in row.items]
    return replace(row, height=row.height - by, items=items, give=row.give - by)


def _ends(
    strips: Sequence[Strip], start: int, stop: int, room: float, count: int, forced: bool
) -> list[int]:
    """Where the first column starts, and where each ends."""
    ends = [start]
    for _ in range(count):
        if ends[-1] < stop:
            needed = forced and (ends[-1] == start or strips[ends[-1]].bond == Bond.FAST)
            ends.append(min(stop, _end(strips, ends[-1], room, needed)))
    return ends


def _end(strips: Sequence[Strip], start: int, room: float, forced: bool) -> int:
    """The best place to end a column. Unless `forced`, that may be at its very start."""
    header = strips[start].header
    following = (strips[n] for n in range(start, len(strips)))
    last = dict.fromkeys(Bond, start)
    used = free = 0.0
    for at, (top, strip) in enumerate(tops(chain(header, following)), start - len(header)):
        if at > start:
            last[strip.bond] = at
            free = used if strip.bond == Bond.FREE else free
        used = max(used, bottom(top, strip))
        if used > room + _SLACK:
            break
    else:
        return len(strips)
    if last[Bond.FREE] > start and free >= room * (1 - _GAP):
        return last[Bond.FREE]
    best = max(last[Bond.FREE], last[Bond.CLOSE])
    return last[Bond.FAST] if forced and best == start else best


def _evened(
    strips: Sequence[Strip], start: int, stop: int, room: float, count: int
) -> list[int] | None:
    run, low, high, best = strips[start:stop], 0.0, room, None
    while high - low > 1:
        middle = (low + high) / 2
        ends = _ends(run, 0, len(run), middle, count, False)
        if ends[-1] == len(run):
            high, best = middle, [start + end for end in ends]
        else:
            low = middle
    return best


def make_up(columns: Sequence[Column], x: float, y: float) -> Strip:
    """All that a page's columns hold, with the text area's corner at `x`, `y`."""
    page = Strip()
    for column in columns:
        page.take(stack(column.strips), x + column.x, y + column.y)
    return page
