"""Change detection: what a job has read, and which of those files have changed since."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pnp.files.cache import digest

MAX_FILE_BYTES = 512 * 2**20

# Lock files, and the temporary files that spreadsheets, editors and file browsers leave.
_TEMPORARY = re.compile(
    r"~\$.*|\.~lock\..*|\.#.*|#.*#|\.DS_Store|Thumbs\.db|\.goutputstream-.*|[0-9A-F]{8}|4913"
    r"|.*(~|\.tmp|\.sw[a-p]|\.part|\.crdownload)",
    re.IGNORECASE,
)
_CLOCK_STEP = 2 * 10**9  # nanoseconds; on some disks two saves this close get the same time

Stamp = tuple[int, ...] | None


class FileState(NamedTuple):
    """A file as it was seen: where its links led, and the digest of its content.

    `digest` is None for a file that was found but not read, and empty for one that couldn't be.
    """

    target: str
    digest: str | None
    stamp: Stamp = None


def stamp_of(path: Path) -> Stamp:
    """Return the file's times and size, unless it is too newly saved for them to be trusted."""
    with suppress(OSError, ValueError):
        info = path.stat()
        if max(info.st_mtime_ns, info.st_ctime_ns) < time.time_ns() - _CLOCK_STEP:
            return info.st_mtime_ns, info.st_ctime_ns, info.st_size, info.st_ino
    return None


def list_folder(folder: Path) -> dict[str, bool]:
    """Return each name in the folder, and whether it is a file's; nothing if there is no folder."""
    try:
        with os.scandir(folder) as entries:
            return {e.name: os.path.isfile(e) if e.is_symlink() else e.is_file() for e in entries}  # noqa: PTH113 - a link may loop
    except (OSError, ValueError):
        return {}


class Dependencies:
    """The files that a job found or read and the folders that it looked in, as they then were.

    One thread may call `take_changes` while others add to it.
    """

    def __init__(self, output: Path | None = None) -> None:
        self.files: dict[Path, FileState] = {}
        self.listings: dict[Path, dict[str, bool]] = {}
        self._output = output  # which appears with the first build, and is no change

    def add_file(self, path: Path, state: FileState) -> None:
        known = self.files.get(path)
        if known is None or known.digest is None:
            self.files[path] = state
        elif state.digest not in (None, known.digest):  # the job has seen two versions of it
            self.files[path] = state._replace(digest="mixed", stamp=None)

    def folders(self) -> set[Path]:
        """The folders to watch for changes."""
        files = self.files.copy()
        homes = {os.path.dirname(p) for path in files for p in (path, files[path].target)}  # noqa: PTH120 - quicker
        return {*map(Path, homes), *self.listings.copy()}

    def take_changes(self) -> set[Path]:
        """Return what was saved, added or removed, and take the files as they are as unchanged."""
        changed = set()
        for path, was in self.files.copy().items():
            if (stamp := stamp_of(path)) is None or stamp != was.stamp:
                target = os.path.realpath(path)
                content = None if was.digest is None else _content_digest(Path(target))
                if (target, content) != was[:2]:
                    changed.add(path)
                if self.files[path] is was:
                    self.files[path] = FileState(target, content, stamp)
        for folder, listed in self.listings.copy().items():
            self.listings[folder] = now = list_folder(folder)
            names = {name for name, _ in now.items() ^ listed.items()}
            changed |= {folder / n for n in names if not _TEMPORARY.fullmatch(n)} - {self._output}
        return changed

    def as_json(self) -> list[object]:
        """The dependencies for `load_json`, without stamps: between runs only content counts."""
        files = {str(path): state[:2] for path, state in self.files.items()}
        return [files, {str(folder): names for folder, names in self.listings.items()}]

    def load_json(self, files: dict[str, list[str]], listings: dict[str, dict[str, bool]]) -> None:
        self.files = {Path(path): FileState(state[0], state[1]) for path, state in files.items()}
        self.listings = {Path(folder): names for folder, names in listings.items()}


def _content_digest(path: Path) -> str:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
            return digest(path.read_bytes())
    return ""
