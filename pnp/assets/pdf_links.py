"""The links on a page of a PDF, as PDFium reads them."""

import ctypes
from collections.abc import Iterator
from typing import Any

from pypdfium2 import raw

Corners = tuple[float, float, float, float]  # left, bottom, right and top, as the PDF has them


def list_links(page: Any) -> Iterator[tuple[Any, Corners]]:
    """Yield each link with its area. A link is good only until the next one is asked for."""
    position, link, area = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        raw.FPDFLink_GetAnnotRect(link, area)
        yield link, (area.left, area.bottom, area.right, area.top)


def find_page_index(document: Any, destination: Any) -> int | None:
    """Give the page that a link's destination is on, if the document has it."""
    index = raw.FPDFDest_GetDestPageIndex(document, destination) if destination else -1
    return index if 0 <= index < len(document) else None


def read_address(document: Any, action: Any) -> str:
    """Give the web address that a link's action opens, or nothing."""
    written = ctypes.create_string_buffer(raw.FPDFAction_GetURIPath(document, action, None, 0))
    raw.FPDFAction_GetURIPath(document, action, written, len(written))
    return written.value.decode("utf-8", "replace")
