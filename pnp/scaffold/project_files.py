"""The files of a new project: the starter, a bundled game, or one round a user's spreadsheet."""

import csv
import json
import re
from collections.abc import Mapping
from pathlib import Path

from pnp.cards.card import CardSet
from pnp.cards.infer import infer_fields
from pnp.layout.playtest import write_playtest_template
from pnp.project.card_source import RULESET
from pnp.project.ruleset import Ruleset
from pnp.project.workspace import Workspace, bundled_root
from pnp.scaffold.workbook import CardSheet, write_dataframe, write_workbook
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml
from pnp.sources.lone_spreadsheet import DataFrameSource, LoneSpreadsheet
from pnp.spreadsheets.dataframe import dataframe_settings

ProjectFiles = dict[str, bytes]  # each file's content, by its path in the project

_STARTER = Path(__file__).with_name("starter")


def _inline_yaml(value: object) -> str:
    """Write a value as one line of YAML."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(map(_yaml_pair, value.items())) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline_yaml, value)) + "]"
    plain = isinstance(value, str) and re.fullmatch(r"[A-Za-z][\w.-]*( [\w.-]+)*", value)
    if plain and str(value).lower() not in ("true", "false", "null"):
        return str(value)
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in quoted)


def _yaml_pair(pair: tuple[object, object]) -> str:
    return ": ".join(map(_inline_yaml, pair))


def from_starter(name: str, title: str) -> ProjectFiles:
    """Make the files of the starter, a small commented game."""
    contents: ProjectFiles = {}
    for path in sorted(_STARTER.rglob("*")):
        inside = path.relative_to(_STARTER).as_posix()
        if path.is_file() and inside != "cards.csv":
            contents[inside.replace("game/", f"templates/{name}/", 1)] = path.read_bytes()
    ruleset = f"templates/{name}/{RULESET}"
    titled = _yaml_pair(("title", title)).encode()
    contents[ruleset] = contents[ruleset].replace(b"title: Starter", titled)
    with (_STARTER / "cards.csv").open(encoding="utf-8", newline="") as stream:
        rows = [[int(t) if t.isdigit() else t or None for t in row] for row in csv.reader(stream)]
    schema = validate(Ruleset, read_yaml(contents[ruleset], RULESET))
    return contents | {"cards.xlsx": write_workbook([CardSheet("Cards", rows, schema)])}


def from_bundled_game(name: str) -> ProjectFiles:
    """Make the files of a game that comes with pnp, with a workbook of just its own cards."""
    root = bundled_root()
    game = Workspace(root).game(name)
    paths = (p for top in ("templates", "art") for p in sorted((root / top / name).rglob("*")))
    contents = {p.relative_to(root).as_posix(): p.read_bytes() for p in paths if p.is_file()}
    sheets = []
    for table in game.source.tables:
        cells = (row for row, _ in table.rows())
        rows = [[c.number if c.kind == "number" else c.text or None for c in row] for row in cells]
        header = [column.name for column in table.columns]
        sheets.append(CardSheet(table.place.sheet or game.title, [header, *rows], game.ruleset))
    return contents | {"cards.xlsx": write_workbook(sheets)}


def from_spreadsheet(
    sheet: LoneSpreadsheet | DataFrameSource, cards: CardSet, name: str, title: str
) -> ProjectFiles:
    """Make a project of the user's spreadsheet, unchanged, and a schema and template to suit it."""
    if isinstance(sheet, LoneSpreadsheet):
        file, data, options = sheet.path.name, sheet.read_bytes(), sheet.options
    else:
        file, data = "cards.xlsx", write_dataframe(sheet.frame, sheet.label)
        options = dataframe_settings(sheet.frame)
    source = {"file": file} | {k: options[k] for k in options if k not in ("substitutions", "size")}
    if read := list(filter(None, (table.place.sheet for table in sheet.tables))):
        source["sheet"] = read[0] if len(read) == 1 else read
    fields = "".join(f"  {_yaml_pair(pair)}\n" for pair in infer_fields(sheet.tables).items())
    swaps = options.get("substitutions")
    ruleset = _INFERRED_RULESET.format(
        title=_inline_yaml(title),
        source=_inline_yaml(source),
        substitutions=f"substitutions: {_inline_yaml(swaps)}\n" if swaps else "",
        size=_inline_yaml(options.get("size", "poker")),
        fields=fields,
    )
    return {
        file: data,
        f"templates/{name}/{RULESET}": ruleset.encode(),
        f"templates/{name}/card.yaml": write_playtest_template(cards, sheet.ruleset.size).encode(),
        "art/.gitkeep": b"",
    }


_INFERRED_RULESET = """\
format: 1
title: {title}

# Where the cards are. This copy of your spreadsheet is the one that pnp reads from now on.
cards:
  - {source}
{substitutions}
size: {size}  # or tarot, mini, bridge ... or [width, height] in mm
front: card.yaml

# What each column holds, guessed from what is in it now. A cell that doesn't fit is an error,
# so widen a range (`min`, `max`) or add to a list of choices (`of`) as the game grows.
fields:
{fields}
# Rules across columns look like this:
# rules:
#   - when: type == "Unit"
#     require: attack is not none
#     message: A Unit needs an attack value.
"""
