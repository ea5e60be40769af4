"""An annotated card: numbers round it, each with a pointer to one of its layers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.books.figures import shrink_to_fit, trim_card
from pnp.books.flow import FlowBox, KeepWith, TextArea, keep_with_previous
from pnp.books.inline_layout import InlineLayout
from pnp.books.markdown.blocks import CardDiagram
from pnp.colors import WHITE
from pnp.faces import Face, Item, Shape
from pnp.findings import Place
from pnp.geometry import Box, Matrix, Point, bounds, ellipse, polyline
from pnp.layout.typesetting import line_boxes, text_bounds
from pnp.text.model import TextBlock
from pnp.units import Size

_BADGE_SIZE = 1.25  # em
_POINTER_GAP = 3.8  # points from the middle of a pointer's dot to what it points at


def _draw_badge(number: int, center: Point, layout: InlineLayout) -> tuple[Item, Item]:
    """Draw a number on a disc."""
    theme = layout.theme
    box = Box(*center, 0, 0).grow(_BADGE_SIZE * theme.em / 2)
    style = theme.small_style(0.82)._replace(weight=700, color=theme.on_accent, features=("lnum",))
    baseline = (box.height + layout.fonts.primary_font(style).cap_height * style.size) / 2
    label = layout.draw_label(str(number), box._replace(height=baseline), style, "center")
    return Item(Shape(ellipse(box), theme.accent), box), label


def _layer_bounds(face: Face, layer: str) -> Box:
    """Where the layer shows on the card."""
    items = [item for item in face.items if item.layer == layer]
    inked = [
        item.matrix.box(text_bounds(item.content, item.box))
        if isinstance(item.content, TextBlock)
        else item.bounds
        for item in items
    ]
    whole = bounds(corner for box in inked for corner in box.corners)
    return whole.overlap(face.trim) or whole


def _spread_apart(wanted: Sequence[float], pitch: float, height: float) -> list[float]:
    """Move heights at least `pitch` apart, keeping their order."""
    ys: list[float] = []
    for y in wanted:
        ys.append(max(y, ys[-1] + pitch if ys else pitch / 2))
    limit = height - pitch / 2
    for at in reversed(range(len(ys))):
        ys[at] = min(ys[at], limit)
        limit = ys[at] - pitch
    return ys


class _DiagramPointer(NamedTuple):
    """A numbered pointer, which runs in at height `y` and then along `path`."""

    y: float
    number: int
    path: tuple[Point, ...]


def _route_pointer(box: Box, right: bool, card: Box, words: Sequence[Box]) -> tuple[Point, ...]:
    """Find a path from the card's side to just short of the box, round any words in the way."""
    others = [other for other in words if not box.grow(1).contains(other)]
    if len(others) == len(words) and min(box.width, box.height) > card.width / 4:  # a picture
        return ((box.right - 8 if right else box.x + 8, box.center[1]),)
    x, y = box.center

    def crossed(end: float, height: float) -> list[Box]:
        left, width = (end, card.right - end) if right else (card.x, end - card.x)
        return [other for other in others if other.overlap(Box(left, height - 1, width, 2))]

    end = box.right + _POINTER_GAP if right else box.x - _POINTER_GAP
    if blocking := crossed(end, y):
        row = bounds(corner for each in (box, *blocking) for corner in each.corners)
        gap = _POINTER_GAP
        for lane, tip in (row.bottom + gap, box.bottom + gap), (row.y - gap, box.y - gap):
            if card.y < lane < card.bottom and not crossed(x, lane):
                return (x, lane), (x, tip)
    return ((end, y),)


def _assign_sides(diagram: CardDiagram, card: Box) -> list[list[_DiagramPointer]]:
    """Share the pointers between the left and the right, each from the top down."""
    face, scale = diagram.face, card.width / diagram.face.size.width
    placed = Matrix(scale, 0, 0, scale, card.x, card.y)
    spots = {
        number: placed.box(_layer_bounds(face, layer))
        for number, (layer, _) in enumerate(diagram.notes, 1)
        if layer
    }
    words = [
        placed.box(item.matrix.box(line))
        for item in face.items
        if isinstance(item.content, TextBlock)
        for line in line_boxes(item.content, item.box)
    ]
    sides: list[list[_DiagramPointer]] = [[], []]
    middle = card.center[0]
    for number, box in sorted(spots.items(), key=lambda spot: -abs(spot[1].center[0] - middle)):
        x, y = box.center
        routes = [_route_pointer(box, right, card, words) for right in (False, True)]
        if len(routes[0]) != len(routes[1]):
            right = len(routes[1]) < len(routes[0])
        elif abs(x - middle) > card.width / 10:
            right = x > middle
        else:
            room = [min((abs(y - pointer.y) for pointer in side), default=1e9) for side in sides]
            right = room[1] > room[0]
        sides[right].append(_DiagramPointer(routes[right][0][1], number, routes[right]))
    return [sorted(side) for side in sides]


def _draw_pointer(
    start: Point, knee: float, pointer: _DiagramPointer, layout: InlineLayout
) -> Iterator[Item]:
    """Draw a pointer, edged in white so that it shows on any card."""
    end, accent = pointer.path[-1], layout.theme.accent
    beyond = (end[0] - knee) * (start[0] - knee) > 0  # the dot is just off the card
    points = (start, *([] if beyond else [(knee, pointer.y)]), *pointer.path)
    for stroke in Stroke(WHITE, 1.7, join="round"), Stroke(accent, 0.7, join="round"):
        yield Item(Shape(polyline(points), None, stroke), bounds(points))
    dot = Box(*end, 0, 0).grow(1.6)
    yield Item(Shape(ellipse(dot), accent, Stroke(WHITE, 0.5)), dot)


def draw_diagram(diagram: CardDiagram, width: float, layout: InlineLayout) -> Item:
    """Draw the card and its pointers at the origin, no wider than `width`."""
    theme = layout.theme
    disc = _BADGE_SIZE * theme.em
    margin = min(disc * 1.55, width / 5)
    size = shrink_to_fit(diagram.face.size, width - 2 * margin, theme.area.height * 0.55)
    card = Box(margin, 0, *size)
    whole = Size(size.width + 2 * margin, size.height)
    items = [Item(trim_card(diagram.face), card)]
    discs: list[Item] = []
    edges = (disc / 2, card.x), (whole.width - disc / 2, card.right)
    for side, (x, knee) in zip(_assign_sides(diagram, card), edges, strict=True):
        pitch = min(disc * 1.12, size.height / max(1, len(side)))
        heights = _spread_apart([pointer.y for pointer in side], pitch, size.height)
        for y, pointer in zip(heights, side, strict=True):
            items += _draw_pointer((x, y), knee, pointer, layout)
            discs += _draw_badge(pointer.number, (x, y), layout)
    place = Place(layout.file, line=diagram.line)
    return Item(Face(whole, (*items, *discs), bleed=disc), Box(0, 0, *whole), place=place)


def lay_out_legend(diagram: CardDiagram, area: TextArea, layout: InlineLayout) -> list[FlowBox]:
    """Lay out the numbered notes that explain a diagram."""
    theme, boxes = layout.theme, []
    disc = _BADGE_SIZE * theme.em
    inside = area.inset(disc * 1.4)._replace(style=theme.small_style(0.94))
    for number, (_, inlines) in enumerate(diagram.notes, 1):
        lines = layout.lay_out_lines(inlines, inside, leading=0.93)
        first = lines[0] if lines else FlowBox(disc, panels=area.panels)
        first.items += _draw_badge(number, (area.x + disc / 2, first.height / 2), layout)
        first.space = theme.gap * 0.75
        keep_with_previous((first, *lines), KeepWith.PREFER)
        boxes += lines or [first]
    return boxes
