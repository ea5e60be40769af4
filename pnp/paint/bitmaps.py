"""Pictures, frames and shadows become PDF image data, on all cores, through the cache."""

import io
import json
import math
import os
import struct
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from pnp import workers
from pnp.assets.art import Picture
from pnp.assets.cache import cached, digest, is_cached
from pnp.assets.pictures import orientation, pixels, read_unchanged
from pnp.colors import Fill
from pnp.findings import Place, PnpError, Problem
from pnp.layout.face import Frame

_HEADROOM = 2  # a picture is kept as it is up to this many times the needed resolution
_SVG_HEADROOM = 4 / 3  # line art shows its pixels sooner than a photograph does
_MOST_PIXELS = 40_000_000
_WORTH_PROCESSES = 6  # fewer SVGs are drawn sooner than workers start


class Placed(NamedTuple):
    """A whole picture, perhaps as a silhouette."""

    picture: Picture
    tint: Fill | None = None


class Surface(NamedTuple):
    frame: Frame
    cast: bool = False  # the shadow that it casts instead of its own surface


Subject = Placed | Surface


class Bitmap(NamedTuple):
    """`color` is a JPEG, or the pixel data of a PNG, as `alpha` is."""

    width: int
    height: int
    channels: int
    jpeg: bool
    color: bytes
    alpha: bytes = b""
    profile: bytes = b""


def make_bitmaps(
    wanted: Mapping[Subject, float], dpi: float, advance: Callable[[], object]
) -> list[Bitmap]:
    """A bitmap for each subject, given the greatest width in points that it is placed at."""
    jobs = [_Job.of(subject, width, dpi) for subject, width in wanted.items()]
    # Pillow and numpy release the interpreter's lock, so threads use every core. resvg holds it.
    undrawn = sum(job.is_svg and not is_cached("bitmap", job.key) for job in jobs)
    apart = undrawn >= _WORTH_PROCESSES and not workers.inside() and workers.cores() > 1
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        bitmaps = []
        for bitmap in pool.map(lambda job: _bitmap(job, apart), jobs):
            bitmaps.append(bitmap)
            advance()
        return bitmaps
    finally:
        pool.shutdown(cancel_futures=True)


class _Job(NamedTuple):
    subject: Subject
    size: tuple[int, int]  # a picture's, in pixels
    dpi: float  # a frame's

    @classmethod
    def of(cls, subject: Subject, width: float, dpi: float) -> "_Job":
        if isinstance(subject, Surface):
            return cls(subject, (0, 0), dpi)
        return cls(subject, _needed(subject.picture, width * dpi / 72), 0)

    @property
    def key(self) -> str:
        return digest(_painter(), self)

    @property
    def is_svg(self) -> bool:
        return isinstance(self.subject, Placed) and self.subject.picture.format == "svg"


@cache
def _painter() -> str:
    """The code that paints: in a checkout it changes without a new version."""
    here = Path(__file__).parent
    return digest(
        *((here / f"{name}.py").read_bytes() for name in ("bitmaps", "frames", "textures"))
    )


def _bitmap(job: _Job, apart: bool) -> Bitmap:
    def make() -> bytes:
        return (
            workers.processes().submit(_made, job).result() if apart and job.is_svg else _made(job)
        )

    try:
        if isinstance(job.subject, Placed) and (bitmap := _passed_through(job.subject, job.size)):
            return bitmap
        return _unpack(cached("bitmap", job.key, make))
    except Problem as problem:
        name = job.subject.picture.name if isinstance(job.subject, Placed) else None
        raise PnpError(problem.at(Place(name))) from None


def _made(job: _Job) -> bytes:
    subject = job.subject
    return _pack(
        _picture(subject, job.size) if isinstance(subject, Placed) else _frame(subject, job.dpi)
    )


def _needed(picture: Picture, width: float) -> tuple[int, int]:
    if picture.format == "svg":
        width *= _SVG_HEADROOM
    elif picture.width <= width * _HEADROOM:
        return round(picture.width), round(picture.height)
    width = min(width, math.sqrt(_MOST_PIXELS * picture.width / picture.height), 20_000)
    return max(1, math.ceil(width)), min(
        max(1, math.ceil(width * picture.height / picture.width)), 20_000
    )


def _passed_through(subject: Placed, size: tuple[int, int]) -> Bitmap | None:
    picture = subject.picture
    if picture.format != "jpeg" or subject.tint or size != (picture.width, picture.height):
        return None
    data = read_unchanged(picture)
    with Image.open(io.BytesIO(data), formats=("JPEG",)) as image:
        if image.mode not in ("L", "RGB") or orientation(image) != 1:
            return None
        profile = image.info.get("icc_profile") or b""
        fits = profile[16:20] == {"L": b"GRAY", "RGB": b"RGB "}[image.mode]
        return Bitmap(*size, len(image.mode), True, data, profile=profile if fits else b"")


def _picture(subject: Placed, size: tuple[int, int]) -> Bitmap:
    picture = subject.picture
    image = pixels(picture, size)
    if subject.tint:
        from pnp.paint.frames import paint_silhouette

        return _encode(paint_silhouette(image, subject.tint), lossy=False)
    large = size[0] * size[1] > 100_000
    painted = picture.format == "svg" or size != (picture.width, picture.height)
    return _encode(
        image, lossy=picture.format == "jpeg" or (painted and large and image.mode == "RGB")
    )


def _frame(subject: Surface, dpi: float) -> Bitmap:
    from pnp.paint.frames import paint_shadow, paint_surface

    frame = subject.frame
    if subject.cast and frame.shadow:
        return _encode(paint_shadow(frame, frame.shadow), lossy=False)
    return _encode(paint_surface(frame, dpi), lossy=bool(frame.texture) and not frame.picture)


def _encode(image: Image.Image, lossy: bool) -> Bitmap:
    alpha = b""
    if image.mode == "RGBA" and (channel := image.getchannel("A")).getextrema()[0] != 255:
        alpha = _deflated(channel)
    image = image.convert("RGB")
    if not lossy:
        return Bitmap(*image.size, 3, False, _deflated(image), alpha)
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=92, subsampling=0)
    return Bitmap(*image.size, 3, True, stream.getvalue(), alpha)


def _deflated(image: Image.Image) -> bytes:
    """A PNG's pixel data, which PDF reads as it is."""
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=4, icc_profile=None)
    png, chunks, at = stream.getvalue(), [], 8
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            chunks.append(png[at + 8 : at + 8 + length])
        at += length + 12
    return b"".join(chunks)


def _pack(bitmap: Bitmap) -> bytes:
    return (
        json.dumps([*bitmap[:4], len(bitmap.color)]).encode() + b"\n" + bitmap.color + bitmap.alpha
    )


def _unpack(data: bytes) -> Bitmap:
    head, _, body = data.partition(b"\n")
    width, height, channels, jpeg, split = json.loads(head)
    return Bitmap(width, height, channels, jpeg, body[:split], body[split:])
