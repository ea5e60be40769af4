"""What one layer draws in its box, made once for all the faces that have the same."""

from collections.abc import Callable
from functools import partial

from pnp.faces import Item
from pnp.geometry import Box
from pnp.layout import graphics, layers, mirroring, typesetting
from pnp.layout.placement import (
    Container,
    reach_into_bleed,
)
from pnp.layout.ruler import ruler_of
from pnp.layout.state import (
    CachedItems,
    LayoutState,
    SettingError,
)
from pnp.layout.values import Scope
from pnp.values import value_key

_MAX_CACHED = 4000

Items = list[Item]


def reuse_items(
    layer: layers.Layer, area: object, values: object, state: LayoutState, make: Callable[[], Items]
) -> Items:
    """Make a layer's items, or reuse those that it made without a flaw of the same values."""
    cache = state.resources.cache
    key = id(layer), area, state.lenient, state.mirrored, value_key(values, id)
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


def lay_out_content(
    layer: layers.AnyLayer,
    box: Box,
    parent: Container,
    scope: Scope,
    state: LayoutState,
    in_stack: bool,
) -> Items:
    if isinstance(layer, layers.TextLayer) and layer.avoid:
        from pnp.layout.avoidance import make_flowed_text

        return make_flowed_text(layer, box, parent.matrix, scope, state, in_stack)
    # The same colour, cost or picture comes round on card after card.
    values = tuple([scope.get(name, ...) for name in layer.names])
    if state.held and isinstance(layer, layers.TextLayer):
        values += tuple(map(state.held.get, layer.names))
    make = partial(_make_content, layer, box, scope, state)
    items = reuse_items(layer, (box, ruler_of(scope)), values, state, make)
    if state.mirrored and isinstance(layer, layers.ImageLayer) and not layer.extend_edges:
        return [mirroring.mirror_picture(layer, item, scope, state) for item in items]
    if items and isinstance(layer, layers.FrameLayer | layers.ImageLayer) and layer.extend_edges:
        reach = reach_into_bleed(items[0].box, parent)
        return [*graphics.extend_edges(layer, items[0], reach, scope, state), *items]
    return items


def _make_content(layer: layers.AnyLayer, box: Box, scope: Scope, state: LayoutState) -> Items:
    item: Item | None = None
    try:
        if isinstance(layer, layers.TextLayer):
            item = typesetting.make_text(layer, box, scope, state)
        elif isinstance(layer, layers.ShapeLayer):
            item = graphics.make_shape(layer, box, scope)
        elif isinstance(layer, layers.QrLayer):
            from pnp.layout.qr_codes import make_qr_code

            return make_qr_code(layer, box, scope, state)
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
