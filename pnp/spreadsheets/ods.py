"""Read ods workbooks from their XML, since calamine and pandas lose errors and shown text."""

import html
import re

from pnp.spreadsheets.archive import Attributes, WorkbookArchive, parse_xml
from pnp.spreadsheets.cell_text import (
    PLAIN,
    CellFont,
    CellRun,
    is_picture_formula,
    rich_value,
    text_value,
)
from pnp.spreadsheets.grid import CellValue, MergedRange, SheetGrid
from pnp.spreadsheets.limits import check_length, check_size
from pnp.spreadsheets.number_formats import number_value
from pnp.spreadsheets.ods_repeats import collapse_empty_runs
from pnp.spreadsheets.table import PICTURE_IN_CELL

_OFFICE, _TABLE, _TEXT, _STYLE, _FO = (
    f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "xsl-fo-compatible")
)
_CALC_TYPE = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_ROW, _COLUMN = _TABLE + "table-row", _TABLE + "table-column"
_CELLS = (_TABLE + "table-cell", _TABLE + "covered-table-cell")
_PARAGRAPHS = (_TEXT + "p", _TEXT + "h")
_SPAN = _TEXT + "span"
_SPACES = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
_LAST_COLUMN = 2**14
_CELL_STYLE, _RUN_STYLE, _FORMULA = _TABLE + "style-name", _TEXT + "style-name", _TABLE + "formula"
_TYPE, _NUMBER, _STRING = (_OFFICE + name for name in ("value-type", "value", "string-value"))
_REPEATED = _TABLE + "number-columns-repeated"
_DOWN, _ACROSS = _TABLE + "number-rows-spanned", _TABLE + "number-columns-spanned"


class OdsWorkbook:
    """An ods file, whose sheets are listed at once and read on demand."""

    def __init__(self, archive: WorkbookArchive) -> None:
        self._xml = archive.read("content.xml")
        self._spans: dict[str, tuple[int, int]] = {}
        styles: dict[str, str] = {}
        spans = _find_sheet_spans(self._xml)
        for start, end, tag in spans:
            named = dict(re.findall(r"""([\w-]+)\s*=\s*("[^"]*"|'[^']*')""", tag[:2000]))
            name = html.unescape(named.get("name", "")[1:-1]) or f"Sheet{len(styles) + 1}"
            self._spans[name], styles[name] = (start, end), named.get("style-name", "")[1:-1]
        self._head = self._xml[: spans[0][0]] if spans else self._xml
        self._tail = self._xml[spans[-1][1] :] if spans else b""
        self._styles = _OdsStyles()
        parse_xml(
            archive.read("styles.xml") if "styles.xml" in archive.names else b"", self._styles.add
        )
        parse_xml(self._head + self._tail, self._styles.add)
        self.sheets = {name: style not in self._styles.hidden for name, style in styles.items()}

    def fill(self, sheet: str, grid: SheetGrid) -> None:
        start, end = self._spans[sheet]
        _check_filled_cells(self._xml[start:end])
        reader = _OdsCellReader(grid, self._styles)
        xml = b"".join((self._head, collapse_empty_runs(self._xml[start:end]), self._tail))
        parse_xml(xml, reader.start, reader.end, reader.text)
        if re.search(rb'<draw:image [^>]*href="Pictures/', xml):
            grid.note_floating_pictures()


def _check_filled_cells(xml: bytes) -> None:
    """Refuse a sheet that is past the limits without parsing it, which would take seconds."""
    ending = b"</text:p></table:table-cell>"
    rows = xml.split(b"</table:table-row>")
    counts = [row.count(ending) - row.count(b"<text:p>" + ending) for row in rows]
    check_size(rows=sum(map(bool, counts)), cells=sum(counts))


def _find_sheet_spans(xml: bytes) -> list[tuple[int, int, str]]:
    """Where each sheet starts and ends, and its opening tag: all sheets share one XML file."""
    bound = re.search(rb"""xmlns:(\w+)=["']urn:oasis:names:tc:opendocument:xmlns:table:""", xml)
    name = bound[1] + b":table" if bound else b"table"
    tags = re.compile(rb"</?" + name + rb"""(?=[\s/>])(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
    spans, depth, start, opening = [], 0, 0, b""
    for tag in tags.finditer(xml):
        if not tag[0].startswith(b"</"):
            if depth == 0:
                start, opening = tag.start(), tag[0]
            depth += 1
        if tag[0].startswith(b"</") or tag[0].endswith(b"/>"):
            depth -= 1
            if depth == 0:
                spans.append((start, tag.end(), opening.decode("utf-8")))
                check_size(rows=len(spans))
    return spans


class _OdsStyles:
    """What each named style says of bold and italic, and the styles that hide a sheet."""

    def __init__(self) -> None:
        self.hidden: set[str] = set()
        self._fonts: dict[str, dict[str, bool]] = {}
        self._name = ""

    def add(self, name: str, attributes: Attributes) -> None:
        if name == _STYLE + "style":
            self._name = attributes.get(_STYLE + "name", "")
            parent = attributes.get(_STYLE + "parent-style-name", "")
            self._fonts[self._name] = dict(self._fonts.get(parent, {}))
        elif name == _STYLE + "text-properties" and self._name:
            font = self._fonts[self._name]
            if weight := attributes.get(_FO + "font-weight"):
                font["bold"] = weight in ("bold", "600", "700", "800", "900")
            if slant := attributes.get(_FO + "font-style"):
                font["italic"] = slant != "normal"
            self._name = ""
        elif name == _STYLE + "table-properties" and attributes.get(_TABLE + "display") == "false":
            self.hidden.add(self._name)
        elif "datastyle" in name or name == _STYLE + "default-style":
            self._name = ""

    def apply(self, base: CellFont, name: str | None) -> CellFont:
        """The font that the named style makes of `base`."""
        font = self._fonts.get(name or "")
        return (
            CellFont(font.get("bold", base.bold), font.get("italic", base.italic)) if font else base
        )


def _repeat_count(attributes: Attributes, name: str) -> int:
    return max(int(attributes[name]), 1) if name in attributes else 1


def _shown_number(value: CellValue, text: str) -> str:
    """The saved text, shortened where a number with no format was saved with 15 digits."""
    if len(text) > 12 and text.replace(",", ".") == f"{value.number:.15g}":
        return value.text.replace(".", ",") if "," in text else value.text
    return text


class _OdsCellReader:
    """XML handlers that put one sheet's cells into a grid."""

    def __init__(self, grid: SheetGrid, styles: _OdsStyles) -> None:
        self._grid, self._styles = grid, styles
        self._row = self._column = 1
        self._row_attributes: Attributes = {}
        self._column_styles: list[str | None] = [None]
        self._values: list[tuple[range, CellValue]] = []
        self._cell: Attributes | None = None
        self._runs: list[CellRun] = []
        self._fonts: list[CellFont] = []  # the cell's, then those of the open paragraph and spans
        self._paragraphs = self._length = 0
        self._skip_depth = 0  # how deep inside a comment or a drawing

    def start(self, name: str, attributes: Attributes) -> None:
        if self._skip_depth:
            self._skip_depth += 1
        elif self._cell is not None:
            self._start_inside(name, attributes)
        elif name in _CELLS:
            style = attributes.get(_CELL_STYLE)
            if style is None and self._column < len(self._column_styles):
                style = self._column_styles[self._column]
            self._cell, self._fonts = attributes, [self._styles.apply(PLAIN, style)]
            self._runs, self._paragraphs, self._length = [], 0, 0
        elif name == _ROW:
            self._row_attributes, self._column, self._values = attributes, 1, []
        elif name == _COLUMN:
            room = _LAST_COLUMN - len(self._column_styles)
            count = min(_repeat_count(attributes, _REPEATED), room)
            self._column_styles += [attributes.get(_TABLE + "default-cell-style-name")] * count
        elif name == _TABLE + "shapes":
            self._skip_depth = 1

    def _start_inside(self, name: str, attributes: Attributes) -> None:
        if name in _PARAGRAPHS or name == _SPAN:
            style = attributes.get(_RUN_STYLE)
            self._fonts.append(self._styles.apply(self._fonts[-1], style))
            if name != _SPAN:
                if self._paragraphs:
                    self.text("\n")
                self._paragraphs += 1
        elif name in _SPACES:
            count = _repeat_count(attributes, _TEXT + "c")
            check_length(count)
            self.text(_SPACES[name] * count)
        elif not name.startswith(_TEXT):
            self._skip_depth = 1

    def text(self, text: str) -> None:
        if text and len(self._fonts) > 1 and not self._skip_depth:
            self._length += len(text)
            check_length(self._length)
            self._runs.append((text, self._fonts[-1]))

    def end(self, name: str) -> None:
        if self._skip_depth:
            self._skip_depth -= 1
        elif self._cell is None:
            if name == _ROW:
                self._end_row()
        elif name in _CELLS:
            self._end_cell(self._cell, covered=name != _CELLS[0])
        elif name in _PARAGRAPHS or name == _SPAN:
            self._fonts.pop()

    def _end_cell(self, cell: Attributes, covered: bool) -> None:
        row, column = self._row, self._column
        self._column += _repeat_count(cell, _REPEATED)
        if not covered and (value := self._read_value(cell)):
            self._values.append((range(column, self._column), value))
            if _DOWN in cell or _ACROSS in cell:
                last = (
                    row + _repeat_count(cell, _DOWN) - 1,
                    column + _repeat_count(cell, _ACROSS) - 1,
                )
                if last != (row, column):
                    self._grid.merges.append(MergedRange(row, column, *last))
        self._cell = None

    def _end_row(self) -> None:
        first, count = (
            self._row,
            _repeat_count(self._row_attributes, _TABLE + "number-rows-repeated"),
        )
        self._row += count
        if not self._values:
            return
        width = sum(len(columns) for columns, _ in self._values)
        check_size(len(self._grid.rows) + count, width, self._grid.size + count * width)
        for row in range(first, self._row):
            if self._row_attributes.get(_TABLE + "visibility") in ("collapse", "filter"):
                self._grid.hidden_rows.add(row)
            for columns, value in self._values:
                for column in columns:
                    self._grid.put(row, column, value)

    def _read_value(self, cell: Attributes) -> CellValue | None:
        kind, base = cell.get(_TYPE), self._fonts[0]
        if is_picture_formula(cell.get(_FORMULA), not self._runs):
            return CellValue(PICTURE_IN_CELL, "error")
        if len(self._runs) == 1 and self._runs[0][1] == base:
            shown = text_value(self._runs[0][0])
        elif all(style == base for _, style in self._runs):
            shown = text_value("".join(text for text, _ in self._runs))
        else:
            shown = rich_value(self._runs, base)
        if cell.get(_CALC_TYPE) == "error":
            return CellValue(shown.text if shown else "#VALUE!", "error")
        if shown and shown.kind == "error":
            return shown
        if kind in ("float", "percentage", "currency") and _NUMBER in cell:
            value = number_value(float(cell[_NUMBER]))
            if not self._paragraphs or (shown and shown.text.startswith("###")):
                return value
            text = _shown_number(value, shown.text if shown else "")
            return value if text == value.text else value._replace(text=text)
        if kind in ("date", "time"):
            return CellValue(
                shown.text if shown else cell.get(f"{_OFFICE}{kind}-value", ""), "date"
            )
        if kind == "boolean":
            true = cell.get(_OFFICE + "boolean-value") in ("true", "1")
            return CellValue("TRUE" if true else "FALSE", "boolean")
        formula, saved = cell.get(_FORMULA), cell.get(_STRING)
        if formula and saved is None and not self._paragraphs:
            return CellValue(formula.removeprefix("of:"), "unsaved")
        return shown or text_value(saved or "")
