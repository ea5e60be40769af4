"""Settles which card each line of a list names, and which section it is in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pnp.cards.card import Card
from pnp.decks.decklist import DeckLine, DeckList, LineText, ParsedLine
from pnp.decks.names import (
    ABOUT,
    MAIN,
    SIDE,
    UNCOUNTED,
    CardIndex,
    loose_name,
    section_spellings,
    standard_section,
)
from pnp.decks.text_list import parse_line as read_line
from pnp.findings import Place
from pnp.spreadsheets.headers import fold_header, match_key

_UNCOUNTED = "\0"


class LineMatch(NamedTuple):
    """`cards` are all that the line could name. A comment has no `parse`."""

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


class LineResolver:
    def __init__(
        self, cards: Sequence[Card], sections: Sequence[str], homes: Callable[[Card], Sequence[str]]
    ) -> None:
        """`homes` gives the sections that allow a card."""
        self.card_index = CardIndex(cards)
        self._allowed_sections = homes
        self._spellings = section_spellings(sections)
        self._matches: dict[LineText, LineMatch] = {}
        self.default_section = self._spellings.get(MAIN) or next(iter(sections), MAIN)
        others = [name for name in sections if name != self.default_section]
        side = self._spellings.get(SIDE)
        self._block_sections = (
            self.default_section,
            side or next(iter(others), self.default_section),
        )
        if len(sections) == 2 and not side:
            self._block_sections = (sections[0], sections[1])

    def resolve(self, deck: DeckList) -> tuple[list[DeckEntry], int]:
        """The entries, and the number of cards in token and maybe lists."""
        lines = deck.lines
        found: list[tuple[LineMatch, DeckLine, str | None, Place]] = []
        section, opened, uncounted = None, Place(deck.file), 0
        commented = False
        for index, line in enumerate(lines):
            meaning = self._match(line.line_text)
            if line.line_text.heading and (heading := self._read_heading(lines, index, commented)):
                section, opened = heading, line.place
                commented = commented or meaning.parse is None
                continue
            if section == ABOUT and ABOUT not in self._spellings:
                if line.line_text.text.lower().startswith("name") and not meaning.cards:
                    continue
                section = None
            own = section if meaning.section is None else meaning.section
            if meaning.parse and _UNCOUNTED in (own, section if own == "" else None):
                uncounted += meaning.parse.copies or 0
            elif meaning.parse:
                found.append((meaning, line, own, line.place if meaning.section else opened))
        return self._assign_sections(found), uncounted

    def _assign_sections(
        self, found: Sequence[tuple[LineMatch, DeckLine, str | None, Place]]
    ) -> list[DeckEntry]:
        blocks = sorted({line.block for _, line, _, _ in found})
        if any(section is not None for _, _, section, _ in found):
            sections = [section or self.default_section for _, _, section, _ in found]
        elif len(blocks) == 2:
            sections = [self._block_sections[line.block == blocks[1]] for _, line, _, _ in found]
        else:
            sections = [self._infer_section(meaning) for meaning, _, _, _ in found]
        return [
            DeckEntry(meaning, line.place, section, opened)
            for (meaning, line, _, opened), section in zip(found, sections, strict=True)
        ]

    def _infer_section(self, meaning: LineMatch) -> str:
        """The one section that allows the card. A misspelt one counts with its near match."""
        cards = meaning.cards
        if not cards and meaning.parse:
            cards = self.card_index.find_near(meaning.parse.name)
        homes = self._allowed_sections(cards[0]) if cards else ()
        return homes[0] if len(homes) == 1 else self.default_section

    def _known_section(self, heading: str) -> str | None:
        usual = standard_section(heading)
        return self._spellings.get(fold_header(heading)) or (
            _UNCOUNTED if usual == UNCOUNTED else usual
        )

    def _section_name(self, heading: str) -> str:
        return self._known_section(heading) or match_key(heading)

    def _read_heading(self, lines: Sequence[DeckLine], index: int, commented: bool) -> str | None:
        wording = lines[index].line_text
        name, meaning = wording.heading or "", self._match(wording)
        known = self._known_section(name)
        if meaning.parse is None:
            # `// Sideboard` is a heading, but `# my deck` or `# deck` is only a remark.
            return (
                None
                if known == ABOUT or (known == self.default_section and not commented)
                else known
            )
        counts_follow = index + 1 < len(lines) and lines[index + 1].line_text.has_count
        if meaning.cards:
            return known if counts_follow and not wording.has_count else None
        if known or not wording.is_sure_heading:
            return known
        # Among bare names, `Nmae (4)` is a misspelt card and not a heading with its count.
        bracketed = wording.text.endswith((")", "]")) and wording.text[0] != "["
        opens = counts_follow or (not bracketed and self._has_cards_below(lines, index))
        return self._section_name(name) if opens else None

    def _has_cards_below(self, lines: Sequence[DeckLine], index: int) -> bool:
        """An unknown heading with no cards under it may be a card, which must not be skipped."""
        below = (self._match(lines[i].line_text) for i in range(index + 1, len(lines)))
        return bool(next((meaning.cards for meaning in below if meaning.parse), ()))

    def _match(self, wording: LineText) -> LineMatch:
        if (meaning := self._matches.get(wording)) is None:
            meaning = self._matches[wording] = self._find_match(wording)
        return meaning

    def _find_match(self, wording: LineText) -> LineMatch:
        section = wording.section and self._section_name(wording.section)
        for reading in wording.parses:
            if cards := self.card_index.find(reading.name):
                hints = set(map(loose_name, wording.key_hints)) - {loose_name(reading.name)}
                cards = [card for card in cards if loose_name(card.key) in hints] or cards
                return LineMatch(
                    wording.text, reading, cards, self._section_from_tags(wording, section)
                )
        if (
            wording.likeliest_parse
            and wording.section_prefix
            and (own := self._known_section(wording.section_prefix[0]))
        ):
            rest = read_line(wording.section_prefix[1])._replace(section_prefix=None)
            if rest.likeliest_parse:
                return self._find_match(rest)._replace(section=own)
        return LineMatch(
            wording.text, wording.likeliest_parse, (), self._section_from_tags(wording, section)
        )

    def _section_from_tags(self, wording: LineText, section: str | None) -> str | None:
        """The section that an Archidekt category names. Most categories are only labels."""
        for tag in wording.tags:
            name = tag.partition("{")[0]
            known = self._known_section(name)
            if known == _UNCOUNTED and not name.lower().startswith("maybe"):
                known = None  # `Tokens` is a usual label for cards that make them
            if known and known != ABOUT:
                return known
            if "{nodeck}" in tag.lower():
                return _UNCOUNTED
        return section
