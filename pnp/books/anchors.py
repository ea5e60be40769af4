"""The names that `[text](#name)` links lead to."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from urllib.parse import unquote

from pnp.books.markdown import blocks as b


def anchor_name(text: str) -> str:
    """Reduce a heading or a link to letters and digits joined by hyphens.

    Unlike `slugify`, it drops punctuation, as GitHub does (`#dont-panic`), and never shortens.
    """
    letters = unicodedata.normalize("NFC", unquote(text)).casefold()
    kept = (c for c in letters if c in " -_" or unicodedata.category(c)[0] in "LNM")
    return re.sub("[ _-]+", "-", "".join(kept)).strip("-")


def find_anchors(blocks: Iterable[b.BookBlock]) -> dict[str, b.BookBlock]:
    """Map each anchor's name to its block.

    A repeated heading gains `-1`, `-2`, as on GitHub. A heading wins over a keyword.
    """
    given: dict[str, b.BookBlock] = {}
    headed: dict[str, b.BookBlock] = {}
    spare: dict[str, b.BookBlock] = {}
    seen: Counter[str] = Counter()
    for block in b.walk(blocks):
        if isinstance(block, b.Heading):
            name = anchor_name(b.plain_text(block.inlines))
            headed.setdefault(f"{name}-{seen[name]}" if seen[name] else name, block)
            spare.setdefault(name.lstrip("0123456789-"), block)  # as Kramdown names "1. Start"
            seen[name] += 1
        if isinstance(block, b.Heading | b.AnchorBlock | b.Prose):
            for name in map(anchor_name, block.anchors):
                (spare if isinstance(block, b.Prose) else given).setdefault(name, block)
    return {name: block for name, block in (spare | headed | given).items() if name}
