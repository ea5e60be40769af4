"""Paint that reaches the cut and stops there, so that a knife a little off shows a sliver."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pnp.faces import Face, Frame, Item, Shape
from pnp.geometry import Outline, flatten, rectangle, translation
from pnp.proof.geometry_checks import cut_line, inward_normals
from pnp.proof.glyph_outlines import Flags, Floats, bounding_box, points_along
from pnp.proof.model import CheckResult
from pnp.proof.sampling import ColorSample, ColorSampler
from pnp.units import MM

KEYLINE_DEPTH = 1 * MM  # paint that lies no deeper inside the cut is a keyline, not a background
_NEAR_DISTANCE = 0.4 * MM
_SAMPLE_SPACING = 0.5 * MM
_MIN_PAINT = 0.04  # how far from white, in any channel
_MIN_COLOR_JUMP = 0.12
# In steps along the cut: how far a slanting shape may drift, and the shortest stretches reported.
_MAX_DRIFT, _MIN_BARE_RUN, _MIN_JUMP_RUN = 12, 7, 17


class EdgeSamples(NamedTuple):
    """Five rings of colour along the cut: deep and just inside; just, well and far outside."""

    face: Face
    width: float
    items: tuple[Item, ...]
    rings: ColorSample


def request_edge_samples(
    face: Face, width: float, items: Iterable[Item], sampler: ColorSampler
) -> EdgeSamples:
    line = cut_line(face)
    points = points_along(line, _SAMPLE_SPACING)
    normals = inward_normals(face, np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0), points)
    far = max(_NEAR_DISTANCE, width - _NEAR_DISTANCE)
    depths = KEYLINE_DEPTH, _NEAR_DISTANCE, -_NEAR_DISTANCE, -min(KEYLINE_DEPTH, far), -far
    rings = np.concatenate([points + normals * depth for depth in depths])
    stack = tuple(items)
    return EdgeSamples(face, width, stack, sampler.request(face, stack, rings))


def _windows(flags: Flags, length: int) -> Flags:
    return sliding_window_view(np.pad(flags, length // 2, mode="wrap"), length // 2 * 2 + 1)


def _long_runs(flags: Flags, length: int) -> Flags:
    """The flags that stand in a row of at least `length`."""
    kept: Flags = np.any(_windows(np.all(_windows(flags, length), axis=1), length), axis=1)
    return kept


def _color_distance(one: Floats, other: Floats | float) -> Floats:
    distance: Floats = np.abs(one - other).max(axis=-1)
    return distance


def check_bleed(edge: EdgeSamples) -> Iterator[CheckResult]:
    colors, points = edge.rings.colors.reshape(5, -1, 3), edge.rings.points.reshape(5, -1, 2)
    painted = _color_distance(colors, 1) > _MIN_PAINT
    inked = painted[0] & painted[1]
    nothing_beyond = np.all(
        _windows(_color_distance(colors[4], 1) < _MIN_PAINT / 4, 2 * _MAX_DRIFT), axis=1
    )
    bare = inked & ~np.any(painted[2:], axis=0)
    jumps = np.all(
        _color_distance(colors[:2, None], colors[None, 2:4]) > _MIN_COLOR_JUMP, axis=(0, 1)
    )
    if not _long_runs((inked & nothing_beyond) | bare | jumps, _MIN_BARE_RUN).any():
        return
    # A picture may have an edge of its own along the cut; a fault needs a layer to end there.
    held = np.array([_inside_item(item, points[1]) for item in edge.items])
    ends = held & ~np.array([_inside_item(item, points[4]) for item in edge.items])
    ended = np.any(ends, axis=0)
    short = _long_runs((inked & nothing_beyond) | (bare & ended), _MIN_BARE_RUN)
    short |= _long_runs(jumps & ended, _MIN_JUMP_RUN)
    if not short.any():
        return
    blame = (ends if ends[:, short].any() else held)[:, short].sum(axis=1)
    item = edge.items[int(blame.argmax())]
    name = f"the layer {item.layer}" if item.layer else "the background"
    message = (
        f"{name} reaches the cut but not {round(edge.width / MM, 1):g} mm beyond it, so a slip of "
        "the knife will show; give it `box: full` or `bleed: true`, or a picture that fills its box"
    )
    box = bounding_box(np.concatenate([points[0][short], points[4][short]]))
    yield CheckResult("short-bleed", message, item, box)


def _inside_item(item: Item, points: Floats) -> Flags:
    """Which of the points lie inside the item's outline and its clips."""
    content, box = item.content, item.box
    outline = content.outline if isinstance(content, Shape) else rectangle(box)
    if isinstance(content, Frame):
        outline = translation(box.x, box.y).outline(content.outline)
    outlines = (item.matrix.outline(outline), *item.clips)
    held: Flags = np.all([_inside_outline(each, points) for each in outlines], axis=0)
    return held


def _inside_outline(outline: Outline, points: Floats) -> Flags:
    crossings = np.zeros(len(points), dtype=int)
    x, y = points.T[:, :, None]
    for contour in map(np.array, flatten(outline, 6)):
        (ax, ay), (bx, by) = contour.T, np.roll(contour, -1, axis=0).T
        left = ((bx - ax) * (y - ay) > (x - ax) * (by - ay)) == (by > ay)
        crossings += (((ay > y) != (by > y)) & left).sum(axis=1)
    inside: Flags = crossings % 2 == 1
    return inside
