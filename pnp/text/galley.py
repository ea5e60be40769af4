"""A paragraph shaped once at full size, ready to be broken to any width."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pnp.assets.art import Icon
from pnp.text.breaks import may_break
from pnp.text.characters import CURSIVE, OBJECT, clean, guess_language
from pnp.text.direction import RIGHT_TO_LEFT, embedding_levels, reads_leftward
from pnp.text.library import FontLibrary
from pnp.text.model import Paragraph, Span
from pnp.text.pieces import Chunk, Pen, pen_for

# A word and its spaces; punctuation that French sets off with a space stays with its word.
_TOKEN = re.compile(r"(?:« +)?[^ ]+(?: +[!?:;»%](?!\w)[^ ]*)* *| +")


class Passage(NamedTuple):
    """The text between two newlines. `size` gives it a height even when it is empty."""

    chunks: list[Chunk]
    size: float
    rtl: bool = False
    mixed: bool = False  # whether its pieces need putting in order


class Galley(NamedTuple):
    """`caps` is the cap height that places a line, for each size of type in the paragraph."""

    paragraph: Paragraph
    passages: list[Passage]
    caps: dict[float, float]


def compose(paragraph: Paragraph, library: FontLibrary) -> Galley:
    whole = "".join([s.content if isinstance(s.content, str) else "*" for s in paragraph.spans])
    caps: dict[float, float] = {}
    if whole.isascii() and whole.isprintable():
        passages = [_passage(paragraph.spans, library, caps)] if whole else []
        return Galley(paragraph, passages, caps)
    passages = []
    bidirectional = RIGHT_TO_LEFT.search(whole)
    for spans in _hard_lines(paragraph.spans, guess_language(whole)):
        if bidirectional:
            language = spans[0].style.language
            text = "".join(s.content if isinstance(s.content, str) else OBJECT for s in spans)
            rtl = reads_leftward(text, language, otherwise=reads_leftward(whole, language))
            passages.append(_mixed_passage(spans, text, rtl, library, caps))
        else:
            passages.append(_passage(spans, library, caps))
    return Galley(paragraph, passages, caps)


def _hard_lines(spans: Sequence[Span], language: str | None) -> Iterator[list[Span]]:
    line: list[Span] = []
    for content, style, link in spans:
        if language and not style.language:
            style = style._replace(language=language)
        if isinstance(content, Icon):
            line.append(Span(content, style, link))
            continue
        *ended, rest = clean(content).split("\n")
        for text in ended:
            yield [*line, Span(text, style, link)]
            line = []
        if rest:
            line.append(Span(rest, style, link))
    if line:
        yield line


def _passage(spans: Sequence[Span], library: FontLibrary, caps: dict[float, float]) -> Passage:
    chunks: list[Chunk] = []
    for content, style, link in spans:
        _write(chunks, content, pen_for(library, style, link), caps)
    return Passage(chunks, spans[0].style.size)


def _mixed_passage(
    spans: Sequence[Span], text: str, rtl: bool, library: FontLibrary, caps: dict[float, float]
) -> Passage:
    levels = iter(embedding_levels(text, rtl))
    chunks: list[Chunk] = []
    for content, style, link in spans:
        if isinstance(content, Icon):
            _write(chunks, content, pen_for(library, style, link, next(levels)), caps)
        elif not content:
            _write(chunks, content, pen_for(library, style, link), caps)
        else:
            for level, group in groupby(zip(content, levels, strict=False), lambda pair: pair[1]):
                stretch = "".join(character for character, _ in group)
                _write(chunks, stretch, pen_for(library, style, link, level), caps)
    return Passage(chunks, spans[0].style.size, rtl, mixed=True)


def _write(chunks: list[Chunk], content: str | Icon, pen: Pen, caps: dict[float, float]) -> None:
    size = pen.size
    if size not in caps:
        caps[size] = pen.font.cap_height * size
    seam = len(chunks)
    if isinstance(content, str):
        written = pen.written
        for token in _TOKEN.findall(content):
            chunks += written.get(token) or pen.write(token)
    else:
        chunks.append(pen.icon(content))
    if 0 < seam < len(chunks):
        before, after = chunks[seam - 1], chunks[seam]
        if not may_break(before.text[-3:], after.text[:3]):
            chunks[seam - 1 : seam + 1] = [_join(before, after)]


def _join(before: Chunk, after: Chunk) -> Chunk:
    last, first = before.pieces[-1], after.pieces[0]
    if last.script == first.script in CURSIVE and not (last.missing or first.missing):
        # A change of style inside an Arabic word must not part its letters.
        lead = before.text[: -len(last.text)][-5:]
        last = last.pen.shape(last.text, last.font, last.script, "", (lead, first.text[:5]))
        first = first.pen.shape(first.text, first.font, first.script, "", (before.text[-5:], ""))
    return Chunk((*before.pieces[:-1], last, first, *after.pieces[1:]))
