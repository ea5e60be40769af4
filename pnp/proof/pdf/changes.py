"""Compare a PDF with an earlier version, in its words and in the look of its pages."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from PIL import Image, ImageChops, ImageDraw
from rapidfuzz.distance import Levenshtein

from pnp.geometry import Box
from pnp.proof.pdf.model import PageFault, PdfWord, ReadPage, box_round, text_of

_MAX_QUOTED = 120
_MAX_GAP = 2  # unchanged words between two edits that are reported as one
_MIN_DIFFERENCE = 20  # of 255, in a patch's colour
_PATCH = 4  # pixels each way


def compare_versions(old: Sequence[ReadPage], new: Sequence[ReadPage]) -> Iterator[PageFault]:
    """Words are compared through the whole book, so text that only moves isn't a change."""
    before, after = _list_body_words(old), _list_body_words(new)
    numbers: dict[str, int] = {}
    keys = [
        [numbers.setdefault(re.sub("[-\xad]", "", word.text), len(numbers)) for word in words]
        for words in (before, after)
    ]
    shared = Counter[tuple[int, int]]()
    edits: list[list[int]] = []
    for step in Levenshtein.opcodes(*keys, score_hint=64):
        start, end = step.src_start, step.src_end
        new_start, new_end = step.dest_start, step.dest_end
        if step.tag == "equal":
            pairs = zip(before[start:end], after[new_start:new_end], strict=True)
            shared.update((was.page, now.page) for was, now in pairs)
        elif edits and new_start - edits[-1][3] <= _MAX_GAP:
            edits[-1][1], edits[-1][3] = end, new_end
        else:
            edits.append([start, end, new_start, new_end])
    for start, end, new_start, new_end in edits:
        beside = after[max(0, new_start - 1) :][:1] if new_start == new_end else []
        yield from _report_edit(before[start:end], after[new_start:new_end], beside)
    yield from _compare_pages(old, new, shared)


def _list_body_words(pages: Sequence[ReadPage]) -> list[PdfWord]:
    """All the words but the page numbers and running heads, which the text flows past."""

    def key(page: ReadPage, line: list[PdfWord]) -> str | None:
        return re.sub(r"\d+", "0", text_of(line)) if page.is_in_margin(line[0]) else None

    heads = Counter(head for page in pages for head in {key(page, line) for line in page.lines})
    running = {head for head, count in heads.items() if head and count > max(2, len(pages) / 3)}
    lines = (
        line for page in pages for line in page.lines if key(page, line) not in {*running, "0"}
    )
    return [word for line in lines for word in line]


def _quote(words: Sequence[PdfWord]) -> str:
    text = text_of(words)
    if len(text) <= _MAX_QUOTED:
        return f"“{text}”"
    return f"“{text[:_MAX_QUOTED].rstrip()}…” ({len(words):,} words)"


def _report_edit(
    was: Sequence[PdfWord], now: Sequence[PdfWord], beside: Sequence[PdfWord]
) -> Iterator[PageFault]:
    if was and now:
        message = f"{_quote(was)} is now {_quote(now)}"
    else:
        message = f"{_quote(was)} is gone" if was else f"{_quote(now)} is new"
    if not (now or beside):
        yield PageFault("changed-words", message, 1, None, message)
    for page, words in groupby(now or beside, lambda word: word.page):
        yield PageFault("changed-words", message, page, box_round(w.box for w in words), message)


def _pair_pages(old: int, new: int, shared: Counter[tuple[int, int]]) -> dict[int, int]:
    """Give each new page's old one: that with most of its words, or else the next in order."""
    pairs: dict[int, int] = {}
    taken = set()
    for (was, now), _ in shared.most_common():
        if now not in pairs and was not in taken:
            pairs[now] = was
            taken.add(was)
    for now in range(1, new + 1):
        was = pairs.get(now - 1, 0) + 1
        if now not in pairs and was <= old and was not in taken:
            pairs[now] = was
            taken.add(was)
    return pairs


def _compare_pages(
    old: Sequence[ReadPage], new: Sequence[ReadPage], shared: Counter[tuple[int, int]]
) -> Iterator[PageFault]:
    pairs = _pair_pages(len(old), len(new), shared)
    for page in new:
        if page.number not in pairs:
            yield PageFault("changed-picture", "this page is new", page.number, cause="new")
            continue
        was = old[pairs[page.number] - 1]
        if not (was.box.contains(page.box, 1) and page.box.contains(was.box, 1)):
            yield PageFault("changed-picture", "the page's size changed", page.number, cause="size")
        elif box := _find_difference(was, page):
            message = "the pictures or the layout changed here"
            yield PageFault("changed-picture", message, page.number, box)
    for number in sorted(set(range(1, len(old) + 1)) - set(pairs.values())):
        message = f"page {number} of the old version is gone"
        yield PageFault("changed-picture", message, min(number, len(new)), cause=number)


def _find_difference(old: ReadPage, new: ReadPage) -> Box | None:
    """The box round all that looks different, apart from words that are reported as words."""
    if old.picture == new.picture:
        return None
    before, after = (Image.open(io.BytesIO(page.picture)) for page in (old, new))
    difference = ImageChops.difference(before.resize(after.size), after)
    scale = after.width / new.box.width
    if text_of(old.words) != text_of(new.words):
        for word in (*old.words, *new.words):
            box = word.box.grow(2)
            area = (
                box if "\xad" not in word.text else new.box._replace(y=box.y, height=3 * word.size)
            )
            corners = [edge * scale for edge in (area.x, area.y, area.right, area.bottom)]
            ImageDraw.Draw(difference).rectangle(corners, "black")
    rows, columns = np.nonzero(np.asarray(difference.reduce(_PATCH)).max(axis=2) > _MIN_DIFFERENCE)
    if len(rows) < 2:
        return None
    edges = columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1
    return Box(*(float(edge) * _PATCH / scale for edge in edges))
