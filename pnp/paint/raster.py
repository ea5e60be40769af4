"""Faces as pixels: the PDF drawing, rasterised by PDFium, so that screen and paper can't differ."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pypdfium2
from PIL import Image

from pnp.geometry import Box
from pnp.units import Size

# Workers that only rasterise start sooner without the rest, so functions import it themselves.
if TYPE_CHECKING:
    from pnp.layout.face import Face

Pixels = tuple[int, int]

PDFIUM_LOCK = threading.Lock()  # PDFium may be used by only one thread at a time


def pixel_size(size: Size, dpi: float) -> Pixels:
    return max(1, round(size.width * dpi / 72)), max(1, round(size.height * dpi / 72))


def with_bleed(face: "Face", bleed: float) -> "Face":
    """A face whose trim is this one's and `bleed` more all round."""
    from pnp.layout.face import Face, Item

    size = Size(face.size.width + 2 * bleed, face.size.height + 2 * bleed)
    return Face(size, (Item(face, Box(bleed, bleed, *face.size)),))


def faces_pdf(faces: Sequence["Face"], dpi: float) -> bytes:
    """A page for each face, with pictures fine enough to rasterise at `dpi`."""
    from pnp.paint.page import Document, Page
    from pnp.paint.pdf import PRINT_DPI, render_pdf

    return render_pdf(Document("", tuple(map(Page, faces))), max(dpi, PRINT_DPI))


def rasterize(faces: Sequence["Face"], dpi: float, bleed: float = 0) -> Iterator[Image.Image]:
    """Each face in RGB, on white, with `bleed` round its trim."""
    if faces:
        yield from page_images(faces_pdf([with_bleed(face, bleed) for face in faces], dpi), dpi)


def page_images(pdf: bytes, dpi: float) -> Iterator[Image.Image]:
    """Each page of a PDF, stretched to the nearest whole number of pixels."""
    with _opened(pdf) as document:
        with PDFIUM_LOCK:
            sizes = [Size(*document.get_page_size(number)) for number in range(len(document))]
        for number, size in enumerate(sizes):
            yield _page_image(document, number, pixel_size(size, dpi))


@contextmanager
def page_reader(pdf: bytes | Path) -> Iterator[Callable[[int, Pixels], Image.Image]]:
    """A function from a page's number, counted from 0, and a size to that page in RGB."""
    with _opened(pdf) as document:
        yield partial(_page_image, document)


@contextmanager
def _opened(pdf: bytes | Path) -> Iterator[pypdfium2.PdfDocument]:
    with PDFIUM_LOCK:
        document = pypdfium2.PdfDocument(pdf)
    try:
        yield document
    finally:
        with PDFIUM_LOCK:
            document.close()


def _page_image(document: pypdfium2.PdfDocument, number: int, size: Pixels) -> Image.Image:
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
