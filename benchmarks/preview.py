"""Time the preview from a saved cell to the new card on screen: `python benchmarks/preview.py`.

It runs `pnp preview` and drives Chromium, which must be on PATH. The clock starts when the saved
workbook takes its name, and stops at the first frame after the new picture is on the page. It
exits with 1 if the usual wait in a game of 500 cards is over a second.
"""

import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl import Workbook
from PIL import Image
from playwright.sync_api import Page, sync_playwright

SIZES = (500, 5000)
ROUNDS = 5
PICTURES = 100
RULESET = """
cards: cards.xlsx
front: card.yaml
fields: {name: text, cost: integer, color: color, art: image, text: text}
"""
TEMPLATE = """
layers:
  - {kind: frame, box: full, fill: "{{ color }}"}
  - {kind: frame, box: [4, 4, 55.5, 81], fill: white, radius: 2}
  - {kind: image, box: [4, 13, 55.5, 38], src: "{{ art }}"}
  - {kind: text, box: [6, 5.5, 44, 6], text: "{{ name }}", size: 11, min_size: 7}
  - {kind: text, box: [51, 5.5, 6, 6], text: "{{ cost }}", size: 11, align: right}
  - {kind: text, box: [6, 53, 51.5, 30], text: "{{ text }}", size: 9, min_size: 6}
"""
WATCH_SCRIPT = """() => {
  const picture = document.querySelector("#card-2 .picture");
  window.shownAt = new Promise((resolve) => {
    const changed = () => requestAnimationFrame(() => resolve(Date.now() / 1000));
    new MutationObserver(changed).observe(picture, { childList: true });
  });
}"""
FRAMES = 90
SCROLL_SCRIPT = """async (frames) => {
  while (frames--) {
    document.getElementById("table").scrollBy(0, 90);
    await new Promise(requestAnimationFrame);
  }
}"""


def make_project(root: Path, size: int) -> Workbook:
    rng = random.Random(1)
    syllables = ["ka", "ren", "to", "mil", "as", "dor", "e", "quin", "su", "bel", "na", "tri"]
    words = ["".join(rng.choices(syllables, k=rng.randint(1, 3))) for _ in range(800)]
    (root / "art").mkdir()
    for number in range(PICTURES):
        grain = Image.frombytes("RGB", (90, 62), rng.randbytes(90 * 62 * 3))
        grain.resize((900, 620)).save(root / "art" / f"{number}.jpg")
    (game := root / "templates" / "bench").mkdir(parents=True)
    (game / "ruleset.yaml").write_text(RULESET, encoding="utf-8")
    (game / "card.yaml").write_text(TEMPLATE, encoding="utf-8")
    book = Workbook()
    book.active.append(["Name", "Cost", "Color", "Art", "Text"])
    for number in range(size):
        name, text = f"{rng.choice(words).title()} {number}", " ".join(rng.choices(words, k=30))
        color = rng.choice(["#7d1612", "#0a4678", "#15522a"])
        book.active.append([name, number % 9, color, f"{number % PICTURES}.jpg", text])
    book.save(root / "cards.xlsx")
    return book


@contextmanager
def start_preview(root: Path, which: str = "preview") -> Iterator[str]:
    """Run `pnp preview` or `pnp studio`, and yield its address."""
    command = [sys.executable, "-m", "pnp", "-C", root, which, "--no-browser", "--port", "0"]
    environment = {
        **os.environ,
        **dict.fromkeys(("PNP_CACHE_DIR", "PNP_CONFIG_DIR"), str(root / ".cache")),
    }
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield next(word for word in server.stdout.readline().split() if "://" in word)
        finally:
            server.terminate()


def time_redraw(page: Page, saved: Path, target: Path) -> float:
    page.evaluate(WATCH_SCRIPT)
    start = time.time()
    saved.replace(target)
    return page.evaluate("shownAt") - start


def time_scrolling(page: Page) -> float:
    """Measure the page's processor time for a frame, which doesn't depend on a graphics card."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.evaluate(SCROLL_SCRIPT, FRAMES)
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    return metrics["TaskDuration"] / FRAMES


def measure(page: Page, root: Path, size: int) -> float:
    """Print the times for a game of this many cards, and return the median for a saved cell."""
    book, saving = make_project(root, size), root / "saving.tmp"
    cells, templates = [], []
    with start_preview(root) as address:
        page.goto(address)
        page.locator("#card-2 img").wait_for(timeout=120_000)
        page.locator(".tile .drawing").first.wait_for(state="detached", timeout=120_000)
        for number in range(ROUNDS):
            book.active["E4"] = f"Changed {number} times."
            book.save(saving)
            cells.append(time_redraw(page, saving, root / "cards.xlsx"))
        for number in range(ROUNDS):
            saving.write_text(TEMPLATE.replace("radius: 2", f"radius: 1.{number}"), "utf-8")
            templates.append(time_redraw(page, saving, root / "templates" / "bench" / "card.yaml"))
            time.sleep(1)
        work = time_scrolling(page)
    for name, waits in ("cell", cells), ("template", templates):
        usual = statistics.median(waits)
        print(f"{size:>5} cards, a saved {name}: {usual:.2f} s (worst {max(waits):.2f} s)")
    print(f"{size:>5} cards, scrolling: {work * 1000:.1f} ms of work a frame", flush=True)
    return statistics.median(cells)


def main() -> int:
    if not (chromium := shutil.which("chromium")):
        sys.exit("Install Chromium first.")
    waits = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for size in SIZES:
            with TemporaryDirectory() as folder:
                page = browser.new_page(viewport={"width": 1440, "height": 900})
                waits[size] = measure(page, Path(folder), size)
                page.close()
    return int(waits[500] > 1)


if __name__ == "__main__":
    sys.exit(main())
