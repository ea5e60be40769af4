"""A manuscript as plain data, whatever mix of Markdown and HTML it was written in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pnp.assets.art import Art, Icon
from pnp.findings import Finding
from pnp.layout.face import Face
from pnp.text.model import Align

# A `page` is the number of the page that `link` leads to. `markup` is written like card text.
PhraseKind = Literal["text", "icon", "picture", "expression", "page", "markup"]


class Phrase(NamedTuple):
    """Text in one style. A `fault` marks the spot with a finding."""

    text: str
    line: int
    kind: PhraseKind = "text"
    bold: bool = False
    italic: bool = False
    code: bool = False
    struck: bool = False
    link: str | None = None
    icon: Icon | None = None
    fault: Finding | None = None


Phrases = tuple[Phrase, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    line: int


@dataclass(frozen=True, slots=True, eq=False)
class Prose(Block):
    phrases: Phrases
    align: Align = "start"
    anchors: tuple[str, ...] = ()
    role: Literal["text", "caption", "term", "subtitle"] = "text"


@dataclass(frozen=True, slots=True, eq=False)
class Heading(Block):
    """Level 0 is the book's title. `anchors` are the names that links may use for it."""

    level: int
    phrases: Phrases
    anchors: tuple[str, ...] = ()
    listed: bool = True


@dataclass(frozen=True, slots=True, eq=False)
class Listing(Block):
    """Bullets, or numbers from `start`, which are letters if `letter` is the first one."""

    items: tuple[tuple[Block, ...], ...]
    start: int | None = None
    letter: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Callout(Block):
    blocks: tuple[Block, ...]
    kind: Literal["example", "ruling", "house-rule", "note", "quote"]


@dataclass(frozen=True, slots=True, eq=False)
class Table(Block):
    """Every row has a cell for each of `aligns`. With `headed`, the first row is the header.

    A `tally` has a count and a name in each row, and is set in columns where they fit.
    """

    rows: tuple[tuple[Phrases, ...], ...]
    aligns: tuple[Align, ...]
    headed: bool = True
    tally: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Code(Block):
    text: str


class Plate(NamedTuple):
    """One picture or card of a figure. With neither `art` nor `face` it is a marked gap."""

    name: str
    line: int
    caption: Phrases = ()
    width: float | None = None  # points
    share: float | None = None  # of the column
    art: Art | None = None
    face: Face | None = None
    fault: Finding | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Figure(Block):
    plates: tuple[Plate, ...]
    caption: Phrases = ()


@dataclass(frozen=True, slots=True, eq=False)
class Anatomy(Block):
    """A card, and what to say of each of its named layers."""

    face: Face
    notes: tuple[tuple[str | None, Phrases], ...]


@dataclass(frozen=True, slots=True, eq=False)
class Directive(Block):
    """`[[name: argument]]`, and the lines under it with their numbers."""

    name: str
    argument: str = ""
    body: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Mark(Block):
    """Nothing to see: a spot that links can lead to, or that a finding concerns."""

    anchors: tuple[str, ...] = ()
    fault: Finding | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Contents(Block):
    title: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class PageBreak(Block):
    pass


@dataclass(frozen=True, slots=True, eq=False)
class Rule(Block):
    pass


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block in reading order, those inside lists and call-outs too."""
    for block in blocks:
        yield block
        if isinstance(block, Callout):
            yield from walk(block.blocks)
        elif isinstance(block, Listing):
            for item in block.items:
                yield from walk(item)


def plain(phrases: Iterable[Phrase]) -> str:
    """The words alone, on one line."""
    return " ".join("".join(p.text for p in phrases if p.kind in ("text", "markup")).split())
