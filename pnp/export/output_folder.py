"""An export's folder: replaced all at once or not at all, touching only what pnp wrote."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pnp.export.bundle import Bundle
from pnp.export.manifest import MANIFEST, read_manifest, write_manifest
from pnp.export.staging import STAGE, claim_folder, staged_path, swap_files
from pnp.files.lookup import Files
from pnp.files.output import write_atomic
from pnp.files.stale_outputs import checksum, find_stale, is_inside
from pnp.findings import Finding, Place, PnpError, failing_at, job_error, make_finding

_HINT = "move it away, or export to another folder with -o"


class ExportResult(NamedTuple):
    """What writing an export did: the files written, and how many stale ones were removed."""

    written: tuple[Path, ...]
    removed: int
    findings: tuple[Finding, ...]


def write_export(bundle: Bundle, folder: Path, label: str, target: str, title: str) -> ExportResult:
    """Write the bundle and its manifest, and remove what is left of the export before it.

    `label` is the folder as messages show it. After a `PnpError` the folder is as it was.
    """
    with closing(bundle.files), _claimed(folder, label):
        earlier, hashes = _earlier_hashes(folder, label, target), dict[str, str | None]()
        numbers: dict[str, int] = {}
        for name, data in bundle.files:
            write_atomic(staged_path(folder, numbers.setdefault(name, len(numbers))), data)
            hashes[name] = checksum(data)
        manifest = write_manifest(target, title, bundle.listing, hashes)
        write_atomic(staged_path(folder, len(hashes)), manifest)
        _refuse_obstacles(folder, label, hashes, earlier)
        stale, edited = find_stale(folder, earlier, hashes)
        swap_files(folder, {**hashes, MANIFEST: checksum(manifest)}, stale)
    for name in stale:
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):
                (folder / parent).rmdir()
    message = "this is no longer part of the export, but was changed since, so it stays"
    kept = tuple(make_finding("stale-file", message, Place(f"{label}/{name}")) for name in edited)
    return ExportResult(tuple(folder / name for name in (*hashes, MANIFEST)), len(stale), kept)


def recover_export(folder: Path, label: str) -> None:
    """Put the folder's earlier export back, if a later one was killed while it replaced it."""
    if os.path.lexists(folder / STAGE):
        with _claimed(folder, label):
            pass


@contextmanager
def _claimed(folder: Path, label: str) -> Iterator[None]:
    if os.path.lexists(folder) and not folder.is_dir():
        raise job_error("cannot-write", "this is a file; give a folder's name", Place(label))
    try:
        with claim_folder(folder, label):
            yield
    except OSError as failure:
        raise PnpError(_write_error(failure, label)) from None


def _write_error(failure: OSError, label: str) -> Finding:
    paths = (Path(os.fsdecode(name)) for name in (failure.filename, failure.filename2) if name)
    what = next((f"{path.name}: " for path in paths if ".pnp-" not in str(path)), "")
    message = (
        f"can't be written ({what}{(failure.strerror or 'unknown fault').lower()}); close any "
        "program that has its files open, or export to another folder. Nothing was changed"
    )
    return make_finding("cannot-write", message, Place(label))


def _earlier_hashes(folder: Path, label: str, target: str) -> Mapping[str, object]:
    """Read the checksums of the files that the last export here wrote."""
    if not os.path.lexists(folder / MANIFEST):
        return {}
    place, files = Place(f"{label}/{MANIFEST}"), Files(folder)
    with failing_at(place):
        manifest = read_manifest(files.read(files.root / MANIFEST))
    if manifest is None:
        raise job_error("file-in-the-way", f"pnp didn't write this file; {_HINT}", place)
    if manifest.get("target") != target:
        message = f"this holds an export to {manifest.get('target')}; give each its own folder"
        raise job_error("file-in-the-way", message, Place(label))
    hashes: dict[str, object] = manifest["files"]
    return hashes


def _refuse_obstacles(
    folder: Path, label: str, hashes: Mapping[str, object], earlier: Mapping[str, object]
) -> None:
    findings = []
    for name, wanted in hashes.items():
        if not is_inside(folder, name):
            fault = "this is a link, or lies behind one"
        elif not os.path.lexists(folder / name) or (
            (found := checksum(folder / name)) and found in (wanted, earlier.get(name))
        ):
            continue
        else:
            fault = "this was changed since pnp wrote it" if name in earlier else "this isn't pnp's"
        message = f"{fault}, and the export would replace it; {_HINT}"
        findings.append(make_finding("file-in-the-way", message, Place(f"{label}/{name}")))
    if findings:
        raise PnpError(*findings)
