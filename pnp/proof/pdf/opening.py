"""Open a PDF to proof, or refuse one that is missing, damaged, locked or oversized."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path

import pikepdf
import pypdfium2

from pnp.assets.pdf_pages import open_pdf
from pnp.files.changes import list_folder
from pnp.findings import InputError, suggest

MAX_PAGES = 2000
MAX_MEGABYTES = 1000
MAX_STREAM_BYTES = 250 * 10**6
_BYTES_PER_OPENING = 20 * 10**6
SAVE_AGAIN = "export it again from the program that made it"


@contextmanager
def open_for_proof(path: Path) -> Iterator[pikepdf.Pdf]:
    """Open the file's structure. A fault that either library finds is an `InputError`."""
    _require_pdf(path)
    pikepdf.settings.set_qpdf_limits(flate_max_memory=MAX_STREAM_BYTES)
    try:
        with pikepdf.open(path) as structure:
            if not (count := len(structure.pages)):
                raise InputError("empty-file", f"this PDF has no pages; {SAVE_AGAIN}")
            if count > MAX_PAGES:
                message = (
                    f"it has {count:,} pages, and the most is {MAX_PAGES:,}; proof it in parts"
                )
                raise InputError("too-large", message)
            with open_pdf(path) as document:
                if len(document) != count:
                    raise pikepdf.PdfError
            yield structure
    except pikepdf.PasswordError:
        message = "this PDF needs a password; save a copy without one, and proof that"
        raise InputError("password-protected", message) from None
    except (pikepdf.PdfError, pypdfium2.PdfiumError):
        raise InputError("damaged-file", f"this PDF is damaged; {SAVE_AGAIN}") from None


def keep_reopening(path: Path, pages: int) -> Generator[pypdfium2.PdfDocument, None, None]:
    """Give PDFium's document for each page. It holds all that it reads, so it is closed often."""
    step = max(1, pages * _BYTES_PER_OPENING // path.stat().st_size)
    for start in range(0, pages, step):
        with open_pdf(path) as document:
            yield from [document] * min(step, pages - start)


def _require_pdf(path: Path) -> None:
    try:
        size = path.stat().st_size
        with path.open("rb") as stream:
            start = stream.read(1024)
            stream.seek(max(0, size - 65536))
            end = stream.read()
    except FileNotFoundError:
        hint = suggest(path.name, list_folder(path.parent), 0) or "; check its name and folder"
        raise InputError("missing-file", f"there is no such file{hint}") from None
    except OSError as failure:
        reason = (failure.strerror or "unknown fault").lower()
        raise InputError("cannot-read", f"can't be read ({reason}); name a PDF file") from None
    if size > MAX_MEGABYTES * 10**6:
        message = (
            f"it is {size // 10**6:,} MB, and the most is {MAX_MEGABYTES:,}; proof it in parts"
        )
        raise InputError("too-large", message)
    if b"%PDF-" not in start:
        raise InputError("damaged-file", "this isn't a PDF; export the document as a PDF")
    if b"%%EOF" not in end:
        raise InputError("damaged-file", f"this PDF is cut short; copy it whole, or {SAVE_AGAIN}")
