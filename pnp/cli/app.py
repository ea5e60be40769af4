"""The `pnp` command. Command modules import the jobs only when run, so `--help` stays quick."""

from pathlib import Path
from typing import Annotated

import typer

from pnp.cli import books, cards, export, printing, projects
from pnp.cli.command import as_command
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
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="HOST", help="Let a link lead to this private or http server."),
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Turn a spreadsheet of cards into a print-and-play game."""
    context.obj = directory, tuple(allow or ()), tuple(allow_host or ())


_COMMANDS = {
    "studio": as_command(projects.studio, json=False),
    "build": as_command(projects.build),
    "new": as_command(projects.new, json=False, language=False),
    "designs": as_command(projects.designs, language=False),
    "fetch": as_command(projects.fetch),
    "list": as_command(cards.list_cards),
    "validate": as_command(cards.validate, verdict=True),
    "check": as_command(cards.check, verdict=True),
    "sheets": as_command(printing.sheets),
    "box": as_command(printing.box, json=False),
    "calibrate": as_command(printing.calibrate, json=False, language=False),
    "rulebook": as_command(books.rulebook),
    "reference": as_command(books.reference),
    "proof": as_command(cards.proof, verdict=True),
    "export": as_command(export.export),
    "preview": as_command(projects.preview, json=False),
    "printed": as_command(projects.printed),
    "diff": as_command(projects.diff),
    "translate": as_command(projects.translate, language=False),
    "stats": as_command(cards.stats),
}
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)
