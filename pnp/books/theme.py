"""The look of a book: its type, colours and margins, worked out from the page's size."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pnp.books.markdown import blocks as b
from pnp.books.settings import BookSettings, Colors, ReferenceSettings
from pnp.colors import WHITE, Color
from pnp.findings import Finding, InputError, job_error
from pnp.geometry import Box
from pnp.text.direction import RIGHT_TO_LEFT
from pnp.text.library import FontLibrary
from pnp.text.model import Align, Style
from pnp.units import MM, Size, format_mm

HEADING_FONT = "Fraunces"
CODE_FONT = "Source Code Pro"
LINING_FIGURES = ("lnum",)  # an old-style 0 reads as the letter o
ERROR_COLOR = Color(0.8, 0.1, 0.1)
_MIN_COLUMN_WIDTH = 25 * MM
_TALL_SCRIPTS = re.compile("[\u0600-\u0dff\u0e00-\u0eff\u2e80-\u9fff\uac00-\ud7af]")


@dataclass(frozen=True, slots=True)
class Theme:
    """The type, colours and text area of a book or, if `compact`, of a reference card.

    `area` is for a page whose spine is at the left. A right-to-left book is laid out like any
    other, and each page's boxes are then mirrored.
    """

    size: Size
    area: Box
    columns: int
    body: Style
    heading_fonts: tuple[str, ...]
    colors: Colors
    leading: float
    rtl: bool
    compact: bool = False
    hyphenate: bool = False
    heading_weight: int = 700
    bleed: float = 0

    def with_true_bold(self, fonts: FontLibrary) -> "Theme":
        """Use regular headings if their font has no bold, because thickened letters clog."""
        thickened = fonts.primary_font(self.heading_style(1)).synthetic_bold
        return replace(self, heading_weight=400) if thickened else self

    @property
    def em(self) -> float:
        return self.body.size

    @property
    def gutter(self) -> float:
        return 1.7 * self.em

    @property
    def column_width(self) -> float:
        return (self.area.width - self.gutter * (self.columns - 1)) / self.columns

    @property
    def gap(self) -> float:
        """The space between paragraphs."""
        return self.em * (0.4 if self.compact else 0.6)

    @property
    def accent(self) -> Color:
        return self.colors.accent

    @property
    def paper(self) -> Color:
        return self.colors.paper or WHITE

    @property
    def on_accent(self) -> Color:
        """The colour for words on the accent."""
        return WHITE if self.accent.luminance < 0.22 else Color(0.06, 0.06, 0.06)

    @property
    def grey(self) -> Color:
        return self.paper.mix(self.colors.ink, 0.06)

    @property
    def muted(self) -> Color:
        return self.colors.ink.mix(self.paper, 0.28)

    @property
    def start(self) -> Align:
        return "right" if self.rtl else "start"

    @property
    def end(self) -> Align:
        return "left" if self.rtl else "right"

    @property
    def language(self) -> str:
        """The language without its region: `en` for `en-GB`."""
        return re.split("[-_]", (self.body.language or "").lower())[0]

    def tint(self, share: float) -> Color:
        return self.paper.mix(self.accent, share)

    def small_style(self, share: float = 0.86) -> Style:
        return self.body._replace(size=max(self.em * share, min(self.em, 7)))

    def heading_style(self, level: int) -> Style:
        scales = (1.3, 1.1, 1, 1) if self.compact else (1.8, 1.27, 1.06, 1)
        return self.body._replace(
            fonts=self.heading_fonts if level < 3 else self.body.fonts,
            size=self.em * scales[min(max(level, 1), 4) - 1],
            weight=self.heading_weight if level < 3 else 700,
            italic=level > 3 and not self.rtl,
            color=self.colors.ink if level in (2, 4, 5, 6) and not self.compact else self.accent,
        )


def detect_script(blocks: Iterable[b.BookBlock]) -> tuple[bool, bool, str]:
    """Tell whether most letters run leftward, whether they are tall, and a likely language."""
    prose = (block for block in b.walk(blocks) if isinstance(block, b.Prose | b.Heading))
    letters = "".join(filter(str.isalpha, "".join(b.plain_text(p.inlines) for p in prose)[:20_000]))

    def most(pattern: re.Pattern[str], share: float = 0.5) -> bool:
        return len(pattern.findall(letters)) > share * len(letters)

    signs = {"ja": ("[\u3040-\u30ff]", 0.1), "zh": ("[\u4e00-\u9fff]", 0.3)}
    signs |= {"ko": ("[\uac00-\ud7af]", 0.3), "he": ("[\u05d0-\u05ea]", 0.5)}
    signs |= {"ar": ("[\u0620-\u064a]", 0.5), "uk": ("[їє]", 0.003), "ru": ("[ыэ]", 0.004)}
    signs |= {"pl": ("[łżśź]", 0.012), "und": ("[^a-zA-Z]", 0.008)}
    likely = next((tag for tag, (s, share) in signs.items() if most(re.compile(s), share)), "en")
    return most(RIGHT_TO_LEFT), most(_TALL_SCRIPTS, 0.3), likely


def check_fonts(settings: BookSettings | ReferenceSettings, fonts: FontLibrary) -> list[Finding]:
    """Return a finding for each of the fonts that can't be printed."""
    findings = []
    for key in "font", "heading_font":
        for name in getattr(settings, key):
            try:
                fonts.require(name)
            except InputError as problem:
                findings.append(problem.at(settings.place_of(key)))
    return findings


def make_book_theme(
    settings: BookSettings, size: Size, font: tuple[str, ...], language: str, rtl: bool, tall: bool
) -> Theme:
    """Fill in what the settings leave open. Raises `PnpError` if too little room is left."""
    unit, given, two = min(size), settings.margins, settings.columns == 2
    side = 0.085 if two else 0.108 if unit < 170 * MM else 0.15
    usual = {"top": 0.135, "bottom": 0.135, "inside": side, "outside": side * 1.12}
    top, bottom, inside, outside = (
        max(5 * MM, min(share * unit, 24 * MM if name in ("top", "bottom") else size.width))
        if getattr(given, name) is None
        else getattr(given, name)
        for name, share in usual.items()
    )
    area = Box(inside, top, size.width - inside - outside, size.height - top - bottom)
    natural = min(11.5, max(7.5, round((4.6 + unit / MM * 0.037) * 2) / 2)) - two
    body = Style(settings.font + font, settings.type_size or max(7, natural), language=language)
    body = body._replace(color=settings.colors.ink, features=LINING_FIGURES)
    headings = (settings.heading_font or settings.font or font or (HEADING_FONT,)) + body.fonts
    leading = 1.65 if tall else 1.33 if two else 1.38
    theme = Theme(size, area, settings.columns, body, headings, settings.colors, leading, rtl)
    if theme.column_width < max(_MIN_COLUMN_WIDTH, 6 * body.size) or area.height < 10 * body.size:
        message = (
            f"a page of {size} leaves a column of {format_mm(max(0, theme.column_width))} x "
            f"{format_mm(max(0, area.height))} mm, too small for {body.size:g} pt type; "
            "use a larger page, smaller margins or type, or one column"
        )
        raise job_error("bad-size", message, settings.place_of("margins"))
    return replace(theme, hyphenate=settings.hyphenate, bleed=settings.bleed)
