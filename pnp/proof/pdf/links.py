"""Find the links, and the references such as "see page 12", that lead nowhere."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pypdfium2 import raw

from pnp.assets.pdf_links import find_page_index, list_links, read_address
from pnp.geometry import Box, Matrix
from pnp.proof.pdf.model import PageFault, ReadPage, box_round, text_of

_ADDRESS = re.compile(r"(?i)https?://[^\s/.]+\.[^\s/]+.*|(?!https?:|file:)[a-z]{3,}:.+|www\..+")
_PAGE_WORD = re.compile(r"(?i)\W*(pages?|pp?\.|pg\.?|seite|p[aá]gina)")
_PAGE_NUMBERS = re.compile(r"(?:\d{1,4}[-–])?(\d{1,4})(\W*)")


def check_links(document: Any, page: Any, number: int, onto: Matrix) -> Iterator[PageFault]:
    for link, (left, bottom, right, top) in list_links(page):
        if fault := _describe_fault(document, link):
            box = Box(left, bottom, right - left, top - bottom)
            message = f"a link leads to {fault}; point it somewhere else, or remove it"
            yield PageFault("broken-link", message, number, onto.box(box), fault)


def _describe_fault(document: Any, link: Any) -> str | None:
    action = raw.FPDFLink_GetAction(link)
    kind = raw.FPDFAction_GetType(action) if action else raw.PDFACTION_GOTO
    if kind == raw.PDFACTION_GOTO:
        index = find_page_index(document, raw.FPDFLink_GetDest(document, link))
        return None if index is not None else "a place that isn't in this PDF"
    if kind == raw.PDFACTION_URI:
        address = read_address(document, action).strip()
        return None if _ADDRESS.fullmatch(address) else f"“{address[:80]}”, which isn't on the web"
    is_file = kind in (raw.PDFACTION_REMOTEGOTO, raw.PDFACTION_LAUNCH)
    return "another file, which readers won't have" if is_file else None


def check_page_references(pages: Sequence[ReadPage]) -> Iterator[PageFault]:
    last = max([len(pages), *_list_page_numbers(pages)])
    for page in pages:
        for index, word in enumerate(page.words[1:], 1):
            before, match = page.words[index - 1], _PAGE_NUMBERS.fullmatch(word.text)
            if not (match and int(match[1]) > last and _PAGE_WORD.fullmatch(before.text)):
                continue
            after = text_of(page.words[index + 1 : index + 3]).casefold()
            if not match[2] and re.match(r"(of|in) (?!this)", after):
                continue  # it is a page of another book
            message = (
                f"“{before.text.lstrip('([')} {match[0].removesuffix(match[2])}” is past the end, "
                f"as the last page is {last}; correct the number"
            )
            box = box_round([before.box, word.box]) if before.line == word.line else word.box
            yield PageFault("broken-link", message, page.number, box, match[1], 0, "warning")


def _list_page_numbers(pages: Sequence[ReadPage]) -> list[int]:
    """The numbers printed on the pages, which run higher in spreads or in part of a book."""
    ends = ((page, line) for page in pages for line in page.lines if page.is_in_margin(line[0]))
    lone = [line for _, line in ends if all(word.text.isdecimal() for word in line)]
    numbers = {int(word.text) for line in lone for word in line if len(word.text) < 5}
    return [number for number in numbers if number - 1 in numbers]
