"""Deck rules and expressions in other languages."""

import pytest

from pnp.decks.formats import DeckFormat
from pnp.decks.wording import describe_format
from pnp.expressions.conditions import ConditionWording
from pnp.expressions.describe import describe_expression
from pnp.expressions.language import Expression, Template
from pnp.files.lookup import Files
from pnp.findings import InputError
from pnp.languages.catalogue import read_catalogue
from pnp.languages.messages import Messages, use_messages
from pnp.languages.plurals import usual_plural_forms
from pnp.project.message_files import open_messages
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml
from tests.projects import ROOT

FORMAT = b"""
sections: {main: {size: {min: 40, max: 60}}, side: {size: {max: 1}, allow: type == "Spell"}}
copies: {max: 3, house: true}
banned: [Wolf, Bear, Owl]
rules:
  - {sum: points, total: {max: 7.5}, section: main}
  - {distinct: {min: 2}, per: type}
  - {require: cards | length > 3}
"""


def messages(language):
    return open_messages(Files(ROOT), (), language)


def test_a_format_in_german_with_the_games_words_translated():
    german, own = messages("de"), {"type": "Typ", "Spell": "Zauber", "Bear": "Bär"}
    deck_format = validate(DeckFormat, read_yaml(FORMAT, "ruleset.yaml"))
    assert describe_format(deck_format, german, lambda word: own.get(word, word)) == [
        "Das Hauptdeck enthält 40 bis 60 Karten.",
        "Das Zusatzdeck enthält höchstens 1 Karte.",
        "Das Zusatzdeck darf nur Karten enthalten, für die gilt: Typ ist Zauber.",
        "Ein Deck darf höchstens 3 Exemplare jeder Karte enthalten (Hausregel).",
        "Verboten: Wolf, Bär und Owl.",
        "Hauptdeck enthält insgesamt höchstens 7,5 points.",
        "Das Deck enthält je Typ mindestens 2 verschiedene Karten.",
        "Für das Deck gilt: cards | length ist größer als 3.",
    ]
    assert [(f.code, f.place.line) for f in german.findings] == [("unworded-rule", 8)]


@pytest.mark.parametrize(
    ("source", "japanese"),
    [
        ("cost + 1 <= 3", "cost + 1が3以下"),
        ('{{ type != "a or b" }}', "typeがa or bではない"),
        (
            "hit_points >= 2 and (basic or not rare)",
            "hit pointsが2以上、かつ(basicである、またはrareではない)",
        ),
        ("'Heavy' not in keywords", "keywordsにHeavyを含まない"),
        ("'Heavy' in keywords or cost < 1", "keywordsにHeavyを含む、またはcostが1未満"),
        ('type in ["A, B", "C"]', "typeがA, BまたはC"),
        ("type not in (1, 2)", "typeが1または2ではない"),
        ("cost is not none", "costが空欄ではない"),
        ('text == ""', "textが空欄"),
        ("not (cost > 2)", "(costが2より大きい)ではない"),
    ],
)
def test_a_condition_is_reordered_as_the_language_needs(source, japanese):
    words = messages("ja")
    assert ConditionWording(Expression(source), words).as_condition() == japanese
    assert words.findings == []


@pytest.mark.parametrize(
    "source", ["cost is odd", "1 < cost < 3", "a if b else c", "max(a, b) > 1"]
)
def test_a_condition_that_has_no_words_is_reported(source):
    words = messages("de")
    ConditionWording(Expression(source), words).as_condition()
    assert [finding.code for finding in words.findings] == ["unworded-rule"]


def test_english_conditions_read_the_same_when_a_project_has_a_catalogue():
    source = 'type in ["A", "B"] and cost <= 3 or "Heavy" not in keywords or text != none'
    english = Messages("en", [read_catalogue("", "x.po", usual_plural_forms("en"))])
    worded = ConditionWording(Expression(source), english).as_condition()
    assert worded == describe_expression(source)


def render(language, source, styled=True, **scope):
    with use_messages(messages(language)):
        return Template(source).render(scope, styled)


def test_plural_takes_every_form_of_the_language():
    source = '{% for n in ns %}{{ n | plural("karta", "karty", "kart", "karty") }}; {% endfor %}'
    expected = "1 karta; 3 karty; 5 kart; 22 karty; 0 kart; 1,5 karty; "
    assert render("pl", source, ns=(1, 3, 5, 22, 0, 1.5)) == expected
    assert render("cs", '{{ 5 | plural("karta", "karty", "karet") }}') == "5 karet"
    assert (
        render("fr", '{{ 0 | plural("carte") }}, {{ 2 | plural("jeu", "jeux") }}')
        == "0 cartes, 2 jeux"
    )
    assert render("ja", '{{ 2 | plural("枚") }}') == "2 枚"
    for language, said in ("ar", "Arabic takes 6"), (None, "English takes 2"):
        with pytest.raises(InputError, match=said):
            render(language, '{{ 2 | plural("a", "b", "c") }}')


def test_series_joins_in_the_language_unless_given_a_word():
    source = '{{ x | series }}; {{ x | series("or") }}; {{ x | series("puis") }}'
    assert render("fr", source, x=("a", "b", "c")) == "a, b et c; a, b ou c; a, b puis c"


def test_yes_and_no_are_translated_only_in_print():
    assert render("de", "{{ x }} {{ x | upper }} {{ not x }}", x=True) == "ja JA nein"
    assert render("de", "{{ x }}.png", styled=False, x=True) == "yes.png"
    assert render("de", '{% if x | string == "yes" %}same{% endif %}', x=True) == "same"
