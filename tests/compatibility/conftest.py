import shutil

import pytest

from tests.compatibility.observe import FORMAT_1


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A copy of the stored project, as the current folder, with the stored printers."""
    shutil.copytree(FORMAT_1, tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("PNP_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.chdir(tmp_path / "project")
    return tmp_path / "project"
