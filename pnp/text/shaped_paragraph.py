"""Shape a paragraph once at full size, ready to be wrapped to any width."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pnp.assets.art import Icon
from pnp.text.breaks import may_break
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
    rtl: bool = False
    bidirectional: bool = False  # whether its runs need putting in order


class ShapedParagraph(NamedTuple):
    """A paragraph as chunks, with the cap height that places a line for each size of its type."""

    paragraph: Paragraph
    hard_lines: list[HardLine]
    cap_heights: dict[float, float]


def shape_paragraph(paragraph: Paragraph, library: FontLibrary) -> ShapedParagraph:
    whole = _plain_text(paragraph.spans, "*")
    caps: dict[float, float] = {}
    if whole.isascii() and whole.isprintable():
        hard_lines = [_shape_hard_line(paragraph.spans, library, caps)] if whole else []
        return ShapedParagraph(paragraph, hard_lines, caps)
    hard_lines = []
    bidirectional = RIGHT_TO_LEFT.search(whole)
    for spans in _split_at_newlines(paragraph.spans, guess_language(whole)):
        if bidirectional:
            language = spans[0].style.language
            text = _plain_text(spans, ICON_PLACEHOLDER)
            rtl = is_right_to_left(text, language, otherwise=is_right_to_left(whole, language))
            hard_lines.append(_shape_bidirectional_line(spans, text, rtl, library, caps))
        else:
            hard_lines.append(_shape_hard_line(spans, library, caps))
    return ShapedParagraph(paragraph, hard_lines, caps)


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


def _shape_hard_line(
    spans: Sequence[Span], library: FontLibrary, caps: dict[float, float]
) -> HardLine:
    chunks: list[Chunk] = []
    for content, style, link in spans:
        _append_chunks(chunks, content, library.shaper(style, link), caps)
    return HardLine(chunks, spans[0].style.size)


def _shape_bidirectional_line(
    spans: Sequence[Span], text: str, rtl: bool, library: FontLibrary, caps: dict[float, float]
) -> HardLine:
    levels = iter(embedding_levels(text, rtl))
    chunks: list[Chunk] = []
    for content, style, link in spans:
        if isinstance(content, Icon):
            _append_chunks(chunks, content, library.shaper(style, link, next(levels)), caps)
        elif not content:
            _append_chunks(chunks, content, library.shaper(style, link), caps)
        else:
            for level, group in groupby(zip(content, levels, strict=False), lambda pair: pair[1]):
                part = "".join(character for character, _ in group)
                _append_chunks(chunks, part, library.shaper(style, link, level), caps)
    return HardLine(chunks, spans[0].style.size, rtl, bidirectional=True)


def _append_chunks(
    chunks: list[Chunk], content: str | Icon, shaper: Shaper, caps: dict[float, float]
) -> None:
    size = shaper.size
    if size not in caps:
        caps[size] = shaper.font.cap_height * size
    start = len(chunks)
    if isinstance(content, str):
        known = shaper.shaped_tokens
        for token in _TOKEN.findall(content):
            chunks += known.get(token) or shaper.shape_token(token)
    else:
        chunks.append(shaper.shape_icon(content))
    if 0 < start < len(chunks):
        before, after = chunks[start - 1], chunks[start]
        if not may_break(before.text[-3:], after.text[:3]):
            chunks[start - 1 : start + 1] = [_join_chunks(before, after)]


def _join_chunks(before: Chunk, after: Chunk) -> Chunk:
    last, first = before.runs[-1], after.runs[0]
    if last.script == first.script in CURSIVE_SCRIPTS and not (last.missing or first.missing):
        # A change of style inside an Arabic word must not part its letters.
        lead = before.text[: -len(last.text)][-5:]
        last = last.shaper.shape(last.text, last.font, last.script, "", (lead, first.text[:5]))
        first = first.shaper.shape(first.text, first.font, first.script, "", (before.text[-5:], ""))
    return Chunk((*before.runs[:-1], last, first, *after.runs[1:]))
