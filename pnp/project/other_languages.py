"""What a game's cards and deck sections are called in each of its translations."""

from collections.abc import Iterator
from contextlib import suppress

from pnp.decks.names import ListLanguage, ListLanguages
from pnp.decks.wording import name_section
from pnp.findings import PnpError
from pnp.languages.messages import Messages
from pnp.project.card_source import GameFolder
from pnp.project.game import Game, open_game
from pnp.values import printed


def list_languages(game: Game) -> ListLanguages:
    return ListLanguages([_read_names(game, game)] if game.edition else [], _read_others(game))


def _read_others(game: Game) -> Iterator[ListLanguage]:
    """Yield the names in each other edition. One whose table can't be read is passed over."""
    for code in game.ruleset.translations if game.in_project else ():
        if code != game.source.language:
            with suppress(PnpError):
                source = GameFolder(game.files, game.folder).choose_language(code)
                yield _read_names(game, open_game(source))


def _read_names(game: Game, translated: Game) -> ListLanguage:
    """Give the names that an edition has for the game's cards and sections."""
    assert translated.edition
    cards = {card.place: card for card in (*game.cards.cards, *game.cards.borrowed)}
    theirs = (*translated.cards.cards, *translated.cards.borrowed)
    names = {cards[card.place]: printed(card.name) for card in theirs if card.place in cards}
    sections = {name for deck in game.ruleset.decks.values() for name in deck.sections}
    words = {printed(translated.edition.word(name)): name for name in sections}
    # Messages of their own, as these words aren't printed.
    messages = Messages(translated.ruleset.language, translated.messages.catalogues)
    return ListLanguage(names, words | {name_section(name, messages): name for name in sections})
