"""The translator's table as it is read: rows by their `key`, with a column for each field."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from pnp.findings import Finding, Place, job_error, make_finding
from pnp.languages.codes import base_language
from pnp.spreadsheets.grid import SheetGrid
from pnp.spreadsheets.headers import fold_header, match_key
from pnp.spreadsheets.source import Source
from pnp.spreadsheets.table import Cell
from pnp.translations.codes import split_header

KEY, STATUS, CONTEXT, WAS, RECORD = "key", "pnp status", "pnp context", "pnp was", "pnp record"
TEXT = "Text"  # the column of all that isn't a cell of a sheet
TEXT_COLUMNS = (fold_header(TEXT),)
ORIGINAL = "original"
UNUSED = "unused"  # the status of a row that `pnp translate` found no use for

_OWN_HEADERS = {fold_header(name): name for name in (STATUS, CONTEXT, WAS, RECORD)}
_ORIGINAL = re.compile(rf"(?i)(.+?)[\s_(\[]+{ORIGINAL}[)\]]?")
_FORMULA_START = re.compile(r"'*[=+@-]")
_ANY_SHEET = ("*",)


@lru_cache(maxsize=65536)
def text_digest(text: str) -> str:
    """A short digest of a text, whatever its spacing."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:8]


def guard_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would work out on opening a csv file."""
    return f"'{text}" if _FORMULA_START.match(text) else text


def _unguard(cell: Cell) -> Cell:
    is_guarded = cell.text.startswith("'") and _FORMULA_START.match(cell.text)
    return cell._replace(text=cell.text[1:]) if is_guarded else cell


class Seen(NamedTuple):
    """What `pnp translate` last saw of a text: two digests, and the original before a change.

    `state` has `ok` if the row was marked so, and `copy` if the translation is kept elsewhere.
    """

    original: str
    translation: str
    was: str = ""
    state: str = ""


def format_record(record: Mapping[str, Seen]) -> str:
    """Write the cell that holds what was seen of each of a row's texts."""
    written = {name: seen if any(seen[2:]) else seen[:2] for name, seen in record.items()}
    return json.dumps(written, ensure_ascii=False, separators=(",", ":"))


@dataclass(eq=False)
class TableSheet:
    """One sheet of the table. `translations` and `originals` have columns by folded header.

    `own` has the key's column and pnp's. A sheet `is_tagged` if its headers name the language.
    """

    grid: SheetGrid
    header_row: int
    own: dict[str, int]
    translations: dict[str, int] = field(default_factory=dict)
    originals: dict[str, int] = field(default_factory=dict)
    is_tagged: bool = False
    is_inherited: bool = False  # it is the table of a game that this one extends

    def cell(self, row: int, column: int) -> Cell:
        cell = self.grid.cell(row, column)
        return _unguard(cell) if self.grid.delimiter else cell


@dataclass(eq=False)
class TableRow:
    """The translations of one card, or of one other text. `columns` are folded headers."""

    sheet: TableSheet
    number: int
    key: str

    @property
    def place(self) -> Place:
        return self.sheet.grid.place_at(self.number, self.sheet.own[KEY])

    def own_text(self, header: str) -> str:
        column = self.sheet.own.get(header)
        return self.sheet.cell(self.number, column).text if column else ""

    @property
    def status(self) -> str:
        return self.own_text(STATUS).casefold()

    @property
    def is_accepted(self) -> bool:
        """Whether the translator has marked the row `ok`."""
        return bool(re.match(r"ok(ay)?\b", self.status))

    @cached_property
    def record(self) -> Mapping[str, Seen]:
        try:
            written = json.loads(self.own_text(RECORD) or "{}").items()
            return {column: Seen(*map(str, seen)) for column, seen in written}
        except (ValueError, TypeError, AttributeError, RecursionError):
            return {}  # the column of originals still tells what has changed

    def _find(self, among: Mapping[str, int], columns: Sequence[str]) -> Cell | None:
        column = next((among[name] for name in columns if name in among), None)
        return self.sheet.cell(self.number, column) if column else None

    def translation(self, columns: Sequence[str]) -> Cell | None:
        return self._find(self.sheet.translations, columns)

    def pending_change(self, columns: Sequence[str]) -> str:
        """The original from before a change that the translator has yet to answer, if any."""
        seen = self.seen(columns)
        return seen.was if seen and not self.is_accepted else ""

    def original(self, columns: Sequence[str]) -> str:
        cell = self._find(self.sheet.originals, columns)
        return cell.text if cell else ""

    def seen(self, columns: Sequence[str]) -> Seen | None:
        return next((self.record[name] for name in columns if name in self.record), None)

    def original_digest(self, columns: Sequence[str]) -> str | None:
        """The digest of the original that this row was written for, if it tells."""
        seen, original = self.seen(columns), self.original(columns)
        return seen.original if seen else text_digest(original) if original else None

    def filled(self) -> dict[str, Cell]:
        """The translations that aren't blank, from left to right."""
        columns = self.sheet.translations.items()
        cells = {name: self.sheet.cell(self.number, column) for name, column in columns}
        return {name: cell for name, cell in cells.items() if cell.text}


class TranslationTable:
    """The rows of a language's table, and those of the games that this one extends."""

    def __init__(self, sheets: Iterable[TableSheet] = ()) -> None:
        self.sheets = list(sheets)
        self.rows: list[TableRow] = []
        self.findings: list[Finding] = []
        self._exact: dict[str, list[TableRow]] = {}
        self._folded: dict[str, list[TableRow]] = {}
        for sheet in self.sheets:
            self.findings += (f for f in sheet.grid.findings if f.severity != "note")
            for number in (number for number in sheet.grid.rows if number > sheet.header_row):
                key = " ".join(sheet.cell(number, sheet.own[KEY]).text.split())
                self._add(TableRow(sheet, number, key))

    def _add(self, row: TableRow) -> None:
        if row.key:
            self.rows.append(row)
            self._exact.setdefault(row.key, []).append(row)
            self._folded.setdefault(_fold_key(row.key), []).append(row)
        elif row.filled():
            message = "this row has no key, so it translates nothing; type the card's name or key"
            self.findings.append(make_finding("skipped-rows", message, row.place))

    def find(self, key: str) -> Sequence[TableRow]:
        """Find the rows with this key: as it is spelt, or else in another letter case."""
        return self._exact.get(key) or self._folded.get(_fold_key(key), ())


def _fold_key(key: str) -> str:
    return match_key(key.replace("’", "'"))


def read_table_sheets(
    data: bytes,
    label: str,
    source: Source,
    languages: Sequence[str],
    key_headers: Sequence[str],
    substitute: Callable[[Cell], Cell] | None = None,
) -> list[TableSheet]:
    """Read every sheet that has a key column, or raise `PnpError`.

    `languages` are the edition's, the game's own, and then its others.
    """
    from pnp.spreadsheets.file_types import is_text
    from pnp.spreadsheets.sheets import read_sheets

    if not (source.sheet or is_text(data)):
        source = source.model_copy(update={"sheet": _ANY_SHEET})
    wanted = [fold_header(header) for header in key_headers]
    grids = read_sheets(data, label, source)
    sheets = [sheet for grid in grids if (sheet := _find_columns(grid, wanted, languages))]
    if not sheets:
        message = (
            f"there is no column {key_headers[0]!r}; give that header to the column that holds "
            "each card's untranslated name or key"
        )
        raise job_error("missing-column", message, grids[0].place)
    for sheet in sheets if substitute else ():
        columns = set(sheet.translations.values())
        for cells in sheet.grid.rows.values():
            cells.update({c: substitute(cells[c]) for c in columns & cells.keys() if substitute})
    return sheets


def _find_columns(
    grid: SheetGrid, keys: Sequence[str], languages: Sequence[str]
) -> TableSheet | None:
    top = list(grid.rows.items())[:30]  # there may be a title above the header
    found = (
        (number, column)
        for key in keys
        for number, cells in top
        for column, cell in cells.items()
        if fold_header(cell.text) == key
    )
    if not (spot := next(found, None)):
        return None
    sheet, (code, original, *_) = TableSheet(grid, spot[0], {KEY: spot[1]}), languages
    plain: dict[str, int] = {}
    for column, cell in sorted(grid.rows[spot[0]].items()):
        header, tag = split_header(cell.text, {*languages, base_language(original)}) or ("", None)
        name = fold_header(header or cell.text)
        if name in _OWN_HEADERS:
            if tag in (code, None):
                sheet.own.setdefault(_OWN_HEADERS[name], column)
        elif marked := _ORIGINAL.fullmatch(cell.text):
            sheet.originals.setdefault(fold_header(marked[1]), column)
        elif tag == code:
            _add_column(sheet, sheet.translations, name, column)
        elif tag in (original, base_language(original)):
            sheet.originals.setdefault(name, column)
        elif tag is None and column != spot[1]:
            _add_column(sheet, plain, name, column)
    # Beside `Name (de)`, a plain `Name` or `Text` is a copy of the original.
    sheet.is_tagged = bool(sheet.translations)
    if sheet.is_tagged:
        sheet.originals = plain | sheet.originals
    else:
        sheet.translations = plain
    return sheet


def _add_column(sheet: TableSheet, columns: dict[str, int], name: str, column: int) -> None:
    if columns.setdefault(name, column) != column:
        cell = sheet.cell(sheet.header_row, column)
        message = f"there is a column {cell.text} already, so this one isn't read; remove one"
        sheet.grid.findings.append(make_finding("repeated-header", message, cell.place))
