"""Edits to the layers of a template."""

import re
from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import Any

from pnp.editing.bindings import hide_condition, split_hidden
from pnp.editing.dragging import Drag, drag_settings, is_loose_group, tidy
from pnp.editing.pending_edit import PendingEdit
from pnp.editing.template_source import CHILD_KEYS, Home, SourceLayer, TemplateSource
from pnp.findings import Place, PnpError, job_error
from pnp.geometry import IDENTITY, Box, bounds, translation
from pnp.layout.ruler import Ruler
from pnp.layout.state import TracedLayer
from pnp.units import MM

_STACK_KEYS = ("width", "height", "min_width", "min_height")
_COPY_OFFSET = 2  # mm


def _refuse(message: str, home: Home) -> PnpError:
    return job_error("cannot-edit", message, Place(home[0]))


def _written_box(box: Box, ruler: Ruler) -> list[float]:
    scales = (ruler.across, ruler.down) * 2
    return [tidy(side / scale / MM) for side, scale in zip(box, scales, strict=True)]


def _is_amended(layer: SourceLayer) -> bool:
    """Whether a template that extends its own changes it, or a layer in it."""
    return len(layer.homes) > 1 or any(
        child.homes[0][0] != layer.homes[0][0] or _is_amended(child) for child in layer.children
    )


def _require_free(layer: SourceLayer, parent: SourceLayer | None) -> None:
    """Refuse to take a layer out of a repeat whose items it prints."""
    expressions = re.findall(r"\{[{%].*?[%}]\}", str(layer.styled))
    used = set(re.findall(r"\w+", " ".join([*expressions, str(layer.value("when"))])))
    holder = layer
    while (outer := holder.parent) and not (parent and f"{parent.id}.".startswith(f"{outer.id}.")):
        repeat, holder = outer.value("repeat"), outer
        if repeat and (repeat.get("as", "item") if isinstance(repeat, dict) else "item") in used:
            message = f"this layer works only in the repeated {outer.kind} around it; choose that"
            raise _refuse(message, layer.homes[0])


def _shifted(
    path: tuple[str | int, ...], by: tuple[str | int, ...], step: int
) -> tuple[str | int, ...]:
    """Give a path as it is after an item is put in (`step` 1) or taken out (-1) at `by`."""
    depth = len(by) - 1
    if (
        len(path) > depth
        and path[:depth] == by[:-1]
        and int(path[depth]) >= int(by[-1]) + (step < 0)
    ):
        return (*path[:depth], int(path[depth]) + step, *path[depth + 1 :])
    return path


class LayerEditor:
    """Edits one template. An edit that moves or makes layers gives their new homes."""

    def __init__(
        self, edit: PendingEdit, source: TemplateSource, traces: Mapping[str, TracedLayer]
    ) -> None:
        self._edit, self._source, self._traces = edit, source, traces
        self._names = {layer.value("name") for layer in source.layers.values()}

    def set(self, layer: SourceLayer, key: str, value: object) -> None:
        """Set one of the layer's own settings, or with None remove it."""
        if value == layer.value(key):
            return
        label, path = layer.home_of(key)
        if value is not None:
            self._edit.yaml(label).set([*path, key], value)
        elif key in layer.written:
            self._edit.yaml(label).remove([*path, key])
        else:
            raise _refuse(
                f"`{key}` comes from a style; give it another value instead", (label, path)
            )
        other = {"text": "paragraphs", "paragraphs": "text"}.get(key)
        if other and value is not None:
            self._edit.yaml(label).remove([*path, other])

    def _trace(self, layer: SourceLayer) -> TracedLayer:
        if layer.id not in self._traces:
            raise _refuse("this card doesn't show that layer; choose one that does", layer.homes[0])
        return self._traces[layer.id]

    def drag(self, layer: SourceLayer, drag: Drag, outer: TracedLayer | None = None) -> None:
        """Drag a layer. One that this card doesn't show moves with the group that is `outer`."""
        trace = self._traces.get(layer.id) or outer or self._trace(layer)
        if is_loose_group(layer):
            for child in layer.children:
                self.drag(child, Drag(drag.dx, drag.dy), trace)
            return
        for key, value in drag_settings(layer, trace, drag).items():
            self.set(layer, key, 0 if value is None and key not in layer.written else value)

    def hide(self, layer: SourceLayer, hidden: bool) -> None:
        _, when = split_hidden(layer.value("when"))
        self.set(layer, "when", hide_condition(when) if hidden else when)

    def rename(self, layer: SourceLayer, name: str) -> None:
        """Rename a layer, in the layers that name it too."""
        old, name = layer.value("name"), name.strip()
        if name and name != old and name in self._names:
            raise _refuse(f"another layer is called {name}; choose another name", layer.homes[0])
        for label, path in layer.homes:
            document = self._edit.yaml(label)
            document.set([*path, "name"], name) if name else document.remove([*path, "name"])

        def renamed(value: Any) -> Any:
            if isinstance(value, list):
                return [name if each == old else each for each in value]
            head, mark, shape = str(value).partition("#")
            return name + mark + shape if head.strip() == old else value

        for other in self._source.layers.values() if old and name else ():
            for key in other.written.keys() & {"box", "avoid", "before"}:
                self.set(other, key, renamed(other.value(key)))

    def _outermost(self, chosen: Sequence[SourceLayer]) -> list[SourceLayer]:
        """Give those that lie in none of the others, in the order of drawing."""
        inside = tuple(f"{layer.id}." for layer in chosen)
        every = self._source.layers.values()
        return [layer for layer in every if layer in chosen and not layer.id.startswith(inside)]

    def delete(self, chosen: Sequence[SourceLayer]) -> None:
        gone = tuple(f"{layer.id}." for layer in chosen)
        every = self._source.layers.values()
        homes = {h for layer in every if f"{layer.id}.".startswith(gone) for h in layer.homes}
        for label, path in sorted(homes, reverse=True):
            self._edit.yaml(label).remove(path)

    def _as_copy(self, data: dict[str, Any], offset: float) -> dict[str, Any]:
        """Give a layer's data with names that no other has, and moved a little."""
        copy = {key: value for key, value in data.items() if key != "before"}
        if (name := data.get("name")) in self._names and name:
            stem = str(name).rstrip("0123456789 ")
            copy["name"] = next(new for n in count(2) if (new := f"{stem} {n}") not in self._names)
        self._names.add(copy.get("name"))
        for key in ("box", "from", "to") if offset else ():
            place = data.get(key)
            if isinstance(place, list) and all(type(n) in (int, float) for n in place[:2]):
                copy[key] = [*(tidy(n + offset) for n in place[:2]), *place[2:]]
        is_loose = data.get("kind") == "group" and not data.keys() & {"box", "inset"}
        for key in CHILD_KEYS:
            if isinstance(data.get(key), list):
                copy[key] = [self._as_copy(inner, offset * is_loose) for inner in data[key]]
        return copy

    def add(self, layers: Sequence[dict[str, Any]], offset: float = 0) -> list[Home]:
        """Put new layers on top of all others."""
        label = self._source.files[0]
        document, homes = self._edit.yaml(label), list[Home]()
        for data in layers:
            homes.append((label, ("layers", index := len(document.get(["layers"]) or ()))))
            document.insert(["layers"], index, self._as_copy(data, offset))
        return homes

    def copy(self, chosen: Sequence[SourceLayer], face: Ruler) -> list[dict[str, Any]]:
        """Give the layers as data that can stand at the top of any template."""

        def flat(layer: SourceLayer) -> dict[str, Any]:
            data = {k: layer.value(k) for k in layer.styled if k not in ("style", *CHILD_KEYS)}
            if "paragraphs" in data:
                data["paragraphs"] = [
                    {k: v for k, v in part.items() if k != "style"}
                    if isinstance(part, dict)
                    else part
                    for part in data["paragraphs"]
                ]
            if layer.kind in ("group", "stack"):
                data["layers"] = []
            for child in layer.children:
                data.setdefault("panel" if child.is_panel else "layers", []).append(flat(child))
            return data

        copies = []
        for layer in self._outermost(chosen):
            _require_free(layer, None)
            data = flat(layer) | (self._loose_settings(layer, None, face) if layer.parent else {})
            copies.append({key: value for key, value in data.items() if value is not None})
        return copies

    def duplicate(self, chosen: Sequence[SourceLayer], face: Ruler) -> list[Home]:
        if any(map(_is_amended, chosen)):  # no one file has all that is to be copied
            return self.add(self.copy(chosen, face), _COPY_OFFSET)
        homes: list[Home] = []
        for layer in reversed(self._outermost(chosen)):
            label, path = self._listed_home(layer)
            document, new = self._edit.yaml(label), (*path[:-1], int(path[-1]) + 1)
            data = document.get(path)
            document.insert(path[:-1], int(new[-1]), data, document.item_text(path))
            document.set(new, self._as_copy(data, 0 if layer.is_stacked else _COPY_OFFSET))
            homes = [(f, _shifted(p, new, 1) if f == label else p) for f, p in homes] + [
                (label, new)
            ]
        return homes

    def _listed_home(self, layer: SourceLayer) -> Home:
        if not isinstance(layer.homes[0][1][-1], int):
            raise _refuse(
                "this is its stack's background; choose the stack instead", layer.homes[0]
            )
        return layer.homes[0]

    def _loose_settings(
        self, layer: SourceLayer, parent: SourceLayer | None, face: Ruler
    ) -> dict[str, object]:
        """Give the settings that keep a layer where it is, in a group or on the face."""
        trace, into, ruler = self._trace(layer), IDENTITY, face
        if parent:
            outer = self._trace(parent)
            origin = IDENTITY if is_loose_group(parent) else translation(outer.box.x, outer.box.y)
            into, ruler = origin.then(outer.matrix).inverse(), outer.ruler
        x, y = trace.matrix.then(into).point(*trace.box.center)
        box = trace.box.move(x - trace.box.center[0], y - trace.box.center[1])
        x, y, width, height = written = _written_box(box, ruler)
        place: dict[str, object] = {"box": written, "inset": None}
        if layer.kind == "line":
            place = {"from": [x, y], "to": [tidy(x + width), tidy(y + height)]}
        return dict.fromkeys(_STACK_KEYS) | ({} if is_loose_group(layer) else place)

    def _stacked_settings(self, layer: SourceLayer) -> dict[str, object]:
        trace = self._trace(layer)
        _, _, width, height = _written_box(trace.box, trace.outer.evened())
        if layer.kind == "line":
            return {"from": [0, 0], "to": [abs(width), abs(height)]}
        return {"box": None, "inset": None, "anchor": None, "width": width, "height": height}

    def _apply(self, home: Home, settings: Mapping[str, object]) -> None:
        document = self._edit.yaml(home[0])
        for key, value in settings.items():
            path = [*home[1], key]
            document.remove(path) if value is None else document.set(path, value)

    def place(
        self, layer: SourceLayer, parent: SourceLayer | None, below: SourceLayer | None, face: Ruler
    ) -> list[Home]:
        """Move a layer into `parent`: just before `below` in the order of drawing, or else last."""
        label, path = home = self._listed_home(layer)
        document = self._edit.yaml(label)
        if parent and (
            parent.kind not in ("group", "stack") or f"{parent.id}.".startswith(f"{layer.id}.")
        ):
            raise _refuse("a layer can go only into another group or stack", home)
        target = below.homes[0] if below else parent.home_of("layers") if parent else (label, ())
        if target[0] != label:
            is_later = self._source.files.index(label) < self._source.files.index(target[0])
            if not (below and is_later and below.value("name") and parent is layer.parent):
                raise _refuse(f"that place is in {target[0]}, and this layer isn't", home)
            self.set(layer, "before", below.value("name"))
            return [home]
        last = (*target[1], "layers", len(document.get([*target[1], "layers"]) or ()))
        new = self._listed_home(below)[1] if below else last
        settings: dict[str, object] = {"before": below.value("before") if below else None}
        if below and (len(below.homes) > 1 or settings["before"] == layer.value("name")):
            settings["before"] = None
        if parent is not layer.parent or layer.is_panel != bool(below and below.is_panel):
            _require_free(layer, parent)
            if len(layer.homes) > 1:
                raise _refuse(f"this layer is from {label}; open that design to move it", home)
            into_stack = parent and parent.kind == "stack" and not (below and below.is_panel)
            if not into_stack:
                settings |= self._loose_settings(layer, parent, face)
            elif not layer.is_stacked:
                settings |= self._stacked_settings(layer)
        document.insert(new[:-1], int(new[-1]), document.get(path), document.item_text(path))
        document.remove(old := _shifted(path, new, 1))
        self._apply(moved := (label, _shifted(new, old, -1)), settings)
        return [moved]

    def wrap(self, chosen: Sequence[SourceLayer], kind: str) -> list[Home]:
        """Put layers that lie side by side in a new group or stack."""
        chosen = self._outermost(chosen)
        label, last = home = self._listed_home(chosen[-1])
        if any((each.homes[0][0], each.homes[0][1][:-1]) != (label, last[:-1]) for each in chosen):
            raise _refuse("choose layers of one file that lie in the same group", home)
        if any(layer.is_panel for layer in chosen):
            raise _refuse("this is its stack's background; choose the stack instead", home)
        if kind == "stack" and not chosen[0].is_stacked and any(len(c.homes) > 1 for c in chosen):
            raise _refuse(f"these layers are from {label}; open that design to stack them", home)
        holder: dict[str, object] = {"kind": kind}
        is_free = not chosen[0].is_stacked
        if not is_free:
            assert chosen[0].parent
            shared = {key: chosen[0].parent.value(key) for key in ("direction", "gap")}
            for side in "width", "height":
                shared[side] = any(layer.value(side) == "fill" for layer in chosen) and "fill"
            holder = {"kind": "stack"} | {key: value for key, value in shared.items() if value}
        elif kind == "stack":
            chosen, holder = self._arrange_stack(chosen)
        document, new = self._edit.yaml(label), (*last[:-1], int(last[-1]) + 1)
        if (before := document.get([*last, "before"])) is not None:
            holder["before"] = before
        document.insert(new[:-1], int(new[-1]), holder | {"layers": []})
        for index, layer in enumerate(chosen):
            path = layer.homes[0][1]
            document.insert([*new, "layers"], index, document.get(path), document.item_text(path))
            document.remove([*new, "layers", index, "before"])
            if kind == "stack" and is_free:
                self._apply((label, (*new, "layers", index)), self._stacked_settings(layer))
        for path in sorted((layer.homes[0][1] for layer in chosen), reverse=True):
            document.remove(path)
        return [(label, (*new[:-1], int(new[-1]) - len(chosen)))]

    def _arrange_stack(
        self, chosen: list[SourceLayer]
    ) -> tuple[list[SourceLayer], dict[str, object]]:
        """Make the row or column that is most like the layers as they lie."""
        boxes = {layer: bounds(self._trace(layer).box.corners) for layer in chosen}
        middles = bounds(box.center for box in boxes.values())
        axis, ruler = int(middles.height >= middles.width), self._trace(chosen[0]).outer
        ordered = sorted(chosen, key=lambda layer: boxes[layer].center[axis])
        gaps = [boxes[b][axis] - boxes[a][axis] - boxes[a][axis + 2] for a, b in pairwise(ordered)]
        gap = max(sum(gaps) / len(gaps), 0) if gaps else 0
        whole = list(bounds(corner for box in boxes.values() for corner in box.corners))
        needed = sum(box[axis + 2] for box in boxes.values()) + gap * len(gaps)
        whole[axis + 2] = max(whole[axis + 2], needed) + 0.05 * MM  # for the rounding of each
        return ordered, {
            "kind": "stack",
            "box": _written_box(Box(*whole), ruler),
            "direction": ("row", "column")[axis],
            "gap": tidy(gap / MM / ruler.even),
        }
