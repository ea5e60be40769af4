"""A typeface at one weight and slant: its measurements, its shaping and its outlines."""

from functools import cache, cached_property
from itertools import pairwise

import uharfbuzz as hb

from pnp.assets.svg_path import OutlinePen
from pnp.files.cache import digest
from pnp.geometry import Outline
from pnp.text.glyphs import Glyph, Word
from pnp.text.typeface import Typeface
from pnp.text.unicode import CURSIVE_SCRIPTS, searchable_text

_SYNTHETIC_SLANT = 0.2  # about 11 degrees
_SYNTHETIC_BOLD = (0.034, 0.014)  # in em, across and up
_LIGATURES_OFF = 0.03  # tracking, in em, from which a ligature would stand out as a tight pair


class Font:
    """A typeface as near to a weight and slant as it goes; missing bold or italics are synthetic.

    Measurements are in em. Fonts with the same content are equal, and `key` names that content.
    """

    def __init__(self, typeface: Typeface, weight: float = 400, italic: bool = False) -> None:
        self.typeface = typeface
        self.family = typeface.family
        self.weight = min(max(weight, typeface.min_weight), typeface.max_weight)
        self.italic = italic or typeface.italic
        self.axes = _variation_axes(typeface, self.weight, italic)
        self.synthetic_bold = weight >= 600 and self.weight <= 500
        leans = typeface.italic or self.axes.get("ital") or self.axes.get("slnt")
        self.synthetic_italic = italic and not leans
        self.key = digest(
            typeface.digest, sorted(self.axes.items()), self.synthetic_bold, self.synthetic_italic
        )
        self.units: int = typeface.hb_face.upem
        self.hb_font = hb.Font(typeface.hb_face)
        self.hb_font.set_variations(self.axes)
        if self.synthetic_bold:
            self.hb_font.synthetic_bold = (*_SYNTHETIC_BOLD, False)
        if self.synthetic_italic:
            self.hb_font.synthetic_slant = _SYNTHETIC_SLANT
        self.shape = cache(self._shape)
        self.glyph_extent = cache(self._glyph_extent)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Font) and other.key == self.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Font({self.name!r}, {self.key!r})"

    @cached_property
    def name(self) -> str:
        """The full name, such as `Source Sans 3 Bold Italic`."""
        weight = 700 if self.synthetic_bold else round(self.weight)
        named = {400: "", 700: "Bold"}.get(weight, str(weight))
        return " ".join(filter(None, (self.family, named, "Italic" if self.italic else "")))

    @cached_property
    def cap_height(self) -> float:
        """The height of capitals, measured because many free fonts state a wrong one or none."""
        glyphs = filter(None, map(self.hb_font.get_nominal_glyph, map(ord, "EHIKTZ")))
        heights = sorted(top for top, _ in map(self.glyph_extent, glyphs) if top > 0)
        return heights[len(heights) // 3] if heights else 0.7

    def has_glyph(self, character: str) -> bool:
        """Whether the character can be set as type; a colour font's pictures cannot."""
        glyph = self.hb_font.get_nominal_glyph(ord(character))
        if not glyph or character.isspace():
            return bool(glyph)
        if self.typeface.has_color:
            return bool(self.outline(glyph))
        # Free fonts often map the accents and digits they lack to a blank.
        return self.glyph_extent(glyph) != (0, 0) or character in "\u2800\u3164\uffa0"

    def _glyph_extent(self, glyph: int) -> tuple[float, float]:
        """How far a glyph reaches above the baseline, and below it."""
        box = self.hb_font.get_glyph_extents(glyph)
        if not box or abs(box.height) <= self.synthetic_bold * _SYNTHETIC_BOLD[1] * self.units + 1:
            return 0.0, 0.0
        return box.y_bearing / self.units, (-box.y_bearing - box.height) / self.units

    def word_extent(self, word: Word) -> tuple[float, float]:
        """How far a word's ink reaches above the baseline, and below it."""
        top = bottom = 0.0
        for glyph in word.glyphs:
            above, below = self.glyph_extent(glyph.id)
            top, bottom = max(top, above + glyph.dy), max(bottom, below - glyph.dy)
        return top, bottom

    def advance(self, glyph: int) -> float:
        """The glyph's width before any kerning."""
        return float(self.hb_font.get_glyph_h_advance(glyph) / self.units)

    def outline(self, glyph: int) -> Outline:
        """The glyph's contours in the font's `units`, y upward."""
        pen = OutlinePen()
        self.hb_font.draw_glyph_with_pen(glyph, pen)
        return tuple(pen.segments)

    def _shape(
        self,
        text: str,
        script: str = "Latn",
        rtl: bool = False,
        language: str | None = None,
        features: tuple[str, ...] = (),
        tracking: float = 0,
        context: tuple[str, str] = ("", ""),
    ) -> Word:
        """Shape text in one script into glyphs. `context` is what its ends may join on to.

        The first glyph of each cluster carries the cluster's text, and the others none.
        """
        if script in CURSIVE_SCRIPTS and not text.isspace():
            tracking = 0
        before, after = context
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, before + text + after)), len(before), len(text))
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.script = script
        buffer.language = language or "und"  # never the machine's own
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        wanted = {"liga": False, "clig": False} if abs(tracking) >= _LIGATURES_OFF else {}
        wanted |= {tag.lstrip("+-"): not tag.startswith("-") for tag in features}
        hb.shape(self.hb_font, buffer, wanted)
        return Word(searchable_text(text), self._read_glyphs(buffer, before + text, tracking))

    def _read_glyphs(self, buffer: hb.Buffer, text: str, tracking: float) -> tuple[Glyph, ...]:
        infos, units = buffer.glyph_infos, self.units
        if not infos:
            return ()
        clusters = [info.cluster for info in infos]
        if not tracking and text.isascii() and clusters == list(range(len(text))):
            texts = dict(enumerate(text))  # the usual case, and much quicker
        else:
            bounds = pairwise([*sorted(set(clusters)), len(text)])
            texts = {first: searchable_text(text[first:last]) for first, last in bounds}
        glyphs = []
        places = zip(infos, buffer.glyph_positions, clusters, [*clusters[1:], -1], strict=True)
        for info, place, cluster, following in places:
            advance = place.x_advance / units + (tracking if cluster != following else 0)
            dx, dy = place.x_offset / units, place.y_offset / units
            glyphs.append(Glyph(info.codepoint, advance, dx, dy, texts.pop(cluster, "")))
        return tuple(glyphs)


def _variation_axes(typeface: Typeface, weight: float, italic: bool) -> dict[str, float]:
    wanted = {"wght": weight, "wdth": typeface.width}
    axes = typeface.hb_face.axis_infos
    if italic and not typeface.italic:
        wanted |= {"ital": 1} if any(axis.tag == "ital" for axis in axes) else {"slnt": -12}
    return {
        a.tag: float(min(max(wanted.get(a.tag, a.default_value), a.min_value), a.max_value))
        for a in axes
    }
