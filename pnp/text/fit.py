"""Paragraphs fitted into a box, in the largest type that goes in."""

import math
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from pnp.text.library import FontLibrary
from pnp.text.lines import line_box, position_line
from pnp.text.model import Paragraph, TextBlock, VAlign
from pnp.text.shaped_paragraph import ShapedParagraph, shape_paragraph
from pnp.text.wrap import WrappedLine
from pnp.text.wrap import wrap_paragraph as wrap_rows

_TOP, _BOTTOM = attrgetter("top"), attrgetter("bottom")
_SCALE_STEPS = 100  # type shrinks by whole hundredths
_MAX_LABEL_LENGTH = 24  # characters
_TOLERANCE = 0.01  # points, far below what a printer can show


class _TrialLayout(NamedTuple):
    """Rows with their baselines, and the block's extent, all at full size."""

    rows: list[tuple[float, WrappedLine, ShapedParagraph]]
    width: float
    height: float
    ink_top: float
    ink_bottom: float

    def max_scale(self, width: float, height: float) -> float:
        """The largest scale at which these very lines fit."""
        ink = self.ink_bottom - self.ink_top
        across = (width + _TOLERANCE) / self.width if self.width > 0 else math.inf
        return min(across, (height + _TOLERANCE) / ink) if ink > 0 else across


def fit_text(
    paragraphs: Sequence[Paragraph],
    width: float,
    height: float,
    library: FontLibrary,
    *,
    min_scale: float = 1,
    valign: VAlign = "top",
    wrap: bool = True,
    break_words: bool = False,
) -> TextBlock:
    """The text at the largest scale, from 1 down to `min_scale`, at which its ink is in the box.

    Without `wrap` only newlines end a line. With `break_words`, a word that is too wide even at
    the smallest size is split. Text that is too tall hangs from the top of the box.
    """
    box = (width, height, min_scale, valign, wrap, break_words)
    spans = paragraphs[0].spans if len(paragraphs) == 1 else ()
    if (
        len(spans) == 1
        and isinstance(text := spans[0].content, str)
        and len(text) <= _MAX_LABEL_LENGTH
    ):
        # Costs, stats and type lines come round on card after card.
        key = (paragraphs[0], box)
        block = library.fitted_labels.get(key)
        if block is None:
            block = library.fitted_labels[key] = _fit(
                [shape_paragraph(paragraphs[0], library)], *box
            )
        return block
    return _fit([shape_paragraph(paragraph, library) for paragraph in paragraphs], *box)


def _fit(
    galleys: list[ShapedParagraph],
    width: float,
    height: float,
    min_scale: float,
    valign: VAlign,
    wrap: bool,
    break_words: bool,
) -> TextBlock:
    measure = width if wrap else math.inf
    scale, trial = 1.0, _try_layout(galleys, measure)
    overflow = trial.max_scale(width, height) < 1
    if overflow:
        scale, trial = _shrink(galleys, trial, measure, width, height, min_scale)
        if break_words and wrap and trial.width * scale > width + _TOLERANCE:
            trial = _try_layout(galleys, width / scale, break_words=True)
        overflow = trial.max_scale(width, height) < scale
    top = _aligned_top(trial, height / scale, valign)
    lines = [((top + y) * scale, position_line(row, g, width, scale)) for y, row, g in trial.rows]
    missing = "".join([line.missing for _, line in lines])
    return TextBlock(tuple(lines), scale, overflow, missing and "".join(dict.fromkeys(missing)))


def _shrink(
    galleys: list[ShapedParagraph],
    full: _TrialLayout,
    measure: float,
    width: float,
    height: float,
    least: float,
) -> tuple[float, _TrialLayout]:
    if least >= 1:
        return 1.0, full
    least = max(least, 1 / _SCALE_STEPS)
    # The lines as they broke at full size fit at `room`, so the answer is seldom below that.
    floor = math.floor(least * _SCALE_STEPS + 1e-9)
    low, high = floor, _SCALE_STEPS
    step = max(math.floor(full.max_scale(width, height) * _SCALE_STEPS), floor + 1)
    best: tuple[float, _TrialLayout] | None = None
    while high - low > 1:
        scale = step / _SCALE_STEPS
        trial = full if measure == math.inf else _try_layout(galleys, measure / scale)
        if trial.max_scale(width, height) >= scale:
            low, best = step, (scale, trial)
        else:
            high = step
        # A word that fills the box's width leaves only the next step up to rule out.
        tight = (
            low == step
            and trial.width * (step + 1) / _SCALE_STEPS > width
            and trial.width == full.width
        )
        step = step + 1 if tight else (low + high) // 2
    return best or (least, _try_layout(galleys, measure / least))


def _try_layout(
    galleys: list[ShapedParagraph], measure: float, break_words: bool = False
) -> _TrialLayout:
    rows: list[tuple[float, WrappedLine, ShapedParagraph]] = []
    y = widest = 0.0
    first = last = None  # of the rows with any ink
    for galley in galleys:
        if rows and galley.hard_lines:
            y += galley.paragraph.space_before
        for row in wrap_rows(galley, measure, break_words):
            ascent, descent = line_box(row, galley)
            rows.append((y + ascent, row, galley))
            y += ascent + descent
            if row.width > widest:
                widest = row.width
            if row.chunks:
                last = rows[-1]
                first = first or last
    if not first or not last:
        return _TrialLayout(rows, 0, y, 0, 0)
    top = first[0] - max(map(_TOP, first[1].chunks))
    bottom = last[0] + max(map(_BOTTOM, last[1].chunks))
    return _TrialLayout(rows, widest, y, top, bottom)


def _aligned_top(trial: _TrialLayout, height: float, valign: VAlign) -> float:
    """Where the first line's box starts: as aligned, then moved just enough to keep the ink in."""
    spare = height - trial.height
    if height == math.inf:
        top = 0.0
    elif spare < 0 or valign == "middle":
        top = spare / 2
    else:
        top = spare if valign == "bottom" else 0
    return max(min(top, height - trial.ink_bottom), -trial.ink_top)
