"""The font check: read a PDF back to find the fonts that it names but doesn't embed."""

import ctypes

from pnp.findings import Finding, Place, make_finding


def find_unembedded_fonts(pdf: bytes, place: Place) -> list[Finding]:
    """A finding at `place` for each such font, naming the first page that uses it."""
    import pypdfium2

    from pnp.paint.raster import PDFIUM_LOCK

    raw, pages = pypdfium2.raw, dict[str, int]()
    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as document:
        for number, page in enumerate(document, 1):
            for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=100):
                if not raw.FPDFFont_GetIsEmbedded(font := raw.FPDFTextObj_GetFont(text)):
                    name = ctypes.create_string_buffer(256)
                    raw.FPDFFont_GetBaseFontName(font, name, len(name))
                    pages.setdefault(name.value.decode("utf-8", "replace"), number)
            page.close()
    message = (
        "the font {} isn't embedded (page {} of the proof), so a printer would put another in its "
        "place; choose another font"
    )
    return [make_finding("unembedded-font", message.format(*use), place) for use in pages.items()]
