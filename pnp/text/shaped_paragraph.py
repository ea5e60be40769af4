"""Shape a paragraph once at full size, ready to be wrapped to any width."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from pnp.assets.art import Icon
from pnp.text.breaks import find_word_breaks, may_break
from pnp.text.direction import RIGHT_TO_LEFT, embedding_levels, is_right_to_left
from pnp.text.library import FontLibrary
from pnp.text.model import Paragraph, Span
from pnp.text.shaping import Chunk, Shaper
from pnp.text.unicode import CURSIVE_SCRIPTS, ICON_PLACEHOLDER, clean_text, guess_language

# A word and its spaces; punctuation that French sets off with a space stays with its word.
_TOKEN = re.compile(r"(?:« +)?[^ ]+(?: +[!?:;»%](?!\w)[^ ]*)* *| +")


class HardLine(NamedTuple):
    """The text between two newlines. `size` gives it a height even when it is empty."""

    chunks: list[Chunk]
    size: float
    rtl: bool
    bidirectional: bool  # whether its runs need putting in order


class ShapedParagraph(NamedTuple):
    """A paragraph as chunks, with the cap height that places a line for each size of its type."""

    paragraph: Paragraph
    hard_lines: list[HardLine]
    cap_heights: dict[float, float]


def shape_paragraph(paragraph: Paragraph, library: FontLibrary) -> ShapedParagraph:
    whole = _plain_text(paragraph.spans, "*")
    lines: Iterable[Sequence[Span]]
    if whole.isascii() and whole.isprintable():
        lines, bidirectional = [paragraph.spans] if whole else [], False
    else:
        lines = _split_at_newlines(paragraph.spans, guess_language(whole, library.usual_language))
        bidirectional = bool(RIGHT_TO_LEFT.search(whole))
    shaped = ShapedParagraph(paragraph, [], {})
    for spans in lines:
        parts: Iterable[tuple[Span, int]] = [(span, 0) for span in spans]
        rtl = False
        if bidirectional:
            text, language = _plain_text(spans, ICON_PLACEHOLDER), spans[0].style.language
            rtl = is_right_to_left(text, language, otherwise=is_right_to_left(whole, language))
            parts = _split_by_level(spans, iter(embedding_levels(text, rtl)))
        chunks: list[Chunk] = []
        for (content, style, link), level in parts:
            shaper = library.shaper(style, link, level)
            shaped.cap_heights.setdefault(shaper.size, shaper.font.cap_height * shaper.size)
            _append_chunks(chunks, content, shaper)
        shaped.hard_lines.append(HardLine(chunks, spans[0].style.size, rtl, bidirectional))
    return shaped


def _plain_text(spans: Sequence[Span], icon: str) -> str:
    return "".join([span.content if isinstance(span.content, str) else icon for span in spans])


def _split_at_newlines(spans: Sequence[Span], language: str | None) -> Iterator[list[Span]]:
    line: list[Span] = []
    for content, style, link in spans:
        if language and not style.language:
            style = style._replace(language=language)
        if isinstance(content, Icon):
            line.append(Span(content, style, link))
            continue
        *ended, rest = clean_text(content).split("\n")
        for text in ended:
            yield [*line, Span(text, style, link)]
            line = []
        if rest:
            line.append(Span(rest, style, link))
    if line:
        yield line


def _split_by_level(spans: Sequence[Span], levels: Iterator[int]) -> Iterator[tuple[Span, int]]:
    for span in spans:
        if isinstance(span.content, Icon):
            yield span, next(levels)
        elif not span.content:
            yield span, 0
        else:
            for level, group in groupby(zip(span.content, levels, strict=False), itemgetter(1)):
                yield span._replace(content="".join(letter for letter, _ in group)), level


def _append_chunks(chunks: list[Chunk], content: str | Icon, shaper: Shaper) -> None:
    start = len(chunks)
    if isinstance(content, str):
        known = shaper.shaped_tokens
        for token in _TOKEN.findall(content):
            chunks += known.get(token) or shaper.shape_token(token)
    else:
        chunks.append(shaper.shape_icon(content))
    if 0 < start < len(chunks):
        before, after = chunks[start - 1], chunks[start]
        is_word_end = len(before.text) in find_word_breaks(before.text + after.text)
        if not (is_word_end or may_break(before.text[-3:], after.text[:3])):
            chunks[start - 1 : start + 1] = [_join_chunks(before, after)]


def _join_chunks(before: Chunk, after: Chunk) -> Chunk:
    last, first = before.runs[-1], after.runs[0]
    if last.script == first.script in CURSIVE_SCRIPTS and not (last.missing or first.missing):
        # A change of style inside an Arabic word must not part its letters.
        lead = before.text[: -len(last.text)][-5:]
        last = last.shaper.shape(last.text, last.font, last.script, "", (lead, first.text[:5]))
        first = first.shaper.shape(first.text, first.font, first.script, "", (before.text[-5:], ""))
    return Chunk((*before.runs[:-1], last, first, *after.runs[1:]))
