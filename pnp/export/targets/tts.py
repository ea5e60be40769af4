"""`tts`: sheets of cards, and a Tabletop Simulator saved object that deals them."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from pnp.export.bundle import Bundle, FileStream
from pnp.export.grids import CardGrid, FacePair, arrange_grids, face_pair, image_names
from pnp.export.images import ImageSpec, render_pngs
from pnp.export.prepare import size_in_mm
from pnp.faces import Piece
from pnp.files.cache import digest
from pnp.findings import plural
from pnp.paint.raster import pixel_size
from pnp.slugs import UniqueNames
from pnp.units import CARD_SIZES, Size

Json = dict[str, object]

_MIN_GRID_SIDE = 2  # columns and rows: the import dialogue is said to take no fewer
_THUMBNAIL = 256
_SPACING = 3  # between decks, in the table's units; a poker card is about 2.2 wide
_TAG = re.compile(r"\[(/?(?:[biusc]|su[bp]|url(?:=[^\]]*)?)|-|[0-9a-f]{2}|[0-9a-f]{6,8})\]", re.I)


class _TableCard(NamedTuple):
    """`piece` stands upright and has a back. `stack` names the deck that it starts in."""

    piece: Piece
    stack: str
    text: str
    sideways: bool


def saved_object(cards: Sequence[_TableCard], title: str, home: str, dpi: float | None) -> Bundle:
    """`home` comes before each picture's name: a web address or a folder, with its last slash."""
    sheets = arrange_grids([card.piece for card in cards], dpi, _MIN_GRID_SIDE)
    name = UniqueNames("manifest").new(title)
    listing = {
        "saved_object": f"{name}.json",
        "cards": [{"name": card.piece.name, "count": card.piece.count} for card in cards],
    }
    copies = plural(sum(card.piece.count for card in cards), "card")
    coarsest = min(sheet.fronts.dpi for sheet in sheets)
    line = f"{name}.json: {copies} on {plural(len(sheets), 'sheet')}, at {coarsest:.0f} dpi or more"
    return Bundle(_files(cards, sheets, title, name, home), listing, (), (line,))


def _files(
    cards: Sequence[_TableCard], sheets: Sequence[CardGrid], title: str, name: str, home: str
) -> FileStream:
    stems, face = image_names(sheets), cards[0].piece.front
    thumbnail = ImageSpec(
        (face,), face.size, pixel_size(face.size, _THUMBNAIL * 72 / max(face.size))
    )
    addresses: dict[ImageSpec, str] = {}
    stamps = []
    with closing(render_pngs([thumbnail, *stems])) as pngs:
        yield f"{name}.png", next(pngs)
        for (plate, start), png in zip(stems.items(), pngs, strict=True):
            # The game keeps what it has once loaded from an address, so new pixels need a new name.
            stamps.append(digest(png)[:8])
            file = f"{start}-{stamps[-1]}.png"
            addresses[plate] = home + file
            yield file, png
    # Two exports on one table would swap faces if their sheets had the same numbers.
    first = 100 + int(digest(stamps), 16) % 90_000
    spots: dict[FacePair, tuple[int, Json]] = {
        faces: (100 * number + slot, {str(number): _custom_deck(sheet, addresses)})
        for number, sheet in enumerate(sheets, first)
        for faces, slot in sheet.slots.items()
    }
    save = {"SaveName": title, "ObjectStates": _objects(cards, spots)}
    yield f"{name}.json", json.dumps(save, indent=1).encode("ascii")


def _custom_deck(sheet: CardGrid, addresses: Mapping[ImageSpec, str]) -> Json:
    return {
        "FaceURL": addresses[sheet.fronts],
        "BackURL": addresses[sheet.backs],
        "NumWidth": sheet.fronts.grid[0],
        "NumHeight": sheet.fronts.grid[1],
        "BackIsHidden": True,  # or the last slot would be what others see of a card in a hand
        "UniqueBack": sheet.backs.grid != (1, 1),
        "Type": 0,
    }


def _objects(cards: Sequence[_TableCard], spots: Mapping[FacePair, tuple[int, Json]]) -> list[Json]:
    """A deck for each stack and size of card, side by side and face down."""
    stacks: dict[tuple[object, ...], list[_TableCard]] = {}
    for card in cards:
        stacks.setdefault((card.stack, *size_in_mm(card.piece.front.size)), []).append(card)
    objects, x = [], 0.0
    for stack in stacks.values():
        size = stack[0].piece.front.size
        room = _SPACING * size.width / CARD_SIZES["poker"].width
        transform = _transform(x + room / 2, size)
        x += room
        copies = [card for card in stack for _ in range(card.piece.count)]
        dealt = [_card(card, *spots[face_pair(card.piece)], transform) for card in copies]
        deck = {
            "Name": "DeckCustom",
            "Nickname": _escape_tags(stack[0].stack),
            "Transform": transform,
            "SidewaysCard": all(card.sideways for card in stack),
            "DeckIDs": [card["CardID"] for card in dealt],
            "CustomDeck": {
                k: v for card in stack for k, v in spots[face_pair(card.piece)][1].items()
            },
            "ContainedObjects": dealt,
        }
        objects.append(deck if len(dealt) > 1 else dealt[0])
    return objects


def _card(card: _TableCard, number: int, sheet: Json, transform: Json) -> Json:
    return {
        "Name": "Card",
        "Nickname": _escape_tags(card.piece.name),
        "Description": _escape_tags(card.text),
        "Transform": transform,
        "Hands": True,
        "HideWhenFaceDown": True,
        "SidewaysCard": card.sideways,
        "CardID": number,
        "CustomDeck": sheet,
    }


def _transform(x: float, size: Size) -> Json:
    scale = round(size.height / CARD_SIZES["poker"].height, 3)
    position = {"posX": round(x, 2), "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
    return {**position, "scaleX": scale, "scaleY": 1, "scaleZ": scale}


def _escape_tags(text: str) -> str:
    """The game would take `[b]` or `[10]` for styling, and not show it."""
    return _TAG.sub(r"(\1)", text)
