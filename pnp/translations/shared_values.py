"""Learning how cards translate their values, so that one card's `Type (fr)` serves them all."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pnp.spreadsheets.headers import fold_header
from pnp.spreadsheets.table import Cell, Table
from pnp.translations.edition import Edition
from pnp.translations.phrases import CARDS, Original, Phrase
from pnp.values import as_markup

_Row = list[tuple[Original, Cell | None, bool]]  # with the cell beside, and whether it is a name


def learn_values(edition: Edition, tables: Sequence[Table], key: str | None) -> None:
    """Fill in the edition's `learned`. `key` is the header of the cards' keys, if they have any."""
    namesakes: dict[str, list[_Row]] = {}
    for row in (row for table in tables for row in _read_rows(table, edition.code, key) if row):
        namesakes.setdefault(row[0][0].key, []).append(row)
    for row_key, rows in namesakes.items():
        if len(rows) > 1 or len(edition.table.find(row_key)) > 1:
            edition.share_rows([[original for original, *_ in row] for row in rows])
        for nth, row in enumerate(rows):
            for first, beside, is_name in row:
                original = replace(first, nth=nth) if nth else first
                own = Phrase(original, edition.wording, edition.find_row(original), beside)
                if own.source and own.translation and own.earlier is None:
                    edition.learned.setdefault((original.header, original.text), own.source)
                    if not is_name:
                        edition.learned.setdefault(("", original.text), own.source)


def _read_rows(table: Table, code: str, key: str | None) -> Iterator[_Row]:
    headers = [fold_header(column.name) for column in table.columns]
    names = [fold_header(key or ""), fold_header(table.name_column or "")]
    beside = table.translations.get(code, {})
    for cells, _ in table.rows():
        own = {header: cell for header, cell in zip(headers, cells, strict=True) if cell.text}
        row_key = next((" ".join(own[name].text.split()) for name in names if name in own), "")
        yield [
            (
                Original(as_markup(cell.styled or cell.text), row_key, header, sheet=CARDS),
                beside.get(cell.place),
                header in names,
            )
            for header, cell in own.items()
        ]
