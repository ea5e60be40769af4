"""Stale outputs: files that pnp wrote earlier and no longer makes. Only unedited ones may go."""

import hashlib
import os
from collections.abc import Container, Mapping
from pathlib import Path


def checksum(content: bytes | Path) -> str | None:
    """Return the SHA-256 of some bytes, or of a plain file that can be read."""
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    try:
        if content.is_symlink() or not content.is_file():
            return None
        with content.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return None


def is_inside(folder: Path, name: str) -> bool:
    """Whether the name is a plain path down from the folder, through no link."""
    parts = name.split("/")
    if any(part in ("", ".", "..") for part in parts) or any(mark in name for mark in "\\:\0"):
        return False
    try:
        return Path(os.path.realpath(folder / name)) == Path(os.path.realpath(folder), *parts)
    except (OSError, ValueError):
        return False


def find_stale(
    folder: Path, recorded: Mapping[str, object], current: Container[str]
) -> tuple[list[str], list[str]]:
    """Find the recorded files that aren't `current`: those as pnp wrote them, then those edited.

    `recorded` has checksums by name. It comes from a file that anyone may have written.
    """
    left = [n for n in sorted(recorded) if n not in current and is_inside(folder, n)]
    sums = {name: checksum(folder / name) for name in left if os.path.lexists(folder / name)}
    unedited = {name for name, found in sums.items() if found and found == recorded[name]}
    return sorted(unedited), sorted(sums.keys() - unedited)
