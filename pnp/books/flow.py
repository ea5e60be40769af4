"""A book as one long run of boxes, each a line or a figure, not yet on any page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.books.markdown.blocks import BookBlock
from pnp.colors import Color
from pnp.faces import Flaw, Item, Shape
from pnp.geometry import Box, Matrix, polyline, rectangle, translation
from pnp.text.model import Style


class KeepWith(IntEnum):
    """Whether a column may break before a box."""

    FREE = 0
    PREFER = 1  # parted only to save a large gap
    ALWAYS = 2  # parted only if both can't fit in any column


@dataclass(frozen=True, slots=True, eq=False)
class BackgroundPanel:
    """A panel behind a run of boxes. Each column's part of it has `pad` above and below."""

    x: float
    width: float
    pad: float
    fill: Color | None = None
    edge: Stroke | None = None
    bar: Color | None = None  # down the side where lines start
    rule: Stroke | None = None  # along the bottom
    radius: float = 0


class TextArea(NamedTuple):
    """The part of a column that blocks are set in, and the style of their text."""

    x: float
    width: float
    style: Style
    panels: tuple[BackgroundPanel, ...] = ()
    list_depth: int = 0  # in lists

    def inset(self, start: float, end: float = 0) -> "TextArea":
        """Indent the area, unless that would leave no room for words."""
        if self.width - start - end < 5 * self.style.size:
            return self
        return self._replace(x=self.x + start, width=self.width - start - end)

    def with_panel(self, panel: BackgroundPanel) -> "TextArea":
        return self._replace(panels=(*self.panels, panel))


@dataclass(slots=True)
class FlowBox:
    """A line of text or a row of figures, before it is put on a page.

    All in it is measured from the column's side and the box's top. `space` goes above it, except
    at the top of a column, where `header` does. A figure may hang down to `reach`, beside later
    boxes. Links lead to its `blocks`. A `wide` box spans columns. A row of pictures may lose
    `max_shrink` of its height. `starts_block` is the top-level block that starts here.
    `notes` are the lines of the footnotes that are marked in it.
    """

    height: float = 0
    items: list[Item] = field(default_factory=list)
    panels: tuple[BackgroundPanel, ...] = ()
    keep: KeepWith = KeepWith.FREE
    space: float = 0
    reach: float = 0
    baseline: float | None = None
    links: list[tuple[Box, BookBlock | str]] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    blocks: list[BookBlock] = field(default_factory=list)
    header: tuple["FlowBox", ...] = ()
    wide: bool = False
    new_page: bool = False
    max_shrink: float = 0
    starts_block: BookBlock | None = None
    notes: list["FlowBox"] = field(default_factory=list)

    def add(self, other: "FlowBox", dx: float = 0, dy: float = 0) -> None:
        """Add what the other holds."""
        shift = translation(dx, dy)
        self.items += [move_item(item, shift) for item in other.items] if dx or dy else other.items
        self.links += [(box.move(dx, dy), to) for box, to in other.links]
        self.flaws += [Flaw(f, box and box.move(dx, dy)) for f, box in other.flaws]
        self.blocks += other.blocks
        self.notes += other.notes


def move_item(item: Item, matrix: Matrix) -> Item:
    """Shift or mirror an item to another place. Its content stays the right way round."""
    content, box = item.content, item.box
    if isinstance(content, Shape):
        content = content._replace(outline=matrix.outline(content.outline))
    box = box.move(matrix.e, matrix.f) if matrix.a > 0 else matrix.box(box)
    return Item(content, box, layer=item.layer, place=item.place)


def draw_rectangle(
    box: Box, fill: Color | None, edge: Stroke | None = None, radius: float = 0
) -> Item:
    return Item(Shape(rectangle(box, radius), fill, edge), box)


def draw_rule(x: float, y: float, width: float, stroke: Stroke) -> Item:
    return Item(Shape(polyline(((x, y), (x + width, y))), None, stroke), Box(x, y, width, 0))


def padding(panels: Iterable[BackgroundPanel], shared: Sequence[BackgroundPanel] = ()) -> float:
    return sum(panel.pad for panel in panels if panel not in shared)


def gap_between(before: FlowBox | None, flow_box: FlowBox) -> float:
    """The distance from the bottom of one box to the top of the next."""
    if before is None:
        return padding(flow_box.panels)
    above, below = before.panels, flow_box.panels
    return flow_box.space + (0 if above is below else padding(above, below) + padding(below, above))


def with_tops(boxes: Iterable[FlowBox]) -> Iterator[tuple[float, FlowBox]]:
    """Pair each box with the height at which it starts when they are stacked."""
    y, before = 0.0, None
    for flow_box in boxes:
        y += gap_between(before, flow_box)
        yield y, flow_box
        y, before = y + flow_box.height, flow_box


def bottom_edge(top: float, flow_box: FlowBox) -> float:
    return top + max(flow_box.height, flow_box.reach) + padding(flow_box.panels)


def total_height(boxes: Iterable[FlowBox]) -> float:
    return max((bottom_edge(top, flow_box) for top, flow_box in with_tops(boxes)), default=0)


def keep_with_previous(boxes: Iterable[FlowBox], keep: KeepWith) -> None:
    for flow_box in boxes:
        flow_box.keep = max(flow_box.keep, keep)


def prevent_widows(lines: Sequence[FlowBox]) -> None:
    """Keep a first line from ending a column alone, and a last line from starting one."""
    if len(lines) > 1:
        keep_with_previous((lines[1], lines[-1]), KeepWith.ALWAYS)


def stack(boxes: Sequence[FlowBox]) -> FlowBox:
    """Merge the boxes into one, with their panels drawn behind them."""
    spans: dict[BackgroundPanel, tuple[float, float]] = {}
    whole = FlowBox()
    for top, flow_box in with_tops(boxes):
        whole.add(flow_box, 0, top)
        whole.height = max(whole.height, bottom_edge(top, flow_box))
        for depth, panel in enumerate(flow_box.panels):
            pad = padding(flow_box.panels[depth:])
            spans[panel] = spans.get(panel, (top - pad,))[0], top + flow_box.height + pad
    whole.items[:0] = [item for panel, span in spans.items() for item in _draw_panel(panel, *span)]
    return whole


def _draw_panel(panel: BackgroundPanel, top: float, end: float) -> Iterator[Item]:
    box = Box(panel.x, top, panel.width, end - top)
    if panel.fill or panel.edge:
        yield draw_rectangle(box, panel.fill, panel.edge, panel.radius)
    if panel.bar:
        yield draw_rectangle(box._replace(width=2.2), panel.bar)
    if panel.rule:
        yield draw_rule(box.x, end - panel.rule.width / 2, box.width, panel.rule)
