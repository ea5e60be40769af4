"""Template + card = face."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.cards.card import Card
from pnp.expressions.limits import one_budget
from pnp.expressions.values import Cost, Integer, Number, Styled, show
from pnp.findings import Problem
from pnp.geometry import IDENTITY, Box, Matrix, Outline, rectangle, rotation, translation
from pnp.layout import graphics, layers, typesetting
from pnp.layout.context import Fault, Job, Made, Studio, get, holds, maybe, needed, rounds
from pnp.layout.edges import check_edges
from pnp.layout.face import Face, Item
from pnp.layout.template import FaceTemplate
from pnp.layout.values import Area, Scope
from pnp.units import Size

_EDGE = 0.15  # how near the trim, in points, a box's side counts as lying on it
_MOST_REMEMBERED = 4000
_SPELT = (str, Styled, int, Integer, float, Number, bool, Cost, type(None))


class _Ground(NamedTuple):
    """What layers are laid on: the face, or a group's box. `trim` starts at (0, 0)."""

    trim: Box
    bleed: float


def compose(
    template: FaceTemplate,
    size: Size,
    scope: Scope,
    studio: Studio,
    card: Card | None = None,
    die: Outline | None = None,
) -> Face:
    """The face, with whatever went wrong as its flaws. A template's own size overrides `size`."""
    size = template.size or size
    job, ground = Job(studio, card, template.lenient), _Ground(Box(0, 0, *size), studio.bleed)
    scope = dict(scope)
    for name, expression in template.let.items():
        job.origins[name] = expression.names
        try:
            scope[name] = expression.evaluate(scope)
        except Problem as problem:
            job.flag(problem, expression.place, job.cell(expression.names), None)
            return Face(size, (), studio.bleed, die, tuple(job.flaws))
    with one_budget():
        items = tuple(_layers(template.layers, ground, scope, job))
    check_edges(items, ground.trim, job)
    return Face(size, items, studio.bleed, die, tuple(job.flaws))


def _layers(
    stack: Sequence[layers.AnyLayer], ground: _Ground, scope: Scope, job: Job
) -> Iterator[Item]:
    for layer in stack:
        if layer.names:
            yield from _repeated(layer, ground, scope, job)
            continue
        known, key = job.studio.fixed_items, (id(layer), ground)
        if key in known:
            job.spend(len(known[key][1]), layer)
            yield from known[key][1]
            continue
        flaws = len(job.flaws)
        items = _repeated(layer, ground, scope, job)
        if len(job.flaws) == flaws:
            known[key] = layer, items  # holding the layer keeps its id from being used again
        yield from items


def _repeated(layer: layers.AnyLayer, ground: _Ground, scope: Scope, job: Job) -> list[Item]:
    items: list[Item] = []
    job.spend(1, layer)
    try:
        for index, count, inside in rounds(layer, scope, job):
            if holds(layer, layer.when, inside):
                items += _layer(layer, ground, inside, job, (index, count))
    except Fault as fault:
        job.report(fault, layer.origin)
    return items


def _box(area: Area, ground: _Ground, bleeds: bool) -> Box:
    trim, bleed = ground
    box = area if isinstance(area, Box) else trim
    if area != "full" and not bleeds:
        return box
    x = min(box.x, -bleed) if box.x < _EDGE else box.x
    y = min(box.y, -bleed) if box.y < _EDGE else box.y
    right = max(box.right, trim.width + bleed) if box.right > trim.width - _EDGE else box.right
    bottom = (
        max(box.bottom, trim.height + bleed) if box.bottom > trim.height - _EDGE else box.bottom
    )
    return Box(x, y, right - x, bottom - y)


def _layer(
    layer: layers.AnyLayer, ground: _Ground, scope: Scope, job: Job, turn: tuple[int, int]
) -> list[Item]:
    flaws = len(job.flaws)
    if isinstance(layer, layers.LineLayer):
        items = [graphics.line(layer, scope)]
        box = items[0].box
    elif isinstance(layer, layers.GroupLayer):
        box = _box(get(layer, layer.box, scope, "trim"), ground, False)
        items = _group(layer, box, ground, scope, job)
    else:
        box = _box(needed(layer, layer.box, scope), ground, layer.bleed)
        items = _remembered(layer, box, scope, job)
    matrix = _matrix(layer, box, scope, turn)
    opacity = get(layer, layer.opacity, scope, 1)
    _move_flaws(job, flaws, matrix)
    if not items:
        return items
    place = job.cell(layer.names) or layer.origin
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


def _move_flaws(job: Job, start: int, matrix: Matrix) -> None:
    if new := job.flaws[start:]:
        job.flaws[start:] = [flaw._replace(box=flaw.box and matrix.box(flaw.box)) for flaw in new]


def _identity(value: object) -> object:
    """Equal only for values that no expression can tell apart."""
    if type(value) in _SPELT:
        return type(value), value, show(value, styled=True)
    return tuple(map(_identity, value)) if type(value) is tuple else id(value)


def _remembered(layer: layers.AnyLayer, box: Box, scope: Scope, job: Job) -> list[Item]:
    """The same colour, cost or picture comes round on card after card."""
    values = tuple([scope.get(name, ...) for name in layer.names])
    known, key = job.studio.contents, (id(layer), box, job.lenient, _identity(values))
    if made := known.get(key):
        job.spend(made.steps, layer)
        return made.items
    flaws, steps = len(job.flaws), job.steps
    items = _boxed(layer, box, scope, job)
    if len(job.flaws) == flaws:
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        known[key] = Made(items, job.steps - steps, (layer, values))
    return items


def _boxed(layer: layers.AnyLayer, box: Box, scope: Scope, job: Job) -> list[Item]:
    item: Item | None = None
    try:
        if isinstance(layer, layers.TextLayer):
            item = typesetting.text(layer, box, scope, job)
        elif isinstance(layer, layers.ShapeLayer):
            item = graphics.shape(layer, box, scope)
        elif min(box.width, box.height) < 0.01:
            return []  # a bar that shows a value of 0, say
        elif isinstance(layer, layers.FrameLayer):
            item = graphics.frame(layer, box, scope, job)
        elif isinstance(layer, layers.ImageLayer):
            item = graphics.image(layer, box, scope, job)
        elif isinstance(layer, layers.IconLayer):
            item = graphics.icon(layer, box, scope, job)
    except Fault as fault:
        job.report(fault, layer.origin, box)
        return graphics.placeholder(box) if fault.key == "src" else []
    return [item] if item else []


def _group(
    layer: layers.GroupLayer, box: Box, ground: _Ground, scope: Scope, job: Job
) -> list[Item]:
    inner, shift, flaws = ground, IDENTITY, len(job.flaws)
    if isinstance(maybe(layer, layer.box, scope), Box):
        inner, shift = _Ground(Box(0, 0, box.width, box.height), 0), translation(box.x, box.y)
    outline = graphics.cut_outline(layer, box, scope) or (rectangle(box) if layer.clip else None)
    items = [
        item._replace(
            matrix=item.matrix.then(shift),
            clips=(*map(shift.outline, item.clips), *([outline] if outline else [])),
        )
        for item in _layers(layer.layers, inner, scope, job)
    ]
    _move_flaws(job, flaws, shift)
    return items


def _matrix(layer: layers.Layer, box: Box, scope: Scope, turn: tuple[int, int]) -> Matrix:
    matrix, (x, y) = IDENTITY, box.center
    if layer.flip:
        across, down = (
            -1 if layer.flip in (way, "both") else 1 for way in ("horizontal", "vertical")
        )
        matrix = Matrix(across, 0, 0, down, x - across * x, y - down * y)
    if angle := maybe(layer, layer.rotate, scope):
        matrix = matrix.then(rotation(angle, (x, y)))
    if repeat := layer.repeat:
        step = maybe(repeat, repeat.step, scope) or _usual_step(layer, repeat, box)
        matrix = matrix.then(_step(repeat, step, *turn))
    return matrix


def _usual_step(layer: layers.Layer, repeat: layers.Repeat, box: Box) -> tuple[float, float]:
    """Side by side, unless the layer places its own copies."""
    boxed = getattr(layer, "box", None) is not None
    if {"loop", repeat.alias} & (layer.placing if boxed else layer.names):
        return 0, 0
    if not boxed:
        problem = Problem("missing-key", "say how far apart the copies are, with `step: [x, y]`")
        raise Fault(problem, layer, "repeat", ())
    return box.width, box.height if repeat.columns else 0


def _step(repeat: layers.Repeat, step: tuple[float, float], index: int, count: int) -> Matrix:
    """Where this copy goes. The layer's own box is the first, middle or last of its row."""
    columns = repeat.columns or count
    row, column = divmod(index, columns)
    along = (
        column
        - (min(columns, count - row * columns) - 1)
        * {"start": 0, "center": 0.5, "end": 1}[repeat.align]
    )
    return translation(along * step[0], (row if repeat.columns else along) * step[1])
