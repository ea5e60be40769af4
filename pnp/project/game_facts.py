"""Collect what a proof needs to know of a game: its names, its keywords and its counts."""

from collections import Counter

from pnp.findings import Place
from pnp.project.books import count_pieces
from pnp.project.game import Game
from pnp.proof.pdf.game_facts import GameFacts
from pnp.values import printed


def list_own_words(game: Game) -> list[str]:
    """Give the names that the game has made up, and the `words` that its ruleset lists."""
    ruleset, cards = game.ruleset, game.cards
    every = (*cards.cards, *cards.zero_quantity, *cards.borrowed)
    words = [
        *(game.title, *ruleset.proof.words, *ruleset.keywords(), *ruleset.icons),
        *(name for card in every for name in (card.name, card.pile)),
        *(component.name for component in ruleset.components),
        *cards.labels.values(),
    ]
    return list(map(printed, words))


def read_cell_texts(game: Game) -> dict[Place, str]:
    cells = ((card, field) for card in game.cards.cards for field in card.places)
    return {card.places[field]: printed(card.fields.get(field)) for card, field in cells}


def collect_game_facts(game: Game) -> GameFacts:
    ruleset, cards = game.ruleset, game.cards
    cells = (printed(value) for card in cards.cards for value in card.fields.values())
    piles = Counter[str]()
    for card in cards.cards:
        piles[printed(card.pile)] += card.count
    counts = {pile: [count] for pile, count in piles.items() if pile}
    counts["cards"] = [cards.copies, cards.copies + ruleset.reference.count]
    if ruleset.reference.count:
        counts["reference cards"] = [ruleset.reference.count]
    for component in ruleset.components:
        counts.setdefault(printed(component.name), []).append(count_pieces(game, component))
    names = [printed(card.name) for card in (*cards.cards, *cards.borrowed)]
    keywords, own = list(ruleset.keywords()), list_own_words(game)
    return GameFacts(names, keywords, "\n".join(cells), counts, ruleset.decks, own)
