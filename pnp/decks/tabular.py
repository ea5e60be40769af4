"""Deck lists as rows and columns: csv and spreadsheets."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.cards.headers import NAME_HEADERS, QUANTITY_HEADERS, fold
from pnp.decks.decklist import DeckList, Line, Reading, Wording
from pnp.decks.names import MAIN, SIDE, usual_section
from pnp.decks.plain import copies_in, read_plain, wording
from pnp.findings import Place, error, series, warning

Row = tuple[Place, Sequence[str]]

_NAMES = (*NAME_HEADERS, "card", "carte", "karte", "carta", "key", "id", "cardid", "code")
_QUANTITIES = (*QUANTITY_HEADERS, "amount", "#", "number", "n")
_SECTIONS = ("section", "board", "zone", "deck", "pile")
_YES = ("true", "yes", "y", "x", "1")
_HEADER_ROWS = 20


class _Columns(NamedTuple):
    """`counts` pairs each column of quantities with the section that it is for."""

    name: int
    counts: tuple[tuple[int, str | None], ...]
    section: int | None = None
    side: int | None = None


def _header(cells: Sequence[str]) -> _Columns | None:
    headers = [fold(cell[:100]) for cell in cells]

    def first(options: Sequence[str]) -> int | None:
        return next((headers.index(option) for option in options if option in headers), None)

    if (name := first(_NAMES)) is None:
        return None
    if (count := first(_QUANTITIES)) is not None:
        return _Columns(name, ((count, None),), first(_SECTIONS), first(("sideboard", "side")))
    split = [(i, h) for i, h in enumerate(headers) if usual_section(h) in (MAIN, SIDE)]
    if len(split) > 1:
        return _Columns(name, tuple(split))
    return _Columns(name, (), first(_SECTIONS), first(("sideboard", "side")))


def _guess(rows: Sequence[Row]) -> _Columns:
    """With no header: quantities where the numbers are, then the name, then the section."""
    numbers: dict[int, int] = {}
    for _, cells in rows:
        for index, cell in enumerate(cells):
            if cell:
                numbers[index] = numbers.get(index, 0) + (1 if copies_in(cell) is not None else -1)
    used = sorted(numbers)
    count = next((index for index in used if numbers[index] >= 0), None) if used[1:] else None
    name, section = [*(index for index in used if index != count), None, None][:2]
    return _Columns(name or 0, () if count is None else ((count, None),), section)


def read_rows(rows: Sequence[Row], file: str) -> DeckList:
    """The list in rows of trimmed cells, under a header or without one."""
    findings = []
    filled = [index for index, (_, cells) in enumerate(rows) if any(cells)]
    start = next((index for index in filled[:_HEADER_ROWS] if _header(rows[index][1])), None)
    columns = None if start is None else _header(rows[start][1])
    if start is None or columns is None:
        columns, header = _guess(rows), None
    else:
        for place, cells in rows[:start]:
            if sum(map(bool, cells)) > 1 and any(copies_in(cell) is not None for cell in cells):
                message = "this row is above the header; move it below, or remove it"
                findings.append(error("unreadable-line", message, place))
        (place, header), rows = rows[start], rows[start + 1 :]
        if not columns.counts and (numeric := _numeric_headers(header, rows, columns.name)):
            message = (
                f"each row counts as one card; if {series(numeric, 'or')} holds quantities, "
                "call that column Qty"
            )
            findings.append(warning("no-quantity", message, place))
    lines, block = [], 0
    for place, cells in rows:
        block += not any(cells)
        if any(cells) and cells != header:
            lines += [Line(one, place, block) for one in _wordings(cells, columns)]
    return DeckList(file, _without_total(lines), tuple(findings))


def _numeric_headers(header: Sequence[str], rows: Sequence[Row], name: int) -> list[str]:
    return [
        title or "the column with no header"
        for index, title in enumerate(header[:50])
        if index != name and any(copies_in(_cell(cells, index)) for _, cells in rows[:50])
    ]


def _cell(cells: Sequence[str], index: int | None) -> str:
    return cells[index] if index is not None and index < len(cells) else ""


def _wordings(cells: Sequence[str], columns: _Columns) -> Iterator[Wording]:
    name, hints = " ".join(_cell(cells, columns.name).split()), tuple(filter(None, cells))
    section = _cell(cells, columns.section) or None
    if (mark := _cell(cells, columns.side).lower()) in _YES or usual_section(mark) == SIDE:
        section = SIDE
    counts = [(text, own) for index, own in columns.counts if (text := _cell(cells, index))]
    if len(hints) == 1 and not (counts and copies_in(hints[0]) is not None):
        if len(columns.counts) < 2:
            yield wording(hints[0])
        return
    if not counts and len(columns.counts) < 2:
        counts = [("1", None)]
    for count, own in counts:
        reading = Reading(copies_in(count) if name else None, name)
        others = tuple(hint for hint in hints if hint != count)
        text = f"{count} {name}".strip() if name else ", ".join(hints)
        yield Wording(text, (reading,), reading, True, section=own or section, hints=others)


def _without_total(lines: list[Line]) -> tuple[Line, ...]:
    readings = [line.wording.likeliest for line in lines if line.wording.counted]
    if lines and lines[-1].wording.counted and (last := readings[-1]):
        total = sum(reading.copies or 0 for reading in readings[:-1] if reading)
        if fold(last.name) in ("total", "totals", "sum") and last.copies == total:
            return tuple(lines[:-1])
    return tuple(lines)


def _rows(text: str, delimiter: str, file: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    for cells in reader:
        rows.append((Place(file, line=line), [cell.strip() for cell in cells]))
        line = reader.line_num + 1
    return rows


def header_delimiter(text: str) -> str | None:
    """The mark between the cells of a header near the top, if there is one."""
    for line in text[:4000].splitlines()[:_HEADER_ROWS]:
        for mark in ",;\t|":
            if mark in line and _header(line.split(mark)):
                return mark
    return None


def read_csv(text: str, file: str) -> DeckList:
    text = text.replace("\r\r\n", "\n")
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text, re.I):
        text = text[declared.end() :]
    try:
        marks = declared[1] if declared else header_delimiter(text) or "\t;,"
        rows = max((_rows(text, mark, file) for mark in marks), key=_rows_with_quantity)
    except (csv.Error, ValueError, TypeError):
        message = "this csv file can't be read; look for a quote that is never closed"
        return DeckList(file, findings=(error("unreadable-deck", message, Place(file)),))
    wide = [len(cells) > 1 for _, cells in rows if any(cells)]
    if len(marks) > 1 and not _rows_with_quantity(rows) and any(wide) and not all(wide):
        return DeckList(file, read_plain(text, file))  # the commas are in names
    return read_rows(rows, file)


def _rows_with_quantity(rows: Sequence[Row]) -> int:
    return sum(len(c) > 1 and any(copies_in(cell) is not None for cell in c) for _, c in rows)
