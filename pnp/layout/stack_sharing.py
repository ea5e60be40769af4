"""Sharing the length of a row or column among the layers in it."""

from collections.abc import Sequence
from typing import NamedTuple


class Need(NamedTuple):
    """The length that a layer wants, the least that it can do with, and the least it is given.

    One that `fills` also takes what is left over.
    """

    wanted: float = 0
    least: float = 0
    floor: float = 0
    fills: bool = False

    @classmethod
    def fixed(cls, length: float) -> "Need":
        return cls(length, length, length)

    def at_least(self, floor: float) -> "Need":
        wanted, least, own_floor = (max(length, floor) for length in self[:3])
        return Need(wanted, least, own_floor, self.fills)

    def plus(self, extra: float) -> "Need":
        return Need(self.wanted + extra, self.least + extra, self.floor + extra, self.fills)

    def within(self, room: float) -> float:
        """Give the length that it takes when it has the room to itself."""
        return max(room if self.fills else min(self.wanted, room), self.floor)


def add_needs(needs: Sequence[Need], gap: float) -> Need:
    wanted, least, floor = (sum(need[index] for need in needs) for index in range(3))
    return Need(wanted, least, floor, any(n.fills for n in needs)).plus(gap * (len(needs) - 1))


def largest_need(needs: Sequence[Need]) -> Need:
    """Give what layers that lie side by side need. It fills only if they have no size at all."""
    wanted, least, floor = (max(need[index] for need in needs) for index in range(3))
    return Need(wanted, least, floor, not wanted)


def share_length(needs: Sequence[Need], room: float) -> list[float]:
    """Give each its length. The sum is more than `room` only where the floors are."""
    wanted, least, floors = ([need[index] for need in needs] for index in range(3))
    if sum(wanted) <= room:
        return _fill(needs, room)
    for more, less in (wanted, least), (least, floors):
        if sum(less) <= room:
            share = (room - sum(less)) / (sum(more) - sum(less))
            return [low + (high - low) * share for high, low in zip(more, less, strict=True)]
    return floors


def _fill(needs: Sequence[Need], room: float) -> list[float]:
    """Make the layers that fill equal, but for any that wants more than an equal part."""
    room -= sum(need.wanted for need in needs if not need.fills)
    filling = sorted(need.wanted for need in needs if need.fills)
    while filling and filling[-1] > room / len(filling):
        room -= filling.pop()
    part = room / len(filling) if filling else 0
    return [max(need.wanted, part) if need.fills else need.wanted for need in needs]
