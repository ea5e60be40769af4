"""What the print services share: cards sorted into the decks that a service sells."""

from collections.abc import Mapping, Sequence

from pnp.export.bundle import Bundle, FileStream
from pnp.export.images import ImageSpec, extension_notes
from pnp.export.prepare import group_by_size, size_in_mm, turn_upright
from pnp.export.request import ExportRequest
from pnp.export.services import DPI, Product, Service
from pnp.faces import Face, Piece
from pnp.findings import Finding, make_finding, plural
from pnp.paint.raster import pixel_size
from pnp.units import CARD_SIZES, Size

ProductDecks = Mapping[Product, Sequence[Piece]]


def check_sizes(cards: Sequence[Piece], service: Service) -> list[Finding]:
    """Give an error for each size of card that the service doesn't sell."""
    findings = []
    for first, *others in group_by_size(cards):
        if not service.sells(size := first.front.size):
            near = service.nearest(size)
            setting = near.name if near.name in CARD_SIZES else size_in_mm(near.size)
            which = first.name + (f" and {plural(len(others), 'other')}" if others else "")
            message = (
                f"{service.name} has no card of {size} ({which}); the nearest is "
                f"{near.name}, {near.size}: design for `size: {setting}`"
            )
            findings.append(make_finding("unsold-size", message, first.place))
    return findings


def prepare_decks(
    request: ExportRequest,
    cards: Sequence[Piece],
    service: Service,
    *more: Finding,
    others: Sequence[Piece] = (),
) -> ProductDecks:
    """Sort the cards, upright and with backs, by the service's products. `more` are findings."""
    cards = request.approve(cards, *check_sizes(cards, service), *more, others=others)
    decks: dict[Product, list[Piece]] = {}
    for card in request.with_backs(turn_upright(cards), "warning"):
        decks.setdefault(service.nearest(card.front.size), []).append(card)
    return decks


def _canvas(product: Product) -> Size:
    return Size(*(side * 72 / DPI for side in product.canvas))


def product_image(face: Face, product: Product, dpi: float = DPI) -> ImageSpec:
    return ImageSpec((face,), _canvas(product), pixel_size(_canvas(product), dpi))


def bundle_decks(decks: ProductDecks, files: FileStream, entries: object, dpi: float) -> Bundle:
    """Make the bundle of a service's files. `entries` are the manifest's cards."""
    placed = ((card, _canvas(product)) for product, cards in decks.items() for card in cards)
    lines = []
    for product, cards in decks.items():
        (width, height), copies = pixel_size(_canvas(product), dpi), sum(c.count for c in cards)
        lines.append(f"{product.name}/: {plural(copies, 'card')}, {width} x {height} pixels")
    return Bundle(files, {"dpi": dpi, "cards": entries}, extension_notes(placed), tuple(lines))
