"""Languages in a browser: the switch, all languages side by side, and translating."""

import pytest

from tests.preview.conftest import expect, png
from tests.preview.designer import Designer
from tests.preview.test_languages import OTHER
from tests.translations import translator
from tests.translations.games import CARDS, TABLE, WORDS, game

BROKEN = "no,keys\nhere,at all\n"
THREE = "fr: {file: fr.csv}, de: {file: de.csv}, es: {}"


def start(page, preview, view="cards", editing=True, language=None):
    page.goto(f"{preview.start(editing=editing, language=language)}#{view}")
    expect(page.locator("#status")).to_have_text("Live")


def captions(page):
    return expect(page.locator(".caption b"))


def settle(page):
    expect(page.locator("body")).to_have_attribute("data-unsaved", "0")


def test_the_switch_keeps_the_card_and_is_remembered(page, preview):
    game(preview.root, {"cards.csv": CARDS + "Elk,1,Beast,Run.\n"})
    start(page, preview, editing=False)
    page.locator(".tile").nth(1).click()
    page.locator("#close-up-language").select_option(label="Français")
    expect(page.locator("#close-up-name")).to_have_text("Orage")
    page.keyboard.press("Escape")
    expect(page.locator(".tile[aria-selected=true] b")).to_have_text("Orage")
    page.get_by_role("button", name="Sort").click()
    captions(page).to_have_text(["Orage"])
    page.reload()
    captions(page).to_have_text(["Orage"])
    preview.write("fr.csv", TABLE.replace("Orage", "<i>Tempête") + WORDS)
    captions(page).to_have_text(["<i>Tempête"])
    page.locator("#language").select_option(label="English")
    captions(page).to_have_text(["Storm"])


def test_a_game_without_the_preset_language_says_so_and_has_no_switch(page, preview):
    game(preview.root, OTHER)
    start(page, preview, editing=False, language="fr")
    captions(page).to_have_text(["Loup", "Orage"])
    page.locator("#games").select_option("a")
    expect(page.locator("#lacking")).to_have_text("No French edition")
    captions(page).to_have_text(["Wolf", "Storm"])
    expect(page.locator("#language")).to_be_hidden()
    expect(page.locator("#compare")).to_be_hidden()


def test_a_broken_table_shows_its_error_and_not_another_language_s_cards(page, preview):
    game(preview.root, {"fr.csv": BROKEN})
    start(page, preview)
    page.locator("#language").select_option("fr")
    expect(page.locator("#trouble")).to_contain_text("The French edition can't be read yet")
    expect(page.locator("#felt")).to_be_hidden()
    page.locator("#language").select_option("")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator(".tile img").first).to_be_visible()


@pytest.mark.parametrize("width", [1200, 390])
def test_all_languages_side_by_side(page, preview, width):
    game(preview.root, {"de.csv": BROKEN}, "back: back.yaml", THREE)
    page.set_viewport_size({"width": width, "height": 800})
    start(page, preview, editing=False)
    page.locator("#table").press("a")
    french, german, spanish = (
        page.get_by_role("region", name=name) for name in ("Français", "Deutsch", "Español")
    )
    expect(french.get_by_alt_text("The front of Loup")).to_be_visible()
    assert french.locator(".face").first.bounding_box()["width"] >= 270
    expect(german).to_contain_text("there is no column 'key'")
    expect(spanish).to_contain_text("isn't in Spanish yet")
    expect(french).not_to_contain_text("isn't in")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("f")
    expect(french.get_by_alt_text("The back of Orage")).to_be_visible()
    preview.write("de.csv", "key,name\nStorm,Sturm\n")
    expect(german.get_by_alt_text("The front of Sturm")).to_be_visible()
    expect(page.locator("#all-next")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator(".tile[aria-selected=true] b")).to_have_text("Storm")


def test_a_card_is_translated_in_its_form(page, preview):
    game(preview.root, translations="fr: {}")
    start(page, preview, language="fr")
    page.locator(".tile").first.click()
    page.get_by_role("button", name="Update the table").first.click()
    page.get_by_label("Name in French").fill("Loup")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#close-up-name")).to_have_text("Loup")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Wolf")
    page.keyboard.press("Control+z")
    expect(page.get_by_label("Name in French")).to_have_value("")
    assert (preview.root / "cards.csv").read_text() == CARDS
    page.get_by_role("button", name="Duplicate").click()
    expect(page.locator("#close-up-name")).to_have_text("Wolf 2")


def test_design_and_art_say_that_they_are_the_original_s(page, preview):
    ruleset = preview.root / "templates/g/ruleset.yaml"
    ruleset.write_text(ruleset.read_text() + "\ntranslations: {fr: {}}\n")
    designer = Designer(page, preview)
    page.locator("#language").select_option("fr")
    expect(page.locator("#design-stage")).to_contain_text("changes the original, in English")
    page.get_by_label("Mirror").click()
    designer.settle()
    assert "mirror: true" in designer.text()
    designer.go("Cards")
    tile = page.locator(".tile img").first.bounding_box()
    designer.drop("new.png", png("red"), (tile["x"] + 50, tile["y"] + 50))
    page.get_by_role("button", name="Leave it").click()
    assert not (preview.root / "art/new.png").exists()


def test_the_book_editor_keeps_each_language_s_text_in_its_own_file(page, preview):
    game(preview.root)
    start(page, preview, "rulebook")
    box, home = page.locator("#book-text"), preview.root / "templates/g"
    expect(box).not_to_be_empty()
    box.fill("# Rules\n\nDraw.\n")
    page.locator("#language").select_option("fr")
    page.get_by_role("button", name="Start from the original").click()
    expect(box).to_have_value("# Rules\n\nDraw.\n")
    box.fill("# Règles\n\nPiochez.\n")
    page.locator("#language").select_option("")
    expect(box).to_have_value("# Rules\n\nDraw.\n")
    assert (home / "rulebook.md").read_text() == "# Rules\n\nDraw.\n"
    assert (home / "rulebook.fr.md").read_text() == "# Règles\n\nPiochez.\n"


def test_a_language_is_added_sent_out_and_put_back(page, preview, tmp_path_factory):
    start(page, preview, "game")
    page.get_by_role("button", name="Add a language").click()
    page.get_by_label("Its name or code").fill("Greek")
    page.keyboard.press("Enter")
    greek = page.get_by_role("group", name="Greek")
    expect(greek).to_contain_text("to translate")
    expect(page.locator("#language")).to_have_value("el")
    with page.expect_download() as download:
        greek.get_by_role("link", name="Download").click()
    path = tmp_path_factory.mktemp("sent") / download.value.suggested_filename
    download.value.save_as(path)
    translator.fill(path)
    with page.expect_file_chooser() as chooser:
        greek.get_by_role("button", name="Put one back").click()
    chooser.value.set_files(path)
    page.get_by_role("button", name="Use this table").click()
    expect(greek).to_contain_text("0 changed and 0 gone")
    greek.get_by_text("Settings").click()
    greek.get_by_label("Fields left as they are").fill("text")
    page.keyboard.press("Enter")
    settle(page)
    assert "keep: text" in (preview.root / "templates/g/ruleset.yaml").read_text()
    page.locator("nav").get_by_text("Cards").click()
    expect(page.locator(".caption b").first).to_have_text(translator.in_greek("Card 1"))
