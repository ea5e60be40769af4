"""Rearranging layers that are stacked, repeated or inherited."""

import pytest

from pnp.units import MM

BASE = """\
layers:
  - {name: a, kind: rectangle, box: [5, 5, 9, 9], fill: red}
  - {name: b, kind: rectangle, box: [5, 25, 9, 9], fill: red}
  - {name: holder, kind: group, box: [20, 20, 30, 30], layers: []}
"""
STACK = """\
layers:
  - kind: stack
    box: [5, 5, 50, 20]
    direction: row
    panel: [{kind: rectangle, box: trim, fill: red}]
    layers:
      - {kind: text, text: x, width: fill}
      - kind: stack
        repeat: {each: 2, as: pip}
        min_width: 10
        layers: [{kind: text, text: "{{ pip }}"}]
"""


def change(preview, do, *layers, **what):
    return preview.edit("change-design", changes=[{"do": do, "layers": layers, **what}])


def extend(preview, *layers):
    preview.write("templates/g/base.yaml", BASE)
    lines = "".join(f"  - {layer}\n" for layer in layers)
    preview.write("templates/g/card.yaml", f"extends: base.yaml\nlayers:\n{lines}")


def square(name, more=""):
    return f"{{name: {name}, kind: rectangle, box: [1, 1, 5, 5], fill: red{more}}}"


def names(view):
    return [layer["settings"].get("name", {}).get("value") for layer in view["layers"]]


def test_a_layer_that_amends_another_is_duplicated_as_it_looks(preview):
    extend(preview, "{name: a, fill: blue}")
    copy = change(preview, "duplicate", "0")["layers"][-1]["settings"]
    assert (copy["name"]["value"], copy["fill"]["value"]) == ("a 2", "blue")
    assert (preview.root / "templates/g/base.yaml").read_text() == BASE


def test_an_amended_place_is_not_written_into_the_base(preview):
    extend(preview, "{name: a, box: [40, 60, 9, 9]}")
    assert "failed" in change(preview, "place", "0", parent="2")
    assert "failed" in change(preview, "stack", "0", "1")
    assert (preview.root / "templates/g/base.yaml").read_text() == BASE


def test_layers_among_inherited_ones_keep_their_order(preview):
    extend(preview, square("c", ", before: b"), square("d"))
    assert names(change(preview, "place", "4", below="1")) == ["a", "d", "c", "b", "holder"]
    assert names(change(preview, "group", "1", "2")) == ["a", None, "b", "holder"]


def test_grouping_in_a_stack_moves_nothing(preview):
    preview.write("templates/g/card.yaml", STACK)
    before = preview.edit("design")["layers"][0]["children"][2]["copies"]
    assert change(preview, "group", "0.1")["layers"][0]["children"][2]["copies"] == before
    assert "background" in change(preview, "group", "0.0")["failed"][0]["message"]


def test_a_stacked_layer_shrinks_below_its_least_size(preview):
    preview.write("templates/g/card.yaml", STACK)
    before = preview.edit("design")["layers"][0]["children"][2]["copies"][0]["box"]
    after = change(preview, "drag", "0.2", drag=[-3, 0, -6, 0, 0])["layers"][0]["children"][2]
    assert after["copies"][0]["box"][2] == pytest.approx(before[2] - 6, abs=0.05)


def test_a_layer_that_needs_its_repeat_says_so(preview):
    preview.write("templates/g/card.yaml", STACK)
    for answer in change(preview, "place", "0.2.0"), preview.edit("copy", layers=["0.2.0"]):
        assert "repeated stack" in answer["failed"][0]["message"]


def test_an_edit_to_a_design_that_has_gone_changes_no_other(preview):
    preview.write("templates/g/card.yaml", BASE)
    gone = {"target": "0-front:coin.yaml", "changes": [{"do": "delete", "layers": ["0"]}]}
    assert "failed" in preview.edit("change-design", **gone)
    assert (preview.root / "templates/g/card.yaml").read_text() == BASE


def test_a_layer_can_go_though_another_shares_its_value(preview):
    shared = BASE.replace("fill: red", "fill: &ink red", 1).replace("fill: red", "fill: *ink")
    preview.write("templates/g/card.yaml", shared)
    assert change(preview, "delete", "0")["layers"][0]["settings"]["fill"]["value"] == "red"


def test_the_duplicate_of_a_group_does_not_hide_behind_it(preview):
    preview.write("templates/g/card.yaml", BASE)
    change(preview, "group", "0", "1")
    copy = change(preview, "duplicate", "0")["layers"][1]["children"][0]
    assert copy["settings"]["box"]["value"] == [7, 7, 9, 9]


def test_an_edge_in_the_bleed_lands_where_it_is_dragged(preview):
    preview.write("templates/g/card.yaml", "layers: [{kind: rectangle, box: full, fill: red}]")
    inwards = 13.175 * MM  # the left edge, from the edge of the bleed
    change(preview, "drag", "0", drag=[inwards / 2, 0, -inwards, 0, 0])
    assert "inset: [0, 0, 0, 10]" in (preview.root / "templates/g/card.yaml").read_text("utf-8")
