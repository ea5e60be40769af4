"""Outlines from SVG path data and from anything that draws with a font pen."""

from pnp.findings import InputError
from pnp.geometry import Outline, Point, Segment


class OutlinePen:
    """Collects an outline. The method names are those that fontTools and HarfBuzz call."""

    def __init__(self) -> None:
        self.segments: list[Segment] = []
        self.position: Point = (0, 0)

    def _add(self, op: str, *points: Point) -> None:
        self.segments.append((op, *(n for point in points for n in point)))
        self.position = points[-1]

    def moveTo(self, point: Point) -> None:
        self._add("M", point)

    def lineTo(self, point: Point) -> None:
        self._add("L", point)

    def curveTo(self, *points: Point) -> None:
        self._add("C", *points)

    def qCurveTo(self, control: Point, end: Point) -> None:
        cx, cy = control
        first, second = (((x + 2 * cx) / 3, (y + 2 * cy) / 3) for x, y in (self.position, end))
        self._add("C", first, second, end)

    def closePath(self) -> None:
        self.segments.append(("Z",))

    def endPath(self) -> None:
        """Do nothing: an open contour needs no mark."""


def parse_path(data: object) -> Outline:
    """Parse SVG path data, such as `M0 0 L10 0 L5 8 Z`, into an outline."""
    from fontTools.svgLib.path import parse_path as draw

    pen = OutlinePen()
    try:
        draw(str(data), pen)
    except (ValueError, IndexError, TypeError, ArithmeticError):
        pen.segments.clear()
    numbers = [n for _, *ns in pen.segments for n in ns]
    in_range = all(abs(n) < 1e5 for n in numbers)  # false for infinity and NaN too
    if not numbers or pen.segments[0][0] != "M" or not in_range:
        raise InputError("bad-value", "this is not a path; write it as in SVG: M0 0 L10 0 L5 8 Z")
    return tuple(pen.segments)
