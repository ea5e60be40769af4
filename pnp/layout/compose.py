"""Composing a face from a template and a card."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, cast

from pnp.cards.card import Card
from pnp.expressions.limits import share_budget
from pnp.faces import Face, Item
from pnp.findings import InputError
from pnp.geometry import IDENTITY, Box, Matrix, Outline, Point, rectangle, rotation, translation
from pnp.layout import graphics, layers, typesetting
from pnp.layout.clipping_check import check_clipping
from pnp.layout.numbering import HELD
from pnp.layout.state import (
    CachedItems,
    LayoutResources,
    LayoutState,
    SettingError,
    is_true,
    iterate_loop,
    optional_value,
    required_value,
    value_or,
)
from pnp.layout.template import FaceTemplate
from pnp.layout.values import Area, Scope
from pnp.units import Size
from pnp.values import value_key

_TRIM_TOLERANCE = 0.15  # how near the trim, in points, a box's side counts as lying on it
_MAX_CACHED = 4000

Items = list[Item]
_Copy = tuple[int, int]  # a repeat's index from 0, and the number of repeats


class _Container(NamedTuple):
    """The area that layers are laid on: the face, or a group's box. `trim` starts at (0, 0)."""

    trim: Box
    bleed: float


def compose_face(
    template: FaceTemplate,
    size: Size,
    scope: Scope,
    resources: LayoutResources,
    card: Card | None = None,
    die: Outline | None = None,
) -> Face:
    """Lay out a face, with what went wrong as its flaws. A template's size overrides `size`."""
    size = template.size or size
    scope = dict(scope)
    state = LayoutState(resources, card, template.lenient, scope)
    parent = _Container(Box(0, 0, *size), resources.bleed)
    state.held = dict(cast(Scope, scope.pop(HELD, {})))
    for name, expression in template.let.items():
        state.dependencies[name] = expression.names
        try:
            scope[name] = expression.evaluate(scope)
            if state.held:
                state.held[name] = expression.evaluate(state.held)
        except InputError as problem:
            origin = state.find_written(expression.names, problem)
            cell = None if origin else state.find_cell(expression.names)
            state.add_flaw(problem, origin or expression.place, cell, None)
            return Face(size, (), resources.bleed, die, tuple(state.flaws))
    with share_budget():
        items = tuple(_lay_out_layers(template.layers, parent, scope, state))
    check_clipping(items, parent.trim, state)
    return Face(size, items, resources.bleed, die, tuple(state.flaws))


def _lay_out_layers(
    stack: Sequence[layers.AnyLayer], parent: _Container, scope: Scope, state: LayoutState
) -> Iterator[Item]:
    for layer in stack:
        make = partial(_lay_out_repeats, layer, parent, scope, state)
        yield from make() if layer.names else _cached(layer, parent, (), state, make)


def _cached(
    layer: layers.Layer, area: object, values: object, state: LayoutState, make: Callable[[], Items]
) -> Items:
    """Make a layer's items, or reuse those that it made without a flaw of the same values."""
    cache, key = state.resources.cache, (id(layer), area, state.lenient, value_key(values, id))
    if made := cache.get(key):
        state.spend(made.steps, layer)
        return made.items
    flaws, steps = len(state.flaws), state.steps
    items = make()
    if len(state.flaws) == flaws:
        if len(cache) > _MAX_CACHED:
            cache.clear()
        cache[key] = CachedItems(items, state.steps - steps, (layer, values))
    return items


def _lay_out_repeats(
    layer: layers.AnyLayer, parent: _Container, scope: Scope, state: LayoutState
) -> Items:
    items: Items = []
    state.spend(1, layer)
    try:
        if not (layer.repeat or layer.when):
            return _lay_out_layer(layer, parent, scope, state, (0, 1))
        for index, count, inside in iterate_loop(layer, scope, state):
            if is_true(layer, layer.when, inside):
                items += _lay_out_layer(layer, parent, inside, state, (index, count))
    except SettingError as error:
        state.add_setting_error(error, layer.origin)
    return items


def _resolve_box(area: Area, parent: _Container, bleeds: bool) -> Box:
    trim, bleed = parent
    box = area if isinstance(area, Box) else trim
    if area != "full" and not bleeds:
        return box
    x, y = (min(near, -bleed) if near < _TRIM_TOLERANCE else near for near in box[:2])
    right, bottom = (
        max(far, side + bleed) if far > side - _TRIM_TOLERANCE else far
        for far, side in ((box.right, trim.width), (box.bottom, trim.height))
    )
    return Box(x, y, right - x, bottom - y)


def _lay_out_layer(
    layer: layers.AnyLayer, parent: _Container, scope: Scope, state: LayoutState, copy: _Copy
) -> Items:
    flaws = len(state.flaws)
    if isinstance(layer, layers.LineLayer):
        items = [graphics.make_line(layer, scope)]
        box = items[0].box
    elif isinstance(layer, layers.GroupLayer):
        box = _resolve_box(value_or(layer, layer.box, scope, "trim"), parent, False)
        items = _lay_out_group(layer, box, parent, scope, state)
    else:
        box = _resolve_box(required_value(layer, layer.box, scope), parent, layer.bleed)
        # The same colour, cost or picture comes round on card after card.
        values = tuple([scope.get(name, ...) for name in layer.names])
        if state.held and isinstance(layer, layers.TextLayer):
            values += tuple(map(state.held.get, layer.names))
        items = _cached(layer, box, values, state, partial(_make_content, layer, box, scope, state))
        if (
            items
            and isinstance(layer, layers.FrameLayer | layers.ImageLayer)
            and layer.extend_edges
        ):
            reach = _resolve_box(items[0].box, parent, bleeds=True)
            items = [*graphics.extend_edges(layer, items[0], reach, scope, state), *items]
    is_moved = layer.flip or layer.rotate or layer.repeat
    matrix = _layer_matrix(layer, box, scope, copy) if is_moved else IDENTITY
    opacity = value_or(layer, layer.opacity, scope, 1) if layer.opacity else 1
    if is_moved:
        _move_flaws(state, flaws, matrix)
    if not items:
        return items
    place = state.find_cell(layer.names) or layer.origin
    return [
        Item(
            item.content,
            item.box,
            item.matrix if matrix is IDENTITY else item.matrix.then(matrix),
            item.clips if matrix is IDENTITY else tuple(map(matrix.outline, item.clips)),
            item.opacity * opacity,
            item.layer or layer.name,
            item.place if item.place.file else place,
            item.origin if item.origin.file else layer.origin,
        )
        for item in items
    ]


def _move_flaws(state: LayoutState, start: int, matrix: Matrix) -> None:
    if new := state.flaws[start:]:
        state.flaws[start:] = [flaw._replace(box=flaw.box and matrix.box(flaw.box)) for flaw in new]


def _make_content(layer: layers.AnyLayer, box: Box, scope: Scope, state: LayoutState) -> Items:
    item: Item | None = None
    try:
        if isinstance(layer, layers.TextLayer):
            item = typesetting.make_text(layer, box, scope, state)
        elif isinstance(layer, layers.ShapeLayer):
            item = graphics.make_shape(layer, box, scope)
        elif min(box.width, box.height) < 0.01:
            return []  # a bar that shows a value of 0, say
        elif isinstance(layer, layers.FrameLayer):
            item = graphics.make_frame(layer, box, scope, state)
        elif isinstance(layer, layers.ImageLayer):
            item = graphics.make_image(layer, box, scope, state)
        elif isinstance(layer, layers.IconLayer):
            item = graphics.make_icon(layer, box, scope, state)
    except SettingError as error:
        state.add_setting_error(error, layer.origin, box)
        return graphics.make_placeholder(box) if error.key == "src" else []
    return [item] if item else []


def _lay_out_group(
    layer: layers.GroupLayer, box: Box, parent: _Container, scope: Scope, state: LayoutState
) -> Items:
    inner, shift, flaws = parent, IDENTITY, len(state.flaws)
    if isinstance(optional_value(layer, layer.box, scope), Box):
        inner, shift = _Container(Box(0, 0, box.width, box.height), 0), translation(box.x, box.y)
    outline = graphics.clip_outline(layer, box, scope) or (rectangle(box) if layer.clip else None)
    items = [
        item._replace(
            matrix=item.matrix.then(shift),
            clips=(*map(shift.outline, item.clips), *([outline] if outline else [])),
        )
        for item in _lay_out_layers(layer.layers, inner, scope, state)
    ]
    _move_flaws(state, flaws, shift)
    return items


def _layer_matrix(layer: layers.Layer, box: Box, scope: Scope, copy: _Copy) -> Matrix:
    matrix, (x, y) = IDENTITY, box.center
    if layer.flip:
        across, down = {"horizontal": (-1, 1), "vertical": (1, -1), "both": (-1, -1)}[layer.flip]
        matrix = Matrix(across, 0, 0, down, x - across * x, y - down * y)
    if angle := optional_value(layer, layer.rotate, scope):
        matrix = matrix.then(rotation(angle, (x, y)))
    if repeat := layer.repeat:
        step = optional_value(repeat, repeat.step, scope) or _default_step(layer, repeat, box)
        matrix = matrix.then(_copy_offset(repeat, step, *copy))
    return matrix


def _default_step(layer: layers.Layer, repeat: layers.RepeatSetting, box: Box) -> Point:
    """Give a step that puts copies side by side, unless the layer places its own copies."""
    boxed = getattr(layer, "box", None) is not None
    if {"loop", repeat.alias} & (layer.position_names if boxed else layer.names):
        return 0, 0
    if not boxed:
        problem = InputError("missing-key", "say how far apart the copies are, with `step: [x, y]`")
        raise SettingError(problem, layer, repeat)
    return box.width, box.height if repeat.columns else 0


def _copy_offset(repeat: layers.RepeatSetting, step: Point, index: int, count: int) -> Matrix:
    """Place one copy. The layer's own box is the first, middle or last of its row."""
    columns = repeat.columns or count
    row, column = divmod(index, columns)
    share = {"start": 0, "center": 0.5, "end": 1}[repeat.align]
    along = column - (min(columns, count - row * columns) - 1) * share
    return translation(along * step[0], (row if repeat.columns else along) * step[1])
