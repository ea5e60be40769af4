"""Read a PDF back with other libraries' readers. Lengths are points from a page's top left."""

import io
from typing import NamedTuple

import pdfplumber
import pypdf
import pypdfium2
from pypdf.generic import ContentStream

from pnp.geometry import IDENTITY, Box, Matrix, bounds
from pnp.units import Size


class Word(NamedTuple):
    text: str
    box: Box


class Letter(NamedTuple):
    """A letter. `matrix` maps its own axes, y down as it reads, from its origin to the page."""

    text: str
    box: Box
    font: str
    matrix: Matrix


class Form(NamedTuple):
    """A form where it is drawn. Every use of one form has the same `number`."""

    number: int
    bbox: Box  # in its own coordinates: a face's trim and bleed
    matrix: Matrix  # from those coordinates to the page
    depth: int  # 0 when the page draws it itself


class Line(NamedTuple):
    """A stroked path, by the points that its segments end on."""

    points: tuple[tuple[float, float], ...]
    dashed: bool


def _reader(pdf):
    return pypdf.PdfReader(io.BytesIO(pdf), strict=True)


def _box(thing):
    return Box(thing["x0"], thing["top"], thing["x1"] - thing["x0"], thing["bottom"] - thing["top"])


def _each_page(pdf, read):
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        return [read(page) for page in document.pages]


def sizes(pdf):
    """Each page's size."""
    return [Size(*map(float, (p.mediabox.width, p.mediabox.height))) for p in _reader(pdf).pages]


def page_boxes(pdf, name):
    """Each page's `TrimBox` or `BleedBox`, or None."""

    def read(page):
        if f"/{name}" not in page:
            return None
        left, bottom, right, top = map(float, page[f"/{name}"])
        return Box(left, float(page.mediabox.height) - top, right - left, top - bottom)

    return [read(page) for page in _reader(pdf).pages]


def preferences(pdf):
    """The viewer preferences, such as `{"PrintScaling": "None"}`."""
    found = _reader(pdf).root_object.get("/ViewerPreferences")
    return {k[1:]: str(v).lstrip("/") for k, v in (found.get_object() if found else {}).items()}


def texts(pdf):
    """Each page's text, as a viewer would search it."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_range().replace("\r\n", "\n") for page in document]


def words(pdf):
    """Each page's words. For text that is turned, use `texts` or `letters`."""
    return _each_page(pdf, lambda page: [Word(w["text"], _box(w)) for w in page.extract_words()])


def letters(pdf):
    """Each page's letters."""

    def read(page):
        upward, downward = Matrix(d=-1), Matrix(d=-1, f=float(page.height))
        return [
            Letter(
                c["text"], _box(c), c["fontname"], upward.then(Matrix(*c["matrix"])).then(downward)
            )
            for c in page.chars
        ]

    return _each_page(pdf, read)


def lines(pdf):
    """Each page's stroked paths."""

    def read(page):
        return [
            Line(tuple(path["pts"]), bool(path["dash"] and path["dash"][0]))
            for path in (*page.lines, *page.curves, *page.rects)
            if path["stroke"]
        ]

    return _each_page(pdf, read)


def forms(pdf):
    """The forms on each page, nested ones too, in the order of drawing."""
    reader, parsed = _reader(pdf), {}

    def walk(key, stream, resources, matrix, depth):
        if key not in parsed:
            parsed[key] = ContentStream(stream, reader).operations
        saved = []
        for operands, operator in parsed[key]:
            if operator == b"q":
                saved.append(matrix)
            elif operator == b"Q":
                matrix = saved.pop()
            elif operator == b"cm":
                matrix = Matrix(*map(float, operands)).then(matrix)
            elif operator == b"Do":
                reference = resources["/XObject"].raw_get(operands[0])
                form = reference.get_object()
                if form["/Subtype"] == "/Form":
                    inner = Matrix(*map(float, form.get("/Matrix", IDENTITY))).then(matrix)
                    x0, y0, x1, y1 = map(float, form["/BBox"])
                    yield Form(reference.idnum, bounds([(x0, y0), (x1, y1)]), inner, depth)
                    yield from walk(reference.idnum, form, form["/Resources"], inner, depth + 1)

    return [
        list(walk(-n, page.get_contents(), page["/Resources"], _downward(page), 0))
        for n, page in enumerate(reader.pages, 1)
    ]


def _downward(page):
    return Matrix(d=-1, f=float(page.mediabox.height))


def pixels(pdf, page=0, dpi=72):
    """One page, as an RGB Pillow image."""
    with pypdfium2.PdfDocument(pdf) as document:
        return document[page].render(scale=dpi / 72).to_pil().convert("RGB")


def color_at(image, point, dpi=72):
    """The colour of `pixels(...)` at a point of the page."""
    return image.getpixel(tuple(int(n * dpi / 72) for n in point))
