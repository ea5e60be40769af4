"""Match a ruleset's fields to the columns of each table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from pnp.cards.fields import Field
from pnp.findings import Finding, join_words, make_finding, near_matches
from pnp.spreadsheets.headers import fold_header
from pnp.spreadsheets.table import Table

# A field's column by its index. None is a column that should be there and is reported.
ColumnIndexes = dict[str, int | None]


def match_columns(
    fields: Mapping[str, Field], tables: Sequence[Table]
) -> tuple[list[ColumnIndexes], list[Finding]]:
    """Find each field's column in each table. An optional field needs one in only one table."""
    typed = {name: field for name, field in fields.items() if not field.compute}
    findings: list[Finding] = []
    matches = [_match_table(typed, table, findings) for table in tables]
    titles = [
        (columns, [column.name for column in table.columns].index(table.name_column))
        for table, columns in zip(tables, matches, strict=True)
        if table.name_column
    ]
    # The field that names cards finds each sheet's name column, whatever that is called there.
    naming = [name for columns, title in titles for name in columns if columns[name] == title]
    naming += ["name"] if "name" in typed and not typed["name"].column else []
    for columns, title in titles:
        for name in naming:
            columns.setdefault(name, title)
    somewhere = {name for columns in matches for name in columns}
    for table, columns in zip(tables, matches, strict=True):
        findings += _report_unmatched(typed, table, columns, somewhere)
    return matches, findings


def _match_table(
    fields: Mapping[str, Field], table: Table, findings: list[Finding]
) -> ColumnIndexes:
    headers = [column.name for column in table.columns]
    folded: dict[str, list[int]] = {}
    for index, header in enumerate(headers):
        folded.setdefault(fold_header(header), []).append(index)
    columns: ColumnIndexes = {}
    for name, field in fields.items():
        wanted = field.column or name
        alike = folded.get(fold_header(wanted), [])
        same = [index for index in alike if headers[index].casefold() == wanted.casefold()]
        named = [index for index in same if headers[index] == field.column]
        if len(found := named or same or alike) == 1:
            columns[name] = found[0]
        elif found:
            columns[name] = None
            both = join_words((repr(headers[index]) for index in found), "or")
            message = f"{name} could be the column {both}; say which with `column:` in its field"
            findings.append(
                make_finding("ambiguous-column", message, table.columns[found[1]].place)
            )
    return columns


def _report_unmatched(
    fields: Mapping[str, Field], table: Table, columns: ColumnIndexes, somewhere: set[str]
) -> Iterator[Finding]:
    taken = {fold_header(fields[n].column or n) for n, index in columns.items() if index is None}
    spare = {
        column.name: column
        for index, column in enumerate(table.columns)
        if index not in columns.values()
        and column.name not in (table.name_column, table.quantity_column)
        and fold_header(column.name) not in taken
    }
    for name, field in fields.items():
        if name in columns:
            continue
        wanted = field.column or name
        needed = (field.required and field.default is None) or (
            field.column is not None and name not in somewhere
        )
        if needed:
            columns[name] = None
        report = partial(make_finding, severity="error" if needed else "warning")
        if near := near_matches(wanted, spare):
            message = (
                f"there is no column for the field {name}; did you mean {near[0]!r}? "
                f"Rename that column, or give the field `column: {near[0]}`"
            )
            yield report("missing-column", message, spare.pop(near[0]).place)
        elif needed or (name not in somewhere and field.default is None):
            message = f"there is no column {wanted!r}; add it, or remove the field from the ruleset"
            yield report("missing-column", message, table.place)
    if spare:
        listed = join_words([*spare][:8] + [f"{len(spare) - 8} more"] * (len(spare) > 8))
        yield make_finding("unused-column", f"no field of the ruleset reads {listed}", table.place)
