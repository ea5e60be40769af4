"""Components from sheets, their outlines, and their reprints."""

import itertools
import re
from collections import Counter

import pytest
import shapely

from pnp.units import MM
from tests import readback
from tests.projects import pnp
from tests.whole_box import change, errors, sheets, word_counts

RULESET = "templates/g/ruleset.yaml"


def cut_polygons(root):
    """The straight-sided cuts of the first sheet, in mm."""
    text = sorted(root.glob("**/*-01.svg"))[0].read_text(encoding="utf-8")
    runs = [run for path in re.findall(r' d="([^"]+)"', text) for run in path.split("M")[1:]]
    numbers = [list(map(float, re.findall(r"-?[\d.]+", run))) for run in runs]
    return [shapely.Polygon(zip(n[::2], n[1::2], strict=True)) for n in numbers]


def test_each_row_prints_at_its_count(box):
    words = word_counts(sheets(box, "--component", "chits", "--layout", "duplex"))
    assert (words["Gold"], words["Gem"], words["Sword"]) == (14, 6, 0)


@pytest.mark.parametrize(
    ("file", "old", "new", "found"),
    [
        ("chits.csv", "Gem,5", "Gem,50", ("out-of-range", "chits.csv", "B3")),
        ("chits.csv", "1,7", "1,many", ("bad-quantity", "chits.csv", "C2")),
        ("chits.csv", "Gold,1,7\nGem,5,3", "", ("no-cards", RULESET, None)),
        ("sides.csv", "Crit,1", "Crit,2", ("bad-quantity", RULESET, None)),
        ("cells.csv", "Color", "Tint", ("unknown-name", "templates/g/board.yaml", None)),
        ("cells.csv", "f4", "G4", ("bad-value", "templates/g/board.yaml", None)),
    ],
)
def test_a_fault_in_a_components_sheet_stops_the_build(box, file, old, new, found):
    change(box, file, old, new)
    assert errors(box) == [found]


def test_a_die_has_each_side_and_a_standee_both(box):
    def initials(component):
        (letters,) = readback.letters(sheets(box, "--component", component))
        return Counter(text for text, _ in {(each.text, each.box) for each in letters})

    assert [initials("Dice")[letter] for letter in "HMC"] == [4, 6, 2]
    assert initials("Hero")["H"] == 4


def test_a_drawn_outline_is_cut_with_its_hole_and_bleeds_into_it(box):
    pdf = sheets(box, "--component", "Ring", "--cut-files")
    outer, hole = sorted(cut_polygons(box)[:2], key=lambda shape: -shape.area)
    assert (outer.area, hole.area) == pytest.approx((1400, 200), abs=0.1)
    image, (left, top, *_) = readback.pixels(pdf, dpi=200), outer.bounds

    def is_red(x, y):
        return readback.color_at(image, ((left + x) * MM, (top + y) * MM), 200) == (255, 0, 0)

    assert [is_red(30, 9.2), is_red(20, 20.8), is_red(30, 3), is_red(20, 25)] == [1, 1, 0, 0]


def test_hexagons_nest_to_save_a_sheet_and_never_overlap(box):
    change(box, RULESET, "share_cuts: true", "share_cuts: false")
    change(box, RULESET, "count: 30", "count: 36")
    pdf = sheets(box, "--component", "Tiles", "--cut-files")
    tiles = cut_polygons(box)
    assert (len(readback.sizes(pdf)), len(tiles)) == (1, 36)
    assert min(a.distance(b) for a, b in itertools.combinations(tiles, 2)) > 1


def test_a_grids_cells_are_filled_from_their_sheet(box):
    assert pnp("-C", box, "build").exit_code == 0
    pdf = (box / "output/g/board-whole.pdf").read_bytes()
    image, trim = readback.pixels(pdf), readback.page_boxes(pdf, "TrimBox")[0]
    assert trim[2:] == pytest.approx((400 * MM, 280 * MM), abs=0.01)
    spots = [(trim.x + x * MM, trim.y + y * MM) for x, y in ((110, 60), (350, 240), (50, 60))]
    colors = [readback.color_at(image, spot) for spot in spots]
    assert colors == [(255, 0, 0), (0, 0, 255), (255, 255, 255)]


def test_only_a_changed_component_is_reprinted(box):
    assert pnp("-C", box, "printed", "g").exit_code == 0
    change(box, "chits.csv", "Gem", "Ruby")
    words = word_counts(sheets(box, "--changed"))
    assert (words["Ruby"], words["Gold"], words["Tiles"], words["Sword"]) == (3, 0, 0, 0)


def test_a_board_alone_has_no_cut_files(box):
    result = pnp("-C", box, "sheets", "g", "--component", "Board", "--cut-files")
    assert (result.exit_code, "no cut files" in result.output) == (0, True)


def test_the_lidded_box_has_room_for_the_book_and_the_folded_board(box):
    result = pnp("-C", box, "box", "g", "--lid")
    inside = re.search(r"is (\d+) x (\d+) x (\d+) mm inside", result.output).groups()
    assert sorted(map(int, inside))[1:] >= [148, 210]
    words = word_counts((box / "output/g/box-with-lid.pdf").read_bytes())
    assert words["Lid:"] == words["Tray:"] == 1
