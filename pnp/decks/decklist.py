"""A deck list as it was written. What a line means is settled once the cards are known."""

from typing import NamedTuple

from pnp.findings import Finding, Place

MAX_CARDS = 10_000


class ParsedLine(NamedTuple):
    """One way to read a line. `copies` is None if its number can't be a number of cards."""

    copies: int | None
    name: str


class LineText(NamedTuple):
    """All that a line could mean.

    `parses` are tried in order; `likeliest_parse` is the one to report if none names a card.
    `heading` is the section that the line may open, even an unknown one if `is_sure_heading`.
    `section` is given with the card itself, and `tags` may name one. `section_prefix` is the line
    as `Section: card`. `key_hints` may hold a card's key.
    """

    text: str
    parses: tuple[ParsedLine, ...] = ()
    likeliest_parse: ParsedLine | None = None
    has_count: bool = False
    heading: str | None = None
    is_sure_heading: bool = False
    section: str | None = None
    tags: tuple[str, ...] = ()
    section_prefix: tuple[str, str] | None = None
    key_hints: tuple[str, ...] = ()


class DeckLine(NamedTuple):
    """A line in its place. `block` counts the gaps of blank lines above it.

    `other_cells` pairs the header and text of each cell in a column that the reader didn't know.
    """

    line_text: LineText
    place: Place
    block: int = 0
    other_cells: tuple[tuple[str, str], ...] = ()


class DeckList(NamedTuple):
    """A file's lines. `findings` are faults of the file."""

    file: str
    lines: tuple[DeckLine, ...] = ()
    findings: tuple[Finding, ...] = ()
