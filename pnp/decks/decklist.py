"""A deck list as it was written. What a line means is settled once the cards are known."""

from dataclasses import dataclass
from typing import NamedTuple

from pnp.findings import Finding, Place

MOST_CARDS = 10_000


class Reading(NamedTuple):
    """`copies` is None where the line's number can't be a number of cards."""

    copies: int | None
    name: str


class Wording(NamedTuple):
    """All that a line could mean.

    `readings` are tried in order; `likeliest` is the one to report if none names a card.
    `heading` is the section that the line may open, and `sure` says that it does so even if no
    such section is known. `section` is given with the card itself, and `tags` may name one.
    `prefixed` is the line as `Section: card`. `hints` may hold a card's key.
    """

    text: str
    readings: tuple[Reading, ...] = ()
    likeliest: Reading | None = None
    counted: bool = False
    heading: str | None = None
    sure: bool = False
    section: str | None = None
    tags: tuple[str, ...] = ()
    prefixed: tuple[str, str] | None = None
    hints: tuple[str, ...] = ()


class Line(NamedTuple):
    """`block` counts the gaps of blank lines above it."""

    wording: Wording
    place: Place
    block: int = 0


@dataclass(frozen=True, slots=True)
class DeckList:
    """`findings` are faults of the file. `others` are the same bytes in other old encodings."""

    file: str
    lines: tuple[Line, ...] = ()
    findings: tuple[Finding, ...] = ()
    others: tuple["DeckList", ...] = ()
