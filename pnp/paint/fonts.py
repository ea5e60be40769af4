"""Embed a font in a PDF: the codes that show its glyphs, and the subset that draws them.

Each code shows a whole cluster of glyphs, and maps to the cluster's text. So a search finds
ligatures, reordered vowels and stacked marks as they were typed, in any reader.
"""

import io
import re
import struct
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import uharfbuzz as hb

from pnp.files.cache import cached, digest
from pnp.findings import job_error
from pnp.paint.reportlab_adapter import PdfCanvas
from pnp.text.font import Font
from pnp.text.glyphs import Glyph, Word, split_glyph_clusters
from pnp.text.model import Run

_MAX_KERN = 0.08  # in em; readers take a wider step for the end of a word, so it joins the width
_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"STAT", b"MATH", b"kern", b"vhea", b"vmtx")
_COLOR_TABLES = (b"COLR", b"CPAL", b"SVG ", b"CBDT", b"CBLC", b"sbix")

PositionedGlyphs = tuple[tuple[int, int, int], ...]  # glyph, dx and dy, in the font's units
FontProgram = tuple[bytes, dict[PositionedGlyphs, int]]  # a TrueType file, and its glyph numbers


class GlyphCluster(NamedTuple):
    """What one code of an embedded font draws, and the text that it stands for."""

    glyphs: PositionedGlyphs
    text: str
    width: float  # in thousandths of an em


class EmbeddedFont:
    """A Type 0 font that grows as words are shown in it."""

    def __init__(self, canvas: PdfCanvas, font: Font, name: str) -> None:
        self.name = name
        self.number = canvas.reserve()
        self._canvas = canvas
        self._font = font
        self.codes: dict[GlyphCluster, int] = {}
        self._words: dict[Word, str] = {}
        self._clusters: dict[tuple[Glyph, ...], str] = {}

    def encode_run(self, run: Run) -> str:
        """Encode a run as what goes between the brackets of a TJ operator."""
        known = self._words
        parts = [known.get(word) or self._encode_word(word) for word in run.words]
        if run.stretch:
            step = f"{-1000 * run.stretch / run.style.size:.1f}"
            pairs = zip(parts, run.words, strict=True)
            parts = [f"{part} {step}" if word.text == " " else part for part, word in pairs]
        return "".join(parts).replace("><", "")

    def _encode_word(self, word: Word) -> str:
        known = self._clusters
        parts = [
            known.get(group) or self._encode_cluster(group) for group in split_glyph_clusters(word)
        ]
        self._words[word] = encoded = "".join(parts).replace("><", "")
        return encoded

    def _encode_cluster(self, glyphs: tuple[Glyph, ...]) -> str:
        font, placed, advance = self._font, [], 0.0
        for glyph in glyphs:
            offset = round((advance + glyph.dx) * font.units), round(glyph.dy * font.units)
            placed.append((glyph.id, *offset))
            advance += glyph.advance
        text = glyphs[0].text or "\u200b"
        # Readers reverse right-to-left text letter by letter, so each letter gets its own code.
        rtl = unicodedata.bidirectional(text[0]) in ("R", "AL")
        texts = list(reversed(text)) if rtl else [text]
        width = font.advance(glyphs[0].id)
        if len(glyphs) > 1 or len(texts) > 1 or abs(advance - width) > _MAX_KERN:
            width = max(advance, 0) / len(texts)
        width = round(1000 * width, 2)
        codes = ""
        for number, part in enumerate(texts):
            cluster = GlyphCluster(() if number else tuple(placed), part, width)
            codes += f"{self.codes.setdefault(cluster, len(self.codes) + 1):04X}"
        kern = round(width * len(texts) - 1000 * advance, 1)
        self._clusters[glyphs] = encoded = f"<{codes}>{kern:g}" if kern else f"<{codes}>"
        return encoded

    def embed(self) -> None:
        """Write the font's objects into the document."""
        font, clusters = self._font, list(self.codes)
        shapes = list(dict.fromkeys(cluster.glyphs for cluster in clusters))
        program, numbers = _subset_font(font, shapes) or _redraw_font(font, shapes)
        checksum = bytes.fromhex(digest(font.key, clusters))
        tag = "".join(chr(65 + byte % 26) for byte in checksum[:6])
        name = f"/{tag}+{re.sub('[^A-Za-z0-9]+', '-', font.name).strip('-')[:60] or 'Font'}"
        glyph_map = struct.pack(f">{len(clusters) + 1}H", 0, *(numbers[c.glyphs] for c in clusters))
        file = self._add_stream(program, f"/Length1 {len(program)}")
        descriptor = self._canvas.add_object(f"/FontName {name} /FontFile2 {file} {_metrics(font)}")
        descendant = self._canvas.add_object(
            f"/Type /Font /Subtype /CIDFontType2 /BaseFont {name} "
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> "
            f"/FontDescriptor {descriptor} 0 R /CIDToGIDMap {self._add_stream(glyph_map)} "
            f"/W [1 [{' '.join(f'{cluster.width:g}' for cluster in clusters)}]]"
        )
        self._canvas.add_object(
            f"/Type /Font /Subtype /Type0 /BaseFont {name} /Encoding /Identity-H "
            f"/DescendantFonts [{descendant} 0 R] "
            f"/ToUnicode {self._add_stream(_to_unicode_cmap(clusters))}",
            number=self.number,
        )

    def _add_stream(self, data: bytes, entries: str = "") -> str:
        return f"{self._canvas.add_compressed(entries, data, level=6)} 0 R"


def _metrics(font: Font) -> str:
    head = font.typeface.hb_face.reference_table("head").data
    box = [round(1000 * edge / font.units) for edge in struct.unpack_from(">4h", head, 36)]
    return (
        f"/Type /FontDescriptor /Flags {4 + 64 * font.italic} /ItalicAngle {-11 * font.italic} "
        f"/FontBBox [{' '.join(map(str, box))}] /CapHeight {round(1000 * font.cap_height)} "
        # One em in all, so that a reader's selection is as tall as the type in every font.
        f"/Ascent 780 /Descent -220 /StemV {round(font.weight / 5)}"
    )


def _to_unicode_cmap(clusters: Sequence[GlyphCluster]) -> bytes:
    entries = [
        f"<{code:04X}> <{cluster.text[:100].encode('utf-16-be').hex().upper()}>"
        for code, cluster in enumerate(clusters, 1)
    ]
    lines = [
        "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def",
        "1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange",
    ]
    for start in range(0, len(entries), 100):  # the most that one section may hold
        section = entries[start : start + 100]
        lines += [f"{len(section)} beginbfchar", *section, "endbfchar"]
    lines.append("endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend")
    return "\n".join(lines).encode("ascii")


def _subset_font(font: Font, shapes: Sequence[PositionedGlyphs]) -> FontProgram | None:
    """Subset the font's own TrueType glyphs, if each cluster is just one of them."""
    face = font.typeface.hb_face
    plain = all(len(shape) == 1 and shape[0][0] and shape[0][1:] == (0, 0) for shape in shapes)
    if not plain or font.synthetic_bold or font.synthetic_italic or "glyf" not in face.table_tags:
        return None
    request = hb.SubsetInput()
    request.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.SET_OVERLAPS_FLAG
    request.glyph_set.update(shape[0][0] for shape in shapes)
    request.drop_table_tag_set.update(map(int.from_bytes, _UNUSED_TABLES + _COLOR_TABLES))
    for tag, value in font.axes.items():
        request.pin_axis_location(face, tag, value)
    try:
        plan = hb.SubsetPlan(face, request)
        program = plan.execute().blob.data
    except (RuntimeError, MemoryError):
        return None
    numbers = plan.old_to_new_glyph_mapping
    return (program, {shape: numbers[shape[0][0]] for shape in shapes}) if program else None


def _redraw_font(font: Font, shapes: Sequence[PositionedGlyphs]) -> FontProgram:
    """Build a font with a glyph for each cluster: for CFF, stacked marks and synthetic styles."""
    key = digest("redrawn", font.key, shapes)
    try:
        program = cached("fonts", key, lambda: _build_truetype(font, shapes))
    except (ValueError, OverflowError, struct.error) as failure:  # sizes that no font can hold
        message = f"the font {font.family} is damaged and can't be printed; download it again"
        raise job_error("missing-font", message) from failure
    return program, {shape: number for number, shape in enumerate(shapes, 1)}


def _build_truetype(font: Font, shapes: Sequence[PositionedGlyphs]) -> bytes:
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    glyphs, advances = {}, {}
    for number, shape in enumerate([(), *shapes]):
        name = f"g{number}" if number else ".notdef"
        pen = TTGlyphPen(None)
        curves = Cu2QuPen(pen, font.units / 2000)
        for glyph, dx, dy in shape:
            moved = TransformPen(curves, (1, 0, 0, 1, dx, dy)) if dx or dy else curves
            font.hb_font.draw_glyph_with_pen(glyph, moved)
        glyphs[name] = pen.glyph()
        advances[name] = max(round(font.advance(shape[0][0]) * font.units), 0) if shape else 0
    builder = FontBuilder(font.units, isTTF=True)
    builder.updateHead(created=0x7C259DC0, modified=0x7C259DC0)  # 1970: the same bytes each time
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {name: (advances[name], getattr(glyph, "xMin", 0)) for name, glyph in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=font.units, descent=-font.units // 4)
    builder.setupNameTable({"familyName": font.family, "styleName": "Regular"}, mac=False)
    builder.setupPost(keepGlyphNames=False)
    saved = io.BytesIO()
    builder.save(saved)
    return saved.getvalue()
