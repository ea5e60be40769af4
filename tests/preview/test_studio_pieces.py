"""Piles, components and expansions in the studio."""

import pytest

from tests import readback
from tests.preview.conftest import expect
from tests.preview.designer import Designer
from tests.whole_box import errors, sheets, word_counts, write_whole_box


@pytest.mark.parametrize(
    ("what", "printed"),
    [("token", "Fresh"), ("tile", "Lake"), ("board", "Goal"), ("standee", "Fresh"), ("die", "6")],
)
def test_a_new_component_can_be_designed_and_prints(preview, what, printed):
    template = preview.edit("add-face", what=what, name="Fresh")["template"]
    (target,) = (t["id"] for t in preview.edit("outline")["targets"] if t["title"] == "Fresh")
    assert target.endswith(template)
    assert "failed" not in preview.edit("design", target=target)
    assert printed in readback.texts(sheets(preview.root, "--component", "Fresh"))[-1]
    assert preview.edit("add-face", what=what, name="fresh")["failed"][0]["code"] == "bad-name"


def test_every_pile_and_component_has_a_design_and_piles_are_a_filter(preview):
    write_whole_box(preview.root)
    targets = {t["title"]: t["id"] for t in preview.edit("outline")["targets"]}
    assert targets.keys() >= {"Card front", "Items, front", "Quests, back", "Ring", "Board", "Dice"}
    for target in targets.values():
        assert "failed" not in preview.edit("design", target=target)
    (piles,) = (each for each in preview.ask("catalogue")["filters"] if each["label"] == "Pile")
    assert piles["values"] == ["Events", "Items", "Quests"]
    chosen = preview.ask("choice", filters={piles["field"]: ["Items"]})
    assert [copies for _, copies in chosen["shown"]] == [3, 1]


def test_a_pile_a_tile_and_an_expansion_are_made_on_the_page(page, preview):
    user = Designer(page, preview)

    def name_it(name):
        page.get_by_label("Its name").fill(name)
        page.keyboard.press("Enter")

    for what, name in ("pile", "Omens"), ("tile", "Lands"):
        page.get_by_label("What to design").select_option(f"+{what}")
        name_it(name)
        expect(page.get_by_label("What to design").locator(":checked")).to_contain_text(name)
    user.go("Game")
    page.locator("summary", has_text="Omens").click()
    user.type("Pile", "Signs")
    page.locator("summary", has_text="Lands").click()
    user.push("Edit its rows")
    user.push("Add a row")
    page.get_by_label("Name, templates/g/lands.csv, cell A4").fill("Marsh")
    user.press("Tab")
    assert word_counts(sheets(user.root, "--component", "Lands"))["Marsh"] == 3
    assert word_counts(sheets(user.root, "--pile", "Signs", "--layout", "single"))["Signs"] == 1
    user.press("Escape")
    user.push("Add an expansion")
    name_it("Winter")
    page.wait_for_url("**game=g-winter*")
    assert word_counts(sheets(user.root, "--layout", "single", game="g-winter"))["Winter"] == 1
    assert errors(user.root, game="g-winter") == []
