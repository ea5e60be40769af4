"""`pnp rulebook` and `pnp reference`."""

from typing import Annotated, Literal

import typer

from pnp.cli import options as o
from pnp.cli.shell import run_job


def rulebook(
    context: typer.Context,
    source: Annotated[
        str, typer.Argument(metavar="GAME_OR_MARKDOWN", help="A game, or any Markdown file.")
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
    json: o.Json = False,
) -> None:
    """Typeset a rulebook, to read or to fold into a booklet."""
    from pnp.jobs.rulebook import RulebookOptions
    from pnp.jobs.rulebook import make_rulebook as job

    options = RulebookOptions(booklet, paper, size, columns, flip, creep, draft)
    run_job(context, lambda here: job(here, source, output, options), json)


def reference(
    context: typer.Context,
    game: o.GameName,
    output: o.Output = None,
    paper: o.Paper = None,
    layout: o.Layout = "duplex",
    flip: o.Flip = "long",
    printer: o.Printer = None,
    draft: o.Draft = False,
    json: o.Json = False,
) -> None:
    """Make a game's quick-reference cards."""
    from pnp.jobs.options import PrintOptions
    from pnp.jobs.reference import make_reference as job

    printing = PrintOptions(paper, layout, flip, printer=printer, draft=draft)
    run_job(context, lambda here: job(here.game(game), output, printing), json)
