"""Edits to the cards: a cell, a new row or a new column of the spreadsheet."""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

from pnp.cards.card import Card
from pnp.cards.fields import to_identifier
from pnp.editing.csv_cells import CellValues, set_csv_cells
from pnp.editing.pending_edit import PendingEdit
from pnp.editing.workbook_cells import formula_cells, set_workbook_cells
from pnp.findings import Place, failing_at, job_error
from pnp.project.card_source import RULESET, GameFolder
from pnp.project.game import Game
from pnp.sources.linked_spreadsheet import LinkedSpreadsheet
from pnp.spreadsheets.table import Cell, Table
from pnp.values import as_markup

_WORKBOOKS, _TEXTS = (".xlsx", ".xlsm"), (".csv", ".tsv")
_SHOWN_NUMBER = re.compile(r"([^\d-]*)(-?[0-9]+(?:\.[0-9]+)?)(\D*)")


class CardRow(NamedTuple):
    """A card's row in its table."""

    table: Table
    cells: tuple[Cell, ...]


def _position(place: Place) -> tuple[int, int]:
    row, column = coordinate_to_tuple(place.cell or "")
    return row, column - 1


def editable_text(cell: Cell) -> str:
    """Give a cell's text, with any bold and italic parts between stars."""
    return as_markup(cell.styled or cell.text)


def _as_stored(typed: str, old: Cell) -> str:
    """Give just the number, if it is typed as its cell's format shows one: 30%, $2.50, 3 gold."""
    was, now = _SHOWN_NUMBER.fullmatch(old.text), _SHOWN_NUMBER.fullmatch(typed)
    if old.kind != "number" or not was or not now or was.group(1, 3) != now.group(1, 3):
        return typed
    scale = 100 if "%" in was[3] else 1
    is_as_shown = abs((old.number or 0) * scale - float(was[2])) <= 0.5  # not in thousands, say
    if not is_as_shown or not (was[1] or was[3] or "." in was[2]):
        return typed
    return f"{(Decimal(now[2]) / scale).normalize():f}"


def find_row(game: Game, card: Card) -> CardRow:
    for table in game.source.tables:
        if (table.place.file, table.place.sheet) == (
            card.place.file,
            card.place.sheet,
        ) and card.place.cell:
            number = _position(card.place)[0]
            for index, first in enumerate(table.cells.iloc[:, 0]):
                if first.place.cell.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == str(number):
                    return CardRow(table, tuple(table.cells.iloc[index]))
    raise job_error("cannot-edit", "this card has no row in a spreadsheet", card.place)


def _label(game: Game, table: Table) -> str:
    path = getattr(game.source, "path", None)  # a lone spreadsheet is labelled as it was typed
    return path.name if isinstance(path, Path) else table.place.file or ""


def why_fixed(game: Game, row: CardRow, data: bytes) -> list[str | None]:
    """Say, for each of the row's cells that can't be changed here, where to change it."""
    suffix = Path(_label(game, row.table)).suffix.lower()
    if suffix not in _WORKBOOKS + _TEXTS:
        return [f"Change {cell.place} in your spreadsheet program." for cell in row.cells]
    with failing_at(row.table.place):
        blocks = formula_cells(data, row.table.place.sheet or "") if suffix in _WORKBOOKS else []
    reasons: list[str | None] = []
    for cell in row.cells:
        number, column = _position(cell.place)
        filled = any(
            b.top <= number <= b.bottom and b.left <= column + 1 <= b.right for b in blocks
        )
        is_merged = (number, column + 1) in row.table.surroundings.merge_copies
        what = "A formula" if filled else "A merged cell" if is_merged else None
        reasons.append(what and f"{what}: change {cell.place} in your spreadsheet program.")
    return reasons


class CardEditor:
    """Edits the spreadsheets of a game that has been read from the files as they now are."""

    def __init__(self, edit: PendingEdit, game: Game) -> None:
        self._edit, self._game = edit, game
        self._added: dict[tuple[Place, str], int] = {}  # new columns, by table and header

    def read(self, table: Table) -> bytes:
        if isinstance(self._game.source, LinkedSpreadsheet):
            return self._game.source.read_bytes()
        return self._edit.read(_label(self._game, table))

    def _write(self, table: Table, values: CellValues, like_row: int | None = None) -> None:
        label, game = _label(self._game, table), self._game
        suffix = Path(label).suffix.lower()
        if suffix not in _WORKBOOKS + _TEXTS:
            row, column = next(iter(values))
            message = (
                f"the studio changes only xlsx and csv files; type it in cell "
                f"{get_column_letter(column + 1)}{row} in your spreadsheet program"
            )
            raise job_error("cannot-edit", message, table.place)
        with failing_at(table.place):
            if suffix in _TEXTS:
                sources = game.ruleset.list_sources()
                named = (s.encoding for s in sources if Path(s.file).name == Path(label).name)
                delimiter = table.surroundings.delimiter or ","
                data = set_csv_cells(
                    self.read(table), values, delimiter, next(named, None), like_row
                )
            else:
                data = set_workbook_cells(
                    self.read(table), table.place.sheet or "", values, like_row
                )
        self._edit.put(label, data)

    def _column(self, table: Table, header: str) -> int:
        if (table.place, header) in self._added:
            return self._added[table.place, header]
        if column := next((column for column in table.columns if column.name == header), None):
            return _position(column.place)[1]
        raise job_error("missing-column", f"there is no column {header} any more", table.place)

    def set_cells(self, row: CardRow, values: Mapping[str, str]) -> None:
        """Set cells of a card's row, by their columns' headers."""
        number = _position(row.cells[0].place)[0]
        olds = {
            column.name: cell for column, cell in zip(row.table.columns, row.cells, strict=True)
        }
        if Path(_label(self._game, row.table)).suffix.lower() in _WORKBOOKS:
            values = {h: _as_stored(v, olds[h]) if h in olds else v for h, v in values.items()}
        self._write(row.table, {(number, self._column(row.table, h)): v for h, v in values.items()})

    def add_row(self, like: CardRow, is_copy: bool, own: Collection[str] = ()) -> int:
        """Add a card below the last of this one's table, and give its row's number.

        `own` has the headers of more columns in which it must differ from the others.
        """
        table, game = like.table, self._game
        number = _position(table.cells.iloc[-1].tolist()[0].place)[0] + 1
        if number in table.surroundings.used_rows:
            message = f"row {number} is in use; insert a row above it in your spreadsheet program"
            raise job_error("cannot-edit", message, table.place)
        needed = {
            game.cards.labels.get(n) for n, field in game.ruleset.fields.items() if field.required
        }
        unique = {
            game.cards.labels.get(n) for n, field in game.ruleset.fields.items() if field.unique
        }
        unique |= {*own, table.name_column, game.cards.labels.get(game.ruleset.key or "")}
        values: dict[tuple[int, int], str | None] = {}
        like_row = _position(like.cells[0].place)[0]
        for index, (column, cell) in enumerate(zip(table.columns, like.cells, strict=True)):
            text = editable_text(cell) if is_copy or column.name in needed else ""
            if column.name in unique and cell.text:
                taken = {other.text for other in table.cells.iloc[:, index]}
                is_new_name = column.name == table.name_column and not is_copy
                text = _unused_text("New card" if is_new_name else cell.text, taken)
            elif column.name == table.quantity_column and not is_copy:
                text = "1"
            across = _position(cell.place)[1]
            is_merged = (like_row, across + 1) in table.surroundings.merge_copies
            is_same = text and text == editable_text(cell) and not is_merged
            values[number, across] = None if is_same else text
        if all(value == "" for value in values.values()):
            values[next(iter(values))] = editable_text(like.cells[0]) or "New card"
        self._write(table, values, like_row)
        return number

    def add_column(self, header: str, settings: Mapping[str, object]) -> str:
        """Add a column to every table, and its field to the ruleset. Gives the field's name."""
        game, header = self._game, " ".join(header.split())
        name, vocabulary = to_identifier(header), game.vocabulary.names
        headers = {
            column.name.casefold() for table in game.source.tables for column in table.columns
        }
        if not name or name in vocabulary or header.casefold() in headers:
            why = "is taken" if name else "needs a letter in it"
            raise job_error("bad-name", f"the name {header!r} {why}; choose another")
        for table in game.source.tables:
            number, column = table.surroundings.header_row, table.surroundings.last_column
            if number is None:
                message = "this sheet has no header row; add the column in your spreadsheet program"
                raise job_error("cannot-edit", message, table.place)
            if any(finding.code == "skipped-columns" for finding in table.findings):
                message = "other cells lie beside the table; add it in your spreadsheet program"
                raise job_error("cannot-edit", message, table.place)
            self._added[table.place, header] = column
            self._write(table, {(number, column): header})
        if isinstance(game.source, GameFolder) and game.ruleset.fields:
            ruleset = self._edit.yaml(game.files.label(game.folder / RULESET))
            ruleset.set(["fields", name], dict(settings))
        return name


def _unused_text(text: str, taken: set[str]) -> str:
    stem = text.rstrip("0123456789")
    start = int(text[len(stem) :] or 1)
    stem = stem if stem != text else f"{text} "
    numbered = (f"{stem}{number}" for number in range(start + 1, start + len(taken) + 2))
    return next(new for new in (text, *numbered) if new not in taken)
