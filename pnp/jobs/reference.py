"""`pnp reference`: sheets of a game's quick-reference cards."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pnp.faces import Piece
from pnp.jobs.books import face_findings
from pnp.jobs.options import PrintOptions
from pnp.jobs.outputs import output_pdf
from pnp.jobs.printing import print_pieces
from pnp.jobs.report import Report
from pnp.pieces import piece_faces
from pnp.project import books
from pnp.project.game import Game


def make_reference(
    game: Game, output: Path | None = None, printing: PrintOptions = PrintOptions(layout="duplex")
) -> Report:
    """Print as many reference cards as the game's set has, or else one of each."""
    path = output_pdf(game, output, "reference.pdf")
    pieces = books.reference_cards(game)
    flaws = face_findings(piece_faces(pieces), printing.draft)
    findings = [*game.cards.findings, *flaws, *game.fonts.findings]
    return print_pieces(game, _backs_as_cards(pieces, printing), findings, printing, path)


def _backs_as_cards(pieces: Sequence[Piece], printing: PrintOptions) -> list[Piece]:
    """Turn each back that has words of its own into a card, for a layout without backs."""
    if printing.layout != "fronts":
        return list(pieces)
    return [
        replace(piece, front=side, back=None)
        for piece in pieces
        for side in dict.fromkeys(piece_faces([piece]))
    ]
