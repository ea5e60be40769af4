"""Rulebooks, booklets and reference cards."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pnp.books.rulebook import Book
from pnp.books.settings import BookSettings, parse_page_size
from pnp.faces import Face, Piece
from pnp.files.lookup import Files
from pnp.findings import Finding, InputError, Place, PnpError, error, has_errors, suggest
from pnp.jobs.outputs import (
    game_output_path,
    merge_findings,
    require_inside,
    require_pdf_path,
    write_pdf,
)
from pnp.jobs.report import Report
from pnp.jobs.sheets import (
    PrintOptions,
    apply_print_options,
    parse_length_option,
    parse_paper_option,
    print_pieces,
)
from pnp.layout.draft_marks import mark_flaws
from pnp.paint.document import Document
from pnp.press.booklet import impose_booklet
from pnp.press.paper import Flip
from pnp.press.sheets import impose
from pnp.project import books
from pnp.project.game import Game
from pnp.project.workspace import Workspace, game_names
from pnp.text.library import FontLibrary
from pnp.units import Size

_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".txt")


@dataclass(frozen=True)
class RulebookOptions:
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
        except InputError as problem:
            raise PnpError(error("bad-option", f"--size: {problem}")) from None
        return usual.model_copy(update={"size": size, "columns": self.columns or usual.columns})


def face_findings(faces: Iterable[Face], draft: bool) -> list[Finding]:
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


def piece_faces(pieces: Sequence[Piece]) -> list[Face]:
    return [face for piece in pieces for face in (piece.front, piece.back) if face]


def mark_book_flaws(book: Book) -> Book:
    pages = tuple(replace(page, face=mark_flaws(page.face)) for page in book.document.pages)
    return replace(book, document=replace(book.document, pages=pages))


def impose_book(
    book: Book, paper: Size, fonts: FontLibrary, flip: Flip = "short", creep: float = 0
) -> tuple[Document, tuple[Finding, ...]]:
    pages = list(book.faces)
    if book.rtl:  # bound on the right, it is a left-bound book read from the back
        end = len(pages) - book.back_cover
        pages[end:end] = [Face(pages[0].size, ())] * (-len(pages) % 4)
        pages.reverse()
    document, findings = impose_booklet(
        pages,
        paper,
        flip=flip,
        creep=creep,
        back_cover=book.back_cover,
        title=book.document.title,
        fonts=fonts,
    )
    return replace(document, language=book.document.language), findings


def make_game_books(
    game: Game, printing: PrintOptions
) -> tuple[dict[str, Document], list[Finding]]:
    """For `pnp build`: the documents of whichever manuscripts the game has, by file name."""
    options = replace(printing.sheet_options(game.ruleset.paper), layout="duplex")
    documents: dict[str, Document] = {}
    findings: list[Finding] = []

    def add(name: str, document: Document, advice: Iterable[Finding] = ()) -> None:
        documents[name] = document
        findings.extend(replace(f, message=f"{game.name}/{name}: {f.message}") for f in advice)

    if books.has_manuscript(game, books.RULEBOOK):
        book = books.typeset_rulebook(game, options.paper)
        findings += face_findings(book.faces, printing.draft)
        book = mark_book_flaws(book) if printing.draft else book
        add("rulebook.pdf", book.document)
        add("booklet.pdf", *impose_book(book, options.paper, game.fonts))
    if books.has_manuscript(game, books.REFERENCE):
        pieces = books.reference_cards_in_set(game) or books.typeset_reference_cards(game)
        findings += face_findings(piece_faces(pieces), printing.draft)
        sheets = impose(apply_print_options(pieces, printing), options, game.title, game.fonts)
        add("reference.pdf", sheets.document, sheets.findings)
    return documents, findings


def _markdown_file(workspace: Workspace, source: str) -> Path | None:
    """The Markdown file that `source` names, or None if it must be a game."""
    root, path = workspace.find_root(), workspace.locate(source)
    if root and source.casefold() in map(str.casefold, game_names(root)):
        return None
    if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an over-long name
        return path
    if path.suffix.lower() in _MARKDOWN_SUFFIXES:
        mend = suggest(path.name, Files(Path()).names(path.parent), 0) or "; check its name"
        raise PnpError(error("missing-file", f"there is no such file{mend}", Place(source)))
    return None


def make_rulebook(
    workspace: Workspace,
    source: str,
    output: Path | None = None,
    binding: RulebookOptions = RulebookOptions(),
) -> Report:
    """A game's book, or a Markdown file's."""
    name = "booklet.pdf" if binding.booklet else "rulebook.pdf"
    path, creep = (
        output and require_pdf_path(output),
        parse_length_option("creep", binding.creep) or 0,
    )
    if lone := _markdown_file(workspace, source):
        paper, settings = parse_paper_option(binding.paper), binding.settings(BookSettings())
        path = path or _markdown_output(workspace, lone, name)
        book, fonts = books.typeset_markdown_file(lone, source, settings, paper, workspace.allowed)
        found = face_findings(book.faces, binding.draft)
    else:
        game = workspace.game(source)
        paper, fonts = parse_paper_option(binding.paper, game.ruleset.paper), game.fonts
        path = path or game_output_path(game, name)
        book = books.typeset_rulebook(game, paper, binding.settings(game.ruleset.rulebook))
        found = [*game.cards.findings, *face_findings(book.faces, binding.draft)]
    findings = merge_findings([*found, *fonts.findings], binding.draft)
    if has_errors(findings):
        return Report(findings, summary=("Nothing was printed.",))
    book = mark_book_flaws(book) if binding.draft else book
    document = book.document
    if binding.booklet:
        document, advice = impose_book(book, paper, fonts, binding.flip or "short", creep)
        findings += advice
    return Report(findings, (path,), summary=(write_pdf(path, document),))


def _markdown_output(workspace: Workspace, markdown: Path, name: str) -> Path:
    path = Path("output", markdown.stem, name).absolute()
    return require_inside(path, Files(Path(), workspace.allowed))


def make_reference(
    workspace: Workspace,
    name: str,
    output: Path | None = None,
    printing: PrintOptions = PrintOptions(layout="duplex"),
) -> Report:
    """As many reference cards as the game's set has, or else one of each."""
    game = workspace.game(name)
    path = require_pdf_path(output) if output else game_output_path(game, "reference.pdf")
    pieces = books.reference_cards_in_set(game) or books.typeset_reference_cards(game)
    findings = [
        *game.cards.findings,
        *face_findings(piece_faces(pieces), printing.draft),
        *game.fonts.findings,
    ]
    return print_pieces(game, _backs_as_cards(pieces, printing), findings, printing, path)


def _backs_as_cards(pieces: Sequence[Piece], printing: PrintOptions) -> list[Piece]:
    """For a layout without backs, a back that has words of its own is a card too."""
    if printing.layout != "fronts":
        return list(pieces)
    return [
        replace(piece, front=side, back=None)
        for piece in pieces
        for side in dict.fromkeys(piece_faces([piece]))
    ]
