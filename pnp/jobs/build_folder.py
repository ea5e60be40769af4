"""Putting a game's PDFs in its output folder, and clearing away those that it no longer makes."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path

from pnp.files.output import write_atomic
from pnp.findings import Finding, Place, note, warning

BUILD_RECORD = ".pnp-build.json"
_FORMAT = 1
_MAX_BYTES = 2**20


def checksum(path: Path) -> str | None:
    """The SHA-256 of a plain file that can be read."""
    try:
        if path.is_symlink() or not path.is_file():
            return None
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return None


def write_outputs(
    folder: Path, label: str, pdfs: Mapping[str, bytes]
) -> tuple[dict[str, str], list[Finding]]:
    """Write the PDFs and their `BUILD_RECORD`. Gives the checksums of both, and what became of old files.

    Only a file that is still as an earlier build wrote it is ever deleted.
    """
    sums = {name: hashlib.sha256(data).hexdigest() for name, data in pdfs.items()}
    record, findings = _earlier(folder), []
    try:
        for name, data in pdfs.items():
            # On Windows a PDF that is open in a viewer can't be replaced, so don't try needlessly.
            if checksum(folder / name) != sums[name]:
                write_atomic(folder / name, data)
            record[name] = sums[name]
        for name in sorted(record.keys() - pdfs.keys()):
            written = record.pop(name)
            findings += _clear(folder / name, written, Place(f"{label}/{name}"))
    finally:
        text = json.dumps({"format": _FORMAT, "files": record}, indent=2, sort_keys=True).encode()
        sums[BUILD_RECORD] = hashlib.sha256(text).hexdigest()
        if record and checksum(folder / BUILD_RECORD) != sums[BUILD_RECORD]:
            write_atomic(folder / BUILD_RECORD, text)
    return sums, findings


def _earlier(folder: Path) -> dict[str, object]:
    """What the record lists. One that can't be understood lists nothing, so nothing is deleted."""
    path = folder / BUILD_RECORD
    try:
        if not path.is_file() or path.stat().st_size > _MAX_BYTES:
            return {}
        record = json.loads(path.read_bytes())
        listed = record["files"].items() if record["format"] == _FORMAT else ()
        here = {entry.name for entry in folder.iterdir()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}
    return {name: value for name, value in listed if name in here and name.endswith(".pdf")}


def _clear(path: Path, written: object, place: Place) -> list[Finding]:
    why = "it was changed since pnp wrote it"
    if (found := checksum(path)) and found == written:
        try:
            path.unlink(missing_ok=True)
            return [note("old-output", "deleted, as the game no longer makes it", place)]
        except OSError:
            why = "it couldn't be deleted"
    message = f"the game no longer makes this, but {why}; delete it, or it may get printed"
    return [warning("old-output", message, place)] if os.path.lexists(path) else []
