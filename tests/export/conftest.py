import pytest
from PIL import Image

from tests.projects import project

CARD = """
layers:
  - {kind: frame, box: full, fill: "{{ color }}"}
  - {kind: text, box: [4, 4, 20, 6], text: "{{ name }}", size: 8, min_size: 1}
"""
BACK = 'layers: [{kind: frame, box: full, fill: "{{ behind }}"}]'


@pytest.fixture
def game(tmp_path):
    """Makes the game `g` from rows of name, quantity, front colour and back colour."""

    def make(rows, ruleset="back: back.yaml", card=CARD, files=None):
        table = [["Name", "Qty", "Color", "Behind"], *rows]
        return project(
            tmp_path, table, card, ruleset, {"templates/g/back.yaml": BACK, **(files or {})}
        )

    return make


@pytest.fixture
def picture():
    def read(path):
        with Image.open(path) as image:
            return image.copy()

    return read
