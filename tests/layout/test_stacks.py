import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from pnp.layout.stack_sharing import Need, share_length
from tests.one_card import Printed, findings

RED, BLUE, GREEN = (255, 0, 0), (0, 0, 255), (0, 255, 0)
ROWS = [["Name", "Text"], ["Long", "It bites. " * 20], ["Short", "Grr"], ["Blank", None]]


def test_a_layer_takes_its_size_or_what_is_left(tmp_path):
    template = """
    layers:
      - kind: stack
        box: [5, 4, 53.5, 10]
        direction: row
        gap: 1
        layers:
          - {kind: rectangle, width: 10, height: 4, fill: red}
          - {kind: text, text: "{{ flavour }}"}
          - {kind: rectangle, width: fill, fill: blue}
          - {kind: rectangle, repeat: 2, width: 5, fill: lime}
    """
    card = Printed(tmp_path, template)
    assert card.colored(RED) == approx((5, 7, 10, 4), abs=0.2)
    assert card.colored(BLUE) == approx((16, 4, 30.5, 10), abs=0.2)
    assert card.colored(GREEN) == approx((47.5, 4, 11, 10), abs=0.2)


def test_a_panel_grows_with_its_text_and_goes_without_it(tmp_path):
    template = """
    layers:
      - kind: stack
        box: [5, 5, 53.5, 78]
        gap: 2
        layers:
          - {kind: rectangle, fill: blue}
          - kind: stack
            padding: 2
            panel: {kind: rectangle, fill: red}
            layers: [{kind: text, text: "{{ text }}"}]
    """
    card = Printed(tmp_path, template, rows=ROWS)
    long, short = card.colored(RED, 0), card.colored(RED, 1)
    assert (long.bottom, short.bottom) == approx((83, 83), abs=0.2)
    assert short.height == approx(4 + 9 * 1.18 * 25.4 / 72, abs=0.2)
    assert long.height > short.height + 10
    assert short.contains(card.word("Grr", 1))
    assert card.colored(BLUE, 0).bottom == approx(long.y - 2, abs=0.2)
    assert card.colored(RED, 2) is None
    assert card.colored(BLUE, 2).height == approx(78, abs=0.2)


def test_a_stack_in_a_row_is_as_wide_as_its_text(tmp_path):
    template = """
    layers:
      - kind: stack
        box: [5, 5, 53.5, 10]
        direction: row
        align: right
        layers:
          - kind: stack
            padding: 1
            panel: {kind: rectangle, fill: red}
            layers: [{kind: text, text: "{{ text }}", min_size: 4}]
    """
    card = Printed(tmp_path, template)
    panel = card.colored(RED)
    edges = card.word("It").x - 1, card.word("bites.").right + 1
    assert (panel.x, panel.right) == approx(edges, abs=0.2)
    assert panel.right == approx(58.5, abs=0.2)


def test_extends_reaches_a_layer_inside_a_stack(tmp_path):
    base = "layers: [{kind: stack, box: trim, layers: [{name: bar, kind: rectangle, height: 9}]}]"
    child = "extends: base.yaml\nlayers: [{name: bar, fill: red}]"
    card = Printed(tmp_path, child, files={"templates/g/base.yaml": base})
    assert card.colored(RED) == approx((0, 0, 63.5, 9), abs=0.2)


@pytest.mark.parametrize(
    ("layers", "code", "words"),
    [
        ("{kind: rectangle, height: 8, repeat: 3}", "no-room", "24.0 mm high"),
        ("{kind: text, text: x, height: 1}", "text-overflow", "doesn't fit"),
        ("{kind: rectangle, height: 20}, {kind: icon, src: fire, height: fill}", "no-room", "icon"),
        ("{kind: rectangle, height: lots}", "bad-value", "fill or auto"),
        ("{kind: icon, src: fire, repeat: {each: 2, step: [1, 1]}}", "bad-value", "gap"),
    ],
)
def test_what_does_not_fit_is_an_error(tmp_path, layers, code, words):
    template = f"layers: [{{kind: stack, box: [5, 5, 50, 20], layers: [{layers}]}}]"
    [(found, message)] = findings(tmp_path, template)
    assert found == code
    assert words in message


def test_a_stacks_keys_are_refused_outside_one(tmp_path):
    found = findings(tmp_path, "layers: [{kind: rectangle, width: 5}]")
    assert {code for code, _ in found} == {"missing-key", "unknown-key"}


LENGTHS = st.lists(st.floats(0, 100), min_size=3, max_size=3).map(sorted)
NEEDS = st.builds(lambda three, fills: Need(*three[::-1], fills), LENGTHS, st.booleans())


@settings(derandomize=True, deadline=None)
@given(st.lists(NEEDS, min_size=1, max_size=6), st.floats(0, 400))
def test_shares_keep_their_floors_and_stay_in_the_room(needs, room):
    lengths = share_length(needs, room)
    assert all(length >= need.floor - 1e-9 for length, need in zip(lengths, needs, strict=True))
    most = max(room, sum(need.floor for need in needs))
    assert sum(lengths) <= most + 1e-6
    if any(need.fills for need in needs):
        assert sum(lengths) == approx(most)
