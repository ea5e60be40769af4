"""A PDF as the rulebook, a rulebook's bleed, and its pages as pictures."""

import io

import pypdf
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from pnp.units import MM, PAPERS
from tests import readback
from tests.projects import pnp, project, write

A5 = PAPERS["a5"]
CARD = "layers: [{kind: text, box: trim, text: '{{ name }}'}]"
RULES = {"templates/g/rulebook.md": "# Rules\n\n## Play\n\nDraw a card.\n"}


def foreign_pdf(pages, bleed=0, turn=0, **options):
    """A5 pages, red within the trim and blue outside, that say P1, P2 and so on."""
    width, height = A5[::-1] if turn % 180 else A5
    canvas = Canvas(stream := io.BytesIO(), (width + 3 * bleed, height + 2 * bleed), **options)
    for number in range(1, pages + 1):
        canvas.setTrimBox((bleed, bleed, bleed + width, bleed + height))
        for color, edge in ("blue", 0), ("red", bleed):
            canvas.setFillColor(color)
            canvas.rect(edge, edge, width + 3 * (bleed - edge), height + 2 * (bleed - edge), 0, 1)
        canvas.setFillColor("black")
        canvas.drawString(100, 100, f"P{number}")
        canvas.bookmarkPage(f"p{number}")
        canvas.addOutlineEntry(f"Part {number}", f"p{number}")
        canvas.linkRect("", "p1", (90, 90, 130, 120))
        canvas.showPage()
    canvas.save()
    if not turn:
        return stream.getvalue()
    writer = pypdf.PdfWriter(clone_from=stream)
    for page in writer.pages:
        page.rotate(turn)
    writer.write(turned := io.BytesIO())
    return turned.getvalue()


def fold(root, data, *flags):
    path = write(root, {"rules.pdf": data}) / "rules.pdf"
    return pnp("rulebook", path, "-o", root / "out.pdf", "--json", *flags)


def test_a_pdf_is_folded_in_reading_order(tmp_path):
    result = fold(tmp_path, foreign_pdf(6), "--booklet")
    sides = readback.words((tmp_path / "out.pdf").read_bytes())
    placed = [{w.text: "LR"[w.box.x > A5.width] for w in words} for words in sides]
    assert placed == [{"P1": "R"}, {"P2": "L"}, {"P6": "L", "P3": "R"}, {"P4": "L", "P5": "R"}]
    messages = " ".join(finding["message"] for finding in result.data["findings"])
    assert "2 blank" in messages
    assert "embed Helvetica" in messages


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_page_is_placed_by_its_trim(tmp_path, turn):
    assert fold(tmp_path, foreign_pdf(4, 10, turn), "--booklet").exit_code == 0
    image = readback.pixels((tmp_path / "out.pdf").read_bytes())
    spots = [(x, y) for x in (3, 416, 426, 838) for y in (3, 592)]
    assert {image.getpixel(spot) for spot in spots} == {(255, 0, 0)}


@pytest.mark.parametrize(
    ("data", "flags", "words"),
    [
        (b"%PDF-1.4 and no more", ["--booklet"], "damaged"),
        (foreign_pdf(1, encrypt="secret"), ["--booklet"], "password"),
        (foreign_pdf(1), [], "add --booklet"),
        (foreign_pdf(1), ["--booklet", "--columns", 2], "leave out"),
    ],
    ids=["damaged", "locked", "no booklet", "columns"],
)
def test_what_cannot_be_folded_is_refused(tmp_path, data, flags, words):
    result = fold(tmp_path, data, *flags)
    assert result.exit_code
    assert words in result.data["findings"][0]["message"]
    assert not (tmp_path / "out.pdf").exists()


def test_a_game_builds_with_a_pdf_as_its_rulebook(tmp_path):
    files = {"rules.pdf": foreign_pdf(4, 10)}
    project(tmp_path, [["Name"], ["A"]], CARD, "rulebook: {file: rules.pdf}", files)
    assert pnp("-C", tmp_path, "build").exit_code == 0
    book = pypdf.PdfReader(tmp_path / "output/g/rulebook.pdf")
    assert [page.extract_text().strip() for page in book.pages] == ["P1", "P2", "P3", "P4"]
    assert [entry.title for entry in book.outline] == [f"Part {n}" for n in (1, 2, 3, 4)]
    assert book.pages[2]["/Annots"][0].get_object()["/Rect"] == pytest.approx([80, 80, 120, 110])
    assert len(readback.sizes((tmp_path / "output/g/booklet.pdf").read_bytes())) == 2
    assert (
        "save the PDF with that bleed" in pnp("-C", tmp_path, "rulebook", "g", "--bleed", 5).output
    )


def test_a_books_colour_runs_into_its_bleed(tmp_path):
    settings = "rulebook: {bleed: 3, colors: {paper: '#ffff00'}}"
    project(tmp_path, [["Name"], ["A"]], CARD, settings, RULES)
    assert pnp("-C", tmp_path, "build").exit_code == 0
    pdf = (tmp_path / "output/g/rulebook.pdf").read_bytes()
    for number, trim in enumerate(readback.page_boxes(pdf, "TrimBox")):
        assert trim == pytest.approx((3 * MM, 3 * MM, *A5), abs=0.01)
        assert readback.pixels(pdf, number).getpixel((1, 1)) == (255, 255, 0)


def test_each_page_is_exported_as_a_picture(tmp_path):
    project(tmp_path, [["Name"], ["A"]], CARD, "rulebook: {colors: {paper: '#ffff00'}}", RULES)
    result = pnp("-C", tmp_path, "export", "g", "--to", "pages", "--dpi", 127, "--bleed", 3)
    assert result.exit_code == 0, result.output
    pictures = sorted((tmp_path / "output/g/pages").glob("*.png"))
    assert [path.name for path in pictures] == ["page-01.png", "page-02.png"]
    with Image.open(pictures[1]) as image:
        assert (image.size, image.getpixel((0, 0))[:3]) == ((770, 1080), (255, 255, 0))
