"""Swapping an export's files for new ones, so that a kill at any moment can be undone.

New files wait in a staging folder, inside the export's so that moving one never copies it. They
have numbers for names, which keeps their paths short. A journal lists the moves before the first
is made and is deleted after the last, so a journal that is found means moves to take back.
"""

import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pnp.files.output import write_atomic
from pnp.files.stale_outputs import checksum, is_inside
from pnp.findings import Place, job_error

STAGE = ".pnp-stage"
_LOCK, _JOURNAL = ".pnp-lock", "journal.json"
_EARLIER_STAGES = ".pnp-unfinished-*"  # as earlier versions named them


@contextmanager
def claim_folder(folder: Path, label: str) -> Iterator[None]:
    """Keep other exports out of the folder, and put back an export that was cut short."""
    from filelock import FileLock, Timeout

    fresh = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / _LOCK, blocking=False):
            try:
                _recover(folder)
                yield
            finally:
                _recover(folder)
                with suppress(OSError):
                    (folder / _LOCK).unlink()
    except Timeout:
        message = (
            "another export is being written here; wait for it, or give another folder with -o"
        )
        raise job_error("cannot-write", message, Place(label)) from None
    finally:
        for path in fresh:
            with suppress(OSError):
                path.rmdir()


def is_half_replaced(folder: Path) -> bool:
    """Whether an export has begun to swap the folder's files and not finished."""
    return (folder / STAGE / _JOURNAL).is_file()


def staged_path(folder: Path, number: int) -> Path:
    """Where an export's file of this number waits until all are ready."""
    return folder / STAGE / f"new{number}"


def swap_files(folder: Path, arriving: Mapping[str, object], stale: Sequence[str]) -> None:
    """Move the old files out, and the staged ones in. `arriving` has their checksums, in order."""
    leaving = [name for name in (*stale, *arriving) if os.path.lexists(folder / name)]
    stage = folder / STAGE
    write_atomic(stage / _JOURNAL, json.dumps({"old": leaving, "new": arriving}).encode())
    for number, name in enumerate(leaving):
        (folder / name).replace(stage / f"old{number}")
    for number, name in enumerate(arriving):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        staged_path(folder, number).replace(folder / name)
    (stage / _JOURNAL).unlink()


def _recover(folder: Path) -> None:
    for earlier in folder.glob(_EARLIER_STAGES):
        if not earlier.is_symlink():
            shutil.rmtree(earlier / "new", ignore_errors=True)
            with suppress(OSError):
                earlier.rmdir()
    stage = folder / STAGE
    if stage.is_symlink():
        stage.unlink()
    if is_half_replaced(folder):
        _undo_moves(folder, *_read_journal(stage / _JOURNAL))
        (stage / _JOURNAL).unlink()
    shutil.rmtree(stage, ignore_errors=True)


def _read_journal(path: Path) -> tuple[list[str], dict[str, object]]:
    try:
        journal = json.loads(path.read_bytes())
        return list(map(str, journal["old"])), dict(journal["new"].items())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return [], {}


def _undo_moves(folder: Path, leaving: Sequence[str], arriving: Mapping[str, object]) -> None:
    """Take the moves back. This can itself be cut short and begun again."""
    for number, (name, wanted) in enumerate(arriving.items()):
        staged = staged_path(folder, number)
        # A file that was edited since it arrived is the user's, and stays.
        if not os.path.lexists(staged) and is_inside(folder, name):
            if wanted and checksum(folder / name) == wanted:
                (folder / name).replace(staged)
            else:
                staged.touch()
    for number, name in enumerate(leaving):
        old = folder / STAGE / f"old{number}"
        if old.is_file() and is_inside(folder, name) and not os.path.lexists(folder / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            old.replace(folder / name)
