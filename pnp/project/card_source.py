"""Card sources: where a game's ruleset and cards come from."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.cards.card import Card, CardSet
from pnp.files.lookup import Files
from pnp.findings import NOWHERE, PnpError, failing_at, has_errors, join_words, unique_findings
from pnp.layout.art_library import ArtLibrary
from pnp.project.ruleset import Ruleset
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml
from pnp.spreadsheets.source import Source
from pnp.spreadsheets.table import Table

if TYPE_CHECKING:
    from pnp.faces import Piece

RULESET = "ruleset.yaml"
SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".ods", ".xls", ".csv", ".tsv")


class CardSource(ABC):
    """A ruleset and the cards that go with it, which are read when first needed.

    `folder` holds the game's templates and books. `sheet_filter` has the sheets that the user
    asked for, where more than those are read.
    """

    sheet_filter: Sequence[str] = ()

    def __init__(self, name: str, ruleset: Ruleset, files: Files, folder: Path) -> None:
        self.name, self.ruleset, self.files, self.folder = name, ruleset, files, folder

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
        from pnp.cards.validate import validate_cards

        extra = [(self.ruleset.reference.fields, self.ruleset.reference.count)]
        return validate_cards(
            self.ruleset, self.tables, find_picture=art.find, extra=extra, game=about
        )

    def finished_pieces(self, cards: Sequence[Card], bleed: float) -> "list[Piece] | None":
        """Return the cards' faces, if the source has them ready and needs no template."""
        return None

    @property
    def has_backs(self) -> bool:
        return bool(self.ruleset.back)

    def describe_quantities(self) -> str:
        """Say where the cards' quantities came from."""
        if columns := dict.fromkeys(filter(None, (t.quantity_column for t in self.tables))):
            return f"quantities from {join_words(columns)}"
        return "no quantity column, so one of each"


class GameFolder(CardSource):
    """A folder of `templates/`: its ruleset, and the spreadsheets that the ruleset names."""

    def __init__(self, files: Files, folder: Path, sheet_filter: Sequence[str] = ()) -> None:
        with failing_at(NOWHERE):
            data = read_yaml(files.read(folder / RULESET), files.label(folder / RULESET))
        ruleset = validate(Ruleset, data)
        if has_errors(findings := ruleset.check()):
            raise PnpError(*unique_findings(findings))
        super().__init__(folder.name, ruleset, files, folder)
        self.sheet_filter = sheet_filter

    def reopen(self) -> "GameFolder":
        return GameFolder(self.files, self.folder, self.sheet_filter)

    def find_spreadsheet(self, source: Source) -> Path:
        return self.files.find(source.file, ("", self.folder), what="spreadsheet")

    def read_tables(self) -> list[Table]:
        from pnp.spreadsheets.read import read_tables

        ruleset, tables = self.ruleset, list[Table]()
        expected = [f.column or name for name, f in ruleset.fields.items() if not f.compute]
        for source in ruleset.cards:
            located = source.place_of().file
            with failing_at(source.place_of("file") if located else ruleset.place_of("cards")):
                path = self.find_spreadsheet(source)
                data, label = self.files.read(path), self.files.label(path)
            tables += read_tables(
                data, label, source, substitutions=ruleset.substitutions, expected=expected
            )
        return tables
