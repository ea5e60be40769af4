"""Findings name the line that is wrong, fold when they are many, and follow the result."""

import pytest

from tests import readback
from tests.projects import pnp, project, write

CARD = 'layers: [{kind: text, box: [5, 5, 50, 9], text: "{{ name }} {{ cost }}"}]'
COST = "fields:\n  name: {type: text}\n  cost: {type: integer, max: 9}\n"


def places(result):
    return [(f["code"], f["file"], f["line"]) for f in result.data["findings"]]


def test_a_column_of_errors_is_one_finding_with_a_count(tmp_path):
    rows = [["Name", "Cost", "Life"], *([f"c{n}", "#N/A", "#REF!"] for n in range(300))]
    rows[100][1] = 3
    sheet = write(tmp_path, {"cards.xlsx": rows}) / "cards.xlsx"
    findings = pnp("sheets", sheet, "--json").data["findings"]
    assert [(f["cell"], f["count"], f["cells"][-1]) for f in findings] == [
        ("B2", 299, "B301"),
        ("C2", 300, "C301"),
    ]
    assert "(299 times, also at B3:B100 and B102:B301)" in pnp("sheets", sheet).stderr
    assert pnp("sheets", sheet, "--all-findings").stderr.count("error: ") == 599


@pytest.mark.parametrize(("cards", "shown"), [(10, 10), (11, 1)])
def test_many_of_one_kind_fold_for_people_and_not_for_programs(tmp_path, cards, shown):
    project(tmp_path, [["Name", "Cost"], *([f"c{n}", 10 + n] for n in range(cards))], CARD, COST)
    result = pnp("-C", tmp_path, "validate")
    assert result.stdout.count("error: ") == shown and f"{cards} errors" in result.stdout
    assert ("--all-findings" in result.stdout) == (shown == 1)
    assert len(pnp("-C", tmp_path, "validate", "--json").data["findings"]) == cards


def test_a_build_gives_its_result_first_and_each_note_once(tmp_path):
    ruleset = "cards: cards.xlsx\nfront: card.yaml\nback: back.yaml\n"
    files = {"templates/back.yaml": "layers: [{kind: frame, box: full, fill: navy}]"}
    files |= {"templates/card.yaml": CARD, "cards.xlsx": [["Name", "Cost"], ["Ant", 1]]}
    write(tmp_path, files | {f"templates/{name}/ruleset.yaml": ruleset for name in "ab"})
    lines = pnp("-C", tmp_path, "build").output.splitlines()
    notes = [line for line in lines if line.startswith("note: ")]
    assert lines[-len(notes) :] == notes and len(notes) == 2
    assert "a/cards-duplex.pdf" in notes[0] and "b/cards-duplex.pdf" in notes[0]


@pytest.mark.parametrize(
    "layer",
    [
        'fill: "{{ types[type].color }}"',
        'fill: [white, "{{ types[type].color }}"]',
        'fill: "{{ ink }}"',
        'fill: "{{ types[type].color | lighten(0.2) }}"',
    ],
)
def test_a_bad_value_in_a_table_is_one_error_at_its_line(tmp_path, layer):
    card = f"let:\n  ink: types[type].color\nlayers:\n  - {{kind: frame, box: full, {layer}}}\n"
    tables = 'tables:\n  types:\n    Spell: {color: red}\n    Unit: {color: "#2e6f8"}\n'
    project(
        tmp_path, [["Name", "Type"], ["a", "Unit"], ["b", "Unit"], ["c", "Spell"]], card, tables
    )
    result = pnp("-C", tmp_path, "validate", "--json")
    assert places(result) == [("bad-color", "templates/g/ruleset.yaml", 7)]


def test_a_wrong_picture_in_a_components_values_is_at_its_line(tmp_path):
    components = """
        components:
          - name: Coin
            size: 20
            front: token.yaml
            values: {art: coim.png}
    """
    token = {"templates/g/token.yaml": 'layers: [{kind: image, box: full, src: "{{ art }}"}]'}
    project(tmp_path, [["Name", "Cost"], ["a", 1]], CARD, components, token)
    result = pnp("-C", tmp_path, "validate", "--json")
    assert places(result) == [("missing-picture", "templates/g/ruleset.yaml", 8)]


def test_a_bad_value_in_a_cell_stays_at_the_cell(tmp_path):
    card = 'layers: [{kind: frame, box: full, fill: "{{ ink or inks.usual }}"}]'
    tables = "tables: {inks: {usual: red, unused: redd}}"
    project(tmp_path, [["Name", "Ink"], ["a", "redd"]], card, tables)
    assert [f["cell"] for f in pnp("-C", tmp_path, "validate", "--json").data["findings"]] == ["B2"]


@pytest.mark.parametrize(
    ("typed", "hint"),
    [("lightnin-storm", "did you mean lightning-storm?"), ("zorblax", "put its picture in")],
)
def test_a_misspelt_bundled_icon_gets_a_suggestion(tmp_path, typed, hint):
    card = f"layers: [{{kind: icon, box: [5, 5, 9, 9], src: {typed}}}]"
    assert hint in pnp("-C", project(tmp_path, [["Name"], ["a"]], card), "validate").stdout


def test_a_box_holds_turned_cards_in_one_stack_and_uses_the_games_font(tmp_path):
    project(tmp_path, [["Name", "Cost"], ["a", 1], ["b", 1]], CARD)
    fronts = """front: [{when: name == "b", template: wide.yaml}, card.yaml]"""
    write(
        tmp_path / "templates/g",
        {
            "ruleset.yaml": f"title: Test\ncards: cards.xlsx\nfont: Cinzel\n{fronts}",
            "wide.yaml": "extends: card.yaml\nsize: poker landscape",
        },
    )
    assert "66 x 91 x" in pnp("-C", tmp_path, "box", "g").stderr
    letters = readback.letters((tmp_path / "output/g/box.pdf").read_bytes())[0]
    assert any("Cinzel" in letter.font for letter in letters)


def test_a_deck_lists_name_keeps_its_vowel_signs(tmp_path):
    project(
        tmp_path, [["Name", "Cost"], ["a", 1]], CARD, "", {"templates/g/decks/हिंदी डेक.txt": "1 a"}
    )
    assert pnp("-C", tmp_path, "build").exit_code == 0
    assert (tmp_path / "output/g/deck-हिंदी-डेक.pdf").exists()


@pytest.mark.parametrize(
    "layer", ["kind: icon, src: '{{ sign }}'", "kind: text, text: '{{ sign | icon }}'"]
)
def test_a_misspelt_icon_in_the_ruleset_is_one_finding_at_its_line(tmp_path, layer):
    rows, card = (
        [["Name", "Sign"], ["a", "guard"], ["b", "guard"]],
        f"layers: [{{{layer}, box: [5, 5, 30, 9]}}]",
    )
    project(tmp_path, rows, card, "icons:\n  life: mdi:heart\n  guard: sheild\n")
    result = pnp("-C", tmp_path, "validate", "--json")
    assert places(result) == [("unknown-icon", "templates/g/ruleset.yaml", 6)]
    assert "did you mean shield?" in result.data["findings"][0]["message"]
