"""A game's ruleset.yaml, put together from each stage's own part of it."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema

from pnp.books.settings import BookSettings, ReferenceSettings
from pnp.cards.fields import Field as CardField
from pnp.cards.rules import CardRule
from pnp.cards.schema import Schema
from pnp.decks.formats import DeckFormat
from pnp.findings import Finding, InputError, make_finding, suggest
from pnp.layout.art_library import IconSetting
from pnp.layout.components import Component
from pnp.layout.template import TemplateChoice, TemplateChoices
from pnp.press.options import BoxSettings
from pnp.project.translation_settings import Translation
from pnp.proof.settings import ProofSettings
from pnp.settings.model import CardSize, Model, one_or_more, refuse_newer
from pnp.spreadsheets.source import Source
from pnp.translations.codes import check_code, find_code, fold_code
from pnp.units import CARD_SIZES, PAPERS, Size, parse_size
from pnp.values import printed

PaperSize = Annotated[
    Size,
    PlainValidator(lambda v: parse_size(v, PAPERS)),
    WithJsonSchema({"type": ["string", "array"]}),
]


class CardEntry(Source):
    """One entry of `cards`: a spreadsheet, and the pile that its rows are in.

    The settings of a pile may be written here too.
    """

    pile: str | None = None
    pile_column: str | None = None
    front: TemplateChoices = ()
    back: TemplateChoices = ()
    size: CardSize | None = None
    fields: Mapping[str, CardField] = {}
    rules: tuple[CardRule, ...] = ()


class Pile(Model):
    """What sets one pile's cards apart from the game's others."""

    front: TemplateChoices = ()
    back: TemplateChoices = ()
    size: CardSize | None = None
    fields: Mapping[str, CardField] = {}
    rules: tuple[CardRule, ...] = ()

    @classmethod
    def expand(cls, data: object) -> object:
        return {} if data is None else data


class CardLook(NamedTuple):
    """The templates and the size of a pile's cards."""

    front: tuple[TemplateChoice, ...]
    back: tuple[TemplateChoice, ...]
    size: Size


class Ruleset(Schema):
    """A game's settings. With no `front`, its cards print as a playtest deck."""

    format: Annotated[Literal[1], refuse_newer(1, "ruleset", "open")] = 1
    extends: str | None = None
    title: str | None = None
    version: str | None = None
    cards: Annotated[tuple[CardEntry, ...], BeforeValidator(one_or_more), Field(min_length=1)]
    substitutions: dict[str, str] = Field(default_factory=dict)
    size: CardSize = CARD_SIZES["poker"]
    paper: PaperSize = PAPERS["a4"]
    front: TemplateChoices = ()
    back: TemplateChoices = ()
    back_from: str | None = None
    piles: dict[str, Pile] = Field(default_factory=dict)
    font: Annotated[tuple[str, ...], BeforeValidator(one_or_more)] = ()
    language: str | None = None
    translations: dict[Annotated[str, AfterValidator(check_code)], Translation] = Field(
        default_factory=dict
    )
    icons: dict[str, IconSetting] = Field(default_factory=dict)
    glossary: str | None = None
    components: tuple[Component, ...] = ()
    decks: dict[str, DeckFormat] = Field(default_factory=dict)
    rulebook: BookSettings = Field(default_factory=BookSettings)
    reference: ReferenceSettings = Field(default_factory=ReferenceSettings)
    box: BoxSettings = Field(default_factory=BoxSettings)
    proof: ProofSettings = Field(default_factory=ProofSettings)

    @property
    def has_piles(self) -> bool:
        named = any(entry.pile or entry.pile_column for entry in self.cards)
        return bool(named or self.piles or self.extends)

    @property
    def languages(self) -> tuple[str, ...]:
        """The codes of the game's languages, its own first."""
        return self.language or "en", *self.translations

    def list_sources(self) -> list[Source]:
        """List every entry that names a spreadsheet."""
        sources: list[Source | None] = [*self.cards]
        sources += [source for part in self.components for source in (part.rows, part.cells)]
        sources += (own for own in self.translations.values() if own.file)
        return [source for source in sources if source]

    def look_of(self, pile: str) -> CardLook:
        own = self.piles.get(pile)
        if own is None:
            return CardLook(self.front, self.back, self.size)
        return CardLook(own.front or self.front, own.back or self.back, own.size or self.size)

    def looks(self) -> dict[str, CardLook]:
        """Give the look of the game's cards, under "", and that of each pile that has its own."""
        return {pile: self.look_of(pile) for pile in ("", *self.piles)}

    def keywords(self) -> dict[str, str]:
        """Give each keyword of the `glossary` table, with its reminder text."""
        table = self.tables.get(self.glossary or "")
        rows = table.items() if isinstance(table, Mapping) else ()
        return {
            printed(keyword): printed(row.get("reminder") if isinstance(row, Mapping) else row)
            for keyword, row in rows
        }

    def find_edition(self, language: str | None) -> str | None:
        """Give the code of the translation that is asked for, or None for the game's own language.

        Raises `InputError` for a language that the game doesn't have.
        """
        own = self.languages[0]
        code = find_code(language, self.languages) if language else own
        if code is None:
            hint = suggest(str(language), self.languages, 40)
            raise InputError("unknown-language", f"there is no edition in {language!r}{hint}")
        return None if code == own else code

    def check_translations(self) -> Iterator[Finding]:
        seen = {fold_code(self.language)} if self.language else set[str]()
        for code, own in self.translations.items():
            if fold_code(code) in seen or (code == "en" and not self.language):
                fix = (
                    "remove it" if seen else "say which language the cards are in, with `language`"
                )
                message = f"the game is in {code} already; {fix}"
                yield make_finding("bad-value", message, self.place_of("translations", code))
            seen.add(fold_code(code))
            known = [*self.fields, *(name for part in self.components for name in part.fields)]
            for name in own.keep if self.fields else ():
                if name not in (*known, "name"):
                    message = f"there is no field {name!r}{suggest(name, known)}"
                    yield make_finding("unknown-name", message, own.place_of("keep"))

    def check(self) -> list[Finding]:
        findings = super().check()
        if self.glossary and not isinstance(self.tables.get(self.glossary), Mapping):
            hint = suggest(self.glossary, self.tables) or "; add it under `tables`"
            message = f"there is no table of keywords called {self.glossary!r}{hint}"
            findings.append(make_finding("unknown-name", message, self.place_of("glossary")))
        if self.fields and self.back_from not in (None, *self.fields):
            message = (
                f"there is no field {self.back_from!r}{suggest(self.back_from or '', self.fields)}"
            )
            findings.append(make_finding("unknown-name", message, self.place_of("back_from")))
        if self.fields:
            vocabulary = self.rule_vocabulary()
            findings += [f for deck in self.decks.values() for f in deck.check(vocabulary)]
        return findings
