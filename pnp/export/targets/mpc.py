"""`mpc`: MakePlayingCards. It fills a deck from pictures in order, so each copy has its own."""

from pnp.export.bundle import Bundle
from pnp.export.images import ImageSpec, render_files
from pnp.export.request import ExportRequest, check_copy_limit
from pnp.export.service_decks import bundle_decks, prepare_decks, product_image
from pnp.export.services import DPI, SERVICES
from pnp.slugs import export_stem


def make_bundle(request: ExportRequest) -> Bundle:
    """Make a folder for each deck, with `fronts/`, and one back or `backs/` numbered alike."""
    request.note_components_left_out()
    dpi, selected = request.dpi or DPI, request.cards()
    decks = prepare_decks(request, selected, SERVICES["mpc"], *check_copy_limit(selected))
    images: dict[str, ImageSpec] = {}
    entries = []
    for product, cards in decks.items():
        copies = [card for card in cards for _ in range(card.count)]
        alike, digits = len({card.back for card in cards}) == 1, max(3, len(str(len(copies))))
        for number, card in enumerate(copies, 1):
            assert card.back
            name = f"{number:0{digits}}-{export_stem(card.name)}"
            front = f"{product.name}/fronts/{name}.png"
            back = f"{product.name}/" + ("back.png" if alike else f"backs/{name}-back.png")
            images[front] = product_image(card.front, product, dpi)
            images[back] = product_image(card.back, product, dpi)
            entries.append({"name": card.name, "count": 1, "front": front, "back": back})
    return bundle_decks(decks, render_files(images, dpi), entries, dpi)
