"""Plates: pictures to be made of faces. All are drawn in one PDF, then rasterised on every core."""

import math
import tempfile
from collections import deque
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from pnp import workers
from pnp.assets.output import write_whole
from pnp.export.bundle import Contents
from pnp.export.pixels import Order, encode_all
from pnp.findings import Finding, PnpError, error, note, plural
from pnp.geometry import Box, Outline, scaling, translation
from pnp.layout.face import Face, Frame, Image, Item, Piece, Shape
from pnp.paint.raster import Pixels, faces_pdf
from pnp.progress import counter
from pnp.units import Size

_MOST_PIXELS = 60_000_000  # in one picture
_BATCH = 4_000_000  # pixels for a worker at a time: enough to be worth opening the PDF
_WORTH_WORKERS = 12_000_000  # fewer are done sooner than workers start
_HAIR = 0.01


class Plate(NamedTuple):
    """One picture: faces of one size in a gapless grid, each in the middle of a `canvas`."""

    faces: tuple[Face, ...]
    canvas: Size
    cell: Pixels
    grid: tuple[int, int] = (1, 1)
    cut: Outline | None = None  # on the face; what lies outside is see-through

    @property
    def dpi(self) -> float:
        return self.cell[0] * 72 / self.canvas.width


def developed(plates: Sequence[Plate], dpi: float | None = None) -> Generator[bytes, None, None]:
    """Each plate as a PNG, in order. `dpi` is what the files say of themselves."""
    for plate in plates:
        if math.prod((*plate.cell, *plate.grid)) > _MOST_PIXELS:
            message = f"a picture would be over {_MOST_PIXELS // 10**6} megapixels; lower --dpi"
            raise PnpError(error("too-large", message))
    pages: dict[tuple[Face, Size], int] = {}
    orders = [_order(plate, dpi or plate.dpi, pages) for plate in plates]
    pdf = faces_pdf([_centred(*page) for page in pages], max(round(o.dpi) for o in orders))
    advance = counter("Making pictures", len(orders))
    batches = _batches(orders)
    alone = workers.inside() or len(batches) < 2 or sum(map(_work, orders)) < _WORTH_WORKERS
    if alone or workers.cores() < 2:
        results = (encode_all(pdf, batch) for batch in batches)
    else:
        results = _shared_out(pdf, batches)
    with closing(results):
        for batch in results:
            for png in batch:
                advance()
                yield png


def as_files(plates: Mapping[str, Plate], dpi: float | None = None) -> Contents:
    """Each plate as a file of its name. One with several names is rasterised once."""
    names: dict[Plate, list[str]] = {}
    for name, plate in plates.items():
        names.setdefault(plate, []).append(name)
    with closing(developed(list(names), dpi)) as pngs:
        for copies, png in zip(names.values(), pngs, strict=True):
            yield from ((name, png) for name in copies)


def _centred(face: Face, canvas: Size) -> Face:
    return Face(canvas, (Item(face, face.trim.moved(*_margins(face, canvas))),))


def _margins(face: Face, canvas: Size) -> tuple[float, float]:
    return (canvas.width - face.size.width) / 2, (canvas.height - face.size.height) / 2


def _order(plate: Plate, dpi: float, pages: dict[tuple[Face, Size], int]) -> Order:
    numbers = tuple(pages.setdefault((face, plate.canvas), len(pages)) for face in plate.faces)
    face, (width, height) = plate.faces[0], plate.cell
    scale = scaling(width / plate.canvas.width, height / plate.canvas.height)
    matrix = translation(*_margins(face, plate.canvas)).then(scale)
    drawn = None
    if plate.grid == (1, 1) and (ground := _short_ground(face, plate.canvas)):
        box = matrix.box(ground).grown(-1)  # its outermost pixels are blended with the paper
        left, top = max(0, math.ceil(box.x)), max(0, math.ceil(box.y))
        right, bottom = min(width, int(box.right)), min(height, int(box.bottom))
        drawn = (left, top, right, bottom) if left < right and top < bottom else None
    cut = plate.cut and matrix.outline(plate.cut)
    return Order(numbers, plate.cell, plate.grid, dpi, drawn, cut)


def _ground(face: Face) -> Box | None:
    """How far the face's background reaches. With none, its edge is meant to be paper."""
    boxes = []
    for item in face.items:
        content, box = item.content, item.box
        if isinstance(content, Face):
            inner = _ground(content)
            if not inner or box[2:] != content.size:
                continue
            box = inner.moved(box.x, box.y)
        elif not isinstance(content, Image | Frame) and not (
            isinstance(content, Shape) and content.fill
        ):
            continue
        if (box := item.matrix.box(box)).contains(face.trim, 0.2):
            boxes.append(box.overlap(face.trim.grown(face.bleed)) or box)
    return max(boxes, key=lambda box: box.width * box.height, default=None)


def _short_ground(face: Face, canvas: Size) -> Box | None:
    """The background, if the canvas has a bleed that it doesn't fill."""
    across, down = _margins(face, canvas)
    ground = _ground(face) if max(across, down) > _HAIR else None
    return None if not ground or ground.contains(Box(-across, -down, *canvas), _HAIR) else ground


def extension_notes(placed: Iterable[tuple[Piece, Size]]) -> list[Finding]:
    """Says which pieces, each on its canvas, have their bleed filled by extending the edges."""
    short = [
        piece
        for piece, canvas in placed
        if any(face and _short_ground(face, canvas) for face in (piece.front, piece.back))
    ]
    if not short:
        return []
    others = f" and {plural(len(short) - 1, 'other')}" if short[1:] else ""
    message = (
        f"the background of {short[0].name}{others} stops short of the picture's edge, "
        "so its outermost colours were extended to fill the bleed"
    )
    return [note("short-bleed", message, short[0].place)]


def _work(order: Order) -> int:
    return len(order.pages) * order.cell[0] * order.cell[1]


def _batches(orders: Sequence[Order]) -> list[list[Order]]:
    batches: list[list[Order]] = []
    load = _BATCH
    for order in orders:
        if load >= _BATCH:
            batches.append([])
            load = 0
        batches[-1].append(order)
        load += _work(order)
    return batches


def _shared_out(pdf: bytes, batches: Sequence[list[Order]]) -> Generator[list[bytes], None, None]:
    """Only a few batches are under way at once, which bounds memory and lets Ctrl-C act soon."""
    pool, ahead = workers.processes(), 2 * workers.cores() + 1
    running: deque[Future[list[bytes]]] = deque()
    with tempfile.TemporaryDirectory(prefix="pnp-", ignore_cleanup_errors=True) as folder:
        write_whole(path := Path(folder, "faces.pdf"), pdf)
        try:
            for batch in batches:
                running.append(pool.submit(encode_all, path, batch))
                if len(running) >= ahead:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenExecutor:
            message = "the system stopped a process that was making pictures; try a lower --dpi"
            raise PnpError(error("too-large", message)) from None
        finally:
            wait([future for future in running if not future.cancel()])
