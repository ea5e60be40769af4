"""Text shaped into pieces of one font, and gathered into chunks that a line keeps whole."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from pnp.assets.art import Icon
from pnp.text.breaks import SPACES, may_break
from pnp.text.emoji import is_color_emoji
from pnp.text.font import Font
from pnp.text.library import FontLibrary
from pnp.text.model import Style, Word
from pnp.text.unicode import (
    CURSIVE_SCRIPTS,
    ICON_PLACEHOLDER,
    script_of,
    split_clusters,
    visible_text,
)

ICON_HEIGHT = 0.95  # in em
EMOJI_HEIGHT = 1.05
ICON_MARGIN = 0.04  # on either side, so that an icon never touches its neighbour
_UNBREAKABLE_ASCII = re.compile(r"[!-,.0-~]{1,100} *")  # ASCII with nowhere to break
_WIDE_CLOSING, _WIDE_OPENING = frozenset("、。，．」』）】〕》〉"), frozenset("「『（【〔《〈")
_MAX_RUN_CLUSTERS = (
    100  # clusters in a piece, so that cutting an endless word doesn't shape it all again
)


@dataclass(slots=True, eq=False)
class ShapedRun:
    """Words in one font, or an icon. Lengths are points at full size; `top` and `bottom` are ink.

    `text` is as typed, with `ICON_PLACEHOLDER` for an icon, and `reading_text` as a reader would give it.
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
    """What lies between two chances to break. A line that ends here sets only `solid`.

    `fused` is all the pieces, made into one if they share a font, which halves a line's work.
    """

    __slots__ = (
        "bottom",
        "fused",
        "gap",
        "missing",
        "pieces",
        "size",
        "solid",
        "text",
        "top",
        "width",
    )

    def __init__(self, pieces: Sequence[ShapedRun]) -> None:
        self.pieces = self.fused = tuple(pieces)
        count = len(pieces)
        while count and not pieces[count - 1].text.strip(SPACES):
            count -= 1
        self.solid = self.pieces[:count]
        first = pieces[0]
        words: tuple[Word, ...] = ()
        text = shown = missing = ""
        whole = solid = size = top = bottom = 0.0
        alike = True
        for piece in pieces:
            whole += piece.width
            text += piece.text
            shown += piece.reading_text
            missing += piece.missing
            words += piece.words
            if piece.shaper is not first.shaper or piece.font is not first.font or piece.icon:
                alike = False
            if piece.shaper.size > size:
                size = piece.shaper.size
            if piece.top > top:
                top = piece.top
            if piece.bottom > bottom:
                bottom = piece.bottom
            count -= 1
            if count == 0:
                solid = whole - _trailing_tracking(piece)
        self.text, self.missing, self.width, self.gap = text, missing, solid, whole - solid
        self.size, self.top, self.bottom = size, top, bottom
        if alike and len(pieces) > 1:
            fused = ShapedRun(
                words, first.font, first.shaper, whole, top, bottom, text, shown, "", missing
            )
            self.fused = (fused,)


def _trailing_tracking(piece: ShapedRun) -> float:
    """The tracking after a piece's last letter, which would push a centred line off centre."""
    style = piece.shaper.style
    if not style.tracking or piece.icon or piece.script in CURSIVE_SCRIPTS:
        return 0
    return style.tracking * style.size if piece.words[0].glyphs else 0


class Shaper:
    """Writes in one style and direction, and remembers the chunks of all it has written."""

    def __init__(self, library: FontLibrary, style: Style, link: str | None, level: int) -> None:
        self.library = library
        self.style = style
        self.size = style.size
        self.link = link
        self.level = level
        self.font = library.primary_font(style)
        self.shaped_tokens: dict[str, tuple[Chunk, ...]] = {}
        self._icons: dict[Icon, Chunk] = {}
        self._styles = {1.0: style}
        self._known_characters = {" "}  # characters known to be in the pen's own font
        self._space = self.shape(
            " ", self.font if self.font.has_glyph(" ") else self._default_font(), "Latn"
        )

    def scaled_style(self, scale: float) -> Style:
        if scale not in self._styles:
            size, reach = self.style.size * scale, self.style.outline_width * scale
            self._styles[scale] = self.style._replace(size=size, outline_width=reach)
        return self._styles[scale]

    def shape_token(self, token: str) -> tuple[Chunk, ...]:
        """The chunks of a word and the spaces after it."""
        word = token.rstrip(" ")
        if self._known_characters.issuperset(word) and _UNBREAKABLE_ASCII.fullmatch(token):
            spaces = [self._space] * (len(token) - len(word))
            chunks: tuple[Chunk, ...] = (Chunk([self.shape(word, self.font, "Latn"), *spaces]),)
        else:
            parts = list(_split_at_breaks(token))
            afters = [*(part[0] for part in parts[1:]), ""]
            pairs = zip(parts, afters, strict=True)
            chunks = tuple(
                Chunk(self._shape_with_narrow_punctuation(part, after)) for part, after in pairs
            )
        self.shaped_tokens[token] = chunks
        return chunks

    def shape_icon(self, icon: Icon) -> Chunk:
        if icon not in self._icons:
            self._icons[icon] = Chunk([self._icon_run(icon, ICON_HEIGHT, f"{{{icon.name}}}")])
        return self._icons[icon]

    def shape_hyphen(self) -> ShapedRun:
        return next(self._shape_clusters(["-"]))

    def shape(
        self,
        text: str,
        font: Font,
        script: str,
        missing: str = "",
        context: tuple[str, str] = ("", ""),
        *,
        features: tuple[str, ...] = (),
    ) -> ShapedRun:
        """One piece. `features` are added to the style's."""
        style, size, rtl = self.style, self.size, self.level % 2 == 1
        spelt = text if text.isascii() else _replace_no_break_characters(text)
        features += style.features
        word = font.shape(spelt, script, rtl, style.language, features, style.tracking, context)
        top, bottom = font.word_extent(word)
        width, top, bottom = word.width * size, top * size, bottom * size
        return ShapedRun((word,), font, self, width, top, bottom, text, word.text, script, missing)

    def _default_font(self) -> Font:
        return self.library.primary_font(Style())

    def _icon_run(self, icon: Icon, height: float, shown: str) -> ShapedRun:
        size = self.style.size
        middle, half = self.font.cap_height * size / 2, height * size / 2
        width = (height * icon.aspect + 2 * ICON_MARGIN) * size
        top, bottom = half + middle, half - middle
        return ShapedRun(
            (), self.font, self, width, top, bottom, ICON_PLACEHOLDER, shown, icon=icon
        )

    def _shape_with_narrow_punctuation(self, letters: list[str], after: str) -> list[ShapedRun]:
        """The pieces, with the first of two full-width stops or brackets at half its width."""
        pieces: list[ShapedRun] = []
        start = 0
        for place, (letter, following) in enumerate(pairwise([*letters, after])):
            if letter in _WIDE_CLOSING and following in _WIDE_CLOSING | _WIDE_OPENING:
                *before, mark = (
                    *self._shape_clusters(letters[start:place]),
                    *self._shape_clusters([letter]),
                )
                half = self.shape(letter, mark.font, "Hani", mark.missing, features=("halt",))
                pieces += [*before, half]
                start = place + 1
        return [*pieces, *self._shape_clusters(letters[start:])]

    def _shape_clusters(self, letters: list[str]) -> Iterator[ShapedRun]:
        for (source, script, blank), group in groupby(self._choose_fonts(letters), lambda x: x[1:]):
            texts = [found[0] for found in group]
            if isinstance(source, Icon):
                yield from (self._icon_run(source, EMOJI_HEIGHT, source.name) for _ in texts)
            elif source is None:
                text = "".join(texts)
                font = self._default_font()  # whose box for a missing glyph can be seen
                lacking = "".join(
                    c for c in visible_text(text) if not font.has_glyph(c)
                ) or visible_text(text)
                yield self.shape(text, font, script, lacking)
            elif blank:
                yield from (self.shape(text, source, script) for text in texts)
            else:
                for start in range(0, len(texts), _MAX_RUN_CLUSTERS):
                    yield self.shape(
                        "".join(texts[start : start + _MAX_RUN_CLUSTERS]), source, script
                    )

    def _choose_fonts(
        self, letters: list[str]
    ) -> Iterator[tuple[str, Font | Icon | None, str, bool]]:
        """Each cluster with what prints it, its script, and whether it is a space."""
        script = next(filter(None, (script_of(letter[0]) for letter in letters)), "Latn")
        beside = self._space.font
        for letter in letters:
            shown = visible_text(letter)
            if not shown or shown.isspace():
                yield letter, beside, script, bool(shown)
                continue
            script = script_of(letter[0]) or script
            source = self.library.choose_font(letter.replace("\u2011", "-"), self.style)
            if source is None and len(shown) > 1 and _is_symbol(shown):
                # An emoji too new to have a picture of its own prints as its parts.
                yield from self._choose_fonts(list(shown))
                continue
            if isinstance(source, Font):
                if source is self.font and len(letter) == 1:
                    self._known_characters.add(letter)
                # A space suits the letters before it, which may be of a wider script.
                if shown[0].isalpha() and script != "Latn" and source.has_glyph(" "):
                    beside = source
            yield letter, source, script, False


def _is_symbol(cluster: str) -> bool:
    return unicodedata.category(cluster[0]) in ("So", "Sm", "Cn")


def _replace_no_break_characters(text: str) -> str:
    """Few fonts have the no-break hyphen, or a no-break space as wide as their space."""
    return text.replace("\u2011", "-").replace("\u00a0", " ")


def _split_at_breaks(token: str) -> Iterator[list[str]]:
    """A token's clusters, divided wherever a line may end."""
    letters = split_clusters(token)
    # For breaking, an emoji is an icon.
    plain = [ICON_PLACEHOLDER if is_color_emoji(letter) else letter for letter in letters]
    start = 0
    for place in range(1, len(letters)):
        before, after = plain[max(place - 3, 0) : place], plain[place : place + 3]
        if may_break("".join(before), "".join(after)):
            yield letters[start:place]
            start = place
    yield letters[start:]


def get_shaper(
    library: FontLibrary, style: Style, link: str | None = None, level: int = 0
) -> Shaper:
    key = (style, link, level)
    pen = library.shapers.get(key)
    if pen is None:
        pen = library.shapers[key] = Shaper(library, style, link, level)
    return pen
