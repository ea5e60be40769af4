"""Write the projects that are timed. Each has one game, `bench`, whose cards all differ."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path

from openpyxl import Workbook
from PIL import Image, ImageChops, ImageDraw

PICTURES = 100
PAINTING, PHOTOGRAPH = (900, 600), (6000, 4000)

_COLORS = "#9c2f2f", "#27648f", "#3f7d46", "#b8862b", "#63458c", "#55606b"
_KINDS = "Ash", "Frost", "Reed", "Storm", "Dusk", "Amber", "Salt", "Moss"
_ROLES = "Scout", "Keeper", "Hound", "Witch", "Knight", "Drake", "Smith", "Heron"
_CLAUSES = (
    "When this arrives, draw {} cards.",
    "Another unit of yours gains {} might until dusk.",
    "Pay {}: heal an ally.",
    "At the start of each round, every rival loses {} life.",
    "It can't be blocked by units with {} guard or less.",
    "Look at the top {} cards of your deck and keep one.",
    "Deal {} damage to a unit.",
)
_RULESET = """\
format: 1
title: Benchmark
cards: cards.xlsx
front: card.yaml
fields:
  name: {type: text, required: true}
  color: {type: text}
  art: {type: image}
  rules: {type: text}
  cost: {type: integer, min: 0, max: 9}
  might: {type: integer, min: 0}
  guard: {type: integer, min: 1}
decks:
  standard:
    sections:
      main: {size: 60}
    copies: 3
"""
_CARD = """\
layers:
  - {kind: frame, box: full, fill: "{{ color }}"}
  - {kind: frame, box: [3.5, 3.5, 56.5, 7.5], radius: 2, fill: white}
  - {kind: frame, box: [3.5, 52, 56.5, 33.4], radius: 2, fill: white}
  - {kind: image, box: [3.5, 12.5, 56.5, 37.7], src: "{{ art }}"}
  - {kind: text, box: [5, 4.5, 46, 6], size: 11, min_size: 7, text: "{{ name }}"}
  - {kind: text, box: [52, 4.5, 6.5, 6], size: 11, align: right, text: "{{ cost }}"}
  - {kind: text, box: [5, 53.5, 53.5, 25], size: 8.5, min_size: 6, text: "{{ rules }}"}
  - {kind: text, box: [44, 79, 14.5, 6], size: 11, align: right, text: "{{ might }}/{{ guard }}"}
"""


def _draw_pictures(
    count: int, size: tuple[int, int], grain_levels: int = 14
) -> Iterator[Image.Image]:
    """Draw patches of colour under a grain, which make JPEGs of a lifelike size."""
    rng = random.Random(1)
    noise = Image.frombytes("L", size, rng.randbytes(size[0] * size[1]))
    grain = noise.point(lambda level: level * grain_levels // 256).convert("RGB")
    for _ in range(count):
        sketch = Image.new("RGB", (180, 120), tuple(rng.randbytes(3)))
        for _ in range(40):
            spot = rng.randrange(180), rng.randrange(120)
            ImageDraw.Draw(sketch).circle(spot, rng.randint(4, 36), tuple(rng.randbytes(3)))
        yield ImageChops.add(sketch.resize(size, Image.Resampling.BILINEAR), grain)


def _name(number: int) -> str:
    return f"{_KINDS[number % 8]} {_ROLES[number // 8 % 8]} {number}"


def make_project(folder: Path, cards: int, size: tuple[int, int] = PAINTING) -> Path:
    """Write the project, unless an earlier run did."""
    game = folder / "templates" / "bench"
    game.mkdir(parents=True, exist_ok=True)
    (game / "ruleset.yaml").write_text(_RULESET, encoding="utf-8")
    (game / "card.yaml").write_text(_CARD, encoding="utf-8")
    if all((folder / name).exists() for name in ("cards.csv", "cards.xlsx")):
        return folder
    (folder / "art").mkdir(exist_ok=True)
    for number, picture in enumerate(_draw_pictures(min(cards, PICTURES), size)):
        picture.save(folder / "art" / f"{number}.jpg", quality=88)
    rng, book = random.Random(2), Workbook()
    book.active.append(["Name", "Color", "Art", "Rules", "Cost", "Might", "Guard"])
    for number in range(cards):
        clauses = rng.sample(_CLAUSES, rng.randint(2, 4))
        rules = " ".join(clause.format(rng.randint(2, 9)) for clause in clauses)
        art, stats = f"art/{number % PICTURES}.jpg", rng.choices(range(1, 10), k=3)
        book.active.append([_name(number), rng.choice(_COLORS), art, rules, *stats])
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(book.active.values)
    book.save(folder / "cards.xlsx")
    return folder


def make_large_pngs(folder: Path, cards: int) -> Path:
    """Write a folder of finished cards, each a different PNG of 1500 x 2050 and about 6 MB."""
    if not (folder / "cards" / f"{cards - 1}.png").exists():
        (folder / "cards").mkdir(parents=True, exist_ok=True)
        for number, picture in enumerate(_draw_pictures(cards, (1500, 2050), grain_levels=80)):
            picture.save(folder / "cards" / f"{number}.png", compress_level=1)
    return folder


def make_lists(folder: Path, cards: int, count: int) -> list[str]:
    """Write legal lists of 30 lines, with short names, as Windows limits a command's length."""
    rng, names = random.Random(3), [f"lists/{number}.txt" for number in range(count)]
    (folder / "lists").mkdir(exist_ok=True)
    for name in names:
        picks = enumerate(rng.sample(range(cards), 30))
        lines = [f"{place % 3 + 1} {_name(number)}" for place, number in picks]
        (folder / name).write_text("\n".join(["Main", *lines]), encoding="utf-8")
    return names


def make_rules_project(folder: Path, rules: int) -> Path:
    """Write a project whose format has this many different rules, each over the whole deck."""
    tests = (
        'main | selectattr("cost", "eq", cost) | length <= {}',
        'cards | selectattr("might", "ge", {} % 9) | map(attribute="cost") | sum < 1000',
        'main | selectattr("color", "eq", color) | rejectattr("guard", "gt", {}) | length < 61',
    )
    lines = [f"      - require: '{tests[n % 3].format(60 + n)}'\n" for n in range(rules)]
    ruleset = make_project(folder, 100) / "templates" / "bench" / "ruleset.yaml"
    ruleset.write_text(f"{_RULESET}    rules:\n{''.join(lines)}", encoding="utf-8")
    return folder
