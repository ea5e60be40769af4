import io
import re

from PIL import Image
from pypdf import PdfReader

from tests.preview.conftest import expect

GREEN, RED, BLUE = (0, 1, 0), (1, 0, 0), (0, 0, 1)
MARKUP = '<img src=x onerror="document.title=1"><b>&amp;'


def color_of(picture):
    """The colour on screen near the foot of a card."""
    shot = Image.open(io.BytesIO(picture.page.screenshot(clip=picture.bounding_box())))
    pixel = shot.convert("RGB").getpixel((shot.width // 2, shot.height * 7 // 8))
    return tuple(round(channel / 255) for channel in pixel)


def test_a_saved_cell_changes_its_card_alone_and_keeps_the_scroll(page, preview):
    preview.add(297)
    preview.save()
    page.goto(preview.start())
    expect(page.locator("#shown")).to_have_text("300 cards · 600 copies")
    page.locator("#table").press("End")
    picture = page.locator("#card-299 img")
    before = picture.get_attribute("src")
    assert color_of(picture) == GREEN
    assert page.locator(".tile").count() < 30
    expect(page.locator(".tile .drawing")).to_have_count(0)
    scrolled, fetched = page.evaluate("table.scrollTop"), []
    page.on("request", lambda request: "/pictures/" in request.url and fetched.append(request.url))
    preview.save(300, color="#ff0000")
    expect(picture).not_to_have_attribute("src", before)
    assert color_of(picture) == RED
    assert page.evaluate("table.scrollTop") == scrolled > 10_000
    assert len(fetched) == 1


def test_a_broken_template_shows_over_the_last_good_cards_until_mended(page, preview):
    page.goto(preview.start())
    picture = page.locator("#card-0 img")
    before = picture.get_attribute("src")
    preview.template("{{ text }}", "{{ txet }}")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("card.yaml, line 5.*mean text"))
    assert (picture.get_attribute("src"), color_of(picture)) == (before, GREEN)
    preview.template('"{{ color }}"', '"#ff0000"')
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(picture).not_to_have_attribute("src", before)
    assert color_of(picture) == RED


def test_a_deck_is_checked_weighed_and_printed(page, preview):
    page.goto(f"{preview.start()}#deck")
    page.get_by_label("Deck list").fill("4 Card 1")
    expect(page.locator("#verdict")).to_contain_text(re.compile("Not legal.*line 1.*Card 1"))
    page.get_by_label("Deck list").fill("3 Card 1\n1 Card 2")
    expect(page.locator("#verdict h2")).to_have_text("Legal")
    page.get_by_text("Show its balance").click()
    page.locator("#draws").fill("2")
    page.locator("#odds").fill('type == "Spell"')
    expect(page.locator(".answer")).to_have_text("50.0%1 of 4 cards match")
    expect(page.locator("#curve .bar")).to_have_text(["3", "1"])
    page.go_back()
    page.get_by_text("Show its cards").click()
    with page.expect_download() as download:
        page.get_by_text("Download sheets").click()
    text = PdfReader(download.value.path()).pages[0].extract_text()
    assert [text.count(f"Card {n}") for n in (1, 2, 3)] == [3, 1, 0]


def test_card_text_stays_text(page, preview):
    preview.save(1, name=MARKUP, type=MARKUP, text=MARKUP)
    page.goto(preview.start())
    expect(page.locator("#card-0 .caption b")).to_have_text(MARKUP)
    expect(page.locator("#card-0 .brief").first).to_contain_text("C2")
    page.locator("#card-0").click()
    expect(page.locator("#close-up h2")).to_have_text(MARKUP)
    expect(page.locator("dialog dd").nth(-2)).to_have_text(MARKUP)
    assert (page.locator("[onerror]").count(), page.title()) == (0, "Test · pnp preview")


def test_it_works_by_keyboard(page, preview):
    page.goto(preview.start())
    names, press = page.locator(".caption b"), page.keyboard.press
    page.get_by_role("button", name="Unit").press("Space")
    expect(names).to_have_text(["Card 1", "Card 3"])
    press("/")
    page.keyboard.type("cost:3")
    expect(names).to_have_text(["Card 3"])
    page.get_by_text("Show all").press("Enter")
    for key in "ArrowRight", "Enter", "ArrowRight":
        press(key)
    expect(page.locator("#close-up h2")).to_have_text("Card 3")
    press("Escape")
    expect(page.locator("#card-0 .safe")).to_be_hidden()
    press("s")
    expect(page.locator("#card-0 .safe")).to_be_visible()
    press("f")
    assert color_of(page.locator("#card-0").get_by_alt_text("The back")) == BLUE
    press("2")
    expect(page.get_by_alt_text("Page 2")).to_be_visible()


def test_a_list_typed_before_the_game_has_loaded_is_judged_when_it_has(page, preview):
    held = []
    page.route(re.compile("catalogue"), lambda route: held.append(route), times=1)
    with page.expect_request(re.compile("catalogue")):
        page.goto(f"{preview.start()}#deck")
    page.get_by_label("Deck list").fill("3 Card 1\n1 Card 2")
    page.wait_for_timeout(500)
    held[0].continue_()
    expect(page.locator("#verdict h2")).to_have_text("Legal")
