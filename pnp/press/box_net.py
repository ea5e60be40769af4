"""A tuck box lying flat, seen from its printed side: panels, and the folds between them.

Four walls make a ring. The lid hangs on the rear wall and its tongue tucks in behind the front;
the base hangs on the front wall and is glued to a tab on each of the others.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pnp.geometry import Box, Matrix, Point, bounds
from pnp.units import MM

_Edge = tuple[Point, Point]
WALLS = ("left", "front", "right", "rear")
_TAB = 12 * MM
_TONGUE = 16 * MM
_FLAP_CLEARANCE = 0.6 * MM  # what a flap gives up to pass inside the walls


class BoxDimensions(NamedTuple):
    """A box's size, from fold to fold."""

    width: float
    height: float
    depth: float


class BoxPanel(NamedTuple):
    """A polygon that folds inward, by a right angle, along the `hinge` it shares with `parent`."""

    name: str
    points: tuple[Point, ...]
    parent: str | None = None
    hinge: _Edge | None = None
    glued_to: str | None = None

    @property
    def box(self) -> Box:
        return bounds(self.points)


BoxPart = tuple[BoxPanel, ...]  # what is cut out in one piece


def make_net(size: BoxDimensions, parts: int = 1) -> tuple[BoxPart, ...]:
    """Unfold the box in 1, 2 or 4 parts. Each one's last tab is glued under the next one's wall."""
    step = len(WALLS) // parts
    return tuple(
        tuple(_make_part(size, WALLS[start : start + step], WALLS[(start + step) % len(WALLS)]))
        for start in range(0, len(WALLS), step)
    )


def extent(part: BoxPart) -> Box:
    return bounds(point for panel in part for point in panel.points)


def cut_edges(part: BoxPart) -> Iterator[list[Point]]:
    """Runs of points along every edge that isn't a fold."""

    def key(edge: Sequence[Point]) -> frozenset[Point]:
        return frozenset((round(x, 3), round(y, 3)) for x, y in edge)

    folds = {key(panel.hinge) for panel in part if panel.hinge}
    for panel in part:
        runs: list[list[Point]] = [[panel.points[0]]]
        for edge in pairwise((*panel.points, panel.points[0])):
            if key(edge) in folds:
                runs.append([])
            runs[-1].append(edge[1])
        yield from (run for run in runs if len(run) > 1)


def _make_part(size: BoxDimensions, walls: Sequence[str], following: str) -> Iterator[BoxPanel]:
    width, height, depth = size
    x, parent, end = 0.0, None, [(0, 0), (0, depth), (width, depth), (width, 0)]
    for name in walls:
        box = Box(x, 0, width if name in ("front", "rear") else depth, height)
        a, b, c, d = box.corners
        notch = _thumb_notch(box) if name == "front" else ()
        yield BoxPanel(name, (a, *notch, b, c, d), parent, (d, a) if parent else None)
        if name == "front":
            yield _make_flap("base", name, (c, d), end)
        elif name == "rear":
            lid = _make_flap("lid", name, (a, b), end)
            yield lid
            tongue = _tongue_profile(width, min(_TONGUE, height / 3))
            yield _make_flap("tongue", "lid", (lid.points[1], lid.points[2]), tongue)
            tab = _tab_profile(width, min(_TAB, depth - _FLAP_CLEARANCE))
            yield _make_flap("rear tab", name, (c, d), tab, "base")
        else:
            reach = min(max(0.6 * depth, _TAB), 0.45 * width)
            yield _make_flap(f"{name} flap", name, (a, b), _tab_profile(depth, reach))
            tab = _tab_profile(depth, min(reach, _TAB))
            yield _make_flap(f"{name} tab", name, (c, d), tab, "base")
        x, parent = box.right, name
    room = width if following in ("front", "rear") else depth
    reach = min(_TAB, room - _FLAP_CLEARANCE, room / 3 if following == "front" else room)
    yield _make_flap(f"{name} seam", name, (b, c), _tab_profile(height, reach), following)


def _make_flap(
    name: str, parent: str, hinge: _Edge, profile: Sequence[Point], glued_to: str | None = None
) -> BoxPanel:
    """Make a flap. The hinge runs clockwise round the parent; the profile is along it and out."""
    (x, y), (end_x, end_y) = hinge
    length = math.dist(*hinge)
    cos, sin = (end_x - x) / length, (end_y - y) / length
    matrix = Matrix(cos, sin, sin, -cos, x, y)
    return BoxPanel(name, tuple(matrix.point(*point) for point in profile), parent, hinge, glued_to)


def _tab_profile(length: float, reach: float) -> list[Point]:
    taper = min(reach / 4 + _FLAP_CLEARANCE, length / 4)
    return [(0, 0), (taper, reach), (length - taper, reach), (length, 0)]


def _tongue_profile(length: float, reach: float) -> list[Point]:
    radius = min(0.7 * reach, length / 3)
    angles = (step * math.pi / 32 for step in range(17))
    half = [(0.0, 0.0)] + [
        (_FLAP_CLEARANCE + radius * (1 - math.cos(a)), reach - radius * (1 - math.sin(a)))
        for a in angles
    ]
    return half + [(length - x, y) for x, y in reversed(half)]


def _thumb_notch(wall: Box) -> tuple[Point, ...]:
    """A shallow bite from the top edge, for a thumb to reach the tongue."""
    reach = min(0.15 * wall.width, 10 * MM)
    depth = min(0.6 * reach, wall.height / 6)
    angles = (step * math.pi / 32 for step in range(33))
    return tuple((wall.center[0] - reach * math.cos(a), depth * math.sin(a)) for a in angles)
