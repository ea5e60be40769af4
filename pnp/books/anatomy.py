"""An annotated card: numbers round it, each with a pointer to one of its layers."""

from collections.abc import Iterator, Sequence

from pnp.assets.art import Stroke
from pnp.books.blocks import Anatomy
from pnp.books.figures import cut_out, fitted
from pnp.books.setter import Setter
from pnp.books.strips import Bed, Bond, Strip, hold
from pnp.colors import WHITE
from pnp.findings import Place
from pnp.geometry import Box, Point, bounds, ellipse, polyline
from pnp.layout.face import Face, Item, Shape
from pnp.layout.typesetting import ink_bounds
from pnp.text.model import TextBlock
from pnp.units import Size

_DISC = 1.25  # em


def _disc(number: int, center: Point, setter: Setter) -> tuple[Item, Item]:
    design = setter.design
    box = Box(*center, 0, 0).grown(_DISC * design.em / 2)
    style = design.small(0.82)._replace(weight=700, color=design.on_accent, features=("lnum",))
    baseline = (box.height + setter.fonts.font(style).cap_height * style.size) / 2
    label = setter.label(str(number), box._replace(height=baseline), style, "center")
    return Item(Shape(ellipse(box), design.accent), box), label


def _spot(face: Face, layer: str) -> tuple[Box, bool]:
    """Where the layer shows on the card, and whether that is the bounds of words."""
    items = [item for item in face.items if item.layer == layer]
    boxes = [
        item.matrix.box(ink_bounds(item.content, item.box))
        if isinstance(item.content, TextBlock)
        else item.bounds
        for item in items
    ]
    whole = bounds(corner for box in boxes for corner in box.corners)
    return whole.overlap(face.trim) or whole, all(isinstance(i.content, TextBlock) for i in items)


def _spread(wanted: Sequence[float], pitch: float, height: float) -> list[float]:
    """Heights near the wanted ones, in their order, at least `pitch` apart."""
    ys: list[float] = []
    for y in wanted:
        ys.append(max(y, ys[-1] + pitch if ys else pitch / 2))
    limit = height - pitch / 2
    for at in reversed(range(len(ys))):
        ys[at] = min(ys[at], limit)
        limit = ys[at] - pitch
    return ys


def _sides(anatomy: Anatomy, card: Box) -> list[list[tuple[float, float, int]]]:
    """For the left and the right, the y and x that each number points at."""
    face, scale = anatomy.face, card.width / anatomy.face.size.width
    spots = {n: _spot(face, layer) for n, (layer, _) in enumerate(anatomy.notes, 1) if layer}
    sides: list[list[tuple[float, float, int]]] = [[], []]
    middle = face.size.width / 2
    for number, (box, words) in sorted(
        spots.items(), key=lambda s: -abs(s[1][0].center[0] - middle)
    ):
        x, y = box.center
        y = card.y + y * scale
        if abs(x - middle) > middle / 5:
            right = x > middle
        else:
            room = [min((abs(y - other[0]) for other in side), default=1e9) for side in sides]
            right = room[1] > room[0]
        inward = -3.2 if words else min(box.width * 0.08, 12)
        x = box.right - inward if right else box.x + inward
        sides[right].append((y, card.x + x * scale, number))
    return [sorted(side) for side in sides]


def _pointer(start: Point, knee: float, end: Point, setter: Setter) -> Iterator[Item]:
    """Cased in white, so that it shows on any card."""
    points, accent = (start, (knee, end[1]), end), setter.design.accent
    for stroke in Stroke(WHITE, 1.7, join="round"), Stroke(accent, 0.7, join="round"):
        yield Item(Shape(polyline(points), None, stroke), bounds(points))
    dot = Box(*end, 0, 0).grown(1.6)
    yield Item(Shape(ellipse(dot), accent, Stroke(WHITE, 0.5)), dot)


def annotated_card(anatomy: Anatomy, width: float, setter: Setter) -> Item:
    """The figure, no wider than `width`, at the origin."""
    design = setter.design
    disc = _DISC * design.em
    margin = min(disc * 1.55, width / 5)
    size = fitted(anatomy.face.size, width - 2 * margin, design.area.height * 0.55)
    card = Box(margin, 0, *size)
    whole = Size(size.width + 2 * margin, size.height)
    items = [Item(cut_out(anatomy.face), card)]
    discs: list[Item] = []
    for side, x, knee in zip(
        _sides(anatomy, card), (disc / 2, whole.width - disc / 2), (card.x, card.right), strict=True
    ):
        pitch = min(disc * 1.12, size.height / max(1, len(side)))
        for y, (aim_y, aim_x, number) in zip(
            _spread([aim[0] for aim in side], pitch, size.height), side, strict=True
        ):
            items += _pointer((x, y), knee, (aim_x, aim_y), setter)
            discs += _disc(number, (x, y), setter)
    place = Place(setter.file, line=anatomy.line)
    return Item(Face(whole, (*items, *discs), bleed=disc), Box(0, 0, *whole), place=place)


def legend(anatomy: Anatomy, bed: Bed, setter: Setter) -> list[Strip]:
    design, strips = setter.design, []
    disc = _DISC * design.em
    inside = bed.inset(disc * 1.4)._replace(style=design.small(0.94))
    for number, (_, phrases) in enumerate(anatomy.notes, 1):
        lines = setter.lines(phrases, inside, leading=design.leading * 0.93)
        first = lines[0] if lines else Strip(disc, panels=bed.panels)
        first.items += _disc(number, (bed.x + disc / 2, first.height / 2), setter)
        first.space = design.gap * 0.75
        hold((first, *lines), Bond.CLOSE)
        strips += lines or [first]
    return strips
