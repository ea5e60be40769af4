"""The font check: read a PDF back to find the fonts that it names but doesn't embed."""

from pnp.findings import Finding, Place, make_finding


def find_unembedded_fonts(pdf: bytes, place: Place) -> list[Finding]:
    """A finding at `place` for each such font, naming the first page that uses it."""
    from pnp.assets.pdf_pages import open_pdf, unembedded_fonts

    pages: dict[str, int] = {}
    with open_pdf(pdf) as document:
        for number, page in enumerate(document, 1):
            for name in unembedded_fonts(page):
                pages.setdefault(name, number)
            page.close()
    message = (
        "the font {} isn't embedded (page {} of the proof), so a printer would put another in its "
        "place; choose another font"
    )
    return [make_finding("unembedded-font", message.format(*use), place) for use in pages.items()]
