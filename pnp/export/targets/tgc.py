"""`tgc`: The Game Crafter. Its uploader pairs `name[face].png` with `name[back].png`."""

from collections import Counter

from pnp.export.bundle import Bundle, FileStream
from pnp.export.images import ImageSpec, render_files
from pnp.export.request import ExportRequest
from pnp.export.service_decks import bundle_decks, prepare_decks, product_image
from pnp.export.services import DPI, SERVICES
from pnp.slugs import UniqueNames


def make_bundle(request: ExportRequest) -> Bundle:
    """Make a folder for each deck. Its commonest back is its own, and others go with a card."""
    decks = prepare_decks(request, request.cards(), SERVICES["tgc"])
    images: dict[str, ImageSpec] = {}
    lists: dict[str, bytes] = {}
    entries = []
    for product, cards in decks.items():
        names, lines = UniqueNames("back"), []
        usual = Counter(card.back for card in cards).most_common(1)[0][0]
        for card in cards:
            assert card.back
            name = f"{product.name}/{names.new(card.name)}"
            front = f"{name}[face].png"
            back = f"{product.name}/back.png" if card.back is usual else f"{name}[back].png"
            images[front] = product_image(card.front, product)
            images[back] = product_image(card.back, product)
            lines.append(f"{card.count:>4}  {name.partition('/')[2]}\r\n")
            entries.append({"name": card.name, "count": card.count, "front": front, "back": back})
        lists[f"{product.name}/quantities.txt"] = "".join(lines).encode("utf-8")

    def files() -> FileStream:
        yield from render_files(images, DPI)
        yield from lists.items()

    return bundle_decks(decks, files(), entries, DPI)
