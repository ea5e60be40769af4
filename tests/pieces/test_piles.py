"""Piles, one row as another's back, and expansions."""

import pytest

from pnp.units import CARD_SIZES
from tests import readback
from tests.projects import pnp, write
from tests.whole_box import change, errors, face, sheets, word_counts

RULESET = "templates/g/ruleset.yaml"
EXPANSION = {
    "templates/more/ruleset.yaml": """
        extends: ../g/ruleset.yaml
        cards: {file: more.csv, pile: Items}
        components: []
        decks: {mixed: {sections: {main: 3}}}
    """,
    "more.csv": "Name,Cost,Qty\nShield,3,2\n",
}


@pytest.mark.parametrize(
    ("pile", "size", "fronts", "back"),
    [
        ("items", "mini", {"Sword": 3, "Rope": 1}, "Back"),
        ("Events", "poker", {"Storm": 2}, "Back"),
        ("Quests", "tarot", {"Rescue": 1, "Escort": 1}, "Journey"),
    ],
)
def test_a_pile_has_its_own_cards_size_and_back(box, pile, size, fronts, back):
    pdf = sheets(box, "--pile", pile, "--layout", "single")
    for trim in readback.page_boxes(pdf, "TrimBox"):
        assert trim[2:] == pytest.approx(CARD_SIZES[size], abs=0.01)
    words, copies = word_counts(sheets(box, "--pile", pile, "--layout", "duplex")), fronts.values()
    names = ("Sword", "Rope", "Storm", "Rescue", "Escort")
    assert {name: words[name] for name in names if words[name]} == fronts
    assert words[back] == words[pile.title()] == sum(copies)


def test_an_unknown_pile_gets_a_hint(box):
    result = pnp("-C", box, "sheets", "g", "--pile", "Itmes")
    assert result.exit_code
    assert "Items" in result.output


def test_a_piles_fields_and_rules_hold_for_it_alone(box):
    change(box, "cards.csv", "Storm,Events,,", "Storm,Events,8,")
    assert errors(box, "validate") == []
    change(box, "cards.csv", "Items,2", "Items,8")
    change(box, "cards.csv", "items,1", "items,")
    assert sorted(cell for _, _, cell in errors(box, "validate")) == ["C2", "C4"]


def test_the_rulebook_lists_each_pile_and_piece(box):
    assert pnp("-C", box, "rulebook", "g").exit_code == 0
    text = " ".join(" ".join(readback.texts((box / "output/g/rulebook.pdf").read_bytes())).split())
    for line in "4 Items", "2 Events", "2 Quests", "10 Chits", "2 Dice":
        assert line in text


def test_one_row_is_anothers_back(tmp_path):
    ruleset = "cards: c.csv\nfront: c.yaml\nback_from: other_side\n"
    rows = "Name,Other side\nSquire,knight\nKnight,\n"
    files = {RULESET: ruleset, "templates/g/c.yaml": face("{{ name }}"), "c.csv": rows}
    write(tmp_path, files)
    pages = readback.texts(sheets(tmp_path, "--layout", "single"))
    assert [page.strip() for page in pages] == ["Squire", "Knight"]
    assert pnp("-C", tmp_path, "printed", "g").exit_code == 0
    change(tmp_path, "c.csv", "knight", "nobody")
    assert errors(tmp_path, "validate") == [("unknown-card", "c.csv", "B2")]


def test_an_expansion_prints_its_own_cards_in_the_base_games_look(box):
    write(box, EXPANSION)
    words = word_counts(sheets(box, "--layout", "duplex", game="more"))
    assert (words["Shield"], words["Back"], words["Sword"]) == (2, 2, 0)
    change(box, "more.csv", "3,2", "7,2")
    assert errors(box, "validate", "more") == [("out-of-range", "more.csv", "B2")]


def test_an_expansions_deck_may_use_the_base_games_cards(box):
    write(box, EXPANSION | {"deck.txt": "1 Shield\n2 Sword\n"})
    words = word_counts(sheets(box, "--deck", box / "deck.txt", game="more"))
    assert (words["Shield"], words["Sword"]) == (1, 2)


def test_games_that_extend_each_other_are_refused(box):
    write(box, EXPANSION)
    change(box, RULESET, "title:", "extends: more\ntitle:")
    assert "extending itself" in pnp("-C", box, "validate", "more").output
