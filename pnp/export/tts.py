"""`tts`: sheets of cards, and a Tabletop Simulator saved object that deals them."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from pnp.assets.cache import digest
from pnp.export.bundle import Bundle, Contents
from pnp.export.grids import Pair, Sheet, pair, plate_names, sheets_for
from pnp.export.names import Names
from pnp.export.plates import Plate, developed
from pnp.export.sides import measure
from pnp.findings import plural
from pnp.layout.face import Piece
from pnp.paint.raster import pixel_size
from pnp.units import CARD_SIZES, Size

Json = dict[str, object]

_FEWEST = 2  # columns and rows: the import dialogue is said to take no fewer
_THUMBNAIL = 256
_SPACING = 3  # between decks, in the table's units; a poker card is about 2.2 wide
_TAG = re.compile(r"\[(/?(?:[biusc]|su[bp]|url(?:=[^\]]*)?)|-|[0-9a-f]{2}|[0-9a-f]{6,8})\]", re.I)


class Card(NamedTuple):
    """`piece` stands upright and has a back. `stack` names the deck that it starts in."""

    piece: Piece
    stack: str
    text: str
    sideways: bool


def saved_object(cards: Sequence[Card], title: str, home: str, dpi: float | None) -> Bundle:
    """`home` comes before each picture's name: a web address or a folder, with its last slash."""
    sheets = sheets_for([card.piece for card in cards], dpi, _FEWEST)
    name = Names("manifest").new(title)
    listing = {
        "saved_object": f"{name}.json",
        "cards": [{"name": card.piece.name, "count": card.piece.count} for card in cards],
    }
    copies = plural(sum(card.piece.count for card in cards), "card")
    coarsest = min(sheet.fronts.dpi for sheet in sheets)
    line = f"{name}.json: {copies} on {plural(len(sheets), 'sheet')}, at {coarsest:.0f} dpi or more"
    return Bundle(_files(cards, sheets, title, name, home), listing, (), (line,))


def _files(
    cards: Sequence[Card], sheets: Sequence[Sheet], title: str, name: str, home: str
) -> Contents:
    stems, face = plate_names(sheets), cards[0].piece.front
    thumbnail = Plate((face,), face.size, pixel_size(face.size, _THUMBNAIL * 72 / max(face.size)))
    addresses: dict[Plate, str] = {}
    stamps = []
    with closing(developed([thumbnail, *stems])) as pngs:
        yield f"{name}.png", next(pngs)
        for (plate, start), png in zip(stems.items(), pngs, strict=True):
            # The game keeps what it has once loaded from an address, so new pixels need a new name.
            stamps.append(digest(png)[:8])
            file = f"{start}-{stamps[-1]}.png"
            addresses[plate] = home + file
            yield file, png
    # Two exports on one table would swap faces if their sheets had the same numbers.
    first = 100 + int(digest(stamps), 16) % 90_000
    spots: dict[Pair, tuple[int, Json]] = {
        faces: (100 * number + slot, {str(number): _custom_deck(sheet, addresses)})
        for number, sheet in enumerate(sheets, first)
        for faces, slot in sheet.slots.items()
    }
    save = {"SaveName": title, "ObjectStates": _objects(cards, spots)}
    yield f"{name}.json", json.dumps(save, indent=1).encode("ascii")


def _custom_deck(sheet: Sheet, addresses: Mapping[Plate, str]) -> Json:
    return {
        "FaceURL": addresses[sheet.fronts],
        "BackURL": addresses[sheet.backs],
        "NumWidth": sheet.fronts.grid[0],
        "NumHeight": sheet.fronts.grid[1],
        "BackIsHidden": True,  # or the last slot would be what others see of a card in a hand
        "UniqueBack": sheet.backs.grid != (1, 1),
        "Type": 0,
    }


def _objects(cards: Sequence[Card], spots: Mapping[Pair, tuple[int, Json]]) -> list[Json]:
    """A deck for each stack and size of card, side by side and face down."""
    stacks: dict[tuple[object, ...], list[Card]] = {}
    for card in cards:
        stacks.setdefault((card.stack, *measure(card.piece.front.size)), []).append(card)
    objects, x = [], 0.0
    for stack in stacks.values():
        size = stack[0].piece.front.size
        room = _SPACING * size.width / CARD_SIZES["poker"].width
        transform = _transform(x + room / 2, size)
        x += room
        copies = [card for card in stack for _ in range(card.piece.count)]
        dealt = [_card(card, *spots[pair(card.piece)], transform) for card in copies]
        deck = {
            "Name": "DeckCustom",
            "Nickname": _literal(stack[0].stack),
            "Transform": transform,
            "SidewaysCard": all(card.sideways for card in stack),
            "DeckIDs": [card["CardID"] for card in dealt],
            "CustomDeck": {k: v for card in stack for k, v in spots[pair(card.piece)][1].items()},
            "ContainedObjects": dealt,
        }
        objects.append(deck if len(dealt) > 1 else dealt[0])
    return objects


def _card(card: Card, number: int, sheet: Json, transform: Json) -> Json:
    return {
        "Name": "Card",
        "Nickname": _literal(card.piece.name),
        "Description": _literal(card.text),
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


def _literal(text: str) -> str:
    """The game would take `[b]` or `[10]` for styling, and not show it."""
    return _TAG.sub(r"(\1)", text)
