"""A catalogue: the messages of one `.po` file, checked against pnp's own list of them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Message

from pnp.findings import Finding, Place, failing_at, join_words, make_finding
from pnp.languages.codes import base_language
from pnp.languages.plurals import PluralForms, usual_plural_forms
from pnp.languages.po_files import as_forms, read_entries

FOLDER = Path(__file__).with_name("catalogues")
_BRACED = re.compile(r"\{[^{}]*\}|[{}]")
_MAX_GROWTH, _MIN_ROOM = 3, 40  # a label shrinks to take so many times its English, or letters
_MAX_FINDINGS = 50


class Catalogue(NamedTuple):
    """The sound translations of a file, by their English (a plural's by its singular)."""

    translations: Mapping[str, tuple[str, ...]]
    plural_forms: PluralForms
    findings: tuple[Finding, ...]

    def find(self, english: str, count: int | None) -> str | None:
        forms = self.translations.get(english)
        return forms[0 if count is None else self.plural_forms.choose(count)] if forms else None


@cache
def known_messages() -> dict[str, Message]:
    """Give every message that pnp has, with its comments for translators, by its English."""
    entries = read_entries((FOLDER / "messages.pot").read_text("utf-8"), "messages.pot")
    return {as_forms(entry.id)[0]: entry for entry in entries if entry.id}


def shipped_languages() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.po"))


@cache
def shipped_catalogue(language: str | None) -> Catalogue | None:
    """Read the catalogue that comes with pnp, if the language has one."""
    if (code := base_language(language)) not in shipped_languages():
        return None
    text = (FOLDER / f"{code}.po").read_text("utf-8")
    return read_catalogue(text, f"{code}.po", usual_plural_forms(code))


def default_plural_forms(language: str | None) -> PluralForms:
    """Give the rule for a project's file that has no `Plural-Forms`."""
    shipped = shipped_catalogue(language)
    return shipped.plural_forms if shipped else usual_plural_forms(language)


def read_plural_forms(entries: Sequence[Message], file: str) -> PluralForms | None:
    """Read the header's `Plural-Forms`, if there is one. A bad one raises `PnpError`."""
    for entry in entries:
        found = re.search("(?im)^ *Plural-Forms *:(.*)", "" if entry.id else str(entry.string))
        if found and "INTEGER" not in found[1]:  # which is how gettext leaves it blank
            with failing_at(Place(file, line=entry.lineno)):
                return PluralForms(found[1].strip())
    return None


def read_catalogue(text: str, file: str, default: PluralForms) -> Catalogue:
    """Read a `.po` file. Bad syntax raises `PnpError`; a bad entry is left out, with a finding."""
    entries = read_entries(text, file)
    rule, translations = read_plural_forms(entries, file) or default, dict[str, tuple[str, ...]]()
    findings: list[Finding] = []
    for entry in entries:
        english, forms = as_forms(entry.id)[0], tuple(map(_tidy, as_forms(entry.string)))
        if not (english and any(forms)) or len(findings) >= _MAX_FINDINGS:
            continue
        place = Place(file, line=entry.lineno)
        if why := _why_unused(entry):
            findings.append(make_finding("unused-message", why, place))
        elif english in translations:
            message = f"{_quote(english)} is translated above too; remove one of the two"
            findings.append(make_finding("bad-catalogue", message, place))
        elif fault := next(_find_faults(entry, forms, rule), None):
            findings.append(make_finding("bad-catalogue", fault, place))
        else:
            translations[english] = forms[: len(rule)]
    return Catalogue(translations, rule, tuple(findings))


def _tidy(words: str) -> str:
    """Put a message on one line, keeping its no-break spaces."""
    return re.sub("[ \t\n]+", " ", words).strip(" ") if words.strip() else ""


def _quote(words: str) -> str:
    return f"“{words if len(words) <= 60 else words[:59] + '…'}”"


def _why_unused(entry: Message) -> str | None:
    english = as_forms(entry.id)[0]
    if english not in known_messages():
        near = get_close_matches(english[:200], known_messages(), 1)  # some differ only in case
        hint = f"did you mean “{near[0]}”?" if near else "remove it"
        return f"pnp has no message {_quote(english)}, so this isn't used; {hint}"
    if entry.context:
        return "pnp's messages have no msgctxt, so this isn't used; remove that line"
    if entry.fuzzy:
        return (
            f"{_quote(english)} is marked as needing work, so it isn't used; check it, and remove "
            "the word fuzzy above it"
        )
    return None


def _find_faults(entry: Message, forms: Sequence[str], rule: PluralForms) -> Iterator[str]:
    english = as_forms(known_messages()[as_forms(entry.id)[0]].id)
    name, is_counted = _quote(english[0]), len(english) > 1
    if entry.pluralizable and not is_counted:
        yield f"{name} has no plural; remove msgid_plural, and give it one msgstr"
    wanted = len(rule) if is_counted else 1
    if entry.pluralizable != is_counted or not all(forms[:wanted]) or any(forms[wanted:]):
        each = "; ".join(f"msgstr[{n}] for {rule.examples(n)}" for n in range(wanted))
        start = "" if entry.pluralizable else f'msgid_plural "{english[-1]}" and '
        yield f"{name} needs {start}exactly these plural forms: {each}"
    placeholders = set(_BRACED.findall(english[0]))
    for number, form in enumerate(forms[:wanted]):
        used = set(_BRACED.findall(form))
        if unknown := sorted(used - placeholders):
            fix = f"use only {join_words(sorted(placeholders))}" if placeholders else "remove it"
            yield f"pnp has nothing to put for {unknown[0][:40]} in {name}; {fix}"
        # A form that serves one number alone may spell it out.
        is_spelt = is_counted and sum(n > 0 for n in rule.numbers[number]) <= 1
        if lost := sorted(placeholders - used - ({"{count}"} if is_spelt else set())):
            yield f"the translation of {name} lacks {join_words(lost)}; put that in, untranslated"
        if len(form) > (most := max(_MAX_GROWTH * len(english[-1]), _MIN_ROOM)):
            yield f"the translation of {name} is over {most:,} characters; shorten it"
        if odd := [c for c in form if unicodedata.category(c) == "Cc" or "\ufdd0" <= c <= "\ufdef"]:
            yield f"the translation of {name} has U+{ord(odd[0]):04X}, which can't print; retype it"
