"""`pnp box`: a tuck box for a game or a deck, or a box with a lid."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pnp.faces import Piece
from pnp.findings import Finding, has_errors, job_error, make_finding, merge_findings, option_error
from pnp.jobs.options import CardSelection, parse_paper_option
from pnp.jobs.outputs import output_pdf, write_pdf
from pnp.jobs.report import Report
from pnp.jobs.selection import select_pieces
from pnp.paint.document import Document
from pnp.press.box import front_size, make_box_style, make_tuck_box
from pnp.press.labels import check_own_words
from pnp.press.lidded_box import LID_PLAY, draw_half, lidded_size
from pnp.press.options import SheetOptions
from pnp.press.sheets import impose
from pnp.project.game import Game
from pnp.units import MM, Size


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
        messages=game.messages,
    )
    return box.document, [*(flaw.finding for flaw in (front.flaws if front else ())), *box.findings]


def design_lidded_box(
    game: Game, cards: Sequence[Piece], paper: Size, sleeved: bool = False
) -> tuple[Document, list[Finding]]:
    """Design a tray and a lid for these cards, and for the game's components and rulebook."""
    from pnp.project import books

    settings, ruleset = game.ruleset.box, game.ruleset
    components = [piece for group in game.faces.components().values() for piece in group]
    book = books.rulebook_size(game, paper)
    if not (cards or components):
        raise job_error("no-cards", "there is nothing to make a box for")
    size = lidded_size(cards, components, book, settings, sleeved or settings.sleeved)
    art, backs = None, Counter(piece.back for piece in cards if piece.back)
    if settings.front:
        top = Size(size.width + LID_PLAY, size.height + LID_PLAY)
        art = game.faces.face(settings.front, top, settings.place_of("front"))
    colors_from = art or next(iter(dict(backs.most_common(1))), None)
    style, findings = make_box_style(
        settings, game.title, "", colors_from, game.fonts, ruleset.font, game.messages
    )
    lid = size._replace(width=size.width + LID_PLAY, height=size.height + LID_PLAY)
    text = game.messages.text
    halves = [
        Piece(
            name,
            draw_half(half, style, picture, half is lid, game.fonts),
            component="Box",
            shape="net",
        )
        for name, half, picture in ((text("Lid"), lid, art), (text("Tray"), size, None))
    ]
    title = text("{title} box", title=game.title)
    sheets = impose(halves, SheetOptions(paper), title, game.fonts, game.messages)
    inside = " x ".join(f"{side / MM:.0f}" for side in size)
    message = (
        f"the box is {inside} mm inside; mount the lid and the tray on card, cut round them, fold "
        "on the dashes, and glue each grey tab inside the wall beside it"
    )
    findings += [make_finding("how-to-print", message), *sheets.findings]
    return sheets.document, [*(flaw.finding for flaw in (art.flaws if art else ())), *findings]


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
    lid: bool = False,
) -> Report:
    if count is not None and count < 1:
        raise option_error("--cards is 1 or more")
    if lid and count:
        raise option_error(
            "--cards is for a tuck box; give this one's size as `inside` under `box`"
        )
    path = output_pdf(game, output, "box-with-lid.pdf" if lid else "box.pdf")
    pieces, found = select_pieces(game, selection)
    if not has_errors(found):
        paper_size = parse_paper_option(paper, game.ruleset.paper)
        if lid:
            document, more = design_lidded_box(game, pieces, paper_size, sleeved)
        else:
            document, more = design_box(game, pieces, paper_size, count, sleeved)
        found += [*more, *check_own_words(game.messages, game.fonts)]
    if has_errors(findings := merge_findings(found)):
        return Report(findings, summary=("Nothing was printed.",))
    return Report(findings, (path,), summary=(write_pdf(path, document),))
