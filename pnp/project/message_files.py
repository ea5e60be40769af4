"""A project's own `messages.<code>.po` files, which add to pnp's words or overrule them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.files.lookup import Files
from pnp.findings import NOWHERE, Place, PnpError, failing_at, has_errors, option_error
from pnp.languages.codes import base_language, code_and_fallbacks
from pnp.languages.messages import Messages
from pnp.project.card_source import CardSource
from pnp.settings.yaml import decode_text

if TYPE_CHECKING:
    from pnp.languages.catalogue import Catalogue

_MAX_BYTES = 2**20


def message_folders(source: CardSource) -> tuple[Path, ...]:
    """List where a game's files may lie, the strongest first. A lone spreadsheet has none."""
    return (source.folder, *source.base_folders, source.files.root) if source.in_project else ()


def _find_files(files: Files, folders: Sequence[Path], codes: Sequence[str]) -> Iterator[Path]:
    spellings = dict.fromkeys(name for code in codes for name in (code, code.replace("-", "_")))
    for folder in folders:
        for name in (f"messages.{spelling}.po" for spelling in spellings):
            with failing_at(Place(files.label(folder / name))):
                path = files.find_optional(name, (folder,))
            if path:
                yield path


def _read_text(files: Files, path: Path) -> str:
    with failing_at(Place(files.label(path))):
        return decode_text(files.read(path, _MAX_BYTES), files.label(path))


def _read_catalogues(
    files: Files, paths: Sequence[Path], language: str | None
) -> list["Catalogue"]:
    """Read these files, and then pnp's own for the language."""
    if not paths and base_language(language) == "en":
        return []
    from pnp.languages.catalogue import default_plural_forms, read_catalogue, shipped_catalogue

    rule, shipped = default_plural_forms(language), shipped_catalogue(language)
    own = [read_catalogue(_read_text(files, path), files.label(path), rule) for path in paths]
    return [*own, shipped] if shipped else own


def open_messages(
    files: Files, folders: Sequence[Path], language: str | None, place: Place = NOWHERE
) -> Messages:
    """Open the messages for a language that is named at `place`. Errors raise `PnpError`."""
    codes = code_and_fallbacks(language)
    paths = list(_find_files(files, folders, codes))
    catalogues = _read_catalogues(files, paths, language)
    if has_errors(findings := [found for each in catalogues for found in each.findings]):
        raise PnpError(*findings)
    wanted = [*paths, *(folder / f"messages.{code}.po" for folder in folders for code in codes)]
    return Messages(language, catalogues, files.label(wanted[0]) if wanted else "", place)


def make_messages_file(source: CardSource, language: str) -> tuple[Path, bytes]:
    """Give the path of a game's own file for a language, and its bytes with every message in it.

    All that the file has already is kept. If its syntax is bad, this raises `PnpError`.
    """
    from pnp.languages.template import complete_po_file

    files, codes = source.files, code_and_fallbacks(language)
    if not codes:
        raise option_error(f"{language!r} is not a language code; write one such as de or pt-BR")
    own = next(_find_files(files, [source.folder], codes[:1]), None)
    path = own or source.folder / f"messages.{codes[0]}.po"
    paths = [each for each in _find_files(files, message_folders(source), codes) if each != own]
    text, others = _read_text(files, own) if own else "", _read_catalogues(files, paths, language)
    return path, complete_po_file(language, text, files.label(path), others).encode()
