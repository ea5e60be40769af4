import pytest

from pnp.cards.schema import Schema
from pnp.expressions.language import Expression, Template
from pnp.findings import PnpError
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml

RULESET = """\
tables:
  elements:
    flame: {color: red}
    water: {color: blue, note: wet}
fields:
  name: text
  type: {type: choice, of: [Unit, Mono Mana]}
  attack: integer
  keywords: {type: list, of: [Heavy, Alert]}
  cost: {type: cost, of: elements}
  recipe: {type: reference, many: true}
"""


def schema_of(text):
    return validate(Schema, read_yaml(text.encode(), "ruleset.yaml"))


def faults(more):
    try:
        return schema_of(RULESET + more).check()
    except PnpError as failure:
        return failure.findings


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("atack is not none", "did you mean attack?"),
        ('type == "Unti"', "did you mean Unit?"),
        ('"unit" != type', "did you mean Unit?"),
        ("type == Unit", 'needs quotes: "Unit"'),
        ('type in ["Unit", "Mono Man"]', "did you mean Mono Mana?"),
        ('"Hevy" in keywords', "did you mean Heavy?"),
        ('"Heav" not in keywords', "did you mean Heavy?"),
        ('keywords is overlapping(["Alret"])', "did you mean Alert?"),
        ('"flam" in cost.symbols', "did you mean flame?"),
        ('cost.kinds | first == "flam"', "did you mean flame?"),
        ("cost.totl", "did you mean total?"),
        ("elements[cost.kinds[0]].colour", "did you mean color?"),
        ("elements.flam.color", "did you mean flame?"),
        ("recipe[0].atack", "did you mean attack?"),
        ('recipe | selectattr("type", "eq", "Unti")', "did you mean Unit?"),
        ('recipe | map(attribute="atack")', "did you mean attack?"),
        ('recipe | select("od")', "did you mean odd?"),
        ("game.titel", "did you mean title?"),
        ("attack.total", "attack has no 'total'"),
        ("attack == null", "write none"),
    ],
)
def test_a_misspelling_is_found_before_any_card_is_read(source, said):
    (finding,) = Expression(source).check(schema_of(RULESET).vocabulary())
    assert said in finding.message


@pytest.mark.parametrize(
    "source",
    [
        '{{ "Mana" in type and type != "" and type | lower == "unit" and type[0] == "U" }}',
        "{{ cost == 3 }}{{ cost in [1, 2] }}{{ elements.flame.note }}{{ number }}/{{ set_size }}",
        "{% for c in recipe %}{{ c.recipe.cost.total }}{{ loop.last }}{% endfor %}",
        "{% for e in elements %}{{ elements[e].color }}{% endfor %}{{ range(count) }}",
    ],
)
def test_a_sound_template_passes(source):
    assert Template(source).check(schema_of(RULESET).vocabulary()) == []


def test_a_loop_variable_has_the_choices_of_its_list():
    template = Template('{% for k in keywords %}{{ k == "Hevy" }}{% endfor %}{{ k }}')
    findings = template.check(schema_of(RULESET).vocabulary())
    assert [finding.code for finding in findings] == ["unknown-choice", "unknown-name"]


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("  a: {type: intger}", "did you mean integer?"),
        ("  a: {requird: true}", "did you mean required?"),
        ("  Mana Cost: integer", "call it mana_cost"),
        ("  a: choice", "needs its values"),
        ("  a: {type: choice, of: elemnts}", "did you mean elements?"),
        ("  a: {type: integer, of: [1]}", "`of` needs the type"),
        ("  a: {type: integer, min: 3, max: 1}", "swap them"),
        ("  a: {type: integer, max: 3, default: 4}", "the default of a is 4; the most is 3"),
        ("  a: {type: cost, of: elements, worth: {flam: 0}}", "did you mean flame?"),
        ("  a: {type: reference, min: 2}", "many: true"),
        ('  a: {pattern: "(a"}', "regular expression"),
        ("  a: {compute: b}\n  b: {compute: a + 1}", "a needs b needs a"),
        ("key: nme", "did you mean name?"),
        ("rules: [{require: atack}]", "did you mean attack?"),
        ("rules: [{require: number > 1}]", "no field 'number'"),
        ("rules: [{require: attack, field: atack}]", "did you mean attack?"),
        ("rules: [{require: attack, for_each: keywords}]", "keyword in keywords"),
        ("rules: [{require: attack, message: '{{ nme }}'}]", "did you mean name?"),
        ("rules: [{when: attack}]", "`require` is missing"),
        ("set_rules: [{when: attack}]", "needs `require`, `count`"),
        ("set_rules: [{sum: attack}]", "go together"),
        ("set_rules: [{count: {min: 3, max: 1}}]", "swap them"),
        ("set_rules: [{require: cards.atack}]", "did you mean attack?"),
    ],
)
def test_a_mistake_in_the_ruleset_has_its_line(more, said):
    (finding,) = faults(more)
    assert said in finding.message
    assert (finding.place.file, finding.place.line) == ("ruleset.yaml", 12)
