"""Fit paragraphs into a box of which some parts are taken."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pnp.text.fit import largest_scale, make_block
from pnp.text.library import FontLibrary
from pnp.text.lines import line_box, position_line
from pnp.text.model import InlineIcon, Line, Paragraph, TextBlock, VAlign
from pnp.text.shaped_paragraph import ShapedParagraph, shape_paragraph
from pnp.text.shaping import Chunk
from pnp.text.wrap import WrappedLine, wrap_paragraph
from pnp.units import Size

FindRoom = Callable[[float, float], tuple[float, float]]  # between two heights: x and width

_MIN_WIDTH = 3  # in em; a narrower strip beside an obstacle is left empty
_OVERHANG = 0.15  # in em; how far a letter's ink may reach past its place in the line
_TOLERANCE = 0.01
_ALIGN_STEPS = 24


class _Row(NamedTuple):
    """A line at the text's full size, with the left end and width of its room on the face."""

    baseline: float
    wrapped: WrappedLine
    shaped: ShapedParagraph
    x: float
    room: float


class _Flow:
    """The lines of a text at one scale, starting at one height."""

    def __init__(
        self, box: Size, find_room: FindRoom, scale: float, top: float, wrap: bool
    ) -> None:
        self._box, self._find_room, self._wrap = box, find_room, wrap
        self.scale, self.bottom = scale, top
        self.rows: list[_Row] = []

    def add(self, shaped: ShapedParagraph) -> None:
        if self.rows and shaped.hard_lines:
            self.bottom += shaped.paragraph.space_before * self.scale
        for hard_line in shaped.hard_lines:
            self._add_hard_line(shaped, WrappedLine(hard_line.chunks, 0, 0, hard_line, True))

    def _add_hard_line(self, shaped: ShapedParagraph, whole: WrappedLine) -> None:
        chunks, scale = whole.chunks, self.scale
        size = max((chunk.size for chunk in chunks), default=whole.hard_line.size)
        whole = whole._replace(size=size)
        top = max((chunk.top for chunk in chunks), default=0)
        below = line_box(whole, shaped)[0] + max((chunk.bottom for chunk in chunks), default=0)
        room, done = (0.0, self._box.width), 0

        def take(rows: Sequence[WrappedLine]) -> None:
            nonlocal done
            for row in rows[done:]:
                ascent, descent = line_box(row, shaped)
                if not self.rows:  # a tall first letter stays in the box
                    self.bottom = max(self.bottom, (top - ascent) * scale)
                self.rows.append(_Row(self.bottom + ascent * scale, row, shaped, *room))
                self.bottom += (ascent + descent) * scale
            done = len(rows)

        def next_width(rows: Sequence[WrappedLine], first: Chunk) -> float:
            nonlocal room
            take(rows)
            least_ascent = line_box(whole._replace(chunks=[first], size=first.size), shaped)[0]
            above = max(top - least_ascent, 0)
            needed = first.width if self._wrap else sum(c.width + c.gap for c in chunks)
            room = self._seek_room(above, below + (0 if self.rows else above), needed, size)
            return room[1] / scale if self._wrap else float("inf")

        take(wrap_paragraph(shaped, 0, hard_lines=[whole.hard_line], next_width=next_width))

    def _seek_room(
        self, above: float, below: float, needed: float, size: float
    ) -> tuple[float, float]:
        """Move down to where the next word has room, and give that room."""
        scale, whole = self.scale, self._box.width
        margin = _OVERHANG * size * scale
        while True:
            x, width = self._find_room(self.bottom - above * scale, self.bottom + below * scale)
            left = x + margin if x > 0 else x
            right = x + width - margin if x + width < whole else whole
            if right - left >= min(max(needed, _MIN_WIDTH * size) * scale, whole):
                return left, right - left
            self.bottom += max(size * scale / 8, 0.25)

    @property
    def ink_bottom(self) -> float:
        inked = [row for row in self.rows if row.wrapped.chunks][-1:]
        drops = (row.baseline + c.bottom * self.scale for row in inked for c in row.wrapped.chunks)
        return max(drops, default=0)

    @property
    def fits(self) -> bool:
        wide = any(row.wrapped.width * self.scale > row.room + _TOLERANCE for row in self.rows)
        return not wide and self.ink_bottom <= self._box.height + _TOLERANCE


def flow_text(
    paragraphs: Sequence[Paragraph],
    box: Size,
    find_room: FindRoom,
    library: FontLibrary,
    *,
    min_scale: float = 1,
    valign: VAlign = "top",
    wrap: bool = True,
) -> tuple[TextBlock, float]:
    """Lay out the text as `fit_text` does, each line in the room that it finds.

    Below the box, `find_room` must give its whole width. Also returns the height that the text
    takes at full size.
    """
    shaped = [shape_paragraph(paragraph, library) for paragraph in paragraphs]

    def flow(scale: float, top: float = 0) -> _Flow:
        lines = _Flow(box, find_room, scale, top, wrap)
        for each in shaped:
            lines.add(each)
        return lines

    best = full = flow(1)
    scale = 1 if full.fits else largest_scale(lambda scale: flow(scale).fits, min_scale)
    if scale != 1:
        best = flow(scale or min_scale)
    if scale and valign != "top":
        lower = (flow(scale, box.height * step / _ALIGN_STEPS) for step in range(1, _ALIGN_STEPS))
        best = _choose_aligned([best, *(each for each in lower if each.fits)], box, valign, flow)
    lines = [(row.baseline, _position(row, best.scale)) for row in best.rows]
    return make_block(lines, best.scale, not best.fits), max(full.bottom, full.ink_bottom)


def _choose_aligned(
    flows: list[_Flow], box: Size, valign: VAlign, flow: Callable[[float, float], _Flow]
) -> _Flow:
    def top_of(lines: _Flow) -> float:
        first = lines.rows[0]
        return first.baseline - line_box(first.wrapped, first.shaped)[0] * lines.scale

    def miss(lines: _Flow) -> float:
        spare = box.height - lines.bottom
        return spare if valign == "bottom" else (spare - top_of(lines)) / 2

    near = min(flows, key=lambda lines: abs(miss(lines)))
    exact = flow(near.scale, max(top_of(near) + miss(near), 0))
    return exact if exact.fits and abs(miss(exact)) < abs(miss(near)) else near


def _position(row: _Row, scale: float) -> Line:
    line = position_line(row.wrapped, row.shaped, row.room, scale)
    runs = tuple(
        run._replace(box=run.box.move(row.x, 0))
        if isinstance(run, InlineIcon)
        else run._replace(x=run.x + row.x)
        for run in line.runs
    )
    return line._replace(runs=runs, x=line.x + row.x)
