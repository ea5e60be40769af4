"""The entries of a deck list: its lines of cards, each matched and in its section."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pnp.cards.card import Card
from pnp.decks.decklist import ParsedLine
from pnp.decks.names import COMPANION, SIDE, SectionNames, section_title
from pnp.findings import Place


class LineMatch(NamedTuple):
    """A line, and all the `cards` that it could name. A comment has no `parse`."""

    text: str
    parse: ParsedLine | None
    cards: Sequence[Card] = ()
    section: str | None = None


class DeckEntry(NamedTuple):
    """A line of cards. `heading_place` is where its section was named."""

    match: LineMatch
    place: Place
    section: str
    heading_place: Place


def count_companion_once(
    entries: list[DeckEntry], names: SectionNames
) -> tuple[list[DeckEntry], str | None]:
    """Undo Arena's listing of a companion under its own heading and again in the sideboard."""
    own = names.find(COMPANION) or COMPANION
    home = own if own in names.all else names.side
    companions = [entry for entry in entries if entry.section == own]
    if not companions or not home:
        return entries, None
    repeats = Counter(card for entry in companions for card in entry.match.cards)
    kept, is_changed = [], home != own
    for entry in entries:
        _, parse, cards, _ = entry.match
        if entry.section in (SIDE, names.side) and cards and parse and parse.copies:
            repeated = min(repeats.pop(cards[0], 0), parse.copies)
            parse, is_changed = (
                parse._replace(copies=parse.copies - repeated),
                is_changed or repeated > 0,
            )
            entry = entry._replace(match=entry.match._replace(parse=parse))
        kept.append(entry._replace(section=home) if entry.section == own else entry)
    return kept, f"the companion counts once, in {section_title(home)}" if is_changed else None
