"""The way in: bytes of any list format become a `DeckList`."""

import re
from dataclasses import replace

from pnp.decks.decklist import DeckList
from pnp.decks.tabular import find_header_delimiter, read_csv
from pnp.decks.text_list import read_text_list
from pnp.decks.xml import read_xml
from pnp.findings import Place, error
from pnp.spreadsheets.encoding import decode

MAX_BYTES = 2**20
MAX_LINES = 20_000

_OLD_ENCODINGS = (
    *("cp1252", "cp850", "mac-roman", "cp1250", "cp1251", "cp1253", "cp1254"),
    *("cp932", "gb18030", "cp950", "cp949"),
)
_XML = re.compile(r"\s*<(?:\?xml|!|html|cockatrice_deck|deck(?:\s|>\s*<)|deck/>)", re.I)


def read_deck(data: bytes, label: str) -> DeckList:
    """The list, whatever its format and encoding. It never raises: faults are its findings."""
    if len(data) > MAX_BYTES:
        return unreadable_deck(label, "the file is over 1 MB, which is too large for a deck list")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from pnp.decks.workbook import read_workbook

        return read_workbook(data, label)
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        return unreadable_deck(
            label, f"the file has over {MAX_LINES:,} lines, too many for a deck list"
        )
    texts = _decodings(data)
    if re.search("[\0-\x08]", texts[0]) or data.startswith((b"%PDF", b"{\\rtf")):
        return unreadable_deck(label, "this is not a deck list; save it as plain text, csv or xlsx")
    first, *others = (_read_text(text, label) for text in texts)
    return replace(first, other_encodings=tuple(others)) if others else first


def unreadable_deck(label: str, message: str) -> DeckList:
    """A list that couldn't be read, for a verdict that says so."""
    return DeckList(label, findings=(error("unreadable-deck", message, Place(label)),))


def _decodings(data: bytes) -> list[str]:
    """One text or, for an old encoding, each that it could be: the cards' names then settle it."""
    text, encoding, guessed = decode(data)
    old = _OLD_ENCODINGS if guessed and not encoding.startswith("utf") else ()
    return list(dict.fromkeys([text, *(data.decode(name, "replace") for name in old)]))


def _read_text(text: str, label: str) -> DeckList:
    if _XML.match(text):
        return read_xml(text, label)
    if label.lower().endswith((".csv", ".tsv")) or text.startswith("sep=") or _has_header(text):
        return read_csv(text, label)
    return DeckList(label, read_text_list(text, label))


def _has_header(text: str) -> bool:
    top = text[:500].lstrip().partition("\n")[0]
    return (
        not top.startswith(("#", "//"))
        and not top[:1].isdigit()
        and bool(find_header_delimiter(top))
    )
