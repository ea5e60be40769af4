import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.expressions.describe import describe_expression
from pnp.expressions.filters import FILTERS
from pnp.expressions.language import Expression, ExpressionSetting, Template, TemplateSetting
from pnp.expressions.predicates import TESTS
from pnp.findings import InputError, PnpError
from pnp.settings.model import Model, validate
from pnp.settings.yaml import read_yaml
from pnp.values import BOLD_OFF, BOLD_ON, Cost, FormattedInt, StyledText, show

SERIAL = FormattedInt(7)
SERIAL.shown = "007"
LOUD = StyledText("a b")
LOUD.styled = f"a {BOLD_ON}b{BOLD_OFF}"
SCOPE = {
    "name": "Ash Scout's Hat",
    "blank": None,
    "serial": SERIAL,
    "loud": LOUD,
    "sly": "{{ 1 + 1 }}",
    "words": ("Heavy", "Alert"),
    "cost": Cost(2, ("flame", "flame", "water"), 5, "2{flame}{flame}{water}"),
    "elements": {"flame": {"color": "#ff0000"}, "Water": {"color": "#0000ff"}, "7": {}},
    "team": (
        {"name": "A", "level": 1, "tags": ("x", "y")},
        {"name": "B", "level": 3, "tags": None},
    ),
}

RESULTS = {
    "blank is none": True,
    "blank == 0": False,
    'blank == ""': True,
    "blank == false": True,
    "0 is none": False,
    "blank < 3 or blank >= 3": False,
    "blank + 2": 2,
    "5 - blank": 5,
    "blank + blank": None,
    "blank * 2": None,
    "-blank": None,
    "2 / blank": None,
    '"a" in blank': False,
    "blank in words": False,
    'blank ~ "a"': "a",
    "blank.anything": None,
    "blank | length": 0,
    "blank | upper": None,
    "blank | default(3)": 3,
    "0 | default(3)": 0,
    "1 if blank": None,
    "cost > 4 and cost == 5": True,
    "cost + 1": 6,
    "cost | sum": 5,
    "[cost.number, cost.total]": (2, 5),
    "cost.kinds": ("flame", "water"),
    '"water" in cost': True,
    'cost | count("flame")': 2,
    "cost.kinds | icon": "{flame}{water}",
    "cost | icon": "2{flame}{flame}{water}",
    "elements[cost.kinds].color": ("#ff0000", "#0000ff"),
    'elements["earth"].color': None,
    "elements[serial] == none": False,
    "words[5]": None,
    "words[-1]": "Alert",
    "name[:3]": "Ash",
    "{{ 1 < 2 < 3 }}": True,
    "1 < 3 < 2": False,
    "0.1 + 0.2 == 0.3 and 0.1 + 0.2 <= 0.3": True,
    'serial == 7 and serial == "007"': True,
    "2 ** 10": 1024,
    "7 // 2 + 7 % 2": 4,
    '"*" * 3': "***",
    "sly": "{{ 1 + 1 }}",
    "name | lower | title": "Ash Scout's Hat",
    "name | slug": "ash-scouts-hat",
    'name | replace("Hat", "Cap") | split | last': "Cap",
    "7 | pad(3)": "007",
    '[1, 2] | map("plural", "card") | series': "1 card and 2 cards",
    "[2.5 | round, -2.5 | round, 2.9 | floor, 2.1 | ceil, -2 | abs]": (3, -3, 2, 3, 2),
    "2.675 | round(2) | string": "2.68",
    '["12" | int, "X" | int(0)]': (12, 0),
    '[3, 1, blank, 3] | unique | sort | join("-")': "1-3",
    "[min(4, blank, 2), [4, 9] | max]": (2, 9),
    "team.level | sum": 4,
    "team.tags": ("x", "y"),
    '"B" in team': True,
    'team | selectattr("level", ">", 1) | map(attribute="name")': ("B",),
    'team | sort(attribute="level", reverse=true) | first | string': "B",
    'range(5) | reject("odd")': (0, 2, 4),
    "range(1, 3)": (1, 2),
    'words | without(["Alert"])': ("Heavy",),
    'words | among(["Alert", "Rapid"])': ("Alert",),
    'cost is subset(["flame", "water"])': True,
    'cost is covered_by(["flame", "water"])': False,
    'cost is covered_by(["flame", "water", "flame"])': True,
    'words is overlapping(["Rapid"])': False,
    'name is starting_with("Ash")': True,
    '"#ff0000" | lighten(0.5)': "#ff8080",
    '"#ff000080" | darken(1)': "#00000080",
    '"red" | mix("blue")': "#800080",
    '"red" | mix(blank)': "#ff0000",
    '"red" | alpha(0.2)': "#ff000033",
}


@pytest.mark.parametrize(("source", "result"), RESULTS.items())
def test_an_expression_gives(source, result):
    assert Expression(source).evaluate(SCOPE) == result


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ('name = "A"', "write == to compare"),
        ('name is "A"', "write == or !="),
        ("name == “A”", "straight quotes"),
        ('name == "A', "never closed"),
        ("1 && 2", "`and`"),
        ("1 AND 2", "small letters"),
        ("mana cost > 2", "_ in place of spaces"),
        ("1 +", "ends too soon"),
        ("", "empty"),
        ("name | uper", "did you mean upper?"),
        ("name | replace(1)", "replace(old, new)"),
        ("name.upper()", "use a filter"),
        ("len(name)", "value | length"),
        ("name + 1", "join them with ~"),
        ("name > 1", "is not a number"),
        ("1 / 0", "divides by 0"),
        ('"red" | lighten(20)', "0.2 is 20%"),
        ('"rde" | darken(0.1)', "not a colour"),
        ("missing", "no field 'missing'"),
        ("words in cost", "subset"),
        ("name.__class__", "has no part"),
        ('cost["__class__"]', "a cost has no"),
    ],
)
def test_a_slip_is_explained(source, said):
    with pytest.raises(InputError) as raised:
        Expression(source).evaluate(SCOPE)
    assert said in raised.value.message


@pytest.mark.parametrize(
    "source",
    [
        "{{ 9 ** (9 ** 9) }}",
        "{{ 999999999 * 999999999 }}",
        '{{ "a" * 10 ** 9 }}',
        "{{ [[1] * 9000] * 9000 }}",
        "{{ range(10 ** 9) }}",
        "{{ 1 | pad(10 ** 9) }}",
        '{{ ("a" * 9000) | replace("a", "b" * 9000) }}',
        '{{ range(9000) | select("in", range(9000)) }}',
        "{% for a in range(9000) %}{% for b in range(9000) %}{% endfor %}{% endfor %}",
        "{% for a in [1] %}"
        + '{% for a in [{"name": [a, a]}] %}' * 40
        + "{{ a }}"
        + "{% endfor %}" * 41,
        "{{ " + "(" * 500 + "1" + ")" * 500 + " }}",
        "{{ " + "1 + " * 2000 + "1 }}",
    ],
    ids=lambda source: source[:30],
)
def test_a_costly_expression_is_refused(source):
    with pytest.raises(InputError) as raised:
        Template(source).render({})
    assert raised.value.code == "too-costly"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("{{ blank }}/{{ serial }}/{{ 6 / 2 }}", "/007/3"),
        ("{#1} {flame}{{ words }}", "{#1} {flame}Heavy, Alert"),
        ("{% if blank %}a{% elif cost %}b{% else %}c{% endif %}\nd", "b\nd"),
        ("a\n  {% if cost %}\nb\n  {% endif %}\nc\n", "a\nb\nc\n"),
        (
            "{% for w in words %}{{ loop.index }}{{ w }}{{ '.' if loop.last }}{% endfor %}",
            "1Heavy2Alert.",
        ),
        ("{% for w in blank %}a{% else %}b{% endfor %}", "b"),
        ("{% for n in range(4) if n is odd %}{{ n }}{{ loop.length }}{% endfor %}", "1232"),
        ("{% for a in [1, 2] %}{% for b in [3] %}{{ b }}{% endfor %}{{ a }}{% endfor %}", "3132"),
    ],
)
def test_a_template_renders(source, text):
    assert Template(source).render(SCOPE) == text


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("{{{ name }}}", "| icon"),
        ("{% if name %}a", "{% endif %}"),
        ("{% include 'other.txt' %}", "only tags"),
        ("{% set a = 1 %}", "only tags"),
    ],
)
def test_a_template_slip_is_explained(source, said):
    with pytest.raises(InputError) as raised:
        Template(source)
    assert said in raised.value.message


def test_a_lone_expression_keeps_its_value():
    assert Template("{{ words }}\n").evaluate(SCOPE) == ("Heavy", "Alert")
    assert Template("{{ serial }}mm").evaluate(SCOPE) == "007mm"
    assert Template("plain {flame}").constant and not Template("{{ 1 }}").constant


def test_styles_survive_filters_and_stay_out_of_plain_text():
    template = Template("{{ (loud | upper) ~ '!' }}")
    assert template.render(SCOPE) == "A B!"
    assert template.render(SCOPE, styled=True) == f"A {BOLD_ON}B{BOLD_OFF}!"


def test_names_leave_out_loop_variables_and_functions():
    template = Template("{% for w in range(cost) %}{{ w ~ loop.index ~ name }}{% endfor %}")
    assert template.names == {"cost", "name"}
    assert pickle.loads(pickle.dumps(template)).names == template.names


def test_settings_know_their_line():
    class Layer(Model):
        when: ExpressionSetting
        text: TemplateSetting

    layer = validate(Layer, read_yaml(b"text: 3\nwhen: cost > 1", "card.yaml"))
    assert (layer.when.place.line, layer.text.render({})) == (2, "3")
    assert "string" in Layer.model_json_schema()["properties"]["when"]["type"]
    with pytest.raises(PnpError, match="line 2: when: `cost >` can't be read"):
        validate(Layer, read_yaml(b"text: a\nwhen: cost >", "card.yaml"))


def test_an_expression_in_words():
    said = describe_expression(
        'card_type in ["Unit", "a_b"] and "Big" not in tags and cost is not none'
    )
    assert said == "card type is Unit or a_b and tags lacks Big and cost is not blank"


ATOMS = st.sampled_from([*SCOPE, "0", "-1", "2.5", "10**15", '""', '"odd"', '"red"', "[]", "true"])
SIGNS = st.sampled_from(["+", "-", "*", "/", "//", "%", "**", "~", "<", "==", "in", "and"])
CALLS = st.sampled_from([f"| {f}" for f in FILTERS] + [f"is {t}" for t in TESTS if t[0].isalpha()])
SOURCES = st.recursive(
    ATOMS,
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, SIGNS, inner),
        st.builds("({} {}({}))".format, inner, CALLS, st.lists(inner, max_size=2).map(", ".join)),
        st.builds("({})[{}]".format, inner, inner),
        st.builds("({})[{}:]".format, inner, inner),
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(SOURCES | st.text("{}%()[]'\"\\|.,:=a1 \n\0é", max_size=12))
def test_any_source_gives_a_value_or_a_problem(source):
    for kind, text in (Expression, source), (Template, f"{{{{ {source} }}}}"):
        try:
            assert isinstance(show(kind(text).evaluate(SCOPE)), str)
        except InputError as problem:
            assert problem.message
