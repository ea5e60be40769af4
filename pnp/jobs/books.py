"""What the jobs that print books share: their findings, and their documents."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from pnp.books.rulebook import Book
from pnp.faces import Face
from pnp.findings import Finding, as_warning, make_finding
from pnp.jobs.options import PrintOptions
from pnp.jobs.outputs import name_output
from pnp.jobs.printing import apply_print_options
from pnp.languages.messages import Messages
from pnp.layout.draft_marks import mark_flaws
from pnp.paint.document import Document
from pnp.pieces import piece_faces
from pnp.press.booklet import impose_booklet
from pnp.press.paper import Flip
from pnp.press.sheets import impose
from pnp.project import books
from pnp.project.game import Game
from pnp.text.library import FontLibrary
from pnp.units import Size


def face_findings(faces: Iterable[Face], draft: bool) -> list[Finding]:
    """List the findings on faces and on the cards that they show; in a draft, as warnings."""
    shown = ((face, *(item.content for item in face.walk())) for face in faces)
    every = dict.fromkeys(each for each in chain(*shown) if isinstance(each, Face))
    return [as_warning(found) if draft else found for face in every for found, _ in face.flaws]


def mark_book_flaws(book: Book) -> Book:
    pages = tuple(replace(page, face=mark_flaws(page.face)) for page in book.document.pages)
    return replace(book, document=replace(book.document, pages=pages))


def check_pdf_booklet(book: Book, file: str | None) -> list[Finding]:
    """Say what folding does to the book, if it is the PDF `file`."""
    if not file:
        return []
    from pnp.books.pdf_book import check_booklet

    return list(check_booklet(book, file))


def impose_book(
    book: Book,
    paper: Size,
    fonts: FontLibrary,
    messages: Messages,
    flip: Flip = "short",
    creep: float = 0,
) -> tuple[Document, tuple[Finding, ...]]:
    """Impose a book's pages as a saddle-stitched booklet."""
    pages = list(book.faces)
    if book.rtl:  # bound on the right, it is a left-bound book read from the back
        end = len(pages) - book.back_cover
        pages[end:end] = [Face(pages[0].size, ())] * (-len(pages) % 4)
        pages.reverse()
    title, has_back = book.document.title, book.back_cover
    document, findings = impose_booklet(
        pages,
        paper,
        flip=flip,
        creep=creep,
        back_cover=has_back,
        title=title,
        fonts=fonts,
        messages=messages,
    )
    return replace(document, language=book.document.language), findings


def _check_unprinted_manuscript(game: Game) -> list[Finding]:
    """Warn of a rulebook.md that lies unused because a PDF is the rulebook."""
    settings = game.ruleset.rulebook
    if not (settings.file and game.files.find_optional(books.RULEBOOK, (game.folder,))):
        return []
    message = f"{settings.file} is the rulebook, so {books.RULEBOOK} isn't printed; remove one"
    return [make_finding("left-out", message, settings.place_of("file"), "warning")]


def make_game_books(
    game: Game, printing: PrintOptions
) -> tuple[dict[str, Document], list[Finding]]:
    """Make the documents of whichever manuscripts the game has, by file name."""
    options = replace(printing.sheet_options(game.ruleset.paper), layout="duplex")
    documents: dict[str, Document] = {}
    findings: list[Finding] = []

    def add(name: str, document: Document, advice: Iterable[Finding] = ()) -> None:
        documents[name] = document
        findings.extend(name_output(game, name, advice))

    if books.has_manuscript(game, books.RULEBOOK):
        book = books.typeset_rulebook(game, options.paper)
        findings += face_findings(book.faces, printing.draft)
        book = mark_book_flaws(book) if printing.draft else book
        add("rulebook.pdf", book.printable)
        findings += _check_unprinted_manuscript(game)
        findings += check_pdf_booklet(book, game.ruleset.rulebook.file)
        add("booklet.pdf", *impose_book(book, options.paper, game.fonts, game.messages))
    if books.has_manuscript(game, books.REFERENCE):
        pieces = books.reference_cards(game)
        findings += face_findings(piece_faces(pieces), printing.draft)
        ready = apply_print_options(pieces, printing)
        sheets = impose(ready, options, game.title, game.fonts, game.messages)
        add("reference.pdf", sheets.document, sheets.findings)
    return documents, findings
