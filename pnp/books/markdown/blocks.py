"""A manuscript as plain data, whatever mix of Markdown and HTML it was written in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pnp.assets.art import Art, Icon
from pnp.faces import Face
from pnp.findings import Finding
from pnp.text.model import Align

# A `page` is the number of the page that `link` leads to. `markup` is written like card text.
# A `note` is a footnote's mark.
InlineKind = Literal["text", "icon", "picture", "expression", "page", "markup", "note"]
_MAX_LABEL_LENGTH = 80
Side = Literal["left", "right"]


class Inline(NamedTuple):
    """A stretch of text in one style, or an icon. A `finding` is reported at this spot."""

    text: str
    line: int
    kind: InlineKind = "text"
    bold: bool = False
    italic: bool = False
    code: bool = False
    struck: bool = False
    link: str | None = None
    icon: Icon | None = None
    finding: Finding | None = None
    note: "tuple[Inline, ...]" = ()  # the footnote, at the first mark for it


InlineText = tuple[Inline, ...]


@dataclass(frozen=True, slots=True, eq=False)
class BookBlock:
    """A paragraph, table or other part of a book, and its line in the file."""

    line: int


@dataclass(frozen=True, slots=True, eq=False)
class Prose(BookBlock):
    """A paragraph."""

    inlines: InlineText
    align: Align = "start"
    anchors: tuple[str, ...] = ()
    role: Literal["text", "caption", "term", "subtitle"] = "text"


@dataclass(frozen=True, slots=True, eq=False)
class Heading(BookBlock):
    """A heading. Level 0 is the book's title. `anchors` are the names that links may use."""

    level: int
    inlines: InlineText
    anchors: tuple[str, ...] = ()
    in_contents: bool = True


@dataclass(frozen=True, slots=True, eq=False)
class ListBlock(BookBlock):
    """A list with bullets, or numbered from `start`; lettered if `letter` is the first one."""

    items: tuple[tuple[BookBlock, ...], ...]
    start: int | None = None
    letter: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Callout(BookBlock):
    """An example, ruling, note or quotation, printed on a panel."""

    blocks: tuple[BookBlock, ...]
    kind: Literal["example", "ruling", "house-rule", "note", "quote"]
    alert: str = ""  # the word of a `[!NOTE]`, for which the first inline is the label


@dataclass(frozen=True, slots=True, eq=False)
class TableBlock(BookBlock):
    """A table, in which every row has a cell for each of `aligns`.

    A count list has a count and a name in each row, and is set in columns where they fit.
    """

    rows: tuple[tuple[InlineText, ...], ...]
    aligns: tuple[Align, ...]
    has_header: bool = True
    is_count_list: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class CodeBlock(BookBlock):
    text: str


class FigureImage(NamedTuple):
    """One picture or card of a figure. With neither `art` nor `face` it is a marked gap."""

    name: str
    line: int
    caption: InlineText = ()
    width: float | None = None  # points
    share: float | None = None  # of the column
    art: Art | None = None
    face: Face | None = None
    finding: Finding | None = None
    side: Side | None = None  # that it floats to


@dataclass(frozen=True, slots=True, eq=False)
class Figure(BookBlock):
    """Pictures or cards side by side, with a caption."""

    images: tuple[FigureImage, ...]
    caption: InlineText = ()


@dataclass(frozen=True, slots=True, eq=False)
class CardDiagram(BookBlock):
    """A card, and what to say of each of its named layers."""

    face: Face
    notes: tuple[tuple[str | None, InlineText], ...]


@dataclass(frozen=True, slots=True, eq=False)
class Directive(BookBlock):
    """`[[name: argument]]`, and the lines under it with their numbers."""

    name: str
    argument: str = ""
    body: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class AnchorBlock(BookBlock):
    """An invisible spot that links can lead to, or that a finding concerns."""

    anchors: tuple[str, ...] = ()
    finding: Finding | None = None


@dataclass(frozen=True, slots=True, eq=False)
class ContentsBlock(BookBlock):
    """The place of the table of contents. `is_headed` says that the block above is its title."""

    title: str | None = None
    is_headed: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class PageBreak(BookBlock):
    pass


@dataclass(frozen=True, slots=True, eq=False)
class ThematicBreak(BookBlock):
    pass


def walk(blocks: Iterable[BookBlock]) -> Iterator[BookBlock]:
    """Yield every block in reading order, those inside lists and call-outs too."""
    for block in blocks:
        yield block
        if isinstance(block, Callout):
            yield from walk(block.blocks)
        elif isinstance(block, ListBlock):
            for item in block.items:
                yield from walk(item)


def plain_text(inlines: Iterable[Inline]) -> str:
    """The words alone, on one line."""
    return " ".join("".join(p.text for p in inlines if p.kind in ("text", "markup")).split())


def is_label(block: BookBlock | None, bold: bool = False) -> bool:
    """Whether it is a few words that name what follows: in bold or, unless `bold`, no sentence."""
    if not isinstance(block, Prose) or block.role == "caption":
        return False
    words = plain_text(block.inlines)
    is_bold = all(p.bold or not p.text.strip(" :") or p.kind != "text" for p in block.inlines)
    is_phrase = not bold and not words.endswith((".", "!", "?", "。"))
    return 0 < len(words) <= _MAX_LABEL_LENGTH and (is_bold or is_phrase)
