from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.colors import BLACK, WHITE
from pnp.faces import Face, Item, Piece, Shape
from pnp.findings import Place, PnpError
from pnp.geometry import Box, outline_bounds, rectangle
from pnp.press.options import SheetOptions
from pnp.press.sheets import impose
from pnp.units import CARD_SIZES, MM, PAPERS
from tests import readback
from tests.press.sample_faces import (
    A4,
    BACK,
    CLOSE,
    LETTER,
    POKER,
    behind,
    codes,
    deck,
    face,
    fonts,
    found,
    ink,
    mm,
    paired_corners,
    printed,
)

TAROT, MINI = CARD_SIZES["tarot"], CARD_SIZES["mini"]
PAPER_WHITE = (255, 255, 255)


def mixed():
    return (
        deck(4)
        + deck(3, POKER.swap_sides(), first=10)
        + deck(2, TAROT, first=20)
        + deck(11, mm(25, 25), first=30, disc=True)
        + deck(3, MINI, first=50, backs=False)
    )


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize("layout", ["fronts", "duplex"])
def test_poker_cards_go_nine_to_a_page_at_their_size(paper, layout):
    sheets, pdf = printed(deck(10), paper=paper, layout=layout)
    pages = found(pdf)
    assert [len(page) for page in pages] == ([9, 1] if layout == "fronts" else [9, 9, 1, 1])
    for card in (card for page in pages for card in page.values()):
        assert card.trim[2:] == pytest.approx((63.5 * MM, 88.9 * MM), abs=CLOSE)
    assert readback.sizes(pdf)[0] == pytest.approx(paper, abs=0.01)
    assert [f for f in sheets.findings if f.severity != "note"] == []


def test_cards_touch_in_reading_order_and_a_part_filled_page_keeps_the_grid():
    sheets, pdf = printed(deck(10))
    first, last = found(pdf)
    assert first[1].trim.right == pytest.approx(first[2].trim.x, abs=0.01)
    assert first[1].trim.bottom == pytest.approx(first[4].trim.y, abs=0.01)
    assert first[5].trim.center == pytest.approx(Box(0, 0, *A4).center, abs=0.01)
    assert last[10].trim == pytest.approx(first[1].trim)
    assert outline_bounds(sheets.cuts[0][5]) == pytest.approx(first[6].trim, abs=0.01)


def test_the_page_turns_when_more_fit():
    _, pdf = printed(deck(10, CARD_SIZES["bridge"]))
    assert readback.sizes(pdf) == [pytest.approx(A4.swap_sides(), abs=0.01)]
    assert all(card.matrix.a == 1 for card in found(pdf)[0].values())


@pytest.mark.parametrize(("size", "gap"), [(mm(70, 99), 0), (mm(68, 97), 3 * MM)])
def test_an_exact_fit_loses_no_column(size, gap):
    sheets, pdf = printed(deck(9, size), margin=0, gap=gap)
    assert [len(page) for page in found(pdf)] == [9]
    assert codes(sheets) == ["no-ruler"]


def test_copies_share_a_form_and_equal_pages_share_their_marks():
    sheets, pdf = printed([Piece("Pike", face(1), count=27), Piece("Out", face(2), count=0)])
    pages = [[form.number for form in page if not form.depth] for page in readback.forms(pdf)]
    assert len(pages) == 3
    assert pages[0] == pages[2]
    assert len(set(pages[0][:9])) == 1
    assert len({id(page.face.items[9].content) for page in sheets.document.pages}) == 1


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize("pieces", [deck(11), deck(13, POKER.swap_sides()), mixed()])
def test_every_back_lies_upright_behind_its_own_front(pieces, paper, flip):
    _, pdf = printed(pieces, paper=paper, layout="duplex", flip=flip)
    pages, page = found(pdf), readback.sizes(pdf)[0]
    assert readback.preferences(pdf)["Duplex"] == f"DuplexFlip{flip.title()}Edge"
    assert sum(map(len, pages[::2])) == len(pieces)
    assert sum(map(len, pages[1::2])) == sum(1 for piece in pieces if piece.back)
    for fronts, backs in zip(pages[::2], pages[1::2], strict=True):
        for number, back in backs.items():
            for ahead, corner in paired_corners(fronts[number - BACK], back):
                assert behind(ahead, page, flip) == pytest.approx(corner, abs=0.01)


def test_a_sheet_without_backs_keeps_its_back_page():
    _, pdf = printed(deck(9, backs=False) + deck(1, first=10), layout="duplex")
    assert [len(page) for page in found(pdf)] == [9, 0, 1, 1]
    assert "back of sheet 1 of 2" in readback.texts(pdf)[1]


@pytest.mark.parametrize(("paper", "drift"), [(A4, 1.9), (LETTER, 0.75)])
def test_duplex_tolerates_the_drift_that_it_claims(paper, drift):
    sheets, pdf = printed(deck(9), paper=paper, layout="duplex")
    assert f"may drift {drift} mm" in sheets.findings[-1].message
    image = readback.pixels(pdf, 1, 254)
    for number, back in found(pdf)[1].items():
        for corner in back.trim.grow((drift - 0.2) * MM).corners:
            assert readback.color_at(image, corner, 254) == ink(number)


@pytest.mark.parametrize(
    "options", [{}, {"gap": MM}, {"layout": "duplex"}, {"layout": "gutterfold"}]
)
def test_bleed_never_covers_a_neighbour(options):
    _, pdf = printed(mixed(), marks="none", **options)
    for index, page in enumerate(found(pdf)):
        image = readback.pixels(pdf, index, 144)
        for number, card in page.items():
            inside = card.trim.grow(-1.1)
            if card.size.width < 30 * MM:
                inside = card.trim.grow(-0.16 * card.size.width)
            crop = image.crop([round(2 * n) for n in (*inside[:2], inside.right, inside.bottom)])
            assert [color for _, color in crop.getcolors()] == [ink(number)]


def test_outer_bleed_stops_at_the_margin_and_at_the_end_of_what_is_drawn():
    _, pdf = printed(deck(9), paper=LETTER, marks="none")
    image, card = readback.pixels(pdf, 0, 254), found(pdf)[0][1].trim
    x, y = card.center
    spots = (x, 4.3 * MM), (x, 3.7 * MM), (card.x - 2.7 * MM, y), (card.x - 3.3 * MM, y)
    assert [readback.color_at(image, spot, 254) for spot in spots] == [ink(1), PAPER_WHITE] * 2


def test_a_bleed_spaces_the_cards_and_warns_when_they_have_less():
    sheets, pdf = printed(deck(2, bleed=MM), bleed=2 * MM)
    page = found(pdf)[0]
    assert page[2].trim.x - page[1].trim.right == pytest.approx(4 * MM, abs=0.01)
    assert codes(sheets) == ["short-bleed"]


@pytest.mark.parametrize("ground", [BLACK, WHITE])
def test_ticks_show_on_dark_and_light_cards_and_are_tiny(ground):
    trim = Box(0, 0, *POKER)
    card = Face(POKER, (Item(Shape(rectangle(trim), ground), trim),))
    sheets, pdf = printed([Piece("Plain", card, count=9)])
    image, middle = readback.pixels(pdf, 0, 288).convert("L"), outline_bounds(sheets.cuts[0][4])

    def contrast(box):
        darkest, lightest = image.crop(
            [round(4 * n) for n in (*box[:2], box.right, box.bottom)]
        ).getextrema()
        return lightest - darkest

    assert all(contrast(Box(*corner, 0, 0).grow(MM)) > 120 for corner in middle.corners)
    assert contrast(Box(middle.x + 1.3 * MM, middle.y - MM, 60 * MM, 20 * MM)) == 0


def test_round_tokens_get_a_gap_a_round_bleed_and_a_cut_line():
    _, pdf = printed(deck(20, mm(25, 25), disc=True))
    page, image = found(pdf)[0], readback.pixels(pdf, 0, 254)
    token = page[1].trim
    assert page[2].trim.x - token.right == pytest.approx(3 * MM, abs=0.01)
    assert readback.color_at(image, (token.x - MM, token.center[1]), 254) == ink(1)
    assert readback.color_at(image, (token.x + MM, token.y + MM), 254) == PAPER_WHITE
    assert readback.color_at(image, (token.x, token.center[1]), 254) != ink(1)


def test_sizes_share_a_page():
    pieces = deck(3) + deck(2, MINI, first=10) + deck(14, mm(20, 20), first=20, disc=True)
    assert [len(page) for page in found(printed(pieces)[1])] == [19]


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize("layout", ["fronts", "duplex", "gutterfold"])
def test_the_line_lies_clear_of_the_cards_within_the_margin(paper, layout):
    _, pdf = printed(deck(9), paper=paper, layout=layout)
    assert "Skirmish" in readback.texts(pdf)[0]
    assert "sheet 1 of" in readback.texts(pdf)[0]
    assert readback.preferences(pdf)["PrintScaling"] == "None"
    reach = Box(0, 0, *readback.sizes(pdf)[0]).grow(-4 * MM)
    for letters, cards in zip(readback.letters(pdf), found(pdf), strict=True):
        assert all(reach.contains(letter.box, 1) for letter in letters)
        assert not any(c.trim.overlap(letter.box) for c in cards.values() for letter in letters)


def test_the_ruler_is_true():
    _, pdf = printed(deck(1), marks="none")
    (lines,) = readback.lines(pdf)
    xs = {x for line in lines for x, _ in line.points}
    marks = {round((x - min(xs)) / MM, 1) for x in xs}
    assert marks == {*range(0, 55, 5), 12.7, 25.4, 38.1, 50.8}


def test_single_pages_have_boxes_and_backs_after_their_fronts():
    first, second = deck(2)
    sheets, pdf = printed([replace(first, count=2), second], layout="single", bleed=2 * MM)
    assert [list(page) for page in found(pdf)] == [[1], [501], [1], [501], [2], [502]]
    trim = Box(2 * MM, 2 * MM, *POKER)
    assert readback.page_boxes(pdf, "TrimBox") == [pytest.approx(trim, abs=0.01)] * 6
    assert readback.page_boxes(pdf, "BleedBox")[0] == pytest.approx(trim.grow(2 * MM), abs=0.01)
    assert found(pdf)[0][1].trim == pytest.approx(trim, abs=0.01)
    assert readback.color_at(readback.pixels(pdf), (0, 0)) == ink(1)
    assert codes(sheets) == []


def test_single_pages_warn_when_a_back_is_missing():
    sheets, _ = printed(deck(1) + deck(1, first=2, backs=False), layout="single")
    assert codes(sheets) == ["unpaired-pages"]


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize("pieces", [deck(5), deck(5, POKER.swap_sides()), deck(3, TAROT), mixed()])
def test_folding_a_gutterfold_puts_each_back_behind_its_front(pieces, paper):
    _, pdf = printed(pieces, paper=paper, layout="gutterfold")
    pairs = 0
    for page, lines in zip(found(pdf), readback.lines(pdf), strict=True):
        (((x0, y0), (x1, y1)),) = {line.points for line in lines if line.dashed}
        for number in (number for number in page if number > BACK):
            pairs += 1
            for (x, y), corner in paired_corners(page[number - BACK], page[number]):
                folded = (2 * x0 - x, y) if x0 == x1 else (x, y0 + y1 - y)
                assert folded == pytest.approx(corner, abs=0.01)
    assert pairs == sum(1 for piece in pieces if piece.back)


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("marks", ["corners", "silhouette"])
def test_backs_alone_match_fronts_printed_alone(flip, marks):
    fronts = printed(mixed(), marks=marks)[1]
    sheets, backs = printed(mixed(), layout="backs", flip=flip, marks=marks)
    page = readback.sizes(fronts)[0]
    assert "how-to-print" in codes(sheets)
    assert sum(map(len, found(backs))) == 20
    for one, other in zip(found(fronts), found(backs), strict=True):
        for number, back in other.items():
            for ahead, corner in paired_corners(one[number - BACK], back):
                assert behind(ahead, page, flip) == pytest.approx(corner, abs=0.01)


def test_a_card_that_crosses_the_margin_is_centred_with_a_warning():
    place = Place("cards.xlsx", cell="A2")
    sheets, pdf = printed([Piece("Map", face(1, mm(290, 205)), place=place)])
    assert (sheets.findings[0].code, sheets.findings[0].place) == ("crosses-margin", place)
    assert found(pdf)[0][1].trim.center == pytest.approx(
        Box(0, 0, *A4.swap_sides()).center, abs=0.01
    )


@pytest.mark.parametrize(
    ("pieces", "options", "code", "mend"),
    [
        ([], {}, "nothing-to-print", "quantity"),
        (deck(1, mm(220, 300)), {}, "too-large-for-paper", "--paper"),
        (deck(1, mm(190, 190)), {"layout": "gutterfold"}, "too-large-for-paper", "half a sheet"),
        (deck(1, mm(190, 280)), {"marks": "silhouette"}, "too-large-for-paper", "marks"),
        (deck(1, backs=False), {"layout": "duplex"}, "no-backs", "--layout fronts"),
        (deck(1), {"gap": -MM}, "bad-option", "--gap"),
        (deck(1), {"bleed": float("nan")}, "bad-option", "--bleed"),
        (deck(1), {"margin": 120 * MM}, "bad-option", "--margin"),
        (deck(1), {"layout": "single", "marks": "silhouette"}, "bad-option", "fronts"),
        ([Piece("Odd", face(1), face(2, MINI))], {}, "back-size", "same size"),
        ([Piece("Lots", face(1), count=10**9)], {}, "too-many-pieces", "Lots"),
    ],
)
def test_the_impossible_is_refused_with_its_mend(pieces, options, code, mend):
    with pytest.raises(PnpError) as refusal:
        printed(pieces, **options)
    assert codes(refusal.value) == [code]
    assert mend in str(refusal.value)


def test_the_same_input_gives_the_same_bytes():
    assert printed(mixed(), layout="duplex")[1] == printed(mixed(), layout="duplex")[1]


_SIDES = st.integers(12, 95)
_LENGTHS = st.none() | st.sampled_from([0, 0.5 * MM, 2 * MM, 5 * MM])


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.lists(st.tuples(_SIDES, _SIDES, st.integers(1, 20), st.booleans()), min_size=1, max_size=4),
    st.sampled_from([A4, LETTER, PAPERS["a3"].swap_sides()]),
    st.sampled_from(["fronts", "duplex", "gutterfold"]),
    _LENGTHS,
    _LENGTHS,
)
def test_any_mix_is_placed_whole_apart_and_within_the_margin(lots, paper, layout, gap, bleed):
    pieces = [replace(deck(1, mm(w, h), disc=disc)[0], count=n) for w, h, n, disc in lots]
    sheets = impose(pieces, SheetOptions(paper, layout, gap=gap, bleed=bleed), "Any", fonts())
    faces = {id(side) for piece in pieces for side in (piece.front, piece.back)}
    total = 0
    for page in sheets.document.pages:
        placed = [
            (i.bounds, outline_bounds(i.clips[0]))
            for i in page.face.items
            if id(i.content) in faces
        ]
        total += len(placed)
        assert placed
        for trim, shown in placed:
            assert shown.contains(trim, 0.01)
            assert page.face.trim.grow(-4 * MM).contains(shown, 0.01)
        for (one, one_shown), (other, other_shown) in combinations(placed, 2):
            assert not one_shown.overlap(other.grow(-0.01))
            assert not other_shown.overlap(one.grow(-0.01))
            assert not one.grow((gap or 0) - 0.01).overlap(other)
    assert total == sum(piece.count for piece in pieces) * (1 if layout == "fronts" else 2)
