"""Render pictures, frames and shadows as PDF image data."""

import json
import math
import re
import struct
import zlib
from typing import NamedTuple, Self

from PIL import Image

from pnp.assets.art import Picture
from pnp.assets.color_profiles import fitting_profile
from pnp.assets.pictures import (
    encode_image,
    open_image,
    orientation,
    read_unchanged,
    render_picture,
)
from pnp.colors import Fill
from pnp.faces import Frame

_HEADROOM = 2  # a picture is kept as it is up to this many times the needed resolution
_SVG_HEADROOM = 4 / 3  # line art shows its pixels sooner than a photograph does
_HEADROOM_PIXELS = 2_000_000  # enough for a card; a whole page is held further from the eye
_MAX_PIXELS = 40_000_000
_PLAIN_PNG = re.compile(rb"\x89PNG.{20}\x08[\0\2]\0\0\0", re.DOTALL)  # 8 bits, and not interlaced


class TintedPicture(NamedTuple):
    """A whole picture, perhaps as a silhouette."""

    picture: Picture
    tint: Fill | None = None


class FrameSurface(NamedTuple):
    """The part of a frame that is painted as pixels."""

    frame: Frame
    is_shadow: bool = False  # the shadow that it casts instead of its own surface
    is_lettering: bool = False  # its outline is letters, which may overlap


BitmapSource = TintedPicture | FrameSurface


class Bitmap(NamedTuple):
    """A PDF image's data. `color` is a JPEG, or the pixel data of a PNG, as `alpha` is."""

    width: int
    height: int
    channels: int
    jpeg: bool
    color: bytes
    alpha: bytes = b""
    profile: bytes = b""


class BitmapRequest(NamedTuple):
    """What to render, and how finely."""

    source: BitmapSource
    size: tuple[int, int]  # a picture's, in pixels
    dpi: float  # a frame's
    compact: bool

    @classmethod
    def for_source(cls, source: BitmapSource, width: float, dpi: float, compact: bool) -> Self:
        """The request for a source that is placed `width` points wide."""
        if isinstance(source, FrameSurface):
            return cls(source, (0, 0), dpi, compact)
        return cls(source, _needed_size(source.picture, width * dpi / 72, compact), 0, compact)


def render_packed(request: BitmapRequest) -> bytes:
    """Render the bitmap as the bytes that the cache keeps, and `unpack_bitmap` reads."""
    source, size, dpi, compact = request
    if isinstance(source, TintedPicture):
        bitmap = _encode(*_render_picture(source, size), compact)
    else:
        bitmap = _encode(*_render_frame(source, dpi), compact)
    head = json.dumps([*bitmap[:4], len(bitmap.color)]).encode()
    return head + b"\n" + bitmap.color + bitmap.alpha


def unpack_bitmap(data: bytes) -> Bitmap:
    head, _, body = data.partition(b"\n")
    width, height, channels, jpeg, split = json.loads(head)
    return Bitmap(width, height, channels, jpeg, body[:split], body[split:])


def _needed_size(picture: Picture, width: float, compact: bool) -> tuple[int, int]:
    if picture.is_vector:
        roomy = math.sqrt(_HEADROOM_PIXELS * picture.width / picture.height)
        width = width if compact else max(width, min(width * _SVG_HEADROOM, roomy))
    elif picture.width <= width * (1 if compact else _HEADROOM):
        return round(picture.width), round(picture.height)
    width = min(width, math.sqrt(_MAX_PIXELS * picture.width / picture.height), 20_000)
    height = math.ceil(width * picture.height / picture.width)
    return max(1, math.ceil(width)), min(max(1, height), 20_000)


def pass_through(request: BitmapRequest) -> Bitmap | None:
    """Use the picture's own bytes, if it is a JPEG or a PNG that can go into the PDF as it is."""
    source, size, _, compact = request
    if not isinstance(source, TintedPicture) or source.tint or compact:
        return None
    picture = source.picture
    if picture.is_vector or size != (picture.width, picture.height):
        return None
    data = read_unchanged(picture)
    is_jpeg = picture.format == "jpeg"
    if not is_jpeg and not _PLAIN_PNG.match(data):
        return None
    with open_image(data, picture.name) as image:
        if image.mode not in ("L", "RGB") or orientation(image) != 1 or image.has_transparency_data:
            return None
        profile = fitting_profile(image, image.mode)
    pixels = data if is_jpeg else _png_pixel_data(data)
    if not is_jpeg and not _is_sound(pixels, 1 + size[0] * len(image.mode), size[1]):
        return None  # decoding it will say what is wrong
    return Bitmap(*size, len(image.mode), is_jpeg, pixels, profile=profile)


def _is_sound(pixels: bytes, row_bytes: int, rows: int) -> bool:
    """Whether a PNG's data unpacks to so many rows, each starting with a known filter."""
    try:
        unpacked = zlib.decompressobj().decompress(pixels, row_bytes * rows + 1)
    except zlib.error:
        return False
    return len(unpacked) == row_bytes * rows and max(unpacked[::row_bytes]) <= 4


def _render_picture(source: TintedPicture, size: tuple[int, int]) -> tuple[Image.Image, bool]:
    """Render the picture, and say whether it may lose a little in compression."""
    picture = source.picture
    image = render_picture(picture, size)
    if source.tint:
        from pnp.paint.frames import paint_silhouette

        return paint_silhouette(image, source.tint), False
    large = size[0] * size[1] > 100_000
    painted = picture.is_vector or size != (picture.width, picture.height)
    return image, picture.format == "jpeg" or (painted and large and image.mode == "RGB")


def _render_frame(source: FrameSurface, dpi: float) -> tuple[Image.Image, bool]:
    from pnp.paint.frames import paint_shadow, paint_surface

    frame = source.frame
    if source.is_shadow and frame.shadow:
        return paint_shadow(frame, frame.shadow, source.is_lettering), False
    return paint_surface(frame, dpi), bool(frame.texture) and not frame.picture


def _encode(image: Image.Image, lossy: bool, compact: bool) -> Bitmap:
    alpha = b""
    if image.mode == "RGBA" and (channel := image.getchannel("A")).getextrema()[0] != 255:
        alpha = _deflate(channel)
    image = image.convert("RGB")
    if compact:
        choices = encode_image(image, "JPEG", quality=75, optimize=True), _deflate(image)
        color = min(choices, key=len)
        return Bitmap(*image.size, 3, color is choices[0], color, alpha)
    color = encode_image(image, "JPEG", quality=92, subsampling=0) if lossy else _deflate(image)
    return Bitmap(*image.size, 3, lossy, color, alpha)


def _deflate(image: Image.Image) -> bytes:
    level = 4 if image.width * image.height < _HEADROOM_PIXELS else 1  # a large one takes seconds
    return _png_pixel_data(encode_image(image, "PNG", compress_level=level, icc_profile=None))


def _png_pixel_data(png: bytes) -> bytes:
    """Take a PNG's compressed pixels out of it, which PDF reads as they are."""
    chunks, at, view = [], 8, memoryview(png)
    while at + 8 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IEND":
            break
        if kind == b"IDAT":
            chunks.append(view[at + 8 : at + 8 + length])
        at += length + 12
    return b"".join(chunks)
