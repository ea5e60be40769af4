"""The spelling dictionaries, which come with pyspellchecker, and choosing one for a text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from spellchecker import SpellChecker

LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt")
_COMPOUNDING = ("de", "nl")  # these join words freely
_MIN_KNOWN_SHARE = 0.7  # of a text's words, if it is in the dictionary's language
_MIN_SAMPLE = 20
_COMMON = 300  # uses, in the text that the dictionary was counted from
# The English dictionary is American; these turn a British spelling into that one.
_BRITISH = (
    (r"(?<=\w\w)our", "or"),
    (r"(?<=\w{3})is(?=e|ing|at|ab)", "iz"),
    (r"lys(?=e|ing)", "lyz"),
    (r"(?<=[tbc])re(?=s?$|piece|line)", "er"),
    (r"(?<=[tbc])r(?=ed$|ing$)", "er"),
    (r"(?<=def|off|lic|ret)ence", "ense"),
    (r"(?<=\w\w[ae])ll(?=ed|ing|er|or|ous)", "l"),
    (r"(?<=[aoi]l|ag)ogue", "og"),
    (r"oeuvr(?:e|(?=ing|ab))", "euver"),
    (r"(?<=nro|lfi|sti)l(?=s?$|ment)", "ll"),
)
# What it lacks: more British words, those of games and printing, and the icons' makers.
_TRADE_WORDS = """
    aeon aluminium amongst anticlockwise artefact cardstock cheque cosy draught gameplay grey
    jewellery judgement learnt mana manoeuvre meeple mould mulligan multiplayer playmat playtest
    playtested playtester playtesting plough practise practised programme pyjamas rulebook ruleset
    sceptic skilful spelt storey toolkit tyre untap untapping whilst wilful
    app ccg cmyk dpi etc faq html http https isbn npc online pdf pnp png ppi rgb rpg svg tcg url
    daniela montiel openmoji pictogrammers uplink validator
    anti mid multi non pre semi sub www iii vii viii xii
"""
_PREFIX = re.compile(r"^(?:un|re|non|pre|mid|sub|multi|mini|anti|over)(?=\w{3})")


class Dictionary:
    """The words of one language, all in lower case."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._checker = SpellChecker(language, distance=1)
        self._uses = self._checker.word_frequency.dictionary
        trade = _TRADE_WORDS.split()
        self._added = {*trade, *(f"{word}s" for word in trade)}

    def has(self, word: str) -> bool:
        """Whether the word is listed, in American or British spelling."""
        if word in self._uses or word in self._added:
            return True
        if self.language != "en":
            return word.replace("ss", "ß") in self._uses
        for british, american in _BRITISH:
            word = re.sub(british, american, word)
        return word in self._uses

    def can_build(self, word: str) -> bool:
        """Whether the word is made of listed ones, as "reroll" and "deckbuilding" are."""
        joints = ("", "s", "n") if self.language in _COMPOUNDING else ("",)
        halves = ((word[:at], word[at:]) for at in range(4, len(word) - 3))
        return self.has(_PREFIX.sub("", word)) or any(
            self.has(tail) and any(self.has(head.removesuffix(joint)) for joint in joints)
            for head, tail in halves
        )

    def suggest(self, word: str) -> str | None:
        """Give the commonest word that is one slip away, unless that is a rare one itself."""
        near = self._checker.known(self._checker.edit_distance_1(word))
        best = max(sorted(near), key=lambda each: self._uses[each], default=None)
        return best if best and self._uses[best] >= _COMMON else None


@lru_cache(maxsize=1)
def load_dictionary(language: str) -> Dictionary:
    return Dictionary(language)


def choose_dictionary(words: Sequence[str], declared: str | None) -> Dictionary | None:
    """Find the dictionary that knows most of these lower-case words, trying `declared` first.

    Programs often declare English whatever is typed, so the words have the last say.
    """
    first = re.split("[-_]", declared or "en")[0].casefold()
    sample = [word for word in words if len(word) > 2]
    sample = sample[:: len(sample) // 500 + 1]
    if len(sample) < _MIN_SAMPLE or first not in LANGUAGES:
        return load_dictionary(first) if first in LANGUAGES else None
    for language in dict.fromkeys((first, *LANGUAGES)):
        if sum(map(load_dictionary(language).has, sample)) >= _MIN_KNOWN_SHARE * len(sample):
            return load_dictionary(language)
    return None
