"""A game's output folder: its PDFs are written there, and stale ones removed."""

import json
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from pnp.files.output import remove_abandoned, replacing, write_atomic
from pnp.files.stale_outputs import checksum, find_stale
from pnp.findings import Finding, Place, make_finding

BUILD_RECORD = ".pnp-build.json"
_FORMAT = 1
_MAX_BYTES = 2**20


def write_outputs(
    folder: Path, label: str, savers: Mapping[str, Callable[[BinaryIO], None]]
) -> tuple[dict[str, str | None], list[Finding]]:
    """Write the PDFs and `BUILD_RECORD`; return their checksums, and what became of stale files.

    No PDF is replaced until all have been made.
    """
    record, sums = _read_record(folder), dict[str, str | None]()
    remove_abandoned(folder)

    def is_unchanged(name: str) -> bool:
        # On Windows a PDF that is open in a viewer can't be replaced, so don't try needlessly.
        return checksum(folder / name) == sums[name]

    try:
        with ExitStack() as unfinished:
            for name, save in savers.items():
                stream = unfinished.enter_context(
                    replacing(folder / name, partial(is_unchanged, name))
                )
                save(stream)
                stream.flush()
                sums[name] = checksum(Path(stream.name))
            if not sums.keys() <= record.keys():  # so that a kill leaves no PDF that isn't recorded
                write_atomic(folder / BUILD_RECORD, _format_record(sums | record))
        findings = _remove_stale(folder, label, *find_stale(folder, record, savers))
        record = dict(sums)
    except BaseException:
        record |= {name: made for name, made in sums.items() if checksum(folder / name) == made}
        raise
    finally:
        text = _format_record(record)
        sums[BUILD_RECORD] = checksum(text)
        if record and checksum(folder / BUILD_RECORD) != sums[BUILD_RECORD]:
            write_atomic(folder / BUILD_RECORD, text)
    return sums, findings


def _format_record(files: Mapping[str, object]) -> bytes:
    return json.dumps({"format": _FORMAT, "files": files}, indent=2, sort_keys=True).encode()


def _remove_stale(folder: Path, label: str, stale: list[str], edited: list[str]) -> list[Finding]:
    findings = []
    for name in sorted(stale + edited):
        place, why = Place(f"{label}/{name}"), "it was changed since pnp wrote it"
        if name in stale:
            why = "it couldn't be deleted"
            with suppress(OSError):
                (folder / name).unlink(missing_ok=True)
                message = "deleted, as the game no longer makes it"
                findings.append(make_finding("old-output", message, place, "note"))
                continue
        message = f"the game no longer makes this, but {why}; delete it, or it may get printed"
        findings.append(make_finding("old-output", message, place))
    return findings


def _read_record(folder: Path) -> dict[str, object]:
    """Read the last build's checksums. A damaged record lists nothing, so nothing is deleted."""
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
