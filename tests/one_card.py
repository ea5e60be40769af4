"""Print a template's first card on a page of its own size, and read it back in mm."""

from pnp.geometry import Box
from pnp.paint.document import Document, Page
from pnp.paint.pdf import render_pdf
from pnp.project.workspace import Workspace
from pnp.units import MM
from tests import readback
from tests.projects import pnp, project

WOLF = [["Name", "Text", "Flavour"], ["Wolf", "It bites.", None]]


class Printed:
    def __init__(self, root, template, size="poker", rows=WOLF, files=None, ruleset=""):
        self.root = project(root, rows, template, f"size: {size}\n{ruleset}", files)
        self.faces = [piece.front for piece in Workspace(root).game("g").faces.cards()]
        self.pdf = render_pdf(Document("", tuple(map(Page, self.faces))))
        self.codes = [flaw.finding.code for face in self.faces for flaw in face.flaws]

    def word(self, text, page=0):
        [box] = [word.box for word in readback.words(self.pdf)[page] if word.text == text]
        return Box(*(side / MM for side in box))

    def colored(self, color, page=0, dpi=254):
        """The box round everything in this colour, to a tenth of a mm; None if there is none."""
        import numpy as np

        pixels = np.asarray(readback.pixels(self.pdf, page, dpi)).astype(int)
        ys, xs = np.nonzero(np.abs(pixels - color).max(axis=2) < 40)
        if not len(xs):
            return None
        edges = xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1
        return Box(*(float(edge) * 25.4 / dpi for edge in edges))

    def color_at(self, x, y):
        return readback.color_at(readback.pixels(self.pdf), (x * MM, y * MM))

    def proof(self):
        return [f["code"] for f in pnp("-C", self.root, "proof", "g", "--json").data["findings"]]


def findings(root, template, files=None, ruleset=""):
    project(root, WOLF, template, ruleset, files)
    found = pnp("-C", root, "sheets", "g", "--json").data["findings"]
    return [(f["code"], f["message"]) for f in found if f["severity"] != "note"]
