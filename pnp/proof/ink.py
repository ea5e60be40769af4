"""Where a text item's ink really lies: points along the edge of every letter."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnp.geometry import Box, Matrix, Outline, ellipse, flatten
from pnp.layout.face import Item
from pnp.text.font import Font
from pnp.text.model import InlineIcon, Run, Style, TextBlock, Word

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_SPACING = 0.16  # between a letter's points, in em
_ICON = ellipse(Box(0, 0, 1, 1))  # icons seldom fill their corners


class _Shape(NamedTuple):
    """A word's letters at a size of 1. `counts` says how many of the points each letter has."""

    points: Floats
    counts: tuple[int, ...]
    solid: tuple[bool, ...]
    glyphs: tuple[tuple[int, float, float], ...]


class Mark(NamedTuple):
    """A word or an icon. `matrix` maps its shape into the item's coordinates."""

    text: str
    style: Style
    font: Font | None
    shape: _Shape
    matrix: tuple[float, float, float, float]  # scale across and down, then x and y


@dataclass(frozen=True, eq=False)
class Ink:
    """The letters of the item at `index` among its face's layers. An icon counts as a letter."""

    item: Item
    index: int
    text: str
    marks: tuple[Mark, ...]

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        return np.array([count for mark in self.marks for count in mark.shape.counts])

    @cached_property
    def starts(self) -> NDArray[np.intp]:
        """Where each letter's points begin."""
        return np.cumsum(self.counts) - self.counts

    @cached_property
    def owners(self) -> NDArray[np.intp]:
        """Each letter's mark."""
        return np.repeat(np.arange(len(self.marks)), [len(m.shape.counts) for m in self.marks])

    @cached_property
    def solid(self) -> Flags:
        """The letters that carry meaning alone: not punctuation, unless there is nothing else."""
        solid = np.array([flag for mark in self.marks for flag in mark.shape.solid])
        return solid if solid.any() else ~solid

    @cached_property
    def points(self) -> Floats:
        """On the face, a row for each."""
        own = np.concatenate([mark.shape.points for mark in self.marks])
        moves = self.spread(np.array([mark.matrix for mark in self.marks]))
        a, b, c, d, e, f = self.item.matrix
        placed: Floats = (own * moves[:, :2] + moves[:, 2:]) @ np.array([[a, b], [c, d]]) + (e, f)
        return placed

    @cached_property
    def corners(self) -> Floats:
        """Each letter's left, top, right and bottom."""
        ends = (way.reduceat(self.points, self.starts) for way in (np.minimum, np.maximum))
        return np.hstack(list(ends))

    @cached_property
    def bounds(self) -> Box:
        return box_round(self.corners.reshape(-1, 2))

    @property
    def scale(self) -> float:
        return math.hypot(*self.item.matrix[:2])

    def spread(self, values: Floats) -> Floats:
        """A value for each mark, repeated for each of its points."""
        return np.repeat(values, [len(mark.shape.points) for mark in self.marks], axis=0)

    def shares(self, flags: Flags) -> Floats:
        """For each letter, the share of its points that are flagged."""
        shares: Floats = np.add.reduceat(flags.astype(float), self.starts) / self.counts
        return shares

    def spot(self, letters: Flags) -> tuple[str, Box]:
        """The words that these letters belong to, and the box round them."""
        marks = np.unique(self.owners[letters])
        words = self.text
        if len(marks) < len(self.marks):
            rows = np.split(marks, np.flatnonzero(np.diff(marks) > 1) + 1)
            words = " … ".join(" ".join(self.marks[at].text for at in row) for row in rows)
        return words, box_round(self.corners[np.isin(self.owners, marks)].reshape(-1, 2))

    def outlines(self) -> Iterator[tuple[Outline, Matrix]]:
        """Each letter's outline, and the matrix that puts it on the face."""
        for mark in self.marks:
            across, down, x, y = mark.matrix
            matrix = Matrix(across, 0, 0, down, x, y).then(self.item.matrix)
            for glyph, dx, dy in mark.shape.glyphs:
                if mark.font is None:
                    yield _ICON, matrix
                else:
                    unit = 1 / mark.font.units
                    yield _outline(mark.font, glyph), Matrix(unit, 0, 0, -unit, dx, dy).then(matrix)


def box_round(points: Floats) -> Box:
    (x, y), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return Box(x, y, right - x, bottom - y)


def ink_of(item: Item, index: int) -> Ink | None:
    """None for an item that isn't text, or that prints nothing."""
    block = item.content
    if not isinstance(block, TextBlock) or item.opacity <= 0:
        return None
    marks: list[Mark] = []
    for baseline, line in block.lines:
        x, y = item.box.x, item.box.y + baseline
        for run in line.runs:
            if isinstance(run, InlineIcon):
                box = run.box.moved(x, y)
                marks.append(Mark("", run.style, None, _icon(), (*box[2:], *box[:2])))
            elif run.style.size > 0 and (run.style.color.alpha or run.style.outline):
                marks += _words(run, x + run.x, y)
    return Ink(item, index, block.text, tuple(marks)) if marks else None


def _words(run: Run, x: float, y: float) -> Iterator[Mark]:
    size = run.style.size
    for word in run.words:
        if shape := _word(run.font, word):
            yield Mark(word.text, run.style, run.font, shape, (size, size, x, y))
        x += word.width * size + (run.stretch if word.text == " " else 0)


@lru_cache(maxsize=20_000)
def _word(font: Font, word: Word) -> _Shape | None:
    letters, pen = [], 0.0
    for glyph in word.glyphs:
        if len(edge := _edge(font, glyph.id)):
            spot = pen + glyph.dx, -glyph.dy
            letters.append((edge + spot, len(edge), glyph.text.isalnum(), (glyph.id, *spot)))
        pen += glyph.advance
    if not letters:
        return None
    points, counts, solid, glyphs = zip(*letters, strict=True)
    return _Shape(np.concatenate(points), counts, solid, glyphs)


@lru_cache(maxsize=1)
def _icon() -> _Shape:
    return _Shape(points := np.array(flatten(_ICON, 4)[0]), (len(points),), (True,), ((0, 0, 0),))


@lru_cache(maxsize=5000)
def _outline(font: Font, glyph: int) -> Outline:
    return font.outline(glyph)


@lru_cache(maxsize=5000)
def _edge(font: Font, glyph: int) -> Floats:
    """Evenly spaced points on the glyph's outline, and its four extremes; in em, y down."""
    contours = [np.array(c) * (1, -1) / font.units for c in flatten(_outline(font, glyph), 4)]
    if not contours:
        return np.empty((0, 2))
    every = np.concatenate(contours)
    extremes = every[[*every.argmin(axis=0), *every.argmax(axis=0)]]
    return np.concatenate([extremes, *(along(contour, _SPACING) for contour in contours)])


def along(contour: Floats, spacing: float) -> Floats:
    """Points at even steps of about `spacing` along a contour."""
    reached = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(contour, axis=0).T))])
    count = max(1, round(reached[-1] / spacing))
    stops = (np.arange(count) + 0.5) * reached[-1] / count
    return np.column_stack([np.interp(stops, reached, side) for side in contour.T])
