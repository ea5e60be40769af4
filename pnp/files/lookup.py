"""The only way to a file that a project names. It never leads outside the project's folder."""

import os
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path, PureWindowsPath

from pnp.files.cache import digest
from pnp.findings import InputError, join_words, near_matches


def _fold_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _is_within(path: Path, folder: Path) -> bool:
    """`Path.is_relative_to` for whole paths, many times quicker."""
    inner, outer = (os.path.normcase(each).rstrip(os.sep) + os.sep for each in (path, folder))
    return inner.startswith(outer)


class Files:
    """A project's folder, and the folders that the user allowed beside it.

    `opened` and `listed` collect what was consulted, so a caller can tell when to do it all again.
    `digests` has what each file held when it was first read, or "" if it couldn't be.
    """

    def __init__(self, root: Path, allowed: Iterable[Path] = ()) -> None:
        self.root = root.resolve()
        self.allowed = tuple(folder.resolve() for folder in allowed)
        self.opened: set[Path] = set()
        self.digests: dict[Path, str] = {}
        self.listed: dict[Path, dict[str, list[str]]] = {}

    def label(self, path: Path) -> str:
        """The path as messages show it."""
        return path.relative_to(self.root).as_posix() if _is_within(path, self.root) else str(path)

    def require_inside(self, path: Path, name: str | None = None) -> Path:
        """`path` with its links followed, or a `InputError` if that leaves the allowed folders."""
        real = Path(os.path.realpath(path))
        if not any(_is_within(real, folder) for folder in (self.root, *self.allowed)):
            raise InputError(
                "outside-project",
                f"{name or self.label(path)} leads outside the project's folder; "
                "copy it in, or allow its folder with pnp --allow FOLDER",
            )
        return real

    def find(
        self,
        name: str,
        folders: Sequence[str | Path] = ("art", ""),
        suffixes: Sequence[str] = (),
        what: str = "file",
    ) -> Path:
        """The file `name` in the first of `folders` that has it, or a `InputError`.

        Either slash works. Another letter case, or a name without one of `suffixes`, is found
        when only one file matches. The problem's code for no file is `missing-<what>`.
        """
        path = self.find_optional(name, folders, suffixes)
        if path is None:
            raise InputError(f"missing-{what}", self._missing_message(name, folders, what))
        return path

    def find_optional(
        self, name: str, folders: Sequence[str | Path] = ("art", ""), suffixes: Sequence[str] = ()
    ) -> Path | None:
        """Like `find`, but a file that isn't there is None."""
        text = name.strip().replace("\\", "/")
        if "://" in text or text.startswith("//"):
            raise InputError(
                "outside-project",
                f"{name} is on a network, which pnp never reaches; save the file in art/",
            )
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
                raise InputError(
                    "ambiguous-file", f"{name} could be {both}; write the name in full"
                )
            if matches:
                self.require_inside(matches[0], name)
                self.opened.add(matches[0])
                return matches[0]
        return None

    def read(self, path: Path, limit: int = 512 * 2**20) -> bytes:
        """The bytes of a file inside the allowed folders, or a `InputError`."""
        try:
            data = self._read(path, limit)
        except InputError:
            self.digests.setdefault(path, "")
            raise
        self.digests.setdefault(path, digest(data))
        return data

    def _read(self, path: Path, limit: int) -> bytes:
        real = self.require_inside(path)
        self.opened.add(path)
        try:
            if real.exists() and not real.is_file():
                raise InputError("unreadable-file", f"{self.label(path)} is not a file")
            if real.stat().st_size > limit:
                raise InputError(
                    "too-large", f"{self.label(path)} is over {limit // 2**20} MB; make it smaller"
                )
            return real.read_bytes()
        except OSError as failure:
            reason = (failure.strerror or "it can't be opened").lower()
            raise InputError(
                "unreadable-file", f"can't read {self.label(path)}: {reason}"
            ) from None

    def names(self, folder: Path) -> list[str]:
        """What the folder holds, sorted; nothing if it isn't there."""
        return sorted(name for names in self._listing(folder).values() for name in names)

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self.listed:
            listing: dict[str, list[str]] = {}
            try:
                for entry in sorted(folder.iterdir()):
                    listing.setdefault(_fold_name(entry.name), []).append(entry.name)
            except (OSError, ValueError):
                pass
            self.listed[folder] = listing
        return self.listed[folder]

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
