import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from pnp.export.bundle import Bundle
from pnp.export.output_folder import recover_export, write_export
from pnp.findings import PnpError
from tests.projects import ROOT, pnp, write


def put(folder, files, target="png"):
    return write_export(Bundle(item for item in files.items()), folder, "out", target, "Test")


def held(folder):
    return {
        p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in folder.rglob("*")
    }


def test_stale_files_go_but_foreign_and_edited_ones_stay(tmp_path):
    put(tmp_path, {"a.png": b"1", "sub/b.png": b"2", "c.png": b"3"})
    (tmp_path / ".pnp-unfinished-1/new/left-by-a-power-cut").mkdir(parents=True)
    (tmp_path / "notes.txt").write_bytes(b"mine")
    (tmp_path / "c.png").write_bytes(b"retouched")
    done = put(tmp_path, {"a.png": b"4"})
    files = held(tmp_path)
    assert list(json.loads(files.pop("manifest.json"))["files"]) == ["a.png"]
    assert files == {"a.png": b"4", "notes.txt": b"mine", "c.png": b"retouched"}
    assert [(f.code, f.place.file) for f in done.findings] == [("stale-file", "out/c.png")]


def test_nothing_foreign_or_edited_is_overwritten(tmp_path):
    put(tmp_path, {"a.png": b"1", "z.png": b"1"})
    (tmp_path / "a.png").write_bytes(b"retouched")
    (tmp_path / "b.png").write_bytes(b"mine")
    before = held(tmp_path)
    with pytest.raises(PnpError) as failure:
        put(tmp_path, {"a.png": b"2", "b.png": b"2", "z.png": b"2"})
    assert [f.place.file for f in failure.value.findings] == ["out/a.png", "out/b.png"]
    assert held(tmp_path) == before


@pytest.mark.parametrize(
    ("manifest", "code"),
    [
        ('{"name": "my app"}', "file-in-the-way"),
        ('{"generator": "pnp", "format": 2}', "newer-format"),
        ('{"generator": "pnp", "form', "bad-manifest"),
        ('{"generator": "pnp", "format": 1, "target": "tts", "files": {}}', "file-in-the-way"),
    ],
)
def test_a_manifest_that_is_not_this_exports_is_left_alone(tmp_path, manifest, code):
    (tmp_path / "manifest.json").write_bytes(manifest.encode())
    with pytest.raises(PnpError) as failure:
        put(tmp_path, {"a.png": b"1"})
    assert failure.value.findings[0].code == code
    assert held(tmp_path) == {"manifest.json": manifest.encode()}


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    folder, precious = tmp_path / "out", tmp_path / "precious.txt"
    precious.write_bytes(b"keep")
    put(folder, {"a.png": b"1"})
    try:
        (folder / "link").symlink_to(tmp_path, target_is_directory=True)
    except OSError:
        pytest.skip("this account can't make links")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    names = (
        "../precious.txt",
        str(precious),
        "link/precious.txt",
        "..\\precious.txt",
        "",
        "\0",
        "x" * 999,
    )
    manifest["files"] |= dict.fromkeys(names, hashlib.sha256(b"keep").hexdigest())
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    assert put(folder, {"a.png": b"2"}).removed == 0
    with pytest.raises(PnpError, match="link"):
        put(folder, {"link/new.png": b"2"})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "precious.txt"]


@pytest.mark.parametrize("stop", [KeyboardInterrupt, PermissionError])
@pytest.mark.parametrize("moves", range(9))
def test_stopping_at_any_move_leaves_the_earlier_export_whole(tmp_path, monkeypatch, stop, moves):
    put(tmp_path, {"a.png": b"1", "b.png": b"2"})
    before, replace, count = held(tmp_path), Path.replace, iter(range(99))

    def stopping(path, destination):
        if next(count) == moves:
            raise stop
        return replace(path, destination)

    monkeypatch.setattr(Path, "replace", stopping)
    with pytest.raises((KeyboardInterrupt, PnpError)):
        put(tmp_path, {"a.png": b"3", "c.png": b"4"})
    assert held(tmp_path) == before


KILLED_EXPORT = """
import os, sys
from pathlib import Path
from tests.export.test_folder import put
replace, count = Path.replace, iter(range(99))
Path.replace = lambda *paths: os._exit(9) if next(count) == int(sys.argv[2]) else replace(*paths)
put(Path(sys.argv[1]), {"a.png": b"3", "c.png": b"4"})
"""


@pytest.mark.parametrize("moves", [2, 4, 5, 7, 8, 9])
def test_after_a_kill_the_next_run_finds_the_earlier_export(tmp_path, moves):
    put(tmp_path, {"a.png": b"1", "b.png": b"2"})
    before = held(tmp_path)
    command = [sys.executable, "-c", KILLED_EXPORT, tmp_path, str(moves)]
    assert subprocess.run(command, cwd=ROOT, check=False).returncode == 9
    if moves > 3:
        assert "cut short" in pnp("list", tmp_path).stderr
    recover_export(tmp_path, "out")
    assert held(tmp_path) == before


def test_a_journal_cannot_reach_outside_its_folder(tmp_path):
    journal = {"old": ["../planted"], "new": {"../precious": hashlib.sha256(b"keep").hexdigest()}}
    stage = {"out/.pnp-stage/journal.json": json.dumps(journal), "out/.pnp-stage/old0": b"x"}
    write(tmp_path, {"precious": b"keep", **stage})
    put(tmp_path / "out", {"a.png": b"1"})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "precious"]


def test_a_second_export_to_a_folder_is_refused_and_harms_nothing(tmp_path):
    def files():
        yield "a.png", b"1"
        with pytest.raises(PnpError, match="another export"):
            put(tmp_path, {"b.png": b"2"})
        yield "c.png", b"3"

    write_export(Bundle(files()), tmp_path, "out", "png", "Test")
    assert sorted(held(tmp_path)) == ["a.png", "c.png", "manifest.json"]
