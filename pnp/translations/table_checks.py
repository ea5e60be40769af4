"""Finding the rows and columns of a translator's table that translate nothing."""

from collections.abc import Collection, Iterator

from pnp.findings import Finding, make_finding, suggest
from pnp.translations.edition import Edition
from pnp.translations.phrases import CARDS, WORDS
from pnp.translations.table import TEXT_COLUMNS, UNUSED, TableRow

_MAX_SUGGESTIONS = 20  # as each takes a search of every card


def check_rows(edition: Edition) -> Iterator[Finding]:
    """Report what is typed under a key or a header that the cards don't have."""
    originals = [phrase.original for phrase in edition.phrases]
    keys = dict.fromkeys(original.key for original in originals if original.sheet == CARDS)
    words = (original.text for original in originals if original.sheet == WORDS)
    known = {row for key in (*keys, *words) for row in edition.table.find(key)}
    own = (row for row in edition.table.rows if not row.sheet.is_inherited)
    strays = (r for r in own if r not in known and ": " not in r.key and UNUSED not in r.status)
    for number, row in enumerate(row for row in strays if row.filled()):
        hint = suggest(row.key, keys if number < _MAX_SUGGESTIONS else (), 0)
        hint = hint or f"; run {edition.wording.command} to sort the table out"
        message = f"there is no card {row.key!r}, so this row translates nothing{hint}"
        yield make_finding("unknown-card", message, row.place, "warning")
    yield from _check_repeated_rows(edition, keys)
    columns = {name: original.header for original in originals for name in original.columns}
    for sheet in (sheet for sheet in edition.table.sheets if not sheet.is_inherited):
        rows = [row for row in known if row.sheet is sheet and row.key in keys]
        for name, column in sheet.translations.items():
            if name not in (*columns, *TEXT_COLUMNS) and any(name in r.filled() for r in rows):
                cell = sheet.cell(sheet.header_row, column)
                hint = suggest(cell.text, columns.values(), 0)
                message = f"the cards have no column {cell.text!r}, so it isn't printed{hint}"
                yield make_finding(
                    "unused-column", message, cell.place, "warning" if hint else None
                )


def _check_repeated_rows(edition: Edition, cards: Collection[str]) -> Iterator[Finding]:
    """Find the rows that another with the same key and originals keeps from being read."""
    used, first = {phrase.row for phrase in edition.phrases}, dict[object, TableRow]()
    for row in (row for row in edition.table.rows if not row.sheet.is_inherited):
        originals = [row.original_digest([name]) for name in row.filled()]
        if row.key in cards:
            earlier = edition.table.find(row.key)[0]
            is_repeated = row not in used and not (any(originals) and UNUSED in row.status)
        else:
            earlier = first.setdefault((row.key, row.original_digest(TEXT_COLUMNS)), row)
            is_repeated = row not in used
        if is_repeated and originals and earlier is not row:
            message = (
                f"{row.key} has a row already, at {earlier.place}, so this isn't read; join them"
            )
            yield make_finding("repeated-value", message, row.place)
