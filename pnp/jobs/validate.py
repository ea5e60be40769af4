"""`pnp validate`: checking cards against their ruleset and their templates."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from pnp.finding_codes import UNFINISHED
from pnp.findings import Finding, PnpError, has_errors, merge_findings
from pnp.jobs.books import make_game_books
from pnp.jobs.options import PrintOptions
from pnp.jobs.report import PartialFailure, Report, merge_reports
from pnp.jobs.selection import describe_cards
from pnp.pieces import piece_findings
from pnp.project.decks import check_game_lists, deck_copies, make_deck_checker
from pnp.project.game import Game
from pnp.project.workspace import Workspace


def validate_games(workspace: Workspace, names: Sequence[str] = ()) -> Report:
    """Check these games, or all. If any can't be read, raise `PartialFailure` after the rest.

    A translation that wasn't asked for is checked as the draft that a build makes of it.
    """
    reports, broken = [], False
    for name, own in workspace.editions(names):
        try:
            reports.append(_validate_game(own.game(name), own.language != workspace.language))
        except PnpError as failure:
            reports.append(Report(failure.findings))
            broken = True
    if broken:
        raise PartialFailure(merge_reports(reports))
    return merge_reports(reports)


def _validate_game(game: Game, draft: bool) -> Report:
    findings = [*game.cards.findings, *piece_findings(game.faces.cards())]
    findings += piece_findings(chain(*game.faces.components().values()))
    findings += [f for deck in game.ruleset.decks for f in make_deck_checker(game, deck).findings]
    findings = list(merge_findings(findings, draft))
    findings += [] if has_errors(findings) else _check_build_blockers(game)
    findings += [*game.fonts.findings, *game.messages.findings]
    return Report(merge_findings(findings), summary=(describe_cards(game),))


def _check_build_blockers(game: Game) -> list[Finding]:
    """Warn of what would stop a build of sound cards, such as a list naming a lost card."""
    try:
        found = [f for verdict in check_game_lists(game).values() for f in deck_copies(verdict)[1]]
        found += make_game_books(game, PrintOptions(draft=bool(game.edition)))[1]
    except PnpError as failure:
        found = list(failure.findings)
    unfinished = [f for f in found if game.edition and f.code in UNFINISHED]
    return unfinished + [
        replace(f, severity="warning", message=f"{f.message} (pnp build stops on this)")
        for f in found
        if f.severity == "error"
    ]
