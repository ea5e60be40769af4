"""Line break opportunities (the part of Unicode's rules that game text meets) and hyphenation."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from typing import Any

from pnp.text.unicode import ICON_PLACEHOLDER, SOFT_HYPHEN, visible_text

# Where blocks of ideographs and kana start and end, by turns.
_IDEOGRAPHIC = "\u2e80\u3130\u3190\ua4d0\uf900\ufb00\ufe30\ufe50\uff01\uffa0\U00020000\U00040000"
_NEVER_FIRST = frozenset(
    "!%),.:;?]}»’”…‥°′″℃、。，．・：；？！％ー〜～゠々〻ゝゞヽヾ゛゜｡｣､･ｰ"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｬｭｮｯ"
    "ㇰㇱㇲㇳㇴㇵㇶㇷㇸㇹㇺㇻㇼㇽㇾㇿ-‐–—/"
)
_NEVER_LAST = frozenset("([{«‘“$£¥€＄￥￡#＃+＋−")
_NO_BREAK = frozenset("\u00a0\u2007\u202f\u2060\ufeff\u2011")
SPACES = " \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u205f\u3000"
_HYPHENABLE_WORD = re.compile(r"[^\W\d_]{6,}")
# Thai, Lao, Burmese and Khmer put no spaces between words.
_UNSPACED = re.compile("[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff]{2,}")
_WEB_ADDRESS = re.compile(r"[/@_\\]|\w\.\w")


def is_ideographic(character: str) -> bool:
    """Whether it is an ideograph or kana, which a line may break on either side of."""
    return bisect_right(_IDEOGRAPHIC, character) % 2 == 1


def may_break(before: str, after: str) -> bool:
    """Whether a line may end between two stretches of text. Three characters of each suffice."""
    if after[0] in SPACES or after[0] == "\u2060":
        return False
    if before[-1] == "\u200b":
        return True
    if before[-1] in SPACES:
        # French sets a space inside its punctuation.
        closes = after[0] in "!?:;»%" and not after[1:2].isalnum()
        opens = before[-3:] in ("« ", " « ", "(« ")
        return not closes and not opens
    last, first = (visible_text(before) or before)[-1], after[0]
    if _NO_BREAK & {before[-1], first} or first in _NEVER_FIRST or last in _NEVER_LAST:
        return False
    if unicodedata.category(first) in ("Pe", "Mn", "Mc") or unicodedata.category(last) == "Ps":
        return False
    if is_ideographic(last) or is_ideographic(first):
        # A number stays whole, and with the icon that it counts.
        digits = last.isdigit() + first.isdigit()
        return not (digits == 2 or (digits == 1 and ICON_PLACEHOLDER in (last, first)))
    if last in "-‐–/":
        # Not in -1, 2-4, +1/+1, X-ray or a/b.
        return _are_letters(before[-3:-1]) and _are_letters(after[:2])
    return last in "—\u0f0b" and len(before) > 1 and before[-2] not in SPACES


def find_word_breaks(text: str) -> set[int]:
    """Where ICU's dictionaries part words that have no spaces between them, as in Thai.

    An author's zero-width spaces overrule the dictionary.
    """
    if text.isascii() or "\u200b" in text or not (stretches := list(_UNSPACED.finditer(text))):
        return set()
    from icu4py.breakers import LineBreaker

    return {
        stretch.start() + start
        for stretch in stretches
        for start, _ in LineBreaker(stretch[0], "th").segments()
        if start
    }


def _are_letters(pair: str) -> bool:
    return len(pair) == 2 and all(unicodedata.category(letter)[0] in "LM" for letter in pair)


def find_hyphen_points(text: str, language: str | None, automatic: bool) -> list[int]:
    """Where a word may be hyphenated. An author's soft hyphens overrule the dictionary."""
    if SOFT_HYPHEN in text:
        return [found.end() for found in re.finditer(f"(?<=.){SOFT_HYPHEN}+(?=[^\u00ad])", text)]
    dictionary = _load_hyphen_dictionary(language or "en-GB") if automatic else None
    if dictionary is None or _WEB_ADDRESS.search(text):
        return []
    return [
        word.start() + point
        for word in _HYPHENABLE_WORD.finditer(text)
        for point in dictionary.positions(word.group())
        if not point.data  # those change the word's spelling
    ]


@lru_cache(maxsize=16)
def _load_hyphen_dictionary(language: str) -> Any:
    import pyphen

    known = pyphen.language_fallback(language)
    return pyphen.Pyphen(lang=known, left=2, right=3) if known else None
