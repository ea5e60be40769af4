"""Where a layer lies: its box on this face, and how it is turned, flipped and repeated."""

import math
from typing import NamedTuple

from pnp.findings import InputError
from pnp.geometry import IDENTITY, Box, Matrix, Point, rotation, translation
from pnp.layout import layers
from pnp.layout.layer_settings import RepeatSetting
from pnp.layout.length_values import Area, BoxReference
from pnp.layout.ruler import RULER, Ruler, ruler_of
from pnp.layout.state import LayoutState, SettingError, optional_value, required_value
from pnp.layout.values import Scope

_TRIM_TOLERANCE = 0.15  # how near the trim, in points, a box's side counts as lying on it
_SQUARE_TOLERANCE = 0.02

Copy = tuple[int, int]  # a repeat's index from 0, and the number of repeats


class Container(NamedTuple):
    """The area that layers are laid on: the face, or a group's box. `trim` starts at (0, 0)."""

    trim: Box
    bleed: float
    matrix: Matrix = IDENTITY  # onto the face


class PlacedBox(NamedTuple):
    """A layer's box, the ruler for what is in it, and the angle that came with a named box."""

    box: Box
    ruler: Ruler
    angle: float = 0
    is_whole: bool = False  # it is the container itself


class MissingLayerError(SettingError):
    """A box that is named after a layer which this face doesn't show."""


def reach_into_bleed(box: Box, parent: Container) -> Box:
    """Carry the sides that lie on the trim out to the edge of the bleed."""
    trim, bleed = parent.trim, parent.bleed
    x, y = (min(near, -bleed) if near < _TRIM_TOLERANCE else near for near in box[:2])
    right, bottom = (
        max(far, side + bleed) if far > side - _TRIM_TOLERANCE else far
        for far, side in ((box.right, trim.width), (box.bottom, trim.height))
    )
    return Box(x, y, right - x, bottom - y)


def place_layer(
    layer: layers.PlacedLayer,
    parent: Container,
    scope: Scope,
    state: LayoutState,
    slot: PlacedBox | None = None,
) -> PlacedBox:
    """Place a layer in its own box, or in the `slot` that a stack gave it."""
    area: Area | None = None
    if slot is None and isinstance(layer, layers.BoxedLayer) and layer.box:
        area = required_value(layer, layer.box, scope)
    elif slot is None:
        area = optional_value(layer, layer.box, scope)
    if slot:
        placed = slot
    elif isinstance(area, BoxReference):
        placed = _follow_reference(layer, area, parent, scope, state)
    else:
        placed = place_area(layer, area or "trim", parent.trim, scope)
    if inset := optional_value(layer, layer.inset, scope):
        placed = placed._replace(box=inset.shrink(placed.box), is_whole=False)
    if area == "full" or (isinstance(layer, layers.BoxedLayer) and layer.bleed):
        placed = placed._replace(box=reach_into_bleed(placed.box, parent))
    return placed


def place_area(layer: layers.PlacedLayer, area: Box | str, trim: Box, scope: Scope) -> PlacedBox:
    """Place a written box. Where the axes scale unequally, what has a shape keeps it."""
    ruler = ruler_of(scope)
    box = area if isinstance(area, Box) else trim
    placed = PlacedBox(box, ruler, is_whole=not isinstance(area, Box))
    if ruler.across == ruler.down or area == "full":
        return placed
    if anchor := optional_value(layer, layer.anchor, scope):
        return _anchor(layer, anchor, scope)
    if placed.is_whole and not _keeps_shape(layer, box, ruler, scope):
        return placed
    inner = ruler
    if _keeps_shape(layer, box, ruler, scope):
        inner = ruler.evened()
    elif (optional_value(layer, layer.rotate, scope) or 0) % 180 == 90:
        inner = ruler.turned()
    if inner is ruler:
        return placed
    width, height = box.width * inner.across / ruler.across, box.height * inner.down / ruler.down
    x, y = box.center
    return PlacedBox(Box(x - width / 2, y - height / 2, width, height), inner)


def _anchor(layer: layers.PlacedLayer, anchor: Point, scope: Scope) -> PlacedBox:
    """Place the box on an evenly scaled design that is pinned to the area at the anchor."""
    ruler = ruler_of(scope)
    even = ruler.even
    design = Box(0, 0, ruler.width * even / ruler.across, ruler.height * even / ruler.down)
    inner = ruler.evened().within(design)
    area = optional_value(layer, layer.box, {**scope, RULER: inner})
    shift = anchor[0] * (ruler.width - design.width), anchor[1] * (ruler.height - design.height)
    return PlacedBox((area if isinstance(area, Box) else design).move(*shift), inner)


def _keeps_shape(layer: layers.PlacedLayer, box: Box, ruler: Ruler, scope: Scope) -> bool:
    if isinstance(layer, layers.IconLayer | layers.QrLayer | layers.PolygonLayer):
        return True
    if isinstance(layer, layers.TextLayer):
        return bool(layer.curve or layer.path)
    if isinstance(layer, layers.ClipSettings) and layer.sides:
        return True
    if (
        isinstance(layer, layers.ImageLayer)
        and optional_value(layer, layer.fit, scope) == "stretch"
    ):
        return False
    width, height = box.width / ruler.across, box.height / ruler.down
    if not math.isclose(width, height, rel_tol=_SQUARE_TOLERANCE):
        return False
    if isinstance(layer, layers.EllipseLayer) or getattr(layer, "path", None):
        return True
    if isinstance(layer, layers.FrameLayer) and (layer.mask or (layer.src and not layer.slice)):
        return True
    radius = optional_value(layer, getattr(layer, "radius", None), scope) or (0,)
    return bool(min(radius) >= width * ruler.even * (0.5 - _SQUARE_TOLERANCE))


def _follow_reference(
    layer: layers.PlacedLayer,
    reference: BoxReference,
    parent: Container,
    scope: Scope,
    state: LayoutState,
) -> PlacedBox:
    copies = state.named.find(reference.layer)
    if not copies or (reference.shape and not copies[0].items):
        message = (
            f"its box comes from the layer {reference.layer!r}, which shows nothing here; "
            "give both layers the same `when`"
        )
        raise MissingLayerError(InputError("unknown-layer", message), layer, layer.box)
    box, matrix, items = copies[0]
    if reference.shape:
        from pnp.layout.svg_shapes import place_shape

        try:
            box, matrix, is_cropped = place_shape(items, reference)
        except InputError as problem:
            raise SettingError(problem, layer, layer.box) from None
        if is_cropped:
            message = (
                f"the layer {reference.layer!r} crops its picture to fill its box, which cuts the "
                f"shape {reference.shape!r}; give that layer `fit: contain`, or redraw the picture"
            )
            state.add_flaw(InputError("off-card", message), layer.origin, None, None, "warning")
    matrix = matrix.then(parent.matrix.inverse())
    width = box.width * math.hypot(matrix.a, matrix.b)
    height = box.height * math.hypot(matrix.c, matrix.d)
    angle = round(math.degrees(math.atan2(matrix.b, matrix.a)), 6)
    if reference.shape or matrix.a * matrix.d < matrix.b * matrix.c:
        # A drawing program or a flip may turn a box by any number of right angles.
        quarters = math.ceil(angle / 90 - 0.5)
        angle -= quarters * 90
        width, height = (height, width) if quarters % 2 else (width, height)
    x, y = matrix.point(*box.center)
    return PlacedBox(Box(x - width / 2, y - height / 2, width, height), ruler_of(scope), angle)


def layer_matrix(layer: layers.Layer, placed: PlacedBox, scope: Scope, copy: Copy | None) -> Matrix:
    """Give the map that flips and turns the layer, and moves it to its place among its copies."""
    matrix, (x, y) = IDENTITY, placed.box.center
    if layer.flip:
        across, down = {"horizontal": (-1, 1), "vertical": (1, -1), "both": (-1, -1)}[layer.flip]
        matrix = Matrix(across, 0, 0, down, x - across * x, y - down * y)
    if angle := (optional_value(layer, layer.rotate, scope) or 0) + placed.angle:
        matrix = matrix.then(rotation(angle, (x, y)))
    if copy and (repeat := layer.repeat):
        is_anchored = getattr(layer, "anchor", None)
        step = optional_value(
            repeat, repeat.step, {**scope, RULER: placed.ruler} if is_anchored else scope
        )
        step = step or _default_step(layer, repeat, placed.box)
        matrix = matrix.then(_copy_offset(repeat, step, *copy))
    return matrix


def _default_step(layer: layers.Layer, repeat: RepeatSetting, box: Box) -> Point:
    """Give a step that puts copies side by side, unless the layer places its own copies."""
    boxed = getattr(layer, "box", None) is not None
    if {"loop", repeat.alias} & (layer.position_names if boxed else layer.names):
        return 0, 0
    if not boxed:
        problem = InputError("missing-key", "say how far apart the copies are, with `step: [x, y]`")
        raise SettingError(problem, layer, repeat)
    return box.width, box.height if repeat.columns else 0


def _copy_offset(repeat: RepeatSetting, step: Point, index: int, count: int) -> Matrix:
    """Place one copy. The layer's own box is the first, middle or last of its row."""
    columns = repeat.columns or count
    row, column = divmod(index, columns)
    share = {"start": 0, "center": 0.5, "end": 1}[repeat.align]
    along = column - (min(columns, count - row * columns) - 1) * share
    return translation(along * step[0], (row if repeat.columns else along) * step[1])
