"""Saddle stitch: pages two to a side, in the order that a folded stack of sheets reads."""

from collections.abc import Iterator, Sequence

from pnp.faces import Face, Item
from pnp.findings import Finding, job_error, make_finding, option_error, plural
from pnp.geometry import IDENTITY, Box, rectangle, rotation
from pnp.languages.messages import ENGLISH, Messages
from pnp.paint.document import Document, Page
from pnp.press import marks
from pnp.press.labels import Footer
from pnp.press.paper import (
    DEFAULT_MARGIN,
    Flip,
    landscape,
    paper_name,
    portrait,
    printable_area,
    transform_items,
    turns_like_a_book,
)
from pnp.text.library import FontLibrary
from pnp.units import MM, Size, format_mm

MAX_CREEP = 1 * MM
_OVERHANG = 0.6 * MM  # A sizes are rounded to whole millimetres, so halves aren't quite halves
_MAX_SHEETS = 16  # that a desk stapler and a fold by hand can take
_FOLD_MARK = 5 * MM


def impose_booklet(
    pages: Sequence[Face],
    paper: Size,
    *,
    flip: Flip = "short",
    creep: float = 0,
    back_cover: bool = False,
    title: str,
    fonts: FontLibrary,
    messages: Messages = ENGLISH,
) -> tuple[Document, tuple[Finding, ...]]:
    """Impose pages as a folded booklet. `creep` is the paper's thickness.

    With a `back_cover`, blank pages go before the last one.
    """
    if not pages:
        raise job_error("nothing-to-print", "the book has no pages; write something in it")
    if not 0 <= creep <= MAX_CREEP:
        raise option_error(
            f"--creep is {format_mm(creep)} mm; give the thickness of one sheet, from 0 to "
            f"{format_mm(MAX_CREEP)} mm (office paper is 0.1)"
        )
    size = Size(max(page.size.width for page in pages), max(page.size.height for page in pages))
    sheet = max(landscape(paper), portrait(paper), key=lambda sheet: _fit_scale(size, sheet))
    scale = _fit_scale(size, sheet)
    end = len(pages) - (back_cover and len(pages) > 1)
    leaves = [*pages[:end], *[None] * (-len(pages) % 4), *pages[end:]]
    spread = Box(0, 0, 2 * size.width * scale, size.height * scale)
    spread = spread.move((sheet.width - spread.width) / 2, (sheet.height - spread.height) / 2)
    trim, fold = _trim_marks(spread, sheet), _fold_marks(spread, sheet)
    inside = IDENTITY if turns_like_a_book(sheet, flip) else rotation(180, spread.center)
    footer, band = Footer(title, fonts, messages), Footer.band_at_foot(printable_area(sheet))
    sides = []
    for side in range(len(leaves) // 2):
        low, high = leaves[side], leaves[-1 - side]
        left, right = (low, high) if side % 2 else (high, low)
        items = [*_place_spread(left, right, sheet, scale, creep * (side // 2)), *trim]
        items += fold if side else ()  # the cover stays clean
        if band.y > spread.bottom + _FOLD_MARK and not side % 2:  # on paper that is trimmed off
            items += footer.draw(
                band, _footer_words(side // 2 + 1, len(leaves) // 4, flip, messages)
            )
        turn = inside if side % 2 else IDENTITY
        sides.append(Page(Face(sheet, transform_items(items, turn))))
    findings = _booklet_findings(size, scale, paper, flip, len(leaves) // 4, bool(trim))
    return Document(title, tuple(sides), duplex=flip), tuple(findings)


def _footer_words(number: int, total: int, flip: Flip, messages: Messages) -> str:
    text = messages.text
    edge = text("flip on the long edge") if flip == "long" else text("flip on the short edge")
    return "  ·  ".join((text("sheet {number} of {total}", number=number, total=total), edge))


def _fit_scale(page: Size, sheet: Size) -> float:
    if page.width <= sheet.width / 2 + _OVERHANG and page.height <= sheet.height + _OVERHANG:
        return 1
    return min(sheet.width / 2 / page.width, sheet.height / page.height)


def _place_spread(
    left: Face | None, right: Face | None, sheet: Size, scale: float, creep: float
) -> Iterator[Item]:
    """Two pages that meet at the fold, each pushed `creep` into it and cut off there."""
    fold = sheet.width / 2
    for face, start in (left, 0), (right, fold):
        if face:
            width, height = face.size.width * scale, face.size.height * scale
            x = fold - creep if start else fold - width + creep
            box = Box(x, (sheet.height - height) / 2, width, height)
            yield Item(face, box, clips=(rectangle(Box(start, 0, fold, sheet.height)),))


def _fold_marks(spread: Box, sheet: Size) -> tuple[Item, ...]:
    """Mark the fold outside the pages, or else as near the edge as will print."""
    x, top = sheet.width / 2, max(DEFAULT_MARGIN, spread.y - _FOLD_MARK)
    ends = (((x, y), (x, y + _FOLD_MARK)) for y in (top, sheet.height - top - _FOLD_MARK))
    return marks.draw_with_halo(marks.line_segments(ends), marks.FOLD_STROKE)


def _trim_marks(spread: Box, sheet: Size) -> tuple[Item, ...]:
    """Marks for each edge of the pages that falls well short of the paper's."""
    near = spread.overlap(printable_area(sheet, DEFAULT_MARGIN + marks.CROP_LENGTH)) or spread
    xs = (spread.x, spread.right) if spread.x >= DEFAULT_MARGIN else ()
    ys = (spread.y, spread.bottom) if spread.y >= DEFAULT_MARGIN else ()
    far = near.grow(marks.CROP_LENGTH)
    ends = [((x, a), (x, b)) for x in xs for a, b in ((far.y, near.y), (near.bottom, far.bottom))]
    ends += [((a, y), (b, y)) for y in ys for a, b in ((far.x, near.x), (near.right, far.right))]
    return marks.draw_with_halo(marks.line_segments(ends))


def _booklet_findings(
    size: Size, scale: float, paper: Size, flip: Flip, sheets: int, trimmed: bool
) -> Iterator[Finding]:
    name = paper_name(paper)
    if scale < 1:
        yield make_finding(
            "booklet-scaled",
            f"pages of {size} don't fit on half a sheet of {name}, so they are shrunk to "
            f"{min(scale, 0.99):.0%}; make the pages half the paper, or use a larger --paper",
        )
    if sheets > _MAX_SHEETS:
        yield make_finding(
            "booklet-thick",
            f"{sheets} sheets are hard to fold and staple as one booklet; use thin paper and "
            "--creep, or print the reading copy and bind that",
        )
    yield make_finding(
        "how-to-print",
        f"print {plural(sheets, 'sheet')} of {name} on both sides at actual size, flipping on the "
        f"{flip} edge, with the printer's own booklet setting off; stack them with the cover at "
        "the bottom, face down, then fold on the dashes and staple in the fold"
        + ("; trim at the solid marks" if trimmed else ""),
    )
