"""Colours and gradients, in sRGB. A colour that is given in CMYK also remembers its inks."""

import io
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from pnp.findings import InputError, suggest

SWOP = Path(__file__).parent / "assets" / "swop.icc"  # tools/make_press_profile.py makes it


class Color(NamedTuple):
    """An sRGB colour with its opacity. Each part runs from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    def __str__(self) -> str:
        parts = self if self.alpha < 1 else self[:3]
        return "#" + "".join(f"{round(part * 255):02x}" for part in parts)

    def mix(self, other: "Color", share: float = 0.5) -> "Color":
        """This colour moved `share` of the way to the other."""
        return Color(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def fade(self, opacity: float) -> "Color":
        """This colour with its alpha multiplied by `opacity`."""
        return self._replace(alpha=self.alpha * opacity)

    @property
    def luminance(self) -> float:
        """Relative luminance, as WCAG defines it."""
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in self[:3])
        return 0.2126 * r + 0.7152 * g + 0.0722 * b


class CmykColor(Color):
    """A colour that a press prints in these `inks`, each in %. It is shown as SWOP prints it."""

    inks: tuple[float, ...]

    @classmethod
    def showing(cls, color: Color, inks: tuple[float, ...]) -> "CmykColor":
        made = cls(*color)
        made.inks = inks
        return made

    @property
    def levels(self) -> tuple[int, ...]:
        """The inks, each from 0 to 255."""
        return tuple(round(ink * 255 / 100) for ink in self.inks)

    def _replace(self, **parts: Any) -> Color:  # type: ignore[override]
        changed = Color(*self)._replace(**parts)
        return self.showing(changed, self.inks) if changed[:3] == self[:3] else changed

    # Different inks can look alike, and nothing that is cached may take one for the other.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, CmykColor) and (*self, self.inks) == (*other, other.inks)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((*self, self.inks))


BLACK = Color(0, 0, 0)
WHITE = Color(1, 1, 1)
CLEAR = Color(0, 0, 0, 0)


@dataclass(frozen=True, slots=True)
class Gradient:
    """A gradient, whose `stops` are colours at places from 0 to 1 across a box.

    A linear one runs toward `angle` (0 is rightward, 90 downward). A radial one runs from
    `center`, in shares of the box, out to `reach` times half the box.
    """

    stops: tuple[tuple[float, Color], ...]
    angle: float = 90
    radial: bool = False
    center: tuple[float, float] = (0.5, 0.5)
    reach: float = 1


Fill = Color | Gradient


def parse_color(value: object) -> Color:
    """Read a colour: `#rgb`, `#rrggbb(aa)`, `rgb(…)`, `hsl(…)`, `cmyk(…)`, a name or `none`."""
    if isinstance(value, Color):
        return value
    if not isinstance(value, str) or not value.strip():
        shown = "a blank" if value in (None, "") else repr(value)
        raise InputError("bad-color", f'{shown} is not a colour; write one like "#b5442e" or white')
    return _parse_text(value.strip().lower())


@lru_cache(maxsize=4096)
def _parse_text(text: str) -> Color:
    if text in ("none", "transparent"):
        return CLEAR
    if re.fullmatch(r"#?(?:[0-9a-f]{6}|[0-9a-f]{8})", text):
        return Color(*(part / 255 for part in bytes.fromhex(text.removeprefix("#"))))
    if text.startswith("cmyk"):
        return _parse_cmyk(text)
    from PIL import ImageColor

    try:
        return Color(*(min(part / 255, 1) for part in ImageColor.getrgb(text.replace(" ", ""))))
    except ValueError:
        hint = suggest(text, ImageColor.colormap) or '; write one like "#b5442e" or white'
        raise InputError("bad-color", f"{text!r} is not a colour{hint}") from None


def _parse_cmyk(text: str) -> Color:
    from PIL import Image, ImageCms

    share = r"(\d+(?:\.\d+)?)%?"
    found = re.fullmatch(rf"cmyk\s*\(\s*{'[ ,]+'.join([share] * 4)}\s*\)", text)
    inks = tuple(map(float, found.groups())) if found else ()
    if not inks or max(inks) > 100:
        hint = "give four inks from 0 to 100, like cmyk(0 50 100 0)"
        raise InputError("bad-color", f"{text!r} is not a colour; {hint}")
    if 0 < max(inks) <= 1 and "%" not in text:
        hint = "inks run from 0 to 100, so write cmyk(0 0 0 100) for black, or 1% if you mean that"
        raise InputError("bad-color", f"{text!r} would be all but white; {hint}")
    pixel = Image.new("CMYK", (1, 1), CmykColor.showing(WHITE, inks).levels)
    flags = ImageCms.Flags.BLACKPOINTCOMPENSATION
    screen = ImageCms.createProfile("sRGB")
    transform = ImageCms.buildTransform(
        io.BytesIO(SWOP.read_bytes()), screen, "CMYK", "RGB", flags=flags
    )
    shown = Color(*(level / 255 for level in transform.apply(pixel).tobytes()))
    return CmykColor.showing(shown, inks)
