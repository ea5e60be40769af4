"""Composing a face from a template and a card."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from pnp.cards.card import Card
from pnp.expressions.limits import TRANSLATE_WORD, share_budget
from pnp.faces import Face, Group, Item
from pnp.findings import InputError
from pnp.geometry import IDENTITY, Box, Matrix, Outline, rectangle, translation
from pnp.languages.messages import use_messages
from pnp.layout import graphics, layers, mirroring, stacks
from pnp.layout.clipping_check import check_clipping
from pnp.layout.contents import Items, lay_out_content, reuse_items
from pnp.layout.grids import list_cells
from pnp.layout.named_layers import NamedLayers, PlacedCopy
from pnp.layout.numbering import HELD
from pnp.layout.placement import (
    Container,
    Copy,
    MissingLayerError,
    PlacedBox,
    layer_matrix,
    place_layer,
)
from pnp.layout.ruler import RULER, Ruler, ruler_of
from pnp.layout.size_check import check_size
from pnp.layout.state import (
    LayoutResources,
    LayoutState,
    SettingError,
    TracedLayer,
    is_true,
    iterate_loop,
    optional_value,
    value_or,
)
from pnp.layout.template import FaceTemplate
from pnp.layout.values import Scope
from pnp.units import Size

_MAX_PASSES = 12
_CONTENT = layers.TextLayer, layers.ImageLayer, layers.IconLayer, layers.QrLayer


def compose_face(
    template: FaceTemplate,
    size: Size,
    scope: Scope,
    resources: LayoutResources,
    card: Card | None = None,
    die: Outline | None = None,
    trace: list[TracedLayer] | None = None,
    is_front: bool = False,
) -> Face:
    """Lay out a face, with what went wrong as its flaws. A template's size overrides `size`.

    `trace` is filled with where each layer went. Only a card's front is mirrored unasked.
    """
    size = template.size or size
    ruler = Ruler.fitting(template.design_size or size, size, template.dpi, template.min_size)
    scope = {**scope, RULER: ruler}
    state = LayoutState(resources, card, template.lenient, scope)
    state.named, state.trace = NamedLayers(template.named_layers), trace
    parent = Container(Box(0, 0, *size), resources.bleed)
    if edition := resources.edition:
        scope[TRANSLATE_WORD] = lambda word: edition.translate_word(word, template.place_of("let"))
        wanted = is_front if template.mirror is None else template.mirror
        state.mirrored = size if edition.mirrors and wanted else None
    state.held = dict(cast(Scope, scope.pop(HELD, {})))
    for name, expression in template.let.items():
        state.dependencies[name] = expression.names
        try:
            with use_messages(resources.messages):
                scope[name] = expression.evaluate(scope)
                if state.held:
                    state.held[name] = expression.evaluate(state.held)
        except InputError as problem:
            origin = state.find_written(expression.names, problem)
            cell = None if origin else state.find_cell(expression.names)
            state.add_flaw(problem, origin or expression.place, cell, None)
            return Face(size, (), resources.bleed, die, tuple(state.flaws))
    with share_budget(), use_messages(resources.messages):
        items = _lay_out_until_settled(template, parent, scope, state)
    check_clipping(items, parent.trim, state)
    if card:
        check_size(template, size, state)
    face = Face(size, items, resources.bleed, die, tuple(state.flaws))
    return mirroring.mirror_face(face) if state.mirrored else face


def _lay_out_until_settled(
    template: FaceTemplate, parent: Container, scope: Scope, state: LayoutState
) -> tuple[Item, ...]:
    for passes_left in reversed(range(_MAX_PASSES)):
        items = tuple(_lay_out_layers(template.layers, parent, scope, state))
        if state.named.is_settled() or not passes_left:
            break
        state.named.start_again()
        state.flaws, state.steps = [], 0
        if state.trace:
            state.trace.clear()
    if names := state.named.unsettled_names():
        message = f"the layer {names[0]!r} and one that names it move each other; give one a box"
        state.add_flaw(InputError("bad-value", message), template.place_of("layers"), None, None)
    return items


def _lay_out_layers(
    stack: Sequence[layers.AnyLayer], parent: Container, scope: Scope, state: LayoutState
) -> Iterator[Item]:
    for layer in stack:
        make = partial(_lay_out_repeats, layer, parent, scope, state)
        if layer.names or state.named.wanted or state.trace is not None:
            yield from make()
        else:
            yield from reuse_items(layer, (parent, ruler_of(scope)), (), state, make)


def _lay_out_repeats(
    layer: layers.AnyLayer,
    parent: Container,
    scope: Scope,
    state: LayoutState,
    slot: PlacedBox | None = None,
) -> Items:
    items: Items = []
    state.spend(1, layer)
    try:
        if not (layer.repeat or layer.when):
            return _lay_out_layer(layer, parent, scope, state, (0, 1), slot)
        for index, count, inside in iterate_loop(layer, scope, state):
            if is_true(layer, layer.when, inside):
                items += _lay_out_layer(layer, parent, inside, state, (index, count), slot)
    except MissingLayerError as error:
        _report_missing_layer(error, layer, scope, state)
    except SettingError as error:
        state.add_setting_error(error, layer.origin)
    return items


def _report_missing_layer(
    error: SettingError, layer: layers.AnyLayer, scope: Scope, state: LayoutState
) -> None:
    """Report content that has lost its box. A shape or frame goes with the layer that it names."""
    if isinstance(layer, _CONTENT) or layer.children():
        try:
            if not stacks.is_blank(layer, scope, state):
                state.add_setting_error(error, layer.origin)
        except SettingError as other:
            state.add_setting_error(other, layer.origin)


def _lay_out_layer(
    layer: layers.AnyLayer,
    parent: Container,
    scope: Scope,
    state: LayoutState,
    copy: Copy | None,
    slot: PlacedBox | None = None,
) -> Items:
    """Lay out one copy of a layer. Without `copy`, its slot alone says where it lies."""
    flaws = len(state.flaws)
    if isinstance(layer, layers.LineLayer):
        items = [graphics.make_line(layer, scope, slot and (slot.box, slot.ruler))]
        placed = PlacedBox(items[0].box, ruler_of(scope))
    else:
        placed = place_layer(layer, parent, scope, state, slot)
    matrix, box = layer_matrix(layer, placed, scope, copy), placed.box
    if state.mirrored and mirroring.keeps_direction(layer):
        matrix = mirroring.flip_within(box).then(matrix)
    onto_face = parent.matrix if matrix is IDENTITY else matrix.then(parent.matrix)
    turned = parent if matrix is IDENTITY else parent._replace(matrix=onto_face)
    inside = scope if placed.ruler is ruler_of(scope) else {**scope, RULER: placed.ruler}
    if isinstance(layer, layers.GroupLayer):
        items = _lay_out_group(layer, placed, turned, inside, state)
    elif isinstance(layer, layers.StackLayer):
        box, items = _lay_out_stack(layer, box, turned, inside, state, hugs=slot is None)
    elif not isinstance(layer, layers.LineLayer):
        items = lay_out_content(layer, box, turned, inside, state, in_stack=slot is not None)
    if matrix is not IDENTITY:
        _move_flaws(state, flaws, matrix)
    items = _finish_items(layer, items, matrix, (onto_face, box), scope, state)
    if state.trace is not None:
        shown = bool(items)
        if isinstance(layer, layers.LineLayer):
            box, placed = graphics.line_run(items[0]), slot or placed
        state.trace.append(
            TracedLayer(layer, box, onto_face, parent.matrix, ruler_of(scope), placed.ruler, shown)
        )
    if layer.name in state.named.wanted and layer.name:
        on_face = [item.moved(parent.matrix) for item in items]
        state.named.add(layer.name, PlacedCopy(box, onto_face, on_face))
    return items


def _finish_items(
    layer: layers.Layer,
    items: Items,
    matrix: Matrix,
    position: object,
    scope: Scope,
    state: LayoutState,
) -> Items:
    """Move, fade and blend a layer's items, and mark them with where they come from."""
    opacity = value_or(layer, layer.opacity, scope, 1) if layer.opacity else 1
    blend = optional_value(layer, layer.blend, scope) or "normal"
    if not items:
        return items
    groups: tuple[Group, ...] = ()
    if blend != "normal" or (opacity < 1 and getattr(layer, "as_one", False)):
        groups, opacity = (Group((id(layer), position), opacity, blend),), 1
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
            groups + item.groups,
        )
        for item in items
    ]


def _move_flaws(state: LayoutState, start: int, matrix: Matrix) -> None:
    if new := state.flaws[start:]:
        state.flaws[start:] = [flaw._replace(box=flaw.box and matrix.box(flaw.box)) for flaw in new]


def _lay_out_group(
    layer: layers.GroupLayer, placed: PlacedBox, parent: Container, scope: Scope, state: LayoutState
) -> Items:
    box = placed.box
    outline = graphics.clip_outline(layer, box, scope) or (rectangle(box) if layer.clip else None)
    if grid := layer.grid:
        items, cells = list[Item](), list(list_cells(grid, box, scope))
        for own, edge, values in cells:
            inside = _lay_out_inside(layer.layers, own, parent, {**scope, "cell": values}, state)
            items += [item._replace(clips=(*item.clips, edge)) for item in inside]
        items += graphics.make_grid_lines(grid, [cell.outline for cell in cells], box, scope)
    elif placed.is_whole:
        items = list(_lay_out_layers(layer.layers, parent, scope, state))
    else:
        items = _lay_out_inside(layer.layers, box, parent, scope, state)
    return [item._replace(clips=(*item.clips, outline)) for item in items] if outline else items


def _lay_out_inside(
    stack: Sequence[layers.AnyLayer], box: Box, parent: Container, scope: Scope, state: LayoutState
) -> Items:
    """Lay out layers that measure from the top left of a box."""
    shift, flaws = translation(box.x, box.y), len(state.flaws)
    inner = Container(Box(0, 0, box.width, box.height), 0, shift.then(parent.matrix))
    scope = {**scope, RULER: ruler_of(scope).within(box)}
    items = [item.moved(shift) for item in _lay_out_layers(stack, inner, scope, state)]
    _move_flaws(state, flaws, shift)
    return items


def _lay_out_stack(
    layer: layers.StackLayer,
    box: Box,
    parent: Container,
    scope: Scope,
    state: LayoutState,
    hugs: bool,
) -> tuple[Box, Items]:
    """Lay out a stack, and give its panel's box: the whole box, unless it `hugs` the layers."""
    scope = {**scope, RULER: ruler_of(scope).within(box)}
    stack = stacks.measure_stack(layer, scope, state)
    if not stack.members:
        return box, []
    slots, panel, problem = stack.arrange(box)
    if problem:
        state.add_flaw(problem, layer.origin, state.find_cell(layer.names), box)
    panel = panel if hugs else box
    items: Items = []
    for part in layer.panel:
        if isinstance(part, layers.BoxedLayer) and part.box is None:
            whole = PlacedBox(panel, ruler_of(scope).evened())
            items += _lay_out_repeats(part, parent, scope, state, whole)
        else:
            items += _lay_out_inside((part,), panel, parent, scope, state)
    for child, inside, slot in slots:
        state.spend(1, child)
        try:
            items += _lay_out_layer(child, parent, inside, state, None, slot)
        except SettingError as error:
            state.add_setting_error(error, child.origin)
    return panel, items
