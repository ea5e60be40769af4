"""An export's folder: replaced all at once or not at all, touching only what pnp wrote."""

import os
import shutil
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pnp.export.bundle import Bundle
from pnp.export.manifest import MANIFEST, read_manifest, write_manifest
from pnp.files.lookup import Files
from pnp.files.output import write_atomic
from pnp.files.stale_outputs import checksum, find_stale, is_inside
from pnp.findings import Finding, Place, PnpError, failing_at, job_error, make_finding

_HINT = "move it away, or export to another folder with -o"
_STAGING_PREFIX = ".pnp-unfinished-"


class ExportResult(NamedTuple):
    """What writing an export did: the files written, and how many stale ones were removed."""

    written: tuple[Path, ...]
    removed: int
    findings: tuple[Finding, ...]


def write_export(bundle: Bundle, folder: Path, label: str, target: str, title: str) -> ExportResult:
    """Write the bundle and its manifest, and remove what is left of the export before it.

    `label` is the folder as messages show it. After a `PnpError` the folder is as it was.
    """
    earlier = _earlier_hashes(folder, label, target)
    try:
        with closing(bundle.files), _staging_folder(folder) as stage:
            hashes = {}
            for name, data in bundle.files:
                write_atomic(stage / "new" / name, data)
                hashes[name] = checksum(data)
            manifest = write_manifest(target, title, bundle.listing, hashes)
            write_atomic(stage / "new" / MANIFEST, manifest)
            _refuse_obstacles(folder, label, hashes, earlier)
            stale, edited = find_stale(folder, earlier, hashes)
            _swap_files(folder, stage, [*hashes, MANIFEST], stale)
    except OSError as failure:
        raise PnpError(_write_error(failure, label)) from None
    for name in stale:
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):
                (folder / parent).rmdir()
    message = "this is no longer part of the export, but was changed since, so it stays"
    kept = tuple(make_finding("stale-file", message, Place(f"{label}/{name}")) for name in edited)
    return ExportResult(tuple(folder / name for name in (*hashes, MANIFEST)), len(stale), kept)


def _write_error(failure: OSError, label: str) -> Finding:
    file = Path(os.fsdecode(failure.filename or "")).name
    what = f"{file}: " if file and not file.startswith(_STAGING_PREFIX) else ""
    message = (
        f"can't be written ({what}{(failure.strerror or 'unknown fault').lower()}); close any "
        "program that has its files open, or export to another folder. Nothing was changed"
    )
    return make_finding("cannot-write", message, Place(label))


def _earlier_hashes(folder: Path, label: str, target: str) -> Mapping[str, object]:
    """Read the checksums of the files that the last export here wrote."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise job_error("cannot-write", "this is a file; give a folder's name", Place(label))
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


@contextmanager
def _staging_folder(folder: Path) -> Iterator[Path]:
    """Make a folder to work in, inside the export's so that moving a file never copies it."""
    fresh = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    for abandoned in folder.glob(f"{_STAGING_PREFIX}*"):  # by an export that was killed outright
        if not abandoned.is_symlink():
            _remove_staging(abandoned)
    stage = folder / f"{_STAGING_PREFIX}{uuid.uuid4().hex[:8]}"
    stage.mkdir(parents=True)
    try:
        yield stage
    finally:
        _remove_staging(stage, *fresh)


def _remove_staging(stage: Path, *made: Path) -> None:
    """Remove the stage, and the folders `made` for it if they are empty."""
    shutil.rmtree(stage / "new", ignore_errors=True)
    # What is still in `old` is a file that could not be put back, and so must stay.
    for path in (stage / "old", stage, *made):
        with suppress(OSError):
            path.rmdir()


def _swap_files(folder: Path, stage: Path, names: Sequence[str], stale: Sequence[str]) -> None:
    """Move the old files out and the new ones in; if anything stops that, move all back."""
    leaving = [name for name in (*stale, *names) if os.path.lexists(folder / name)]
    moves = [(folder / name, stage / "old" / str(n)) for n, name in enumerate(leaving)]
    moves += [(stage / "new" / name, folder / name) for name in names]
    begun = []
    try:
        for source, destination in moves:
            destination.parent.mkdir(parents=True, exist_ok=True)
            begun.append((source, destination))
            source.replace(destination)
    except BaseException:
        for source, destination in reversed(begun):
            if not os.path.lexists(source):
                with suppress(OSError):
                    destination.replace(source)
        raise
    shutil.rmtree(stage / "old", ignore_errors=True)
