"""Read a page's words with PDFium: where each is, its size and its weight."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from pypdfium2 import raw

from pnp.geometry import Box, Matrix
from pnp.proof.pdf.model import PdfWord, box_round

_LINE_END_HYPHENS = "\x02\ufffe"  # what PDFium gives for a hyphen that ends a line
_BOLD = re.compile(rb"bold|black|heavy|demi", re.IGNORECASE)
_LIGATURE_WIDTH = 0.46  # in em


def read_words(text: Any, onto: Matrix, page: int) -> Iterator[PdfWord]:
    """List the words of a PDFium text page. `onto` maps the PDF's coordinates to the page's."""
    codes = (raw.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
    letters = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
    for number, line in enumerate(re.finditer(r"[^\r\n]+", letters)):
        for match in re.compile(r"\S+").finditer(letters, *line.span()):
            yield _read_word(text, match, onto, page, number)


def _read_word(text: Any, match: re.Match[str], onto: Matrix, page: int, line: int) -> PdfWord:
    first, written = match.start(), match[0]
    head = re.split(f"[{_LINE_END_HYPHENS}]", written)[0] or written
    edges = [text.get_charbox(first + index) for index in range(len(head))]
    boxes = [Box(left, low, right - left, high - low) for left, low, right, high in edges]
    box = onto.box(box_round(boxes))
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(text, first, matrix)
    size = abs(raw.FPDFText_GetFontSize(text, first)) * math.hypot(matrix.c, matrix.d)
    # A font that is drawn in its own units has no true size, but its letters have.
    size = max(size, min(box.width, box.height) * 0.6) if size <= 1 else size
    raw.FPDFText_GetFontInfo(text, first, name, len(name), None)
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text, first))
    is_wide = (
        c == "f" and b.width > _LIGATURE_WIDTH * size for c, b in zip(head, boxes, strict=True)
    )
    written = re.sub(f"[{_LINE_END_HYPHENS}]", "\xad", written)
    written = written.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return PdfWord(
        re.sub("[ﬀ-ﬆ]", lambda m: unicodedata.normalize("NFKC", m[0]), written),
        box,
        size,
        page,
        line,
        bool(_BOLD.search(name.value)),
        mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE,
        any(is_wide),
    )
