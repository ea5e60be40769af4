"""Unicode facts for the text engine: scripts, clusters, and which characters never show."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

import uharfbuzz as hb

ICON_PLACEHOLDER = "\ufffc"  # stands for an icon wherever text is analysed
SOFT_HYPHEN = "\u00ad"
# Scripts whose letters join, and so are never spaced out.
CURSIVE_SCRIPTS = frozenset(
    ("Arab", "Syrc", "Nkoo", "Mand", "Mong", "Adlm", "Deva", "Beng", "Guru")
)
EAST_ASIAN_SCRIPTS = frozenset(("Hani", "Hira", "Kana", "Bopo", "Hang"))

_FORMAT_RANGES = (
    "\u00ad\u034f\u061c\u180b-\u180f\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff\U000e0000-\U000e0fff"
)
_FORMAT_CHARACTER = re.compile(f"[{_FORMAT_RANGES}]")
_INVISIBLE = re.compile(f"[{_FORMAT_RANGES}\u200c\u200d]")
_NEWLINE = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufdd0-\ufdef\ufff9-\ufffc\ufffe\uffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CLUSTER_EXTENDER = re.compile("[\u1160-\u11ff\uff9e\uff9f\U0001f3fb-\U0001f3ff]")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
_CHARSETS = {"zh-Hans": "gb2312", "zh-Hant": "big5", "ja": "cp932", "ko": "euc_kr"}
# Ranges this long take milliseconds to compile, so they wait until they are needed.
_KANA = "[\u3041-\u30fa\uff66-\uff9d]"
_HANGUL = "[\u1100-\u11ff\uac00-\ud7a3]"
_HAN = "[\u3400-\u9fff\U00020000-\U0003ffff]"


def clean_text(text: str) -> str:
    """The text with one kind of newline, a space for each tab, and no control characters."""
    if text.isprintable() and ICON_PLACEHOLDER not in text:
        return text
    text = _CONTROL.sub("", _NEWLINE.sub("\n", text).replace("\t", " "))
    if _SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text


def searchable_text(text: str) -> str:
    """The text as a reader would type it into a search box."""
    if text.isascii():
        return text
    return re.sub(r"\s", " ", _FORMAT_CHARACTER.sub("", text)).replace("\u2011", "-")


def visible_text(text: str) -> str:
    """The characters that need a glyph."""
    return _INVISIBLE.sub("", text)


@lru_cache(maxsize=8192)
def script_of(character: str) -> str:
    """The ISO 15924 tag, or nothing for what all scripts share."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    return buffer.script or ""


def split_clusters(text: str) -> list[str]:
    """Split text as a reader counts it: each letter with its marks, each emoji whole."""
    if text.isascii():
        return list(text)
    found: list[str] = []
    for character in text:
        if found and _continues_cluster(found[-1], character):
            found[-1] += character
        else:
            found.append(character)
    return found


def _continues_cluster(cluster: str, character: str) -> bool:
    kind = unicodedata.category(character)
    if kind[0] == "M" or _INVISIBLE.match(character) or _CLUSTER_EXTENDER.match(character):
        return True
    if cluster[-1] == "\u200d" and kind in ("So", "Sm", "Cn"):
        return True
    conjunct = kind == "Lo" and unicodedata.combining(cluster[-1]) == 9
    return conjunct or (len(cluster) == 1 and bool(_FLAG.match(cluster + character)))


def guess_language(text: str, usual: Callable[[], str | None] = lambda: None) -> str | None:
    """Guess Japanese, Korean or which Chinese, for they draw the same characters differently.

    Han characters alone are in the `usual` language of their game, unless another fits better.
    """
    if max(text, default="") < "\u3041":
        return None
    if re.search(_KANA, text):
        return "ja"
    if re.search(_HANGUL, text):
        return "ko"
    han = "".join(re.findall(_HAN, text))
    if not han:
        return None
    languages = filter(None, (usual(), "zh-Hans", "zh-Hant", "ja"))
    return max(languages, key=lambda language: len(han.encode(_CHARSETS[language], "ignore")))


def usual_language(texts: Iterable[str]) -> str | None:
    """Guess the East Asian language of a whole game or book, whatever a stray quotation is in."""
    text = "".join(texts)
    han = "".join(re.findall(_HAN, text))
    others = {"ja": len(re.findall(_KANA, text)), "ko": len(re.findall(_HANGUL, text))}
    language = max(others, key=others.__getitem__)
    return language if others[language] * 20 > len(han) else guess_language(han)
