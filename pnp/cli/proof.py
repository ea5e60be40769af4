"""`pnp proof`."""

from typing import Annotated

import typer

from pnp.cli import options as o
from pnp.cli.shell import run_job


def register(app: typer.Typer) -> None:
    app.command("proof")(proof)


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
