"""Typing one translation into the translator's table."""

from pathlib import PurePosixPath

from openpyxl.utils.cell import coordinate_to_tuple

from pnp.editing.csv_cells import set_csv_cells
from pnp.editing.pending_edit import PendingEdit
from pnp.editing.workbook_cells import formula_cells, set_workbook_cells
from pnp.findings import failing_at
from pnp.translations.phrases import Phrase
from pnp.translations.table import RECORD, Seen, TableRow, format_record, guard_formula, text_digest

WORKBOOKS, TEXTS = (".xlsx", ".xlsm"), (".csv", ".tsv")


def why_table_fixed(edit: PendingEdit, phrase: Phrase) -> str | None:
    """Say where to change the phrase's cell of the table, if that can't be done here."""
    assert phrase.row and phrase.in_table
    place = phrase.in_table.place
    suffix = PurePosixPath(place.file or "").suffix.lower()
    if phrase.row.sheet.is_inherited:
        return f"This comes from the game that this one extends; change {place} there."
    if suffix not in WORKBOOKS + TEXTS:
        return f"Change {place} in your spreadsheet program."
    if suffix in WORKBOOKS:
        row, column = coordinate_to_tuple(place.cell or "")
        with failing_at(place):
            blocks = formula_cells(edit.read(place.file or ""), place.sheet or "")
        if any(b.top <= row <= b.bottom and b.left <= column <= b.right for b in blocks):
            return f"A formula: change {place} in your spreadsheet program."
    return None


def _note_original(row: TableRow, phrase: Phrase, value: str) -> dict[int, str]:
    """Give the cells which say that the translation was made from the original as it now is."""
    names, text = phrase.original.columns, phrase.original.text
    if phrase.earlier is None and row.original_digest(names) in (None, text_digest(text)):
        return {}
    cells, copy = {}, next((row.sheet.originals[n] for n in names if n in row.sheet.originals), 0)
    if copy and row.sheet.cell(row.number, copy).place != phrase.original.place:
        cells[copy] = text  # unless the table is the cards' own sheet, and this the original itself
    if column := row.sheet.own.get(RECORD):
        record = {**row.record, names[0]: Seen(text_digest(text), text_digest(value))}
        cells[column] = format_record(record)
    return cells


def set_table_cell(edit: PendingEdit, phrase: Phrase, value: str, encoding: str | None) -> None:
    """Set the phrase's cell. What is typed beside the present original isn't stale."""
    assert phrase.row and phrase.in_table
    row, place = phrase.row, phrase.in_table.place
    texts = _note_original(row, phrase, value) | {coordinate_to_tuple(place.cell or "")[1]: value}
    cells = {(row.number, column - 1): text for column, text in texts.items()}
    data = edit.read(label := place.file or "")
    with failing_at(place):
        if delimiter := row.sheet.grid.delimiter:
            guarded = {spot: guard_formula(text) for spot, text in cells.items()}
            edit.put(label, set_csv_cells(data, guarded, delimiter, encoding))
        else:
            edit.put(label, set_workbook_cells(data, place.sheet or "", cells))
