"""Find the likely misspellings in a run of words, passing over what looks like a name."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from pnp.proof.dictionary import Dictionary, choose_dictionary

_LETTERS = re.compile(r"[^\W\d_]+(?:['\xad][^\W\d_]+)*")
_NOT_PROSE = re.compile(r"[\d@_\\=#<>{}\x00-\x1f\ufffd\ue000-\uf8ff]|://|\w\.\w|\w\(")
_ENDING = re.compile(r"'(?:s|d|ll|re|ve|m)$|^(?:\w|qu|dell|all|nell|dall|sull)'")
_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ft")
_MAX_LENGTH = 30
_COINED_USES = 3  # a word that is used so often, and is near no other, is the game's own
NO_DICTIONARY = (
    "the spelling wasn't checked, as pnp has dictionaries only for English, Dutch, French, "
    "German, Italian, Portuguese and Spanish"
)


class Misspelling(NamedTuple):
    """A word, and the index of each token that it is in."""

    word: str
    suggestion: str | None
    indices: tuple[int, ...]

    def describe(self, otherwise: str = "") -> str:
        hint = f"did you mean {self.suggestion}?" if self.suggestion else "check its spelling."
        return f"“{self.word}” isn't in the dictionary; {hint} {otherwise}".strip(" .")


def split_words(text: str) -> list[str]:
    """The runs of letters in a text, with their apostrophes and soft hyphens."""
    return _LETTERS.findall(unicodedata.normalize("NFC", text).replace("’", "'"))


def find_misspellings(
    tokens: Sequence[str],
    language: str | None,
    names: Iterable[str] = (),
    with_ligatures: Collection[int] = (),
) -> list[Misspelling] | None:
    """Check the tokens, which are what stands between spaces. None means there's no dictionary.

    In the tokens at `with_ligatures`, an f may stand for two letters.
    """
    own = {word.lower() for name in names for word in split_words(name)}
    uses: dict[str, list[tuple[int, str]]] = {}
    heads = set()  # the first parts of words that carry on in another column
    for index, token in enumerate(tokens):
        words = [] if _NOT_PROSE.search(token) else split_words(token)
        if words and token.endswith(("-", "\xad", "‐")):
            heads.add(words.pop().lower())
        for word in words:
            uses.setdefault(word.lower(), []).append((index, word))
    prose = [word for word, found in uses.items() if word not in own for _ in found]
    if not (dictionary := choose_dictionary(prose, language)):
        return None
    found, strange = [], set[int]()
    for word, places in uses.items():
        joined = (head + word for head in heads)
        if _is_known(word, dictionary, own) or any(w in own or dictionary.has(w) for w in joined):
            continue
        has_ligature = any(index in with_ligatures for index, _ in places)
        if has_ligature and any(_is_known(w, dictionary, own) for w in _restore_ligatures(word)):
            continue
        strange.update(index for index, _ in places)
        if misspelling := _judge(word.replace("\xad", ""), places, tokens, dictionary):
            found.append(misspelling)
    return [each for each in found if not _is_in_name(each, strange)]


def _is_in_name(misspelling: Misspelling, strange: Collection[int]) -> bool:
    """Whether it is capitalised, and always beside another unknown word, as in a foreign name."""
    beside = (index - 1 in strange or index + 1 in strange for index in misspelling.indices)
    return not misspelling.word.islower() and all(beside)


def _is_known(word: str, dictionary: Dictionary, own: Collection[str]) -> bool:
    whole = word.replace("\xad", "")
    stem = _ENDING.sub("", whole)
    if not 2 < len(stem) <= _MAX_LENGTH or dictionary.has(whole) or dictionary.has(stem):
        return True
    if any(ord(letter) > 0x17F for letter in whole):  # another script, or a font's own code
        return True
    if any(form in own for form in (whole, stem, f"{stem}s", re.sub("e?s$", "", stem), stem[:-1])):
        return True
    return whole != word and all(_is_known(part, dictionary, own) for part in word.split("\xad"))


def _restore_ligatures(word: str) -> Iterator[str]:
    for match in re.finditer("f", word):
        yield from (word[: match.start()] + letters + word[match.end() :] for letters in _LIGATURES)


def _judge(
    word: str, places: Sequence[tuple[int, str]], tokens: Sequence[str], dictionary: Dictionary
) -> Misspelling | None:
    """Tell a slip from a name, an abbreviation or a coined word."""
    suggestion = dictionary.suggest(word)
    if not suggestion and (len(word) < 4 or dictionary.can_build(word)):
        return None
    if suggestion and word[:2] in ("re", "un") and len(word) > 5 and dictionary.has(word[2:]):
        return None
    if not any(written.islower() for _, written in places):
        index, written = places[0]
        starts = index == 0 or tokens[index - 1].endswith((".", "!", "?", ":"))
        is_mixed = not (written.istitle() or written.isupper())
        if not suggestion or is_mixed or len(word) < (3 if starts and written.istitle() else 6):
            return None
        if len(places) >= _COINED_USES:
            return None
    elif not suggestion and len(places) >= _COINED_USES:
        return None
    written = places[0][1].replace("\xad", "")
    if suggestion and written.istitle():
        suggestion = suggestion.capitalize()
    return Misspelling(written, suggestion, tuple(index for index, _ in places))
