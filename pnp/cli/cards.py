"""The commands that examine cards: `pnp list`, `validate`, `check`, `proof` and `stats`."""

from typing import Annotated

import typer

from pnp.cli import options as o
from pnp.cli.shell import run_job, run_on_source


@o.with_source_options
def list_cards(
    context: typer.Context,
    source: o.Source,
    source_options: dict[str, object],
    json: o.Json = False,
) -> None:
    """Show the cards as they were read."""
    from pnp.jobs.list_cards import list_cards as job

    run_on_source(context, source, source_options, job, json)


def validate(context: typer.Context, games: o.GameNames = None, json: o.Json = False) -> None:
    """Check the cards against the ruleset and the templates."""
    from pnp.jobs.validate import validate_games as job

    run_job(context, lambda workspace: job(workspace, games or ()), json, verdict=True)


def check(
    context: typer.Context,
    game: o.GameName,
    lists: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LIST]...",
            help="Deck lists, or - for standard input. With none, the game's own.",
        ),
    ] = None,
    deck_format: o.DeckFormat = None,
    json: o.Json = False,
) -> None:
    """Say whether decks are legal, and what to change if not."""
    from pnp.jobs.check import check_decks as job

    run_job(context, lambda w: job(w.game(game), lists or (), deck_format), json, verdict=True)


def proof(
    context: typer.Context,
    game: o.GameName,
    output: o.Output = None,
    strict: Annotated[bool, typer.Option("--strict", help="Count warnings as errors.")] = False,
    json: o.Json = False,
) -> None:
    """Check the cards and the rulebook before printing, and show where each fault is."""
    from pnp.jobs.proof import proof_game as job

    run_job(context, lambda here: job(here.game(game), output, strict), json, verdict=True)


@o.with_source_options
def stats(
    context: typer.Context,
    source: o.Source,
    source_options: dict[str, object],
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
    json: o.Json = False,
) -> None:
    """Count cards by field, and show the cost curve and the odds of a draw."""
    from pnp.jobs.options import CardSelection
    from pnp.jobs.stats import StatsQuery
    from pnp.jobs.stats import report_stats as job

    query = StatsQuery(tuple(by or ()), odds, at_least, draws, section)
    selection = CardSelection(deck=deck, deck_format=deck_format)
    run_on_source(context, source, source_options, lambda game: job(game, query, selection), json)
