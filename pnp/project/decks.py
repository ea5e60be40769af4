"""A game's deck formats, and the lists in its `decks/` folder."""

from pathlib import Path

from pnp.decks.decklist import DeckList
from pnp.decks.formats import DeckFormat
from pnp.decks.legality import DeckChecker, Verdict
from pnp.decks.read import read_deck, unreadable_deck
from pnp.findings import InputError, PnpError, error, suggest
from pnp.project.game import Game

_LIST_SUFFIXES = (".txt", ".dek", ".cod", ".o8d", ".csv", ".tsv", ".xlsx")


def make_deck_checker(game: Game, name: str | None = None) -> DeckChecker:
    """The judge of this format, or of the first. With none, any list of real cards is legal."""
    formats = game.ruleset.decks
    chosen: DeckFormat | None
    if name is None:
        chosen = next(iter(formats.values()), None) or DeckFormat.model_validate(
            {"sections": {"main": {}, "side": {}}}
        )
    elif (chosen := {n.casefold(): f for n, f in formats.items()}.get(name.casefold())) is None:
        message = f"{game.title} has no deck format {name!r}{suggest(name, formats)}"
        raise PnpError(error("unknown-format", message, game.ruleset.place_of("decks")))
    return DeckChecker(game.ruleset, chosen, game.cards, game.about)


def find_game_lists(game: Game) -> list[tuple[Path, str | None]]:
    """Each list in `decks/`, with its format: one in `decks/<format>/` is in that format."""
    home, files = game.folder / "decks", game.files
    folders = {home: None} | {
        home / n: n for n in files.names(home) if (home / n).is_dir() and n[0] != "."
    }
    return [
        (folder / name, deck_format)
        for folder, deck_format in folders.items()
        for name in files.names(folder)
        if name.lower().endswith(_LIST_SUFFIXES) and not name.startswith((".", "~$"))
    ]


def read_game_list(game: Game, path: Path) -> DeckList:
    label = game.files.label(path)
    try:
        return read_deck(game.files.read(path), label)
    except InputError as problem:
        return unreadable_deck(label, problem.message)


def check_game_lists(game: Game, name: str | None = None) -> dict[Path, Verdict]:
    """The verdict on each of the game's own lists: in its own format, or all in `name`."""
    lists = find_game_lists(game)
    judges = {own: make_deck_checker(game, name or own) for own in {own for _, own in lists}}
    return {path: judges[own].check(read_game_list(game, path)) for path, own in lists}
