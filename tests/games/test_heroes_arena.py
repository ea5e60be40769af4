from itertools import pairwise

import pytest
from PIL import ImageStat

from pnp.assets.pictures import render_picture
from pnp.project.workspace import Workspace
from tests.games.bundled import assert_each_fault_is_found_once, check_deck, validate_edited
from tests.projects import ROOT, pnp

GAME = "heroes-arena"
# The card, the column, the bad value, the finding's code, and words of its message.
FAULTS = [
    ("Cave Bat", "Keywords", "Flying", "unknown-choice", "Invisible"),
    ("Hop Frog", "Type", "Monster", "unknown-choice", "Creature"),
    ("Wolf Pup", "Cost", None, "broken-rule", "needs a cost"),
    ("Red Dragon", "Cost", 7, "out-of-range", "6"),
    ("Cave Crystal", "Cost", 1, "broken-rule", "free to play"),
    ("Big Bear", "Attack", None, "broken-rule", "need an attack"),
    ("Big Snail", "Attack", -1, "out-of-range", "0"),
    ("Axe Dwarf", "Health", None, "broken-rule", "need health"),
    ("Goblin Kid", "Health", 0, "out-of-range", "1"),
    ("Fire Ball", "Attack", 3, "broken-rule", "only Creatures and Adventurers attack"),
    ("Sun Crystal", "Health", 2, "broken-rule", "is a Creature"),
    ("Yum Pie", "Text", None, "broken-rule", "write its effect"),
    ("Shy Ghost", "Text", "Boo!", "broken-rule", "not both"),
    ("Wake Up", "Text", "Up " * 13, "broken-rule", "few words"),
    ("Rock Troll", "Art", None, "missing-value", "art"),
]


def test_the_set_is_sound_and_has_its_tokens():
    game = Workspace(ROOT).game(GAME)
    assert not game.cards.findings
    assert {piece.name: piece.count for piece in game.ruleset.components} == {
        "Red life counter": 24,
        "Blue mana crystals": 20,
        "Black stun token": 12,
    }


def test_each_broken_cell_is_found_once(tmp_path):
    assert_each_fault_is_found_once(tmp_path, GAME, FAULTS)


@pytest.mark.parametrize(
    ("card", "column", "value", "code"),
    [
        ("Big Bear", "Name", "Enormous Bear", "out-of-range"),
        ("Moon Crystal", "Keywords", "Invisible", "broken-rule"),
        ("Poof!", "Seed", "yes", "broken-rule"),
    ],
)
def test_faults_that_reach_other_cells_are_found_at_their_own(tmp_path, card, column, value, code):
    findings, cell = validate_edited(tmp_path, GAME, {(card, column): value})
    assert (cell(card, column), code) in [(f.place.cell, f.code) for f in findings]


@pytest.mark.parametrize(
    ("counts", "rule"),
    [
        ({"Seed Crystal": 3}, "when: seed"),
        ({"Cave Crystal": 7}, "when: type and not seed"),
        (
            {"Poof!": 0, "Wake Up": 0, "Yum Pie": 0, "Gold Chest": 0, "Nap Time": 6},
            "when: type and not seed",
        ),
    ],
)
def test_the_set_needs_two_seeds_and_sixty_cards_of_thirty_kinds(tmp_path, counts, rule):
    (finding,), _ = validate_edited(
        tmp_path, GAME, {(card, "Qty"): n for card, n in counts.items()}
    )
    lines = (tmp_path / finding.place.file).read_text(encoding="utf-8").splitlines()
    assert finding.code == "set-rule"
    assert rule in lines[finding.place.line - 1]


def test_the_sample_decks_are_legal():
    decks = pnp("-C", ROOT, "check", GAME, "--json").data["decks"]
    assert [(d["legal"], d["sections"]) for d in decks] == [
        (True, {"main": 63, "seeds": 2}),
        (True, {"main": 38, "seeds": 2}),
    ]


@pytest.mark.parametrize(
    ("main", "seeds", "expected"),
    [
        ("21 Goblin Kid", "2 Seed Crystal", []),
        ("20 Goblin Kid", "2 Seed Crystal", [("section-size", 1)]),
        ("21 Goblin Kid", "1 Seed Crystal", [("section-size", 3)]),
        ("21 Seed Crystal", "2 Seed Crystal", [("wrong-section", 2)]),
        ("21 Goblin Kid", "2 Cave Crystal", [("wrong-section", 4)]),
    ],
)
def test_a_deck_has_21_cards_and_two_seeds_outside_it(main, seeds, expected):
    findings = check_deck(GAME, f"Main\n{main}\nSeeds\n{seeds}\n")
    assert [(f["code"], f["line"]) for f in findings] == expected


def test_no_type_may_be_under_ten_points():
    ruleset = Workspace(ROOT).game(GAME).ruleset
    assert ruleset.proof.min_type_size == ruleset.reference.min_type_size == 10


def test_the_frames_are_told_apart_in_greyscale():
    def grey(kind):
        picture = Workspace(ROOT).game(GAME).resources.art.picture(f"frame-{kind}.svg")
        edge = render_picture(picture, (140, 190)).convert("L").crop((0, 0, 140, 10))
        return ImageStat.Stat(edge).mean[0]

    greys = map(grey, ["crystal", "adventurer", "creature", "spell"])
    assert all(lighter - darker > 40 for lighter, darker in pairwise(greys))
