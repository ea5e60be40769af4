"""`pnp export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from pnp.cli import options as o
from pnp.export.targets import TARGETS
from pnp.jobs.report import Report

if TYPE_CHECKING:
    from pnp.project.game import Game

    TargetName = str
else:
    TargetName = Literal[tuple(TARGETS)]


def export(
    opened: "Game",
    to: Annotated[
        TargetName,
        typer.Option(
            help="Pictures, a virtual table, a print service, a factory, or a zip to publish."
        ),
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")
    ] = None,
    only: o.Only = None,
    pile: o.Pile = None,
    component: o.Component = None,
    deck: o.Deck = None,
    deck_format: o.DeckFormat = None,
    dpi: Annotated[int | None, typer.Option(metavar="N", help="Pixels to the inch.")] = None,
    bleed: Annotated[
        str | None,
        typer.Option(metavar="MM", help="For png and press: background outside the cut."),
    ] = None,
    round_corners: Annotated[
        bool, typer.Option("--round-corners", help="For png: make the corners see-through.")
    ] = False,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="For tts: where you will put the pictures.")
    ] = None,
    quantities: Annotated[
        bool, typer.Option("--quantities", help="For tgc: put each quantity in its file's name.")
    ] = False,
    profile: Annotated[
        str | None,
        typer.Option(metavar="ICC", help="For press: fogra39, swop or the factory's own file."),
    ] = None,
    x1a: Annotated[bool, typer.Option("--x1a", help="For press: PDF/X-1a, not PDF/X-4.")] = False,
    draft: o.Draft = False,
) -> Report:
    """Make pictures for a virtual table or a print service, a factory's files, or a kit."""
    from pnp.jobs.export import export as job
    from pnp.jobs.options import CardSelection

    selection = CardSelection(
        tuple(only or ()), deck, deck_format, tuple(pile or ()), tuple(component or ())
    )
    flags: dict[str, Any] = {"dpi": dpi, "bleed": bleed, "round_corners": round_corners}
    flags |= {"base_url": base_url, "draft": draft, "quantities": quantities}
    return job(opened, to, output, selection, profile=profile, x1a=x1a, **flags)
