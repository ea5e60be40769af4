"""`pnp printed` and `pnp diff`."""

from typing import Annotated

import typer

from pnp.cli import options as o
from pnp.cli.shell import run_job


def printed(
    context: typer.Context,
    game: o.GameName,
    draft: Annotated[
        bool, typer.Option("--draft", help="Record cards that were printed with --draft.")
    ] = False,
    json: o.Json = False,
) -> None:
    """Record that the cards are on paper as they now are."""
    from pnp.jobs.printed import record_printed as job

    run_job(context, lambda here: job(here.game(game), draft), json)


def diff(context: typer.Context, game: o.GameName, json: o.Json = False) -> None:
    """List the cards added, removed and changed since the last printing."""
    from pnp.jobs.diff import diff_printed as job

    run_job(context, lambda here: job(here.game(game)), json)
