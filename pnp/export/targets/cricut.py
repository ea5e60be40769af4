"""`cricut`: pictures for Print Then Cut, in which all but the pieces is see-through."""

from pnp.export.bundle import Bundle
from pnp.export.images import ImageSpec, render_files
from pnp.export.prepare import size_in_mm
from pnp.export.request import ExportRequest
from pnp.export.services import DPI
from pnp.findings import make_finding, plural
from pnp.geometry import outline_bounds
from pnp.paint.raster import pixel_size
from pnp.press.cutting import round_corners
from pnp.press.folded_pieces import fold_pieces
from pnp.press.options import DEFAULT_CORNER_RADIUS, SheetOptions
from pnp.press.sheets import impose
from pnp.units import INCH, MM, Size

_AREA = Size(6.75 * INCH, 9.25 * INCH)  # that every machine can print and then cut


def make_bundle(request: ExportRequest) -> Bundle:
    """Fill the machine's area with fronts. Design Space adds its own marks and bleed."""
    game, components = request.game, request.components()
    cards = request.approve(request.cards(), others=components)
    pieces, findings = [], []
    for piece in fold_pieces([*cards, *request.finish(components)]):
        if all(a <= b for a, b in zip(sorted(piece.front.size), _AREA, strict=True)):
            pieces.append(piece)
        else:
            message = f"{piece.name} is larger than a Cricut's {_AREA}; print it with pnp sheets"
            findings.append(make_finding("left-out", message, piece.place, "warning"))
    if any(piece.back for piece in pieces):
        findings.append(
            make_finding("left-out", "Print Then Cut has one side, so these are the fronts")
        )
    options = SheetOptions(_AREA, gap=3 * MM, margin=0, marks="none")
    sheets, dpi = impose(pieces, options, game.title, game.fonts), request.dpi or DPI
    images, listing = {}, []
    for number, (page, cuts) in enumerate(zip(sheets.document.pages, sheets.cuts, strict=True), 1):
        cut = tuple(part for line in cuts for part in round_corners(line, DEFAULT_CORNER_RADIUS))
        face, name = page.face, f"sheet-{number:02}.png"
        images[name] = ImageSpec((face,), face.size, pixel_size(face.size, dpi), cut=cut)
        width = outline_bounds(cut).width
        listing.append(
            {
                "file": name,
                "pieces": len(cuts),
                "size": size_in_mm(face.size),
                "cut_width": round(width / MM, 2),
            }
        )
    lines = tuple(
        f"{sheet['file']}: {plural(len(cuts), 'piece')}; in Design Space, set its width to "
        f"{sheet['cut_width']} mm"
        for sheet, cuts in zip(listing, sheets.cuts, strict=True)
    )
    return Bundle(
        render_files(images, dpi), {"dpi": dpi, "sheets": listing}, tuple(findings), lines
    )
