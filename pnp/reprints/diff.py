"""The diff between the cards on paper and the cards now, and what it means for the deck.

Cards are paired by key, name and fields, which serves only to tell the user. What to print and
what to pull goes by fingerprints alone, so it is right even where two cards can't be told apart.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from pnp.reprints.record import PrintedCard

_MAX_COMPARISONS = 250_000

Sign = Callable[[PrintedCard], Hashable]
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
    return frozenset(f for f in card.fields.items() if " ".join(f[1].split()) != card.name)


def _identity(card: PrintedCard) -> tuple[str, bool, str]:
    return card.key or card.name, card.reference, card.component


def _similarity(old: PrintedCard, new: PrintedCard) -> float:
    was, now = _fields_without_name(old), _fields_without_name(new)
    return len(was & now) / max(len(was), len(now), 1)


class _CardMatcher:
    """Pairs old cards with new ones by ever looser signs; a card with a false sign sits out."""

    def __init__(self, old: Sequence[PrintedCard], new: Sequence[PrintedCard]) -> None:
        self.old, self.new = dict(enumerate(old)), dict(enumerate(new))  # those not yet matched
        self.matched: dict[int, int] = {}

    def signs(self, by: Sign) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Tabulate the unmatched old and new cards: index, sign, and `rank` among its `size`."""
        numbers: dict[Hashable, int] = {}

        def table(side: str, cards: dict[int, PrintedCard]) -> pd.DataFrame:
            signed = ((index, by(card)) for index, card in cards.items())
            rows = [(index, numbers.setdefault(s, len(numbers))) for index, s in signed if s]
            frame = pd.DataFrame(rows, columns=[side, "sign"], dtype=int)
            alike = frame.groupby("sign")[side]
            return frame.assign(rank=alike.cumcount(), size=alike.transform("size"))

        return table("old", self.old), table("new", self.new)

    def pair(self, joined: pd.DataFrame) -> None:
        for old, new in zip(joined["old"].tolist(), joined["new"].tolist(), strict=True):
            if old in self.old and new in self.new:
                del self.old[old], self.new[new]
                self.matched[new] = old

    def pair_equal(self, by: Sign) -> None:
        """Pair the first of each sign with the first, the second with the second, and so on."""
        old, new = self.signs(by)
        self.pair(old.merge(new, on=["sign", "rank"]))

    def pair_most_similar(self, by: Sign, least: float = 0) -> None:
        old, new = self.signs(by)
        rivals = old["sign"].map(new["sign"].value_counts())
        joined = old[old["size"] * rivals <= _MAX_COMPARISONS].merge(new, on="sign")
        pairs = zip(joined["old"], joined["new"], strict=True)
        joined["unlike"] = [-_similarity(self.old[o], self.new[n]) for o, n in pairs]
        self.pair(joined[-joined["unlike"] >= least].sort_values(["unlike", "old", "new"]))

    def pair_renamed(self) -> None:
        """Pair cards that differ in nothing but the name, where no other card could be meant."""
        old, new = self.signs(lambda card: not card.key and _fields_without_name(card))
        self.pair(old[old["size"] == 1].merge(new[new["size"] == 1], on="sign"))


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
    """Give the change to every card: those of the set now, then those that have left it.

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
    have, need = _by_fingerprints(old, spare), _by_fingerprints(new, lacking)
    to_print, to_pull = _unmatched_copies(need, have), _unmatched_copies(have, need)
    return [
        Change(
            None if was is None else old[was],
            None if now is None else new[now],
            now,
            0 if now is None else to_print[now],
            0 if was is None else to_pull[was],
        )
        for was, now in pairs
    ]


def _by_fingerprints(cards: Sequence[PrintedCard], copies: Sequence[int]) -> "pd.Series[int]":
    return pd.Series(list(copies), index=[str(card.fingerprints) for card in cards], dtype=int)


def _unmatched_copies(own: "pd.Series[int]", other: "pd.Series[int]") -> list[int]:
    """Count the copies of each card that are left once `other`'s are matched with the first."""
    matches = other.groupby(level=0).sum().reindex(own.index, fill_value=0)
    beyond = own.groupby(level=0).cumsum().to_numpy() - matches.to_numpy()
    return list(map(int, beyond.clip(0, own.to_numpy())))
