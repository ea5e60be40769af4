"""The ruler: what a template's lengths come to on the face that is being laid out."""

import re
from collections.abc import Mapping
from typing import NamedTuple, cast

from pnp.findings import InputError
from pnp.geometry import Box, Matrix, Point
from pnp.units import INCH, MAX_LENGTH, MM, Size, parse_length

RULER = "the ruler"  # its key in a scope, which no expression can name
DEFAULT_DPI = 300

_RELATIVE = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))\s*(%|px)")
_MAX_AMOUNT = {"%": 10_000, "px": 100_000}


class RelativeLength(NamedTuple):
    """A length in `%` or `px`."""

    amount: float
    unit: str


Length = float | RelativeLength  # a float is in points, at the design's size


def parse_template_length(value: object, unit: float = MM) -> Length:
    """Read a length as `parse_length` does, or one in `%` or `px`."""
    if isinstance(value, str) and (match := _RELATIVE.fullmatch(value.strip().lower())):
        length = RelativeLength(float(match[1]), match[2])
        if abs(length.amount) > (most := _MAX_AMOUNT[length.unit]):
            message = f"{value} is not a printable length; the most is {most:,}{length.unit}"
            raise InputError("bad-length", message)
        return length
    return parse_length(value, unit)


class Ruler(NamedTuple):
    """The scale of a design on a face, and the size of the area that `%` is a share of.

    Places and boxes scale by `across` and `down`; type, corners and lines by `even`.
    """

    width: float = 0
    height: float = 0
    across: float = 1
    down: float = 1
    even: float = 1
    pixel: float = INCH / DEFAULT_DPI
    least_type: float = 0  # no type is scaled to less than this

    @classmethod
    def fitting(cls, design: Size, face: Size, dpi: float, least_type: float) -> "Ruler":
        across, down = face.width / design.width, face.height / design.height
        return cls(*face, across, down, min(across, down), INCH / dpi, least_type)

    def within(self, box: Box) -> "Ruler":
        return self._replace(width=box.width, height=box.height)

    def evened(self) -> "Ruler":
        """The same ruler, scaling both axes as it scales type."""
        return self._replace(across=self.even, down=self.even)

    def turned(self) -> "Ruler":
        """The ruler of something that stands at a right angle."""
        return self._replace(across=self.down, down=self.across)

    def _measure(self, length: Length, scale: float, whole: float) -> float:
        if not isinstance(length, RelativeLength):
            points = length * scale
        else:
            points = length.amount * (whole / 100 if length.unit == "%" else self.pixel * scale)
        return max(-MAX_LENGTH, min(points, MAX_LENGTH))

    def x(self, length: Length) -> float:
        return self._measure(length, self.across, self.width)

    def y(self, length: Length) -> float:
        return self._measure(length, self.down, self.height)

    def point(self, point: tuple[Length, Length]) -> Point:
        return self.x(point[0]), self.y(point[1])

    def length(self, length: Length) -> float:
        """Measure a length that has no direction. `%` is of the area's shorter side."""
        return self._measure(length, self.even, min(self.width, self.height))

    def lengths(self, lengths: tuple[Length, ...]) -> tuple[float, ...]:
        return tuple(map(self.length, lengths))

    def path_matrix(self, box: Box) -> Matrix:
        """Give the map for a path that is written in mm from the top left of the box."""
        return Matrix(MM * self.across, 0, 0, MM * self.down, box.x, box.y)

    def type_size(self, size: Length) -> float:
        scaled = self.length(size)
        return min(max(scaled, min(self.least_type, scaled / self.even), 1), 1000)


_UNSCALED = Ruler()


def ruler_of(scope: Mapping[str, object]) -> Ruler:
    return cast(Ruler, scope.get(RULER, _UNSCALED))
