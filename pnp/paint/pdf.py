"""A document's pages onto a ReportLab canvas. The same document gives the same bytes."""

from collections.abc import Callable

from reportlab.pdfgen.canvas import Canvas

from pnp.geometry import Box
from pnp.paint import operators as op
from pnp.paint.bitmap_pool import BitmapPool
from pnp.paint.document import Destination, Document, Page
from pnp.paint.objects import add_compressed_stream
from pnp.paint.painter import Painter
from pnp.progress import track

PRINT_DPI = 300
_DUPLEX = {"long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}


class _Canvas(Canvas):  # type: ignore[misc]
    def _make_preamble(self) -> None:
        """ReportLab's own would list an unembedded Helvetica."""
        self._preamble = ""


def render_pdf(document: Document, dpi: float = PRINT_DPI) -> bytes:
    """The PDF. Frames are painted at `dpi`, and large pictures cut down to it."""
    with BitmapPool() as darkroom:
        return begin_pdf(document, darkroom, dpi)()


def begin_pdf(
    document: Document, darkroom: BitmapPool, dpi: float = PRINT_DPI
) -> Callable[[], bytes]:
    """Draw the pages and order their bitmaps. Call the result, once, to wait for the PDF."""
    canvas = _Canvas(None, invariant=1, pdfVersion=(1, 7), lang=document.language)
    canvas.setTitle(document.title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("pnp")
    canvas.setViewerPreference("PrintScaling", "None")
    if document.duplex:
        canvas.setViewerPreference("Duplex", _DUPLEX[document.duplex])
    painter = Painter(canvas._doc)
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
    for number, bookmark in enumerate(document.bookmarks):
        level = min(bookmark.level, level + 1)  # a PDF's outline can't skip a level
        # Two bookmarks at one spot would share a title unless each has a name of its own.
        name = f"b{number}"
        canvas._destinations[name] = canvas._destinations[_anchor(bookmark.to)]
        canvas.addOutlineEntry(bookmark.title, name, level)
    orders = darkroom.submit(painter.widths, dpi)

    def finish() -> bytes:
        painter.finish(order.result() for order in track(orders, "Painting frames and pictures"))
        data: bytes = canvas._doc.GetPDFData(canvas)
        return data

    return finish


def _anchor(target: Destination) -> str:
    return f"p{target.page}y{target.y:.2f}"


def _add_page(canvas: Canvas, painter: Painter, page: Page) -> None:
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
    canvas.showPage()
    sheet = canvas._doc.Pages.pages[-1]
    sheet.Contents = add_compressed_stream(canvas._doc, "", content.to_bytes())
    sheet.Resources = painter.resources(content)
    sheet.Trans = None
