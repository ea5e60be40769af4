"""Faces as pixels: the PDF drawing, rasterised by PDFium, so that screen and paper can't differ."""

import threading
from collections.abc import Iterator, Sequence

import pypdfium2
from PIL import Image

from pnp.geometry import Box
from pnp.layout.face import Face, Item
from pnp.paint.page import Document, Page
from pnp.paint.pdf import PRINT_DPI, render_pdf
from pnp.units import Size

_PDFIUM = threading.Lock()  # PDFium may be used by only one thread at a time


def with_bleed(face: Face, bleed: float) -> Face:
    """A face whose trim is this one's and `bleed` more all round."""
    size = Size(face.size.width + 2 * bleed, face.size.height + 2 * bleed)
    return Face(size, (Item(face, Box(bleed, bleed, *face.size)),))


def rasterize(faces: Sequence[Face], dpi: float, bleed: float = 0) -> Iterator[Image.Image]:
    """Each face in RGB, on white, with `bleed` round its trim."""
    if not faces:
        return
    pages = tuple(Page(with_bleed(face, bleed)) for face in faces)
    pdf = render_pdf(Document("", pages), max(dpi, PRINT_DPI))
    yield from page_images(pdf, dpi)


def page_images(pdf: bytes, dpi: float) -> Iterator[Image.Image]:
    """Each page of a PDF, stretched to the nearest whole number of pixels."""
    with _PDFIUM:
        document = pypdfium2.PdfDocument(pdf)
        count = len(document)
    try:
        for number in range(count):
            yield _page_image(document, number, dpi)
    finally:
        with _PDFIUM:
            document.close()


def _page_image(document: pypdfium2.PdfDocument, number: int, dpi: float) -> Image.Image:
    raw = pypdfium2.raw
    with _PDFIUM:
        page = document[number]
        width, height = (max(1, round(side * dpi / 72)) for side in page.get_size())
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
        image: Image.Image = bitmap.to_pil().convert("RGB")
        bitmap.close()
        page.close()
    return image
