"""Read the entries of a gettext `.po` file, and write more."""

import io
import re
from collections.abc import Iterable, Iterator

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser, write_po

from pnp.findings import Place, PnpError, job_error
from pnp.languages.plurals import MAX_FORMS

_LINE = re.compile(
    r'(msgctxt|msgid_plural|msgid|msgstr(?:\[\d\])?|)\s*("(?:[^"\\]|\\["\\nt])*")', re.ASCII
)
_NEW_ENTRY = ("msgid", "msgctxt")
_FOLLOWERS: dict[str, tuple[str, ...]] = {
    "": _NEW_ENTRY,
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgstr": _NEW_ENTRY,
    "msgid_plural": ("msgstr[0]",),
    **{f"msgstr[{n}]": (*_NEW_ENTRY, f"msgstr[{n + 1}]") for n in range(MAX_FORMS - 1)},
    f"msgstr[{MAX_FORMS - 1}]": _NEW_ENTRY,
}


class _EntryList(Catalog):
    """Every entry as it was written. Babel's own catalogue drops repeats and obeys the header."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Message] = []

    @property
    def num_plurals(self) -> int:
        return MAX_FORMS

    def __setitem__(self, _: object, message: Message) -> None:
        self.entries.append(message)


def _syntax_error(message: str, file: str, line: int) -> PnpError:
    return job_error("bad-catalogue", message, Place(file, line=line))


def _checked_lines(text: str, file: str) -> Iterator[str]:
    """Yield each line for Babel, which would misread a lost quote or a line out of order."""
    last, last_number = "", 0
    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1):
        if not line or line[0] == "#":
            yield line if line.startswith(("#,", "#.")) else ""
            continue
        if not (match := _LINE.fullmatch(line)):
            message = (
                'write this line like msgstr "words": in straight quotes, with \\" for a quote '
                "inside them and \\\\ for a backslash"
            )
            raise _syntax_error(message, file, number)
        keyword, quoted = match.groups()
        if keyword not in _FOLLOWERS[last] and (keyword or not last):
            raise _syntax_error(f"this line should start with {_FOLLOWERS[last][0]}", file, number)
        last, last_number = keyword or last, number
        yield f"{keyword} {quoted}"
    if _FOLLOWERS[last][:2] != _NEW_ENTRY:
        raise _syntax_error(f"add a line with {_FOLLOWERS[last][0]} after this", file, last_number)


def read_entries(text: str, file: str) -> list[Message]:
    """Read the entries, the header too. Each plural one has `MAX_FORMS`, of which some are blank.

    Bad syntax raises `PnpError`.
    """
    found = _EntryList()
    try:
        PoFileParser(found, abort_invalid=True).parse(_checked_lines(text, file))
    except PoFileError as failure:
        message = "a comment splits this entry; move it above the msgid"
        raise _syntax_error(message, file, failure.lineno + 1) from None
    return found.entries


def as_forms(words: object) -> tuple[str, ...]:
    """Give an entry's id or string as a tuple, whether or not it has plurals."""
    return tuple(words) if isinstance(words, tuple | list) else (str(words or ""),)


def write_entries(entries: Iterable[Message], forms: int) -> str:
    """Write entries without a header, each plural one with so many forms."""
    catalog, stream = Catalog(), io.BytesIO()
    catalog.mime_headers = [("Plural-Forms", f"nplurals={forms}; plural=0;")]
    for entry in entries:
        catalog[entry.id] = entry
    write_po(stream, catalog, width=100, omit_header=True)
    return stream.getvalue().decode()
