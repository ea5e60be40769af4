from pathlib import Path

import pytest

from pnp.files.lookup import Files
from pnp.findings import InputError
from tests.projects import write


def test_an_allowed_folder_matches_in_any_case_only_where_the_disk_agrees(tmp_path, monkeypatch):
    write(tmp_path, {"game/a": "", "Art/b.png": ""})
    files, picture = Files(tmp_path / "game", [tmp_path / "art"]), tmp_path / "Art/b.png"
    if not (tmp_path / "art").exists():
        (tmp_path / "art").mkdir()
        with pytest.raises(InputError):
            files.require_inside(picture)
        monkeypatch.setattr(Path, "samefile", lambda a, b: str(a).lower() == str(b).lower())
    assert files.require_inside(picture).name == "b.png"
