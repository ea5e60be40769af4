"""A game's keywords in running text: set in bold and, if asked, followed by their reminders."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from pnp.text.markup import MarkupSpan, parse_markup


@lru_cache(maxsize=64)
def keyword_pattern(keywords: tuple[str, ...]) -> re.Pattern[str]:
    """Make a pattern for each keyword as a whole word, in its own case, and a number after it."""
    words = "|".join(map(re.escape, sorted(keywords, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<![\w-])({words})(?: \d+)?(?![\w-])")


def style_keywords(
    marks: list[MarkupSpan], glossary: Mapping[str, str], explained: set[str] | None
) -> Iterator[MarkupSpan]:
    """Set keywords in bold. One not yet in `explained` gains its reminder, and joins that set."""
    pattern = keyword_pattern(tuple(glossary))
    for mark in marks:
        at = 0
        for match in () if mark.icon else pattern.finditer(mark.text):
            yield mark._replace(text=mark.text[at : match.start()])
            yield mark._replace(text=match[0], bold=True)
            at = match.end()
            if explained is not None and match[1] not in explained and glossary[match[1]]:
                explained.add(match[1])
                for part in parse_markup(f" ({glossary[match[1]]})"):
                    yield part._replace(italic=True)
        yield mark._replace(text=mark.text[at:])
