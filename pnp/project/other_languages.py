"""What a game's cards and deck sections are called in each of its translations."""

from collections.abc import Iterator
from contextlib import suppress

from pnp.decks.names import ListLanguage
from pnp.decks.wording import name_section
from pnp.findings import PnpError
from pnp.project.card_source import GameFolder
from pnp.project.game import Game, open_game
from pnp.values import printed


def list_languages(game: Game) -> Iterator[ListLanguage]:
    """Yield the names in each language. One whose table can't be read is passed over."""
    cards = {card.place: card for card in (*game.cards.cards, *game.cards.borrowed)}
    sections = {name for deck in game.ruleset.decks.values() for name in deck.sections}
    for code in game.ruleset.translations:
        with suppress(PnpError):
            own = game
            if code != game.source.language and isinstance(game.source, GameFolder):
                own = open_game(GameFolder(game.files, game.folder).choose_language(code))
            theirs = (*own.cards.cards, *own.cards.borrowed)
            names = {
                cards[card.place]: printed(card.name) for card in theirs if card.place in cards
            }
            words = {printed(own.edition.word(s)): s for s in sections if own.edition}
            words |= {name_section(name, own.messages): name for name in sections}
            yield ListLanguage(names, words)
