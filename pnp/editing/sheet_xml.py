"""One sheet of a workbook as XML text, in which single cells are replaced."""

import re
from collections.abc import Iterator, Mapping
from html import unescape
from typing import NamedTuple
from xml.sax.saxutils import escape

from openpyxl.formula.translate import Translator
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

from pnp.findings import InputError

_CELL = re.compile(r"<((?:\w+:)?)c\b([^>]*?)(?:/>|>(.*?)</\1c>)", re.DOTALL)
_FORMULA = re.compile(r"<((?:\w+:)?)f\b([^>]*?)(?:/>|>(.*?)</\1f>)", re.DOTALL)
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,13})(?:\.\d{0,12}[1-9])?")
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


def read_attribute(attributes: str, name: str) -> str | None:
    found = re.search(rf"""(?:^|\s){name}\s*=\s*(["'])(.*?)\1""", attributes)
    return unescape(found[2]) if found else None


class SheetFormula(NamedTuple):
    """A formula, the cell that holds it, and the cells that it fills."""

    cell: str
    filled: str
    text: str


class SheetXml:
    def __init__(self, text: str) -> None:
        found = re.search(r"<((?:\w+:)?)sheetData\b", text)
        if not found or re.search(rf"<{found[1]}(?:c|row)(?![^>]*\sr\s*=)[\s/>]", text):
            message = "this sheet is written in an unusual way; open and save it in Excel first"
            raise InputError("cannot-edit", message)
        self.text, self._prefix = text, found[1]

    def formulas(self) -> Iterator[SheetFormula]:
        if not _FORMULA.search(self.text):
            return
        shared: dict[str | None, Translator] = {}
        for cell in _CELL.finditer(self.text):
            if formula := _FORMULA.search(cell[3] or ""):
                name, text = read_attribute(cell[2], "r") or "", unescape(formula[3] or "")
                filled = read_attribute(formula[2], "ref")
                if read_attribute(formula[2], "t") == "shared":
                    key, filled = read_attribute(formula[2], "si"), None
                    if text:
                        shared[key] = Translator(f"={text}", name)
                    elif key in shared:
                        text = shared[key].translate_formula(name)[1:]
                yield SheetFormula(name, filled or name, text)

    def _find_cell(self, name: str) -> re.Match[str] | None:
        start = re.search(rf"""<{self._prefix}c\s[^>]*?\br\s*=\s*["']{name}["']""", self.text)
        return _CELL.match(self.text, start.start()) if start else None

    def _style(self, name: str) -> str:
        cell = self._find_cell(name)
        return f' s="{style}"' if cell and (style := read_attribute(cell[2], "s")) else ""

    def set_value(self, name: str, value: str, like: str | None) -> None:
        """Set a cell. It keeps its format or, if it has none, takes that of the cell `like`."""
        p, kind, inner = self._prefix, "", ""
        if _NUMBER.fullmatch(value):
            inner = f"<{p}v>{value}</{p}v>"
        elif value:  # stored as text, so that one which starts with = is no formula
            words = escape(_UNWRITABLE.sub(lambda c: f"_x{ord(c[0]):04X}_", value))
            kind, inner = (
                ' t="inlineStr"',
                f'<{p}is><{p}t xml:space="preserve">{words}</{p}t></{p}is>',
            )
        self._put(name, kind, inner, like)

    def set_rows(self, rows: Mapping[int, Mapping[int, str]], like_row: int | None) -> None:
        """Set many cells, by row and by column from 1, going through the sheet only once.

        Rows below `like_row` take its formats.
        """
        p, text = self._prefix, self.text
        start = text.index(">", text.index(f"<{p}sheetData")) + 1
        end = text.index(f"</{p}sheetData>")
        found = re.finditer(rf"<{p}row\b([^>]*?)(?:/>|>.*?</{p}row>)", text[start:end], re.DOTALL)
        written = {int(read_attribute(row[1], "r") or 0): row[0] for row in found}
        like = written.get(like_row or 0, "")
        for number, values in rows.items():
            before = like if like_row and number > like_row else ""
            part = SheetXml(f"<{p}sheetData>{before}{written.get(number, '')}</{p}sheetData>")
            for column, value in sorted(values.items()):
                model = f"{get_column_letter(column)}{like_row}" if before else None
                part.set_value(f"{get_column_letter(column)}{number}", value, model)
            inner = part.text.partition(">")[2].removesuffix(f"</{p}sheetData>")
            written[number] = inner.removeprefix(before)
        self.text = text[:start] + "".join(written[n] for n in sorted(written)) + text[end:]
        if rows:
            last = max(column for values in rows.values() for column in values)
            self._grow_dimension(f"{get_column_letter(last)}{max(rows)}")

    def copy_value(self, name: str, like: str) -> None:
        """Give a cell what the cell `like` stores, be it a date, a share or text in styles."""
        cell = self._find_cell(like)
        stored = {key: read_attribute(cell[2], key) for key in ("t", "vm")} if cell else {}
        kind = "".join(f' {key}="{value}"' for key, value in stored.items() if value)
        self._put(name, kind, (cell and cell[3]) or "", like)

    def set_formula(self, name: str, formula: SheetFormula) -> None:
        """Copy a formula to another cell, as dragging it there would."""
        text = Translator(f"={formula.text}", formula.cell).translate_formula(name)[1:]
        self._put(name, "", f"<{self._prefix}f>{escape(text)}</{self._prefix}f>", formula.cell)

    def _put(self, name: str, kind: str, inner: str, like: str | None) -> None:
        p, style = self._prefix, self._style(name) or (self._style(like) if like else "")
        new = f'<{p}c r="{name}"{style}{kind}>{inner}</{p}c>'
        if old := self._find_cell(name):
            start, end = old.span()
        else:
            row, column = coordinate_to_tuple(name)
            first, last = self._open_row(row)
            cells = _CELL.finditer(self.text, first, last)
            later = (
                c for c in cells if coordinate_to_tuple(read_attribute(c[2], "r") or "")[1] > column
            )
            start = end = next((cell.start() for cell in later), last)
        self.text = self.text[:start] + new + self.text[end:]
        if not old:
            self._grow_dimension(name)

    def _open_row(self, number: int) -> tuple[int, int]:
        """Give where a row's cells start and end, making the row if need be."""
        p = self._prefix
        rows = re.finditer(rf"<{p}row\b([^>]*?)(/?)>", self.text)
        found = next((r for r in rows if int(read_attribute(r[1], "r") or 0) >= number), None)
        if found and read_attribute(found[1], "r") == str(number):
            (start, end), attributes = found.span(), re.sub(r'\sspans="[^"]*"', "", found[1])
            tag, closing = f"<{p}row{attributes}>", f"</{p}row>" if found[2] else ""
        else:
            start = end = found.start() if found else self.text.index(f"</{p}sheetData>")
            tag, closing = f'<{p}row r="{number}">', f"</{p}row>"
        self.text = self.text[:start] + tag + closing + self.text[end:]
        return start + len(tag), self.text.index(f"</{p}row>", start)

    def _grow_dimension(self, name: str) -> None:
        def grow(found: re.Match[str]) -> str:
            row, column = map(
                max, coordinate_to_tuple(name), coordinate_to_tuple(found[3] or found[2])
            )
            return f'{found[1]}{found[2]}:{get_column_letter(column)}{row}"'

        self.text = re.sub(
            r'(dimension ref=")([A-Z]+\d+)(?::([A-Z]+\d+))?"', grow, self.text, count=1
        )

    def forget_values(self, names: set[str]) -> None:
        """Drop these cells' saved values. One that an array's formula fills shows #N/A."""

        def forget(cell: re.Match[str]) -> str:
            if read_attribute(cell[2], "r") not in names:
                return cell[0]
            p, formula = cell[1], _FORMULA.search(cell[3] or "")
            attributes = re.sub(r"""\s(?:t|vm)\s*=\s*(["']).*?\1""", "", cell[2])
            if formula:
                return f"<{p}c{attributes}>{formula[0]}</{p}c>"
            return f'<{p}c{attributes} t="e"><{p}v>#N/A</{p}v></{p}c>'

        self.text = _CELL.sub(forget, self.text) if names else self.text
