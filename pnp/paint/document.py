"""A PDF as plain data: pages that are faces, with their links and bookmarks."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pnp.faces import Face
from pnp.geometry import Box


class Destination(NamedTuple):
    """A spot in the document: a page counted from 0, and how far down it."""

    page: int
    y: float = 0


class Link(NamedTuple):
    """A clickable area of a page."""

    box: Box
    to: Destination | str  # or a web address


class Bookmark(NamedTuple):
    """An entry in the PDF's outline."""

    title: str
    level: int  # 0 is the outermost
    to: Destination


@dataclass(frozen=True, slots=True)
class Page:
    """A page the size of its face's trim. `trim` and `bleed` become the TrimBox and BleedBox."""

    face: Face
    trim: Box | None = None
    bleed: Box | None = None
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    """All that `render_pdf` needs to make a PDF."""

    title: str
    pages: tuple[Page, ...]
    bookmarks: tuple[Bookmark, ...] = ()
    duplex: Literal["long", "short"] | None = None  # the flip edge that viewers are asked for
    language: str | None = None
    compact: bool = False  # whether pictures give up detail for a small file
