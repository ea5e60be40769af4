"""Render a document as a PDF. The same document gives the same bytes."""

import io
from contextlib import closing
from typing import BinaryIO

from pnp.geometry import Box
from pnp.paint import operators as op
from pnp.paint.bitmap_rendering import render_bitmaps
from pnp.paint.bitmaps import BitmapRequest
from pnp.paint.document import Destination, Document, Page
from pnp.paint.painter import Painter
from pnp.paint.reportlab_adapter import PdfCanvas
from pnp.progress import track

PRINT_DPI, COMPACT_DPI = 300, 150
_DUPLEX = {"long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}


def render_pdf(document: Document, dpi: float = PRINT_DPI) -> bytes:
    save_pdf(document, stream := io.BytesIO(), dpi)
    return stream.getvalue()


def save_pdf(document: Document, stream: BinaryIO, dpi: float = PRINT_DPI) -> None:
    """Write the PDF. Frames are painted at `dpi`, and large pictures cut down to it."""
    canvas = PdfCanvas(stream, document.language)
    canvas.setTitle(document.title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("pnp")
    canvas.setViewerPreference("PrintScaling", "None")
    if document.duplex:
        canvas.setViewerPreference("Duplex", _DUPLEX[document.duplex])
    painter = Painter(canvas, document.compact)
    targets: dict[int, set[float]] = {}
    links = [link.to for page in document.pages for link in page.links]
    for target in [*links, *(bookmark.to for bookmark in document.bookmarks)]:
        if isinstance(target, Destination):
            targets.setdefault(target.page, set()).add(target.y)
    for number, page in enumerate(track(document.pages, "Drawing pages")):
        for y in sorted(targets.get(number, ())):
            top = page.face.size.height - y
            canvas.bookmarkPage(_anchor(Destination(number, y)), fit="XYZ", left=0, top=top)
        _add_page(canvas, painter, page)
    level = -1
    for bookmark in document.bookmarks:
        level = min(bookmark.level, level + 1)  # a PDF's outline can't skip a level
        canvas.add_bookmark(bookmark.title, _anchor(bookmark.to), level)
    dpi, compact = COMPACT_DPI if document.compact else dpi, document.compact
    requests = [BitmapRequest.for_source(*each, dpi, compact) for each in painter.widths.items()]
    with closing(render_bitmaps(track(requests, "Painting frames and pictures"))) as bitmaps:
        painter.finish(bitmaps)
    canvas.finish()


def _anchor(target: Destination) -> str:
    return f"p{target.page}y{target.y:.2f}"


def _add_page(canvas: PdfCanvas, painter: Painter, page: Page) -> None:
    height = page.face.size.height

    def upright(box: Box | None) -> tuple[float, ...] | None:
        return (box.x, height - box.bottom, box.right, height - box.y) if box else None

    canvas.setPageSize(page.face.size)
    canvas.setTrimBox(upright(page.trim))
    canvas.setBleedBox(upright(page.bleed))
    for box, to in page.links:
        if isinstance(to, Destination):
            canvas.linkRect("", _anchor(to), upright(box), relative=0)
        else:
            canvas.linkURL(to, upright(box))
    content = painter.paint_face(page.face)
    content.operators.insert(0, op.transform(1, 0, 0, -1, 0, height))
    canvas.end_page(content.to_bytes(), painter.resources(content))
