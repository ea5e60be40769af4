"""Match the names in a deck list to cards and to sections."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from pnp.cards.card import Card
from pnp.findings import near_matches
from pnp.spreadsheets.headers import fold_header, match_key

MAX_NEAR_SEARCHES = 20  # for each list, since a near match is slow to find

MAIN, SIDE, _TOKENS_OR_MAYBE, ABOUT, COMPANION = "main", "side", "uncounted", "about", "companion"
NOT_COUNTED = "\0"  # the section of token and maybe lists, which no format can have

_HEADINGS = {
    word: section
    for section, words in {
        MAIN: "main deck maindeck mainboard decklist",
        SIDE: "side sideboard sideboarded sidedeck sb",
        _TOKENS_OR_MAYBE: "token tokens maybe maybeboard maybelist considering",
        ABOUT: "about",
        "commander": "commander commanders",
        COMPANION: "companion",
    }.items()
    for word in words.split()
}
# Deck builders group cards under these, whatever a game's own types are called.
_CARD_TYPES = """
    creature land instant sorcery artifact enchantment planeswalker battle kindred tribal spell unit
    monster trap pokemon trainer energy character event item ally action equipment resource other
    nonland noncreature misc miscellaneous
"""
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


def singular(word: str) -> str:
    """Fold a word so that it matches its English plural."""
    return re.sub("(?:ies|ie|y|es|e|s)$", "", fold_header(word).removesuffix("cards") or word)


class ListLanguage(NamedTuple):
    """The cards' names in another language, and the section that each of its words means."""

    cards: Mapping[Card, str]
    sections: Mapping[str, str]


class ListLanguages(NamedTuple):
    """A game's other languages: any that is `at_hand`, and those that take time to read."""

    at_hand: Sequence[ListLanguage]
    others: Iterable[ListLanguage]


class SectionNames:
    """The words of a list that name one format's sections, and those that only group its cards."""

    def __init__(self, sections: Sequence[str], cards: Sequence[Card]) -> None:
        self._spellings, self._cards = section_spellings(sections), cards
        self.all = sections
        self.main = self._spellings.get(MAIN) or next(iter(sections), MAIN)
        self.side = self._spellings.get(SIDE)

    def add_words(self, words: Mapping[str, str]) -> None:
        """Know these words for sections too."""
        own = {fold_header(word): name for word, name in words.items() if name in self.all}
        self._spellings = own | self._spellings

    def find(self, word: str) -> str | None:
        """Find the format's section of that name, or one that is usual in lists."""
        usual, own = standard_section(word), self._spellings.get(fold_header(word))
        return own or (NOT_COUNTED if usual == _TOKENS_OR_MAYBE else usual)

    def name(self, word: str) -> str:
        """Name the section that a heading or a cell means, even one that the format lacks."""
        return self.find(word) or (self.main if self.is_group(word) else match_key(word))

    def is_misspelt(self, word: str) -> bool:
        known = [*self.all, "sideboard", "maybeboard", "mainboard"]
        return bool(near_matches(fold_header(word), known, least=0.8))

    def is_group(self, word: str) -> bool:
        """Whether the words are card types, such as `Creatures` or `Instants & Sorceries`."""
        parts = [word], re.split(" (?:and |& )?", word)
        return any(self._groups.issuperset(map(singular, each)) for each in parts)

    @cached_property
    def _groups(self) -> set[str]:
        values = (value for card in self._cards for value in card.fields.values())
        items = (item for v in values for item in (v if isinstance(v, tuple) else (v,)))
        texts = {item for item in items if isinstance(item, str) and len(item) < 40}
        texts -= {card.name for card in self._cards}
        return set(map(singular, (*texts, *_CARD_TYPES.split()))) - {""}


class _Names(NamedTuple):
    """The cards of one language, by their names as they are spelt and by `loose_name`."""

    exact: dict[str, list[Card]]
    loose: dict[str, list[Card]]

    @classmethod
    def of(cls, cards: Mapping[Card, str]) -> "_Names":
        exact = _build_index(cards, partial(unicodedata.normalize, "NFC"))
        return cls(exact, _build_index(cards, loose_name))

    def find(self, name: str) -> Sequence[Card]:
        return self.exact.get(name) or self.loose.get(loose_name(name), ())


def _build_index(cards: Mapping[Card, str], form: Callable[[str], str]) -> dict[str, list[Card]]:
    faces: dict[str, list[Card]] = {}
    names: dict[str, list[Card]] = {}
    keys: dict[str, list[Card]] = {}
    for card, name in cards.items():
        names.setdefault(form(name), []).append(card)
        if " // " in name:
            faces.setdefault(form(name.partition(" // ")[0]), []).append(card)
        if card.key != card.name:
            for text in card.key, f"{name} ({card.key})", f"{name} [{card.key}]":
                keys.setdefault(form(text), []).append(card)
    return faces | names | keys


class CardIndex:
    """An index that finds cards by key, then by name, then by the first face of `A // B`.

    A name that two languages give to different cards is read in the one that is preferred.
    """

    def __init__(self, cards: Sequence[Card]) -> None:
        self._languages = self._preferred = [_Names.of({card: card.name for card in cards})]
        self._rivals: list[_Names] = []
        self._near_matches: dict[str, Sequence[Card]] = {}
        self.searches_left = MAX_NEAR_SEARCHES

    def add_language(self, names: Mapping[Card, str]) -> None:
        self._languages.append(_Names.of(names))
        self._near_matches.clear()

    def prefer_language_of(self, lines: Sequence[Sequence[str]]) -> None:
        """Prefer the language that knows most lines, each given as the names that it may be."""
        counts = [sum(any(map(own.find, line)) for line in lines) for own in self._languages]
        ranked = sorted(zip(counts, self._languages, strict=True), key=lambda pair: -pair[0])
        self._preferred = [own for _, own in ranked]
        self._rivals = [own for count, own in ranked[1:] if count == ranked[0][0]]

    def find_rival(self, name: str) -> Card | None:
        """Find another card that has this name, in a language that the list may as well be in."""
        others = (card for own in self._rivals for card in own.find(name))
        return next((card for card in others if card not in self.find(name)), None)

    def find(self, name: str) -> Sequence[Card]:
        return next(filter(None, (language.find(name) for language in self._preferred)), ())

    def find_near(self, name: str) -> Sequence[Card]:
        """Find the cards that a name which isn't found may be a misspelling of."""
        if name not in self._near_matches:
            if self.searches_left <= 0:
                return ()
            self.searches_left -= 1
            match = near_matches(name, (n for each in self._languages for n in each.exact))
            self._near_matches[name] = self.find(match[0]) if match else ()
        return self._near_matches[name]
