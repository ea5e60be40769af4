"""Locate a text item's letters on its face, as points along the outline of each one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnp.faces import Item
from pnp.geometry import Box, Matrix, Outline, ellipse, flatten, translation
from pnp.outline_offset import Floats
from pnp.text.font import Font
from pnp.text.glyphs import Word
from pnp.text.model import InlineIcon, Run, Style, TextBlock
from pnp.text.placed_runs import place_runs

Flags = NDArray[np.bool_]

_POINT_SPACING = 0.16  # between a letter's points, in em
_ICON_OUTLINE = ellipse(Box(0, 0, 1, 1))  # icons seldom fill their corners


class _WordShape(NamedTuple):
    """A word's letters at a size of 1. `point_counts` has each letter's number of points."""

    points: Floats
    point_counts: tuple[int, ...]
    is_alphanumeric: tuple[bool, ...]
    glyphs: tuple[tuple[int, float, float], ...]


_ICON_POINTS = np.array(flatten(_ICON_OUTLINE, 4)[0])
_ICON_SHAPE = _WordShape(_ICON_POINTS, (len(_ICON_POINTS),), (True,), ((0, 0, 0),))


class PlacedWord(NamedTuple):
    """A word or an icon. `matrix` maps its shape into the item's coordinates."""

    text: str
    style: Style
    font: Font | None
    shape: _WordShape
    matrix: Matrix


@dataclass(frozen=True, eq=False)
class GlyphOutlines:
    """The letters of the item at `index` among its face's layers. An icon counts as a letter."""

    item: Item
    index: int
    text: str
    words: tuple[PlacedWord, ...]

    @cached_property
    def point_counts(self) -> NDArray[np.intp]:
        return np.array([count for word in self.words for count in word.shape.point_counts])

    @cached_property
    def point_starts(self) -> NDArray[np.intp]:
        """Where each letter's points begin."""
        return np.cumsum(self.point_counts) - self.point_counts

    @cached_property
    def word_indices(self) -> NDArray[np.intp]:
        """The index of each letter's word."""
        letters = [len(word.shape.point_counts) for word in self.words]
        return np.repeat(np.arange(len(letters)), letters)

    @cached_property
    def is_significant(self) -> Flags:
        """Which letters carry meaning alone: not punctuation, unless there is nothing else."""
        alphanumeric = np.concatenate([word.shape.is_alphanumeric for word in self.words])
        return alphanumeric if alphanumeric.any() else ~alphanumeric

    @cached_property
    def points(self) -> Floats:
        """The points of all the letters on the face, a row for each."""
        own = np.concatenate([word.shape.points for word in self.words])
        moves = self.repeat_per_point(np.array([word.matrix for word in self.words]))
        a, b, c, d, e, f = self.item.matrix
        in_item = own[:, :1] * moves[:, :2] + own[:, 1:] * moves[:, 2:4] + moves[:, 4:]
        placed: Floats = in_item @ np.array([[a, b], [c, d]]) + (e, f)
        return placed

    @cached_property
    def letter_boxes(self) -> Floats:
        """Each letter's left, top, right and bottom."""
        ends = (way.reduceat(self.points, self.point_starts) for way in (np.minimum, np.maximum))
        return np.hstack(list(ends))

    @cached_property
    def bounds(self) -> Box:
        return bounding_box(self.letter_boxes.reshape(-1, 2))

    def repeat_per_point(self, values: Floats) -> Floats:
        """Repeat each word's value for each of its points."""
        return np.repeat(values, [len(word.shape.points) for word in self.words], axis=0)

    def flagged_shares(self, flags: Flags) -> Floats:
        """For each letter, the share of its points that are flagged."""
        shares: Floats = np.add.reduceat(flags.astype(float), self.point_starts) / self.point_counts
        return shares

    def locate_words(self, letters: Flags) -> tuple[str, Box]:
        """The words that these letters belong to, and the box round them."""
        indices, text = np.unique(self.word_indices[letters]), self.text
        is_curved = isinstance(self.item.content, TextBlock) and self.item.content.tracks
        if len(indices) < len(self.words) and not is_curved:  # whose words are single letters
            runs = np.split(indices, np.flatnonzero(np.diff(indices) > 1) + 1)
            text = " … ".join(" ".join(self.words[at].text for at in run) for run in runs)
        boxes = self.letter_boxes[np.isin(self.word_indices, indices)]
        return text, bounding_box(boxes.reshape(-1, 2))

    def outlines(self) -> Iterator[tuple[Outline, Matrix]]:
        """Each letter's outline, and the matrix that puts it on the face."""
        for word in self.words:
            matrix = word.matrix.then(self.item.matrix)
            for glyph, dx, dy in word.shape.glyphs:
                if word.font is None:
                    yield _ICON_OUTLINE, matrix
                else:
                    unit = 1 / word.font.units
                    in_word = Matrix(unit, 0, 0, -unit, dx, dy)
                    yield _glyph_outline(word.font, glyph), in_word.then(matrix)


def bounding_box(points: Floats) -> Box:
    """`geometry.bounds` for an array of points."""
    (x, y), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return Box(x, y, right - x, bottom - y)


def outline_glyphs(item: Item, index: int) -> GlyphOutlines | None:
    """Locate the item's letters. Gives None if it isn't text, or prints nothing."""
    block = item.content
    if (
        not isinstance(block, TextBlock)
        or item.opacity <= 0
        or any(not group.opacity for group in item.groups)
    ):
        return None
    words: list[PlacedWord] = []
    shift = translation(item.box.x, item.box.y)
    for matrix, run in place_runs(block):
        if isinstance(run, InlineIcon):
            spot = Matrix(run.box.width, 0, 0, run.box.height, run.box.x, run.box.y)
            words.append(
                PlacedWord("", run.style, None, _ICON_SHAPE, spot.then(matrix).then(shift))
            )
        elif run.style.size > 0 and (run.style.color.alpha or run.style.outline):
            words += _place_words(run, matrix.then(shift))
    return GlyphOutlines(item, index, block.text, tuple(words)) if words else None


def _place_words(run: Run, matrix: Matrix) -> Iterator[PlacedWord]:
    size, x = run.style.size, run.x
    a, b, c, d = (part * size for part in matrix[:4])
    for word in run.words:
        if shape := _word_shape(run.font, word):
            spot = Matrix(a, b, c, d, *matrix.point(x, 0))
            yield PlacedWord(word.text, run.style, run.font, shape, spot)
        x += word.width * size + (run.stretch if word.text == " " else 0)


@lru_cache(maxsize=20_000)
def _word_shape(font: Font, word: Word) -> _WordShape | None:
    letters, x = [], 0.0
    for glyph in word.glyphs:
        if len(edge := _glyph_points(font, glyph.id)):
            spot = x + glyph.dx, -glyph.dy
            letters.append((edge + spot, len(edge), glyph.text.isalnum(), (glyph.id, *spot)))
        x += glyph.advance
    if not letters:
        return None
    points, counts, alphanumeric, glyphs = zip(*letters, strict=True)
    return _WordShape(np.concatenate(points), counts, alphanumeric, glyphs)


@lru_cache(maxsize=5000)
def _glyph_outline(font: Font, glyph: int) -> Outline:
    return font.outline(glyph)


@lru_cache(maxsize=5000)
def _glyph_points(font: Font, glyph: int) -> Floats:
    """Evenly spaced points on the glyph's outline, and its four extremes; in em, y down."""
    contours = [np.array(c) * (1, -1) / font.units for c in flatten(_glyph_outline(font, glyph), 4)]
    if not contours:
        return np.empty((0, 2))
    every = np.concatenate(contours)
    extremes = every[[*every.argmin(axis=0), *every.argmax(axis=0)]]
    return np.concatenate([extremes, *(points_along(c, _POINT_SPACING) for c in contours)])


def points_along(contour: Floats, spacing: float) -> Floats:
    """Points at even steps of about `spacing` along a contour."""
    reached = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(contour, axis=0).T))])
    count = max(1, round(reached[-1] / spacing))
    stops = (np.arange(count) + 0.5) * reached[-1] / count
    return np.column_stack([np.interp(stops, reached, side) for side in contour.T])
