"""An SVG as print records of format 1 saw it. This must never change, or their cards would.

Those records hashed the shapes that svglib found in a flat SVG, and otherwise the file with its
pictures embedded. Nothing here is used to draw.
"""

import base64
import io
import json
import logging
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, tostring

from defusedxml import ElementTree
from PIL import Image, ImageCms, ImageOps

from pnp.assets.art import Drawing, DrawingPart, Picture, Stroke, SvgOrigin
from pnp.assets.pictures import encode_image, open_image
from pnp.colors import Color
from pnp.files.cache import cached, digest
from pnp.findings import InputError
from pnp.geometry import IDENTITY, Box, Matrix, Outline, ellipse, polyline, rectangle, scaling
from pnp.svg.reader import SVG_NAMESPACE, parse_svg, tag_of, view_box

_MAX_BYTES = 100_000
_SHAPES = {"path", "circle", "ellipse", "rect", "line", "polygon", "polyline"}
_TAGS = _SHAPES | {"svg", "g", "title", "desc", "metadata", "defs"}
_UNSUPPORTED = re.compile(
    rb"url\(|paint-order|vector-effect|mix-blend|dashoffset|clip-path|filter|currentColor|%|"
    rb"transform-origin|visibility|display"
)


def self_contained(origin: SvgOrigin) -> Picture:
    """The SVG with its size written out and its pictures embedded, as the `source`."""
    root = parse_svg(origin.data, "")
    for element in root.iter():
        for key, target in list(element.attrib.items()):
            is_link = key.rpartition("}")[2] == "href" and tag_of(element) in ("image", "feImage")
            if is_link and origin.open_link and not target.lstrip().startswith(("data:", "#")):
                with suppress(InputError):  # such a card couldn't be printed then
                    png = _as_png(origin.open_link(unquote(target)))
                    element.set(key, "data:image/png;base64," + base64.b64encode(png).decode())
    box = view_box(root, "")
    root.attrib |= {
        "viewBox": " ".join(map(repr, box)),
        "width": repr(box[2]),
        "height": repr(box[3]),
    }
    whole = tostring(root, encoding="utf-8")
    return Picture(digest(whole), "svg", box[2], box[3], "", whole)


def _as_png(picture: Picture) -> bytes:
    with open_image(picture.read(), picture.name) as opened:
        ImageOps.exif_transpose(opened, in_place=True)
        image: Image.Image = opened
        profile, mode = (
            image.info.get("icc_profile"),
            "RGBA" if image.has_transparency_data else "RGB",
        )
        if image.mode.startswith("I;16") or image.mode == "I":
            image = image.convert("I").point(lambda value: value * (1 / 257)).convert("L")
        converted = None
        if profile and image.mode in ("RGB", "RGBA", "CMYK"):
            with suppress(ImageCms.PyCMSError):
                profiles = io.BytesIO(profile), ImageCms.createProfile("sRGB")
                source = image if image.mode == "CMYK" else image.convert(mode)
                converted = ImageCms.profileToProfile(source, *profiles, outputMode=mode)
        image = converted or image.convert(mode)
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    return encode_image(image, "PNG")


def svg_to_drawing(picture: Picture) -> Drawing | None:
    """Find the shapes of a self-contained SVG, if it counted as flat."""
    data = picture.read()
    if len(data) > _MAX_BYTES or _UNSUPPORTED.search(data):
        return None
    parts = json.loads(cached("drawing", picture.digest, lambda: _convert_to_json(picture)))
    if parts is None:
        return None
    parts = tuple(map(_part_from_json, parts))
    return Drawing(picture.digest, picture.width, picture.height, picture.name, parts)


def _part_from_json(part: list[Any]) -> DrawingPart:
    outline, fill, stroke, even_odd = part
    stroke = stroke and Stroke(Color(*stroke[0]), stroke[1], tuple(stroke[2]), *stroke[3:])
    return DrawingPart(tuple(map(tuple, outline)), fill and Color(*fill), stroke, even_odd)


def _is_flat(element: Element, outermost: bool = True) -> bool:
    tag = tag_of(element)
    if not element.tag.startswith(f"{{{SVG_NAMESPACE}}}") or tag == "metadata":
        return True  # an editor's own notes
    if tag not in _TAGS or (tag == "svg" and not outermost):
        return False
    settings = f"{element.get('style', '')};{';'.join(f'{k}:{v}' for k, v in element.items())}"
    # A group, or a fill with its stroke, fades as a whole; single parts can't show that.
    faded = re.search(r"(?:^|;)\s*opacity\s*:\s*(?!1(?:\.0*)?\s*(?:;|$))", settings)
    return not faded and all(_is_flat(child, False) for child in element)


def _convert_to_json(picture: Picture) -> bytes:
    if not _is_flat(ElementTree.fromstring(picture.read())):
        return b"null"
    from svglib.svglib import svg2rlg

    logging.getLogger("svglib").setLevel(logging.CRITICAL)  # its remarks are on its own drawing
    try:
        drawing = svg2rlg(io.BytesIO(picture.read()))
        scale = picture.width / drawing.width
        upright = scaling(scale, -scale)._replace(f=picture.height)
        return json.dumps(list(_convert_node(drawing, upright))).encode()
    except Exception:  # whatever svglib couldn't read wasn't flat
        return b"null"


def _convert_node(node: Any, matrix: Matrix) -> Iterator[list[object]]:
    if hasattr(node, "contents"):
        matrix = Matrix(*getattr(node, "transform", IDENTITY)).then(matrix)
        for child in node.contents:
            yield from _convert_node(child, matrix)
        return
    fill = _color(getattr(node, "fillColor", None), getattr(node, "fillOpacity", None))
    # svglib fills an open path with a closed copy of it, of a class that is never stroked.
    stroked = node.strokeWidth and type(node).__name__ != "NoStrokePath"
    ink = _color(node.strokeColor, node.strokeOpacity) if stroked else None
    stroke = None
    if ink:
        a, b, c, d = matrix[:4]
        scale = math.hypot(a, b)
        skewed = abs(a * c + b * d) > 0.02 * scale**2
        if skewed or not math.isclose(scale, math.hypot(c, d), rel_tol=0.02):
            raise ValueError("a stretched stroke has no one width")
        dash = [length * scale for length in node.strokeDashArray or ()]
        cap = ("butt", "round", "square")[node.strokeLineCap]
        join = ("miter", "round", "bevel")[node.strokeLineJoin]
        stroke = [ink, node.strokeWidth * scale, dash, cap, join]
    outline = _outline(node)
    if outline and (fill or stroke):
        yield [matrix.outline(outline), fill, stroke, getattr(node, "fillMode", 1) == 0]


def _color(color: Any, opacity: float | None) -> Color | None:
    if color is None:
        return None
    return Color(color.red, color.green, color.blue, color.alpha if opacity is None else opacity)


def _outline(node: Any) -> Outline:
    kind = type(node).__name__
    if kind == "Rect":
        if node.rx != node.ry:
            raise ValueError("oval corners")
        return rectangle(Box(node.x, node.y, node.width, node.height), float(node.rx))
    if kind in ("Circle", "Ellipse"):
        rx, ry = (node.r, node.r) if kind == "Circle" else (node.rx, node.ry)
        return ellipse(Box(node.cx - rx, node.cy - ry, 2 * rx, 2 * ry))
    if kind == "Line":
        return polyline([(node.x1, node.y1), (node.x2, node.y2)])
    if kind in ("Polygon", "PolyLine"):
        points = list(zip(node.points[::2], node.points[1::2], strict=True))
        return polyline(points, closed=kind == "Polygon")
    numbers = iter(node.points)
    sizes = (2, 2, 6, 0)
    return tuple(("MLCZ"[op], *(next(numbers) for _ in range(sizes[op]))) for op in node.operators)
