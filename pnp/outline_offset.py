"""Move a convex cut line inward or outward, for safe zones and bleed."""

import numpy as np
from numpy.typing import NDArray

from pnp.geometry import Outline, Point, outline_bounds, polyline, scaling, translation

Floats = NDArray[np.float64]


def inward_normals(center: Point, sides: Floats, starts: Floats) -> Floats:
    """For sides of a convex line round `center`, the unit vectors that point inward."""
    normals = sides[:, ::-1] * (-1, 1) / np.hypot(*sides.T)[:, None]
    turned: Floats = normals * np.sign(((center - starts) * normals).sum(axis=1))[:, None]
    return turned


def offset_outline(line: Floats, center: Point, by: float) -> Outline:
    """The outline that runs `by` inside a closed line; outside it if that is negative."""
    normals = inward_normals(center, np.diff(line, axis=0), line[:-1])
    before = np.roll(normals, 1, axis=0)
    mitres = (normals + before) / (1 + (normals * before).sum(axis=1))[:, None]
    return polyline([(x, y) for x, y in (line[:-1] + mitres * by).tolist()], closed=True)


def grow_outline(die: Outline, by: float) -> Outline:
    """Scale a convex die about its middle until its box has grown `by` on every side.

    A true offset reaches further at a hexagon's points, into the next piece on a sheet.
    """
    box = outline_bounds(die)
    x, y = box.center
    scale = scaling(1 + 2 * by / box.width, 1 + 2 * by / box.height)
    return translation(-x, -y).then(scale).then(translation(x, y)).outline(die)
