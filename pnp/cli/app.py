"""The `pnp` command. Command modules import the jobs only when run, so `--help` stays quick."""

from pathlib import Path
from typing import Annotated

import typer

from pnp.cli import books, cards, export, preview, printing, projects, reprints
from pnp.version import __version__

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"pnp {__version__}")
        raise typer.Exit


@app.callback()
def _main(
    context: typer.Context,
    directory: Annotated[
        Path | None, typer.Option("-C", metavar="DIR", help="Run in the project in this folder.")
    ] = None,
    allow: Annotated[
        list[Path] | None,
        typer.Option(metavar="FOLDER", help="Let the project use files in this folder too."),
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Turn a spreadsheet of cards into a print-and-play game."""
    context.obj = directory, tuple(allow or ())


for _command in (
    *(projects.build, projects.new, cards.list_cards, cards.validate, cards.check),
    *(printing.sheets, printing.box, printing.calibrate, books.rulebook, books.reference),
    *(cards.proof, export.export, preview.preview, reprints.printed, reprints.diff, cards.stats),
):
    app.command(_command.__name__.removesuffix("_cards"))(_command)
