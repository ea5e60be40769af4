"""Text that pnp adds to a page: labels, instructions, and the footer with the ruler."""

from collections.abc import Iterable
from functools import cached_property

from pnp.assets.art import Stroke
from pnp.colors import Color
from pnp.faces import Face, Item
from pnp.findings import Finding, make_finding
from pnp.geometry import Box, Matrix, translation
from pnp.languages.messages import ENGLISH, Messages
from pnp.press.marks import draw_outline, line_segments
from pnp.text.fallback import missing_glyph_hint
from pnp.text.fit import fit_text
from pnp.text.library import FontLibrary
from pnp.text.lines import measure_paragraph
from pnp.text.model import Align, Paragraph, Span, Style, VAlign
from pnp.units import INCH, MM, Size

LABEL_COLOR = Color(0.2, 0.2, 0.2)
FOOTER_HEIGHT = 3.5 * MM  # the height of the line with the ruler
LABEL_STYLE = Style(size=6.5, color=LABEL_COLOR)
_RULE = Stroke(LABEL_COLOR, 0.3, cap="square")


def draw_label(
    text: str,
    box: Box,
    fonts: FontLibrary,
    style: Style = LABEL_STYLE,
    align: Align = "left",
    valign: VAlign = "middle",
) -> Item:
    """Plain text in a box, shrunk if need be. Each line of it is a paragraph."""
    spans = (Span(part, style) for part in text.split("\n"))
    paragraphs = [Paragraph((span,), align, space_before=style.size / 2) for span in spans]
    return Item(fit_text(paragraphs, *box[2:], fonts, min_scale=0.4, valign=valign), box)


def missing_letters(text: str, style: Style, fonts: FontLibrary) -> str:
    """The characters of the text that no font has."""
    return measure_paragraph(Paragraph((Span(text, style),)), fonts).missing


def label_style(messages: Messages, style: Style = LABEL_STYLE) -> Style:
    """Give the style in the messages' language, which chooses among fallback fonts."""
    return style._replace(language=messages.language)


def number_steps(steps: Iterable[str]) -> str:
    return "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))


def check_own_words(messages: Messages, fonts: FontLibrary) -> list[Finding]:
    """Find what is wrong with the words that pnp has printed: English, or letters with no font."""
    letters = " ".join(sorted(messages.letters))
    missing = letters and missing_letters(letters, label_style(messages), fonts)
    if not missing:
        return messages.findings
    message = (
        f"no font has {' '.join(missing[:4])} for the words that pnp adds, so they print as empty "
        f"boxes; {missing_glyph_hint(missing[0])}, or put one that has them in art/fonts/"
    )
    return [*messages.findings, make_finding("missing-glyph", message, severity="warning")]


class Footer:
    """The line that names the job and the page, beside a ruler to check the printer's scale."""

    def __init__(self, title: str, fonts: FontLibrary, messages: Messages = ENGLISH) -> None:
        self.fonts, self.messages, self.style = fonts, messages, label_style(messages)
        title = " ".join(title.split())
        title = title if len(title) <= 48 else title[:47] + "…"
        # A title that would print as empty boxes is better left out.
        self.title = "" if missing_letters(title, LABEL_STYLE, fonts) else title

    @cached_property
    def ruler(self) -> Face:
        return _draw_ruler(self.messages.text("5 cm / 2 in"), self.fonts, self.style)

    @staticmethod
    def band_at_foot(area: Box) -> Box:
        return Box(area.x, area.bottom - FOOTER_HEIGHT, area.width, FOOTER_HEIGHT)

    def draw(self, band: Box, words: str) -> tuple[Item, ...]:
        """Draw the footer in a band `FOOTER_HEIGHT` thick. In an upright band it reads upward."""
        level = band.width >= band.height
        length = max(band.width, band.height)
        matrix = translation(band.x, band.y) if level else Matrix(0, -1, 1, 0, band.x, band.bottom)
        start = length - self.ruler.size.width
        ruler = Item(self.ruler, self.ruler.trim.move(start, 0), matrix)
        ruled = start > 30 * MM
        text = "  ·  ".join(filter(None, (self.title, words)))
        box = Box(0, 0, start - 2 * MM if ruled else length, FOOTER_HEIGHT)
        item = draw_label(text, box, self.fonts, self.style)._replace(matrix=matrix)
        return (item, ruler) if ruled else (item,)


def _draw_ruler(length: str, fonts: FontLibrary, style: Style) -> Face:
    """Draw the ruler, with centimetres above its line and inches below."""
    start, middle = 3 * MM, FOOTER_HEIGHT * 0.6
    end = start + 2 * INCH
    ticks = [((start, middle), (end, middle))]
    for step in range(11):
        x = start + step * 5 * MM
        ticks.append(((x, middle), (x, middle - (0.7 if step % 2 else 1.4) * MM)))
    for step in range(5):
        x = start + step * INCH / 2
        ticks.append(((x, middle), (x, middle + (0.5 if step % 2 else 1) * MM)))
    items = (
        draw_label("0", Box(0, 0, start - MM, FOOTER_HEIGHT), fonts, align="right"),
        *draw_outline(line_segments(ticks), _RULE),
        draw_label(length, Box(end + MM, 0, 11 * MM, FOOTER_HEIGHT), fonts, style),
    )
    return Face(Size(end + 12 * MM, FOOTER_HEIGHT), items)
