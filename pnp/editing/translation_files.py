"""A translator's table as a file: a new workbook or csv file, or the changes to one that exists."""

import csv
import io
import math
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.dimensions import RowDimension
from openpyxl.worksheet.worksheet import Worksheet

from pnp.editing.csv_cells import set_csv_cells
from pnp.editing.workbook_cells import fill_workbook_cells
from pnp.scaffold.workbook import escape_text
from pnp.translations import table as t
from pnp.translations.table_update import SheetUpdate

_NEW, _CHANGED, _GREY, _DARK = "FFF3B0", "FFC9A3", "F1F3F6", "33415C"
_SPARE_ROWS = 5000  # below the last, that later runs may fill and so are coloured too
_LINE_HEIGHT, _GROWTH = 15, 1.25  # points; and how much longer a translation often is
_WIDTHS = {t.KEY: 24, t.STATUS: 22, t.CONTEXT: 44, t.WAS: 40, t.RECORD: 10}
_RULE = Side(style="thin", color="D5D9E0")

_ADVICE = (
    "Type each translation in the white cell to the right of its original.",
    "A yellow cell is new. An orange one's original has changed; “pnp was” has the old words.",
    "If an orange translation is right as it stands, type ok in the row's “pnp status”.",
    "Keep every number, and every {icon} in braces. **Two stars** make bold, *one* italic.",
    "Leave the names between {{ }} and {% %} as they are. You may move them within the text.",
    "If a name should stay as it is, type it again.",
    "You may sort the rows, and add columns and notes of your own. Don't change “key”.",
)


def write_table(sheets: Sequence[SheetUpdate], delimiter: str | None) -> bytes:
    """Make a new table: a csv file with this delimiter, or else a workbook."""
    if delimiter:
        (sheet,), text = sheets, io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(
            [t.guard_formula(sheet.cells.get((y + 1, x + 1), "")) for x in range(sheet.last_column)]
            for y in range(sheet.last_row)
        )
        return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only with the mark
    book = Workbook()
    book.properties.creator = "pnp"
    book.remove(book.worksheets[0])
    for sheet in (sheet for sheet in sheets if sheet.cells):
        _fill_sheet(book.create_sheet(sheet.title), sheet)
    advice = book.create_sheet("How to translate")
    advice.column_dimensions["A"].width = 100
    for line in _ADVICE:
        advice.append([line])
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def _fill_sheet(page: Worksheet, sheet: SheetUpdate) -> None:
    typed = set(sheet.translations.values())
    border, top = Border(_RULE, _RULE, _RULE, _RULE), Alignment(vertical="top", wrap_text=True)
    grey, dark = (PatternFill("solid", fgColor=color) for color in (_GREY, _DARK))
    widths: dict[int, float] = {column: _WIDTHS[name] for name, column in sheet.own.items()}
    for name, column in sheet.originals.items():
        longest = max(len(sheet.cells.get((y + 1, column), "")) for y in range(sheet.last_row))
        widths[column] = widths[sheet.translations[name]] = min(46, longest * _GROWTH + 5)
    for x, width in widths.items():
        page.column_dimensions[get_column_letter(x)].width = width
        for y in range(1, sheet.last_row + 1):
            cell = page.cell(y, x, escape_text(sheet.cells.get((y, x), "")) or None)
            if cell.value:
                cell.data_type = "s"  # text that starts with = is no formula
            cell.number_format, cell.border = "@", border  # nor is what the translator types
            if x != sheet.own[t.RECORD]:
                cell.alignment = top
            if y == 1:
                cell.font, cell.fill = Font("Calibri", 11, bold=True, color="FFFFFF"), dark
            elif x not in typed:
                cell.fill = grey
    page.column_dimensions[get_column_letter(sheet.own[t.RECORD])].hidden = True
    del widths[sheet.own[t.RECORD]]
    for y in range(2, sheet.last_row + 1):
        lines = max(_count_lines(sheet.cells.get((y, x), ""), width) for x, width in widths.items())
        page.row_dimensions[y] = _FittedRow(page, y, min(lines * _LINE_HEIGHT, 400))
    page.freeze_panes = "B2"
    _color_by_status(page, sheet)


class _FittedRow(RowDimension):
    """A row's height, which LibreOffice doesn't work out itself, and which may still grow."""

    @property
    def customHeight(self) -> bool:
        return False


def _count_lines(text: str, width: float) -> int:
    return sum(math.ceil(len(line) * _GROWTH / width) or 1 for line in text.split("\n"))


def _color_by_status(page: Worksheet, sheet: SheetUpdate) -> None:
    """Colour cells by formulas, so that the colours follow the translator's work and later runs."""
    status, was = (f"${get_column_letter(sheet.own[name])}2" for name in (t.STATUS, t.WAS))
    for name, column in sheet.translations.items():
        own, original = get_column_letter(column), get_column_letter(sheet.originals[name])
        is_named = f'ISNUMBER(SEARCH({own}$1&":",{was}))'
        for color, test in (
            (_NEW, f'AND({own}2="",{original}2<>"",ISNUMBER(SEARCH("new:",{status})))'),
            (_CHANGED, f'AND(ISNUMBER(SEARCH("changed:",{status})),{is_named})'),
        ):
            rule = FormulaRule(formula=[test], fill=PatternFill(bgColor=color))  # type: ignore[no-untyped-call]
            page.conditional_formatting.add(f"{own}2:{own}{sheet.last_row + _SPARE_ROWS}", rule)


def update_table(data: bytes, sheets: Sequence[SheetUpdate], encoding: str | None) -> bytes:
    """Give the table's file with these cells set, and all else as it was."""
    for update in sheets:
        if update.cells and (sheet := update.sheet):
            cells = {(row, column - 1): text for (row, column), text in update.cells.items()}
            if delimiter := sheet.grid.delimiter:
                guarded = {spot: t.guard_formula(text) for spot, text in cells.items()}
                data = set_csv_cells(data, guarded, delimiter, encoding)
            else:
                last = max(sheet.grid.rows)
                like = last if last > sheet.header_row else None
                data = fill_workbook_cells(data, update.title, cells, like)
    return data
