import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.colors import parse_color
from pnp.findings import InputError
from pnp.geometry import (
    Box,
    bounds,
    ellipse,
    encloses,
    flatten,
    polygon,
    rectangle,
    rotation,
    translation,
)
from pnp.units import CARD_SIZES, MM, parse_length, parse_size

seeded = settings(derandomize=True, deadline=None, max_examples=60)
boxes = st.builds(Box, *[st.floats(-99, 99)] * 2, *[st.floats(1, 99)] * 2)


@pytest.mark.parametrize(
    ("text", "points"), [(25.4, 72), ("0.125in", 9), ("1/8 in", 9), ("9pt", 9), ("2.54cm", 72)]
)
def test_lengths(text, points):
    assert parse_length(text) == pytest.approx(points)


def test_sizes():
    poker = CARD_SIZES["poker"]
    assert parse_size("2.5x3.5in") == pytest.approx(poker)
    assert parse_size("Poker landscape") == poker.swap_sides()
    assert parse_size([63, "88mm"]) == pytest.approx((63 * MM, 88 * MM))
    with pytest.raises(InputError, match="inches"):
        parse_size([2.5, 3.5])


@seeded
@given(st.text("0123456789./-ex#rgb(), inmpt", max_size=12))
def test_parsers_give_finite_numbers_or_a_problem(text):
    for parse in parse_size, parse_color, lambda value: [parse_length(value)]:
        try:
            assert all(map(math.isfinite, parse(text)))
        except InputError as problem:
            assert problem.message


@seeded
@given(boxes, st.integers(1, 12), st.floats(0, 200))
def test_outlines_keep_to_their_box(box, sides, radius):
    for outline in rectangle(box, radius), ellipse(box), polygon(box, sides), polygon(box, 5, 0.4):
        assert box.contains(bounds(p for contour in flatten(outline) for p in contour), 1e-3)


@seeded
@given(boxes, st.floats(-360, 360))
def test_matrices_compose_in_order(box, angle):
    turn, shift = rotation(angle, box.center), translation(3, 4)
    assert turn.point(*box.center) == pytest.approx(box.center, abs=1e-6)
    assert turn.then(shift).point(1, 2) == pytest.approx(shift.point(*turn.point(1, 2)), abs=1e-6)


@seeded
@given(boxes, st.floats(-360, 360))
def test_an_outline_encloses_its_inside_but_not_its_hole(box, angle):
    turn, (x, y) = rotation(angle, box.center), box.center
    hole = Box(x - box.width / 4, y - box.height / 4, box.width / 2, box.height / 2)
    points = [turn.point(x + box.width * share, y) for share in (-0.6, -0.4, 0, 0.4, 0.6)]
    ring = turn.outline(ellipse(box) + rectangle(hole))
    assert encloses(ring, points).tolist() == [False, True, False, True, False]
