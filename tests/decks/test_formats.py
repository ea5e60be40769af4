import pytest

from pnp.decks.formats import DeckFormat
from pnp.decks.read import read_deck
from pnp.decks.wording import describe_format
from pnp.findings import PnpError
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml

CONSTRUCTED = """\
sections:
  main:
    size: {min: 60}
  side:
    size: {max: 15, house: true}
copies:
  max: 4
  except:
    - basic
    - {when: 'type == "Leader"', max: 2}
banned: [Tide Caller]
restricted:
  when: cost > 5
"""
SINGLETON = """\
sections:
  leader:
    size: 1
    allow: type == "Leader"
  main:
    size: 99
    allow: type != "Leader"
copies: {max: 1, except: basic}
rules:
  - require: colors is subset(leader.colors)
    message: "{{ name }} is {{ colors | without(leader.colors) }}, and {{ leader }} is not"
    description: Every card's colours are among the leader's.
"""
BUDGET = """\
rules:
  - {sum: points, total: {max: 100}}
  - {when: 'type == "Leader"', count: 1, message: A deck needs exactly one boss., house: true}
  - {per: colors, count: {max: 6}, severity: warning}
"""
CASTLES = """\
sections:
  main: {allow: 'type != "Castle"'}
  castles: {size: 5, allow: 'type == "Castle"'}
rules:
  - section: main
    require: cost <= castles | length and cost.symbols is covered_by(castles.colors)
    message: The castles can't pay for it.
"""


@pytest.fixture
def told(checker_of):
    def findings(deck_format, text):
        verdict = checker_of(deck_format).check(read_deck(text.encode(), "deck.txt"))
        assert verdict.legal == all(f.severity != "error" for f in verdict.findings)
        return [(finding.place.line, finding.message) for finding in verdict.findings]

    return findings


def test_sixty_and_fifteen(told):
    assert (
        told(
            CONSTRUCTED, "54 Spark\n3 Ember Scout\n2 Brann, the Bold\n1 Eowens Oath\n\nEmber Scout"
        )
        == []
    )
    deck = "49 Spark\n3 Ember Scout\n3 Brann, the Bold\n1 Tide Caller\n2 Eowens Oath\n"
    deck += "Side\n2 Ember Scout\n14 Spark"
    assert told(CONSTRUCTED, deck) == [
        (None, "Main has 58 cards; it needs at least 60: add 2"),
        (3, "Brann, the Bold has 3 copies; the most is 2: remove 1"),
        (4, "Tide Caller is banned; remove it"),
        (5, "Éowen’s Oath has 2 copies; it is restricted to 1: remove 1"),
        (6, "Side has 16 cards; the most is 15: remove 1 (house rule)"),
        (7, "Ember Scout has 5 copies; the most is 4: remove 1"),
    ]


def test_a_singleton_deck_under_a_leaders_colours(told):
    recruits = "".join(f"Recruit {number}\n" for number in range(97))
    assert told(SINGLETON, f"Brann, the Bold\n2 Spark\n{recruits}") == []
    assert told(SINGLETON, f"Brann, the Bold\n\nTide Caller\n{recruits}Recruit 0") == [
        (3, "Tide Caller is blue, and Brann, the Bold is not"),
        (101, "Recruit 0 has 2 copies; the most is 1: remove 1"),
    ]


def test_one_fault_is_one_finding(told):
    assert told(SINGLETON, "Leader\nBran the Bold\nMain\n99 Spark") == [
        (2, "no card 'Bran the Bold'; did you mean Brann, the Bold?")
    ]
    assert told(SINGLETON, "99 Spark") == [(None, "Leader has 0 cards; it needs 1: add 1")]
    assert len(told(BUDGET, "Bran the Bold\n5 Ember Scout")) == 1
    assert len(told(CONSTRUCTED, "58 Spark\n2.5 Spark")) == 1


def test_a_points_budget_and_exactly_one_boss(told):
    assert told(BUDGET, "Brann, the Bold\n5 Ember Scout") == []
    assert told(BUDGET, "5 Ember Scout\n2 Brann, the Bold") == [
        (None, "The deck has a total of 150 for `points`; the most is 100: remove 50"),
        (2, "A deck needs exactly one boss (the deck has 2; it needs 1: remove 1) (house rule)"),
        (2, "The deck has 7 cards for red; the most is 6: remove 1"),
    ]


def test_castles_pay_for_each_card(told):
    assert told(CASTLES, "3 Red Keep\n2 Blue Keep\nTide Caller\nEmber Scout") == []
    assert told(CASTLES, "4 Red Keep\n1 Blue Keep\nTide Caller\nEmber Scout\nEowens Oath") == [
        (3, "Tide Caller: The castles can't pay for it."),
        (5, "Éowen’s Oath: The castles can't pay for it."),
    ]


def test_a_card_in_the_wrong_section(told):
    assert told(CASTLES, "Main\nRed Keep\nCastles\n5 Red Keep") == [
        (
            2,
            "Red Keep can't be in Main, which takes only cards where type is not Castle; "
            "move it to Castles",
        )
    ]


def test_a_rule_on_the_whole_deck(told):
    rules = "house: true\nrules:\n  - require: sections.main.colors | unique | length < 2\n"
    rules += "    message: One colour."
    assert told(rules, "Ember Scout\nSpark") == []
    assert told(rules, "Ember Scout\nTide Caller") == [(None, "One colour (house rule)")]


@pytest.mark.parametrize(
    "text", ["banned: {when: name > 1}", "rules: [{require: name > 1}]", "banned: [Sparkk]"]
)
def test_a_broken_format_passes_no_deck(checker_of, text):
    for _ in range(2):
        verdict = checker_of(text).check(read_deck(b"Spark", "deck.txt"))
        assert not verdict.legal
        assert str(verdict.findings[0].place) == "ruleset.yaml, line 1"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("sections: {main: {allow: typ}}", "did you mean type?"),
        ("sections: {main: {size: lots}}", "write a number"),
        ("sections: {main: {}, deck: {}}", "means the same"),
        ("copies: {max: 4, exept: basic}", "did you mean except?"),
        ("copies: four", "whole number"),
        ("rules: [{section: mian, count: 1}]", "did you mean main?"),
        ("rules: [{require: main.colours}]", "did you mean colors?"),
        ("""rules: [{require: '"Unti" in cards.type'}]""", "did you mean Unit?"),
    ],
)
def test_a_mistake_in_a_format(schema, text, said):
    try:
        data = read_yaml(text.encode(), "ruleset.yaml")
        (finding,) = validate(DeckFormat, data).check(schema.vocabulary())
    except PnpError as failure:
        (finding,) = failure.findings
    assert said in finding.message and finding.place.line == 1


def test_a_format_in_sentences(checker_of):
    assert describe_format(checker_of(CONSTRUCTED).format) == [
        "The main deck has at least 60 cards.",
        "The side deck has at most 15 cards (house rule).",
        "A deck has at most 4 copies of any one card.",
        "A card where basic is yes may have any number of copies.",
        "A card where type is Leader may have at most 2 copies.",
        "Banned: Tide Caller.",
        "Restricted to 1 copy: cards where cost is over 5.",
    ]
    assert describe_format(checker_of(SINGLETON).format)[::6] == [
        "Leader has exactly 1 card.",
        "Every card's colours are among the leader's.",
    ]
    assert describe_format(checker_of(BUDGET).format) == [
        "The deck has a total points of at most 100.",
        "A deck needs exactly one boss (house rule).",
        "The deck has at most 6 cards, for each colors.",
    ]
