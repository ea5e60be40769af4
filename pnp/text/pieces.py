"""Text shaped into pieces of one font, and gathered into chunks that a line keeps whole."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from pnp.assets.art import Icon
from pnp.text.breaks import SPACES, may_break
from pnp.text.characters import CURSIVE, OBJECT, clusters, script_of, visible
from pnp.text.emoji import wants_color
from pnp.text.font import Font
from pnp.text.library import FontLibrary
from pnp.text.model import Style, Word

ICON_HEIGHT = 0.95  # in em
EMOJI_HEIGHT = 1.05
ICON_MARGIN = 0.04  # on either side, so that an icon never touches its neighbour
_PLAIN = re.compile(r"[!-,.0-~]{1,100} *")  # ASCII with nowhere to break
_WIDE_CLOSING, _WIDE_OPENING = frozenset("、。，．」』）】〕》〉"), frozenset("「『（【〔《〈")
_LONGEST = 100  # clusters in a piece, so that cutting an endless word doesn't shape it all again


@dataclass(slots=True, eq=False)
class Piece:
    """Words in one font, or an icon. Lengths are points at full size; `top` and `bottom` are ink.

    `text` is as typed, with `OBJECT` for an icon, and `shown` as a reader would give it.
    """

    words: tuple[Word, ...]
    font: Font
    pen: "Pen"
    width: float
    top: float
    bottom: float
    text: str
    shown: str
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

    def __init__(self, pieces: Sequence[Piece]) -> None:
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
            shown += piece.shown
            missing += piece.missing
            words += piece.words
            if piece.pen is not first.pen or piece.font is not first.font or piece.icon:
                alike = False
            if piece.pen.size > size:
                size = piece.pen.size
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
            fused = Piece(
                words, first.font, first.pen, whole, top, bottom, text, shown, "", missing
            )
            self.fused = (fused,)


def _trailing_tracking(piece: Piece) -> float:
    """The tracking after a piece's last letter, which would push a centred line off centre."""
    style = piece.pen.style
    if not style.tracking or piece.icon or piece.script in CURSIVE:
        return 0
    return style.tracking * style.size if piece.words[0].glyphs else 0


class Pen:
    """Writes in one style and direction, and remembers the chunks of all it has written."""

    def __init__(self, library: FontLibrary, style: Style, link: str | None, level: int) -> None:
        self.library = library
        self.style = style
        self.size = style.size
        self.link = link
        self.level = level
        self.font = library.font(style)
        self.written: dict[str, tuple[Chunk, ...]] = {}
        self._icons: dict[Icon, Chunk] = {}
        self._styles = {1.0: style}
        self._own = {" "}  # characters known to be in the pen's own font
        self._space = self.shape(" ", self.font if self.font.has(" ") else self._default(), "Latn")

    def scaled(self, scale: float) -> Style:
        if scale not in self._styles:
            size, reach = self.style.size * scale, self.style.outline_width * scale
            self._styles[scale] = self.style._replace(size=size, outline_width=reach)
        return self._styles[scale]

    def write(self, token: str) -> tuple[Chunk, ...]:
        """The chunks of a word and the spaces after it."""
        word = token.rstrip(" ")
        if self._own.issuperset(word) and _PLAIN.fullmatch(token):
            spaces = [self._space] * (len(token) - len(word))
            chunks: tuple[Chunk, ...] = (Chunk([self.shape(word, self.font, "Latn"), *spaces]),)
        else:
            parts = list(_parts(token))
            afters = [*(part[0] for part in parts[1:]), ""]
            pairs = zip(parts, afters, strict=True)
            chunks = tuple(Chunk(self._closed_up(part, after)) for part, after in pairs)
        self.written[token] = chunks
        return chunks

    def icon(self, icon: Icon) -> Chunk:
        if icon not in self._icons:
            self._icons[icon] = Chunk([self._picture(icon, ICON_HEIGHT, f"{{{icon.name}}}")])
        return self._icons[icon]

    def hyphen(self) -> Piece:
        return next(self._pieces(["-"]))

    def shape(
        self,
        text: str,
        font: Font,
        script: str,
        missing: str = "",
        context: tuple[str, str] = ("", ""),
        *,
        features: tuple[str, ...] = (),
    ) -> Piece:
        """One piece. `features` are added to the style's."""
        style, size, rtl = self.style, self.size, self.level % 2 == 1
        spelt = text if text.isascii() else _respelt(text)
        features += style.features
        word = font.shape(spelt, script, rtl, style.language, features, style.tracking, context)
        top, bottom = font.reach(word)
        width, top, bottom = word.width * size, top * size, bottom * size
        return Piece((word,), font, self, width, top, bottom, text, word.text, script, missing)

    def _default(self) -> Font:
        return self.library.font(Style())

    def _picture(self, icon: Icon, height: float, shown: str) -> Piece:
        size = self.style.size
        middle, half = self.font.cap_height * size / 2, height * size / 2
        width = (height * icon.aspect + 2 * ICON_MARGIN) * size
        top, bottom = half + middle, half - middle
        return Piece((), self.font, self, width, top, bottom, OBJECT, shown, icon=icon)

    def _closed_up(self, letters: list[str], after: str) -> list[Piece]:
        """The pieces, with the first of two full-width stops or brackets at half its width."""
        pieces: list[Piece] = []
        start = 0
        for place, (letter, following) in enumerate(pairwise([*letters, after])):
            if letter in _WIDE_CLOSING and following in _WIDE_CLOSING | _WIDE_OPENING:
                *before, mark = *self._pieces(letters[start:place]), *self._pieces([letter])
                half = self.shape(letter, mark.font, "Hani", mark.missing, features=("halt",))
                pieces += [*before, half]
                start = place + 1
        return [*pieces, *self._pieces(letters[start:])]

    def _pieces(self, letters: list[str]) -> Iterator[Piece]:
        for (source, script, blank), group in groupby(self._sources(letters), lambda x: x[1:]):
            texts = [found[0] for found in group]
            if isinstance(source, Icon):
                yield from (self._picture(source, EMOJI_HEIGHT, source.name) for _ in texts)
            elif source is None:
                text = "".join(texts)
                font = self._default()  # whose box for a missing glyph can be seen
                lacking = "".join(c for c in visible(text) if not font.has(c)) or visible(text)
                yield self.shape(text, font, script, lacking)
            elif blank:
                yield from (self.shape(text, source, script) for text in texts)
            else:
                for start in range(0, len(texts), _LONGEST):
                    yield self.shape("".join(texts[start : start + _LONGEST]), source, script)

    def _sources(self, letters: list[str]) -> Iterator[tuple[str, Font | Icon | None, str, bool]]:
        """Each cluster with what prints it, its script, and whether it is a space."""
        script = next(filter(None, (script_of(letter[0]) for letter in letters)), "Latn")
        beside = self._space.font
        for letter in letters:
            shown = visible(letter)
            if not shown or shown.isspace():
                yield letter, beside, script, bool(shown)
                continue
            script = script_of(letter[0]) or script
            source = self.library.choose(letter.replace("\u2011", "-"), self.style)
            if source is None and len(shown) > 1 and _is_symbol(shown):
                # An emoji too new to have a picture of its own prints as its parts.
                yield from self._sources(list(shown))
                continue
            if isinstance(source, Font):
                if source is self.font and len(letter) == 1:
                    self._own.add(letter)
                # A space suits the letters before it, which may be of a wider script.
                if shown[0].isalpha() and script != "Latn" and source.has(" "):
                    beside = source
            yield letter, source, script, False


def _is_symbol(cluster: str) -> bool:
    return unicodedata.category(cluster[0]) in ("So", "Sm", "Cn")


def _respelt(text: str) -> str:
    """Few fonts have the no-break hyphen, or a no-break space as wide as their space."""
    return text.replace("\u2011", "-").replace("\u00a0", " ")


def _parts(token: str) -> Iterator[list[str]]:
    """A token's clusters, divided wherever a line may end."""
    letters = clusters(token)
    # For breaking, an emoji is an icon.
    plain = [OBJECT if wants_color(letter) else letter for letter in letters]
    start = 0
    for place in range(1, len(letters)):
        before, after = plain[max(place - 3, 0) : place], plain[place : place + 3]
        if may_break("".join(before), "".join(after)):
            yield letters[start:place]
            start = place
    yield letters[start:]


def pen_for(library: FontLibrary, style: Style, link: str | None = None, level: int = 0) -> Pen:
    key = (style, link, level)
    pen = library.pens.get(key)
    if pen is None:
        pen = library.pens[key] = Pen(library, style, link, level)
    return pen
