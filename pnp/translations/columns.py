"""Translations that stand in columns beside their originals, such as `Name (fr)`."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from pnp.findings import Place, make_finding
from pnp.languages.codes import base_language
from pnp.spreadsheets.headers import NAME_HEADERS, fold_header
from pnp.spreadsheets.table import Cell, Table
from pnp.translations.codes import split_header
from pnp.translations.mismatch import has_words

# Without `id`, `no` and the like, which end a header more often as words.
COMMON_CODES = "ar cs da de el es fi fr he hu it ja ko nl pl pt pt-BR ro ru sv th tr uk zh".split()  # noqa: SIM905 - a list would take a line for each


def set_translations_apart(
    table: Table, codes: Sequence[str], language: str | None, declared: Collection[str]
) -> Table:
    """Move the columns of these languages to the table's `translations`.

    `Name (en)` in the game's own `language` is `Name`. A `declared` header stays the field's.
    """
    kept = set(map(fold_header, declared))
    table = _rename_originals(table, codes, language, kept)
    headers = {fold_header(column.name): column.name for column in table.columns}
    found: dict[str, dict[Place, Cell]] = {}
    moved: dict[tuple[str, str], str] = {}
    findings, dropped = list(table.findings), set[str]()
    for name, place in table.columns:
        base, code = split_header(name, codes) or ("", "")
        if not (base and (original := headers.get(fold_header(base)))):
            continue
        if (first := moved.setdefault((original, code), name)) != name:
            message = f"{name} and {first} both translate {original}; only {first} is read"
            findings.append(make_finding("repeated-header", message, place))
        else:
            pairs = zip(table.cells[original].tolist(), table.cells[name].tolist(), strict=True)
            found.setdefault(code, {}).update((own.place, other) for own, other in pairs)
        if fold_header(name) not in kept:
            dropped.add(name)
    return replace(
        table,
        columns=tuple(column for column in table.columns if column.name not in dropped),
        cells=table.cells.drop(columns=list(dropped)),
        findings=tuple(findings),
        translations={**table.translations, **found},
    )


def find_languages(tables: Sequence[Table]) -> list[str]:
    """List the common languages, other than English, that columns of words are translated into."""
    found: dict[str, None] = {}
    for table in tables:
        headers = {fold_header(column.name): column.name for column in table.columns}
        for name, _ in table.columns:
            base, code = split_header(name, COMMON_CODES) or ("", "")
            original = headers.get(fold_header(base)) or headers.get(fold_header(f"{base} en"))
            if code and original and any(has_words(cell.text) for cell in table.cells[original]):
                found[code] = None
    return list(found)


def _rename_originals(
    table: Table, codes: Sequence[str], language: str | None, kept: Collection[str]
) -> Table:
    own = {language or "en", base_language(language)} - set(codes)
    taken = {fold_header(column.name) for column in table.columns}
    names: dict[str, str] = {}
    for name, _ in table.columns:
        split = fold_header(name) not in kept and split_header(name, own)
        if split and not split_header(name, codes) and fold_header(split[0]) not in taken:
            names[name] = split[0]
            taken.add(fold_header(split[0]))
    if not names:
        return table
    title = table.name_column or next((n for n in names if _is_name(names[n])), None)
    return replace(
        table,
        columns=tuple(c._replace(name=names.get(c.name, c.name)) for c in table.columns),
        cells=table.cells.rename(columns=names),
        name_column=title and names.get(title, title),
    )


def _is_name(header: str) -> bool:
    return fold_header(header) in NAME_HEADERS
