"""Statistics on cards: counts by a field, the cost curve, and the odds of a draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Any

import pandas as pd

from pnp.cards.card import Card, CardSet
from pnp.cards.cost import parse_cost
from pnp.cards.fields import Field
from pnp.findings import InputError
from pnp.values import Cost, show

MAX_DRAWS = 1000

_MAX_CURVE_WIDTH = 30  # numbers further apart than this get no empty bars between them
_MAX_GROUPS = 16  # a field with more values than this describes cards; it doesn't group them
_MAX_GROUP_LENGTH = 32
_COST_WORDS = ("cost", "mana", "cmc", "energy", "price")

Copies = Mapping[Card, int]


@dataclass(frozen=True, slots=True)
class Bar:
    """One value of a chart. `copies` counts quantities; `cards` counts different cards."""

    value: str
    copies: int
    cards: int


@dataclass(frozen=True, slots=True)
class Breakdown:
    """A chart's bars, the copies with no value, and for numbers the mean of the rest."""

    bars: tuple[Bar, ...]
    blank: int
    mean: float | None


def countable_items(value: object) -> tuple[object, ...]:
    """What a value counts as: each item of a list, a cost's total, nothing for a blank."""
    items = value if isinstance(value, tuple | list) else (value,)
    return tuple(item.total if isinstance(item, Cost) else item for item in items if show(item))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def count_by(copies: Copies, values: Mapping[Card, object], order: Sequence[str] = ()) -> Breakdown:
    """Count the cards and copies with each value. A card counts once under each of its values.

    Numbers run upward. Words follow `order`, where even those that no card has get a bar; the
    rest come commonest first.
    """
    texts = [
        {item if _is_number(item) else show(item): show(item) for item in countable_items(value)}
        for value in map(values.__getitem__, copies)
    ]
    # A row for each value of each card, labelled by the card's copies.
    keys = pd.Series(map(list, texts), index=list(copies.values()), dtype=object).explode()
    groups = keys.index.to_series().groupby(keys.to_numpy(), sort=False)
    held: dict[Any, int] = groups.sum().to_dict()
    different = groups.size().to_dict()
    shown = {key: text for card in reversed(texts) for key, text in card.items()}
    numbers = sorted(filter(_is_number, held))
    words = sorted(held.keys() - numbers, key=lambda word: (-held[word], word))
    bars = tuple(
        Bar(shown.get(key, show(key)), held.get(key, 0), different.get(key, 0))
        for key in dict.fromkeys([*_fill_gaps(numbers), *(order if words else ()), *words])
    )
    mean = sum(n * held[n] for n in numbers) / sum(held.values()) if numbers and not words else None
    return Breakdown(bars, sum(keys.index[keys.isna()]), mean)


def _fill_gaps(numbers: Sequence[float]) -> Sequence[float]:
    if (
        numbers
        and numbers[-1] - numbers[0] <= _MAX_CURVE_WIDTH
        and all(n % 1 == 0 for n in numbers)
    ):
        return range(int(numbers[0]), int(numbers[-1]) + 1)
    return numbers


def find_costs(
    cards: CardSet, fields: Mapping[str, Field]
) -> tuple[str, dict[Card, object]] | None:
    """Find the field that says what cards cost, if there is one, and each card's cost."""
    typed = [name for name, field in fields.items() if field.type == "cost"]
    named = [name for word in _COST_WORDS for name in cards.labels if word in name.split("_")]
    for name in (*typed, *sorted(named, key=lambda name: name != "cost")):
        found = {card: _as_cost(card.fields.get(name)) for card in cards.cards}
        if any(_is_number(item) for cost in found.values() for item in countable_items(cost)):
            return name, found
    return None


def _as_cost(value: object) -> object:
    """Parse text that looks like a cost, as it is text when no ruleset says otherwise."""
    if not (isinstance(value, str) and ("{" in value or value.isdigit())):
        return value
    try:
        return parse_cost(value)
    except InputError:
        return value


def grouping_fields(cards: CardSet, fields: Mapping[str, Field]) -> list[str]:
    """The fields worth a chart or a filter: those whose few, short values cards have in common."""
    found = []
    frame = pd.DataFrame([dict(card.fields) for card in cards.cards], dtype=object)
    for name in cards.labels:
        field = fields.get(name, Field())
        if name not in frame or name == cards.name_field or field.type == "image":
            continue
        items = frame[name].map(lambda value: tuple(map(show, countable_items(value)))).explode()
        counts = items.value_counts()
        is_few = 1 < len(counts) <= _MAX_GROUPS and counts.max() > 1
        is_listed = field.of is not None and len(counts) > 0
        if is_listed or (is_few and max(map(len, counts.index)) <= _MAX_GROUP_LENGTH):
            found.append(name)
    return found


def draw_odds(size: int, matching: int, draws: int, at_least: int) -> Fraction:
    """The chance that `draws` cards from `size` shuffled ones hold `at_least` of the `matching`."""
    enough = range(at_least, min(matching, draws) + 1)
    hands = sum(comb(matching, k) * comb(size - matching, draws - k) for k in enough)
    return Fraction(hands, comb(size, draws))


def format_percent(chance: Fraction) -> str:
    """Show a chance to one decimal place, but never as 0% or 100% unless it is exactly so."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    text = f"{float(chance):.1%}"
    return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(text, text)
