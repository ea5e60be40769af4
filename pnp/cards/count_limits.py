"""Check the limits on counts and sums over a set or a deck."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from pnp.cards.rules import Bounds, SetRule
from pnp.expressions.describe import describe_expression
from pnp.expressions.language import Expression
from pnp.expressions.operations import as_list, as_number
from pnp.findings import plural
from pnp.languages.messages import use_messages
from pnp.values import show

T = TypeVar("T")


class LimitViolation(NamedTuple, Generic[T]):
    """A missed limit: its message and, if there are too many, the cards that were counted."""

    message: str
    cards: Sequence[T]


def check_count_limits(
    rule: SetRule,
    counts: Mapping[T, int],
    value: Callable[[Expression, T], object],
    subject: str,
    scope: Callable[[T | None], Mapping[str, object]],
    groups: Sequence[str] = (),
    slack: float = 0,
) -> Iterator[LimitViolation[T]]:
    """Find the rule's limits that the cards miss.

    `groups` are values of `per` to count even if no card has them. `slack` is the number of
    unknown cards: a shortfall that they could make up is not reported.
    """
    picked = [card for card in counts if rule.when is None or value(rule.when, card)]
    grouped: dict[str, list[T]] = {group: [] for group in groups} if rule.per else {"": picked}
    for card in picked if rule.per else ():
        for group in dict.fromkeys(map(show, as_list(rule.per and value(rule.per, card)))):
            grouped.setdefault(group, []).append(card)
    for group, cards in grouped.items():
        for bounds, found, amount in _measure_group(rule, cards, counts, value):
            over = bounds.max is not None and found > bounds.max
            excused = slack and (bounds is rule.total or found + slack >= (bounds.min or 0))
            if (hint := bounds.hint(found)) is None or (excused and not over):
                continue
            amount += f" for {group}" if group else ""
            if rule.message:
                with use_messages(None):  # findings are in English
                    own = " ".join(rule.message.render(scope(cards[0] if cards else None)).split())
                message = f"{own.rstrip('.')} ({subject} has {amount}; {hint})"
            else:
                which = f" where {describe_expression(rule.when.source)}" if rule.when else ""
                message = f"{subject[0].upper()}{subject[1:]} has {amount}{which}; {hint}"
            yield LimitViolation(message, cards if over else ())


def _measure_group(
    rule: SetRule,
    cards: Sequence[T],
    counts: Mapping[T, int],
    value: Callable[[Expression, T], object],
) -> Iterator[tuple[Bounds, float, str]]:
    if rule.count:
        copies = sum(counts[card] for card in cards)
        yield rule.count, copies, str(copies) if rule.message else plural(copies, "card")
    if rule.distinct:
        yield rule.distinct, len(cards), plural(len(cards), "different card")
    if rule.sum and rule.total:
        total = sum(as_number(value(rule.sum, card)) * counts[card] for card in cards)
        what = "" if rule.message else f" for `{rule.sum.source.strip()}`"
        yield rule.total, total, f"a total of {show(total)}{what}"
