"""Time the studio from the end of a drag to the true drawing: `python benchmarks/studio.py`.

It runs `pnp studio` and drives Chromium, which must be on PATH. The clock starts when the pointer
is let go, and stops at the first frame after the new picture is on the page. The pauses between
drags vary, so that some fall while the whole set is being checked. It exits with 1 if the usual
wait is over 0.15 s at any size.
"""

import shutil
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright
from preview import SIZES, make_project, start_preview

PAUSES = (0.2, 0.5, 0.8, 1.1, 1.5, 2.5) * 4  # seconds
TARGET = 0.15
WATCH_SCRIPT = """() => {
  window.wait = new Promise((resolve) => {
    let start;
    addEventListener("pointerup", () => (start = performance.now()), { once: true, capture: true });
    const changed = () => requestAnimationFrame(() => resolve((performance.now() - start) / 1000));
    new MutationObserver(changed).observe(document.querySelector(".drawing"), { childList: true });
  });
}"""


def time_drags(page: Page, address: str) -> list[float]:
    page.goto(address)
    page.locator("#strip img").first.wait_for(timeout=120_000)
    paper, waits = page.locator(".paper").bounding_box(), []
    x, y = paper["x"] + paper["width"] / 2, paper["y"] + paper["height"] * 0.7
    page.keyboard.down("Alt")  # no snapping, so that every drag makes a new picture
    for number, pause in enumerate(PAUSES):
        page.wait_for_timeout(pause * 1000)
        page.evaluate(WATCH_SCRIPT)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + (5 if number % 2 else -5), y - 1, steps=3)
        page.mouse.up()
        waits.append(page.evaluate("wait"))
    return waits


def main() -> int:
    if not (chromium := shutil.which("chromium")):
        sys.exit("Install Chromium first.")
    usual = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for size in SIZES:
            with TemporaryDirectory() as folder:
                make_project(Path(folder), size)
                page = browser.new_page(viewport={"width": 1440, "height": 900})
                with start_preview(Path(folder), "studio") as address:
                    waits = time_drags(page, address)
                page.close()
            usual.append(statistics.median(waits))
            print(
                f"{size:>5} cards, a drag: {usual[-1]:.3f} s (worst {max(waits):.3f} s)", flush=True
            )
    return int(max(usual) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
