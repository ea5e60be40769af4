"""Write small projects to test on, and run the command line on them."""

import json
from pathlib import Path
from textwrap import dedent

from openpyxl import Workbook
from typer.testing import CliRunner

from pnp.cli.app import app

ROOT = Path(__file__).parents[1]
GAMES = sorted(path.parent.name for path in ROOT.glob("templates/*/ruleset.yaml"))


def write(root, files):
    """Write the files. Text is dedented, bytes are kept, and rows become a sheet called Cards."""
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
    """Write a project whose one game, `g`, has these rows, card.yaml and extra ruleset lines."""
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
