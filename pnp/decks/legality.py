"""Check whether a deck is legal and, if not, say what to change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType

from pnp.cards.card import Card, CardSet
from pnp.cards.schema import Schema
from pnp.decks.decklist import MAX_CARDS, DeckList
from pnp.decks.entries import DeckEntry
from pnp.decks.formats import CardList, DeckFormat, mark_house_rule
from pnp.decks.names import MAX_NEAR_SEARCHES, CardIndex, ListLanguages, section_title
from pnp.decks.resolve import LineResolver
from pnp.decks.rule_checks import DeckContents, RuleChecker
from pnp.expressions.describe import describe_expression
from pnp.findings import Finding, Place, has_errors, join_words, make_finding, plural, suggest


@dataclass(frozen=True, slots=True)
class Verdict:
    """The result of checking one list.

    `sections` has each section's size, unknown cards included; `cards` only the known ones.
    `complete` says that every line was read and names one card, so the deck can be printed.
    """

    file: str
    legal: bool
    complete: bool
    sections: Mapping[str, int]
    cards: Mapping[str, tuple[tuple[Card, int], ...]]
    findings: tuple[Finding, ...]

    def as_json(self) -> dict[str, object]:
        return {"file": self.file, "legal": self.legal, "sections": dict(self.sections)}


class DeckChecker:
    """A checker of lists against one format. It remembers what it works out about each card.

    `findings` are mistakes in the format that show only beside the cards, such as a banned card
    that doesn't exist. Errors among them are in every verdict too.
    """

    def __init__(
        self,
        schema: Schema,
        format: DeckFormat,
        cards: CardSet,
        game: Mapping[str, object] = MappingProxyType({}),
        languages: ListLanguages | None = None,
    ) -> None:
        self.format = format
        self._key = schema.key
        self._rules = RuleChecker(schema, format, cards, game)
        self._resolver = LineResolver(
            cards.cards, format.sections, self._rules.allowed_sections, languages
        )
        self._zero_quantity = CardIndex(cards.zero_quantity)
        self._find_limit = cache(self._work_out_limit)
        self.findings: tuple[Finding, ...] = ()
        self._banned = self._find_listed_cards(format.banned, "banned")
        self._restricted = self._find_listed_cards(format.restricted, "restricted")

    def _find_listed_cards(self, listed: CardList | None, key: str) -> set[Card]:
        found: set[Card] = set()
        for index, name in enumerate(listed.cards if listed else ()):
            cards = self._resolver.card_index.find(name)
            found.update(cards)
            if not cards and not self._zero_quantity.find(name):
                place = self.format.place_of(key, "cards", index)
                self.findings += (self._unknown_card(name, place),)
        return found

    def check(self, deck: DeckList) -> Verdict:
        self._resolver.card_index.searches_left = MAX_NEAR_SEARCHES
        entries, uncounted, found = self._resolver.resolve(deck)
        contents = DeckContents(deck.file, entries, self.format.sections)
        findings = [*deck.findings, *found, *self._check_lines(entries)]
        if (total := sum(contents.sizes.values())) > MAX_CARDS:
            message = f"the list has {total:,} cards; the most is {MAX_CARDS:,}"
            findings.append(make_finding("too-many-cards", message, contents.file))
        elif not total and not has_errors(findings):
            message = "the list has no cards; add some"
            findings.append(make_finding("empty-deck", message, contents.file))
        complete = not has_errors(findings)
        if 0 < total <= MAX_CARDS:
            findings += [*self._check_sections(contents), *self._check_copies(contents)]
            findings += self._rules.check(contents)
        if uncounted:
            message = f"{plural(uncounted, 'card')} in token or maybe lists, not counted"
            findings.append(make_finding("uncounted-cards", message, contents.file))
        findings.sort(key=lambda f: (f.place.file != deck.file, f.place.line or 0))
        findings += self.findings
        cards = {name: tuple(counts.items()) for name, counts in contents.sections.items()}
        legal = not has_errors(findings)
        return Verdict(
            deck.file, legal, complete, contents.sizes, cards, (*dict.fromkeys(findings),)
        )

    def _unknown_card(self, name: str, place: Place) -> Finding:
        message = f"{name} has a quantity of 0 in the spreadsheet, so it is not in the game"
        if not self._zero_quantity.find(name):
            near = self._resolver.card_index.find_near(name)
            hint = f"did you mean {near[0].name}?" if near else "check its spelling"
            message = f"no card {name!r}; {hint}"
        return make_finding("unknown-card", message, place)

    def _check_lines(self, entries: Sequence[DeckEntry]) -> Iterator[Finding]:
        for (text, parse, cards, _), place, _, _ in entries:
            if parse is None or parse.copies is None:
                message = (
                    f"{text!r} can't be read; write a whole number up to {MAX_CARDS:,} and "
                    "a card's name, or start a comment with #"
                )
                yield make_finding("unreadable-line", message, place)
            elif not cards:
                yield self._unknown_card(parse.name, place)
            elif len(cards) > 1:
                keys = list(dict.fromkeys(card.key for card in cards))
                hint = f"write its {self._key or 'exact name'}: {join_words(keys[:8], 'or')}"
                if len(keys) < len(cards):
                    hint = "give the ruleset a `key` field that tells them apart, and write that"
                message = f"{parse.name!r} could be {len(cards)} cards; {hint}"
                yield make_finding("ambiguous-card", message, place)

    def _check_sections(self, contents: DeckContents) -> Iterator[Finding]:
        for name, size in contents.sizes.items():
            title, section = section_title(name), self.format.sections.get(name)
            place = contents.heading_places.get(name, contents.file)
            if section is None:
                hint = suggest(title, map(section_title, self.format.sections))
                message = f"this format has no section {title} ({plural(size, 'card')}){hint}"
                yield make_finding("unknown-section", message, place)
                continue
            if (bounds := section.size) and (hint := bounds.hint(size) or ""):
                short, house = size < (bounds.min or 0), section.house or bounds.house
                if not (short and name in contents.unreadable_sections):
                    message = f"{title} has {plural(size, 'card')}; {hint}"
                    yield self._violation("section-size", message, house, place)
            for card in contents.sections[name] if section.allow else ():
                if section.allow and name not in (allowed := self._rules.allowed_sections(card)):
                    others = join_words(map(section_title, allowed), "or")
                    which = describe_expression(section.allow.source)
                    message = f"{card.name} can't be in {title}, which takes only cards where "
                    message += f"{which}; {f'move it to {others}' if allowed else 'remove it'}"
                    place = contents.place_exceeding(card, 0, [name])
                    yield self._violation("wrong-section", message, section.house, place)

    def _violation(self, code: str, message: str, house: bool, place: Place) -> Finding:
        return make_finding(code, mark_house_rule(message, house or self.format.house), place)

    def _check_copies(self, contents: DeckContents) -> Iterator[Finding]:
        for card, copies in contents.counts().items():
            if (limit := self._find_limit(card)) is None or copies <= limit[0]:
                continue
            most, code, house = limit
            if code == "banned-card":
                message = f"{card.name} is banned; remove it"
            else:
                held = plural(copies, "copy", "copies")
                allowed = "it is restricted to" if code == "restricted-card" else "the most is"
                message = f"{card.name} has {held}; {allowed} {most}: remove {copies - most}"
            yield self._violation(code, message, house, contents.place_exceeding(card, most))

    def _work_out_limit(self, card: Card) -> tuple[int, str, bool] | None:
        """Find the card's tightest limit, its finding's code, and whether it is a house rule."""
        limits = []
        for listed, named, most, code in (
            (self.format.banned, self._banned, 0, "banned-card"),
            (self.format.restricted, self._restricted, 1, "restricted-card"),
        ):
            if listed and (card in named or self._rules.is_true(listed.when, card)):
                limits.append((most, code, listed.house))
        if copies := self.format.copies:
            fitting = (e.max for e in copies.exceptions if self._rules.is_true(e.when, card))
            if (allowed := next(fitting, copies.max)) is not None:
                limits.append((allowed, "too-many-copies", copies.house))
        return min(limits, default=None)
