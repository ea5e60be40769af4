"""Check deck lists against a bundled game, and validate copies of it with edited cells."""

import shutil

from openpyxl import Workbook, load_workbook

from pnp.project.workspace import Workspace
from tests.projects import ROOT, pnp


def check_deck(game, text, *options):
    """The findings for a deck list."""
    return pnp("-C", ROOT, "check", game, "-", "--json", *options, stdin=text).data["findings"]


def validate_edited(tmp_path, game, changes):
    """Validate a copy of a bundled game after the `changes`, which are `{(card, column): value}`.

    Returns the findings, and `cell(card, column)`, which gives a cell's address. The copy is in
    `tmp_path`, for `Workspace(tmp_path)`.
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


def assert_each_fault_is_found_once(tmp_path, game, faults):
    """Plant the faults together, and check the code and message of the finding at each cell."""
    findings, cell = validate_edited(tmp_path, game, {f[:2]: f[2] for f in faults})
    found = sorted((f.place.cell, f.code) for f in findings)
    assert found == sorted((cell(card, column), code) for card, column, _, code, _ in faults), found
    messages = {f.place.cell: f.message for f in findings}
    for card, column, _, _, words in faults:
        assert words in messages[cell(card, column)], (words, messages[cell(card, column)])
