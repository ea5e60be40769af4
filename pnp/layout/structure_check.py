"""Checking how a template's layers stand to each other: boxes, stacks and the names they use."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from pnp.findings import Finding, join_words, make_finding, suggest
from pnp.layout import layers
from pnp.layout.length_values import BOX_FORMS, BoxReference

_STACK_KEYS = ("width", "height", "min_width", "min_height")


def walk_layers(stack: Sequence[layers.AnyLayer]) -> Iterator[layers.AnyLayer]:
    for layer in stack:
        yield layer
        if isinstance(layer, layers.GroupLayer | layers.StackLayer):
            yield from walk_layers(layer.children())


def _written_names(layer: layers.AnyLayer) -> Iterator[tuple[str, str]]:
    """Yield each key that names a layer without an expression, and that name."""
    box = layer.box if isinstance(layer, layers.PlacedLayer) else None
    if box and isinstance(box.constant, BoxReference):
        yield "box", box.constant.layer
    if isinstance(layer, layers.TextLayer) and layer.avoid:
        yield from (("avoid", name) for name in layer.avoid.constant or ())


def _may_name_any(layer: layers.AnyLayer) -> bool:
    if isinstance(layer, layers.TextLayer) and layer.avoid and layer.avoid.templates:
        return True
    return isinstance(layer, layers.PlacedLayer) and bool(layer.box and layer.box.is_expression)


def find_named_layers(stack: Sequence[layers.AnyLayer]) -> frozenset[str]:
    every = list(walk_layers(stack))
    if any(map(_may_name_any, every)):
        return frozenset(layer.name for layer in every if layer.name)
    return frozenset(name for layer in every for _, name in _written_names(layer))


def check_structure(stack: Sequence[layers.AnyLayer]) -> list[Finding]:
    every = list(walk_layers(stack))
    names = [layer.name for layer in every if layer.name]
    findings = list(_check_boxes(stack, "free"))
    for layer in every:
        for key, name in _written_names(layer):
            if name == layer.name:
                message = f"`{key}` names this layer itself; name another"
                findings.append(make_finding("bad-value", message, layer.place_of(key)))
            elif name not in names:
                findings.append(_unknown_layer(layer, key, name, names))
    return findings + list(_check_circles(every))


def _check_circles(every: Sequence[layers.AnyLayer]) -> Iterator[Finding]:
    named = {layer.name: layer for layer in reversed(every) if layer.name}
    sources = {
        name: [other for key, other in _written_names(layer) if key == "box" and other != name]
        for name, layer in named.items()
    }
    try:
        TopologicalSorter(sources).prepare()
    except CycleError as failure:
        circle = failure.args[1][1:]
        message = (
            f"the layers {join_words(circle)} take their boxes from each other; give one its own"
        )
        yield make_finding("bad-value", message, named[circle[0]].place_of("box"))


def _unknown_layer(layer: layers.Layer, key: str, name: str, names: list[str]) -> Finding:
    message = f"no layer is named {name!r}{suggest(name, names)}" if names else ""
    if key == "box":  # more often a slip of `full` or `trim` than a layer's name
        message = f"{message}; a box is {BOX_FORMS}" if message else f"write it as {BOX_FORMS}"
        return make_finding("bad-value", message, layer.place_of(key))
    message = message or f"no layer is named {name!r}; give that layer `name: {name}`"
    return make_finding("unknown-layer", message, layer.place_of(key))


def _check_boxes(stack: Sequence[layers.AnyLayer], where: str) -> Iterator[Finding]:
    """Check layers that are `free`, `stacked` or in a stack's `panel`."""
    for layer in stack:
        if where == "free" and isinstance(layer, layers.BoxedLayer) and layer.box is None:
            yield make_finding("missing-key", "`box` is missing here; add it", layer.origin)
        if where == "stacked":
            yield from _check_stacked(layer)
        else:
            for key in (key for key in _STACK_KEYS if getattr(layer, key)):
                message = f"`{key}` sizes a layer in a stack; here, use box: [x, y, width, height]"
                yield make_finding("unknown-key", message, layer.place_of(key))
        if isinstance(layer, layers.StackLayer):
            yield from _check_boxes(layer.panel, "panel")
            yield from _check_boxes(layer.layers, "stacked")
        elif isinstance(layer, layers.GroupLayer):
            yield from _check_boxes(layer.layers, "free")


def _check_stacked(layer: layers.AnyLayer) -> Iterator[Finding]:
    if any(key == "box" for key, _ in _written_names(layer)):
        message = "its stack places this layer; remove `box`, or move the layer out of the stack"
        yield make_finding("bad-value", message, layer.place_of("box"))
    if layer.repeat and layer.repeat.model_fields_set & {"step", "columns", "align"}:
        message = "a stack places the copies itself; use its `gap` and `align` instead"
        yield make_finding("bad-value", message, layer.place_of("repeat"))
