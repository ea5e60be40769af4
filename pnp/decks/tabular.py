"""Deck lists as rows and columns: csv and spreadsheets."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.decks.decklist import DeckLine, DeckList, LineText, ParsedLine
from pnp.decks.names import MAIN, SIDE, standard_section
from pnp.decks.text_list import parse_copies, parse_line, read_text_list
from pnp.findings import Place, join_words, make_finding
from pnp.spreadsheets.headers import NAME_HEADERS, QUANTITY_HEADERS, fold_header
from pnp.spreadsheets.quantity_headers import is_quantity_header

DeckRow = tuple[Place, Sequence[str]]

_NAMES = (*NAME_HEADERS, "card", "carte", "karte", "carta", "key", "id", "cardid", "code")
_QUANTITIES = (*QUANTITY_HEADERS, "amount", "#", "number", "n")
_SECTIONS = ("section", "board", "zone", "deck", "pile")
_COUNT_WORD = re.compile("qty|quantity|count|copies")
_HEADER_ROWS = 20


class _DeckColumns(NamedTuple):
    """The columns in use. `counts` pairs each column of quantities with its section."""

    name: int
    counts: tuple[tuple[int, str | None], ...]
    section: int | None = None


def _parse_header(cells: Sequence[str]) -> _DeckColumns | None:
    headers = [fold_header(cell[:100]) for cell in cells]

    def first(options: Sequence[str]) -> int | None:
        return next((headers.index(option) for option in options if option in headers), None)

    if (name := first(_NAMES)) is None:
        return None
    count = first(_QUANTITIES)
    bare = (_COUNT_WORD.sub("", header) for header in headers)
    split = [(i, h) for i, h in enumerate(bare) if standard_section(h) in (MAIN, SIDE)]
    if count is None and len(split) > 1:
        return _DeckColumns(name, tuple(split))
    if count is None:
        count = next((i for i, header in enumerate(headers) if is_quantity_header(header)), None)
    return _DeckColumns(name, () if count is None else ((count, None),), first(_SECTIONS))


def _guess_columns(rows: Sequence[DeckRow]) -> _DeckColumns:
    """Guess without a header: quantities where the numbers are, then the name, then the section."""
    numbers = Counter[int]()
    for index, cell in (pair for _, cells in rows for pair in enumerate(cells) if pair[1]):
        numbers[index] += -1 if parse_copies(cell) is None else 1
    used = sorted(numbers)
    count = next((index for index in used if numbers[index] >= 0), None) if used[1:] else None
    name, section = [*(index for index in used if index != count), None, None][:2]
    return _DeckColumns(name or 0, () if count is None else ((count, None),), section)


def read_rows(rows: Sequence[DeckRow], file: str) -> DeckList:
    """Read the list in rows of trimmed cells, under a header or without one."""
    findings = []
    filled = [index for index, (_, cells) in enumerate(rows) if any(cells)]
    start = next((index for index in filled[:_HEADER_ROWS] if _parse_header(rows[index][1])), None)
    columns = None if start is None else _parse_header(rows[start][1])
    if start is None or columns is None:
        columns, header = _guess_columns(rows), None
    else:
        for place, cells in rows[:start]:
            if sum(map(bool, cells)) > 1 and any(parse_copies(cell) is not None for cell in cells):
                message = "this row is above the header; move it below, or remove it"
                findings.append(make_finding("unreadable-line", message, place))
        (place, header), rows = rows[start], rows[start + 1 :]
        if not columns.counts and (numeric := _numeric_headers(header, rows, columns.name)):
            message = (
                f"each row counts as one card; if {join_words(numeric, 'or')} holds quantities, "
                "call that column Qty"
            )
            findings.append(make_finding("no-quantity", message, place))
    lines, block = [], 0
    taken = {columns.name, columns.section, *(index for index, _ in columns.counts)}
    for place, cells in rows:
        block += not any(cells)
        if any(cells) and cells != header:
            unused = (index for index, cell in enumerate(cells) if cell and index not in taken)
            others = tuple((_cell(header or (), i) or f"column {i + 1}", cells[i]) for i in unused)
            lines += [DeckLine(one, place, block, others) for one in _parse_row(cells, columns)]
    return DeckList(file, _drop_total_row(lines), tuple(findings))


def _numeric_headers(header: Sequence[str], rows: Sequence[DeckRow], name: int) -> list[str]:
    return [
        title or "the column with no header"
        for index, title in enumerate(header[:50])
        if index != name and any(parse_copies(_cell(cells, index)) for _, cells in rows[:50])
    ]


def _cell(cells: Sequence[str], index: int | None) -> str:
    return cells[index] if index is not None and index < len(cells) else ""


def _parse_row(cells: Sequence[str], columns: _DeckColumns) -> Iterator[LineText]:
    name, hints = " ".join(_cell(cells, columns.name).split()), tuple(filter(None, cells))
    section = _cell(cells, columns.section) or None
    counts = [(text, own) for index, own in columns.counts if (text := _cell(cells, index))]
    if len(hints) == 1 and not (counts and parse_copies(hints[0]) is not None):
        if len(columns.counts) < 2:
            yield parse_line(hints[0])
        return
    if not counts and len(columns.counts) < 2:
        counts = [("1", None)]
    for count, own in counts:
        parse = ParsedLine(parse_copies(count) if name else None, name)
        others = tuple(hint for hint in hints if hint != count)
        text = f"{count} {name}".strip() if name else ", ".join(hints)
        yield LineText(text, (parse,), parse, True, section=own or section, key_hints=others)


def _drop_total_row(lines: list[DeckLine]) -> tuple[DeckLine, ...]:
    parses = [line.line_text.likeliest_parse for line in lines if line.line_text.has_count]
    if lines and lines[-1].line_text.has_count and (last := parses[-1]):
        total = sum(parse.copies or 0 for parse in parses[:-1] if parse)
        if fold_header(last.name) in ("total", "totals", "sum") and last.copies == total:
            return tuple(lines[:-1])
    return tuple(lines)


def _split_rows(text: str, delimiter: str, file: str) -> list[DeckRow]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows: list[DeckRow] = []
    line = 1
    for cells in reader:
        rows.append((Place(file, line=line), [cell.strip() for cell in cells]))
        line = reader.line_num + 1
    return rows


def find_header_delimiter(text: str) -> str | None:
    """Find the mark between the cells of a header near the top, if there is one."""
    for line in text[:4000].splitlines()[:_HEADER_ROWS]:
        for mark in ",;\t|":
            if mark in line and _parse_header(line.split(mark)):
                return mark
    return None


def read_csv(text: str, file: str) -> DeckList:
    text = text.replace("\r\r\n", "\n")
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text, re.I):
        text = text[declared.end() :]
    try:
        marks = declared[1] if declared else find_header_delimiter(text) or "\t;,"
        rows = max((_split_rows(text, mark, file) for mark in marks), key=_count_quantity_rows)
    except (csv.Error, ValueError, TypeError):
        message = "this csv file can't be read; look for a quote that is never closed"
        return DeckList(file, findings=(make_finding("unreadable-deck", message, Place(file)),))
    wide = [len(cells) > 1 for _, cells in rows if any(cells)]
    if len(marks) > 1 and not _count_quantity_rows(rows) and any(wide) and not all(wide):
        return DeckList(file, read_text_list(text, file))  # the commas are in names
    return read_rows(rows, file)


def _count_quantity_rows(rows: Sequence[DeckRow]) -> int:
    return sum(len(c) > 1 and any(parse_copies(cell) is not None for cell in c) for _, c in rows)
