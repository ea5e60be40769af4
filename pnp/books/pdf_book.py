"""A rulebook that another program made, as a book whose pages are those of its PDF."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

import pypdfium2
from pypdfium2 import raw

from pnp.assets.art import Picture
from pnp.assets.pdf_links import find_page_index, list_links, read_address
from pnp.assets.pdf_pages import measure_detail, open_pdf, unembedded_fonts
from pnp.books.rulebook import Book
from pnp.faces import Face, Flaw, Image, Item
from pnp.files.cache import digest
from pnp.findings import Finding, Place, job_error, join_words, make_finding
from pnp.geometry import Box, Matrix, rotation, translation
from pnp.paint.document import Bookmark, Destination, Document, Link, Page
from pnp.units import MM, Size, format_mm

MAX_PDF_BYTES = 300_000_000
MAX_PAGES = 1000

_SAME_SIZE = 1 * MM


def _shown_box(page: pypdfium2.PdfPage, corners: Sequence[float]) -> Box:
    """Turn a box as the PDF has it into one from the top left of the page as it is shown."""
    left, bottom, right, top = page.get_bbox()
    turn = Matrix(1, 0, 0, -1, -left, top).then(rotation(page.get_rotation()))
    whole = turn.box(Box(left, bottom, right - left, top - bottom))
    (x0, x1), (y0, y1) = sorted(corners[::2]), sorted(corners[1::2])
    return turn.then(translation(-whole.x, -whole.y)).box(Box(x0, y0, x1 - x0, y1 - y0))


def _read_links(document: pypdfium2.PdfDocument, page: pypdfium2.PdfPage) -> Iterator[Link]:
    for link, corners in list_links(page):
        box = _shown_box(page, corners)
        if target := raw.FPDFLink_GetDest(document, link):
            if (number := find_page_index(document, target)) is not None:
                yield Link(box, Destination(number))
        elif (action := raw.FPDFLink_GetAction(link)) and (url := read_address(document, action)):
            yield Link(box, url)


def _read_page(
    document: pypdfium2.PdfDocument, number: int, data: bytes, known: str, label: str
) -> Page:
    """Read a page, cut down to its TrimBox. What lies round that is its bleed."""
    page, flaws = document[number], []
    whole = Box(0, 0, *page.get_size())
    trim = _shown_box(page, page.get_trimbox()).overlap(whole) or whole
    room = _shown_box(page, page.get_bleedbox()).overlap(whole) or whole
    bleed = min(
        trim.x - room.x, trim.y - room.y, room.right - trim.right, room.bottom - trim.bottom
    )
    if fonts := sorted(set(unembedded_fonts(page))):
        message = f"it doesn't embed {join_words(fonts)}; save it with its fonts embedded"
        flaws.append(Flaw(make_finding("unembedded-font", message, Place(label), "warning")))
    width, height = (side * 96 / 72 for side in whole[2:])
    picture = Picture(known, "pdf", width, height, label, data, number, measure_detail(page))
    item = Item(Image(picture), whole.move(-trim.x, -trim.y))
    links = tuple(Link(box.move(-trim.x, -trim.y), to) for box, to in _read_links(document, page))
    return Page(Face(Size(*trim[2:]), (item,), max(bleed, 0), flaws=tuple(flaws)), links=links)


def _read_bookmarks(document: pypdfium2.PdfDocument) -> Iterator[Bookmark]:
    for entry in document.get_toc():
        if (target := entry.get_dest()) and (number := target.get_index()) in range(len(document)):
            yield Bookmark(entry.get_title() or "…", entry.level, Destination(number))


def read_pdf_book(data: bytes, label: str, keywords: Iterable[str] = ()) -> Book:
    """Read the book. It explains those of the `keywords` that it mentions."""
    try:
        with open_pdf(data) as document:
            if len(document) > MAX_PAGES:
                message = f"it has over {MAX_PAGES:,} pages; split it into smaller books"
                raise job_error("bad-picture", message, Place(label))
            known = digest(data)
            pages = tuple(_read_page(document, n, data, known, label) for n in range(len(document)))
            title = document.get_metadata_value("Title") or PurePath(label).stem
            bookmarks = tuple(_read_bookmarks(document))
            text = " ".join(" ".join(p.get_textpage().get_text_range().split()) for p in document)
    except pypdfium2.PdfiumError as failure:
        is_locked = failure.err_code == raw.FPDF_ERR_PASSWORD
        fault = (
            "it needs a password; save it without one"
            if is_locked
            else "it is damaged, or isn't a PDF; save it again"
        )
        raise job_error("bad-picture", fault, Place(label)) from None
    explained = frozenset(word for word in keywords if word.casefold() in text.casefold())
    return Book(Document(title, pages, bookmarks), explained, False, False)


def require_bleed(book: Book, bleed: float, label: str) -> Book:
    """Give the book with this bleed, which each page must have of its own."""
    for number, face in enumerate(book.faces, 1):
        if face.bleed < bleed - 0.2 * MM:
            message = (
                f"page {number} has {format_mm(face.bleed)} mm of bleed, not {format_mm(bleed)}; "
                "save the PDF with that bleed, from the program that made it"
            )
            raise job_error("bad-value", message, Place(label))
    return replace(book, bleed=bleed)


def check_booklet(book: Book, label: str) -> Iterator[Finding]:
    """Say what folding does to a PDF that wasn't made for it."""
    sizes = [face.size for face in book.faces]
    for number, size in enumerate(sizes, 1):
        if max(abs(a - b) for a, b in zip(size, sizes[0], strict=True)) > _SAME_SIZE:
            message = (
                f"page {number} is {size} but page 1 is {sizes[0]}; "
                "for a booklet, save single pages of one size, not spreads"
            )
            yield make_finding("size-mismatch", message, Place(label), "warning")
            break
    if blanks := -len(sizes) % 4:
        message = (
            f"a booklet has its pages in fours, so it ends with {blanks} blank; "
            "if the last page is a back cover, add them before it"
        )
        yield make_finding("how-to-print", message, Place(label))
