"""A deck format's rules as sentences, for the rulebook."""

from collections.abc import Callable, Iterator
from functools import reduce

from pnp.cards.rules import Bounds
from pnp.decks.formats import CardList, CopyLimits, DeckFormat, DeckRule, DeckSection
from pnp.decks.names import MAIN, SIDE, section_title
from pnp.expressions.conditions import ConditionWording
from pnp.expressions.language import Expression
from pnp.languages.messages import ENGLISH, Messages

_Rules = Iterator[tuple[str, bool]]  # each without its full stop, and whether it is a house rule


def describe_format(
    deck_format: DeckFormat, messages: Messages = ENGLISH, shown: Callable[[str], str] = str
) -> list[str]:
    """Word the rules as sentences, in card markup.

    `shown` gives the game's own words as they are to print: names, values and descriptions.
    """
    wording = _FormatWording(messages.for_markup(), shown)
    rules = wording.word_format(deck_format)
    return [wording.end_sentence(text, house or deck_format.house) for text, house in rules]


def name_section(name: str, messages: Messages) -> str:
    """Give a section's name, which is pnp's own word if it is `main` or `side`."""
    if name == MAIN:
        return messages.text("main")
    return messages.text("side") if name == SIDE else name


def _capitalize(text: str) -> str:
    return text[:1].upper() + text[1:]


def _kind_of(bounds: Bounds) -> tuple[str, float]:
    """Say which kind of limit it is, and the number that a noun after it agrees with."""
    if bounds.max is None:
        return "least", bounds.min or 0
    return "exact" if bounds.min == bounds.max else "range" if bounds.min else "most", bounds.max


class _FormatWording:
    def __init__(self, messages: Messages, shown: Callable[[str], str]) -> None:
        self.messages, self.shown = messages, shown

    def end_sentence(self, rule: str, is_house_rule: bool) -> str:
        stops = (".",) if self.messages.is_english else (".", "。")
        if is_house_rule:
            bare = rule[:-1] if rule.endswith(stops) else rule
            return self.messages.text("{rule} (house rule).", rule=bare)
        marks = ("!", "?") if self.messages.is_english else ("!", "?", "！", "？", "؟")
        return rule if rule.endswith(stops + marks) else self.messages.text("{rule}.", rule=rule)

    def word_format(self, deck_format: DeckFormat) -> _Rules:
        for name, section in deck_format.sections.items():
            yield from self._section(name, section, len(deck_format.sections) == 1)
        if deck_format.copies:
            yield from ((s, deck_format.copies.house) for s in self._copies(deck_format.copies))
        if (banned := deck_format.banned) and (cards := self._card_list(banned)):
            yield self.messages.text("Banned: {cards}", cards=cards), banned.house
        if (restricted := deck_format.restricted) and (cards := self._card_list(restricted)):
            yield self.messages.text("Restricted to 1 copy: {cards}", cards=cards), restricted.house
        for rule in deck_format.rules:
            yield self._rule(rule), rule.house

    def _condition(self, expression: Expression) -> str:
        return ConditionWording(expression, self.messages, self.shown).as_condition()

    def _term(self, expression: Expression) -> str:
        return ConditionWording(expression, self.messages, self.shown).as_term()

    def _section_title(self, name: str) -> str:
        return section_title(name_section(self.shown(name), self.messages))

    def _section_subject(self, name: str, is_only: bool) -> str:
        if name not in (MAIN, SIDE):
            return self._section_title(name)
        text = self.messages.text
        if is_only:
            return text("A deck")
        return text("The main deck") if name == MAIN else text("The side deck")

    def _section(self, name: str, section: DeckSection, is_only: bool) -> _Rules:
        text, size = self.messages.text, section.size
        house = section.house or bool(size and size.house)
        if section.description:
            yield " ".join(self.shown(section.description).split()), house
            return
        if size:
            deck = self._section_subject(name, is_only)
            yield text("{deck} has {amount}", deck=deck, amount=self._cards(size)), house
        if section.allow:
            deck, test = self._section_subject(name, is_only), self._condition(section.allow)
            words = text("{deck} takes only cards where {condition}", deck=deck, condition=test)
            yield words, section.house

    def _copies(self, copies: CopyLimits) -> Iterator[str]:
        if copies.max is not None:
            yield self.messages.counted(
                "A deck has at most {count} copy of any one card",
                "A deck has at most {count} copies of any one card",
                copies.max,
            )
        for case in copies.exceptions:
            condition = self._condition(case.when)
            if case.max is None:
                yield self.messages.text(
                    "A card where {condition} may have any number of copies", condition=condition
                )
            else:
                yield self.messages.counted(
                    "A card where {condition} may have at most {count} copy",
                    "A card where {condition} may have at most {count} copies",
                    case.max,
                    condition=condition,
                )

    def _card_list(self, listed: CardList) -> str:
        names = list(map(self.shown, listed.cards))
        if listed.when:
            condition = self._condition(listed.when)
            names.append(self.messages.text("cards where {condition}", condition=condition))
        return self.messages.series(names)

    def _rule_subject(self, rule: DeckRule) -> str:
        text = self.messages.text
        if not rule.section:
            return text("the deck")
        titles = map(self._section_title, rule.section)
        return reduce(lambda a, b: text("{first} with {second}", first=a, second=b), titles)

    def _rule(self, rule: DeckRule) -> str:
        fixed = rule.message.source if rule.message and rule.message.constant else ""
        if own := rule.description or fixed:
            return " ".join(self.shown(own).split())
        values = {"deck": self._rule_subject(rule)}
        if rule.when:
            values["condition"] = self._condition(rule.when)
        if rule.require:
            values["requirement"] = self._condition(rule.require)
            if rule.for_each:
                values["each"] = self.shown(rule.for_each.name)
            return _capitalize(self._requirement(values))
        amounts = [self._cards(rule.count)] if rule.count else []
        amounts += [self._different_cards(rule.distinct)] if rule.distinct else []
        amounts += (
            [self._total(self._term(rule.sum), rule.total)] if rule.sum and rule.total else []
        )
        values["amount"] = self.messages.series(amounts)
        if rule.per:
            values["each"] = self._term(rule.per)
        return _capitalize(self._limit(values))

    def _requirement(self, values: dict[str, str]) -> str:
        text = self.messages.text
        if "condition" in values and "each" in values:
            return text("In {deck} where {condition}, for each {each}: {requirement}", **values)
        if "condition" in values:
            return text("In {deck} where {condition}: {requirement}", **values)
        if "each" in values:
            return text("In {deck}, for each {each}: {requirement}", **values)
        return text("In {deck}: {requirement}", **values)

    def _limit(self, values: dict[str, str]) -> str:
        text = self.messages.text
        if "condition" in values and "each" in values:
            return text("{deck} has {amount} where {condition}, for each {each}", **values)
        if "condition" in values:
            return text("{deck} has {amount} where {condition}", **values)
        if "each" in values:
            return text("{deck} has {amount}, for each {each}", **values)
        return text("{deck} has {amount}", **values)

    def _numbers(self, bounds: Bounds) -> dict[str, str]:
        number = self.messages.number
        return {"least": number(bounds.min), "count": number(_kind_of(bounds)[1])}

    def _cards(self, bounds: Bounds) -> str:
        counted, (kind, n), values = self.messages.counted, _kind_of(bounds), self._numbers(bounds)
        if kind == "exact":
            return counted("exactly {count} card", "exactly {count} cards", n, **values)
        if kind == "range":
            return counted("{least} to {count} card", "{least} to {count} cards", n, **values)
        if kind == "most":
            return counted("at most {count} card", "at most {count} cards", n, **values)
        return counted("at least {count} card", "at least {count} cards", n, **values)

    def _different_cards(self, bounds: Bounds) -> str:
        counted, (kind, n), values = self.messages.counted, _kind_of(bounds), self._numbers(bounds)
        if kind == "exact":
            return counted(
                "exactly {count} different card", "exactly {count} different cards", n, **values
            )
        if kind == "range":
            return counted(
                "{least} to {count} different card",
                "{least} to {count} different cards",
                n,
                **values,
            )
        if kind == "most":
            return counted(
                "at most {count} different card", "at most {count} different cards", n, **values
            )
        return counted(
            "at least {count} different card", "at least {count} different cards", n, **values
        )

    def _total(self, field: str, bounds: Bounds) -> str:
        text, kind = self.messages.text, _kind_of(bounds)[0]
        values = {"field": field, **self._numbers(bounds)}
        if kind == "exact":
            return text("a total {field} of exactly {count}", **values)
        if kind == "range":
            return text("a total {field} of {least} to {count}", **values)
        if kind == "most":
            return text("a total {field} of at most {count}", **values)
        return text("a total {field} of at least {count}", **values)
