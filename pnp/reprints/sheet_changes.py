"""The cards that differ between two readings of a spreadsheet, judged by their cells alone."""

from collections.abc import Iterator, Sequence

from pnp.files.cache import digest
from pnp.reprints.diff import diff_cards
from pnp.reprints.record import PrintedCard
from pnp.reprints.report import ChangeReport
from pnp.spreadsheets.headers import fold_header
from pnp.spreadsheets.table import Table
from pnp.translations.table import TableSheet, TranslationTable


def list_rows(table: Table, key_column: str | None = None) -> Iterator[PrintedCard]:
    """Describe each row that has copies as a card, though it may not be a valid one."""
    headers = [column.name for column in table.columns]
    keyed = next((h for h in headers if fold_header(h) == fold_header(key_column or "")), None)
    for row, count in table.rows():
        cells = {h: c for h, c in zip(headers, row, strict=True) if h != table.quantity_column}
        texts = {header: cell.text for header, cell in cells.items() if cell.text}
        name = " ".join(texts.get(table.name_column or "", "").split())
        key = texts.get(keyed or "", "") if key_column and keyed != table.name_column else ""
        look = digest(sorted((h, cells[h].styled or text) for h, text in texts.items()))
        if count:
            yield PrintedCard(name=name, key=key, count=count, front=look[:16], fields=texts)


def list_translations(sheets: Sequence[TableSheet]) -> list[PrintedCard]:
    """Give each row of a translator's table as a card, with its translations as the fields."""
    cards = []
    for row in TranslationTable(sheets).rows:
        texts = {name: cell.text for name, cell in row.filled().items()}
        look = digest(sorted(texts.items()))
        cards.append(PrintedCard(name=row.key, count=1, front=look[:16], fields=texts))
    return cards


def compare_rows(old: Sequence[PrintedCard], new: Sequence[PrintedCard]) -> ChangeReport:
    changes = diff_cards(old, new)
    return ChangeReport(changes, changes)
