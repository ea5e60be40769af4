"""Wrap chunks into lines. All lengths are at full size: smaller type is a wider line."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from pnp.text.breaks import find_hyphen_points
from pnp.text.shaped_paragraph import HardLine, ShapedParagraph
from pnp.text.shaping import Chunk, ShapedRun
from pnp.text.unicode import ICON_PLACEHOLDER, SOFT_HYPHEN, split_clusters

_TOLERANCE = 1e-6
_MAX_HYPHENS_IN_A_ROW = 2  # lines that end in one
# How short a line may fall, in em, before a word is hyphenated to fill it.
_JUSTIFIED_ZONE, _RAGGED_ZONE = 1.0, 2.5


class WrappedLine(NamedTuple):
    """The chunks of one line. `size` is that of its largest type."""

    chunks: list[Chunk]
    width: float
    size: float
    hard_line: HardLine
    last: bool  # of its hard_line, and so never justified


def wrap_paragraph(
    shaped: ShapedParagraph,
    width: float,
    break_words: bool = False,
    hard_lines: Sequence[HardLine] | None = None,
    next_width: Callable[[Sequence[WrappedLine], Chunk], float] | None = None,
) -> list[WrappedLine]:
    """Fill each line in turn. A word too wide for any line overhangs, unless `break_words`.

    `next_width` gives each line its own width, from the lines so far and its first chunk.
    """
    rows: list[WrappedLine] = []
    width += _TOLERANCE
    for hard_line in hard_lines or shaped.hard_lines:
        waiting = hard_line.chunks[::-1]
        line: list[Chunk] = []
        used = filled = size = 0.0
        hyphens = 0
        while waiting:
            chunk = waiting.pop()
            if next_width and not line:
                width = next_width(rows, chunk) + _TOLERANCE
            if used + chunk.width > width:
                alone = chunk.width > width
                parts = None
                may_hyphenate = waiting or SOFT_HYPHEN in chunk.text  # else the last word
                if alone or (may_hyphenate and hyphens < _MAX_HYPHENS_IN_A_ROW):
                    parts = _hyphenate(chunk, width - used, shaped, eager=alone)
                hyphens = hyphens + 1 if parts else 0
                if not parts and not line:
                    parts = _force_break(chunk, width, break_words)
                if parts:
                    line.append(parts[0])
                    filled, size, chunk = used + parts[0].width, max(size, parts[0].size), parts[1]
                if line:
                    if filled or len(line) > 1 or line[0].trimmed:  # else only an indent
                        rows.append(WrappedLine(line, filled, size, hard_line, False))
                    line, used, filled, size = [], 0.0, 0.0, 0.0
                    if parts or alone or next_width:
                        waiting.append(chunk)
                        continue
            line.append(chunk)
            filled = used + chunk.width
            used = filled + chunk.gap
            if chunk.size > size:
                size = chunk.size
        rows.append(WrappedLine(line, filled, size or hard_line.size, hard_line, True))
    return rows


def _hyphenate(
    chunk: Chunk, room: float, shaped: ShapedParagraph, eager: bool
) -> tuple[Chunk, Chunk] | None:
    paragraph = shaped.paragraph
    zone = _JUSTIFIED_ZONE if paragraph.align == "justify" else _RAGGED_ZONE
    automatic = paragraph.hyphenate and (eager or room >= zone * chunk.size)
    if not automatic and SOFT_HYPHEN not in chunk.text:
        return None
    text = "".join(run.text for run in chunk.trimmed)
    most = _max_letters(chunk, room)
    language = chunk.runs[0].shaper.style.language
    for point in reversed(find_hyphen_points(text[:most], language, paragraph.hyphenate)):
        head = _slice_runs(chunk, 0, point)
        hyphenated = Chunk([*head, head[-1].shaper.shape_hyphen()])
        if hyphenated.width <= room:
            return hyphenated, Chunk(_slice_runs(chunk, point, len(chunk.text)))
    return None


def _force_break(chunk: Chunk, width: float, break_words: bool) -> tuple[Chunk, Chunk] | None:
    """Split a chunk that is wider than the line: between two icons, or failing that anywhere."""
    text = "".join(run.text for run in chunk.trimmed)[: _max_letters(chunk, width)]
    if break_words:
        points = list(accumulate(map(len, split_clusters(text))))[:-1]
    else:
        points = [n for n in range(1, len(text)) if text[n - 1] == text[n] == ICON_PLACEHOLDER]
    if not points:
        return None
    fitting = bisect_right(points, width, key=lambda n: Chunk(_slice_runs(chunk, 0, n)).width)
    point = points[max(fitting - 1, 0)]
    return Chunk(_slice_runs(chunk, 0, point)), Chunk(_slice_runs(chunk, point, len(chunk.text)))


def _max_letters(chunk: Chunk, room: float) -> int:
    """An upper bound on the letters that fit, to spare trying all of an endless word."""
    return 40 + int(8 * max(room, 0) / (chunk.size or 1))


def _slice_runs(chunk: Chunk, start: int, end: int) -> list[ShapedRun]:
    kept = []
    for run in chunk.runs:
        text = run.text[max(start, 0) : max(end, 0)]
        if text == run.text:
            kept.append(run)
        elif text:
            kept.append(run.shaper.shape(text, run.font, run.script, run.missing))
        start, end = start - len(run.text), end - len(run.text)
    return kept
