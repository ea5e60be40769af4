"""The galley: a book as one long run of strips, each a line or a figure, not yet on any page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.books.blocks import Block
from pnp.colors import Color
from pnp.geometry import Box, Matrix, polyline, rectangle, translation
from pnp.layout.face import Flaw, Item, Shape
from pnp.text.model import Style


class Bond(IntEnum):
    """How hard a strip holds on to the one before it, at the end of a column."""

    FREE = 0
    CLOSE = 1  # parted only to save a large gap
    FAST = 2  # parted only if both can't fit in any column


@dataclass(frozen=True, slots=True, eq=False)
class Panel:
    """A ground behind a run of strips. Each column's part of it has `pad` above and below."""

    x: float
    width: float
    pad: float
    fill: Color | None = None
    edge: Stroke | None = None
    bar: Color | None = None  # down the side where lines start
    rule: Stroke | None = None  # along the bottom
    radius: float = 0


class Bed(NamedTuple):
    """The part of a column that blocks are set in, and the style of their text."""

    x: float
    width: float
    style: Style
    panels: tuple[Panel, ...] = ()
    depth: int = 0  # in lists

    def inset(self, start: float, end: float = 0) -> "Bed":
        """Indented, unless that would leave no room for words."""
        if self.width - start - end < 5 * self.style.size:
            return self
        return self._replace(x=self.x + start, width=self.width - start - end)

    def on(self, panel: Panel) -> "Bed":
        return self._replace(panels=(*self.panels, panel))


@dataclass(slots=True)
class Strip:
    """Everything in it is measured from the column's side and the strip's top.

    `space` goes above it, except at the top of a column, where `header` does. A figure may hang
    down to `reach`, beside later strips. Links lead to its `blocks`. A `wide` one spans columns.
    A row of pictures may lose `give` of its height. `opens` is the book's block that starts here.
    """

    height: float = 0
    items: list[Item] = field(default_factory=list)
    panels: tuple[Panel, ...] = ()
    bond: Bond = Bond.FREE
    space: float = 0
    reach: float = 0
    baseline: float | None = None
    links: list[tuple[Box, Block | str]] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    header: tuple["Strip", ...] = ()
    wide: bool = False
    new_page: bool = False
    give: float = 0
    opens: Block | None = None

    def take(self, other: "Strip", dx: float = 0, dy: float = 0) -> None:
        """Add what the other holds."""
        shift = translation(dx, dy)
        self.items += [moved(item, shift) for item in other.items] if dx or dy else other.items
        self.links += [(box.moved(dx, dy), to) for box, to in other.links]
        self.flaws += [Flaw(f, box and box.moved(dx, dy)) for f, box in other.flaws]
        self.blocks += other.blocks


def moved(item: Item, matrix: Matrix) -> Item:
    """The item shifted or mirrored to another place. Its content stays the right way round."""
    content, box = item.content, item.box
    if isinstance(content, Shape):
        content = content._replace(outline=matrix.outline(content.outline))
    box = box.moved(matrix.e, matrix.f) if matrix.a > 0 else matrix.box(box)
    return Item(content, box, layer=item.layer, place=item.place)


def block(box: Box, fill: Color | None, edge: Stroke | None = None, radius: float = 0) -> Item:
    return Item(Shape(rectangle(box, radius), fill, edge), box)


def rule(x: float, y: float, width: float, stroke: Stroke) -> Item:
    return Item(Shape(polyline(((x, y), (x + width, y))), None, stroke), Box(x, y, width, 0))


def padding(panels: Iterable[Panel], shared: Sequence[Panel] = ()) -> float:
    return sum(panel.pad for panel in panels if panel not in shared)


def lead(before: Strip | None, strip: Strip) -> float:
    """The distance from the bottom of one strip to the top of the next."""
    if before is None:
        return padding(strip.panels)
    if before.panels is strip.panels:
        return strip.space
    return strip.space + padding(before.panels, strip.panels) + padding(strip.panels, before.panels)


def tops(strips: Iterable[Strip]) -> Iterator[tuple[float, Strip]]:
    y, before = 0.0, None
    for strip in strips:
        y += lead(before, strip)
        yield y, strip
        y, before = y + strip.height, strip


def bottom(top: float, strip: Strip) -> float:
    return top + max(strip.height, strip.reach) + padding(strip.panels)


def depth_of(strips: Iterable[Strip]) -> float:
    return max((bottom(top, strip) for top, strip in tops(strips)), default=0)


def hold(strips: Iterable[Strip], bond: Bond) -> None:
    for strip in strips:
        strip.bond = max(strip.bond, bond)


def guard(lines: Sequence[Strip]) -> None:
    """No first line alone at the foot of a column, and no last line alone at the top."""
    if len(lines) > 1:
        hold((lines[1], lines[-1]), Bond.FAST)


def stack(strips: Sequence[Strip]) -> Strip:
    """The strips as one, with their panels drawn behind them."""
    spans: dict[Panel, tuple[float, float]] = {}
    whole = Strip()
    for top, strip in tops(strips):
        whole.take(strip, 0, top)
        whole.height = max(whole.height, bottom(top, strip))
        for depth, panel in enumerate(strip.panels):
            pad = padding(strip.panels[depth:])
            spans[panel] = spans.get(panel, (top - pad,))[0], top + strip.height + pad
    whole.items[:0] = [item for panel, span in spans.items() for item in _drawn(panel, *span)]
    return whole


def _drawn(panel: Panel, top: float, end: float) -> Iterator[Item]:
    box = Box(panel.x, top, panel.width, end - top)
    if panel.fill or panel.edge:
        yield block(box, panel.fill, panel.edge, panel.radius)
    if panel.bar:
        yield block(box._replace(width=2.2), panel.bar)
    if panel.rule:
        yield rule(box.x, end - panel.rule.width / 2, box.width, panel.rule)
