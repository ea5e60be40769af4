"""A track: the line, of any shape, along which a line of type is set."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from pnp.geometry import Matrix, Point


class Track(NamedTuple):
    """Points with their distances from the first. The baseline runs `lift` below them.

    Letters are spaced along their middles, so that they neither crowd nor gape in a bend.
    """

    points: tuple[Point, ...]
    distances: tuple[float, ...]
    lift: float = 0

    @classmethod
    def through(cls, points: Sequence[Point], lift: float = 0) -> "Track":
        kept = (points[0], *(b for a, b in pairwise(points) if math.dist(a, b) > 1e-6))
        kept = kept if len(kept) > 1 else (kept[0], (kept[0][0] + 1e-3, kept[0][1]))
        steps = (math.dist(a, b) for a, b in pairwise(kept))
        return cls(kept, tuple(accumulate(steps, initial=0.0)), lift)

    @property
    def length(self) -> float:
        return self.distances[-1]

    def point_at(self, distance: float) -> Point:
        """Give the point so far along. Past either end the track goes straight on."""
        at = min(max(bisect_right(self.distances, distance), 1), len(self.points) - 1)
        (ax, ay), (bx, by) = self.points[at - 1 : at + 1]
        start, end = self.distances[at - 1 : at + 1]
        share = (distance - start) / (end - start)
        return ax + (bx - ax) * share, ay + (by - ay) * share

    def place(self, start: float, width: float) -> Matrix:
        """Give the map for a letter that starts so far along, from its origin on the baseline."""
        middle, reach = start + width / 2, max(width / 2, 0.5)
        (ax, ay), (bx, by) = self.point_at(middle - reach), self.point_at(middle + reach)
        angle, (x, y) = math.atan2(by - ay, bx - ax), self.point_at(middle)
        cos, sin = math.cos(angle), math.sin(angle)
        return Matrix(1, 0, 0, 1, -width / 2, self.lift).then(Matrix(cos, sin, -sin, cos, x, y))

    def beside(self, below: float, lift: float) -> "Track":
        """Give the track of a line whose baseline is so far below this track."""
        moved = [self.place(at, 0).point(0, below - lift - self.lift) for at in self.distances]
        return Track.through(moved, lift)
