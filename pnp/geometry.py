"""Boxes, matrices and outlines, in points, with y running down from the top left."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Point = tuple[float, float]
Segment = tuple[str, *tuple[float, ...]]  # ("M", x, y), ("L", x, y), ("C", 6 numbers) or ("Z",)
Outline = tuple[Segment, ...]

_KAPPA = 0.5522847498  # how far a Bézier handle reaches to draw a quarter circle


class Box(NamedTuple):
    """An upright rectangle, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """The corners, clockwise from the top left."""
        right, bottom = self.right, self.bottom
        return (self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)

    def grow(self, by: float) -> "Box":
        """A box that is larger by this much on every side, or smaller if it is negative."""
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def move(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def contains(self, other: "Box", slack: float = 1e-6) -> bool:
        (x, y, width, height), (left, top, across, down) = self, other
        return (
            left >= x - slack
            and top >= y - slack
            and left + across <= x + width + slack
            and top + down <= y + height + slack
        )

    def overlap(self, other: "Box") -> "Box | None":
        """The part that both boxes cover; boxes that only touch have none."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Box(x, y, width, height) if width > 1e-6 and height > 1e-6 else None

    def fit_aspect(self, aspect: float) -> "Box":
        """The largest centred box inside this one whose width is `aspect` times its height."""
        width = min(self.width, self.height * aspect)
        height = width / aspect
        x, y = self.center
        return Box(x - width / 2, y - height / 2, width, height)


def bounds(points: Iterable[Point]) -> Box:
    """The smallest box round the points."""
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class Matrix(NamedTuple):
    """An affine map, in PDF's order: x' = a x + c y + e, y' = b x + d y + f."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def then(self, other: "Matrix") -> "Matrix":
        """This map followed by the other."""
        a, b, c, d, e, f = self
        p, q, r, s, t, u = other
        return Matrix(
            a * p + b * r,
            a * q + b * s,
            c * p + d * r,
            c * q + d * s,
            e * p + f * r + t,
            e * q + f * s + u,
        )

    def inverse(self) -> "Matrix":
        a, b, c, d, e, f = self
        area = a * d - b * c
        return Matrix(*(n / area for n in (d, -b, -c, a, c * f - d * e, b * e - a * f)))

    def point(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def box(self, box: Box) -> Box:
        """The upright box round the mapped box."""
        return bounds(self.point(*corner) for corner in box.corners)

    def outline(self, outline: Outline) -> Outline:
        return tuple(
            (op, *(n for xy in zip(xys[::2], xys[1::2], strict=True) for n in self.point(*xy)))
            for op, *xys in outline
        )


IDENTITY = Matrix()


def translation(dx: float, dy: float) -> Matrix:
    return Matrix(1, 0, 0, 1, dx, dy)


def scaling(x: float, y: float | None = None) -> Matrix:
    return Matrix(x, 0, 0, x if y is None else y, 0, 0)


def rotation(degrees: float, about: Point = (0, 0)) -> Matrix:
    """A matrix that turns about a point, clockwise as seen on the page."""
    cos, sin = (round(f(math.radians(degrees)), 12) for f in (math.cos, math.sin))
    x, y = about
    return Matrix(cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos)


def polyline(points: Sequence[Point], closed: bool = False) -> Outline:
    segments: Outline = tuple(("L" if i else "M", x, y) for i, (x, y) in enumerate(points))
    return (*segments, ("Z",)) if closed else segments


def rectangle(box: Box, radius: float | tuple[float, ...] = 0) -> Outline:
    """The box's outline. `radius` is one for all corners, or four, clockwise from the top left."""
    radii = radius if isinstance(radius, tuple) else (radius,) * 4
    if not any(radii):
        return polyline(box.corners, closed=True)
    x, y, right, bottom = box.x, box.y, box.right, box.bottom
    a, b, c, d = (max(0, min(r, box.width / 2, box.height / 2)) for r in radii)
    k = 1 - _KAPPA
    return (
        ("M", x + a, y),
        ("L", right - b, y),
        ("C", right - b * k, y, right, y + b * k, right, y + b),
        ("L", right, bottom - c),
        ("C", right, bottom - c * k, right - c * k, bottom, right - c, bottom),
        ("L", x + d, bottom),
        ("C", x + d * k, bottom, x, bottom - d * k, x, bottom - d),
        ("L", x, y + a),
        ("C", x, y + a * k, x + a * k, y, x + a, y),
        ("Z",),
    )


def ellipse(box: Box) -> Outline:
    stretch = Matrix(box.width, 0, 0, box.height, box.x, box.y)
    return stretch.outline(rectangle(Box(0, 0, 1, 1), 0.5))


def hexagon(box: Box) -> Outline:
    """The hexagon that fills the box, with two corners on its longer axis."""
    corners = (0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5)
    upright = [(y, x) for x, y in corners] if box.height > box.width else corners
    return polyline([(box.x + x * box.width, box.y + y * box.height) for x, y in upright], True)


def is_regular_hexagon(size: tuple[float, float]) -> bool:
    """Whether the hexagon that fills a box of this size has equal sides, or near enough."""
    return math.isclose(min(size) / max(size), math.sqrt(3) / 2, rel_tol=0.02)


def polygon(box: Box, sides: int, star: float = 1) -> Outline:
    """A regular polygon on the box's ellipse, standing on a side.

    One side is a circle and two are a lens. A `star` below 1 pulls each side's middle in to that
    share of the radius.
    """
    if sides == 1:
        return ellipse(box)
    x, y = box.center
    if sides == 2:
        left, right, rise, reach = box.x, box.right, box.height * 0.48, box.width / 4
        return (
            ("M", left, y),
            ("C", left + reach, y - rise, right - reach, y - rise, right, y),
            ("C", right - reach, y + rise, left + reach, y + rise, left, y),
            ("Z",),
        )
    count = sides if star == 1 else 2 * sides
    start = math.pi / sides if sides % 2 == 0 and star == 1 else 0
    points = []
    for i in range(count):
        angle, reach = start + 2 * math.pi * i / count, (star if i % 2 else 1) / 2
        points.append(
            (x + math.sin(angle) * box.width * reach, y - math.cos(angle) * box.height * reach)
        )
    return polyline(points, closed=True)


def flatten(outline: Outline, steps: int = 12) -> list[list[Point]]:
    """Turn each contour into points, with every curve cut into `steps` straight pieces."""
    contours: list[list[Point]] = []
    for op, *n in outline:
        if op == "M":
            contours.append([(n[0], n[1])])
        elif op == "L":
            contours[-1].append((n[0], n[1]))
        elif op == "C":
            x, y = contours[-1][-1]
            for step in range(1, steps + 1):
                t = step / steps
                a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
                contours[-1].append(
                    (a * x + b * n[0] + c * n[2] + d * n[4], a * y + b * n[1] + c * n[3] + d * n[5])
                )
        else:
            contours[-1].append(contours[-1][0])
    return contours


def encloses(outline: Outline, points: "ArrayLike") -> "NDArray[np.bool_]":
    """Whether each of the points lies inside the outline, by the even-odd rule."""
    import numpy as np

    x, y = np.reshape(points, (-1, 2)).T[:, :, None]
    inside = np.zeros(len(x), dtype=bool)
    for contour in map(np.array, flatten(outline)):
        (ax, ay), (bx, by) = contour.T, np.roll(contour, -1, axis=0).T
        left = ((bx - ax) * (y - ay) - (x - ax) * (by - ay)) * (by - ay) > 0
        inside ^= np.logical_xor.reduce(((ay > y) != (by > y)) & left, axis=1)
    return inside


def outline_bounds(outline: Outline) -> Box:
    return bounds(point for contour in flatten(outline) for point in contour)
