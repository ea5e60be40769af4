"""Typographic quotes and dashes in a book's inline text."""

from pnp.books.markdown.blocks import Inline
from pnp.text import punctuation


def punctuate(inlines: list[Inline], language: str) -> tuple[list[Inline], dict[str, list[str]]]:
    """Convert all but code, and give what was typed for each mark."""
    parts = [(part.text, part.kind == "text" and not part.code) for part in inlines]
    texts, typed = punctuation.punctuate(parts, language)
    return [part._replace(text=text) for part, text in zip(inlines, texts, strict=True)], typed
