"""Frame, picture, icon and shape layers become a face's content."""

from collections.abc import Callable
from typing import TypeVar

from pnp.assets.art import Art, Stroke
from pnp.colors import BLACK, Color
from pnp.faces import Bevel, Frame, Image, Item, Shadow, Shape, Texture
from pnp.findings import InputError, near_matches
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
from pnp.layout.state import (
    LayoutState,
    SettingError,
    optional_value,
    required_value,
    setting_error,
    value_or,
)
from pnp.layout.values import Scope, SettingValue
from pnp.units import MM, Size

T = TypeVar("T")

_DEFAULT_LINE_WIDTH = 0.25 * MM


def clip_outline(cut: layers.ClipSettings, box: Box, scope: Scope) -> Outline | None:
    """The outline that the layer is cut to, if it is anything but its box."""
    if path := optional_value(cut, cut.path, scope):
        return _place_path(path, box)
    if sides := optional_value(cut, cut.sides, scope):
        return polygon(box, sides, value_or(cut, cut.star, scope, 1))
    radius = optional_value(cut, cut.radius, scope)
    return rectangle(box, radius) if radius else None


def _place_path(path: Outline, box: Box) -> Outline:
    return Matrix(MM, 0, 0, MM, box.x, box.y).outline(path)


def _open_asset(
    part: layers.LayerSettings,
    value: SettingValue[str] | None,
    scope: Scope,
    open_: Callable[[str], T],
) -> T | None:
    name = optional_value(part, value, scope)
    try:
        return open_(name) if name else None
    except InputError as problem:
        raise setting_error(problem, part, value) from None


def make_frame(layer: layers.FrameLayer, box: Box, scope: Scope, job: LayoutState) -> Item:
    own = Box(0, 0, box.width, box.height)
    border = optional_value(layer, layer.border, scope)
    content = Frame(
        Size(box.width, box.height),
        clip_outline(layer, own, scope) or rectangle(own),
        fill=optional_value(layer, layer.fill, scope),
        picture=_open_asset(layer, layer.src, scope, job.resources.art.picture),
        slice=value_or(layer, layer.slice, scope, 0),
        texture=_make_texture(layer.texture, scope, job) if layer.texture else None,
        border=border,
        border_width=value_or(layer, layer.border_width, scope, _DEFAULT_LINE_WIDTH)
        if border
        else 0,
        bevel=_make_bevel(layer.bevel, scope) if layer.bevel else None,
        shadow=_make_shadow(layer.shadow, scope) if layer.shadow else None,
        mask=_open_asset(layer, layer.mask, scope, job.resources.art.picture),
    )
    return Item(content, box)


def _make_texture(spec: layers.TextureSetting, scope: Scope, job: LayoutState) -> Texture | None:
    name = optional_value(spec, spec.src, scope)
    try:
        source = (
            name
            if name in layers.TEXTURES
            else _open_asset(spec, spec.src, scope, job.resources.art.picture)
        )
    except SettingError as missing:
        if match := near_matches(name or "", layers.TEXTURES):
            missing.problem = InputError(
                "bad-value", f"there is no texture {name!r}; did you mean {match[0]}?"
            )
        raise
    strength, scale = (
        value_or(spec, spec.strength, scope, 0.15),
        value_or(spec, spec.scale, scope, 1),
    )
    return Texture(source, strength, scale) if source else None


def _make_bevel(spec: layers.BevelSetting, scope: Scope) -> Bevel:
    return Bevel(value_or(spec, spec.width, scope, 0), value_or(spec, spec.strength, scope, 0.5))


def _make_shadow(spec: layers.ShadowSetting, scope: Scope) -> Shadow | None:
    color = value_or(spec, spec.color, scope, Color(0, 0, 0, 0.5))
    offset = value_or(spec, spec.offset, scope, (0, 0.3 * MM))
    return (
        Shadow(color, value_or(spec, spec.blur, scope, MM), *offset, spec.inside)
        if color.alpha
        else None
    )


def make_image(layer: layers.ImageLayer, box: Box, scope: Scope, job: LayoutState) -> Item | None:
    art = _open_asset(layer, layer.src, scope, job.resources.art.art)
    if art is None:
        return None
    fit, tint = (
        value_or(layer, layer.fit, scope, "cover"),
        optional_value(layer, layer.color, scope),
    )
    x, y = focus = value_or(layer, layer.focus, scope, (0.5, 0.5))
    if fit == "contain":
        inner = box.fit_aspect(art.width / art.height)
        box = inner._replace(
            x=box.x + (box.width - inner.width) * x, y=box.y + (box.height - inner.height) * y
        )
    crop = _crop_box(art, box, fit == "cover", focus, value_or(layer, layer.zoom, scope, 1))
    outline = clip_outline(layer, box, scope)
    return Item(Image(art, crop, tint), box, clips=(outline,) if outline else ())


def _crop_box(art: Art, box: Box, cover: bool, focus: Point, zoom: float) -> Box:
    """The part of the art to show, with the focal point as near its middle as can be."""
    wider = (art.width / art.height) / (box.width / box.height) if cover else 1
    width, height = round(min(1, 1 / wider) / zoom, 6), round(min(1, wider) / zoom, 6)
    x, y = (
        min(max(at - side / 2, 0), 1 - side)
        for at, side in zip(focus, (width, height), strict=True)
    )
    return Box(x, y, width, height)


def make_icon(layer: layers.IconLayer, box: Box, scope: Scope, job: LayoutState) -> Item | None:
    found = _open_asset(
        layer, layer.src, scope, lambda name: job.resources.art.icon(name.strip("{}"))
    )
    if found is None:
        return None
    tint = optional_value(layer, layer.color, scope) or found.color
    return Item(Image(found.art, tint=tint), box.fit_aspect(found.aspect))


def _make_stroke(
    layer: layers.StrokeSettings, scope: Scope, default: Color | None
) -> Stroke | None:
    color = optional_value(layer, layer.stroke, scope) if layer.stroke else default
    width, dash = (
        value_or(layer, layer.stroke_width, scope, _DEFAULT_LINE_WIDTH),
        value_or(layer, layer.dash, scope, ()),
    )
    return Stroke(color, width, dash) if color else None


def make_shape(layer: layers.ShapeLayer, box: Box, scope: Scope) -> Item:
    if isinstance(layer, layers.RectangleLayer):
        outline = rectangle(box, optional_value(layer, layer.radius, scope) or 0)
    elif isinstance(layer, layers.EllipseLayer):
        outline = ellipse(box)
    elif isinstance(layer, layers.PolygonLayer):
        outline = polygon(
            box, required_value(layer, layer.sides, scope), value_or(layer, layer.star, scope, 1)
        )
    else:
        outline = _place_path(required_value(layer, layer.path, scope), box)
    stroke = _make_stroke(layer, scope, None if layer.fill else BLACK)
    return Item(Shape(outline, optional_value(layer, layer.fill, scope), stroke), box)


def make_line(layer: layers.LineLayer, scope: Scope) -> Item:
    ends = required_value(layer, layer.start, scope), required_value(layer, layer.end, scope)
    return Item(Shape(polyline(ends), None, _make_stroke(layer, scope, BLACK)), bounds(ends))


def make_placeholder(box: Box) -> list[Item]:
    """What stands where a picture is missing, in a draft."""
    a, b, c, d = box.corners
    grey = Stroke(Color(0.55, 0.55, 0.55), 0.6)
    return [
        Item(Shape(rectangle(box), Color(0.92, 0.92, 0.92), grey), box),
        Item(Shape(polyline((a, c)) + polyline((b, d)), None, grey), box),
    ]
