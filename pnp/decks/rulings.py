"""Applies a format's expressions and `rules` to the contents of a deck."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from pnp.cards.card import Card, CardSet, CardView
from pnp.cards.rules import layered
from pnp.cards.schema import Schema
from pnp.cards.tally import tally
from pnp.decks.formats import DeckFormat, DeckRule, house_marked
from pnp.decks.sorting import Entry
from pnp.expressions.language import Expression
from pnp.findings import Finding, Place, Problem

_MOST_REMEMBERED = 5000


class Contents:
    """What a list comes to. `unknown` counts cards that weren't found, by section.

    `unread` are the sections with a line whose number is unknown too.
    """

    def __init__(self, file: str, entries: Sequence[Entry], sections: Collection[str]) -> None:
        self.file = Place(file)
        self.entries = entries
        self.declared = sections
        self.sizes = dict.fromkeys(sections, 0)
        self.sections: dict[str, dict[Card, int]] = {name: {} for name in sections}
        self.places: dict[str, dict[Card, Place]] = {name: {} for name in sections}
        self.opened: dict[str, Place] = {}
        self.unknown: dict[str, int] = {}
        self.unread: set[str] = set()
        for (_, reading, cards, _), place, name, opened in entries:
            copies = reading.copies if reading else None
            if copies is None:
                self.unread.add(name)
            if not copies:
                continue
            if name not in self.sizes:
                self.sizes[name], self.sections[name], self.places[name] = 0, {}, {}
            self.sizes[name] += copies
            self.opened.setdefault(name, opened)
            if len(cards) == 1:
                self.sections[name][cards[0]] = self.sections[name].get(cards[0], 0) + copies
                self.places[name].setdefault(cards[0], place)
            else:
                self.unknown[name] = self.unknown.get(name, 0) + copies

    def counts(self, sections: Collection[str] = ()) -> dict[Card, int]:
        """Each card's copies in these sections, or in all of the format's."""
        counts: dict[Card, int] = {}
        for name in sections or self.declared:
            for card, copies in self.sections.get(name, {}).items():
                counts[card] = counts.get(card, 0) + copies
        return counts

    def passing(self, card: Card, most: int, sections: Collection[str] = ()) -> Place:
        """The line on which the card's copies come to more than `most`."""
        for (_, reading, cards, _), place, name, _ in self.entries:
            if (
                reading
                and len(cards) == 1
                and cards[0] is card
                and name in (sections or self.declared)
            ):
                most -= reading.copies or 0
                if most < 0:
                    return place
        return self.file


class Rulings:
    def __init__(
        self, schema: Schema, format: DeckFormat, cards: CardSet, game: Mapping[str, object]
    ) -> None:
        self.format = format
        names = dict.fromkeys(("name", "count", *cards.labels, *schema.fields))
        self._shared = {**names, "game": game, **schema.tables}
        self._scopes = {card: {"game": game, **schema.scope(card)} for card in cards.cards}
        self._views = {card: CardView(scope, names) for card, scope in self._scopes.items()}
        self._deck_names = {*format.sections, "cards", "sections"} - self._shared.keys()
        self._reads = [rule.names() & self._deck_names for rule in format.rules]
        self._per_card = [bool(rule.names() & names.keys()) for rule in format.rules]
        self._values: dict[str, dict[Card, object]] = {}
        self._homes: dict[Card, list[str]] = {}
        self._breaches: dict[object, dict[Card | None, list[str]]] = {}
        self._faults: dict[Card, Finding] = {}

    def test(self, expression: Expression, card: Card) -> bool:
        """Whether it holds. If it can't be worked out, every deck with the card is told so."""
        try:
            return expression.holds(self._scopes[card])
        except Problem as problem:
            fault = Problem(problem.code, f"for {card.name}, {problem}")
            self._faults[card] = fault.at(expression.place)
            return False

    def homes(self, card: Card) -> Sequence[str]:
        """The sections that allow the card."""
        if card not in self._homes:
            sections = self.format.sections.items()
            self._homes[card] = [n for n, s in sections if not s.allow or self.test(s.allow, card)]
        return self._homes[card]

    def judge(self, contents: Contents) -> Iterator[Finding]:
        if self._faults:
            yield from (self._faults[card] for card in contents.counts() if card in self._faults)
        for index, rule in enumerate(self.format.rules):
            reads = self._reads[index]
            sources = list(contents.declared) if reads - {*contents.declared} else sorted(reads)
            if any(self._unsettled(contents, name, name in reads) for name in sources):
                continue
            try:
                if rule.require:
                    found = list(self._required(index, rule, contents, sources))
                else:
                    found = list(self._tallied(rule, contents, self._deck_scope(contents, reads)))
            except Problem as problem:
                yield problem.at(rule.place_of())
                continue
            for message, place in found:
                marked = house_marked(message, rule.house or self.format.house)
                yield Finding(rule.severity, "deck-rule", marked, place)

    def _unsettled(self, contents: Contents, name: str, named: bool) -> bool:
        """Whether the section has a fault of its own that would fail any rule reading it."""
        size = self.format.sections[name].size
        missing = named and not contents.sizes[name] and size and size.mend(0)
        return bool(missing) or name in contents.unknown or name in contents.unread

    def _deck_scope(self, contents: Contents, reads: frozenset[str]) -> dict[str, object]:
        def listed(*sections: str) -> tuple[CardView, ...]:
            counts = contents.counts(sections)
            return tuple(v for card, copies in counts.items() for v in [self._views[card]] * copies)

        scope: dict[str, object] = {n: listed(n) for n in contents.declared if n in reads}
        if "cards" in reads:
            scope.setdefault("cards", listed())
        if "sections" in reads:
            scope.setdefault("sections", {name: listed(name) for name in contents.declared})
        return scope

    def _required(
        self, index: int, rule: DeckRule, contents: Contents, sources: Sequence[str]
    ) -> Iterator[tuple[str, Place]]:
        if len(self._breaches) > _MOST_REMEMBERED:
            self._breaches.clear()
        situation = (index, *(tuple(contents.sections[name].items()) for name in sources))
        known, deck = self._breaches.setdefault(situation, {}), None
        for card in contents.counts(rule.section) if self._per_card[index] else (None,):
            if card and rule.section and set(rule.section).isdisjoint(self.homes(card)):
                continue  # it is in the wrong section, which is reported
            if card not in known:
                deck = deck or self._deck_scope(contents, self._reads[index])
                scope = deck | (self._scopes[card] if card else self._shared)
                known[card] = list(rule.breaches(scope, card.name if card else None))
            for message in known[card]:
                yield message, contents.passing(card, 0, rule.section) if card else contents.file

    def _tallied(
        self, rule: DeckRule, contents: Contents, deck: Mapping[str, object]
    ) -> Iterator[tuple[str, Place]]:
        def scope(card: Card | None) -> Mapping[str, object]:
            return layered(deck, self._scopes[card] if card else self._shared)

        def value(expression: Expression, card: Card) -> object:
            if deck:
                return expression.evaluate(scope(card))
            known = self._values.setdefault(expression.source, {})
            if card not in known:
                known[card] = expression.evaluate(self._scopes[card])
            return known[card]

        sections = rule.section or contents.declared
        unknown = sum(contents.unknown.get(name, 0) for name in sections)
        slack = float("inf") if contents.unread & {*sections} else unknown
        counts = contents.counts(rule.section)
        for message, cards in tally(rule, counts, value, rule.subject(), scope, slack=slack):
            blamed = cards[-1] if cards and not rule.total else None
            yield message, contents.passing(blamed, 0, rule.section) if blamed else contents.file
