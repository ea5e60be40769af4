"""Rasterise faces by way of their PDF, with PDFium, so that screen and paper can't differ."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import pypdfium2
from PIL import Image

from pnp.assets.pdf_pages import PDFIUM_LOCK
from pnp.geometry import Box
from pnp.units import Size

# Workers that only rasterise start sooner without the rest, so functions import it themselves.
if TYPE_CHECKING:
    from pnp.faces import Face

PixelSize = tuple[int, int]


def pixel_size(size: Size, dpi: float) -> PixelSize:
    return max(1, round(size.width * dpi / 72)), max(1, round(size.height * dpi / 72))


def with_bleed(face: "Face", bleed: float) -> "Face":
    """A face whose trim is this one's and `bleed` more all round."""
    from pnp.faces import Face, Item

    size = Size(face.size.width + 2 * bleed, face.size.height + 2 * bleed)
    return Face(size, (Item(face, Box(bleed, bleed, *face.size)),))


def render_faces_pdf(faces: Sequence["Face"], dpi: float) -> bytes:
    save_faces_pdf(faces, dpi, stream := io.BytesIO())
    return stream.getvalue()


def save_faces_pdf(faces: Sequence["Face"], dpi: float, stream: BinaryIO) -> None:
    """Write a page for each face, with pictures fine enough to rasterise at `dpi`."""
    from pnp.paint.document import Document, Page
    from pnp.paint.pdf import PRINT_DPI, save_pdf

    save_pdf(Document("", tuple(map(Page, faces))), stream, max(dpi, PRINT_DPI))


def rasterize(faces: Sequence["Face"], dpi: float, bleed: float = 0) -> Iterator[Image.Image]:
    """Rasterise each face in RGB, on white, with `bleed` round its trim."""
    if faces:
        pdf = render_faces_pdf([with_bleed(face, bleed) for face in faces], dpi)
        yield from rasterize_pages(pdf, dpi)


def page_sizes(pdf: bytes | Path) -> list[Size]:
    with _open_pdf(pdf) as document, PDFIUM_LOCK:
        return [Size(*document.get_page_size(number)) for number in range(len(document))]


def rasterize_pages(pdf: bytes, dpi: float) -> Iterator[Image.Image]:
    """Rasterise each page of a PDF, stretched to the nearest whole number of pixels."""
    with _open_pdf(pdf) as document:
        with PDFIUM_LOCK:
            sizes = [Size(*document.get_page_size(number)) for number in range(len(document))]
        for number, size in enumerate(sizes):
            yield _rasterize_page(document, number, pixel_size(size, dpi))


@contextmanager
def open_page_rasterizer(pdf: bytes | Path) -> Iterator[Callable[[int, PixelSize], Image.Image]]:
    """Open a PDF, and give a function that rasterises a page (counted from 0) at a pixel size."""
    with _open_pdf(pdf) as document:
        yield partial(_rasterize_page, document)


@contextmanager
def _open_pdf(pdf: bytes | Path) -> Iterator[pypdfium2.PdfDocument]:
    with PDFIUM_LOCK:
        document = pypdfium2.PdfDocument(pdf)
    try:
        yield document
    finally:
        with PDFIUM_LOCK:
            document.close()


def _rasterize_page(document: pypdfium2.PdfDocument, number: int, size: PixelSize) -> Image.Image:
    raw = pypdfium2.raw
    with PDFIUM_LOCK:
        page = document[number]
        bitmap = pypdfium2.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRx)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, 0)
        image: Image.Image = bitmap.to_pil().convert("RGB")
        bitmap.close()
        page.close()
    return image
