"""A small game to translate, and ways to read what comes of it."""

from tests import readback
from tests.projects import pnp, write

CARDS = """\
Name,Qty,Type,Text
Wolf,2,Beast,Deal 2 {mdi:fire} damage. Flying
Storm,1,Spell,Draw a card.
"""
WITH_COLUMNS = """\
Name,Name (fr),Qty,Type,type_fr,Text,TEXT FR
Wolf,Loup,2,Beast,Bête,Deal 2 {mdi:fire} damage. Flying,Infligez 2 dégâts {mdi:fire}. Vol
Storm,Orage,1,Spell,Sort,Draw a card.,Piochez 1 carte.
"""
TABLE = """\
key,name,text
Wolf,Loup,Infligez 2 dégâts {mdi:fire}. Vol
Storm,Orage,Piochez 1 carte.
Beast,Bête
Spell,Sort
"""
WORDS = """\
Test,Essai
Flying,Vol,Ne peut être bloqué.
word: Wild,Sauvage
"""
CARD = """\
layers:
  - {name: name, kind: text, box: [5, 5, 50, 8], text: "{{ name | upper }}"}
  - {name: type, kind: text, box: [5, 15, 50, 8], text: "{{ type }}"}
  - {name: wild, kind: text, box: [5, 25, 50, 8], text: Wild, when: type == "Beast"}
  - {name: rules, kind: text, box: [5, 35, 50, 20], text: "{{ text }}", keywords: explained}
"""
RULESET = """\
title: Test
cards: cards.csv
front: card.yaml
fields:
  name: text
  type: {type: choice, of: [Beast, Spell]}
  text: text
rules: [{require: 'type in ["Beast", "Spell"]', message: no such type}]
tables: {terms: {Flying: Can't be blocked.}}
glossary: terms
"""
FRENCH = "LOUP Bête Sauvage Infligez 2 dégâts . Vol (Ne peut être bloqué.)"


def game(root, files=(), ruleset="", translations="fr: {file: fr.csv}"):
    """Write the game `g`, whose French is complete unless `files` say otherwise."""
    usual = {
        "cards.csv": CARDS,
        "fr.csv": TABLE + WORDS,
        "templates/g/card.yaml": CARD,
        "templates/g/ruleset.yaml": f"{RULESET}{ruleset}\ntranslations: {{{translations}}}\n",
    }
    return write(root, usual | dict(files))


def run(root, command, *more, language="fr"):
    chosen = ["--language", language] if language else []
    return pnp("-C", root, command, "g", *more, *chosen, "--json")


def problems(root, language="fr"):
    """What `pnp validate` finds but for notes: each code, file, and cell or line."""
    found = run(root, "validate", language=language).data["findings"]
    return [
        (f["code"], f["file"], f["cell"] or f["line"]) for f in found if f["severity"] != "note"
    ]


def messages(root, language="fr"):
    return [f["message"] for f in run(root, "validate", language=language).data["findings"]]


def sheets(root, language="fr"):
    """The PDF of the cards, each on a page of its own."""
    result = run(root, "sheets", "--layout", "single", "-o", root / "out.pdf", language=language)
    assert result.exit_code == 0, result.output
    return (root / "out.pdf").read_bytes()


def faces(root, language="fr"):
    """The words of each distinct card."""
    return list(dict.fromkeys(" ".join(t.split()) for t in readback.texts(sheets(root, language))))


def text_of(path):
    return " ".join(" ".join(readback.texts(path.read_bytes())).split())
