"""Fallback fonts: which suit a script best, and what to install when none has a character."""

import re
import unicodedata

from pnp.findings import join_words
from pnp.text.emoji import is_pictograph
from pnp.text.unicode import EAST_ASIAN_SCRIPTS, script_of

_EAST_ASIAN_FAMILIES = {
    "ja": "Noto Sans CJK JP, Noto Sans JP, Source Han Sans JP, Hiragino Sans, Yu Gothic, Meiryo",
    "ko": "Noto Sans CJK KR, Noto Sans KR, Source Han Sans KR, Apple SD Gothic Neo, Malgun Gothic",
    "hans": "Noto Sans CJK SC, Noto Sans SC, Source Han Sans SC, PingFang SC, Hiragino Sans GB, "
    "Heiti SC, Microsoft YaHei",
    "hant": "Noto Sans CJK TC, Noto Sans TC, Source Han Sans TC, PingFang TC, Heiti TC, "
    "Microsoft JhengHei",
}
_GENERAL_FAMILIES = (
    "Noto Sans Symbols, Noto Sans Symbols 2, Noto Sans Symbols2, Noto Sans Math, Segoe UI, "
    "Nirmala UI, Leelawadee UI, Segoe UI Symbol, Geeza Pro, Arial Hebrew, Kohinoor Devanagari, "
    "Thonburi, Apple Symbols, Arial, Arial Unicode MS"
)
_PACKAGED_SCRIPTS = ("Arabic", "Devanagari", "Khmer", "Tamil", "Telugu", "Thai")


def preferred_families(character: str, language: str | None) -> list[str]:
    """The families to try for a character before all others, best first."""
    script = script_of(character)
    if script in EAST_ASIAN_SCRIPTS or _is_wide_punctuation(character):
        first = _EAST_ASIAN_FAMILIES[_east_asian_variant(script, (language or "").lower())]
        return ", ".join((first, *_EAST_ASIAN_FAMILIES.values())).split(", ")
    return [f"Noto Sans {_script_name(character)}", *_GENERAL_FAMILIES.split(", ")]


def missing_glyph_hint(characters: str) -> str:
    """What to do about characters that no font has, as the end of a message."""
    return join_words(dict.fromkeys(map(_character_hint, characters)), "and")


def _character_hint(character: str) -> str:
    script, name = script_of(character), _script_name(character)
    if is_pictograph(character):
        return 'install the emoji with pip install "pnp-press[emoji]"'
    if unicodedata.category(character) == "Co":
        return "put the font that this symbol was typed in into art/fonts/ and name it as the font"
    if script in EAST_ASIAN_SCRIPTS or _is_wide_punctuation(character):
        region = {"Hang": "KR", "Hira": "JP", "Kana": "JP"}.get(script, "JP, SC or TC")
        return f"install the free font Noto Sans {region}"
    if script and name in _PACKAGED_SCRIPTS:
        return f"install a font with pip install fontpkg-noto-sans-{name.lower()}"
    if script and name and script not in ("Latn", "Grek", "Cyrl"):
        return f"install a font for {name}, such as the free Noto Sans {name}"
    return "install a font that has it, such as the free Noto Sans Symbols 2 or Noto Sans Math"


def _east_asian_variant(script: str, language: str) -> str:
    if script == "Hang" or language.startswith("ko"):
        return "ko"
    if script == "Bopo" or re.match("zh.*(hant|tw|hk|mo)", language):
        return "hant"
    return "hans" if language.startswith("zh") else "ja"


def _is_wide_punctuation(character: str) -> bool:
    return "\u3000" <= character <= "\u33ff" or "\uff00" <= character <= "\uffef"


def _script_name(character: str) -> str:
    """The script's English name, which starts the Unicode name of most letters."""
    name = unicodedata.name(character, "").removeprefix("EXTENDED ")
    return re.split("[ -]", re.split(" (?:LETTER|SYLLABLE|CHARACTER|VOWEL) ", name)[0])[0].title()
