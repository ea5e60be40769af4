import pytest

from pnp.findings import PnpError
from pnp.geometry import Box, Matrix, rotation
from pnp.paint.pdf import render_pdf
from pnp.press.booklet import impose_booklet
from pnp.units import MM, PAPERS
from tests import readback
from tests.press.sample_faces import A4, LETTER, face, fonts, found, ink, mm

A5 = PAPERS["a5"]


def stitched(count, size=A5, paper=A4, **options):
    pages = [face(number, size) for number in range(1, count + 1)]
    document, findings = impose_booklet(pages, paper, title="Rules", fonts=fonts(), **options)
    return render_pdf(document), [finding.code for finding in findings]


def folded(pdf, flip):
    """The pages that a reader turns, None for a blank, from landscape sheets nested in order."""
    sheet, sides = Box(0, 0, *readback.sizes(pdf)[0]), found(pdf)

    def halves(side, view):
        pages = [None, None]
        for number, page in side.items():
            seen = page.matrix.then(view)
            assert seen.a > 0 and seen.d > 0, "upside down"
            pages[seen.box(Box(0, 0, *page.size)).center[0] > sheet.center[0]] = number
        return pages

    # A reader turns the sheet about its short edge, which inverts a back printed for the long.
    inside = Matrix() if flip == "short" else rotation(180, sheet.center)
    book = []
    for outer, inner in reversed(list(zip(sides[::2], sides[1::2], strict=True))):
        (last, first), (second, before_last) = halves(outer, Matrix()), halves(inner, inside)
        book = [first, second, *book, before_last, last]
    return book


@pytest.mark.parametrize("flip", ["long", "short"])
def test_folding_finds_the_pages_in_order_with_the_back_cover_last(flip):
    for count in range(1, 41):
        pdf, _ = stitched(count, flip=flip, back_cover=True)
        blanks = [None] * (-count % 4)
        assert folded(pdf, flip) == (
            [*range(1, count), *blanks, count] if count > 1 else [1, *blanks]
        )
    assert readback.preferences(pdf)["Duplex"] == f"DuplexFlip{flip.title()}Edge"


def test_without_a_back_cover_the_blanks_come_last():
    assert folded(stitched(5)[0], "short") == [1, 2, 3, 4, 5, None, None, None]


@pytest.mark.parametrize(("size", "paper"), [(A5, A4), (PAPERS["half-letter"], LETTER)])
def test_half_size_pages_are_not_scaled_and_meet_at_the_fold(size, paper):
    pdf, codes = stitched(4, size, paper)
    cover = found(pdf)[0]
    assert cover[1].trim[2:] == pytest.approx(size, abs=0.01)
    assert (cover[4].trim.right, cover[1].trim.x) == pytest.approx([paper.height / 2] * 2, abs=0.01)
    assert codes == ["how-to-print"]
    outside, inside = ([line for line in side if line.dashed] for side in readback.lines(pdf))
    assert not outside
    assert {round(x) for line in inside for x, _ in line.points} == {round(paper.height / 2)}


def test_pages_that_do_not_fit_shrink_with_a_warning():
    pdf, codes = stitched(4, A5, LETTER)
    assert "booklet-scaled" in codes
    assert found(pdf)[0][1].trim.width == pytest.approx(LETTER.height / 2, abs=0.05)


def test_small_pages_keep_their_size_and_get_trim_marks():
    pdf, codes = stitched(4, mm(100, 140))
    cover = found(pdf)[0][1].trim
    assert cover[2:] == pytest.approx(mm(100, 140), abs=0.01)
    assert codes == ["how-to-print"]
    assert any(
        all(abs(x - cover.right) < 0.01 for x, _ in line.points) for line in readback.lines(pdf)[0]
    )


def test_creep_moves_inner_pages_to_the_spine_without_crossing_it():
    pdf, _ = stitched(12, creep=0.5 * MM)
    sides, fold = found(pdf), A4.height / 2
    shifts = [fold - sides[side][page].trim.x for side, page in ((0, 1), (2, 3), (4, 5), (5, 7))]
    assert shifts == pytest.approx([0, 0.5 * MM, MM, MM], abs=0.01)
    image = readback.pixels(pdf, 5, 144)
    assert [readback.color_at(image, (fold + dx, 200), 144) for dx in (-1, 1)] == [ink(6), ink(7)]


def test_a_thick_booklet_gets_a_warning():
    assert "booklet-thick" in stitched(68)[1]


@pytest.mark.parametrize(("count", "creep", "mend"), [(0, 0, "no pages"), (4, 3 * MM, "--creep")])
def test_the_impossible_is_refused(count, creep, mend):
    with pytest.raises(PnpError, match=mend):
        stitched(count, creep=creep)
