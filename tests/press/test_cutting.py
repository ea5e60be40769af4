import math
import re
from xml.etree import ElementTree

import pytest

from pnp.geometry import Box, bounds
from pnp.press.cutting import make_cut_files
from pnp.press.options import Calibration
from pnp.units import MM
from tests import readback
from tests.press.sample_faces import A4, LETTER, deck, found, mm, printed


def svg_paths(data):
    paths = [
        [float(n) * MM for n in re.findall(r"[-\d.]+", p.get("d"))]
        for p in ElementTree.fromstring(data)
    ]
    return [list(zip(numbers[::2], numbers[1::2], strict=True)) for numbers in paths]


def dxf_paths(data, height, layer="CUT"):
    rows, entities = data.decode("ascii").splitlines(), []
    for code, value in zip(map(int, rows[::2]), rows[1::2], strict=True):
        if code == 0:
            entities.append({})
        entities[-1][code] = value
    assert entities[-1] == {0: "EOF"}
    paths = []
    for entity in (entity for entity in entities if entity.get(8) == layer):
        if entity[0] == "POLYLINE":
            assert entity[70] == "1", "not closed"
            paths.append([])
        elif entity[0] == "VERTEX":
            paths[-1].append((float(entity[10]) * MM, height - float(entity[20]) * MM))
    return paths


@pytest.mark.parametrize("calibration", [None, Calibration(MM)])
def test_cut_paths_lie_on_the_printed_pieces(calibration):
    pieces = deck(10) + deck(3, mm(25, 25), first=20, disc=True)
    sheets, pdf = printed(pieces, layout="duplex", marks="silhouette", calibration=calibration)
    files, page = make_cut_files(sheets, "cards"), readback.sizes(pdf)[0]
    assert list(files) == [f"cards-cut-0{n}.{kind}" for n in (1, 2) for kind in ("svg", "dxf")]
    for number, cards in enumerate(found(pdf)[::2], 1):
        svg, dxf = (files[f"cards-cut-0{number}.{kind}"] for kind in ("svg", "dxf"))
        assert ElementTree.fromstring(svg).get("width") == f"{page.width / MM:.0f}mm"
        assert bounds(*dxf_paths(dxf, page.height, "PAPER")) == pytest.approx(
            (0, 0, *page), abs=0.01
        )
        trims = [pytest.approx(card.trim, abs=0.02) for card in cards.values()]
        assert [bounds(path) for path in svg_paths(svg)] == trims
        assert [bounds(path) for path in dxf_paths(dxf, page.height)] == trims


def test_corners_are_round_and_a_disc_is_a_circle():
    sheets, _ = printed(deck(1) + deck(1, mm(25, 25), first=2, disc=True))
    card, disc = dxf_paths(make_cut_files(sheets, "x")["x-cut-01.dxf"], sheets.sizes[0].height)
    for corner in bounds(card).corners:
        nearest = min(math.dist(corner, point) for point in card)
        assert nearest == pytest.approx(3 * MM * (math.sqrt(2) - 1), abs=0.03)
    assert {round(math.dist(bounds(disc).center, point) / MM, 1) for point in disc} == {12.5}


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize("pieces", [deck(9), deck(150, mm(15, 15))])
def test_registration_marks_stand_alone_in_white_paper(paper, pieces):
    _, pdf = printed(pieces, paper=paper, marks="silhouette")
    image = readback.pixels(pdf, 0, 508).convert("L").point(lambda value: 255 * (value < 128))
    width, height = (side / MM for side in readback.sizes(pdf)[0])
    for mark in (
        Box(9.75, 9.75, 5.5, 5.5),
        Box(width - 30, 9.75, 20.25, 0.5),
        Box(width - 10.25, 9.75, 0.5, 20.25),
        Box(9.75, height - 10.25, 20.25, 0.5),
        Box(9.75, height - 30, 0.5, 20.25),
    ):
        solid, around = (
            image.crop([round(20 * n) for n in (*box[:2], box.right, box.bottom)]).histogram()[255]
            / 4
            for box in (mark.grow(-0.1), mark.grow(2.8))
        )
        assert solid == pytest.approx(100 * (mark.width - 0.2) * (mark.height - 0.2), rel=0.02)
        assert around < 100 * (mark.width + 0.15) * (mark.height + 0.15) + 200
