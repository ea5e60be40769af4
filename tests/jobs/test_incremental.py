import io
import json
import os
import shutil
import subprocess
import sys
import zlib

import pytest
from openpyxl import load_workbook
from PIL import Image

from pnp.jobs.build import build
from pnp.jobs.build_folder import BUILD_RECORD
from pnp.jobs.options import PrintOptions
from pnp.jobs.report import PartialFailure
from pnp.press.options import Calibration
from pnp.press.printers import save_printer
from pnp.project.workspace import Workspace
from pnp.text import font_discovery
from tests.projects import ROOT, project, write
from tests.text.sample_fonts import make_font

ROWS = [["Name", "Art", "Text"], ["Pike", "g/pike", "Hold {star}."], ["Spark", "g/spark", "{nope}"]]
CARD = """
    layers:
      - {kind: frame, box: full, fill: [gold, white]}
      - {kind: image, box: [5, 15, 20, 20], src: "{{ art }}"}
      - {kind: text, box: [5, 5, 50, 8], text: "{{ name }}"}
      - {kind: text, box: [5, 50, 50, 20], text: "{{ text }}"}
      - {kind: text, box: [5, 72, 20, 8], text: HI, font: Bars}
      - {kind: text, box: [30, 72, 20, 8], text: HI, font: Installed}
"""
RULES = "back: back.yaml\n"
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
    <circle cx="4" cy="4" r="4" opacity=".5" fill="{}"/></svg>"""


def png(color):
    stream = io.BytesIO()
    Image.new("RGB", (8, 8), color).save(stream, "PNG", compress_level=0)
    return stream.getvalue()


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(font_discovery, "system_font_folders", lambda: [tmp_path / "system"])
    write(tmp_path, {"system/installed.ttf": make_font("Installed")})
    files = {
        "art/g/pike.png": png("red"),
        "art/g/spark.svg": SVG.format("red"),
        "art/fonts/bars.ttf": make_font(),
        "templates/back.yaml": "layers: [{kind: frame, box: full, fill: navy}]",
        "templates/g/rulebook.md": "# Test\n\nDraw a card.",
        "templates/g/decks/one.txt": "2 Pike",
    }
    return project(tmp_path / "project", ROWS, CARD, RULES, files)


def run(root, **printing):
    report = build(Workspace(root), (), PrintOptions(**printing))
    assert report.ok, report.findings
    return report


def skipped(report):
    return sum("up to date" in line for line in report.summary)


def outputs(root):
    return {path.name: path.read_bytes() for path in (root / "output/g").iterdir()}


CHANGES = {
    "cell": {"cards.xlsx": [*ROWS[:2], ["Spark", "g/spark", "Burn."]]},
    "template": {"templates/g/card.yaml": CARD.replace("gold", "pink")},
    "picture": {"art/g/pike.png": png("blue")},
    "svg": {"art/g/spark.svg": SVG.format("tan")},
    "font": {"art/fonts/bars.ttf": make_font(weight=440)},
    "system font": {"../system/installed.ttf": make_font("Installed", 440, letters="HI")},
    "ruleset": {"templates/g/ruleset.yaml": "title: New\ncards: cards.xlsx\nfront: card.yaml"},
    "rulebook": {"templates/g/rulebook.md": "# Test\n\nDraw 2 cards"},
    "deck list": {"templates/g/decks/one.txt": "3 Pike"},
    "new deck list": {"templates/g/decks/two.txt": "Spark"},
    "shadowing icon": {"art/g/icons/star.png": png("green")},
    "shadowing template": {
        "templates/g/back.yaml": "layers: [{kind: frame, box: full, fill: red}]"
    },
    "shadowing font": {"art/fonts/own.ttf": make_font("Installed", 480)},
}


@pytest.mark.parametrize("change", CHANGES)
def test_warm_and_cold_builds_agree_after_a_change(root, change):
    run(root)
    before = outputs(root)
    times = {path: path.stat().st_mtime_ns for path in root.rglob("*")}
    write(root, CHANGES[change])
    for path, time in times.items():  # only content may count
        os.utime(path, ns=(time, time))
    findings = [f for f in run(root).findings if f.code != "old-output"]
    warm = outputs(root)
    shutil.rmtree(root.parent / "cache")
    shutil.rmtree(root / "output")
    assert list(run(root).findings) == findings
    assert outputs(root) == warm != before


def test_an_unchanged_game_keeps_its_findings_and_files(root):
    first = run(root)
    write(root, {"~$cards.xlsx": b"", "cards.xlsx": ROWS})
    second = run(root)
    assert (skipped(first), skipped(second)) == (0, 1)
    assert (second.findings, second.files) == (first.findings, first.files)
    assert "unknown-icon" in [finding.code for finding in second.findings]


def test_a_change_to_one_sheet_leaves_the_other_game_alone(root):
    book = load_workbook(root / "cards.xlsx")
    book.copy_worksheet(book.active).title = "Other"
    book.save(root / "cards.xlsx")
    write(root, {"templates/h/ruleset.yaml": "cards: {file: cards.xlsx, sheet: Other}"})
    run(root)
    book["Other"]["C2"] = "Flee."
    book.save(root / "cards.xlsx")
    lines = run(root).summary
    assert (lines[1].endswith("g: up to date"), "h/cards.pdf" in lines[3]) == (True, True)
    assert skipped(run(root)) == 2


def test_options_and_calibration_count(root):
    save_printer("mine", Calibration(1))
    assert [skipped(run(root, printer="mine")) for _ in range(2)] == [0, 1]
    save_printer("mine", Calibration(2))
    assert skipped(run(root, printer="mine")) == 0
    assert skipped(run(root, printer="mine", ink_saver=True)) == 0


@pytest.mark.parametrize("name", ["cards.pdf", BUILD_RECORD])
def test_a_lost_or_changed_output_is_made_again(root, name):
    run(root)
    whole = outputs(root)
    for spoil in lambda path: path.unlink(), lambda path: path.write_bytes(b"[]"):
        spoil(root / "output/g" / name)
        run(root)
        assert outputs(root) == whole


def test_only_what_pnp_wrote_is_cleared_away(root):
    write(root, {"templates/g/decks/two.txt": "Spark"})
    run(root)
    write(root, {"output/g/deck-mine.pdf": b"mine", "output/g/deck-two.pdf": b"annotated"})
    record = json.loads((root / "output/g" / BUILD_RECORD).read_bytes())
    shutil.copy(root / "output/g/cards.pdf", root / "output/kept.pdf")
    record["files"]["../kept.pdf"] = record["files"]["cards.pdf"]
    write(root, {f"output/g/{BUILD_RECORD}": json.dumps(record)})
    shutil.rmtree(root / "templates/g/decks")
    old = [(f.severity, f.place.file) for f in run(root).findings if f.code == "old-output"]
    assert old == [("note", "output/g/deck-one.pdf"), ("warning", "output/g/deck-two.pdf")]
    assert {n for n in outputs(root) if "deck" in n} == {"deck-mine.pdf", "deck-two.pdf"}
    assert (root / "output/kept.pdf").exists()


def test_a_game_that_fails_late_writes_nothing_and_stops_no_other(root):
    run(root)
    before, cut = outputs(root), io.BytesIO()
    Image.new("RGB", (8, 8)).save(cut, "PNG")
    # Its checksums are right, so the damage shows only once it is decoded.
    data = cut.getvalue()
    start, end = data.index(b"IDAT"), data.index(b"IEND") - 8
    chunk = b"IDAT" + bytes(end - start - 4)
    damaged = data[:start] + chunk + zlib.crc32(chunk).to_bytes(4) + data[end + 4 :]
    files = {
        "cards.xlsx": ROWS[:2],
        "art/bad.png": damaged,
        "templates/g/rulebook.md": "# Test\n\n![](bad.png)",
        "templates/a/ruleset.yaml": "cards: gone.xlsx",
        "templates/h/ruleset.yaml": "cards: cards.xlsx",
    }
    with pytest.raises(PartialFailure) as failure:
        build(Workspace(write(root, files)))
    report = failure.value.report
    assert {"missing-spreadsheet", "bad-picture"} <= {finding.code for finding in report.findings}
    assert report.summary[:2] == ("a: could not be built.", "g: could not be built.")
    assert root / "output/h/cards.pdf" in report.files
    assert outputs(root) == before


def test_two_builds_at_once(root):
    shutil.move(root.parent / "system/installed.ttf", root / "art/fonts")
    command = [sys.executable, "-m", "pnp", "-C", root, "build"]
    both = [subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    together = outputs(root)
    assert list(root.parent.rglob("*.part")) == []
    shutil.rmtree(root.parent / "cache")
    shutil.rmtree(root / "output")
    run(root)
    assert outputs(root) == together
