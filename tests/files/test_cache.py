import os
import time

import pytest

from pnp.files import cache, code_version


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "_bytes_until_eviction", 0)
    return tmp_path / "entries"


def put(key, days):
    cache.store("kind", key, bytes(984))
    os.utime(cache._entry_path("kind", key), (0, time.time() - days * 86400))


def kept(keys):
    return "".join(key for key in keys if cache._entry_path("kind", key).exists())


def test_the_entries_used_longest_ago_make_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 3500)
    for days, key in enumerate("cba", 1):
        put(key, days)
    (folder / "notes.txt").write_bytes(bytes(5000))
    assert cache.load("kind", "a")
    put("d", 0)
    assert kept("abcd") == "acd"
    assert (folder / "notes.txt").exists()


def test_entries_that_nobody_uses_expire(folder):
    put("a", cache.MAX_DAYS + 1)
    put("b", cache.MAX_DAYS - 1)
    cache._bytes_until_eviction = 0
    put("c", 0)
    assert kept("abc") == "bc"


def test_an_entry_is_forgotten_when_any_module_or_library_changes(folder, tmp_path, monkeypatch):
    module = tmp_path / "package" / "deep" / "down.py"
    module.parent.mkdir(parents=True)
    module.write_text("x = 1")
    monkeypatch.setattr(code_version, "PACKAGE", tmp_path / "package")
    monkeypatch.setattr(cache, "code_version", code_version.code_version.__wrapped__)
    monkeypatch.syspath_prepend(tmp_path)
    put("a", 0)
    assert kept("a") == "a"
    module.write_text("x = 2")
    assert kept("a") == ""
    put("b", 0)
    (tmp_path / "pillow-99.dist-info").mkdir()
    assert kept("b") == ""


def test_the_code_version_is_that_of_the_package():
    assert (code_version.PACKAGE / "files" / "cache.py").samefile(cache.__file__)
