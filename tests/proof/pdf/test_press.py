"""The press checks, on cards drawn in known inks."""

import pikepdf
import pytest
from PIL import Image
from reportlab.lib.colors import CMYKColor, CMYKColorSep

from tests.pdf_producers import new_canvas

RICH_BLACK = (0.6, 0.4, 0.4, 1)  # 240%


@pytest.fixture
def card(tmp_path):
    """Write a back and a front with 1/8 inch of bleed; `draw` adds to the front."""

    def write(draw=lambda canvas: None, inset=0, pages=2):
        canvas = new_canvas(tmp_path / "card.pdf", (198, 270))
        for number in range(pages):
            canvas.setTrimBox((9, 9, 189, 261))
            canvas.setFillColorCMYK(*RICH_BLACK)
            canvas.rect(inset, inset, 198 - 2 * inset, 270 - 2 * inset, 0, 1)
            canvas.setFillColorCMYK(0, 0, 0, 0)
            canvas.drawString(30, 200, "Draw two cards.")
            if number:
                draw(canvas)
            canvas.showPage()
        canvas.save()
        return tmp_path / "card.pdf"

    return write


def codes(findings):
    return [(finding["code"], finding["page"]) for finding in findings]


@pytest.mark.parametrize("purpose", ["drivethru", "press"])
def test_a_sound_card_passes(card, proof, purpose):
    assert proof(card(), "--for", purpose) == []


def test_cards_come_in_pairs_only_for_drivethru(card, proof):
    assert codes(proof(card(pages=3), "--for", "drivethru")) == [("page-count", 3)]
    assert proof(card(pages=3), "--for", "press") == []


def test_colour_that_stops_in_the_bleed(card, proof):
    [finding] = proof(card(inset=5), "--for", "press")
    assert (finding["code"], finding["pages"]) == ("short-bleed", [1, 2])
    assert proof(card(inset=5)) == []


def test_the_ink_limit_follows_the_purpose(card, proof):
    def draw(canvas):
        canvas.setFillColorCMYK(0.6, 0.6, 0.6, 1)
        canvas.rect(50, 50, 40, 40, 0, 1)

    [finding] = proof(card(draw), "--for", "drivethru")
    assert (finding["code"], finding["page"]) == ("ink-limit", 2)
    assert "280%" in finding["message"]
    assert proof(card(draw), "--for", "press") == []


@pytest.mark.parametrize(("ink", "found"), [(40, []), (230, [("ink-limit", 2)])])
def test_the_ink_in_a_cmyk_jpeg(card, proof, tmp_path, ink, found):
    Image.new("CMYK", (300, 300), (ink,) * 4).save(tmp_path / "art.jpg")
    pdf = card(lambda canvas: canvas.drawImage(str(tmp_path / "art.jpg"), 50, 50, 72, 72))
    assert codes(proof(pdf, "--for", "drivethru")) == found


def test_the_ink_in_a_gradient(card, proof):
    ends = CMYKColor(0, 0, 0, 0.5), CMYKColor(1, 1, 1, 1)
    pdf = card(lambda canvas: canvas.linearGradient(0, 0, 198, 0, ends))
    assert codes(proof(pdf, "--for", "press")) == [("ink-limit", 2)]


def test_only_small_text_must_keep_out_of_four_inks(card, proof):
    def write(size):
        def draw(canvas):
            canvas.setFillColorCMYK(*RICH_BLACK)
            canvas.setFontSize(size)
            canvas.drawString(30, 100, "Attack")

        return card(draw)

    assert codes(proof(write(8), "--for", "press")) == [("four-ink-text", 2)]
    assert proof(write(24), "--for", "press") == []


def test_a_die_line_is_no_hairline(card, proof):
    def draw(canvas):
        canvas.setStrokeColor(CMYKColorSep(0, 1, 0, 0, spotName="Die"))
        canvas.setLineWidth(0.1)
        canvas.circle(99, 100, 30)

    assert proof(card(draw), "--for", "press") == []


def test_pdf_x4_may_have_transparency_at_a_press(card, proof):
    def draw(canvas):
        canvas.setFillAlpha(0.5)
        canvas.rect(50, 50, 40, 40, 0, 1)

    path = card(draw)
    assert codes(proof(path, "--for", "press")) == [("transparency", 2)]
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        with pdf.open_metadata() as metadata:
            metadata["{http://www.npes.org/pdfx/ns/id/}GTS_PDFXVersion"] = "PDF/X-4"
        pdf.save(path)
    assert proof(path, "--for", "press") == []
    assert codes(proof(path, "--for", "drivethru")) == [("transparency", 2)]
