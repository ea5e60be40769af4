"""Choose among the ways that a list's cards could be shared out, by the format's own limits.

Programs save the same deck differently: a commander may come last, or in the sideboard. The plain
reading stands unless another fits the format better, and then a note says which was taken.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from pnp.cards.card import Card
from pnp.decks.formats import DeckSection
from pnp.decks.names import NOT_COUNTED, SIDE, SectionNames, section_title
from pnp.findings import join_words

_MAX_SECTIONS_PERMUTED = 5


class PlacedLine(NamedTuple):
    """A line of cards, and what the list says of its section.

    `section` is None where nothing names one. `instead` is the section if the gap, comment or
    group above the line means the opposite of what it usually does.
    """

    name: str
    copies: int
    card: Card | None
    block: int
    section: str | None
    instead: str | None


class SectionChooser:
    """A chooser of sections for one format. `allowed` gives the sections that allow a card."""

    def __init__(
        self,
        sections: Mapping[str, DeckSection],
        names: SectionNames,
        allowed: Callable[[Card], Sequence[str]],
    ) -> None:
        self._sections, self._names, self._allowed = sections, names, allowed
        self._others = [name for name in sections if name not in (names.main, names.side)]

    def choose(self, lines: Sequence[PlacedLine]) -> tuple[list[str], str | None]:
        """Give each line's section, and the words for that reading if it isn't the plain one."""
        best = plain = self._plain_reading(lines)
        before = self._misfit(lines, plain)
        least = before.total()
        for reading in self._other_readings(lines, plain) if least else ():
            misfit = self._misfit(lines, reading)
            moved_to = {new for new, old in zip(reading, plain, strict=True) if new != old}
            # Shifting a fault from the main deck to another section would only obscure it.
            is_sound = all(misfit[s] < (before[s] or 1) for s in moved_to - {self._names.main})
            if is_sound and misfit.total() < least:
                best, least = reading, misfit.total()
        return best, None if best is plain else _describe(lines, plain, best)

    def _plain_reading(self, lines: Sequence[PlacedLine]) -> list[str]:
        names, blocks = self._names, sorted({line.block for line in lines})
        if any(line.section not in (None, NOT_COUNTED) for line in lines):
            return [line.section or names.main for line in lines]
        if len(blocks) == 2:
            pair = [names.main, names.side or next(iter(self._others), names.main)]
            pair = list(names.all) if len(names.all) == 2 and not names.side else pair
            return [line.section or pair[line.block == blocks[1]] for line in lines]
        return [line.section or self._only_section(line) for line in lines]

    def _only_section(self, line: PlacedLine) -> str:
        allowed = self._allowed(line.card) if line.card else ()
        return allowed[0] if len(allowed) == 1 else self._names.main

    def _misfit(self, lines: Sequence[PlacedLine], reading: Sequence[str]) -> Counter[str]:
        """Count by section the cards that are too many, too few or not allowed."""
        sizes, misfit = Counter[str](), Counter[str]()
        for line, name in zip(lines, reading, strict=True):
            sizes[name] += line.copies
            if name not in (self._allowed(line.card) if line.card else self._sections):
                misfit[name] += line.copies * (name != NOT_COUNTED)
        for name, section in self._sections.items():
            if size := section.size:
                most = sizes[name] if size.max is None else size.max
                misfit[name] += int(max((size.min or 0) - sizes[name], sizes[name] - most, 0))
        return misfit

    def _other_readings(self, lines: Sequence[PlacedLine], plain: list[str]) -> Iterator[list[str]]:
        bases = [plain]
        if any(line.instead for line in lines):
            bases.append([line.instead or name for line, name in zip(lines, plain, strict=True)])
            yield bases[1]
        if self._others and not any(line.section for line in lines):
            yield from self._block_readings(lines)
        for base in bases:
            for name in self._others:
                size = self._sections[name].size
                if size and size.min and name not in base:
                    for moved in self._candidates(lines, base, name):
                        yield [name if i in moved else old for i, old in enumerate(base)]

    def _block_readings(self, lines: Sequence[PlacedLine]) -> Iterator[list[str]]:
        """Yield the readings with a section to each block, in which the side follows the main."""
        blocks, names = sorted({line.block for line in lines}), self._names
        if 1 < len(blocks) <= len(names.all) <= _MAX_SECTIONS_PERMUTED:
            for order in permutations(names.all, len(blocks)):
                if names.main in order and names.side not in order[: order.index(names.main)]:
                    yield [order[blocks.index(line.block)] for line in lines]

    def _candidates(
        self, lines: Sequence[PlacedLine], reading: Sequence[str], section: str
    ) -> Iterator[set[int]]:
        """Yield the sets of lines that could be a section which the list doesn't name."""
        side = {i: name for i, name in enumerate(reading) if name in (SIDE, self._names.side)}
        yield set(side)
        if lines and lines[0].block != lines[-1].block:
            yield {i for i, line in enumerate(lines) if line.block == lines[-1].block}
        if self._sections[section].allow:
            unnamed = [i for i, line in enumerate(lines) if line.section is None and i not in side]
            yield {i for i in side if (card := lines[i].card) and section in self._allowed(card)}
            for run in list(side), unnamed:
                yield from map(set, (run[-1:], run[-2:], run[:1], run[:2]))


def _describe(lines: Sequence[PlacedLine], plain: Sequence[str], taken: Sequence[str]) -> str:
    moved: dict[str, list[str]] = {}
    for line, old, new in zip(lines, plain, taken, strict=True):
        if new != old:
            moved.setdefault(new, []).append(line.name)
    parts = (
        f"{join_words(names if len(names) < 4 else [*names[:2], f'{len(names) - 2} more'])} "
        + ("not counted" if section == NOT_COUNTED else f"as {section_title(section)}")
        for section, names in moved.items()
    )
    return (
        f"read with {', and '.join(parts)}, which fits this format best; "
        "if that is wrong, put a heading above each section"
    )
