"""Each kind of edit, made in Chromium and checked in the files and in the printed PDF."""

import io

import pytest
from PIL import Image
from pytest import approx

from pnp.assets.packages import find_package_folder
from pnp.editing.yaml_document import plain
from pnp.settings.yaml import read_yaml
from pnp.units import MM
from tests import readback
from tests.preview.conftest import CARD, expect
from tests.preview.designer import TWO_BOXES, Designer


@pytest.fixture
def user(page, preview):
    return Designer(page, preview)


def test_drag_nudge_undo_and_redo(user):
    before = readback.words(user.printed())[0][0].box
    user.drag((30, 9), (33, 12))
    assert user.layer("title")["box"] == approx([8, 8, 53, 8], abs=0.21)
    user.press("ArrowLeft", "ArrowLeft", "Shift+ArrowDown")
    x, y, *_ = user.layer("title")["box"]
    assert (x, y) == approx((7, 13), abs=0.21)
    after = readback.words(user.printed())[0][0].box
    assert (after.x - before.x, after.y - before.y) == approx(
        ((x - 5) * MM, (y - 5) * MM), abs=0.05
    )
    edited = user.text()
    assert edited == (CARD + TWO_BOXES).replace("[5, 5, 53, 8]", f"[{x}, {y}, 53, 8]")
    user.press(*["Control+z"] * 4)
    assert user.text() == CARD + TWO_BOXES
    user.press(*["Control+y"] * 4)
    assert user.text() == edited


def test_snap_resize_and_rotate(user):
    user.drag((50, 76), (56.2, 76), key="Shift")
    assert user.layer("c")["box"][0] == 52.5  # its side is on the safe zone
    user.click(14, 77)
    user.drag((18, 80), (20, 84))
    assert user.layer("a")["box"] == approx([10, 74, 10, 10], abs=0.21)
    user.page.locator(".turner").hover()
    user.page.mouse.down()
    user.page.mouse.move(*user.spot(25, 69), steps=4)
    user.page.mouse.up()
    user.settle()
    assert user.layer("a")["rotate"] == 45
    assert (user.color(15, 73.5), user.color(10.7, 74.7)) == ((255, 0, 0), (0, 255, 0))


def test_align_spread_group_and_stack(user):
    user.page.mouse.move(*user.spot(2, 86))
    user.page.mouse.down()
    user.page.mouse.move(*user.spot(60, 71), steps=3)
    user.page.mouse.up()
    user.push("Align top")
    user.push("Spread across")
    assert [user.layer(name)["box"][:2] for name in "abc"] == [[10, 72], [28, 72], [46, 72]]
    user.push("Stack (")
    stack = user.layers()[-1]
    assert (stack["direction"], stack["gap"], len(stack["layers"])) == ("row", 10, 3)
    assert "# mine" in user.text()
    assert (user.color(32, 76), user.color(50, 76)) == ((0, 0, 255), (0, 0, 0))
    user.push("Undo")
    expect(user.page.get_by_role("treeitem")).to_have_count(7)
    user.page.get_by_role("treeitem", name="a", exact=True).click()
    user.page.get_by_role("treeitem", name="b", exact=True).click(modifiers=["Shift"])
    user.press("Control+g")
    user.drag((14, 75), (14, 80))
    assert [inner["box"][1] for inner in user.layers()[4]["layers"]] == approx([77, 77], abs=0.21)


def test_the_layer_list_and_the_clipboard(user):
    page = user.page
    page.get_by_role("treeitem", name="a", exact=True).dblclick()
    page.keyboard.type("badge")
    user.press("Enter")
    user.push("Duplicate")
    assert user.layer("badge 2")["box"] == [12, 76, 8, 6]
    user.push("Hide badge 2")
    assert user.color(19, 81) == (0, 255, 0)
    user.push("Delete")
    page.get_by_role("treeitem", name="c", exact=True).drag_to(
        page.get_by_role("treeitem", name="title"), target_position={"x": 60, "y": 3}
    )
    user.settle()
    assert [layer.get("name") for layer in user.layers()] == [
        None,
        None,
        "c",
        "title",
        None,
        "badge",
        "b",
    ]
    page.keyboard.press("Control+c")
    page.get_by_label("What to design").select_option(label="Card back")
    expect(page.get_by_role("treeitem")).to_have_count(1)
    page.locator("#canvas").press("Control+v")
    expect(page.get_by_role("treeitem")).to_have_count(2)
    assert "name: c" in user.text("back.yaml")


def test_every_kind_of_layer_can_be_added(user):
    for adder in user.page.locator(".adders button").all():
        adder.click()
        user.settle()
    assert len({layer["kind"] for layer in user.layers()[7:]}) == 12
    assert "Text" in readback.texts(user.printed())[0]


def test_dropping_a_column_a_picture_and_a_font(user):
    page, (x, y), canvas = user.page, user.spot(32, 65), user.page.locator("#canvas")
    corner = canvas.bounding_box()
    chip = page.locator(".columns-list").get_by_text("Type")
    chip.drag_to(canvas, target_position={"x": x - corner["x"], "y": y - corner["y"]})
    user.settle()
    font = min(find_package_folder("fontpkg_lilita_one").rglob("*.ttf"))
    user.drop("My font.ttf", font.read_bytes(), (x, y))
    expect(page.get_by_label("Font", exact=True)).to_have_value("Lilita One")
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
    svg += b"<script>document.title=1</script>"
    user.drop("dot.svg", svg + b'<rect width="1" height="1" fill="#f0f"/></svg>', user.spot(32, 30))
    page.get_by_role("treeitem", name="dot.svg").wait_for()
    assert (user.color(32, 30), page.title()) == ((255, 0, 255), "Test · pnp studio")
    lettered = [each.text for each in readback.letters(user.printed())[0] if "Lilita" in each.font]
    assert "".join(lettered) == "Unit"


def test_the_inspector_ties_values_to_columns(user):
    page = user.page
    user.click(14, 77)
    page.get_by_role("button", name="Tie fill to a column").click()
    user.push("Differs by a column")
    page.get_by_text("By Type").wait_for()
    user.type("Spell", "blue")
    assert (user.color(14, 77), user.color(14, 77, "Card 2")) == ((255, 0, 0), (0, 0, 255))
    user.click(50, 76)
    page.get_by_label("Show on").select_option(label="Cards whose Type…")
    page.get_by_label("Value").select_option("Spell")
    user.settle()
    assert user.layer("c")["when"] == 'type == "Spell"'
    assert (user.color(50, 76), user.color(50, 76, "Card 2")) == ((0, 255, 0), (0, 0, 0))
    user.click(26, 78)
    user.push("Make it a gradient")
    user.type("Colour 2", "#ffffff")
    assert user.layer("b")["fill"] == ["blue", "#ffffff"]
    user.push("Add icon")
    page.get_by_role("button", name="Choose an icon").click()
    page.get_by_label("Search icons").fill("wolf howl")
    page.get_by_role("button", name="rpg:wolf-howl").click()
    expect(page.get_by_label("Source", exact=True)).to_have_value("rpg:wolf-howl")


def test_cards_that_no_longer_fit_are_counted_and_a_finding_leads_to_its_layer(user):
    user.click(30, 9)
    user.type("Size", "60")
    expect(user.page.locator("#misfits")).to_have_text("3 cards don't fit")
    expect(user.page.locator("#strip .misfit").first).to_be_visible()
    user.preview.write(
        "templates/g/back.yaml",
        "layers:\n  - {kind: frame, box: full}\n"
        "  - {name: logo, kind: image, box: trim, src: gone.png}",
    )
    user.page.locator("#tally").click()
    user.page.locator("#report button", has_text="gone.png").click()
    expect(user.page.locator("#inspector h3")).to_contain_text("logo")


def test_a_conflict_is_put_to_the_user(user):
    user.page.route("**/studio/design", lambda route: None)  # the page hasn't seen the change yet
    user.click(30, 9)
    user.preview.write("templates/g/card.yaml", (CARD + TWO_BOXES).replace("size: 11", "size: 12"))
    user.page.get_by_label("Size", exact=True).fill("13")
    user.page.keyboard.press("Enter")
    user.push("Keep my change")
    assert user.layer("title")["size"] == 13


def test_the_card_form(user):
    page = user.page
    user.go("Cards")
    page.locator("#card-0").click()
    form = page.locator("#card-form")
    form.get_by_label("Type").select_option("Spell")
    user.type("Name", "Wolf")
    user.type("Text", "=Bites **hard**.")
    assert user.rows()[1] == ("Wolf", 2, "Spell", 1, "#00ff00", "unit.png", "=Bites **hard**.")
    form.get_by_text("Duplicate").click()
    expect(page.locator("#close-up-name")).to_have_text("Wolf 2")
    form.get_by_text("New card").click()
    expect(page.locator("#close-up-name")).to_have_text("New card")
    form.get_by_text("New column").click()
    page.get_by_label("Its header").fill("Top speed")
    page.keyboard.press("Enter")
    user.type("Top speed", "7")
    assert (user.rows()[0][-1], user.rows()[5][-1]) == ("Top speed", 7)
    assert "top_speed: {type: text}" in user.text("ruleset.yaml")
    assert "=Bites hard." in readback.texts(user.printed("Wolf 2"))[0]


def test_art_is_dropped_zoomed_and_panned_for_one_card(user):
    page, picture = user.page, Image.new("RGB", (1600, 900), "red")
    picture.paste("blue", (800, 0, 1600, 900))
    picture.save(stream := io.BytesIO(), "PNG")
    user.go("Cards")
    tile = page.locator("#card-0").bounding_box()
    user.drop("halves.png", stream.getvalue(), (tile["x"] + 40, tile["y"] + 60))
    page.locator("#card-0").click()
    expect(page.locator("#card-form").get_by_label("Art", exact=True)).to_have_value("halves.png")
    assert user.color(10, 30) == approx((255, 0, 0), abs=4)
    page.get_by_label("Zoom the picture").fill("2.5")
    expect(page.get_by_label("Art zoom")).to_have_value("2.5")
    frame = page.locator("#art-frame").bounding_box()
    page.mouse.move(frame["x"] + frame["width"] - 9, frame["y"] + 30)
    page.mouse.down()
    page.mouse.move(frame["x"] + 9, frame["y"] + 30, steps=3)
    page.mouse.up()
    user.settle()
    assert user.color(10, 30) == approx((0, 0, 255), abs=4)
    assert user.rows()[3][-2:] == (None, None)


def test_the_game_forms_and_the_rulebook(user):
    page = user.page
    user.go("Game")
    user.type("Title", "Wolves: a game")
    user.type("Size", "tarot")
    user.type("Copies of a card, at most", "4")
    user.type("Cards in main, at most", "6")
    rules = plain(read_yaml(user.text("ruleset.yaml").encode(), ""))
    assert rules["decks"]["standard"] == {
        "sections": {"main": {"size": {"min": 4, "max": 6}}},
        "copies": 4,
    }
    assert readback.page_boxes(user.printed(), "TrimBox")[0].height == approx(120.65 * MM)
    user.go("Rulebook")
    expect(page.locator("#book-text")).to_have_value("# Rules\n\n## Setting up\n\nShuffle.\n")
    before = page.get_by_alt_text("Page 2").get_attribute("src")
    page.locator("#book-text").press("Control+End")
    page.keyboard.type("Deal five.")
    expect(page.get_by_alt_text("Page 2")).not_to_have_attribute("src", before)
    user.go("Print")
    page.locator(".jobs").get_by_text("Rulebook").click()
    page.get_by_text("Make the rulebook").click()
    with page.expect_download() as download:
        page.get_by_text("Download rulebook.pdf").click()
    text = " ".join(" ".join(readback.texts(download.value.path().read_bytes())).split())
    assert rules["title"] == "Wolves: a game"
    assert "Deal five." in text


def test_from_nothing_to_a_pdf_by_keyboard_alone(page, preview, tmp_path_factory):
    def tab_to(words):
        for _ in range(120):
            page.keyboard.press("Tab")
            if page.evaluate(FOCUSED).startswith(words):
                return
        raise AssertionError(words)

    preview.root = home = tmp_path_factory.mktemp("home")
    page.set_viewport_size({"width": 683, "height": 768})
    page.goto(preview.start(editing=True))
    page.get_by_text("Pick a design").wait_for()
    tab_to("Ink-light")
    page.keyboard.press("Enter")
    tab_to("My game")
    page.keyboard.type("Night Shift\n")
    page.locator(".paper img").wait_for()
    tab_to("Add text")
    page.keyboard.press("Enter")
    expect(page.locator("#inspector h3")).to_contain_text("Text")
    page.keyboard.press("Shift+ArrowUp")
    tab_to("Content")
    page.keyboard.press("Tab")
    page.keyboard.press("Control+a")
    page.keyboard.type("Overtime")
    tab_to("Print")
    page.keyboard.press("Enter")
    page.get_by_text("Make everything").wait_for()
    tab_to("Make everything")
    page.keyboard.press("Enter")
    page.get_by_text("Download cards.pdf").wait_for()
    tab_to("Download cards.pdf")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert "Overtime" in readback.texts(download.value.path().read_bytes())[0]
    assert (home / "Night Shift" / "cards.xlsx").is_file()


FOCUSED = """() => {
  const { ariaLabel, placeholder, textContent } = document.activeElement;
  return ariaLabel || placeholder || textContent;
}"""


def test_paragraphs_come_and_go_and_the_focus_stays_in_the_inspector(user):
    user.click(30, 9)
    before = user.layer("title")
    user.push("Add a paragraph")
    expect(user.page.locator("#inspector :focus")).to_have_count(1)
    user.push("Remove number 2")
    assert user.layer("title") == before
