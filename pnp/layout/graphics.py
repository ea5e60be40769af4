"""Laying out frame, picture, icon and shape layers."""

from collections.abc import Callable
from typing import TypeVar

from pnp.assets.art import Art, Picture, Stroke
from pnp.colors import BLACK, Color
from pnp.faces import (
    EDGE_OVERLAP,
    EXTENDED_EDGES,
    Bevel,
    Frame,
    Image,
    Item,
    Shadow,
    Shape,
    Texture,
)
from pnp.findings import InputError, near_matches
from pnp.geometry import (
    Box,
    Matrix,
    Outline,
    Point,
    bounds,
    ellipse,
    flatten,
    outline_bounds,
    polygon,
    polyline,
    rectangle,
)
from pnp.layout import layers
from pnp.layout.layer_settings import (
    BevelSetting,
    GridSetting,
    LayerSettings,
    ShadowSetting,
    TextureSetting,
)
from pnp.layout.ruler import RULER, Ruler, ruler_of
from pnp.layout.state import (
    LayoutState,
    SettingError,
    optional_value,
    render_plain,
    required_value,
    value_or,
)
from pnp.layout.values import Scope, SettingValue
from pnp.units import MM, Size

T = TypeVar("T")

_DEFAULT_LINE_WIDTH = 0.25 * MM
_UNSEEN_STRETCH = 0.03


def clip_outline(cut: layers.ClipSettings, box: Box, scope: Scope) -> Outline | None:
    """Make the outline that the layer is cut to, if it is anything but its box."""
    if path := optional_value(cut, cut.path, scope):
        return _place_path(path, box, scope, cut.stretch_path)
    if sides := optional_value(cut, cut.sides, scope):
        return polygon(box, sides, value_or(cut, cut.star, scope, 1))
    radius = optional_value(cut, cut.radius, scope)
    return rectangle(box, radius) if radius else None


def _place_path(path: Outline, box: Box, scope: Scope, stretch: bool) -> Outline:
    if not stretch:
        return ruler_of(scope).path_matrix(box).outline(path)
    drawn = outline_bounds(path)
    across, down = box.width / (drawn.width or 1), box.height / (drawn.height or 1)
    return Matrix(across, 0, 0, down, box.x - drawn.x * across, box.y - drawn.y * down).outline(
        path
    )


def _default_line_width(scope: Scope) -> float:
    return _DEFAULT_LINE_WIDTH * ruler_of(scope).even


def _open_asset(
    part: LayerSettings, value: SettingValue[str] | None, scope: Scope, open_: Callable[[str], T]
) -> T | None:
    name = optional_value(part, value, scope)
    try:
        return open_(name) if name else None
    except InputError as problem:
        raise SettingError(problem, part, value) from None


def make_frame(layer: layers.FrameLayer, box: Box, scope: Scope, state: LayoutState) -> Item:
    own, open_picture = Box(0, 0, box.width, box.height), state.resources.art.picture
    border = optional_value(layer, layer.border, scope)
    width = value_or(layer, layer.border_width, scope, _default_line_width(scope)) if border else 0
    content = Frame(
        Size(box.width, box.height),
        clip_outline(layer, own, scope) or rectangle(own),
        fill=optional_value(layer, layer.fill, scope),
        picture=_open_asset(layer, layer.src, scope, open_picture),
        slice=value_or(layer, layer.slice, scope, 0),
        texture=_make_texture(layer.texture, scope, state) if layer.texture else None,
        border=border,
        border_width=width,
        bevel=_make_bevel(layer.bevel, scope) if layer.bevel else None,
        shadow=make_shadow(layer.shadow, scope) if layer.shadow else None,
        mask=_open_asset(layer, layer.mask, scope, open_picture),
    )
    ruler = ruler_of(scope)
    is_distorted = max(ruler.across, ruler.down) > ruler.even * (1 + _UNSEEN_STRETCH)
    if content.picture and not content.slice and is_distorted:
        message = (
            "at this size the frame's picture is stretched out of shape; "
            "give it a `slice`, or show it with an image layer"
        )
        state.add_flaw(InputError("stretched-picture", message), layer.origin, None, box, "warning")
    for art in content.picture, content.mask, content.texture and content.texture.source:
        state.add_art_warnings(art, box)
    return Item(content, box)


def _make_texture(spec: TextureSetting, scope: Scope, state: LayoutState) -> Texture | None:
    def open_texture(name: str) -> str | Picture:
        try:
            return name if name in layers.TEXTURES else state.resources.art.picture(name)
        except InputError:
            if match := near_matches(name, layers.TEXTURES):
                message = f"there is no texture {name!r}; did you mean {match[0]}?"
                raise InputError("bad-value", message) from None
            raise

    source = _open_asset(spec, spec.src, scope, open_texture)
    strength = value_or(spec, spec.strength, scope, 0.15)
    scale = value_or(spec, spec.scale, scope, 1) * ruler_of(scope).even
    return Texture(source, strength, scale) if source else None


def _make_bevel(spec: BevelSetting, scope: Scope) -> Bevel:
    return Bevel(value_or(spec, spec.width, scope, 0), value_or(spec, spec.strength, scope, 0.5))


def make_shadow(spec: ShadowSetting, scope: Scope, usual_blur: float = MM) -> Shadow | None:
    color = value_or(spec, spec.color, scope, Color(0, 0, 0, 0.5))
    even = ruler_of(scope).even
    offset = value_or(spec, spec.offset, scope, (0, 0.3 * MM * even))
    blur = value_or(spec, spec.blur, scope, usual_blur * even) if color.alpha else None
    return None if blur is None else Shadow(color, blur, *offset, spec.inside)


def make_image(layer: layers.ImageLayer, box: Box, scope: Scope, state: LayoutState) -> Item | None:
    art = _open_asset(layer, layer.src, scope, state.resources.art.art)
    if art is None:
        return None
    if hidden := optional_value(layer, layer.hide, scope):
        name = optional_value(layer, layer.src, scope) or ""
        try:
            art = state.resources.art.art_without(name, hidden)
        except InputError as problem:
            raise SettingError(problem, layer, layer.hide) from None
    state.add_art_warnings(art, box)
    fit = value_or(layer, layer.fit, scope, "cover")
    tint = optional_value(layer, layer.color, scope)
    x, y = focus = value_or(layer, layer.focus, scope, (0.5, 0.5))
    if fit == "contain":
        _, _, width, height = box.fit_aspect(art.width / art.height)
        box = Box(box.x + (box.width - width) * x, box.y + (box.height - height) * y, width, height)
    crop = _crop_box(art, box, fit == "cover", focus, value_or(layer, layer.zoom, scope, 1))
    outline = clip_outline(layer, box, scope)
    return Item(Image(art, crop, tint), box, clips=(outline,) if outline else ())


def extend_edges(
    layer: layers.FrameLayer | layers.ImageLayer,
    item: Item,
    reach: Box,
    scope: Scope,
    state: LayoutState,
) -> list[Item]:
    """Make what carries the layer's item on into the bleed, which ends at `reach`."""
    content = item.content
    if item.box.contains(reach, 0.01) or not isinstance(content, Image | Frame):
        return []
    items, ring = [], rectangle(reach) + rectangle(item.box.grow(-EDGE_OVERLAP))
    if isinstance(content, Frame) and content.fill:
        items.append(Item(Shape(ring, content.fill), reach, layer=EXTENDED_EDGES))
    if picture := _open_asset(layer, layer.src, scope, state.resources.art.picture):
        from pnp.layout.extend_bleed import extend_item

        try:
            items += extend_item(item, picture, reach)
        except InputError as problem:
            raise SettingError(problem, layer, layer.src) from None
    if isinstance(content, Frame) and content.border:
        items.append(Item(Shape(ring, content.border), reach, layer=EXTENDED_EDGES))
    return items


def _crop_box(art: Art, box: Box, cover: bool, focus: Point, zoom: float) -> Box:
    """Choose the part of the art to show, with the focal point as near its middle as can be."""
    wider = (art.width / art.height) / (box.width / box.height) if cover else 1
    width, height = round(min(1, 1 / wider) / zoom, 6), round(min(1, wider) / zoom, 6)
    x = min(max(focus[0] - width / 2, 0), 1 - width)
    y = min(max(focus[1] - height / 2, 0), 1 - height)
    return Box(x, y, width, height)


def make_icon(layer: layers.IconLayer, box: Box, scope: Scope, state: LayoutState) -> Item | None:
    art = state.resources.art
    try:
        found = _open_asset(layer, layer.src, scope, lambda name: art.icon(name.strip("{}")))
    except SettingError as error:
        name = (optional_value(layer, layer.src, scope) or "").strip("{} ").casefold()
        if name in state.resources.icon_places:
            error.place, error.names = state.resources.icon_places[name], frozenset()
        raise
    if found is None:
        return None
    state.add_art_warnings(found.art, box)
    tint = optional_value(layer, layer.color, scope) or found.color
    return Item(Image(found.art, tint=tint), box.fit_aspect(found.aspect))


def find_aspect(
    layer: layers.ImageLayer | layers.IconLayer | layers.QrLayer, scope: Scope, state: LayoutState
) -> float | None:
    """Give the width over the height of what the layer shows, or None if it is blank."""
    library = state.resources.art
    if isinstance(layer, layers.QrLayer):
        return 1 if render_plain(layer, layer.text, scope) else None
    if isinstance(layer, layers.IconLayer):
        icon = _open_asset(layer, layer.src, scope, lambda name: library.icon(name.strip("{}")))
        return icon.aspect if icon else None
    art = _open_asset(layer, layer.src, scope, library.art)
    return art.width / art.height if art else None


def _make_stroke(
    layer: layers.StrokeSettings, scope: Scope, default: Color | None
) -> Stroke | None:
    color = optional_value(layer, layer.stroke, scope) if layer.stroke else default
    width = value_or(layer, layer.stroke_width, scope, _default_line_width(scope))
    return Stroke(color, width, value_or(layer, layer.dash, scope, ())) if color else None


def make_shape(layer: layers.ShapeLayer, box: Box, scope: Scope) -> Item:
    if isinstance(layer, layers.RectangleLayer):
        outline = rectangle(box, optional_value(layer, layer.radius, scope) or 0)
    elif isinstance(layer, layers.EllipseLayer):
        outline = ellipse(box)
    elif isinstance(layer, layers.PolygonLayer):
        sides = required_value(layer, layer.sides, scope)
        outline = polygon(box, sides, value_or(layer, layer.star, scope, 1))
    else:
        outline = _place_path(
            required_value(layer, layer.path, scope), box, scope, layer.stretch_path
        )
    stroke = _make_stroke(layer, scope, None if layer.fill else BLACK)
    return Item(Shape(outline, optional_value(layer, layer.fill, scope), stroke), box)


def make_line(layer: layers.LineLayer, scope: Scope, slot: tuple[Box, Ruler] | None = None) -> Item:
    """Make a line. In a stack its ends measure from the top left of its slot."""
    if slot:
        scope = {**scope, RULER: slot[1].within(slot[0])}
    ends = [required_value(layer, end, scope) for end in (layer.start, layer.end)]
    if slot:
        ends = [(slot[0].x + x, slot[0].y + y) for x, y in ends]
    return Item(Shape(polyline(ends), None, _make_stroke(layer, scope, BLACK)), bounds(ends))


def make_grid_lines(grid: GridSetting, cells: list[Outline], box: Box, scope: Scope) -> list[Item]:
    color = optional_value(grid, grid.stroke, scope)
    width = value_or(grid, grid.stroke_width, scope, _default_line_width(scope))
    lines = tuple(segment for cell in cells for segment in cell)
    return [Item(Shape(lines, None, Stroke(color, width, join="round")), box)] if color else []


def line_run(line: Item) -> Box:
    """Give a line's start, and how far its end lies from that."""
    assert isinstance(line.content, Shape)
    (x, y), (right, bottom) = flatten(line.content.outline)[0]
    return Box(x, y, right - x, bottom - y)


def make_placeholder(box: Box) -> list[Item]:
    """Draw a crossed box, which stands in a draft where a picture is missing."""
    a, b, c, d = box.corners
    grey = Stroke(Color(0.55, 0.55, 0.55), 0.6)
    return [
        Item(Shape(rectangle(box), Color(0.92, 0.92, 0.92), grey), box),
        Item(Shape(polyline((a, c)) + polyline((b, d)), None, grey), box),
    ]
