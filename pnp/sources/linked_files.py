"""The files of a project that are copies of links, and the games that read them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from pnp.files.lookup import Files
from pnp.findings import Finding, InputError, Place, PnpError, join_words
from pnp.links.link import SheetLink, parse_link
from pnp.project.card_source import RULESET, SPREADSHEET_SUFFIXES, GameFolder
from pnp.project.workspace import Workspace
from pnp.slugs import is_reserved
from pnp.spreadsheets.source import Source


class FileUse(NamedTuple):
    """One entry of a ruleset that reads a file."""

    game: GameFolder
    source: Source


@dataclass
class LinkedFile:
    """A file that some ruleset gives a `url`, at `place`. It may not be there yet.

    `uses` are those of the games that were asked about. With any `faults` it can't be fetched.
    """

    path: Path
    label: str
    link: SheetLink
    place: Place
    uses: list[FileUse] = field(default_factory=list)
    faults: list[Finding] = field(default_factory=list)


def find_linked_files(workspace: Workspace, games: Sequence[GameFolder]) -> list[LinkedFile]:
    """List the linked files that these games read, whichever game's ruleset has the link."""
    own = list(_list_uses(games))
    linked: dict[str, LinkedFile] = {}
    for use in (*own, *_list_uses(_open_others(workspace, games))):
        if use.source.url:
            path, link, place = _locate(use), parse_link(use.source.url), use.source.place_of("url")
            new = LinkedFile(path, use.game.files.label(path), link, place)
            file = linked.setdefault(_fold(path), new)
            try:
                _check_name(use.source.file, path, use.game.files.root)
                _check_same(file, link)
            except InputError as problem:
                file.faults.append(problem.at(place))
    for use in own if linked else ():
        if found := linked.get(_fold(_locate(use))):
            found.uses.append(use)
    return [file for file in linked.values() if file.uses]


def _fold(path: Path) -> str:
    return str(path).casefold()  # pnp finds a file in any letter case


def _list_uses(games: Iterable[GameFolder]) -> Iterator[FileUse]:
    return (FileUse(game, source) for game in games for source in game.ruleset.list_sources())


def _open_others(workspace: Workspace, games: Sequence[GameFolder]) -> Iterator[GameFolder]:
    """Open the project's other games that may have a link. A broken one has none."""
    root, known = workspace.root, {game.name for game in games}
    for name in (name for name in workspace.games() if name not in known):
        files, folder = workspace.files(root), root / "templates" / name
        with suppress(PnpError, InputError):
            if b"url" in files.read(folder / RULESET).replace(b"\0", b""):  # in UTF-16 too
                yield GameFolder(files, folder)


def _locate(use: FileUse) -> Path:
    """Find where the file really is or, before its first fetch, where it will be."""
    try:
        path = use.game.find_spreadsheet(use.source)
    except InputError:
        path = use.game.files.root / use.source.file.strip().replace("\\", "/").replace("\0", "")
    return Path(os.path.realpath(path))


def _check_name(name: str, path: Path, root: Path) -> None:
    """Refuse to save anything but a spreadsheet of the project's own."""
    if not path.is_relative_to(root) or PureWindowsPath(name).drive:
        message = f"{name} is outside the project's folder, where pnp fetches nothing; name a file "
        raise InputError("outside-project", message + "inside it, such as cards.xlsx")
    parts = path.relative_to(root).parts
    if path.suffix.lower() not in SPREADSHEET_SUFFIXES:
        endings = join_words(SPREADSHEET_SUFFIXES, "or")
        message = f"a link is saved only as a spreadsheet, which {name} isn't; end it in {endings}"
        raise InputError("bad-name", message)
    is_odd = not name.isprintable() or set(name) & set('<>:"|?*')
    if is_odd or any(part.startswith(".") or is_reserved(part) for part in parts):
        message = f"a link can't be saved as {name!r}; use a plain name, such as cards.xlsx"
        raise InputError("bad-name", message)
    Files(root).find_optional(name, ("",))  # raises if there are two, in different letter cases


def _check_same(file: LinkedFile, link: SheetLink) -> None:
    suffix = file.path.suffix.lower()
    if link.download_url(suffix) != file.link.download_url(suffix):
        message = f"{file.label} has another link at {file.place}; give each link a file of its own"
        raise InputError("bad-link", message)
