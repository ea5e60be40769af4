import struct

import pytest

from pnp.spreadsheets import limits

ROWS = [["Name", "Qty"], ["a", 2]]
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
ODS_ROW = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'.format


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
@pytest.mark.parametrize("share", [0.02, 0.3, 0.9])
def test_a_truncated_workbook(make, refusal, kind, share):
    data = make.file(kind, ROWS)
    assert refusal(data[: int(len(data) * share)], kind).code == "damaged-file"


@pytest.mark.parametrize("kind", ["csv", "xlsx", "ods", "xls"])
def test_an_empty_file(make, refusal, kind):
    assert refusal(b"", kind).code == "empty-file"
    assert refusal(make.file(kind, [[" ", None]]), kind).code == "empty-file"


def test_passwords(make, refusal):
    wrapped = COMPOUND + "EncryptedPackage".encode("utf-16-le")
    manifest = {"META-INF/manifest.xml": "<manifest:encryption-data/>", "content.xml": b"\x8f\x01"}
    # In xls, a FILEPASS record stands where the record after the first would be.
    old = make.file("xls", ROWS).replace(b"\xe1\x00\x02\x00", b"\x2f\x00\x02\x00", 1)
    for data, kind in ((wrapped, "xlsx"), (make.zip(manifest), "ods"), (old, "xls")):
        assert refusal(data, kind).code == "password-protected"


@pytest.mark.parametrize(("kind", "name"), [("xlsx", "csv"), ("ods", "xlsx"), ("xlsx", "xls")])
def test_a_misnamed_workbook_is_read_with_a_warning(make, read, kind, name):
    got = read(make.file(kind, ROWS), name)
    assert got.counts == [2]
    assert got.only("misnamed-file").message.endswith(f"rename it to .{kind}")


def test_other_files_under_a_spreadsheets_name(make, refusal):
    assert "rename it to .csv" in refusal(b"Name,Qty\na,2", "xlsx").message
    assert "a web page" in refusal(b"<!DOCTYPE html><html>Sign in", "csv").message
    assert "a PDF" in refusal(b"%PDF-1.7", "xlsx").message
    assert "a Word document" in refusal(make.zip({"word/document.xml": ""}), "xlsx").message
    assert refusal(bytes(range(256)), "csv").code == "unreadable-file"


def test_xml_entities_are_refused(make, refusal):
    parts = make.parts(make.file("ods", ROWS))
    parts["content.xml"] = b'<!DOCTYPE d [<!ENTITY a "aaaa">]>' + parts["content.xml"]
    assert refusal(make.zip(parts), "ods").code == "damaged-file"


@pytest.mark.parametrize(
    ("rows", "columns", "what"),
    [
        (limits.MAX_ROWS + 1, 1, "rows"),
        (1, limits.MAX_COLUMNS + 1, "columns"),
        (limits.MAX_CELLS // 500 + 1, 500, "cells"),
    ],
)
def test_too_much_to_read(make, refusal, rows, columns, what):
    cell = make.ods_cell(1, f' table:number-columns-repeated="{columns}"')
    files = {
        "csv": (b"1," * columns + b"\n") * rows,
        "xlsx": make.raw_xlsx(f"<row>{'<c><v>1</v></c>' * columns}</row>" * rows),
        "ods": make.raw_ods({"S": ODS_ROW(rows, cell)}),
    }
    for kind, data in files.items():
        finding = refusal(data, kind)
        assert finding.code == "too-large"
        assert f" {what} " in finding.message


def test_few_cells_spread_over_a_huge_table(make, refusal):
    rows = [[f"h{column}" for column in range(1000)], *[["x"]] * 600]
    assert refusal(make.file("csv", rows)).code == "too-large"


def test_a_cell_that_is_too_long(make, refusal):
    cell = '<table:table-cell><text:p>a<text:s text:c="9000000000"/></text:p></table:table-cell>'
    assert refusal(make.raw_ods({"S": ODS_ROW(1, cell)}), "ods").code == "too-large"
    assert refusal(b"a" * (limits.MAX_CHARACTERS + 1)).code == "too-large"


def test_a_merge_over_the_whole_sheet_makes_no_cards(make, read):
    data = make.file("ods", ROWS, merges=[(2, 2, 1_048_576, 1024)])
    assert read(data, "ods").texts == [["a", "2"]]


def test_empty_ods_rows_and_cells_keep_their_places_and_count_toward_no_limit(make, read):
    ruled = '<table:table-cell table:style-name="bold"/>'
    gap = ruled * 2 + '<table:table-cell table:number-columns-repeated="3"/>' + ruled
    empty = f"<table:table-row>{ruled * 2}</table:table-row>" * limits.MAX_ROWS + ODS_ROW(5, gap)
    header, card = (ODS_ROW(1, gap + "".join(map(make.ods_cell, row)) + gap) for row in ROWS)
    got = read(make.raw_ods({"S": header + empty + card + empty}), "ods")
    assert got.texts == [["a", "2"]]
    assert got.cells[0][0].place.cell == f"G{limits.MAX_ROWS + 7}"


def test_the_unpacked_size(make, refusal):
    def declaring(size):
        data = bytearray(make.file("ods", ROWS))
        struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, size)
        return bytes(data)

    assert "over 200 MB" in refusal(declaring(limits.MAX_BYTES + 1), "ods").message
    assert refusal(declaring(100), "ods").code == "damaged-file"
    assert "over 50 MB" in refusal(b"a" * (limits.MAX_TEXT_BYTES + 1)).message
