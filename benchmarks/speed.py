"""Measure the table in docs/speed.md: `python benchmarks/speed.py [ROW]... [--peer PYTHON]`."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from openpyxl import load_workbook
from workload.decks import PHOTOGRAPH, make_large_pngs, make_lists, make_project, make_rules_project
from workload.pieces import make_board, make_chits
from workload.stopwatch import Stopwatch

ROOT = Path(__file__).resolve().parents[1]
WORKLOAD = ROOT / "benchmarks" / "workload"
PNP = (sys.executable, "-m", "pnp")
SHEETS = (*PNP, "sheets", "bench")
BUILD = (*PNP, "build")
FLOOR = (sys.executable, WORKLOAD / "floor.py")
EMPTY_TYPER = (sys.executable, "-c", "import typer; typer.run(lambda: None)", "--help")
TYPST = (sys.executable, WORKLOAD / "typst_peer.py")
PEER = "protograf==0.6.*"

Lines = Iterator[str]


@dataclass(frozen=True)
class Benchmark:
    """What every row needs: the stopwatch, and any Pythons with protograf and an `earlier` pnp."""

    watch: Stopwatch
    peer: Path | None
    earlier: Path | None

    def time_beside_earlier(self, arguments: Sequence[str], folder: Path) -> tuple[float, str]:
        """Time a command, and word how it compares with the earlier pnp."""
        pythons = filter(None, (self.earlier, sys.executable))
        commands = [(python, "-I", "-m", "pnp", *arguments) for python in pythons]
        *earlier, own = self.watch.time_best(commands, folder)
        return own, "".join(f", {own / time:.2f} of the earlier {time:.1f} s" for time in earlier)

    def make_project(self, cards: int) -> Path:
        return make_project(self.watch.home / f"cards-{cards}", cards)


def time_sheets(bench: Benchmark, cards: int) -> Lines:
    folder, baselines = bench.make_project(cards), {"the floor": FLOOR, "Typst": (*TYPST, "sheets")}
    if bench.peer:
        baselines["protograf"] = (bench.peer, shutil.copy(WORKLOAD / "peer.py", folder))
    floor, typst, *peer, own = bench.watch.time_best([*baselines.values(), SHEETS], folder)
    yield f"{cards} cards: {own:.2f} s, {own / floor:.2f} times the floor's {floor:.2f} s"
    yield f"  {own / typst:.2f} times Typst's {typst:.2f} s"
    yield from (f"  protograf: {time:.1f} s, {time / own:.1f} times pnp's" for time in peer)
    yield f"  {_describe_pdf_size(folder)}"


def _describe_pdf_size(folder: Path) -> str:
    art = sum(path.stat().st_size for path in (folder / "art").iterdir())
    pdf = (folder / "output" / "bench" / "sheets.pdf").stat().st_size
    return f"the PDF: {pdf / 1e6:.1f} MB, {pdf / art:.2f} times the art's {art / 1e6:.1f} MB"


def time_large_set(bench: Benchmark) -> Lines:
    folder = bench.make_project(5000)
    [few] = bench.watch.time_best([SHEETS], bench.make_project(500))
    floor, typst, own = bench.watch.time_best([FLOOR, (*TYPST, "sheets"), SHEETS], folder)
    yield f"5,000 cards: {own:.2f} s, {own / floor:.2f} times the floor's {floor:.2f} s"
    yield f"  {own / typst:.2f} times Typst's {typst:.2f} s"
    yield f"  {own / few:.1f} times the {few:.2f} s of 500 cards"
    yield f"  memory: {bench.watch.measure_memory(SHEETS, folder):.0f} MB"


def time_photographs(bench: Benchmark) -> Lines:
    folder = make_project(bench.watch.home / "photographs", 100, PHOTOGRAPH)
    memory = bench.watch.measure_memory(BUILD, folder)
    bench.watch.clear_caches(folder)
    cold = bench.watch.time_once(BUILD, folder)
    yield f"100 photographs of 24 megapixels: {cold:.2f} s, {memory:.0f} MB of memory"
    for what, command in ("a second build", BUILD), ("pnp sheets after it", SHEETS):
        warm = min(bench.watch.time_once(command, folder) for _ in range(bench.watch.rounds))
        yield f"  {what}: {warm:.2f} s, {cold / warm:.1f} times faster"
    yield f"  {_describe_pdf_size(folder)}"


def time_pieces(bench: Benchmark) -> Lines:
    for what, make in ("10,000 chits", make_chits), ("a board of 1 m", make_board):
        folder = make(bench.watch.home / make.__name__)
        memory = bench.watch.measure_memory(BUILD, folder)
        bench.watch.clear_caches(folder)
        yield f"{what}: {bench.watch.time_once(BUILD, folder):.1f} s, {memory:.0f} MB of memory"


def time_bundled_games(bench: Benchmark) -> Lines:
    folder = bench.watch.home / "games"
    shutil.rmtree(folder, ignore_errors=True)
    for name in "templates", "art":
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "cards.xlsx", folder)
    cold, compared = bench.time_beside_earlier(["build"], folder)
    yield f"pnp build of the bundled games: {cold:.1f} s{compared}"
    yield f"  the PDFs: {_megabytes(folder / 'output'):.1f} MB"
    yield f"  with nothing changed: {bench.watch.time_once(BUILD, folder):.2f} s"
    book = load_workbook(folder / "cards.xlsx", data_only=True, rich_text=True)
    sheet = book.worksheets[0]
    column = next(top.column for top in sheet[1] if str(top.value).endswith("Text"))
    cell = next(cell for (cell,) in sheet.iter_rows(2, None, column, column) if cell.value)
    cell.value = "Draw a card."
    book.save(folder / "cards.xlsx")
    warm = bench.watch.time_once(BUILD, folder)
    yield f"  with one cell changed: {warm:.2f} s, {warm / cold:.2f} of the first"


def _megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*.*")) / 1e6


def time_png_export(bench: Benchmark) -> Lines:
    folder, export = bench.make_project(500), (*PNP, "export", "bench", "--to", "png")
    typst, own = bench.watch.time_best([(*TYPST, "png"), export], folder)
    yield f"500 PNGs: {own:.1f} s, {own / typst:.2f} times Typst's {typst:.1f} s"
    yield f"  memory: {bench.watch.measure_memory(export, folder):.0f} MB"


def time_large_pngs(bench: Benchmark) -> Lines:
    folder = make_large_pngs(bench.watch.home / "large-pngs", 50)
    own, compared = bench.time_beside_earlier(["sheets", "cards"], folder)
    yield f"50 large PNGs, {_megabytes(folder / 'cards'):.0f} MB: {own:.1f} s{compared}"
    for flags in (), ("--compact",):
        memory = bench.watch.measure_memory((*PNP, "sheets", "cards", *flags), folder)
        size = _megabytes(folder / "output")
        yield f"  {''.join(flags) or 'in full'}: {memory:.0f} MB of memory, a PDF of {size:.1f} MB"


def time_help(bench: Benchmark) -> Lines:
    empty, own = bench.watch.time_best([EMPTY_TYPER, (*PNP, "--help")], bench.make_project(50))
    yield f"pnp --help: {own:.2f} s, {own / empty:.2f} times an empty Typer program's {empty:.2f} s"


def time_deck_lists(bench: Benchmark) -> Lines:
    folder, check = bench.make_project(500), (*PNP, "check", "bench")
    names = make_lists(folder, 500, 1000)
    one, every = bench.watch.time_best([(*check, names[0]), (*check, *names)], folder)
    yield f"1,000 deck lists: {every:.2f} s, {every / one:.2f} times the {one:.2f} s of one list"


def time_deck_rules(bench: Benchmark) -> Lines:
    folder = make_rules_project(bench.watch.home / "rules", 300)
    own, compared = bench.time_beside_earlier(
        ["check", "bench", *make_lists(folder, 100, 20)], folder
    )
    yield f"300 whole-deck rules on 20 lists: {own:.2f} s{compared}"


ROWS = {
    "50": lambda bench: time_sheets(bench, 50),
    "500": lambda bench: time_sheets(bench, 500),
    "5000": time_large_set,
    "photographs": time_photographs,
    "pieces": time_pieces,
    "games": time_bundled_games,
    "export": time_png_export,
    "pngs": time_large_pngs,
    "help": time_help,
    "lists": time_deck_lists,
    "rules": time_deck_rules,
}


def install_peer(home: Path, base: str) -> Path:
    """Install protograf in an environment of its own, as it is under the GPL."""
    folder = home / "protograf"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    steps = [base, "-m", "venv", folder], [python, "-m", "pip", "install", "--quiet", PEER]
    if not shutil.which(base) or any(map(subprocess.call, steps)):
        shutil.rmtree(folder, ignore_errors=True)
        sys.exit(f"{PEER} could not be installed; give --peer the path of Python 3.13 or 3.14")
    return python


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; with none, all")
    add("--peer", metavar="PYTHON", help="download protograf for this Python, and time it too")
    add("--earlier", type=Path, metavar="PYTHON", help="time the pnp in this Python too")
    add("--rounds", type=int, default=5, help="runs to take the best of (default: 5)")
    add("--cpu", action="store_true", help="count processor time, on a busy machine")
    add("--folder", type=Path, default=ROOT / ".benchmark_cache", help="where the workloads go")
    given = parser.parse_args()
    if unknown := [row for row in given.rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; use {', '.join(ROWS)}")
    if given.rounds < 1:
        parser.error("--rounds is 1 or more")
    if given.cpu and os.name == "nt":
        parser.error("Windows doesn't report a child's processor time; leave out --cpu")
    home = given.folder.resolve() / "pnp-benchmark"
    watch = Stopwatch(home, given.rounds, given.cpu)
    peer = install_peer(home, given.peer) if given.peer else None
    bench = Benchmark(watch, peer, given.earlier and given.earlier.absolute())
    for command in FLOOR, SHEETS:  # so that no row pays for compiling or for a cold disk
        watch.time_once(command, bench.make_project(50))
    clock = "processor time" if given.cpu else "time on the clock"
    print(
        f"{platform.platform()}, {os.cpu_count()} cores, Python {sys.version.split()[0]}; {clock}"
    )
    for row in given.rows or ROWS:
        for line in ROWS[row](bench):
            print(line, flush=True)


if __name__ == "__main__":
    main()
