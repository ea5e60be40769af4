"""Writing a workbook to edit cards in, with drop-downs and range checks from the schema."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from pnp.cards.fields import Field
from pnp.cards.schema import Schema
from pnp.spreadsheets.headers import QUANTITY_HEADERS, fold_header

_CHECKED_ROWS = 2000
_MAX_LIST_LENGTH = 255  # Excel's limit for a drop-down that is written out
_QUANTITY = Field(type="integer", min=0)


class CardSheet(NamedTuple):
    """The first row is the header."""

    title: str
    rows: Sequence[Sequence[str | float | None]]
    schema: Schema


def write_workbook(sheets: Sequence[CardSheet]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "pnp"
    for sheet in sheets:
        _fill_sheet(book.create_sheet(sheet.title), sheet)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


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
        least, most = (
            (-1e9 if field.min is None else field.min),
            (1e9 if field.max is None else field.max),
        )
        check = DataValidation(
            type="whole" if field.type == "integer" else "decimal",
            operator="between",
            formula1=f"{least:.12g}",
            formula2=f"{most:.12g}",
        )
        limits = [
            f"{word} {n:g}"
            for word, n in (("at least", field.min), ("at most", field.max))
            if n is not None
        ]
        check.error = ", ".join([f"Use a {'whole ' * (field.type == 'integer')}number", *limits])
    else:
        return None
    check.allow_blank = True
    check.showErrorMessage = field.type != "list"  # a list's drop-down only offers its words
    return check
