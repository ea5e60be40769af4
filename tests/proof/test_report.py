import pytest

from pnp.paint.fonts import EmbeddedFont
from pnp.proof import checks, summary
from pnp.proof.model import CheckResult
from tests import readback
from tests.projects import pnp, project

CARD = """
    layers:
      - {kind: text, box: [10, 10, 40, 8], text: "{{ name }}"}
      - {kind: text, box: [10, 50, 40, 8], text: "{{ text }}", color: "{{ ink }}"}
"""
ROWS = [["Name", "Text", "Ink"], ["Ash", "Plain", "black"], ["Elm", "Faintest", "yellow"]]


def test_warnings_pass_unless_strict_and_the_proof_is_written_either_way(tmp_path):
    project(tmp_path, ROWS, CARD)
    result = pnp("-C", tmp_path, "proof", "g", "--json")
    (finding,) = result.data["findings"]
    assert (result.exit_code, finding["code"], finding["cell"]) == (0, "low-contrast", "B3")
    assert "1 warning" in readback.texts((tmp_path / "output/g/proof.pdf").read_bytes())[0]
    strict = pnp("-C", tmp_path, "proof", "g", "--strict", "--json", "-o", tmp_path / "p.pdf")
    assert (strict.exit_code, strict.data["ok"]) == (1, False)
    assert "Not ready to print" in readback.texts((tmp_path / "p.pdf").read_bytes())[0]


def test_a_finding_is_listed_then_boxed_and_numbered_on_its_words(tmp_path):
    project(tmp_path, ROWS, CARD)
    pnp("-C", tmp_path, "proof", "g")
    pdf = (tmp_path / "output/g/proof.pdf").read_bytes()
    summary = readback.texts(pdf)[0]
    assert "Cards!B3" in summary
    assert "page 2" in summary
    words, paths = readback.words(pdf)[1], readback.lines(pdf)[1]
    faint = next(word.box for word in words if word.text == "Faintest")
    assert any(word.text == "1" and faint.grow(14).contains(word.box) for word in words)
    near = faint.grow(4)
    assert any(all(near.contains(near._make((*p, 0, 0))) for p in path.points) for path in paths)
    assert sum(path.dashed for path in paths) == 3  # each card's safe line, and the key's


def test_every_finding_of_a_long_list_is_printed(tmp_path):
    rows = [ROWS[0], *([f"Tree {n}", f"{{gone{n}}}", "black"] for n in range(40))]
    project(tmp_path, rows, CARD)
    pnp("-C", tmp_path, "proof", "g")
    text = "".join(readback.texts((tmp_path / "output/g/proof.pdf").read_bytes()))
    assert text.count("unknown-icon") == 40


def test_a_bad_cell_is_reported_once_and_marked_on_its_card(tmp_path):
    card = 'layers: [{kind: image, box: [5, 5, 40, 40], src: "{{ art }}"}]'
    fields = "fields: {name: {type: text}, art: {type: image}}"
    project(tmp_path, [["Name", "Art"], ["Ash", "gone.png"]], card, fields)
    result = pnp("-C", tmp_path, "proof", "g", "--json")
    assert [(f["code"], f["cell"]) for f in result.data["findings"]] == [("missing-picture", "B2")]
    assert result.exit_code == 1
    assert "page 2" in readback.texts((tmp_path / "output/g/proof.pdf").read_bytes())[0]


def test_a_font_left_out_of_the_pdf_fails_the_proof(tmp_path, monkeypatch):
    project(tmp_path, ROWS[:2], CARD)
    stream = EmbeddedFont._add_stream

    def without_program(self, data, entries=""):
        return "null" if "Length1" in entries else stream(self, data, entries)

    monkeypatch.setattr(EmbeddedFont, "_add_stream", without_program)
    result = pnp("-C", tmp_path, "proof", "g", "--json")
    assert {finding["code"] for finding in result.data["findings"]} == {"unembedded-font"}
    assert result.exit_code == 1


@pytest.mark.parametrize("setting", ["safe_zone: -1", "min_contrast: 30", "min_dpi: 200"])
def test_a_bad_setting_is_named_at_its_line(tmp_path, setting):
    project(tmp_path, ROWS, CARD, f"proof:\n  {setting}\n")
    result = pnp("-C", tmp_path, "proof", "g", "--json")
    assert (result.exit_code, result.data["findings"][0]["line"]) == (2, 5)


def test_a_new_check_is_one_function_and_one_row(tmp_path, monkeypatch):
    def check_superlatives(layers, settings):
        for text in layers.texts:
            if text.text.endswith("est"):
                yield CheckResult("too-wide", "tone it down", text.item, text.bounds)

    row = checks.ProofCheck("Modesty", "no boasts", "too-wide", measure=check_superlatives)
    for module in checks, summary:
        monkeypatch.setattr(module, "CHECKS", (*module.CHECKS, row))
    project(tmp_path, ROWS, CARD)
    finding = pnp("-C", tmp_path, "proof", "g", "--json").data["findings"][0]
    assert (finding["severity"], finding["code"], finding["cell"]) == ("warning", "too-wide", "B3")
    pdf = (tmp_path / "output/g/proof.pdf").read_bytes()
    assert "Modesty no boasts 1 found" in readback.texts(pdf)[0]
    (title,) = (word.box for word in readback.words(pdf)[0] if word.text == "Modesty")
    assert title.right < readback.sizes(pdf)[0].width - 150
