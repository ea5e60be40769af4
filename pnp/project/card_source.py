"""Card sources: where a game's ruleset and cards come from."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pnp.cards.card import Card, CardSet
from pnp.cards.fields import Field
from pnp.cards.schema import Schema
from pnp.files.lookup import Files
from pnp.findings import (
    NOWHERE,
    InputError,
    Place,
    PnpError,
    failing_at,
    has_errors,
    job_error,
    join_words,
    make_finding,
    suggest,
    unique_findings,
)
from pnp.layout.art_library import ArtLibrary
from pnp.layout.components import Component
from pnp.project.ruleset import CardEntry, Ruleset
from pnp.project.ruleset_files import RULESET as RULESET
from pnp.project.ruleset_files import read_ruleset
from pnp.project.translation_settings import Translation
from pnp.settings.located import YamlMap
from pnp.settings.model import validate
from pnp.spreadsheets.source import Source
from pnp.spreadsheets.table import Table

if TYPE_CHECKING:
    from pnp.faces import Piece
    from pnp.project.editions import TableHome
    from pnp.translations.card_rows import RowTranslator
    from pnp.translations.edition import Edition

SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".ods", ".xls", ".csv", ".tsv")


class CardSource(ABC):
    """A ruleset and the cards that go with it, which are read when first needed.

    `folder` holds the game's templates and books. `sheet_filter` has the sheets that the user
    asked for, where more than those are read.
    """

    sheet_filter: Sequence[str] = ()
    base_folders: Sequence[Path] = ()  # of the games that it extends, the nearest first
    edition: "Edition | None" = None  # unless it is in the game's own language

    def __init__(self, name: str, ruleset: Ruleset, files: Files, folder: Path) -> None:
        self.name, self.ruleset, self.files, self.folder = name, ruleset, files, folder
        self.original_ruleset, self.in_project = ruleset, folder != files.root

    def table_homes(self, code: str) -> "list[TableHome]":
        """List where a language's tables may be: the game's own first."""
        return []

    def choose_language(self, language: str | None) -> Self:
        """Make this source that of the edition in this language, before any card is read."""
        with failing_at(self.ruleset.place_of("translations")):
            code = self.ruleset.find_edition(language)
        if code:
            from pnp.project import editions
            from pnp.translations.edition import Edition
            from pnp.translations.shared_values import learn_values

            if not self.in_project:
                self.adopt_languages()
            ruleset = self.ruleset
            table = editions.read_table(self.files, self.table_homes(code), ruleset, code)
            self.edition = Edition(code, self.name if self.in_project else "", table)
            key = ruleset.fields.get(ruleset.key or "")
            tables = (*self.tables, *self.base_tables)
            learn_values(self.edition, tables, (key and key.column) or ruleset.key)
            self.ruleset = editions.translate_ruleset(ruleset, self.edition)
        return self

    @property
    def language(self) -> str | None:
        """The code of its edition, or None in the game's own language."""
        return self.edition.code if self.edition else None

    @property
    def translation(self) -> Translation | None:
        """What the ruleset says of its edition's language."""
        return self.ruleset.translations.get(self.language or "")

    def set_translations_apart(self, table: Table, expected: Sequence[str] = ()) -> Table:
        ruleset = self.original_ruleset
        if not ruleset.translations:
            return table
        from pnp.translations.columns import set_translations_apart

        return set_translations_apart(table, [*ruleset.translations], ruleset.language, expected)

    def adopt_languages(self) -> list[str]:
        """Take columns such as `Name (fr)` for translations, though no ruleset names them."""
        from pnp.translations.columns import find_languages

        if codes := find_languages(self.tables):
            translations = {
                "translations": dict.fromkeys(codes, Translation()) | self.ruleset.translations
            }
            self.ruleset = self.original_ruleset = self.ruleset.model_copy(update=translations)
            self.tables = tuple(map(self.set_translations_apart, self.tables))
        return codes

    def row_translator(self, pieces: bool = False, is_named: bool = True) -> "RowTranslator | None":
        if not (self.edition and self.translation):
            return None
        from pnp.translations.card_rows import RowTranslator

        return RowTranslator(self.edition, self.translation.keep, pieces, is_named)

    @abstractmethod
    def reopen(self) -> "CardSource":
        """Return the source as its files now are."""

    @abstractmethod
    def read_tables(self) -> Sequence[Table]: ...

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        return tuple(self.read_tables())

    def read_cards(self, art: ArtLibrary, about: Mapping[str, object]) -> CardSet:
        """Validate the tables' rows. `about` is what rules see as `game`."""
        cards = self._read_cards(art, about)
        if not (edition := self.edition):
            return cards
        from pnp.translations.table_checks import check_rows

        headers = {column.name: column.place for t in self.tables for column in t.columns}
        labels = {
            n: edition.word(text, headers.get(text, NOWHERE)) for n, text in cards.labels.items()
        }
        found = (*cards.findings, *edition.findings(), *check_rows(edition))
        return replace(cards, labels=labels, findings=unique_findings(found))

    def _read_cards(self, art: ArtLibrary, about: Mapping[str, object]) -> CardSet:
        from pnp.cards.validate import validate_cards

        extra = [(self.ruleset.reference.fields, self.ruleset.reference.count)]
        ruleset, tables = self.ruleset, self.tables
        cards = validate_cards(
            ruleset,
            tables,
            find_picture=art.find,
            extra=extra,
            game=about,
            borrowed=self.base_tables,
            translate=self.row_translator(),
        )
        if not (ruleset.piles or ruleset.back_from):
            return cards
        from pnp.cards.piles import check_pile_fields, pair_backs

        found = list(cards.findings)
        for name, pile in ruleset.piles.items():
            found += check_pile_fields(tables, name, pile.fields, ruleset.tables, art.find)
        used = list(dict.fromkeys(p for t in (*tables, *self.base_tables) for p in t.piles if p))
        for name in (name for name in ruleset.piles if name not in used):
            message = f"no card is in the pile {name!r}{suggest(name, used)}"
            found.append(make_finding("empty-pile", message, ruleset.place_of("piles", name)))
        cards = replace(cards, findings=unique_findings(found))
        if ruleset.back_from and ruleset.back_from not in cards.labels:
            hint = suggest(ruleset.back_from, cards.labels)
            message = f"there is no column {ruleset.back_from!r}{hint}"
            raise job_error("unknown-name", message, ruleset.place_of("back_from"))
        return pair_backs(cards, ruleset.back_from, tables) if ruleset.back_from else cards

    @cached_property
    def base_tables(self) -> tuple[Table, ...]:
        """The tables of the games that this one extends."""
        return ()

    def read_rows(self, component: Component, key: str, art: ArtLibrary) -> CardSet:
        """Read the sheet that a component names as its `rows` or its `cells`."""
        raise job_error("no-project", "only a game in a project has components")

    def finished_pieces(self, cards: Sequence[Card], bleed: float) -> "list[Piece] | None":
        """Return the cards' faces, if the source has them ready and needs no template."""
        return None

    @property
    def has_backs(self) -> bool:
        return bool(self.ruleset.back_from) or any(
            look.back for look in self.ruleset.looks().values()
        )

    def describe_quantities(self) -> str:
        """Say where the cards' quantities came from."""
        if columns := dict.fromkeys(filter(None, (t.quantity_column for t in self.tables))):
            return f"quantities from {join_words(columns)}"
        return "no quantity column, so one of each"


class GameFolder(CardSource):
    """A folder of `templates/`: its ruleset, and the spreadsheets that the ruleset names.

    `text` stands in for the ruleset's file.
    """

    def __init__(
        self,
        files: Files,
        folder: Path,
        sheet_filter: Sequence[str] = (),
        text: bytes | None = None,
    ) -> None:
        data, self._bases = read_ruleset(files, folder, text)
        ruleset = validate(Ruleset, data)
        if has_errors(findings := [*ruleset.check(), *ruleset.check_translations()]):
            raise PnpError(*unique_findings(findings))
        super().__init__(folder.name, ruleset, files, folder)
        self.sheet_filter, self.base_folders = sheet_filter, [base.folder for base in self._bases]
        self._rows: dict[tuple[int, str], CardSet] = {}

    def reopen(self) -> "GameFolder":
        return GameFolder(self.files, self.folder, self.sheet_filter).choose_language(self.language)

    def table_homes(self, code: str) -> "list[TableHome]":
        from pnp.project.editions import TableHome

        homes = [TableHome(self.folder, self.original_ruleset.translations[code])]
        for base in self._bases:
            if isinstance(base.translations, YamlMap) and code in base.translations:
                homes.append(TableHome(base.folder, validate(Translation, base.translations[code])))
        return homes

    def find_spreadsheet(self, source: Source, home: Path | None = None) -> Path:
        folders = (home or "", "", self.folder, *self.base_folders)
        linked = (s.file for s in (source, *self.ruleset.list_sources()) if s.url)
        if source.file in linked and not self.files.find_optional(source.file, folders):
            message = f"{source.file} isn't here yet; run pnp fetch, or press Fetch in the studio"
            raise InputError("missing-spreadsheet", message)
        return self.files.find(source.file, folders, what="spreadsheet")

    def _read(
        self, source: Source, named_at: Place, fields: Mapping[str, Field], home: Path | None = None
    ) -> list[Table]:
        from pnp.spreadsheets.read import read_tables

        with failing_at(source.place_of("file") if source.place_of().file else named_at):
            path = self.find_spreadsheet(source, home)
            data, label = self.files.read(path), self.files.label(path)
        expected = [field.column or name for name, field in fields.items() if not field.compute]
        swaps = self.ruleset.substitutions
        tables = read_tables(data, label, source, substitutions=swaps, expected=expected)
        return [self.set_translations_apart(table, expected) for table in tables]

    def _read_entries(self, entries: Sequence[CardEntry], home: Path | None = None) -> list[Table]:
        ruleset, tables = self.ruleset, list[Table]()
        for entry in entries:
            for table in self._read(entry, ruleset.place_of("cards"), ruleset.fields, home):
                if not (entry.pile or entry.pile_column):
                    tables.append(table)
                    continue
                from pnp.cards.piles import sort_into_piles

                known = [*ruleset.piles, *(pile for each in tables for pile in each.piles)]
                with failing_at(entry.place_of("pile_column")):
                    tables.append(sort_into_piles(table, entry.pile, entry.pile_column, known))
        return tables

    def read_tables(self) -> list[Table]:
        return self._read_entries(self.ruleset.cards)

    @cached_property
    def base_tables(self) -> tuple[Table, ...]:
        tables: dict[Place, Table] = {}
        for folder, cards, _ in self._bases:
            if cards is not None:
                entries = validate(Ruleset, YamlMap().merge_over({"cards": cards})).cards
                tables |= {table.place: table for table in self._read_entries(entries, folder)}
        own = {table.place for table in self.tables}
        return tuple(table for place, table in tables.items() if place not in own)

    def component_tables(self, component: Component, key: str) -> list[Table]:
        fields = {**component.fields, **({"cell": Field()} if key == "cells" else {})}
        return self._read(getattr(component, key), component.place_of(key), fields)

    def read_rows(self, component: Component, key: str, art: ArtLibrary) -> CardSet:
        from pnp.cards.validate import validate_cards

        if (id(component), key) not in self._rows:
            is_checked = key == "rows" or not component.rows
            checks = {"fields": component.fields, "rules": component.rules} if is_checked else {}
            schema = Schema().model_copy(update={"tables": self.ruleset.tables, **checks})
            if has_errors(findings := schema.check()):
                place = component.place_of("fields")
                raise PnpError(*(f if f.place.file else replace(f, place=place) for f in findings))
            tables = self.component_tables(component, key)
            about = {"title": self.ruleset.title, "version": self.ruleset.version}
            is_named = key == "rows" and not component.is_die
            translate = self.row_translator(pieces=True, is_named=is_named)
            rows = validate_cards(
                schema, tables, find_picture=art.find, game=about, translate=translate
            )
            self._rows[id(component), key] = rows
        return self._rows[id(component), key]
