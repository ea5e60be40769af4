"""Measuring how far a printer puts backs from their fronts, and moving them to make up for it.

The front of the test sheet has three scales and its back a line behind each. The scales share no
number, so the readings need no signs and no order.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.colors import BLACK
from pnp.faces import Face, Item, Shape
from pnp.findings import job_error, join_words
from pnp.geometry import Box, Matrix, Point, polyline, rotation, translation
from pnp.paint.document import Document, Page
from pnp.press.labels import LABEL_COLOR, Footer, draw_label
from pnp.press.marks import draw_outline, line_segments
from pnp.press.options import Calibration
from pnp.press.paper import A4, Flip, front_to_back, paper_name, portrait, printable_area
from pnp.text.library import FontLibrary
from pnp.text.model import Style
from pnp.units import MM, PAPERS, Size

_REACH = 10  # millimetres each way from a scale's middle


class CalibrationScale(NamedTuple):
    """One of the three scales on the test sheet."""

    middle: int  # what it reads on a perfect printer
    at: Point
    horizontal: bool

    @property
    def matrix(self) -> Matrix:
        """From millimetres along the scale and across it, to the page."""
        return Matrix(MM, 0, 0, MM, *self.at) if self.horizontal else Matrix(0, MM, MM, 0, *self.at)


def scales(paper: Size) -> tuple[CalibrationScale, CalibrationScale, CalibrationScale]:
    """The three scales: off the centre lines, so that with the wrong flip no line meets one."""
    width, height = portrait(paper)
    x = width / 2 + 25 * MM
    return (
        CalibrationScale(20, (x, 25 * MM), horizontal=True),
        CalibrationScale(50, (width / 2, height / 2 + 40 * MM), horizontal=False),
        CalibrationScale(80, (x, height - 28 * MM), horizontal=True),
    )


def from_readings(readings: Sequence[float], paper: Size = A4, flip: Flip = "long") -> Calibration:
    """The calibration for the three numbers read off the test sheet, in any order."""
    paper = _require_large_paper(paper)
    top, _, foot = three = scales(paper)
    offsets = [(seen - s.middle) * MM for seen, s in zip(sorted(readings), three, strict=False)]
    if len(readings) != 3 or not all(abs(offset) <= _REACH * MM for offset in offsets):
        ranges = join_words(f"{s.middle - _REACH} to {s.middle + _REACH}" for s in three)
        message = f"give one number from each scale of the test sheet: {ranges}, like 21 49.5 80"
        raise job_error("bad-reading", message)
    middle = Box(0, 0, *paper).center
    slope = (offsets[0] - offsets[2]) / (foot.at[1] - top.at[1])
    across, down = (offsets[0] + offsets[2]) / 2, offsets[1]
    across += slope * ((top.at[1] + foot.at[1]) / 2 - middle[1])
    # Seen from the front, this takes the backs from where they land to where they belong.
    skew = math.degrees(math.atan(slope))
    undo = translation(-across, -down).then(rotation(-skew, middle))
    x, y = undo.then(front_to_back(paper, flip)).point(*middle)
    return Calibration(x - middle[0], y - middle[1], skew, paper, flip)


def _require_large_paper(paper: Size) -> Size:
    paper, least = portrait(paper), PAPERS["half-letter"].width
    if paper.width < least or paper.height < 200 * MM:
        message = f"the test sheet doesn't fit on {paper_name(paper)}; use --paper a5 or larger"
        raise job_error("too-large-for-paper", message)
    return paper


def draw_calibration_sheet(paper: Size, flip: Flip, fonts: FontLibrary) -> Document:
    """Draw both sides of the test sheet."""
    paper = _require_large_paper(paper)
    footer = Footer("Printer test sheet", fonts)
    band = footer.band_at_foot(printable_area(paper, 8 * MM))
    front = [item for scale in scales(paper) for item in _draw_scale(scale, fonts)]
    front += _draw_instructions(paper, flip, fonts)
    behind = front_to_back(paper, flip)
    back = [item for scale in scales(paper) for item in _draw_pointer(scale, behind)]
    sides = (front, "front"), (back, "back: read it from the other side")
    pages = tuple(Page(Face(paper, (*items, *footer.draw(band, words)))) for items, words in sides)
    return Document("Printer test sheet", pages, duplex=flip)


def _draw_scale(scale: CalibrationScale, fonts: FontLibrary) -> Iterator[Item]:
    steps = range(-_REACH, _REACH + 1)
    ticks = line_segments(((step, 0), (step, -2.5 if step % 5 else -4.5)) for step in steps)
    yield from draw_outline(scale.matrix.outline(ticks), Stroke(BLACK, 0.35))
    for step in steps[::5]:
        x, y = scale.matrix.point(step, -7)
        box = Box(x - 3 * MM, y - 2 * MM, 6 * MM, 4 * MM)
        yield draw_label(str(scale.middle + step), box, fonts, Style(size=8, weight=700), "center")


def _draw_pointer(scale: CalibrationScale, behind: Matrix) -> Iterator[Item]:
    """A line that meets the ticks, with a wedge that is easy to find through card."""
    matrix = scale.matrix.then(behind)
    yield from draw_outline(matrix.outline(line_segments([((0, -4), (0, 12))])), Stroke(BLACK, 0.8))
    wedge = matrix.outline(polyline([(0, 3), (2.5, 14), (-2.5, 14)], closed=True))
    yield Item(Shape(wedge, BLACK), matrix.box(Box(-2.5, 3, 5, 11)))


def _draw_instructions(paper: Size, flip: Flip, fonts: FontLibrary) -> Iterator[Item]:
    name = paper_name(paper).lower().replace(" ", "")
    flags = "" if paper == A4 else f" --paper {name}"
    flags += "" if flip == "long" else " --flip short"
    steps = (
        f"1. Print this on both sides at actual size, flipping on the {flip} edge, just as you "
        "will print your cards.\n"
        "2. Hold it up to a light with this side towards you. An arrow shows through at each of "
        "the three scales.\n"
        "3. Read the number where each arrow’s line crosses its scale. Each tick counts 1, and "
        "halves are fine.\n"
        "4. Type your three numbers in place of these, with a name for the printer:"
    )
    command = f"pnp calibrate --printer home --reading 20 50 80{flags}"
    after = (
        "Then add --printer home whenever you print sheets with backs.\n"
        f"No arrows at the scales? The printer didn’t flip on the {flip} edge. Change that in its "
        "print dialogue and print this again."
    )
    width = min(paper.width - 30 * MM, 140 * MM)
    x, y = (paper.width - width) / 2, paper.height / 2 - 62 * MM
    body = Style(size=10.5, color=LABEL_COLOR)
    for text, height, style in (
        ("Line up your printer’s backs", 10 * MM, Style(size=20, weight=700)),
        (steps, 42 * MM, body),
        (command, 4 * MM, Style(size=11, weight=700)),  # too low for a second line
        (after, 18 * MM, body),
    ):
        yield draw_label(text, Box(x, y, width, height), fonts, style, valign="top")
        y += height + 2 * MM
