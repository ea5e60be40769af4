"""Break flow boxes into columns and pages, never looking more than a few pages ahead or back."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.books.flow import FlowBox, KeepWith, bottom_edge, draw_rule, stack, total_height, with_tops
from pnp.books.markdown.blocks import Callout, Figure, ListBlock, Prose, is_label
from pnp.books.theme import Theme
from pnp.geometry import Matrix

_MAX_GAP = 0.16  # the share of a column that may stay empty to keep close boxes together
_MIN_LAST_PAGE = 0.25  # a last page emptier than this is worth saving
_MAX_TIGHTENED = 4  # pages
_MAX_NOTES = 0.5  # the share of a page that footnotes may take from its text
_LOOKAHEAD = 80  # boxes
_TOLERANCE = 0.01


class PageColumn(NamedTuple):
    """A column's boxes, and where they start in the page's text area."""

    x: float
    y: float
    boxes: Sequence[FlowBox]


def paginate(boxes: Sequence[FlowBox], theme: Theme) -> list[list[PageColumn]]:
    """Break the boxes into pages of columns. Columns that end before the page are made even."""
    breaks = [at for at, flow_box in enumerate(boxes) if flow_box.new_page or not at]
    sections = (list(boxes[start:stop]) for start, stop in pairwise((*breaks, len(boxes))))
    return [page for section in sections for page in _paginate_section(section, theme)]


def _paginate_section(boxes: list[FlowBox], theme: Theme) -> list[list[PageColumn]]:
    """Paginate up to a page break, tightening the last pages if that saves a nearly empty one."""
    pages, starts = _fill_pages(boxes, theme)
    used = max(column.y + total_height(column.boxes) for column in pages[-1])
    if theme.compact or used > theme.area.height * _MIN_LAST_PAGE:
        return pages
    for count in range(2, min(len(pages), _MAX_TIGHTENED) + 1):
        for share in 0.85, 0.7:
            tail = [replace(s, space=s.space * share) for s in boxes[starts[-count] :]]
            tighter = _fill_pages(tail, theme)[0]
            if len(tighter) < count:
                return pages[:-count] + tighter
    return pages


def _fill_pages(boxes: list[FlowBox], theme: Theme) -> tuple[list[list[PageColumn]], list[int]]:
    """Return the pages and the index where each starts. May shrink or move figures in `boxes`."""
    pages: list[list[PageColumn]] = []
    at, starts, notes = 0, list[int](), list[FlowBox]()
    cuts = [*(n for n in range(1, len(boxes)) if boxes[n].wide != boxes[n - 1].wide), len(boxes)]
    has_notes = any(flow_box.notes for flow_box in boxes)
    while at < len(boxes) or notes:
        starts.append(at)
        if has_notes:
            page, at, notes = _fill_page_with_notes(boxes, at, cuts, notes, theme)
        else:
            page, at = _fill_page(boxes, at, cuts, theme.area.height, theme)
        pages.append(page)
    return pages, starts


def _fill_page(
    boxes: list[FlowBox], at: int, cuts: Sequence[int], height: float, theme: Theme
) -> tuple[list[PageColumn], int]:
    """Fill a page from this box on. `cuts` are where wide and narrow boxes meet, and the end."""
    page: list[PageColumn] = []
    y, pitch = 0.0, theme.column_width + theme.gutter
    for stop in cuts[bisect_right(cuts, at) :]:
        count = 1 if boxes[at].wide else theme.columns
        y = y + boxes[at].space if page else 0
        forced = not page or boxes[at].keep == KeepWith.ALWAYS
        ends = _find_column_ends(boxes, at, stop, height - y, count, forced)
        if ends[-1] < stop and _fill_gap(boxes, ends[-2], ends[-1], stop, height - y, theme):
            ends = _find_column_ends(boxes, at, stop, height - y, count, forced)
        if not page and ends[-1] == at:
            ends = [at, at + 1]
        if count > 1 and ends[-1] == stop:
            ends = _balance_columns(boxes, at, stop, height - y, count) or ends
        runs = [(*boxes[a].header, *boxes[a:b]) for a, b in pairwise(ends) if a < b]
        page += [PageColumn(n * pitch, y, run) for n, run in enumerate(runs)]
        y += max(map(total_height, runs), default=0)
        at = ends[-1]
        if at < stop:
            break
    return page, at


def _fill_page_with_notes(
    boxes: list[FlowBox], start: int, cuts: Sequence[int], carried: list[FlowBox], theme: Theme
) -> tuple[list[PageColumn], int, list[FlowBox]]:
    """Fill a page, shortened until its footnotes fit. Also gives the lines of them that run on."""
    height, reserved = theme.area.height, 0.0
    stroke = Stroke(theme.muted, 0.4)
    rule = FlowBox(theme.em * 1.2, [draw_rule(0, theme.em, theme.area.width / 4, stroke)])
    while True:
        trial = list(boxes)
        page, at = _fill_page(trial, start, cuts, height - reserved, theme)
        notes = [*carried, *(line for flow_box in trial[start:at] for line in flow_box.notes)]
        room = height - max((column.y + total_height(column.boxes) for column in page), default=0)
        if not notes or total_height([rule, *notes]) <= room or reserved > height * _MAX_NOTES:
            break
        reserved += theme.em
    boxes[:] = trial
    fitting = sum(bottom_edge(*line) <= room for line in with_tops([rule, *notes])) - 1
    if foot := notes[: max(fitting, 0 if page else 1)]:
        page.append(PageColumn(0, height - total_height([rule, *foot]), [rule, *foot]))
    return page, at, notes[len(foot) :]


def _fill_gap(
    boxes: list[FlowBox], start: int, end: int, stop: int, room: float, theme: Theme
) -> bool:
    """Mend the gap at the foot of a page that a figure is too tall for, if there is one.

    The figure shrinks a little; or, if it has a caption, the text after it goes first.
    """
    column = [*boxes[start].header, *boxes[start:end]]
    if room - total_height(column) <= theme.area.height * _MAX_GAP:
        return False
    near = range(end + 1, min(stop, end + _LOOKAHEAD))
    after = next((n for n in near if boxes[n].keep != KeepWith.ALWAYS), near.stop)
    excess = total_height([*column, *boxes[end:after]]) - room
    for at in range(end, after):
        if 0 < excess <= boxes[at].max_shrink:
            boxes[at] = _shrink_row(boxes[at], excess)
            return True
    figure = boxes[end].starts_block
    if not isinstance(figure, Figure) or boxes[end].keep or not boxes[end].height:
        return False
    if not figure.caption and not all(image.caption for image in figure.images):
        return False
    blocks = [n for n in range(end + 1, near.stop) if boxes[n].starts_block]
    best = None
    for first, following in pairwise([*blocks, *([stop] if near.stop == stop else [])]):
        block = boxes[first].starts_block
        if not isinstance(block, Prose | ListBlock | Callout) or is_label(block):
            break
        # The picture would seem to belong to words that have a picture or a subject of their own.
        is_illustrated = following < stop and isinstance(boxes[following].starts_block, Figure)
        if is_illustrated or (isinstance(block, Prose) and any(p.bold for p in block.inlines[:1])):
            break
        if total_height([*column, *boxes[blocks[0] : following]]) > room:
            break
        if following == stop or not boxes[following].keep:
            best = following
    if best is None or boxes[blocks[0]].keep:
        return False
    boxes[end:best] = boxes[blocks[0] : best] + boxes[end : blocks[0]]
    if best < stop:
        boxes[best] = replace(boxes[best], space=max(boxes[best].space, theme.gap * 1.5))
    return True


def _shrink_row(row: FlowBox, by: float) -> FlowBox:
    scale = 1 - by / row.height
    middle = (row.items[0].box.x + row.items[-1].box.right) / 2
    matrix = Matrix(scale, 0, 0, scale, middle * (1 - scale), 0)
    items = [item._replace(box=matrix.box(item.box)) for item in row.items]
    return replace(row, height=row.height - by, items=items, max_shrink=row.max_shrink - by)


def _find_column_ends(
    boxes: Sequence[FlowBox], start: int, stop: int, room: float, count: int, forced: bool
) -> list[int]:
    """Where the first column starts, and where each ends."""
    ends = [start]
    for _ in range(count):
        if ends[-1] < stop:
            needed = forced and (ends[-1] == start or boxes[ends[-1]].keep == KeepWith.ALWAYS)
            ends.append(min(stop, _find_column_end(boxes, ends[-1], room, needed)))
    return ends


def _find_column_end(boxes: Sequence[FlowBox], start: int, room: float, forced: bool) -> int:
    """The best place to end a column. Unless `forced`, that may be at its very start."""
    header = boxes[start].header
    following = (boxes[n] for n in range(start, len(boxes)))
    last = dict.fromkeys(KeepWith, start)
    used = free = 0.0
    for at, (top, flow_box) in enumerate(with_tops(chain(header, following)), start - len(header)):
        if at > start:
            last[flow_box.keep] = at
            free = used if flow_box.keep == KeepWith.FREE else free
        used = max(used, bottom_edge(top, flow_box))
        if used > room + _TOLERANCE:
            break
    else:
        return len(boxes)
    if last[KeepWith.FREE] > start and free >= room * (1 - _MAX_GAP):
        return last[KeepWith.FREE]
    best = max(last[KeepWith.FREE], last[KeepWith.PREFER])
    return last[KeepWith.ALWAYS] if forced and best == start else best


def _balance_columns(
    boxes: Sequence[FlowBox], start: int, stop: int, room: float, count: int
) -> list[int] | None:
    """Find the ends that make the columns most even, if the boxes fit."""
    run, low, high, best = boxes[start:stop], 0.0, room, None
    while high - low > 1:
        middle = (low + high) / 2
        ends = _find_column_ends(run, 0, len(run), middle, count, False)
        if ends[-1] == len(run):
            high, best = middle, [start + end for end in ends]
        else:
            low = middle
    return best


def place_columns(columns: Sequence[PageColumn], x: float, y: float) -> FlowBox:
    """Merge a page's columns into one box, with the text area's corner at `x`, `y`."""
    page = FlowBox()
    for column in columns:
        page.add(stack(column.boxes), x + column.x, y + column.y)
    return page
