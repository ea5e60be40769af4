import errno
import os

import pytest

from pnp.files import cache
from pnp.files.output import write_atomic
from pnp.findings import PnpError


@pytest.mark.parametrize(
    ("step", "failure", "words"),
    [
        ("fsync", OSError(errno.ENOSPC, "full"), "disk is full"),
        ("replace", PermissionError(errno.EACCES, "in use"), "close any viewer"),
        ("fsync", KeyboardInterrupt(), None),
    ],
)
def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch, step, failure, words):
    def fail(*_):
        raise failure

    write_atomic(tmp_path / "a.pdf", b"old")
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(PnpError if words else KeyboardInterrupt, match=words):
        write_atomic(tmp_path / "a.pdf", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a.pdf", b"old")]


def test_the_cache_survives_damage_and_an_unwritable_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path))
    assert cache.cached("kind", "key", lambda: b"first") == b"first"
    assert cache.cached("kind", "key", lambda: b"second") == b"first"
    [entry] = tmp_path.rglob("kind-*")
    entry.write_bytes(entry.read_bytes()[:-1])
    assert cache.cached("kind", "key", lambda: b"third") == b"third"
    monkeypatch.setenv("PNP_CACHE_DIR", str(entry))
    assert cache.cached("kind", "key", lambda: b"fourth") == b"fourth"
