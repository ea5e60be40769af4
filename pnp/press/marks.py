"""Marks that guide a knife, a fold or a cutting machine."""

from collections.abc import Iterable, Sequence

from pnp.assets.art import Stroke
from pnp.colors import BLACK, WHITE
from pnp.faces import Item, Shape
from pnp.geometry import Box, Outline, Point, outline_bounds, polyline, rectangle
from pnp.press.paper import EPSILON, inset
from pnp.units import MM, Size

TICK_LENGTH = 1 * MM  # an arm of the cross at a corner; rounding the corner takes it off
CROP_LENGTH = 3 * MM
CUT_STROKE = Stroke(BLACK, 0.25)
FOLD_STROKE = Stroke(BLACK, 0.3, dash=(3, 2))

REGISTRATION_INSET = 10 * MM
REGISTRATION_ARM = 20 * MM
_SQUARE = 5 * MM
_THICKNESS = 0.5 * MM
_CLEARANCE = 3 * MM  # ink nearer than this is taken for part of a mark


def line_segments(ends: Iterable[tuple[Point, Point]]) -> Outline:
    return tuple(segment for pair in ends for segment in polyline(pair))


def draw_outline(outline: Outline, stroke: Stroke = CUT_STROKE) -> tuple[Item, ...]:
    return (Item(Shape(outline, stroke=stroke), outline_bounds(outline)),) if outline else ()


def draw_with_halo(outline: Outline, stroke: Stroke = CUT_STROKE) -> tuple[Item, ...]:
    """Draw a dark line on a pale one, so that it shows on light and on dark ink."""
    halo = Stroke(WHITE, stroke.width + 0.7, stroke.dash)
    return (*draw_outline(outline, halo), *draw_outline(outline, stroke))


def corner_ticks(trims: Iterable[Box]) -> Outline:
    """A cross on each corner: whichever cut comes first, both strips keep part of it."""
    corners = {(round(x, 3), round(y, 3)): None for trim in trims for x, y in trim.corners}
    arms = (TICK_LENGTH, 0), (0, TICK_LENGTH)
    return line_segments(((x - a, y - b), (x + a, y + b)) for x, y in corners for a, b in arms)


def crop_marks(trims: Sequence[Box], others: Sequence[Box], inked: Box, limit: Box) -> Outline:
    """Marks outside `inked` for each cut along the trims that can run right across the page."""
    boxes = [*trims, *others]
    xs = _through_cuts([(t.x, t.right) for t in trims], [(b.x, b.right) for b in boxes])
    ys = _through_cuts([(t.y, t.bottom) for t in trims], [(b.y, b.bottom) for b in boxes])
    down = _mark_spans(inked.y, inked.bottom, limit.y, limit.bottom)
    across = _mark_spans(inked.x, inked.right, limit.x, limit.right)
    upright = line_segments(((x, start), (x, end)) for x in xs for start, end in down)
    return upright + line_segments(((start, y), (end, y)) for y in ys for start, end in across)


def _through_cuts(
    edges: Sequence[tuple[float, float]], spans: Sequence[tuple[float, float]]
) -> list[float]:
    cuts, distinct = sorted({round(edge, 3) for pair in edges for edge in pair}), set(spans)
    return [cut for cut in cuts if not any(a + 0.01 < cut < b - 0.01 for a, b in distinct)]


def _mark_spans(start: float, end: float, least: float, most: float) -> list[tuple[float, float]]:
    stubs = (max(least, start - CROP_LENGTH), start), (end, min(most, end + CROP_LENGTH))
    return [(a, b) for a, b in stubs if b - a > 0.5 * MM - EPSILON]


def registration_boxes(page: Size, four: bool = False) -> tuple[Box, ...]:
    """A Silhouette cutter's marks, whose lines are centred on the inset.

    There is an L in each corner or, unless it reads `four`, a square at the top left and an L in
    each corner next to that.
    """
    frame = Box(0, 0, *page).grow(_THICKNESS / 2 - REGISTRATION_INSET)
    arm, side = REGISTRATION_ARM + _THICKNESS / 2, _SQUARE + _THICKNESS
    boxes = [] if four else [Box(frame.x, frame.y, side, side)]
    for right, low in ((0, 0), (1, 0), (1, 1), (0, 1)) if four else ((1, 0), (0, 1)):
        for width, height in (arm, _THICKNESS), (_THICKNESS, arm):
            x, y = frame.x + right * (frame.width - width), frame.y + low * (frame.height - height)
            boxes.append(Box(x, y, width, height))
    return tuple(boxes)


def registration_marks(page: Size, four: bool) -> tuple[Item, ...]:
    return tuple(Item(Shape(rectangle(box), BLACK), box) for box in registration_boxes(page, four))


def areas_inside_registration(page: Size) -> tuple[Box, Box]:
    """The two largest centred areas that keep clear of the marks: past the square, or under it."""
    inside = Box(0, 0, *page).grow(-REGISTRATION_INSET - _THICKNESS / 2 - _CLEARANCE)
    more = _SQUARE
    return inset(inside, more, 0), inset(inside, 0, more)
