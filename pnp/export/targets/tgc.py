"""`tgc`: The Game Crafter. Its uploader pairs `name[face].png` with `name[back].png`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pnp.export.bundle import Bundle, FileStream
from pnp.export.images import ImageSpec, render_files
from pnp.export.prepare import turn_upright
from pnp.export.request import ExportRequest
from pnp.export.service_decks import ProductDecks, bundle_decks, prepare_decks, product_image
from pnp.export.services import DPI, SERVICES, Product
from pnp.export.tgc_products import nearest_product, product_for, tuck_box_for
from pnp.faces import Face, Item, Piece
from pnp.findings import NOWHERE, Finding, Place, make_finding, plural
from pnp.geometry import Box
from pnp.slugs import UniqueNames
from pnp.units import Size


class _Upload:
    """The files for one upload, with a folder for each product."""

    def __init__(self, has_quantities: bool) -> None:
        self._has_quantities = has_quantities
        self.images: dict[str, ImageSpec] = {}
        self.lists: dict[str, bytes] = {}

    def add(
        self, folder: str, product: Product, pieces: Sequence[Piece]
    ) -> Iterator[dict[str, object]]:
        """Add pieces. Their commonest back is the product's own, and others go with a piece."""
        names, lines = UniqueNames("back"), []
        usual = Counter(piece.back for piece in pieces).most_common(1)[0][0]
        for piece in pieces:
            name = names.new(piece.name)
            quantity = f",{piece.count}" if self._has_quantities else ""
            front, back = f"{folder}/{name}[face{quantity}].png", None
            self.images[front] = product_image(piece.front, product)
            if piece.back:
                back = f"{folder}/back.png" if piece.back is usual else f"{folder}/{name}[back].png"
                self.images[back] = product_image(piece.back, product)
            lines.append(f"{piece.count:>4}  {name}\r\n")
            yield {"name": piece.name, "count": piece.count, "front": front, "back": back}
        self.lists[f"{folder}/quantities.txt"] = "".join(lines).encode("utf-8")

    def files(self) -> FileStream:
        yield from render_files(self.images, DPI)
        yield from self.lists.items()


def _unmatched(what: str, size: Size, near: Product | None, place: Place) -> Finding:
    hint = f"the nearest is {near.name}: design for {near.size}" if near else "order it custom-cut"
    message = f"The Game Crafter has nothing for {what} of {size}, so it is left out; {hint}"
    return make_finding("unmatched-product", message, place)


def _fit(piece: Piece, product: Product) -> Piece:
    """Turn the piece as the product lies and, for a die, scale it to its sticker."""

    def scaled(face: Face) -> Face:
        bleed = face.bleed * product.size.width / face.size.width
        return Face(product.size, (Item(face, Box(0, 0, *product.size)),), bleed)

    if product.name == "DiceSticker":
        return replace(piece, front=scaled(piece.front))
    is_wide, wants_wide = (
        size.width > size.height + 1 for size in (piece.front.size, product.size)
    )
    return turn_upright([piece], always=True)[0] if is_wide != wants_wide else piece


def _add_components(
    request: ExportRequest, pieces: Sequence[Piece], upload: _Upload
) -> Iterator[dict[str, object]]:
    matched: dict[Product, list[Piece]] = {}
    lost = set[str]()
    for piece in pieces:
        product, is_match = product_for(piece)
        if product and is_match:
            matched.setdefault(product, []).append(_fit(piece, product))
        elif piece.component not in lost:
            lost.add(piece.component)
            request.findings.append(
                _unmatched(piece.component, piece.front.size, product, piece.place)
            )
    for product, own in matched.items():
        yield from (
            entry | {"product": product.name} for entry in upload.add(product.name, product, own)
        )


def _add_booklet(request: ExportRequest, upload: _Upload) -> Mapping[str, object] | None:
    if (book := request.rulebook()) is None:
        return None
    product, is_match = nearest_product("booklet", book.faces[0].size)
    if not (product and is_match):
        request.findings.append(_unmatched("a rulebook", book.faces[0].size, product, NOWHERE))
        return None
    pages = [*book.faces, *[Face(book.faces[0].size, ())] * (-len(book.faces) % 4)]
    pages.append(
        pages.pop(len(book.faces) - 1) if request.game.ruleset.rulebook.back_cover else pages.pop()
    )
    names = [f"{product.name}/page-{number:02}.png" for number in range(1, len(pages) + 1)]
    upload.images |= {
        name: product_image(page, product) for name, page in zip(names, pages, strict=True)
    }
    return {"product": product.name, "pages": names}


def _name_box(request: ExportRequest, decks: ProductDecks, has_others: bool) -> str | None:
    """Name the box to order. Its art is not made, as the panels of its net aren't published."""
    if not request.whole or not decks:
        return None
    (product, cards), *others = decks.items()
    box = None if others or has_others else tuck_box_for(product.name, sum(c.count for c in cards))
    if box:
        message = f"the cards fit their {box}; lay its art out on their own template"
    else:
        message = (
            "no tuck box of theirs holds all this; choose a box on their site, and use its template"
        )
    request.findings.append(make_finding("left-out", message))
    return box


def make_bundle(request: ExportRequest) -> Bundle:
    """Make a folder for each deck, and for each product that a component or the rulebook can be."""
    components, upload = request.components(), _Upload(request.quantities)
    decks = prepare_decks(request, request.cards(), SERVICES["tgc"], others=components)
    entries = [
        entry
        for product, cards in decks.items()
        for entry in upload.add(product.name, product, cards)
    ]
    others = list(_add_components(request, request.finish(components), upload))
    more = {
        "components": others,
        "booklet": _add_booklet(request, upload),
        "box": _name_box(request, decks, bool(components)),
    }
    bundle = bundle_decks(decks, upload.files(), entries, DPI)
    copies = Counter[object]()
    for entry in others:
        copies[entry["product"]] += int(str(entry["count"]))
    lines = (f"{product}/: {plural(count, 'piece')}" for product, count in copies.items())
    return replace(bundle, listing={**bundle.listing, **more}, summary=(*bundle.summary, *lines))
