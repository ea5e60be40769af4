import pytest

from tests.games.bundled import assert_each_fault_is_found_once, check_deck
from tests.projects import ROOT, pnp

GAME = "magic-junior"
# The card, the column, the bad value, the finding's code, and words of its message.
FAULTS = [
    ("Roller Fox", "Type", "Creature", "unknown-choice", "Friend"),
    ("Lantern Mole", "Colours", "Blue", "unknown-choice", "Blue"),
    ("Teatime Dragon", "Colours", "Berry, Honey, Moon", "out-of-range", "2"),
    ("Pillow Fort", "Colours", "Moon, Honey", "broken-rule", "one colour"),
    ("Big Nap Bear", "Cost", 6, "out-of-range", "5"),
    ("Flying Pie", "Cost", None, "broken-rule", "needs a cost"),
    ("Beehive Hall", "Cost", 1, "broken-rule", "never cast"),
    ("Dandy Lion", "Power", None, "broken-rule", "needs a power"),
    ("Big Sneeze", "Power", 2, "broken-rule", "only a Friend has power"),
    ("Postie Mouse", "Tired", None, "broken-rule", "tired counters"),
    ("Bumble Knight", "Tired", -1, "out-of-range", "0"),
    ("Acorn Cap", "Tired", 1, "broken-rule", "only a Friend gets tired"),
    ("Saucepan Helmet", "Bonus", None, "broken-rule", "power that it adds"),
    ("Sir Tortoise", "Bonus", 1, "broken-rule", "only a Hat"),
    ("Jam Volcano", "Text", None, "broken-rule", "write its effect"),
    ("Queen Marmalade", "Child Life", 16, "broken-rule", "write 20"),
    ("King Puddlejump", "Adult Life", None, "broken-rule", "write 16"),
    ("Puddle Piglet", "Child Life", 20, "broken-rule", "only a Boss"),
    ("Professor Owl", "Adult Life", 16, "broken-rule", "only a Boss"),
]
# Three Berry castles and two Honey. The deck is on line 2.
DECK = """Main
3 Postie Mouse
Castles
3 Strawberry Keep
2 Beehive Hall
Boss
1 Queen Marmalade
"""


def test_each_broken_cell_is_found_once(tmp_path):
    assert_each_fault_is_found_once(tmp_path, GAME, FAULTS)


@pytest.mark.parametrize("deck_format", ["standard", "matched"])
def test_the_ready_made_decks_are_legal(deck_format):
    result = pnp("-C", ROOT, "check", GAME, "--format", deck_format, "--json")
    sections = {"main": 24, "castles": 5, "boss": 1}
    assert [(d["legal"], d["sections"]) for d in result.data["decks"]] == [(True, sections)] * 2


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("3 Postie", "2 Postie", "Main has 2 cards"),
        ("2 Beehive", "1 Beehive", "Castles has 4 cards"),
        ("2 Beehive", "3 Beehive", "Castles has 6 cards"),
        ("1 Queen", "2 Queen", "Boss has 2 cards"),
        ("Boss\n1 Queen Marmalade\n", "", "Boss has"),
    ],
)
def test_a_deck_has_three_cards_five_castles_and_one_boss(old, new, words):
    [finding] = check_deck(GAME, DECK.replace(old, new))
    assert words in finding["message"]


def test_each_section_takes_only_its_own_cards():
    text = "Main\n3 Pillow Fort\nCastles\n5 King Puddlejump\nBoss\n1 Flying Pie\n"
    assert [(f["code"], f["line"]) for f in check_deck(GAME, text)] == [
        ("wrong-section", line) for line in (2, 4, 6)
    ]


def test_the_castles_must_pay_for_every_card():
    # The Bear takes both colours. The Fox needs three Berry, and the Mole two Moon.
    cards = "1 Big Nap Bear\n1 Roller Fox\n1 Lantern Mole"
    text = DECK.replace("3 Postie Mouse", cards)
    assert [f["line"] for f in check_deck(GAME, text)] == [4]
    fox, mole = check_deck(GAME, text.replace("3 Straw", "2 Straw").replace("2 Bee", "3 Bee"))
    assert (fox["line"], mole["line"]) == (3, 4)
    assert "Roller Fox costs 3, but the castles pay only 2 in Berry" in fox["message"]


def test_the_matched_format_adds_two_house_rules():
    findings = check_deck(GAME, DECK, "--format", "matched")
    assert len(findings) == 2
    assert all("house rule" in f["message"] for f in findings)
    assert any("24" in f["message"] for f in findings)
    assert any(f["line"] == 2 and "Postie Mouse" in f["message"] for f in findings)
