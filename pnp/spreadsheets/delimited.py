"""Read csv and tsv. pandas parses the cells; a scan first finds lines, widths and stray quotes."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from io import StringIO
from itertools import islice
from typing import NamedTuple

import pandas as pd

from pnp.findings import InputError, Place, make_finding
from pnp.spreadsheets.cell_text import text_value
from pnp.spreadsheets.encoding import decode
from pnp.spreadsheets.grid import CellValue, SheetGrid
from pnp.spreadsheets.limits import MAX_CELLS, MAX_ROWS, MAX_TEXT_BYTES, check_bytes, check_size
from pnp.spreadsheets.source import Source, describe_setting

_DELIMITERS = "\t;,|"  # in order of preference, where two fit equally well
_SEP_LINE = re.compile(r'"?sep=([ -~\t])"?[,;\t ]*(?:\n|\Z)', re.IGNORECASE)
_CONTROLS = re.compile("[\0-\x08\x0e-\x19\x1c-\x1e]")
# What Excel writes for 1/2 once it has taken it for a date.
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = re.compile(rf"\d\d?-{_MONTH}|{_MONTH}-\d\d")
_FENCE = re.compile("```[a-z]*")  # around a table that was copied from a chat or a wiki
_SAMPLE_ROWS = 200  # rows


class _CsvRecord(NamedTuple):
    """One row of the file, with its row number and the line that it starts on."""

    row: int
    line: int
    text: str


class _CsvSyntax(NamedTuple):
    """Patterns for one row after any empty lines, and for a cell that opens a quote."""

    record: re.Pattern[str]
    quoted: re.Pattern[str]


@cache
def _compile_syntax(delimiter: str) -> _CsvSyntax:
    mark = re.escape(delimiter)
    pad = "" if delimiter == " " else " *+"
    quoted = rf'"(?:[^"]++|"")*+"(?={pad}(?:{mark}|\n|\Z))'
    row = rf'(?:{pad}{quoted})?+(?:[^"\n]*{mark}{pad}{quoted}|[^"\n]++|")*+'
    return _CsvSyntax(
        re.compile(rf"((?:[{mark} \t\n]*\n)?+)({row})\n?"),
        re.compile(rf'(?<![^{mark}]){pad}(?:({quoted})|("[^{mark}]*))'),
    )


def fill_from_text(data: bytes, source: Source, grid: SheetGrid) -> None:
    """Read a csv or tsv file into the grid."""
    check_bytes(len(data), MAX_TEXT_BYTES, "the file")
    text = _decode_text(data, source, grid)
    declared = _SEP_LINE.match(text)
    if declared and declared[1] != '"':
        text = text[declared.end() :]
    else:
        declared = None
    delimiter = source.delimiter or (declared[1] if declared else _detect_delimiter(text))
    grid.delimiter = delimiter
    records = list(islice(_split_records(text, delimiter, 2 if declared else 1), MAX_ROWS + 1))
    _check_extent(records, delimiter)
    grid.lines = {record.row: record.line for record in records}
    lines = [_normalize_record(record, delimiter, grid) for record in records]
    width = max((used for _, used in lines), default=0)
    check_size(columns=width // 10, cells=len(lines) * width // 8)
    if lines:
        _put_cells([line for line, _ in lines], width, delimiter, grid)
    *others, last = list(grid.widths.values()) or [0]
    if len(others) > 1 and last < min(others) == max(others) and not text.endswith("\n"):
        message = "the file ends in the middle of this row; check that it was not cut short"
        grid.findings.append(
            make_finding("short-row", message, grid.place_at(records[-1].row, last))
        )


def _check_extent(records: list[_CsvRecord], delimiter: str) -> None:
    check_size(rows=len(records))
    marks = sum(record.text.rstrip(delimiter).count(delimiter) for record in records)
    # Empty cells cost little, but not nothing.
    check_size(cells=marks // 8)
    if marks > MAX_CELLS:
        mark = re.escape(delimiter)
        filled = re.compile(rf'"(?:[^"]++|"")*+"|[^{mark}\s][^{mark}]*+')
        cells = (cell for record in records for cell in filled.finditer(record.text))
        check_size(cells=sum(1 for _ in islice(cells, MAX_CELLS + 1)))


def _put_cells(lines: list[str], width: int, delimiter: str, grid: SheetGrid) -> None:
    frame = pd.read_csv(
        StringIO("\n".join(lines) + "\n"),
        sep=delimiter,
        header=None,
        names=range(width),
        dtype=object,
        na_filter=False,
        skip_blank_lines=False,
        engine="c",
        low_memory=False,
    )
    texts = frame.to_numpy()
    filled = texts != ""
    check_size(columns=int(filled.any(axis=0).sum()), cells=int(filled.sum()))
    rows, value_of = list(grid.lines), cache(_parse_value)
    down, across = filled.nonzero()
    for row, column, text in zip(down.tolist(), across.tolist(), texts[filled], strict=True):
        if value := value_of(text):
            grid.put(rows[row], column + 1, value)


def _parse_value(text: str) -> CellValue | None:
    value = text_value(text)
    return CellValue(value.text, "date") if value and _DATE.fullmatch(value.text) else value


def _decode_text(data: bytes, source: Source, grid: SheetGrid) -> str:
    """The file's text with one kind of line end. A doubt about its encoding is a finding."""
    decoded = decode(data, source.encoding)
    head = decoded.text[:4096]
    if len(_CONTROLS.findall(head)) > max(len(head) / 50, 2):
        raise InputError(
            "unreadable-file", "this is neither text nor a workbook; save it as xlsx, ods or csv"
        )
    if decoded.is_guess and not source.encoding:
        setting = describe_setting("encoding", decoded.encoding)
        message = (
            f"{decoded.describe_guess()}; save it as CSV UTF-8, "
            f"or name the right one with {setting}"
        )
        place = Place(grid.place.file, line=decoded.find_sample()[1])
        grid.findings.append(make_finding("guessed-encoding", message, place))
    elif source.encoding and decoded.detected == "utf-8":
        word, line = decoded.find_sample()
        if word.encode("utf-8") not in data:
            message = (
                f"read as {decoded.encoding}, which gives {word!r}, but the file looks like UTF-8; "
                "if it was saved anew, remove the encoding setting"
            )
            place = Place(grid.place.file, line=line)
            grid.findings.append(make_finding("doubtful-encoding", message, place))
    text = decoded.text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "").replace("\ufeff", "").removesuffix("\x1a")


def _split_records(text: str, delimiter: str, line: int = 1) -> Iterator[_CsvRecord]:
    """The rows that aren't empty, numbered as a spreadsheet would show them."""
    row = 1
    for match in _compile_syntax(delimiter).record.finditer(text):
        skipped = match[1].count("\n")
        row, line = row + skipped, line + skipped
        if match[2].strip(delimiter + " \t") and not _FENCE.fullmatch(match[2]):
            yield _CsvRecord(row, line, match[2])
        row, line = row + 1, line + 1 + match[2].count("\n")


def _normalize_record(record: _CsvRecord, delimiter: str, grid: SheetGrid) -> tuple[str, int]:
    """The row with its quotes made regular and no empty cells at its end, and its width then."""
    text, inside = record.text, 0

    def regular(match: re.Match[str]) -> str:
        nonlocal inside
        if match[1]:
            inside += match[1].count(delimiter)
            return match[1]
        if match[2].count('"') % 2 and len(grid.findings) < 20:
            message = (
                f"the quote that opens {match[2][:30]!r} doesn't close at the end of its cell; "
                "close it, and write a quote inside a quoted cell twice"
            )
            column = text.count(delimiter, 0, match.start()) - inside + 1
            grid.findings.append(
                make_finding("unclosed-quote", message, grid.place_at(record.row, column))
            )
        # Typed by hand, as in `"Run" she said`: the quotes are part of the text.
        return '"' + match[2].replace('"', '""') + '"'

    regular_text = _compile_syntax(delimiter).quoted.sub(regular, text) if '"' in text else text
    grid.widths[record.row] = regular_text.count(delimiter) - inside + 1
    regular_text = regular_text.rstrip(delimiter)
    return regular_text, regular_text.count(delimiter) - inside + 1


def _detect_delimiter(text: str) -> str:
    """The delimiter that parts the most rows into the same number of cells."""
    head = text[: 2**18]
    scores = {mark: _score_delimiter(head, mark) for mark in _DELIMITERS if mark in head}
    best = max(scores, key=lambda mark: scores[mark], default=",")
    # A mark that few rows have is punctuation in a file of one column.
    return best if scores.get(best, 0) >= 1 or best == "," else ","


def _score_delimiter(text: str, delimiter: str) -> float:
    quoted = _compile_syntax(delimiter).quoted
    bare = [
        quoted.sub(lambda match: "" if match[1] else match[0], record.text)
        for record in islice(_split_records(text, delimiter), _SAMPLE_ROWS)
    ]
    counts = [row.count(delimiter) for row in bare]
    parted = Counter(filter(None, counts))
    if not parted:
        return 0
    usual, agreeing = parted.most_common(1)[0]
    strays = sum('"' in row for row in bare)
    share = (agreeing + parted.total() - strays / 2) / len(counts)
    # A space after the mark is a sign of prose, and more columns are harder to get by chance.
    prose = sum(row.count(delimiter + " ") for row in bare) / sum(counts)
    return share + 0.5 * bool(counts[0]) - 0.1 * prose + 0.02 * (usual > 1)
