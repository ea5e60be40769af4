"""A game's deck formats, and the lists in its `decks/` folder."""

from pathlib import Path

from pnp.decks.decklist import DeckList
from pnp.decks.formats import DeckFormat
from pnp.decks.judge import Judge, Verdict
from pnp.decks.read import read_deck, refused
from pnp.findings import PnpError, Problem, error, suggest
from pnp.project.game import Game

_LISTS = (".txt", ".dek", ".cod", ".o8d", ".csv", ".tsv", ".xlsx")


def judge_for(game: Game, name: str | None = None) -> Judge:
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
    return Judge(game.ruleset, chosen, game.cards, game.about)


def own_lists(game: Game) -> list[tuple[Path, str | None]]:
    """Each list in `decks/`, with its format: one in `decks/<format>/` is in that format."""
    home, files = game.folder / "decks", game.files
    folders = {home: None} | {
        home / n: n for n in files.names(home) if (home / n).is_dir() and n[0] != "."
    }
    return [
        (folder / name, deck_format)
        for folder, deck_format in folders.items()
        for name in files.names(folder)
        if name.lower().endswith(_LISTS) and not name.startswith((".", "~$"))
    ]


def read_own(game: Game, path: Path) -> DeckList:
    label = game.files.label(path)
    try:
        return read_deck(game.files.read(path), label)
    except Problem as problem:
        return refused(label, problem.message)


def own_verdicts(game: Game, name: str | None = None) -> dict[Path, Verdict]:
    """The verdict on each of the game's own lists: in its own format, or all in `name`."""
    lists = own_lists(game)
    judges = {own: judge_for(game, name or own) for own in {own for _, own in lists}}
    return {path: judges[own].verdict(read_own(game, path)) for path, own in lists}
