"""`pnp stats`."""

from typing import Annotated

import typer

from pnp.cli import options as o
from pnp.cli.shell import run_on_source


def register(app: typer.Typer) -> None:
    app.command("stats")(stats)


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
