"""Fit paragraphs into a box, in the largest type that goes in."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pnp.text.library import FontLibrary
from pnp.text.lines import line_box, position_line
from pnp.text.model import Line, Paragraph, TextBlock, VAlign
from pnp.text.shaped_paragraph import ShapedParagraph, shape_paragraph
from pnp.text.wrap import WrappedLine, wrap_paragraph
from pnp.units import Size

_SCALE_STEPS = 100  # type shrinks by whole hundredths
_MAX_LABEL_LENGTH = 24  # characters
_TOLERANCE = 0.01  # points, far below what a printer can show


class TrialLayout(NamedTuple):
    """One attempt at wrapping: its lines with their baselines, and its extent, at full size."""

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
    """Lay out the text at the largest scale, from 1 to `min_scale`, that keeps its ink in the box.

    Without `wrap` only newlines end a line. With `break_words`, a word that is too wide even at
    the smallest size is split. Text that is too tall hangs from the top of the box.
    """
    spans = paragraphs[0].spans if len(paragraphs) == 1 else ()
    text = spans[0].content if len(spans) == 1 else None
    # Costs, stats and type lines repeat on card after card.
    is_label = isinstance(text, str) and len(text) <= _MAX_LABEL_LENGTH
    key = is_label and (paragraphs[0], width, height, min_scale, valign, wrap, break_words)
    if key and (block := library.fitted_labels.get(key)):
        return block
    shaped = [shape_paragraph(paragraph, library) for paragraph in paragraphs]
    scale, trial = 1.0, try_layout(shaped, width if wrap else math.inf)
    overflow = trial.max_scale(width, height) < 1
    if overflow:
        scale, trial = _shrink(shaped, trial, Size(width, height), wrap, min_scale)
        if break_words and wrap and trial.width * scale > width + _TOLERANCE:
            trial = try_layout(shaped, width / scale, break_words=True)
        overflow = trial.max_scale(width, height) < scale
    top = _aligned_top(trial, height / scale, valign)
    lines = [((top + y) * scale, position_line(row, p, width, scale)) for y, row, p in trial.rows]
    block = make_block(lines, scale, overflow)
    if key:
        library.fitted_labels[key] = block
    return block


def make_block(lines: Sequence[tuple[float, Line]], scale: float, overflow: bool) -> TextBlock:
    missing = "".join(dict.fromkeys("".join([line.missing for _, line in lines])))
    return TextBlock(tuple(lines), scale, overflow, missing)


def largest_scale(fits: Callable[[float], bool], min_scale: float) -> float | None:
    """Search from 1 down to `min_scale` for the largest scale that fits, if any does."""
    if fits(1):
        return 1
    if min_scale >= 1 or not fits(min_scale):
        return None
    best, low, high = min_scale, math.floor(min_scale * _SCALE_STEPS), _SCALE_STEPS
    while high - low > 1:
        step = (low + high) // 2
        if fits(step / _SCALE_STEPS):
            best, low = step / _SCALE_STEPS, step
        else:
            high = step
    return best


def _shrink(
    shaped: list[ShapedParagraph], full: TrialLayout, box: Size, wrap: bool, min_scale: float
) -> tuple[float, TrialLayout]:
    width, height = box
    if min_scale >= 1:
        return 1.0, full
    min_scale = max(min_scale, 1 / _SCALE_STEPS)
    # The lines as they broke at full size fit at `max_scale`, so the answer is seldom below that.
    floor = math.floor(min_scale * _SCALE_STEPS + 1e-9)
    low, high = floor, _SCALE_STEPS
    step = max(math.floor(full.max_scale(width, height) * _SCALE_STEPS), floor + 1)
    best: tuple[float, TrialLayout] | None = None
    while high - low > 1:
        scale = step / _SCALE_STEPS
        trial = try_layout(shaped, width / scale) if wrap else full
        if trial.max_scale(width, height) >= scale:
            low, best = step, (scale, trial)
        else:
            high = step
        # A word that fills the box's width leaves only the next step up to rule out.
        tight = trial.width == full.width and trial.width * (step + 1) / _SCALE_STEPS > width
        step = step + 1 if tight and low == step else (low + high) // 2
    return best or (min_scale, try_layout(shaped, width / min_scale) if wrap else full)


def try_layout(
    shaped: list[ShapedParagraph], wrap_width: float, break_words: bool = False
) -> TrialLayout:
    rows: list[tuple[float, WrappedLine, ShapedParagraph]] = []
    y = widest = 0.0
    for each in shaped:
        if rows and each.hard_lines:
            y += each.paragraph.space_before
        for row in wrap_paragraph(each, wrap_width, break_words):
            ascent, descent = line_box(row, each)
            rows.append((y + ascent, row, each))
            y += ascent + descent
            widest = max(widest, row.width)
    inked = [(baseline, row.chunks) for baseline, row, _ in rows if row.chunks]
    if not inked:
        return TrialLayout(rows, 0, y, 0, 0)
    top = inked[0][0] - max(chunk.top for chunk in inked[0][1])
    bottom = inked[-1][0] + max(chunk.bottom for chunk in inked[-1][1])
    return TrialLayout(rows, widest, y, top, bottom)


def _aligned_top(trial: TrialLayout, height: float, valign: VAlign) -> float:
    """Where the first line's box starts: as aligned, then moved just enough to keep the ink in."""
    spare = height - trial.height
    if height == math.inf:
        top = 0.0
    elif spare < 0 or valign == "middle":
        top = spare / 2
    else:
        top = spare if valign == "bottom" else 0
    return max(min(top, height - trial.ink_bottom), -trial.ink_top)
