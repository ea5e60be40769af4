"""Which chunks go on which line. All lengths are at full size: smaller type is a wider line."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from pnp.text.breaks import hyphen_points
from pnp.text.characters import OBJECT, SOFT_HYPHEN, clusters
from pnp.text.galley import Galley, Passage
from pnp.text.pieces import Chunk, Piece

SLACK = 1e-6
_LADDER = 2  # the most lines in a row that end in a hyphen
# How short a line may fall, in em, before a word is hyphenated to fill it.
_JUSTIFIED_ZONE, _RAGGED_ZONE = 1.0, 2.5


class Row(NamedTuple):
    """The chunks of one line. `size` is that of its largest type."""

    chunks: list[Chunk]
    width: float
    size: float
    passage: Passage
    last: bool  # of its passage, and so never justified


def wrap(galley: Galley, width: float, break_words: bool = False) -> list[Row]:
    """Fill each line in turn. A word too wide for any line overhangs, unless `break_words`."""
    rows: list[Row] = []
    width += SLACK
    for passage in galley.passages:
        waiting = passage.chunks[::-1]
        line: list[Chunk] = []
        used = filled = size = 0.0
        hyphens = 0
        while waiting:
            chunk = waiting.pop()
            if used + chunk.width > width:
                alone = chunk.width > width
                parts = None
                if alone or (hyphens < _LADDER and (waiting or SOFT_HYPHEN in chunk.text)):
                    parts = _hyphenate(chunk, width - used, galley, eager=alone)
                hyphens = hyphens + 1 if parts else 0
                if not parts and not line:
                    parts = _force(chunk, width, break_words)
                if parts:
                    line.append(parts[0])
                    filled, size, chunk = used + parts[0].width, max(size, parts[0].size), parts[1]
                if line:
                    if filled or len(line) > 1 or line[0].solid:  # else only an indent
                        rows.append(Row(line, filled, size, passage, False))
                    line, used, filled, size = [], 0.0, 0.0, 0.0
                    if parts or alone:
                        waiting.append(chunk)
                        continue
            line.append(chunk)
            filled = used + chunk.width
            used = filled + chunk.gap
            if chunk.size > size:
                size = chunk.size
        rows.append(Row(line, filled, size or passage.size, passage, True))
    return rows


def _hyphenate(
    chunk: Chunk, room: float, galley: Galley, eager: bool
) -> tuple[Chunk, Chunk] | None:
    paragraph = galley.paragraph
    if not paragraph.hyphenate and SOFT_HYPHEN not in chunk.text:
        return None
    zone = _JUSTIFIED_ZONE if paragraph.align == "justify" else _RAGGED_ZONE
    if room < zone * chunk.size and not eager and SOFT_HYPHEN not in chunk.text:
        return None
    text = "".join(piece.text for piece in chunk.solid)
    most = _most_letters(chunk, room)
    language = chunk.pieces[0].pen.style.language
    for point in reversed(hyphen_points(text[:most], language, paragraph.hyphenate)):
        head, tail = _cut(chunk, point)
        hyphenated = Chunk([*head, head[-1].pen.hyphen()])
        if hyphenated.width <= room:
            return hyphenated, Chunk(tail)
    return None


def _force(chunk: Chunk, width: float, break_words: bool) -> tuple[Chunk, Chunk] | None:
    """Part a chunk that is wider than the line: between two icons, or failing that anywhere."""
    text = "".join(piece.text for piece in chunk.solid)[: _most_letters(chunk, width)]
    if break_words:
        points = list(accumulate(map(len, clusters(text))))[:-1]
    else:
        points = [n for n in range(1, len(text)) if text[n - 1] == text[n] == OBJECT]
    if not points:
        return None
    fitting = bisect_right(points, width, key=lambda point: Chunk(_head(chunk, point)).width)
    head, tail = _cut(chunk, points[max(fitting - 1, 0)])
    return Chunk(head), Chunk(tail)


def _most_letters(chunk: Chunk, room: float) -> int:
    """More than can fit, to spare trying all of an endless word."""
    return 40 + int(8 * max(room, 0) / (chunk.size or 1))


def _head(chunk: Chunk, point: int) -> list[Piece]:
    return _slice(chunk.pieces, 0, point)


def _cut(chunk: Chunk, point: int) -> tuple[list[Piece], list[Piece]]:
    return _head(chunk, point), _slice(chunk.pieces, point, len(chunk.text))


def _slice(pieces: Sequence[Piece], start: int, end: int) -> list[Piece]:
    kept = []
    for piece in pieces:
        text = piece.text[max(start, 0) : max(end, 0)]
        if text == piece.text:
            kept.append(piece)
        elif text:
            kept.append(piece.pen.shape(text, piece.font, piece.script, piece.missing))
        start, end = start - len(piece.text), end - len(piece.text)
    return kept
