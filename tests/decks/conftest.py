from functools import cache

import pytest

from pnp.cards.schema import Schema
from pnp.cards.validate import validate_cards
from pnp.decks.formats import DeckFormat
from pnp.decks.legality import DeckChecker
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml
from pnp.spreadsheets.read import read_tables
from pnp.spreadsheets.source import Source

SCHEMA = b"""\
key: id
fields:
  name: text
  id: text
  type: {type: choice, of: [Unit, Spell, Mana, Leader, Castle]}
  cost: {type: cost, of: [red, blue]}
  colors: {type: list, of: [red, blue]}
  points: integer
  basic: boolean
"""
CARDS = """\
Name;Id;Type;Cost;Colors;Points;Basic;Qty
Ember Scout;;Unit;1{red};red;10;;1
Tide Caller;;Unit;{blue}{blue};blue;25;;1
Éowen’s Oath;;Spell;6;;5;;1
Rise // Fall;;Spell;1;red;;;1
Brann, the Bold;;Leader;2{red};red;50;;1
2 Goblins;;Unit;1;red;;;1
Hazard (Old);;Spell;1;;;;1
Огонь;;Spell;1;;;;1
Twin;T1;Unit;1;;;;1
Twin;T2;Unit;2;;;;1
Spark;;Mana;;red;;x;1
Red Keep;;Castle;;red;;;1
Blue Keep;;Castle;;blue;;;1
Retired;;Unit;1;;;;0
""" + "".join(f"Recruit {number};;Unit;1;red;1;;1\n" for number in range(100))


@pytest.fixture(scope="session")
def schema():
    return validate(Schema, read_yaml(SCHEMA, "ruleset.yaml"))


@pytest.fixture(scope="session")
def checker_of(schema):
    """Make the checker of a format, given as YAML, over a set of invented cards."""
    tables = read_tables(CARDS.encode(), "cards.csv", Source(file="cards.csv"))
    cards = validate_cards(schema, tables, find_picture=str)

    @cache
    def make_checker(text):
        deck_format = validate(DeckFormat, read_yaml(text.encode(), "ruleset.yaml"))
        assert deck_format.check(schema.vocabulary()) == []
        return DeckChecker(schema, deck_format, cards)

    return make_checker
