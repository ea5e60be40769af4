"""Check the component counts and deck sizes that a rulebook states against the ruleset's."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from pnp.cards.rules import Bounds
from pnp.findings import Severity, join_words
from pnp.proof.pdf.game_facts import GameFacts
from pnp.proof.pdf.model import PageFault, ReadPage, box_round, text_of

_NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_NUMBER = rf"(?<![\w.,–-])(?P<count>\d{{1,5}}|{'|'.join(_NUMBER_WORDS)})"
_LIST_HEADING = re.compile(
    r"(?im)^\W*(?:\d+\W+)?(?:game |box )?"
    r"(?:components|contents|materials?|what you need|(?:what.s )?in the box)\W*$"
)
_LIST_LENGTH = 600  # characters after such a heading that are taken for its list
_BOX_HOLDS = re.compile(r"(?i)\b(?:game|box|set)\s(?:contains|includes|has|comes\swith)\b[^.]*$")
_LIMIT = r"(?:(?P<limit>exactly|at\sleast|at\smost|up\sto|no\smore\sthan)\s)?"
_DECK_VERB = r"(?:of|is|has|have|contains?|holds?|needs?|consists?\sof)"
_DECK_SIZES = (
    re.compile(
        rf"(?i)(?P<part>\w+\s)?\bdecks?\s(?:must\s)?{_DECK_VERB}\s{_LIMIT}{_NUMBER}\scards\b"
        r"(?!\s(?:left|remaining|or|of|with|that|in)\b)"
    ),
    re.compile(rf"(?i){_NUMBER}[-\s]card\s(?P<part>\w+\s)?deck\b"),
)
_ANY_DECK = {"", "a", "the", "your", "each", "their", "every", "own", "s", "legal", "and", "build"}


class _PageText:
    """A page's text with its line breaks, and the way back to its words."""

    def __init__(self, page: ReadPage) -> None:
        self.page = page
        self.text = "\n".join(map(text_of, page.lines))
        self._ends = list(accumulate(len(text_of([word])) + 1 for word in page.words))

    def make_fault(self, match: re.Match[str], truth: str, severity: Severity) -> PageFault:
        first, last = (bisect_right(self._ends, at) for at in (match.start(), match.end() - 1))
        said = " ".join(match[0].split())
        message = f"the book says “{said}”, but {truth}; correct the book or the ruleset"
        box = box_round(word.box for word in self.page.words[first : last + 1])
        return PageFault("wrong-count", message, self.page.number, box, said, 0, severity)


def check_counts(pages: Sequence[ReadPage], facts: GameFacts) -> Iterator[PageFault]:
    texts = [_PageText(page) for page in pages]
    for name, right in facts.counts.items():
        yield from _check_component(texts, name, right)
    for text in texts:
        for match in (match for pattern in _DECK_SIZES for match in pattern.finditer(text.text)):
            yield from _check_deck_size(text, match, facts)


def _read_count(match: re.Match[str]) -> int:
    written = match["count"].lower()
    return int(written) if written.isdecimal() else _NUMBER_WORDS.index(written) + 1


def _check_component(
    texts: Sequence[_PageText], name: str, right: Sequence[int]
) -> Iterator[PageFault]:
    """Only a list of what is in the box counts: "take 2 coins" says nothing of how many exist."""
    *first, last = name.lower().split() or [""]
    stem = re.sub(r"(?:ies|y|(?<=[sxh])es|s)$", "", last)
    noun = "di(?:c?e)" if last in ("die", "dice") else rf"{re.escape(stem)}(?:y|ies|e?s)?"
    called = r"\s".join([*map(re.escape, first), noun])
    ends = r"(?:\s(?:cards?|tokens?|tiles?))?(?= *(?:$|[,.:;(\d]|and\b|in\b))"
    patterns = (
        re.compile(rf"(?im){_NUMBER} ?[x×]? {called}{ends}"),
        # With only a space between, it would be a line of the table of contents.
        re.compile(rf"(?im)^{called}(?::| [x×]| \() ?{_NUMBER}\)?$"),
    )
    listed = [
        (text, match)
        for text in texts
        for pattern in patterns
        for match in pattern.finditer(text.text)
        if _is_in_list(text.text, match.start())
    ]
    counts = [_read_count(match) for _, match in listed]
    if not set(right) & {*counts, sum(counts)}:
        for text, match in listed:
            yield text.make_fault(match, f"the game has {right[0]:,}", "warning")


def _is_in_list(text: str, at: int) -> bool:
    before = text[max(0, at - _LIST_LENGTH) : at]
    is_item = re.search(r"(?:^|\n)[^\w\n]*(?:\d+ [^.\n]* )?\Z", before)  # or in a second column
    return bool((is_item and _LIST_HEADING.search(before)) or _BOX_HOLDS.search(before))


def _check_deck_size(
    text: _PageText, match: re.Match[str], facts: GameFacts
) -> Iterator[PageFault]:
    part, count = (match["part"] or "").strip().lower(), _read_count(match)
    sizes: list[Bounds] = []
    for name, deck in facts.decks.items():
        sized = {
            key.lower(): section.size for key, section in deck.sections.items() if section.size
        }
        if part in sized:
            sizes.append(sized[part])
        elif part in _ANY_DECK or part == name.lower():
            sizes += sized.values()
            if len(sized) > 1 and all(size.min == size.max for size in sized.values()):
                total = sum(size.min or 0 for size in sized.values())
                sizes.append(Bounds(min=total, max=total))
    limit = " ".join((match.groupdict().get("limit") or "").lower().split())
    is_pile = part in _ANY_DECK and any(count in right for right in facts.counts.values())
    if sizes and not any(_agrees(size, limit, count) for size in sizes):
        truth = f"the ruleset asks for {join_words(dict.fromkeys(map(_describe, sizes)), 'or')}"
        yield text.make_fault(match, truth, "note" if is_pile else "warning")


def _agrees(size: Bounds, limit: str, count: int) -> bool:
    if limit == "at least":
        return size.min == count
    if limit in ("at most", "up to", "no more than"):
        return size.max == count
    return (size.min or 0) <= count <= (count if size.max is None else size.max)


def _describe(size: Bounds) -> str:
    if size.min is None or size.max is None:
        return f"at most {size.max:g}" if size.min is None else f"at least {size.min:g}"
    return f"{size.min:g}" if size.min == size.max else f"{size.min:g} to {size.max:g}"
