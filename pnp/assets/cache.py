"""A disk cache for slow work, keyed by content and by pnp's version. Deleting it is always safe."""

import os
import re
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from blake3 import blake3

from pnp.assets.provenance import libraries, sources
from pnp.version import __version__

MOST_BYTES = 2**30
MOST_DAYS = 90  # since an entry was last used

_SEAL = 16  # each entry starts with a checksum, so that a damaged one is made again
_ENTRY = re.compile(r"[a-z]+-[0-9a-f]{32}(\.[0-9a-f]{32}\.part)?")
_MAKERS = ("fonttools-", "numpy-", "pillow-", "reportlab-", "resvg", "svglib-", "uharfbuzz-")
_room = 0  # bytes that this process may store before it tidies again


def digest(*parts: object) -> str:
    """A name for some content. Parts other than bytes count by their `repr`."""
    hashed = blake3()
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode("utf-8", "backslashreplace")
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest(16)


def cache_folder() -> Path:
    if folder := os.environ.get("PNP_CACHE_DIR"):
        return Path(folder)
    from platformdirs import user_cache_path

    return user_cache_path("pnp", appauthor=False)


@cache
def edition(module: str) -> str:
    """All but its input that decides what a module makes: in a checkout, more than the version."""
    makers = [name for name in libraries() if name.startswith(_MAKERS)]
    return digest(__version__, makers, *sources(module))


def _entry(kind: str, key: str, module: str) -> Path:
    return cache_folder() / "entries" / f"{kind}-{digest(edition(module), key)}"


def is_cached(kind: str, key: str, module: str) -> bool:
    return os.access(_entry(kind, key, module), os.R_OK)


def load(kind: str, key: str, module: str) -> bytes | None:
    """What today's code of `module` stored under this key, if it is still there and whole."""
    path = _entry(kind, key, module)
    try:
        data = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    body = data[_SEAL:]
    return body if blake3(body).digest(_SEAL) == data[:_SEAL] else None


def store(kind: str, key: str, module: str, data: bytes) -> None:
    """Keep `data` if the disk allows: a cache that can't be written only costs time."""
    global _room
    path = _entry(kind, key, module)
    partial = path.with_name(f"{path.name}.{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(blake3(data).digest(_SEAL) + data)
        partial.replace(path)
    except OSError:
        with suppress(OSError):
            partial.unlink()
    _room -= len(data)
    if _room < 0:
        _room = MOST_BYTES // 10
        _tidy(path.parent)


def cached(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gives. `key` is a `digest` of all the data that the result depends on.

    The code needs no mention: that of `make`'s module, and all that it imports, counts too.
    """
    data = load(kind, key, make.__module__)
    if data is None:
        data = make()
        store(kind, key, make.__module__, data)
    return data


def _tidy(folder: Path) -> None:
    """Drop the entries that were used longest ago, and nothing that isn't an entry."""
    entries = []
    with suppress(OSError), os.scandir(folder) as found:
        for entry in found:
            with suppress(OSError):  # another build may be tidying too
                if _ENTRY.fullmatch(entry.name):
                    entries.append((entry.stat().st_mtime, entry.stat().st_size, entry.name))
    total, oldest = 0, time.time() - MOST_DAYS * 86400
    for used, size, name in sorted(entries, reverse=True):
        total += size
        if total > MOST_BYTES or used < oldest:
            with suppress(OSError):
                (folder / name).unlink()
