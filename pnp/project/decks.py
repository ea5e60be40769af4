"""A game's deck formats and deck lists: finding a list, and checking it."""

import sys
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from pnp.cards.card import Card
from pnp.decks.decklist import DeckList
from pnp.decks.formats import DeckFormat
from pnp.decks.legality import DeckChecker, Verdict
from pnp.decks.read import read_deck, unreadable_deck
from pnp.files.lookup import locate
from pnp.finding_codes import IRRELEVANT_TO_DECKS
from pnp.findings import Finding, InputError, as_warning, job_error, suggest
from pnp.project.game import Game
from pnp.project.other_languages import list_languages

_MAX_BYTES = 20 * 2**20
_LIST_SUFFIXES = (".txt", ".dek", ".dck", ".cod", ".o8d", ".csv", ".tsv", ".xlsx")


def make_deck_checker(game: Game, name: str | None = None) -> DeckChecker:
    """Make the checker of this format, or of the first. With none, any real cards are legal."""
    formats = game.ruleset.decks
    chosen = next(iter(formats.values()), None)
    if name is not None:
        chosen = {n.casefold(): f for n, f in formats.items()}.get(name.casefold())
    if name is not None and chosen is None:
        message = f"{game.title} has no deck format {name!r}{suggest(name, formats)}"
        raise job_error("unknown-format", message, game.ruleset.place_of("decks"))
    chosen = chosen or DeckFormat.model_validate({"sections": {"main": {}, "side": {}}})
    cards = replace(game.cards, cards=game.cards.cards + game.cards.borrowed)
    languages = list_languages(game) if game.ruleset.translations else None
    return DeckChecker(game.ruleset, chosen, cards, game.about, languages)


def find_game_lists(game: Game) -> list[tuple[Path, str | None]]:
    """Find each list in `decks/`, with its format: one in `decks/<format>/` is in that format."""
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
    """Check each of the game's own lists: in its own format, or all in `name`."""
    lists = find_game_lists(game)
    checkers = {own: make_deck_checker(game, name or own) for own in {own for _, own in lists}}
    return {path: checkers[own].check(read_game_list(game, path)) for path, own in lists}


@dataclass(frozen=True)
class DeckData:
    """A deck list that is not in a file."""

    name: str
    data: bytes

    def __str__(self) -> str:
        return self.name


def open_deck_list(game: Game, name: str | DeckData) -> tuple[DeckList, str | None]:
    """Open a list by its path, by its name in the game's `decks/`, or `-` for standard input.

    With it comes the format that its folder gives it. A file that can't be read is a list with
    that finding, so that it stops no other.
    """
    if isinstance(name, DeckData):
        return read_deck(name.data, name.name), None
    if name == "-":
        return read_deck(sys.stdin.buffer.read(_MAX_BYTES + 1), "standard input"), None
    try:
        with locate(name, game.files.directory).open("rb") as stream:
            return read_deck(stream.read(_MAX_BYTES + 1), name), None
    except (OSError, ValueError) as failure:
        own = find_game_lists(game)
        for path, deck_format in own:
            if name.casefold() in (path.name.casefold(), path.stem.casefold()):
                return read_game_list(game, path), deck_format
        if isinstance(failure, FileNotFoundError):
            hint = suggest(name, [path.stem for path, _ in own], 0) or "; check its name and folder"
            return unreadable_deck(name, f"there is no such file{hint}"), None
        reason = str(getattr(failure, "strerror", failure)).lower()
        return unreadable_deck(name, f"it can't be read: {reason}"), None


def check_deck_list(game: Game, name: str | DeckData, deck_format: str | None) -> Verdict:
    """Open a list and check it: in this format, or else in its folder's or the first."""
    deck, own = open_deck_list(game, name)
    return make_deck_checker(game, deck_format or own).check(deck)


def errors_blocking_decks(game: Game) -> list[Finding]:
    """Find the errors in the game's cards that would make a verdict on a deck unsound."""
    errors = (finding for finding in game.cards.findings if finding.severity == "error")
    return [error for error in errors if error.code not in IRRELEVANT_TO_DECKS]


def deck_copies(verdict: Verdict) -> tuple[Counter[Card], tuple[Finding, ...]]:
    """Count a deck's cards over all sections. Being illegal only warns; being unreadable fails."""
    copies = sum((Counter(dict(section)) for section in verdict.cards.values()), Counter[Card]())
    findings = tuple(map(as_warning, verdict.findings)) if verdict.complete else verdict.findings
    return copies, findings
