"""`Messages`: pnp's own sentences, lists and numbers in one language."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from typing import TYPE_CHECKING, Literal

from pnp.findings import NOWHERE, Finding, Place, join_words, make_finding, plural
from pnp.languages.codes import base_language, code_and_fallbacks, find_locale, language_names
from pnp.units import Size, format_mm
from pnp.values import YES_OR_NO, show

if TYPE_CHECKING:
    from pnp.languages.catalogue import Catalogue

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Messages:
    """Words messages by the first of `catalogues` that has each, or else in English.

    It remembers what it worded, so ask only for what will be printed, and read `findings` last.
    `file` is where the project would put missing words, and `place` where it names the language.
    The attribute `language` is None for English.
    """

    def __init__(
        self,
        language: str | None = None,
        catalogues: Sequence["Catalogue"] = (),
        file: str = "",
        place: Place = NOWHERE,
    ) -> None:
        self.is_english = base_language(language) == "en"
        self.language = None if self.is_english else language
        self.catalogues, self._file, self._place = tuple(catalogues), file, place
        self.letters: set[str] = set()  # of the translations that were used
        self._lacking: dict[str, None] = {}
        self._formulas: dict[Place, None] = {}
        self._is_markup = False

    def for_markup(self) -> "Messages":
        """Give the same messages for text that is read as markup, with their asterisks escaped."""
        twin = copy(self)
        twin._is_markup = True
        return twin

    def has(self, english: str) -> bool:
        """Whether the message can be worded in this language."""
        return self.is_english or any(english in each.translations for each in self.catalogues)

    def text(self, english: str, /, **values: object) -> str:
        """Word a message, with the values in place of its `{placeholders}`."""
        return self._fill(self._translate(english, None) or english, values)

    def counted(self, one: str, many: str, number: float, /, **values: object) -> str:
        """Word a message in the form for a number, which is its `{count}` unless one is given."""
        words = self._translate(one, math.ceil(abs(number))) or (one if number == 1 else many)
        return self._fill(words, {"count": self._grouped(number), **values})

    def _translate(self, english: str, count: int | None) -> str | None:
        for catalogue in self.catalogues:
            if words := catalogue.find(english, count):
                self.letters.update(words)
                return words.replace("*", "\\*") if self._is_markup else words
        if not self.is_english and any(map(str.isalpha, _PLACEHOLDER.sub("", english))):
            self._lacking[english] = None
        return None

    @staticmethod
    def _fill(words: str, values: dict[str, object]) -> str:
        return _PLACEHOLDER.sub(lambda found: str(values[found[1]]), words)

    def _grouped(self, number: float) -> str:
        if self.is_english or not (locale := find_locale(self.language)):
            return f"{number:,}"
        from babel.numbers import format_decimal

        return format_decimal(number, locale=locale)

    def number(self, number: float | str | None) -> str:
        """Write a number with the language's decimal sign."""
        if self.is_english or not (locale := find_locale(self.language)):
            return show(number)
        from babel.numbers import get_decimal_symbol

        return show(number).replace(".", get_decimal_symbol(locale))

    def size(self, size: Size) -> str:
        width, height = (self.number(format_mm(side)) for side in size)
        return self.text("{width} x {height} mm", width=width, height=height)

    def series(self, items: Iterable[object], joint: Literal["and", "or"] = "and") -> str:
        """Join items as in a sentence. Where Babel has no words for that, signs stand in."""
        words = list(map(str, items))
        if self.is_english:
            return join_words(words, joint)
        from babel.lists import format_list

        style: Literal["standard", "or"] = "or" if joint == "or" else "standard"
        locale = find_locale(self.language)
        if locale is None or " or " in format_list(["", ""], style, locale):
            return (" / " if joint == "or" else ", ").join(words)
        return format_list(words, style, locale)

    def yes_or_no(self, value: bool) -> str:
        return self.text("yes") if value else self.text("no")

    def note_formula(self, place: Place) -> None:
        """Remember that an expression was printed as typed, with its English names."""
        if not self.is_english:
            self._formulas[place] = None

    @property
    def findings(self) -> list[Finding]:
        """Warnings on the project's catalogues, and on the English that was printed so far."""
        found = [finding for each in self.catalogues for finding in each.findings]
        if self._lacking:
            found.append(make_finding("no-catalogue", self._describe_lack(), self._place))
        message = (
            "pnp can't put this into words in the game's language, so the book has it as typed; "
            "give the rule or its section a `description`, or test a computed field instead"
        )
        return found + [make_finding("unworded-rule", message, place) for place in self._formulas]

    def _describe_lack(self) -> str:
        first, *others = self._lacking
        what = f"“{first}” and {plural(len(others), 'more message')}" if others else f"“{first}”"
        if not code_and_fallbacks(self.language):
            return (
                f"{self.language!r} is not a language code, so pnp prints {what} in English; "
                "write a code such as de or pt-BR"
            )
        name = language_names(self.language).english
        return f"pnp has no {name} for {what}, so it prints English; translate in {self._file}"


ENGLISH = Messages()
# The messages that expressions use, while they are worked out for print.
CURRENT_MESSAGES: ContextVar[Messages | None] = ContextVar("messages", default=None)


@contextmanager
def use_messages(messages: Messages | None) -> Iterator[None]:
    """Have the expressions inside word their lists, plurals, and yes and no in this language."""
    current = CURRENT_MESSAGES.set(messages)
    words = YES_OR_NO.set(messages.for_markup().yes_or_no if messages else None)
    try:
        yield
    finally:
        YES_OR_NO.reset(words)
        CURRENT_MESSAGES.reset(current)
