"""Changing cells of a csv file, and nothing else in it."""

import codecs
import re
from collections.abc import Mapping

from pnp.findings import InputError
from pnp.spreadsheets.encoding import decode

# By row from 1 and column from 0. None copies the cell of the row that a new row is like.
CellValues = Mapping[tuple[int, int], str | None]

_LINE_END = r"\r\r\n|\r\n|\r|\n"
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",  # before UTF-16's mark, which it starts with
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def _split_rows(text: str, delimiter: str) -> list[list[str]]:
    """Split the text into rows of cells as they are written, each followed by its line end."""
    mark = re.escape(delimiter)
    cell = re.compile(
        rf'( *"(?:[^"]++|"")*+" *(?={mark}|[\r\n]|\Z)|[^{mark}\r\n]*)({mark}|{_LINE_END}|\Z)'
    )
    rows: list[list[str]] = [[]]
    for found in cell.finditer(text):
        rows[-1].append(found[1])
        if found[2] != delimiter:
            rows[-1].append(found[2])
            if not found[2]:
                break
            rows.append([])
    return rows


def _quote(value: str, delimiter: str, was: str) -> str:
    if re.search(rf'["\r\n{re.escape(delimiter)}]', value) or was.startswith('"'):
        return '"' + value.replace('"', '""') + '"'
    return value


def set_csv_cells(
    data: bytes,
    values: CellValues,
    delimiter: str,
    encoding: str | None,
    like_row: int | None = None,
) -> bytes:
    """Give the file with these cells set, in its own encoding and line ends."""
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    named, encoding = encoding, _MARKS.get(mark) or decode(data, encoding).encoding
    text = data[len(mark) :].decode(encoding, "surrogateescape")
    if encoding == "ascii" and not named and not "".join(filter(None, values.values())).isascii():
        mark, encoding = codecs.BOM_UTF8, "utf-8"  # Excel reads UTF-8 only with the mark
    head = re.match(rf"(?i)(?:\"?sep=[^\"\r\n]\"?[,;\t ]*(?:{_LINE_END}))?", text)
    assert head
    rows = _split_rows(text[head.end() :], delimiter)
    line_end, width = rows[0][-1] or "\n", max(map(len, rows)) - 1
    for (number, column), value in sorted(values.items()):
        while len(rows) < number:
            rows[-1][-1] = rows[-1][-1] or line_end
            rows.append(["", ""])
        row = rows[number - 1]
        if row == ["", ""]:
            row[:] = [*[""] * width, line_end]
        if column >= width:  # a new column: rows that were full stay full
            for other in (other for other in rows if len(other) == width + 1 and any(other[:-1])):
                other[-1:-1] = [""] * (column + 1 - width)
            width = column + 1
        row[-1:-1] = [""] * (column + 2 - len(row))
        if value is not None:
            row[column] = _quote(value, delimiter, row[column])
        elif like_row and column < len(like := rows[like_row - 1][:-1]):
            row[column] = like[column]
    text = head[0] + "".join(delimiter.join(row[:-1]) + row[-1] for row in rows)
    return _encode(text, mark, encoding, named)


def _encode(text: str, mark: bytes, encoding: str, named: str | None) -> bytes:
    """Encode the text, if it will be read back the same."""
    try:
        data = mark + text.encode(encoding, "surrogateescape")
    except UnicodeEncodeError as failure:
        letter = failure.object[failure.start]
        message = f"a file in {encoding} can't hold {letter!r}; save it as CSV UTF-8 first"
        raise InputError("bad-encoding", message) from None
    if not mark and decode(data, named).text != text:
        message = "this file would then be taken for another encoding; save it as CSV UTF-8 first"
        raise InputError("bad-encoding", message)
    return data
