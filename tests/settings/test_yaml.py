import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.findings import PnpError
from pnp.project.ruleset import Ruleset
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml


def read(text):
    return read_yaml(text.encode(), "x.yaml")


def refusal(text, model=None):
    with pytest.raises(PnpError) as caught:
        validate(model, read(text)) if model else read(text)
    return caught.value.findings


def test_words_stay_words():
    data = read("a: [No, on, y, 007, 1_000, 12:30, 2001-01-01, true, 3, 2.5, ~]\n3: x\nnull: y")
    assert data["a"] == ["No", "on", "y", "007", "1_000", "12:30", "2001-01-01", True, 3, 2.5, None]
    assert list(data) == ["a", "3", "null"]


def test_aliases_and_merges():
    assert read("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}")["b"] == {"x": 1, "y": 3}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_notepad_encodings(encoding):
    assert read_yaml("a: é\r\nb: 2\r\n".encode(encoding), "x") == {"a": "é", "b": 2}


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("fill: #b5442e", "unquoted-color"),
        ("l: {fill: #b5442e, x: 1}", "unquoted-color"),
        ("l: [#b5442e, white]", "unquoted-color"),
        ("text: {{ name }}", "unquoted-expression"),
        ("text: {{ a }}/{{ b }}", "unquoted-expression"),
        ("l: {text: {{ name }}, x: 1}", "unquoted-expression"),
        ('when: "Heavy" in keywords', "half-quoted"),
        ("text: No #{{ number }}", "bad-yaml"),
        ("a: 2", "repeated-key"),
        ("b: *bold*", "bad-yaml"),
        ("b: !!python/name:os.getcwd x", "bad-yaml"),
        ("\tb: 2", "bad-yaml"),
        ("b: one: two", "bad-yaml"),
        ("b: [1, 2", "bad-yaml"),
    ],
)
def test_slips_name_their_line(line, code):
    [finding] = refusal(f"a: 1\n{line}\nz: 1\n")
    assert (finding.code, finding.place.line) == (code, 2)


def test_a_no_break_space_is_named():
    assert "no-break space" in refusal("a: 1\nb:\xa02\nc: 3\n")[0].message


def test_limits():
    rows = ["a0: &a0 [x, x, x, x, x, x, x, x, x]"]
    rows += [f"a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 9)}]" for i in range(1, 12)]
    chain = ["a0: &a0 [x]", *(f"a{i}: &a{i} [*a{i - 1}]" for i in range(1, 100))]
    for text in "\n".join(rows), "\n".join(chain), "a: " + "[" * 99 + "]" * 99, "a: " + "x" * 2**21:
        assert refusal(text)[0].code == "too-large"


def test_every_mistake_at_its_line_with_the_near_match():
    findings = refusal(
        "cards: c.csv\nsise: poker\npaper: a44\n"
        "fields:\n  a: {type: intger}\n  b: {requierd: true}\n",
        Ruleset,
    )
    assert [(f.place.line, f.message.rpartition(" ")[2]) for f in findings] == [
        (2, "size?"),
        (3, "a4?"),
        (5, "integer?"),
        (6, "required?"),
    ]


def test_a_newer_format_asks_for_an_update():
    assert refusal("format: 2\ncards: c.csv", Ruleset)[0].code == "newer-format"


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.text("ab:-#{}[]\"'&*!|>?,% \n\t\r\x85\0é1.", max_size=40))
def test_any_text_is_data_or_a_finding(text):
    try:
        assert isinstance(read(text), dict)
    except PnpError as failure:
        assert failure.findings[0].place.file == "x.yaml"


QUOTED = """\
title: It's a game
version: "0.1"

# A colour needs "quotes".
about: |
  It says: "hello
  and: more
long: "two
  lines"
tables:
  types:
    Unit: {color: "#2e6f8e", name: "Unit"}
    Spell: {color: '#a8432f'}
  order:
    - "first"
    - ["second", "third"]
last: "end"
"""


@pytest.mark.parametrize(
    "closed", ['0.1"', '8e"', 'Unit"', "2f'", 'first"', 'second"', 'third"', 'end"']
)
def test_an_unclosed_quote_is_reported_where_it_opens(closed):
    assert read(QUOTED)["long"] == "two lines"
    (finding,) = refusal(QUOTED.replace(closed, closed[:-1]))
    assert finding.place.line == QUOTED[: QUOTED.index(closed)].count("\n") + 1
    assert "close the quote" in finding.message


def test_a_quote_closed_by_a_colours_opening_one_is_not_taken_as_text():
    (finding,) = refusal('a: 1\ntext: "{{ name }}\ncolor: "#123456"\n')
    assert finding.place.line == 2 and "close the quote" in finding.message
