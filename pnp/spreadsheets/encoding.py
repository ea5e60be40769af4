"""Text from bytes in any encoding, and the plain rows of any spreadsheet."""

import codecs
import re

from pnp.findings import InputError
from pnp.spreadsheets.table import Cell

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str, bool]:
    """The text, its encoding, and whether that was a guess, which the caller should announce.

    A byte order mark overrules `encoding` and is dropped. Line ends stay as they are. Only a given
    `encoding` that doesn't fit raises, with a `InputError`.
    """
    for mark, name in _MARKS:
        if data.startswith(mark):
            return _leniently(data[len(mark) :], name)
    if encoding:
        return _strictly(data, encoding), encoding, False
    if wide := _unmarked_utf16(data[:4096]):
        return data.decode(wide, "replace"), wide, True
    try:
        return data.decode("utf-8"), "utf-8", False
    except UnicodeDecodeError:
        sample = data[: 2**20].decode("utf-8", "replace")
    broken = sample.count("\ufffd")
    whole = len(sample) - len(sample.encode("ascii", "ignore")) - broken
    if whole > 2 * broken:
        return _leniently(data, "utf-8")
    from pnp.spreadsheets.codepages import guess_code_page

    name = guess_code_page(data)
    return data.decode(name, "replace"), name, True


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise InputError("bad-encoding", f"there is no encoding {encoding!r}; try utf-8") from None
    except UnicodeError as failure:
        line = data.count(b"\n", 0, getattr(failure, "start", 0)) + 1
        raise InputError(
            "bad-encoding",
            f"line {line} is not in the encoding {encoding}; name another, or leave it out",
        ) from None


def _leniently(data: bytes, encoding: str) -> tuple[str, str, bool]:
    try:
        return data.decode(encoding), encoding, False
    except UnicodeDecodeError:
        if encoding != "utf-8":
            return data.decode(encoding, "replace"), encoding, True
    # Stray bytes in UTF-8 are nearly always lines added by an older Windows program.
    strays = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
    return data.decode(encoding, "surrogateescape").translate(strays), encoding, True


def _unmarked_utf16(head: bytes) -> str | None:
    """Unmarked UTF-16 has a zero beside each ASCII character, always on the same side."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) <= max(len(head) / 16, 4 * min(even, odd), 1) or re.search(b"\0{4}", head):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def read_grid(data: bytes, label: str) -> list[tuple[Cell, ...]]:
    """The rows of the first sheet with data, or a `PnpError`. No row is taken as a header.

    Empty rows and columns are left out, and the rows are equally long.
    """
    from pnp.spreadsheets.sheets import plain_rows

    return plain_rows(data, label)
