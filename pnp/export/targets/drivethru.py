"""`drivethru`: DriveThruCards. A PDF/X-1a for each size of card, with each copy back then front."""

from pnp.export.bundle import Bundle
from pnp.export.factory.bleed import find_short_bleeds
from pnp.export.factory.files import FactoryFile, bundle_files, describe_size, name_files, size_stem
from pnp.export.prepare import group_by_size, turn_upright
from pnp.export.request import ExportRequest, check_copy_limit
from pnp.export.services import DPI
from pnp.findings import make_finding, plural
from pnp.inks.press_pdf import PressPage, PressSetup
from pnp.inks.profiles import open_profile
from pnp.pieces import piece_faces
from pnp.units import INCH

_POKER = (2.5 * INCH, 3.5 * INCH)


def make_bundle(request: ExportRequest) -> Bundle:
    request.note_components_left_out()
    selected = request.cards()
    cards = request.with_backs(request.approve(selected, *check_copy_limit(selected)), "warning")
    decks, files = group_by_size(turn_upright(cards)), []
    for deck in decks:
        size, copies = deck[0].front.size, [card for card in deck for _ in range(card.count)]
        pages = [PressPage(face) for card in copies for face in (card.back, card.front) if face]
        about = f"{plural(len(copies), 'card')} of {describe_size(size)}, each back then front"
        files.append(
            FactoryFile(f"cards-{size_stem(size)}" if decks[1:] else "cards", pages, about)
        )
        if any(abs(side - poker) > 0.1 for side, poker in zip(size, _POKER, strict=True)):
            message = (
                f"pnp knows only DriveThruCards' poker size; cards of {describe_size(size)} get "
                "1/8 in of bleed too, so compare their pages with its template for that size"
            )
            request.findings.append(make_finding("unmatched-product", message, deck[0].place))
    setup = PressSetup(open_profile("swop"), "x1a", INCH / 8, request.dpi or DPI)
    request.findings.extend(find_short_bleeds(piece_faces(cards), setup.bleed))
    return bundle_files(request, name_files(files), setup)
