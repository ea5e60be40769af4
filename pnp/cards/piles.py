"""Piles: the separate decks of a game, and which one each row of a spreadsheet is in."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from pnp.cards.card import Card, CardSet
from pnp.cards.fields import Field
from pnp.cards.schema import Schema
from pnp.cards.validate import validate_cards
from pnp.findings import Finding, InputError, make_finding, suggest, unique_findings
from pnp.spreadsheets.headers import fold_header, match_key
from pnp.spreadsheets.table import Table
from pnp.values import show


def sort_into_piles(
    table: Table, pile: str | None, column: str | None, known: Sequence[str]
) -> Table:
    """Give each row its pile: its cell in `column` or else `pile`, spelt as in `known`."""
    names = [pile or ""] * len(table.counts)
    if column and table.columns:
        headers = [each.name for each in table.columns]
        found = [header for header in headers if fold_header(header) == fold_header(column)]
        if not found:
            message = f"{table.place} has no column {column!r}{suggest(column, headers)}"
            raise InputError("missing-column", message)
        names = [cell.text or pile or "" for cell in table.cells[found[0]].tolist()]
    spellings = {match_key(name): name for name in reversed([*known, *names])}
    return replace(table, piles=tuple(spellings[match_key(name)] for name in names))


def check_pile_fields(
    tables: Sequence[Table],
    pile: str,
    fields: Mapping[str, Field],
    lookups: Mapping[str, object],
    find_picture: Callable[[str], object],
) -> list[Finding]:
    """Hold a pile's rows to its own fields, but for those that look at other cards."""
    own = {n: f for n, f in fields.items() if not f.compute and f.type != "reference"}
    parts = []
    for table in tables:
        if kept := [index for index, name in enumerate(table.piles) if name == pile]:
            counts = tuple(table.counts[index] for index in kept)
            parts.append(replace(table, cells=table.cells.iloc[kept], counts=counts, piles=()))
    if not (own and parts):
        return []
    schema = Schema().model_copy(update={"fields": own, "tables": lookups})
    found = validate_cards(schema, parts, find_picture=find_picture).findings
    return [finding for finding in found if finding.severity == "error"]


def pair_backs(cards: CardSet, field: str, tables: Sequence[Table]) -> CardSet:
    """Give each card the row that its `field` names as its back.

    In a sheet with no quantities, a row that is only another's back is no card of its own.
    """
    every = (*cards.borrowed, *cards.zero_quantity, *cards.cards)
    rows = {match_key(name): card for card in every for name in (card.name, card.key)}
    backs: dict[Card, Card] = {}

    def find() -> Iterator[Finding]:
        for card in every:
            value = card.fields.get(field)
            if name := show(value):
                if back := rows.get(match_key(name)):
                    backs[card] = back
                else:
                    hint = suggest(name, (other.name for other in every), 0)
                    message = f"{card.name}: there is no row {name!r} to be its back{hint}"
                    yield make_finding("unknown-card", message, card.place_of(field))

    findings = unique_findings([*cards.findings, *find()])
    uncounted = {(t.place.file, t.place.sheet) for t in tables if not t.quantity_column}
    only_backs = {
        b for b in backs.values() if b not in backs and (b.place.file, b.place.sheet) in uncounted
    }
    kept = tuple(card for card in cards.cards if card not in only_backs)
    return replace(cards, cards=kept, findings=findings, backs=backs)
