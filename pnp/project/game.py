"""A game: its ruleset, and its cards, pictures and fonts, each read when first needed."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.assets.library import ArtLibrary
from pnp.cards.card import Card, CardSet
from pnp.expressions.known_names import KnownNames
from pnp.files.lookup import Files
from pnp.findings import Finding, InputError, PnpError, has_errors, join_words, unique_findings
from pnp.project.ruleset import Ruleset
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml
from pnp.spreadsheets.source import Source
from pnp.spreadsheets.table import Table

if TYPE_CHECKING:
    from pnp.project.face_builder import FaceBuilder
    from pnp.text.library import FontLibrary

RULESET = "ruleset.yaml"
SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".ods", ".xls", ".csv", ".tsv")


class Game:
    """One reading of a game's files; open it again to see changes.

    Files that can't be read at all raise `PnpError`. What is wrong with cards is in their findings.
    """

    def __init__(
        self, name: str, ruleset: Ruleset, files: Files, folder: Path, output: Path
    ) -> None:
        self.name = name
        self.ruleset = ruleset
        self.files = files
        self.folder = folder
        self.output = output
        self.title = ruleset.title or name

    @property
    def about(self) -> Mapping[str, object]:
        """What expressions see as `game`."""
        return {"title": self.title, "version": self.ruleset.version}

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        from pnp.spreadsheets.read import read_tables

        expected = [f.column or name for name, f in self.ruleset.fields.items() if not f.compute]
        tables: list[Table] = []
        for source in self.ruleset.cards:
            data, label = self.spreadsheet(source)
            substitutions = self.ruleset.substitutions
            tables += read_tables(
                data, label, source, substitutions=substitutions, expected=expected
            )
        return tuple(tables)

    def spreadsheet(self, source: Source) -> tuple[bytes, str]:
        """The file's bytes, and its name as messages show it."""
        try:
            path = self.files.find(source.file, ("", self.folder), what="spreadsheet")
            return self.files.read(path), self.files.label(path)
        except InputError as problem:
            raise PnpError(
                problem.at(
                    source.place_of("file")
                    if source.place_of().file
                    else self.ruleset.place_of("cards")
                )
            ) from None

    @cached_property
    def cards(self) -> CardSet:
        from pnp.cards.validate import validate_cards

        reference = self.ruleset.reference
        return validate_cards(
            self.ruleset,
            self.tables,
            find_picture=self.art.find,
            extra=[(reference.fields, reference.count)],
            game=self.about,
        )

    @cached_property
    def art(self) -> ArtLibrary:
        own = f"art/{self.name}"
        icons = (f"{own}/icons", "art/icons", "art", own, "")
        return ArtLibrary(self.files, ("art", "", own, self.folder), icons, self.ruleset.icons)

    @cached_property
    def fonts(self) -> "FontLibrary":
        from pnp.text.library import FontLibrary

        fonts = FontLibrary(self.files)
        for name in self.ruleset.font:
            try:
                fonts.require(name)
            except InputError as problem:
                raise PnpError(problem.at(self.ruleset.place_of("font"))) from None
        return fonts

    @cached_property
    def faces(self) -> "FaceBuilder":
        """Lays out cards and other pieces with the usual bleed."""
        from pnp.layout.state import DEFAULT_BLEED

        return self.faces_with(DEFAULT_BLEED)

    def faces_with(self, bleed: float) -> "FaceBuilder":
        from pnp.project.face_builder import FaceBuilder

        return FaceBuilder(self, bleed)

    @property
    def quantities(self) -> str:
        """Where the cards' quantities came from, in words."""
        columns = dict.fromkeys(filter(None, (table.quantity_column for table in self.tables)))
        return (
            f"quantities from {join_words(columns)}"
            if columns
            else "no quantity column, so one of each"
        )

    @property
    def in_project(self) -> bool:
        """False for a lone source, whose outputs go under the current folder."""
        return self.folder != self.files.root

    @cached_property
    def _numbers(self) -> dict[Card, int]:
        return {card: number for number, card in enumerate(self.cards.cards, 1)}

    @cached_property
    def vocabulary(self) -> KnownNames:
        """The names in a card's `scope`, with the columns of a game that declares no fields."""
        known = self.ruleset.vocabulary()
        return known.with_names(*(self.cards.labels.keys() - known.names))

    def scope(self, card: Card | None = None) -> dict[str, object]:
        """The names that a template sees: for one card, or for the game as a whole."""
        if card is None:
            return {"game": self.about, **self.ruleset.tables}
        place = {"number": self._numbers.get(card), "set_size": len(self._numbers)}
        return {"game": self.about, **place, **self.ruleset.scope(card)}


def load_game(files: Files, folder: Path) -> Game:
    """The game in this folder of `templates/`, or a `PnpError` with its ruleset's mistakes."""
    path = folder / RULESET
    try:
        data = read_yaml(files.read(path), files.label(path))
    except InputError as problem:
        raise PnpError(Finding("error", problem.code, problem.message)) from None
    ruleset = validate(Ruleset, data)
    if has_errors(findings := ruleset.check()):
        raise PnpError(*unique_findings(findings))
    return Game(folder.name, ruleset, files, folder, files.root / "output" / folder.name)
