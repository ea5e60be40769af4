"""The page decides nothing: what it shows, counts and prints is what the commands would."""

import io

import pytest
from pypdf import PdfReader

from tests.preview.conftest import RULESET, expect
from tests.projects import write

HEAD = "title: Test\ncards: cards.xlsx\nfront: card.yaml\n"
TOKEN = "components: [{name: Coin, size: 20, front: coin.yaml}]\n"
COIN = "layers: [{kind: ellipse, box: trim, fill: gold}]"


def extend_ruleset(preview, lines, files=None):
    rules = "\n".join(line[4:] for line in RULESET.splitlines())
    write(preview.root, {"templates/g/ruleset.yaml": f"{HEAD}{rules}\n{lines}", **(files or {})})


def codes(preview):
    news = preview.until(lambda news: news["checked"] or news["errors"])
    return [finding["code"] for finding in news["findings"]]


def test_a_deck_with_a_mistyped_name_is_refused(preview):
    refused = preview.ask("sheets", choice={"deck": {"text": "3 Card 1\n1 Crad 2"}})
    assert "Crad 2" in refused["failed"][0]["message"]


@pytest.mark.parametrize(
    ("lines", "files", "code"),
    [
        ("", {"templates/g/rulebook.md": "# Rules\n\n[Setup](#nowhere)"}, "broken-link"),
        (TOKEN, {"templates/g/coin.yaml": COIN.replace("gold", "glod")}, "bad-color"),
        ("", {"templates/g/reference.md": "# Turn\n\n{{ nothing }}"}, "unknown-name"),
        ("", {"templates/g/card.yaml": "layers: ["}, "bad-yaml"),
    ],
)
def test_the_findings_cover_the_whole_game(preview, lines, files, code):
    extend_ruleset(preview, lines, files)
    assert code in codes(preview)


def test_reference_cards_are_counted_and_printed(preview):
    extend_ruleset(
        preview, "reference: {count: 3}", {"templates/g/reference.md": "# Turn\n\nDraw."}
    )
    assert [piece["count"] for piece in preview.ask("pieces")["pieces"] if not piece["back"]] == [3]
    pdf = preview.request(f"/games/g/sheets/{preview.ask('sheets')['file']}").data
    assert PdfReader(io.BytesIO(pdf)).pages[0].extract_text().count("Draw.") == 3


def test_an_empty_reference_leaves_the_tokens(preview):
    extend_ruleset(preview, TOKEN, {"templates/g/reference.md": "", "templates/g/coin.yaml": COIN})
    found = preview.ask("pieces")
    assert "Coin" in [piece["name"] for piece in found["pieces"]]
    assert found["findings"]


def test_a_bad_quantity_is_on_its_card_and_named_when_it_is_hidden(preview):
    preview.save(2, qty="two")
    assert preview.until(lambda news: news["checked"])["findings"][0]["cards"] == [1]
    assert preview.ask("catalogue")["cards"][1]["quantity"] == ["Qty", "B3"]
    refused = preview.ask("sheets", choice={"search": "name:1"})
    assert refused["findings"][0]["message"].startswith("Card 2")


@pytest.mark.parametrize(
    ("search", "shown"),
    [
        ("cost:1", [0]),
        ("Mana cost:1", [0]),
        ("type: spell", [1]),
        ('"fire bolt"', [0]),
        ("bolt fire", [0, 1]),
        ("first", [2]),
    ],
)
def test_searches(preview, search, shown):
    rows = [["Name", "Type", "Mana cost", "Text"], ["Fire Bolt", "Unit", 1, None]]
    rows += [["Bolt of Fire", "Spell", 10, "Hits a unit."], ["Élan", "Unit", 21, "Swift"]]
    rules = "fields: {name: , type: , text: , cost: {column: Mana cost}}\n"
    rules += "tables: {words: {Swift: Acts first.}}\nglossary: words"
    files = {"templates/g/ruleset.yaml": HEAD + rules, "templates/g/card.yaml": COIN}
    write(preview.root, {"cards.xlsx": rows, **files})
    assert [at for at, _ in preview.ask("choice", search=search)["shown"]] == shown


def test_one_mistake_in_balance_leaves_the_other_answer(preview):
    answer = preview.ask("figures", question={"by": ["nope"], "odds": 'text == "hi."', "draws": 2})
    assert answer["faults"]
    assert (answer["stats"]["odds"]["matching"], "did you mean Hi." in answer["hint"]) == (0, True)
    answer = preview.ask("figures", question={"by": ["cost"], "odds": "nope > 1"})
    assert [chart["label"] for chart in answer["stats"]["counts"]] == ["Cost"]


def test_a_lone_spreadsheet_is_offered_no_backs(preview):
    preview.start(str(preview.root / "cards.xlsx"))
    assert preview.ask("catalogue", "cards.xlsx")["layouts"] == ["fronts", "single"]


def test_a_filter_outlasts_its_value_and_the_page_a_reload(page, preview):
    page.goto(preview.start())
    page.get_by_role("button", name="Spell").click()
    preview.save(2, type="Unit")
    expect(page.locator("#shown")).to_have_text("0 of 3 cards · 0 copies")
    expect(page.get_by_role("button", name="Spell")).to_have_attribute("aria-pressed", "true")
    page.get_by_text("Show all").click()
    page.get_by_label("Search cards").fill("cost:3")
    expect(page.locator(".caption b")).to_have_text(["Card 3"])
    page.locator("#card-0").click()
    page.reload()
    expect(page.locator("#close-up-name")).to_have_text("Card 3")
    expect(page.locator("#shown")).to_have_text("1 of 3 cards · 2 copies")
    preview.template("{{ text }}", "{{ txet }}")
    expect(page.locator("#close-up-trouble")).to_contain_text("txet")
    expect(page.locator("#close-up-tally")).to_have_text("1 error")


def test_a_finding_scrolls_a_long_deck_list_and_balance_keeps_the_deck(page, preview):
    page.goto(f"{preview.start()}#deck")
    page.get_by_label("Deck list").fill("3 Card 1\n1 Card 2")
    page.get_by_text("Show its balance").click()
    page.locator("#odds").fill("cost > 1")
    page.locator("#draws").fill("2.5")
    expect(page.locator("#chance")).to_contain_text("whole numbers")
    page.go_back()
    page.get_by_label("Deck list").fill("3 Card 1" + "\n" * 200 + "1 Nobody")
    page.evaluate("list.scrollTop = 0")
    page.locator("#verdict .findings button", has_text="Nobody").click()
    assert page.evaluate("list.scrollTop") > 2000
    assert page.locator("#pool").input_value() == "main"


def test_the_rulebook_zooms_sharply_and_turns_by_key(page, preview):
    page.goto(f"{preview.start()}#rulebook")
    first = page.get_by_alt_text("Page 1")
    coarse = first.get_attribute("src")
    page.keyboard.press("PageDown")
    page.wait_for_function("() => document.getElementById('book-pages').scrollTop > 100")
    page.locator("#book-zoom").fill("250")
    page.evaluate("document.getElementById('book-pages').scrollTop = 0")
    expect(first).not_to_have_attribute("src", coarse)
