"""Validated cards."""

from collections.abc import Mapping
from dataclasses import dataclass

from pnp.findings import Finding, Place


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One row. `fields` has every field, computed ones too, as `pnp.expressions.values`.

    `key` tells cards apart in deck lists and between printings: the ruleset's key field, or else
    the name. `place` is the name's cell. `places` has each field's cell, where it has a column.
    """

    name: str
    key: str
    count: int
    fields: Mapping[str, object]
    place: Place
    places: Mapping[str, Place]

    def place_of(self, field: str) -> Place:
        return self.places.get(field, self.place)


@dataclass(frozen=True, slots=True)
class CardSet:
    """A game's cards in the spreadsheet's order, those with errors too (a bad value is blank).

    Rows with a quantity of 0 are in `shelved`, not in `cards`. `labels` has each field's header.
    `name_field` is the field that names cards, if there is one.
    """

    cards: tuple[Card, ...]
    labels: Mapping[str, str]
    findings: tuple[Finding, ...] = ()
    shelved: tuple[Card, ...] = ()
    name_field: str | None = None

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)
