import pytest

import pnp as package
from tests.projects import pnp, project, write

ROWS = [["Name", "Qty", "Cost", "Tags"], ["Pike Wall", 3, 2, "a, b"], ["Spark", None, None, None]]
CARD = 'layers: [{kind: text, box: trim, text: "{{ name }}"}]'
RULES = """
    fields:
      name: text
      cost: {type: integer, max: 9}
      tags: list
    decks:
      standard:
        sections: {main: {size: 4}, side: {size: {max: 1}}}
      tiny:
        sections: {main: {size: 1}}
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    project(tmp_path, ROWS, CARD, RULES)
    monkeypatch.chdir(tmp_path / "templates")  # the project is found from below
    return tmp_path


def test_version():
    assert pnp("--version").stdout == f"pnp {package.__version__}\n"


def test_list(game):
    assert pnp("list", "g", "--json").data == {
        "ok": True,
        "findings": [],
        "cards": [
            {
                "name": "Pike Wall",
                "count": 3,
                "fields": {"name": "Pike Wall", "cost": 2, "tags": ["a", "b"]},
            },
            {"name": "Spark", "count": 1, "fields": {"name": "Spark", "cost": None, "tags": None}},
        ],
    }
    assert "2 cards, 4 copies (quantities from Qty)" in pnp("list", "g").stdout


def test_a_cell_cannot_drive_the_terminal(game):
    write(game, {"templates/a.csv": "Name,Text\nA,\x1b[2J\x9b2J\n"})
    assert not {"\x1b", "\x9b"} & set(pnp("list", "a.csv").output)


def test_validate(game):
    assert pnp("validate").exit_code == 0
    write(game, {"cards.xlsx": [*ROWS, ["Giant", 1, 12]]})
    result = pnp("validate", "--json")
    [finding] = result.data["findings"]
    assert "the most is 9" in finding.pop("message")
    where = {"file": "cards.xlsx", "sheet": "Cards", "cell": "C4", "line": None}
    assert (result.exit_code, finding) == (
        1,
        {"severity": "error", "code": "out-of-range", **where},
    )


def test_a_broken_game_hides_no_other_games_problems(game):
    write(
        game,
        {"templates/a/ruleset.yaml": "cards: gone.xlsx", "cards.xlsx": [*ROWS, ["Giant", 1, 12]]},
    )
    result = pnp("validate", "--json")
    assert result.exit_code == 2
    assert [(f["code"], f["line"]) for f in result.data["findings"]] == [
        ("missing-spreadsheet", 1),
        ("out-of-range", None),
    ]


def test_no_project(tmp_path):
    result = pnp("-C", tmp_path, "build", "--json")
    assert (result.exit_code, result.data["findings"][0]["code"]) == (2, "no-project")


def test_check_goes_on_after_a_bad_file(game):
    write(
        game,
        {"templates/ok.txt": "3 Pike Wall\n1 Spark\n\n1 Spark", "templates/short.txt": "2 Spark"},
    )
    result = pnp("check", "g", "gone.txt", "short.txt", "ok.txt", "--json")
    assert result.exit_code == 1
    assert result.data["decks"][1:] == [
        {"file": "short.txt", "legal": False, "sections": {"main": 2, "side": 0}},
        {"file": "ok.txt", "legal": True, "sections": {"main": 4, "side": 1}},
    ]
    assert result.data["decks"][0]["legal"] is False
    table = pnp("check", "g", "short.txt", "ok.txt").stdout
    assert "Main has 2 cards; it needs 4: add 2" in table
    assert "1 of 2 decks legal" in table


def test_check_takes_standard_input_and_formats(game):
    assert pnp("check", "g", "-", stdin="Spark").exit_code == 1
    assert pnp("check", "g", "-", "--format", "tiny", stdin="Spark").exit_code == 0
    result = pnp("check", "g", "-", "--format", "tin", stdin="Spark")
    assert (result.exit_code, "did you mean tiny?" in result.stderr) == (2, True)


def test_a_games_own_decks_are_checked_and_built(game):
    assert pnp("check", "g").exit_code == 2
    write(game, {"templates/g/decks/a.txt": "4 Spark", "templates/g/decks/tiny/a.txt": "Spark"})
    assert [deck["legal"] for deck in pnp("check", "g", "--json").data["decks"]] == [True, True]
    assert pnp("build").exit_code == 0
    assert len(list(game.glob("output/g/deck-*.pdf"))) == 2


def test_the_python_interface(game):
    project = package.Project(game)
    assert project.games() == ("g",)
    assert [card["count"] for card in project.list("g", sheet="cards").data["cards"]] == [3, 1]
    assert project.validate().ok
    write(
        game,
        {
            "d.txt": "Spark",
            "templates/g/rulebook.md": "# Rules\n\nPlay.",
            "templates/g/reference.md": "Play.",
        },
    )
    assert [project.check("g", game / "d.txt", format=name).ok for name in (None, "tiny")] == [
        False,
        True,
    ]
    reports = [
        project.sheets("g", game / "x.pdf", only="Spark"),
        project.rulebook("g", booklet=True),
        project.reference("g"),
        project.proof("g"),
        project.export("g", to="png"),
        project.build(),
        package.new_project(game / "new"),
    ]
    for report in reports:
        assert isinstance(report, package.Report)
        assert report.files
        assert all(path.exists() for path in report.files)
    with pytest.raises(package.PnpError) as caught:
        project.sheets("g", layout="sideways")
    assert isinstance(caught.value.findings[0], package.Finding)
    assert all(hasattr(package, name) for name in package.__all__)


def test_validate_warns_of_a_list_that_would_stop_the_build(game):
    write(game, {"templates/g/decks/a.txt": "4 Old Name"})
    result = pnp("validate", "--json")
    assert [(f["severity"], f["line"]) for f in result.data["findings"]] == [("warning", 1)]
    assert (result.exit_code, pnp("build").exit_code) == (0, 1)
