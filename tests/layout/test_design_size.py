import pytest
from pytest import approx

from tests import readback
from tests.one_card import Printed, findings

RED, BLUE = (255, 0, 0), (0, 0, 255)
DESIGN = """
design_size: poker
layers:
  - {kind: rectangle, box: [5, 4, 53.5, 10], fill: red}
  - {kind: ellipse, box: [21.75, 30, 20, 20], fill: blue}
  - {kind: text, box: [5, 70, 53.5, 12], text: "{{ name }}", size: 10}
"""


@pytest.mark.parametrize(
    ("size", "width", "height"),
    [("tarot", 69.85, 120.65), ("square", 88.9, 88.9), ("mini", 44.45, 63.5), ("a4", 210, 297)],
)
def test_boxes_follow_each_axis_and_circles_and_type_scale_evenly(tmp_path, size, width, height):
    card, across, down = Printed(tmp_path, DESIGN, size), width / 63.5, height / 88.9
    even = min(across, down)
    assert card.colored(RED) == approx((5 * across, 4 * down, 53.5 * across, 10 * down), abs=0.25)
    circle = card.colored(BLUE)
    assert (*circle.center, *circle[2:]) == approx(
        (width / 2, 40 * down, *[20 * even] * 2), abs=0.3
    )
    assert card.word("Wolf").x == approx(5 * across, abs=0.05)
    assert readback.letters(card.pdf)[0][0].box.height == approx(10 * even, rel=0.01)
    assert card.codes == []


def test_percent_and_pixels(tmp_path):
    layers = """
    dpi: 150
    layers:
      - {kind: rectangle, box: ["10%", "75px", "80%", 12], fill: red}
      - kind: group
        box: [10, 40, 40, 20]
        layers: [{kind: rectangle, box: ["50%", "25%", "25%", "50%"], fill: blue}]
    """
    card = Printed(tmp_path, layers)
    assert card.colored(RED) == approx((6.35, 12.7, 50.8, 12), abs=0.2)
    assert card.colored(BLUE) == approx((30, 45, 10, 10), abs=0.2)


def test_an_anchor_keeps_the_distance_from_its_corner(tmp_path):
    badge = "{kind: rectangle, box: [50.5, 4, 9, 5], anchor: top right, fill: red}"
    card = Printed(tmp_path, f"design_size: poker\nlayers: [{badge}]", "square")
    assert card.colored(RED) == approx((88.9 - 13, 4, 9, 5), abs=0.2)


def test_type_is_not_scaled_below_the_templates_least(tmp_path):
    card = Printed(tmp_path, "min_size: 8\n" + DESIGN, "micro")
    assert readback.letters(card.pdf)[0][0].box.height == approx(8, rel=0.01)


@pytest.mark.parametrize(("size", "warned"), [("tarot", 1), ("square", 1), ("euro-poker", 0)])
def test_a_template_for_another_card_is_noticed(tmp_path, size, warned):
    found = findings(tmp_path, DESIGN.replace("design_size: poker", ""), ruleset=f"size: {size}")
    assert [code for code, _ in found] == ["wrong-design-size"] * warned
    assert all("design_size: poker" in message for _, message in found)
