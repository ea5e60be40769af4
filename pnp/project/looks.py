"""A face's look: a short fingerprint of what it shows, the same on every machine.

Users keep these in their records of what is printed, so the description that is hashed belongs to
the record's format. Describe something new only where it is used, or every card will seem changed.
"""

import hashlib
import json
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from defusedxml.ElementTree import fromstring

from pnp.assets.art import Art, Drawing, Stroke
from pnp.assets.pictures import read_unchanged
from pnp.colors import Color, Fill
from pnp.findings import Place, PnpError, Problem
from pnp.geometry import Box, Matrix, Outline, scaling
from pnp.layout.face import Face, Frame, Image, Item, Shape
from pnp.text.font import Font
from pnp.text.model import InlineIcon, Line, Run, TextBlock, Word

_LENGTH = 0.1  # points
_LINE = 0.5  # where a line of type falls is worked out, not written, so it is held less tightly
_SHARE = 0.001
_EM = 0.005
# Not a half: a value that someone typed must never lie just where rounding turns.
_TURN = 0.4637


def look(face: Face) -> str:
    return _hashed(_face(face))


def _hashed(description: object) -> str:
    text = json.dumps(description, separators=(",", ":"))
    return hashlib.sha256(text.encode("ascii")).hexdigest()[:16]


def _steps(numbers: Iterable[float], step: float = _LENGTH) -> list[int]:
    return [math.floor(number / step + _TURN) for number in numbers]


def _outline(outline: Outline, step: float = _LENGTH) -> list[object]:
    return [[segment[0], *_steps(segment[1:], step)] for segment in outline]


def _box(box: Box, matrix: Matrix) -> list[int]:
    """Its corners on the face, which say how it is turned too."""
    return _steps(number for corner in box.corners for number in matrix.point(*corner))


def _fill(fill: Fill | None) -> object:
    if fill is None:
        return None
    if isinstance(fill, Color):
        return _steps(fill, 1 / 255) if fill.alpha else None
    stops = [[_steps([at], _SHARE), _steps(color, 1 / 255)] for at, color in fill.stops]
    way = _steps((*fill.center, fill.reach), _SHARE) if fill.radial else _steps([fill.angle])
    return [stops, way]


def _stroke(stroke: Stroke | None, step: float = _LENGTH / 10) -> object:
    if stroke is None:
        return None
    return [
        _fill(stroke.color),
        _steps((stroke.width, *stroke.dash), step),
        stroke.cap,
        stroke.join,
    ]


def _face(face: Face) -> object:
    items = [_item(item) for item in face.items if item.opacity]
    return [_steps(face.size), _outline(face.die or ()), items]


def _item(item: Item) -> object:
    content, matrix = item.content, item.matrix
    box = _box(item.box, matrix)
    what: list[object]
    if isinstance(content, TextBlock):
        lines = [_line(line, baseline, item) for baseline, line in content.lines if line.runs]
        what = ["text", _steps(matrix[:4], _SHARE), lines]
    elif isinstance(content, Shape):
        outline = _outline(matrix.outline(content.outline))
        what = ["shape", box, outline, _fill(content.fill), _stroke(content.stroke)]
    elif isinstance(content, Image):
        what = ["image", box, _art(content.art), _steps(content.crop, _SHARE), _fill(content.tint)]
    elif isinstance(content, Frame):
        what = ["frame", box, _frame(content)]
    else:
        what = ["face", box, _face(content)]
    return [*what, [_outline(clip) for clip in item.clips], _steps([item.opacity], _SHARE)]


@lru_cache(maxsize=1000)
def _frame(frame: Frame) -> str:
    texture, bevel, shadow = frame.texture, frame.bevel, frame.shadow
    parts = {
        "outline": _outline(frame.outline),
        "fill": _fill(frame.fill),
        "picture": frame.picture and [_art(frame.picture), _steps([frame.slice], _SHARE)],
        "texture": texture
        and [
            texture.source if isinstance(texture.source, str) else _art(texture.source),
            _steps((texture.strength, texture.scale), _SHARE),
        ],
        "border": frame.border and [_fill(frame.border), _steps([frame.border_width], 0.01)],
        "bevel": bevel and [_steps([bevel.width]), _steps([bevel.strength], _SHARE)],
        "shadow": shadow
        and [_fill(shadow.color), _steps((shadow.blur, shadow.dx, shadow.dy)), shadow.inside],
        "mask": frame.mask and _art(frame.mask),
    }
    return _hashed({name: part for name, part in parts.items() if part})


@lru_cache(maxsize=10_000)
def _art(art: Art) -> str:
    """By content alone: neither a file's name nor an SVG's line endings count."""
    if isinstance(art, Drawing):
        unit = scaling(1 / max(art.width, art.height))
        return _hashed(
            [
                [
                    _outline(unit.outline(part.outline), _SHARE),
                    _fill(part.fill),
                    _stroke(part.stroke, _SHARE / unit.a),
                    part.even_odd,
                ]
                for part in art.parts
            ]
        )
    try:
        data = read_unchanged(art)
    except Problem as problem:
        raise PnpError(problem.at(Place(art.name))) from None
    if art.format != "svg":
        return hashlib.sha256(data).hexdigest()[:16]
    return _hashed(
        [
            [e.tag, len(e), sorted(e.items()), (e.text or "").split(), (e.tail or "").split()]
            for e in fromstring(data).iter()
        ]
    )


def _line(line: Line, baseline: float, item: Item) -> object:
    """Its ends and its words. How the text engine happened to cut it into runs is left out."""
    x, y = item.box.x + line.x, item.box.y + baseline
    ends = (*item.matrix.point(x, y), *item.matrix.point(x + line.width, y))
    parts = groupby((part for run in line.runs for part in _run(run)), key=lambda part: part[0])
    return [_steps(ends, _LINE), [[style, "".join(p[1] for p in group)] for style, group in parts]]


def _run(run: Run | InlineIcon) -> Iterator[tuple[object, str]]:
    style = run.style
    if isinstance(run, InlineIcon):
        art = run.icon.art
        tint = run.icon.color or (style.color if isinstance(art, Drawing) and art.plain else None)
        yield ["icon", _steps(run.box[2:]), _fill(tint)], _art(art)
        return
    outline = style.outline and [_fill(style.outline), _steps([style.outline_width], 0.01)]
    described = [_steps([style.size]), _fill(style.color), outline]
    yield described, "".join(_word(run.font, word) for word in run.words)


@lru_cache(maxsize=50_000)
def _word(font: Font, word: Word) -> str:
    return "".join(_glyph(font, glyph.id) for glyph in word.glyphs)


@lru_cache(maxsize=10_000)
def _glyph(font: Font, glyph: int) -> str:
    """Letters count by their shapes, so a font's new release changes only what it redraws."""
    return _hashed(_outline(font.outline(glyph), _EM * font.units))[:8]
