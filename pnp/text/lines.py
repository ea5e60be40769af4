"""Break paragraphs into lines of positioned runs."""

import math
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from pnp.geometry import Box
from pnp.text.breaks import is_ideographic
from pnp.text.direction import visual_order
from pnp.text.glyphs import Word
from pnp.text.library import FontLibrary
from pnp.text.model import InlineIcon, Line, Paragraph, Run
from pnp.text.shaped_paragraph import ShapedParagraph, shape_paragraph
from pnp.text.shaping import ICON_MARGIN, ShapedRun
from pnp.text.wrap import WrappedLine, wrap_paragraph


class ParagraphWidths(NamedTuple):
    """A paragraph's widest word, its width without wrapping, and the characters no font has."""

    min_width: float
    max_width: float
    missing: str


def measure_paragraph(paragraph: Paragraph, library: FontLibrary) -> ParagraphWidths:
    shaped = shape_paragraph(paragraph, library)
    chunks = [chunk for hard_line in shaped.hard_lines for chunk in hard_line.chunks]
    least = max((chunk.width for chunk in chunks), default=0)
    most = max((row.width for row in wrap_paragraph(shaped, math.inf)), default=0)
    missing = "".join(dict.fromkeys("".join(chunk.missing for chunk in chunks)))
    return ParagraphWidths(least, most, missing)


def break_lines(
    paragraph: Paragraph,
    width: float,
    library: FontLibrary,
    scale: float = 1,
    break_words: bool = False,
) -> list[Line]:
    """Break the paragraph into lines. One that holds a word too wide is wider than `width`.

    With `break_words` such a word is split instead. A paragraph with no text has no lines.
    """
    shaped = shape_paragraph(paragraph, library)
    rows = wrap_paragraph(shaped, width / scale, break_words)
    return [position_line(row, shaped, width, scale) for row in rows]


def line_box(row: WrappedLine, shaped: ShapedParagraph) -> tuple[float, float]:
    """Ascent and descent at full size: the leading, shared equally above and below the capitals."""
    leading, cap = shaped.paragraph.leading * row.size, shaped.cap_heights[row.size]
    return (leading + cap) / 2, (leading - cap) / 2


def position_line(row: WrappedLine, shaped: ShapedParagraph, width: float, scale: float) -> Line:
    """Align a wrapped line in `width`, and position its runs at `scale`."""
    chunks, natural, _, hard_line, last = row
    align = shaped.paragraph.align
    justified = align == "justify" and not last
    apart = justified or hard_line.bidirectional
    runs = [run for chunk in chunks[:-1] for run in (chunk.runs if apart else chunk.merged)]
    runs += chunks[-1].trimmed if chunks else ()
    text = "".join([run.reading_text for run in runs])
    if hard_line.bidirectional:
        runs = [runs[place] for place in visual_order([run.shaper.level for run in runs])]
    natural *= scale
    spare = width - natural if width < math.inf else 0
    if -1e-4 < spare < 0:
        natural, spare = width, 0
    stretch = x = 0.0
    if justified and spare > 0 and (spread := _justify_ideographs(runs, spare / scale)):
        runs, natural = spread, width
    elif justified and spare > 0 and (spaces := sum(run.reading_text == " " for run in runs)):
        stretch, natural = spare / spaces, width
    elif align == "center":
        x = spare / 2
    elif align == "right" or (hard_line.rtl and align != "left"):
        x = spare
    ascent, descent = line_box(row, shaped)
    placed = _position_runs(runs, x, scale, stretch)
    if missing := "".join([chunk.missing for chunk in chunks]):
        missing = "".join(dict.fromkeys(missing))
    return Line(placed, x, natural, ascent * scale, descent * scale, text, missing)


def _justify_ideographs(runs: list[ShapedRun], spare: float) -> list[ShapedRun] | None:
    """Justify Chinese or Japanese, which has no spaces to widen, by moving characters apart."""
    wide = [is_ideographic(run.text[0]) for run in runs]
    gaps = (
        run.shaper.size * sum(bool(glyph.text) for glyph in run.words[0].glyphs)
        for run in compress(runs, wide)
    )
    ems = sum(gaps) - runs[-1].shaper.size * wide[-1]
    if ems <= 0:
        return None
    spread = list(runs)
    for place in compress(range(len(runs)), wide):
        run, extra = runs[place], spare / ems
        glyphs = [g._replace(advance=g.advance + extra * bool(g.text)) for g in run.words[0].glyphs]
        if place == len(runs) - 1:
            glyphs[-1] = run.words[0].glyphs[-1]
        word = Word(run.reading_text, tuple(glyphs))
        spread[place] = replace(run, words=(word,), width=word.width * run.shaper.size)
    return spread


def _position_runs(
    runs: list[ShapedRun], x: float, scale: float, stretch: float
) -> tuple[Run | InlineIcon, ...]:
    placed: list[Run | InlineIcon] = []
    place, count = 0, len(runs)
    while place < count:
        first = runs[place]
        shaper, font, width = first.shaper, first.font, first.width
        style = shaper.style if scale == 1 else shaper.scaled_style(scale)
        place += 1
        if first.icon:
            margin, width = ICON_MARGIN * style.size, width * scale
            top, height = first.top * scale, (first.top + first.bottom) * scale
            box = Box(x + margin, -top, width - 2 * margin, height)
            placed.append(InlineIcon(box, first.icon, style, shaper.link))
        else:
            words = list(first.words)
            for run in runs[place:]:
                if run.shaper is not shaper or run.font is not font or run.icon:
                    break
                words += run.words
                width += run.width
                place += 1
            width *= scale
            if stretch:
                width += stretch * sum(word.text == " " for word in words)
            placed.append(Run(x, width, font, style, tuple(words), stretch, shaper.link))
        x += width
    return tuple(placed)
