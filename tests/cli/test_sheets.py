import os
import subprocess
import sys
from pathlib import Path

import pytest

from pnp.press.calibration import scales
from pnp.units import MM, PAPERS
from tests import readback
from tests.projects import ROOT, pnp, project, write

ROWS = [
    ["Name", "Qty", "Type", "Cost", "Text"],
    ["Pike Wall", 3, "Unit", 2, "Guards the gate."],
    ["Spark", None, "Spell", 0, "None"],
    ["Shelved", 0, "Spell", 1, None],
    ["Giant", 1, "Unit", 9, "007"],
]
CARD = """
    layers:
      - {kind: frame, box: full, fill: "#eeeeff"}
      - {kind: text, box: [5, 5, 50, 8], text: "{{ name }} ({{ cost }})"}
      - {kind: text, box: [5, 20, 40, 10], text: "{{ text }}", min_size: 7}
"""
RULES = """
    fields:
      name: text
      type: {type: choice, of: [Unit, Spell]}
      cost: {type: integer, max: 9}
      text: text
    decks:
      standard:
        sections:
          main: {size: 4}
        copies: 3
"""


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def game(here):
    return project(here, ROWS, CARD, RULES)


def printed(*arguments, **options):
    result = pnp("sheets", *arguments, "-o", "x.pdf", **options)
    assert result.exit_code == 0, result.output
    return " ".join(" ".join(readback.texts(read("x.pdf"))).split())


def read(name):
    return Path(name).read_bytes()


def test_every_copy_prints_as_searchable_text(game):
    text = printed("g")
    wanted = {"Pike Wall (2)": 3, "Spark (0)": 1, "None": 1, "007": 1, "Shelved": 0}
    assert {words: text.count(words) for words in wanted} == wanted


def test_the_same_input_gives_the_same_bytes_in_any_process(game):
    for seed in "12":
        command = [sys.executable, "-m", "pnp", "sheets", "g", "-o", f"{seed}.pdf"]
        env = {**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": str(ROOT)}
        subprocess.run(command, env=env, check=True, capture_output=True)
    assert read("1.pdf") == read("2.pdf")


@pytest.mark.parametrize(
    ("only", "counts"),
    [
        (["pike wall"], [3, 0, 0]),
        (['type == "Unit" and cost > 2'], [0, 0, 1]),
        (["Spark", "cost == 9"], [0, 1, 1]),
    ],
)
def test_only(game, only, counts):
    text = printed("g", *(part for value in only for part in ("--only", value)))
    assert [text.count(name) for name in ("Pike Wall", "Spark", "Giant")] == counts


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["g", "--only", "Pike Wal"], "did you mean Pike Wall?"),
        (["g", "--only", "cots > 1"], "did you mean cost?"),
        (["g", "--only", "cost > 20"], "no card matches"),
        (["gg"], "did you mean g?"),
        (["crads.xlsx"], "did you mean cards.xlsx?"),
        (["g", "--paper", "leter"], "did you mean letter?"),
        (["g", "--gap", "wide"], "not a length"),
        (["g", "--layout", "duplex"], "back"),
        (["g", "--encoding", "cp850"], "not for a game"),
        (["g", "-o", "cards.xlsx"], "ends in .pdf"),
        (["g", "--printer", "nobody"], "nobody"),
    ],
)
def test_what_cannot_run_exits_with_2(game, arguments, words):
    before = read("cards.xlsx")
    result = pnp("sheets", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
    assert read("cards.xlsx") == before
    assert not (game / "output").exists()


def test_one_run_reports_every_problem_and_prints_nothing(game):
    printed("g")
    before = read("x.pdf")
    rows = [ROWS[0], ["A", 1.5, "Unti", 12, None], ["B", 1, "Unit", 1, "word " * 90]]
    write(game, {"cards.xlsx": rows})
    result = pnp("sheets", "g", "-o", "x.pdf", "--json")
    assert (result.exit_code, result.data["ok"]) == (1, False)
    assert sorted(f["cell"] for f in result.data["findings"]) == ["B2", "C2", "D2", "E3"]
    assert read("x.pdf") == before


def test_a_draft_prints_with_the_spots_marked(here):
    card = CARD + '      - {kind: image, box: [5, 40, 40, 40], src: "{{ art }}"}\n'
    rows = [["Name", "Cost", "Text", "Art"], ["A", 1, "word " * 90, "gone.png"]]
    project(here, rows, card, "fields: {name: text, cost: integer, text: text, art: image}")
    assert pnp("sheets", "g").exit_code == 1
    result = pnp(
        "sheets", "g", "--draft", "--layout", "single", "--bleed", "0", "-o", "x.pdf", "--json"
    )
    found = [(f["severity"], f["code"], f["cell"]) for f in result.data["findings"]]
    assert found == [("warning", "missing-picture", "D2"), ("warning", "text-overflow", "C2")]
    image = readback.pixels(read("x.pdf"), dpi=254).convert("RGB")
    for y in 200, 800:
        assert any(r > 200 > 60 > g for r, g, _ in (image.getpixel((x, y)) for x in range(60, 440)))


def test_backs_and_sizes_are_chosen_per_card(here):
    rules = """
        title: Mixed
        cards: cards.xlsx
        front:
          - {when: cost == 9, template: big.yaml}
          - card.yaml
        back:
          - {when: type == "Spell", template: spell.yaml}
          - back.yaml
    """
    files = {
        "templates/g/ruleset.yaml": rules,
        "templates/g/big.yaml": "extends: card.yaml\nsize: tarot",
        "templates/g/spell.yaml": "layers: [{kind: text, box: trim, text: Magic}]",
        "templates/g/back.yaml": 'layers: [{kind: text, box: trim, text: "Behind {{ name }}"}]',
    }
    project(here, ROWS, CARD, files=files)
    printed("g", "--layout", "single", "--bleed", "5")
    pdf = read("x.pdf")
    backs = [text.strip() for text in readback.texts(pdf)[1::2]]
    assert backs == ["Behind Pike Wall"] * 3 + ["Magic", "Behind Giant"]
    assert [round(size[0] / MM, 2) for size in readback.sizes(pdf)[-3:]] == [73.5, 79.85, 79.85]
    assert readback.pixels(pdf).convert("RGB").getpixel((1, 1)) == (238, 238, 255)


def test_a_deck_prints_exactly(game):
    text = printed("g", "--deck", "-", stdin="2 Spark\n2x giant\n")
    assert [text.count(name) for name in ("Pike Wall", "Spark", "Giant")] == [0, 2, 2]


def test_an_illegal_deck_warns_and_an_unknown_card_stops_it(game):
    write(game, {"big.txt": "5 Spark", "typo.txt": "3 Spark\n1 Gaint"})
    result = pnp("sheets", "g", "--deck", "big.txt", "--json")
    assert (result.exit_code, {f["severity"] for f in result.data["findings"]}) == (0, {"warning"})
    assert (game / "output/g/deck-big.pdf").exists()
    result = pnp("sheets", "g", "--deck", "typo.txt")
    assert result.exit_code == 1
    assert "line 2" in result.stderr
    assert "did you mean Giant?" in result.stderr
    assert not (game / "output/g/deck-typo.pdf").exists()


def test_any_spreadsheet_prints_every_value_with_no_set_up(here):
    header = ["Title", "Copies", "Gold", "{{ odd }} *x* 'y' \\", 'Kind: "a"', "Rules", "More rules"]
    rows = [
        header,
        ["Mine", 10, 0, "4/6", "NA", "Gain a coin for every miner that you control.", "x\ny"],
    ]
    text = printed(write(here, {"any.xlsx": rows}) / "any.xlsx")
    for words in "Mine", "Gold", "4/6", 'Kind: "a": NA', "{{ odd }}", "*x*", "More rules":
        assert text.count(words) == 10, words
    assert len(readback.sizes(read("x.pdf"))) == 2


def test_with_no_set_up_what_cannot_print_is_a_warning(here):
    write(here, {"any.csv": f"Name,Text\nLong,{'word ' * 2000}\nOdd,\U0010fffd\nWide,{'w' * 90}\n"})
    result = pnp("sheets", "any.csv", "--json")
    found = [(f["severity"], f["code"], f["cell"]) for f in result.data["findings"]]
    assert found == [("warning", "text-overflow", "B2"), ("warning", "missing-glyph", "B3")]
    assert (here / "output/any/sheets.pdf").exists()


def test_reading_flags(here):
    (here / "a.csv").write_bytes("Épée;3;un|deux\n".encode("cp850"))
    flags = ["--header", "none", "--columns", "Name,Qty,Text", "--encoding", "cp850"]
    result = pnp("list", "a.csv", *flags, "--substitute", "|=\\n", "--json")
    assert result.data["cards"] == [
        {"name": "Épée", "count": 3, "fields": {"name": "Épée", "text": "un\ndeux"}}
    ]


def test_an_output_folder_may_not_lead_out_of_the_project(tmp_path):
    root = project(tmp_path / "p", ROWS, CARD)
    (tmp_path / "elsewhere").mkdir()
    try:
        (root / "output").symlink_to(tmp_path / "elsewhere", target_is_directory=True)
    except OSError:
        pytest.skip("this system makes no symbolic links")
    for command in "sheets", "build", "box", "proof":
        assert pnp("-C", root, command, "g").exit_code == 2
    assert list((tmp_path / "elsewhere").iterdir()) == []
    assert pnp("-C", root, "--allow", tmp_path / "elsewhere", "sheets", "g").exit_code == 0


def test_components_are_packed_with_their_own_shapes(here):
    rules = """
        components:
          - {name: Coin, shape: round, size: 20, front: t.yaml, count: 7, values: {tint: red}}
          - {name: Tile, shape: hexagon, size: 1in, front: t.yaml, back: t.yaml, count: 2,
             values: {tint: red}}
          - {name: Board, size: tarot, front: t.yaml, file: boards, values: {tint: blue}}
    """
    token = """
        layers:
          - {kind: frame, box: full, fill: "{{ tint }}"}
          - {kind: text, box: trim, text: "{{ name }}", align: center, valign: middle}
    """
    project(here, ROWS, CARD, rules, {"templates/g/t.yaml": token})
    assert pnp("build").exit_code == 0
    front, back = readback.texts(read("output/g/tokens.pdf"))
    assert [front.count("Coin"), front.count("Tile"), back.count("Coin"), back.count("Tile")] == [
        7,
        2,
        0,
        2,
    ]
    assert ["Board" in page for page in readback.texts(read("output/g/boards.pdf"))] == [True]


def test_calibration_moves_the_backs_that_follow(here):
    project(here, ROWS, CARD, "back: card.yaml")
    assert pnp("calibrate").exit_code == 0
    assert len(readback.sizes(read("output/calibration.pdf"))) == 2
    assert pnp("calibrate", "--printer", "den").exit_code == 2

    reading = [scale.middle + 1 for scale in scales(PAPERS["a4"])]
    assert pnp("calibrate", "--printer", "den", "--reading", *reading).exit_code == 0
    pages = []
    for flags in [], ["--printer", "den"]:
        printed("g", "--layout", "duplex", *flags)
        pages.append([readback.pixels(read("x.pdf"), n).crop((0, 0, 595, 700)) for n in (0, 1)])
    assert [plain == moved for plain, moved in zip(*pages, strict=True)] == [True, False]


def test_cut_files_lie_beside_the_pdf(game):
    printed("g", "--cut-files")
    assert {path.suffix for path in game.glob("x*")} == {".pdf", ".svg", ".dxf"}
