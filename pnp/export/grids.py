"""Cards shared out between gapless sheets, for virtual tables."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pnp.export.images import ImageSpec
from pnp.export.prepare import group_by_size
from pnp.export.services import DPI
from pnp.faces import Face, Piece
from pnp.findings import option_error
from pnp.paint.raster import PixelSize, pixel_size
from pnp.units import Size

MAX_COLUMNS, MAX_ROWS, MAX_SIDE = 10, 7, 4096

FacePair = tuple[Face, Face]


class CardGrid(NamedTuple):
    """A sheet of cards. `backs` is one picture for them all, or a grid like that of `fronts`."""

    slots: dict[FacePair, int]  # by front and back; counted from 0, left to right and then down
    fronts: ImageSpec
    backs: ImageSpec


def face_pair(piece: Piece) -> FacePair:
    assert piece.back
    return piece.front, piece.back


def arrange_grids(pieces: Sequence[Piece], dpi: float | None, fewest: int = 1) -> list[CardGrid]:
    """Arrange cards with backs on the fewest sheets, at `dpi` or else as fine as fits.

    `fewest` is the least number of columns and of rows.
    """
    sheets = []
    for group in group_by_size(pieces):
        size, pairs = group[0].front.size, list(dict.fromkeys(map(face_pair, group)))
        # Sheets are filled evenly, so that no card is much coarser than the next.
        each = math.ceil(len(pairs) / math.ceil(len(pairs) / _capacity(size, dpi, fewest)))
        for start in range(0, len(pairs), each):
            sheets.append(_best_grid(pairs[start : start + each], size, dpi or DPI, fewest))
    return sheets


def _capacity(size: Size, dpi: float | None, fewest: int) -> int:
    if dpi is None:
        return MAX_COLUMNS * MAX_ROWS
    columns, rows = (MAX_SIDE // side for side in pixel_size(size, dpi))
    if min(columns, rows) < fewest:
        most = int(MAX_SIDE // fewest * 72 / max(size))
        message = f"--dpi: cards of {size} fit a sheet of {MAX_SIDE} pixels at up to {most} dpi"
        raise option_error(message)
    return min(columns, MAX_COLUMNS) * min(rows, MAX_ROWS)


def _cell_size(size: Size, grid: tuple[int, int], dpi: float) -> PixelSize:
    wanted, room = pixel_size(size, dpi), [MAX_SIDE // count for count in grid]
    scale = min(1, room[0] / wanted[0], room[1] / wanted[1])
    return max(1, round(wanted[0] * scale)), max(1, round(wanted[1] * scale))


def _best_grid(pairs: Sequence[FacePair], size: Size, dpi: float, fewest: int) -> CardGrid:
    grids = [
        (columns, rows)
        for columns in range(fewest, MAX_COLUMNS + 1)
        if (rows := max(fewest, math.ceil(len(pairs) / columns))) <= MAX_ROWS
    ]
    cells = {grid: _cell_size(size, grid, dpi) for grid in grids}
    grid = max(grids, key=lambda g: (cells[g], -g[0] * g[1], -abs(g[0] - g[1]), g[0]))
    cell, (fronts, backs) = cells[grid], zip(*pairs, strict=True)
    one_back = ImageSpec(backs[:1], size, _cell_size(size, (1, 1), dpi))
    back = ImageSpec(backs, size, cell, grid) if len(set(backs)) > 1 else one_back
    slots = {faces: slot for slot, faces in enumerate(pairs)}
    return CardGrid(slots, ImageSpec(fronts, size, cell, grid), back)


def image_names(sheets: Sequence[CardGrid]) -> dict[ImageSpec, str]:
    """Give each distinct image a file stem, which states a grid's columns and rows."""
    names: dict[ImageSpec, str] = {}
    for number, sheet in enumerate(sheets, 1):
        grid = "{}x{}".format(*sheet.fronts.grid)
        names.setdefault(sheet.fronts, f"fronts-{number}-{grid}")
        lone = sheet.backs.grid == (1, 1)
        names.setdefault(sheet.backs, f"back-{number}" if lone else f"backs-{number}-{grid}")
    return names
