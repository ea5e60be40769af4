"""A disk cache for slow work, keyed by content and by pnp's version. Deleting it is always safe."""

import hashlib
import os
import re
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pnp.files.code_version import code_version

MAX_BYTES = 2**30
MAX_DAYS = 90  # since an entry was last used

_CHECKSUM_BYTES = 32  # each entry starts with a checksum, so that a damaged one is made again
_ENTRY = re.compile(r"[a-z]+-[0-9a-f]{32}(\.[0-9a-f]{32}\.part)?")
_bytes_until_eviction = 0  # bytes that this process may store before it evicts again


def digest(*parts: object) -> str:
    """Hash the parts into a short name. Parts other than bytes count by their `repr`."""
    hashed = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode("utf-8", "backslashreplace")
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest()[:32]


def cache_folder() -> Path:
    if folder := os.environ.get("PNP_CACHE_DIR"):
        return Path(folder)
    from platformdirs import user_cache_path

    return user_cache_path("pnp", appauthor=False)


def _entry_path(kind: str, key: str) -> Path:
    return cache_folder() / "entries" / f"{kind}-{digest(code_version(), key)}"


def load(kind: str, key: str) -> bytes | None:
    """Return what this version of pnp stored under the key, if it is still there and whole."""
    path = _entry_path(kind, key)
    try:
        data = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    body = data[_CHECKSUM_BYTES:]
    return body if hashlib.sha256(body).digest() == data[:_CHECKSUM_BYTES] else None


def store(kind: str, key: str, data: bytes) -> None:
    """Keep `data` if the disk allows: a cache that can't be written only costs time."""
    global _bytes_until_eviction
    path = _entry_path(kind, key)
    partial = path.with_name(f"{path.name}.{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(hashlib.sha256(data).digest() + data)
        partial.replace(path)
    except OSError:
        with suppress(OSError):
            partial.unlink()
    _bytes_until_eviction -= len(data)
    if _bytes_until_eviction < 0:
        _bytes_until_eviction = MAX_BYTES // 10
        _evict(path.parent)


def cached(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    """Return what `make` gives, from the cache if it can. `key` is a `digest` of all its input."""
    data = load(kind, key)
    if data is None:
        data = make()
        store(kind, key, data)
    return data


def _evict(folder: Path) -> None:
    """Drop the entries that were used longest ago, and nothing that isn't an entry."""
    entries = []
    with suppress(OSError), os.scandir(folder) as found:
        for entry in found:
            with suppress(OSError):  # another build may be tidying too
                if _ENTRY.fullmatch(entry.name):
                    entries.append((entry.stat().st_mtime, entry.stat().st_size, entry.name))
    total, oldest = 0, time.time() - MAX_DAYS * 86400
    for used, size, name in sorted(entries, reverse=True):
        total += size
        if total > MAX_BYTES or used < oldest:
            with suppress(OSError):
                (folder / name).unlink()
