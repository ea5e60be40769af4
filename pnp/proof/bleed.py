"""Paint that reaches the cut and stops there, so that a knife a little off shows a sliver."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pnp.geometry import Outline, flatten, rectangle, translation
from pnp.layout.face import Face, Frame, Item, Shape
from pnp.proof.faults import Fault
from pnp.proof.ink import Flags, Floats, along, box_round
from pnp.proof.measures import cut_line, inward
from pnp.proof.sampling import Sample, Sampler
from pnp.units import MM

DEPTH = 1 * MM  # paint that lies no deeper inside the cut is a keyline, not a background
_NEAR = 0.4 * MM
_STEP = 0.5 * MM
_PAINTED = 0.04  # how far from white, in any channel
_JUMP = 0.12
# In steps along the cut: how far a slanting shape may drift, and the shortest stretches reported.
_DRIFT, _BARE_RUN, _JUMP_RUN = 12, 7, 17


class Edge(NamedTuple):
    """Five rings of colour along the cut: deep and just inside; just, well and far outside."""

    face: Face
    width: float
    items: tuple[Item, ...]
    rings: Sample


def edge(face: Face, width: float, items: Iterable[Item], sampler: Sampler) -> Edge:
    line = cut_line(face)
    points = along(line, _STEP)
    normals = inward(face, np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0), points)
    far = max(_NEAR, width - _NEAR)
    depths = DEPTH, _NEAR, -_NEAR, -min(DEPTH, far), -far
    rings = np.concatenate([points + normals * depth for depth in depths])
    stack = tuple(items)
    return Edge(face, width, stack, sampler.ask(face, stack, rings))


def _windows(flags: Flags, length: int) -> Flags:
    return sliding_window_view(np.pad(flags, length // 2, mode="wrap"), length // 2 * 2 + 1)


def _runs(flags: Flags, length: int) -> Flags:
    """The flags that stand in a row of at least `length`."""
    kept: Flags = np.any(_windows(np.all(_windows(flags, length), axis=1), length), axis=1)
    return kept


def _apart(one: Floats, other: Floats | float) -> Floats:
    distance: Floats = np.abs(one - other).max(axis=-1)
    return distance


def short_bleed(edge: Edge) -> Iterator[Fault]:
    colors, points = edge.rings.colors.reshape(5, -1, 3), edge.rings.points.reshape(5, -1, 2)
    painted = _apart(colors, 1) > _PAINTED
    inked = painted[0] & painted[1]
    nothing_beyond = np.all(_windows(_apart(colors[4], 1) < _PAINTED / 4, 2 * _DRIFT), axis=1)
    bare = inked & ~np.any(painted[2:], axis=0)
    jumps = np.all(_apart(colors[:2, None], colors[None, 2:4]) > _JUMP, axis=(0, 1))
    if not _runs((inked & nothing_beyond) | bare | jumps, _BARE_RUN).any():
        return
    # A picture may have an edge of its own along the cut; a fault needs a layer to end there.
    held = np.array([_holds(item, points[1]) for item in edge.items])
    ends = held & ~np.array([_holds(item, points[4]) for item in edge.items])
    ended = np.any(ends, axis=0)
    short = _runs((inked & nothing_beyond) | (bare & ended), _BARE_RUN)
    short |= _runs(jumps & ended, _JUMP_RUN)
    if not short.any():
        return
    blame = (ends if ends[:, short].any() else held)[:, short].sum(axis=1)
    item = edge.items[int(blame.argmax())]
    name = f"the layer {item.layer}" if item.layer else "the background"
    message = (
        f"{name} reaches the cut but not {round(edge.width / MM, 1):g} mm beyond it, so a slip of "
        "the knife will show; give it `box: full` or `bleed: true`, or a picture that fills its box"
    )
    box = box_round(np.concatenate([points[0][short], points[4][short]]))
    yield Fault("short-bleed", message, item, box)


def _holds(item: Item, points: Floats) -> Flags:
    """Which of the points lie inside the item's outline and its clips."""
    content, box = item.content, item.box
    outline = content.outline if isinstance(content, Shape) else rectangle(box)
    if isinstance(content, Frame):
        outline = translation(box.x, box.y).outline(content.outline)
    outlines = (item.matrix.outline(outline), *item.clips)
    held: Flags = np.all([_inside(each, points) for each in outlines], axis=0)
    return held


def _inside(outline: Outline, points: Floats) -> Flags:
    crossings = np.zeros(len(points), dtype=int)
    x, y = points.T[:, :, None]
    for contour in map(np.array, flatten(outline, 6)):
        (ax, ay), (bx, by) = contour.T, np.roll(contour, -1, axis=0).T
        left = ((bx - ax) * (y - ay) > (x - ax) * (by - ay)) == (by > ay)
        crossings += (((ay > y) != (by > y)) & left).sum(axis=1)
    inside: Flags = crossings % 2 == 1
    return inside
