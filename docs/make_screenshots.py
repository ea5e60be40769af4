"""Photograph the studio for the manual: `python docs/make_screenshots.py`. Needs Chromium."""

import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from pnp.preview.server import serve_preview
from pnp.project.workspace import Workspace

PICTURES = Path(__file__).with_name("pictures")
TRANSLATED = "not-enough-mana"


def photograph(page: Page, name: str) -> None:
    page.wait_for_timeout(4000)
    for path in page.locator("#start > .place, #made .pair > .place").all():
        path.evaluate("(element) => element.remove()")  # a scratch folder's
    page.screenshot(path=PICTURES / f"studio-{name}.jpg", quality=85)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["PNP_CONFIG_DIR"] = folder
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 780})
        with serve_preview(Workspace(Path(folder)), port=0, editing=True) as address:
            page.goto(address)
            page.get_by_label("Title").fill("Ember Vale")
            page.wait_for_load_state("networkidle")
            photograph(page, "start")
            page.get_by_text("Start designing").click()
            page.get_by_role("treeitem", name="title").click()
            photograph(page, "design")
            page.get_by_role("link", name="Cards").click()
            page.locator(".tile").first.click()
            photograph(page, "card")
            page.keyboard.press("Escape")
            page.get_by_role("link", name="Print").click()
            page.get_by_text("Make everything").click()
            page.get_by_text("Download cards.pdf").wait_for()
            photograph(page, "print")
        with serve_preview(Workspace(PICTURES.parents[1]), TRANSLATED, port=0, editing=True) as url:
            page.goto(f"{url}#cards")
            page.locator(".tile img").first.wait_for()
            page.locator("#table").press("ArrowRight")
            page.keyboard.press("a")
            page.locator("#all-columns img").nth(1).wait_for()
            photograph(page, "languages")


if __name__ == "__main__":
    main()
