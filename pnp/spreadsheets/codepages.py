"""Which old code page a text is in, judged by which one makes its words look like words.

Statistical detectors need more accented letters than a card list has, and take 850 for 1252.
"""

import re
import unicodedata
from collections import Counter
from functools import cache

# In order of preference, where two read equally well.
_ALPHABETIC = (
    "cp1252", "cp850", "cp1250", "cp852", "mac_roman", "cp1251", "cp866", "cp1253", "cp1254",
    "cp1257", "koi8_r",
)  # fmt: skip
# The two-byte codes of each script's everyday characters.
_EVERYDAY = {
    "cp949": (0xA1A1, 0xA3FE, 0xB0A1, 0xC8FE),
    "cp932": (0x8140, 0x8396, 0x889F, 0x9872),
    "gbk": (0xA1A1, 0xA3FE, 0xB0A1, 0xD7F9),
    "cp950": (0xA140, 0xA3BF, 0xA440, 0xC67E),
}
_ALPHABETS = (
    "àâçéèêëîïôùûüœæ", "äöüßé", "áéíóúñü", "áâãàçéêíóôõú", "àèéìòù", "åäöé", "æøåé",
    "áéíóúýþæöð", "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíľňóôšťúýž", "áéíóöőúüű", "ăâîşţ",
    "čćđšž", "çğıi̇öşüâ", "ąčęėįšųūž", "āčēģīķļņšūž", "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґ",
    "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ",
)  # fmt: skip
_MARKS = "‘“”„«»–—…•·€£¥°×±©®™§¡¿½¼¾²³ºªµ№\xa0"
_WORD = re.compile(rb"[A-Za-z\x80-\xff]?[\x80-\xff][\x40-\xff]{0,40}")
_SAMPLE = 400  # words


def guess_code_page(data: bytes) -> str:
    """The likeliest encoding of text that isn't Unicode. It may still fail on a byte far down."""
    start = max(next((m.start() for m in re.finditer(rb"[\x80-\xff]", data)), 0) - 1, 0)
    head = data[start : start + 2**20]
    words = [match[0] for match, _ in zip(_WORD.finditer(head), range(_SAMPLE), strict=False)]
    scores = {name: _alphabetic_score(words, name) for name in _ALPHABETIC}
    scores |= {name: _two_byte_score(words, name) for name in _EVERYDAY}
    best = max(scores, key=lambda name: round(scores[name], 2))
    if scores[best] >= 0.4 or sum(map(len, words)) < 40:
        return best
    from charset_normalizer import from_bytes

    others = ["cp1255", "cp1256", "cp874", "cp1258", "euc_jp", *scores]
    match = from_bytes(head, cp_isolation=others).best()
    return match.encoding if match else best


def _alphabetic_score(words: list[bytes], encoding: str) -> float:
    """Up to 1, when every character beyond ASCII is where a writer of one language might put it."""
    letters: Counter[str] = Counter()
    score, count = 0.0, 0
    for word in words:
        text = f"  {word.decode(encoding, 'replace')} "
        for index, character in enumerate(text):
            if not character.isascii():
                count += 1
                around = text[index - 2 : index + 2]
                if character.isalpha() and character not in _MARKS:
                    letters[character.lower()[0]] += 1
                    score -= _oddness(around)
                else:
                    score += _mark_score(around)
    native = max(sum(letters[letter] for letter in set(alphabet)) for alphabet in _ALPHABETS)
    return (score + native + 0.3 * (letters.total() - native)) / max(count, 1)


@cache
def _latin(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith("LATIN")


def _oddness(around: str) -> float:
    earlier, before, letter, after = tuple(around)
    neighbours = [other for other in (before, after) if other.isalpha()]
    oddness = 2.0 * any(_latin(other) != _latin(letter) for other in neighbours)
    oddness += 1.5 * (letter.isupper() and before.islower())
    oddness += 0.5 * (letter.isupper() and before.isupper() and after.islower())
    oddness += 0.5 * (letter.islower() and after.isupper())
    oddness += 0.2 * (not neighbours and letter.lower() not in "àéèåвикосуяа")
    oddness += 0.05 * letter.isupper()
    return oddness + 1.0 * (_latin(letter) and all(c > "\x7f" for c in (earlier, before)))


def _mark_score(around: str) -> float:
    _, before, mark, after = tuple(around)
    inside = before.isalpha() and after.isalpha()
    if mark == "’":
        return 1
    if mark in _MARKS:
        return 1 if not inside or mark in "—\xa0" else 0.5 if mark in "–…·" else -1
    return -3 if unicodedata.category(mark)[0] == "C" or mark >= "\u2500" else -1 if inside else 0


def _two_byte_score(words: list[bytes], encoding: str) -> float:
    low, high, lower, higher = _EVERYDAY[encoding]
    scores = []
    for word in words:
        text = f" {word.decode(encoding, 'replace')} "
        for before, character, after in zip(text, text[1:], text[2:], strict=False):
            if not character.isascii():
                code = int.from_bytes(character.encode(encoding, "ignore"))
                everyday = low <= code <= high or lower <= code <= higher
                alone = before.isascii() and after.isascii()
                scores.append(-2 if not code else 0 if not everyday else 0.3 if alone else 1.02)
    return sum(scores) / max(len(scores), 1)
