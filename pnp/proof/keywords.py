"""The keyword check: find keywords that cards use and the rulebook never explains."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from pnp.faces import Face, Item
from pnp.findings import Finding, Severity, plural
from pnp.geometry import Box
from pnp.layout.keywords import keyword_pattern
from pnp.proof.glyph_outlines import outline_glyphs
from pnp.proof.grouping import FindingSpot, GroupedFinding
from pnp.proof.model import ProofFace, layers_of
from pnp.text.markup import parse_markup
from pnp.text.model import TextBlock


def _texts(face: Face) -> Iterator[tuple[Item, str]]:
    for item in layers_of(face):
        if isinstance(item.content, TextBlock):
            yield item, " ".join(item.content.text.split())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def locate_word(item: Item, keyword: str) -> Box:
    """The box round a word in a text, or round all the text if it can't be singled out."""
    if (text := outline_glyphs(item, 0)) is None:
        return item.bounds
    parts = set(map(_letters, keyword.split()))
    indices = [at for at, word in enumerate(text.words) if _letters(word.text) in parts]
    letters = text.word_indices == indices[0] if indices else text.word_indices >= 0
    return text.locate_words(letters)[1]


def find_unexplained_keywords(
    faces: Sequence[ProofFace], glossary: Mapping[str, str], explained: Collection[str]
) -> Iterator[GroupedFinding]:
    """Warn of each such keyword. It is a note if a reference card or reminders explain it."""
    wanted = [word for word in glossary if word not in explained]
    pattern = keyword_pattern(tuple(glossary))
    uses: dict[str, dict[ProofFace, Item]] = {word: {} for word in wanted}
    for proof_face in faces if wanted else ():
        for item, text in _texts(proof_face.face) if proof_face.kind != "page" else ():
            # A keyword in a card's own name is only a word.
            for match in pattern.finditer(text) if text != proof_face.name else ():
                uses.get(match[1], {}).setdefault(proof_face, item)
    for word, found in uses.items():
        cards = {face: item for face, item in found.items() if face.kind != "reference card"}
        if not cards:
            continue
        reminder = _letters("".join(m.text for m in parse_markup(glossary[word]) if not m.icon))
        reminded = reminder and all(
            reminder in _letters("".join(text for _, text in _texts(card.face))) for card in cards
        )
        severity: Severity = "note" if reminded or len(cards) < len(found) else "warning"
        first, item = next(iter(cards.items()))
        others = f" and {plural(len(cards) - 1, 'other card')}" if len(cards) > 1 else ""
        message = (
            f"{word} is on {first.name}{others}, but the rulebook never explains it; "
            "add [[glossary]] to the book, or define it there in bold"
        )
        spots = tuple(FindingSpot(card, locate_word(item, word)) for card, item in cards.items())
        yield GroupedFinding(Finding(severity, "unexplained-keyword", message, item.place), spots)
