"""Strips into columns and pages, in one pass that never looks more than a page ahead."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from pnp.books.design import Design
from pnp.books.strips import Bond, Strip, bottom, depth_of, stack, tops

_GAP = 0.16  # the share of a column that may stay empty to keep close strips together
_SLACK = 0.01


class Column(NamedTuple):
    """Strips, and where they start in the page's text area."""

    x: float
    y: float
    strips: Sequence[Strip]


def paginate(strips: Sequence[Strip], design: Design) -> list[list[Column]]:
    """Each page's columns. Columns that end before the page does are made even."""
    height, pitch = design.area.height, design.column_width + design.gutter
    pages: list[list[Column]] = [[]]
    y, at = 0.0, 0
    cuts = [
        n
        for n in range(1, len(strips))
        if strips[n].new_page or strips[n].wide != strips[n - 1].wide
    ]
    for stop in (*cuts, len(strips)):
        if at < stop and strips[at].new_page and pages[-1]:
            pages.append([])
        while at < stop:
            page, count = pages[-1], 1 if strips[at].wide else design.columns
            y = y + strips[at].space if page else 0
            forced = not page or strips[at].bond == Bond.FAST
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
    return [page for page in pages if page]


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
            if strip.new_page:
                return at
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
