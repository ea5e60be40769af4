"""Rendering faces as PNG images. All are drawn in one PDF, then rasterised on every core."""

import math
import tempfile
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pnp import workers
from pnp.export.bundle import FileStream
from pnp.export.png_worker import RasterJob, encode_all
from pnp.faces import Face, Frame, Image, Item, Piece, Shape
from pnp.files.output import replacing
from pnp.findings import Finding, job_error, make_finding, plural
from pnp.geometry import Box, Outline, scaling, translation
from pnp.paint.raster import PixelSize, save_faces_pdf
from pnp.pieces import piece_faces
from pnp.progress import start_counter
from pnp.units import Size

_MAX_PIXELS = 60_000_000  # in one picture
_BATCH_PIXELS = 4_000_000  # pixels for a worker at a time: enough to be worth opening the PDF
_MIN_PARALLEL_PIXELS = 12_000_000  # fewer are done sooner than workers start
_TOLERANCE = 0.01
_PAINTED = Image | Frame


class ImageSpec(NamedTuple):
    """One picture: faces of one size in a gapless grid, each in the middle of a `canvas`."""

    faces: tuple[Face, ...]
    canvas: Size
    cell: PixelSize
    grid: tuple[int, int] = (1, 1)
    cut: Outline | None = None  # on the face; what lies outside is see-through

    @property
    def dpi(self) -> float:
        return self.cell[0] * 72 / self.canvas.width


def render_pngs(images: Sequence[ImageSpec], dpi: float | None = None) -> Generator[bytes]:
    """Render each image as a PNG, in order. `dpi` is what the files say of themselves."""
    for image in images:
        if math.prod((*image.cell, *image.grid)) > _MAX_PIXELS:
            message = f"a picture would be over {_MAX_PIXELS // 10**6} megapixels; lower --dpi"
            raise job_error("too-large", message)
    pages: dict[tuple[Face, Size], int] = {}
    jobs = [_raster_job(image, dpi or image.dpi, pages) for image in images]
    centred = [Face(size, (Item(f, f.trim.move(*_margins(f, size))),)) for f, size in pages]
    batches = _split_batches(jobs)
    small = sum(map(_pixel_count, jobs)) < _MIN_PARALLEL_PIXELS
    with tempfile.TemporaryDirectory(prefix="pnp-", ignore_cleanup_errors=True) as folder:
        with replacing(pdf := Path(folder, "faces.pdf")) as stream:
            save_faces_pdf(centred, max(round(job.dpi) for job in jobs), stream)
        advance = start_counter("Making pictures", len(jobs))
        tasks = [partial(encode_all, pdf, batch) for batch in batches]
        with closing(workers.run_in_order(tasks, small)) as results:
            for png in chain.from_iterable(results):
                advance()
                yield png


def render_files(images: Mapping[str, ImageSpec], dpi: float | None = None) -> FileStream:
    """Render each image as a file of its name. One with several names is rasterised once."""
    names: dict[ImageSpec, list[str]] = {}
    for name, image in images.items():
        names.setdefault(image, []).append(name)
    with closing(render_pngs(list(names), dpi)) as pngs:
        for copies, png in zip(names.values(), pngs, strict=True):
            yield from ((name, png) for name in copies)


def _margins(face: Face, canvas: Size) -> tuple[float, float]:
    return (canvas.width - face.size.width) / 2, (canvas.height - face.size.height) / 2


def _raster_job(image: ImageSpec, dpi: float, pages: dict[tuple[Face, Size], int]) -> RasterJob:
    numbers = tuple(pages.setdefault((face, image.canvas), len(pages)) for face in image.faces)
    face, (width, height) = image.faces[0], image.cell
    scale = scaling(width / image.canvas.width, height / image.canvas.height)
    matrix = translation(*_margins(face, image.canvas)).then(scale)
    drawn = None
    if image.grid == (1, 1) and (ground := _short_background(face, image.canvas)):
        box = matrix.box(ground).grow(-1)  # its outermost pixels are blended with the paper
        left, top = max(0, math.ceil(box.x)), max(0, math.ceil(box.y))
        right, bottom = min(width, int(box.right)), min(height, int(box.bottom))
        drawn = (left, top, right, bottom) if left < right and top < bottom else None
    cut = image.cut and matrix.outline(image.cut)
    return RasterJob(numbers, image.cell, image.grid, dpi, drawn, cut)


def _background_box(face: Face) -> Box | None:
    """Find how far the face's background reaches. With none, its edge is meant to be paper."""
    boxes = []
    for item in face.items:
        content, box = item.content, item.box
        if isinstance(content, Face):
            inner = _background_box(content)
            if not inner or box[2:] != content.size:
                continue
            box = inner.move(box.x, box.y)
        elif not (content.fill if isinstance(content, Shape) else isinstance(content, _PAINTED)):
            continue
        if (box := item.matrix.box(box)).contains(face.trim, 0.2):
            boxes.append(box.overlap(face.trim.grow(face.bleed)) or box)
    return max(boxes, key=lambda box: box.width * box.height, default=None)


def _short_background(face: Face, canvas: Size) -> Box | None:
    """Return the background's box, if the canvas has a bleed that it doesn't fill."""
    across, down = _margins(face, canvas)
    ground = _background_box(face) if max(across, down) > _TOLERANCE else None
    whole = Box(-across, -down, *canvas)
    return None if not ground or ground.contains(whole, _TOLERANCE) else ground


def extension_notes(placed: Iterable[tuple[Piece, Size]]) -> tuple[Finding, ...]:
    """Note which pieces, each on its canvas, have their bleed filled by extending the edges."""
    short = [p for p, size in placed if any(_short_background(f, size) for f in piece_faces([p]))]
    if not short:
        return ()
    others = f" and {plural(len(short) - 1, 'other')}" if short[1:] else ""
    message = (
        f"the background of {short[0].name}{others} stops short of the picture's edge, "
        "so its outermost colours were extended to fill the bleed"
    )
    return (make_finding("short-bleed", message, short[0].place, severity="note"),)


def _pixel_count(job: RasterJob) -> int:
    return len(job.pages) * job.cell[0] * job.cell[1]


def _split_batches(jobs: Sequence[RasterJob]) -> list[list[RasterJob]]:
    batches: list[list[RasterJob]] = []
    load = _BATCH_PIXELS
    for job in jobs:
        if load >= _BATCH_PIXELS:
            batches.append([])
            load = 0
        batches[-1].append(job)
        load += _pixel_count(job)
    return batches
