"""Read a converted SVG as a `Drawing`, if it is only shapes in solid colours.

Such art can take a colour from the text round it, and the ink saver can redraw it as outlines.
"""

import math
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pnp.assets.art import Drawing, DrawingPart, Picture, Stroke
from pnp.assets.pdf_forms import read_objects
from pnp.colors import BLACK, Color
from pnp.geometry import Matrix, Segment

_MAX_BYTES = 100_000
_NOT_FLAT = re.compile(rb"/(?:Pattern|XObject|Font|Shading|SMask|BM)\b")
_TOKEN = re.compile(r"/[\w#]+|[-+]?[\d.]+|[A-Za-z]+\*?")
_SEGMENTS = {"m": "M", "l": "L", "c": "C", "h": "Z"}
_THIN_LINE = Stroke(BLACK, 1)
_CAPS: Any = ("butt", "round", "square")
_JOINS: Any = ("miter", "round", "bevel")


class _NotFlatError(Exception):
    pass


@dataclass
class _GraphicsState:
    matrix: Matrix
    fill: Color = BLACK
    stroke: Stroke = _THIN_LINE
    miter_limit: float = 10


def read_flat_drawing(picture: Picture) -> Drawing | None:
    pdf = picture.read()
    if len(pdf) > _MAX_BYTES or _NOT_FLAT.search(pdf):
        return None
    objects = read_objects(pdf)
    page = re.search(rb"/MediaBox\[0 0 ([\d.]+) ([\d.]+)\].*?/Contents (\d+) 0 R", pdf)
    if not page:
        return None
    states = {
        f"/{name.decode()}": objects[int(number)].value.decode()
        for name, number in re.findall(rb"/(g\d+) (\d+) 0 R", pdf)
    }
    across, down = picture.width / float(page[1]), picture.height / float(page[2])
    upright = _GraphicsState(Matrix(across, 0, 0, -down, 0, picture.height))
    try:
        content = zlib.decompress(objects[int(page[3])].data or b"").decode("latin-1")
        parts = tuple(_read_parts(content, upright, states))
    except (_NotFlatError, zlib.error):
        return None
    size = picture.width, picture.height
    return Drawing(picture.digest, *size, picture.name, parts, picture.warnings, picture.svg)


def _read_parts(
    content: str, state: _GraphicsState, named: dict[str, str]
) -> Iterator[DrawingPart]:
    saved, numbers, name, clips = list[_GraphicsState](), list[float](), "", 0
    path: list[Segment] = []
    for token in _TOKEN.findall(content):
        if token[0] == "/":
            name = token
            continue
        if not token[0].isalpha():
            numbers.append(float(token))
            continue
        if token in _SEGMENTS:
            path.append((_SEGMENTS[token], *numbers))
        elif token in ("f", "f*", "B", "B*", "S"):
            fill = None if token == "S" else state.fill
            stroke = None if token[0] == "f" else _scaled_stroke(state)
            yield DrawingPart(state.matrix.outline(tuple(path)), fill, stroke, "*" in token)
            path = []
        elif token == "q":
            saved.append(replace(state))
        elif token == "Q":
            state = saved.pop()
        elif token == "n" and not clips:  # the first clip is the edge of the picture
            path, clips = [], 1
        elif token == "gs":
            _set_opacity(state, named[name])
        elif token not in ("W", "cs", "CS"):
            _set_state(state, token, numbers)
        numbers = []


def _set_opacity(state: _GraphicsState, entries: str) -> None:
    for key, share in re.findall(r"/(ca|CA) ([\d.]+)", entries):
        if key == "ca":
            state.fill = state.fill._replace(alpha=float(share))
        else:
            color = state.stroke.color._replace(alpha=float(share))
            state.stroke = replace(state.stroke, color=color)


def _set_state(state: _GraphicsState, operator: str, numbers: list[float]) -> None:
    stroke = state.stroke
    red, green, blue = (numbers * 3 + [0, 0, 0])[:3]
    match operator:
        case "cm":
            state.matrix = Matrix(*numbers).then(state.matrix)
        case "scn" | "rg" | "g":
            state.fill = Color(red, green, blue, state.fill.alpha)
        case "SCN" | "RG" | "G":
            state.stroke = replace(stroke, color=Color(red, green, blue, stroke.color.alpha))
        case "w":
            state.stroke = replace(stroke, width=numbers[0])
        case "J":
            state.stroke = replace(stroke, cap=_CAPS[int(numbers[0])])
        case "j":
            state.stroke = replace(stroke, join=_JOINS[int(numbers[0])])
        case "M":
            state.miter_limit = numbers[0]
        case "d" if not numbers[-1]:
            state.stroke = replace(stroke, dash=tuple(numbers[:-1]))
        case _:
            raise _NotFlatError


def _scaled_stroke(state: _GraphicsState) -> Stroke:
    (a, b, c, d), stroke = state.matrix[:4], state.stroke
    scale = math.hypot(a, b)
    is_even = math.isclose(scale, math.hypot(c, d), rel_tol=0.02)
    if not is_even or abs(a * c + b * d) > 0.02 * scale**2:
        raise _NotFlatError  # a stretched stroke has no one width
    dash = tuple(length * scale for length in stroke.dash)
    return replace(stroke, width=stroke.width * scale, dash=dash, miter_limit=state.miter_limit)
