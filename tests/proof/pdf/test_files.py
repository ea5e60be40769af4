"""The marked-up proof, and the files that can't be proofed."""

import pdfplumber
import pikepdf
import pytest

from pnp import Project
from pnp.proof.pdf import opening
from tests.pdf_producers import Picture, Text, new_canvas, with_reportlab
from tests.projects import pnp


@pytest.fixture
def rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return with_reportlab(tmp_path / "rules.pdf", [[Text("Tiny words", x=74, y=105, size=4)]])


def edit(path, change, **options):
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        change(pdf)
        pdf.save(path, **options)


def set_content(pdf, data, **keys):
    pdf.pages[0].Contents = pdf.make_stream(data, **keys)


def draw_itself(pdf):
    form = pdf.make_stream(b"/F Do /F Do", Subtype=pikepdf.Name.Form, BBox=[0, 0, 99, 99])
    form.Resources = pdf.pages[0].Resources = pikepdf.Dictionary(XObject={"/F": form})
    set_content(pdf, b"/F Do")


@pytest.mark.parametrize(("turn", "corner"), [(0, "top left"), (180, "bottom right")])
def test_the_proof_boxes_a_finding_where_it_is(rules, tmp_path, turn, corner):
    with_reportlab(rules, [[Text("Tiny words", x=20, y=21, size=4)]])
    edit(rules, lambda pdf: pdf.pages[0].rotate(turn, relative=False))
    result = pnp("proof", "rules.pdf")
    assert result.exit_code == 0
    assert "warning: rules.pdf, page 1: “Tiny words” is 4.0 pt" in result.stdout
    with pdfplumber.open(tmp_path / "output/rules/proof.pdf") as marked:
        assert "Printable, with 1 warning" in marked.pages[0].extract_text()
        [picture] = marked.pages[1].images
        [box] = [curve for curve in marked.pages[1].curves if curve["linewidth"] == 1.1]
    across, down = (box["x0"] - picture["x0"]), (box["top"] - picture["top"])
    if corner == "bottom right":
        across, down = picture["x1"] - box["x1"], picture["bottom"] - box["bottom"]
    assert across / picture["width"] == pytest.approx(20 / 148, abs=0.01)
    assert down / picture["height"] == pytest.approx(21 / 210, abs=0.01)


def test_strict_and_python(rules, tmp_path):
    assert pnp("proof", "rules.pdf", "--strict").exit_code == 1
    pnp("new", "game")
    report = Project(tmp_path / "game").proof_pdf(rules, "marked.pdf", purpose="booklet")
    found = {(finding.code, finding.place.page) for finding in report.findings}
    assert found == {("small-type", 1), ("page-count", 1)}


def test_a_scan_says_that_its_words_were_not_checked(rules, proof):
    canvas = new_canvas(rules, (144, 144))
    canvas.drawInlineImage(Picture(400).image(), 0, 0, 144, 144)
    canvas.save()
    assert [(f["code"], f["page"]) for f in proof(rules)] == [("words-unchecked", 1)]


def test_a_font_that_is_only_named(rules, proof):
    canvas = new_canvas(rules)
    canvas.setFont("Helvetica", 10)
    canvas.drawString(100, 100, "Play a card.")
    canvas.linkURL("https://example.org/rules", (100, 100, 150, 110))
    canvas.linkURL("file:///C:/rules.docx", (100, 200, 150, 210))
    canvas.save()
    assert sorted(f["message"][:21] for f in proof(rules)) == [
        "a link leads to “file",
        "the font Helvetica is",
    ]


SPOILERS = {
    "missing-file": lambda path: path.unlink(),
    "damaged-file: text": lambda path: path.write_text("Rules"),
    "damaged-file: cut": lambda path: path.write_bytes(path.read_bytes()[:2000]),
    "damaged-file: hollow": lambda path: path.write_bytes(b"%PDF-1.4\nnothing\n%%EOF"),
    "damaged-file: stream": lambda path: edit(
        path, lambda pdf: set_content(pdf, b"not zipped", Filter=pikepdf.Name.FlateDecode)
    ),
    "damaged-file: picture": lambda path: edit(path, lambda pdf: set_content(pdf, b"/Gone Do")),
    "password-protected": lambda path: edit(
        path, lambda pdf: None, encryption=pikepdf.Encryption(user="a", owner="b")
    ),
    "empty-file": lambda path: pikepdf.new().save(path),
    "too-large: loop": lambda path: edit(path, draw_itself),
    "too-large: content": lambda path: edit(path, lambda pdf: set_content(pdf, b"q Q " * 10**7)),
    "too-large: page": lambda path: edit(
        path, lambda pdf: setattr(pdf.pages[0], "MediaBox", [0, 0, 10**6, 10**6])
    ),
    "too-large: pages": lambda path: with_reportlab(path, [[]] * (opening.MAX_PAGES + 1)),
}


@pytest.mark.parametrize("fault", SPOILERS)
def test_a_file_that_cannot_be_proofed_is_refused(rules, tmp_path, fault):
    SPOILERS[fault](rules)
    result = pnp("proof", "rules.pdf", "--json")
    [finding] = result.data["findings"]
    assert (result.exit_code, finding["file"]) == (2, "rules.pdf")
    assert finding["code"] == fault.partition(":")[0]
    assert not (tmp_path / "output").exists()


@pytest.mark.parametrize("flags", [("rules.pdf", "-o", "rules.pdf"), ("game", "--for", "press")])
def test_flags_that_make_no_sense(rules, flags):
    before = rules.read_bytes()
    assert [f["code"] for f in pnp("proof", *flags, "--json").data["findings"]] == ["bad-option"]
    assert rules.read_bytes() == before
