"""A page of a PDF as a picture: opened, inspected and drawn with PDFium."""

import ctypes
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
from PIL import Image
from pypdfium2 import raw

from pnp.assets.art import ArtWarning, Picture
from pnp.findings import InputError, join_words, plural

PDFIUM_LOCK = threading.RLock()  # PDFium may be used by only one thread at a time

_PIXELS_PER_POINT = 96 / 72  # as for an SVG
_MIN_PICTURE_PIXELS = 64  # a smaller picture within vector art is a dot or a ramp of colour
_NO_CONTENT = "saved without PDF Content"  # what Illustrator prints in place of the art


@contextmanager
def open_pdf(pdf: bytes | Path) -> Iterator[pypdfium2.PdfDocument]:
    """Open a PDF, and keep other threads out of PDFium until it is closed."""
    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as document:
        yield document


def open_page(data: bytes, name: str, path: Path, known: str, number: int | None) -> Picture:
    """Open a page, counted from 1, or the first. `known` is the digest of the file's bytes."""
    try:
        with open_pdf(data) as document:
            count, index = len(document), (number or 1) - 1
            if number == 0 or index >= count:
                raise InputError("bad-picture", f"{name} has {plural(count, 'page')}, not {number}")
            page = document[index]
            if _NO_CONTENT in " ".join(page.get_textpage().get_text_range().split()):
                hint = "save it with Create PDF Compatible File on"
                raise InputError("bad-picture", f"only Illustrator can read {name}; {hint}")
            width, height = (side * _PIXELS_PER_POINT for side in page.get_size())
            warnings, detail = list[ArtWarning](), measure_detail(page)
            if fonts := sorted(set(unembedded_fonts(page))):
                fault = f"it doesn't embed {join_words(fonts)}, so another font will stand in"
                warnings.append(("unembedded-font", f"{fault}; save it with its fonts embedded"))
    except pypdfium2.PdfiumError as failure:
        is_locked = failure.err_code == raw.FPDF_ERR_PASSWORD
        fault = (
            "needs a password; save it without one" if is_locked else "is damaged; save it again"
        )
        raise InputError("bad-picture", f"{name} {fault}") from None
    if count > 1 and number is None:
        message = f"it has {count} pages, and the first is used; name one, as in {path.name}#1"
        warnings.append(("several-pages", message))
    return Picture(known, "pdf", width, height, name, path, index, detail, tuple(warnings))


def unembedded_fonts(page: pypdfium2.PdfPage) -> Iterator[str]:
    """The name of the font of each piece of text on the page whose font isn't in the file."""
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=100):
        if not raw.FPDFFont_GetIsEmbedded(font := raw.FPDFTextObj_GetFont(text)):
            name = ctypes.create_string_buffer(256)
            raw.FPDFFont_GetBaseFontName(font, name, len(name))
            yield name.value.decode("utf-8", "replace")


def measure_detail(page: pypdfium2.PdfPage) -> float | None:
    """The pixels that the page's coarsest picture would have across the whole page."""
    densities = []
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=100):
        matrix, holder = image.get_matrix(), image.container
        while holder:
            matrix, holder = matrix.multiply(holder.get_matrix()), holder.container
        if min(pixels := image.get_px_size()) >= _MIN_PICTURE_PIXELS:
            densities.append(pixels[0] / (math.hypot(matrix.a, matrix.b) or 1e-9))
    return min(densities) * page.get_width() if densities else None


def draw_page(pdf: bytes, index: int, size: tuple[int, int]) -> Image.Image:
    """Draw a page as RGBA pixels, stretched to `size`, with no paper behind it."""
    with open_pdf(pdf) as document:
        bitmap = pypdfium2.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRA)
        bitmap.fill_rect((0, 0, 0, 0), 0, 0, *size)
        flags = raw.FPDF_ANNOT | raw.FPDF_PRINTING
        raw.FPDF_RenderPageBitmap(bitmap, document[index], 0, 0, *size, 0, flags)
        image: Image.Image = bitmap.to_pil().copy()
        bitmap.close()
    return image
