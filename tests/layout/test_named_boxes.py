import math

import pytest
from pytest import approx

from tests import readback
from tests.one_card import Printed, findings

RED, BLUE = (255, 0, 0), (0, 0, 255)
TEMPLATE = """
layers:
  - {kind: rectangle, box: frame#title, fill: blue}
  - {name: frame, kind: image, box: trim, src: frame.svg, hide: title}
"""


def svg(body):
    return {
        "art/frame.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="63.5mm" height="88.9mm" '
        'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" viewBox="10 0 635 889">'
        f'<circle cx="300" cy="800" r="9"/>{body}</svg>'
    }


@pytest.mark.parametrize(
    "body",
    [
        '<rect id="title" x="60" y="100" width="400" height="80" fill="red"/>',
        '<rect inkscape:label="Title" x="60" y="100" width="400" height="80" style="fill:red"/>',
        '<g transform="translate(60 100)"><g transform="scale(2)">'
        '<rect id="title" width="200" height="40" fill="red"/></g></g>',
        '<rect id="title" x="100" y="-460" width="80" height="400" fill="red" '
        'transform="rotate(90)"/>',
        '<g id="title"><path d="M60 100h400v80z" fill="red"/></g>',
    ],
)
def test_a_shape_gives_its_box_and_is_hidden(tmp_path, body):
    card = Printed(tmp_path, TEMPLATE, files=svg(body))
    assert card.colored(BLUE) == approx((5, 10, 40, 8), abs=0.2)
    assert card.colored(RED) is None
    assert card.codes == []


def test_text_turns_with_its_shape(tmp_path):
    body = '<rect id="title" x="200" y="100" width="300" height="80" transform="rotate(20)"/>'
    template = TEMPLATE.replace("rectangle", "text").replace("fill: blue", "text: Wolf")
    matrix = readback.letters(Printed(tmp_path, template, files=svg(body)).pdf)[0][0].matrix
    assert math.degrees(math.atan2(matrix.b, matrix.a)) == approx(20, abs=0.1)


def test_a_layers_box_is_found_across_groups(tmp_path):
    template = """
    layers:
      - kind: group
        box: [20, 30, 40, 40]
        layers: [{kind: rectangle, box: badge, inset: 1, fill: blue}]
      - kind: group
        box: [5, 5, 30, 30]
        layers: [{name: badge, kind: rectangle, box: [2, 3, 10, 8], stroke: red}]
    """
    assert Printed(tmp_path, template).colored(BLUE) == approx((8, 9, 8, 6), abs=0.2)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('<rect id="titel" width="9" height="9"/>', "did you mean titel"),
        ('<text id="title">x</text>', "draw a rectangle"),
        ('<rect inkscape:label="title" width="9" height="9"/>' * 2, "2 shapes named"),
    ],
)
def test_a_shape_that_cannot_be_used(tmp_path, body, words):
    [(code, message)] = findings(tmp_path, TEMPLATE.replace(", hide: title", ""), svg(body))
    assert code == "unknown-shape"
    assert words in message


def test_text_whose_layer_is_left_out_is_not_dropped(tmp_path):
    template = """
    layers:
      - {name: badge, kind: ellipse, box: [5, 5, 20, 20], when: flavour}
      - {kind: text, box: badge, text: "{{ name }}"}
      - {kind: text, box: badge, text: "{{ flavour }}"}
    """
    assert [code for code, _ in findings(tmp_path, template)] == ["unknown-layer"]


def test_layers_that_name_each_other(tmp_path):
    template = """
    layers:
      - {name: a, kind: rectangle, box: b}
      - {name: b, kind: rectangle, box: a}
    """
    assert [code for code, _ in findings(tmp_path, template)] == ["bad-value"]
