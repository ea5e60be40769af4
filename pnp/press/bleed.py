"""How far each piece's bleed may reach without covering a neighbour."""

from collections.abc import Iterator, Sequence

from pnp.geometry import Box, Outline, bounds, flatten
from pnp.press.paper import EPSILON

_LEFT, _TOP, _RIGHT, _BOTTOM = range(4)


def bleed_boxes(trims: Sequence[Box], bleed: float, limit: Box) -> list[Box]:
    """Each trim grown by `bleed`, but only halfway to a neighbour, and not beyond `limit`."""
    reach = [[max(0, min(bleed, room)) for room in clearances(trim, limit)] for trim in trims]
    corners = []
    for one, other in _neighbours(trims, 2 * bleed):
        a, b = trims[one], trims[other]
        across = (_RIGHT, b.x - a.right) if a.x < b.x else (_LEFT, a.x - b.right)
        down = (_BOTTOM, b.y - a.bottom) if a.y < b.y else (_TOP, a.y - b.bottom)
        side, distance = max(across, down, key=lambda way: way[1])
        if min(across[1], down[1]) < -EPSILON:
            reach[one][side] = min(reach[one][side], max(0, distance / 2))
        else:
            corners.append((one, other, side, max(0, distance / 2)))
    # A neighbour across a corner matters only where those at the sides haven't stopped the bleed.
    for one, other, side, half in corners:
        if _grow_sides(trims[one], reach[one]).overlap(trims[other].grow(half)):
            reach[one][side] = min(reach[one][side], half)
    return [_grow_sides(trim, sides) for trim, sides in zip(trims, reach, strict=True)]


def clearances(inner: Box, outer: Box) -> tuple[float, float, float, float]:
    """The room between two boxes at the left, top, right and bottom."""
    left, top = inner.x - outer.x, inner.y - outer.y
    return left, top, outer.right - inner.right, outer.bottom - inner.bottom


def _grow_sides(box: Box, sides: Sequence[float]) -> Box:
    left, top, right, bottom = sides
    return Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)


def _neighbours(trims: Sequence[Box], within: float) -> Iterator[tuple[int, int]]:
    order = sorted(range(len(trims)), key=lambda index: trims[index].y)
    for position, one in enumerate(order):
        near = trims[one].grow(within)
        for other in order[position + 1 :]:
            box = trims[other]
            if box.y > near.bottom:
                break
            if box.x < near.right and box.right > near.x:
                yield one, other
                yield other, one


def is_rectangle(outline: Outline) -> bool:
    """Whether the outline is just the upright box round it."""
    points = [(round(x, 3), round(y, 3)) for contour in flatten(outline) for x, y in contour]
    return set(points) == {(round(x, 3), round(y, 3)) for x, y in bounds(points).corners}
