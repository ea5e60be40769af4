"""A worker's part of an export: pages of a PDF become PNG files."""

import io
import struct
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, PngImagePlugin

from pnp.geometry import Outline, bounds, encloses, flatten, polyline, scaling
from pnp.paint.raster import PixelSize, open_page_rasterizer

_FILTER_UP = 2  # each byte as its difference from the one above
_OVERSAMPLING = 4  # a cut edge is drawn this many times larger, then reduced
_MAX_OVERSAMPLED_PIXELS = 60_000_000


class RasterJob(NamedTuple):
    """One PNG: these pages, each `cell` in size, in rows from the top left of a gapless grid."""

    pages: tuple[int, ...]
    cell: PixelSize
    grid: tuple[int, int]  # columns and rows
    dpi: float
    drawn: tuple[int, int, int, int] | None  # the part to keep and extend, if not the whole
    cut: Outline | None  # in pixels; what lies outside is see-through


def encode_all(pdf: bytes | Path, jobs: Sequence[RasterJob]) -> list[bytes]:
    with open_page_rasterizer(pdf) as read:
        return [_encode(job, read) for job in jobs]


def _encode(job: RasterJob, read: Callable[[int, PixelSize], Image.Image]) -> bytes:
    (columns, rows), (width, height) = job.grid, job.cell
    if job.grid == (1, 1):
        image = read(job.pages[0], job.cell)
    else:
        image = Image.new("RGB", (columns * width, rows * height), "white")
        for slot, page in enumerate(job.pages):
            image.paste(read(page, job.cell), (slot % columns * width, slot // columns * height))
    if job.drawn:
        image = _extend_edges(image, job.drawn)
    if job.cut:
        image.putalpha(_cut_mask(job.cut, image.size))
    return _encode_png(image, job.dpi)


def _encode_png(image: Image.Image, dpi: float) -> bytes:
    """Encode with one filter for all rows. Pillow tries five, and takes twice as long."""
    pixels = np.asarray(image).reshape(image.height, -1)
    rows = np.empty((image.height, 1 + pixels.shape[1]), np.uint8)
    rows[:, 0], rows[0, 1:] = _FILTER_UP, pixels[0]
    np.subtract(pixels[1:], pixels[:-1], out=rows[1:, 1:])
    per_metre, color_type = round(dpi / 0.0254), 6 if image.mode == "RGBA" else 2
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", *image.size, 8, color_type, 0, 0, 0),
        b"pHYs": struct.pack(">IIB", per_metre, per_metre, 1),
        b"IDAT": zlib.compress(rows.data, 1),
        b"IEND": b"",
    }
    (stream := io.BytesIO()).write(b"\x89PNG\r\n\x1a\n")
    for kind, data in chunks.items():
        PngImagePlugin.putchunk(stream, kind, data)
    return stream.getvalue()


def _extend_edges(image: Image.Image, drawn: tuple[int, int, int, int]) -> Image.Image:
    left, top, right, bottom = drawn
    margins = (top, image.height - bottom), (left, image.width - right), (0, 0)
    return Image.fromarray(np.pad(np.asarray(image.crop(drawn)), margins, mode="edge"))


@lru_cache(maxsize=4)
def _cut_mask(cut: Outline, size: PixelSize) -> Image.Image:
    fine = _OVERSAMPLING if size[0] * size[1] * _OVERSAMPLING**2 <= _MAX_OVERSAMPLED_PIXELS else 1
    stencil = Image.new("L", (size[0] * fine, size[1] * fine))
    contours = flatten(scaling(fine).outline(cut), 48)
    for contour in sorted(contours, key=lambda points: -bounds(points).width):
        is_hole = encloses(
            tuple(s for c in contours if c is not contour for s in polyline(c)), contour[0]
        )
        ImageDraw.Draw(stencil).polygon(contour, fill=0 if is_hole.any() else 255)
    return stencil.reduce(fine)
