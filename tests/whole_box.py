"""A game with every kind of pile and piece."""

from collections import Counter

from tests import readback
from tests.projects import pnp, write

FACE = """
layers:
  - {kind: rectangle, box: full, fill: "FILL"}
  - {kind: text, box: trim, inset: 25%, text: "WORDS", size: 9, min_size: 5, align: center}
"""
RULESET = """
title: Test
cards:
  - {file: cards.csv, pile_column: Deck}
  - {file: quests.csv, pile: Quests, size: tarot, back: quest-back.yaml}
front: card.yaml
back: back.yaml
piles:
  Items:
    size: mini
    fields: {cost: {type: integer, max: 5}}
    rules: [{require: cost is not none, message: an item needs a cost}]
box: {lid: true}
components:
  - {name: Chits, shape: round, size: 20, front: piece.yaml, back: piece.yaml, rows: chits.csv,
     fields: {name: text, worth: {type: integer, max: 9}}}
  - {name: Tiles, shape: hexagon, size: 40, count: 30, front: piece.yaml, file: tiles,
     share_cuts: true}
  - {name: Ring, shape: ring.svg, size: 40, count: 2, front: plain.yaml, file: rings}
  - {name: Hero, shape: standee, size: [25, 40], count: 2, front: piece.yaml, file: heroes}
  - {name: Dice, shape: die, size: 18, count: 2, front: piece.yaml, rows: sides.csv, file: dice}
  - {name: Board, size: [400, 280], front: board.yaml, cells: cells.csv, file: board}
"""
BOARD = """
layers:
  - {kind: rectangle, box: full, fill: "#cde"}
  - kind: group
    box: [20, 20, 360, 240]
    grid: {columns: 6, rows: 4, cells: cells, stroke: black}
    layers:
      - {kind: rectangle, box: trim, fill: "{{ cell.color or 'white' }}"}
      - {kind: text, box: trim, inset: 5, text: "{{ cell.cell }}", size: 12}
"""
RING = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">
<path fill-rule="evenodd" d="M0 0H20V10H40V40H0Z M10 20H30V30H10Z"/></svg>"""


def face(words, fill="#fed"):
    return FACE.replace("WORDS", words).replace("FILL", fill)


def write_whole_box(root):
    """Write a project whose one game is `g`."""
    templates = {
        "ruleset.yaml": RULESET,
        "card.yaml": face("{{ name }} of {{ pile }}"),
        "back.yaml": face("Back"),
        "quest-back.yaml": face("Journey", "#dfd"),
        "piece.yaml": face("{{ name }}"),
        "plain.yaml": "layers: [{kind: rectangle, box: full, fill: red}]",
        "board.yaml": BOARD,
        "rulebook.md": "# Rules\n\n[[components]]\n",
    }
    files = {
        "cards.csv": "Name,Deck,Cost,Qty\nSword,Items,2,3\nStorm,Events,,2\nRope,items,1,1\n",
        "quests.csv": "Name,Qty\nRescue,1\nEscort,1\n",
        "chits.csv": "Name,Worth,Count\nGold,1,7\nGem,5,3\n",
        "sides.csv": "Name,Count\nHit,2\nMiss,3\nCrit,1\n",
        "cells.csv": "Cell,Color\nB1,red\nf4,blue\n",
        "art/ring.svg": RING,
    }
    write(root, files | {f"templates/g/{name}": text for name, text in templates.items()})
    return root


def change(root, name, old, new):
    path = root / name
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def sheets(root, *flags, game="g"):
    """The PDF that `pnp sheets` makes."""
    result = pnp("-C", root, "sheets", game, "-o", root / "out.pdf", *flags)
    assert result.exit_code == 0, result.output
    return (root / "out.pdf").read_bytes()


def errors(root, command="build", game="g"):
    """The code, file and cell of each error."""
    findings = pnp("-C", root, command, game, "--json").data["findings"]
    return [(f["code"], f["file"], f.get("cell")) for f in findings if f["severity"] == "error"]


def word_counts(pdf):
    return Counter(" ".join(readback.texts(pdf)).split())
