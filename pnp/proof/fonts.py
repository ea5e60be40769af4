"""Fonts that a PDF names but doesn't hold, found by reading it back."""

import ctypes

from pnp.findings import Finding, Place, error


def find_unembedded_fonts(pdf: bytes, place: Place) -> list[Finding]:
    import pypdfium2

    from pnp.paint.raster import PDFIUM_LOCK

    raw, pages = pypdfium2.raw, dict[str, int]()
    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as document:
        for number in range(len(document)):
            page = document[number]
            count = raw.FPDFPage_CountObjects(page)
            waiting = [raw.FPDFPage_GetObject(page, index) for index in range(count)]
            while waiting:
                thing = waiting.pop()
                kind = raw.FPDFPageObj_GetType(thing)
                if kind == raw.FPDF_PAGEOBJ_FORM:
                    count = raw.FPDFFormObj_CountObjects(thing)
                    waiting += [raw.FPDFFormObj_GetObject(thing, index) for index in range(count)]
                elif kind == raw.FPDF_PAGEOBJ_TEXT:
                    font = raw.FPDFTextObj_GetFont(thing)
                    if not raw.FPDFFont_GetIsEmbedded(font):
                        name = ctypes.create_string_buffer(256)
                        raw.FPDFFont_GetBaseFontName(font, name, len(name))
                        pages.setdefault(name.value.decode("utf-8", "replace"), number + 1)
            page.close()
    return [
        error(
            "unembedded-font",
            f"the font {name} isn't embedded (page {number} of the proof), so a printer would "
            "put another in its place; choose another font",
            place,
        )
        for name, number in pages.items()
    ]
