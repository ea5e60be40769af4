"""What a book may know of its game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pnp.assets.icon_packs import IconCredit
from pnp.cards.card import Card, CardSet
from pnp.expressions.known_names import KnownNames
from pnp.faces import Face

DeckSections = Mapping[str, Sequence[tuple[int, str]]]  # each section's counts and names


@dataclass(frozen=True, slots=True)
class GameData:
    """The cards, values and decks that a book's directives and expressions can use.

    `scope` serves `{{ }}`, and `card_scope` the expressions that are asked of each card.
    `piles` count the cards, and `components` all else.
    `formats` put each deck format's rules into words.
    `read_deck` raises `InputError` or `PnpError` for a list that can't be printed.
    """

    cards: CardSet
    face: Callable[[Card], Face]
    scope: Mapping[str, object]
    vocabulary: KnownNames
    card_scope: Callable[[Card], Mapping[str, object]]
    card_vocabulary: KnownNames
    piles: tuple[tuple[int, str], ...]
    components: tuple[tuple[int, str], ...]
    formats: Mapping[str, Callable[[], Sequence[str]]]
    read_deck: Callable[[str], DeckSections]
    icon_credits: Callable[[], Mapping[IconCredit, Sequence[str]]] = dict
