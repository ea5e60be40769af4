"""Render pictures, frames and shadows as PDF image data."""

import io
import json
import math
import struct
from typing import NamedTuple

from PIL import Image

from pnp.assets.art import Picture
from pnp.assets.pictures import encode_image, orientation, read_unchanged, render_picture
from pnp.colors import Fill
from pnp.faces import Frame

_HEADROOM = 2  # a picture is kept as it is up to this many times the needed resolution
_SVG_HEADROOM = 4 / 3  # line art shows its pixels sooner than a photograph does
_HEADROOM_PIXELS = 2_000_000  # enough for a card; a whole page is held further from the eye
_MAX_PIXELS = 40_000_000


class TintedPicture(NamedTuple):
    """A whole picture, perhaps as a silhouette."""

    picture: Picture
    tint: Fill | None = None


class FrameSurface(NamedTuple):
    """The part of a frame that is painted as pixels."""

    frame: Frame
    is_shadow: bool = False  # the shadow that it casts instead of its own surface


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

    @classmethod
    def for_source(cls, source: BitmapSource, width: float, dpi: float) -> "BitmapRequest":
        """The request for a source that is placed `width` points wide."""
        if isinstance(source, FrameSurface):
            return cls(source, (0, 0), dpi)
        return cls(source, _needed_size(source.picture, width * dpi / 72), 0)

    @property
    def pixel_count(self) -> int:
        """Roughly how many pixels there are to paint."""
        if isinstance(self.source, FrameSurface):
            return round(math.prod(self.source.frame.size) * (self.dpi / 72) ** 2)
        return math.prod(self.size)

    @property
    def svgs(self) -> list[Picture]:
        used: list[object]
        if isinstance(self.source, TintedPicture):
            used = [self.source.picture]
        else:
            frame = self.source.frame
            used = [frame.picture, frame.mask, frame.texture and frame.texture.source]
        return [each for each in used if isinstance(each, Picture) and each.format == "svg"]


def render_packed(request: BitmapRequest) -> bytes:
    """Render the bitmap as the bytes that the cache keeps, and `unpack_bitmap` reads."""
    source, size, dpi = request
    if isinstance(source, TintedPicture):
        bitmap = _render_picture(source, size)
    else:
        bitmap = _render_frame(source, dpi)
    head = json.dumps([*bitmap[:4], len(bitmap.color)]).encode()
    return head + b"\n" + bitmap.color + bitmap.alpha


def unpack_bitmap(data: bytes) -> Bitmap:
    head, _, body = data.partition(b"\n")
    width, height, channels, jpeg, split = json.loads(head)
    return Bitmap(width, height, channels, jpeg, body[:split], body[split:])


def _needed_size(picture: Picture, width: float) -> tuple[int, int]:
    if picture.format == "svg":
        roomy = math.sqrt(_HEADROOM_PIXELS * picture.width / picture.height)
        width = max(width, min(width * _SVG_HEADROOM, roomy))
    elif picture.width <= width * _HEADROOM:
        return round(picture.width), round(picture.height)
    width = min(width, math.sqrt(_MAX_PIXELS * picture.width / picture.height), 20_000)
    height = math.ceil(width * picture.height / picture.width)
    return max(1, math.ceil(width)), min(max(1, height), 20_000)


def pass_jpeg_through(request: BitmapRequest) -> Bitmap | None:
    """Use the picture's own bytes, if it is a JPEG that can go into the PDF as it is."""
    source, size, _ = request
    if not isinstance(source, TintedPicture):
        return None
    picture = source.picture
    if picture.format != "jpeg" or source.tint or size != (picture.width, picture.height):
        return None
    data = read_unchanged(picture)
    with Image.open(io.BytesIO(data), formats=("JPEG",)) as image:
        if image.mode not in ("L", "RGB") or orientation(image) != 1:
            return None
        profile = image.info.get("icc_profile") or b""
        fits = profile[16:20] == {"L": b"GRAY", "RGB": b"RGB "}[image.mode]
        return Bitmap(*size, len(image.mode), True, data, profile=profile if fits else b"")


def _render_picture(source: TintedPicture, size: tuple[int, int]) -> Bitmap:
    picture = source.picture
    image = render_picture(picture, size)
    if source.tint:
        from pnp.paint.frames import paint_silhouette

        return _encode(paint_silhouette(image, source.tint), lossy=False)
    large = size[0] * size[1] > 100_000
    painted = picture.format == "svg" or size != (picture.width, picture.height)
    lossy = picture.format == "jpeg" or (painted and large and image.mode == "RGB")
    return _encode(image, lossy)


def _render_frame(source: FrameSurface, dpi: float) -> Bitmap:
    from pnp.paint.frames import paint_shadow, paint_surface

    frame = source.frame
    if source.is_shadow and frame.shadow:
        return _encode(paint_shadow(frame, frame.shadow), lossy=False)
    return _encode(paint_surface(frame, dpi), lossy=bool(frame.texture) and not frame.picture)


def _encode(image: Image.Image, lossy: bool) -> Bitmap:
    alpha = b""
    if image.mode == "RGBA" and (channel := image.getchannel("A")).getextrema()[0] != 255:
        alpha = _deflate(channel)
    image = image.convert("RGB")
    color = encode_image(image, "JPEG", quality=92, subsampling=0) if lossy else _deflate(image)
    return Bitmap(*image.size, 3, lossy, color, alpha)


def _deflate(image: Image.Image) -> bytes:
    """Compress an image to a PNG's pixel data, which PDF reads as it is."""
    png = encode_image(image, "PNG", compress_level=4, icc_profile=None)
    chunks, at = [], 8
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            chunks.append(png[at + 8 : at + 8 + length])
        at += length + 12
    return b"".join(chunks)
