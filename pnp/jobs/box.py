"""`pnp box`: a tuck box for a game or a deck."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pnp.faces import Piece
from pnp.findings import Finding, has_errors, job_error, merge_findings, option_error
from pnp.jobs.options import CardSelection, parse_paper_option
from pnp.jobs.outputs import output_pdf, write_pdf
from pnp.jobs.report import Report
from pnp.jobs.selection import select_pieces
from pnp.paint.document import Document
from pnp.press.box import front_size, make_tuck_box
from pnp.project.game import Game
from pnp.units import Size


def design_box(
    game: Game,
    pieces: Sequence[Piece],
    paper: Size,
    count: int | None = None,
    sleeved: bool = False,
) -> tuple[Document, list[Finding]]:
    """Design a box for these pieces, decorated with their commonest back."""
    if not pieces:
        raise job_error("no-cards", "there are no cards to make a box for")
    settings = game.ruleset.box.model_copy(update={"sleeved": True} if sleeved else {})
    size = _stack_size([piece.front.size for piece in pieces])
    backs = Counter(piece.back for piece in pieces if piece.back)
    front = None
    if settings.front:
        place = settings.place_of("front")
        front = game.faces.face(settings.front, front_size(size, settings), place)
    box = make_tuck_box(
        size,
        count or sum(piece.count for piece in pieces),
        settings,
        title=game.title,
        fonts=game.fonts,
        game_fonts=game.ruleset.font,
        paper=paper,
        back=backs.most_common(1)[0][0] if backs else None,
        front=front,
    )
    return box.document, [*(flaw.finding for flaw in (front.flaws if front else ())), *box.findings]


def _stack_size(sizes: Sequence[Size]) -> Size:
    """The size of the cards in one stack, all turned the way that most of them are."""
    short, long = max(map(min, sizes)), max(map(max, sizes))
    is_wide = sum(size.width > size.height for size in sizes) * 2 > len(sizes)
    return Size(long, short) if is_wide else Size(short, long)


def make_box(
    game: Game,
    output: Path | None = None,
    selection: CardSelection = CardSelection(),
    paper: str | None = None,
    count: int | None = None,
    sleeved: bool = False,
) -> Report:
    if count is not None and count < 1:
        raise option_error("--cards is 1 or more")
    path = output_pdf(game, output, "box.pdf")
    pieces, found = select_pieces(game, selection)
    if not has_errors(found):
        paper_size = parse_paper_option(paper, game.ruleset.paper)
        document, more = design_box(game, pieces, paper_size, count, sleeved)
        found += more
    if has_errors(findings := merge_findings(found)):
        return Report(findings, summary=("Nothing was printed.",))
    return Report(findings, (path,), summary=(write_pdf(path, document),))
