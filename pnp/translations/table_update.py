"""Working out which cells of a translator's table to set, so that it lists all that is printed.

Rows and columns are only ever added, and a translation is only ever written into an empty cell
or over pnp's own copy of one that is kept elsewhere.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from pnp.findings import Finding, Place, join_words, make_finding
from pnp.spreadsheets.headers import fold_header
from pnp.translations import table as t
from pnp.translations.edition import Edition
from pnp.translations.mismatch import has_words
from pnp.translations.phrases import CARDS, PIECES, WORDS, Phrase
from pnp.values import as_markup

_OWN_STATUS = re.compile(r"(?i)(new|changed|check|unused)(:|$)")
_MIN_LIKENESS = 70  # per cent, of an old text to a new one that is offered its translation
_MAX_COMPARISONS = 2_000_000
_MAX_USES = 2


@dataclass
class SheetUpdate:
    """The cells to set in one sheet, by row and column from 1. A new one has no `sheet` yet."""

    title: str
    sheet: t.TableSheet | None
    code: str
    cells: dict[tuple[int, int], str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        sheet = self.sheet
        self.header_row = sheet.header_row if sheet else 1
        self.own = dict(sheet.own) if sheet else {}
        self.originals = dict(sheet.originals) if sheet else {}
        self.translations = dict(sheet.translations) if sheet else {}
        self.last_row = max(sheet.grid.rows) if sheet else 1
        self.last_column = max(sheet.grid.columns) if sheet else 0

    def _column(self, among: dict[str, int], names: Sequence[str], header: str) -> int:
        if not any(name in among for name in names):
            among[names[0]] = self.last_column = self.last_column + 1
            self.cells[self.header_row, self.last_column] = header
        return next(among[name] for name in names if name in among)

    def _tagged(self, header: str) -> str:
        return f"{header} ({self.code})" if self.sheet and self.sheet.is_tagged else header

    def own_column(self, header: str) -> int:
        return self._column(self.own, [header], header if header == t.KEY else self._tagged(header))

    def text_columns(self, phrase: Phrase) -> tuple[int, int]:
        """Give the columns of the phrase's original and of its translation."""
        names, header = phrase.original.columns, phrase.original.header
        own = f"{header} ({self.code})" if fold_header(header) == t.KEY else self._tagged(header)
        first = self._column(self.originals, names, f"{header} ({t.ORIGINAL})")
        return first, self._column(self.translations, names, own)

    def put(self, row: int, column: int, text: str) -> None:
        now = self.sheet.cell(row, column).text if self.sheet else ""
        if text.strip() != now:
            self.cells[row, column] = text


class TableUpdate:
    """The changes to a table. `counts` has how many texts there are, and how many in each state.

    A new table has a sheet for each kind of text, if it is a workbook. `misfits` are the cells
    whose text doesn't fit where it is printed.
    """

    def __init__(self, edition: Edition, is_workbook: bool, misfits: Collection[Place]) -> None:
        self._edition, self._misfits = edition, misfits
        own = [sheet for sheet in edition.table.sheets if not sheet.is_inherited]
        titles = () if own else (CARDS, PIECES, WORDS) if is_workbook else (CARDS,)
        self.sheets = [SheetUpdate(s.grid.place.sheet or "", s, edition.code) for s in own]
        self.sheets += [SheetUpdate(title, None, edition.code) for title in titles]
        self.counts, self.findings = Counter[str](), list[Finding]()
        groups = _group_into_rows(edition.phrases)
        rows = _assign_rows(groups)
        self._unused = self._find_unused(rows)
        self._spare = list(_spare_translations(self._unused))
        self._comparisons = 0
        homes = [self._home(group, row) for group, row in zip(groups, rows, strict=True)]
        self._add_columns(groups, homes)
        for group, row, home in zip(groups, rows, homes, strict=True):
            self._update_row(group, row, home)
        for row in self._unused:
            home = self._home((), row)
            kept = (part for part in row.own_text(t.STATUS).split("; ") if part != t.UNUSED)
            home.put(row.number, home.own_column(t.STATUS), _join([t.UNUSED, *kept]))
        self.counts["unused"] = len(self._unused)

    def _find_unused(self, assigned: Collection[t.TableRow | None]) -> list[t.TableRow]:
        phrases, table = self._edition.phrases, self._edition.table
        used = {*assigned, *(phrase.row for phrase in phrases)}
        cells = {phrase.source.place for phrase in phrases if phrase.source}
        others = (row for row in table.rows if row not in used and not row.sheet.is_inherited)
        return [row for row in others if cells.isdisjoint(c.place for c in row.filled().values())]

    def _home(self, group: Sequence[Phrase], row: t.TableRow | None) -> SheetUpdate:
        if row:
            return next(each for each in self.sheets if each.sheet is row.sheet)
        titles = {each.title: each for each in self.sheets}
        return titles.get(group[0].original.sheet) or titles.get(WORDS) or self.sheets[0]

    def _add_columns(self, groups: Sequence[list[Phrase]], homes: Sequence[SheetUpdate]) -> None:
        for home in self.sheets:
            phrases = [p for g, own in zip(groups, homes, strict=True) if own is home for p in g]
            if phrases:
                for header in t.KEY, t.STATUS:
                    home.own_column(header)
                for phrase in sorted(phrases, key=_column_order):
                    home.text_columns(phrase)
                for header in t.CONTEXT, t.WAS, t.RECORD:
                    home.own_column(header)

    def _update_row(self, group: list[Phrase], row: t.TableRow | None, home: SheetUpdate) -> None:
        if row is None:
            home.last_row += 1
            home.put(home.last_row, home.own_column(t.KEY), group[0].original.key)
        number = row.number if row else home.last_row
        record = dict(row.record) if row else {}
        states: dict[str, list[str]] = {"new": [], "changed": [], "check": []}
        earlier, notes, keeps_ok = [], [], True
        for found in group:
            original = found.original
            phrase = found if found.row is row else replace(found, row=row)
            first, second = home.text_columns(phrase)
            if typed := _typed_over(phrase):
                notes.append(f"was typed over {original.header} ({t.ORIGINAL}): {typed}")
                self.findings.append(_report_typed_over(home, number, first))
            home.put(number, first, original.text)
            text, was = as_markup(phrase.translation), phrase.earlier
            if phrase.is_beside and not phrase.is_table_overruled:
                home.put(number, second, text)
            elif not phrase.source and original.kind != "file":
                text, was = self._offer(found)
                home.put(number, second, text)
            elif phrase.beside and phrase.is_shared:  # pnp's copy of a cell that is now empty
                home.put(number, second, "")
            if was is not None:
                states["changed"].append(original.header)
                earlier.append(f"{original.header}: {was}")
            elif phrase.is_missing and (phrase.source or not text):
                states["new"].append(original.header)
            elif faults := [*phrase.differences, *["doesn't fit"] * (phrase.cell in self._misfits)]:
                states["check"].append(f"{original.header} {join_words(faults)}")
            digests = t.text_digest(original.text), t.text_digest(text)
            flags = {"ok": phrase.is_accepted, "copy": phrase.is_beside}
            state = " ".join(flag for flag in flags if flags[flag])
            record[original.columns[0]] = t.Seen(*digests, was or "", state)
            keeps_ok &= phrase.is_accepted and was is None
        self.counts.update({"texts": len(group), **{s: len(named) for s, named in states.items()}})
        if not keeps_ok:
            record = {
                n: seen._replace(state=seen.state.replace("ok", "")) for n, seen in record.items()
            }
        for header, text in (
            (t.STATUS, _join([_describe_status(states, row, keeps_ok), *notes])),
            (t.CONTEXT, _describe_context(group)),
            (t.WAS, "\n".join(earlier)),
            (t.RECORD, t.format_record(record)),
        ):
            home.put(number, home.own_column(header), text)

    def _offer(self, phrase: Phrase) -> tuple[str, str | None]:
        """Find a translation of the likest text that is gone, and that text if it differs."""
        from rapidfuzz import fuzz, process

        text = phrase.original.text
        if phrase.source and phrase.source is phrase.in_table:  # in a row that went to another
            return as_markup(phrase.translation), phrase.earlier
        self._comparisons += len(self._spare)
        olds = [old for old, _ in self._spare] if self._comparisons < _MAX_COMPARISONS else []
        if not (
            match := process.extractOne(text, olds, scorer=fuzz.ratio, score_cutoff=_MIN_LIKENESS)
        ):
            return "", None
        old, translation = self._spare[match[2]]
        return translation, None if t.text_digest(old) == t.text_digest(text) else old


def _typed_over(phrase: Phrase) -> str:
    """Give what the translator has typed in place of the original, if anything."""
    row, columns = phrase.row, phrase.original.columns
    seen, text = (row.seen(columns), row.original(columns)) if row else (None, "")
    known = seen and seen.original, t.text_digest(phrase.original.text)
    return text if seen and has_words(text) and t.text_digest(text) not in known else ""


def _report_typed_over(home: SheetUpdate, row: int, column: int) -> Finding:
    assert home.sheet
    message = (
        "the original had been typed over, and is put back; what was typed is now in the row's "
        "status, from where a translation can go to the cell on the right"
    )
    return make_finding("translation-mismatch", message, home.sheet.grid.place_at(row, column))


def _column_order(phrase: Phrase) -> tuple[bool, int, str]:
    letters = (phrase.original.place.cell or "").rstrip("0123456789")
    return phrase.original.sheet != CARDS, len(letters), letters


def _group_into_rows(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """Group the phrases that need a translator: a card's together, and any other on its own."""
    groups: dict[object, list[Phrase]] = {}
    for phrase in phrases:
        original = phrase.original
        is_inherited = phrase.row and phrase.row.sheet.is_inherited and not phrase.findings
        is_idle = original.is_optional and original.sheet != WORDS and not phrase.translation
        if phrase.uses and not is_inherited and not is_idle:
            key = original.key, original.nth, original.sheet == WORDS and original.text
            groups.setdefault(key, []).append(phrase)
    return sorted(groups.values(), key=lambda g: (CARDS, PIECES, WORDS).index(g[0].original.sheet))


def _assign_rows(groups: Sequence[list[Phrase]]) -> list[t.TableRow | None]:
    """Give each row of the table to the group that most of it was written for."""
    votes = Counter[tuple[int, t.TableRow]]()
    for index, group in enumerate(groups):
        for phrase in group:
            if (row := phrase.row) and not row.sheet.is_inherited:
                now = t.text_digest(phrase.original.text)
                votes[index, row] += 1 + (row.original_digest(phrase.original.columns) == now)
    rows: list[t.TableRow | None] = [None] * len(groups)
    taken = set[t.TableRow]()
    for (index, row), _ in votes.most_common():
        if rows[index] is None and row not in taken:
            rows[index] = row
            taken.add(row)
    return rows


def _spare_translations(rows: Sequence[t.TableRow]) -> Iterator[tuple[str, str]]:
    for row in rows:
        for name, cell in row.filled().items():
            if old := row.pending_change([name]) or row.original([name]):
                yield old, as_markup(cell.styled or cell.text)


def _join(parts: Sequence[str]) -> str:
    return "; ".join(filter(None, parts))


def _describe_status(states: dict[str, list[str]], row: t.TableRow | None, keeps_ok: bool) -> str:
    """Word a row's status, keeping whatever the translator has typed there."""
    own = [f"{state}: {', '.join(named)}" for state, named in states.items() if named]
    typed = [
        p for p in (row.own_text(t.STATUS) if row else "").split("; ") if not _OWN_STATUS.match(p)
    ]
    if row and row.is_accepted:
        typed, own = ([], [*typed, *own]) if keeps_ok else (typed[1:], own)
    return _join([*own, *typed])


def _describe_context(group: Sequence[Phrase]) -> str:
    original, uses = group[0].original, [use for use in group[0].uses if use]
    parts = [original.context]
    if original.sheet == WORDS and original.kind != "file":
        more = [f"{len(uses) - _MAX_USES} more"] if len(uses) > _MAX_USES else []
        parts.insert(0, join_words([*uses[:_MAX_USES], *more]))
        parts.append("may stay blank" * original.is_optional)
    for phrase in (phrase for phrase in group if phrase.source and phrase.original.kind != "file"):
        assert phrase.source
        if phrase.is_beside:
            parts.append(f"{phrase.original.header} is typed at {phrase.source.place}")
        elif phrase.is_shared:
            parts.append(f"left blank, {phrase.original.header} is “{phrase.source.text}”")
    return _join(parts)
