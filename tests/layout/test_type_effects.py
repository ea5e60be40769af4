import math
import random

import numpy as np
import pytest
import zxingcpp
from PIL import Image, ImageFilter
from pytest import approx

from pnp.units import MM
from tests import readback
from tests.one_card import Printed, findings
from tests.projects import pnp, write

WORDS = "a the wolf *quickly* **jumps** over {fire} Ärger gypsy W fjord é 1234567".split()  # noqa: SIM905


def text(settings, more=""):
    return f"layers: [{more}{{kind: text, box: [6.75, 10, 50, 50], {settings}}}]"


def origins(card):
    letters = [each for each in readback.letters(card.pdf)[0] if each.text.strip()]
    return [(each.matrix.e / MM, each.matrix.f / MM) for each in letters]


@pytest.mark.parametrize("radius", [20, -20])
def test_letters_stand_on_the_circle_and_can_be_searched(tmp_path, radius):
    card = Printed(tmp_path, text(f"text: The first office, curve: {radius}, size: 14"))
    points = origins(card)
    assert [math.dist(p, (31.75, 35)) for p in points] == approx([20] * len(points), abs=0.15)
    assert all((y < 35) == (radius > 0) for _, y in points)
    assert points[0][0] < 31.75 < points[-1][0]
    assert "The first office" in readback.texts(card.pdf)[0]


def test_letters_stand_on_the_path(tmp_path):
    card = Printed(tmp_path, text("text: Downhill, path: M0 0 L40 40, align: left"))
    points = origins(card)
    assert points[0] == approx((6.75, 10), abs=0.05)
    assert [y - x for x, y in points] == approx([3.25] * 8, abs=0.05)


def test_curved_text_shrinks_and_then_overflows(tmp_path):
    long = "text: A line that is much too long for it, path: M0 9 L30 9, size: 12"
    assert Printed(tmp_path / "a", text(long)).codes == ["text-overflow"]
    card = Printed(tmp_path / "b", text(long + ", min_size: 4"))
    assert card.codes == []
    assert 6.7 < origins(card)[0][0] < origins(card)[-1][0] < 36.75


def test_the_proof_follows_the_curve(tmp_path):
    blot = "{kind: rectangle, box: [5, %d, 53.5, 12], fill: black}, "
    words = "text: Smiling, curve: -20"
    assert "low-contrast" in Printed(tmp_path / "a", text(words, blot % 48)).proof()
    assert "low-contrast" not in Printed(tmp_path / "b", text(words, blot % 8)).proof()


def random_obstacle(chance, name):
    box = [chance.uniform(0, 45), chance.uniform(5, 55), *(chance.uniform(3, 22) for _ in "wh")]
    kind = chance.choice(
        [
            "ellipse, fill: red",
            "rectangle, stroke: red, stroke_width: 1",
            "polygon, sides: 5, star: 0.5, fill: red",
            "icon, src: dragon, color: red",
            "frame, radius: 3, fill: red",
            "image, src: blot.png, fit: stretch",
        ]
    )
    return f"{{name: {name}, kind: {kind}, box: {box}, rotate: {chance.choice([0, 0, 30, 100])}}}"


@pytest.mark.parametrize("seed", range(30))
def test_flowed_text_never_touches_what_it_avoids(tmp_path, seed):
    chance = random.Random(seed)
    words = " ".join(chance.choices(WORDS, k=chance.randint(15, 45)))
    flowed = (
        f'{{kind: text, box: [5, 8, 53, 75], text: "{words}", avoid: [a, b], color: blue, '
        f"size: {chance.uniform(8, 14)}, min_size: 4, leading: {chance.uniform(0.9, 1.4)}, "
        f"align: {chance.choice(['left', 'right', 'center', 'justify'])}, "
        f"valign: {chance.choice(['top', 'middle', 'bottom'])}, hyphenate: true}}"
    )
    first, second = (random_obstacle(chance, name) for name in "ab")
    blot = Image.new("RGBA", (40, 40))
    blot.paste("red", (0, 10, 25, 40))
    (tmp_path / "art").mkdir()
    blot.save(tmp_path / "art" / "blot.png")
    card = Printed(tmp_path, f"layers: [{first}, {flowed}, {second}]")
    assert "text-overflow" not in card.codes
    red, _, blue = np.asarray(readback.pixels(card.pdf, dpi=254)).astype(int).transpose(2, 0, 1)
    ink, obstacles = blue - red > 60, Image.fromarray(np.uint8(red - blue > 60) * 255)
    near = np.asarray(obstacles.filter(ImageFilter.BoxBlur(6))) > 0  # within 0.6 mm
    assert ink.any()
    assert near.any()
    assert not (ink & near).any()
    printed = "".join(readback.texts(card.pdf)[0].split())
    assert sum(map(str.isalnum, printed)) == sum(map(str.isalnum, words.replace("{fire}", "")))


def test_text_with_no_way_round_overflows(tmp_path):
    wall = "{name: wall, kind: rectangle, box: full, fill: white}, "
    assert Printed(tmp_path, text("text: Wolf, avoid: wall", wall)).codes == ["text-overflow"]


def test_flowed_text_makes_its_stack_grow(tmp_path):
    template = """
    layers:
      - {name: badge, kind: rectangle, box: [5, 5, 30, 40], fill: red}
      - kind: stack
        box: [5, 5, 53.5, 78]
        layers:
          - {kind: text, text: "{{ 'It bites hard. ' * 8 }} End", avoid: badge}
          - {kind: text, text: Below}
    """
    card = Printed(tmp_path, template)
    assert card.codes == []
    assert card.word("End").bottom < card.word("Below").y < card.word("End").bottom + 2


def test_an_unknown_layer_to_avoid(tmp_path):
    badge = "{name: badge, kind: ellipse, box: [5, 5, 9, 9]}, "
    [(code, message)] = findings(tmp_path, text("text: Wolf, avoid: bagde", badge))
    assert (code, "did you mean badge" in message) == ("unknown-layer", True)


@pytest.mark.parametrize("blur", [0, 0.2])
def test_a_shadow_lies_at_its_offset_and_is_not_text(tmp_path, blur):
    shadow = f"{{color: red, blur: {blur}, offset: [2, 15]}}"
    card = Printed(
        tmp_path, text(f"text: Hold, size: 40, bold: true, color: blue, shadow: {shadow}")
    )
    assert card.colored((255, 0, 0)) == approx(card.colored((0, 0, 255)).move(2, 15), abs=0.45)
    assert readback.texts(card.pdf)[0].split() == ["Hold"]


def test_quotes_curl_in_the_games_language(tmp_path):
    def shapes(name, typed, quotes):
        rows = [["Name"], [typed]]
        template = text(f'text: "{{{{ name }}}}", size: 20, quotes: {quotes}')
        card = Printed(tmp_path / name, template, rows=rows, ruleset="language: de")
        return readback.pixels(card.pdf).tobytes()

    curled = shapes("a", '"geht\'s" 2-4', "typographic")
    assert curled == shapes("b", "„geht’s“ 2-4", "typed") != shapes("c", '"geht\'s" 2-4', "typed")


def test_blending_and_fading_as_one(tmp_path):
    template = """
    layers:
      - {kind: rectangle, box: [5, 5, 20, 20], fill: yellow}
      - {kind: rectangle, box: [15, 5, 20, 20], fill: cyan, blend: multiply}
      - kind: group
        opacity: 0.5
        as_one: true
        layers:
          - {kind: rectangle, box: [5, 40, 20, 20], fill: black}
          - {kind: rectangle, box: [15, 40, 20, 20], fill: black}
    """
    card = Printed(tmp_path, template)
    assert card.color_at(20, 15) == approx((0, 255, 0), abs=2)
    assert card.color_at(20, 50) == card.color_at(10, 50) == approx((128,) * 3, abs=2)


def test_the_proof_sees_text_that_blends_away(tmp_path):
    ground, words = "{kind: frame, box: full, fill: navy}, ", "text: Wolf, color: white"
    assert "low-contrast" not in Printed(tmp_path / "a", text(words, ground)).proof()
    assert (
        "low-contrast" in Printed(tmp_path / "b", text(words + ", blend: multiply", ground)).proof()
    )


def test_a_qr_code_scans(tmp_path):
    link = "https://example.com/wölfe?a=*1*&b=2"
    template = 'layers: [{kind: qr, box: [5, 5, 25, 30], text: "{{ link }}"}]'
    card = Printed(tmp_path, template, rows=[["Name", "Link"], ["Wolf", link]])
    assert [c.text for c in zxingcpp.read_barcodes(readback.pixels(card.pdf, dpi=300))] == [link]
    assert card.codes == []


@pytest.mark.parametrize("settings", ["box: [5, 5, 5, 5]", "box: [5, 5, 25, 25], color: yellow"])
def test_a_qr_code_that_would_not_scan(tmp_path, settings):
    assert Printed(tmp_path, f"layers: [{{kind: qr, text: x, {settings}}}]").codes == [
        "unreadable-qr"
    ]


@pytest.mark.parametrize(
    "change", ["curve: 21", "curve: 20, shadow: true", "curve: 20, blend: darken"]
)
def test_a_print_record_sees_the_change(tmp_path, change):
    Printed(tmp_path, text("text: Wolf, curve: 20"))
    assert pnp("-C", tmp_path, "printed", "g").exit_code == 0
    assert pnp("-C", tmp_path, "diff", "g", "--json").data["changed"] == []
    write(tmp_path, {"templates/g/card.yaml": text(f"text: Wolf, {change}")})
    assert len(pnp("-C", tmp_path, "diff", "g", "--json").data["changed"]) == 1
