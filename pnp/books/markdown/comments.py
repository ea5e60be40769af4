"""Find comments, styles and scripts, without a search to the end for each one never closed."""

import re
from functools import lru_cache

OPENING = re.compile(r"(?i)<!--|<!doctype|<style\b|<script\b|<pre\b|\{::comment\}")
_CLOSINGS = {
    "<!--": "-->",
    "<!doctype": ">",
    "<style": r"</style\s*>",
    "<script": r"</script\s*>",
    "<pre": r"</pre\s*>",
    "{::comment}": r"\{:/\w*\}",
}


@lru_cache(maxsize=16)
def _last_match(text: str, closing: str) -> int:
    return max((found.start() for found in re.finditer(closing, text, re.IGNORECASE)), default=-1)


def find_comment_end(text: str, at: int, pre: bool = False) -> int | None:
    """Find the end of the comment, style or script that starts here; with `pre`, `<pre>` too."""
    opening = OPENING.match(text, at)
    closing = opening and _CLOSINGS.get(opening[0].lower())
    if not opening or not closing or (opening[0].lower() == "<pre" and not pre):
        return None
    if _last_match(text, closing) < opening.end():
        return None
    found = re.compile(closing, re.IGNORECASE).search(text, opening.end())
    return found.end() if found else None


def strip_comments(text: str) -> str:
    """Remove comments, styles and scripts, but keep their line ends so that line numbers hold."""
    parts, at = list[str](), 0
    for opening in OPENING.finditer(text):
        if opening.start() >= at and (end := find_comment_end(text, opening.start())):
            parts += text[at : opening.start()], "\n" * text.count("\n", opening.start(), end)
            at = end
    return "".join(parts) + text[at:]
