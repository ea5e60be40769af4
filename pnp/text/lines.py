"""Paragraphs broken into lines of positioned runs."""

import math
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from pnp.geometry import Box
from pnp.text.breaks import is_ideographic
from pnp.text.direction import visual_order
from pnp.text.library import FontLibrary
from pnp.text.model import InlineIcon, Line, Paragraph, Run, Word
from pnp.text.shaped_paragraph import ShapedParagraph, shape_paragraph
from pnp.text.shaping import ICON_MARGIN, ShapedRun
from pnp.text.wrap import WrappedLine, wrap_paragraph


class ParagraphWidths(NamedTuple):
    """What a paragraph needs: room for its widest word, room not to wrap, and missing glyphs."""

    min_width: float
    max_width: float
    missing: str


def measure_paragraph(
    paragraph: Paragraph, library: FontLibrary, scale: float = 1
) -> ParagraphWidths:
    galley = shape_paragraph(paragraph, library)
    chunks = [chunk for passage in galley.hard_lines for chunk in passage.chunks]
    least = max((chunk.width for chunk in chunks), default=0)
    most = max((row.width for row in wrap_paragraph(galley, math.inf)), default=0)
    missing = "".join(dict.fromkeys("".join(chunk.missing for chunk in chunks)))
    return ParagraphWidths(least * scale, most * scale, missing)


def break_lines(
    paragraph: Paragraph,
    width: float,
    library: FontLibrary,
    scale: float = 1,
    break_words: bool = False,
) -> list[Line]:
    """The paragraph's lines. One that holds a word too wide is wider than `width`.

    With `break_words` such a word is split instead. A paragraph with no text has no lines.
    """
    galley = shape_paragraph(paragraph, library)
    return [
        position_line(row, galley, width, scale)
        for row in wrap_paragraph(galley, width / scale, break_words)
    ]


def line_box(row: WrappedLine, galley: ShapedParagraph) -> tuple[float, float]:
    """Ascent and descent at full size: the leading, shared equally above and below the capitals."""
    leading, cap = galley.paragraph.leading * row.size, galley.cap_heights[row.size]
    return (leading + cap) / 2, (leading - cap) / 2


def position_line(row: WrappedLine, galley: ShapedParagraph, width: float, scale: float) -> Line:
    chunks, natural, _, passage, last = row
    align = galley.paragraph.align
    justified = align == "justify" and not last
    pieces: list[ShapedRun] = []
    missing = ""
    if chunks:
        apart = justified or passage.bidirectional
        for chunk in chunks[:-1]:
            pieces += chunk.pieces if apart else chunk.fused
            missing += chunk.missing
        pieces += chunks[-1].solid
        missing += chunks[-1].missing
    text = "".join([piece.reading_text for piece in pieces])
    if passage.bidirectional:
        pieces = [pieces[place] for place in visual_order([piece.shaper.level for piece in pieces])]
    natural *= scale
    spare = width - natural if width < math.inf else 0
    if -1e-4 < spare < 0:
        natural, spare = width, 0
    stretch = x = 0.0
    if justified and spare > 0 and (spread := _justify_ideographs(pieces, spare / scale)):
        pieces, natural = spread, width
    elif justified and spare > 0 and (spaces := sum(piece.reading_text == " " for piece in pieces)):
        stretch, natural = spare / spaces, width
    elif align == "center":
        x = spare / 2
    elif align == "right" or (passage.rtl and align != "left"):
        x = spare
    ascent, descent = line_box(row, galley)
    runs = _position_runs(pieces, x, scale, stretch)
    missing = missing and "".join(dict.fromkeys(missing))
    return Line(runs, x, natural, ascent * scale, descent * scale, text, missing)


def _justify_ideographs(pieces: list[ShapedRun], spare: float) -> list[ShapedRun] | None:
    """Chinese and Japanese have no spaces to widen, so their characters move apart."""
    wide = [is_ideographic(piece.text[0]) for piece in pieces]
    if not any(wide):
        return None
    gaps = [
        piece.shaper.size * sum(bool(glyph.text) for glyph in piece.words[0].glyphs)
        for piece in compress(pieces, wide)
    ]
    ems = sum(gaps) - pieces[-1].shaper.size * wide[-1]
    if ems <= 0:
        return None
    spread = list(pieces)
    for place in compress(range(len(pieces)), wide):
        piece, extra = pieces[place], spare / ems
        glyphs = [
            glyph._replace(advance=glyph.advance + extra * bool(glyph.text))
            for glyph in piece.words[0].glyphs
        ]
        if place == len(pieces) - 1:
            glyphs[-1] = piece.words[0].glyphs[-1]
        word = Word(piece.reading_text, tuple(glyphs))
        spread[place] = replace(piece, words=(word,), width=word.width * piece.shaper.size)
    return spread


def _position_runs(
    pieces: list[ShapedRun], x: float, scale: float, stretch: float
) -> tuple[Run | InlineIcon, ...]:
    runs: list[Run | InlineIcon] = []
    place, count = 0, len(pieces)
    while place < count:
        first = pieces[place]
        pen, font, width = first.shaper, first.font, first.width
        style = pen.style if scale == 1 else pen.scaled_style(scale)
        place += 1
        if first.icon:
            margin, width = ICON_MARGIN * style.size, width * scale
            top, height = first.top * scale, (first.top + first.bottom) * scale
            box = Box(x + margin, -top, width - 2 * margin, height)
            runs.append(InlineIcon(box, first.icon, style, pen.link))
        else:
            words = list(first.words)
            for piece in pieces[place:]:
                if piece.shaper is not pen or piece.font is not font or piece.icon:
                    break
                words += piece.words
                width += piece.width
                place += 1
            width *= scale
            if stretch:
                width += stretch * sum(word.text == " " for word in words)
            runs.append(Run(x, width, font, style, tuple(words), stretch, pen.link))
        x += width
    return tuple(runs)
