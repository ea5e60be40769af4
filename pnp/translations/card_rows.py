"""Putting the rows of a sheet into an edition's language, once their rules have been checked."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from pnp.cards.cell_values import quote, split_list
from pnp.cards.fields import Field
from pnp.cards.row_reader import AlreadyReported, CardScope
from pnp.cards.rules import nest_scope
from pnp.cards.validate import ReadRows
from pnp.expressions.limits import TRANSLATE_WORD
from pnp.findings import InputError, Place, make_finding
from pnp.spreadsheets.cell_text import is_picture_path
from pnp.spreadsheets.headers import match_key
from pnp.spreadsheets.table import Cell, Table
from pnp.translations.edition import Edition
from pnp.translations.mismatch import has_words
from pnp.translations.phrases import CARDS, PIECES, Original, Phrase
from pnp.values import as_markup, printed, show, with_translation

_MAX_CONTEXT = 24  # the length of a value that tells a translator what kind of card it is
_UNPRINTED_TYPES = ("image", "color", "reference")


@dataclass(frozen=True)
class RowTranslator:
    """Translates the rows of a game's cards or, if they are `pieces`, of a component.

    `keep` has the fields that stay as they are.
    """

    edition: Edition
    keep: Collection[str]
    pieces: bool = False
    is_named: bool = True  # whether the rows' names are printed, in lists and exports

    def __call__(self, read: ReadRows) -> None:
        beside: dict[Place, Cell] = {}
        required, remarks = set(self.edition.required), len(self.edition.remarks)
        for table in read.tables:
            beside |= table.translations.get(self.edition.code, {})
        keys, repeats = [self._key_of(row, read) for row in read.rows], Counter[str]()
        self._share_rows(keys, read)
        for number, (key, row) in enumerate(zip(keys, read.rows, strict=True)):
            first = Original("", key, nth=repeats[key], sheet=PIECES if self.pieces else CARDS)
            repeats[key] += 1
            is_printed = bool(row.count) and number < read.own_count
            self._translate_row(row, read, replace(first, context=_describe(row, read)), beside)
            if row.pile:
                row.pile = self.edition.word(row.pile, row.place, "a pile's name" * is_printed)
        self._compute_again(read)
        for row in read.rows[: read.own_count]:
            if row.count and self.is_named:
                self.edition.require_in(row.title, row.title)
        if self.pieces and read.rows:  # the cards' findings have been collected by now
            own = (f for p in self.edition.required if p not in required for f in p.findings)
            read.rows[0].reader.findings += (*self.edition.remarks[remarks:], *own)

    def _share_rows(self, keys: Sequence[str], read: ReadRows) -> None:
        counts, namesakes = Counter(keys), dict[str, list[list[Original]]]()
        for key, row in zip(keys, read.rows, strict=True):
            if counts[key] > 1 or len(self.edition.table.find(key)) > 1:
                cells = (Original(_text_of(row.get(n)), key, read.labels[n], n) for n in row.places)
                namesakes.setdefault(key, []).append([Original(row.title, key, "name"), *cells])
        for cards in namesakes.values():
            self.edition.share_rows(cards)

    def _key_of(self, row: CardScope, read: ReadRows) -> str:
        key = " ".join(show(row.get(read.schema.key or "")).split()) or row.title
        home = row.place.sheet or PurePosixPath(row.place.file or "").stem
        return f"{home}: {key}" if self.pieces else key

    def _translate_row(
        self, row: CardScope, read: ReadRows, first: Original, beside: Mapping[Place, Cell]
    ) -> None:
        fields = {n: f for n, f in read.schema.fields.items() if not f.compute and n in row}
        for name, field in fields.items():
            value, place = row[name], row.places.get(name)
            if place is None:  # it has its default
                if field.type not in _UNPRINTED_TYPES and name not in self.keep:
                    row[name] = self._words(value, field.place_of("default"))
                continue
            text = _text_of(value)
            original = replace(first, text=text, header=read.labels[name], field=name, place=place)
            is_optional = name in self.keep or not has_words(text)
            is_code = name == read.schema.key != read.name_field and any(map(str.isdigit, text))
            is_optional |= is_code
            phrase = self.edition.phrase(
                replace(original, is_optional=is_optional), beside.get(place)
            )
            row[name] = self._translate_value(value, field, phrase, bool(row.count))
            if phrase.cell and not phrase.is_shared:
                row.places[name] = phrase.cell
        named = row.get(read.name_field or "")
        if isinstance(named, str):
            row.title = with_translation(row.title, " ".join(show(named, styled=True).split()))
        elif read.name_field is None and (column := _name_column(row, read.tables)):
            original = replace(first, text=row.title, header=column, field="name", place=row.place)
            phrase = self.edition.phrase(original, beside.get(row.place))
            row.title = self.edition.translate(row.title, phrase)

    def _words(self, value: object, place: Place) -> object:
        if isinstance(value, tuple):
            return tuple(self._words(item, place) for item in value)
        return self.edition.word(value, place) if isinstance(value, str) else value

    def _translate_value(self, value: object, field: Field, phrase: Phrase, counts: bool) -> object:
        original = phrase.original
        is_own = phrase.source is not None and not phrase.is_shared
        if field.type == "image" or (isinstance(value, str) and is_picture_path(value)):
            return printed(phrase.translation) if is_own and phrase.translation else value
        is_shared = field.type in ("choice", "list") or field.default == value
        if is_shared and field.type not in _UNPRINTED_TYPES and not is_own:
            return value if original.field in self.keep else self._words(value, original.place)
        if is_shared and field.type not in _UNPRINTED_TYPES:
            self._words(value, original.place)  # which other cards may lack, and the table have
        if isinstance(value, str) and field.type not in _UNPRINTED_TYPES:
            return self.edition.translate(value, phrase)
        if isinstance(value, tuple) and field.type == "list":
            items = split_list(printed(phrase.translation), field.separator)
            if len(items) == len(value):
                words = [printed(self._words(own, original.place)) for own in value]
                pairs = zip(value, _in_order_of(words, items), strict=True)
                mark = self.edition.mark(phrase)
                return tuple(with_translation(show(own), item + mark) for own, item in pairs)
            phrase.fault = f"has {len(items)} items, and the original {len(value)}"
            self.edition.remarks += phrase.findings * counts
            return self._words(value, original.place)
        # A reference prints the card's own name, whatever is typed for it.
        is_reference = field.type == "reference" and value is not None
        cell = phrase.source if counts and is_own and not is_reference else None
        if cell and cell.text != show(value):
            why = "is blank" if value is None else "is no text, and is the same in any language"
            message = f"{quote(cell.text)} isn't printed, as its original {why}"
            self.edition.remarks.append(make_finding("translation-mismatch", message, cell.place))
        return value

    def _compute_again(self, read: ReadRows) -> None:
        """Work out the computed texts afresh, each after those that it may be made from."""
        more = {TRANSLATE_WORD: self.edition.word}
        fields = read.schema.fields
        for name in _computing_order(fields):
            field = fields[name]
            for row in read.rows if field.type not in _UNPRINTED_TYPES else ():
                if field.compute and isinstance(own := row.get(name), str | tuple):
                    with suppress(InputError, AlreadyReported):
                        value = field.compute.evaluate(nest_scope(more, row))
                        row[name] = self._pair(own, value, field)
                    if name == read.name_field:
                        row.title = with_translation(row.title, show(row[name], styled=True))

    def _pair(self, own: object, value: object, field: Field) -> object:
        if field.type in ("choice", "list"):
            return self._words(own, field.place_of("compute"))
        return with_translation(own, show(value, styled=True)) if isinstance(own, str) else value


def _text_of(value: object) -> str:
    return as_markup(show(value, styled=isinstance(value, str)))


def _in_order_of(words: Sequence[str], items: Sequence[str]) -> list[str]:
    """Order a list's translated items as the originals are, as far as their own `words` tell."""
    left, known = list(items), list[str | None]()
    for word in map(match_key, words):
        at = next((at for at, item in enumerate(left) if match_key(item) == word), None)
        known.append(None if at is None else left.pop(at))
    return [item or left.pop(0) for item in known]


def _computing_order(fields: Mapping[str, Field]) -> Iterator[str]:
    from graphlib import TopologicalSorter

    needs = {name: sorted(field.compute.names) for name, field in fields.items() if field.compute}
    return (name for name in TopologicalSorter(needs).static_order() if name in needs)


def _name_column(row: CardScope, tables: Sequence[Table]) -> str | None:
    home = row.place.file, row.place.sheet
    return next((t.name_column for t in tables if (t.place.file, t.place.sheet) == home), None)


def _describe(row: CardScope, read: ReadRows) -> str:
    """Say what kind of card a row is, from its short values."""
    fields = read.schema.fields
    wanted = (n for n in row.places if fields[n].type not in ("text", "image", "color"))
    texts = {read.labels[n]: show(row.get(n)) for n in wanted if n != read.name_field}
    short = (f"{label}: {text}" for label, text in texts.items() if 0 < len(text) <= _MAX_CONTEXT)
    return " · ".join(filter(None, (row.pile, *short)))
