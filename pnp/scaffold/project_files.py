"""The files of a new project: the starter, a bundled game, or one round a user's spreadsheet."""

import csv
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from pnp.cards.card import CardSet
from pnp.cards.infer import infer_fields
from pnp.cards.schema import Schema
from pnp.layout.playtest import write_playtest_template
from pnp.project.card_source import RULESET, GameFolder
from pnp.project.ruleset import Ruleset
from pnp.project.workspace import Workspace, bundled_root
from pnp.scaffold.workbook import CardSheet, write_dataframe, write_workbook
from pnp.scaffold.yaml_text import inline_yaml, yaml_pair
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml
from pnp.sources.lone_spreadsheet import DataFrameSource, LoneSpreadsheet
from pnp.spreadsheets.dataframe import dataframe_settings
from pnp.spreadsheets.table import Table

ProjectFiles = dict[str, bytes]  # each file's content, by its path in the project

_STARTER = Path(__file__).with_name("starter")


class NewGame(NamedTuple):
    """A new game's folder name, its title, and its card size as typed."""

    name: str
    title: str
    size: object = "poker"


def read_sample_rows(path: Path) -> list[list[str | int | None]]:
    with path.open(encoding="utf-8", newline="") as stream:
        return [[int(t) if t.isdigit() else t or None for t in row] for row in csv.reader(stream)]


def from_starter(game: NewGame) -> ProjectFiles:
    """Make the files of the starter, a small commented game."""
    contents: ProjectFiles = {}
    for path in sorted(_STARTER.rglob("*")):
        inside = path.relative_to(_STARTER).as_posix()
        if path.is_file() and inside != "cards.csv":
            contents[inside.replace("game/", f"templates/{game.name}/", 1)] = path.read_bytes()
    ruleset = f"templates/{game.name}/{RULESET}"
    for key, old, new in ("size", "poker", game.size), ("title", "Starter", game.title):
        written = f"\n{yaml_pair((key, new))}".encode()
        contents[ruleset] = contents[ruleset].replace(f"\n{key}: {old}".encode(), written)
    rows = read_sample_rows(_STARTER / "cards.csv")
    schema = validate(Ruleset, read_yaml(contents[ruleset], RULESET))
    return contents | {"cards.xlsx": write_workbook([CardSheet("Cards", rows, schema)])}


def _list_tables(source: GameFolder) -> Iterator[tuple[Table, Schema]]:
    yield from ((table, source.ruleset) for table in source.tables)
    for part in source.ruleset.components:
        schema = source.ruleset.model_copy(update={"fields": part.fields})
        for key in (key for key in ("rows", "cells") if getattr(part, key)):
            yield from ((table, schema) for table in source.component_tables(part, key))


def from_bundled_game(name: str) -> ProjectFiles:
    """Make the files of a bundled game and any that it extends, with a workbook of their sheets."""
    root, sheets = bundled_root(), dict[str, CardSheet]()
    names = [*(base.name for base in Workspace(root).game(name).source.base_folders), name]
    homes = (root / top / own for top in ("templates", "art") for own in names)
    paths = (path for home in homes for path in sorted(home.rglob("*")) if path.is_file())
    contents = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    for game in map(Workspace(root).game, names):
        assert isinstance(game.source, GameFolder)
        for table, schema in _list_tables(game.source):
            cells = (row for row, _ in table.rows())
            rows = [[c.number if c.kind == "number" else c.text or None for c in r] for r in cells]
            header, title = [c.name for c in table.columns], table.place.sheet or game.title
            sheets.setdefault(title, CardSheet(title, [header, *rows], schema))
    return contents | {"cards.xlsx": write_workbook(list(sheets.values()))}


def copy_spreadsheet(
    sheet: LoneSpreadsheet | DataFrameSource,
) -> tuple[str, bytes, dict[str, object]]:
    """Give the name and bytes of the project's copy, and the settings that it is read with."""
    if isinstance(sheet, LoneSpreadsheet):
        file, data, reading = sheet.path.name, sheet.read_bytes(), dict(sheet.options)
    else:
        file, data = "cards.xlsx", write_dataframe(sheet.frame, sheet.label)
        reading = dict(dataframe_settings(sheet.frame))
    if read := list(filter(None, (table.place.sheet for table in sheet.tables))):
        reading["sheet"] = read[0] if len(read) == 1 else read
    return file, data, reading


def write_ruleset(
    game: NewGame,
    file: str,
    reading: Mapping[str, object],
    fields: Mapping[str, object],
    more: str = "",
) -> bytes:
    """Write the ruleset of a game whose cards are in `file`. `more` is lines to add."""
    source = {"file": file} | {k: reading[k] for k in reading if k not in ("substitutions", "size")}
    swaps = reading.get("substitutions")
    return _INFERRED_RULESET.format(
        title=inline_yaml(game.title),
        source=inline_yaml(source),
        substitutions=f"substitutions: {inline_yaml(swaps)}\n" if swaps else "",
        size=inline_yaml(game.size),
        more=more,
        fields="".join(f"  {yaml_pair(pair)}\n" for pair in fields.items()),
    ).encode()


def from_spreadsheet(
    sheet: LoneSpreadsheet | DataFrameSource, cards: CardSet, game: NewGame
) -> ProjectFiles:
    """Make a project of the user's spreadsheet, unchanged, and a schema and template to suit it."""
    file, data, reading = copy_spreadsheet(sheet)
    home = f"templates/{game.name}"
    return {
        file: data,
        f"{home}/{RULESET}": write_ruleset(game, file, reading, infer_fields(sheet.tables)),
        f"{home}/card.yaml": write_playtest_template(cards, sheet.ruleset.size).encode(),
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
{more}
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
