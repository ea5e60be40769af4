"""Each check finds a planted fault where it is, and leaves the nearest good design alone."""

import io
import random

import pytest
from PIL import Image, ImageDraw

from pnp.findings import Place
from pnp.geometry import Box
from pnp.project.workspace import Workspace
from pnp.proof.checks import find_quick_flaws
from pnp.proof.settings import ProofSettings
from pnp.units import MM

CARD = "templates/g/card.yaml"
NAME = 'kind: text, box: [10, 10, 40, 8], text: "{{ name }}"'
DARK = 'kind: rectangle, box: full, fill: "#202040"'


def codes(entries):
    return [entry.finding.code for entry in entries]


def only_finding(entries, code):
    """The one finding, and its first box in mm."""
    assert codes(entries) == [code]
    return entries[0].finding, Box(*(side / MM for side in entries[0].spots[0].box))


def encode_png(image):
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


def plain_png(width, height, color="teal"):
    return encode_png(Image.new("RGB", (width, height), color))


def test_a_plain_white_card_is_clean(run_proof):
    assert run_proof(NAME) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("word " * 90, "text-overflow"),
        ("a \U0010fabc", "missing-glyph"),
        ("{nope}", "unknown-icon"),
    ],
)
def test_what_layout_finds_is_boxed_at_its_cell(run_proof, text, code):
    layer = 'kind: text, box: [10, 30, 40, 10], text: "{{ text }}"'
    below = "kind: text, box: [10, 41, 40, 10], text: Spilled on"
    entries = run_proof(layer, below, rows=[["Name", "Text"], ["Ash", "Fine"], ["Elm", text]])
    finding, box = only_finding(entries, code)
    assert finding.place.cell == "B3"
    assert entries[0].spots[0].proof_face.name == "Elm"
    assert box == pytest.approx((10, 30, 40, 10))


def test_small_type(run_proof):
    assert run_proof(f"{NAME}, size: 6") == []
    finding, box = only_finding(run_proof(f"{NAME}, size: 5.5"), "small-type")
    assert "5.5 pt" in finding.message
    assert Box(10, 10, 4, 3).contains(box)
    assert run_proof(f"{NAME}, size: 5.5", ruleset="proof: {min_type_size: 5}") == []


def test_type_that_shrinks_too_far_is_its_cards_fault(run_proof):
    rows = [["Name"], ["Ash"], ["Elm"], ["The very long name of a very old oak tree in a far wood"]]
    finding, _ = only_finding(
        run_proof(f"{NAME}, wrap: false, min_size: 3", rows=rows), "small-type"
    )
    assert finding.place.cell == "A4"
    assert "shrinks to" in finding.message


def test_a_fault_in_the_template_is_one_finding(run_proof):
    rows = [["Name"], *([f"Tree {n}"] for n in range(60))]
    entries = run_proof(f"{NAME}, size: 5", rows=rows)
    finding, _ = only_finding(entries, "small-type")
    assert finding.place == Place(CARD, line=2)
    assert "on 60 cards: Tree 0, Tree 1, Tree 2 and 57 more" in finding.message
    assert len(entries[0].spots) == 60


def test_a_box_too_small_for_most_cards_is_one_finding(run_proof):
    rows = [["Name"], *([f"Tree {n}"] for n in range(8))]
    finding, _ = only_finding(run_proof(f"{NAME}, size: 60", rows=rows), "text-overflow")
    assert finding.place == Place(CARD, line=2)
    assert "on 8 cards" in finding.message


def test_the_safe_zone_goes_by_ink(run_proof):
    wide = 'kind: text, box: [0, 0, 63.5, 12], text: "{{ name }}", valign: middle'
    assert run_proof(f"{wide}, align: center") == []
    assert run_proof("kind: text, box: [3, 3, 40, 8], text: jiffy, italic: true") == []
    finding, box = only_finding(
        run_proof(f"{wide}, padding: 1.5, align: right"), "outside-safe-zone"
    )
    assert finding.place.cell == "A2"
    assert box.right == pytest.approx(62, abs=0.4)


def test_the_safe_zone_follows_turned_text(run_proof):
    turned = "kind: text, box: [{}, 40, 30, 4], text: Along the edge, rotate: 90"
    assert run_proof(turned.format(43)) == []
    _, box = only_finding(run_proof(turned.format(45.5)), "outside-safe-zone")
    assert box.height > 4 * box.width


@pytest.mark.parametrize(
    ("shape", "spot", "found"),
    [
        ("square", "2.5, 2.5", []),
        ("round", "2.5, 2.5", ["text-cut"]),
        ("round", "4.2, 4.2", ["outside-safe-zone"]),
        ("round", "2.3, 11", []),
        ("hexagon", "4.5, 3", ["outside-safe-zone"]),
    ],
)
def test_a_tokens_safe_zone_is_narrower_and_follows_its_die(run_proof, shape, spot, found):
    ruleset = f"components: [{{name: Coin, size: 25, shape: {shape}, front: coin.yaml}}]"
    files = {"templates/g/coin.yaml": f"layers: [{{kind: text, box: [{spot}, 10, 4], text: HP}}]"}
    assert codes(run_proof(NAME, ruleset=ruleset, files=files)) == found


def test_words_collide_but_boxes_may_overlap(run_proof):
    cost = "kind: text, box: [10, 10, 40, 8], text: '888', align: right"
    rows = [["Name"], ["Ash"], ["Elm"], ["A name that reaches the far end"]]
    finding, box = only_finding(run_proof(NAME, cost, rows=rows), "text-collision")
    assert finding.place.cell == "A4"
    assert "888" in finding.message
    assert Box(38, 10, 12.5, 4).contains(box)


def test_letters_that_interlock_without_touching_do_not_collide(run_proof):
    big = "kind: text, box: [10, 10, 40, 40], text: L, size: 90"
    assert run_proof(big, "kind: text, box: [19, 20, 20, 5], text: nook") == []


def test_a_shadow_made_of_the_same_words_is_no_fault(run_proof):
    shadow = 'kind: text, box: [10.3, 10.3, 40, 8], text: "{{ name }}", size: 14, color: black'
    assert run_proof(DARK, shadow, f"{NAME}, size: 14, color: white") == []
    assert codes(run_proof(shadow, f"{NAME}, size: 14")) == ["text-collision"]


def test_a_number_on_a_symbol_is_judged_against_the_symbol(run_proof):
    middle = "kind: text, box: [10, 10, 30, 30], align: center, valign: middle"
    disc = f'{middle}, text: "{{mdi:circle}}", size: 50'
    assert run_proof(disc, f"{middle}, text: '7', color: white") == []
    assert codes(run_proof(disc, f"{middle}, text: '7'")) == ["low-contrast"]


@pytest.mark.parametrize(
    ("layers", "weak"),
    [
        ([DARK, NAME], True),
        ([DARK, f"{NAME}, color: white"], False),
        ([f"{NAME}, color: white"], True),
        ([f"{NAME}, color: white, outline: black"], False),
        ([f"{NAME}, color: white, outline: yellow"], True),
        ([f"{NAME}, color: '#949494'"], False),
        ([f"{NAME}, color: '#9a9a9a'"], True),
        ([f"{NAME}, opacity: 0.3"], True),
        ([f"{NAME}, opacity: 0.7"], False),
        ([DARK, "kind: frame, box: [8, 8, 44, 12], fill: white", NAME], False),
        ([DARK, "kind: frame, box: [8, 8, 44, 12], fill: white, opacity: 0.1", NAME], True),
        ([NAME, "kind: rectangle, box: full, fill: white, opacity: 0.75"], True),
        ([NAME, "kind: rectangle, box: full, fill: white, opacity: 0.2"], False),
        (["kind: line, from: [5, 12], to: [55, 12]", NAME], False),
    ],
)
def test_contrast_is_with_what_really_lies_there(run_proof, layers, weak):
    assert codes(run_proof(*layers)) == ["low-contrast"] * weak


def test_contrast_over_a_picture_names_the_words_on_its_dark_part(run_proof):
    image, dice = Image.new("RGB", (500, 200), "white"), random.Random(1)
    for _ in range(2500):
        image.putpixel((dice.randrange(500), dice.randrange(200)), (0, 0, 0))
    layers = (
        "kind: image, box: [5, 5, 50, 20], src: sky.png",
        "kind: text, box: [10, 10, 40, 8], text: Light then darkness, size: 12",
    )
    assert run_proof(*layers, files={"art/sky.png": encode_png(image)}) == []
    ImageDraw.Draw(image).rectangle((245, 0, 500, 200), "#181818")
    finding, box = only_finding(
        run_proof(*layers, files={"art/sky.png": encode_png(image)}), "low-contrast"
    )
    assert "“darkness”" in finding.message
    assert finding.place == Place(CARD, line=3)
    assert 27 < box.x < 31


def test_words_under_a_later_layer(run_proof):
    words = "kind: text, box: [10, 10, 40, 8], text: Seen and buried, size: 12"
    cover = "name: seal, kind: rectangle, box: [27, 8, 20, 10]"
    finding, box = only_finding(run_proof(words, f"{cover}, fill: red"), "text-hidden")
    assert "“buried” is hidden under the layer seal" in finding.message
    assert box.x > 25
    assert run_proof(words, "kind: rectangle, box: [8, 8, 44, 10], stroke: red") == []


def test_a_frame_with_a_window_hides_nothing(run_proof):
    image = Image.new("RGBA", (500, 200), "navy")
    ImageDraw.Draw(image).rectangle((20, 20, 480, 180), (0, 0, 0, 0))
    window = "kind: image, box: [5, 5, 50, 20], src: frame.png"
    assert run_proof(NAME, window, files={"art/frame.png": encode_png(image)}) == []


def test_decoration_can_be_ignored(run_proof):
    mark = "name: mark, kind: text, box: [8, 8, 40, 20], text: WWW, size: 30, opacity: 0.1"
    assert sorted(codes(run_proof(mark, NAME))) == ["low-contrast", "text-collision"]
    assert run_proof(mark, NAME, ruleset="proof: {ignore: mark}") == []
    (entry,) = run_proof(mark, NAME, ruleset="proof: {ignore: [mark, marc]}")
    assert "did you mean mark" in entry.finding.message


def test_resolution_is_that_of_the_placed_part(run_proof):
    art = 'kind: image, box: [5, 20, 50.8, 25.4], src: "{{ art }}"'
    files = {"art/good.png": plain_png(400, 200), "art/poor.png": plain_png(200, 300)}
    rows = [["Name", "Art"], ["Ash", "good.png"], ["Elm", "poor.png"], ["Oak", "poor.png"]]
    finding, box = only_finding(run_proof(art, rows=rows, files=files), "low-resolution")
    assert finding.place.cell == "B3"
    assert "100 ppi" in finding.message
    assert "400 × 600 pixels" in finding.message
    assert "on 2 cards" in finding.message
    assert box == pytest.approx((5, 20, 50.8, 25.4))
    assert codes(run_proof(f"{art}, zoom: 2", rows=rows[:2], files=files)) == ["low-resolution"]


@pytest.mark.parametrize(
    ("layers", "line"),
    [
        ([DARK], None),
        (["kind: frame, box: trim, fill: white"], None),
        (["kind: rectangle, box: trim, stroke: black"], None),
        (["kind: frame, box: [2, 2, 59.5, 84.9], fill: navy"], None),
        (["kind: frame, box: [0, 0, 63.5, 12], fill: navy, bleed: true"], None),
        (["kind: rectangle, box: [-30, 30, 120, 9], fill: navy, rotate: 45"], None),
        (["kind: frame, box: full, fill: [white, navy], texture: stone"], None),
        (["kind: frame, box: trim, fill: navy"], 2),
        (["kind: frame, box: [-1, -1, 65.5, 90.9], fill: navy"], 2),
        ([DARK, "kind: frame, box: [0, 0, 63.5, 12], fill: gold"], 3),
        ([DARK, "kind: frame, box: trim, fill: '#202040'"], None),
    ],
)
def test_bleed_goes_by_what_is_painted(run_proof, layers, line):
    found = [(e.finding.code, e.finding.place) for e in run_proof(*layers)]
    assert found == ([("short-bleed", Place(CARD, line=line))] if line else [])


def test_bleed_is_boxed_where_it_lacks_and_can_be_waived(run_proof):
    band = "kind: frame, box: [0, 76.9, 63.5, 12], fill: navy"
    _, box = only_finding(run_proof(band), "short-bleed")
    assert (box.y, box.bottom) == pytest.approx((77, 91.5), abs=0.6)
    assert run_proof(band, ruleset="proof: {bleed: 0}") == []


def test_a_full_picture_with_a_clear_margin_has_no_bleed(run_proof):
    image = Image.new("RGBA", (699, 953))
    ImageDraw.Draw(image).rectangle((32, 32, 666, 920), "navy")
    layer = "kind: image, box: full, src: back.png"
    assert codes(run_proof(layer, files={"art/back.png": encode_png(image)})) == ["short-bleed"]


@pytest.mark.parametrize(("box", "found"), [("full", []), ("trim", ["short-bleed"])])
def test_a_round_tokens_bleed(run_proof, box, found):
    ruleset = "components: [{name: Coin, size: 25, shape: round, front: coin.yaml}]"
    files = {"templates/g/coin.yaml": f"layers: [{{kind: ellipse, box: {box}, fill: navy}}]"}
    assert codes(run_proof(NAME, ruleset=ruleset, files=files)) == found


def test_a_pictures_own_edge_along_the_cut_is_no_fault(run_proof):
    image = Image.new("RGB", (699, 953), "gold")
    ImageDraw.Draw(image).rectangle((32, 200, 300, 700), "navy")
    layer = "kind: image, box: full, src: back.png"
    assert run_proof(layer, files={"art/back.png": encode_png(image)}) == []


def test_a_disc_that_ends_at_a_tokens_cut_over_another_colour(run_proof):
    ruleset = "components: [{name: Coin, size: 25, shape: round, front: coin.yaml}]"
    coin = f"layers:\n- {{{DARK}}}\n- {{kind: ellipse, box: trim, fill: gold}}"
    entries = run_proof(NAME, ruleset=ruleset, files={"templates/g/coin.yaml": coin})
    assert only_finding(entries, "short-bleed")[0].place.line == 3


def test_a_shared_back_is_checked_once(run_proof):
    files = {"templates/g/back.yaml": "layers: [{kind: frame, box: trim, fill: navy}]"}
    rows = [["Name"], ["Ash"], ["Elm"], ["Oak"]]
    finding, _ = only_finding(
        run_proof(NAME, rows=rows, ruleset="back: back.yaml", files=files), "short-bleed"
    )
    assert finding.place == Place("templates/g/back.yaml", line=1)
    assert "on 3 backs" in finding.message


def test_quick_flaws_leave_out_only_what_needs_a_picture(run_proof, tmp_path):
    assert sorted(codes(run_proof(DARK, f"{NAME}, size: 5"))) == ["low-contrast", "small-type"]
    face = Workspace(tmp_path).game("g").faces.cards()[0].front
    (flaw,) = find_quick_flaws(face, ProofSettings())
    assert (flaw.finding.code, flaw.finding.place.cell) == ("small-type", "A2")
    assert Box(10 * MM, 10 * MM, 4 * MM, 3 * MM).contains(flaw.box)
