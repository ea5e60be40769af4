"""Where outputs go, and how they are written and described."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from pnp.files.lookup import Files
from pnp.files.output import replacing
from pnp.findings import NOWHERE, Finding, Place, failing_at, job_error, plural
from pnp.paint.document import Document
from pnp.project.game import Game


def game_output_path(game: Game, name: str) -> Path:
    """Give the path of a file in the game's output folder, which links may not lead out of."""
    files = game.files if game.in_project else Files(Path(), game.files.allowed)
    return require_inside(game.output / name, files)


def require_inside(path: Path, files: Files) -> Path:
    """Return the output's path, or raise `PnpError` if its folder lies outside those of `files`."""
    with failing_at(NOWHERE):
        files.require_inside(path.parent)
    return path


def require_pdf_path(wanted: Path) -> Path:
    """Return the path that the user asked for, if it is a PDF's: nothing else is ever replaced."""
    if wanted.suffix.lower() != ".pdf":
        message = "the output is a PDF, so give a name that ends in .pdf"
        raise job_error("bad-option", message, Place(str(wanted)))
    return wanted


def display_path(path: Path) -> str:
    """Shorten a path as far as it can be from the current folder."""
    here, full = Path.cwd(), path.absolute()
    return full.relative_to(here).as_posix() if full.is_relative_to(here) else str(path)


def write_pdf(path: Path, document: Document, compact: bool = False) -> str:
    """Write the document, and return a line that says so."""
    from pnp.paint.pdf import save_pdf

    with replacing(path) as stream:
        save_pdf(replace(document, compact=compact), stream)
    return f"{display_path(path)}: {plural(len(document.pages), 'page')}"


def output_pdf(game: Game, wanted: Path | None, name: str) -> Path:
    """Give the path of a job's PDF: the one that the user asked for, or `name` in the output."""
    return require_pdf_path(wanted) if wanted else game_output_path(game, name)


def name_output(game: Game, name: str, findings: Iterable[Finding]) -> list[Finding]:
    """Say which of the game's PDFs is meant, in the findings that have no place of their own."""
    file = (game.output / name).relative_to(game.outputs).as_posix()
    return [f if f.place.file else replace(f, message=f"{file}: {f.message}") for f in findings]
