"""A game: a card source and its resources, put together as cards and their faces."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.cards.card import Card, CardSet
from pnp.expressions.known_names import KnownNames
from pnp.languages.messages import Messages, use_messages
from pnp.project.card_source import RULESET, CardSource
from pnp.project.resources import Resources
from pnp.values import printed, show

if TYPE_CHECKING:
    from pnp.project.face_builder import FaceBuilder
    from pnp.text.library import FontLibrary

_ROW = re.compile(r"Row \d+")


_LOOKS_ONLY = (".yaml", ".yml", ".md")  # a change to one of these leaves the cards as they are


class Game:
    """A game as its files were at one time; its cards and faces are made when first needed.

    Files that can't be read at all raise `PnpError`. What is wrong with cards is in their findings.
    A `normalized` game holds still all that is no reason to print a card again: its number, its
    row, the set's size, the game's version and the order of the columns.
    """

    def __init__(self, source: CardSource, resources: Resources, normalized: bool = False) -> None:
        self.source, self.resources, self._normalized = source, resources, normalized
        self.name, self.ruleset = source.name, source.ruleset
        self.files, self.folder = source.files, source.folder
        self.edition, title = source.edition, self.ruleset.title or self.name
        self.title = printed(title)
        self.in_project = source.in_project
        # A lone source's outputs go under the current folder.
        self.outputs = (self.files.root if self.in_project else Path.cwd()) / "output"
        self.output = self.outputs / self.name / (source.language or "")
        # What names this edition on the command line.
        self.arguments = self.name + (f" --language {source.language}" if source.edition else "")
        version = "1" if normalized else self.ruleset.version
        self.about: Mapping[str, object] = {"title": title, "version": version}
        self._builders: dict[float, FaceBuilder] = {}

    def reload(self, changed: Collection[Path]) -> "Game":
        """Return the game as it is after these files changed, reusing all that they don't touch."""
        self.files.forget_listings()
        looks = all(p.suffix.lower() in _LOOKS_ONLY and p.name != RULESET for p in changed)
        if changed and looks and not self.edition and self.in_project and "cards" in vars(self):
            game = Game(self.source, self.resources.reload(self.source, changed))
            game.cards = self.cards
            return game
        source = self.source.reopen()
        return Game(source, self.resources.reload(source, changed))

    @cached_property
    def cards(self) -> CardSet:
        with use_messages(self.messages):
            cards = self.source.read_cards(self.resources.art, self.about)
        if self._normalized:  # the playtest layout follows the order of the columns
            return replace(cards, labels=dict(sorted(cards.labels.items())))
        return cards

    @property
    def fonts(self) -> "FontLibrary":
        return self.resources.fonts

    @property
    def messages(self) -> Messages:
        """pnp's own words in the ruleset's `language`, which the resources open once."""
        return self.resources.messages

    @cached_property
    def faces(self) -> "FaceBuilder":
        """The builder of faces with the usual bleed."""
        return self.faces_with(None)

    def faces_with(self, bleed: float | None) -> "FaceBuilder":
        """Return a builder of faces with at least this much bleed."""
        from pnp.layout.state import DEFAULT_BLEED
        from pnp.project.face_builder import FaceBuilder

        if (bleed := max(bleed or 0, DEFAULT_BLEED)) not in self._builders:
            builder = FaceBuilder(
                self.source, self.resources, lambda: self.cards, self.scope, bleed
            )
            self._builders[bleed] = builder
        return self._builders[bleed]

    @cached_property
    def _numbers(self) -> dict[Card, int]:
        return {card: number for number, card in enumerate(self.cards.cards, 1)}

    @cached_property
    def vocabulary(self) -> KnownNames:
        """The names in a card's `scope`, with the columns of a game that declares no fields."""
        known = self.ruleset.vocabulary()
        return known.with_names(*(self.cards.labels.keys() - known.names))

    def scope(self, card: Card | None = None) -> dict[str, object]:
        """Give the values that a template sees: for one card, or for the game as a whole."""
        if card is None:
            return {"game": self.about, **self.ruleset.tables}
        place = {"number": self._numbers.get(card), "set_size": len(self._numbers)}
        scope = {"game": self.about, **place, **self.ruleset.scope(card)}
        if self._normalized:
            scope |= {"number": 1, "set_size": 1, "name": written_name(card), **card.fields}
        return scope


def open_game(source: CardSource) -> Game:
    """Make the game of a source, with resources of its own."""
    return Game(source, Resources(source))


def written_name(card: Card) -> str:
    """The card's name, or nothing for a card that is only called after its row."""
    written = any(" ".join(show(value).split()) == card.name for value in card.fields.values())
    return "" if _ROW.fullmatch(card.name) and not written else card.name
