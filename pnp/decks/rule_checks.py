"""Apply a format's expressions and `rules` to the contents of a deck."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache

from pnp.cards.card import Card, CardSet, CardView
from pnp.cards.count_limits import check_count_limits
from pnp.cards.rules import nest_scope
from pnp.cards.schema import Schema
from pnp.decks.entries import DeckEntry
from pnp.decks.formats import DeckFormat, DeckRule, mark_house_rule
from pnp.expressions.language import Expression
from pnp.expressions.limits import SharedList
from pnp.findings import Finding, InputError, Place
from pnp.values import value_key

_MAX_CACHED = 5000


class DeckContents:
    """The cards of one list. `unknown_counts` counts cards that weren't found, by section.

    `unreadable_sections` are the sections with a line whose number is unknown too.
    """

    def __init__(self, file: str, entries: Sequence[DeckEntry], sections: Collection[str]) -> None:
        self.file = Place(file)
        self.entries = entries
        self.format_sections = sections
        self.sizes = dict.fromkeys(sections, 0)
        self.sections = defaultdict(Counter, {name: Counter[Card]() for name in sections})
        self.heading_places: dict[str, Place] = {}
        self.unknown_counts = Counter[str]()
        self.unreadable_sections: set[str] = set()
        self.lists: dict[object, SharedList] = {}  # as rules see them, by their sections
        self._keys: dict[str, object] = {}
        self._counts: dict[object, Counter[Card]] = {}
        for (_, parse, cards, _), _, name, opened in entries:
            copies = parse.copies if parse else None
            if copies is None:
                self.unreadable_sections.add(name)
            if not copies:
                continue
            self.sizes[name] = self.sizes.get(name, 0) + copies
            self.heading_places.setdefault(name, opened)
            counts = self.sections[name]
            if len(cards) == 1:
                counts[cards[0]] += copies
            else:
                self.unknown_counts[name] += copies

    def counts(self, sections: Collection[str] = ()) -> Counter[Card]:
        """Count each card's copies in these sections, or in all of the format's."""
        if (names := tuple(sections or self.format_sections)) not in self._counts:
            self._counts[names] = sum((self.sections[name] for name in names), Counter())
        return self._counts[names]

    def key(self, section: str) -> object:
        """Make a key that is the same for every list with these cards in the section."""
        if section not in self._keys:
            self._keys[section] = frozenset(enumerate(self.sections[section].items()))
        return self._keys[section]

    def place_exceeding(
        self, card: Card | None, most: int, sections: Collection[str] = ()
    ) -> Place:
        """Find the line on which the card's copies come to more than `most`."""
        for (_, parse, cards, _), place, name, _ in self.entries:
            if parse and [*cards] == [card] and name in (sections or self.format_sections):
                most -= parse.copies or 0
                if most < 0:
                    return place
        return self.file


class RuleChecker:
    """A checker of one format's expressions and `rules`, which remembers its results."""

    def __init__(
        self, schema: Schema, format: DeckFormat, cards: CardSet, game: Mapping[str, object]
    ) -> None:
        self.format = format
        names = dict.fromkeys(("name", "count", *cards.labels, *schema.fields))
        self._shared_scope = {**names, "game": game, **schema.tables}
        self._scopes = {card: {"game": game, **schema.scope(card)} for card in cards.cards}
        self._views = {card: CardView(scope, names) for card, scope in self._scopes.items()}
        self._deck_names = {*format.sections, "cards", "sections"} - self._shared_scope.keys()
        self._deck_names_read = [rule.names() & self._deck_names for rule in format.rules]
        self._fields_read = [tuple(sorted(rule.names() & names.keys())) for rule in format.rules]
        self._values_key = cache(self._make_values_key)
        self._values: dict[str, dict[Card, object]] = {}
        self.allowed_sections = cache(self._find_allowed_sections)
        self._violations: dict[object, dict[Card | None, list[str]]] = {}
        self._expression_errors: dict[Card, Finding] = {}

    def is_true(self, expression: Expression | None, card: Card) -> bool:
        """Test a card. If that can't be worked out, every deck with the card is told so."""
        if expression is None:
            return False
        try:
            return expression.is_true(self._scopes[card])
        except InputError as problem:
            fault = InputError(problem.code, f"for {card.name}, {problem}")
            self._expression_errors[card] = fault.at(expression.place)
            return False

    def _find_allowed_sections(self, card: Card) -> Sequence[str]:
        sections = self.format.sections.items()
        return [name for name, s in sections if not s.allow or self.is_true(s.allow, card)]

    def check(self, contents: DeckContents) -> Iterator[Finding]:
        yield from filter(None, map(self._expression_errors.get, contents.counts()))
        for index, rule in enumerate(self.format.rules):
            reads = self._deck_names_read[index]
            sections = contents.format_sections
            sources = sorted(reads) if reads.issubset(sections) else list(sections)
            if any(self._has_own_error(contents, name, name in reads) for name in sources):
                continue
            try:
                if rule.require:
                    found = list(self._check_requirement(index, rule, contents, sources))
                else:
                    found = list(self._check_counts(rule, contents, reads))
            except InputError as problem:
                yield problem.at(rule.place_of())
                continue
            for message, place in found:
                marked = mark_house_rule(message, rule.house or self.format.house)
                yield Finding(rule.severity, "deck-rule", marked, place)

    def _has_own_error(self, contents: DeckContents, name: str, named: bool) -> bool:
        """Say whether the section has a fault of its own that would fail any rule on it."""
        size = self.format.sections[name].size
        if named and not contents.sizes[name] and size and size.hint(0):
            return True
        return name in contents.unknown_counts or name in contents.unreadable_sections

    def _deck_scope(self, contents: DeckContents, reads: frozenset[str]) -> dict[str, object]:
        def listed(*sections: str) -> SharedList:
            if sections not in contents.lists:
                copies = contents.counts(sections).elements()
                contents.lists[sections] = SharedList(map(self._views.__getitem__, copies))
            return contents.lists[sections]

        scope: dict[str, object] = {n: listed(n) for n in contents.format_sections if n in reads}
        if "cards" in reads:
            scope.setdefault("cards", listed())
        if "sections" in reads:
            scope.setdefault("sections", {name: listed(name) for name in contents.format_sections})
        return scope

    def _check_requirement(
        self, index: int, rule: DeckRule, contents: DeckContents, sources: Sequence[str]
    ) -> Iterator[tuple[str, Place]]:
        if len(self._violations) > _MAX_CACHED:
            self._violations.clear()
        situation = (index, *map(contents.key, sources))
        known, deck = self._violations.setdefault(situation, {}), None
        fields, passed = self._fields_read[index], set[object]()
        for card in contents.counts(rule.section) if fields else (None,):
            if (values := card and self._values_key(card, fields)) in passed:
                continue
            if card and rule.section and set(rule.section).isdisjoint(self.allowed_sections(card)):
                continue  # it is in the wrong section, which is reported
            if card not in known:
                deck = deck or self._deck_scope(contents, self._deck_names_read[index])
                scope = deck | (self._scopes[card] if card else self._shared_scope)
                known[card] = list(rule.find_violations(scope, card.name if card else None))
            if not known[card]:
                passed.add(values)
            for message in known[card]:
                yield message, contents.place_exceeding(card, 0, rule.section)

    def _make_values_key(self, card: Card, fields: Sequence[str]) -> object:
        """Make a key that cards share if a rule on these fields can't tell them apart."""
        return value_key(tuple(map(self._scopes[card].get, fields)), id)

    def _check_counts(
        self, rule: DeckRule, contents: DeckContents, reads: frozenset[str]
    ) -> Iterator[tuple[str, Place]]:
        deck = self._deck_scope(contents, reads)

        def scope(card: Card | None) -> Mapping[str, object]:
            return nest_scope(deck, self._scopes[card] if card else self._shared_scope)

        def value(expression: Expression, card: Card) -> object:
            if deck:
                return expression.evaluate(scope(card))
            known = self._values.setdefault(expression.source, {})
            if card not in known:
                known[card] = expression.evaluate(self._scopes[card])
            return known[card]

        sections = rule.section or contents.format_sections
        unknown = sum(contents.unknown_counts[name] for name in sections)
        slack = float("inf") if contents.unreadable_sections & {*sections} else unknown
        counts, subject = contents.counts(rule.section), rule.subject()
        for message, cards in check_count_limits(rule, counts, value, subject, scope, slack=slack):
            blamed = cards[-1] if cards and not rule.total else None
            yield message, contents.place_exceeding(blamed, 0, rule.section)
