"""`png`: a picture for each distinct face."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from pnp.export.bundle import Bundle
from pnp.export.images import ImageSpec, extension_notes, render_files
from pnp.export.prepare import share_equal_faces, size_in_mm
from pnp.export.request import ExportRequest
from pnp.export.services import DPI
from pnp.faces import Face, Piece
from pnp.findings import plural
from pnp.geometry import rectangle
from pnp.paint.raster import pixel_size
from pnp.press.options import DEFAULT_CORNER_RADIUS
from pnp.slugs import UniqueNames
from pnp.units import MM, Size
from pnp.values import printed


def make_bundle(request: ExportRequest) -> Bundle:
    """Make the pictures, with a folder for each kind of component. Without bleed, dies cut them."""
    dpi, bleed, cards = request.dpi or DPI, request.bleed, request.cards()
    others = request.components()
    kinds = {printed(c.name): c.file for c in request.game.ruleset.components}
    cards, components = request.approve(cards, others=others), dict[str, list[Piece]]()
    for piece in request.finish(others):
        components.setdefault(kinds[piece.component], []).append(piece)

    def canvas(face: Face) -> Size:
        return Size(face.size.width + 2 * bleed, face.size.height + 2 * bleed)

    def image(face: Face) -> ImageSpec:
        radius = min(DEFAULT_CORNER_RADIUS, min(face.size) / 8)
        corners = rectangle(face.trim, radius) if request.round_corners else None
        cut = None if bleed else face.die or corners
        return ImageSpec((face,), canvas(face), pixel_size(canvas(face), dpi), cut=cut)

    files: dict[Face, str] = {}
    listing = {"dpi": dpi, "bleed": round(bleed / MM, 4), "cards": _entries(cards, "", files)}
    by_kind = (_entries(pieces, f"{kind}/", files) for kind, pieces in components.items())
    listing["components"] = list(chain(*by_kind))
    notes = extension_notes((p, canvas(p.front)) for p in chain(cards, *components.values()))
    pngs = render_files({name: image(face) for face, name in files.items()}, dpi)
    return Bundle(pngs, listing, notes, (f"{plural(len(files), 'picture')} at {dpi:g} dpi",))


def _entries(pieces: Sequence[Piece], folder: str, files: dict[Face, str]) -> list[object]:
    """Name the pieces' faces in `files`, and list the pieces."""
    pieces, names = share_equal_faces(pieces), UniqueNames("back")
    uses = Counter(piece.back for piece in pieces if piece.back)
    common = [back for back, count in uses.most_common() if count > 1 or len(pieces) == 1]
    for piece in pieces:
        if piece.front not in files:
            files[piece.front] = f"{folder}{names.new(piece.name)}.png"
    for number, back in enumerate(common):
        files.setdefault(back, f"{folder}{names.new('back') if number else 'back'}.png")
    for piece in pieces:
        if piece.back and piece.back not in files:
            files[piece.back] = f"{folder}{names.new(piece.name, '-back')}.png"
    return [
        {
            "name": piece.name,
            "count": piece.count,
            **({"pile": piece.pile} if piece.pile else {}),
            "size": size_in_mm(piece.front.size),
            "front": files[piece.front],
            "back": piece.back and files[piece.back],
        }
        for piece in pieces
    ]
