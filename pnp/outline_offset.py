"""Cut lines of any shape: moving one inward or outward, and measuring from it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from pnp.geometry import Outline, Point, flatten, polyline

Floats = NDArray[np.float64]

_CURVE_STEPS = 16
_GRID = 0.001  # points; edges nearer than this are one


@lru_cache(maxsize=256)
def area_of(outline: Outline, even_odd: bool = True) -> BaseGeometry:
    """Give what the outline encloses."""
    rings = [shapely.Polygon(c) for c in flatten(outline, _CURVE_STEPS) if len(c) > 2]
    rings.sort(key=lambda ring: -ring.area)
    area: BaseGeometry = shapely.Polygon()
    for ring in rings:
        part = shapely.make_valid(ring, method="structure", keep_collapsed=False)
        if even_odd:
            area = area ^ part
        else:  # a ring that winds against the largest is a hole
            is_hole = ring.exterior.is_ccw != rings[0].exterior.is_ccw and area.covers(part)
            area = area - part if is_hole else area | part
    return area


def _rings(area: BaseGeometry) -> list[Floats]:
    """List the area's rings, each running so that the area is at its left when y runs up."""
    parts = shapely.get_parts(shapely.orient_polygons(area))
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(parts)]


def outline_of(area: BaseGeometry) -> Outline:
    lines = (polyline(ring[:-1].tolist(), closed=True) for ring in _rings(area) if len(ring))
    return tuple(segment for line in lines for segment in line)


def join_outlines(outlines: Iterable[Outline]) -> Outline:
    """Give the outline of all these together."""
    parts = (shapely.set_precision(area_of(outline), _GRID) for outline in outlines)
    return outline_of(reduce(shapely.union, parts).simplify(_GRID))


@lru_cache(maxsize=256)
def offset_outline(outline: Outline, by: float, sharp: bool = False) -> Outline:
    """Give the line that runs `by` outside the outline; inside it if that is negative."""
    area = area_of(outline)
    return outline_of(area.buffer(by, join_style="mitre" if sharp else "round", mitre_limit=2))


def depths_inside(outline: Outline, points: Floats) -> Floats:
    """Give each point's distance from the outline, which is negative outside it."""
    area = area_of(outline)
    distances = shapely.distance(area.boundary, shapely.points(points))
    depths: Floats = np.where(shapely.contains_xy(area, *points.T), distances, -distances)
    return depths


def edge_points(outline: Outline, spacing: float) -> tuple[Floats, Floats]:
    """Give points at even steps along the outline, and at each the unit vector inward."""
    points, normals = [], []
    for ring in _rings(area_of(outline)):
        line = shapely.LineString(ring)
        count = max(3, round(line.length / spacing))
        own = shapely.get_coordinates(
            line.interpolate((np.arange(count) + 0.5) / count, normalized=True)
        )
        sides = np.roll(own, -1, axis=0) - np.roll(own, 1, axis=0)
        points.append(own)
        normals.append(sides[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*sides.T), 1e-9)[:, None])
    return np.concatenate(points), np.concatenate(normals)


def merge_shared_edges(outlines: Sequence[Outline]) -> list[Outline]:
    """Give lines that run once along every edge of outlines that touch at their corners."""
    corners: dict[Point, Point] = {}
    edges = set[tuple[Point, Point]]()
    for contour in (contour for outline in outlines for contour in flatten(outline)):
        for x, y in contour:
            near = ((round(x) + a, round(y) + b) for a in (0, -1, 1) for b in (0, -1, 1))
            corners[round(x), round(y)] = next((corners[n] for n in near if n in corners), (x, y))
        ends = [corners[round(x), round(y)] for x, y in contour]
        edges |= {(min(pair), max(pair)) for pair in pairwise(ends)}
    lines = shapely.line_merge(shapely.MultiLineString(sorted(e for e in edges if e[0] != e[1])))
    return [polyline(shapely.get_coordinates(line).tolist()) for line in shapely.get_parts(lines)]
