"""`pnp check`: whether deck lists are legal."""

from collections.abc import Sequence

from pnp.decks.legality import Verdict
from pnp.decks.names import section_title
from pnp.findings import job_error, plural
from pnp.jobs.report import Report
from pnp.progress import track
from pnp.project.decks import (
    DeckData,
    check_game_lists,
    errors_blocking_decks,
    make_deck_checker,
    open_deck_list,
)
from pnp.project.game import Game


def check_decks(
    game: Game, lists: Sequence[str | DeckData] = (), deck_format: str | None = None
) -> Report:
    """Check these lists, or with none the game's own."""
    if not game.ruleset.decks:
        message = f"{game.title} has no deck formats to check against; add `decks:` to its ruleset"
        raise job_error("unknown-format", message, game.ruleset.place_of())
    default = make_deck_checker(game, deck_format)
    if faults := errors_blocking_decks(game):
        summary = "No deck was checked: mend the cards first."
        return Report(tuple(faults), data={"decks": []}, summary=(summary,))
    verdicts = [] if lists else list(check_game_lists(game, deck_format).values())
    for file in track(lists, "Checking decks"):
        deck, own = open_deck_list(game, file)
        checker = make_deck_checker(game, own) if own and not deck_format else default
        verdicts.append(checker.check(deck))
    if not verdicts:
        message = f"name a list to check, or put some in {game.files.label(game.folder)}/decks/"
        raise job_error("no-decks", message)
    findings = (*default.findings, *(f for verdict in verdicts for f in verdict.findings))
    return Report(
        findings, data={"decks": [v.as_json() for v in verdicts]}, summary=_verdict_table(verdicts)
    )


def _verdict_table(verdicts: Sequence[Verdict]) -> tuple[str, ...]:
    width, lines = max(len(verdict.file) for verdict in verdicts), []
    for verdict in verdicts:
        sizes = ", ".join(f"{section_title(name)} {n}" for name, n in verdict.sections.items())
        state = "legal" if verdict.legal else "ILLEGAL"
        lines.append(f"{verdict.file:<{width}}  {state:<7}  {sizes}".rstrip())
    if len(verdicts) > 1:
        lines.append(f"{sum(v.legal for v in verdicts):,} of {plural(len(verdicts), 'deck')} legal")
    return tuple(lines)
