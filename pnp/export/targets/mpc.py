"""`mpc`: MakePlayingCards. It fills a deck from pictures in order, so each copy has its own."""

from pnp.export.bundle import Bundle
from pnp.export.images import ImageSpec, render_files
from pnp.export.service_decks import ProductDecks, bleed_notes, describe_decks, product_image
from pnp.slugs import slugify


def upload(decks: ProductDecks, dpi: float) -> Bundle:
    """A folder for each deck, with `fronts/`, and one back or `backs/` under the same numbers."""
    plates: dict[str, ImageSpec] = {}
    entries = []
    for product, cards in decks.items():
        copies = [card for card in cards for _ in range(card.count)]
        alike, digits = len({card.back for card in cards}) == 1, max(3, len(str(len(copies))))
        for number, card in enumerate(copies, 1):
            assert card.back
            name = f"{number:0{digits}}-{slugify(card.name)}"
            front = f"{product.name}/fronts/{name}.png"
            back = f"{product.name}/" + ("back.png" if alike else f"backs/{name}-back.png")
            plates[front] = product_image(card.front, product, dpi)
            plates[back] = product_image(card.back, product, dpi)
            entries.append({"name": card.name, "count": 1, "front": front, "back": back})
    listing = {"dpi": dpi, "cards": entries}
    return Bundle(
        render_files(plates, dpi), listing, bleed_notes(decks), describe_decks(decks, dpi)
    )
