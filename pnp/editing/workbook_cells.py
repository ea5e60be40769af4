"""Changing cells of an xlsx workbook by patching its XML, so that all else stays."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator, Mapping

from defusedxml.ElementTree import fromstring
from openpyxl.utils.cell import get_column_letter

from pnp.editing.csv_cells import CellValues
from pnp.editing.sheet_xml import SheetFormula, SheetXml
from pnp.editing.stale_formulas import CellBlock, find_stale
from pnp.findings import InputError

_AFTER_CALCULATION = (
    "oleSize|customWorkbookViews|pivotCaches|smartTagPr|smartTagTypes|webPublishing|"
    "fileRecoveryPr|webPublishObjects|extLst"
)


class _Package:
    """A workbook's zip. `changed` has the parts that have new text."""

    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.changed: dict[str, str] = {}
        self.main = next(part for _, kind, part in self.links("") if kind == "officeDocument")
        parts = {key: part for key, kind, part in self.links(self.main) if kind == "worksheet"}
        self.sheets = {
            element.get("name", ""): parts[key]
            for element in fromstring(self._archive.read(self.main)).iterfind(".//{*}sheet")
            for name, key in element.items()
            if name.endswith("}id") and key in parts
        }

    def links(self, part: str) -> Iterator[tuple[str, str, str]]:
        """Yield the id, the kind and the target of each of a part's links."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing in self._archive.namelist():
            for link in fromstring(self._archive.read(listing)):
                target = posixpath.normpath(posixpath.join(folder, link.get("Target", "")))
                kind = link.get("Type", "").rpartition("/")[2]
                yield link.get("Id", ""), kind, target.lstrip("/")

    def read(self, part: str) -> str:
        return self._archive.read(part).decode()

    def write(self) -> bytes:
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
            for entry in self._archive.infolist():
                text = self.changed.get(entry.filename)
                data = self._archive.read(entry) if text is None else text.encode()
                copy = zipfile.ZipInfo(entry.filename, entry.date_time)
                archive.writestr(copy, data, entry.compress_type)
        return stream.getvalue()


def _cell_name(row: int, column: int) -> str:
    return f"{get_column_letter(column + 1)}{row}"


def formula_cells(data: bytes, sheet: str) -> list[CellBlock]:
    """List the blocks of a sheet that formulas fill."""
    package = _Package(data)
    formulas = SheetXml(package.read(package.sheets[sheet])).formulas()
    return [CellBlock.parse(sheet, formula.filled) for formula in formulas]


def set_workbook_cells(
    data: bytes,
    sheet: str,
    values: CellValues,
    like_row: int | None = None,
) -> bytes:
    """Give the workbook with these cells set. Formulas that follow from them lose their values.

    With `like_row`, the cells are a new row, which takes that row's formats and formulas.
    """
    package = _Package(data)
    sheets = {name: SheetXml(package.read(part)) for name, part in package.sheets.items()}
    own = sheets[sheet]
    formulas = {CellBlock.parse(sheet, each.filled): each for each in own.formulas()}
    changed = []
    for (row, column), value in values.items():
        name, like = _cell_name(row, column), _cell_name(like_row, column) if like_row else None
        changed.append(CellBlock.parse(sheet, name))
        if any(block.overlaps(changed[-1]) for block in formulas):
            message = f"{sheet}!{name} holds a formula; change it in your spreadsheet program"
            raise InputError("cannot-edit", message)
        if like and (formula := formulas.get(CellBlock.parse(sheet, like))):
            own.set_formula(name, formula)
        elif like and any(block.overlaps(CellBlock.parse(sheet, like)) for block in formulas):
            own.set_value(name, "", like)  # an array's formula fills this column
        elif value is None:
            own.copy_value(name, like or name)
        else:
            beside = _cell_name(row, column - 1) if column else None
            own.set_value(name, value, like or (beside if value else None))
    if like_row and values:
        _extend_tables(package, sheet, next(iter(values))[0])
    if _forget_stale(sheets, changed):
        package.changed[package.main] = _ask_to_recalculate(package.read(package.main))
    package.changed |= {package.sheets[name]: each.text for name, each in sheets.items()}
    return package.write()


def fill_workbook_cells(
    data: bytes, sheet: str, values: Mapping[tuple[int, int], str], like_row: int | None
) -> bytes:
    """Give the workbook with very many cells set. Rows added below `like_row` take its formats.

    Formulas keep their saved values, so these should be cells that none is worked out from.
    """
    package = _Package(data)
    own, rows = SheetXml(package.read(package.sheets[sheet])), dict[int, dict[int, str]]()
    width = max(column for _, column in values) + 1
    for (row, column), value in values.items():
        is_new = like_row and row > like_row
        blanks = dict.fromkeys(range(1, width + 1), "") if is_new and row not in rows else {}
        rows.setdefault(row, blanks)[column + 1] = value
    own.set_rows(rows, like_row)
    package.changed[package.sheets[sheet]] = own.text
    return package.write()


def _forget_stale(sheets: dict[str, SheetXml], changed: list[CellBlock]) -> bool:
    formulas: dict[CellBlock, SheetFormula] = {
        CellBlock.parse(name, formula.filled): formula
        for name, sheet in sheets.items()
        for formula in sheet.formulas()
    }
    stale = find_stale({block: formula.text for block, formula in formulas.items()}, changed)
    for name, sheet in sheets.items():
        sheet.forget_values(
            {
                _cell_name(row, column - 1)
                for block in stale
                if block.sheet == name.lower()
                for row in range(block.top, block.bottom + 1)
                for column in range(block.left, block.right + 1)
            }
        )
    return bool(formulas)


def _extend_tables(package: _Package, sheet: str, row: int) -> None:
    """Take a new row into any Excel table that ends just above it."""
    for _, kind, part in package.links(package.sheets[sheet]):
        if kind == "table" and 'totalsRowCount="1"' not in (text := package.read(part)):
            ending = rf'(\bref="[A-Z]+\d+:[A-Z]+){row - 1}"'
            package.changed[part] = re.sub(ending, rf'\g<1>{row}"', text)


def _ask_to_recalculate(text: str) -> str:
    text = re.sub(r'\sfullCalcOnLoad="[^"]*"', "", text)
    text, found = re.subn(r"(<(?:\w+:)?calcPr)\b", r'\1 fullCalcOnLoad="1"', text)
    later = rf"(?=</?((?:\w+:)?)(?:{_AFTER_CALCULATION})\b|</((?:\w+:)?)workbook>)"
    return text if found else re.sub(later, r'<\1\2calcPr fullCalcOnLoad="1"/>', text, count=1)
