"""Checking deck lists."""

import sys
from collections.abc import Sequence

from pnp.decks.decklist import DeckList
from pnp.decks.legality import Verdict
from pnp.decks.names import section_title
from pnp.decks.read import read_deck, unreadable_deck
from pnp.findings import Finding, PnpError, error, plural, suggest
from pnp.jobs.report import Report
from pnp.progress import track
from pnp.project.decks import check_game_lists, find_game_lists, make_deck_checker, read_game_list
from pnp.project.game import Game
from pnp.project.workspace import Workspace

_MAX_BYTES = 20 * 2**20
_NO_BEARING = ("missing-picture", "ambiguous-file", "outside-project", "set-rule")


def open_deck_list(workspace: Workspace, game: Game, name: str) -> tuple[DeckList, str | None]:
    """A list by its path, by its name in the game's `decks/`, or `-` for standard input.

    With it comes the format that its folder gives it. A file that can't be read is a list with
    that finding, so that it stops no other.
    """
    if name == "-":
        return read_deck(sys.stdin.buffer.read(_MAX_BYTES + 1), "standard input"), None
    try:
        with workspace.locate(name).open("rb") as stream:
            return read_deck(stream.read(_MAX_BYTES + 1), name), None
    except (OSError, ValueError) as failure:
        own = find_game_lists(game)
        for path, deck_format in own:
            if name.casefold() in (path.name.casefold(), path.stem.casefold()):
                return read_game_list(game, path), deck_format
        if isinstance(failure, FileNotFoundError):
            mend = suggest(name, [path.stem for path, _ in own], 0) or "; check its name and folder"
            return unreadable_deck(name, f"there is no such file{mend}"), None
        return unreadable_deck(
            name, f"it can't be read: {str(getattr(failure, 'strerror', failure)).lower()}"
        ), None


def check_deck_list(
    workspace: Workspace, game: Game, name: str, deck_format: str | None
) -> Verdict:
    deck, own = open_deck_list(workspace, game, name)
    return make_deck_checker(game, deck_format or own).check(deck)


def errors_blocking_decks(game: Game) -> list[Finding]:
    """The errors in the game's cards that would make a verdict on a deck unsound."""
    return [f for f in game.cards.findings if f.severity == "error" and f.code not in _NO_BEARING]


def check_decks(
    workspace: Workspace, name: str, lists: Sequence[str] = (), deck_format: str | None = None
) -> Report:
    """Judge these lists, or with none the game's own."""
    game = workspace.game(name)
    if not game.ruleset.decks:
        message = f"{game.title} has no deck formats to check against; add `decks:` to its ruleset"
        raise PnpError(error("unknown-format", message, game.ruleset.place_of()))
    usual = make_deck_checker(game, deck_format)
    if faults := errors_blocking_decks(game):
        return Report(
            tuple(faults),
            data={"decks": []},
            summary=("No deck was checked: mend the cards first.",),
        )
    verdicts = [] if lists else list(check_game_lists(game, deck_format).values())
    for file in track(lists, "Checking decks"):
        deck, own = open_deck_list(workspace, game, file)
        judge = make_deck_checker(game, own) if own and not deck_format else usual
        verdicts.append(judge.check(deck))
    if not verdicts:
        message = f"name a list to check, or put some in {game.files.label(game.folder)}/decks/"
        raise PnpError(error("no-decks", message))
    findings = (*usual.findings, *(f for verdict in verdicts for f in verdict.findings))
    return Report(
        findings, data={"decks": [v.as_json() for v in verdicts]}, summary=_verdict_table(verdicts)
    )


def _verdict_table(verdicts: Sequence[Verdict]) -> tuple[str, ...]:
    rows = [
        (
            verdict.file,
            "legal" if verdict.legal else "ILLEGAL",
            ", ".join(f"{section_title(name)} {size}" for name, size in verdict.sections.items()),
        )
        for verdict in verdicts
    ]
    width = max(len(file) for file, _, _ in rows)
    lines = [f"{file:<{width}}  {state:<7}  {sizes}".rstrip() for file, state, sizes in rows]
    if len(rows) > 1:
        lines.append(f"{sum(v.legal for v in verdicts):,} of {plural(len(rows), 'deck')} legal")
    return tuple(lines)
