"""`pnp rulebook`: a game's rulebook, a Markdown file or a PDF, as pages or as a booklet."""

import os
from dataclasses import dataclass
from pathlib import Path

from pnp.books.rulebook import Book
from pnp.books.settings import BookSettings, check_bleed, parse_page_size
from pnp.files.changes import list_folder
from pnp.files.lookup import Files
from pnp.finding_codes import MARKED_IN_EDITION
from pnp.findings import (
    Place,
    failing_at,
    has_errors,
    job_error,
    merge_findings,
    option_error,
    suggest,
)
from pnp.jobs.books import check_pdf_booklet, face_findings, impose_book, mark_book_flaws
from pnp.jobs.options import parse_length_option, parse_option, parse_paper_option
from pnp.jobs.outputs import game_output_path, require_inside, require_pdf_path, write_pdf
from pnp.jobs.report import Report
from pnp.languages.messages import ENGLISH
from pnp.press.labels import check_own_words
from pnp.press.paper import Flip
from pnp.project import books
from pnp.project.workspace import Workspace
from pnp.text.library import FontLibrary

_BOOK_SUFFIXES = (".md", ".markdown", ".mdown", ".txt", ".pdf")


@dataclass(frozen=True)
class RulebookOptions:
    """The flags that say how to make the book. What is None is left to the game."""

    booklet: bool = False
    paper: str | None = None
    size: str | None = None
    columns: int | None = None
    flip: Flip | None = None
    creep: str | float | None = None
    draft: bool = False
    compact: bool = False
    bleed: str | float | None = None

    def settings(self, default: BookSettings) -> BookSettings:
        if not self.booklet and (self.flip or self.creep is not None):
            raise option_error("--flip and --creep are for booklets; add --booklet")
        if self.flip not in (None, "long", "short"):
            raise option_error("--flip is long or short")
        if self.columns not in (None, 1, 2):
            raise option_error("--columns is 1 or 2")
        size = parse_option("size", self.size, parse_page_size) if self.size else default.size
        if default.file and (self.size or self.columns):
            raise option_error("a PDF's pages are as they are; leave out --size and --columns")
        asked = parse_length_option("bleed", self.bleed)
        bleed = default.bleed if asked is None else parse_option("bleed", asked, check_bleed)
        columns = self.columns or default.columns
        return default.model_copy(update={"size": size, "columns": columns, "bleed": bleed})


def _lone_file(workspace: Workspace, source: str) -> Path | None:
    """Find the Markdown file or the PDF that `source` names, or None if it must be a game."""
    if workspace.has_game(source):
        return None
    path = workspace.locate(source)
    if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an over-long name
        return path
    if path.suffix.lower() in _BOOK_SUFFIXES:
        hint = suggest(path.name, list_folder(path.parent), 0) or "; check its name"
        raise job_error("missing-file", f"there is no such file{hint}", Place(source))
    return None


def make_rulebook(
    workspace: Workspace,
    source: str,
    output: Path | None = None,
    options: RulebookOptions = RulebookOptions(),
) -> Report:
    """Typeset and write a game's book, or that of a Markdown file or a PDF."""
    name = "booklet.pdf" if options.booklet else "rulebook.pdf"
    path = output and require_pdf_path(output)
    creep = parse_length_option("creep", options.creep) or 0
    lone, pdf_name, messages = _lone_file(workspace, source), None, ENGLISH
    if lone and lone.suffix.lower() == ".pdf":
        paper, pdf_name = parse_paper_option(options.paper), source
        path = path or _lone_output(workspace, lone, name)
        book, fonts = _read_lone_pdf(lone, source, path, options)
        found = face_findings(book.faces, options.draft)
    elif lone:
        paper, settings = parse_paper_option(options.paper), options.settings(BookSettings())
        settings = settings.model_copy(update={"language": workspace.language})
        path = path or _lone_output(workspace, lone, name)
        book, fonts, messages = books.typeset_markdown_file(
            lone, source, settings, paper, workspace.allowed
        )
        found = face_findings(book.faces, options.draft)
    else:
        game = workspace.game(source)
        paper, fonts = parse_paper_option(options.paper, game.ruleset.paper), game.fonts
        path = path or game_output_path(game, name)
        book = books.typeset_rulebook(game, paper, options.settings(game.ruleset.rulebook))
        pdf_name, messages = game.ruleset.rulebook.file, game.messages
        found = [*game.cards.findings, *face_findings(book.faces, options.draft)]
    findings = merge_findings([*found, *fonts.findings], options.draft)
    if has_errors(findings):
        return Report(findings, summary=("Nothing was printed.",))
    is_unfinished = any(finding.code in MARKED_IN_EDITION for finding in findings)
    book = mark_book_flaws(book) if options.draft or is_unfinished else book
    document = book.printable
    if options.booklet:
        document, advice = impose_book(book, paper, fonts, messages, options.flip or "short", creep)
        findings += (*check_pdf_booklet(book, pdf_name), *advice)
    findings += tuple(check_own_words(messages, fonts))
    return Report(findings, (path,), summary=(write_pdf(path, document, options.compact),))


def _read_lone_pdf(
    path: Path, label: str, output: Path, options: RulebookOptions
) -> tuple[Book, FontLibrary]:
    from pnp.books.pdf_book import MAX_PDF_BYTES, read_pdf_book, require_bleed

    settings = options.settings(BookSettings().model_copy(update={"file": label}))
    if not options.booklet:
        raise option_error("this is a PDF already; add --booklet to lay it out for folding")
    if output.resolve() == path.resolve():
        raise option_error("the booklet would replace the PDF itself; give -o another name")
    files = Files(path.parent.resolve())
    with failing_at(Place(label)):
        data = files.read(path, MAX_PDF_BYTES, typed=True)
    return require_bleed(read_pdf_book(data, label), settings.bleed, label), FontLibrary(files)


def _lone_output(workspace: Workspace, lone: Path, name: str) -> Path:
    path = Path("output", lone.stem, name).absolute()
    return require_inside(path, Files(Path(), workspace.allowed))
