"""A deck format: one entry of a ruleset's `decks:`."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import BeforeValidator, Field

from pnp.cards.headers import fold
from pnp.cards.rules import Bounds, SetRule
from pnp.decks.names import MAIN, SIDE, section_title, usual_section
from pnp.expressions.language import Expression, ExpressionSetting, Vocabulary
from pnp.expressions.phrase import phrase
from pnp.expressions.vocabulary import Shape
from pnp.findings import Finding, distinct, error, plural, series, suggest
from pnp.settings.model import Model, one_or_more

_Names = Annotated[tuple[str, ...], BeforeValidator(one_or_more, str | list[str])]
_Most = Annotated[int, Field(ge=0, strict=True)]


def house_marked(message: str, house: bool) -> str:
    return f"{message.removesuffix('.')} (house rule)" if house else message


class SectionSize(Bounds):
    house: bool = False


class Section(Model):
    """`description` is for the rulebook, in place of the sentences about `size` and `allow`."""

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
    max: _Most | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return {"when": data} if isinstance(data, str) else data


class Copies(Model):
    """Of one card, over all sections. The first exception that fits a card counts."""

    max: _Most | None = None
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

    def words(self) -> str:
        picked = [f"cards where {phrase(self.when.source)}"] if self.when else []
        return series([*self.cards, *picked])


class DeckRule(SetRule):
    """`section` limits the cards that the rule is about. `description` is for the rulebook."""

    section: _Names = ()
    house: bool = False
    description: str | None = None

    def subject(self) -> str:
        return " with ".join(map(section_title, self.section)) or "the deck"

    def sentence(self) -> str:
        if self.description or (self.message and self.message.constant):
            return " ".join(
                (self.description or (self.message and self.message.source) or "").split()
            )
        which = f" where {phrase(self.when.source)}" if self.when else ""
        if self.require:
            each = f", for each {self.for_each.name}" if self.for_each else ""
            return f"In {self.subject()}{which}{each}: {phrase(self.require.source)}"
        limits = [_cards(self.count, "card")] if self.count else []
        limits += [_cards(self.distinct, "different card")] if self.distinct else []
        limits += [f"a total {_term(self.sum)} of {self.total}"] if self.sum else []
        per = f", for each {_term(self.per)}" if self.per else ""
        return f"{section_title(self.subject())} has {series(limits)}{which}{per}"


def _term(expression: Expression) -> str:
    return expression.source.strip().replace("_", " ")


def _cards(bounds: Bounds, noun: str) -> str:
    return (
        f"{bounds} {noun}{'' if str(bounds).endswith(' 1') and ' to ' not in str(bounds) else 's'}"
    )


def copies_of(number: int) -> str:
    return plural(number, "copy", "copies")


class DeckFormat(Model):
    """`house` makes every rule of the format a house rule."""

    sections: Mapping[str, Section] = Field(default_factory=lambda: {MAIN: Section()})
    copies: Copies | None = None
    banned: CardList | None = None
    restricted: CardList | None = None
    rules: tuple[DeckRule, ...] = ()
    house: bool = False

    def check(self, vocabulary: Vocabulary) -> list[Finding]:
        """The format's mistakes. The names of banned cards are checked by `Judge`."""
        cards = Shape(members=vocabulary)
        sections = dict.fromkeys(self.sections, cards)
        names = sections | {
            "cards": cards,
            "sections": Shape(members=Vocabulary().having(sections)),
        }
        whole = vocabulary.having({n: s for n, s in names.items() if n not in vocabulary.names})
        findings = list(self._check_sections())
        findings += [f for expression in self._card_tests() for f in expression.check(vocabulary)]
        findings += [f for rule in self.rules for f in rule.check(whole)]
        return sorted(distinct(findings), key=lambda finding: finding.place.line or 0)

    def _card_tests(self) -> list[Expression]:
        tests = [section.allow for section in self.sections.values()]
        tests += [listed.when for listed in (self.banned, self.restricted) if listed]
        tests += [exception.when for exception in (self.copies.exceptions if self.copies else ())]
        return [test for test in tests if test]

    def _check_sections(self) -> Iterator[Finding]:
        if not self.sections:
            message = "a format needs a section, like `main: {size: 40}`"
            yield error("missing-key", message, self.place_of("sections"))
        seen: dict[str, str] = {}
        for name in self.sections:
            usual = usual_section(name)
            first = seen.setdefault(usual if usual in (MAIN, SIDE) else fold(name), name)
            if first != name:
                message = f"in a deck list {name} means the same as {first}; rename one"
                yield error("bad-name", message, self.place_of("sections", name))
        for rule in self.rules:
            for name in rule.section:
                if name not in self.sections:
                    message = f"there is no section {name!r}{suggest(name, self.sections)}"
                    yield error("unknown-section", message, rule.place_of("section"))

    def describe(self) -> list[str]:
        """The rules as plain sentences."""
        sentences = (house_marked(text, house or self.house) for text, house in self._sentences())
        return [text if text.endswith((".", "!", "?")) else f"{text}." for text in sentences]

    def _sentences(self) -> Iterator[tuple[str, bool]]:
        for name, section in self.sections.items():
            title = section_title(name)
            if section.description:
                house = section.house or bool(section.size and section.size.house)
                yield " ".join(section.description.split()), house
                continue
            if name in (MAIN, SIDE):
                title = "A deck" if len(self.sections) == 1 else f"The {name} deck"
            if section.size:
                yield (
                    f"{title} has {_cards(section.size, 'card')}",
                    section.house or section.size.house,
                )
            if section.allow:
                yield (
                    f"{title} takes only cards where {phrase(section.allow.source)}",
                    section.house,
                )
        if copies := self.copies:
            if copies.max is not None:
                yield f"A deck has at most {copies_of(copies.max)} of any one card", copies.house
            for exception in copies.exceptions:
                most = exception.max
                limit = "any number of copies" if most is None else f"at most {copies_of(most)}"
                which = phrase(exception.when.source)
                yield f"A card where {which} may have {limit}", copies.house
        if self.banned and self.banned.words():
            yield f"Banned: {self.banned.words()}", self.banned.house
        if self.restricted and self.restricted.words():
            yield f"Restricted to 1 copy: {self.restricted.words()}", self.restricted.house
        for rule in self.rules:
            yield rule.sentence(), rule.house
