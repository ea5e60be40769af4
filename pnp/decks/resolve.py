"""Decide which card each line of a list names, and which section it is in."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from pnp.cards.card import Card
from pnp.decks.decklist import DeckLine, DeckList, LineText
from pnp.decks.entries import DeckEntry, LineMatch, count_companion_once
from pnp.decks.formats import DeckSection
from pnp.decks.names import (
    ABOUT,
    NOT_COUNTED,
    SIDE,
    CardIndex,
    ListLanguage,
    ListLanguages,
    SectionNames,
    loose_name,
)
from pnp.decks.readings import PlacedLine, SectionChooser
from pnp.decks.section_columns import apply_section_columns
from pnp.decks.text_list import parse_line
from pnp.findings import Finding, Place, join_words, make_finding


class ResolvedList(NamedTuple):
    """A list's entries, the cards in its token and maybe lists, and how it was read."""

    entries: list[DeckEntry]
    uncounted: int
    findings: list[Finding]


@dataclass
class _Position:
    """What the headings, groups, comments and gaps say of the next card. See `PlacedLine`."""

    opened: Place
    section: str | None = None
    instead: str | None = None
    block: int = 0
    has_cards: bool = False  # since the section's heading
    is_commented: bool = False  # whether a comment has been a heading
    is_grouped: bool = False  # whether a group came straight after the section's heading

    def open_section(self, name: str, place: Place) -> None:
        self.section, self.opened, self.instead = name, place, None
        self.has_cards = self.is_grouped = False

    def open_group(self, main: str) -> None:
        """Start a group by card type, which is in the main deck unless a section has groups."""
        self.is_grouped = self.is_grouped or not self.has_cards
        if self.section not in (None, main):
            own = self.section
            self.section, self.instead = (own, None) if self.is_grouped else (main, own)
            self.instead = None if self.instead == NOT_COUNTED else self.instead

    def allow_end(self, main: str) -> None:
        """Note that the section may end here."""
        if self.has_cards and self.section not in (main, NOT_COUNTED):
            self.instead = main


class LineResolver:
    """A resolver of lists for one format. `allowed` gives the sections that allow a card.

    The other `languages` are read only once a list has a line that names no card.
    """

    def __init__(
        self,
        cards: Sequence[Card],
        sections: Mapping[str, DeckSection],
        allowed: Callable[[Card], Sequence[str]],
        languages: ListLanguages | None = None,
    ) -> None:
        self.card_index = CardIndex(cards)
        self._names = SectionNames([*sections], cards)
        self._chooser = SectionChooser(sections, self._names, allowed)
        self._match = cache(self._find_match)
        self._unread = iter(languages.others) if languages else None
        self._add_languages(languages.at_hand if languages else ())

    def _add_languages(self, languages: Iterable[ListLanguage]) -> None:
        for language in languages:
            self.card_index.add_language(language.cards)
            self._names.add_words(language.sections)

    def _check_rivals(self, entries: Sequence[DeckEntry]) -> Iterator[Finding]:
        for entry in entries:
            parse, cards = entry.match.parse, entry.match.cards
            if parse and cards and (other := self.card_index.find_rival(parse.name)):
                message = (
                    f"{parse.name} is read as {cards[0].name}, but in another language it is "
                    f"{other.name}; if you mean that, write {other.name}"
                )
                yield make_finding("ambiguous-card", message, entry.place, "warning")

    def _choose_language(self, deck: DeckList) -> None:
        texts = [line.line_text for line in deck.lines if line.line_text.parses]
        known = (self._match(t).cards or self._names.find(t.heading or "") for t in texts)
        if self._unread and not all(known):
            self._add_languages(self._unread)
        self.card_index.prefer_language_of([[parse.name for parse in t.parses] for t in texts])
        self._match.cache_clear()

    def resolve(self, deck: DeckList) -> ResolvedList:
        if self._unread:
            self._choose_language(deck)
        lines, findings = apply_section_columns(deck.lines, self._names)
        labels = self._find_labels(lines)
        found = list(self._place_lines(lines, labels, _Position(Place(deck.file))))
        sections, reading = self._chooser.choose([placed for _, placed in found])
        entries = [e._replace(section=s) for (e, _), s in zip(found, sections, strict=True)]
        entries, companion = count_companion_once(entries, self._names)
        notes = [reading, companion]
        if labels:
            named = join_words([lines[index].line_text.heading for index in sorted(labels)][:5])
            notes.append(f"headings such as {named} were read as groups of cards, not as sections")
        findings += [make_finding("list-reading", note, Place(deck.file)) for note in notes if note]
        findings += self._check_rivals(entries)
        uncounted = sum(placed.copies for _, placed in found if placed.section == NOT_COUNTED)
        return ResolvedList([e for e in entries if e.section != NOT_COUNTED], uncounted, findings)

    def _place_lines(
        self, lines: Sequence[DeckLine], labels: Collection[int], at: _Position
    ) -> Iterator[tuple[DeckEntry, PlacedLine]]:
        main = self._names.main
        for index, line in enumerate(lines):
            text, match = line.line_text, self._match(line.line_text)
            after_gap = index and line.block != lines[index - 1].block
            if index in labels or self._is_group(line):
                at.open_group(main)
                continue
            at.block += bool(after_gap)
            if text.heading and (heading := self._read_heading(lines, index, at.is_commented)):
                at.open_section(heading, line.place)
                at.is_commented = at.is_commented or match.parse is None
                continue
            if at.section == ABOUT and ABOUT not in self._names.all:
                if text.text.lower().startswith("name") and not match.cards:
                    continue
                at.section = None
            if match.parse is None:
                if at.is_commented or (at.section is None and after_gap):
                    at.allow_end(main)
                continue
            if after_gap and at.section not in (None, SIDE, self._names.side):
                at.allow_end(main)
            at.has_cards = True
            yield self._place_card(match, line, at)

    def _place_card(
        self, match: LineMatch, line: DeckLine, at: _Position
    ) -> tuple[DeckEntry, PlacedLine]:
        assert match.parse
        section = at.section if match.section is None else match.section
        if section == "" and at.section == NOT_COUNTED:
            section = NOT_COUNTED
        # A misspelt card counts with its near match.
        cards = match.cards or self.card_index.find_near(match.parse.name)
        instead = at.instead if match.section is None else None
        card, copies = cards[0] if cards else None, match.parse.copies or 0
        return (
            DeckEntry(match, line.place, "", line.place if match.section else at.opened),
            PlacedLine(match.parse.name, copies, card, at.block, section, instead),
        )

    def _is_group(self, line: DeckLine) -> bool:
        name = line.line_text.heading
        if not name or self._match(line.line_text).cards or self._names.find(name):
            return False
        return self._names.is_group(name)

    def _find_labels(self, lines: Sequence[DeckLine]) -> set[int]:
        """Find the owner's own headings, such as `Ramp`, in a list that is all in groups."""
        labels, groups = set[int](), 0
        for index, (line, below) in enumerate(pairwise(lines)):
            name, match = line.line_text.heading, self._match(line.line_text)
            if not name or match.cards or not match.parse or not below.line_text.has_count:
                if not index and line.line_text.has_count:
                    return set()
            elif self._names.find(name) == self._names.main:
                return set()
            elif self._is_group(line):
                groups += 1
            elif not (self._names.find(name) or self._names.is_misspelt(name)):
                starts_block = not index or line.block != lines[index - 1].block
                if starts_block and not self.card_index.find_near(name):
                    labels.add(index)
        return labels if len(labels) + groups > 2 else set()

    def _read_heading(self, lines: Sequence[DeckLine], index: int, commented: bool) -> str | None:
        line_text = lines[index].line_text
        name, match = line_text.heading or "", self._match(line_text)
        known = self._names.find(name)
        if match.parse is None:
            # `// Sideboard` is a heading, but `# my deck` or `# deck` is only a remark.
            is_remark = known == ABOUT or (known == self._names.main and not commented)
            return None if is_remark else known
        counts_follow = index + 1 < len(lines) and lines[index + 1].line_text.has_count
        if match.cards:
            return known if counts_follow and not line_text.has_count else None
        if known:
            return known
        # Among bare names, `Nmae (4)` is a misspelt card and not a heading with its count.
        bracketed = line_text.text.endswith((")", "]")) and line_text.text[0] != "["
        if not line_text.is_sure_heading:
            is_total = bracketed and match.parse.copies == self._copies_below(lines, index)
            return self._names.name(name) if counts_follow and is_total else None
        is_empty = line_text.text[0] == "[" and not self._copies_below(lines, index)
        opens = counts_follow or (not bracketed and self._has_cards_below(lines, index))
        is_empty_section = is_empty and not self.card_index.find_near(name)
        return self._names.name(name) if opens or is_empty_section else None

    def _copies_below(self, lines: Sequence[DeckLine], index: int) -> int:
        """Count the cards from here to the next line that has no count."""
        below = (lines[i].line_text for i in range(index + 1, len(lines)))
        parses = (text.likeliest_parse for text in takewhile(lambda text: text.has_count, below))
        return sum(parse.copies or 0 for parse in parses if parse)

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
        if prefix and (own := self._names.find(prefix[0])):
            rest = parse_line(prefix[1])._replace(section_prefix=None)
            if rest.likeliest_parse:
                return self._find_match(rest)._replace(section=own)
        return LineMatch(text, line_text.likeliest_parse, (), section)

    def _find_own_section(self, line_text: LineText) -> str | None:
        """Find the section that the line itself names. Most Archidekt tags are only labels."""
        own = line_text.section and self._names.name(line_text.section)
        if own and own != self._names.main:
            return own
        for tag in line_text.tags:
            name = tag.partition("{")[0]
            known = self._names.find(name)
            if known == NOT_COUNTED and not name.lower().startswith("maybe"):
                known = None  # `Tokens` is a usual label for cards that make them
            if known and known != ABOUT:
                return known
            if "{nodeck}" in tag.lower():
                return NOT_COUNTED
        return own
