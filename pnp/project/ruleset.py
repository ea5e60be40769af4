"""A game's ruleset.yaml, put together from each stage's own part of it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema

from pnp.books.settings import BookSettings, ReferenceSettings
from pnp.cards.schema import Schema
from pnp.decks.formats import DeckFormat
from pnp.findings import Finding, InputError, make_finding, suggest
from pnp.layout.art_library import IconSetting
from pnp.layout.components import Component
from pnp.layout.template import TemplateChoices
from pnp.press.options import BoxSettings
from pnp.proof.settings import ProofSettings
from pnp.settings.model import CardSize, one_or_more
from pnp.spreadsheets.source import Source
from pnp.units import CARD_SIZES, PAPERS, Size, parse_size
from pnp.values import show


def _check_format(value: object) -> object:
    if isinstance(value, int) and value > 1:
        message = f"this ruleset is in format {value}; update pnp to open it"
        raise InputError("newer-format", message)
    return value


PaperSize = Annotated[
    Size,
    PlainValidator(lambda v: parse_size(v, PAPERS)),
    WithJsonSchema({"type": ["string", "array"]}),
]


class Ruleset(Schema):
    """A game's settings. With no `front`, its cards print as a playtest deck."""

    format: Annotated[Literal[1], BeforeValidator(_check_format)] = 1
    title: str | None = None
    version: str | None = None
    cards: Annotated[tuple[Source, ...], BeforeValidator(one_or_more), Field(min_length=1)]
    substitutions: dict[str, str] = Field(default_factory=dict)
    size: CardSize = CARD_SIZES["poker"]
    paper: PaperSize = PAPERS["a4"]
    front: TemplateChoices = ()
    back: TemplateChoices = ()
    font: Annotated[tuple[str, ...], BeforeValidator(one_or_more)] = ()
    language: str | None = None
    icons: dict[str, IconSetting] = Field(default_factory=dict)
    glossary: str | None = None
    components: tuple[Component, ...] = ()
    decks: dict[str, DeckFormat] = Field(default_factory=dict)
    rulebook: BookSettings = Field(default_factory=BookSettings)
    reference: ReferenceSettings = Field(default_factory=ReferenceSettings)
    box: BoxSettings = Field(default_factory=BoxSettings)
    proof: ProofSettings = Field(default_factory=ProofSettings)

    def keywords(self) -> dict[str, str]:
        """Give each keyword of the `glossary` table, with its reminder text."""
        table = self.tables.get(self.glossary or "")
        rows = table.items() if isinstance(table, Mapping) else ()
        return {
            k: show(row.get("reminder") if isinstance(row, Mapping) else row) for k, row in rows
        }

    def check(self) -> list[Finding]:
        findings = super().check()
        if self.glossary and not isinstance(self.tables.get(self.glossary), Mapping):
            hint = suggest(self.glossary, self.tables) or "; add it under `tables`"
            message = f"there is no table of keywords called {self.glossary!r}{hint}"
            findings.append(make_finding("unknown-name", message, self.place_of("glossary")))
        if self.fields:
            vocabulary = self.rule_vocabulary()
            findings += [f for deck in self.decks.values() for f in deck.check(vocabulary)]
        return findings
