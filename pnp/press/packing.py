"""Packing pieces onto pages in grids that straight cuts can part."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pnp.geometry import Box, bounds
from pnp.press.paper import EPSILON
from pnp.units import Size

_SLANT = 0.88  # a little over cos 30°, for hexagons that are not quite regular


class PieceGroup(NamedTuple):
    """Pieces of one size. Each keeps `pad` clear on every side. Hexagons that nest are offset."""

    size: Size
    pieces: int
    pad: float = 0
    nests: bool = False

    def pitch(self, turned: bool) -> Size:
        width, height = self.size.swap_sides() if turned else self.size
        return Size(width + 2 * self.pad, height + 2 * self.pad)

    def grid(self, room: Box, turned: bool) -> tuple[int, int]:
        """The columns and rows that fit."""
        width, height = self.pitch(turned)
        columns, rows = (room.width + EPSILON) / width, (room.height + EPSILON) / height
        return max(0, int(columns)), max(0, int(rows))

    def nested_boxes(self, room: Box, turned: bool) -> tuple[Box, ...]:
        """The hexagons that fit, each with its pad, row by row. Every second line is offset."""
        return _nest(self.pitch(turned), self.pad, room)

    def count_fitting(self, room: Box, turned: bool) -> int:
        return (
            len(self.nested_boxes(room, turned))
            if self.nests
            else math.prod(self.grid(room, turned))
        )

    def capacity(self, room: Box) -> int:
        return max(self.count_fitting(room, False), self.count_fitting(room, True))


@lru_cache(maxsize=256)
def _nest(pitch: Size, pad: float, room: Box) -> tuple[Box, ...]:
    is_flat = pitch.width > pitch.height  # its points are at the left and right
    (long, short), (across, along) = (pair if is_flat else pair[::-1] for pair in (pitch, room[2:]))
    step = 0.75 * (long - 2 * pad) + 2 * pad * _SLANT
    spots = [
        (line * step, (place + line % 2 / 2) * short)
        for line in range(max(math.floor((across + EPSILON - long) / step) + 1, 0))
        for place in range(max(math.floor((along + EPSILON) / short - line % 2 / 2), 0))
    ]
    corners = sorted((y, x) if is_flat else (x, y) for x, y in spots)
    return tuple(Box(room.x + x, room.y + y, *pitch) for y, x in corners)


class Placement(NamedTuple):
    """Where a piece's trim lies. `group` counts from 0 among the groups that were packed."""

    box: Box
    group: int
    turned: bool


class PieceGrid(NamedTuple):
    """Pieces of one group, in rows from the top left of `room`."""

    group: int
    room: Box
    turned: bool
    pieces: int


class _FreeSpace(NamedTuple):
    page: int
    room: Box
    short: float
    long: float


PackedPage = tuple[PieceGrid, ...]  # one page; its first grid opened it


def pack(groups: Sequence[PieceGroup], area: Box) -> list[PackedPage]:
    """Pack the groups, largest first: each fills what earlier ones left free, then opens pages.

    A piece too large for the area gets a page to itself.
    """
    pages: list[PackedPage] = []
    free: list[_FreeSpace] = []
    narrowest = min(min(group.pitch(False)) for group in groups) - EPSILON
    for number, group in enumerate(groups):
        left = group.pieces
        short, long = (side - EPSILON for side in sorted(group.pitch(False)))
        spaces = [space for space in free if space.short >= short and space.long >= long]
        # The roomiest space first, so that a group stays together.
        spaces.sort(key=lambda space: (-group.capacity(space.room), space.page))
        for space in spaces:
            if not left:
                break
            grid = _fill_room(group, number, space.room, left)
            if grid.pieces:
                pages[space.page] += (grid,)
                left -= grid.pieces
                free.remove(space)
                free += _leftover_spaces(group, grid, space.page, narrowest)
        while left:
            grid = _fill_room(group, number, area, left, opening=True)
            rests = _leftover_spaces(group, grid, 0, narrowest) if grid.pieces else []
            grid = grid if grid.pieces else _oversize_grid(group, number, area)
            repeats, left = divmod(left, grid.pieces)
            for _ in range(repeats):
                free += [rest._replace(page=len(pages)) for rest in rests]
                pages.append((grid,))
    return pages


def _fill_room(
    group: PieceGroup, number: int, room: Box, left: int, opening: bool = False
) -> PieceGrid:
    upright, sideways = group.count_fitting(room, False), group.count_fitting(room, True)
    turned = sideways > upright and (opening or left > upright)
    return PieceGrid(number, room, turned, min(left, sideways if turned else upright))


def _oversize_grid(group: PieceGroup, number: int, area: Box) -> PieceGrid:
    width, height = group.pitch(False)
    excess = max(width - area.width, height - area.height)
    turned = max(height - area.width, width - area.height) < excess
    return PieceGrid(number, Box(area.x, area.y, *group.pitch(turned)), turned, 1)


def _leftover_spaces(
    group: PieceGroup, grid: PieceGrid, page: int, narrowest: float
) -> list[_FreeSpace]:
    """The rest of the last row, the strip beside the full rows, and all that lies below."""
    x, y, across, down = room = grid.room
    width, height = group.pitch(grid.turned)
    if group.nests:
        foot = max(box.bottom for box in group.nested_boxes(room, grid.turned)[: grid.pieces])
        sides = sorted((across, room.bottom - foot))
        below = _FreeSpace(page, Box(x, foot, across, room.bottom - foot), *sides)
        return [below] if below.short >= narrowest else []
    columns = group.grid(room, grid.turned)[0]
    rows, odd = divmod(grid.pieces, columns)
    used = (rows + bool(odd)) * height
    rests = (
        Box(x + odd * width, y + rows * height, across - odd * width, used - rows * height),
        Box(x + columns * width, y, across - columns * width, rows * height),
        Box(x, y + used, across, down - used),
    )
    return [_FreeSpace(page, r, min(r[2:]), max(r[2:])) for r in rests if min(r[2:]) >= narrowest]


def placements(page: PackedPage, groups: Sequence[PieceGroup]) -> Iterator[Placement]:
    """Yield the place of every piece on the page."""
    for grid in page:
        group, room = groups[grid.group], grid.room
        width, height = group.pitch(grid.turned)
        columns = group.grid(room, grid.turned)[0]
        nested = group.nested_boxes(room, grid.turned) if group.nests else ()
        for index in range(grid.pieces):
            row, column = divmod(index, columns)
            box = Box(room.x + column * width, room.y + row * height, width, height)
            box = nested[index] if nested else box
            yield Placement(box.grow(-group.pad), grid.group, grid.turned)


def grid_bounds(page: PackedPage, groups: Sequence[PieceGroup]) -> Box:
    """The box round the page's trims, were its first grid full: part-filled pages don't wander."""
    first = page[0]
    full = first._replace(pieces=groups[first.group].count_fitting(first.room, first.turned))
    return bounds(xy for spot in placements((full, *page[1:]), groups) for xy in spot.box.corners)
