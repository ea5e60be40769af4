"""What a game's files say, for a rulebook to be checked against."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pnp.decks.formats import DeckFormat


class GameFacts(NamedTuple):
    """`card_text` is all that the cards' cells say. `counts` has the right numbers of each part."""

    card_names: Sequence[str]
    keywords: Sequence[str]
    card_text: str
    counts: Mapping[str, Sequence[int]]
    decks: Mapping[str, DeckFormat]
    own_words: Sequence[str]
