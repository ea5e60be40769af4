"""Comparing a translation with its original: the numbers, icons and keywords must be the same."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping

from pnp.findings import join_words
from pnp.layout.keywords import keyword_pattern
from pnp.text.markup import parse_markup

_CODE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_NUMBER = re.compile(r"(?:(?<![\da-zA-Z])[-+])?\d+(?:[.,٫٬]\d+|[ ']\d{3}\b)*")
_MINUSES = str.maketrans("−–‐‑", "----")
# English words that a translation may put as figures: "draw a card" as "Ziehe 1 Karte".
_SPELT = """
    no|zero|none a|an|one|once|first|single|each|another two|twice|second|both|double
    three|third|triple four|fourth five|fifth six seven eight nine ten eleven twelve
"""
_NUMBER_WORDS = {w: str(n) for n, words in enumerate(_SPELT.split()) for w in words.split("|")}


def has_words(text: str) -> bool:
    """Whether there is anything to translate, beside numbers, icons and a lone letter."""
    return bool(re.search(r"[^\W\d_]{2}|[^\W\d_a-zA-Z]", _split_icons(text)[0]))


def _split_icons(text: str) -> tuple[str, Counter[str]]:
    marks = parse_markup(_CODE.sub(" ", text))
    words = "".join("\ufffc" if mark.icon else mark.text for mark in marks)
    return words, Counter(f"{{{mark.text.casefold()}}}" for mark in marks if mark.icon)


def _numbers(text: str) -> Counter[str]:
    """Count the numbers, in any script's digits and with any marks between them."""
    found = _NUMBER.findall(unicodedata.normalize("NFKC", text).translate(_MINUSES))
    plain = (re.sub(r"[^-+\d]", "", number) for number in found)
    return Counter(re.sub(r"\d", lambda d: str(int(d[0])), each) for each in plain)


def _mentions(text: str, keyword: str) -> bool:
    """Whether the text has the keyword in any letter case, with any ending to its words."""
    stems = (word[: max(len(word) - 2, 3)] for word in _unaccented(keyword).split())
    return all(stem in _unaccented(text) for stem in stems)


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))


def describe_differences(original: str, translation: str, keywords: Mapping[str, str]) -> list[str]:
    """Say what one has and the other lacks. `keywords` has each keyword's translation."""
    (old, old_icons), (new, new_icons) = _split_icons(original), _split_icons(translation)
    spelt = Counter(_NUMBER_WORDS.get(word) for word in re.findall(r"[a-z]+", old.casefold()))
    spelt["1"] += 1  # every language has its word for "a card"
    lacking = [*(_numbers(old) - _numbers(new)), *(old_icons - new_icons)]
    added = [n for n, count in (_numbers(new) - _numbers(old)).items() if count > spelt[n]]
    added += new_icons - old_icons
    lacking += (keywords[word] for word in _unmatched_keywords(old, new, keywords))
    originals = {theirs: own for own, theirs in keywords.items()}
    added += _unmatched_keywords(new, old, originals)
    sides = ("lacks", lacking), ("adds", added)
    return [f"{verb} {join_words(parts)}" for verb, parts in sides if parts]


def _unmatched_keywords(text: str, other: str, keywords: Mapping[str, str]) -> Iterator[str]:
    used = dict.fromkeys(found[1] for found in keyword_pattern(tuple(keywords)).finditer(text))
    return (word for word in used if not _mentions(other, keywords[word]))
