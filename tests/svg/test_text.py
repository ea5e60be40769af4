"""Text in an SVG: the project's fonts, and wrapping in a box."""

import pytest

from pnp.assets.packages import find_package_folder
from tests import readback

WORDS = "Give a pear to the player on your left, then pass the basket."
BOX = 'x="20" y="30" width="160" height="150"'
XHTML = 'xmlns="http://www.w3.org/1999/xhtml"'


def fonts_of(drawn):
    return {letter.font for letter in readback.letters(drawn.pdf)[0]}


@pytest.mark.parametrize(
    "body",
    [
        f"<flowRoot><flowRegion><rect {BOX}/></flowRegion><flowPara>{WORDS}</flowPara></flowRoot>",
        f'<defs><rect id="r" {BOX}/></defs><text style="white-space:pre;shape-inside:url(#r)">'
        f'<tspan x="20" y="44">{WORDS[:20]}</tspan>'
        f'<tspan x="20" y="64">{WORDS[20:]}</tspan></text>',
        f'<text x="20" y="45" style="inline-size:160px">{WORDS}</text>',
        f"<foreignObject {BOX}><div {XHTML}>\n  <p>{WORDS}</p>\n</div></foreignObject>",
    ],
)
def test_text_wraps_in_its_box(draw, body):
    drawn = draw(body)
    left, top, right, bottom = drawn.ink
    assert (drawn.text, drawn.codes) == (WORDS, [])
    assert 20 <= left < 23 and 30 < top < 38 and 140 < right <= 180 and 80 < bottom < 92


def test_flowed_text_keeps_its_paragraphs_alignment_and_styles(draw):
    drawn = draw(
        f'<flowRoot style="text-align:center;font-size:20px;line-height:200%"><flowRegion>'
        f"<rect {BOX}/></flowRegion><flowPara>HHH</flowPara><flowPara/>"
        '<flowPara><flowSpan style="fill:red;font-weight:bold">HHH</flowSpan></flowPara></flowRoot>'
    )
    left, top, right, bottom = drawn.ink
    assert (left + right) / 2 == pytest.approx(100, abs=1.5) and 90 < bottom - top < 97
    assert (255, 0, 0) in dict(map(reversed, drawn.image.getcolors(9999)))


def test_text_that_its_box_hides_is_reported(draw):
    region = '<flowRegion><rect width="160" height="22"/></flowRegion>'
    drawn = draw(f'<flowRoot id="rules">{region}<flowPara>{WORDS}</flowPara></flowRoot>')
    assert (
        drawn.codes == ["text-cut"] and "“rules”" in drawn.messages and "basket" not in drawn.text
    )


@pytest.mark.parametrize(
    ("style", "font"),
    [
        ("font-family:Cinzel", "Cinzel"),
        ("font:italic bold 20px 'No Such', 'Crimson Text'", "CrimsonTextBoldItal"),
        ("font-family:Marcellus;font-weight:700;font-style:italic", "MarcellusBoldItalic"),
        ("font-family:serif", "CrimsonText"),
        ("", "SourceSans"),
    ],
)
def test_text_is_set_in_the_font_that_it_names(draw, style, font):
    drawn = draw(f'<g style="{style}"><text x="9" y="50">Or<tspan>chard</tspan> Lane</text></g>')
    (used,) = fonts_of(drawn)
    assert font in used and (drawn.text, drawn.codes) == ("Orchard Lane", []) and drawn.ink


def test_a_variable_font_is_as_bold_as_it_is_asked_to_be(draw):
    light, heavy = (
        draw(f'<text y="150" font-size="150" font-family="Cinzel" font-weight="{w}">I</text>')
        for w in (400, 900)
    )
    darkness = [sum(each.image.convert("L").histogram()[:128]) for each in (light, heavy)]
    assert darkness[1] > 1.8 * darkness[0]


def test_a_font_in_the_project_is_used(draw):
    file = next((find_package_folder("fontpkg_lilita_one") / "files").glob("*.ttf"))
    drawn = draw(
        '<text y="50" font-family="house">Hi</text>',
        files={"art/fonts/house.ttf": file.read_bytes()},
    )
    assert "LilitaOne" in fonts_of(drawn).pop() and not drawn.codes


def test_a_missing_font_or_letter_is_reported_and_another_script_falls_back(draw):
    drawn = draw('<text id="t" y="50" font-family="Cinzle, sans-serif">A\ue123</text>')
    assert (
        drawn.codes == ["missing-font", "missing-glyph"] and "did you mean Cinzel" in drawn.messages
    )
    assert draw('<text y="50" font-family="Cinzel">AЖ</text>').text == "AЖ"


def test_text_on_a_path(draw):
    drawn = draw(
        '<path id="p" d="M100 20V180"/><text><textPath href="#p">Orchard</textPath></text>'
    )
    left, top, right, bottom = drawn.ink
    assert bottom - top > 3 * (right - left)
