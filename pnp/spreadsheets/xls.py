"""Read Excel 97 workbooks, through xlrd itself: pandas is retiring its engine for them."""

from io import StringIO
from itertools import pairwise
from typing import Any

import xlrd

from pnp.findings import make_finding, plural
from pnp.spreadsheets.cell_text import CellFont, rich_value, text_value
from pnp.spreadsheets.grid import CellValue, MergedRange, SheetGrid
from pnp.spreadsheets.limits import MAX_TEXT_BYTES, check_bytes, check_size
from pnp.spreadsheets.number_formats import (
    EPOCH_1900,
    EPOCH_1904,
    apply_text_format,
    builtin_format,
    number_value,
)


class XlsWorkbook:
    """An xls file, whose sheets are listed at once and read on demand."""

    def __init__(self, data: bytes) -> None:
        check_bytes(len(data), MAX_TEXT_BYTES, "the file")
        self._book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            logfile=StringIO(),
        )
        states = zip(self._book.sheet_names(), self._book._sheet_visibility, strict=True)
        self.sheets = {name: state == 0 for name, state in states}

    def fill(self, sheet: str, grid: SheetGrid) -> None:
        page = self._book.sheet_by_name(sheet)
        unfilled = (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)
        kinds = [page.row_types(row) for row in range(page.nrows)]
        filled = [len(row) - sum(map(row.count, unfilled)) for row in kinds]
        check_size(rows=sum(map(bool, filled)), cells=sum(filled))
        empty = []
        for row in (row for row, count in enumerate(filled) if count):
            for column, kind in enumerate(kinds[row]):
                if kind not in unfilled and (value := self._read_value(page, row, column)):
                    grid.put(row + 1, column + 1, value)
                elif kind == xlrd.XL_CELL_TEXT and not page.cell_value(row, column):
                    empty.append((row + 1, column + 1))
        grid.hidden_rows.update(row + 1 for row, info in page.rowinfo_map.items() if info.hidden)
        for top, bottom, left, right in page.merged_cells:
            grid.merges.append(MergedRange(top + 1, left + 1, bottom, right))
        if empty:
            message = (
                f"{plural(len(empty), 'formula')} with an empty result, first here, read as blank; "
                "xls doesn't show whether a formula was ever worked out, so save as xlsx to be sure"
            )
            grid.findings.append(make_finding("empty-formula", message, grid.place_at(*empty[0])))

    def _font(self, index: int) -> CellFont:
        font = self._book.font_list[index]
        return CellFont(bool(font.bold) or font.weight >= 600, bool(font.italic))

    def _read_value(self, page: Any, row: int, column: int) -> CellValue | None:
        cell = page.cell(row, column)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return CellValue(xlrd.error_text_from_code.get(cell.value, "#VALUE!"), "error")
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return CellValue("TRUE" if cell.value else "FALSE", "boolean")
        style = self._book.xf_list[cell.xf_index]
        own = self._book.format_map.get(style.format_key) if style.format_key > 58 else None
        code = (own and own.format_str) or builtin_format(style.format_key)
        if cell.ctype != xlrd.XL_CELL_TEXT:
            return number_value(cell.value, code, EPOCH_1904 if self._book.datemode else EPOCH_1900)
        changes = page.rich_text_runlist_map.get((row, column))
        if not changes:
            return apply_text_format(text_value(cell.value), code)
        # Runs are measured in UTF-16 units, of which an emoji takes two.
        units = cell.value.encode("utf-16-le")
        runs = [
            (units[2 * start : 2 * end].decode("utf-16-le", "replace"), self._font(font))
            for (start, font), (end, _) in pairwise(
                [(0, style.font_index), *changes, (len(units), 0)]
            )
        ]
        return apply_text_format(rich_value(runs, self._font(style.font_index)), code)
