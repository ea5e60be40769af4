import io
import shutil
import subprocess
import zipfile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.drawing.image import Image as SheetImage
from openpyxl.styles import Font
from PIL import Image

from pnp.editing.csv_cells import set_csv_cells
from pnp.editing.stale_formulas import CellBlock, find_stale
from pnp.editing.workbook_cells import set_workbook_cells
from pnp.findings import InputError
from tests.projects import pnp

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="no LibreOffice on PATH")


def workbook():
    book = Workbook()
    sheet = book.active
    sheet.title = "Cards"
    for row in ["Name", "Cost", "Twice"], ["Wolf", 2, "=B2*2"], ["Bear", 3, "=B3*2"]:
        sheet.append(row)
    sheet["B2"].font = Font(bold=True)
    chart = BarChart()
    chart.add_data(Reference(sheet, 2, 1, 2, 3), titles_from_data=True)
    sheet.add_chart(chart, "F2")
    Image.new("RGB", (9, 9), "red").save(picture := io.BytesIO(), "PNG")
    notes = book.create_sheet("My sums")
    notes.add_image(SheetImage(picture), "C3")
    notes["A1"] = "=SUM(Cards!C:C)"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def through_libreoffice(folder, data):
    (folder / "in").mkdir(exist_ok=True)
    (folder / "in" / "cards.xlsx").write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder]
    subprocess.run([*command, folder / "in" / "cards.xlsx"], check=True, capture_output=True)
    return (folder / "cards.xlsx").read_bytes()


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_only_the_edited_sheet_changes_and_text_stays_text():
    before = workbook()
    after = set_workbook_cells(before, "Cards", {(2, 0): "=1+1 <b> & _x0041_", (2, 1): "7"})
    changed = {name for name, data in parts(after).items() if parts(before)[name] != data}
    assert changed <= {"xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml", "xl/workbook.xml"}
    sheet = load_workbook(io.BytesIO(after))["Cards"]
    assert (sheet["A2"].data_type, sheet["B2"].value, sheet["B2"].font.bold) == ("s", 7, True)
    assert sheet["A2"].value.startswith("=1+1 <b> & ")


def test_a_formula_is_not_overwritten():
    with pytest.raises(InputError, match="Cards!C2 holds a formula"):
        set_workbook_cells(workbook(), "Cards", {(2, 2): "5"})


@needs_libreoffice
def test_an_edited_workbook_opens_whole_and_no_stale_value_prints(tmp_path):
    saved = through_libreoffice(tmp_path, workbook())
    edited = set_workbook_cells(saved, "Cards", {(2, 1): "10"})
    values = load_workbook(io.BytesIO(edited), data_only=True)
    assert [values["Cards"]["C2"].value, values["Cards"]["C3"].value] == [None, 6]
    assert values["My sums"]["A1"].value is None
    (tmp_path / "edited.xlsx").write_bytes(edited)
    found = pnp("list", tmp_path / "edited.xlsx", "--sheet", "Cards", "--json").data["findings"]
    assert [(f["code"], f["cell"]) for f in found] == [("unsaved-formula", "C2")]

    edited = set_workbook_cells(edited, "Cards", {(4, 0): "Elk", (4, 1): "4", (4, 2): ""}, 3)
    reopened = through_libreoffice(tmp_path, edited)
    values, formulas = (
        load_workbook(io.BytesIO(reopened), data_only=only) for only in (True, False)
    )
    assert [cell.value for cell in values["Cards"]["C"]] == ["Twice", 20, 6, 8]
    assert (values["My sums"]["A1"].value, formulas["Cards"]["C4"].value) == (34, "=B4*2")
    assert b"barChart" in parts(reopened)["xl/charts/chart1.xml"]
    assert any(name.startswith("xl/media/") for name in parts(reopened))


@pytest.mark.parametrize(
    ("formula", "is_stale"),
    [
        *(
            (f, True)
            for f in ("$B$2", "SUM(A1:C9)", "SUM(2:2)", "'it''s'!B2", "Rate*2", 'INDIRECT("x")')
        ),
        *((f, False) for f in ("B3", 'Other!B2&"B2"', "SUM(C:D)")),
    ],
)
def test_which_formulas_follow_from_a_cell(formula, is_stale):
    first, second = (CellBlock.parse("it's", cell) for cell in ("Z50", "Z60"))
    stale = find_stale({first: formula, second: "Z50+1"}, [CellBlock.parse("it's", "B2")])
    assert stale == ({first, second} if is_stale else set())


@pytest.mark.parametrize(
    ("before", "values", "after"),
    [
        ('a;b\r\n"x\r\ny";"2"\r\n\r\nz; 3', {(4, 1): "p;q"}, 'a;b\r\n"x\r\ny";"2"\r\n\r\nz;"p;q"'),
        ('\ufeffsep=;\na;b\n"x";1\n', {(2, 0): 'é"'}, '\ufeffsep=;\na;b\n"é""";1\n'),
        ("a;b\nx;1", {(3, 0): "y", (3, 1): "2"}, "a;b\nx;1\ny;2\n"),
        ("a;b\nx;1\n", {(3, 0): "y"}, "a;b\nx;1\ny;\n"),
        ("sep=;;;\na;b\nx;1\ny;2\n", {(3, 1): "7"}, "sep=;;;\na;b\nx;1\ny;7\n"),
        ("a;b\nx;1\n", {(2, 0): "Café"}, "\ufeffa;b\nCafé;1\n"),
        ("Title\na;b\nx;1\n", {(2, 2): "c"}, "Title\na;b;c\nx;1;\n"),
    ],
)
def test_a_csv_keeps_all_but_its_cell(before, values, after):
    assert set_csv_cells(before.encode(), values, ";", None) == after.encode()


def test_a_csv_keeps_its_encoding():
    data = "a,b\nGröße,1\n".encode("cp1252")
    assert set_csv_cells(data, {(2, 1): "é"}, ",", "cp1252") == "a,b\nGröße,é\n".encode("cp1252")
    with pytest.raises(InputError, match="CSV UTF-8"):
        set_csv_cells(data, {(2, 1): "猫"}, ",", "cp1252")


def test_a_csv_in_utf_32_stays_readable():
    edited = set_csv_cells("a,b\nx,1\n".encode("utf-32"), {(2, 1): "2"}, ",", None)
    assert edited.decode("utf-32") == "a,b\nx,2\n"
