"""`pnp build` and `pnp new`."""

from pathlib import Path
from typing import Annotated

import typer

from pnp.cli import options as o
from pnp.cli.shell import run_job


def build(
    context: typer.Context,
    games: o.GameNames = None,
    paper: o.Paper = None,
    flip: o.Flip = "long",
    printer: o.Printer = None,
    ink_saver: o.InkSaver = False,
    draft: o.Draft = False,
    json: o.Json = False,
) -> None:
    """Make everything for each game, in output/."""
    from pnp.jobs.build import build as job
    from pnp.jobs.options import PrintOptions

    printing = PrintOptions(paper, flip=flip, printer=printer, ink_saver=ink_saver, draft=draft)
    run_job(context, lambda workspace: job(workspace, games or (), printing), json)


@o.with_source_options
def new(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    source_options: dict[str, object],
    source: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="SOURCE", help="Start from a bundled game or your spreadsheet."
        ),
    ] = None,
) -> None:
    """Start a project that builds at once."""
    from pnp.jobs.new import new_project

    run_job(context, lambda workspace: new_project(workspace, folder, source, source_options))
