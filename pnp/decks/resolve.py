"""Decide which card each line of a list names, and which section it is in."""

from collections.abc import Callable, Sequence
from functools import cache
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
from pnp.decks.text_list import parse_line
from pnp.findings import Place
from pnp.spreadsheets.headers import fold_header, match_key

_UNCOUNTED = "\0"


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


class LineResolver:
    """A resolver of lists for one format. `allowed` gives the sections that allow a card."""

    def __init__(
        self,
        cards: Sequence[Card],
        sections: Sequence[str],
        allowed: Callable[[Card], Sequence[str]],
    ) -> None:
        self.card_index = CardIndex(cards)
        self._allowed_sections = allowed
        self._spellings = section_spellings(sections)
        self._match = cache(self._find_match)
        self.default_section = self._spellings.get(MAIN) or next(iter(sections), MAIN)
        side, main = self._spellings.get(SIDE), self.default_section
        second = side or next((name for name in sections if name != main), main)
        self._block_sections = sections if len(sections) == 2 and not side else (main, second)

    def resolve(self, deck: DeckList) -> tuple[list[DeckEntry], int]:
        """Find the entries, and count the cards in token and maybe lists."""
        found: list[tuple[LineMatch, DeckLine, str | None, Place]] = []
        lines, section, opened, uncounted, commented = deck.lines, None, Place(deck.file), 0, False
        for index, line in enumerate(lines):
            match = self._match(line.line_text)
            if line.line_text.heading and (heading := self._read_heading(lines, index, commented)):
                section, opened = heading, line.place
                commented = commented or match.parse is None
                continue
            if section == ABOUT and ABOUT not in self._spellings:
                if line.line_text.text.lower().startswith("name") and not match.cards:
                    continue
                section = None
            own = section if match.section is None else match.section
            if match.parse and _UNCOUNTED in (own, section if own == "" else None):
                uncounted += match.parse.copies or 0
            elif match.parse:
                found.append((match, line, own, line.place if match.section else opened))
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
            sections = [self._infer_section(match) for match, _, _, _ in found]
        return [
            DeckEntry(match, line.place, section, opened)
            for (match, line, _, opened), section in zip(found, sections, strict=True)
        ]

    def _infer_section(self, match: LineMatch) -> str:
        """Find the one section that allows the card. A misspelt one counts with its near match."""
        cards = match.cards
        if not cards and match.parse:
            cards = self.card_index.find_near(match.parse.name)
        allowed = self._allowed_sections(cards[0]) if cards else ()
        return allowed[0] if len(allowed) == 1 else self.default_section

    def _known_section(self, heading: str) -> str | None:
        usual, own = standard_section(heading), self._spellings.get(fold_header(heading))
        return own or (_UNCOUNTED if usual == UNCOUNTED else usual)

    def _section_name(self, heading: str) -> str:
        return self._known_section(heading) or match_key(heading)

    def _read_heading(self, lines: Sequence[DeckLine], index: int, commented: bool) -> str | None:
        line_text = lines[index].line_text
        name, match = line_text.heading or "", self._match(line_text)
        known = self._known_section(name)
        if match.parse is None:
            # `// Sideboard` is a heading, but `# my deck` or `# deck` is only a remark.
            is_remark = known == ABOUT or (known == self.default_section and not commented)
            return None if is_remark else known
        counts_follow = index + 1 < len(lines) and lines[index + 1].line_text.has_count
        if match.cards:
            return known if counts_follow and not line_text.has_count else None
        if known or not line_text.is_sure_heading:
            return known
        # Among bare names, `Nmae (4)` is a misspelt card and not a heading with its count.
        bracketed = line_text.text.endswith((")", "]")) and line_text.text[0] != "["
        opens = counts_follow or (not bracketed and self._has_cards_below(lines, index))
        return self._section_name(name) if opens else None

    def _has_cards_below(self, lines: Sequence[DeckLine], index: int) -> bool:
        """Say whether cards follow: an unknown heading with none may be a card itself."""
        below = (self._match(lines[i].line_text) for i in range(index + 1, len(lines)))
        return bool(next((match.cards for match in below if match.parse), ()))

    def _find_match(self, line_text: LineText) -> LineMatch:
        text, section = line_text.text, self._find_own_section(line_text)
        for parse in line_text.parses:
            if cards := self.card_index.find(parse.name):
                hints = set(map(loose_name, line_text.key_hints)) - {loose_name(parse.name)}
                cards = [card for card in cards if loose_name(card.key) in hints] or cards
                return LineMatch(text, parse, cards, section)
        prefix = line_text.likeliest_parse and line_text.section_prefix
        if prefix and (own := self._known_section(prefix[0])):
            rest = parse_line(prefix[1])._replace(section_prefix=None)
            if rest.likeliest_parse:
                return self._find_match(rest)._replace(section=own)
        return LineMatch(text, line_text.likeliest_parse, (), section)

    def _find_own_section(self, line_text: LineText) -> str | None:
        """Find the section that the line itself names. Most Archidekt tags are only labels."""
        for tag in line_text.tags:
            name = tag.partition("{")[0]
            known = self._known_section(name)
            if known == _UNCOUNTED and not name.lower().startswith("maybe"):
                known = None  # `Tokens` is a usual label for cards that make them
            if known and known != ABOUT:
                return known
            if "{nodeck}" in tag.lower():
                return _UNCOUNTED
        return line_text.section and self._section_name(line_text.section)
