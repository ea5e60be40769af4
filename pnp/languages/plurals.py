"""Which form of a word goes with a number."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from gettext import c2py

from pnp.findings import InputError
from pnp.languages.codes import find_locale, language_names

MAX_FORMS = 6  # Arabic has as many
_SAMPLES = range(1001)
_HEADER = re.compile(r"\s*nplurals\s*=\s*([1-6])\s*;\s*plural\s*=([^;]+);?\s*")
_CATEGORIES = ("zero", "one", "two", "few", "many", "other")


class PluralForms:
    """The rule of a `Plural-Forms` header. One that can't be followed raises `InputError`.

    gettext compiles it. That takes only short sums over `n`, so a rule can't loop or call anything.
    """

    def __init__(self, header: str) -> None:
        self.header, self.numbers = header, list[list[int]]()
        with suppress(ValueError, SyntaxError, ArithmeticError):
            if match := _HEADER.fullmatch(header):
                self._choose = c2py(match[2])
                forms = list(map(self._choose, _SAMPLES))
                if set(forms) <= set(every := range(int(match[1]))):
                    self.numbers = [[n for n in _SAMPLES if forms[n] == form] for form in every]
        if not self.numbers:
            message = (
                "this Plural-Forms can't be followed; remove it to have the language's usual "
                "forms, or write it like nplurals=2; plural=(n != 1);"
            )
            raise InputError("bad-catalogue", message)

    def __len__(self) -> int:
        return len(self.numbers)

    def choose(self, count: int) -> int:
        """Give the number of the form for a count. The last serves where the rule fails."""
        with suppress(ArithmeticError):
            if 0 <= (form := self._choose(count)) < len(self):
                return form
        return len(self) - 1

    def examples(self, form: int) -> str:
        """List the first counts that take a form: `2, 3, 4, 22…`."""
        numbers = [n for n in self.numbers[form] if n] or self.numbers[form]
        return ", ".join(map(str, numbers[:4])) + "…" * (len(numbers) > 4) or "millions"


@cache
def usual_plural_forms(language: str | None) -> PluralForms:
    """Give Babel's rule for the language, or else that of English."""
    from babel.messages.plurals import get_plural

    return PluralForms(get_plural(find_locale(language) or "en").plural_forms)


@cache
def _plural_categories(language: str | None) -> tuple[list[str], list[str]]:
    """List the categories of everyday whole numbers, and then those of fractions and millions."""
    locale = find_locale(language)
    if locale is None:
        return ["one", "other"], []
    whole = set(map(locale.plural_form, _SAMPLES))
    rest = {"other", *locale.plural_form.tags} - whole
    return [c for c in _CATEGORIES if c in whole], [c for c in _CATEGORIES if c in rest]


def has_plurals(language: str | None) -> bool:
    """Whether a noun changes with its number, which it doesn't in Japanese."""
    return len(_plural_categories(language)[0]) > 1


def choose_plural(language: str | None, number: float, forms: Sequence[str]) -> str:
    """Pick from three or more forms, given in the order of the language's plural categories."""
    locale, (whole, rest) = find_locale(language), _plural_categories(language)
    order = whole + rest
    if locale is None or not len(whole) <= len(forms) <= len(order):
        message = (
            f"plural has {len(forms)} forms here, but {language_names(language).english} takes "
            f"{len(whole)}; mend them, or the ruleset's `language`"
        )
        raise InputError("bad-expression", message)
    category = locale.plural_form(int(number) if number % 1 == 0 else number)
    return forms[min(order.index(category), len(forms) - 1)]
