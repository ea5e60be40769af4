"""Tell a file's format from its bytes and open it, with one plain message if that fails."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from pnp.findings import InputError, Place, PnpError
from pnp.spreadsheets.grid import Workbook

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


def _not_a_spreadsheet_error(what: str) -> InputError:
    return InputError(
        "not-a-spreadsheet",
        f"this is {what}, which pnp can't read cards from; save the cards as xlsx, ods or csv",
    )


def _password_error() -> InputError:
    return InputError(
        "password-protected", "the file is protected by a password; save a copy without one"
    )


@contextmanager
def report_read_errors(place: Place) -> Iterator[None]:
    """Turn whatever stops a file from being read into a `PnpError` at `place`."""
    try:
        yield
    except InputError as problem:
        raise PnpError(problem.at(place)) from None
    except (PnpError, ImportError):
        raise
    except Exception as failure:
        # zipfile, zlib, expat and xlrd each fail on damaged bytes in many ways.
        damaged = InputError(
            "damaged-file",
            "the file is damaged or was cut short; copy or download it again, "
            "or open it in your spreadsheet program and save it anew",
        )
        cause = _password_error() if "is encrypted" in str(failure) else damaged
        raise PnpError(cause.at(place)) from failure


def is_text(data: bytes) -> bool:
    """Whether to read the file as csv. Raises `InputError` if it is empty or something else."""
    if not data or data.isspace():
        raise InputError("empty-file", "the file is empty; save or download it again")
    head = data[:512].removeprefix(b"\xef\xbb\xbf")
    for signature, what in _OTHER_FILES.items():
        if re.match(signature, head, re.DOTALL):
            raise _not_a_spreadsheet_error(what)
    return not data.startswith((b"PK\x03\x04", b"PK\x05\x06", _COMPOUND[:4]))


@lru_cache(maxsize=1)
def open_workbook(data: bytes) -> tuple[Workbook, str]:
    """Open a workbook, and name its format. The last is remembered, since games share one."""
    if data.startswith(_COMPOUND[:4]):
        return _open_compound(data), "xls"
    from pnp.spreadsheets.archive import WorkbookArchive

    archive = WorkbookArchive(data)
    if archive.is_encrypted or b"encryption-data" in archive.read_ending("meta-inf/manifest.xml"):
        raise _password_error()
    if "content.xml" in archive.names:
        if "mimetype" in archive.names and b"spreadsheet" not in archive.read("mimetype"):
            raise _not_a_spreadsheet_error("a text document, a drawing or a presentation")
        from pnp.spreadsheets.ods import OdsWorkbook

        return OdsWorkbook(archive), "ods"
    if parts := [name for name in archive.names if re.search(r"(?i)workbook[^/]*\.xml$", name)]:
        from pnp.spreadsheets.xlsx import XlsxWorkbook

        return XlsxWorkbook(archive, min(parts, key=len)), "xlsx"
    kinds = {
        "xl/workbook.bin": "a binary Excel workbook (xlsb)",
        "word/document.xml": "a Word document",
        "Index/Document.iwa": "an Apple Numbers or Pages document",
    }
    raise _not_a_spreadsheet_error(
        next((kinds[n] for n in kinds if n in archive.names), "a zip archive")
    )


def _open_compound(data: bytes) -> Workbook:
    # A password wraps an xlsx file in the container that xls files use.
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise _password_error()
    if "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
        raise _not_a_spreadsheet_error("a Word document")
    from pnp.spreadsheets.xls import XlsWorkbook

    return XlsWorkbook(data)
