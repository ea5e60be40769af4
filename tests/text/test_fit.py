import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.text.fit import fit_text
from tests.text.sample_fonts import LIBRARY, paragraph

RULES = "When this enters play, each opponent discards a card and you gain two life."


def fit(text, width, height, size=10, fonts=(), **options):
    return fit_text([paragraph(text, size=size, fonts=fonts)], width, height, LIBRARY, **options)


def ink(block):
    reaches = [
        (y, run.style.size, run.font.word_extent(word))
        for y, line in block.lines
        for run in line.runs
        for word in run.words
    ]
    top = min(y - size * above for y, size, (above, _) in reaches)
    return top, max(y + size * below for y, size, (_, below) in reaches)


@pytest.mark.parametrize("valign", ["top", "middle", "bottom"])
def test_one_line_is_judged_by_its_ink(valign):
    height = 4.2 * 72 / 25.4
    block = fit("Highly Typical", 200, height, 11, valign=valign)
    assert not block.overflow
    assert -1e-6 <= ink(block)[0] < ink(block)[1] <= height + 1e-6
    assert fit("Highly Typical", 200, 9, 11).overflow


@pytest.mark.parametrize("font", ["Source Sans 3", "Baloo 2", "Crimson Text", "Lilita One"])
def test_capitals_are_centred_in_any_font(font):
    top, bottom = ink(fit("HE", 99, 30, 20, (font,), valign="middle"))
    assert top == pytest.approx(30 - bottom, abs=0.3)


def test_top_and_bottom_and_space_between_paragraphs():
    paragraphs = [paragraph("a", space_before=7), paragraph(""), paragraph("b", space_before=5)]
    (first, line), (second, _) = fit_text(paragraphs, 99, 99, LIBRARY).lines
    assert (first, second - first) == pytest.approx((line.ascent, 17))
    last, line = fit_text(paragraphs, 99, 99, LIBRARY, valign="bottom").lines[-1]
    assert last + line.descent == pytest.approx(99)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.floats(20, 200), st.floats(6, 60), st.booleans())
def test_the_scale_is_the_largest_that_fits(width, height, wrap):
    block = fit(RULES, width, height, min_scale=0.5, wrap=wrap)
    assert block.text.split() == RULES.split()
    if block.overflow:
        assert block.scale == 0.5
    else:
        assert all(line.width <= width + 0.011 for _, line in block.lines)
        assert -0.011 <= ink(block)[0] < ink(block)[1] <= height + 0.011
    if block.scale < 1:
        assert fit(RULES, width, height, 10 * (block.scale + 0.01), wrap=wrap).overflow


def test_a_word_shrinks_before_it_is_split_and_is_split_only_on_request():
    shrunk = fit("Thunderstruck", 50, 99, min_scale=0.5, break_words=True)
    assert (shrunk.text, shrunk.overflow) == ("Thunderstruck", False)
    whole = fit("Thunderstruck", 25, 99, min_scale=0.5)
    assert (whole.text, whole.overflow) == ("Thunderstruck", True)
    split = fit("Thunderstruck", 25, 99, min_scale=0.5, break_words=True)
    assert (len(split.lines), split.scale, split.overflow) == (2, 0.5, False)
    assert split.text.replace("\n", "") == "Thunderstruck"


def test_an_endless_word_is_split_to_the_end():
    block = fit("x" * 5000, 150, 50, break_words=True)
    assert block.overflow
    assert block.text.count("x") == 5000
    assert max(line.width for _, line in block.lines) <= 150


def test_overflowing_text_hangs_from_the_top():
    block = fit(RULES, 50, 12, valign="middle")
    assert block.overflow
    assert ink(block)[0] == pytest.approx(0)


def test_nothing_and_no_room():
    assert not fit_text([], 0, 0, LIBRARY).overflow
    assert fit("a b", 0, 0, min_scale=0, break_words=True).overflow
    assert fit("a \ue000 \ue000", 99, 99).missing == "\ue000"
