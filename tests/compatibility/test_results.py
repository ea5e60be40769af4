"""On the release's files, commands and methods give what the release gave."""

import shutil

import pytest

import pnp
from tests.compatibility.observe import list_losses, read_stored, run_command

RESULTS = read_stored("results.json")


@pytest.mark.parametrize("line", RESULTS["commands"])
def test_a_command_keeps_its_status_json_findings_and_files(project, line):
    assert list_losses(RESULTS["commands"][line], run_command(project.parent, line)) == []


@pytest.mark.parametrize("line", RESULTS["after an edit"])
def test_an_edit_since_the_old_record_is_reported_as_it_was(project, line):
    shutil.copy("sketch-edited.csv", "sketch.csv")
    assert list_losses(RESULTS["after an edit"][line], run_command(project.parent, line)) == []


def test_the_python_methods_take_their_arguments_and_give_reports(project):
    api = pnp.Project(project, allow=[project.parent])
    assert api.games() == ("faults", "sketch", "tides")
    reports = {
        "cards.pdf": api.build("sketch", paper="letter", draft=True),
        "a.pdf": api.sheets("sketch", "a.pdf", only="Net", layout="single", bleed="1mm"),
        "b.pdf": api.rulebook("templates/tides/reference.md", "b.pdf", booklet=True, paper="a3"),
        "c.pdf": api.reference("tides", "c.pdf"),
        "d.pdf": api.proof("sketch", "d.pdf", strict=True),
        "manifest.json": api.export("sketch", "e", to="screentop"),
        "card.yaml": pnp.new_project(project.parent / "new", "sketch.csv"),
    }
    for name, report in reports.items():
        assert report.ok, name
        assert name in {path.name for path in report.files if path.is_file()}
    assert api.list("cards.xlsx", sheet="Expansion 1").data["cards"][0]["name"] == "Salt Marsh"
    assert api.check("tides", "lists/mtgo.dek", format="solo").data["decks"][0]["legal"] is False


def test_python_reports_errors_in_cards_and_raises_when_a_job_cannot_run(project):
    report = pnp.Project().validate("faults")
    assert (report.ok, report.as_json()["ok"]) == (False, False)
    (finding,) = (finding for finding in report.findings if finding.code == "out-of-range")
    assert finding == pnp.Finding(
        "error", "out-of-range", finding.message, pnp.Place("faults.csv", None, "D3", 3)
    )
    with pytest.raises(pnp.PnpError) as raised:
        pnp.Project().validate("nonesuch")
    assert [finding.code for finding in raised.value.findings] == ["unknown-game"]
