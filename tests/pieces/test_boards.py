"""Boards that are larger than the paper."""

import itertools
import math
import random

import pytest
import shapely
from PIL import Image

from pnp.units import MM, PAPERS
from tests import readback
from tests.projects import write
from tests.whole_box import sheets

BOARD = "layers: [{kind: rectangle, box: full, fill: red}]"
DPI = 127  # five pixels to a millimetre


def inked_box(image):
    """The part of a page that is solid red, in mm."""
    red, green, _ = image.split()
    solid = Image.composite(red, Image.new("L", image.size), green.point(lambda v: 255 * (v < 30)))
    return shapely.box(*(n / 5 for n in solid.point(lambda v: 255 * (v > 225)).getbbox()))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("seed", range(6))
def test_the_tiles_cover_the_board_exactly_at_full_size(tmp_path, paper, seed):
    chance = random.Random(seed)
    width, height = chance.sample([chance.randint(300, 700), chance.randint(60, 560)], 2)
    ruleset = f"cards: c.csv\ncomponents: [{{name: Map, size: [{width}, {height}], front: b.yaml}}]"
    files = {"templates/g/ruleset.yaml": ruleset, "templates/g/b.yaml": BOARD, "c.csv": "Name\nA"}
    write(tmp_path, files)
    pdf = sheets(tmp_path, "--component", "Map", "--paper", paper)
    *pages, _map = readback.forms(pdf)
    parts = []
    for number, forms in enumerate(pages):
        assert sorted(readback.sizes(pdf)[number]) == pytest.approx(sorted(PAPERS[paper]), abs=0.01)
        board = max(forms, key=lambda form: form.bbox.width * form.bbox.height)
        assert [abs(n) for n in board.matrix[:4]] == pytest.approx([1, 0, 0, 1])
        placed = board.matrix.box(board.bbox)
        left, top = (
            middle / MM - side / 2
            for middle, side in zip(placed.center, (width, height), strict=True)
        )
        shown = inked_box(readback.pixels(pdf, number, DPI))
        assert min(shown.bounds[:2]) > 2.5  # where a printer can print
        parts.append(shapely.affinity.translate(shown, -left, -top))
    whole = shapely.box(0, 0, width, height)
    assert shapely.union_all(parts).buffer(0.3).covers(whole)
    assert whole.buffer(2, join_style="mitre").covers(shapely.union_all(parts))
    for one, other in itertools.combinations(parts, 2):  # only the joints are printed twice
        assert one.intersection(other).buffer(-3.5).is_empty
    short, long = (side / MM - 20 for side in sorted(PAPERS[paper]))
    plainly = min(
        math.ceil(width / a) * math.ceil(height / b) for a, b in ((short, long), (long, short))
    )
    assert len(pages) <= plainly
