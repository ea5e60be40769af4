"""Parse the markup of card text: `**bold**`, `*italic*` and `{icon}`."""

import re
import unicodedata
from collections.abc import Reversible
from dataclasses import dataclass, field
from typing import NamedTuple

from pnp.text.unicode import EAST_ASIAN_SCRIPTS, script_of
from pnp.values import BOLD_OFF, BOLD_ON, ITALIC_OFF, ITALIC_ON

_SWITCHES = BOLD_ON + BOLD_OFF + ITALIC_ON + ITALIC_OFF
_HAS_MARKUP = re.compile(f"[*{{{_SWITCHES}]")
_SPACE = re.compile(r"\s")
_UNSPACED_SCRIPTS = {*EAST_ASIAN_SCRIPTS, "Thai", "Laoo", "Khmr", "Mymr"}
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
    word: int
    before: str
    after: str
    bold: int = 0
    italic: int = 0
    is_in_word: bool = field(init=False)  # as in `Spieler*in`
    is_inside: bool = field(init=False)  # in a word, or in a sum such as `(a+b)*{gold}`

    def __post_init__(self) -> None:
        lone, left, right = self.count == 1, _is_letter(self.before), _is_letter(self.after)
        self.is_in_word = lone and left and right
        self.is_inside = lone and (left or self.before in ")]}") and (right or self.after in "([{")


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


def _find_asterisks(tokens: list[str]) -> dict[int, _AsteriskRun]:
    rows, line, word = {}, 0, 0
    for place in range(1, len(tokens), 2):
        token = tokens[place]
        line += token == "\n"
        word += token == "\n" or bool(_SPACE.search(tokens[place - 1]))
        if token[0] == "*":
            before = (tokens[place - 1] or (tokens[place - 2] if place > 1 else " "))[-1]
            after = (tokens[place + 1] or "".join(tokens[place + 2 : place + 3]) or " ")[0]
            rows[place] = _AsteriskRun(len(token), line, word, before, after)
    return rows


def _pair_asterisks(tokens: list[str]) -> dict[int, _AsteriskRun]:
    rows = _find_asterisks(tokens)
    waiting: list[_AsteriskRun] = []
    for row, closes_later in zip(rows.values(), _closers_ahead(rows.values()), strict=True):
        before, after, lone, inside = row.before, row.after, row.count == 1, row.is_inside
        if row.count > 3 or (lone and _is_arithmetic(before, after)):
            continue
        if waiting and waiting[-1].is_in_word and waiting[-1].word != row.word:
            waiting.pop()
        opener = waiting[-1] if waiting else None
        if inside and opener and opener.count != 2:
            if not (
                opener.is_inside or closes_later or (row.is_in_word and opener.word < row.word)
            ):
                _close_emphasis(row, waiting)
            continue
        # Inside bold, the star in `**a (*b*)**` opens italics and leaves the bold alone.
        nested = opener and opener.count + row.count == 3 and (after.isalnum() or inside)
        # The star in `Score 3*` points to a footnote, and closes nothing from an earlier line.
        footnote = lone and before.isdigit() and opener and opener.line < row.line
        if not before.isspace() and not nested and not footnote:
            _close_emphasis(row, waiting)
        if row.count and not after.isspace() and not (row.count == 1 and _is_stat(before, after)):
            waiting.append(row)
    return rows


def _closers_ahead(rows: Reversible[_AsteriskRun]) -> list[bool]:
    """Say of each row whether the next lone star at a word's edge ends that word."""
    ahead, closes = [], False
    for row in reversed(rows):
        ahead.append(closes)
        if row.count == 1 and not row.is_inside:
            closes = not (row.before.isspace() or row.after.isalnum())
    return ahead[::-1]


def _is_letter(character: str) -> bool:
    """Whether it is a letter, digit or accent of a script that puts spaces between words."""
    kind = unicodedata.category(character)[0]
    return kind in "LNM" and script_of(character) not in _UNSPACED_SCRIPTS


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
