"""Read a deck list from a file's bytes, whatever its format."""

import re

from pnp.decks.dck import as_text_list, is_dck
from pnp.decks.decklist import DeckList
from pnp.decks.tabular import find_header_delimiter, read_csv
from pnp.decks.text_list import read_text_list
from pnp.decks.xml import read_xml
from pnp.findings import InputError, Place, make_finding
from pnp.spreadsheets.encoding import decode

MAX_BYTES = 2**20
MAX_LINES = 20_000

_NOT_A_LIST = "this is not a deck list; save it as plain text, csv or xlsx"
_XML = re.compile(r"\s*<(?:\?xml|!|html|cockatrice_deck|deck(?:\s|>\s*<)|deck/>)", re.I)


def read_deck(data: bytes, label: str) -> DeckList:
    """Read a list in any format and encoding. It never raises: faults are its findings."""
    if len(data) > MAX_BYTES:
        return unreadable_deck(label, "the file is over 1 MB, which is too large for a deck list")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from pnp.decks.workbook import read_workbook

        return read_workbook(data, label)
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        message = f"the file has over {MAX_LINES:,} lines, too many for a deck list"
        return unreadable_deck(label, message)
    try:
        decoded = decode(data)
    except InputError as failure:
        is_binary = failure.code == "unreadable-file"
        return unreadable_deck(label, _NOT_A_LIST if is_binary else failure.message)
    if re.search("[\0-\x08]", decoded.text) or data.startswith(b"{\\rtf"):
        return unreadable_deck(label, _NOT_A_LIST)
    deck = _read_text(decoded.text, label)
    if not decoded.is_guess:
        return deck
    message = f"{decoded.describe_guess()}; if that is wrong, save it as UTF-8"
    place = Place(label, line=decoded.find_sample()[1])
    guess = make_finding("guessed-encoding", message, place, "note")
    return deck._replace(findings=(guess, *deck.findings))


def unreadable_deck(label: str, message: str) -> DeckList:
    """Make an empty list, with the error that says why the file couldn't be read."""
    return DeckList(label, findings=(make_finding("unreadable-deck", message, Place(label)),))


def _read_text(text: str, label: str) -> DeckList:
    if _XML.match(text):
        return read_xml(text, label)
    if is_dck(text, label):
        return DeckList(label, read_text_list(as_text_list(text), label))
    top = text[:500].lstrip().partition("\n")[0]
    has_header = not re.match(r"#|//|\d", top) and find_header_delimiter(top)
    if label.lower().endswith((".csv", ".tsv")) or text.startswith("sep=") or has_header:
        return read_csv(text, label)
    return DeckList(label, read_text_list(text, label))
