"""The commands that examine cards: `pnp list`, `validate`, `check`, `proof` and `stats`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pnp.cli import options as o
from pnp.findings import option_error
from pnp.jobs.report import Report

if TYPE_CHECKING:
    from pnp.project.game import Game
    from pnp.project.workspace import Workspace


def list_cards(opened: "Game") -> Report:
    """Show the cards as they were read."""
    from pnp.jobs.list_cards import list_cards as job

    return job(opened)


def validate(workspace: "Workspace", games: o.GameNames = None) -> Report:
    """Check the cards against the ruleset and the templates."""
    from pnp.jobs.validate import validate_games

    return validate_games(workspace, games or ())


def check(
    game: "Game",
    lists: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LIST]...",
            help="Deck lists, or - for standard input. With none, the game's own.",
        ),
    ] = None,
    deck_format: o.DeckFormat = None,
) -> Report:
    """Say whether decks are legal, and what to change if not."""
    from pnp.jobs.check import check_decks

    return check_decks(game, lists or (), deck_format)


def proof(
    workspace: "Workspace",
    source: Annotated[
        str, typer.Argument(metavar="GAME_OR_PDF", help="A game, or a PDF from any program.")
    ],
    output: o.Output = None,
    strict: Annotated[bool, typer.Option("--strict", help="Count warnings as errors.")] = False,
    purpose: Annotated[
        Literal["home", "booklet", "drivethru", "press"] | None,
        typer.Option("--for", help="How the PDF will be printed; by default at home."),
    ] = None,
    game_name: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="Check the PDF's names and counts against it."),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="PDF", help="Show what changed since this version.")
    ] = None,
) -> Report:
    """Check a game, or any PDF, before printing, and show where each fault is."""
    if not source.casefold().endswith(".pdf") or workspace.has_game(source):
        from pnp.jobs.proof import proof_game

        if purpose or game_name or against:
            raise option_error("--for, --game and --against are for a PDF; name one, as rules.pdf")
        return proof_game(workspace.game(source), output, strict)
    from pnp.jobs.proof_pdf import proof_pdf

    return proof_pdf(
        workspace.locate(source),
        output,
        purpose=purpose or "home",
        game=workspace.game(game_name) if game_name else None,
        against=workspace.locate(against) if against else None,
        strict=strict,
        label=source,
    )


def stats(
    opened: "Game",
    deck: o.Deck = None,
    deck_format: o.DeckFormat = None,
    section: Annotated[
        str | None, typer.Option(metavar="NAME", help="The deck's section; by default the first.")
    ] = None,
    by: Annotated[
        list[str] | None, typer.Option(metavar="FIELD", help="Count by this field or expression.")
    ] = None,
    odds: Annotated[
        str | None, typer.Option(metavar="EXPR", help="The odds of drawing cards like this.")
    ] = None,
    at_least: Annotated[
        int | None, typer.Option(metavar="K", help="How many of them you need; by default 1.")
    ] = None,
    draws: Annotated[
        int | None, typer.Option(metavar="N", help="How many cards you draw; by default 7.")
    ] = None,
) -> Report:
    """Count cards by field, and show the cost curve and the odds of a draw."""
    from pnp.jobs.options import CardSelection
    from pnp.jobs.stats import StatsQuery, report_stats

    query = StatsQuery(tuple(by or ()), odds, at_least, draws, section)
    selection = CardSelection(deck=deck, deck_format=deck_format)
    return report_stats(opened, query, selection)
