"""Which cards the page shows and prints: by a search, by fields' values, or those of a deck."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from pydantic import BaseModel, Field

from pnp.cards.card import Card
from pnp.cards.stats import countable_items
from pnp.decks.legality import Verdict
from pnp.decks.read import read_deck
from pnp.faces import Piece
from pnp.findings import Finding, PnpError, has_errors, job_error
from pnp.jobs.options import CardSelection
from pnp.jobs.selection import select_pieces
from pnp.pieces import piece_findings
from pnp.preview.snapshot import Snapshot
from pnp.project.decks import deck_copies, make_deck_checker
from pnp.project.game import Game
from pnp.values import printed, show

PILE_FILTER = "#pile"  # no field can have this name
PASTED_LABEL = "Deck list"

_ACCENTS = re.compile("[\u0300-\u036f*]")


class CardRequest(BaseModel):
    """A card, by its position and its key as the page saw them."""

    card: int
    key: str


class DeckRequest(BaseModel):
    text: str
    format: str | None = None

    def check(self, game: Game) -> Verdict:
        data = self.text.encode("utf-8", "replace")
        return make_deck_checker(game, self.format).check(read_deck(data, PASTED_LABEL))


class CardChoice(BaseModel):
    """With nothing set, it is the whole set."""

    search: str = Field(default="", max_length=1000)
    filters: dict[str, list[str]] = {}
    deck: DeckRequest | None = None

    @property
    def is_narrowed(self) -> bool:
        return bool(self.search.strip() or any(self.filters.values()) or self.deck)


def find_card(snapshot: Snapshot, asked: CardRequest) -> tuple[int, Card]:
    """Find the card again, though rows may have been added or sorted since."""
    cards = snapshot.listed
    if 0 <= asked.card < len(cards) and cards[asked.card].key == asked.key:
        return asked.card, cards[asked.card]
    namesakes = [(at, card) for at, card in enumerate(cards) if card.key == asked.key]
    if len(namesakes) != 1:
        raise job_error("unknown-card", f"the card {asked.key} has just gone; choose it again")
    return namesakes[0]


@lru_cache(maxsize=100_000)
def _fold(text: str) -> str:
    return " ".join(_ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().split())


def _search_tests(game: Game, search: str) -> Iterator[Callable[[Card], bool]]:
    """Read a search: words and "phrases", each anywhere or, after `field:`, in that field.

    In an edition they are found in the translations and in the originals.
    """
    labels, keywords = game.cards.labels, game.source.original_ruleset.keywords()
    ways = (printed, show) if game.edition else (show,)

    def searched(value: object) -> str:
        return "\n".join([_fold(way(value)) for way in ways])

    fields = {_fold(way(label)): name for way in ways for name, label in labels.items()}
    fields |= {_fold(name): name for name in labels if _fold(name) not in fields}
    named = "|".join(map(re.escape, sorted(fields, key=len, reverse=True))) or "(?!)"
    reminders = [
        (_fold(word), _fold(text))
        for word, text in keywords.items() | game.ruleset.keywords().items()
    ]

    def anywhere(words: str) -> Callable[[Card], bool]:
        wanted = [words, *(word for word, text in reminders if words in text)]
        return lambda card: any(
            each in searched(value)
            for value in (card.name, *card.fields.values())
            for each in wanted
        )

    def in_field(name: str, words: str) -> Callable[[Card], bool]:
        is_number = re.fullmatch(r"-?\d+(?:\.\d+)?", words)
        pattern = re.compile(rf"(?<![\d.-]){words}(?!\.?\d)" if is_number else re.escape(words))
        return lambda card: bool(pattern.search(searched(card.fields.get(name))))

    term = re.compile(rf'(?:({named}) ?: ?)?(?:["“]([^"”]*)["”]?|(\S+)|$)')
    for field, phrase, word in term.findall(_fold(search)):
        if phrase or word:
            yield in_field(fields[field], phrase or word) if field else anywhere(phrase or word)


def filter_items(card: Card, name: str) -> Iterable[object]:
    """List what a card has for the filter of this name, which is a field's or `PILE_FILTER`."""
    return countable_items(card.pile or None if name == PILE_FILTER else card.fields.get(name))


def translate_items(game: Game, name: str) -> dict[str, str]:
    """Give what an edition prints for the values that a filter or a chart has."""
    cards = game.cards.cards if game.edition else ()
    items = (item for card in cards for item in filter_items(card, name))
    return {show(item): printed(item) for item in items if printed(item) != show(item)}


def choose_cards(
    snapshot: Snapshot, choice: CardChoice
) -> tuple[Mapping[Card, int], list[Finding]]:
    """Give the chosen cards with their copies, and what is wrong with the deck list."""
    game, findings = snapshot.game, list[Finding]()
    copies: Mapping[Card, int] = {card: card.count for card in snapshot.cards.values()}
    if choice.deck:
        copies, found = deck_copies(choice.deck.check(game))
        findings += found
    tests = list(_search_tests(game, choice.search))
    picks = {name: set(values) for name, values in choice.filters.items() if values}

    def is_chosen(card: Card) -> bool:
        return all(test(card) for test in tests) and not any(
            values.isdisjoint(map(show, filter_items(card, name))) for name, values in picks.items()
        )

    return {card: count for card, count in copies.items() if is_chosen(card)}, findings


def choose_pieces(snapshot: Snapshot, choice: CardChoice) -> tuple[list[Piece], list[Finding]]:
    """Lay out what `pnp sheets` would print for this choice, and find what it would."""
    game = snapshot.game
    if not choice.is_narrowed:
        return select_pieces(game, CardSelection())
    copies, findings = choose_cards(snapshot, choice)
    if has_errors(findings):
        raise PnpError(*findings)
    if not copies:
        raise job_error("no-cards", "no card is shown; clear the search or a filter")
    pieces = game.faces.copies(copies)
    return pieces, [*game.cards.findings, *findings, *piece_findings(pieces), *game.fonts.findings]


def name_card(snapshot: Snapshot, finding: Finding) -> Finding:
    """Put the card's name before a finding in its row, as the card may not be among those shown."""
    if (position := snapshot.position_of(finding.place)) is None:
        return finding
    name = printed(original := snapshot.listed[position].name)
    is_named = finding.message.startswith((name, original))
    return finding if is_named else replace(finding, message=f"{name}: {finding.message}")
