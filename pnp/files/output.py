"""Writing outputs: a file is replaced whole or not at all."""

import errno
import os
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pnp.findings import Place, job_error


def write_atomic(path: Path, data: bytes) -> None:
    """Write `data` to `path`, making its folder. On any failure the old file stays as it was."""
    with replacing(path) as stream:
        stream.write(data)


@contextmanager
def replacing(path: Path, unless: Callable[[], bool] = bool) -> Iterator[BinaryIO]:
    """Give a stream that replaces the file when the block ends, `unless` that proves needless."""
    partial = path.parent / f".{uuid.uuid4().hex[:8]}.part"  # short, for Windows' limit on paths
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if not unless():
            partial.replace(path)
    except OSError as failure:
        raise job_error("cannot-write", _failure_message(path, failure), Place(str(path))) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def remove_abandoned(folder: Path, age: float = 3600) -> None:
    """Remove what a killed run left half written here over `age` seconds ago."""
    for partial in folder.glob(f".{'[0-9a-f]' * 8}.part"):
        with suppress(OSError):
            if partial.stat().st_mtime < time.time() - age:
                partial.unlink()


def _failure_message(path: Path, failure: OSError) -> str:
    if failure.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full; make room and run again (any earlier file is unchanged)"
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on an over-long name
        return "this is a folder; give a file's name"
    if isinstance(failure, PermissionError) or failure.errno == errno.EBUSY:
        return "can't be replaced; close any viewer that has it open, or write it somewhere else"
    return f"can't be written: {(failure.strerror or 'unknown fault').lower()}"
