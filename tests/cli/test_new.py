import io
import json

import jsonschema
import pytest
from openpyxl import load_workbook

from pnp.cards.schema import Schema
from pnp.scaffold.json_schemas import json_schemas
from pnp.scaffold.workbook import CardSheet, write_workbook
from pnp.settings.yaml import read_yaml
from tests import readback
from tests.projects import GAMES, ROOT, pnp, write

ROWS = [
    ["Name", "Qty", "Kind", "Mana Cost", "No", 'Rules: "text"'],
    *(
        [
            f"Card {n}",
            2,
            ("Unit", "No", "a: b")[n % 3],
            n,
            "007",
            "Draw a card, then discard a card, then pass.",
        ]
        for n in range(6)
    ),
]


def test_the_starter_builds_and_proofs_clean(tmp_path):
    folder = tmp_path / "my game"
    assert pnp("new", folder).exit_code == 0
    assert pnp("-C", folder, "build").exit_code == 0
    made = {path.stem for path in folder.glob("output/my-game/*.pdf")}
    assert made == {"cards", "cards-duplex", "box", "rulebook", "booklet"}
    assert pnp("-C", folder, "proof", "my-game", "--strict").exit_code == 0
    sheet = load_workbook(folder / "cards.xlsx").active
    checks = {str(check.sqref)[0]: check for check in sheet.data_validations.dataValidation}
    assert checks["C"].formula1 == '"Unit,Spell"'
    assert (checks["D"].type, checks["D"].formula1, checks["D"].formula2) == ("whole", "0", "9")
    assert sheet.freeze_panes == "B2"
    for path in folder.glob("templates/*/*.yaml"):
        target = (
            path.read_text("utf-8").splitlines()[0].removeprefix("# yaml-language-server: $schema=")
        )
        schema = json.loads((path.parent / target).read_bytes())
        jsonschema.validate(read_yaml(path.read_bytes(), path.name), schema)


@pytest.mark.parametrize("game", GAMES)
def test_a_bundled_game_is_copied_whole(tmp_path, game):
    assert pnp("new", tmp_path / "p", "--from", game).exit_code == 0
    copy = pnp("-C", tmp_path / "p", "list", game, "--json").data
    assert copy == pnp("-C", ROOT, "list", game, "--json").data
    assert copy["ok"]
    rulesets = "".join(p.read_text("utf-8") for p in tmp_path.glob("p/templates/*/ruleset.yaml"))
    every = load_workbook(ROOT / "cards.xlsx").sheetnames
    named = {title for title in every if f"sheet: {title}" in rulesets}
    assert set(load_workbook(tmp_path / "p/cards.xlsx").sheetnames) == named


def test_a_spreadsheet_becomes_a_project_that_prints_the_same(tmp_path):
    mine = write(tmp_path, {"mine.xlsx": ROWS}) / "mine.xlsx"
    before = mine.read_bytes()
    assert pnp("sheets", mine, "-o", tmp_path / "x.pdf").exit_code == 0
    assert pnp("new", tmp_path / "p", "--from", mine).exit_code == 0
    assert pnp("-C", tmp_path / "p", "build").exit_code == 0
    built, plain = (
        readback.pixels(path.read_bytes()).crop((0, 0, 595, 790))
        for path in (tmp_path / "p/output/p/cards.pdf", tmp_path / "x.pdf")
    )
    assert built == plain
    assert mine.read_bytes() == (tmp_path / "p/mine.xlsx").read_bytes() == before
    fields = read_yaml((tmp_path / "p/templates/p/ruleset.yaml").read_bytes(), "")["fields"]
    assert fields["kind"] == {"type": "choice", "of": ["Unit", "No", "a: b"]}
    assert fields["mana_cost"] == {"type": "integer", "min": 0, "max": 9}


def test_a_project_can_grow_round_its_spreadsheet(tmp_path):
    write(tmp_path, {"mine.xlsx": ROWS, ".gitignore": "mine"})
    assert pnp("new", tmp_path, "--from", tmp_path / "mine.xlsx").exit_code == 0
    assert (tmp_path / ".gitignore").read_text("utf-8") == "mine"
    assert pnp("-C", tmp_path, "validate").exit_code == 0


def test_nothing_is_overwritten_or_half_made(tmp_path):
    write(tmp_path, {"cards.xlsx": "precious"})
    for arguments in (
        [tmp_path],
        [tmp_path / "cards.xlsx"],
        [tmp_path / "p", "--from", tmp_path / "cards.xlsx"],
    ):
        assert pnp("new", *arguments).exit_code == 2
    assert f"did you mean {GAMES[0]}?" in pnp("new", tmp_path / "p", "--from", GAMES[0][:-1]).stderr
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [
        ("cards.xlsx", b"precious")
    ]


def test_text_that_looks_like_a_formula_stays_text():
    data = write_workbook([CardSheet("Cards", [["Name"], ["=1+1"], ["+1"]], Schema())])
    cells = load_workbook(io.BytesIO(data)).active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), ("+1", "s")]


def test_the_schemas_accept_the_bundled_games_and_refuse_a_misspelt_key():
    checkers = {
        name: jsonschema.Draft7Validator(json.loads(data)) for name, data in json_schemas().items()
    }
    for path in ROOT.glob("templates/*/*.yaml"):
        checker = checkers["ruleset.json" if path.stem == "ruleset" else "template.json"]
        checker.validate(read_yaml(path.read_bytes(), path.name))
    assert not checkers["ruleset.json"].is_valid({"cards": "a.csv", "sise": "poker"})
    assert not checkers["template.json"].is_valid({"layers": [{"kind": "text", "colour": "red"}]})
