"""`tts`: sheets of cards, and a Tabletop Simulator saved object that deals them."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from pnp.books.own_words import name_card
from pnp.cards.card import Card
from pnp.export.bundle import Bundle, FileStream
from pnp.export.grids import CardGrid, FacePair, arrange_grids, face_pair, image_names
from pnp.export.images import ImageSpec, render_pngs
from pnp.export.prepare import is_landscape, size_in_mm, turn_upright
from pnp.export.request import ExportRequest, check_copy_limit
from pnp.export.table_pieces import TablePiece, list_table_pieces
from pnp.export.tts_pieces import Json, escape_tags, images_of, make_objects, make_rulebook_object
from pnp.faces import Piece
from pnp.files.cache import digest
from pnp.findings import make_finding, plural
from pnp.languages.messages import Messages
from pnp.paint.document import Document, Page
from pnp.paint.pdf import render_pdf
from pnp.paint.raster import pixel_size
from pnp.project.game import Game
from pnp.slugs import UniqueNames
from pnp.text.markup import parse_markup
from pnp.units import CARD_SIZES, Size
from pnp.values import printed

_MIN_GRID_SIDE = 2  # columns and rows: the import dialogue is said to take no fewer
_THUMBNAIL = 256
_BOOK_DPI = 150
_SPACING = 3  # between decks, in the table's units; a poker card is about 2.2 wide


class _TableCard(NamedTuple):
    """A card for the table: upright, with a back, and the name of the `stack` that it starts in."""

    piece: Piece
    stack: str
    text: str
    sideways: bool


class _SavedTable(NamedTuple):
    """All that is on the table. `rules` is the rulebook as a PDF."""

    cards: Sequence[_TableCard]
    sheets: Sequence[CardGrid]
    others: Sequence[TablePiece]
    rules: bytes | None
    dpi: float | None


def make_bundle(request: ExportRequest) -> Bundle:
    """Make the sheets and the saved object, in which piles and a deck's sections lie apart."""
    game, title, dpi, named = request.game, request.title, request.dpi, request.stacks()
    stacks = [name for name, pieces in named.items() for _ in pieces]
    drawn, components = list(chain(*named.values())), request.components()
    ready = request.approve(drawn, *check_copy_limit([*drawn, *components]), others=components)
    others, book = list(list_table_pieces(request.finish(components))), request.rulebook()
    home = f"file:///{request.folder.resolve().as_posix().lstrip('/')}/"  # before each file's name
    if request.base_url:
        home = f"{request.base_url.rstrip('/')}/"
    else:
        message = "only this computer will see the cards; to play online, export with --base-url"
        request.findings.append(make_finding("local-pictures", message))
    pieces = request.with_backs(turn_upright(ready), "note")
    texts = {(printed(card.name), card.place): _card_text(game, card) for card in game.cards.cards}
    cards = [
        _TableCard(
            replace(piece, name=_shown_name(piece, game.messages)),
            stack,
            texts.get((piece.name, piece.place), ""),
            is_landscape(as_drawn),
        )
        for piece, stack, as_drawn in zip(pieces, stacks, drawn, strict=True)
    ]
    sheets = arrange_grids(pieces, dpi, _MIN_GRID_SIDE)
    name = UniqueNames("manifest").new(title)
    listing = {
        "saved_object": f"{name}.json",
        "cards": request.counts(pieces),
        "components": request.counts(components),
    }
    copies = plural(sum(card.piece.count for card in cards), "card")
    line = f"{name}.json: {copies}"
    if sheets:
        coarsest = min(sheet.fronts.dpi for sheet in sheets)
        line += f" on {plural(len(sheets), 'sheet')}, at {coarsest:.0f} dpi or more"
    line += (
        f", and {plural(sum(piece.copies for piece in others), 'other piece')}" if others else ""
    )
    rules = render_pdf(Document(title, tuple(map(Page, book.faces))), _BOOK_DPI) if book else None
    return Bundle(
        _files(_SavedTable(cards, sheets, others, rules, dpi), title, name, home, game.messages),
        listing,
        (),
        (line,),
    )


def _shown_name(card: Piece, messages: Messages) -> str:
    """Give the card's name, in the game's language if pnp made it up."""
    reference = re.fullmatch(r"Reference(?: (\d+))?", card.name)
    if not (reference and (card.place.file or "").lower().endswith(".md")):
        return name_card(card.name, messages)
    if reference[1]:
        return messages.text("Reference {number}", number=reference[1])
    return messages.text("Reference")


def _icon_as_words(name: str) -> str:
    return f" {name.rpartition(':')[2].replace('-', ' ')} "


def _card_text(game: Game, card: Card) -> str:
    """Give what was typed about the card, a field to a line, without its markup."""
    lines = []
    for name, value in card.fields.items() if game.source.tables else ():
        field, text = game.ruleset.fields.get(name), printed(value)
        text = game.messages.yes_or_no(value) if isinstance(value, bool) else text
        unseen = field and (field.compute or field.type in ("image", "color"))
        if text and not unseen and name != game.cards.name_field:
            words = "".join(
                _icon_as_words(m.text) if m.icon else m.text for m in parse_markup(text)
            )
            words = re.sub(r" +(?=[ .,;:!?)]|$)|(?<=[(\n]) ", "", words, flags=re.MULTILINE).strip()
            lines.append(f"{printed(game.cards.labels.get(name, name))}: {words}")
    return "\n".join(lines)


def _files(table: _SavedTable, title: str, name: str, home: str, messages: Messages) -> FileStream:
    cards, sheets, others, rules, dpi = table
    stems, names = image_names(sheets), UniqueNames()
    for piece in others:
        for number, image in enumerate(images_of(piece, dpi)):
            if image not in stems:
                stems[image] = f"piece-{names.new(piece.name, '-back' * number)}"
    face = cards[0].piece.front if cards else others[0].faces[0]
    size = face.size
    thumbnail = ImageSpec((face,), size, pixel_size(size, _THUMBNAIL * 72 / max(size)))
    addresses: dict[ImageSpec, str] = {}
    stamps = []
    with closing(render_pngs([thumbnail, *stems])) as pngs:
        yield f"{name}.png", next(pngs)
        for (image, start), png in zip(stems.items(), pngs, strict=True):
            # The game keeps what it has once loaded from an address, so new pixels need a new name.
            stamps.append(digest(png)[:8])
            file = f"{start}-{stamps[-1]}.png"
            addresses[image] = home + file
            yield file, png
    # Two exports on one table would swap faces if their sheets had the same numbers.
    first = 100 + int(digest(stamps), 16) % 90_000
    spots: dict[FacePair, tuple[int, Json]] = {
        faces: (100 * number + slot, {str(number): _custom_deck(sheet, addresses)})
        for number, sheet in enumerate(sheets, first)
        for faces, slot in sheet.slots.items()
    }
    objects = [*_objects(cards, spots), *make_objects(others, addresses, dpi)]
    if rules:
        yield (file := f"rules-{digest(rules)[:8]}.pdf"), rules
        objects.append(make_rulebook_object(title, home + file, messages))
    save = {"SaveName": title, "ObjectStates": objects}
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
    """Make a deck for each stack and size of card, side by side and face down."""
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
            "Nickname": escape_tags(stack[0].stack),
            "Transform": transform,
            "SidewaysCard": all(card.sideways for card in stack),
            "DeckIDs": [card["CardID"] for card in dealt],
            "CustomDeck": {k: v for c in stack for k, v in spots[face_pair(c.piece)][1].items()},
            "ContainedObjects": dealt,
        }
        objects.append(deck if len(dealt) > 1 else dealt[0])
    return objects


def _card(card: _TableCard, number: int, sheet: Json, transform: Json) -> Json:
    return {
        "Name": "Card",
        "Nickname": escape_tags(card.piece.name),
        "Description": escape_tags(card.text),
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
