import pytest

from pnp.project.workspace import Workspace
from tests.games.bundled import assert_each_fault_is_found_once, check_deck, validate_edited
from tests.projects import ROOT, pnp

GAME = "manacaster"
ELEMENTS = ["Solar", "Lunar", "Flame", "Water", "Earth", "Metal"]
KEYWORDS = {
    "Heavy": "Water Metal",
    "Alert": "Solar Earth",
    "Ambush": "Solar Lunar",
    "Twinstrike": "Flame Metal",
    "Parry": "Solar Metal",
    "Riposte": "Lunar Earth",
    "Revenge": "Flame Water",
    "Leech": "Earth Water",
    "Extract": "Lunar Flame",
}
OPEN_KEYWORDS = ["Rapid", "Rally", "Focus"]
UNITS = {
    "Solar": "Dawn Sentry",
    "Lunar": "Moonhowl Wolf",
    "Flame": "Cinder Fox",
    "Water": "Reefback Crab",
    "Earth": "Bramble Boar",
    "Metal": "Bulwark Knight",
}
# The card, the column, the bad value, the finding's code, and words of its message.
FAULTS = [
    ("Oracle Owl", "Type", "Spell", "unknown-choice", "Unit"),
    ("Pyre Caller", "Cost", "1{wind}", "unknown-choice", "wind"),
    ("Tidecaller", "Cost", None, "broken-rule", "need a cost"),
    ("Iron Colossus", "Cost", "11{metal}{metal}", "out-of-range", "12"),
    ("Goldmane Lion", "Elements", "Water", "broken-rule", "make the two agree"),
    ("Gloaming Moth", "Keywords", "Flying", "unknown-choice", "Flying"),
    ("Sunwing Falcon", "ATK", None, "broken-rule", "needs an ATK"),
    ("Lantern Jelly", "DEF", None, "broken-rule", "needs a DEF"),
    ("Barrow Bear", "ATK", -1, "out-of-range", "0"),
    ("Elder Treant", "DEF", 0, "out-of-range", "1"),
    ("Meteor Fall", "ATK", 0, "broken-rule", "only Units have ATK"),
    ("Maelstrom", "DEF", 2, "broken-rule", "only Units have DEF"),
    ("Blazing Brand", "Keywords", "Rapid", "broken-rule", "only Units have keywords"),
    ("Total Eclipse", "Subtype", "Instant", "broken-rule", "Temporary or Permanent"),
    ("Verdant Surge", "Text", None, "broken-rule", "write its effect"),
    ("Moongate", "Cost", "{lunar}", "broken-rule", "Mana is free"),
    ("Worldroot", "Subtype", "Triple", "broken-rule", "Mono or Hybrid"),
    ("Ember Caldera", "Elements", "Flame, Earth", "broken-rule", "one element"),
    ("Lotus Fen", "Elements", "Water", "broken-rule", "two elements"),
]


def test_the_set_has_every_element_keyword_and_kind_of_mana():
    cards = pnp("-C", ROOT, "list", GAME, "--json").data["cards"]
    fields = [card["fields"] for card in cards]
    assert len(cards) >= 60
    assert {e for f in fields for e in f["elements"]} == set(ELEMENTS)
    assert {k for f in fields for k in f["keywords"] or ()} == {*KEYWORDS, *OPEN_KEYWORDS}
    assert {f["subtype"] for f in fields if f["type"] == "Mana"} == {"Mono", "Hybrid"}
    assert not Workspace(ROOT).game(GAME).cards.findings


def test_each_broken_cell_is_found_once(tmp_path):
    assert_each_fault_is_found_once(tmp_path, GAME, FAULTS)


def test_a_keyword_needs_one_of_its_two_elements(tmp_path):
    everything = ", ".join([*KEYWORDS, *OPEN_KEYWORDS])
    changes = {(unit, "Keywords"): everything for unit in UNITS.values()}
    findings, cell = validate_edited(tmp_path, GAME, changes)
    assert {f.code for f in findings} == {"broken-rule"}
    assert sorted((f.place.cell, f.message.split()[0]) for f in findings) == sorted(
        (cell(unit, "Keywords"), keyword)
        for element, unit in UNITS.items()
        for keyword, elements in KEYWORDS.items()
        if element not in elements
    )


def test_the_starter_decks_are_legal():
    decks = pnp("-C", ROOT, "check", GAME, "--json").data["decks"]
    assert [(d["legal"], d["sections"]) for d in decks] == [(True, {"main": 50, "mana": 12})] * 2


@pytest.mark.parametrize(
    ("main", "mana", "message"),
    [
        (49, 12, "Main has 49 cards; it needs 50: add 1"),
        (51, 12, "Main has 51 cards; it needs 50: remove 1"),
        (50, 11, "Mana has 11 cards; it needs 12: add 1"),
        (50, 13, "Mana has 13 cards; it needs 12: remove 1"),
    ],
)
def test_a_deck_has_exact_sizes_and_no_copy_limit(main, mana, message):
    findings = check_deck(GAME, f"Main\n{main} Cinder Fox\nMana\n{mana} Moongate\n")
    assert [f["message"] for f in findings] == [message]


def test_mana_goes_in_the_mana_deck_and_nothing_else_does():
    findings = check_deck(
        GAME, "Main\n49 Cinder Fox\n1 Moongate\nMana\n11 Worldroot\n1 Maelstrom\n"
    )
    assert [(f["code"], f["line"]) for f in findings] == [
        ("wrong-section", 3),
        ("wrong-section", 6),
    ]
