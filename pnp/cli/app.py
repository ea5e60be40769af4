"""The `pnp` command. Command modules import the jobs only when run, so `--help` stays quick."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from pnp.version import __version__

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def _version(wanted: bool) -> None:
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
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turn a spreadsheet of cards into a print-and-play game."""
    context.obj = directory, tuple(allow or ())


for _name in (
    "projects",
    "cards",
    "printing",
    "books",
    "proof",
    "export",
    "preview",
    "reprints",
    "stats",
):
    if find_spec(f"pnp.cli.{_name}"):
        import_module(f"pnp.cli.{_name}").register(app)
