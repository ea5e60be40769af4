"""Finding and reading the files that a project names, never outside the project's folder."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from pnp.files.cache import digest
from pnp.files.changes import MAX_FILE_BYTES, Dependencies, FileState, list_folder, stamp_of
from pnp.findings import InputError, join_words, near_matches


def _fold_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _is_within(path: Path, folder: Path) -> bool:
    """Test as `Path.is_relative_to` does for whole paths, many times quicker."""
    inner, outer = (os.path.normcase(each).rstrip(os.sep) + os.sep for each in (path, folder))
    return inner.startswith(outer)


def _is_respelt(path: Path, folder: Path) -> bool:
    """Whether the path is in the folder, with letter case that the disk doesn't tell apart."""
    start = Path(*path.parts[: len(folder.parts)])
    with suppress(OSError):
        return _fold_name(str(start)) == _fold_name(str(folder)) and start.samefile(folder)
    return False


def locate(name: str | Path, directory: Path | None) -> Path:
    """Find a path that the user typed: from here or, failing that, from `directory`."""
    path = Path(name)
    elsewhere = directory / path if directory else path
    return elsewhere if not os.path.lexists(path) and os.path.lexists(elsewhere) else path


class Files:
    """The files of a project's folder, and of the folders that the user allowed beside it.

    `dependencies` collects all that was consulted, and `reads` counts how often each file was read.
    `directory` is the folder given with -C. What can't be found or read raises `InputError`.
    """

    def __init__(
        self, root: Path, allowed: Iterable[Path] = (), directory: Path | None = None
    ) -> None:
        self.root = root.resolve()
        self.allowed = tuple(folder.resolve() for folder in allowed)
        self.directory = directory
        self.dependencies = Dependencies(self.root / "output")
        self.reads = Counter[Path]()
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def forget_listings(self) -> None:
        """Have folders listed afresh, after files may have come or gone."""
        self._listings.clear()

    def label(self, path: Path) -> str:
        """Give the path as messages show it."""
        return path.relative_to(self.root).as_posix() if _is_within(path, self.root) else str(path)

    def require_inside(self, path: Path, name: str | None = None) -> Path:
        """Return the path with its links followed, unless that leaves the allowed folders."""
        real = Path(os.path.realpath(path))
        folders = (self.root, *self.allowed)
        if not any(test(real, folder) for test in (_is_within, _is_respelt) for folder in folders):
            hint = "copy it in, or allow its folder with pnp --allow FOLDER"
            message = f"{name or self.label(path)} leads outside the project's folder; {hint}"
            raise InputError("outside-project", message)
        return real

    def find(
        self,
        name: str,
        folders: Sequence[str | Path] = ("art", ""),
        suffixes: Sequence[str] = (),
        what: str = "file",
    ) -> Path:
        """Find the file `name` in the first of `folders` that has it.

        Either slash works. Another letter case, or a name without one of `suffixes`, is found
        when only one file matches. The error's code for no file is `missing-<what>`.
        """
        path = self.find_optional(name, folders, suffixes)
        if path is None:
            raise InputError(f"missing-{what}", self._missing_message(name, folders, what))
        return path

    def find_optional(
        self, name: str, folders: Sequence[str | Path] = ("art", ""), suffixes: Sequence[str] = ()
    ) -> Path | None:
        """Find a file as `find` does, but return None if it isn't there."""
        text = name.strip().replace("\\", "/")
        if "://" in text or text.startswith("//"):
            message = f"{name} is on a network, which pnp never reaches; save the file in art/"
            raise InputError("outside-project", message)
        if not text or "\0" in text or len(text) > 1000:
            return None
        if PureWindowsPath(text).drive and os.name != "nt":
            return None
        for folder in folders:
            wanted = Path(os.path.normpath(self.root / folder / text))
            if not _is_within(wanted, self.root):
                self.require_inside(wanted, name)
            matches = self._matching_files(wanted, suffixes)
            if len(matches) > 1:
                both = join_words(sorted(map(self.label, matches)), "or")
                message = f"{name} could be {both}; write the name in full"
                raise InputError("ambiguous-file", message)
            if matches:
                target = self.require_inside(matches[0], name)
                self.dependencies.add_file(matches[0], FileState(str(target), None))
                return matches[0]
        return None

    def read(self, path: Path, limit: int = MAX_FILE_BYTES, typed: bool = False) -> bytes:
        """Read a file inside the allowed folders or, if the user `typed` its path, anywhere."""
        return self.read_with_digest(path, limit, typed)[0]

    def read_with_digest(
        self, path: Path, limit: int = MAX_FILE_BYTES, typed: bool = False
    ) -> tuple[bytes, str]:
        real, stamp, content = Path(os.path.realpath(path)), stamp_of(path), ""
        self.reads[path] += 1
        try:
            label = real.name if typed else self.label(path)
            data = _read_file(real if typed else self.require_inside(path), label, limit)
            content = digest(data)
        finally:
            self.dependencies.add_file(path, FileState(str(real), content, stamp))
        return data, content

    def names(self, folder: Path) -> list[str]:
        """List the folder's names, sorted; none if it isn't there."""
        return sorted(name for names in self._listing(folder).values() for name in names)

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            entries, listing = list_folder(folder), dict[str, list[str]]()
            for name in sorted(entries):
                listing.setdefault(_fold_name(name), []).append(name)
            self.dependencies.listings.setdefault(folder, entries)
            self._listings[folder] = listing
        return self._listings[folder]

    def _matching_entries(self, folder: Path, name: str) -> list[Path]:
        names = self._listing(folder).get(_fold_name(name), [])
        return [folder / name] if name in names else [folder / other for other in names]

    def _matching_folders(self, wanted: Path) -> list[Path]:
        if wanted == self.root or not _is_within(wanted, self.root):
            return [wanted]
        parents = self._matching_folders(wanted.parent)
        return [path for parent in parents for path in self._matching_entries(parent, wanted.name)]

    def _matching_files(self, wanted: Path, suffixes: Sequence[str]) -> list[Path]:
        folders = self._matching_folders(wanted.parent)
        for endings in ("",), suffixes:
            matches = [
                path
                for folder in folders
                for ending in endings
                for path in self._matching_entries(folder, wanted.name + ending)
                if path.is_file()
            ]
            if matches:
                return matches
        return []

    def _missing_message(self, name: str, folders: Sequence[str | Path], what: str) -> str:
        wanted = Path(name.strip().replace("\\", "/").replace("\0", "")[:1000])
        homes = [Path(os.path.normpath(self.root / folder / wanted.parent)) for folder in folders]
        nearby = [n for home in homes if _is_within(home, self.root) for n in self.names(home)]
        if match := near_matches(wanted.name, nearby):
            likely = (wanted.parent / match[0]).as_posix()
            return f"there is no {what} {name!r}; did you mean {likely}?"
        first = self.label(self.root / folders[0])
        home = "the project's folder" if first == "." else f"{first}/"
        return f"there is no {what} {name!r}; mend the name, or put the file in {home}"


def _read_file(path: Path, label: str, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError("unreadable-file", f"{label} is not a file")
        if path.stat().st_size > limit:
            raise InputError("too-large", f"{label} is over {limit // 2**20} MB; make it smaller")
        return path.read_bytes()
    except OSError as failure:
        reason = (failure.strerror or "it can't be opened").lower()
        raise InputError("unreadable-file", f"can't read {label}: {reason}") from None
