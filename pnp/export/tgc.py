"""`tgc`: The Game Crafter. Its uploader pairs `name[face].png` with `name[back].png`."""

from collections import Counter

from pnp.export.bundle import Bundle, Contents
from pnp.export.decks import Decks, describe, notes, plate
from pnp.export.names import Names
from pnp.export.plates import Plate, as_files
from pnp.export.services import DPI


def upload(decks: Decks) -> Bundle:
    """A folder for each deck. Its commonest back is the deck's own, and others go with a card."""
    plates: dict[str, Plate] = {}
    lists: dict[str, bytes] = {}
    entries = []
    for product, cards in decks.items():
        names, lines = Names("back"), []
        usual = Counter(card.back for card in cards).most_common(1)[0][0]
        for card in cards:
            assert card.back
            name = f"{product.name}/{names.new(card.name)}"
            front = f"{name}[face].png"
            back = f"{product.name}/back.png" if card.back is usual else f"{name}[back].png"
            plates |= {front: plate(card.front, product), back: plate(card.back, product)}
            lines.append(f"{card.count:>4}  {name.partition('/')[2]}\r\n")
            entries.append({"name": card.name, "count": card.count, "front": front, "back": back})
        lists[f"{product.name}/quantities.txt"] = "".join(lines).encode("utf-8")

    def files() -> Contents:
        yield from as_files(plates, DPI)
        yield from lists.items()

    return Bundle(files(), {"dpi": DPI, "cards": entries}, notes(decks), describe(decks))
