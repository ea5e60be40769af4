"""Read xlsx workbooks, by streaming the XML of one sheet at a time.

pandas and calamine lose errors and shown text; openpyxl needs two loads to see an unsaved formula.
"""

import posixpath
import re
from collections import defaultdict
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from pnp.spreadsheets.archive import Attributes, WorkbookArchive, parse_xml
from pnp.spreadsheets.cell_text import PLAIN, CellFont, is_picture_formula, rich_value, text_value
from pnp.spreadsheets.grid import CellValue, MergedRange, SheetGrid, parse_address
from pnp.spreadsheets.limits import check_size
from pnp.spreadsheets.number_formats import (
    EPOCH_1900,
    EPOCH_1904,
    apply_text_format,
    builtin_format,
    number_value,
)
from pnp.spreadsheets.table import PICTURE_IN_CELL

# A run without a style of its own has the cell's.
_Runs = tuple[tuple[str, CellFont | None], ...]

_MAX_INDEX_BYTES = 2 * 2**20
_TRUE = ("1", "true")
_ESCAPES = re.compile("(?:_x[0-9A-Fa-f]{4}_)+")
_EMPTY_CELLS = re.compile(rb'<c r="[^>]*+(?<=/)>(?:<c r="[^>]*+(?<=/)>){0,999}+')
_EMPTY_ROWS = re.compile(rb'<row r="[^>]*+(?:(?<=/)>|></row>)')


class XlsxWorkbook:
    """An xlsx file, whose sheets are listed at once and read on demand."""

    def __init__(self, archive: WorkbookArchive, part: str) -> None:
        self._archive = archive
        book = _list_tags(archive, part)
        self._links = _read_links(archive, part)
        targets = {link.id: link.target for link in self._links if link.kind != "chartsheet"}
        sheets = [tag for tag in book["sheet"] if targets.get(tag.get("id", "")) in archive.names]
        self.sheets = {tag["name"]: tag.get("state", "visible") == "visible" for tag in sheets}
        self._parts = {tag["name"]: targets[tag["id"]] for tag in sheets}
        is_1904 = any(tag.get("date1904") in _TRUE for tag in book["workbookPr"])
        self._epoch = EPOCH_1904 if is_1904 else EPOCH_1900
        self._needs_calculation = any(tag.get("fullCalcOnLoad") in _TRUE for tag in book["calcPr"])

    @cached_property
    def _strings(self) -> list[_Runs]:
        reader = _XlsxStringReader()
        parse_xml(self._read_linked("sharedStrings"), reader.start, reader.end, reader.text)
        return reader.strings

    @cached_property
    def _styles(self) -> list[tuple[str, CellFont]]:
        reader = _XlsxStyleReader()
        parse_xml(self._read_linked("styles"), reader.start)
        return reader.styles()

    def _read_linked(self, kind: str) -> bytes:
        """The part of this kind that the workbook links to, or else the one of the usual name."""
        target = next((link.target for link in self._links if link.kind == kind), f"/{kind}.xml")
        return self._archive.read_ending(target.lower())

    def _has_floating_pictures(self, part: str) -> bool:
        links = _read_links(self._archive, part)
        drawings = [_read_links(self._archive, x.target) for x in links if x.kind == "drawing"]
        return any(link.kind == "image" for drawing in drawings for link in drawing)

    def fill(self, sheet: str, grid: SheetGrid) -> None:
        xml = _drop_empty_cells(self._archive.read(self._parts[sheet]))
        check_size(rows=xml.count(b"</row>"), cells=xml.count(b"</c>"))
        reader = _XlsxCellReader(grid, self._strings, self._styles, self._epoch)
        parse_xml(xml, reader.start, reader.end, reader.text)
        if self._has_floating_pictures(self._parts[sheet]):
            grid.note_floating_pictures()
        # Programs that can't calculate may save 0 for every formula and ask Excel to work them out.
        if self._needs_calculation and all(
            saved in ("0", "") for saved, _ in reader.formulas.values()
        ):
            for (row, column), (saved, formula) in reader.formulas.items():
                if saved:
                    grid.put(row, column, CellValue(formula, "unsaved"))


class _Relationship(NamedTuple):
    """One part's reference to another."""

    id: str
    kind: str
    target: str


def _read_links(archive: WorkbookArchive, part: str) -> list[_Relationship]:
    folder, name = posixpath.split(part)
    links = posixpath.join(folder, "_rels", f"{name}.rels")
    return [
        _Relationship(
            link["Id"],
            link["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
        )
        for link in (_list_tags(archive, links)["Relationship"] if links in archive.names else ())
    ]


def _list_tags(archive: WorkbookArchive, part: str) -> defaultdict[str, list[Attributes]]:
    """The attributes of each tag in a small XML part, by the tag's name, without namespaces."""
    tags: defaultdict[str, list[Attributes]] = defaultdict(list)

    def add(name: str, attributes: Attributes) -> None:
        local = {key.rpartition("}")[2]: value for key, value in attributes.items()}
        tags[name.rpartition("}")[2]].append(local)

    parse_xml(archive.read(part, _MAX_INDEX_BYTES), add)
    return tags


def _drop_empty_cells(xml: bytes) -> bytes:
    """Drop rows and cells that only have a format, unless others are placed by counting them."""
    if not re.search(rb'<c(?:[>/]| (?!r="))', xml):
        xml = _EMPTY_CELLS.sub(b"", xml)
    if not re.search(rb'<row(?:[>/]| (?!r="))', xml):
        xml = _EMPTY_ROWS.sub(b"", xml)
    return xml


def _unescape(text: str) -> str:
    def characters(match: re.Match[str]) -> str:
        return bytes.fromhex(re.sub("[_x]", "", match[0])).decode("utf-16-be", "replace")

    return _ESCAPES.sub(characters, text) if "_x" in text else text


def _apply_font_tag(style: CellFont, tag: str, attributes: Attributes) -> CellFont:
    on = attributes.get("val") not in ("0", "false")
    return style._replace(bold=on) if tag == "b" else style._replace(italic=on)


class _XlsxStyleReader:
    """An XML handler that collects each cell style's number format and font."""

    def __init__(self) -> None:
        self._list = ""
        self._codes: dict[int, str] = {}
        self._fonts: list[CellFont] = []
        self._uses: list[tuple[int, int]] = []

    def start(self, name: str, attributes: Attributes) -> None:
        tag = name.rpartition("}")[2]
        if tag in ("numFmts", "fonts", "fills", "cellStyleXfs", "cellXfs", "dxfs", "extLst"):
            self._list = tag
        elif (self._list, tag) == ("numFmts", "numFmt"):
            self._codes[int(attributes["numFmtId"])] = attributes.get("formatCode", "")
        elif (self._list, tag) == ("fonts", "font"):
            self._fonts.append(PLAIN)
        elif self._list == "fonts" and tag in ("b", "i"):
            self._fonts[-1] = _apply_font_tag(self._fonts[-1], tag, attributes)
        elif (self._list, tag) == ("cellXfs", "xf"):
            self._uses.append(
                (int(attributes.get("numFmtId", 0)), int(attributes.get("fontId", 0)))
            )

    def styles(self) -> list[tuple[str, CellFont]]:
        fonts = dict(enumerate(self._fonts))
        return [
            (self._codes.get(code) or builtin_format(code), fonts.get(font, PLAIN))
            for code, font in self._uses
        ]


class _XlsxStringReader:
    """XML handlers that collect strings and their runs, shared or written in a cell."""

    def __init__(self) -> None:
        self.strings: list[_Runs] = []
        self._runs: list[tuple[str, CellFont | None]] = []
        self._style: CellFont | None = None
        self._phonetic = False
        self._text: list[str] = []
        self.text = self._text.append

    def start(self, name: str, attributes: Attributes) -> None:
        tag = name.rpartition("}")[2]
        if tag == "t":
            self._text.clear()
        elif tag == "rPr":
            self._style = PLAIN
        elif tag in ("b", "i"):
            self._style = _apply_font_tag(self._style or PLAIN, tag, attributes)
        elif tag == "rPh":
            self._phonetic = True

    def end(self, name: str) -> None:
        tag = name.rpartition("}")[2]
        if tag == "t" and not self._phonetic:
            self._runs.append((_unescape("".join(self._text)), self._style))
            self._style = None
        elif tag == "si":
            self.strings.append(tuple(self._runs))
            self._runs.clear()
        elif tag == "rPh":
            self._phonetic = False


class _XlsxCellReader(_XlsxStringReader):
    """XML handlers that fill a grid. `formulas` has each formula's saved value and text."""

    def __init__(
        self,
        grid: SheetGrid,
        strings: list[_Runs],
        styles: list[tuple[str, CellFont]],
        epoch: datetime,
    ) -> None:
        super().__init__()
        self.strings, self._grid, self._epoch = strings, grid, epoch
        self.formulas: dict[tuple[int, int], tuple[str, str]] = {}
        self._styles = {str(index): style for index, style in enumerate(styles)}
        self._known: dict[tuple[str, str, str], CellValue | None] = {}
        self._row = self._column = 0
        self._cell: Attributes = {}
        self._saved: str | None = None
        self._formula: str | None = None

    def start(self, name: str, attributes: Attributes) -> None:
        tag = name.rpartition("}")[2]
        if tag == "c":
            self._cell, self._saved, self._formula = attributes, None, None
            self._runs.clear()
            if "r" in attributes:
                self._row, self._column = parse_address(attributes["r"])
            else:
                self._column += 1
        elif tag in ("v", "f"):
            self._text.clear()
        elif tag == "row" and "/spreadsheetml/" in name:
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            if attributes.get("hidden") in _TRUE:
                self._grid.hidden_rows.add(self._row)
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self._grid.merges.append(
                MergedRange(*parse_address(first), *parse_address(last or first))
            )
        else:
            super().start(name, attributes)

    def end(self, name: str) -> None:
        tag = name.rpartition("}")[2]
        if tag == "v":
            self._saved = "".join(self._text)
        elif tag == "c":
            if value := self._read_value():
                self._grid.put(self._row, self._column, value)
        elif tag == "f":
            self._formula = "=" + "".join(self._text)
        else:
            super().end(name)

    def _read_value(self) -> CellValue | None:
        kind, style, saved = self._cell.get("t", "n"), self._cell.get("s", "0"), self._saved
        # Excel saves a picture as an error with metadata beside it.
        is_placed = "vm" in self._cell and saved == "#VALUE!"
        if is_placed or is_picture_formula(self._formula, not (saved or self._runs)):
            return CellValue(PICTURE_IN_CELL, "error")
        if self._runs:
            return self._read_string(tuple(self._runs), style)
        if self._formula is not None:
            # Only a formula that gives text can have saved an empty value.
            if saved is None or (not saved and kind != "str"):
                return CellValue(self._formula, "unsaved")
            self.formulas[self._row, self._column] = saved, self._formula
        if not saved:
            return None
        key = kind, style, saved
        if key not in self._known:
            self._known[key] = self._read_saved(*key)
        return self._known[key]

    def _read_saved(self, kind: str, style: str, saved: str) -> CellValue | None:
        if kind == "s":
            return self._read_string(self.strings[int(saved)], style)
        if kind == "n":
            code = self._styles.get(style, ("General", PLAIN))[0]
            return number_value(float(saved), code, self._epoch)
        if kind == "b":
            return CellValue("TRUE" if saved in _TRUE else "FALSE", "boolean")
        if kind == "e":
            return CellValue(saved, "error")
        if kind == "d":
            return CellValue(saved.removesuffix("Z").removesuffix("T00:00:00"), "date")
        return self._read_string(((_unescape(saved), None),), style)

    def _read_string(self, runs: _Runs, style: str) -> CellValue | None:
        code, base = self._styles.get(style, ("General", PLAIN))
        if len(runs) == 1 and runs[0][1] is None:
            return apply_text_format(text_value(runs[0][0]), code)
        value = rich_value([(text, own or base) for text, own in runs], base)
        return apply_text_format(value, code)
