import io

import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from pnp.findings import Place
from pnp.proof.fonts import find_unembedded_fonts

BOOK = "templates/g/rulebook.md"
TEXT = 'kind: text, box: [6, 30, 50, 30], text: "{{ text }}"'
ROWS = [["Name", "Text"], ["Ash", "Draw a card."], ["Elm", "It has Swift now."]]
KEYWORDS = "tables: {words: {Swift: It acts at once., Slow: It waits.}}\nglossary: words\n"


def book(body):
    return {BOOK: f"# Test\n\n## Playing\n\nTake turns.\n\n{body}\n"}


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("See [winning](#winning).", "broken-link"),
        ("![A map](map.png)", "missing-picture"),
        ("A" + "w" * 120 + " word.", "too-wide"),
        ("[[card: Oak]]", "unknown-card"),
        ("[[glossary: Quick]]", "unknown-keyword"),
        ('<img src="dot.png" width="300">', "low-resolution"),
    ],
)
def test_a_fault_in_the_book_is_at_its_line_and_on_its_page(run_proof, body, code):
    Image.new("RGB", (60, 60), "teal").save(dot := io.BytesIO(), "PNG")
    files = {**book(body), "art/dot.png": dot.getvalue()}
    ((finding, spots),) = run_proof(TEXT, rows=ROWS[:2], ruleset=KEYWORDS, files=files)
    assert (finding.code, finding.place) == (code, Place(BOOK, line=7))
    assert spots[0].proof_face.name == "Page 2"
    assert spots[0].proof_face.face.trim.contains(spots[0].box)


def test_a_good_book_and_reference_are_clean(run_proof):
    files = book("[[glossary]]\n\n[[card: Ash]]\n\n> Example: go.\n\n| A | B |\n|-|-|\n| 1 | 2 |")
    files["templates/g/reference.md"] = "# Turn\n\n1. Draw.\n2. Play.\n"
    assert run_proof(TEXT, rows=ROWS, ruleset=KEYWORDS, files=files) == []


def test_pale_ink_is_one_finding_for_the_whole_book(run_proof):
    ruleset = "rulebook: {colors: {ink: '#cccccc'}}"
    entries = run_proof(TEXT, rows=ROWS, ruleset=ruleset, files=book("More.\n\n" * 60))
    assert [entry.finding.code for entry in entries] == ["low-contrast"]
    assert len({spot.proof_face for spot in entries[0].spots}) > 1


def test_a_keyword_that_the_book_never_explains(run_proof):
    ((finding, spots),) = run_proof(TEXT, rows=ROWS, ruleset=KEYWORDS, files=book(""))
    assert (finding.severity, finding.code) == ("warning", "unexplained-keyword")
    assert finding.place.cell == "B3"
    assert finding.message.startswith("Swift is on Elm")
    assert 30 < spots[0].box.x < 45
    assert spots[0].box.width < 25


def test_a_keyword_with_its_reminder_on_the_card_is_only_noted(run_proof):
    layer = f"{TEXT}, keywords: explained"
    ((finding, _),) = run_proof(layer, rows=ROWS, ruleset=KEYWORDS, files=book(""))
    assert (finding.severity, finding.code) == ("note", "unexplained-keyword")


def test_a_book_that_cannot_be_set_does_not_stop_the_cards_proof(run_proof):
    entries = run_proof(f"{TEXT}, size: 5", rows=ROWS, files={BOOK: ""})
    assert [entry.finding.code for entry in entries] == ["nothing-to-print", "small-type"]


def test_an_unembedded_font_is_found_even_inside_a_form():
    canvas = Canvas(stream := io.BytesIO())
    canvas.showPage()
    canvas.beginForm("card")
    canvas.setFont("Times-Roman", 9)
    canvas.drawString(20, 20, "Loose")
    canvas.endForm()
    canvas.doForm("card")
    canvas.save()
    (finding,) = find_unembedded_fonts(stream.getvalue(), Place("ruleset.yaml"))
    assert finding.code == "unembedded-font"
    assert "Times-Roman isn't embedded (page 2" in finding.message
