"""Shape text into runs of one font, gathered into chunks that a line keeps whole.

This is written here because Pango has no wheels.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise
from typing import Protocol
from unicodedata import category

from pnp.assets.art import Icon
from pnp.text.breaks import SPACES, find_word_breaks, may_break
from pnp.text.emoji import is_color_emoji
from pnp.text.font import Font
from pnp.text.glyphs import Word
from pnp.text.model import Style
from pnp.text.unicode import (
    CURSIVE_SCRIPTS,
    ICON_PLACEHOLDER,
    script_of,
    split_clusters,
    visible_text,
)

_ICON_HEIGHT = 0.95  # in em
_EMOJI_HEIGHT = 1.05
ICON_MARGIN = 0.04  # on either side, so that an icon never touches its neighbour
_UNBREAKABLE_ASCII = re.compile(r"[!-,.0-~]{1,100} *")
_WIDE_CLOSING, _WIDE_OPENING = frozenset("、。，．」』）】〕》〉"), frozenset("「『（【〔《〈")
_MAX_RUN_CLUSTERS = 100  # so that splitting an endless word doesn't shape it all again


@dataclass(slots=True, eq=False)
class ShapedRun:
    """Words in one font, or an icon. Lengths are points at full size; `top` and `bottom` are ink.

    `text` is as typed, with `ICON_PLACEHOLDER` for an icon; `reading_text` is what a search finds.
    """

    words: tuple[Word, ...]
    font: Font
    shaper: "Shaper"
    width: float
    top: float
    bottom: float
    text: str
    reading_text: str
    script: str = ""
    missing: str = ""
    icon: Icon | None = None


class Chunk:
    """The runs between two places where a line may break.

    `trimmed` leaves out the trailing spaces, for the end of a line. `merged` is all the runs, made
    into one if they share a font, which halves a line's work.
    """

    def __init__(self, runs: Sequence[ShapedRun]) -> None:
        self.runs = self.merged = tuple(runs)
        end = len(runs)
        while end and not runs[end - 1].text.strip(SPACES):
            end -= 1
        self.trimmed = self.runs[:end]
        font, shaper = runs[0].font, runs[0].shaper
        words: tuple[Word, ...] = ()
        text = readable = missing = ""
        whole = width = size = top = bottom = 0.0
        alike = True
        for count, run in enumerate(runs, 1):
            whole += run.width
            text += run.text
            readable += run.reading_text
            missing += run.missing
            words += run.words
            alike = alike and run.shaper is shaper and run.font is font and not run.icon
            size = max(size, run.shaper.size)
            top, bottom = max(top, run.top), max(bottom, run.bottom)
            if count == end:
                width = whole - _trailing_tracking(run)
        self.text, self.missing, self.width, self.gap = text, missing, width, whole - width
        self.size, self.top, self.bottom = size, top, bottom
        if alike and len(runs) > 1:
            merged = ShapedRun(words, font, shaper, whole, top, bottom, text, readable, "", missing)
            self.merged = (merged,)


def _trailing_tracking(run: ShapedRun) -> float:
    """The tracking after a run's last letter, which would push a centred line off centre."""
    style = run.shaper.style
    if not style.tracking or run.icon or run.script in CURSIVE_SCRIPTS:
        return 0
    return style.tracking * style.size if run.words[0].glyphs else 0


class FontChooser(Protocol):
    """What a shaper needs of `FontLibrary`, which makes the shapers."""

    def primary_font(self, style: Style) -> Font: ...
    def choose_font(self, cluster: str, style: Style) -> Font | Icon | None: ...


class Shaper:
    """Shapes text in one style and direction, and caches the chunks of each word."""

    def __init__(self, library: FontChooser, style: Style, link: str | None, level: int) -> None:
        self.library = library
        self.style = style
        self.size = style.size
        self.link = link
        self.level = level
        self.font = library.primary_font(style)
        self.shaped_tokens: dict[str, tuple[Chunk, ...]] = {}
        self.shape_icon = cache(self._shape_icon)
        self.scaled_style = cache(self._scale_style)
        self._known_characters = {" "}  # characters known to be in the shaper's own font
        space_font = self.font if self.font.has_glyph(" ") else library.primary_font(Style())
        self._space = self.shape(" ", space_font, "Latn")

    def _scale_style(self, scale: float) -> Style:
        style = self.style
        return style._replace(size=style.size * scale, outline_width=style.outline_width * scale)

    def shape_token(self, token: str) -> tuple[Chunk, ...]:
        """Shape a word and the spaces after it into chunks."""
        word = token.rstrip(" ")
        if self._known_characters.issuperset(word) and _UNBREAKABLE_ASCII.fullmatch(token):
            spaces = [self._space] * (len(token) - len(word))
            chunks: tuple[Chunk, ...] = (Chunk([self.shape(word, self.font, "Latn"), *spaces]),)
        else:
            parts = list(_split_at_breaks(token))
            afters = [*(part[0] for part in parts[1:]), ""]
            chunks = tuple(map(Chunk, map(self._shape_part, parts, afters)))
        self.shaped_tokens[token] = chunks
        return chunks

    def _shape_icon(self, icon: Icon) -> Chunk:
        return Chunk([self._icon_run(icon, _ICON_HEIGHT, f"{{{icon.name}}}")])

    def shape_hyphen(self) -> ShapedRun:
        return next(self._shape_clusters(["-"]))

    def shape(
        self,
        text: str,
        font: Font,
        script: str,
        missing: str = "",
        context: tuple[str, str] = ("", ""),
        features: tuple[str, ...] = (),
    ) -> ShapedRun:
        """Shape one run. `features` are added to the style's."""
        style, size, rtl = self.style, self.size, self.level % 2 == 1
        # Few fonts have the no-break hyphen, or a no-break space as wide as their space.
        spelt = text.replace("\u2011", "-").replace("\u00a0", " ")
        features += style.features
        word = font.shape(spelt, script, rtl, style.language, features, style.tracking, context)
        top, bottom = font.word_extent(word)
        width, top, bottom = word.width * size, top * size, bottom * size
        return ShapedRun((word,), font, self, width, top, bottom, text, word.text, script, missing)

    def _icon_run(self, icon: Icon, height: float, name: str) -> ShapedRun:
        size = self.style.size
        middle, half = self.font.cap_height * size / 2, height * size / 2
        width = (height * icon.aspect + 2 * ICON_MARGIN) * size
        top, bottom = half + middle, half - middle
        return ShapedRun((), self.font, self, width, top, bottom, ICON_PLACEHOLDER, name, icon=icon)

    def _shape_part(self, letters: list[str], after: str) -> list[ShapedRun]:
        """Shape a chunk's letters, halving the first of two full-width stops or brackets."""
        runs: list[ShapedRun] = []
        start = 0
        for place, (letter, following) in enumerate(pairwise([*letters, after])):
            if letter in _WIDE_CLOSING and following in _WIDE_CLOSING | _WIDE_OPENING:
                runs += self._shape_clusters(letters[start:place])
                mark = next(self._shape_clusters([letter]))
                runs.append(self.shape(letter, mark.font, "Hani", mark.missing, features=("halt",)))
                start = place + 1
        return [*runs, *self._shape_clusters(letters[start:])]

    def _shape_clusters(self, letters: list[str]) -> Iterator[ShapedRun]:
        for (source, script, blank), group in groupby(self._choose_fonts(letters), lambda x: x[1:]):
            texts = [found[0] for found in group]
            if isinstance(source, Icon):
                yield from (self._icon_run(source, _EMOJI_HEIGHT, source.name) for _ in texts)
            elif source is None:
                text = "".join(texts)
                font = self.library.primary_font(Style())  # its box for a missing glyph shows
                visible = visible_text(text)
                lacking = "".join(c for c in visible if not font.has_glyph(c))
                yield self.shape(text, font, script, lacking or visible)
            elif blank:
                yield from (self.shape(text, source, script) for text in texts)
            else:
                for start in range(0, len(texts), _MAX_RUN_CLUSTERS):
                    text = "".join(texts[start : start + _MAX_RUN_CLUSTERS])
                    yield self.shape(text, source, script)

    def _choose_fonts(
        self, letters: list[str]
    ) -> Iterator[tuple[str, Font | Icon | None, str, bool]]:
        """Each cluster with what prints it, its script, and whether it is a space."""
        script = next(filter(None, (script_of(letter[0]) for letter in letters)), "Latn")
        beside = self._space.font
        for letter in letters:
            readable = visible_text(letter)
            if not readable or readable.isspace():
                yield letter, beside, script, bool(readable)
                continue
            script = script_of(letter[0]) or script
            source = self.library.choose_font(letter.replace("\u2011", "-"), self.style)
            if source is None and len(readable) > 1 and category(readable[0]) in ("So", "Sm", "Cn"):
                # An emoji too new to have a picture of its own prints as its parts.
                yield from self._choose_fonts(list(readable))
                continue
            if isinstance(source, Font):
                if source is self.font and len(letter) == 1:
                    self._known_characters.add(letter)
                # A space suits the letters before it, which may be of a wider script.
                if readable[0].isalpha() and script != "Latn" and source.has_glyph(" "):
                    beside = source
            yield letter, source, script, False


def _split_at_breaks(token: str) -> Iterator[list[str]]:
    """Split a token's clusters wherever a line may end."""
    letters = split_clusters(token)
    # For breaking, an emoji is an icon.
    plain = [ICON_PLACEHOLDER if is_color_emoji(letter) else letter for letter in letters]
    start, offset, word_breaks = 0, 0, find_word_breaks(token)
    for place in range(1, len(letters)):
        offset += len(letters[place - 1])
        before, after = plain[max(place - 3, 0) : place], plain[place : place + 3]
        if offset in word_breaks or may_break("".join(before), "".join(after)):
            yield letters[start:place]
            start = place
    yield letters[start:]
