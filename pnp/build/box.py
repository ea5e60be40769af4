"""A game's tuck box."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pnp.build.outputs import own_output, pdf_path, settled, write_pdf
from pnp.build.report import Report
from pnp.build.sheets import Choice, chosen, paper_option
from pnp.findings import Finding, PnpError, error, has_errors
from pnp.layout.face import Piece
from pnp.paint.page import Document
from pnp.press.box import front_size, tuck_box
from pnp.project.game import Game
from pnp.project.workspace import NO_READING, Reading, Workspace
from pnp.units import Size


def box_for(
    game: Game,
    pieces: Sequence[Piece],
    paper: Size,
    count: int | None = None,
    sleeved: bool = False,
) -> tuple[Document, list[Finding]]:
    """A box for these pieces, dressed in their commonest back."""
    if not pieces:
        raise PnpError(error("no-cards", "there are no cards to make a box for"))
    settings = (
        game.ruleset.box.model_copy(update={"sleeved": True}) if sleeved else game.ruleset.box
    )
    size = Size(
        *(max(sides) for sides in zip(*(piece.front.size for piece in pieces), strict=True))
    )
    backs = Counter(piece.back for piece in pieces if piece.back)
    front = None
    if settings.front:
        front = game.faces.face(
            settings.front, front_size(size, settings), settings.place_of("front")
        )
    box = tuck_box(
        size,
        count or sum(piece.count for piece in pieces),
        settings,
        title=game.title,
        fonts=game.fonts,
        paper=paper,
        back=backs.most_common(1)[0][0] if backs else None,
        front=front,
    )
    return box.document, [*(flaw.finding for flaw in (front.flaws if front else ())), *box.findings]


def box(
    workspace: Workspace,
    name: str,
    output: Path | None = None,
    choice: Choice = Choice(),
    paper: str | None = None,
    count: int | None = None,
    sleeved: bool = False,
    reading: Reading = NO_READING,
) -> Report:
    game = workspace.source(name, reading)
    path = pdf_path(output) if output else own_output(game, "box.pdf")
    pieces, found = chosen(workspace, game.faces, choice, reading)
    if not has_errors(found):
        document, more = box_for(
            game, pieces, paper_option(paper, game.ruleset.paper), count, sleeved
        )
        found += more
    if has_errors(findings := settled(found)):
        return Report(findings, summary=("Nothing was printed.",))
    return Report(findings, (path,), summary=(write_pdf(path, document),))
