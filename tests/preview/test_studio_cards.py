"""Edits to cards whose cells hold more than they show."""

from datetime import datetime

import pytest
from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from pnp.findings import PnpError
from pnp.preview.studio.assets import safe_file_name
from pnp.preview.studio.start_screen import ProjectChoice, StartScreen
from tests.projects import project

FIRST = {"card": 0, "key": "Wolf"}
FACE = "layers: [{kind: text, box: trim, text: '{{ name }}'}]"


def formatted_game(preview):
    rule = CellRichText("a ", TextBlock(InlineFont(b=True, color="FF0000"), "b"))
    row = ["Wolf", datetime(2024, 1, 2), True, 0.255, "fire", 3, rule]
    project(preview.root, [["Name", "Day", "Rare", "Share", "Kind", "Price", "Rule"], row], FACE)
    book = load_workbook(path := preview.root / "cards.xlsx", rich_text=True)
    for cell, shown in ("D2", "0%"), ("E2", '"Type: "@'), ("F2", '0" gold"'):
        book.active[cell].number_format = shown
    book.save(path)
    return lambda: list(load_workbook(path, rich_text=True).active.values)


def test_a_duplicate_has_what_its_cells_store(preview):
    rows = formatted_game(preview)
    assert preview.edit("add-card", **FIRST, is_copy=True)["key"] == "Wolf 2"
    assert rows()[2][1:] == rows()[1][1:]


def test_a_number_typed_as_it_is_shown_stays_a_number(preview):
    rows = formatted_game(preview)
    preview.edit("change-cell", **FIRST, column="Share", was="26%", value="30%")
    preview.edit("change-cell", **FIRST, column="Price", was="3 gold", value="10 gold")
    assert (rows()[1][3], rows()[1][5]) == (0.3, 10)


def test_no_column_is_added_beyond_the_statistics_beside_a_table(preview):
    rows = [["Name", "Qty", "Text", None, "Stat", "N"], ["Wolf", 2, "x", None, "Total", 7]]
    project(preview.root, rows + [[name, 1, "x"] for name in "ABCDE"], FACE)
    assert "beside the table" in preview.edit("add-column", header="Speed")["failed"][0]["message"]


def test_a_file_name_keeps_its_vowel_signs():
    assert safe_file_name("हिंदी खेल?.PNG") == "हिंदी खेल.png"


def test_a_cards_name_is_not_cleared(preview):
    answer = preview.edit(
        "change-cell", card=0, key="Card 1", column="Name", was="Card 1", value=""
    )
    assert "needs a name" in answer["failed"][0]["message"]


def test_a_bad_spreadsheet_is_named_as_it_was_dropped(tmp_path):
    (start := StartScreen(tmp_path)).take_sheet("mine.xlsx", b"junk\0\0\1\2" * 50)
    with pytest.raises(PnpError) as refusal:
        start.try_out(ProjectChoice(design="fantasy", use_sheet=True))
    assert refusal.value.findings[0].place.file == "mine.xlsx"
