"""A deck format: one entry of a ruleset's `decks:`."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import BeforeValidator, Field

from pnp.cards.rules import Bounds, SetRule
from pnp.decks.names import MAIN, SIDE, section_title, standard_section
from pnp.expressions.known_names import ValueType
from pnp.expressions.language import ExpressionSetting, KnownNames
from pnp.findings import Finding, make_finding, suggest, unique_findings
from pnp.settings.model import Model, one_or_more
from pnp.spreadsheets.headers import fold_header

_Names = Annotated[tuple[str, ...], BeforeValidator(one_or_more, str | list[str])]
_CopyLimit = Annotated[int, Field(ge=0, strict=True)]


def mark_house_rule(message: str, house: bool) -> str:
    return f"{message.removesuffix('.')} (house rule)" if house else message


class SectionSize(Bounds):
    house: bool = False


class DeckSection(Model):
    """A part of a deck. In the rulebook, `description` replaces the sentences about it."""

    size: SectionSize | None = None
    allow: ExpressionSetting | None = None
    house: bool = False
    description: str | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return {} if data is None else {"size": data} if isinstance(data, int) else data


class CopyException(Model):
    """The limit for the cards that `when` picks. Without `max` they have none."""

    when: ExpressionSetting
    max: _CopyLimit | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return {"when": data} if isinstance(data, str) else data


class CopyLimits(Model):
    """The limits on one card, over all sections. The first exception that fits a card counts."""

    max: _CopyLimit | None = None
    exceptions: Annotated[
        tuple[CopyException, ...], BeforeValidator(one_or_more, CopyException | list[CopyException])
    ] = Field((), alias="except")
    house: bool = False

    @classmethod
    def expand(cls, data: object) -> object:
        return {"max": data} if isinstance(data, int | float | str) else data


class CardList(Model):
    """Cards by name, by expression, or both."""

    cards: _Names = ()
    when: ExpressionSetting | None = None
    house: bool = False

    @classmethod
    def expand(cls, data: object) -> object:
        return {"cards": data} if isinstance(data, str | list | tuple) else data


class DeckRule(SetRule):
    """A rule on the deck, or on its `section`. `description` is for the rulebook."""

    section: _Names = ()
    house: bool = False
    description: str | None = None

    def subject(self) -> str:
        return " with ".join(map(section_title, self.section)) or "the deck"


class DeckFormat(Model):
    """The rules for a legal deck. `house` makes every one of them a house rule."""

    sections: Mapping[str, DeckSection] = Field(default_factory=lambda: {MAIN: DeckSection()})
    copies: CopyLimits | None = None
    banned: CardList | None = None
    restricted: CardList | None = None
    rules: tuple[DeckRule, ...] = ()
    house: bool = False

    def check(self, known: KnownNames) -> list[Finding]:
        """Find the format's mistakes. The names of banned cards are checked by `DeckChecker`."""
        cards = ValueType(members=known)
        sections = dict.fromkeys(self.sections, cards)
        by_name = ValueType(members=KnownNames().with_types(sections))
        names = sections | {"cards": cards, "sections": by_name}
        whole = known.with_types({n: s for n, s in names.items() if n not in known.names})
        tests = [section.allow for section in self.sections.values()]
        tests += [listed.when for listed in (self.banned, self.restricted) if listed]
        tests += [exception.when for exception in (self.copies.exceptions if self.copies else ())]
        findings = [*self._check_sections(), *(f for t in tests if t for f in t.check(known))]
        findings += [f for rule in self.rules for f in rule.check(whole)]
        return sorted(unique_findings(findings), key=lambda finding: finding.place.line or 0)

    def _check_sections(self) -> Iterator[Finding]:
        if not self.sections:
            message = "a format needs a section, like `main: {size: 40}`"
            yield make_finding("missing-key", message, self.place_of("sections"))
        seen: dict[str, str] = {}
        for name in self.sections:
            usual = standard_section(name)
            first = seen.setdefault(usual if usual in (MAIN, SIDE) else fold_header(name), name)
            if first != name:
                message = f"in a deck list {name} means the same as {first}; rename one"
                yield make_finding("bad-name", message, self.place_of("sections", name))
        for rule in self.rules:
            for name in rule.section:
                if name not in self.sections:
                    message = f"there is no section {name!r}{suggest(name, self.sections)}"
                    yield make_finding("unknown-section", message, rule.place_of("section"))
