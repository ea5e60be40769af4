"""`pnp sheets`, `pnp box` and `pnp calibrate`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pnp.cli import options as o
from pnp.jobs.report import Report

if TYPE_CHECKING:
    from pnp.project.game import Game


def sheets(
    opened: "Game",
    output: o.Output = None,
    only: o.Only = None,
    pile: o.Pile = None,
    component: o.Component = None,
    deck: o.Deck = None,
    deck_format: o.DeckFormat = None,
    changed: Annotated[
        bool, typer.Option("--changed", help="Just what has changed since pnp printed.")
    ] = False,
    paper: o.Paper = None,
    layout: o.Layout = "fronts",
    flip: o.Flip = "long",
    gap: Annotated[str | None, typer.Option(metavar="MM", help="Space between cards.")] = None,
    bleed: Annotated[
        str | None, typer.Option(metavar="MM", help="Background printed outside each cut.")
    ] = None,
    margin: Annotated[
        str | None, typer.Option(metavar="MM", help="The edge that your printer can't reach.")
    ] = None,
    marks: Annotated[
        Literal["corners", "none", "silhouette", "silhouette-4"],
        typer.Option(help="The marks to cut by."),
    ] = "corners",
    printer: o.Printer = None,
    ink_saver: o.InkSaver = False,
    compact: o.Compact = False,
    cut_files: Annotated[
        bool, typer.Option("--cut-files", help="Write SVG and DXF cut paths too.")
    ] = False,
    draft: o.Draft = False,
) -> Report:
    """Make printable sheets of cards."""
    from pnp.jobs.options import CardSelection, PrintOptions
    from pnp.jobs.sheets import make_sheets

    selection = CardSelection(
        tuple(only or ()), deck, deck_format, tuple(pile or ()), tuple(component or ())
    )
    printing = PrintOptions(
        paper, layout, flip, gap, bleed, margin, marks, printer, ink_saver, draft, compact
    )
    if changed:
        from pnp.jobs.changed_sheets import make_changed_sheets

        return make_changed_sheets(opened, output, selection, printing, cut_files)
    return make_sheets(opened, output, selection, printing, cut_files)


def box(
    opened: "Game",
    output: o.Output = None,
    deck: o.Deck = None,
    cards: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Size it for this many cards.")
    ] = None,
    sleeved: Annotated[
        bool, typer.Option("--sleeved", help="Size it for cards in sleeves.")
    ] = False,
    paper: o.Paper = None,
    lid: Annotated[
        bool, typer.Option("--lid", help="A box in two pieces, for all that the game has.")
    ] = False,
) -> Report:
    """Make a tuck box for a game or one deck, or a box with a lid."""
    from pnp.jobs.box import make_box
    from pnp.jobs.options import CardSelection

    selection = CardSelection(deck=deck)
    return make_box(opened, output, selection, paper, cards, sleeved, lid)


def calibrate(
    output: o.Output = None,
    printer: Annotated[
        str | None, typer.Option(metavar="NAME", help="The name to save a reading under.")
    ] = None,
    reading: Annotated[
        tuple[float, float, float] | None,
        typer.Option(metavar="A B C", help="The three numbers read off the sheet."),
    ] = None,
    paper: o.Paper = None,
    flip: o.Flip = "long",
) -> Report:
    """Measure how far your printer's backs drift, so that pnp can make up for it."""
    from pnp.jobs.calibrate import calibrate as job

    return job(output, printer, reading, paper, flip)
