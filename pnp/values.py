"""The values that fields hold and expressions give, and how each prints.

A blank is None. Lists are tuples, and a look-up table or a referenced card is a mapping.
"""

import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass

# Unicode non-characters that switch styles inside marked-up text. No user's text holds them.
BOLD_ON, BOLD_OFF, ITALIC_ON, ITALIC_OFF = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
PHRASE_MARK = "\ufdd4"  # starts the non-characters that say which of an edition's texts this is

PHRASE_MARKS = re.compile(f"{PHRASE_MARK}([\ufde0-\ufde9]*)")  # with a number in ten more of them
_UNPRINTED = re.compile("[\ufdd0-\ufdef]")
_STARS = str.maketrans({BOLD_ON: "**", BOLD_OFF: "**", ITALIC_ON: "*", ITALIC_OFF: "*"})
# Words a yes or a no in styled text, which is for print. Rules always see the English.
YES_OR_NO: ContextVar[Callable[[bool], str] | None] = ContextVar("yes or no", default=None)


class FormattedInt(int):
    """A whole number that prints as its cell shows it: `007`, `+1`."""

    shown: str


class FormattedFloat(float):
    """A number that prints as its cell shows it: `6.67`, `50%`."""

    shown: str


class StyledText(str):
    """Text with bold or italic parts, or a translation. Rules see it plain; `styled` prints."""

    styled: str


@dataclass(frozen=True, slots=True)
class Cost:
    """`2{flame}{water}`: `number` 2, `symbols` flame and water, `total` 4."""

    number: int
    symbols: tuple[str, ...]
    total: int
    shown: str


def show(value: object, styled: bool = False) -> str:
    """Write the value as a card prints it. A blank is nothing, and 3.0 is 3."""
    if isinstance(value, str):
        return value.styled if styled and isinstance(value, StyledText) else value
    if value is None:
        return ""
    if isinstance(value, FormattedInt | FormattedFloat | Cost):
        return value.shown
    if isinstance(value, bool):
        if styled and (word := YES_OR_NO.get()):
            return word(value)
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{round(value, 10) + 0:.15g}"
    if isinstance(value, tuple | list) and not hasattr(value, "_fields"):  # a colour has those
        return ", ".join(filter(None, (show(item, styled) for item in value)))
    if isinstance(value, Mapping):
        return show(value.get("name"), styled)
    return str(value)


def with_translation(original: str, translation: str) -> StyledText:
    text = StyledText(original)
    text.styled = translation
    return text


def is_translated(value: object) -> bool:
    if isinstance(value, tuple | list):
        return any(map(is_translated, value))
    return isinstance(value, StyledText | Mapping) and PHRASE_MARK in show(value, styled=True)


def printed(value: object) -> str:
    """Write the value in the edition's language, as plain text."""
    return _UNPRINTED.sub("", show(value, styled=True))


def phrase_marks(value: object) -> str:
    return "".join(found[0] for found in PHRASE_MARKS.finditer(show(value, styled=True)))


def change_text(text: str, change: Callable[[str], str]) -> str:
    """Apply a change to a text, and to its translation if it has one."""
    if not is_translated(text):
        return change(text)
    return with_translation(change(text), change(printed(text)) + phrase_marks(text))


def as_markup(styled: str) -> str:
    """Write styled text with its bold and italic parts between stars."""
    return _UNPRINTED.sub("", styled.translate(_STARS))


def value_key(value: object, mapping_key: Callable[[Mapping[str, object]], object]) -> object:
    """Make a key that is equal only for values that no expression can tell apart."""
    if type(value) is str:
        return value
    if value is None or isinstance(value, (str, int, float, Cost)):
        return type(value), value, show(value, styled=type(value) is not bool)
    if isinstance(value, tuple | list):
        return tuple([value_key(item, mapping_key) for item in value])
    return mapping_key(value) if isinstance(value, Mapping) else value
