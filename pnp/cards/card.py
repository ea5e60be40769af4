"""Validated cards."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pnp.findings import Finding, Place
from pnp.values import printed

if TYPE_CHECKING:
    import pandas as pd

PILE_NAME = "card_pile"  # what `pile` is always called, as a column may take the shorter name
PILE_NAMES = ("pile", PILE_NAME)


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One validated row, whose `fields` (computed ones too) hold `pnp.values`.

    `key` tells cards apart in deck lists and between printings: the ruleset's key field, or else
    the name. `place` is the name's cell. `places` has each field's cell, where it has a column.
    """

    name: str
    key: str
    count: int
    fields: Mapping[str, object]
    place: Place
    places: Mapping[str, Place]
    pile: str = ""

    def place_of(self, field: str) -> Place:
        """The field's cell, or the name's if the field has no column."""
        return self.places.get(field, self.place)


@dataclass(frozen=True, slots=True)
class CardSet:
    """A game's cards in the spreadsheet's order, those with errors too (a bad value is blank).

    Rows with a quantity of 0 are in `zero_quantity`, not in `cards`. `labels` has each field's
    header. `name_field` and `quantity_field` are the fields, if any, that hold those two columns.
    """

    cards: tuple[Card, ...]
    labels: Mapping[str, str]
    findings: tuple[Finding, ...] = ()
    zero_quantity: tuple[Card, ...] = ()
    name_field: str | None = None
    quantity_field: str | None = None
    borrowed: tuple[Card, ...] = ()  # those of the games that this one extends
    backs: Mapping[Card, Card] = field(default_factory=dict)  # the rows that are others' backs

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)

    @property
    def frame(self) -> "pd.DataFrame":
        """A new DataFrame with a row for each card: `name`, `count`, and a column for each field.

        Where other fields have those names, the first two are `card_name` and `copies`.
        `read_dataframe` gives the same cards back.
        """
        from pnp.cards.frame import build_frame

        rows = [(printed(card.name), card.count, card.fields) for card in self.cards]
        return build_frame(rows, self.labels, self.name_field, self.quantity_field)


class CardView(Mapping[str, object]):
    """A card as a value in expressions. Cards refer to each other, so it equals only itself."""

    __slots__ = ("names", "source")
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def __init__(self, source: Mapping[str, object], names: Mapping[str, object]) -> None:
        self.source = source
        self.names = names

    def __getitem__(self, name: str) -> object:
        if name not in self.names:
            raise KeyError(name)
        return self.source[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"CardView({self.get('name')!r})"
