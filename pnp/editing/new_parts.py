"""What a new token, tile, board, standee, die or pile starts as."""

import csv
import io
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pnp.project.game import Game

_PLAIN_FACE = """\
layers:
  - {name: background, kind: frame, box: full, fill: "#2e6f8e"}
  - name: title
    kind: text
    box: trim
    inset: 18%
    text: "{{ TITLE }}"
    size: 18
    min_size: 6
    bold: true
    color: white
    align: center
    valign: middle
"""
_BOARD = """\
layers:
  - {name: background, kind: frame, box: full, fill: "#2e6f8e"}
  - name: grid
    kind: group
    box: [15, 15, 350, 240]
    grid: {columns: 9, rows: 5, shape: hexagon, cells: cells, stroke: white, stroke_width: 0.6}
    layers:
      - name: label
        kind: text
        box: trim
        inset: 15%
        text: "{{ cell.label }}"
        size: 14
        min_size: 7
        color: white
        align: center
        valign: middle
"""


def plain_face(title: str) -> str:
    """Write a template that prints the expression `title` on a coloured ground."""
    return _PLAIN_FACE.replace("TITLE", title)


class NewComponent(NamedTuple):
    """A component's settings, its template, and any sheets by their keys."""

    settings: Mapping[str, object]
    template: str = plain_face("name")
    sheets: Mapping[str, str] = {}


NEW_COMPONENTS = {
    "token": NewComponent({"shape": "round", "size": 25, "count": 6}),
    "tile": NewComponent(
        {"shape": "hexagon", "size": 45, "file": "tiles"},
        sheets={"rows": "Name,Count\nForest,4\nLake,3\n"},
    ),
    "board": NewComponent(
        {"size": [380, 270], "file": "board"}, _BOARD, {"cells": "Cell,Label\nA1,Start\nI5,Goal\n"}
    ),
    "standee": NewComponent({"shape": "standee", "size": [28, 42], "file": "standees"}),
    "die": NewComponent(
        {"shape": "die", "size": 20, "file": "dice"},
        sheets={"rows": "Name,Count\n" + "".join(f"{side},1\n" for side in range(1, 7))},
    ),
}


def first_cards(game: Game, name: str) -> bytes:
    """Write a csv file of one card called `name`, with the game's columns and its first values."""
    table = game.source.tables[0]
    cells: Iterable[str] = next(([cell.text for cell in row] for row, _ in table.rows()), ())
    values = dict(zip((column.name for column in table.columns), cells, strict=False))
    labels, fields = game.cards.labels, game.ruleset.fields
    unique = {labels.get(n) for n in fields if fields[n].unique and fields[n].type == "text"}
    for header in values.keys() & {table.name_column, labels.get(game.ruleset.key or ""), *unique}:
        values[header] = name
    if table.quantity_column:
        values[table.quantity_column] = "1"
    stream = io.StringIO()
    csv.writer(stream).writerows([values, values.values()])
    return stream.getvalue().encode("utf-8-sig")
