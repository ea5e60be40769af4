"""The filters that make or change text, and carry its translation along."""

import re
import unicodedata
from collections.abc import Callable

from pnp.expressions import operations
from pnp.expressions.limits import check_text_length
from pnp.expressions.operations import as_list, as_number, is_blank, keep_styles
from pnp.findings import join_words
from pnp.languages.messages import CURRENT_MESSAGES
from pnp.languages.plurals import choose_plural, has_plurals
from pnp.values import (
    Cost,
    change_text,
    is_translated,
    phrase_marks,
    printed,
    show,
    with_translation,
)

Function = Callable[..., object]


def text_filter(change: Callable[[str], str]) -> Function:
    return lambda value: value if value is None else keep_styles(lambda s: change(show(value, s)))


def title_case(text: str) -> str:
    return re.sub(r"\w+(?:['’]\w+)*", lambda word: word[0].capitalize(), text)


def slug(text: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", "".join(letters).lower())))


def replace_text(value: object, old: object, new: object) -> object:
    if value is None or is_blank(old):
        return value
    check_text_length(show(value).count(show(old)) * len(show(new)))
    return keep_styles(lambda styled: show(value, styled).replace(show(old), show(new, styled)))


def split_text(value: object, separator: object = None) -> object:
    def split(text: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, text.split(show(separator) or None))))

    parts = split(show(value))
    if not is_translated(value):
        return parts
    theirs, marks = split(printed(value)), phrase_marks(value)
    pairs = zip(parts if len(parts) == len(theirs) else theirs, theirs, strict=True)
    return tuple(with_translation(own, other + marks) for own, other in pairs)


def pad(value: object, width: object, fill: object = "0") -> object:
    size = int(as_number(width))
    check_text_length(size)
    if value is None:
        return None
    text, sign = value if isinstance(value, str) else show(value), show(fill)[:1] or " "
    return change_text(text, lambda t: t.zfill(size) if show(fill) == "0" else t.rjust(size, sign))


def with_plural(value: object, noun: object, nouns: object = None, *more: object) -> object:
    if value is None:
        return None
    if is_translated(forms_given := (noun, nouns, *more)):
        own = with_plural(value, *(str(show(form)) for form in forms_given))
        theirs = with_plural(value, *map(printed, forms_given))
        return with_translation(show(own), show(theirs) + phrase_marks(forms_given))
    messages, many = CURRENT_MESSAGES.get(), show(more[-1] if more else nouns)
    if more and messages:
        forms = [show(form) for form in (noun, nouns, *more)]
        number = messages.number(value) if type(value) is float else show(value)
        return f"{number} {choose_plural(messages.language or 'en', as_number(value), forms)}"
    if not many:
        is_fixed = messages and not messages.is_english and not has_plurals(messages.language)
        many = show(noun) if is_fixed else f"{show(noun)}s"
    return f"{show(value)} {show(noun) if operations.is_equal(value, 1) else many}"


def series(value: object, joint: object = "and") -> object:
    items, messages = (
        [item for item in as_list(value) if not is_blank(item)],
        CURRENT_MESSAGES.get(),
    )

    def join(styled: bool) -> str:
        words = (show(item, styled) for item in items)
        if messages and joint in ("and", "or"):
            return messages.series(words, "or" if joint == "or" else "and")
        return join_words(words, show(joint, styled))

    return keep_styles(join) if is_translated((*items, joint)) else join(False)


def as_icons(value: object) -> object:
    if isinstance(value, Cost):
        return value.shown
    return "".join(f"{{{name}}}" for name in map(show, as_list(value)) if name) or None
