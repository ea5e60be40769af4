"""Rulebooks, booklets and reference cards."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pnp.assets.files import Files
from pnp.books.rulebook import Book
from pnp.books.settings import BookSettings, parse_page_size
from pnp.build.outputs import confined, own_output, pdf_path, settled, write_pdf
from pnp.build.report import Report
from pnp.build.sheets import Printing, finished, length_option, paper_option, print_pieces
from pnp.findings import Finding, Place, PnpError, Problem, error, has_errors, suggest
from pnp.layout.draft import marked
from pnp.layout.face import Face, Piece
from pnp.paint.page import Document
from pnp.press.booklet import saddle_stitch
from pnp.press.paper import Flip
from pnp.press.sheets import impose
from pnp.project import books
from pnp.project.game import Game
from pnp.project.workspace import Workspace, game_names
from pnp.text.library import FontLibrary
from pnp.units import Size

_MARKDOWN = (".md", ".markdown", ".mdown", ".txt")


@dataclass(frozen=True)
class Binding:
    """How to make the book, as the user typed it. What is None is left to the game."""

    booklet: bool = False
    paper: str | None = None
    size: str | None = None
    columns: int | None = None
    flip: Flip | None = None
    creep: str | float | None = None
    draft: bool = False

    def settings(self, usual: BookSettings) -> BookSettings:
        if not self.booklet and (self.flip or self.creep is not None):
            raise PnpError(
                error("bad-option", "--flip and --creep are for booklets; add --booklet")
            )
        if self.flip not in (None, "long", "short"):
            raise PnpError(error("bad-option", "--flip is long or short"))
        if self.columns not in (None, 1, 2):
            raise PnpError(error("bad-option", "--columns is 1 or 2"))
        try:
            size = parse_page_size(self.size) if self.size else usual.size
        except Problem as problem:
            raise PnpError(error("bad-option", f"--size: {problem}")) from None
        return usual.model_copy(update={"size": size, "columns": self.columns or usual.columns})


def _flaws(faces: Iterable[Face], draft: bool) -> list[Finding]:
    """Of the faces and the cards shown on them. A draft prints in spite of them all."""
    every = [
        each
        for face in faces
        for each in (face, *(i.content for i in face.walk() if isinstance(i.content, Face)))
    ]
    return [
        replace(found, severity="warning") if draft and found.severity == "error" else found
        for face in dict.fromkeys(every)
        for found, _ in face.flaws
    ]


def _sides(pieces: Sequence[Piece]) -> list[Face]:
    return [face for piece in pieces for face in (piece.front, piece.back) if face]


def _drafted(book: Book) -> Book:
    pages = tuple(replace(page, face=marked(page.face)) for page in book.document.pages)
    return replace(book, document=replace(book.document, pages=pages))


def booklet_of(
    book: Book, paper: Size, fonts: FontLibrary, flip: Flip = "short", creep: float = 0
) -> tuple[Document, tuple[Finding, ...]]:
    pages = list(book.faces)
    if book.rtl:  # bound on the right, it is a left-bound book read from the back
        end = len(pages) - book.back_cover
        pages[end:end] = [Face(pages[0].size, ())] * (-len(pages) % 4)
        pages.reverse()
    document, findings = saddle_stitch(
        pages,
        paper,
        flip=flip,
        creep=creep,
        back_cover=book.back_cover,
        title=book.document.title,
        fonts=fonts,
    )
    return replace(document, language=book.document.language), findings


def game_books(game: Game, printing: Printing) -> tuple[dict[str, Document], list[Finding]]:
    """For `pnp build`: the documents of whichever manuscripts the game has, by file name."""
    options = replace(printing.options(game.ruleset.paper), layout="duplex")
    documents: dict[str, Document] = {}
    findings: list[Finding] = []

    def add(name: str, document: Document, advice: Iterable[Finding] = ()) -> None:
        documents[name] = document
        findings.extend(replace(f, message=f"{game.name}/{name}: {f.message}") for f in advice)

    if books.has_manuscript(game, books.RULEBOOK):
        book = books.game_book(game, options.paper)
        findings += _flaws(book.faces, printing.draft)
        book = _drafted(book) if printing.draft else book
        add("rulebook.pdf", book.document)
        add("booklet.pdf", *booklet_of(book, options.paper, game.fonts))
    if books.has_manuscript(game, books.REFERENCE):
        pieces = books.deck_reference(game) or books.reference_pieces(game)
        findings += _flaws(_sides(pieces), printing.draft)
        sheets = impose(finished(pieces, printing), options, game.title, game.fonts)
        add("reference.pdf", sheets.document, sheets.findings)
    return documents, findings


def _lone_file(workspace: Workspace, source: str) -> Path | None:
    """The Markdown file that `source` names, or None if it must be a game."""
    root, path = workspace.find_root(), workspace.locate(source)
    if root and source.casefold() in map(str.casefold, game_names(root)):
        return None
    if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an over-long name
        return path
    if path.suffix.lower() in _MARKDOWN:
        mend = suggest(path.name, Files(Path()).names(path.parent), 0) or "; check its name"
        raise PnpError(error("missing-file", f"there is no such file{mend}", Place(source)))
    return None


def rulebook(
    workspace: Workspace, source: str, output: Path | None = None, binding: Binding = Binding()
) -> Report:
    """A game's book, or a Markdown file's."""
    name = "booklet.pdf" if binding.booklet else "rulebook.pdf"
    path, creep = output and pdf_path(output), length_option("creep", binding.creep) or 0
    if lone := _lone_file(workspace, source):
        paper, settings = paper_option(binding.paper), binding.settings(BookSettings())
        path = path or _lone_output(workspace, lone, name)
        book, fonts = books.lone_book(lone, source, settings, paper, workspace.allowed)
        found = _flaws(book.faces, binding.draft)
    else:
        game = workspace.game(source)
        paper, fonts = paper_option(binding.paper, game.ruleset.paper), game.fonts
        path = path or own_output(game, name)
        book = books.game_book(game, paper, binding.settings(game.ruleset.rulebook))
        found = [*game.cards.findings, *_flaws(book.faces, binding.draft)]
    findings = settled([*found, *fonts.findings], binding.draft)
    if has_errors(findings):
        return Report(findings, summary=("Nothing was printed.",))
    book = _drafted(book) if binding.draft else book
    document = book.document
    if binding.booklet:
        document, advice = booklet_of(book, paper, fonts, binding.flip or "short", creep)
        findings += advice
    return Report(findings, (path,), summary=(write_pdf(path, document),))


def _lone_output(workspace: Workspace, markdown: Path, name: str) -> Path:
    path = Path("output", markdown.stem, name).absolute()
    return confined(path, Files(Path(), workspace.allowed))


def reference(
    workspace: Workspace,
    name: str,
    output: Path | None = None,
    printing: Printing = Printing(layout="duplex"),
) -> Report:
    """As many reference cards as the game's set has, or else one of each."""
    game = workspace.game(name)
    path = pdf_path(output) if output else own_output(game, "reference.pdf")
    pieces = books.deck_reference(game) or books.reference_pieces(game)
    findings = [*game.cards.findings, *_flaws(_sides(pieces), printing.draft), *game.fonts.findings]
    return print_pieces(game, _with_both_sides(pieces, printing), findings, printing, path)


def _with_both_sides(pieces: Sequence[Piece], printing: Printing) -> list[Piece]:
    """For a layout without backs, a back that has words of its own is a card too."""
    if printing.layout != "fronts":
        return list(pieces)
    return [
        replace(piece, front=side, back=None)
        for piece in pieces
        for side in dict.fromkeys(_sides([piece]))
    ]
