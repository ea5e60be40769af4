"""A user at the studio, for tests in a browser."""

import base64

from openpyxl import load_workbook

from pnp.editing.yaml_document import plain
from pnp.settings.yaml import read_yaml
from pnp.units import MM
from tests import readback
from tests.preview.conftest import CARD, expect
from tests.projects import pnp

TWO_BOXES = """\
  - {name: a, kind: rectangle, box: [10, 74, 8, 6], fill: red}  # mine
  - {name: b, kind: rectangle, box: [22, 76, 8, 4], fill: blue}
  - {name: c, kind: rectangle, box: [46, 72, 8, 8], fill: black}
"""
DROP = """([name, data, x, y]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
  const event = new DragEvent("drop", { dataTransfer, clientX: x, clientY: y, bubbles: true });
  document.elementFromPoint(x, y).dispatchEvent(event);
}"""


class Designer:
    """A user at the studio. Places are in mm on the card."""

    def __init__(self, page, preview):
        self.page, self.preview, self.root = page, preview, preview.root
        preview.write("templates/g/card.yaml", CARD + TWO_BOXES)
        page.goto(preview.start(editing=True))
        page.locator(".paper img").wait_for()
        page.get_by_role("button", name="Add text").wait_for()

    def spot(self, x, y):
        paper = self.page.locator(".paper").bounding_box()
        scale = paper["width"] / (63.5 + 6.35)
        return paper["x"] + (x + 3.175) * scale, paper["y"] + (y + 3.175) * scale

    def settle(self):
        expect(self.page.locator("body")).to_have_attribute("data-unsaved", "0")

    def click(self, x, y):
        self.page.mouse.click(*self.spot(x, y))

    def drag(self, start, end, key="Alt"):
        self.page.mouse.move(*self.spot(*start))
        self.page.keyboard.down(key)
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(*end), steps=4)
        self.page.mouse.up()
        self.page.keyboard.up(key)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def push(self, name):
        self.page.get_by_role("button", name=name).first.click()
        self.settle()

    def type(self, label, value):
        box = self.page.get_by_label(label, exact=True).locator("visible=true").first
        box.fill(value)
        box.press("Control+Enter")
        self.settle()

    def drop(self, name, data, at):
        self.page.evaluate(DROP, [name, base64.b64encode(data).decode(), *at])

    def go(self, view):
        self.page.locator("nav").get_by_text(view).click()

    def text(self, name="card.yaml"):
        return (self.root / "templates/g" / name).read_text(encoding="utf-8")

    def layers(self):
        return plain(read_yaml(self.text().encode(), ""))["layers"]

    def layer(self, name):
        return next(layer for layer in self.layers() if layer.get("name") == name)

    def rows(self):
        return list(load_workbook(self.root / "cards.xlsx").active.values)

    def printed(self, card="Card 1"):
        path = self.root / "card.pdf"
        result = pnp(
            "-C", self.root, "sheets", "g", "--layout", "single", "--only", card, "-o", path
        )
        assert result.exit_code == 0, result.output
        return path.read_bytes()

    def color(self, x, y, card="Card 1"):
        pdf = self.printed(card)
        trim = readback.page_boxes(pdf, "TrimBox")[0]
        return readback.color_at(readback.pixels(pdf), (trim.x + x * MM, trim.y + y * MM))
