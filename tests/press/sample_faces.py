"""Faces that can be told apart, and found again, in a printed PDF."""

from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from pnp.colors import Color
from pnp.faces import Face, Item, Piece, Shape
from pnp.geometry import Box, Matrix, ellipse, rectangle
from pnp.paint.pdf import render_pdf
from pnp.press.options import SheetOptions
from pnp.press.sheets import impose
from pnp.text.library import FontLibrary
from pnp.units import CARD_SIZES, MM, PAPERS, Size
from tests import readback

A4, LETTER, POKER = PAPERS["a4"], PAPERS["letter"], CARD_SIZES["poker"]
BACK = 500  # a back's number is its front's and this
CLOSE = 0.05 * MM
_TAG = 0.125  # the width of the form that carries a face's number as its height

fonts = cache(FontLibrary)


def mm(width, height):
    return Size(width * MM, height * MM)


def ink(number):
    return (number * 37 % 200, number * 91 % 200, number * 53 % 199)


def face(number, size=POKER, bleed=3 * MM, die=None):
    """Flat colour to the end of its bleed, and an empty form whose size gives its number."""
    trim = Box(0, 0, *size)
    ground = Shape(rectangle(trim.grow(bleed)), Color(*(part / 255 for part in ink(number))))
    tag = Face(Size(_TAG, number), ())
    return Face(size, (Item(ground, trim.grow(bleed)), Item(tag, tag.trim)), bleed, die)


def deck(count, size=POKER, first=1, backs=True, bleed=3 * MM, disc=False):
    die = ellipse(Box(0, 0, *size)) if disc else None
    side = partial(face, size=size, bleed=bleed, die=die)
    numbers = range(first, first + count)
    return [Piece(f"Card {n}", side(n), side(n + BACK) if backs else None) for n in numbers]


def printed(pieces, **options):
    sheets = impose(pieces, SheetOptions(**options), "Skirmish", fonts())
    return sheets, render_pdf(sheets.document)


class Found(NamedTuple):
    size: Size
    matrix: Matrix

    @property
    def trim(self):
        return self.matrix.box(Box(0, 0, *self.size))


def found(pdf):
    """For each page, the faces on it by number, measured from the PDF alone."""
    pages = []
    for forms in readback.forms(pdf):
        pages.append({})
        for form, tag in pairwise(forms):
            if tag.bbox.width == _TAG and tag.depth == form.depth + 1:
                assert round(tag.bbox.height) not in pages[-1]
                size = Size(*form.bbox.grow(form.bbox.x)[2:])
                pages[-1][round(tag.bbox.height)] = Found(size, form.matrix)
    return pages


def behind(point, page, flip):
    """The point of the other side that a pin through this one would come out at."""
    x, y = point
    axis_is_upright = (page.height > page.width) if flip == "long" else (page.height < page.width)
    return (page.width - x, y) if axis_is_upright else (x, page.height - y)


def paired_corners(front, back):
    """Each corner of a front, and the corner of its back that belongs behind it."""
    width = front.size.width
    return [
        (front.matrix.point(x, y), back.matrix.point(width - x, y))
        for x, y in Box(0, 0, *front.size).corners
    ]


def codes(result):
    return [finding.code for finding in result.findings]
