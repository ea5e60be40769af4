"""Time a long rulebook against a short one: `python benchmarks/books.py`.

Each is set and written in a fresh process, so neither finds words that the other has shaped.
"""

import random
import subprocess
import sys
import time
from pathlib import Path

CHAPTERS = (12, 126)  # about 20 and 200 pages
ROUNDS = 3


def make_manuscript(chapters: int) -> str:
    rng = random.Random(1)
    syllables = ["ka", "ren", "to", "mil", "as", "dor", "e", "quin", "su", "bel", "na", "tri"]
    words = ["".join(rng.choices(syllables, k=rng.randint(1, 3))) for _ in range(3000)]

    def text(count: int) -> str:
        return " ".join(rng.choices(words, k=count)).capitalize()

    parts = ["# Benchmark"]
    for number in range(chapters):
        other = f"#chapter-{rng.randrange(chapters)}"
        parts += [f"## Chapter {number}", f"{text(80)}, [as above]({other}) on page []({other})."]
        parts += ["\n".join(f"1. **{text(1)}.** {text(14)}." for _ in range(5))]
        parts += [f"> **Example.** {text(45)}.", f"### {text(3)}", f"{text(85)}.", f"{text(50)}."]
        rows = "".join(f"\n| {text(2)} | {row} | {text(9)} |" for row in range(5))
        parts += [f"| Name | Cost | Effect |\n|---|--:|---|{rows}"]
    return "\n\n".join(parts)


def time_book(chapters: int) -> None:
    from pnp.books.markdown.manuscript import read_manuscript
    from pnp.books.rulebook import page_size, typeset
    from pnp.books.settings import BookSettings
    from pnp.files.lookup import Files
    from pnp.layout.art_library import ArtLibrary
    from pnp.layout.state import LayoutResources
    from pnp.paint.pdf import render_pdf
    from pnp.text.library import FontLibrary

    resources, settings = LayoutResources(ArtLibrary(Files(Path())), FontLibrary()), BookSettings()
    data = make_manuscript(chapters).encode()
    start = time.process_time()
    book = typeset(
        read_manuscript(data, "book.md", False), settings, page_size(settings), resources
    )
    render_pdf(book.document)
    print(len(book.faces), time.process_time() - start)


def main() -> None:
    results = []
    for chapters in CHAPTERS:
        command = [sys.executable, __file__, str(chapters)]
        runs = [subprocess.check_output(command, text=True).split() for _ in range(ROUNDS)]
        pages, seconds = int(runs[0][0]), min(float(seconds) for _, seconds in runs)
        print(f"{pages:4} pages  {seconds:.2f} s of processor time")
        results.append((pages, seconds))
    (few, quick), (many, slow) = results
    print(f"{many / few:.1f} times the pages take {slow / quick:.1f} times as long")


if __name__ == "__main__":
    if sys.argv[1:]:
        time_book(int(sys.argv[1]))
    else:
        main()
