"""`press`: PDF/X files of the whole game for an offset factory, with a specification sheet."""

from collections.abc import Iterator, Sequence

from pnp.export.bundle import Bundle
from pnp.export.factory.bleed import find_short_bleeds
from pnp.export.factory.box import make_lidded_box_files, make_tuck_box_file
from pnp.export.factory.files import FactoryFile, bundle_files, describe_size, name_files, size_stem
from pnp.export.factory.specification import make_specification
from pnp.export.prepare import group_by_size, turn_upright
from pnp.export.request import ExportRequest, check_copy_limit
from pnp.export.services import DPI
from pnp.export.table_pieces import list_table_pieces
from pnp.faces import Face, Piece
from pnp.findings import make_finding, option_error, plural
from pnp.geometry import Matrix
from pnp.inks.press_pdf import PressPage, PressSetup
from pnp.inks.profiles import open_profile
from pnp.pieces import piece_faces, piece_findings
from pnp.press.punchboards import Punchboard, lay_out_punchboards
from pnp.project import books
from pnp.units import MM

_BLEED = 3 * MM


def make_bundle(request: ExportRequest) -> Bundle:
    setup, game = _choose_setup(request), request.game
    selected, components = request.cards(), request.components()
    cards = request.approve(selected, *check_copy_limit(selected + components), others=components)
    components = request.finish(components)
    table = list(list_table_pieces(components))
    apart = {
        (each.component, face)
        for each in table
        if each.role in ("board", "die")
        for face in each.faces
    }
    punched = [piece for piece in components if (piece.component, piece.front) not in apart]
    punchboards = lay_out_punchboards(punched, setup.bleed)
    files = [*_card_files(request, cards), *_punchboard_files(punchboards)]
    for each in table:
        size = describe_size(each.faces[0].size)
        if each.role == "board":
            sides = "front then back" if each.faces[1:] else "printed on one side"
            pages = [PressPage(face, face.die or ()) for face in each.faces]
            about = f"{plural(each.copies, 'board')} of {size}, {sides}"
            files.append(
                FactoryFile(f"board {each.name}".lower().removesuffix(" board"), pages, about)
            )
        elif each.role == "die":
            dice = "1 die" if each.copies == 1 else f"{each.copies} dice"
            about = f"{dice} with sides of {size}, a page for each side"
            files.append(FactoryFile(f"dice {each.name}", list(map(PressPage, each.faces)), about))
    if book := request.rulebook(setup.bleed):
        files.append(_rulebook_file(request, book.faces, book.back_cover))
    if request.whole and (components or game.ruleset.box.lid):
        flat = [Piece("Punchboard", board.front, count=board.copies) for board in punchboards]
        page = book.faces[0].size if book else None
        files += make_lidded_box_files(request, cards, components + flat, page, setup.bleed)
    elif request.whole:
        files.append(make_tuck_box_file(request, cards, setup.bleed))
    files += _card_files(request, reference := _uncounted_reference_cards(request), "reference")
    faces = [*piece_faces([*cards, *components, *reference]), *(book.faces if book else ())]
    short = find_short_bleeds(faces, setup.bleed)
    request.approve(cards, *short, others=components)  # again, for what the box and books found
    title = " ".join(filter(None, (request.title, game.ruleset.version)))
    files.append(make_specification(title, name_files(files), setup, game.fonts))
    return bundle_files(request, name_files(files), setup)


def _choose_setup(request: ExportRequest) -> PressSetup:
    profile = open_profile(request.profile or "fogra39")
    if request.x1a and profile.data[8] > 2:
        message = "--x1a needs a profile of ICC version 2; ask the factory for one, or leave it out"
        raise option_error(message)
    bleed, dpi = request.bleed or _BLEED, request.dpi or DPI
    return PressSetup(profile, "x1a" if request.x1a else "x4", bleed, dpi)


def _card_files(
    request: ExportRequest, cards: Sequence[Piece], stem: str = "cards"
) -> Iterator[FactoryFile]:
    """Make a file for each pile and size. One shared back ends it; others get a second file."""
    for pile in dict.fromkeys(card.pile for card in cards):
        own = request.with_backs([card for card in cards if card.pile == pile], "warning")
        decks = group_by_size(turn_upright(own))
        for deck in decks:
            size, copies = deck[0].front.size, [card for card in deck for _ in range(card.count)]
            name = " ".join(filter(None, (stem, pile, size_stem(size) if decks[1:] else "")))
            fronts = [PressPage(card.front) for card in copies]
            backs = [PressPage(card.back) for card in copies if card.back]
            about = f"{plural(len(copies), 'card')} of {describe_size(size)}, a page for each"
            if len(set(backs)) == 1:
                yield FactoryFile(name, [*fronts, backs[0]], f"{about}, then their one back")
            else:
                yield FactoryFile(f"{name} fronts", fronts, f"the fronts of {about}")
                yield FactoryFile(f"{name} backs", backs, "their backs, in the same order")


def _uncounted_reference_cards(request: ExportRequest) -> list[Piece]:
    """Typeset a whole game's reference cards, unless they are among its cards already."""
    game = request.game
    has_some = request.whole and game.in_project and books.has_manuscript(game, books.REFERENCE)
    pieces = books.reference_cards(game) if has_some and not game.ruleset.reference.count else []
    request.findings.extend(piece_findings(pieces))
    return request.finish(pieces)


def _punchboard_files(boards: Sequence[Punchboard]) -> Iterator[FactoryFile]:
    for number, board in enumerate(boards, 1):
        pages, size = [PressPage(board.front, board.cuts)], board.front.size
        if board.back:
            pages.append(PressPage(board.back, Matrix(-1, e=size.width).outline(board.cuts)))
        about = (
            f"{plural(board.copies, 'punchboard')} of {describe_size(size)} with "
            f"{plural(board.pieces, 'piece')} and their die lines, "
            + ("front then back" if board.back else "printed on one side")
        )
        yield FactoryFile(f"punchboard {number}", pages, about)


def _rulebook_file(request: ExportRequest, faces: Sequence[Face], has_back: bool) -> FactoryFile:
    pages, size = list(map(PressPage, faces)), faces[0].size
    if missing := -len(pages) % 4:
        end = len(pages) - has_back
        pages[end:end] = [PressPage(Face(size, ()))] * missing
        message = f"the rulebook gets {plural(missing, 'blank page')}, to make a multiple of 4"
        request.findings.append(make_finding("how-to-print", message))
    about = f"a saddle-stitched book of {describe_size(size)}, {len(pages)} pages with its covers"
    return FactoryFile("rulebook", pages, about)
