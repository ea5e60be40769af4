import io
import re
from collections import Counter

import pytest
from PIL import Image

from pnp.jobs.changed_sheets import make_changed_sheets
from pnp.jobs.printed import record_printed
from pnp.project.workspace import Workspace
from tests import readback
from tests.projects import project, write

CARD = """
    layers:
      - {kind: frame, box: full, fill: "#eeeeff"}
      - {kind: text, box: [5, 5, 50, 8], text: "{{ name }}", color: "{{ inks.title }}"}
      - {kind: image, box: [5, 15, 20, 20], src: "{{ art }}"}
      - {kind: text, box: [5, 40, 50, 20], text: "<{{ text }}>"}
      - {kind: text, box: [5, 78, 50, 6], text: "{{ number }}/{{ set_size }} v{{ game.version }}"}
"""
RULESET = 'version: "0.1"\nback: back.yaml\ntables: {inks: {title: navy}}\n'
ROWS = (
    ("Name", "Qty", "Text", "Art", "Notes"),
    ("Ash", 3, "alpha", "ash.png", None),
    ("Elm", 2, "beta", None, "strong"),
    ("Oak", 1, "gamma", None, None),
)


def png(color):
    Image.new("RGB", (8, 8), color).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


class PrintedGame:
    """A game that has been printed, and the ways to change it."""

    def __init__(self, root, rows, card, ruleset, files):
        self.root, self.rows = root, [list(row) for row in rows]
        back = "layers: [{kind: frame, box: full, fill: navy}]"
        own = {"templates/g/back.yaml": back, "art/ash.png": png("red"), **files}
        project(root, self.rows, card, ruleset, own)
        self.record = root / "templates/g/printed.yaml"
        self.pdf = root / "output/g/changed.pdf"
        assert record_printed(Workspace(root).game("g")).ok

    def save(self, rows=None):
        write(self.root, {"cards.xlsx": rows or self.rows})

    def set(self, row, column, value):
        self.rows[row][self.rows[0].index(column)] = value
        self.save()

    def edit(self, name, old, new):
        path = self.root / "templates/g" / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def paint(self, name, color):
        write(self.root, {f"art/{name}": png(color)})

    def reprint(self, **options):
        """The cards in the PDF, counted by their text; and those to pull, by name."""
        self.report = make_changed_sheets(Workspace(self.root).game("g"), **options)
        assert self.report.ok
        self.text = "".join(readback.texts(self.pdf.read_bytes())) if self.pdf.exists() else ""
        pulled = Counter()
        for card in self.report.data["pull"]:
            pulled[card["name"]] += card["count"]
        return Counter(re.findall(r"<(.*?)>", self.text)), pulled


@pytest.fixture
def start(tmp_path):
    def begin(rows=ROWS, card=CARD, ruleset=RULESET, files=None):
        return PrintedGame(tmp_path, rows, card, ruleset, files or {})

    return begin


@pytest.fixture
def game(start):
    return start()
