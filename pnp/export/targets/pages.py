"""`pages`: a picture of each page of the rulebook."""

from pnp.export.bundle import Bundle
from pnp.export.images import ImageSpec, render_files
from pnp.export.prepare import size_in_mm
from pnp.export.request import ExportRequest
from pnp.export.services import DPI
from pnp.findings import PnpError, has_errors, job_error, plural
from pnp.paint.raster import pixel_size
from pnp.project import books
from pnp.units import MM, Size


def make_bundle(request: ExportRequest) -> Bundle:
    game, dpi = request.game, request.dpi or DPI
    if not game.in_project:
        raise job_error("no-project", "only a game in a project has a rulebook")
    bleed = request.bleed or game.ruleset.rulebook.bleed
    settings = game.ruleset.rulebook.model_copy(update={"bleed": bleed})
    book = books.typeset_rulebook(game, None, settings)
    if has_errors(book.findings):
        raise PnpError(*book.findings)
    images, digits = {}, max(2, len(str(len(book.faces))))
    for number, face in enumerate(book.faces, 1):
        canvas = Size(face.size.width + 2 * bleed, face.size.height + 2 * bleed)
        images[f"page-{number:0{digits}}.png"] = ImageSpec((face,), canvas, pixel_size(canvas, dpi))
    pages = [
        {"file": name, "size": size_in_mm(each.faces[0].size)} for name, each in images.items()
    ]
    listing = {"dpi": dpi, "bleed": round(bleed / MM, 4), "pages": pages}
    summary = f"{plural(len(pages), 'page')} at {dpi:g} dpi"
    return Bundle(render_files(images, dpi), listing, book.findings, (summary,))
