import re
import shutil
from pathlib import Path

import pytest

from pnp.project.workspace import Workspace
from tests import readback
from tests.games.bundled import assert_each_fault_is_found_once, check_deck, validate_edited
from tests.projects import ROOT, pnp

GAME = "not-enough-mana"
FOLDER = ROOT / "templates" / GAME
# The card, the column, the bad value, the finding's code, and words of its message.
FAULTS = [
    ("Hot Foot", "School", "Earth", "unknown-choice", "Fire"),
    ("Beard Blaze", "School", None, "broken-rule", "needs a school"),
    ("Happy Hour", "School", "Fire", "broken-rule", "only Spells have a school"),
    ("Snowball", "Incantation", None, "broken-rule", "needs an incantation"),
    ("Phoenix Egg", "Incantation", "Ovum Novum", "broken-rule", "only Spells have an incantation"),
    ("Full Moon", "Keywords", "Ongoing", "broken-rule", "only Spells have keywords"),
    ("Brain Freeze", "Keywords", "Reaction", "broken-rule", "only Defensive"),
    ("Icicle Drop", "Cost", None, "broken-rule", "need a cost"),
    ("Know-All Owl", "Cost", None, "broken-rule", "need a cost"),
    ("Heatwave", "Cost", 2, "broken-rule", "only Spells and Artifacts"),
    ("Eel Surprise", "Cost", "2{water}", "unknown-choice", "water"),
    ("Pocket Volcano", "Cost", "5{fire}", "broken-rule", "1 to 4 mana"),
    ("Snuff It", "Cost", "{card}", "broken-rule", "1 to 4 mana"),
    ("Wizard Tax", "Cost", "1X", "broken-rule", "no X"),
    ("Power Nap", "Cost", "2{card}{card}{ice}", "broken-rule", "two discards"),
    ("Chicken Soup", "Text", None, "broken-rule", "write its effect"),
    ("Home-Made Spell", "Text", "You win.", "broken-rule", "by hand"),
    ("Cold Snap", "Art", None, "missing-value", "art"),
]


def rule_at(finding):
    """The line of the ruleset that a finding points at."""
    assert finding.place.file.endswith("ruleset.yaml")
    lines = (FOLDER / "ruleset.yaml").read_text(encoding="utf-8").splitlines()
    return lines[finding.place.line - 1].strip(" -")


def test_the_box_holds_165_cards_and_140_crystals():
    game = Workspace(ROOT).game(GAME)
    assert not game.cards.findings
    assert sum(card.count for card in game.cards.cards) + game.ruleset.reference.count == 165
    assert [piece.count for piece in game.ruleset.components] == [70, 70]


def test_each_broken_cell_is_found_once(tmp_path):
    assert_each_fault_is_found_once(tmp_path, GAME, FAULTS)


def test_one_more_of_each_type_breaks_its_count_and_the_total(tmp_path):
    more = {"Hot Foot": 6, "Phoenix Egg": 3, "Heatwave": 2, "Home-Made Spell": 5, "Anti-Joker": 2}
    findings, _ = validate_edited(tmp_path, GAME, {(card, "Qty"): n for card, n in more.items()})
    types = "Spell", "Artifact", "Event", "Blank", "Anti-Joker"
    assert {f.code for f in findings} == {"set-rule"}
    assert [rule_at(f) for f in findings] == ["count: 165"] + [
        f'when: type == "{name}"' for name in types
    ]


def test_the_reference_cards_count_toward_the_set(tmp_path):
    validate_edited(tmp_path, GAME, {})
    path = tmp_path / "templates" / GAME / "ruleset.yaml"
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace("reference:\n  count: 6", "reference:\n  count: 5"), "utf-8")
    findings = Workspace(tmp_path).game(GAME).cards.findings
    assert [rule_at(f) for f in findings] == ["count: 165", 'when: type == "Reference"']


def test_the_set_needs_fifty_different_cards(tmp_path):
    counts = {"Heatwave": 0, "Cold Snap": 0, "Full Moon": 0, "Happy Hour": 4}
    findings, _ = validate_edited(tmp_path, GAME, {(card, "Qty"): n for card, n in counts.items()})
    assert [rule_at(f) for f in findings] == ['when: type != "Reference"']


def test_the_sample_decks_are_legal():
    decks = pnp("-C", ROOT, "check", GAME, "--json").data["decks"]
    assert [(d["legal"], d["sections"]["main"]) for d in decks] == [(True, 159), (True, 79)]


@pytest.mark.parametrize("card", ["5 Hot Foot", "2 Phoenix Egg", "1 Heatwave", "1 Anti-Joker"])
def test_the_full_game_leaves_out_nothing_but_blanks(card):
    whole = (FOLDER / "decks" / "full-box.txt").read_text(encoding="utf-8")
    assert not check_deck(GAME, whole.replace("4 Home-Made Spell", ""), "--format", "full")
    findings = check_deck(GAME, whole.replace(card, ""), "--format", "full")
    assert any(f"add {card[0]}" in f["message"] for f in findings)


def test_a_casual_deck_is_held_to_house_rules():
    findings = check_deck(GAME, "Main\n5 Snowball\n6 Hot Foot\n", "--format", "casual")
    assert sorted(f["line"] for f in findings) == [1, 3]
    assert all("house rule" in f["message"] for f in findings)


def test_the_german_edition_is_complete_and_has_no_english_on_any_page(tmp_path):
    for folder in "templates", "art":
        shutil.copytree(ROOT / folder / GAME, tmp_path / folder / GAME)
    shutil.copy(ROOT / "cards.xlsx", tmp_path)
    proof = pnp("-C", tmp_path, "proof", GAME, "--language", "de", "--strict", "--json")
    assert (proof.exit_code, proof.data["findings"]) == (0, [])
    assert "files" not in pnp("-C", tmp_path, "translate", GAME, "--language", "de", "--json").data
    files = pnp("-C", tmp_path, "build", "--language", "de", "--json").data["files"]
    text = " ".join(page for file in files for page in readback.texts(Path(file).read_bytes()))
    text = " ".join(text.split()).replace("Originalspiel Not Enough Mana", "")
    english = r"(?i)\b(the|and|of|you|your|cards?|spells?|wizards?|health|sheet|print|glue|not)\b"
    assert re.findall(english, text) == []
    assert len(files) == 9 and "Sprachmodell übersetzt" in text
