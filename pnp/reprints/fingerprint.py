"""Print fingerprints: a short hash of what a face shows, the same on every machine.

Users keep these in their records of what is printed, so the description that is hashed belongs to
the record's format. Describe something new only where it is used, or every card will seem changed.
"""

import hashlib
import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from pnp.assets.art import Art, Drawing, Stroke, SvgOrigin
from pnp.assets.pictures import read_unchanged
from pnp.colors import Color, Fill
from pnp.faces import EXTENDED_EDGES, Face, Frame, Image, Item, Shape
from pnp.findings import Place, failing_at
from pnp.geometry import Box, Matrix, Outline, scaling
from pnp.svg.reader import SVG_NAMESPACE, XLINK_HREF, XML_SPACE, parse_svg, tag_of
from pnp.text.font import Font
from pnp.text.glyphs import Word
from pnp.text.model import InlineIcon, Line, Run, TextBlock
from pnp.text.placed_runs import place_runs

_SVG = f"{{{SVG_NAMESPACE}}}"
_LENGTH_STEP = 0.1  # points
_LINE_STEP = 0.5  # where a line of type falls is worked out, not written, so is held less tightly
_SHARE_STEP = 0.001
_EM_STEP = 0.005
# Not a half: a value that someone typed must never lie just where rounding turns.
_ROUNDING_POINT = 0.4637


def print_fingerprint(face: Face, svg_format: int) -> str:
    """Hash the face, with its SVGs seen as by records of this format."""
    return _hash(_describe_face(face, svg_format))


def _hash(description: object) -> str:
    text = json.dumps(description, separators=(",", ":"))
    return hashlib.sha256(text.encode("ascii")).hexdigest()[:16]


def _quantize(numbers: Iterable[float], step: float = _LENGTH_STEP) -> list[int]:
    return [math.floor(number / step + _ROUNDING_POINT) for number in numbers]


def _describe_outline(outline: Outline, step: float = _LENGTH_STEP) -> list[object]:
    return [[segment[0], *_quantize(segment[1:], step)] for segment in outline]


def _describe_box(box: Box, matrix: Matrix) -> list[int]:
    """Describe a box by its corners on the face, which say how it is turned too."""
    return _quantize(number for corner in box.corners for number in matrix.point(*corner))


def _describe_fill(fill: Fill | None) -> object:
    if fill is None:
        return None
    if isinstance(fill, Color):
        return _quantize(fill, 1 / 255) if fill.alpha else None
    stops = [[_quantize([at], _SHARE_STEP), _quantize(color, 1 / 255)] for at, color in fill.stops]
    if fill.radial:
        return [stops, _quantize((*fill.center, fill.reach), _SHARE_STEP)]
    return [stops, _quantize([fill.angle])]


def _describe_stroke(stroke: Stroke | None, step: float = _LENGTH_STEP / 10) -> object:
    if stroke is None:
        return None
    lengths = _quantize((stroke.width, *stroke.dash), step)
    return [_describe_fill(stroke.color), lengths, stroke.cap, stroke.join]


def _describe_face(face: Face, svg_format: int) -> object:
    shown = (item for item in face.items if item.opacity and item.layer != EXTENDED_EDGES)
    items = [_describe_item(item, svg_format) for item in shown]
    return [_quantize(face.size), _describe_outline(face.die or ()), items]


def _describe_item(item: Item, svg_format: int) -> object:
    content, matrix = item.content, item.matrix
    box = _describe_box(item.box, matrix)
    what: list[object]
    if isinstance(content, TextBlock):
        lines = [
            _describe_line(line, y, item, svg_format) for y, line in content.lines if line.runs
        ]
        what = ["text", _quantize(matrix[:4], _SHARE_STEP), lines]
        if content.tracks:
            corners = (m.point(0, 0) for m, _ in place_runs(content))
            moved = (matrix.point(x + item.box.x, y + item.box.y) for x, y in corners)
            what.append([_quantize(point, _LINE_STEP) for point in moved])
        if shadow := content.shadow:
            what.append([_describe_fill(shadow.color), _quantize(shadow[1:])])
    elif isinstance(content, Shape):
        outline = _describe_outline(matrix.outline(content.outline))
        paint = _describe_fill(content.fill), _describe_stroke(content.stroke)
        what = ["shape", box, outline, *paint]
    elif isinstance(content, Image):
        crop = _quantize(content.crop, _SHARE_STEP)
        what = [
            "image",
            box,
            _hash_art(_as_recorded(content.art, svg_format), svg_format),
            crop,
            _describe_fill(content.tint),
        ]
    elif isinstance(content, Frame):
        what = ["frame", box, _hash_frame(content, svg_format)]
    else:
        what = ["face", box, _describe_face(content, svg_format)]
    what += [[_quantize([group.opacity], _SHARE_STEP), group.blend] for group in item.groups]
    return [*what, list(map(_describe_outline, item.clips)), _quantize([item.opacity], _SHARE_STEP)]


@lru_cache(maxsize=1000)
def _hash_frame(frame: Frame, svg_format: int) -> str:
    texture, bevel, shadow = frame.texture, frame.bevel, frame.shadow
    parts = {
        "outline": _describe_outline(frame.outline),
        "fill": _describe_fill(frame.fill),
        "picture": frame.picture
        and [_hash_art(frame.picture, svg_format), _quantize([frame.slice], _SHARE_STEP)],
        "texture": texture
        and [
            texture.source
            if isinstance(texture.source, str)
            else _hash_art(texture.source, svg_format),
            _quantize((texture.strength, texture.scale), _SHARE_STEP),
        ],
        "border": frame.border
        and [_describe_fill(frame.border), _quantize([frame.border_width], 0.01)],
        "bevel": bevel and [_quantize([bevel.width]), _quantize([bevel.strength], _SHARE_STEP)],
        "shadow": shadow
        and [
            _describe_fill(shadow.color),
            _quantize((shadow.blur, shadow.dx, shadow.dy)),
            shadow.inside,
        ],
        "mask": frame.mask and _hash_art(frame.mask, svg_format),
    }
    return _hash({name: part for name, part in parts.items() if part})


@lru_cache(maxsize=10_000)
def _as_recorded(art: Art, svg_format: int) -> Art:
    """The art of an image or an icon, which in format 1 was a drawing wherever svglib made one."""
    if svg_format > 1 or not art.svg or not art.svg.open_link:
        return art
    from pnp.reprints.svg_format_1 import self_contained, svg_to_drawing

    whole = self_contained(art.svg)
    return svg_to_drawing(whole) or replace(whole, svg=art.svg)


@lru_cache(maxsize=10_000)
def _hash_art(art: Art, svg_format: int) -> str:
    """Hash art by content alone: neither a file's name nor an SVG's line endings count."""
    if art.svg:
        return _hash_svg(art.svg, svg_format)
    if isinstance(art, Drawing):
        unit = scaling(1 / max(art.width, art.height))
        return _hash(
            [
                [
                    _describe_outline(unit.outline(part.outline), _SHARE_STEP),
                    _describe_fill(part.fill),
                    _describe_stroke(part.stroke, _SHARE_STEP / unit.a),
                    part.even_odd,
                ]
                for part in art.parts
            ]
        )
    with failing_at(Place(art.name)):
        data = read_unchanged(art)
    page = f"#{art.page}" if art.page else ""
    return hashlib.sha256(data).hexdigest()[:16] + page


def _hash_svg(origin: SvgOrigin, svg_format: int) -> str:
    if svg_format > 1:
        return _hash([_describe_element(parse_svg(origin.data, "")), origin.uses])
    from pnp.reprints.svg_format_1 import self_contained

    data = self_contained(origin).read() if origin.open_link else origin.data
    return _hash(
        [
            [e.tag, len(e), sorted(e.items()), (e.text or "").split(), (e.tail or "").split()]
            for e in fromstring(data).iter()
        ]
    )


def _describe_element(element: Element) -> object:
    """Describe an SVG's element without the editor's own notes, such as its zoom."""
    attributes = [(k, v) for k, v in element.items() if k[0] != "{" or k in (XLINK_HREF, XML_SPACE)]
    is_foreign = tag_of(element) == "foreignObject" or not element.tag.startswith(_SVG)
    children = [
        _describe_element(child)
        for child in element
        if is_foreign or (child.tag.startswith(_SVG) and tag_of(child) != "metadata")
    ]
    texts = (element.text or "").split(), (element.tail or "").split()
    return [tag_of(element), sorted(attributes), *texts, children]


def _describe_line(line: Line, baseline: float, item: Item, svg_format: int) -> object:
    """Describe a line by its ends and its words, however the text engine cut it into runs."""
    x, y = item.box.x + line.x, item.box.y + baseline
    ends = (*item.matrix.point(x, y), *item.matrix.point(x + line.width, y))
    parts = groupby(
        (part for run in line.runs for part in _describe_run(run, svg_format)), key=itemgetter(0)
    )
    words = [[style, "".join(part[1] for part in group)] for style, group in parts]
    return [_quantize(ends, _LINE_STEP), words]


def _describe_run(run: Run | InlineIcon, svg_format: int) -> Iterator[tuple[object, str]]:
    style = run.style
    if isinstance(run, InlineIcon):
        art = _as_recorded(run.icon.art, svg_format)
        tint = run.icon.color or (
            style.color if isinstance(art, Drawing) and art.is_all_black else None
        )
        yield ["icon", _quantize(run.box[2:]), _describe_fill(tint)], _hash_art(art, svg_format)
        return
    width = _quantize([style.outline_width], 0.01)
    outline = style.outline and [_describe_fill(style.outline), width]
    described = [_quantize([style.size]), _describe_fill(style.color), outline]
    yield described, "".join(_hash_word(run.font, word) for word in run.words)


@lru_cache(maxsize=50_000)
def _hash_word(font: Font, word: Word) -> str:
    return "".join(_hash_glyph(font, glyph.id) for glyph in word.glyphs)


@lru_cache(maxsize=10_000)
def _hash_glyph(font: Font, glyph: int) -> str:
    """Hash a glyph's shape, so that a font's new release changes only what it redraws."""
    return _hash(_describe_outline(font.outline(glyph), _EM_STEP * font.units))[:8]
