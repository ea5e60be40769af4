"""The commands for a project as a whole: `pnp new`, `build`, `preview`, `printed` and `diff`."""

import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pnp.cli import options as o
from pnp.cli.shell import print_text
from pnp.jobs.report import Report

if TYPE_CHECKING:
    from pnp.project.game import Game
    from pnp.project.workspace import Workspace


def build(
    workspace: "Workspace",
    games: o.GameNames = None,
    paper: o.Paper = None,
    flip: o.Flip = "long",
    printer: o.Printer = None,
    ink_saver: o.InkSaver = False,
    compact: o.Compact = False,
    draft: o.Draft = False,
) -> Report:
    """Make everything for each game, in output/."""
    from pnp.jobs.build import build as job
    from pnp.jobs.options import PrintOptions

    printing = PrintOptions(
        paper, flip=flip, printer=printer, ink_saver=ink_saver, draft=draft, compact=compact
    )
    return job(workspace, games or (), printing)


def new(
    workspace: "Workspace",
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    source_options: dict[str, object],
    source: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="SOURCE", help="Start from a bundled game, a spreadsheet or a link."
        ),
    ] = None,
    design: Annotated[
        str | None,
        typer.Option(
            "--design", metavar="NAME", help="Use a ready design; pnp designs lists them."
        ),
    ] = None,
) -> Report:
    """Start a project that builds at once."""
    from pnp.jobs.new import new_project

    return new_project(workspace, folder, source, source_options, design)


def designs() -> Report:
    """List the ready designs that a project can start from."""
    from pnp.jobs.designs import list_designs

    return list_designs()


def fetch(
    workspace: "Workspace",
    games: o.GameNames = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace even a copy that was edited here.")
    ] = False,
) -> Report:
    """Save each linked spreadsheet in the project, and list the cards that changed."""
    from pnp.jobs.fetch import fetch_games

    return fetch_games(workspace, games or (), overwrite)


def printed(
    game: "Game",
    draft: Annotated[
        bool, typer.Option("--draft", help="Record cards that were printed with --draft.")
    ] = False,
) -> Report:
    """Record that the cards are on paper as they now are."""
    from pnp.jobs.printed import record_printed

    return record_printed(game, draft)


def diff(game: "Game") -> Report:
    """List the cards added, removed and changed since the last printing."""
    from pnp.jobs.diff import diff_printed

    return diff_printed(game)


def translate(
    workspace: "Workspace",
    name: o.GameName,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="The language to translate into, such as fr.")
    ],
) -> Report:
    """Write or update the translator's table for a language."""
    from pnp.jobs.translate import translate_game

    return translate_game(workspace, name, language)


_Served = Annotated[
    str | None,
    typer.Argument(metavar="[SOURCE]", help="A game or a spreadsheet. With none, every game."),
]
_Port = Annotated[
    int | None, typer.Option(min=0, max=65535, metavar="N", help="Serve it on this port.")
]
_NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Just print the address.")]


def _serve(what: str, serving: AbstractContextManager[str], no_browser: bool) -> Report:
    import webbrowser

    with serving as address, suppress(KeyboardInterrupt):
        print_text(f"The {what} is at {address} (press Ctrl+C to stop)")
        if not no_browser:
            webbrowser.open(address)
        while True:
            time.sleep(3600)
    return Report()


def preview(
    workspace: "Workspace",
    source_options: dict[str, object],
    source: _Served = None,
    port: _Port = None,
    no_browser: _NoBrowser = False,
) -> Report:
    """See the cards in your browser, and every change as you save it."""
    from pnp.preview.server import serve_preview

    return _serve("preview", serve_preview(workspace, source, source_options, port), no_browser)


def studio(
    workspace: "Workspace",
    source_options: dict[str, object],
    source: _Served = None,
    port: _Port = None,
    no_browser: _NoBrowser = False,
) -> Report:
    """Make and print a game in your browser, with no files to edit and no commands to type."""
    from pnp.preview.server import serve_preview

    serving = serve_preview(workspace, source, source_options, port, editing=True)
    return _serve("studio", serving, no_browser)
