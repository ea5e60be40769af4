"""Match the names in a deck list to cards and to sections."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from pnp.cards.card import Card
from pnp.findings import near_matches
from pnp.spreadsheets.headers import fold_header

MAX_NEAR_SEARCHES = 20  # for each list, since a near match is slow to find

MAIN, SIDE, UNCOUNTED, ABOUT = "main", "side", "uncounted", "about"

_HEADINGS = {
    word: section
    for section, words in {
        MAIN: "main deck maindeck mainboard decklist",
        SIDE: "side sideboard sidedeck sb",
        UNCOUNTED: "token tokens maybe maybeboard maybelist considering",
        ABOUT: "about",
        "commander": "commander commanders",
        "companion": "companion",
    }.items()
    for word in words.split()
}
_TO_PLAIN_LETTERS = str.maketrans(
    dict.fromkeys("'\"‘’‚‛“”„«»‹›`´ʼ′″\u200b\u200c\u200d\u200e\u200f\u00ad\ufeff\ufe0f", "")
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)


@lru_cache(maxsize=65536)
def loose_name(name: str) -> str:
    """Fold a name, so that it matches whatever its case, accents, quotes or spacing."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_TO_PLAIN_LETTERS)).casefold()
    return re.sub("[\\s\u0300-\u036f]", "", letters).replace("//", "/")


def standard_section(heading: str) -> str | None:
    """Say what a heading means in any game, if anything."""
    return _HEADINGS.get(fold_header(heading))


def section_title(name: str) -> str:
    """Write a section's name as messages show it: `Main`."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def section_spellings(sections: Iterable[str]) -> dict[str, str]:
    """Map every folded heading that means one of the sections to that section."""
    exact = {fold_header(name): name for name in sections}
    spellings: dict[str, str] = {}
    for word, name in exact.items():
        stem = word.removesuffix("deck") or word
        stems = (stem, f"{stem}s", f"{stem}es", stem.removesuffix("s"), stem.removesuffix("es"))
        endings = ("", "deck", "cards", "pile", "zone")
        spellings |= {start + ending: name for start in stems for ending in endings if start}
    for word, name in exact.items():
        if (usual := _HEADINGS.get(word)) in (MAIN, SIDE):
            spellings |= {other: name for other, section in _HEADINGS.items() if section == usual}
    return spellings | exact


class CardIndex:
    """An index that finds cards by key, then by name, then by the first face of `A // B`."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self._exact = self._build_index(cards, lambda text: unicodedata.normalize("NFC", text))
        self._loose = self._build_index(cards, loose_name)
        self._near_matches: dict[str, Sequence[Card]] = {}
        self.searches_left = MAX_NEAR_SEARCHES

    @staticmethod
    def _build_index(cards: Sequence[Card], form: Callable[[str], str]) -> dict[str, list[Card]]:
        faces: dict[str, list[Card]] = {}
        names: dict[str, list[Card]] = {}
        keys: dict[str, list[Card]] = {}
        for card in cards:
            names.setdefault(form(card.name), []).append(card)
            if " // " in card.name:
                faces.setdefault(form(card.name.partition(" // ")[0]), []).append(card)
            if card.key != card.name:
                for text in card.key, f"{card.name} ({card.key})", f"{card.name} [{card.key}]":
                    keys.setdefault(form(text), []).append(card)
        return faces | names | keys

    def find(self, name: str) -> Sequence[Card]:
        return self._exact.get(name) or self._loose.get(loose_name(name), ())

    def find_near(self, name: str) -> Sequence[Card]:
        """Find the cards that a name which isn't found may be a misspelling of."""
        if name not in self._near_matches:
            if self.searches_left <= 0:
                return ()
            self.searches_left -= 1
            match = near_matches(name, self._exact)
            self._near_matches[name] = self._exact[match[0]] if match else ()
        return self._near_matches[name]
