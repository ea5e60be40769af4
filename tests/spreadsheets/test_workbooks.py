import datetime
import io

import pytest
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart
from openpyxl.drawing.image import Image as SheetImage
from openpyxl.styles import Font
from PIL import Image

from pnp.spreadsheets.file_types import open_workbook
from pnp.values import BOLD_OFF, BOLD_ON, ITALIC_OFF, ITALIC_ON
from tests.projects import pnp, write

SHEETS = {
    "Empty": [],
    "Set A": [["Name", "Qty"], ["a", 2]],
    "Notes & old": [["Name", "Qty"], ["old", "#REF!"]],
    "Set B": [["Qty", "Name"], [3, "b"]],
}
NAME = '<row r="1"><c r="A1" t="inlineStr"><is><t>Name</t></is></c></row>'
STYLED = f"Gain {BOLD_ON}two{BOLD_OFF} {ITALIC_ON}gold{ITALIC_OFF}"


def ods_column(make, *cells):
    rows = (make.ods_cell("Text"), *cells)
    return make.raw_ods({"S": "".join(f"<table:table-row>{c}</table:table-row>" for c in rows)})


def facts(got):
    return [(row[0].text, row[0].kind, row[0].number) for row in got.cells]


def test_the_first_sheet_with_data_is_read_and_the_others_named(workbook):
    got = workbook(SHEETS)
    assert (got.texts, got.table.place.sheet) == ([["a", "2"]], "Set A")
    assert "not Notes & old or Set B" in got.only("other-sheets").message
    assert workbook(SHEETS, {"hidden_sheets": ["Set A", "Notes & old"]}).texts == [["3", "b"]]
    assert workbook({"Read me": [["Hello"]]} | SHEETS).only("other-sheets").severity == "warning"


@pytest.mark.parametrize("wanted", ["set *", ["SET a", "set b", "Set ?"]])
def test_sheets_are_chosen_by_name_or_pattern(workbook, wanted):
    got = workbook(SHEETS, sheet=wanted)
    assert (got.counts, got.codes) == ([2, 3], [])


def test_a_missing_sheet_gets_its_near_match(make, refusal):
    finding = refusal(make.xlsx(SHEETS), "xlsx", sheet="Notes and old")
    assert finding.code == "missing-sheet"
    assert finding.message.endswith("did you mean Notes & old?")


def test_other_sheets_are_not_parsed(make, read):
    parts = make.parts(make.xlsx(SHEETS))
    parts["xl/worksheets/sheet3.xml"] = b"<not xml"
    assert read(make.zip(parts), "xlsx", sheet="Set B").counts == [3]
    parts = make.parts(make.ods(SHEETS))
    parts["content.xml"] = parts["content.xml"].replace(b">old<", b"><<<")
    assert read(make.zip(parts), "ods", sheet="Set B").counts == [3]


def test_the_same_bytes_are_opened_once(make, read):
    data = make.xlsx(SHEETS)
    open_workbook.cache_clear()
    counts = [read(bytes(bytearray(data)), "xlsx", sheet=s).counts for s in ("Set A", "Set B") * 2]
    assert (counts, open_workbook.cache_info().misses) == ([[2], [3], [2], [3]], 1)


def test_a_merged_value_fills_its_range(workbook):
    rows = [["Name", "Type", "Text"], ["a", "Unit", "x"], ["b", None, "y"], ["c", "Both"], []]
    got = workbook(rows, {"merges": [(2, 2, 3, 2), (4, 2, 5, 3)]})
    assert got.texts == [["a", "Unit", "x"], ["b", "Unit", "y"], ["c", "Both", "Both"]]
    assert (got.cells[1][1].place.cell, got.codes) == ("B2", [])


def test_merged_titles_tiers_and_headings(workbook):
    rows = [["My game"], ["Name", "Cost"], [None, "Gold", "Wood"], ["UNITS"], ["a", 1, 2]]
    got = workbook(rows, {"merges": [(1, 1, 1, 3), (2, 1, 3, 1), (2, 2, 2, 3), (4, 1, 4, 3)]})
    assert (got.headers, got.texts) == (["Name", "Gold", "Wood"], [["a", "1", "2"]])
    assert "row 4 (a heading" in got.only("skipped-rows").message


def test_hidden_rows_are_read_with_a_note(workbook):
    got = workbook([["Name"], ["a"], ["b"]], {"hidden": [3]})
    assert (got.texts, got.only("hidden-rows").place.cell) == ([["a"], ["b"]], "A3")


def test_numbers_read_as_shown(make, read):
    values = [(20 / 3, "0.00"), (0.5, "0%"), (7, "000"), (3.0, "General"), (46024, "d-mmm")]
    expected = [
        ("6.67", "number", pytest.approx(20 / 3)),
        ("50%", "number", 0.5),
        ("007", "number", 7),
        ("3", "number", 3),
        ("2-Jan", "date", None),
    ]

    def xlsx(sheet):
        for row, (value, code) in enumerate(values, 2):
            sheet.cell(row, 1, value).number_format = code

    def xls(sheet):
        for row, (value, code) in enumerate(values, 1):
            sheet.write(row, 0, value, xlwt.easyxf(num_format_str=code))

    assert facts(read(make.file("xlsx", [["Text"]], change=xlsx), "xlsx")) == expected
    assert facts(read(make.file("xls", [["Text"]], change=xls), "xls")) == expected
    stored = [f'"float" office:value="{value}"' for value, _ in values[:4]] + ['"date"']
    cells = [
        f"<table:table-cell office:value-type={kind}><text:p>{shown}</text:p></table:table-cell>"
        for kind, (shown, _, _) in zip(stored, expected, strict=True)
    ]
    assert facts(read(ods_column(make, *cells), "ods")) == expected


def test_dates_and_booleans(make, read):
    got = read(make.file("xlsx", [["Text"], [datetime.date(2026, 1, 2)], [True]]), "xlsx")
    assert facts(got) == [("2026-01-02", "date", None), ("TRUE", "boolean", None)]


def test_xlsx_formulas(make, read):
    cells = [
        "><f>1+3</f><v>4</v>",
        "><f>1+3</f><v/>",
        ' t="str"><f>"a"</f>',
        ' t="e"><f>X</f><v>#REF!</v>',
        ' t="str"><f>""</f><v></v>',
    ]
    rows = "".join(f"<row><c{cell}</c></row>" for cell in cells)
    assert facts(read(make.raw_xlsx(NAME + rows), "xlsx")) == [
        ("4", "number", 4),
        ("=1+3", "unsaved", None),
        ('="a"', "unsaved", None),
        ("#REF!", "error", None),
    ]
    got = read(make.file("xlsx", [["Name", "Qty"], ["a", "=1+1"]]), "xlsx")
    assert got.only("unsaved-formula").place.cell == "B2"


def test_zeros_saved_by_a_program_that_cannot_calculate(make, read):
    parts = make.parts(make.raw_xlsx(NAME + "<row><c><f>1+3</f><v>0</v></c></row>"))
    assert read(make.zip(parts), "xlsx").cells[0][0].kind == "unsaved"
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b'fullCalcOnLoad="1"', b"")
    assert read(make.zip(parts), "xlsx").cells[0][0].number == 0


def test_ods_formulas_comments_and_spaces(make, read):
    cell = '<table:table-cell table:formula="of:=X"{}</table:table-cell>'.format
    comment = "<office:annotation><text:p>Mend</text:p></office:annotation>"
    data = ods_column(
        make,
        cell(' office:value-type="float" office:value="4"><text:p>4</text:p>'),
        cell(">"),
        cell(' office:value-type="string" office:string-value=""><text:p>#REF!</text:p>'),
        cell("><text:p/>"),
        cell(f'>{comment}<text:p>a<text:s text:c="2"/>b</text:p><text:p>c</text:p>'),
    )
    assert facts(read(data, "ods")) == [
        ("4", "number", 4),
        ("=X", "unsaved", None),
        ("#REF!", "error", None),
        ("a  b\nc", "text", None),
    ]


def test_xls_errors_and_what_it_hides(make, read):
    def change(sheet):
        sheet.row(1).set_cell_error(0, "#REF!")
        sheet.write(2, 0, xlwt.Formula("1+3"))

    got = read(make.file("xls", [["Text"]], change=change), "xls")
    assert facts(got) == [("#REF!", "error", None)]
    assert got.only("empty-formula").place.cell == "A3"


def test_bold_and_italic_inside_a_cell(make, read):
    bold, italic = TextBlock(InlineFont(b=True), "two"), TextBlock(InlineFont(i=True), "gold ")
    runs = [" Gain ", ("two", xlwt.easyfont("bold on")), " ", ("gold", xlwt.easyfont("italic on"))]
    span = '<text:span text:style-name="{}">{}</text:span>'.format
    paragraph = f"<text:p>Gain {span('bold', 'two')} {span('italic', 'gold')}</text:p>"
    files = {
        "xlsx": make.file("xlsx", [["Text"], [CellRichText(" Gain ", bold, " ", italic)]]),
        "xls": make.file("xls", [["Text"]], change=lambda s: s.write_rich_text(1, 0, runs)),
        "ods": ods_column(make, f"<table:table-cell>{paragraph}</table:table-cell>"),
    }
    for kind, data in files.items():
        cell = read(data, kind).cells[0][0]
        assert (cell.text, cell.styled) == ("Gain two gold", STYLED)
        cell = read(data, kind, substitutions={"gold": "{g}", "n t": "N T"}).cells[0][0]
        assert cell.text == "GaiN Two {g}"
        assert cell.styled.endswith(f"wo{BOLD_OFF} {ITALIC_ON}{{g}}{ITALIC_OFF}")


def test_a_first_run_has_the_cells_font_but_a_bold_cell_is_plain(make, read):
    def embolden(sheet):
        sheet["A2"].font = sheet["A3"].font = Font(b=True)

    rows = [["Text"], [CellRichText("Flying.", TextBlock(InlineFont(sz=11), " Draw"))], ["All"]]
    got = read(make.file("xlsx", rows, change=embolden), "xlsx")
    assert [row[0].styled for row in got.cells] == [f"{BOLD_ON}Flying.{BOLD_OFF} Draw", None]


def test_shared_strings_with_escapes_and_phonetic_guides(make, read):
    strings = "<si><t>a_x000D_\nb _x005F_x000D_</t></si><si><t>火</t><rPh><t>ヒ</t></rPh></si>"
    rows = "".join(f'<row><c t="s"><v>{index}</v></c></row>' for index in (0, 1))
    assert read(make.raw_xlsx(NAME + rows, strings), "xlsx").texts == [["a\nb _x000D_"], ["火"]]


@pytest.mark.parametrize("size", ["A1", "A1:AMJ1048576"])
def test_a_declared_size_is_ignored(make, read, size):
    empty = "".join(f'<row r="{n}"><c r="A{n}" s="0"/></row>' for n in range(2, 60_000))
    last = '<row r="1048576"><c r="A1048576"><v>1</v></c><c r="AMJ1048576" s="0"/></row>'
    got = read(make.raw_xlsx(NAME + empty + last, before=f'<dimension ref="{size}"/>'), "xlsx")
    assert (got.texts, got.cells[0][0].place.cell) == ([["1"]], "A1048576")


def test_cells_placed_by_counting_from_an_empty_one(make, read):
    data = make.raw_xlsx('<row r="2"/><row><c r="B3"/><c><v>1</v></c></row>')
    assert read(data, "xlsx", header="none").cells[0][0].place.cell == "C3"


def test_ods_repeats(make, read):
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'.format
    blank = '<table:table-cell table:number-columns-repeated="1024"/>'
    twice = make.ods_cell(7, ' table:number-columns-repeated="2"')
    data = make.raw_ods({"S": row(1_000_000, blank) + row(2, twice + blank)})
    got = read(data, "ods", header="none")
    assert (got.texts, got.cells[1][1].place.cell) == ([["7", "7"]] * 2, "B1000002")


def test_macros_chart_sheets_and_strict_files(make, read):
    def chart(sheet):
        sheet.parent.create_chartsheet("Chart", 0).add_chart(BarChart())

    parts = make.parts(make.file("xlsx", [["Name"], ["a"]], change=chart))
    for old, new in (
        (b"openxmlformats-officedocument.spreadsheetml.sheet.main",
         b"ms-excel.sheet.macroEnabled.main"),
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"),
        (b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"),
    ):  # fmt: skip
        parts = {name: part.replace(old, new) for name, part in parts.items()}
        got = read(make.zip(parts), "xlsm")
        assert (got.texts, got.codes) == ([["a"]], [])


@pytest.mark.parametrize("kind", ["csv", "xlsx", "ods", "xls"])
def test_rows_without_a_header_keep_their_cells(make, read, kind):
    rows = read(make.file(kind, [[4, "Scout"], [], [None, "Wall"]]), kind, header="none").cells
    assert [[cell.text for cell in row] for row in rows] == [["4", "Scout"], ["", "Wall"]]
    assert (rows[0][0].number, rows[1][1].place.cell) == (4, "B3")


def test_the_strings_are_found_whatever_their_part_is_called(make, read):
    parts = make.parts(make.xlsx({"S": [["Name"], ["Ant"]]}))
    parts["xl/worksheets/sheet1.xml"] = make.parts(
        make.raw_xlsx(
            '<row r="1"><c r="A1" t="s"><v>0</v></c></row>'
            '<row r="2"><c r="A2" t="s"><v>1</v></c></row>'
        )
    )["xl/worksheets/sheet1.xml"]
    parts.pop("xl/sharedStrings.xml", None)
    parts["xl/words.xml"] = "<sst><si><t>Name</t></si><si><t>Bee</t></si></sst>"
    links = "xl/_rels/workbook.xml.rels"
    link = b'<Relationship Id="w" Type="x/sharedStrings" Target="words.xml"/><Relationship '
    parts[links] = parts[links].replace(b"<Relationship ", link, 1)
    assert read(make.zip(parts), "xlsx").texts == [["Bee"]]


@pytest.mark.parametrize(
    "cell",
    [
        '<c r="B2" t="e" vm="1"><v>#VALUE!</v></c>',
        '<c r="B2" t="str"><f>IFERROR(IMAGE(C2),"")</f><v></v></c>',
        '<c r="B2" t="str"><f>IF(C2="","",_xlfn.IMAGE(C2))</f><v></v></c>',
        '<c r="B2" t="str"><f>_xlfn.IMAGE("ant.png")</f><v></v></c>',
        '<c r="B2" t="str"><f>_xlfn.DISPIMG("ID_1",1)</f><v>=DISPIMG("ID_1",1)</v></c>',
    ],
)
def test_a_picture_in_a_cell_is_named_as_the_cause(make, tmp_path, cell):
    text = '<c r="{}" t="inlineStr"><is><t>{}</t></is></c>'.format
    rows = f'<row r="1">{text("A1", "Name")}{text("B1", "Art")}</row>'
    rows += f'<row r="2">{text("A2", "Ant")}{cell}</row>'
    write(tmp_path, {"cards.xlsx": make.raw_xlsx(rows)})
    findings = pnp("list", tmp_path / "cards.xlsx", "--json").data["findings"]
    assert [(f["cell"], "picture placed in the cell" in f["message"]) for f in findings] == [
        ("B2", True)
    ]


def test_a_formula_that_chose_text_over_a_picture_is_text(make, read):
    rows = '<row r="1"><c r="A1" t="inlineStr"><is><t>Name</t></is></c></row>'
    rows += '<row r="2"><c r="A2" t="str"><f>IFERROR(IMAGE(C2),"Ant")</f><v>Ant</v></c></row>'
    assert read(make.raw_xlsx(rows), "xlsx").texts == [["Ant"]]


def test_pictures_that_lie_on_a_sheet_get_a_note(make, read):
    Image.new("RGB", (4, 4)).save(picture := io.BytesIO(), "png")
    data = make.xlsx(
        {"S": [["Name", "Qty"], ["Ant", 1]]},
        change=lambda sheet: sheet.add_image(SheetImage(picture), "C2"),
    )
    assert read(data, "xlsx").codes == ["floating-pictures"]


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ('"Type: "@', "Type: fire"),
        ('@" mana"', "fire mana"),
        ('0;-0;0;"["@"]"', "[fire]"),
        ("@", "fire"),
        ('0" gold"', "fire"),
        ('_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)', "fire"),
    ],
)
def test_text_is_shown_through_its_format(make, read, code, shown):
    def in_xlsx(sheet):
        sheet["B2"].number_format = code

    def in_xls(sheet):
        sheet.write(1, 1, "fire", xlwt.easyxf(num_format_str=code))

    xlsx = make.xlsx({"S": [["Name", "Type"], ["Ant", "fire"]]}, change=in_xlsx)
    xls = make.xls({"S": [["Name", "Type"], ["Ant"]]}, change=in_xls)
    assert read(xlsx, "xlsx").texts == read(xls, "xls").texts == [["Ant", shown]]


@pytest.mark.parametrize(("rows", "columns"), [(20_001, 1), (2_001, 100)])
def test_an_ods_past_the_limits_is_refused_unparsed(make, refusal, rows, columns):
    row = f"<table:table-row>{make.ods_cell('a') * columns}</table:table-row>"
    assert refusal(make.raw_ods({"S": "<not xml>" + row * rows}), "ods").code == "too-large"
