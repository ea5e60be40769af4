"""Tabletop Simulator's objects for all that isn't a card."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from pnp.export.images import ImageSpec
from pnp.export.table_pieces import TablePiece, table_image
from pnp.languages.messages import Messages
from pnp.units import INCH

Json = dict[str, object]

UNIT = 1.15 * INCH  # one of the table's units; a poker card is about 2.2 wide
_GAP = 1
_ROW = -6  # where the bags lie, in front of the decks
_TILE_TYPES = {"rectangle": 0, "square": 0, "hexagon": 1, "round": 2}
_BOARD_SIDE = 17.4  # in units, at a scale of 1
# A die's picture is three by three. Its top row is unused, and these sides fill the others.
_DIE_ORDER = (1, 1, 1, 2, 4, 5, 1, 3, 6)
_TAG = re.compile(r"\[(/?(?:[biusc]|su[bp]|url(?:=[^\]]*)?)|-|[0-9a-f]{2}|[0-9a-f]{6,8})\]", re.I)


def escape_tags(text: str) -> str:
    """Turn `[b]` or `[10]` into round brackets, as the game would take them for styling."""
    return _TAG.sub(r"(\1)", text)


def images_of(piece: TablePiece, dpi: float | None) -> list[ImageSpec]:
    if piece.role == "die":
        sides = tuple(piece.faces[number - 1] for number in _DIE_ORDER)
        return [table_image(sides[0], dpi, most=1024)._replace(faces=sides, grid=(3, 3))]
    # The game cuts a tile itself, and its pictures show better without see-through corners.
    return [table_image(face, dpi, is_cut=not _is_tile(piece)) for face in piece.faces]


def _is_tile(piece: TablePiece) -> bool:
    is_pointed = piece.shape == "hexagon" and piece.faces[0].size.height > piece.faces[0].size.width
    return (
        piece.shape in _TILE_TYPES
        and not is_pointed
        and len(piece.faces) + (piece.role == "tile") > 1
    )


def place(x: float, z: float, scale: float, height: float = 1) -> Json:
    spot = {
        "posX": round(x, 2),
        "posY": 1.2,
        "posZ": round(z, 2),
        "rotX": 0,
        "rotY": 180,
        "rotZ": 0,
    }
    return {
        **spot,
        "scaleX": round(scale, 3),
        "scaleY": round(height, 3),
        "scaleZ": round(scale, 3),
    }


def _make_object(piece: TablePiece, urls: Sequence[str], x: float, z: float) -> Json:
    width, height = (side / UNIT for side in piece.faces[0].size)
    image: Json = {"ImageURL": urls[0], "ImageSecondaryURL": urls[-1], "WidthScale": 0}
    more: Json = {}
    if piece.role == "die":
        kind, transform = "Custom_Dice", place(x, z, width / 0.8, width / 0.8)
        image |= {"ImageSecondaryURL": "", "CustomDice": {"Type": 1}}
    elif piece.role == "standee":
        kind, transform = "Figurine_Custom", place(x, z, height / 2.4, height / 2.4)
    elif piece.role == "board" and len(urls) == 1 and not piece.faces[0].die:
        kind, transform, more = "Custom_Board", place(x, z, height / _BOARD_SIDE), {"Locked": True}
        image |= {"ImageSecondaryURL": "", "WidthScale": round(width / height, 4)}
    elif _is_tile(piece):
        across = width if piece.shape == "hexagon" else height
        kind, transform = "Custom_Tile", place(x, z, across / 2)
        image["CustomTile"] = {"Type": _TILE_TYPES[piece.shape], "Thickness": 0.1, "Stretch": True}
    else:
        kind, transform = "Custom_Token", place(x, z, (width * height) ** 0.5 / 3.6)
        image["CustomToken"] = {"Thickness": 0.1, "MergeDistancePixels": 15, "Stackable": False}
    made = {"Name": kind, "Nickname": escape_tags(piece.name), "Transform": transform, **more}
    if kind == "Custom_Token" and len(urls) > 1:  # a token has one picture, so its back is a state
        back = _make_object(piece._replace(role="token", shape="drawn"), urls[1:], x, z)
        made["States"] = {"2": back}
    return {**made, "CustomImage": image}


def make_objects(
    pieces: Sequence[TablePiece], addresses: Mapping[ImageSpec, str], dpi: float | None
) -> Iterator[Json]:
    """Lay boards out behind the decks. In front, each component lies in a bag if it is many."""
    x = board_x = 0.0
    for name, same in groupby(pieces, lambda piece: piece.component):
        copies = [piece for piece in same for _ in range(piece.copies)]
        is_bagged = len(copies) > 1 and copies[0].role in ("token", "tile")
        made = []
        for piece in copies:
            urls = [addresses[image] for image in images_of(piece, dpi)]
            width, height = (side / UNIT for side in piece.faces[0].size)
            if piece.role == "board":
                made.append(_make_object(piece, urls, board_x + width / 2, 5 + height / 2))
                board_x += width + 2 * _GAP
            else:
                made.append(_make_object(piece, urls, x + max(width, 1) / 2, _ROW))
                x += 0 if is_bagged else max(width, 1) + _GAP / 2
        if is_bagged:
            bag = {
                "Name": "Bag",
                "Nickname": escape_tags(name),
                "Transform": place(x + 1.5, _ROW, 1),
            }
            made, x = [{**bag, "ContainedObjects": made}], x + 3 + _GAP
        yield from made


def make_rulebook_object(title: str, url: str, messages: Messages) -> Json:
    name = messages.text("{title}: rules", title=title)
    named = {"Name": "Custom_PDF", "Nickname": escape_tags(name)}
    return {**named, "Transform": place(-6, 0, 2), "CustomPDF": {"PDFUrl": url, "PDFPage": 0}}
