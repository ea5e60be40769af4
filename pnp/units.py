"""Lengths and preset sizes. Inside pnp every length is in points."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from pnp.findings import InputError, suggest

INCH = 72.0
MM = INCH / 25.4
MAX_LENGTH = 5000 * MM  # a PDF page can't be much longer

_UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, '"': INCH, "pt": 1.0}
_LENGTH = re.compile(r'([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?:/(\d+))?\s*(mm|cm|in|pt|")?')


class Size(NamedTuple):
    """A width and a height in points, which prints in millimetres."""

    width: float
    height: float

    def swap_sides(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        return f"{format_mm(self.width)} x {format_mm(self.height)} mm"


def _presets(unit: float, sizes: Mapping[str, tuple[float, float]]) -> dict[str, Size]:
    return {name: Size(width * unit, height * unit) for name, (width, height) in sizes.items()}


CARD_SIZES = _presets(
    MM,
    {
        "poker": (63.5, 88.9),
        "euro-poker": (63, 88),
        "bridge": (57.15, 88.9),
        "us-game": (56, 87),
        "euro": (59, 92),
        "japanese": (59, 86),
        "tarot": (69.85, 120.65),
        "jumbo": (88.9, 139.7),
        "mini": (44.45, 63.5),
        "mini-us": (41, 63),
        "mini-euro": (44, 68),
        "micro": (31.75, 44.45),
        "domino": (44.45, 88.9),
        "business": (50.8, 88.9),
        "small-square": (63.5, 63.5),
        "euro-square": (69.85, 69.85),
        "square": (88.9, 88.9),
    },
)
PAPERS = _presets(MM, {"a3": (297, 420), "a4": (210, 297), "a5": (148, 210), "a6": (105, 148)})
PAPERS |= _presets(
    INCH, {"letter": (8.5, 11), "legal": (8.5, 14), "tabloid": (11, 17), "half-letter": (5.5, 8.5)}
)


def format_mm(points: float) -> str:
    """Write a length in millimetres for a message, without the unit."""
    return f"{round(points / MM, 2):g}"


def parse_length(value: object, unit: float = MM) -> float:
    """Read `3`, `"3mm"`, `"1/8in"` or `"9pt"` as points. A bare number counts in `unit`."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        points = value * unit if abs(value) < 1e9 else math.inf
    elif isinstance(value, str) and (match := _LENGTH.fullmatch(value.strip().lower())):
        number, divisor, name = match.groups()
        points = float(number) / (float(divisor or 1) or math.nan) * _UNITS.get(name, unit)
    else:
        shown = "a blank" if value in (None, "") else repr(value)
        message = f"{shown} is not a length; write it like 3, 3mm, 0.125in or 9pt"
        raise InputError("bad-length", message)
    if not abs(points) <= MAX_LENGTH:
        raise InputError("bad-length", f"{value} is not a printable length; the most is 5000 mm")
    return points


def parse_size(value: object, presets: Mapping[str, Size] = CARD_SIZES) -> Size:
    """Read a size: a preset's name (`landscape` after it turns it), `[w, h]` or `"63x88"`.

    Every preset is known everywhere; `presets` are those that a message offers first.
    """
    presets = {**presets, **CARD_SIZES, **PAPERS}
    if isinstance(value, str):
        name = re.sub(r"[\s_]+", "-", value.strip().lower())
        upright = name.removesuffix("-landscape")
        if upright in presets:
            return presets[upright] if upright == name else presets[upright].swap_sides()
        sides = re.split(r"\s*[x×]\s*", value.strip().lower())
        if len(sides) != 2 or not all(map(_LENGTH.fullmatch, sides)):
            hint = suggest(name, presets, listed=25)
            raise InputError("bad-size", f"there is no size called {value!r}{hint}")
        unit = next((u for suffix, u in _UNITS.items() if sides[1].endswith(suffix)), MM)
        size = Size(parse_length(sides[0], unit), parse_length(sides[1], unit))
    elif isinstance(value, list | tuple) and len(value) == 2:
        size = value if isinstance(value, Size) else Size(*map(parse_length, value))
    else:
        raise InputError("bad-size", "a size is a preset's name, or [width, height]")
    if min(size) < 5 * MM:
        message = f"{size} is too small; bare numbers are mm, so write 2.5in for inches"
        raise InputError("bad-size", message)
    return size
