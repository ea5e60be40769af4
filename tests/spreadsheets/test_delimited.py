import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.findings import PnpError

ROWS = [["Name", "Text"], ["Épée", 'Hit; then, "run"\nfar | wide'], ["Imp", "a, b, c"]]
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def written(rows, delimiter=",", end="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\r\n").writerows(rows)
    return text.getvalue().replace("\r\n", end)


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("end", ["\r\n", "\n", "\r"])
def test_delimiters_marks_and_line_ends(read, delimiter, encoding, end):
    got = read(written(ROWS, delimiter, end).encode(encoding))
    assert ([got.headers, *got.texts], got.codes) == (ROWS, [])
    assert (got.cells[1][1].place.cell, got.cells[1][1].place.line) == ("B3", 4)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("sep=;\nName;Text, long\na;b, c\n", [["a", "b, c"]]),
        ("Name\nIMP I\nIMP II; or not\nIMP III\n", [["IMP I"], ["IMP II; or not"], ["IMP III"]]),
        ("Name;Cost\na;1,5\nb;2,5\n", [["a", "1,5"], ["b", "2,5"]]),
        ("Name,Tags\na,x;y\nb,x;z\nc,y;z", [["a", "x;y"], ["b", "x;z"], ["c", "y;z"]]),
        ('Name, Text\na, "b, c" \n', [["a", "b, c"]]),
        ('Name\tText\na\t"Run," I said\nb\t6"\n', [["a", '"Run," I said'], ["b", '6"']]),
        ("Name,Text,,\na\nb,c,,,,\n,,,\n", [["a", ""], ["b", "c"]]),
        ("```csv\nName,Text\na,b\n```\n", [["a", "b"]]),
    ],
)  # fmt: skip
def test_files_typed_by_hand(read, text, rows):
    got = read(text.encode())
    assert (got.texts, got.codes) == (rows, [])


def test_a_sep_line_is_a_line_but_no_row(read):
    place = read(b"sep=;\nName;Text\n\na;b").cells[0][1].place
    assert (place.cell, place.line) == ("B3", 4)


def test_a_delimiter_can_be_given(read):
    assert read(b"Name:Text\na:b,c", delimiter=":").texts == [["a", "b,c"]]
    assert read(b"Name\nb,c", delimiter="tab").texts == [["b,c"]]


def test_an_unclosed_quote_swallows_no_cards(read):
    got = read(b'Name,Text\na,"Hello\nb,"Bye"\n')
    finding = got.only("unclosed-quote")
    assert (len(got.texts), finding.severity, finding.place.cell) == (2, "error", "B2")


def test_rows_longer_or_shorter_than_the_rest(read):
    assert read(b"Name,Text\na,Draw, then discard\nb,c\n").only("long-row").place.cell == "C2"
    assert read(b"Name,Qty,Text\na,2,x\nb,1").codes == ["short-row"]


@pytest.mark.parametrize(
    ("text", "number"),
    [("1,5", 1.5), ("1.5", 1.5), ("1.234,5", 1234.5), ("1 200", 1200), ("12,5 %", 0.125),
     ("１２", 12), ("0,125", 0.125), ("-$2", -2), ("3 €", 3), ("1,2,3", None), ("2²", None),
     ("1/2", None), ("inf", None), ("1e999", None), ("−3", -3)],
)  # fmt: skip
def test_numerals(read, text, number):
    got = read(f"Name;Cost\na;{text}\n".encode())
    assert (got.texts[0][1], got.cells[0][1].number, got.codes) == (text, number, [])


def test_a_numeral_that_could_be_either(read):
    assert read(b"Name;Cost\na;1,250\nb;0,5").cells[0][1].number == 1.25
    assert read(b"Name;Cost\na;1,250\nb;0.5").cells[0][1].number == 1250
    assert "--decimal comma" in read(b"Name;Cost\na;1,250").only("ambiguous-number").message
    got = read(b"Name;Cost\na;1,250", decimal="point")
    assert (got.cells[0][1].number, got.codes) == (1250, [])


def test_what_excel_leaves_in_a_csv(read):
    got = read(b"Text\n02-Jan\n#REF!\n#1 fan\n")
    assert [row[0].kind for row in got.cells] == ["date", "error", "text"]


_WORD = st.text('ab ,;"\n\t', max_size=6).map(lambda text: f"x{text}y")


@seeded
@given(st.lists(st.tuples(_WORD, _WORD, _WORD), max_size=5), st.sampled_from(",;\t"))
def test_whatever_csv_writes_is_read_back(read, rows, delimiter):
    rows = [("A", "B", "C"), *rows]
    got = read(written(rows, delimiter).encode(), header="none")
    assert list(map(tuple, got.texts)) == rows


_PIECES = [b",", b";", b'"', b"\n", b"\r", b" ", b"Name", b"Qty", b"1", b"Total", b"\xe9", b"\0"]


@seeded
@given(st.lists(st.sampled_from(_PIECES), max_size=30).map(b"".join) | st.binary(max_size=60))
def test_any_bytes_give_a_table_or_a_plain_message(read, data):
    try:
        got = read(data)
    except PnpError as failure:
        assert failure.findings[0].code != "damaged-file" or data.startswith((b"PK", b"\xd0\xcf"))
    else:
        assert len(got.counts) == len(got.texts)
