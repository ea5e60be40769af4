"""Parse the markup of card text: `**bold**`, `*italic*` and `{icon}`."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from pnp.values import BOLD_OFF, BOLD_ON, ITALIC_OFF, ITALIC_ON

_SWITCHES = BOLD_ON + BOLD_OFF + ITALIC_ON + ITALIC_OFF
_HAS_MARKUP = re.compile(f"[*{{{_SWITCHES}]")
_NAME = rf"[^\s{{}}*{_SWITCHES}]"
_TOKEN = re.compile(rf"(\\[*{{]|\*+|\{{{_NAME}(?:(?: ?{_NAME}){{0,79}})\}}|[\n{_SWITCHES}])")


class MarkupSpan(NamedTuple):
    """Text in one style; for an icon, `text` is the name between the braces."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False


@dataclass(slots=True)
class _AsteriskRun:
    """A row of asterisks: how many still print, and how the rest change the emphasis."""

    count: int
    line: int
    bold: int = 0
    italic: int = 0


def parse_markup(text: str) -> list[MarkupSpan]:
    """Split text into styled spans. What isn't well-formed markup prints as typed."""
    if not _HAS_MARKUP.search(text):
        return [MarkupSpan(text)] if text else []
    tokens = _TOKEN.split(text)  # plain text at even places, markup at odd ones
    stars = _pair_asterisks(tokens) if "*" in text else {}
    groups: list[tuple[list[str], bool, bool, bool]] = []
    bold = italic = 0
    switched_bold = switched_italic = False

    def add(content: str, icon: bool = False) -> None:
        style = (bold > 0 or switched_bold, italic > 0 or switched_italic, icon)
        if groups and not icon and groups[-1][1:] == style:
            groups[-1][0].append(content)
        elif content:
            groups.append(([content], *style))

    for place, token in enumerate(tokens):
        if place % 2 == 0 or token == "\n":
            add(token)
        elif row := stars.get(place):
            bold, italic = bold + min(row.bold, 0), italic + min(row.italic, 0)
            add("*" * row.count)
            bold, italic = bold + max(row.bold, 0), italic + max(row.italic, 0)
        elif token in (BOLD_ON, BOLD_OFF):
            switched_bold = token == BOLD_ON
        elif token in (ITALIC_ON, ITALIC_OFF):
            switched_italic = token == ITALIC_ON
        elif token[0] == "{":
            add(token[1:-1], icon=True)
        else:
            add(token[1])
    return [MarkupSpan("".join(parts), *style) for parts, *style in groups]


def _pair_asterisks(tokens: list[str]) -> dict[int, _AsteriskRun]:
    rows: dict[int, _AsteriskRun] = {}
    waiting: list[_AsteriskRun] = []
    line = 0
    for place in range(1, len(tokens), 2):
        token = tokens[place]
        line += token == "\n"
        if token[0] != "*":
            continue
        row = rows[place] = _AsteriskRun(len(token), line)
        before = (tokens[place - 1] or (tokens[place - 2] if place > 1 else " "))[-1]
        after = (tokens[place + 1] or "".join(tokens[place + 2 : place + 3]) or " ")[0]
        if row.count > 3 or (row.count == 1 and _is_arithmetic(before, after)):
            continue
        # Inside bold, the star in `**a*b*c**` opens italics and leaves the bold alone.
        nested = waiting and waiting[-1].count + row.count == 3 and after.isalnum()
        # The star in `Score 3*` points to a footnote, and closes nothing from an earlier line.
        footnote = row.count == 1 and before.isdigit() and waiting and waiting[-1].line < line
        if not before.isspace() and not nested and not footnote:
            _close_emphasis(row, waiting)
        if row.count and not after.isspace() and not (row.count == 1 and _is_stat(before, after)):
            waiting.append(row)
    return rows


def _close_emphasis(row: _AsteriskRun, waiting: list[_AsteriskRun]) -> None:
    while row.count and waiting:
        opener = waiting[-1]
        if row.count == 2 and opener.count == 1 and len(waiting) > 1 and waiting[-2].count == 2:
            waiting.pop()
            continue
        used = min(row.count, opener.count, 2)
        for stars, change in (opener, 1), (row, -1):
            stars.count -= used
            stars.bold += change * (used == 2)
            stars.italic += change * (used == 1)
        if not opener.count:
            waiting.pop()


def _is_arithmetic(before: str, after: str) -> bool:
    """Whether the asterisk multiplies, as in `2*3` or `X*2`."""
    return before.isascii() and before.isalnum() and after.isdigit()


def _is_stat(before: str, after: str) -> bool:
    """Whether the asterisk stands for a number or marks one, as in `*/*`, `1+*, ` or `5*X`."""
    return after in "/),;:" or before.isdigit()
