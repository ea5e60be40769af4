"""Template + card = face."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.cards.card import Card
from pnp.expressions.limits import share_budget
from pnp.faces import Face, Item
from pnp.findings import InputError
from pnp.geometry import IDENTITY, Box, Matrix, Outline, rectangle, rotation, translation
from pnp.layout import graphics, layers, typesetting
from pnp.layout.clipping_check import check_clipping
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
from pnp.values import Cost, FormattedFloat, FormattedInt, StyledText, show

_TRIM_TOLERANCE = 0.15  # how near the trim, in points, a box's side counts as lying on it
_MAX_CACHED = 4000
_SCALAR_TYPES = (str, StyledText, int, FormattedInt, float, FormattedFloat, bool, Cost, type(None))


class _Container(NamedTuple):
    """What layers are laid on: the face, or a group's box. `trim` starts at (0, 0)."""

    trim: Box
    bleed: float


def compose_face(
    template: FaceTemplate,
    size: Size,
    scope: Scope,
    studio: LayoutResources,
    card: Card | None = None,
    die: Outline | None = None,
) -> Face:
    """The face, with whatever went wrong as its flaws. A template's own size overrides `size`."""
    size = template.size or size
    job, ground = (
        LayoutState(studio, card, template.lenient),
        _Container(Box(0, 0, *size), studio.bleed),
    )
    scope = dict(scope)
    for name, expression in template.let.items():
        job.dependencies[name] = expression.names
        try:
            scope[name] = expression.evaluate(scope)
        except InputError as problem:
            job.add_flaw(problem, expression.place, job.find_cell(expression.names), None)
            return Face(size, (), studio.bleed, die, tuple(job.flaws))
    with share_budget():
        items = tuple(_lay_out_layers(template.layers, ground, scope, job))
    check_clipping(items, ground.trim, job)
    return Face(size, items, studio.bleed, die, tuple(job.flaws))


def _lay_out_layers(
    stack: Sequence[layers.AnyLayer], ground: _Container, scope: Scope, job: LayoutState
) -> Iterator[Item]:
    for layer in stack:
        if layer.names:
            yield from _lay_out_repeats(layer, ground, scope, job)
            continue
        known, key = job.resources.fixed_items, (id(layer), ground)
        if key in known:
            job.spend(len(known[key][1]), layer)
            yield from known[key][1]
            continue
        flaws = len(job.flaws)
        items = _lay_out_repeats(layer, ground, scope, job)
        if len(job.flaws) == flaws:
            known[key] = layer, items  # holding the layer keeps its id from being used again
        yield from items


def _lay_out_repeats(
    layer: layers.AnyLayer, ground: _Container, scope: Scope, job: LayoutState
) -> list[Item]:
    items: list[Item] = []
    job.spend(1, layer)
    try:
        for index, count, inside in iterate_loop(layer, scope, job):
            if is_true(layer, layer.when, inside):
                items += _lay_out_layer(layer, ground, inside, job, (index, count))
    except SettingError as fault:
        job.add_setting_error(fault, layer.origin)
    return items


def _resolve_box(area: Area, ground: _Container, bleeds: bool) -> Box:
    trim, bleed = ground
    box = area if isinstance(area, Box) else trim
    if area != "full" and not bleeds:
        return box
    x = min(box.x, -bleed) if box.x < _TRIM_TOLERANCE else box.x
    y = min(box.y, -bleed) if box.y < _TRIM_TOLERANCE else box.y
    right = (
        max(box.right, trim.width + bleed)
        if box.right > trim.width - _TRIM_TOLERANCE
        else box.right
    )
    bottom = (
        max(box.bottom, trim.height + bleed)
        if box.bottom > trim.height - _TRIM_TOLERANCE
        else box.bottom
    )
    return Box(x, y, right - x, bottom - y)


def _lay_out_layer(
    layer: layers.AnyLayer,
    ground: _Container,
    scope: Scope,
    job: LayoutState,
    turn: tuple[int, int],
) -> list[Item]:
    flaws = len(job.flaws)
    if isinstance(layer, layers.LineLayer):
        items = [graphics.make_line(layer, scope)]
        box = items[0].box
    elif isinstance(layer, layers.GroupLayer):
        box = _resolve_box(value_or(layer, layer.box, scope, "trim"), ground, False)
        items = _lay_out_group(layer, box, ground, scope, job)
    else:
        box = _resolve_box(required_value(layer, layer.box, scope), ground, layer.bleed)
        items = _cached_content(layer, box, scope, job)
    matrix = _layer_matrix(layer, box, scope, turn)
    opacity = value_or(layer, layer.opacity, scope, 1)
    _move_flaws(job, flaws, matrix)
    if not items:
        return items
    place = job.find_cell(layer.names) or layer.origin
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


def _move_flaws(job: LayoutState, start: int, matrix: Matrix) -> None:
    if new := job.flaws[start:]:
        job.flaws[start:] = [flaw._replace(box=flaw.box and matrix.box(flaw.box)) for flaw in new]


def _identity(value: object) -> object:
    """Equal only for values that no expression can tell apart."""
    if type(value) in _SCALAR_TYPES:
        return type(value), value, show(value, styled=True)
    return tuple(map(_identity, value)) if type(value) is tuple else id(value)


def _cached_content(layer: layers.AnyLayer, box: Box, scope: Scope, job: LayoutState) -> list[Item]:
    """The same colour, cost or picture comes round on card after card."""
    values = tuple([scope.get(name, ...) for name in layer.names])
    known, key = job.resources.contents, (id(layer), box, job.lenient, _identity(values))
    if made := known.get(key):
        job.spend(made.steps, layer)
        return made.items
    flaws, steps = len(job.flaws), job.steps
    items = _make_content(layer, box, scope, job)
    if len(job.flaws) == flaws:
        if len(known) > _MAX_CACHED:
            known.clear()
        known[key] = CachedItems(items, job.steps - steps, (layer, values))
    return items


def _make_content(layer: layers.AnyLayer, box: Box, scope: Scope, job: LayoutState) -> list[Item]:
    item: Item | None = None
    try:
        if isinstance(layer, layers.TextLayer):
            item = typesetting.make_text(layer, box, scope, job)
        elif isinstance(layer, layers.ShapeLayer):
            item = graphics.make_shape(layer, box, scope)
        elif min(box.width, box.height) < 0.01:
            return []  # a bar that shows a value of 0, say
        elif isinstance(layer, layers.FrameLayer):
            item = graphics.make_frame(layer, box, scope, job)
        elif isinstance(layer, layers.ImageLayer):
            item = graphics.make_image(layer, box, scope, job)
        elif isinstance(layer, layers.IconLayer):
            item = graphics.make_icon(layer, box, scope, job)
    except SettingError as fault:
        job.add_setting_error(fault, layer.origin, box)
        return graphics.make_placeholder(box) if fault.key == "src" else []
    return [item] if item else []


def _lay_out_group(
    layer: layers.GroupLayer, box: Box, ground: _Container, scope: Scope, job: LayoutState
) -> list[Item]:
    inner, shift, flaws = ground, IDENTITY, len(job.flaws)
    if isinstance(optional_value(layer, layer.box, scope), Box):
        inner, shift = _Container(Box(0, 0, box.width, box.height), 0), translation(box.x, box.y)
    outline = graphics.clip_outline(layer, box, scope) or (rectangle(box) if layer.clip else None)
    items = [
        item._replace(
            matrix=item.matrix.then(shift),
            clips=(*map(shift.outline, item.clips), *([outline] if outline else [])),
        )
        for item in _lay_out_layers(layer.layers, inner, scope, job)
    ]
    _move_flaws(job, flaws, shift)
    return items


def _layer_matrix(layer: layers.Layer, box: Box, scope: Scope, turn: tuple[int, int]) -> Matrix:
    matrix, (x, y) = IDENTITY, box.center
    if layer.flip:
        across, down = (
            -1 if layer.flip in (way, "both") else 1 for way in ("horizontal", "vertical")
        )
        matrix = Matrix(across, 0, 0, down, x - across * x, y - down * y)
    if angle := optional_value(layer, layer.rotate, scope):
        matrix = matrix.then(rotation(angle, (x, y)))
    if repeat := layer.repeat:
        step = optional_value(repeat, repeat.step, scope) or _default_step(layer, repeat, box)
        matrix = matrix.then(_copy_offset(repeat, step, *turn))
    return matrix


def _default_step(
    layer: layers.Layer, repeat: layers.RepeatSetting, box: Box
) -> tuple[float, float]:
    """Side by side, unless the layer places its own copies."""
    boxed = getattr(layer, "box", None) is not None
    if {"loop", repeat.alias} & (layer.position_names if boxed else layer.names):
        return 0, 0
    if not boxed:
        problem = InputError("missing-key", "say how far apart the copies are, with `step: [x, y]`")
        raise SettingError(problem, layer, "repeat", ())
    return box.width, box.height if repeat.columns else 0


def _copy_offset(
    repeat: layers.RepeatSetting, step: tuple[float, float], index: int, count: int
) -> Matrix:
    """Where this copy goes. The layer's own box is the first, middle or last of its row."""
    columns = repeat.columns or count
    row, column = divmod(index, columns)
    along = (
        column
        - (min(columns, count - row * columns) - 1)
        * {"start": 0, "center": 0.5, "end": 1}[repeat.align]
    )
    return translation(along * step[0], (row if repeat.columns else along) * step[1])
