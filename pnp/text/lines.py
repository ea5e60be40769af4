"""Paragraphs broken into lines of positioned runs."""

import math
from typing import NamedTuple

from pnp.assets.art import Icon
from pnp.geometry import Box
from pnp.text.breaks import IDEOGRAPHIC
from pnp.text.direction import visual_order
from pnp.text.galley import Galley, compose
from pnp.text.library import FontLibrary
from pnp.text.model import InlineIcon, Line, Paragraph, Run, Word
from pnp.text.pieces import ICON_MARGIN, Piece
from pnp.text.wrap import Row, wrap


class Measure(NamedTuple):
    """What a paragraph needs: room for its widest word, room not to wrap, and missing glyphs."""

    min_width: float
    max_width: float
    missing: str


def measure(paragraph: Paragraph, library: FontLibrary, scale: float = 1) -> Measure:
    galley = compose(paragraph, library)
    least = max((c.width for passage in galley.passages for c in passage.chunks), default=0)
    most = max((row.width for row in wrap(galley, math.inf)), default=0)
    return Measure(least * scale, most * scale, galley.missing)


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
    galley = compose(paragraph, library)
    return [set_line(row, galley, width, scale) for row in wrap(galley, width / scale, break_words)]


def line_box(row: Row, galley: Galley) -> tuple[float, float]:
    """Ascent and descent at full size: the leading, shared equally above and below the capitals."""
    leading, cap = galley.paragraph.leading * row.size, galley.caps[row.size]
    return (leading + cap) / 2, (leading - cap) / 2


def set_line(row: Row, galley: Galley, width: float, scale: float) -> Line:
    pieces: list[Piece] = []
    for chunk in row.chunks[:-1]:
        pieces += chunk.pieces
    if row.chunks:
        pieces += row.chunks[-1].solid
    text = "".join([piece.shown for piece in pieces])
    missing = "".join([chunk.missing for chunk in row.chunks])
    if row.passage.mixed:
        pieces = [pieces[place] for place in visual_order([piece.pen.level for piece in pieces])]
    natural = row.width * scale
    spare = width - natural if width < math.inf else 0
    if -1e-4 < spare < 0:
        natural, spare = width, 0
    align = galley.paragraph.align
    stretch = spread = x = 0.0
    if align == "justify" and not row.last and spare > 0:
        stretch, spread = _justify(pieces, text, spare)
    if stretch or spread:
        natural = width
    elif align == "center":
        x = spare / 2
    elif align == "right" or (row.passage.rtl and align != "left"):
        x = spare
    ascent, descent = line_box(row, galley)
    runs = _runs(pieces, x, scale, stretch, spread)
    missing = missing and "".join(dict.fromkeys(missing))
    return Line(runs, x, natural, ascent * scale, descent * scale, text, missing)


def _justify(pieces: list[Piece], text: str, spare: float) -> tuple[float, float]:
    """What to add to each space; or, in Chinese and Japanese, between all the pieces."""
    if len(pieces) > 1 and IDEOGRAPHIC.search(text):
        return 0, spare / (len(pieces) - 1)
    spaces = sum(piece.shown == " " for piece in pieces)
    return spare / spaces if spaces else 0, 0


def _runs(
    pieces: list[Piece], x: float, scale: float, stretch: float, spread: float
) -> tuple[Run | InlineIcon, ...]:
    runs: list[Run | InlineIcon] = []
    place, count = 0, len(pieces)
    while place < count:
        first = pieces[place]
        pen, font = first.pen, first.font
        style = pen.scaled(scale)
        if isinstance(first.content, Icon):
            margin, width = ICON_MARGIN * style.size, first.width * scale
            top, height = first.top * scale, (first.top + first.bottom) * scale
            box = Box(x + margin, -top, width - 2 * margin, height)
            runs.append(InlineIcon(box, first.content, style, pen.link))
            place += 1
        else:
            words: list[Word] = []
            width = 0.0
            for piece in pieces[place : place + 1 if spread else count]:
                word = piece.content
                if piece.pen is not pen or piece.font is not font or isinstance(word, Icon):
                    break
                words.append(word)
                width += piece.width
            place += len(words)
            width *= scale
            if stretch:
                width += stretch * sum(word.text == " " for word in words)
            runs.append(Run(x, width, font, style, tuple(words), stretch, pen.link))
        x += width + spread
    return tuple(runs)
