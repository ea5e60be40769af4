"""Paint that reaches the cut and stops there, so that a knife a little off shows a sliver."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pnp.geometry import Box
from pnp.layout.face import Face, Item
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
    nothing_beyond = np.all(_windows(_apart(colors[4], 1) < _PAINTED / 4, 2 * _DRIFT), axis=1)
    stops = painted[0] & painted[1] & (nothing_beyond | ~painted[2:].any(axis=0))
    jumps = np.all(_apart(colors[:2, None], colors[None, 2:4]) > _JUMP, axis=(0, 1))
    short = _runs(stops, _BARE_RUN) | _runs(jumps, _JUMP_RUN)
    if not short.any() or not edge.items:
        return
    inside, outside = points[1][short], points[4][short]
    item = _culprit(edge.items, inside, outside)
    name = f"the layer {item.layer}" if item.layer else "the background"
    message = (
        f"{name} reaches the cut but not {round(edge.width / MM, 1):g} mm beyond it, so a slip of "
        "the knife will show; give it `box: full` or `bleed: true`, or a picture that fills its box"
    )
    box = box_round(np.concatenate([points[0][short], outside]))
    yield Fault("short-bleed", message, item, box)


def _holds(box: Box, points: Floats) -> Flags:
    held: Flags = np.all((points >= box[:2]) & (points <= (box.right, box.bottom)), axis=1)
    return held


def _culprit(items: tuple[Item, ...], inside: Floats, outside: Floats) -> Item:
    """The lowest layer that ends between most pairs of points or, failing that, holds them."""
    votes: Counter[int] = Counter()
    for index, item in enumerate(items):
        held = _holds(item.bounds, inside)
        ends = held & ~_holds(item.bounds, outside)
        votes[index] = int(ends.sum()) * len(inside) + int(held.sum())
    return items[votes.most_common(1)[0][0]]
