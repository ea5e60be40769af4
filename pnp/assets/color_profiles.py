"""Convert a picture in any mode to sRGB, by its colour profile."""

import io
from contextlib import suppress
from functools import lru_cache
from typing import Any

from PIL import Image

from pnp.colors import SWOP

_SPACES = {"L": b"GRAY", "RGB": b"RGB ", "CMYK": b"CMYK"}


def fitting_profile(image: Image.Image, mode: str) -> bytes:
    """The image's profile, if it has one for colours in this mode."""
    profile: bytes = image.info.get("icc_profile") or b""
    return profile if profile[16:20] == _SPACES.get(mode) else b""


def convert_to_srgb(image: Image.Image) -> Image.Image:
    """Convert to RGB, or to RGBA if the image has transparency. Untagged CMYK is taken as SWOP."""
    is_grey = image.mode in ("1", "L", "LA", "F") or image.mode.startswith("I")
    mode = image.mode if image.mode in ("CMYK", "LAB") else "L" if is_grey else "RGB"
    profile, alpha = fitting_profile(image, mode), None
    if image.has_transparency_data:
        if mode == "RGB" and not profile:
            return image.convert("RGBA")
        alpha = (image := _to_eight_bits(image).convert("RGBA")).getchannel("A")
    image = _to_eight_bits(image)
    image = image if image.mode == mode else image.convert(mode)
    transform = profile and _make_transform(profile, mode)
    if mode == "CMYK" and not transform:
        transform = _make_transform(SWOP.read_bytes(), mode)
    converted: Image.Image = transform.apply(image) if transform else image.convert("RGB")
    if alpha:
        converted.putalpha(alpha)
    return converted


def _to_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode == "F":  # from 0 to 1 as a rule, but some programs save whole levels
        brightest = float(image.getextrema()[1])  # type: ignore[arg-type]
        scale = 255 if brightest < 16 else 1 if brightest <= 255 else 1 / 257
        return image.point(lambda value: value * scale + 0.5).convert("L")
    if not image.mode.startswith("I"):
        return image
    grey = image.convert("I").point(lambda value: value * (1 / 257)).convert("L")
    if isinstance(key := image.info.get("transparency"), int):
        grey.info["transparency"] = key // 257
    return grey


@lru_cache(maxsize=8)
def _make_transform(profile: bytes, mode: str) -> Any:
    from PIL import ImageCms

    with suppress(ImageCms.PyCMSError):  # viewers ignore a profile that can't be read, too
        # As design programs do: a press's darkest ink is shown as black.
        flags = ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE
        source, target = io.BytesIO(profile), ImageCms.createProfile("sRGB")
        return ImageCms.buildTransform(source, target, mode, "RGB", flags=flags)
    return None
