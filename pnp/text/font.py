"""One face at one weight: its measurements, its shaping and its outlines."""

from functools import cached_property
from itertools import pairwise

import uharfbuzz as hb

from pnp.assets.cache import digest
from pnp.assets.paths import Pen
from pnp.geometry import Outline
from pnp.text.characters import CURSIVE, searchable
from pnp.text.model import Glyph, Word
from pnp.text.typeface import Typeface

_SLANT = 0.2  # of made-up italics: about 11 degrees
_THICKEN = (0.034, 0.014)  # of made-up bold, in em, across and up
_LIGATURES_OFF = 0.03  # tracking, in em, from which a ligature would stand out as a tight pair


class Font:
    """A typeface as near to a weight and slant as it goes; bold or italics it lacks are made up.

    Measurements are in em. Fonts with the same content are equal, and `key` names that content.
    """

    def __init__(self, typeface: Typeface, weight: float = 400, italic: bool = False) -> None:
        self.typeface = typeface
        self.family = typeface.family
        self.weight = min(max(weight, typeface.lightest), typeface.boldest)
        self.italic = italic or typeface.italic
        self.axes = _axes(typeface, self.weight, italic)
        self.thickened = weight >= 600 and self.weight <= 500
        leans = typeface.italic or self.axes.get("ital") or self.axes.get("slnt")
        self.slanted = italic and not leans
        self.key = digest(typeface.digest, sorted(self.axes.items()), self.thickened, self.slanted)
        self.units: int = typeface.face.upem
        self.shaper = hb.Font(typeface.face)
        self.shaper.set_variations(self.axes)
        if self.thickened:
            self.shaper.synthetic_bold = (*_THICKEN, False)
        if self.slanted:
            self.shaper.synthetic_slant = _SLANT
        self._hash = hash(self.key)
        self._words: dict[tuple[object, ...], Word] = {}
        self._ink: dict[int, tuple[float, float]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Font) and other.key == self.key

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return f"Font({self.name!r}, {self.key!r})"

    @cached_property
    def name(self) -> str:
        """Such as `Source Sans 3 Bold Italic`."""
        weight = 700 if self.thickened else round(self.weight)
        named = {400: "", 700: "Bold"}.get(weight, str(weight))
        return " ".join(filter(None, (self.family, named, "Italic" if self.italic else "")))

    @cached_property
    def cap_height(self) -> float:
        # Measured, because many free fonts state a wrong height or none.
        heights = sorted(filter(None, map(self._height, "EHIKTZ")))
        return heights[len(heights) // 3] if heights else 0.7

    @cached_property
    def x_height(self) -> float:
        return self._height("x") or self.cap_height * 0.72

    def _height(self, letter: str) -> float:
        glyph = self.shaper.get_nominal_glyph(ord(letter))
        return max(self.ink(glyph)[0], 0) if glyph else 0

    def has(self, character: str) -> bool:
        """Whether the character can be set as type; a colour font's pictures cannot."""
        glyph = self.shaper.get_nominal_glyph(ord(character))
        if not glyph or character.isspace():
            return bool(glyph)
        if self.typeface.colored:
            return bool(self.outline(glyph))
        # Free fonts often map the accents and digits they lack to a blank.
        return self.ink(glyph) != (0, 0) or character in "\u2800\u3164\uffa0"

    def ink(self, glyph: int) -> tuple[float, float]:
        """How far a glyph reaches above the baseline, and below it."""
        if glyph not in self._ink:
            box = self.shaper.get_glyph_extents(glyph)
            inked = box and abs(box.height) > self.thickened * _THICKEN[1] * self.units + 1
            top, bottom = (box.y_bearing, -box.y_bearing - box.height) if inked else (0, 0)
            self._ink[glyph] = top / self.units, bottom / self.units
        return self._ink[glyph]

    def reach(self, word: Word) -> tuple[float, float]:
        """How far a word's ink reaches above the baseline, and below it."""
        top = bottom = 0.0
        known = self._ink
        for glyph, _, _, rise, _ in word.glyphs:
            above, below = known.get(glyph) or self.ink(glyph)
            if above + rise > top:
                top = above + rise
            if below - rise > bottom:
                bottom = below - rise
        return top, bottom

    def advance(self, glyph: int) -> float:
        """The glyph's width before any kerning."""
        return float(self.shaper.get_glyph_h_advance(glyph) / self.units)

    def outline(self, glyph: int) -> Outline:
        """The glyph's contours in the font's `units`, y upward."""
        pen = Pen()
        self.shaper.draw_glyph_with_pen(glyph, pen)
        return tuple(pen.segments)

    def shape(
        self,
        text: str,
        script: str = "Latn",
        rtl: bool = False,
        language: str | None = None,
        features: tuple[str, ...] = (),
        tracking: float = 0,
        context: tuple[str, str] = ("", ""),
    ) -> Word:
        """The glyphs for text in one script. `context` is what its ends may join on to.

        The first glyph of each cluster carries the cluster's text, and the others none.
        """
        key = (text, script, rtl, language, features, tracking, context)
        if key in self._words:
            return self._words[key]
        if script in CURSIVE and not text.isspace():
            tracking = 0
        before, after = context
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, before + text + after)), len(before), len(text))
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.script = script
        buffer.language = language or "und"  # never the machine's own
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        wanted = {"liga": False, "clig": False} if abs(tracking) >= _LIGATURES_OFF else {}
        for tag in features:
            wanted[tag.lstrip("+-")] = not tag.startswith("-")
        hb.shape(self.shaper, buffer, wanted)
        glyphs = self._glyphs(buffer, before + text, tracking)
        word = self._words[key] = Word(searchable(text), glyphs)
        return word

    def _glyphs(self, buffer: hb.Buffer, text: str, tracking: float) -> tuple[Glyph, ...]:
        infos, units = buffer.glyph_infos, self.units
        if not infos:
            return ()
        clusters = [info.cluster for info in infos]
        if not tracking and text.isascii() and clusters == list(range(len(text))):
            return tuple(
                [
                    Glyph(
                        info.codepoint,
                        p.x_advance / units,
                        p.x_offset / units,
                        p.y_offset / units,
                        letter,
                    )
                    for info, p, letter in zip(infos, buffer.glyph_positions, text, strict=True)
                ]
            )
        texts = {
            first: searchable(text[first:last])
            for first, last in pairwise([*sorted(set(clusters)), len(text)])
        }
        return tuple(
            Glyph(
                info.codepoint,
                place.x_advance / units + (tracking if cluster != following else 0),
                place.x_offset / units,
                place.y_offset / units,
                texts.pop(cluster, ""),
            )
            for info, place, cluster, following in zip(
                infos, buffer.glyph_positions, clusters, [*clusters[1:], -1], strict=True
            )
        )


def _axes(typeface: Typeface, weight: float, italic: bool) -> dict[str, float]:
    wanted = {"wght": weight, "wdth": typeface.width}
    tags = {axis.tag for axis in typeface.face.axis_infos}
    if italic and not typeface.italic:
        wanted |= {"ital": 1} if "ital" in tags else {"slnt": -12}
    return {
        axis.tag: float(
            min(max(wanted.get(axis.tag, axis.default_value), axis.min_value), axis.max_value)
        )
        for axis in typeface.face.axis_infos
    }
