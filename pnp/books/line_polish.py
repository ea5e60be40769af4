"""Avoid poor line ends: a name split in two, or a short word left alone."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pnp.text.library import FontLibrary
from pnp.text.lines import break_lines
from pnp.text.model import Line, Paragraph, Span

_WORD = re.compile(r"([^\W\d_]+)")
_SPLIT = re.compile(r"([^\W\d_]+)[-\u00ad]$")
_BEYOND_LATIN = re.compile("[\u0370-\u1dff\u2e80-\U0010ffff]")
_MIN_LAST_LINE = 3  # em; a last line shorter than this takes a word from the one before


def break_and_polish(
    paragraph: Paragraph, width: float, fonts: FontLibrary, names: bool
) -> list[Line]:
    """Break a paragraph into lines. With `names`, capitalised words stay whole if they fit."""
    lines = list(break_lines(paragraph, width, fonts, break_words=True))
    em = paragraph.spans[0].style.size if lines else 0
    if paragraph.align != "start" or len(lines) < 2 or width < 12 * em:
        return lines
    ends = (_SPLIT.search(line.text[-40:]) for line in lines[:-1])
    splits_a_name = names and any(end and end[1][0].isupper() for end in ends)
    if splits_a_name and paragraph.hyphenate and width >= 16 * em:
        spans = tuple(part for span in paragraph.spans for part in _keep_names_whole(span))
        paragraph = replace(paragraph, spans=spans)
        lines = list(break_lines(paragraph, width, fonts, break_words=True))
    if len(lines) > 1 and (lines[-1].width < _MIN_LAST_LINE * em or _SPLIT.search(lines[-2].text)):
        tied = replace(paragraph, spans=_tie_last_words(paragraph.spans))
        again = list(break_lines(tied, width, fonts, break_words=True))
        if len(again) == len(lines) and again[-1].width < width / 2:
            return again
    return lines


def _without_hyphenation(span: Span) -> Span:
    """Turn off hyphenation for Latin text; in other scripts the language also picks shapes."""
    latin = isinstance(span.content, str) and not _BEYOND_LATIN.search(span.content)
    return span._replace(style=span.style._replace(language="und")) if latin else span


def _keep_names_whole(span: Span) -> Iterator[Span]:
    if not isinstance(span.content, str):
        yield span
        return
    at = 0
    for word in _WORD.finditer(span.content):
        if word[0][0].isupper() and 4 < len(word[0]) < 20:
            if at < word.start():
                yield span._replace(content=span.content[at : word.start()])
            yield _without_hyphenation(span._replace(content=word[0]))
            at = word.end()
    if at < len(span.content):
        yield span._replace(content=span.content[at:])


def _tie_last_words(spans: tuple[Span, ...]) -> tuple[Span, ...]:
    """Keep the last word whole, and join it to the one before if it is short."""
    for at in reversed(range(len(spans))):
        text = spans[at].content
        if isinstance(text, str) and " " in text:
            head, _, last = text.rpartition(" ")
            rest = [spans[at]._replace(content=last), *spans[at + 1 :]]
            words = [span for span in rest if span.content]
            short = sum(len(s.content) if isinstance(s.content, str) else 2 for s in words) < 8
            joint = spans[at]._replace(content=head + ("\u00a0" if short else " "))
            return (*spans[:at], joint, *map(_without_hyphenation, words))
    return spans
