"""Language codes, and what is known of the languages that they name."""

import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from babel import Locale

LANGUAGE_CODE = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8}){0,3}")


class LanguageNames(NamedTuple):
    """What a language is called: `German` and `Deutsch`."""

    english: str
    native: str


def code_and_fallbacks(language: str | None) -> list[str]:
    """List a code and those that it falls back to: `pt-BR` and `pt` for `PT_br`.

    No language is English. The list is empty for what isn't a code.
    """
    code = (language or "").strip().lower().replace("_", "-")
    if code in ("", "eng", "english"):
        return ["en"]
    if not LANGUAGE_CODE.fullmatch(code):
        return []
    first, *rest = code.split("-")
    parts = [first, *(part.title() if len(part) == 4 else part.upper() for part in rest)]
    return ["-".join(parts[:end]) for end in range(len(parts), 0, -1)]


def base_language(language: str | None) -> str:
    """Give the code without its region or script, or nothing for what isn't a code."""
    return "".join(code_and_fallbacks(language)[-1:])


@cache
def find_locale(language: str | None) -> "Locale | None":
    """Find Babel's facts on the language, or on the nearest that it falls back to."""
    from babel import Locale, UnknownLocaleError

    for code in code_and_fallbacks(language):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse(code, sep="-")
    return None


def language_names(language: str | None) -> LanguageNames:
    """Name a language in English and in its own tongue. An unknown one is called by its code."""
    locale, code = find_locale(language), language or ""
    english = (locale and locale.english_name) or code
    return LanguageNames(english, (locale and locale.display_name) or english)


def reads_from_right(language: str | None) -> bool:
    """Whether the language is written from right to left."""
    locale = None if base_language(language) == "en" else find_locale(language)
    return locale is not None and locale.text_direction == "rtl"
