"""Which chunks go on which line. All lengths are at full size: smaller type is a wider line."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from pnp.text.breaks import find_hyphen_points
from pnp.text.shaped_paragraph import HardLine, ShapedParagraph
from pnp.text.shaping import Chunk, ShapedRun
from pnp.text.unicode import ICON_PLACEHOLDER, SOFT_HYPHEN, split_clusters

_TOLERANCE = 1e-6
_MAX_HYPHENS_IN_A_ROW = 2  # the most lines in a row that end in a hyphen
# How short a line may fall, in em, before a word is hyphenated to fill it.
_JUSTIFIED_ZONE, _RAGGED_ZONE = 1.0, 2.5


class WrappedLine(NamedTuple):
    """The chunks of one line. `size` is that of its largest type."""

    chunks: list[Chunk]
    width: float
    size: float
    hard_line: HardLine
    last: bool  # of its passage, and so never justified


def wrap_paragraph(
    galley: ShapedParagraph, width: float, break_words: bool = False
) -> list[WrappedLine]:
    """Fill each line in turn. A word too wide for any line overhangs, unless `break_words`."""
    rows: list[WrappedLine] = []
    width += _TOLERANCE
    for passage in galley.hard_lines:
        waiting = passage.chunks[::-1]
        line: list[Chunk] = []
        used = filled = size = 0.0
        hyphens = 0
        while waiting:
            chunk = waiting.pop()
            if used + chunk.width > width:
                alone = chunk.width > width
                parts = None
                if alone or (
                    hyphens < _MAX_HYPHENS_IN_A_ROW and (waiting or SOFT_HYPHEN in chunk.text)
                ):
                    parts = _hyphenate(chunk, width - used, galley, eager=alone)
                hyphens = hyphens + 1 if parts else 0
                if not parts and not line:
                    parts = _force_break(chunk, width, break_words)
                if parts:
                    line.append(parts[0])
                    filled, size, chunk = used + parts[0].width, max(size, parts[0].size), parts[1]
                if line:
                    if filled or len(line) > 1 or line[0].solid:  # else only an indent
                        rows.append(WrappedLine(line, filled, size, passage, False))
                    line, used, filled, size = [], 0.0, 0.0, 0.0
                    if parts or alone:
                        waiting.append(chunk)
                        continue
            line.append(chunk)
            filled = used + chunk.width
            used = filled + chunk.gap
            if chunk.size > size:
                size = chunk.size
        rows.append(WrappedLine(line, filled, size or passage.size, passage, True))
    return rows


def _hyphenate(
    chunk: Chunk, room: float, galley: ShapedParagraph, eager: bool
) -> tuple[Chunk, Chunk] | None:
    paragraph = galley.paragraph
    if not paragraph.hyphenate and SOFT_HYPHEN not in chunk.text:
        return None
    zone = _JUSTIFIED_ZONE if paragraph.align == "justify" else _RAGGED_ZONE
    if room < zone * chunk.size and not eager and SOFT_HYPHEN not in chunk.text:
        return None
    text = "".join(piece.text for piece in chunk.solid)
    most = _max_letters(chunk, room)
    language = chunk.pieces[0].shaper.style.language
    for point in reversed(find_hyphen_points(text[:most], language, paragraph.hyphenate)):
        head, tail = _split_chunk(chunk, point)
        hyphenated = Chunk([*head, head[-1].shaper.shape_hyphen()])
        if hyphenated.width <= room:
            return hyphenated, Chunk(tail)
    return None


def _force_break(chunk: Chunk, width: float, break_words: bool) -> tuple[Chunk, Chunk] | None:
    """Part a chunk that is wider than the line: between two icons, or failing that anywhere."""
    text = "".join(piece.text for piece in chunk.solid)[: _max_letters(chunk, width)]
    if break_words:
        points = list(accumulate(map(len, split_clusters(text))))[:-1]
    else:
        points = [n for n in range(1, len(text)) if text[n - 1] == text[n] == ICON_PLACEHOLDER]
    if not points:
        return None
    fitting = bisect_right(points, width, key=lambda point: Chunk(_head(chunk, point)).width)
    head, tail = _split_chunk(chunk, points[max(fitting - 1, 0)])
    return Chunk(head), Chunk(tail)


def _max_letters(chunk: Chunk, room: float) -> int:
    """More than can fit, to spare trying all of an endless word."""
    return 40 + int(8 * max(room, 0) / (chunk.size or 1))


def _head(chunk: Chunk, point: int) -> list[ShapedRun]:
    return _slice_runs(chunk.pieces, 0, point)


def _split_chunk(chunk: Chunk, point: int) -> tuple[list[ShapedRun], list[ShapedRun]]:
    return _head(chunk, point), _slice_runs(chunk.pieces, point, len(chunk.text))


def _slice_runs(pieces: Sequence[ShapedRun], start: int, end: int) -> list[ShapedRun]:
    kept = []
    for piece in pieces:
        text = piece.text[max(start, 0) : max(end, 0)]
        if text == piece.text:
            kept.append(piece)
        elif text:
            kept.append(piece.shaper.shape(text, piece.font, piece.script, piece.missing))
        start, end = start - len(piece.text), end - len(piece.text)
    return kept
