"""The checks on how a page is painted: its fonts, pictures, lines and colours."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pnp.geometry import Box, Matrix
from pnp.proof.pdf.inks import measure_picture_ink
from pnp.proof.pdf.marks import PageMark
from pnp.proof.pdf.model import PageFault, ReadPage, box_round
from pnp.proof.pdf.purposes import Purpose
from pnp.units import MM

_MIN_PIXELS = 16  # a narrower picture is a dot or a ramp of colour
_PPI_SLACK = 0.97
_INK_SLACK = 2  # percent, for rounding
_SMALL_TEXT = 12  # points
_FROM_TOP = Matrix(1, 0, 0, -1, 0, 1)  # a picture's rows run down its unit square
_NOUNS = {"text": "text", "group": "a group"}


@dataclass
class MarkChecker:
    """Checks one file's marks, measuring each picture once. PDF/X-4 allows a press more."""

    purpose: Purpose
    is_x4: bool
    _inks: dict[object, tuple[float, Box] | None] = field(default_factory=dict)

    def check(self, page: ReadPage, marks: Sequence[PageMark]) -> Iterator[PageFault]:
        printed = page.trim.grow(self.purpose.bleed)
        for index, mark in enumerate(marks):
            found = [*_check_font(mark, page.number)]
            if mark.box.overlap(page.trim) and not _is_gradient_step(marks, index):
                found += self._check_detail(mark, page.number)
            if self.purpose.max_ink and mark.box.overlap(printed.grow(-0.5)):
                found += self._check_color(mark, page.number)
                found += self._check_ink(mark, page.number)
            box = _find_text(page, mark) if found and mark.kind == "text" else mark.box
            yield from (fault._replace(box=fault.box or box) for fault in found)

    def _check_detail(self, mark: PageMark, page: int) -> Iterator[PageFault]:
        least = self.purpose.min_line_width
        is_rule = mark.kind == "shape" and max(mark.box[2:]) > 10 * MM
        width = mark.size if mark.kind == "line" or is_rule else least
        if width < least - 0.005 and mark.paint.model != "spot":  # a die line isn't printed
            message = f"a line is {width:.2g} pt wide, and may vanish; make it {least:g} pt or more"
            yield PageFault("hairline", message, page, score=width)
        if mark.kind != "picture":
            return
        across, down = int(mark.source.Width), int(mark.source.Height)
        a, b, c, d, _, _ = mark.matrix
        ppi = 72 * min(across / math.hypot(a, b), down / math.hypot(c, d))
        if min(across, down) >= _MIN_PIXELS and ppi < self.purpose.min_ppi * _PPI_SLACK:
            message = (
                f"a picture of {across} × {down} pixels prints at {ppi:.0f} ppi, and the least is "
                f"{self.purpose.min_ppi:g}; use a larger one, or export without reducing pictures"
            )
            yield PageFault("low-resolution", message, page, None, (across, down), ppi)

    def _check_color(self, mark: PageMark, page: int) -> Iterator[PageFault]:
        what = _NOUNS.get(mark.kind, f"a {mark.kind}")
        is_modern = self.is_x4 and self.purpose.name == "press"
        if mark.paint.model == "rgb" or (mark.paint.model == "tagged rgb" and not is_modern):
            message = f"{what} is in RGB, which a press must convert; export the PDF in CMYK"
            yield PageFault("rgb-color", message, page)
        if mark.is_transparent and not is_modern:
            standard = "PDF/X-4 or PDF/X-1a" if self.purpose.name == "press" else "PDF/X-1a"
            message = f"{what} uses transparency, which may print wrongly; export as {standard}"
            yield PageFault("transparency", message, page)
        inks = mark.paint.inks
        is_dark = len(inks) == 4 and min(inks) > 0.02 and sum(inks) > 1.5
        if mark.kind == "text" and mark.size < _SMALL_TEXT and is_dark:
            message = (
                f"text of {mark.size:.3g} pt is in all four inks, and blurs if the plates shift; "
                "set it in black ink alone"
            )
            yield PageFault("four-ink-text", message, page, score=mark.size)

    def _check_ink(self, mark: PageMark, page: int) -> Iterator[PageFault]:
        limit, box = self.purpose.max_ink, None
        what, peak = _NOUNS.get(mark.kind, f"a {mark.kind}"), 100 * sum(mark.paint.inks)
        if mark.paint.model == "cmyk" and not mark.paint.values and mark.kind != "text":
            if not (measured := self._measure(mark) if mark.kind == "picture" else None):
                message = f"the ink in {what} couldn't be measured; check it in your own program"
                yield PageFault("ink-unchecked", message, page)
                return
            peak, box = measured[0], _FROM_TOP.then(mark.matrix).box(measured[1]).overlap(mark.box)
            if not box:  # the heavy part is cropped away
                return
        if peak > limit + _INK_SLACK:
            message = (
                f"{what} takes {peak:.0f}% ink, and the most is {limit:g}%; "
                "lighten it, or convert it with the printer's colour profile"
            )
            yield PageFault("ink-limit", message, page, box, score=-peak)

    def _measure(self, mark: PageMark) -> tuple[float, Box] | None:
        if (key := mark.source.objgen) not in self._inks:
            limit = self.purpose.max_ink + _INK_SLACK
            self._inks[key] = measure_picture_ink(mark.source, mark.paint, limit)
        return self._inks[key]


def _is_gradient_step(marks: Sequence[PageMark], index: int) -> bool:
    """Whether a thin shape lies along another, as when a program draws a gradient in strips."""
    mark = marks[index]
    if mark.kind != "shape" or mark.size > 1:
        return False
    others = (*marks[max(0, index - 1) : index], *marks[index + 1 : index + 2])
    return any(each.kind == "shape" and mark.box.grow(0.5).contains(each.box) for each in others)


def _check_font(mark: PageMark, page: int) -> Iterator[PageFault]:
    if mark.kind == "text" and mark.source is not None and not _is_embedded(mark.source):
        written = mark.source.get("/BaseFont")
        name = "" if written is None else written.unparse().decode("latin-1").replace("#20", " ")
        name = re.sub(r"^/([A-Z]{6}\+)?", "", name) or "with no name"
        message = f"the font {name} isn't in the file, so another may stand in; embed all fonts"
        yield PageFault("unembedded-font", message, page, cause=name)


def _is_embedded(font: Any) -> bool:
    if font.get("/Subtype") == "/Type3":
        return True
    described = font.get("/DescendantFonts", [font])[0].get("/FontDescriptor", {})
    return any(key in described for key in ("/FontFile", "/FontFile2", "/FontFile3"))


def _find_text(page: ReadPage, mark: PageMark) -> Box:
    """The words from where a piece of text starts to the end of their line."""
    for line in page.lines:
        for index, word in enumerate(line):
            if abs(word.box.y - mark.box.y) > 3 * mark.size:
                break
            if word.box.overlap(mark.box):
                return box_round(each.box for each in line[index:])
    return mark.box
