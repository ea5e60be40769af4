"""What a drag does to a layer's settings, in the units that they are written in."""

import re
from typing import Any, NamedTuple

from pnp.editing.bindings import has_expression
from pnp.editing.template_source import SourceLayer
from pnp.findings import job_error
from pnp.layout.length_values import list_sides
from pnp.layout.ruler import Ruler, parse_template_length
from pnp.layout.state import TracedLayer
from pnp.units import MM

_WITH_UNIT = re.compile(r'\s*(-?[\d.]+)(\s*(?:%|px|mm|cm|in|pt|"))\s*', re.IGNORECASE)
_TINY = 0.005  # points


class Drag(NamedTuple):
    """How far a layer's middle moves in its container and its size grows, in points, and a turn.

    For a line, the move is of its start, and the growth is the further move of its end.
    """

    dx: float = 0
    dy: float = 0
    dw: float = 0
    dh: float = 0
    turn: float = 0


def tidy(number: float, digits: int = 2) -> float:
    rounded = round(number, digits)
    return int(rounded) if rounded == int(rounded) else rounded


def _add(length: Any, points: float, ruler: Ruler, axis: int, least: float | None = None) -> Any:
    """Add to a written length, keeping its unit."""
    if abs(points) < _TINY:
        return length
    if has_expression(length):
        message = f"that would overwrite the expression {length}; change it in the inspector"
        raise job_error("cannot-edit", message)
    measure, found = (ruler.x, ruler.y)[axis], _WITH_UNIT.fullmatch(str(length))
    unit = found[2] if found else ""
    each = measure(parse_template_length(f"1{unit}")) or 1
    amount = (measure(parse_template_length(length)) + points) / each
    amount = tidy(amount if least is None else max(amount, least), 3 if each > 2 * MM else 2)
    return f"{amount}{unit}" if unit else amount


def is_loose_group(layer: SourceLayer) -> bool:
    """Whether it is a group with no place of its own, which moves by moving its layers."""
    is_placed = layer.is_stacked or any(key in layer.styled for key in ("box", "inset"))
    return layer.kind == "group" and not is_placed and not layer.is_panel


def locked_parts(layer: SourceLayer) -> list[str]:
    """List what a drag can't change: any of x, y, width, height and turn."""
    box, locked = layer.value("box"), {"turn": has_expression(layer.value("rotate"))}
    if layer.kind == "line":
        ends = layer.value("from"), layer.value("to")
        for axis, (place, size) in enumerate((("x", "width"), ("y", "height"))):
            locked[place] = locked[size] = any(
                has_expression(end[axis] if isinstance(end, list) else end) for end in ends
            )
    elif is_loose_group(layer):
        locked = dict.fromkeys(("width", "height", "turn"), True)
        locked |= {part: True for child in layer.children for part in locked_parts(child)}
    elif isinstance(box, list):
        locked |= zip(("x", "y", "width", "height"), map(has_expression, box), strict=False)
    else:
        is_fixed = has_expression(box) or has_expression(layer.value("inset"))
        locked |= {"x": is_fixed, "y": is_fixed}
        for size in "width", "height":
            locked[size] = has_expression(layer.value(size)) if layer.is_stacked else is_fixed
    return [part for part, is_locked in locked.items() if is_locked]


def drag_settings(layer: SourceLayer, traced: TracedLayer, drag: Drag) -> dict[str, object]:
    """Give the settings that the drag changes. None removes one."""
    changed: dict[str, object] = {}
    if drag.turn:
        if has_expression(angle := layer.value("rotate") or 0):
            raise job_error("cannot-edit", f"that would overwrite the expression {angle}")
        changed["rotate"] = tidy((float(angle) + drag.turn + 180) % 360 - 180, 1) or None
    if not any(abs(part) >= _TINY for part in drag[:4]):
        return changed
    if layer.kind == "line":
        moves = {"from": (drag.dx, drag.dy), "to": (drag.dx + drag.dw, drag.dy + drag.dh)}
        for key, move in moves.items():
            end = layer.value(key)
            end = end if isinstance(end, list) else [end, end]
            changed[key] = [_add(end[n], move[n], traced.ruler, n) for n in (0, 1)]
    elif isinstance(box := layer.value("box"), list) and not (layer.is_stacked and any(drag[2:4])):
        changed["box"] = _drag_box(box, traced, drag, "anchor" in layer.styled)
    elif layer.is_stacked and any(drag[2:4]):
        changed |= _resize_in_stack(layer, traced, drag)
    else:
        changed["inset"] = _drag_inset(layer, traced, drag)
    return changed


def _drag_box(box: list[Any], traced: TracedLayer, drag: Drag, is_anchored: bool) -> list[object]:
    inner = traced.ruler
    outer = inner if is_anchored else traced.outer
    place, size = box[:2], box[2:]
    scales = (outer.across / inner.across, outer.down / inner.down)
    for axis, (move, growth) in enumerate(((drag.dx, drag.dw), (drag.dy, drag.dh))):
        growth *= scales[axis]
        place[axis] = _add(place[axis], move - growth / 2, outer, axis)
        size[axis] = _add(size[axis], growth, outer, axis, least=0.1)
    return [*place, *size]


def _resize_in_stack(layer: SourceLayer, traced: TracedLayer, drag: Drag) -> dict[str, object]:
    ruler, changed = traced.outer.evened(), dict[str, object]()
    for axis, (key, growth) in enumerate((("width", drag.dw), ("height", drag.dh))):
        if abs(growth) >= _TINY:
            size = layer.value(key)
            if size is None or str(size).lower() in ("fill", "auto"):
                size = tidy(traced.box[2 + axis] / MM / ruler.even)
            changed[key] = _add(size, growth, ruler, axis, least=0.1)
            floor, measure = layer.value(f"min_{key}"), (ruler.x, ruler.y)[axis]
            if floor is not None and not has_expression(floor):
                least, wanted = (measure(parse_template_length(n)) for n in (floor, changed[key]))
                if least > wanted:
                    changed[f"min_{key}"] = changed[key]
    return changed


def _drag_inset(layer: SourceLayer, traced: TracedLayer, drag: Drag) -> object:
    if has_expression(box := layer.value("box")):
        raise job_error("cannot-edit", f"that would overrule the expression {box}")
    ruler, shown, outer = traced.outer.evened(), traced.box, traced.outer
    moves = (
        drag.dy - drag.dh / 2,
        -drag.dx - drag.dw / 2,
        -drag.dy - drag.dh / 2,
        drag.dx - drag.dw / 2,
    )
    # A side on the trim is shown out in the bleed, so a drag inwards crosses that first.
    beyond = -shown.y, shown.right - outer.width, shown.bottom - outer.height, -shown.x
    sides = []
    for n, side in enumerate(list_sides(layer.value("inset") or 0)):
        crosses = box == "full" and side == 0 and moves[n] > 0
        move = max(moves[n] - max(beyond[n], 0), 0) if crosses else moves[n]
        sides.append(_add(side, move, ruler, (n + 1) % 2))
    return sides if len(set(sides)) > 1 else sides[0]
