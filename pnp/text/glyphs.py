"""The result of shaping: glyphs, and words of them."""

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
