import re
from pathlib import Path

import pytest

from pnp.cards.fields import Field
from pnp.cards.rules import CardRule, SetRule
from pnp.cards.schema import Schema
from pnp.decks.formats import CardList, CopyLimits, DeckFormat, DeckRule, DeckSection
from pnp.expressions.filters import FILTERS, FUNCTIONS
from pnp.expressions.predicates import TESTS
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def examples(name):
    blocks = re.findall(r"```yaml\n(.*?)```", page(name), re.DOTALL)
    return [read_yaml(block.encode(), name) for block in blocks]


def keys(*models):
    return {field.alias or name for m in models for name, field in m.model_fields.items()}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("expressions.md", {*FILTERS, *FUNCTIONS, *filter(str.isidentifier, TESTS)}),
        ("fields.md", keys(Schema, Field, CardRule, SetRule)),
        ("decks.md", keys(DeckFormat, DeckSection, CopyLimits, CardList, DeckRule) - keys(SetRule)),
    ],
)
def test_every_word_is_in_the_manual(name, words):
    assert words - set(re.findall(r"`(\w+)[`(]", page(name))) == set()


@pytest.mark.parametrize("example", examples("fields.md"))
def test_the_examples_of_fields_are_sound(example):
    assert validate(Schema, example).check() == []


@pytest.mark.parametrize("example", examples("decks.md"))
def test_the_examples_of_formats_are_sound(example, schema):
    (deck_format,) = example["decks"].values()
    assert validate(DeckFormat, deck_format).check(schema.vocabulary()) == []
