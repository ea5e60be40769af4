"""Fingerprinting a game's current cards, to compare with printed.yaml."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from pnp.faces import Face, Image, Piece
from pnp.findings import Place
from pnp.project.game import Game, written_name
from pnp.reprints.fingerprint import print_fingerprint
from pnp.reprints.record import PrintedCard
from pnp.values import show


class CurrentCard(NamedTuple):
    """A card as the record would have it now, with the `piece_id` of the piece that prints it."""

    id: tuple[str, Place]
    card: PrintedCard


def piece_id(piece: Piece) -> tuple[str, Place]:
    return piece.name, piece.place


def _with_own_pictures(normalized: Face, real: Face) -> Face:
    """Put the real face's pictures on the normalized one, as a number may choose a picture."""
    if len(normalized.items) != len(real.items):
        return normalized
    items = tuple(
        own
        if isinstance(own.content, Image)
        and isinstance(fixed.content, Image)
        and own.content.art != fixed.content.art
        else fixed
        for fixed, own in zip(normalized.items, real.items, strict=True)
    )
    return normalized if items == normalized.items else replace(normalized, items=items)


def current_cards(game: Game) -> list[CurrentCard]:
    """Fingerprint every card in order, then the reference cards that are part of the set."""
    normalized, seen = Game(game.source, game.resources, normalized=True), cache(print_fingerprint)
    computed = {name for name, field in game.ruleset.fields.items() if field.compute}
    current = []
    pieces = normalized.faces.cards(), game.faces.cards()
    for card, fixed, real in zip(normalized.cards.cards, *pieces, strict=True):
        texts = {n: show(v) for n, v in card.fields.items() if n not in computed}
        back = fixed.back and real.back and _with_own_pictures(fixed.back, real.back)
        printed = PrintedCard(
            name=written_name(card),
            key=card.key if card.key != card.name else "",
            count=card.count,
            front=print_fingerprint(_with_own_pictures(fixed.front, real.front)),
            back=seen(back) if back else None,
            fields={name: text for name, text in texts.items() if text},
        )
        current.append(CurrentCard(piece_id(real), printed))
    if game.ruleset.reference.count:
        from pnp.project.books import reference_cards_in_set

        for piece in reference_cards_in_set(normalized):
            front, reverse = seen(piece.front), seen(piece.back) if piece.back else None
            printed = PrintedCard(
                name=piece.name, reference=True, count=piece.count, front=front, back=reverse
            )
            current.append(CurrentCard(piece_id(piece), printed))
    return current
