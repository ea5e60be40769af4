"""Turn tables into cards, with a finding for every way in which they break the schema."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import NamedTuple

from pnp.cards.card import CardSet
from pnp.cards.cell_values import quote
from pnp.cards.columns import ColumnIndexes, match_columns
from pnp.cards.count_limits import check_count_limits
from pnp.cards.infer import default_fields
from pnp.cards.row_reader import AlreadyReported, CardScope, RowReader
from pnp.cards.rules import CardRule, SetRule, nest_scope
from pnp.cards.schema import Schema
from pnp.expressions.language import Expression
from pnp.finding_codes import Severity
from pnp.findings import (
    NOWHERE,
    Finding,
    InputError,
    Place,
    has_errors,
    make_finding,
    unique_findings,
)
from pnp.spreadsheets.headers import match_key
from pnp.spreadsheets.table import Table
from pnp.values import show

MAX_TOTAL_COPIES = 50_000


class ReadRows(NamedTuple):
    """Rows that have been read and checked. Those past `own_count` are a base game's."""

    rows: Sequence[CardScope]
    own_count: int
    schema: Schema
    tables: Sequence[Table]
    labels: Mapping[str, str]
    name_field: str | None


def validate_cards(
    schema: Schema,
    tables: Sequence[Table],
    *,
    find_picture: Callable[[str], object],
    extra: Sequence[tuple[Mapping[str, object], int]] = (),
    game: Mapping[str, object] = MappingProxyType({}),
    borrowed: Sequence[Table] = (),
    translate: Callable[[ReadRows], None] | None = None,
) -> CardSet:
    """Read the tables' cards, and collect the tables' findings and the schema's.

    `find_picture` raises `InputError` for a picture that isn't there. `extra` are the fields and
    count of cards that only set rules see. The schema should have passed `check`.
    `borrowed` are the tables of a base game, whose cards these may refer to. `translate` changes
    the rows once all rules have seen them.
    """
    own_rows, tables = sum(len(table.counts) for table in tables), [*tables, *borrowed]
    findings = [finding for table in tables for finding in table.findings]
    if schema.fields:
        matches, found = match_columns(schema.fields, tables)
    else:
        fields, matches, found = default_fields(tables)
        schema = schema.model_copy(update={"fields": fields})
        if faults := schema.check():
            schema = schema.model_copy(update={"rules": (), "set_rules": ()})
            found += faults
    reader = RowReader(schema, find_picture, game)
    rows = [row for pair in zip(tables, matches, strict=True) for row in reader.read(*pair)]
    name_field = _find_field(tables, matches, lambda table: table.name_column)
    name_field = name_field or ("name" if "name" in schema.fields else None)
    # A computed name or key must be known before other cards can refer to it.
    _compute_fields(
        rows, _computed_without_references(schema, (name_field, schema.key)), name_field
    )
    reader.resolve_references(rows)
    _compute_fields(
        rows, [name for name, field in schema.fields.items() if field.compute], name_field
    )
    printed = [row for row in rows[:own_rows] if row.count]
    findings += _check_total_copies(printed)
    _check_rules(reader, printed, extra, counted=not has_errors(findings))
    order = {(t.place.file, t.place.sheet): index for index, t in enumerate(tables)}
    findings += found + sorted(reader.findings, key=lambda f: _sort_key(f.place, order))
    labels = _field_labels(schema, tables, matches)
    if translate:
        translate(ReadRows(rows, own_rows, schema, tables, labels, name_field))
    every = [row.to_card() for row in rows]
    cards = every[:own_rows]
    return CardSet(
        tuple(card for card in cards if card.count),
        labels,
        unique_findings(findings),
        tuple(card for card in cards if not card.count),
        name_field,
        _find_field(tables, matches, lambda table: table.quantity_column),
        tuple(card for card in every[own_rows:] if card.count),
    )


def _sort_key(place: Place, order: Mapping[tuple[str | None, str | None], int]) -> tuple[int, int]:
    row = int(re.sub(r"\D", "", place.cell or "") or place.line or 0)
    return order.get((place.file, place.sheet), len(order)), row


def _find_field(
    tables: Sequence[Table], matches: Sequence[ColumnIndexes], header: Callable[[Table], str | None]
) -> str | None:
    """The first field that reads the column with a table's `header`."""
    for table, columns in zip(tables, matches, strict=True):
        for name, index in columns.items():
            if index is not None and table.columns[index].name == header(table):
                return name
    return None


def _field_labels(
    schema: Schema, tables: Sequence[Table], matches: Sequence[ColumnIndexes]
) -> dict[str, str]:
    labels = {name: name.replace("_", " ").strip().capitalize() for name in schema.fields}
    for table, columns in reversed(list(zip(tables, matches, strict=True))):
        labels |= {n: table.columns[i].name for n, i in columns.items() if i is not None}
    return labels


def _computed_without_references(schema: Schema, names: Sequence[str | None]) -> list[str]:
    """Those of the names that are computed, and not from other cards."""
    found = []
    for name, field in schema.fields.items():
        if name in names and field.compute:
            sources = _fields_read(schema, [field.compute])
            if all(schema.fields[source].type != "reference" for source in sources):
                found.append(name)
    return found


def _compute_fields(
    rows: Sequence[CardScope], names: Sequence[str], name_field: str | None
) -> None:
    for name in names:
        for row in rows:
            with suppress(AlreadyReported):
                value = row[name]
                if name == name_field:
                    row.title = " ".join(show(value).split()) or row.title


def _check_total_copies(rows: Sequence[CardScope]) -> Iterator[Finding]:
    if (total := sum(row.count for row in rows)) > MAX_TOTAL_COPIES:
        most = max(rows, key=lambda row: row.count)
        message = (
            f"the quantities come to {total:,} cards, {most.count:,} of them {most.title}; "
            f"the most is {MAX_TOTAL_COPIES:,}"
        )
        yield make_finding("too-many-cards", message, most.place)


def _check_rules(
    reader: RowReader,
    rows: Sequence[CardScope],
    extra: Sequence[tuple[Mapping[str, object], int]],
    counted: bool,
) -> None:
    """Apply the rules. Set rules would mislead unless the quantities are sound: `counted`."""
    schema = reader.schema
    reader.findings += _check_repeats(schema, rows)
    for rule in schema.rules:
        _apply_to_cards(reader, rule, rows, {})
    if not (schema.set_rules and counted):
        return
    everything = [*rows, *(_extra_row(reader, *card) for card in extra if card[1])]
    cards = {"cards": tuple(view for row in everything for view in [row.view] * row.count)}
    for whole in schema.set_rules:
        if whole.require and whole.names() & reader.names.keys() - {"cards"}:
            _apply_to_cards(reader, whole, rows, cards)
        else:
            _apply_to_set(reader, whole, everything, cards)


def _check_repeats(schema: Schema, rows: Sequence[CardScope]) -> Iterator[Finding]:
    for name, field in schema.fields.items():
        first: dict[str, CardScope] = {}
        for row in rows if field.unique or name == schema.key else ():
            text = show(row.get(name))
            if text and (earlier := first.setdefault(match_key(text), row)) is not row:
                place = earlier.places.get(name, earlier.place)
                where = f"{place.sheet}!{place.cell}" if place.sheet and place.cell else place
                hint = "change one" if field.unique else "deck lists can't tell the two apart"
                message = f"{name} {quote(text)} is already used at {where}; {hint}"
                severity: Severity = "error" if field.unique else "warning"
                yield make_finding(
                    "repeated-value", message, row.places.get(name, row.place), severity
                )


def _fields_to_blame(schema: Schema, rule: CardRule | SetRule) -> list[str]:
    """The fields whose cell may be at fault, likeliest first."""
    chosen = [rule.field] if isinstance(rule, CardRule) and rule.field else []
    computed = [schema.fields[name].compute for name in chosen if name in schema.fields]
    items = rule.for_each.items if rule.for_each else None
    return chosen + _fields_read(schema, [*computed, items, rule.require, rule.when])


def _fields_read(schema: Schema, expressions: list[Expression | None]) -> list[str]:
    """The fields that the expressions read, through computed ones too, in the order written."""
    found: list[str] = []
    while expressions:
        if expression := expressions.pop(0):
            words = dict.fromkeys(re.findall(r"\w+", expression.source))
            names = [w for w in words if w in expression.names and w in schema.fields]
            expressions[:0] = [schema.fields[n].compute for n in names if n not in found]
            found += names
    return found


def _apply_to_cards(
    reader: RowReader,
    rule: CardRule | SetRule,
    rows: Sequence[CardScope],
    more: Mapping[str, object],
) -> None:
    blamed = _fields_to_blame(reader.schema, rule)
    for row in rows:
        try:
            for message in rule.find_violations(nest_scope(more, row) if more else row, row.title):
                place = next((row.places[n] for n in blamed if n in row.places), row.place)
                reader.findings.append(Finding(rule.severity, "broken-rule", message, place))
        except AlreadyReported:
            continue
        except InputError as problem:
            reader.report_expression(row, problem, rule.place_of())
            if problem.code in ("too-costly", "unknown-name"):
                return


def _extra_row(reader: RowReader, fields: Mapping[str, object], count: int) -> CardScope:
    row = CardScope(reader, count, NOWHERE)
    row.update(dict.fromkeys(reader.schema.fields) | dict(fields))
    row.title = show(fields.get("name"))
    return row


def _apply_to_set(
    reader: RowReader, rule: SetRule, rows: Sequence[CardScope], cards: Mapping[str, object]
) -> None:
    shared = {**dict.fromkeys(reader.names), **reader.shared, **cards}
    per = reader.schema.fields.get(rule.per.source.strip()) if rule.per else None
    try:
        messages = list(rule.find_violations(shared, None))
        for violation in check_count_limits(
            rule,
            {row: row.count for row in rows},
            lambda expression, row: expression.evaluate(nest_scope(cards, row)),
            "the set",
            lambda row: shared if row is None else nest_scope(cards, row),
            (per and per.choices(reader.schema.tables)) or (),
        ):
            messages.append(violation.message)
    except AlreadyReported:
        return
    except InputError as problem:
        reader.report_expression(None, problem, rule.place_of())
        return
    reader.findings += [Finding(rule.severity, "set-rule", m, rule.place_of()) for m in messages]
