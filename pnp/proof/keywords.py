"""Keywords that cards use and the rulebook never explains."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from pnp.findings import Finding, Severity, plural
from pnp.geometry import Box
from pnp.layout.face import Face, Item
from pnp.layout.keywords import keyword_pattern
from pnp.proof.faults import Specimen, layers_of
from pnp.proof.ink import ink_of
from pnp.proof.tally import Entry, Spot
from pnp.text.markup import parse_markup
from pnp.text.model import TextBlock


def _texts(face: Face) -> Iterator[tuple[Item, str]]:
    for item in layers_of(face):
        if isinstance(item.content, TextBlock):
            yield item, " ".join(item.content.text.split())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _box(item: Item, keyword: str) -> Box:
    ink = ink_of(item, 0)
    if ink is None:
        return item.bounds
    parts = set(map(_letters, keyword.split()))
    marks = [at for at, mark in enumerate(ink.marks) if _letters(mark.text) in parts]
    letters = ink.owners == marks[0] if marks else ink.owners >= 0
    return ink.spot(letters)[1]


def unexplained(
    specimens: Sequence[Specimen], glossary: Mapping[str, str], explained: Collection[str]
) -> Iterator[Entry]:
    """A keyword is only noted if a reference card has it, or every use comes with its reminder."""
    wanted = [word for word in glossary if word not in explained]
    pattern = keyword_pattern(tuple(glossary))
    uses: dict[str, dict[Specimen, Item]] = {word: {} for word in wanted}
    for specimen in specimens if wanted else ():
        for item, text in _texts(specimen.face) if specimen.kind != "page" else ():
            # A keyword in a card's own name is only a word.
            for match in pattern.finditer(text) if text != specimen.name else ():
                uses.get(match[1], {}).setdefault(specimen, item)
    for word, found in uses.items():
        cards = {s: item for s, item in found.items() if s.kind != "reference card"}
        if not cards:
            continue
        reminder = _letters("".join(m.text for m in parse_markup(glossary[word]) if not m.icon))
        reminded = reminder and all(
            reminder in _letters("".join(text for _, text in _texts(s.face))) for s in cards
        )
        severity: Severity = "note" if reminded or len(cards) < len(found) else "warning"
        first, item = next(iter(cards.items()))
        others = f" and {plural(len(cards) - 1, 'other card')}" if len(cards) > 1 else ""
        message = (
            f"{word} is on {first.name}{others}, but the rulebook never explains it; "
            "add [[glossary]] to the book, or define it there in bold"
        )
        spots = tuple(Spot(specimen, _box(item, word)) for specimen, item in cards.items())
        yield Entry(Finding(severity, "unexplained-keyword", message, item.place), spots)
