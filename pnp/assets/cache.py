"""A disk cache for slow work, keyed by content and by pnp's version. Deleting it is always safe."""

import hashlib
import os
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from pnp.version import __version__

_SEAL = 16  # each entry starts with a checksum, so that a damaged one is made again


def digest(*parts: object) -> str:
    """A name for some content. Parts other than bytes count by their `repr`."""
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


@cache
def edition() -> str:
    """The version, and the state of the code, which changes between versions in a checkout."""
    stamps = [
        (name, (info := Path(folder, name).stat()).st_size, info.st_mtime_ns)
        for folder, _, names in os.walk(Path(__file__).parents[1] / "assets")
        for name in names
        if name.endswith(".py")
    ]
    return f"{__version__}-{digest(sorted(stamps))[:8]}"


def _entry(kind: str, key: str) -> Path:
    return cache_folder() / edition() / kind / key


def is_cached(kind: str, key: str) -> bool:
    return os.access(_entry(kind, key), os.R_OK)


def load(kind: str, key: str) -> bytes | None:
    try:
        data = _entry(kind, key).read_bytes()
    except OSError:
        return None
    body = data[_SEAL:]
    return body if hashlib.sha256(body).digest()[:_SEAL] == data[:_SEAL] else None


def store(kind: str, key: str, data: bytes) -> None:
    """Keep `data` if the disk allows: a cache that can't be written only costs time."""
    path = _entry(kind, key)
    partial = path.with_name(f"{key}.{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(hashlib.sha256(data).digest()[:_SEAL] + data)
        partial.replace(path)
    except OSError:
        with suppress(OSError):
            partial.unlink()


def cached(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gives. `key` is a `digest` of everything that the result depends on."""
    data = load(kind, key)
    if data is None:
        data = make()
        store(kind, key, data)
    return data
