"""The fonts of an SVG's text: chosen as for a card's text, and handed to the converter."""

import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element

import uharfbuzz as hb

from pnp.files.cache import cached, digest
from pnp.findings import InputError
from pnp.svg.document import Properties, SvgDocument, font_size
from pnp.svg.measures import read_length
from pnp.svg.reader import describe_element
from pnp.text.fallback import missing_glyph_hint
from pnp.text.font import Font
from pnp.text.library import FontLibrary
from pnp.text.model import Style
from pnp.text.unicode import split_clusters

_GENERIC = {"serif": "Crimson Text", "monospace": "Source Code Pro"}
_GENERIC |= dict.fromkeys(
    ("sans-serif", "sans", "system-ui", "cursive", "fantasy"), "Source Sans 3"
)
_WEIGHTS = {"bold": 700, "bolder": 700, "lighter": 300}


class SvgFonts:
    """The fonts that one SVG's text is set in, and the characters used of each."""

    def __init__(self, document: SvgDocument, library: FontLibrary) -> None:
        self._document, self.library = document, library
        self._used = defaultdict[Font, set[str]](set)

    def style(self, properties: Properties, element: Element) -> Style:
        names = [name.strip(" \t\n'\"") for name in properties.get("font-family", "").split(",")]
        wanted = [name for name in names if name and name.lower() not in _GENERIC]
        found, problems = [], []
        for name in filter(None, names):
            try:
                self.library.require(name := _GENERIC.get(name.lower(), name))
                found.append(name)
            except InputError as problem:
                problems.append(problem)
        size, weight = font_size(properties), properties.get("font-weight", "")
        if axis := re.search(r"wght\W+([\d.]+)", properties.get("font-variation-settings", "")):
            weight = axis[1]
        style = Style(
            tuple(found),
            size,
            _WEIGHTS.get(weight) or round(read_length(weight, default=400)),
            properties.get("font-style", "").startswith(("italic", "oblique")),
            tracking=read_length(properties.get("letter-spacing"), size, size) / (size or 1),
        )
        if wanted and len(problems) == len(wanted):
            family = self.library.primary_font(style).family
            message = f"{describe_element(element)} is set in {family}, as {problems[-1]}"
            self._document.warn("missing-font", message, wanted[-1])
        return style

    def split(self, text: str, style: Style, element: Element) -> Iterator[tuple[Font, str]]:
        """Cut the text into runs, each in the first font that has its characters."""
        font, chosen = self.library.primary_font(style), []
        for cluster in split_clusters(text):
            found = font if cluster.isspace() else self.library.choose_font(cluster, style)
            if isinstance(found, Font):
                font = found
            else:
                hint = "place it as a picture" if found else missing_glyph_hint(cluster[0])
                message = f"no font has {cluster} for {describe_element(element)}; {hint}"
                self._document.warn("missing-glyph", message, cluster)
            chosen.append((font, cluster))
        for each, run in groupby(chosen, lambda pair: pair[0]):
            yield each, "".join(cluster for _, cluster in run)

    def use(self, font: Font, text: str) -> dict[str, str]:
        """Note that the font sets this text, and give the attributes that name it."""
        self._used[font].update(text, " ")
        family = _family_name(font)
        return {"font-family": family, "font-weight": "normal", "font-style": "normal"}

    def files(self) -> list[bytes]:
        return [_font_file(font, "".join(sorted(used))) for font, used in self._used.items()]

    def shapes(self) -> str:
        """Hash the letters' outlines. Print records hold this, so it must stay as it is."""
        outlines = (
            [
                round(number * 200 / font.units)
                for _, *numbers in font.outline(glyph)
                for number in numbers
            ]
            for font, used in self._used.items()
            for character in sorted(used)
            if (glyph := font.hb_font.get_nominal_glyph(ord(character)))
        )
        return hashlib.sha256(repr(list(outlines)).encode()).hexdigest()[:16] if self._used else ""


def _family_name(font: Font) -> str:
    """A name that only this font at this weight has."""
    return f"{re.sub('[^A-Za-z]', '', font.name)[:20]}X{font.key[:6]}X"


def _font_file(font: Font, characters: str) -> bytes:
    return cached(
        "fonts", digest("for svg", font.key, characters), lambda: _subset(font, characters)
    )


def _subset(font: Font, characters: str) -> bytes:
    """Make a font of just these characters, at one weight, with any synthetic style drawn in."""
    from fontTools.ttLib import TTFont

    face, request = font.typeface.hb_face, hb.SubsetInput()
    request.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.SET_OVERLAPS_FLAG
    request.unicode_set.update(map(ord, characters))
    for tag, value in font.axes.items():
        request.pin_axis_location(face, tag, value)
    try:
        plan = hb.SubsetPlan(face, request)
        file = TTFont(io.BytesIO(plan.execute().blob.data), recalcTimestamp=False)
        if font.synthetic_bold or font.synthetic_italic:
            _redraw_glyphs(file, font, plan.old_to_new_glyph_mapping)
        file["name"].names = []
        for number in 1, 4, 6:
            file["name"].setName(_family_name(font), number, 3, 1, 0x409)
        file.save(saved := io.BytesIO())
    except Exception as failure:  # fontTools has no one error for a faulty font
        message = f"the font {font.family} is damaged and can't be printed; download it again"
        raise InputError("missing-font", message) from failure
    return saved.getvalue()


def _redraw_glyphs(file: Any, font: Font, numbers: Any) -> None:
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names, glyphs, metrics = file.getGlyphOrder(), {}, {}
    for old, new in numbers.items():
        pen = TTGlyphPen(None)
        font.hb_font.draw_glyph_with_pen(old, Cu2QuPen(pen, font.units / 2000))
        glyphs[names[new]] = glyph = pen.glyph()
        left = min((x for x, _ in glyph.coordinates), default=0)
        metrics[names[new]] = round(font.advance(old) * font.units), round(left)
    for tag in {"CFF ", "CFF2"} & set(file.keys()):
        del file[tag]
    file.sfntVersion = "\0\1\0\0"
    builder = FontBuilder(font=file)
    builder.isTTF = True
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupMaxp()
