"""Time a PNG export at 300 dpi, on one core and on two: `python benchmarks/export.py [CARDS]`.

Each run is a fresh `pnp export` with an empty cache. Linux only: it pins the run to its cores, and
reads the memory of the command and all its workers from /proc.
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from PIL import Image

MIN_SPEEDUP, MAX_MEGABYTES = 1.6, 1000
PICTURES = 100
TEMPLATE = """\
layers:
  - {kind: frame, box: full, fill: ["{{ color }}", black]}
  - {kind: image, box: [4, 13, 55.5, 37], src: "{{ art }}", radius: 2}
  - {kind: frame, box: [4, 52, 55.5, 33], fill: white, radius: 2}
  - {kind: text, box: [5, 4, 53, 7], text: "{{ name }}", size: 12, color: white}
  - {kind: text, box: [6, 54, 51.5, 29], text: "{{ text }}", size: 9, min_size: 6}
"""


def write_project(root: Path, cards: int) -> None:
    rng, game = random.Random(1), root / "templates" / "timed"
    game.mkdir(parents=True)
    (root / "art").mkdir()
    (game / "ruleset.yaml").write_text("cards: cards.csv\nfront: card.yaml\n", encoding="utf-8")
    (game / "card.yaml").write_text(TEMPLATE, encoding="utf-8")
    for number in range(min(cards, PICTURES)):
        noise = Image.frombytes("RGB", (45, 30), rng.randbytes(45 * 30 * 3))
        noise.resize((900, 600)).save(root / "art" / f"{number}.jpg", quality=88)
    words = ["draw", "a", "card", "when", "this", "unit", "attacks", "gain", "two", "life"]
    with (root / "cards.csv").open("w", encoding="utf-8", newline="") as stream:
        table = csv.writer(stream)
        table.writerow(["Name", "Color", "Art", "Text"])
        for n in range(cards):
            color, text = rng.choice(["teal", "maroon", "olive"]), rng.choices(words, k=30)
            table.writerow([f"Card {n}", color, f"{n % PICTURES}.jpg", " ".join(text)])


def measure_memory(pid: int) -> float:
    """The memory that the process and its descendants hold."""
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_bytes().split()[1])
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = [int(child) for listed in lists for child in listed.read_bytes().split()]
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(map(measure_memory, children))
    return 0


def time_export(root: Path, cards: int, cores: list[int]) -> tuple[float, float]:
    """Export on these cores. Returns the seconds, and the peak memory in megabytes."""
    out, cache = root / f"out-{len(cores)}", root / f"cache-{len(cores)}"
    command = [sys.executable, "-m", "pnp", "-C", root, "export", "timed", "--to", "png", "-o", out]
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen(
        command,
        env={**os.environ, "PNP_CACHE_DIR": str(cache)},
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
    ) as process:
        while process.poll() is None:
            peak = max(peak, measure_memory(process.pid))
            time.sleep(0.4)  # looking costs time, which only the two-core run would pay
    seconds = time.perf_counter() - start
    if process.returncode or len(list(out.glob("*.png"))) != cards:
        sys.exit("the export failed")
    print(f"{len(cores)} of the cores: {cards} cards in {seconds:.1f} s, {peak:.0f} MB at the peak")
    return seconds, peak


def main(cards: int) -> None:
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        sys.exit("this needs two cores")
    with tempfile.TemporaryDirectory() as folder:
        write_project(Path(folder), cards)
        (one, _), (two, peak) = (
            time_export(Path(folder), cards, cores[:count]) for count in (1, 2)
        )
    print(f"two cores are {one / two:.2f} times as fast")
    if one / two < MIN_SPEEDUP or peak > MAX_MEGABYTES:
        sys.exit(f"the aim is {MIN_SPEEDUP} times, within {MAX_MEGABYTES} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
