"""`pnp sheets`: printable sheets of a set, a deck or a few cards."""

from dataclasses import replace
from pathlib import Path

from pnp.jobs.options import CardSelection, PrintOptions
from pnp.jobs.outputs import output_pdf
from pnp.jobs.printing import print_pieces
from pnp.jobs.report import Report
from pnp.jobs.selection import describe_cards, select_pieces
from pnp.project.game import Game
from pnp.slugs import slugify


def make_sheets(
    game: Game,
    output: Path | None = None,
    selection: CardSelection = CardSelection(),
    printing: PrintOptions = PrintOptions(),
    cut_files: bool = False,
) -> Report:
    name = f"deck-{slugify(selection.deck_name)}.pdf" if selection.deck else "sheets.pdf"
    path, bleed = output_pdf(game, output, name), printing.sheet_options(game.ruleset.paper).bleed
    report = print_pieces(game, *select_pieces(game, selection, bleed), printing, path, cut_files)
    return replace(report, summary=(describe_cards(game), *report.summary))
