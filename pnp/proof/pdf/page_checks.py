"""The checks on a PDF's pages as paper: type size, margins, bleed, sizes and the page count."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from PIL import Image

from pnp.findings import Severity, join_words, plural
from pnp.geometry import Box
from pnp.proof.model import quote_excerpt
from pnp.proof.pdf.model import PageFault, ReadPage, box_round, text_of
from pnp.proof.pdf.purposes import Purpose
from pnp.units import MM

PAPER_WHITE = 245  # a pixel with every channel above this is bare paper
_BOOK_SIDES = (95 * MM, 310 * MM)  # the shorter side of what a press would bind
_BOOK_WORDS = 25  # on a page, on average
_SLACK = 0.15 * MM
_FULL_ZONE_SIDE = 38 * MM  # as in a game's proof, the safe zone narrows on a smaller piece


def is_book(pages: Sequence[ReadPage], purpose: Purpose) -> bool:
    """Whether the pages are to be bound. A press is also sent cards, boards and punchboards."""
    if purpose.name != "press":
        return purpose.name == "booklet"
    least, most = _BOOK_SIDES
    fits = all(least <= min(page.trim[2:]) <= most for page in pages)
    return fits and len(pages) > 2 and not all(page.has_spot_color for page in pages)


def check_pages(pages: Sequence[ReadPage], purpose: Purpose) -> Iterator[PageFault]:
    bound = is_book(pages, purpose)
    yield from _check_count(pages, purpose, bound)
    yield from _check_sizes(pages, purpose)
    for page in pages:
        yield from _check_type_size(page, purpose)
        yield from _check_margins(page, purpose, bound and 1 < page.number < len(pages))
        if page.is_blank:
            pads = bound and (page.number == 2 or page.number > max(len(pages) - 4, 2))
            severity: Severity = "note" if pads or purpose.name == "drivethru" else "warning"
            message = "this page is blank; remove it, unless it is meant to be"
            yield PageFault("blank-page", message, page.number, None, severity, 0, severity)


def _check_count(pages: Sequence[ReadPage], purpose: Purpose, bound: bool) -> Iterator[PageFault]:
    count = len(pages)
    if purpose.name == "drivethru" and count % 2:
        message = f"it has {plural(count, 'page')}, but each card needs two; give back, then front"
        yield PageFault("page-count", message, count, severity="error")
    elif bound and (short := -count % purpose.page_multiple):
        message = (
            f"it has {plural(count, 'page')}, and a folded book needs a multiple of 4; "
            f"add {plural(short, 'page')}{f' or remove {4 - short}' * (count > 4)}"
        )
        is_sure = (
            purpose.name == "booklet" or sum(len(p.words) for p in pages) > count * _BOOK_WORDS
        )
        yield PageFault("page-count", message, count, severity="warning" if is_sure else "note")


def _check_sizes(pages: Sequence[ReadPage], purpose: Purpose) -> Iterator[PageFault]:
    def measure(page: ReadPage) -> tuple[int, ...]:
        sides = [round(side / MM) for side in page.trim[2:]]
        return tuple(sorted(sides) if purpose.name == "home" else sides)  # a printer turns a page

    usual = Counter(map(measure, pages)).most_common(1)[0][0]
    for page in pages:
        size = measure(page)
        if any(abs(a - b) > 1 for a, b in zip(size, usual, strict=True)):
            message = (
                f"this page is {size[0]} × {size[1]} mm, and others are {usual[0]} × {usual[1]}; "
                "make them all one size"
            )
            yield PageFault("uneven-pages", message, page.number, cause=size)


def _check_type_size(page: ReadPage, purpose: Purpose) -> Iterator[PageFault]:
    least = purpose.min_type_size
    for line in page.lines:
        for is_small, run in groupby(line, lambda w: w.is_visible and w.size < least - 0.05):
            words = list(run)
            letters, box = sum(map(str.isalnum, text_of(words))), box_round(w.box for w in words)
            is_superscript = letters < 3 and len(words) < len(line)
            if is_small and letters and not is_superscript and box.overlap(page.trim):
                size = min(word.size for word in words)
                message = (
                    f"{quote_excerpt(text_of(words))} is {size:.1f} pt, and the least is "
                    f"{least:g} pt; make it larger"
                )
                yield PageFault("small-type", message, page.number, box, score=size)


def _check_margins(page: ReadPage, purpose: Purpose, has_fold: bool) -> Iterator[PageFault]:
    trim = page.trim
    zone = purpose.safe_zone * min(1, min(trim[2:]) / _FULL_ZONE_SIDE)
    for line in page.lines:
        if not (words := [word for word in line if word.is_visible and word.box.overlap(trim)]):
            continue
        box = box_round(word.box for word in words)
        left, right = box.x - trim.x, trim.right - box.right
        outer = min(left, right, box.y - trim.y, trim.bottom - box.bottom)
        limits = [("cut" if purpose.bleed else "paper's edge", outer, zone)]
        if has_fold:
            limits.insert(0, ("fold", left if page.number % 2 else right, purpose.fold_zone))
        for edge, gap, least in limits:
            if gap < least - _SLACK:
                where = f"is {gap / MM:.1f} mm from" if gap > 0 else "runs over"
                message = (
                    f"{quote_excerpt(text_of(words))} {where} the {edge}; "
                    f"keep text {least / MM:.2g} mm from it"
                )
                yield PageFault("outside-safe-zone", message, page.number, box, edge, gap)
                break


def check_page_bleed(page: ReadPage, image: Image.Image, purpose: Purpose) -> Iterator[PageFault]:
    """Find colour that reaches the cut and stops short of the bleed. A white edge needs none."""
    if not purpose.bleed:
        return
    darkest = np.asarray(image).min(axis=2)
    scale, trim = image.width / page.box.width, page.trim
    inside, outside = 1.5 / scale, purpose.bleed - 1.5 / scale - _SLACK
    short = {}
    for side, pixels, cut, way, start, end in (
        ("top", darkest, trim.y, -1, trim.x, trim.right),
        ("bottom", darkest, trim.bottom, 1, trim.x, trim.right),
        ("left", darkest.T, trim.x, -1, trim.y, trim.bottom),
        ("right", darkest.T, trim.right, 1, trim.y, trim.bottom),
    ):
        span = slice(int(start * scale) + 1, int(end * scale) - 1)
        near, deep, far = (
            int((cut + way * by) * scale // 1) for by in (-inside, -inside - MM, outside)
        )
        last = len(pixels) - 1
        bare = np.maximum(*(pixels[np.clip(row, 0, last), span] for row in (near, deep))) < 230
        if 0 <= far <= last:
            bare &= pixels[far, span] > 252
        if bare.sum() / scale > 3 * MM:
            first, final = (start + int(n) / scale for n in np.flatnonzero(bare)[[0, -1]])
            strip = Box(first, cut - MM, final - first, 2 * MM)
            is_level = side in ("top", "bottom")
            short[side] = strip if is_level else Box(strip.y, strip.x, strip.height, strip.width)
    message = (
        f"colour reaches the cut at the {join_words(short)}, and stops short of "
        f"{purpose.bleed / MM:.2g} mm beyond it; extend it, and export with that much bleed"
    )
    yield from (PageFault("short-bleed", message, page.number, box) for box in short.values())
    if purpose.assumed_bleed and page.bleed < purpose.bleed - _SLACK and not short:
        message = "the page has no room for bleed; make it 1/8 inch larger than the card all round"
        yield PageFault("short-bleed", message, page.number, cause="page")
