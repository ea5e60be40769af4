"""Small projects to test on, and copies of the bundled games with a cell broken."""

import json
import shutil
from pathlib import Path
from textwrap import dedent

from openpyxl import Workbook, load_workbook
from typer.testing import CliRunner

from pnp.cli.app import app
from pnp.project.workspace import Workspace

ROOT = Path(__file__).parents[1]
GAMES = sorted(path.parent.name for path in ROOT.glob("templates/*/ruleset.yaml"))


def write(root, files):
    """Text is dedented, bytes are kept, and rows become a workbook with one sheet, Cards."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            path.write_text(dedent(content).lstrip("\n"), encoding="utf-8")
        elif isinstance(content, bytes):
            path.write_bytes(content)
        else:
            book = Workbook()
            book.active.title = "Cards"
            for row in content:
                book.active.append(row)
            book.save(path)
    return root


def project(root, rows, card, ruleset="", files=None):
    """A project with one game, `g`: these rows, this card.yaml, and more lines for its ruleset."""
    head = "title: Test\ncards: cards.xlsx\nfront: card.yaml\n"
    game = {
        "templates/g/ruleset.yaml": head + dedent(ruleset).lstrip("\n"),
        "templates/g/card.yaml": card,
    }
    return write(root, {"cards.xlsx": rows, **game, **(files or {})})


def pnp(*arguments, stdin=None):
    """Run the command line in this process. With --json, the result has the object as `data`."""
    result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
    if "--json" in arguments:
        result.data = json.loads(result.stdout)
    return result


def broken(tmp_path, game, changes):
    """A bundled game's findings after `{(card, column): value}`, and `cell(card, column)`.

    The copy is in `tmp_path`, for `Workspace(tmp_path)`.
    """
    for folder in "templates", "art":
        shutil.copytree(ROOT / folder / game, tmp_path / folder / game, dirs_exist_ok=True)
    title = Workspace(tmp_path).game(game).ruleset.cards[0].sheet[0]
    source = load_workbook(ROOT / "cards.xlsx", read_only=True)
    rows = list(source[title].iter_rows(values_only=True))
    source.close()
    book = Workbook()
    sheet = book.active
    sheet.title = title
    for row in rows:
        sheet.append(row)
    names = [row[rows[0].index("Name")] for row in rows]

    def cell(card, column):
        return sheet.cell(names.index(card) + 1, rows[0].index(column) + 1).coordinate

    for spot, value in changes.items():
        sheet[cell(*spot)] = value
    book.save(tmp_path / "cards.xlsx")
    return Workspace(tmp_path).game(game).cards.findings, cell
