"""Paragraphs fitted into a box, in the largest type that goes in."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pnp.text.galley import Galley, compose
from pnp.text.library import FontLibrary
from pnp.text.lines import line_box, set_line
from pnp.text.model import Paragraph, TextBlock, VAlign
from pnp.text.wrap import Row
from pnp.text.wrap import wrap as wrap_rows

_STEPS = 100  # type shrinks by whole hundredths
_SLACK = 0.01  # points, far below what a printer can show


class _Trial(NamedTuple):
    """Rows with their baselines, and the block's extent, all at full size."""

    rows: list[tuple[float, Row, Galley]]
    width: float
    height: float
    ink_top: float
    ink_bottom: float

    def room(self, width: float, height: float) -> float:
        """The largest scale at which these very lines fit."""
        ink = self.ink_bottom - self.ink_top
        across = (width + _SLACK) / self.width if self.width > 0 else math.inf
        return min(across, (height + _SLACK) / ink) if ink > 0 else across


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
    galleys = [compose(paragraph, library) for paragraph in paragraphs]
    measure = width if wrap else math.inf
    scale, smallest = 1.0, min(max(min_scale, 1 / _STEPS), 1.0)
    trial = _try(galleys, measure)
    if trial.room(width, height) < 1 and smallest < 1:
        scale, trial = _shrink(galleys, trial, measure, width, height, smallest)
    if break_words and wrap and trial.width * scale > width + _SLACK:
        trial = _try(galleys, width / scale, break_words=True)
    top = _top(trial, height / scale, valign)
    lines = [((top + y) * scale, set_line(row, g, width, scale)) for y, row, g in trial.rows]
    missing = "".join([line.missing for _, line in lines])
    overflow = trial.room(width, height) < scale
    return TextBlock(tuple(lines), scale, overflow, missing and "".join(dict.fromkeys(missing)))


def _shrink(
    galleys: list[Galley], full: _Trial, measure: float, width: float, height: float, least: float
) -> tuple[float, _Trial]:
    # The lines as they broke at full size fit at `room`, so the answer is seldom below that.
    floor = math.floor(least * _STEPS + 1e-9)
    low, high = floor, _STEPS
    step = max(math.floor(full.room(width, height) * _STEPS), floor + 1)
    best: tuple[float, _Trial] | None = None
    while high - low > 1:
        scale = step / _STEPS
        trial = full if measure == math.inf else _try(galleys, measure / scale)
        if trial.room(width, height) >= scale:
            low, best = step, (scale, trial)
        else:
            high = step
        step = (low + high) // 2
    return best or (least, _try(galleys, measure / least))


def _try(galleys: list[Galley], measure: float, break_words: bool = False) -> _Trial:
    rows: list[tuple[float, Row, Galley]] = []
    y = widest = 0.0
    for galley in galleys:
        if rows and galley.passages:
            y += galley.paragraph.space_before
        for row in wrap_rows(galley, measure, break_words):
            ascent, descent = line_box(row, galley)
            rows.append((y + ascent, row, galley))
            y += ascent + descent
            if row.width > widest:
                widest = row.width
    inked = [entry for entry in rows if entry[1].chunks]
    if not inked:
        return _Trial(rows, 0, y, 0, 0)
    top = inked[0][0] - max([chunk.top for chunk in inked[0][1].chunks])
    bottom = inked[-1][0] + max([chunk.bottom for chunk in inked[-1][1].chunks])
    return _Trial(rows, widest, y, top, bottom)


def _top(trial: _Trial, height: float, valign: VAlign) -> float:
    """Where the first line's box starts: as aligned, then moved just enough to keep the ink in."""
    spare = height - trial.height
    if height == math.inf:
        top = 0.0
    elif spare < 0 or valign == "middle":
        top = spare / 2
    else:
        top = spare if valign == "bottom" else 0
    return max(min(top, height - trial.ink_bottom), -trial.ink_top)
