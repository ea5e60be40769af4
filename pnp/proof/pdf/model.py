"""A PDF's pages as the checks see them. Boxes are from the top left of the page as it is shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from pnp.findings import Severity
from pnp.geometry import Box, bounds

_MARGIN_SHARE = 0.11  # of the page's height, where running heads and page numbers are


class PdfWord(NamedTuple):
    """What stands between two spaces. A soft hyphen marks where it was broken between lines."""

    text: str
    box: Box
    size: float
    page: int
    line: int
    is_bold: bool = False
    is_visible: bool = True
    has_ligature: bool = False  # an f as wide as two letters, which some programs name as one


@dataclass(frozen=True, eq=False)
class ReadPage:
    """What is kept of a page, counted from 1. `picture` is all of it as a JPEG."""

    number: int
    box: Box
    trim: Box
    bleed: float
    words: tuple[PdfWord, ...]
    picture: bytes
    is_blank: bool
    has_spot_color: bool

    @cached_property
    def lines(self) -> list[list[PdfWord]]:
        return [list(line) for _, line in groupby(self.words, lambda word: word.line)]

    def is_in_margin(self, word: PdfWord) -> bool:
        """Whether the word is at the head or the foot of the page."""
        share = (word.box.center[1] - self.trim.y) / self.trim.height
        return not _MARGIN_SHARE < share < 1 - _MARGIN_SHARE


class PageFault(NamedTuple):
    """A fault on a page. Those of one code and `cause` are folded; the lowest `score` is worst."""

    code: str
    message: str
    page: int
    box: Box | None = None
    cause: object = None
    score: float = 0
    severity: Severity | None = None


def box_round(boxes: Iterable[Box]) -> Box:
    return bounds(point for box in boxes for point in ((box.x, box.y), (box.right, box.bottom)))


def text_of(words: Sequence[PdfWord]) -> str:
    return " ".join(word.text for word in words).replace("\xad", "")
