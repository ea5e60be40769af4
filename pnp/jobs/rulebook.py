"""`pnp rulebook`: a game's rulebook or a Markdown file, as pages or as a booklet."""

import os
from dataclasses import dataclass
from pathlib import Path

from pnp.books.settings import BookSettings, parse_page_size
from pnp.files.changes import list_folder
from pnp.files.lookup import Files
from pnp.findings import Place, has_errors, job_error, merge_findings, option_error, suggest
from pnp.jobs.books import face_findings, impose_book, mark_book_flaws
from pnp.jobs.options import parse_length_option, parse_option, parse_paper_option
from pnp.jobs.outputs import game_output_path, require_inside, require_pdf_path, write_pdf
from pnp.jobs.report import Report
from pnp.press.paper import Flip
from pnp.project import books
from pnp.project.workspace import Workspace

_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".txt")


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

    def settings(self, default: BookSettings) -> BookSettings:
        if not self.booklet and (self.flip or self.creep is not None):
            raise option_error("--flip and --creep are for booklets; add --booklet")
        if self.flip not in (None, "long", "short"):
            raise option_error("--flip is long or short")
        if self.columns not in (None, 1, 2):
            raise option_error("--columns is 1 or 2")
        size = parse_option("size", self.size, parse_page_size) if self.size else default.size
        return default.model_copy(update={"size": size, "columns": self.columns or default.columns})


def _markdown_file(workspace: Workspace, source: str) -> Path | None:
    """Find the Markdown file that `source` names, or None if it must be a game."""
    if workspace.has_game(source):
        return None
    path = workspace.locate(source)
    if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an over-long name
        return path
    if path.suffix.lower() in _MARKDOWN_SUFFIXES:
        hint = suggest(path.name, list_folder(path.parent), 0) or "; check its name"
        raise job_error("missing-file", f"there is no such file{hint}", Place(source))
    return None


def make_rulebook(
    workspace: Workspace,
    source: str,
    output: Path | None = None,
    options: RulebookOptions = RulebookOptions(),
) -> Report:
    """Typeset and write a game's book, or a Markdown file's."""
    name = "booklet.pdf" if options.booklet else "rulebook.pdf"
    path = output and require_pdf_path(output)
    creep = parse_length_option("creep", options.creep) or 0
    if lone := _markdown_file(workspace, source):
        paper, settings = parse_paper_option(options.paper), options.settings(BookSettings())
        path = path or _markdown_output(workspace, lone, name)
        book, fonts = books.typeset_markdown_file(lone, source, settings, paper, workspace.allowed)
        found = face_findings(book.faces, options.draft)
    else:
        game = workspace.game(source)
        paper, fonts = parse_paper_option(options.paper, game.ruleset.paper), game.fonts
        path = path or game_output_path(game, name)
        book = books.typeset_rulebook(game, paper, options.settings(game.ruleset.rulebook))
        found = [*game.cards.findings, *face_findings(book.faces, options.draft)]
    findings = merge_findings([*found, *fonts.findings], options.draft)
    if has_errors(findings):
        return Report(findings, summary=("Nothing was printed.",))
    book = mark_book_flaws(book) if options.draft else book
    document = book.document
    if options.booklet:
        document, advice = impose_book(book, paper, fonts, options.flip or "short", creep)
        findings += advice
    return Report(findings, (path,), summary=(write_pdf(path, document, options.compact),))


def _markdown_output(workspace: Workspace, markdown: Path, name: str) -> Path:
    path = Path("output", markdown.stem, name).absolute()
    return require_inside(path, Files(Path(), workspace.allowed))
