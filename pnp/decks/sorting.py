"""Settles which card each line of a list names, and which section it is in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pnp.cards.card import Card
from pnp.cards.convert import loose
from pnp.cards.headers import fold
from pnp.decks.decklist import DeckList, Line, Reading, Wording
from pnp.decks.names import (
    ABOUT,
    MAIN,
    SIDE,
    UNCOUNTED,
    Catalogue,
    loose_name,
    section_spellings,
    usual_section,
)
from pnp.decks.plain import wording as read_line
from pnp.findings import Place

_UNCOUNTED = "\0"


class Meaning(NamedTuple):
    """`cards` are all that the line could name. A comment has no `reading`."""

    text: str
    reading: Reading | None
    cards: Sequence[Card] = ()
    section: str | None = None


class Entry(NamedTuple):
    """A line of cards. `opened` is where its section was named."""

    meaning: Meaning
    place: Place
    section: str
    opened: Place


class Sorter:
    def __init__(
        self, cards: Sequence[Card], sections: Sequence[str], homes: Callable[[Card], Sequence[str]]
    ) -> None:
        """`homes` gives the sections that allow a card."""
        self.catalogue = Catalogue(cards)
        self._homes = homes
        self._spellings = section_spellings(sections)
        self._meanings: dict[Wording, Meaning] = {}
        self.default = self._spellings.get(MAIN) or next(iter(sections), MAIN)
        others = [name for name in sections if name != self.default]
        side = self._spellings.get(SIDE)
        self._blocks = (self.default, side or next(iter(others), self.default))
        if len(sections) == 2 and not side:
            self._blocks = (sections[0], sections[1])

    def sort(self, deck: DeckList) -> tuple[list[Entry], int]:
        """The entries, and the number of cards in token and maybe lists."""
        lines = (
            min((d.lines for d in (deck, *deck.others)), key=self._misses)
            if deck.others
            else deck.lines
        )
        found: list[tuple[Meaning, Line, str | None, Place]] = []
        section, opened, uncounted = None, Place(deck.file), 0
        commented = False
        for index, line in enumerate(lines):
            meaning = self._meaning(line.wording)
            if line.wording.heading and (heading := self._heading(lines, index, commented)):
                section, opened = heading, line.place
                commented = commented or meaning.reading is None
                continue
            if section == ABOUT and ABOUT not in self._spellings:
                if line.wording.text.lower().startswith("name") and not meaning.cards:
                    continue
                section = None
            own = section if meaning.section is None else meaning.section
            if meaning.reading and _UNCOUNTED in (own, section if own == "" else None):
                uncounted += meaning.reading.copies or 0
            elif meaning.reading:
                found.append((meaning, line, own, line.place if meaning.section else opened))
        return self._placed(found), uncounted

    def _placed(self, found: Sequence[tuple[Meaning, Line, str | None, Place]]) -> list[Entry]:
        blocks = sorted({line.block for _, line, _, _ in found})
        if any(section is not None for _, _, section, _ in found):
            sections = [section or self.default for _, _, section, _ in found]
        elif len(blocks) == 2:
            sections = [self._blocks[line.block == blocks[1]] for _, line, _, _ in found]
        else:
            sections = [self._home(meaning) for meaning, _, _, _ in found]
        return [
            Entry(meaning, line.place, section, opened)
            for (meaning, line, _, opened), section in zip(found, sections, strict=True)
        ]

    def _home(self, meaning: Meaning) -> str:
        """The one section that allows the card. A misspelt one counts with its near match."""
        cards = meaning.cards
        if not cards and meaning.reading:
            cards = self.catalogue.near(meaning.reading.name)
        homes = self._homes(cards[0]) if cards else ()
        return homes[0] if len(homes) == 1 else self.default

    def _misses(self, lines: Sequence[Line]) -> int:
        return sum(not self._meaning(line.wording).cards for line in lines)

    def _known(self, heading: str) -> str | None:
        usual = usual_section(heading)
        return self._spellings.get(fold(heading)) or (_UNCOUNTED if usual == UNCOUNTED else usual)

    def _section(self, heading: str) -> str:
        return self._known(heading) or loose(heading)

    def _heading(self, lines: Sequence[Line], index: int, commented: bool) -> str | None:
        wording = lines[index].wording
        name, meaning = wording.heading or "", self._meaning(wording)
        known = self._known(name)
        if meaning.reading is None:
            # `// Sideboard` is a heading, but `# my deck` or `# deck` is only a remark.
            return None if known == ABOUT or (known == self.default and not commented) else known
        counts_follow = index + 1 < len(lines) and lines[index + 1].wording.counted
        if meaning.cards:
            return known if counts_follow and not wording.counted else None
        if known or not wording.sure:
            return known
        # Among bare names, `Nmae (4)` is a misspelt card and not a heading with its count.
        bracketed = wording.text.endswith((")", "]")) and wording.text[0] != "["
        opens = counts_follow or (not bracketed and self._cards_follow(lines, index))
        return self._section(name) if opens else None

    def _cards_follow(self, lines: Sequence[Line], index: int) -> bool:
        """An unknown heading with no cards under it may be a card, which must not be skipped."""
        below = (self._meaning(lines[i].wording) for i in range(index + 1, len(lines)))
        return bool(next((meaning.cards for meaning in below if meaning.reading), ()))

    def _meaning(self, wording: Wording) -> Meaning:
        if (meaning := self._meanings.get(wording)) is None:
            meaning = self._meanings[wording] = self._resolve(wording)
        return meaning

    def _resolve(self, wording: Wording) -> Meaning:
        section = wording.section and self._section(wording.section)
        for reading in wording.readings:
            if cards := self.catalogue.find(reading.name):
                hints = set(map(loose_name, wording.hints)) - {loose_name(reading.name)}
                cards = [card for card in cards if loose_name(card.key) in hints] or cards
                return Meaning(wording.text, reading, cards, self._tagged(wording, section))
        if wording.likeliest and wording.prefixed and (own := self._known(wording.prefixed[0])):
            rest = read_line(wording.prefixed[1])._replace(prefixed=None)
            if rest.likeliest:
                return self._resolve(rest)._replace(section=own)
        return Meaning(wording.text, wording.likeliest, (), self._tagged(wording, section))

    def _tagged(self, wording: Wording, section: str | None) -> str | None:
        """The section that an Archidekt category names. Most categories are only labels."""
        for tag in wording.tags:
            name = tag.partition("{")[0]
            known = self._known(name)
            if known == _UNCOUNTED and not name.lower().startswith("maybe"):
                known = None  # `Tokens` is a usual label for cards that make them
            if known and known != ABOUT:
                return known
            if "{nodeck}" in tag.lower():
                return _UNCOUNTED
        return section
