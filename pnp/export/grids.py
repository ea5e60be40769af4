"""Cards shared out between gapless sheets, for virtual tables."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pnp.export.plates import Plate
from pnp.export.sides import by_size
from pnp.findings import PnpError, error
from pnp.layout.face import Face, Piece
from pnp.paint.raster import Pixels, pixel_size
from pnp.units import Size

MOST_COLUMNS, MOST_ROWS, LONGEST = 10, 7, 4096
_FINEST = 300  # dpi, unless more is asked for

Pair = tuple[Face, Face]


class Sheet(NamedTuple):
    """`backs` is one picture for all the cards, or a grid like that of `fronts`."""

    slots: dict[Pair, int]  # by front and back; counted from 0, left to right and then down
    fronts: Plate
    backs: Plate


def pair(piece: Piece) -> Pair:
    assert piece.back
    return piece.front, piece.back


def sheets_for(pieces: Sequence[Piece], dpi: float | None, fewest: int = 1) -> list[Sheet]:
    """As few sheets as hold the cards, which all have backs, at `dpi` or else as fine as fits.

    `fewest` is the least number of columns and of rows.
    """
    sheets = []
    for group in by_size(pieces):
        size, pairs = group[0].front.size, list(dict.fromkeys(map(pair, group)))
        # Sheets are filled evenly, so that no card is much coarser than the next.
        each = math.ceil(len(pairs) / math.ceil(len(pairs) / _capacity(size, dpi, fewest)))
        for start in range(0, len(pairs), each):
            sheets.append(_sheet(pairs[start : start + each], size, dpi or _FINEST, fewest))
    return sheets


def _capacity(size: Size, dpi: float | None, fewest: int) -> int:
    if dpi is None:
        return MOST_COLUMNS * MOST_ROWS
    columns, rows = (LONGEST // side for side in pixel_size(size, dpi))
    if min(columns, rows) < fewest:
        most = int(LONGEST // fewest * 72 / max(size))
        message = f"--dpi: cards of {size} fit a sheet of {LONGEST} pixels at up to {most} dpi"
        raise PnpError(error("bad-option", message))
    return min(columns, MOST_COLUMNS) * min(rows, MOST_ROWS)


def _cell(size: Size, grid: tuple[int, int], dpi: float) -> Pixels:
    wanted, room = pixel_size(size, dpi), [LONGEST // count for count in grid]
    scale = min(1, room[0] / wanted[0], room[1] / wanted[1])
    return max(1, round(wanted[0] * scale)), max(1, round(wanted[1] * scale))


def _sheet(pairs: Sequence[Pair], size: Size, dpi: float, fewest: int) -> Sheet:
    grids = [
        (columns, rows)
        for columns in range(fewest, MOST_COLUMNS + 1)
        if (rows := max(fewest, math.ceil(len(pairs) / columns))) <= MOST_ROWS
    ]
    grid = max(grids, key=lambda g: (_cell(size, g, dpi), -g[0] * g[1], -abs(g[0] - g[1]), g[0]))
    cell, (fronts, backs) = _cell(size, grid, dpi), zip(*pairs, strict=True)
    one_back = Plate(backs[:1], size, _cell(size, (1, 1), dpi))
    return Sheet(
        {faces: slot for slot, faces in enumerate(pairs)},
        Plate(fronts, size, cell, grid),
        Plate(backs, size, cell, grid) if len(set(backs)) > 1 else one_back,
    )


def plate_names(sheets: Sequence[Sheet]) -> dict[Plate, str]:
    """A stem for each distinct plate, which states a grid's columns and rows."""
    names: dict[Plate, str] = {}
    for number, sheet in enumerate(sheets, 1):
        grid = "{}x{}".format(*sheet.fronts.grid)
        names.setdefault(sheet.fronts, f"fronts-{number}-{grid}")
        lone = sheet.backs.grid == (1, 1)
        names.setdefault(sheet.backs, f"back-{number}" if lone else f"backs-{number}-{grid}")
    return names
