"""Turn pictures into line art, to save ink: what is flat turns to paper and detail turns dark."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from pnp.assets.art import Picture
from pnp.assets.pictures import encode_image, render_picture
from pnp.files.cache import cached, digest

_DPI = 300
_MAX_PIXELS = 6_000_000
_MIN_GRAIN_SLOPE = 0.008
_GRAIN_REACH = 40  # pixels
_FLAT_COLOR_SHARE = 0.03  # the share of its colour that a flat area keeps


@lru_cache(maxsize=256)
def to_line_art(picture: Picture, width: float, strength: float) -> Picture:
    """Trace the picture's lines, for placing `width` points wide. At `strength` 1 they are black.

    What was see-through stays so, and the rest still hides what lies behind it.
    """
    aspect = picture.width / picture.height
    across = max(8, round(min(width * _DPI / 72, math.sqrt(_MAX_PIXELS * aspect))))
    size = across, max(8, round(across / aspect))
    key = digest(picture, size, strength)
    data = cached("tracing", key, lambda: _trace(render_picture(picture, size), strength))
    return Picture(digest(data), "raster", *size, picture.name, data)


def _trace(image: Image.Image, strength: float) -> bytes:
    # With the colours multiplied by alpha, whatever lies in see-through pixels makes no lines.
    smooth = image.convert("RGBA").convert("RGBa").filter(ImageFilter.GaussianBlur(0.7))
    channels = np.asarray(smooth, dtype=np.float32) / 255
    slope = np.hypot(*np.gradient(channels, axis=(0, 1))).max(axis=2)
    edges = np.clip((slope - 0.025) * 9, 0, 0.7)
    # Letters are darker than a light ground and lighter than a dark one.
    grey = image.convert("L")
    tone, ground = (
        np.asarray(layer, dtype=np.float32) / 255
        for layer in (grey, grey.filter(ImageFilter.BoxBlur(9)))
    )
    contrast = np.where(_light_background_mask(grey), ground - tone, tone - ground)
    letters = np.clip((contrast - 0.08) * 4, 0, 1)
    ink = np.maximum(edges * (0.45 if strength == 1 else 1), letters if strength == 1 else 0)
    # Grain has no lines to keep. Letters on it do count, where the picture is the whole card.
    plain = 1 - _grain_mask(slope)
    ink = (
        ink * plain
        if strength < 1
        else np.maximum(ink * plain, np.clip((contrast - 0.2) * 4, 0, 1))
    )
    color = np.asarray(image.convert("RGB"), dtype=np.float32)
    paper = 255 - (255 - color) * _FLAT_COLOR_SHARE * plain[..., None]
    drawn = paper + (color * 0.2 - paper) * (ink * strength)[..., None]
    result = Image.fromarray(np.rint(drawn).astype(np.uint8))
    if image.mode == "RGBA":
        result.putalpha(image.getchannel("A"))
    return encode_image(result, "PNG", compress_level=1)


def _grain_mask(slope: NDArray[np.float32]) -> NDArray[np.float32]:
    """1 where most pixels differ from the next, as in cork or cloth; 0 among flat colours."""
    rough = Image.fromarray((slope > _MIN_GRAIN_SLOPE).astype(np.uint8) * 255)
    share = np.asarray(rough.filter(ImageFilter.BoxBlur(_GRAIN_REACH)), dtype=np.float32) / 255
    return np.clip((share - 0.62) * 12, 0, 1)


def _light_background_mask(grey: Image.Image) -> NDArray[np.bool_]:
    """Where there is, close by, a light patch that is broader than a letter's stem."""
    light = grey.point(lambda value: 255 * (value > 140))
    broad = light.filter(ImageFilter.BoxBlur(5)).point(lambda value: 255 * (value > 250))
    return np.asarray(broad.filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.BoxBlur(16))) > 0


@lru_cache(maxsize=1024)
def is_light(picture: Picture) -> bool:
    """Whether so little of the picture is dark that it would be lost on white paper."""
    values = np.asarray(render_picture(picture, (48, 48)).convert("RGBA").convert("LA"))
    shown = values[..., 0][values[..., 1] > 127]
    return bool(shown.size) and float(np.percentile(shown, 10)) > 175
