import os

import pytest

from pnp.files import changes
from pnp.files.lookup import Files


@pytest.fixture(params=[0, 10**12], ids=["old files", "new files"])
def files(tmp_path, monkeypatch, request):
    monkeypatch.setattr(changes, "_CLOCK_STEP", request.param)
    (tmp_path / "cards.csv").write_bytes(b"Name")
    files = Files(tmp_path)
    files.read(files.find("cards.csv"))
    return files


def test_a_save_is_one_change_and_the_same_content_is_none(files):
    path = files.root / "cards.csv"
    path.write_bytes(b"Name")
    assert files.dependencies.take_changes() == set()
    path.write_bytes(b"Name\nAnt")
    assert files.dependencies.take_changes() == {path}
    assert files.dependencies.take_changes() == set()
    path.unlink()
    assert files.dependencies.take_changes() == {path}


def test_lock_files_and_the_output_are_no_change_but_a_new_picture_is(files):
    for name in "~$cards.xlsx", ".~lock.cards.ods#", "lu12345.tmp", "card.yaml~":
        (files.root / name).write_bytes(b"")
    (files.root / "output").mkdir()
    assert files.dependencies.take_changes() == set()
    (files.root / "#1 Ant.png").write_bytes(b"")
    assert files.dependencies.take_changes() == {files.root / "#1 Ant.png"}


def test_a_file_read_in_two_versions_has_changed_even_if_it_is_put_back(files):
    path = files.root / "cards.csv"
    path.write_bytes(b"Other")
    files.read(path)
    path.write_bytes(b"Name")
    assert files.dependencies.take_changes() == {path}


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_link_that_leads_elsewhere_has_changed(files):
    link = files.root / "art" / "a.png"
    link.parent.mkdir()
    link.symlink_to(files.root / "cards.csv")
    files.forget_listings()
    files.find("a.png")
    files.dependencies.take_changes()
    link.unlink()
    link.symlink_to(__file__)
    assert files.dependencies.take_changes() == {link}
