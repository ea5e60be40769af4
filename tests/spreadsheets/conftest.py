"""Small spreadsheets in every format, built from rows of plain values."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import pytest
import xlwt

from pnp.findings import PnpError
from pnp.spreadsheets.read import read_tables
from pnp.spreadsheets.source import Source

ODF = "urn:oasis:names:tc:opendocument:xmlns"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


class Make:
    """A sheet is a list of rows. Merges are (top, left, bottom, right), counted from 1."""

    def file(self, kind, sheets, **layout):
        return getattr(self, kind)(sheets if isinstance(sheets, dict) else {"S": sheets}, **layout)

    def csv(self, sheets):
        text = io.StringIO()
        csv.writer(text).writerows(*sheets.values())
        return text.getvalue().encode()

    def xlsx(self, sheets, merges=(), hidden=(), hidden_sheets=(), change=None):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hidden_sheets else "visible"
            for row in rows:
                sheet.append(row)
            for top, left, bottom, right in merges:
                sheet.merge_cells(None, top, left, bottom, right)
            for row in hidden:
                sheet.row_dimensions[row].hidden = True
            if change:
                change(sheet)
        return self.saved(book)

    def xls(self, sheets, merges=(), hidden=(), hidden_sheets=(), change=None):
        book = xlwt.Workbook()
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            sheet.visibility = int(name in hidden_sheets)
            for r, row in enumerate(rows):
                for c, value in enumerate(row):
                    if value is not None:
                        sheet.write(r, c, value)
            for top, left, bottom, right in merges:
                sheet.merged_ranges.append((top - 1, bottom - 1, left - 1, right - 1))
            for row in hidden:
                sheet.row(row - 1).hidden = True
            if change:
                change(sheet)
        return self.saved(book)

    def ods(self, sheets, merges=(), hidden=(), hidden_sheets=()):
        spans = {
            (top, left): f' table:number-rows-spanned="{bottom - top + 1}"'
            f' table:number-columns-spanned="{right - left + 1}"'
            for top, left, bottom, right in merges
        }
        tables = {}
        for name, rows in sheets.items():
            tables[name] = ""
            for r, row in enumerate(rows, 1):
                cells = [self.ods_cell(v, spans.get((r, c), "")) for c, v in enumerate(row, 1)]
                state = "collapse" if r in hidden else "visible"
                tables[name] += f'<table:table-row table:visibility="{state}">'
                tables[name] += "".join(cells) + "</table:table-row>"
        return self.raw_ods(tables, hidden_sheets)

    def ods_cell(self, value, extra=""):
        if value is None:
            return "<table:table-cell/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).split("\n"))
        return f"<table:table-cell office:value-type={kind}{extra}>{lines}</table:table-cell>"

    def raw_ods(self, tables, hidden_sheets=()):
        spaces = {"fo": "xsl-fo-compatible"} | {n: n for n in ("office", "table", "text", "style")}
        head = " ".join(f'xmlns:{prefix}="{ODF}:{name}:1.0"' for prefix, name in spaces.items())
        styles = {
            "gone": 'table-properties table:display="false"',
            "bold": 'text-properties fo:font-weight="bold"',
            "italic": 'text-properties fo:font-style="italic"',
        }
        body = "".join(
            f"<table:table table:name={quoteattr(name)} "
            f'table:style-name="{"gone" if name in hidden_sheets else "shown"}">'
            f"{rows}</table:table>"
            for name, rows in tables.items()
        )
        content = (
            f"<office:document-content {head}><office:automatic-styles>"
            + "".join(
                f'<style:style style:name="{name}"><style:{style}/></style:style>'
                for name, style in styles.items()
            )
            + f"</office:automatic-styles><office:body><office:spreadsheet>{body}"
            "</office:spreadsheet></office:body></office:document-content>"
        )
        mimetype = "application/vnd.oasis.opendocument.spreadsheet"
        return self.zip({"mimetype": mimetype, "content.xml": content})

    def raw_xlsx(self, rows, strings="", before=""):
        """A workbook whose one sheet has this XML for its rows."""
        parts = self.parts(self.xlsx({"S": []}))
        parts["xl/worksheets/sheet1.xml"] = (
            f'<worksheet xmlns="{MAIN}">{before}<sheetData>{rows}</sheetData></worksheet>'
        )
        parts["xl/sharedStrings.xml"] = f'<sst xmlns="{MAIN}">{strings}</sst>'
        return self.zip(parts)

    def parts(self, data):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def zip(self, parts):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        return packed.getvalue()

    def saved(self, book):
        packed = io.BytesIO()
        book.save(packed)
        return packed.getvalue()


class Read:
    """The tables of one file, in the forms that tests compare."""

    def __init__(self, data, kind="csv", substitutions=None, expected=(), **settings):
        label = f"cards.{kind}"
        source = Source(file=label, **settings)
        self.tables = read_tables(
            data, label, source, substitutions=substitutions or {}, expected=expected
        )
        self.table = self.tables[0]
        self.headers = [column.name for column in self.table.columns]
        self.cells = [cells for table in self.tables for cells, _ in table.rows()]
        self.texts = [[cell.text for cell in cells] for cells in self.cells]
        self.counts = [count for table in self.tables for count in table.counts]
        self.findings = [finding for table in self.tables for finding in table.findings]
        self.codes = [finding.code for finding in self.findings]

    def only(self, code):
        (finding,) = [finding for finding in self.findings if finding.code == code]
        return finding


@pytest.fixture(scope="session")
def make():
    return Make()


@pytest.fixture(scope="session")
def read():
    return Read


@pytest.fixture(scope="session")
def refusal():
    def refusal(data, kind="csv", **settings):
        with pytest.raises(PnpError) as caught:
            Read(data, kind, **settings)
        (finding,) = caught.value.findings
        assert finding.place.file == f"cards.{kind}"
        return finding

    return refusal


def _reader(kind):
    def reader(sheets, layout=None, **settings):
        return Read(Make().file(kind, sheets, **(layout or {})), kind, **settings)

    return reader


@pytest.fixture(params=["csv", "xlsx", "ods", "xls"])
def sheet(request):
    """Reads rows after saving them in each format in turn."""
    return _reader(request.param)


@pytest.fixture(params=["xlsx", "ods", "xls"])
def workbook(request):
    return _reader(request.param)
