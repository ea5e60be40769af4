"""Shared spreadsheets in the studio, against the tests' own server."""

import json

import pytest

from tests.preview.conftest import RULESET, expect
from tests.web import SHEET, SIGN_IN, reply, workbook

COINS = [["Name", "Worth"], ["Gold", 5], ["Silver", 1]]
LINKED = f"""\
    title: Test
    front: card.yaml
    cards: [{{file: cards.xlsx, sheet: Cards, url: "{SHEET}#gid=0"}}]
    components:
      - {{name: coins, size: [20, 20], front: back.yaml, rows: {{file: cards.xlsx, sheet: Coins}}}}
"""


@pytest.fixture
def share(preview, web):
    """Link the game to a sheet that it has fetched. Gives a function that edits that sheet."""

    def change(row=None, **cells):
        for header, value in cells.items():
            preview.rows[row][preview.rows[0].index(header.title())] = value
        web.share(Cards=preview.rows, Coins=COINS)

    change()
    preview.write("templates/g/ruleset.yaml", LINKED + RULESET)
    (preview.root / "cards.xlsx").unlink()
    return change


def push(page, name):
    page.get_by_role("button", name=name, exact=True).locator("visible=true").last.click()


def enter(page, preview):
    """Open the studio on a game that has never been fetched, and fetch it."""
    page.goto(preview.start(editing=True) + "#cards")
    expect(page.locator("#trouble")).to_contain_text("press Fetch")
    push(page, "Fetch")
    expect(page.locator(".fetching")).to_contain_text("Card 1, Card 2, Card 3")
    expect(page.locator("[data-card]")).to_have_count(3)


def test_the_server_refuses_every_edit_of_the_copy(preview, share):
    assert preview.edit("fetch")["findings"] == []
    before, card = (preview.root / "cards.xlsx").read_bytes(), {"card": 0, "key": "Card 1"}
    coins = {"component": "coins", "sheet": "rows"}
    edits = {
        "change-cell": {**card, "column": "Cost", "value": "7", "was": "1"},
        "add-card": card,
        "add-column": {"header": "Rarity"},
        "change-art": {**card, "zoom": 2},
        "change-sheet-cell": {**coins, "place": "cards.xlsx, Coins!B2", "value": "6", "was": "5"},
        "add-sheet-row": coins,
    }
    for question, details in edits.items():
        [refusal] = preview.edit(question, force=True, **details)["failed"]
        assert refusal["message"].endswith("change it in Google Sheets"), question
    assert (preview.root / "cards.xlsx").read_bytes() == before
    assert "rarity" not in (preview.root / "templates/g/ruleset.yaml").read_text("utf-8")


def test_a_game_is_given_a_link_in_its_form(preview, web):
    def link(url):
        return preview.edit(
            "change-ruleset", path=["cards"], value={"file": "cards.xlsx", "url": url}
        )

    assert "OneDrive syncs" in link("https://1drv.ms/x/a")["failed"][0]["message"]
    link(f"{SHEET}?gid=0#gid=0")
    assert [each["page"] for each in preview.edit("links")["links"]] == [SHEET]
    assert web.looked_up == []


def test_a_file_that_another_game_links_is_not_edited(preview):
    preview.write("templates/h/ruleset.yaml", f"cards: {{file: cards.xlsx, url: '{SHEET}'}}")
    assert preview.edit("add-column", header="Rarity")["failed"][0]["code"] == "cannot-edit"


def test_a_link_that_was_pasted_for_two_sheets_names_no_tab(preview, share):
    twice = LINKED.replace("sheet: Coins", f"sheet: Coins, url: '{SHEET}#gid=0'")
    preview.write("templates/g/ruleset.yaml", twice + RULESET)
    preview.edit("fetch")
    assert preview.edit("card", card=0, key="Card 1")["shared"]["page"] == SHEET


def test_only_the_studios_own_page_can_fetch(preview, share, web):
    assert preview.request("/games/g/studio/fetch", "{}").status == 404  # the preview
    assert "run pnp fetch" in preview.ask("news", revision="")["errors"][0]["message"]
    preview.start(editing=True)
    assert preview.request("/games/g/studio/fetch", "{}").status == 403
    assert preview.request("/start/link", json.dumps({"url": SHEET})).status == 403
    assert web.looked_up == []


def test_a_typed_link_is_downloaded_once_and_never_edited(preview, web, page):
    web.share(Cards=preview.rows)
    page.goto(preview.start(SHEET, editing=True) + "#cards")
    page.locator("[data-card='1']").click()
    expect(page.locator(".shared-note")).to_contain_text("then start the studio again")
    expect(page.locator("#fetch")).to_be_hidden()
    key = {"X-Studio-Key": json.loads(preview.request("/games").data)["key"]}
    answer = preview.request("/games/my-game.xlsx/studio/add-column", '{"header": "A"}', key)
    assert "change it in Google Sheets" in answer.data.decode()
    assert len(web.requests) == 2


def test_edits_are_sent_to_the_sheet(page, preview, share):
    enter(page, preview)
    page.keyboard.press("Escape")
    push(page, "New card")
    expect(page.get_by_role("link", name="Edit in Google Sheets")).to_have_attribute("href", SHEET)
    page.keyboard.press("Escape")
    page.locator("[data-card='1']").click()
    cell = page.get_by_role("link", name="D3")
    expect(cell).to_have_attribute("href", f"{SHEET}#gid=0&range=D3")
    expect(page.locator("#card-form :is(input, textarea, select)")).to_have_count(0)
    page.keyboard.press("Escape")
    page.locator("nav").get_by_text("Game").click()
    page.locator("#view-game summary", has_text="coins").first.click()
    page.locator("#view-game").get_by_role("button", name="Edit its rows").click()
    expect(page.locator(".piece-sheet")).to_contain_text("Change the sheet “Coins” in Google")
    expect(page.locator(".piece-sheet :is(input, button)")).to_have_count(0)


def test_following_is_off_until_asked_for_and_backs_off(page, preview, share, web):
    page.clock.install()
    enter(page, preview)
    page.clock.fast_forward("30:00")
    page.get_by_label("Keep following").check()
    assert len(web.requests) == 2
    page.keyboard.press("Escape")
    share(1, name="Wolf")
    page.clock.fast_forward("01:01")
    page.locator("[data-card='0']").click()
    expect(page.locator("#card-form")).to_contain_text("Wolf")
    page.keyboard.press("Escape")
    web.answer_for_sheet(reply(SIGN_IN))
    page.clock.fast_forward("01:01")
    expect(page.locator("#fetch")).to_have_text("Not fetched")
    expect(page.locator("#toast, dialog[open]")).to_have_count(0)
    page.clock.fast_forward("01:01")
    push(page, "Not fetched")
    expect(page.locator(".fetching")).to_contain_text("Anyone with the link")
    assert len(web.requests) == 5
    share()
    page.clock.fast_forward("01:01")
    expect(page.locator("#fetch")).to_have_text("Following")
    page.get_by_label("Keep following").uncheck()
    page.clock.fast_forward("30:00")
    expect(page.locator("#fetch")).to_have_text("Fetch")
    assert len(web.requests) == 7


def test_an_edited_copy_is_replaced_when_the_user_says_so(page, preview, share):
    enter(page, preview)
    preview.write("cards.xlsx", workbook(Cards=preview.rows[:2], Coins=COINS))
    share(1, cost=7)
    push(page, "Fetch now")
    expect(page.locator(".fetching")).to_contain_text("has edits of its own")
    push(page, "Replace my copy")
    expect(page.locator(".fetching dl")).to_have_text("AddedCard 2, Card 3ChangedCard 1 (Cost)")
    assert [each["file"] for each in preview.edit("versions")["versions"]] == ["cards.xlsx"]


def test_a_project_starts_from_a_pasted_link(page, preview, web):
    preview.root = preview.root / "empty"
    preview.root.mkdir()
    web.answer_for_sheet(reply(SIGN_IN))
    page.goto(preview.start(editing=True))
    page.get_by_label("A link to your spreadsheet").fill(SHEET)
    push(page, "Start designing")  # which must not pass over the link
    expect(page.locator(".link-form")).to_contain_text("Anyone with the link")
    web.share(Cards=preview.rows)
    push(page, "Use link")
    expect(page.locator(".matching")).to_contain_text("the title")
    push(page, "Start designing")
    push(page, "Fetch")
    expect(page.locator(".fetching")).to_contain_text("Up to date")
    assert len(web.requests) == 5
