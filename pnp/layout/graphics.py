"""Frame, picture, icon and shape layers become a face's content."""

from collections.abc import Callable
from typing import TypeVar

from pnp.assets.art import Art, Stroke
from pnp.colors import BLACK, Color
from pnp.findings import Problem, near_matches
from pnp.geometry import (
    Box,
    Matrix,
    Outline,
    Point,
    bounds,
    ellipse,
    polygon,
    polyline,
    rectangle,
)
from pnp.layout import layers
from pnp.layout.context import Fault, Job, fault, get, maybe, needed
from pnp.layout.face import Bevel, Frame, Image, Item, Shadow, Shape, Texture
from pnp.layout.values import Scope, Value
from pnp.units import MM, Size

T = TypeVar("T")

_LINE = 0.25 * MM


def cut_outline(cut: layers.Cut, box: Box, scope: Scope) -> Outline | None:
    """The outline that the layer is cut to, if it is anything but its box."""
    if path := maybe(cut, cut.path, scope):
        return _placed(path, box)
    if sides := maybe(cut, cut.sides, scope):
        return polygon(box, sides, get(cut, cut.star, scope, 1))
    radius = maybe(cut, cut.radius, scope)
    return rectangle(box, radius) if radius else None


def _placed(path: Outline, box: Box) -> Outline:
    return Matrix(MM, 0, 0, MM, box.x, box.y).outline(path)


def _opened(
    part: layers.Part, value: Value[str] | None, scope: Scope, open_: Callable[[str], T]
) -> T | None:
    name = maybe(part, value, scope)
    try:
        return open_(name) if name else None
    except Problem as problem:
        raise fault(problem, part, value) from None


def frame(layer: layers.FrameLayer, box: Box, scope: Scope, job: Job) -> Item:
    own = Box(0, 0, box.width, box.height)
    border = maybe(layer, layer.border, scope)
    content = Frame(
        Size(box.width, box.height),
        cut_outline(layer, own, scope) or rectangle(own),
        fill=maybe(layer, layer.fill, scope),
        picture=_opened(layer, layer.src, scope, job.studio.art.picture),
        slice=get(layer, layer.slice, scope, 0),
        texture=_texture(layer.texture, scope, job) if layer.texture else None,
        border=border,
        border_width=get(layer, layer.border_width, scope, _LINE) if border else 0,
        bevel=_bevel(layer.bevel, scope) if layer.bevel else None,
        shadow=_shadow(layer.shadow, scope) if layer.shadow else None,
        mask=_opened(layer, layer.mask, scope, job.studio.art.picture),
    )
    return Item(content, box)


def _texture(spec: layers.Texture, scope: Scope, job: Job) -> Texture | None:
    name = maybe(spec, spec.src, scope)
    try:
        source = (
            name
            if name in layers.TEXTURES
            else _opened(spec, spec.src, scope, job.studio.art.picture)
        )
    except Fault as missing:
        if match := near_matches(name or "", layers.TEXTURES):
            missing.problem = Problem(
                "bad-value", f"there is no texture {name!r}; did you mean {match[0]}?"
            )
        raise
    strength, scale = get(spec, spec.strength, scope, 0.15), get(spec, spec.scale, scope, 1)
    return Texture(source, strength, scale) if source else None


def _bevel(spec: layers.Bevel, scope: Scope) -> Bevel:
    return Bevel(get(spec, spec.width, scope, 0), get(spec, spec.strength, scope, 0.5))


def _shadow(spec: layers.Shadow, scope: Scope) -> Shadow | None:
    color = get(spec, spec.color, scope, Color(0, 0, 0, 0.5))
    offset = get(spec, spec.offset, scope, (0, 0.3 * MM))
    return (
        Shadow(color, get(spec, spec.blur, scope, MM), *offset, spec.inside)
        if color.alpha
        else None
    )


def image(layer: layers.ImageLayer, box: Box, scope: Scope, job: Job) -> Item | None:
    art = _opened(layer, layer.src, scope, job.studio.art.art)
    if art is None:
        return None
    fit, tint = get(layer, layer.fit, scope, "cover"), maybe(layer, layer.color, scope)
    x, y = focus = get(layer, layer.focus, scope, (0.5, 0.5))
    if fit == "contain":
        inner = box.fitted(art.width / art.height)
        box = inner._replace(
            x=box.x + (box.width - inner.width) * x, y=box.y + (box.height - inner.height) * y
        )
    crop = _crop(art, box, fit == "cover", focus, get(layer, layer.zoom, scope, 1))
    outline = cut_outline(layer, box, scope)
    return Item(Image(art, crop, tint), box, clips=(outline,) if outline else ())


def _crop(art: Art, box: Box, cover: bool, focus: Point, zoom: float) -> Box:
    """The part of the art to show, with the focal point as near its middle as can be."""
    wider = (art.width / art.height) / (box.width / box.height) if cover else 1
    width, height = round(min(1, 1 / wider) / zoom, 6), round(min(1, wider) / zoom, 6)
    x, y = (
        min(max(at - side / 2, 0), 1 - side)
        for at, side in zip(focus, (width, height), strict=True)
    )
    return Box(x, y, width, height)


def icon(layer: layers.IconLayer, box: Box, scope: Scope, job: Job) -> Item | None:
    found = _opened(layer, layer.src, scope, lambda name: job.studio.art.icon(name.strip("{}")))
    if found is None:
        return None
    tint = maybe(layer, layer.color, scope) or found.color
    return Item(Image(found.art, tint=tint), box.fitted(found.aspect))


def _stroke(layer: layers.Stroked, scope: Scope, default: Color | None) -> Stroke | None:
    color = maybe(layer, layer.stroke, scope) if layer.stroke else default
    width, dash = get(layer, layer.stroke_width, scope, _LINE), get(layer, layer.dash, scope, ())
    return Stroke(color, width, dash) if color else None


def shape(layer: layers.ShapeLayer, box: Box, scope: Scope) -> Item:
    if isinstance(layer, layers.RectangleLayer):
        outline = rectangle(box, maybe(layer, layer.radius, scope) or 0)
    elif isinstance(layer, layers.EllipseLayer):
        outline = ellipse(box)
    elif isinstance(layer, layers.PolygonLayer):
        outline = polygon(box, needed(layer, layer.sides, scope), get(layer, layer.star, scope, 1))
    else:
        outline = _placed(needed(layer, layer.path, scope), box)
    stroke = _stroke(layer, scope, None if layer.fill else BLACK)
    return Item(Shape(outline, maybe(layer, layer.fill, scope), stroke), box)


def line(layer: layers.LineLayer, scope: Scope) -> Item:
    ends = needed(layer, layer.start, scope), needed(layer, layer.end, scope)
    return Item(Shape(polyline(ends), None, _stroke(layer, scope, BLACK)), bounds(ends))


def placeholder(box: Box) -> list[Item]:
    """What stands where a picture is missing, in a draft."""
    a, b, c, d = box.corners
    grey = Stroke(Color(0.55, 0.55, 0.55), 0.6)
    return [
        Item(Shape(rectangle(box), Color(0.92, 0.92, 0.92), grey), box),
        Item(Shape(polyline((a, c)) + polyline((b, d)), None, grey), box),
    ]
