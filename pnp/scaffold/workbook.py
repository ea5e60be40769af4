"""Write a workbook to edit cards in, with drop-downs and range checks from the schema."""

import io
import re
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from pnp.cards.fields import Field
from pnp.cards.schema import Schema
from pnp.findings import job_error
from pnp.spreadsheets.dataframe import dataframe_grid
from pnp.spreadsheets.headers import QUANTITY_HEADERS, fold_header
from pnp.spreadsheets.number_formats import format_general
from pnp.spreadsheets.table import Cell
from pnp.values import BOLD_OFF, BOLD_ON, ITALIC_OFF, ITALIC_ON

_CHECKED_ROWS = 2000
_MAX_LIST_LENGTH = 255  # Excel's limit for a drop-down that is written out
_MAX_CELL_LENGTH = 32_767  # Excel's limit, at which openpyxl cuts text short
# What XML can't hold, and text that would read as Excel's escape for it.
_NEEDS_ESCAPE = re.compile("[\0-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_QUANTITY = Field(type="integer", min=0)


class CardSheet(NamedTuple):
    """A sheet to write. Its first row is the header."""

    title: str
    rows: Sequence[Sequence[str | float | CellRichText | None]]
    schema: Schema


def write_workbook(sheets: Sequence[CardSheet]) -> bytes:
    """Save the sheets as an xlsx file."""
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "pnp"
    for sheet in sheets:
        _fill_sheet(book.create_sheet(sheet.title), sheet)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def write_dataframe(frame: pd.DataFrame, label: str) -> bytes:
    """Save a DataFrame as an xlsx file of one sheet, to be read with `dataframe_settings`."""
    grid = dataframe_grid(frame, label)
    xs, ys = range(max(grid.columns, default=0)), range(max(grid.rows, default=1))
    rows = [[_saved_value(grid.cell(y + 1, x + 1)) for x in xs] for y in ys]
    return write_workbook([CardSheet("Cards", rows, Schema())])


def escape_text(text: str) -> str:
    """Write text so that a workbook's XML can hold it."""
    return _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _saved_value(cell: Cell) -> str | float | CellRichText | None:
    if cell.number is not None and cell.text == format_general(cell.number):
        return cell.number
    text = escape_text(cell.styled or cell.text)
    if len(text) > _MAX_CELL_LENGTH:
        message = f"a workbook's cell holds at most {_MAX_CELL_LENGTH:,} characters; shorten it"
        raise job_error("too-large", message, cell.place)
    if not cell.styled:
        return text or None
    runs = []
    for run in re.finditer(f"[^{BOLD_ON}{BOLD_OFF}{ITALIC_ON}{ITALIC_OFF}]+", text):
        before = text[: run.start()]
        bold = before.count(BOLD_ON) > before.count(BOLD_OFF)
        italic = before.count(ITALIC_ON) > before.count(ITALIC_OFF)
        runs.append(TextBlock(InlineFont(b=bold, i=italic), run[0]))
    return CellRichText(*runs)


def _fill_sheet(page: Worksheet, sheet: CardSheet) -> None:
    for y, row in enumerate(sheet.rows, 1):
        for x, value in enumerate(row, 1):
            cell = page.cell(y, x, value)
            if isinstance(value, str):
                cell.data_type = "s"  # text that starts with = is no formula
                cell.quotePrefix = value.startswith(("=", "+", "-", "@"))
            cell.alignment = Alignment(vertical="top", wrap_text=True)
    fields = {fold_header(f.column or name): f for name, f in sheet.schema.fields.items()}
    for x, header in enumerate(sheet.rows[0], 1):
        letter, key = get_column_letter(x), fold_header(str(header))
        page[f"{letter}1"].font = Font(bold=True, color="FFFFFF")
        page[f"{letter}1"].fill = PatternFill("solid", fgColor="33415C")
        longest = max(len(str(row[x - 1] or "")) for row in sheet.rows if len(row) >= x)
        page.column_dimensions[letter].width = min(60, max(longest, len(str(header)) + 2) + 2)
        field = fields.get(key, _QUANTITY if key in QUANTITY_HEADERS else None)
        if field and field.type in ("text", "cost"):
            page.column_dimensions[letter].number_format = "@"  # or 1/2 turns into a date
            for y in range(2, len(sheet.rows) + 1):
                page.cell(y, x).number_format = "@"
        if check := field and _make_validation(field, sheet.schema):
            check.add(f"{letter}2:{letter}{max(_CHECKED_ROWS, len(sheet.rows))}")
            page.add_data_validation(check)
    page.freeze_panes = "B2"


def _make_validation(field: Field, schema: Schema) -> DataValidation | None:
    words = ("yes", "no") if field.type == "boolean" else field.choices(schema.tables)
    if field.type in ("choice", "boolean", "list") and words:
        listed = ",".join(words)
        if len(listed) > _MAX_LIST_LENGTH or any(mark in word for word in words for mark in ',"'):
            return None
        check = DataValidation(type="list", formula1=f'"{listed}"')
        check.error = f"Use one of: {', '.join(words)}"[:250]
    elif field.type in ("integer", "number"):
        whole = field.type == "integer"
        check = DataValidation(type="whole" if whole else "decimal", operator="between")
        check.formula1 = f"{-1e9 if field.min is None else field.min:.12g}"
        check.formula2 = f"{1e9 if field.max is None else field.max:.12g}"
        ends = ("at least", field.min), ("at most", field.max)
        limits = [f"{word} {end:g}" for word, end in ends if end is not None]
        check.error = ", ".join([f"Use a {'whole ' * whole}number", *limits])
    else:
        return None
    check.allow_blank = True
    check.showErrorMessage = field.type != "list"  # a list's drop-down only offers its words
    return check
