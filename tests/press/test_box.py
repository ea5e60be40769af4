import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.findings import PnpError
from pnp.geometry import Box, bounds, translation
from pnp.paint.pdf import render_pdf
from pnp.press.box import BoxSettings, front_size, make_tuck_box
from pnp.press.box_net import BoxDimensions, cut_edges, make_net
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml
from pnp.units import CARD_SIZES, MM, PAPERS
from tests import readback
from tests.press.sample_faces import A4, LETTER, POKER, codes, face, fonts, found, ink


def boxed(count, card=POKER, yaml="{}", title="Skirmish", **options):
    chosen = validate(BoxSettings, read_yaml(yaml.encode(), "ruleset.yaml"))
    return make_tuck_box(card, count, chosen, title=title, fonts=fonts(), **options)


def bend(panel):
    """The panel's quarter turn about its hinge, away from the printed side, as a 4 x 4 matrix."""
    start, end = (np.array([*point, 0]) for point in panel.hinge)
    x, y, _ = axis = (end - start) / np.linalg.norm(end - start)
    cross = np.array([[0, 0, y], [0, 0, -x], [-y, x, 0]])
    inward = np.sign((cross @ (np.array([*panel.box.center, 0]) - start))[2])
    matrix = np.eye(4)
    matrix[:3, :3] = np.outer(axis, axis) + inward * cross
    matrix[:3, 3] = start - matrix[:3, :3] @ start
    return matrix


def fold(parts):
    """The least and greatest corner of each panel in space, with each part glued to the last."""
    corners, start = {}, np.eye(4)
    for part in parts:
        moves = {}
        for panel in part:
            moves[panel.name] = moves[panel.parent] @ bend(panel) if panel.parent else start
            points = np.array([(x, y, 0, 1) for x, y in panel.points]) @ moves[panel.name].T
            corners[panel.name] = points[:, :3].min(0), points[:, :3].max(0)
        slide = np.eye(4)
        slide[0, 3] = part[-1].hinge[0][0]
        start = moves[part[-1].name] @ slide
    return corners


def assert_closed(parts, size):
    corners = fold(parts)
    least = np.min([low for low, _ in corners.values()], 0)
    most = np.max([high for _, high in corners.values()], 0)
    assert most - least == pytest.approx([size.depth, size.height, size.width])
    sides = set()
    for name in "left", "front", "right", "rear", "lid", "base":
        low, high = corners[name]
        (flat,) = np.flatnonzero(np.isclose(low, high))
        assert np.delete(high - low, flat) == pytest.approx(np.delete(most - least, flat))
        assert np.isclose(low[flat], [least[flat], most[flat]]).any()
        sides.add((flat, bool(np.isclose(low[flat], least[flat]))))
    assert len(sides) == 6
    under = {p.name: p.glued_to for part in parts for p in part if p.glued_to}
    assert len(under) == 3 + len(parts)
    under |= {"tongue": "front", "left flap": "lid", "right flap": "lid"}
    for flap, wall in under.items():
        assert (corners[flap][0] >= corners[wall][0] - 1e-6).all()
        assert (corners[flap][1] <= corners[wall][1] + 1e-6).all()


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(20, 130), st.integers(20, 150), st.integers(7, 170), st.sampled_from([1, 2, 4]))
def test_any_net_folds_into_a_closed_box(width, height, depth, count):
    size = BoxDimensions(width * MM, height * MM, depth * MM)
    parts = make_net(size, count)
    assert_closed(parts, size)
    for part in parts:
        assert not any(a.box.overlap(b.box) for a in part for b in part if a is not b)
        runs = [[(round(x, 3), round(y, 3)) for x, y in run] for run in cut_edges(part)]
        ends = [end for run in runs for end in (run[0], run[-1])]
        assert all(ends.count(end) % 2 == 0 for end in ends), "the cut doesn't close"


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize(
    ("count", "sleeved", "pieces"),
    [(1, False, 1), (54, False, 1), (165, False, 2), (165, True, 2), (450, False, 4)],
)
def test_the_printed_box_holds_the_deck(paper, count, sleeved, pieces):
    box = boxed(count, yaml=f"sleeved: {sleeved}", paper=paper)
    assert len(box.parts) == pieces
    assert_closed(box.parts, box.size)
    deck = (66, 91, count * 0.53) if sleeved else (63.5, 88.9, count * 0.305)
    assert all(1 < side / MM - held < 7 for side, held in zip(box.size, deck, strict=True))
    assert not [finding for finding in box.findings if finding.severity != "note"]
    pdf = render_pdf(box.document)
    lines = [line for page in readback.lines(pdf) for line in page]
    scores = sorted(math.dist(*line.points) for line in lines if line.dashed)
    hinges = sorted(math.dist(*p.hinge) for part in box.parts for p in part if p.hinge)
    assert scores == pytest.approx(hinges, abs=0.02)
    reach = Box(0, 0, *readback.sizes(pdf)[0]).grow(-4 * MM)
    assert all(reach.contains(bounds(line.points), 0.01) for line in lines)
    assert "Score the dashed lines" in " ".join(" ".join(readback.texts(pdf)).split())


def test_the_box_wears_the_card_back_and_its_colour():
    chosen = BoxSettings()
    box = boxed(54, back=face(2), front=face(1, front_size(POKER, chosen), bleed=0))
    pdf = render_pdf(box.document)
    (page,), image = found(pdf), readback.pixels(pdf)
    assert page[1].size == pytest.approx(box.size[:2], abs=0.01)
    assert page[2].trim[2:] == pytest.approx(POKER, abs=0.01)
    on_the_spine = translation(-2 * MM, 0).then(page[1].matrix).point(0, 4 * MM)
    assert readback.color_at(image, on_the_spine) == ink(1)
    assert readback.color_at(image, page[2].trim.center) == ink(2)
    assert readback.texts(pdf)[0].count("Skirmish") == 4  # two spines, the lid and the ruler's line
    assert "54 cards" in readback.texts(pdf)[0]


def test_a_deck_too_deep_for_the_paper_is_shared_between_boxes():
    box = boxed(700)
    assert codes(box)[0] == "several-boxes"
    assert "holds 350; print it 2 times" in box.findings[0].message


def test_a_title_that_no_font_has_gets_a_warning():
    assert "missing-glyph" in codes(boxed(54, title="Skirmish \U0010fffd"))


@pytest.mark.parametrize(
    ("options", "code", "line"),
    [
        ({"count": 0}, "nothing-to-print", None),
        (
            {"count": 9, "card": CARD_SIZES["jumbo"], "paper": PAPERS["a6"]},
            "too-large-for-paper",
            None,
        ),
        ({"count": 9, "yaml": "sleeved: true\nthickness: 30"}, "bad-value", 2),
        ({"count": 9, "yaml": "sleeved: true\nfont: Nonesuch Gothic"}, "missing-font", 2),
    ],
)
def test_the_impossible_is_refused(options, code, line):
    with pytest.raises(PnpError) as refusal:
        boxed(**options)
    assert [(f.code, f.place.line) for f in refusal.value.findings] == [(code, line)]
