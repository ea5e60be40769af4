"""What changed between the cards on paper and the cards now, and what that means for the deck.

Who is who goes by key, name and fields, and serves only to tell the user. What to print and what to
pull goes by looks alone, so it is right even where two cards can't be told apart.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

from pnp.reprints.record import PrintedCard

_MAX_COMPARISONS = 250_000

IndexPair = tuple[int | None, int | None]  # a card's index among the old cards, and among the new


@dataclass(frozen=True, slots=True)
class Change:
    """One card then and now; `index` is its place among the cards now."""

    old: PrintedCard | None
    new: PrintedCard | None
    index: int | None
    to_print: int
    to_pull: int

    @property
    def fields(self) -> dict[str, tuple[str, str]]:
        """Each field that differs, with its text then and now."""
        if not (self.old and self.new):
            return {}
        old, new = self.old.fields, self.new.fields
        texts = {n: (old.get(n, ""), new.get(n, "")) for n in sorted(old.keys() | new.keys())}
        return {name: (was, now) for name, (was, now) in texts.items() if was != now}


def _fields_without_name(card: PrintedCard) -> frozenset[tuple[str, str]]:
    """Its fields without its name."""
    return frozenset(f for f in card.fields.items() if " ".join(f[1].split()) != card.name)


def _identity(card: PrintedCard) -> tuple[str, bool]:
    return card.key or card.name, card.reference


def _similarity(old: PrintedCard, new: PrintedCard) -> float:
    was, now = _fields_without_name(old), _fields_without_name(new)
    return len(was & now) / max(len(was), len(now), 1)


class _CardMatcher:
    def __init__(self, old: Sequence[PrintedCard], new: Sequence[PrintedCard]) -> None:
        self.old, self.new = dict(enumerate(old)), dict(enumerate(new))  # those not yet matched
        self.matched: dict[int, int] = {}

    def groups(self, by: Callable[[PrintedCard], Hashable]) -> list[tuple[list[int], list[int]]]:
        groups = defaultdict[Hashable, tuple[list[int], list[int]]](lambda: ([], []))
        for side, cards in enumerate((self.old, self.new)):
            for index, card in cards.items():
                if sign := by(card):
                    groups[sign][side].append(index)
        return [group for group in groups.values() if all(group)]

    def pair(self, old: int, new: int) -> None:
        if old in self.old and new in self.new:
            del self.old[old], self.new[new]
            self.matched[new] = old

    def pair_equal(self, by: Callable[[PrintedCard], Hashable]) -> None:
        for olds, news in self.groups(by):
            for old, new in zip(olds, news, strict=False):
                self.pair(old, new)

    def pair_most_similar(self, by: Callable[[PrintedCard], Hashable], least: float = 0) -> None:
        for olds, news in self.groups(by):
            if len(olds) * len(news) <= _MAX_COMPARISONS:
                ranked = [
                    (-_similarity(self.old[o], self.new[n]), o, n) for o in olds for n in news
                ]
                for unlike, old, new in sorted(ranked):
                    if -unlike >= least:
                        self.pair(old, new)

    def pair_renamed(self) -> None:
        """Where nothing but the name differs, and no other card could be meant."""
        for olds, news in self.groups(lambda card: not card.key and _fields_without_name(card)):
            if len(olds) == len(news) == 1:
                self.pair(olds[0], news[0])


def _pair_cards(old: Sequence[PrintedCard], new: Sequence[PrintedCard]) -> Iterator[IndexPair]:
    matcher = _CardMatcher(old, new)
    matcher.pair_equal(
        lambda card: (_identity(card), _fields_without_name(card), card.fingerprints, card.count)
    )
    matcher.pair_equal(lambda card: (_identity(card), _fields_without_name(card)))
    matcher.pair_equal(lambda card: (_identity(card), card.fingerprints))
    matcher.pair_most_similar(lambda card: (card.key or card.name) and _identity(card))
    matcher.pair_equal(
        lambda card: card.name and (card.name, _fields_without_name(card) - {*_key_fields(card)})
    )
    matcher.pair_renamed()
    matcher.pair_most_similar(lambda card: not (card.key or card.name), least=0.5)
    yield from ((matcher.matched.get(index), index) for index in range(len(new)))
    yield from ((index, None) for index in matcher.old)


def _key_fields(card: PrintedCard) -> Iterator[tuple[str, str]]:
    return (fact for fact in card.fields.items() if fact[1] == card.key)


def diff_cards(
    old: Sequence[PrintedCard], new: Sequence[PrintedCard], wanted: Sequence[int] | None = None
) -> list[Change]:
    """Every card: those of the set now, then those that have left it.

    `wanted` has the copies needed of each new card, where that isn't its quantity.
    """
    lacking = list(wanted or (card.count for card in new))
    spare, pairs = [card.count for card in old], list(_pair_cards(old, new))
    for was, now in pairs:
        if was is not None and now is not None and old[was].fingerprints == new[now].fingerprints:
            kept = min(spare[was], lacking[now])
            spare[was] -= kept
            lacking[now] -= kept
    # A spare copy of one card serves as any other that looks the same.
    stock, used = Counter[object](), Counter[object]()
    for card, count in zip(old, spare, strict=True):
        stock[card.fingerprints] += count
    for now, card in enumerate(new):
        taken = min(lacking[now], stock[card.fingerprints] - used[card.fingerprints])
        lacking[now] -= taken
        used[card.fingerprints] += taken
    for was, card in enumerate(old):
        taken = min(spare[was], used[card.fingerprints])
        spare[was] -= taken
        used[card.fingerprints] -= taken
    return [
        Change(
            None if was is None else old[was],
            None if now is None else new[now],
            now,
            0 if now is None else lacking[now],
            0 if was is None else spare[was],
        )
        for was, now in pairs
    ]
