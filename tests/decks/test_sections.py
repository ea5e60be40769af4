"""Lists as deck builders save them: groups, commanders, companions and columns of sections."""

import pytest

from pnp.decks.read import read_deck

STANDARD = "sections: {main: 8, side: {size: {max: 2}}}"
COMMANDER = """sections: {commander: {size: 1, allow: 'type == "Leader"'}, main: 8}"""
BOTH = COMMANDER.replace("main: 8", "main: 8, side: {size: {max: 2}}")
ANY_COMMANDER = "sections: {commander: 1, main: 8}"
A, B, C, BOSS = "Ember Scout", "Tide Caller", "Spark", "Brann, the Bold"
MAIN = f"4 {A}\n4 {B}\n"


@pytest.fixture
def check(checker_of):
    def verdict(deck_format, text, label="deck.txt"):
        return checker_of(deck_format).check(read_deck(text.encode(), label))

    return verdict


def notes(verdict):
    return [finding.message for finding in verdict.findings if finding.code == "list-reading"]


@pytest.mark.parametrize(
    ("text", "side"),
    [
        (f"Creature\n4x {A} (m20) 1\n\nLand\n4x {B} (m20) 2\n\nSideboard\n2x {C}", 2),
        (f"Creature\n4x {A}\n\nMaybeboard\n1x {BOSS}\n\nSideboard\n2x {C}\n\nSorcery\n4x {B}", 2),
        (f"Main\nUnits:\n{MAIN}Sideboard\nMana:\n1 {C}\nLeaders:\n1 {BOSS}", 2),
        (f"// 8 Maindeck\n// 4 Creature\n4 {A}\n\n// 4 Land\n4 {B}", 0),
        (f"// 4 Creature\n4 {A}\n\n// 4 Land\n4 {B}\n\n// 2 Sideboard\n// 2 Mana\nSB: 2 {C}", 2),
        (f"// Creatures\n4 {A}\n\n// Instants & Sorceries\n4 {B}\n\n2 {C}", 2),
        (f"//Ramp\n4 {A}\n\n//Removal\n4 {B}", 0),
        (f"Ramp\n4x {A}\n\nDraw\n2x {B}\n\nLand\n2x {B}\n\nSideboard\n2x {C}", 2),
        (f"Units (8)\n{MAIN}", 0),
        (f"Castles (4)\n{A} x4\nRed (4)\n{B} x4", 0),
        (f"{A} 4\n{B}, 4\nSideboard 2\n{C} (M20) 7\n{C}: 1", 2),
        (f'4,{A}\n4;{B}\n\n2,"{BOSS}"', 2),
        (f"Companion\n1 {C} (IKO) 226\n\nDeck\n{MAIN}\nSideboard\n1 {C} (IKO) 226\n1 {BOSS}", 2),
        (f"Companion\n1 {C}\n\nDeck\n{MAIN}", 1),
        (
            f"[metadata]\r\nName=Rush\r\n[Avatar]\r\n\r\n[Main]\r\n4 {A}|M20|1\r\n"
            f"4 {B}+|M20\r\n[Sideboard]\r\n2 {C}\r\n[Planes]\r\n\r\n[Schemes]\r\n",
            2,
        ),
        (f"NAME:Rush\n4 [M20:1] {A}\n4 [M20:2a] {B}\nSB: 2 [M20:3] {C}\nLAYOUT MAIN:(1,1)", 2),
        (f"Card Name,Quantity,Premium,Sideboarded\n{A},4,Yes,No\n{B},4,No,No\n{C},2,No,Yes", 2),
        (f"Quantity,Name,Category\n4,{A},Ramp\n4,{B},Tokens\n2,{C},Sideboard\n1,{C},Maybeboard", 2),
        (f'Qty,Name,Categories\n4,{A},Land\n4,{B},\n2,{C},"Ramp,Sideboard"', 2),
        (f"Qty;Name;Wo\n4;{A};Mainboard\n4;{B};Mainboard\n2;{C};Sideboard", 2),
        (f"Qty,Name,Section,In sideboard\n4,{A},Unit,FALSE\n4,{B},main,\n2,{C},main,TRUE", 2),
        (f"Name,Main Qty,Sideboard Qty\n{A},4,1\n{B},4,1", 2),
        (f"Name,Number in deck\n{A},4\n{B},4", 0),
    ],
)
def test_a_legal_deck_however_it_is_saved(check, text, side):
    verdict = check(STANDARD, text)
    assert (verdict.legal, verdict.sections) == (True, {"main": 8, "side": side})


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"Card Name,Quantity,Sideboarded\n{A},4,No\n{B},4,Yes", "section-size"),
        (f"Qty,Name,Sideboard\n4,{A},0\n4,{B},3", "unreadable-line"),
        (f"Qty,Name,Category\n6,{A},Land\n2,{B},Sidebord", "unknown-section"),
        (f"Units\n3 {A}\n\nSpells\n3 {B}\n\nSidebord:\n2 {C}", "unknown-section"),
        (f"6 {A}\n\nExtra (2)\n2 {C}", "unknown-section"),
        (f"6 {A}\n\n2 {C}", "section-size"),
        (f"6 {A}\nSideboard\n2 {C}\n// against rush\n2 {B}", "section-size"),
        (f"Units\n4 {A}\n\nSpells\n3 {B}\n\nEmber Scuot\n1 {C}", "unknown-card"),
    ],
)
def test_no_reading_excuses_an_illegal_deck(check, text, code):
    verdict = check(STANDARD, text)
    assert not verdict.legal and code in [finding.code for finding in verdict.findings]


DEK = '<Deck><Cards Quantity="8" Sideboard="false" Name="Spark"/>{}</Deck>'


@pytest.mark.parametrize("deck_format", [COMMANDER, BOTH, ANY_COMMANDER])
@pytest.mark.parametrize(
    "text",
    [
        f"{MAIN}\n1 {BOSS}",
        f"{MAIN}SB: 1 {BOSS}",
        f"{MAIN}\nSIDEBOARD:\n1 {BOSS}",
        f"Commander\n1 {BOSS}\n\n{MAIN}",
        f"//Commander\n1 {BOSS}\n//Ramp\n{MAIN}",
        DEK.format(f'<Cards Quantity="1" Sideboard="true" Name="{BOSS}"/>'),
    ],
)
def test_the_format_decides_where_the_commander_is_and_a_note_says_so(check, deck_format, text):
    verdict = check(deck_format, text)
    assert verdict.legal and [card.name for card, _ in verdict.cards["commander"]] == [BOSS]
    assert len(notes(verdict)) == 1


@pytest.mark.parametrize(
    "text",
    [
        f"// Commander\n1 {BOSS}\n// Creature (4)\n4 {A}\n// Land (4)\n4 {B}",
        f"4 {A}\n1 {BOSS} # !Commander\n4 {B}",
        f"4 {A}\n1x {BOSS} *CMDR*\n4 {B}",
        f'Qty,Name,Is Commander\n8,{A},no\n1,"{BOSS}",yes',
        f"[metadata]\nName=x\n[Commander]\n1 {BOSS}|C20\n[Main]\n{MAIN}",
    ],
)
def test_a_commander_that_is_named_needs_no_note(check, text):
    verdict = check(ANY_COMMANDER, text)
    assert (verdict.legal, verdict.findings) == (True, ())


@pytest.mark.parametrize(
    "text",
    [
        f"{MAIN}\n2 {C}\n\n1 {BOSS}",
        f"{MAIN}\nSIDEBOARD:\n2 {C}\n\n1 {BOSS}",
        f"{MAIN}Sideboard\n1 {C}\n1 {BOSS}\n1 {C}",
        f"{MAIN}1 {BOSS}\n\n2 {C}",
    ],
)
def test_a_commander_beside_a_sideboard(check, text):
    verdict = check(BOTH, text)
    assert (verdict.legal, verdict.sections) == (True, {"commander": 1, "main": 8, "side": 2})


def test_an_illegal_commander_deck_is_told_its_real_fault(check):
    short, led_wrongly = check(COMMANDER, f"7 {A}\n\n1 {BOSS}"), check(COMMANDER, f"{MAIN}\n1 {C}")
    assert [f.code for f in short.findings if f.severity == "error"] == ["section-size"]
    assert [f.code for f in led_wrongly.findings if f.severity == "error"] == ["wrong-section"]


def test_a_format_with_a_companion_section_counts_it_there(check):
    deck_format = "sections: {main: 8, side: {size: {max: 1}}, companion: {size: {max: 1}}}"
    verdict = check(deck_format, f"Companion\n1 {C}\n\nDeck\n{MAIN}\nSideboard\n1 {C}\n1 {BOSS}")
    assert verdict.legal and notes(verdict) == ["the companion counts once, in Companion"]


def test_rules_that_share_a_decks_lists_give_each_card_and_deck_its_own_answer(check):
    deck_format = """
        rules:
          - require: main | selectattr("points", "eq", points) | length < 4
          - require: main | selectattr("points", "gt", 10) | length < 3
          - require: main | rejectattr("points", "gt", 10) | length < 3
    """
    first, second = check(deck_format, f"4 {A}\n1 {B}"), check(deck_format, f"1 {A}\n4 {B}")
    assert [(f.place.line, "reject" in f.message) for f in first.findings] == [
        (None, True),
        (1, False),
    ]
    assert [(f.place.line, "reject" in f.message) for f in second.findings] == [
        (None, False),
        (2, False),
    ]
