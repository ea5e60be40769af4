"""`pnp rulebook` and `pnp reference`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pnp.cli import options as o
from pnp.jobs.report import Report

if TYPE_CHECKING:
    from pnp.project.game import Game
    from pnp.project.workspace import Workspace


def rulebook(
    workspace: "Workspace",
    source: Annotated[
        str,
        typer.Argument(
            metavar="GAME_OR_MARKDOWN", help="A game, any Markdown file, or a PDF to fold."
        ),
    ],
    output: o.Output = None,
    booklet: Annotated[
        bool, typer.Option("--booklet", help="Two pages to a side, to fold and staple.")
    ] = False,
    paper: o.Paper = None,
    size: Annotated[
        str | None,
        typer.Option("--size", metavar="SIZE", help="Of a page; by default half the paper."),
    ] = None,
    columns: Annotated[
        int | None, typer.Option(min=1, max=2, metavar="N", help="Columns of text.")
    ] = None,
    flip: Annotated[
        Literal["long", "short"] | None,
        typer.Option(help="The edge that a booklet's sheets are turned on; by default short."),
    ] = None,
    creep: Annotated[
        str | None, typer.Option(metavar="MM", help="The paper's thickness, for a thick booklet.")
    ] = None,
    draft: o.Draft = False,
    compact: o.Compact = False,
    bleed: Annotated[
        str | None, typer.Option(metavar="MM", help="Colour past the cut, for a print shop.")
    ] = None,
) -> Report:
    """Typeset a rulebook, to read or to fold into a booklet."""
    from pnp.jobs.rulebook import RulebookOptions, make_rulebook

    options = RulebookOptions(booklet, paper, size, columns, flip, creep, draft, compact, bleed)
    return make_rulebook(workspace, source, output, options)


def reference(
    game: "Game",
    output: o.Output = None,
    paper: o.Paper = None,
    layout: o.Layout = "duplex",
    flip: o.Flip = "long",
    printer: o.Printer = None,
    draft: o.Draft = False,
) -> Report:
    """Make a game's quick-reference cards."""
    from pnp.jobs.options import PrintOptions
    from pnp.jobs.reference import make_reference

    printing = PrintOptions(paper, layout, flip, printer=printer, draft=draft)
    return make_reference(game, output, printing)
