"""The result of shaping: glyphs, and words of them."""

from collections.abc import Iterator
from typing import NamedTuple


class Glyph(NamedTuple):
    """A positioned glyph. Lengths are in em, `dy` upward; `text` is what a search finds here."""

    id: int
    advance: float
    dx: float
    dy: float
    text: str


class Word:
    """Glyphs shaped together, left to right, at any size. The engine makes each word once."""

    __slots__ = ("glyphs", "text", "width")

    def __init__(self, text: str, glyphs: tuple[Glyph, ...]) -> None:
        self.text = text
        self.glyphs = glyphs
        self.width = sum(glyph.advance for glyph in glyphs)

    def __repr__(self) -> str:
        return f"Word({self.text!r}, {self.glyphs!r})"


def split_glyph_clusters(word: Word) -> Iterator[tuple[Glyph, ...]]:
    """Yield each letter's glyphs: its own, with those of its accents."""
    glyphs, start = word.glyphs, 0
    for place in range(1, len(glyphs)):
        if glyphs[place].text:
            yield glyphs[start:place]
            start = place
    if glyphs:
        yield glyphs[start:]
