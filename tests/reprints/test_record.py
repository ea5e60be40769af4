from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.faces import Face, Frame, Image, Item, Shape
from pnp.findings import PnpError
from pnp.reprints.record import FORMAT, PrintedCard, format_record, parse_record
from pnp.text.model import Style
from tests.projects import write

LOOK = "0123456789abcdef"
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">\n'
    '<linearGradient id="a"><stop stop-color="red"/><stop offset="1"/></linearGradient>\n'
    '<path d="M0 0\nL9 9H0z" fill="url(#a)"/>\n</svg>\n'
)
EVERYTHING = """
    layers:
      - {kind: frame, box: full, fill: [red, blue], texture: linen, border: gold, shadow: {blur: 1}}
      - {kind: image, box: [5, 15, 20, 20], src: hill.svg, radius: 2}
      - {kind: ellipse, box: [30, 15, 20, 10], fill: teal, stroke: black, rotate: 30}
      - {kind: text, box: [5, 40, 50, 20], text: "**{{ name }}** {mdi:heart}", outline: white}
"""


RECORD = """\
format: {}
version: "0.1"
cards:
  - name: "Ash"
    count: 2
    front: "{}"
    back: "a29fd8b3c208b98f"
    fields:
      name: "Ash"
"""


@pytest.mark.parametrize(("number", "front"), [(1, "53966c166791f67b"), (2, "f34b4cc6a0abad95")])
def test_a_record_of_each_format_stays_true(start, number, front):
    """If this fails, every user's next reprint would be their whole deck."""
    game = start([["Name", "Qty"], ["Ash", 2]], EVERYTHING, files={"art/hill.svg": SVG.encode()})
    record = RECORD.format(number, front)
    assert game.record.read_text(encoding="utf-8").endswith(record) == (number == FORMAT)
    windows = {"art/hill.svg": SVG.encode(), "templates/g/printed.yaml": record.encode()}
    write(game.root, {name: data.replace(b"\n", b"\r\n") for name, data in windows.items()})
    assert game.reprint() == ({}, {})
    write(game.root, {"art/hill.svg": SVG.replace("red", "tan")})
    assert game.reprint()[1] == {"Ash": 2}


def test_looks_know_every_part_of_a_face():
    """A new part that shows on paper must be described in pnp/reprints/fingerprint.py too."""
    assert " ".join(field.name for field in fields(Face)) == "size items bleed die flaws"
    assert [" ".join(kind._fields) for kind in (Item, Shape, Image, Frame, Style)] == [
        "content box matrix clips opacity layer place origin groups",
        "outline fill stroke",
        "art crop tint",
        "size outline fill picture slice texture border border_width bevel shadow mask",
        "fonts size weight italic color tracking features outline outline_width language",
    ]


TEXT = st.text(min_size=1) | st.sampled_from(["{{ x }}", "#b5442e", "007", "null", "a\x85\u2028"])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(TEXT, st.dictionaries(st.sampled_from(["cost", "null", "größe", "a b"]), TEXT))
def test_any_text_comes_back_and_takes_one_line(name, texts):
    card = PrintedCard(name=name, count=1, front=LOOK, fields=texts)
    text = format_record([card], None)
    assert parse_record(text.encode(), "r").cards[0].model_dump() == card.model_dump()
    assert len(text.splitlines()) == 6 + len(texts) + bool(texts)


def test_a_very_large_record_is_read_with_true_line_numbers():
    texts = {"text": "word " * 2000}
    cards = [PrintedCard(name=f"{n:03}", count=1, front=LOOK, fields=texts) for n in range(250)]
    text = format_record(cards, "2")
    record = parse_record(text.encode(), "r")
    assert (record.version, [c.name for c in record.cards]) == ("2", [c.name for c in cards])
    with pytest.raises(PnpError) as caught:
        parse_record(text.replace('"249"\n    count: 1', '"249"\n    count: x').encode(), "r")
    assert caught.value.findings[0].place.line == len(text.splitlines()) - 3


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("", "bad-record", 1),
        ("format: 1\ncards:\n<<<<<<< HEAD\n", "bad-record", 3),
        ("format: 1\ncards:\n  - name: Ash\n    count: 1\n    front: abc\n", "bad-record", 5),
        ("format: 3\nfaces: []\n", "newer-format", 1),
    ],
)
def test_a_damaged_record_is_refused_at_its_line(text, code, line):
    with pytest.raises(PnpError) as caught:
        parse_record(text.encode(), "r")
    assert [(f.code, f.place.line) for f in caught.value.findings] == [(code, line)]
