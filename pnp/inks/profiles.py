"""Press profiles: the two that come with pnp or a factory's own, and conversion by them."""

import io
import itertools
import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms

from pnp.colors import SWOP
from pnp.findings import option_error

Pixels = NDArray[np.uint8]

_MAX_BYTES = 30_000_000
_BUNDLED = {  # the file, the condition's registered name, what it is called, and the most ink
    "swop": (SWOP, "CGATS TR 003", "SWOP coated grade 3", 240),
    "fogra39": (SWOP.with_name("fogra39.icc"), "FOGRA39", "FOGRA39 coated", 300),
}
_HINT = "give swop, fogra39, or the CMYK .icc file that the factory sent"


@dataclass(frozen=True)
class PressProfile:
    """A printing condition. `ink_limit` is the most that all four inks may add up to, in %."""

    data: bytes = field(repr=False)
    identifier: str
    description: str
    ink_limit: int

    def separate(self, image: Image.Image) -> Pixels:
        """Convert an RGB image to four inks, each from 0 to 255."""
        return self.limit(np.array(_transform(self.data, "RGB").apply(image)))

    def limit(self, inks: Pixels) -> Pixels:
        """Lessen cyan, magenta and yellow, in place, wherever the inks pass the limit."""
        most = self.ink_limit * 255 // 100 - 1
        total = sum(inks[..., ink].astype(np.uint16) for ink in range(4))
        heavy = inks[over := total > most].astype(np.int32)
        heavy[:, :3] = heavy[:, :3] * (most - heavy[:, 3:]) // heavy[:, :3].sum(1, keepdims=True)
        inks[over] = heavy
        return inks

    def show(self, inks: Pixels) -> Image.Image:
        """Convert four inks to the RGB that they look like."""
        image = Image.frombytes("CMYK", inks.shape[1::-1], inks.tobytes())
        shown: Image.Image = _transform(self.data, "CMYK").apply(image)
        return shown


@lru_cache(maxsize=8)
def _transform(profile: bytes, source: str) -> Any:
    press, screen = ImageCms.getOpenProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
    flags = ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE
    intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
    if source == "RGB":
        return ImageCms.buildTransform(screen, press, "RGB", "CMYK", intent, flags)
    return ImageCms.buildTransform(press, screen, "CMYK", "RGB", intent, flags)


def open_profile(name: str) -> PressProfile:
    """Open `swop`, `fogra39` or an ICC file. A file's ink limit is the most that it ever uses."""
    if name.lower() in _BUNDLED:
        path, *about = _BUNDLED[name.lower()]
        return PressProfile(path.read_bytes(), *about)  # type: ignore[arg-type]
    try:
        with Path(name).open("rb") as file:
            data = file.read(_MAX_BYTES)
    except (OSError, ValueError):
        raise option_error(f"--profile: {name} can't be read; {_HINT}") from None
    if (data[12:20], data[36:40]) != (b"prtrCMYK", b"acsp"):
        raise option_error(f"--profile: {name} isn't the profile of a CMYK press; {_HINT}")
    levels = itertools.product(range(0, 256, 15), repeat=3)
    colors = Image.fromarray(np.array([list(levels)], np.uint8))
    try:
        described = ImageCms.getProfileDescription(io.BytesIO(data)).strip()
        profile = PressProfile(data, "Custom", described or Path(name).stem, 400)
        profile.show(inks := profile.separate(colors))
    except (ImageCms.PyCMSError, OSError):
        raise option_error(f"--profile: {name} is damaged; ask the factory for it again") from None
    return replace(profile, ink_limit=max(200, math.ceil(int(inks.sum(2).max()) / 2.55)))
