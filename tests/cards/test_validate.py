import datetime
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from pnp.cards.cost import parse_cost
from pnp.cards.infer import infer_fields
from pnp.cards.schema import Schema
from pnp.cards.validate import validate_cards
from pnp.expressions.language import Template
from pnp.findings import InputError
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml
from pnp.spreadsheets.read import read_tables
from pnp.spreadsheets.source import Source
from pnp.values import BOLD_ON, Cost, show


def plain_cards(tables):
    return validate_cards(Schema(), tables, find_picture=str)


def csv(text):
    return read_tables(text.encode(), "cards.csv", Source(file="cards.csv", delimiter=";"))


def xlsx(*rows):
    """A cell is a value, or a value and its number format."""
    book, data = Workbook(), io.BytesIO()
    for r, row in enumerate(rows, 1):
        for c, value in enumerate(row, 1):
            value, shown = value if isinstance(value, tuple) else (value, None)
            cell = book.active.cell(r, c, value)
            cell.number_format = shown or cell.number_format
    book.save(data)
    return read_tables(data.getvalue(), "cards.xlsx", Source(file="cards.xlsx"))


def find_picture(name):
    if name != "ash.png":
        raise InputError("missing-picture", f"there is no picture {name!r}")


def cards_of(ruleset, *sheets, **more):
    schema = validate(Schema, read_yaml(ruleset.encode(), "ruleset.yaml"))
    assert schema.check() == []
    tables = [t for sheet in sheets for t in (csv(sheet) if isinstance(sheet, str) else sheet)]
    return validate_cards(schema, tables, find_picture=find_picture, **more)


def said(cards):
    return [
        (f.place.cell or f.place.line, f.message) for f in cards.findings if f.severity != "note"
    ]


def one(field, text):
    return cards_of(f"fields:\n  name: text\n  v: {field}", f"Name;V;Other\nAsh;{text};a")


@pytest.mark.parametrize(
    ("field", "text", "value", "shown"),
    [
        ("text", "007", "007", "007"),
        ("text", "None", "None", "None"),
        ("text", "-", "-", "-"),
        ("integer", "007", 7, "007"),
        ("integer", "+1", 1, "+1"),
        ("integer", "3.0", 3, "3"),
        ("integer", "0", 0, "0"),
        ("integer", "", None, ""),
        ("integer", "–", None, ""),
        ("number", "2,5", 2.5, "2,5"),
        ("number", "50%", 0.5, "50%"),
        ("boolean", "X", True, "yes"),
        ("boolean", "No", False, "no"),
        ("{type: choice, of: [Big Unit]}", " big  UNIT ", "Big Unit", "Big Unit"),
        ("{type: choice, of: [1, 2]}", "2", 2, "2"),
        ("list", "a, b/c", ("a", "b/c"), "a, b/c"),
        ("{type: list, of: [A, B, 'C, D']}", "a / c, d + B", ("A", "C, D", "B"), "A, C, D, B"),
        ("{type: list, separator: '|'}", "a, b|c", ("a, b", "c"), "a, b, c"),
        ("{type: cost, of: [Flame]}", "2{flame}", Cost(2, ("Flame",), 3, "2{Flame}"), "2{Flame}"),
        ("{type: cost, of: [R]}", "XRr", Cost(0, ("X", "R", "R"), 2, "X{R}{R}"), "X{R}{R}"),
        ("{type: cost, worth: {d: 0}}", "2 + {d}", Cost(2, ("d",), 2, "2 + {d}"), "2 + {d}"),
        ("color", "#b5442e", "#b5442e", "#b5442e"),
        ("{type: integer, default: 4}", "", 4, "4"),
        ("{type: integer, default: 4}", "-", None, ""),
        ("{type: list, default: [a, b]}", "", ("a", "b"), "a, b"),
    ],
)
def test_a_cell_is_read(field, text, value, shown):
    cards = one(field, text)
    assert said(cards) == []
    assert (cards.cards[0].fields["v"], show(cards.cards[0].fields["v"])) == (value, shown)


@pytest.mark.parametrize(
    ("field", "text", "code", "words"),
    [
        ("{type: integer, max: 9}", "12", "out-of-range", "v is 12; the most is 9"),
        ("{type: cost, max: 2}", "2{a}", "out-of-range", "comes to 3"),
        ("{type: text, max: 2}", "abc", "out-of-range", "3 characters"),
        ("{type: list, min: 2}", "a", "out-of-range", "1 item"),
        ("integer", "2.5", "not-a-number", "whole number"),
        ("number", "lots", "not-a-number", "'lots'"),
        ("boolean", "maybe", "not-yes-or-no", "yes or no"),
        ("{type: choice, of: [Unit]}", "Unti", "unknown-choice", "did you mean Unit?"),
        ("{type: list, of: [Heavy, Alert]}", "Hevy, Alrt", "unknown-choice", "Heavy? It also"),
        ("{type: cost, of: [flame]}", "{flam}", "unknown-choice", "did you mean flame?"),
        ("cost", "2 flame", "bad-cost", "like 2{flame}"),
        ("cost", "1.5", "bad-cost", "whole number"),
        ("cost", "-1", "bad-cost", "whole number"),
        ("color", "rde", "bad-color", "not a colour"),
        ("{required: true}", "", "missing-value", "blank"),
        ("{pattern: '[A-Z]\\d'}", "A12", "pattern-mismatch", "[A-Z]"),
        ("{pattern: '(a+)+'}", "a" * 50 + "b", "pattern-mismatch", "(a+)+"),
        ("text", "#REF!", "cell-error", "#REF!"),
    ],
)
def test_a_bad_cell_is_one_error_and_a_blank(field, text, code, words):
    cards = one(field, text)
    (finding,) = (f for f in cards.findings if f.severity == "error")
    assert (finding.code, finding.place.cell) == (code, "B2")
    assert words in finding.message
    assert cards.cards[0].fields["v"] is None


def test_a_workbook_prints_as_shown_and_only_used_cells_are_errors():
    rich = CellRichText("a ", TextBlock(InlineFont(b=True), "b"))
    day = datetime.datetime(2024, 1, 2)
    sheet = xlsx(
        ["Name", "Rate", "Text", "Made", "Notes"],
        ["Ash", (6.6667, "0.00"), rich, day, "#REF!"],
        ["Bo", day, "=A1", None, "=A1"],
        ["Cy", 1, day],
    )
    cards = cards_of("fields: {name: text, rate: number, text: text, made: date}", sheet)
    errors = [(f.place.cell, f.code) for f in cards.findings if f.severity == "error"]
    assert errors == [("B3", "date-cell"), ("C3", "unsaved-formula"), ("C4", "date-cell")]
    ash = cards.cards[0].fields
    assert (ash["rate"], show(ash["rate"]), ash["text"]) == (6.6667, "6.67", "a b")
    assert BOLD_ON in show(ash["text"], styled=True)


def test_a_missing_picture_keeps_its_value():
    cards = one("image", "gone.png")
    assert said(cards) == [("B2", "there is no picture 'gone.png'")]
    assert cards.cards[0].fields["v"] == "gone.png"
    assert said(one("image", "ash.png")) == []


def test_headers_match_loosely_or_by_name():
    ruleset = "fields: {name: text, mana_cost: integer, power: {type: integer, column: ⚔}}"
    cards = cards_of(ruleset, "Card Name;MANA-cost:;⚔;Qty\nAsh;1;2;3\nOld;x;;0")
    assert said(cards) == []
    assert dict(cards.cards[0].fields) == {"name": "Ash", "mana_cost": 1, "power": 2}
    assert (cards.labels["power"], cards.name_field, cards.copies) == ("⚔", "name", 3)
    assert [card.name for card in cards.zero_quantity] == ["Old"]


def test_a_missing_column_is_one_finding():
    ruleset = "fields: {name: text, attack: {required: true}, health: integer}\n"
    ruleset += "rules: [{require: attack}]"
    cards = cards_of(ruleset, "Name;Atack;Helth;Notes\nAsh;1;1;a\nBo;2;2;b")
    found = [(f.severity, f.code, f.place.cell) for f in cards.findings]
    assert found == [
        ("error", "missing-column", "B1"),
        ("warning", "missing-column", "C1"),
        ("note", "unused-column", None),
    ]


def test_sheets_may_have_different_columns():
    cards = cards_of(
        "fields: {name: text, a: integer, b: integer}", "Name;A\nAsh;1", "B;Name\n2;Bo"
    )
    assert said(cards) == []
    assert [(c.name, c.fields["a"], c.fields["b"]) for c in cards.cards] == [
        ("Ash", 1, None),
        ("Bo", None, 2),
    ]


def test_each_sheet_may_call_its_name_column_something_else():
    cards = cards_of("fields: {title: {required: true}}", "Title;A\nAsh;1", "Nom;A\nBo;2")
    assert [card.fields["title"] for card in cards.cards] == ["Ash", "Bo"]


def test_a_shared_name_is_an_error_only_if_unique():
    sheet = "Name;Id\nAsh;a\nash;b"
    assert said(cards_of("fields: {name: text}", sheet)) == []
    assert [c.key for c in cards_of("key: id\nfields: {name: text, id: text}", sheet).cards] == [
        "a",
        "b",
    ]
    (finding, *_) = cards_of("fields: {name: {unique: true}, id: text}", sheet).findings
    assert (finding.severity, finding.place.cell) == ("error", "A3")


GAME = """\
tables:
  needs: {Heavy: [water, metal], Rapid: []}
fields:
  name: text
  type: {type: choice, of: [Unit, Spell, Guide]}
  cost: cost
  attack: {type: integer, max: 9}
  keywords: {type: list, of: needs}
  worth: {type: integer, max: 20, compute: double + cost}
  double: {compute: attack * 2}
"""
RULES = """\
rules:
  - when: type == "Unit"
    require: attack is not none
    message: A Unit needs an attack value.
  - for_each: keyword in keywords
    when: needs[keyword]
    require: cost is overlapping(needs[keyword])
    message: "{{ keyword }} needs {{ needs[keyword] | series('or') }}, but {{ name }} has neither"
  - {require: worth < 15, severity: warning}
  - {require: cost < 8, field: type}
"""
HEADER = "Name;Type;Cost;Attack;Keywords;Qty\n"


def test_rules_blame_a_cell():
    rows = "Ash;Unit;1{flame};;Rapid, Heavy;1\nBo;Unit;{water};7;Heavy;1\nCy;Spell;8;;;1"
    cards = cards_of(GAME + RULES, HEADER + rows)
    assert said(cards) == [
        ("D2", "Ash: A Unit needs an attack value."),
        ("E2", "Heavy needs water or metal, but Ash has neither"),
        ("C3", "Bo: the rule `worth < 15` is not met"),
        ("B4", "Cy: the rule `cost < 8` is not met"),
    ]
    assert cards.findings[2].severity == "warning"
    assert [card.fields["worth"] for card in cards.cards] == [2, 15, 8]


def test_nothing_follows_from_a_bad_value():
    whole = "set_rules: [{sum: attack, total: 5}, {count: 3}]"
    cards = cards_of(GAME + RULES + whole, HEADER + "Ash;Unit;1{water;12;Heavy;2")
    assert [cell for cell, _ in said(cards)] == ["C2", "D2", 21]


def test_a_computed_value_is_held_to_its_field():
    assert said(cards_of(GAME, HEADER + "Ash;Unit;7;9;;1")) == [
        ("A2", "Ash: worth is 25; the most is 20")
    ]


def test_an_expression_that_fails_is_reported_once_at_its_line():
    cards = cards_of("fields: {name: text}\nrules:\n  - require: name > 3", "Name\nAsh\nBo")
    ((line, message),) = said(cards)
    assert line == 3 and "for Ash" in message


def test_set_rules_weigh_by_quantity_and_count_extra_cards():
    rules = """\
set_rules:
  - {count: 11}
  - {when: 'type == "Unit"', count: {max: 2}, message: Too many Units.}
  - {distinct: {min: 4}}
  - {sum: cost, total: {max: 10}}
  - {per: type, count: {min: 3}}
  - {require: cards.attack | sum == 6}
  - {require: cost <= cards.cost | min + 1}
"""
    sheet = HEADER + "Ash;Unit;3;2;;3\nBo;Spell;1;;;2\nOld;Spell;9;;;0"
    cards = cards_of(GAME + rules, sheet, extra=[({"type": "Guide"}, 6)])
    assert said(cards) == [
        ("C2", "Ash: the rule `cost <= cards.cost | min + 1` is not met"),
        (13, "Too many Units (the set has 3; the most is 2: remove 1)"),
        (14, "The set has 3 different cards; it needs at least 4: add 1"),
        (15, "The set has a total of 11 for `cost`; the most is 10: remove 1"),
        (16, "The set has 2 cards for Spell; it needs at least 3: add 1"),
    ]


RECIPES = """\
fields:
  name: text
  level: integer
  recipe:
    type: reference
    many: true
    min: 2
    where: level < 3
  power: {compute: level + recipe.power | sum}
"""
PARTS = "Name;Level;Recipe\nBrew;3;{}\nSugar, Cane;1;\nWater;2;\nTwin;1;\nTwin;1;\nOgre;5;"


def test_a_reference_gives_the_other_cards():
    cards = cards_of(RECIPES, PARTS.format("sugar, cane + WATER"))
    assert said(cards) == []
    template = Template("{{ recipe | join(' + ') }} = {{ power }}")
    assert template.render(cards.cards[0].fields) == "Sugar, Cane + Water = 6"


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        ("Water + Watr", "did you mean Water?"),
        ("Water", "the least is 2"),
        ("Water + Ogre", "names Ogre; it takes only cards where level is under 3"),
        ("Water + Twin", "could be 2 cards"),
    ],
)
def test_a_bad_reference(recipe, words):
    ((cell, message),) = said(cards_of(RECIPES, PARTS.format(recipe)))
    assert cell == "C2" and words in message


def test_cards_computed_from_each_other_are_reported():
    cards = cards_of(RECIPES, "Name;Level;Recipe\nA;1;B, B\nB;1;A, A")
    assert [finding.code for finding in cards.findings] == ["circular-field"]


def test_cards_named_after_each_other_are_reported():
    ruleset = "key: id\nfields: {id: text, other: reference, name: {compute: other}}"
    cards = cards_of(ruleset, "Id;Other\na;b\nb;a")
    assert "circular-field" in [finding.code for finding in cards.findings]


def test_total_copies_have_a_limit():
    sheet = "Name;Qty\n" + "".join(f"Card {n};900\n" for n in range(60))
    assert "too-many-cards" in [finding.code for finding in plain_cards(csv(sheet)).findings]


MESSY = """\
Card Name;Mana Cost;Type;Type;Rate;❤;2024;If;Rare;Tint;Power;Qty
Ash;1{flame};Unit;a;50%;3;x;a;yes;#ff0000;X;2
Bo;2;unit;b;1,5;-;y;b;no;#00ff00;2;1
Cy;3;Spell;c;2;12;z;c;;#0000ff;3;1
Di;{water};Spell;d;;007;w;d;no;#000;4;1
"""


def test_a_spreadsheet_needs_no_ruleset():
    cards = plain_cards(csv(MESSY))
    assert " ".join(cards.labels) == (
        "card_name mana_cost type type_2 rate column_6 column_2024 if_ rare tint power"
    )
    assert (cards.name_field, cards.labels["column_6"], cards.copies) == ("card_name", "❤", 5)
    assert [card.fields["column_6"] for card in cards.cards] == [3, None, 12, 7]
    assert [card.fields["power"] for card in cards.cards] == ["X", 2, 3, 4]
    assert show(cards.cards[0].fields["rate"]) == "50%"


def test_a_nameless_card_is_named_by_its_row_and_a_bad_cell_is_an_error():
    cards = plain_cards(csv("Question;Answer\nWhy?;So\nHow?;#REF!"))
    assert [card.name for card in cards.cards] == ["Row 2", "Row 3"]
    assert [f.place.cell for f in cards.findings if f.severity == "error"] == ["B3"]


def test_rules_without_fields_are_checked_against_the_columns():
    assert said(cards_of("rules: [{require: cost < 2}]", "Name;Cost\nAsh;3"))[0][0] == "B2"
    ((_, message),) = said(cards_of("rules: [{require: cots < 2}]", "Name;Cost\nAsh;3"))
    assert "did you mean cost?" in message


def test_inferred_fields_accept_their_spreadsheet():
    tables = csv(MESSY)
    fields = infer_fields(tables)
    assert list(fields) == list(plain_cards(tables).labels)
    assert fields["type"] == {"type": "choice", "of": ["Unit", "Spell"]}
    assert fields["column_6"] == {"type": "integer", "min": 0, "max": 99, "column": "❤"}
    kinds = [fields[name]["type"] for name in ("mana_cost", "rate", "rare", "tint", "power")]
    assert kinds == ["cost", "number", "boolean", "color", "text"]
    schema = validate(Schema, {"fields": fields})
    assert schema.check() == []
    assert validate_cards(schema, tables, find_picture=str).findings == tables[0].findings


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("{}0129 +Xaé\n-", max_size=10) | st.text(max_size=8))
def test_any_cost_is_read_the_same_again_or_refused(text):
    try:
        cost = parse_cost(text)
    except InputError as problem:
        assert problem.code == "bad-cost"
    else:
        assert parse_cost(cost.shown) == cost
