"""Edits that are made while the one before is still being saved."""

from contextlib import contextmanager

import pytest

from pnp.editing.yaml_document import plain
from pnp.settings.yaml import read_yaml
from tests.preview.conftest import expect
from tests.preview.designer import Designer


@pytest.fixture
def user(page, preview):
    return Designer(page, preview)


@contextmanager
def slow_saving(user):
    """Hold back the first edit until the block ends."""
    held = []
    user.page.route("**/studio/change-*", lambda route: held.append(route), times=1)
    yield
    while not held:
        user.page.wait_for_timeout(20)
    held[0].continue_()
    user.settle()


def enter(holder, label, value):
    box = holder.get_by_label(label, exact=True).first
    box.fill(value)
    box.press("Tab")


def test_two_parts_of_one_setting_are_both_kept(user):
    user.page.get_by_role("treeitem", name="a", exact=True).click()
    with slow_saving(user):
        enter(user.page, "X", "11")
        enter(user.page, "Y", "70")
    assert user.layer("a")["box"] == [11, 70, 8, 6]


def test_two_limits_of_a_deck_are_both_kept(user):
    user.go("Game")
    with slow_saving(user):
        enter(user.page, "Cards in main, at least", "2")
        enter(user.page, "Cards in main, at most", "6")
    decks = plain(read_yaml(user.text("ruleset.yaml").encode(), ""))["decks"]
    assert decks["standard"]["sections"]["main"] == {"size": {"min": 2, "max": 6}}


def test_delete_pressed_twice_deletes_one_layer(user):
    user.page.get_by_role("treeitem", name="a", exact=True).click()
    with slow_saving(user):
        user.page.keyboard.press("Delete")
        user.page.keyboard.press("Delete")
    assert [layer.get("name") for layer in user.layers()[-3:]] == [None, "b", "c"]


def test_the_selection_stays_on_its_layer_when_another_comes_back(user):
    user.page.get_by_role("treeitem", name="a", exact=True).click()
    user.press("Delete")
    user.page.get_by_role("treeitem", name="b", exact=True).click()
    user.press("Control+z")
    expect(user.page.get_by_role("treeitem", name="a", exact=True)).to_be_visible()
    expect(user.page.get_by_role("treeitem", selected=True)).to_have_text("b")


def open_first_card(user):
    user.go("Cards")
    user.page.locator("#card-0").click()
    return user.page.locator("#card-form")


def test_what_is_typed_for_a_card_with_no_copies_goes_to_no_other(user):
    form, others = open_first_card(user), user.rows()[2:]
    with slow_saving(user):
        enter(form, "Qty", "0")
        form.get_by_label("Text", exact=True).fill("Gone.")
    expect(user.page.locator("#close-up")).to_be_hidden()
    expect(user.page.locator("#toast")).to_be_visible()
    user.settle()
    assert user.rows()[2:] == others


def test_the_form_follows_a_card_through_its_renaming(user):
    form = open_first_card(user)
    with slow_saving(user):
        enter(form, "Name", "Card 2")
        enter(form, "Cost", "7")
    expect(user.page.locator("#close-up-name")).to_have_text("Card 2")
    user.type("Name", "Wolf")
    expect(user.page.locator("#close-up-name")).to_have_text("Wolf")
    assert [(row[0], row[3]) for row in user.rows()[1:3]] == [("Wolf", 7), ("Card 2", 2)]


def test_the_caret_keeps_its_place_when_the_rulebook_is_changed_outside(user):
    user.go("Rulebook")
    box, text = user.page.locator("#book-text"), user.text("rulebook.md")
    expect(box).to_have_value(text)
    box.press("Control+End")
    with slow_saving(user):
        user.page.keyboard.type("Deal")
        user.preview.write("templates/g/rulebook.md", f"Hello.\n\n{text}")
    user.page.keyboard.type(" five.")
    expect(box).to_have_value(f"Hello.\n\n{text}Deal five.")
