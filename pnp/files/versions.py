"""Earlier versions of a project's files, kept in its `.pnp` folder."""

import time
from pathlib import Path
from typing import NamedTuple

from pnp.files.cache import digest
from pnp.files.lookup import Files
from pnp.files.output import write_atomic

_MAX_COUNT = 200  # for each file
_MAX_BYTES = 200 * 2**20
_NAME_FILE = "name.txt"


class Version(NamedTuple):
    """A file as it was until the time `replaced`, in microseconds since 1970."""

    file: str
    replaced: int
    size: int


class VersionStore:
    def __init__(self, files: Files) -> None:
        self._files, self._home = files, files.root / ".pnp" / "versions"

    def _folder(self, label: str) -> Path:
        return self._files.require_inside(self._home / digest(label)[:16])

    def keep(self, label: str, data: bytes) -> None:
        """Keep what a file holds, before it is replaced."""
        folder = self._folder(label)
        if not folder.is_dir():
            write_atomic(folder / _NAME_FILE, label.encode())
            write_atomic(self._home.parent / ".gitignore", b"*\n")
        kept = self._list(folder, label)
        stamp = max(time.time_ns() // 1000, kept[0].replaced + 1 if kept else 0)
        write_atomic(folder / str(stamp), data)
        kept.insert(0, Version(label, stamp, len(data)))
        while len(kept) > 3 and (len(kept) > _MAX_COUNT or sum(v.size for v in kept) > _MAX_BYTES):
            # The first and the newest stay; of the rest, the one that lasted the shortest goes.
            at = min(range(1, len(kept) - 1), key=lambda n: kept[n].replaced - kept[n + 1].replaced)
            (folder / str(kept.pop(at).replaced)).unlink()

    def _list(self, folder: Path, label: str) -> list[Version]:
        found = (path for path in folder.iterdir() if path.name.isdigit())
        return sorted((Version(label, int(p.name), p.stat().st_size) for p in found), reverse=True)

    def versions(self) -> list[Version]:
        """List every file's versions, the newest first."""
        names = self._home.glob(f"*/{_NAME_FILE}")
        found = (v for p in names for v in self._list(p.parent, p.read_text("utf-8", "replace")))
        return sorted(found, key=lambda version: -version.replaced)

    def read(self, label: str, replaced: int) -> bytes:
        return self._files.read(self._folder(label) / str(replaced))
