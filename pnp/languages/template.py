"""A `messages.<code>.po` for a translator to fill in."""

from collections.abc import Iterator, Sequence

from babel.messages.catalog import Message

from pnp.languages.catalogue import (
    Catalogue,
    default_plural_forms,
    known_messages,
    read_plural_forms,
)
from pnp.languages.codes import code_and_fallbacks, language_names
from pnp.languages.plurals import PluralForms
from pnp.languages.po_files import as_forms, read_entries, write_entries

_HEADER = """\
# The words that pnp itself prints, in {name}.
# Type each translation between the quotes after msgstr. One that is left empty stays as it is now.
# Keep what is in {{braces}} untranslated: pnp puts a name or a number there.
msgid ""
msgstr ""
"Language: {code}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Content-Transfer-Encoding: 8bit\\n"
"Plural-Forms: {plural_forms}\\n"
"""


def complete_po_file(language: str, text: str, file: str, others: Sequence[Catalogue]) -> str:
    """Add a blank entry for each message that the text lacks, and change nothing that it has.

    `others` are the catalogues that it overrules, whose wording is shown in comments.
    Bad syntax raises `PnpError`.
    """
    entries = read_entries(text, file)
    rule = read_plural_forms(entries, file) or default_plural_forms(language)
    newline = "\r\n" if "\r\n" in text else "\n"
    if all(entry.id or not entry.string for entry in entries):
        name, code = language_names(language).english, code_and_fallbacks(language)[0]
        header = _HEADER.format(name=name, code=code.replace("-", "_"), plural_forms=rule.header)
        text = (header + "\n" * bool(text)).replace("\n", newline) + text
    present = {as_forms(entry.id)[0] for entry in entries if not entry.context}
    blanks = [
        Message(known.id, auto_comments=list(_comments(known, rule, others)))
        for english, known in known_messages().items()
        if english not in present
    ]
    if not blanks:
        return text
    added = write_entries(blanks, len(rule)).rstrip("\n")
    return text.rstrip("\r\n") + f"\n\n{added}\n".replace("\n", newline)


def _comments(known: Message, rule: PluralForms, others: Sequence[Catalogue]) -> Iterator[str]:
    yield " ".join(known.auto_comments)
    if known.pluralizable and len(rule) > 1:
        yield "; ".join(f"[{n}] is for {rule.examples(n)}" for n in range(len(rule)))
    english = as_forms(known.id)[0]
    if forms := next(filter(None, (other.translations.get(english) for other in others)), None):
        yield f"Now: {' | '.join(forms)}"
