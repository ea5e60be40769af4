"""What a file really is, whatever its name says, and one plain message if it can't be opened."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from pnp.cards.reading.grid import Workbook
from pnp.findings import Place, PnpError, Problem

SUFFIXES = {
    "xlsx": ("xlsx", "xlsm", "xltx", "xltm"),
    "ods": ("ods", "ots"),
    "xls": ("xls", "xlt"),
    "csv": ("csv", "tsv", "tab", "txt"),
}
_COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_OTHER_FILES = {
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "a picture",
    rb"(?i)\s*<(!doctype html|html|head|body|meta|table)\b": "a web page",
    rb"\s*<\?xml": "an XML file",
    rb"\{\\rtf": "a word processor's document",
    rb'\s*(\[\s*)?\{\s*"[^"]*"\s*:': "a JSON file",
    rb"version https://git-lfs": "a Git LFS pointer",
}


def _not_a_spreadsheet(what: str) -> Problem:
    return Problem(
        "not-a-spreadsheet",
        f"this is {what}, which pnp can't read cards from; save the cards as xlsx, ods or csv",
    )


def _locked() -> Problem:
    return Problem(
        "password-protected", "the file is protected by a password; save a copy without one"
    )


@contextmanager
def reading(place: Place) -> Iterator[None]:
    """Turn whatever stops a file from being read into a `PnpError` at `place`."""
    try:
        yield
    except Problem as problem:
        raise PnpError(problem.at(place)) from None
    except (PnpError, ImportError):
        raise
    except Exception as failure:
        # zipfile, zlib, expat, openpyxl and xlrd each fail on damaged bytes in many ways.
        damaged = Problem(
            "damaged-file",
            "the file is damaged or was cut short; copy or download it again, "
            "or open it in your spreadsheet program and save it anew",
        )
        cause = _locked() if "is encrypted" in str(failure) else damaged
        raise PnpError(cause.at(place)) from failure


def is_text(data: bytes) -> bool:
    """Whether to read the file as csv. A `Problem` if it is empty, or plainly something else."""
    if not data or data.isspace():
        raise Problem("empty-file", "the file is empty; save or download it again")
    head = data[:512].removeprefix(b"\xef\xbb\xbf")
    for signature, what in _OTHER_FILES.items():
        if re.match(signature, head, re.DOTALL):
            raise _not_a_spreadsheet(what)
    return not data.startswith((b"PK\x03\x04", b"PK\x05\x06", _COMPOUND[:4]))


@lru_cache(maxsize=1)
def open_workbook(data: bytes) -> tuple[Workbook, str]:
    """The workbook and its format. The last one is remembered, since games share a workbook."""
    if data.startswith(_COMPOUND[:4]):
        return _open_compound(data), "xls"
    from pnp.cards.reading.archive import Archive

    archive = Archive(data)
    if archive.locked or b"encryption-data" in archive.read_ending("meta-inf/manifest.xml"):
        raise _locked()
    if "content.xml" in archive.names:
        if "mimetype" in archive.names and b"spreadsheet" not in archive.read("mimetype"):
            raise _not_a_spreadsheet("a text document, a drawing or a presentation")
        from pnp.cards.reading.ods import Ods

        return Ods(archive), "ods"
    if any(re.search(r"workbook[^/]*\.xml$", name, re.IGNORECASE) for name in archive.names):
        from pnp.cards.reading.xlsx import Xlsx

        return Xlsx(archive), "xlsx"
    kinds = {
        "xl/workbook.bin": "a binary Excel workbook (xlsb)",
        "word/document.xml": "a Word document",
        "Index/Document.iwa": "an Apple Numbers or Pages document",
    }
    raise _not_a_spreadsheet(next((kinds[n] for n in kinds if n in archive.names), "a zip archive"))


def _open_compound(data: bytes) -> Workbook:
    # A password wraps an xlsx file in the container that xls files use.
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise _locked()
    if "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
        raise _not_a_spreadsheet("a Word document")
    from pnp.cards.reading.xls import Xls

    return Xls(data)
