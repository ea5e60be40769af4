from fractions import Fraction
from itertools import combinations

import pytest

from tests.projects import pnp, project, write

ROWS = [
    ["Name", "Qty", "Type", "Mana Cost", "Tags"],
    ["Scout", 4, "Unit", "{flame}", "Fast, Small"],
    ["Ogre", 2, "Unit", "2{flame}{flame}", "Big"],
    ["Wave", 3, "Spell", "{water}{flame}", "Fast"],
    ["Well", 1, "Spell", None, None],
    ["Ghost", 0, "Unit", "9", "Big"],
]
RULESET = """
    fields:
      name: text
      type: {type: choice, of: [Spell, Unit, Land]}
      cost: {type: cost, column: Mana Cost}
      tags: list
    decks:
      standard: {sections: {main: {}, side: {}}}
"""
DECK = "3 Scout\n2 Ogre\n4 Wave\n\nSide\n2 Well\n1 Scout\n"


@pytest.fixture
def stats(tmp_path):
    lists = {"templates/g/decks/rush.txt": DECK, "typo.txt": "3 Scuot\n"}
    root = project(tmp_path, ROWS, "layers: []", RULESET, lists)
    return lambda *arguments: pnp("-C", root, "stats", "g", *arguments)


def bars(chart):
    return [(bar["value"], bar["copies"]) for bar in chart["bars"]]


def test_the_curve_counts_copies_by_total_cost_and_shows_gaps(stats):
    found = stats("--json").data["stats"]
    assert (found["cards"], found["copies"]) == (4, 10)
    assert bars(found["curve"]) == [("1", 4), ("2", 3), ("3", 0), ("4", 2)]
    assert (found["curve"]["blank"], found["curve"]["mean"]) == (1, 2)


def test_choices_keep_their_order_and_a_card_counts_once_under_each_item(stats):
    counts = {chart["field"]: bars(chart) for chart in stats("--json").data["stats"]["counts"]}
    assert counts == {
        "type": [("Spell", 4), ("Unit", 6), ("Land", 0)],
        "tags": [("Fast", 7), ("Small", 4), ("Big", 2)],
        "cost.kinds": [("flame", 9), ("water", 3)],
    }


def test_by_takes_a_header_or_an_expression(stats):
    found = stats("--by", "mana cost", "--by", "cost.total > 1", "--json").data["stats"]
    assert found["counts"][0] == found["curve"]
    assert bars(found["counts"][1]) == [("no", 5), ("yes", 5)]


def test_odds_are_drawn_from_one_section_of_a_deck(stats):
    asked = ("--deck", "rush", "--odds", 'type == "Unit"', "--json")
    main = stats(*asked, "--draws", 4, "--at-least", 2).data["stats"]
    hands = list(combinations("UUUUUSSSS", 4))
    expected = Fraction(sum(hand.count("U") >= 2 for hand in hands), len(hands))
    assert (main["section"], main["copies"], main["odds"]["matching"]) == ("main", 9, 5)
    assert Fraction(main["odds"]["fraction"]) == expected
    assert main["odds"]["probability"] == float(expected)
    assert [step["draws"] for step in main["odds"]["by_draw"]] == [1, 2, 3, 4]
    assert (
        stats(*asked, "--section", "SIDE", "--draws", 1).data["stats"]["odds"]["fraction"] == "1/3"
    )


def test_the_terminal_gets_bars_in_proportion(stats):
    lines = stats("--by", "type", "--odds", '"Fast" in tags', "--draws", 2).stdout.splitlines()
    length = {line.split()[0]: line.count("█") for line in lines[lines.index("Type") :][1:4]}
    assert length == {"Spell": 20, "Unit": 30, "Land": 0}
    assert lines[-1] == "At least 1 in 2 draws: 93.3%"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--by", "tpye"], "did you mean type?"),
        (["--odds", 'type == "Uint"'], "did you mean Unit?"),
        (["--odds", "true", "--draws", 11], "draw 1 to 10"),
        (["--odds", "true", "--draws", 0], "draw 1 to 10"),
        (["--odds", "true", "--draws", 2, "--at-least", 3], "ask for 1 to 2"),
        (["--draws", 2], "need --odds"),
        (["--section", "main"], "--deck"),
        (["--format", "standard"], "--deck"),
        (["--deck", "rush", "--section", "mian"], "did you mean main?"),
    ],
)
def test_a_question_that_has_no_answer_says_why(stats, arguments, words):
    result = stats(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_deck_with_an_unknown_card_is_not_counted(stats):
    result = stats("--deck", "typo.txt", "--json")
    assert (result.exit_code, result.data["stats"]) == (1, None)


def test_a_lone_spreadsheet_has_a_curve_too(tmp_path):
    path = write(tmp_path, {"cards.xlsx": ROWS}) / "cards.xlsx"
    curve = pnp("stats", path, "--json").data["stats"]["curve"]
    assert bars(curve) == [("1", 4), ("2", 3), ("3", 0), ("4", 2)]


def test_costs_that_are_words_follow_the_numbers_and_spoil_the_mean(tmp_path):
    path = write(tmp_path, {"c.csv": "Name,Cost\nA,10\nB,X\nC,9\n"}) / "c.csv"
    curve = pnp("stats", path, "--json").data["stats"]["curve"]
    assert (bars(curve), curve["mean"]) == ([("9", 1), ("10", 1), ("X", 1)], None)
