"""Proofing a dropped PDF in the studio, and seeing cards in a press's inks."""

import io

from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from tests.preview.conftest import expect
from tests.preview.designer import Designer


def test_a_dropped_pdf_is_proofed_and_not_kept(page, preview):
    user, canvas = Designer(page, preview), Canvas(stream := io.BytesIO())
    canvas.setFontSize(3)
    canvas.drawString(100, 400, "Draw a card")
    canvas.save()
    user.go("Print")
    page.get_by_role("button", name="Proof a PDF").wait_for()
    user.drop("My rules.pdf", stream.getvalue(), (800, 400))
    made = page.locator("#made")
    expect(made).to_contain_text("My rules.pdf: checked 1 page")
    expect(made).to_contain_text("3.0 pt")
    assert [path.name for path in user.root.rglob("*.pdf")] == ["pdf-proof.pdf"]


def test_press_inks_dull_a_colour_that_they_cannot_reach(page, preview):
    user = Designer(page, preview)
    preview.write("templates/g/card.yaml", "layers: [{kind: rectangle, box: full, fill: lime}]")
    user.go("Cards")
    page.get_by_role("button", name="Press inks").click()
    address = page.locator("#view-cards img[src$='?press']").first.get_attribute("src")

    def color(path):
        return Image.open(io.BytesIO(preview.request(path).data)).getpixel((20, 20))

    assert color(address.removesuffix("?press"))[1] > 250
    assert 120 < color(address)[1] < 215
