"""The specification sheet, which a designer sends to a factory to ask for a quote."""

from collections.abc import Mapping

from pnp.export.factory.files import FactoryFile, describe_size
from pnp.faces import Face, Item
from pnp.geometry import Box
from pnp.inks.pdfx import STANDARDS
from pnp.inks.press_pdf import PressPage, PressSetup
from pnp.press.labels import missing_letters
from pnp.press.paper import A4
from pnp.text.fit import fit_text
from pnp.text.library import FontLibrary
from pnp.text.model import Paragraph, Span, Style
from pnp.units import MM

_TEXT = Style(size=10)
_AREA = Box(0, 0, *A4).grow(-20 * MM)
_BLANKS = (
    "Number of games",
    "Card stock, finish and corners",
    "Thickness and finish of boards",
    "Paper for the rulebook",
    "Other parts, such as wooden pieces and bags",
    "Where to deliver, and by when",
)


def make_specification(
    title: str, files: Mapping[str, FactoryFile], setup: PressSetup, fonts: FontLibrary
) -> FactoryFile:
    def heading(words: str, size: float = 13) -> Paragraph:
        return Paragraph((Span(words, _TEXT._replace(size=size, weight=700)),), space_before=16)

    def entry(name: str, words: str, space: float = 6) -> Paragraph:
        spans = Span(f"{name}: ", _TEXT._replace(weight=700)), Span(words, _TEXT)
        return Paragraph(spans, space_before=space)

    profile = setup.profile
    named = "" if missing_letters(title, _TEXT, fonts) else f"{title}: "
    paragraphs = [
        heading(f"{named}request for a quote", 20),
        heading("In each game"),
        *(entry(name, f"{file.about}.") for name, file in files.items()),
        heading("The files"),
        entry("Standard", f"{STANDARDS[setup.standard]}, not checked by a PDF/X validator."),
        entry("Colour", f"CMYK, at most {profile.ink_limit}% ink. Profile: {profile.description}."),
        entry("Bleed", f"{describe_size([setup.bleed])}. Sizes above are trimmed sizes."),
        entry("Art", f"flattened at {setup.dpi:g} dpi, under vector text with embedded fonts."),
        entry("Black text", "K alone. It overprints wherever the ink limit allows."),
        entry("Die lines", "the overprinting spot colours Cut and Crease. Do not print them."),
        heading("To be filled in by the designer"),
        *(entry(blank, "_" * 30, 14) for blank in _BLANKS),
    ]
    pages = []
    while paragraphs:
        count = len(paragraphs)
        while (block := fit_text(paragraphs[:count], *_AREA[2:], fonts, min_scale=1)).overflow:
            if count == 1:
                break
            count -= 1
        pages.append(PressPage(Face(A4, (Item(block, _AREA),))))
        del paragraphs[:count]
    return FactoryFile("specification", pages, "send this to ask for a quote")
