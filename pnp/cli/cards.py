"""`pnp list`, `pnp validate` and `pnp check`."""

from typing import Annotated

import typer

from pnp.cli import options as o
from pnp.cli.shell import run_job, run_on_source


def register(app: typer.Typer) -> None:
    app.command("list")(list_cards)
    app.command("validate")(validate)
    app.command("check")(check)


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
