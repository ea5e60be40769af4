"""Move a convex cut line inward or outward, for safe zones and bleed."""

import numpy as np
from numpy.typing import NDArray

from pnp.faces import Face
from pnp.geometry import Outline, flatten, outline_bounds, polyline, rectangle, scaling, translation

Floats = NDArray[np.float64]


def cut_line(face: Face) -> Floats:
    """The corners of the line that the face is cut along, with the first again at the end."""
    points = np.array(flatten(face.die or rectangle(face.trim))[0])
    line: Floats = points[np.append(True, np.hypot(*np.diff(points, axis=0).T) > 1e-6)]
    return line


def inward_normals(face: Face, sides: Floats, starts: Floats) -> Floats:
    """For sides of the cut line, which is convex, the unit vectors that point into the face."""
    normals = sides[:, ::-1] * (-1, 1) / np.hypot(*sides.T)[:, None]
    turned: Floats = normals * np.sign(((face.trim.center - starts) * normals).sum(axis=1))[:, None]
    return turned


def offset_cut_line(face: Face, by: float) -> Outline:
    """The line that runs `by` inside the cut; outside it if that is negative."""
    line = cut_line(face)
    normals = inward_normals(face, np.diff(line, axis=0), line[:-1])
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
