"""The inks of what stays vector. It is painted in stand-in colours, which are then swapped."""

import re
from functools import lru_cache

import numpy as np
from PIL import Image

from pnp.colors import CmykColor, Color
from pnp.inks.profiles import Pixels, PressProfile

Inks = tuple[int, ...]  # cyan, magenta, yellow and black, each from 0 to 255

BLACK_INK: Inks = (0, 0, 0, 255)
SPOT_COLORS = {"Cut": (0, 1, 0, 0), "Crease": (1, 0, 0, 0)}  # and the inks that a viewer shows
OVERPRINT, KNOCKOUT = "Overprint", "Knockout"  # the names of the two graphics states

_NEAR_BLACK = 0.2  # text with no more light than this in any channel is meant as black
_NEAR_GREY = 0.04
_MAX_SHIFT = 16  # levels of 255, by which text may change colour to do without a fourth ink
_STEPS = 101
_COLOR = re.compile(rb"(?<!\S)([\d.]+) ([\d.]+) ([\d.]+) (rg|RG)(?!\S)")


@lru_cache(maxsize=4096)
def lettering_inks(color: Color, profile: PressProfile) -> Inks:
    """Choose the inks for letters. Blacks and greys are black ink alone, so that they are sharp."""
    light = color[:3]
    if isinstance(color, CmykColor):
        inks = profile.limit(np.array([[color.levels]], np.uint8))
    elif max(light) <= _NEAR_BLACK:
        return BLACK_INK
    elif max(light) - min(light) <= _NEAR_GREY and min(light) < 0.9:
        tints = np.array([[(0, 0, 0, level) for level in range(256)]], np.uint8)
        greys = np.asarray(profile.show(tints), float).mean(2)[0] / 255
        return 0, 0, 0, int(abs(greys - sum(light) / 3).argmin())
    else:
        inks = profile.separate(Image.new("RGB", (1, 1), str(Color(*light))))
        inks = _with_three_inks(inks, profile)
    return tuple(map(int, inks[0, 0]))


def _with_three_inks(inks: Pixels, profile: PressProfile) -> Pixels:
    """Find the nearest colour without the weakest of cyan, magenta and yellow, if it is near."""
    if not inks.all():
        return inks
    steps = np.stack(np.meshgrid(*[np.arange(-40, 41, 4)] * 3), -1).reshape(1, -1, 3)
    weakest = int(inks[0, 0, :3].argmin())
    moved = inks + np.insert(steps, weakest, -255, axis=2)
    tried = profile.limit(moved.clip(0, 255).astype(np.uint8))
    shown, wanted = (np.asarray(profile.show(each), np.int16) for each in (tried, inks))
    errors = abs(shown - wanted).max(2)[0]
    best: Pixels = tried[:, [errors.argmin()]]
    return best if errors.min() <= _MAX_SHIFT else inks


class InkPalette:
    """Gives a stand-in colour for each way of inking, and swaps them in a painted stream."""

    def __init__(self) -> None:
        self._operators: list[tuple[str, str]] = []  # for filling, and for stroking
        self._colors: dict[tuple[str, str], Color] = {}

    def process(self, inks: Inks, overprints: bool = False) -> Color:
        shares = " ".join(f"{round(level / 255, 3):g}" for level in inks)
        state = OVERPRINT if overprints else KNOCKOUT
        return self._stand_in(f"/{state} gs {shares} k", f"/{state} gs {shares} K")

    def spot(self, name: str) -> Color:
        """A spot colour, which overprints so that it leaves no gap in the art."""
        start = f"/{OVERPRINT} gs /{name}"
        return self._stand_in(f"{start} cs 1 scn", f"{start} CS 1 SCN")

    def _stand_in(self, *operators: str) -> Color:
        key = operators[0], operators[1]
        if key not in self._colors:
            number = len(self._operators)
            digits = (number // _STEPS**place % _STEPS / (_STEPS - 1) for place in range(3))
            self._colors[key] = Color(*digits)
            self._operators.append(key)
        return self._colors[key]

    def swap(self, content: bytes) -> bytes:
        def operator(match: re.Match[bytes]) -> bytes:
            digits = (round(float(digit) * (_STEPS - 1)) for digit in match.groups()[:3])
            number = sum(digit * _STEPS**place for place, digit in enumerate(digits))
            return self._operators[number][match[4] == b"RG"].encode()

        return _COLOR.sub(operator, content)
