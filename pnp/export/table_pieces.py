"""A game's components as the virtual tables take them: each side a picture, cut to its shape."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from pnp.export.grids import MAX_SIDE
from pnp.export.images import ImageSpec
from pnp.export.services import DPI
from pnp.faces import DIE_SHAPES, DIE_SIDES, Face, Piece
from pnp.paint.raster import pixel_size
from pnp.units import MM

Role = Literal["board", "tile", "token", "standee", "die"]

_MIN_BOARD = 150 * MM  # its shorter side
_MIN_TILE = 32 * MM
_MIN_PIXELS = 256  # along a picture's longer side, so that a chit can be zoomed in on


class TablePiece(NamedTuple):
    """Something on the table, `copies` times: its front and any back, or a die's six sides."""

    name: str
    component: str
    role: Role
    shape: str
    copies: int
    faces: tuple[Face, ...]


def _role_of(piece: Piece) -> Role:
    if piece.shape == "standee":
        return "standee"
    side = min(piece.front.size)
    return "board" if side >= _MIN_BOARD else "tile" if side >= _MIN_TILE else "token"


def list_table_pieces(components: Sequence[Piece]) -> Iterator[TablePiece]:
    for (name, shape), same in groupby(components, lambda piece: (piece.component, piece.shape)):
        pieces = list(same)
        if shape in DIE_SHAPES and len(pieces) % DIE_SIDES == 0:
            for at in range(0, len(pieces), DIE_SIDES):
                sides = tuple(piece.front for piece in pieces[at : at + DIE_SIDES])
                yield TablePiece(name, name, "die", shape, pieces[at].count, sides)
        else:
            for piece in pieces:
                faces = (piece.front, piece.back) if piece.back else (piece.front,)
                yield TablePiece(piece.name, name, _role_of(piece), shape, piece.count, faces)


def table_image(
    face: Face, dpi: float | None, is_cut: bool = True, most: int = MAX_SIDE
) -> ImageSpec:
    """Describe the picture of one side, which has at most `most` pixels along its longer edge."""
    inches = max(face.size) / 72
    pixels = pixel_size(face.size, min(dpi or max(DPI, _MIN_PIXELS / inches), most / inches))
    return ImageSpec((face,), face.size, pixels, cut=face.die if is_cut else None)
