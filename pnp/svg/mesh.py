"""Inkscape's mesh gradients, which the converter lacks, painted as a picture in a pattern."""

import base64
import math
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from pnp.assets.pictures import encode_image
from pnp.svg.colors import plain_paint
from pnp.svg.measures import read_length, read_numbers
from pnp.svg.reader import make_element, replace_by_empty, tag_of

_SIDE_PIXELS = 600
_MAX_CELLS = 40_000  # that all patches are cut into

Array = NDArray[Any]
_Patch = tuple[list[Array], list[Array]]  # four edges and four corners' colours, clockwise


def paint_mesh(mesh: Element) -> None:
    """Turn the gradient into a pattern that looks the same. Raises ValueError if it is faulty."""
    patches = _read_patches(mesh)
    points = np.concatenate([edge for edges, _ in patches for edge in edges])
    corner, extent = points.min(axis=0), np.ptp(points, axis=0)
    if not extent.all():
        raise ValueError("a mesh with no area")
    image = Image.new("RGBA", (_SIDE_PIXELS, _SIDE_PIXELS))
    steps = max(2, int(math.sqrt(_MAX_CELLS / len(patches))))
    for edges, colors in patches:
        scaled = [(edge - corner) / extent * _SIDE_PIXELS for edge in edges]
        _draw_patch(ImageDraw.Draw(image), scaled, colors, steps)
    units, kept = mesh.get("gradientUnits", "objectBoundingBox"), {"id": mesh.get("id", "")}
    if transform := mesh.get("gradientTransform") or mesh.get("transform"):
        kept["patternTransform"] = transform
    replace_by_empty(mesh, "pattern")
    (x, y), (width, height) = corner, extent
    # The tile is larger than the mesh, so that no second copy shows.
    tile = {"x": x - width, "y": y - height, "width": 3 * width, "height": 3 * height}
    mesh.attrib = kept | {name: str(value) for name, value in tile.items()}
    mesh.attrib |= {"patternUnits": units, "patternContentUnits": units}
    data = base64.b64encode(encode_image(image, "PNG")).decode()
    place = {"x": width, "y": height, "width": width, "height": height}
    link = {"preserveAspectRatio": "none", "href": f"data:image/png;base64,{data}"}
    mesh.append(make_element("image", place | link))


def _read_patches(mesh: Element) -> list[_Patch]:
    """Read the patches. Each shares its top and left edges with those above and before it."""
    grid: dict[tuple[int, int], _Patch] = {}
    origin = np.array([read_length(mesh.get("x"), 1), read_length(mesh.get("y"), 1)])
    for row, line in enumerate(each for each in mesh if tag_of(each).lower() == "meshrow"):
        for column, patch in enumerate(line):
            above, before = grid.get((row - 1, column)), grid.get((row, column - 1))
            edges: dict[int, Array] = {}
            colors: dict[int, Array] = {}
            if above:
                edges[0], colors[0], colors[1] = above[0][2][::-1], above[1][3], above[1][2]
            if before:
                edges[3], colors[0], colors[3] = before[0][1][::-1], before[1][1], before[1][2]
            for side, stop in zip([n for n in range(4) if n not in edges], patch, strict=False):
                start = edges[side - 1][3] if side else edges[3][3] if before else origin
                end = edges[(side + 1) % 4][0] if (side + 1) % 4 in edges else None
                edges[side] = _read_edge(stop.get("path", "").strip(), start, end)
                colors.setdefault(side, _read_color(stop))
            if len(edges) < 4 or len(colors) < 4:
                raise ValueError("a patch with too few stops")
            grid[row, column] = [edges[n] for n in range(4)], [colors[n] for n in range(4)]
    return list(grid.values())


def _read_edge(path: str, start: Array, end: Array | None) -> Array:
    """Read an edge as the four points of a curve. A patch's last may leave out its `end`."""
    points = list(np.reshape(read_numbers(path), (-1, 2)) + (start if path[:1].islower() else 0))
    is_curve = path[:1] in "cC"
    points = points if end is None else [*points[: 2 * is_curve], end]
    if len(points) != (3 if is_curve else 1):
        raise ValueError(path)
    return np.array([start, *points]) if is_curve else np.linspace(start, points[0], 4)


def _read_color(stop: Element) -> Array:
    color = ImageColor.getcolor(plain_paint(stop.get("stop-color", "black")) or "", "RGBA")
    opacity = min(max(read_length(stop.get("stop-opacity"), 1, default=1), 0), 1)
    return np.multiply(color, [1, 1, 1, opacity])


def _draw_patch(
    pen: ImageDraw.ImageDraw, edges: list[Array], colors: list[Array], steps: int
) -> None:
    """Draw a Coons patch as a grid of cells, each in one colour."""
    t = np.linspace(0, 1, steps + 1)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    top, right, bottom, left = (weights @ edge for edge in edges)
    u, v = t[None, :], t[:, None]

    def blend(corners: list[Array]) -> Array:
        a, b, c, d = corners
        return np.asarray((1 - v) * ((1 - u) * a + u * b) + v * ((1 - u) * d + u * c))

    ruled = (1 - v) * top + v * bottom[::-1] + (1 - u) * left[::-1, None] + u * right[:, None]
    points = (ruled - blend([edge[0] for edge in edges])).tolist()
    shades = np.rint(blend(colors)).astype(int).tolist()
    for y in range(steps):
        for x in range(steps):
            cell = points[y][x], points[y][x + 1], points[y + 1][x + 1], points[y + 1][x]
            pen.polygon([tuple(point) for point in cell], tuple(shades[y][x]))
