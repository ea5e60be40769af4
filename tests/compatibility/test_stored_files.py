"""Print records, printers, build records and exports that the release saved still work."""

import hashlib
import json

import pytest
import yaml

from tests.compatibility.observe import FORMAT_1, list_losses, measure_printer_shift, read_stored
from tests.projects import pnp

SHIFTS = read_stored("results.json")["printer shifts"]


def read_files(folder):
    """Each file's bytes by its name, without those that a file browser leaves."""
    paths = (p for p in folder.rglob("*") if p.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in paths
        if path.name not in (".DS_Store", "Thumbs.db")
    }


def test_the_stored_files_are_as_the_release_left_them():
    digest = hashlib.sha256()
    for name, data in sorted(read_files(FORMAT_1).items()):
        digest.update(name.encode() + data)
    assert digest.hexdigest()[:32] == "5ba15b241736c86c9ec83eb7f54318d8"


def test_an_old_record_shows_just_the_card_whose_picture_changed(project):
    (project / "art" / "cmyk.jpg").write_bytes((project / "art" / "photo.jpg").read_bytes())
    changed = pnp("diff", "tides", "--json").data["changed"]
    assert [(card["name"], card["sides"]) for card in changed] == [("Lighthouse", ["front"])]


def test_an_old_record_ignores_a_new_version_a_larger_set_and_line_endings(project):
    ruleset = project / "templates" / "tides" / "ruleset.yaml"
    ruleset.write_bytes(ruleset.read_bytes().replace(b'"1.10"', b'"2"').replace(b": 18", b": 19"))
    with (project / "promos.csv").open("ab") as promos:
        promos.write(b"P-04;Kelp;1;Spell;1\r\n")
    for path in *project.glob("templates/tides/*.*"), *project.rglob("*.svg"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    data = pnp("diff", "tides", "--json").data
    assert ([card["name"] for card in data["print"]], data["pull"]) == (["Kelp"], [])


@pytest.mark.parametrize("flags", SHIFTS)
def test_an_old_printer_moves_the_backs_as_it_did(project, flags):
    assert measure_printer_shift(project, flags) == pytest.approx(SHIFTS[flags], abs=0.03)


def test_saving_another_printer_keeps_the_old_ones(project):
    path = project.parent / "config" / "printers.yaml"
    before = yaml.safe_load(path.read_bytes())["printers"]
    assert pnp("calibrate", "--printer", "new", "--reading", 21, 50, 80).exit_code == 0
    after = yaml.safe_load(path.read_bytes())["printers"]
    assert list_losses(before | {"new": {}}, after) == []


@pytest.mark.parametrize("edited", [False, True])
def test_an_old_build_record_lets_a_retired_pdf_go_unless_it_was_edited(project, edited):
    retired = project / "output" / "sketch" / "deck-retired.pdf"
    retired.write_bytes(retired.read_bytes() + b"\n" * edited)
    findings = pnp("build", "sketch", "--json").data["findings"]
    severities = [f["severity"] for f in findings if f["code"] == "old-output"]
    assert (retired.exists(), severities) == (edited, ["warning" if edited else "note"])


def test_an_old_export_is_replaced_and_a_users_file_in_it_stays(project):
    folder = project / "exported"
    before = read_files(folder)
    (folder / "notes.txt").write_bytes(b"mine")
    job = "export", "tides", "--to", "png", "--dpi", 20, "--only", "Reef Crab", "-o", folder
    assert pnp(*job).exit_code == 0
    after = read_files(folder)
    assert sorted(after) == ["back.png", "manifest.json", "notes.txt", "reef-crab.png"]
    assert after["reef-crab.png"] != before["reef-crab.png"]
    assert json.loads(after["manifest.json"])["dpi"] == 20


def test_reading_an_old_project_changes_none_of_its_files(project):
    before = read_files(project.parent)
    for job in "build", "validate", "diff":
        assert pnp(job, "sketch").exit_code == 0
    after = read_files(project.parent)
    assert [n for n in before if after.get(n) != before[n] and "/output/" not in n] == []
