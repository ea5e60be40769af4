"""Where outputs go, and how they are written and described."""

import re
from collections.abc import Iterable
from pathlib import Path

from pnp.files.lookup import Files
from pnp.files.output import write_atomic
from pnp.findings import Finding, InputError, Place, PnpError, error, plural, unique_findings
from pnp.paint.document import Document
from pnp.project.game import Game

# With --draft these are marked on the card, and it prints.
_MARKED = {
    "text-overflow",
    "text-cut",
    "missing-glyph",
    "missing-picture",
    "bad-picture",
    "unknown-icon",
}


def game_output_path(game: Game, name: str) -> Path:
    """A file in the game's output folder, which links may not lead out of."""
    files = game.files if game.in_project else Files(Path(), game.files.allowed)
    return require_inside(game.output / name, files)


def require_inside(path: Path, files: Files) -> Path:
    """The output's path, or a `PnpError` if its folder lies outside those of `files`."""
    try:
        files.require_inside(path.parent)
    except InputError as problem:
        raise PnpError(problem.at(Place())) from None
    return path


def require_pdf_path(wanted: Path) -> Path:
    """The path that the user asked for. Only a PDF is ever replaced."""
    if wanted.suffix.lower() != ".pdf":
        message = "the output is a PDF, so give a name that ends in .pdf"
        raise PnpError(error("bad-option", message, Place(str(wanted))))
    return wanted


def slug(text: str) -> str:
    """Text as part of a file's name."""
    return re.sub(r"[\W_]+", "-", text.casefold()).strip("-")[:60] or "untitled"


def display_path(path: Path) -> str:
    """A path as short as it can be said from here."""
    here, full = Path.cwd(), path.absolute()
    return full.relative_to(here).as_posix() if full.is_relative_to(here) else str(path)


def write_pdf(path: Path, document: Document) -> str:
    """Write the document, and return a line that says so."""
    from pnp.paint.pdf import render_pdf

    write_atomic(path, render_pdf(document))
    return f"{display_path(path)}: {plural(len(document.pages), 'page')}"


def merge_findings(findings: Iterable[Finding], draft: bool = False) -> tuple[Finding, ...]:
    """The findings with each fault once; in a draft, those that can be marked are warnings.

    What layout says of a cell that validation has already faulted adds nothing.
    """
    kept: list[Finding] = []
    faulted: set[Place] = set()
    for finding in unique_findings(findings):
        echo = finding.code in (
            "missing-picture",
            "outside-project",
            "ambiguous-file",
            "bad-value",
            "bad-color",
            "bad-length",
        )
        if echo and finding.place.cell and finding.place in faulted:
            continue
        if finding.severity == "error":
            faulted.add(finding.place)
        excused = draft and finding.severity == "error" and finding.code in _MARKED
        kept.append(
            Finding("warning", finding.code, finding.message, finding.place) if excused else finding
        )
    return tuple(kept)
