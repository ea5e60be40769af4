"""A game's cards as the record would have them now."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

from pnp.cards.card import Card, CardSet
from pnp.expressions.values import show
from pnp.faces import Face, Image, Piece
from pnp.findings import Place
from pnp.project.game import Game
from pnp.reprints.fingerprint import print_fingerprint
from pnp.reprints.record import PrintedCard

_ROW = re.compile(r"Row \d+")


class CurrentCard(NamedTuple):
    """`id` matches the piece that prints this card: see `piece_id`."""

    id: tuple[str, Place]
    card: PrintedCard


def piece_id(piece: Piece) -> tuple[str, Place]:
    return piece.name, piece.place


class _Unnumbered(Game):
    """The game with all that doesn't count as a change held still."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.name, game.ruleset, game.files, game.folder, game.output)
        self.tables, self.art, self.fonts = game.tables, game.art, game.fonts
        self.faces.resources = game.faces.resources  # text that is the same is set once

    @property
    def about(self) -> Mapping[str, object]:
        return {**super().about, "version": "1"}

    @cached_property
    def cards(self) -> CardSet:
        cards = super().cards
        # The playtest layout follows the order of the columns.
        return replace(cards, labels=dict(sorted(cards.labels.items())))

    def scope(self, card: Card | None = None) -> dict[str, object]:
        scope = super().scope(card)
        if card is None:
            return scope
        return {**scope, "number": 1, "set_size": 1, "name": _written_name(card), **card.fields}


def _written_name(card: Card) -> str:
    """Empty for a card that is only called after its row."""
    written = any(" ".join(show(value).split()) == card.name for value in card.fields.values())
    return "" if _ROW.fullmatch(card.name) and not written else card.name


def _with_own_pictures(still: Face, real: Face) -> Face:
    """A picture that is chosen by the card's number is still the card's picture."""
    if len(still.items) != len(real.items):
        return still
    items = tuple(
        own
        if isinstance(own.content, Image)
        and isinstance(held.content, Image)
        and own.content.art != held.content.art
        else held
        for held, own in zip(still.items, real.items, strict=True)
    )
    return still if items == still.items else replace(still, items=items)


def current_cards(game: Game) -> list[CurrentCard]:
    """Every card of the set in its order, then the reference cards that count as part of it."""
    still, seen = _Unnumbered(game), cache(print_fingerprint)
    computed = {name for name, field in game.ruleset.fields.items() if field.compute}
    current = []
    for card, held, real in zip(
        still.cards.cards, still.faces.cards(), game.faces.cards(), strict=True
    ):
        texts = {n: show(v) for n, v in card.fields.items() if n not in computed}
        back = held.back and real.back and _with_own_pictures(held.back, real.back)
        printed = PrintedCard(
            name=_written_name(card),
            key=card.key if card.key != card.name else "",
            count=card.count,
            front=print_fingerprint(_with_own_pictures(held.front, real.front)),
            back=seen(back) if back else None,
            fields={name: text for name, text in texts.items() if text},
        )
        current.append(CurrentCard(piece_id(real), printed))
    if game.ruleset.reference.count:
        from pnp.project.books import reference_cards_in_set

        for piece in reference_cards_in_set(still):
            front, reverse = (
                print_fingerprint(piece.front),
                print_fingerprint(piece.back) if piece.back else None,
            )
            printed = PrintedCard(
                name=piece.name, reference=True, count=piece.count, front=front, back=reverse
            )
            current.append(CurrentCard(piece_id(piece), printed))
    return current
