"""Punchboards: pieces laid out on sheets of board for a factory's die to cut."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pnp.faces import Face, Item, Piece
from pnp.geometry import IDENTITY, Box, Outline, rectangle, rotation, translation
from pnp.press.packing import PieceGroup, Placement, pack, placements
from pnp.units import MM, Size

_SHEET = Size(180 * MM, 250 * MM)
_RIM = 3 * MM  # between the board's edge and the nearest bleed


class Punchboard(NamedTuple):
    """One board, of which a game has `copies`. Its back is as seen when turned like a page."""

    front: Face
    back: Face | None
    cuts: Outline
    copies: int
    pieces: int


def lay_out_punchboards(pieces: Sequence[Piece], bleed: float) -> list[Punchboard]:
    """Lay every copy out with its whole bleed. The boards are enlarged if a piece needs it."""
    ordered = sorted(pieces, key=lambda piece: -piece.front.size.width * piece.front.size.height)
    by_size: dict[Size, list[Piece]] = {}
    for piece in ordered:
        by_size.setdefault(piece.front.size, []).extend([piece] * piece.count)
    if not by_size:
        return []
    margin = 2 * (bleed + _RIM)
    size = Size(
        max(_SHEET.width, max(map(min, by_size)) + margin),
        max(_SHEET.height, max(map(max, by_size)) + margin),
    )
    groups = [PieceGroup(each, len(copies), bleed) for each, copies in by_size.items()]
    waiting = [iter(copies) for copies in by_size.values()]
    sheets = Counter(
        tuple((next(waiting[spot.group]), spot) for spot in placements(page, groups))
        for page in pack(groups, Box(0, 0, *size).grow(-_RIM))
    )
    return [_draw_board(placed, size, bleed, count) for placed, count in sheets.items()]


def _place(face: Face, box: Box, turn: float, bleed: float) -> Item:
    x, y = box.center
    matrix = translation(x - face.size.width / 2, y - face.size.height / 2)
    matrix = matrix.then(rotation(turn, box.center) if turn else IDENTITY)
    return Item(face, face.trim, matrix, (rectangle(box.grow(bleed)),))


def _draw_board(
    placed: Sequence[tuple[Piece, Placement]], size: Size, bleed: float, count: int
) -> Punchboard:
    fronts, backs, cuts = [], [], list(rectangle(Box(0, 0, *size)))
    for piece, (box, _, turned) in placed:
        fronts.append(front := _place(piece.front, box, 90 * turned, bleed))
        cuts += front.matrix.outline(piece.front.die or rectangle(piece.front.trim))
        if back := piece.back or (piece.front if piece.shape == "standee" else None):
            backs.append(_place(back, box._replace(x=size.width - box.right), -90 * turned, bleed))
    rear = Face(size, tuple(backs)) if backs else None
    return Punchboard(Face(size, tuple(fronts)), rear, tuple(cuts), count, len(placed))
