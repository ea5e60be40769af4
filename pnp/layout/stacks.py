"""Measuring the layers of a stack, and giving each its place in the row or column."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pnp.findings import InputError
from pnp.geometry import Box
from pnp.layout import graphics, layers
from pnp.layout.length_values import Insets, StackSize
from pnp.layout.placement import PlacedBox, place_area
from pnp.layout.ruler import RULER, ruler_of
from pnp.layout.stack_sharing import Need, add_needs, largest_need, share_length
from pnp.layout.state import (
    LayoutState,
    SettingError,
    is_true,
    iterate_loop,
    optional_value,
    value_or,
)
from pnp.layout.typesetting import TextContent, read_text
from pnp.layout.values import Scope
from pnp.units import MM

_DEFAULT_SIDE = 5 * MM  # of an icon or shape that says no size
_DEFAULT_QR_SIDE = 15 * MM
_TOLERANCE = 0.01
_SHARES = {"start": 0, "left": 0, "top": 0, "center": 0.5, "middle": 0.5, "right": 1, "bottom": 1}
_FILLS = Need(fills=True)


class Slot(NamedTuple):
    """One copy of a layer in a stack, with the scope that it is laid out in."""

    layer: layers.AnyLayer
    scope: Scope
    placed: PlacedBox


class StackLayout(NamedTuple):
    """A stack's slots, the box of its panel, and what is wrong if the layers have no room."""

    slots: list[Slot]
    panel: Box
    problem: InputError | None = None


class _Member:
    """One copy of a layer in a stack, and the sizes that it asks for."""

    def __init__(self, layer: layers.AnyLayer, scope: Scope, state: LayoutState) -> None:
        self.layer, self.scope = layer, scope
        self.ruler = ruler = ruler_of(scope)
        self.width: StackSize | None = optional_value(layer, layer.width, scope)
        self.height: StackSize | None = optional_value(layer, layer.height, scope)
        self.nudge, self.inset = (0.0, 0.0), Insets()
        area = None
        if isinstance(layer, layers.PlacedLayer):
            self.inset = value_or(layer, layer.inset, scope, Insets())
            area = optional_value(layer, layer.box, scope)
        if isinstance(area, Box) and isinstance(layer, layers.PlacedLayer):
            box, self.ruler, *_ = place_area(layer, area, area, scope)
            self.nudge = area.x, area.y
            self.width = box.width if self.width is None else self.width
            self.height = box.height if self.height is None else self.height
        else:
            self.ruler = ruler.evened()
            if area:
                self.width, self.height = self.width or "fill", self.height or "fill"
        self.least_width = value_or(layer, layer.min_width, scope, 0)
        self.least_height = value_or(layer, layer.min_height, scope, 0)
        self.flowed_height = state.named.needed_heights.get(id(layer), 0)
        self.text: TextContent | None = None
        self.stack: Stack | None = None
        self.aspect: float | None = None
        self.is_blank = self._read_content(state)

    def _read_content(self, state: LayoutState) -> bool:
        """Find what the layer's own size comes from, and say whether it is blank."""
        layer, scope = self.layer, self.scope
        try:
            if isinstance(layer, layers.TextLayer):
                self.text = read_text(layer, scope, state)
                return self.text is None
            if isinstance(layer, layers.StackLayer):
                self.stack = Stack(layer, {**scope, RULER: self.ruler}, state)
                return not self.stack.members
            if isinstance(layer, layers.GroupLayer):
                inner = (is_blank(child, scope, state) for child in layer.layers)
                return bool(layer.layers) and all(inner)
            if isinstance(layer, layers.ImageLayer | layers.IconLayer | layers.QrLayer):
                self.aspect = graphics.find_aspect(layer, scope, state)
                return self.aspect is None
        except SettingError:  # reported when the layer is laid out
            self.aspect = 1
        if isinstance(layer, layers.EllipseLayer | layers.PolygonLayer):
            self.aspect = 1
        return False

    def need_across(self, room: Box, in_row: bool, is_natural: bool = False) -> Need:
        """Give the width that it needs. In a stack of its `natural` width, nothing is squeezed."""
        if isinstance(self.width, float | int):
            return Need.fixed(self.width).at_least(self.least_width)
        is_auto = self.width == "auto" or (self.width is None and (in_row or not self._is_wide()))
        need = _FILLS
        if self.text:
            wanted, least = self.text.widths()
            need = Need(wanted if is_auto or is_natural else least, least, fills=not is_auto)
        elif self.stack:
            need = self.stack.need_across(room)
            wanted = need.wanted if is_auto or is_natural else need.least
            need = need._replace(wanted=wanted, fills=need.fills or not is_auto)
        elif isinstance(self.layer, layers.LineLayer) and in_row and is_auto:
            need = Need.fixed(self._line_reach()[0])
        elif self.aspect and is_auto:
            need = self._need_by_aspect(self.aspect, room, in_row)
        return need.plus(self.inset.left + self.inset.right).at_least(self.least_width)

    def _is_wide(self) -> bool:
        """Whether it takes a column's whole width when it says none."""
        return not self.aspect or isinstance(self.layer, layers.ImageLayer)

    def _need_by_aspect(self, aspect: float, room: Box, in_row: bool) -> Need:
        if isinstance(self.height, float | int):
            height = self.height
        elif self.height == "fill" or isinstance(self.layer, layers.ImageLayer):
            if not in_row and self._is_wide():
                return _FILLS
            height = room.height
        else:
            side = _DEFAULT_QR_SIDE if isinstance(self.layer, layers.QrLayer) else _DEFAULT_SIDE
            height = min(side * self.ruler.even, room.height)
        width = max(height - self.inset.top - self.inset.bottom, 0) * aspect
        return Need.fixed(width) if in_row else Need(width, width)

    def need_down(self, width: float, room: Box, in_row: bool) -> Need:
        if isinstance(self.height, float | int):
            return Need.fixed(self.height).at_least(self.least_height)
        need, width = _FILLS, max(width - self.inset.left - self.inset.right, 0)
        if self.text:
            wanted, least = self.text.heights(width)
            need = Need(max(wanted, self.flowed_height), least)
        elif self.stack:
            need = self.stack.need_down(room._replace(width=width))
        elif isinstance(self.layer, layers.LineLayer) and not in_row:
            need = Need.fixed(self._line_reach()[1])
        elif self.aspect and self.height != "fill":
            height = width / self.aspect
            shrinks = in_row or isinstance(self.layer, layers.ImageLayer)
            need = Need(height) if shrinks else Need.fixed(height)
        need = need._replace(fills=need.fills or self.height == "fill")
        return need.plus(self.inset.top + self.inset.bottom).at_least(self.least_height)

    def _line_reach(self) -> tuple[float, float]:
        assert isinstance(self.layer, layers.LineLayer)
        flat = {**self.scope, RULER: self.ruler.within(Box(0, 0, 0, 0))}
        box = graphics.make_line(self.layer, flat).box
        return max(box.right, 0), max(box.bottom, 0)


class Stack:
    """A stack's layers that show on this face, ready to be measured."""

    def __init__(self, layer: layers.StackLayer, scope: Scope, state: LayoutState) -> None:
        self.in_row = layer.direction == "row"
        self.gap = value_or(layer, layer.gap, scope, 0)
        self.padding = value_or(layer, layer.padding, scope, Insets())
        self.align = value_or(layer, layer.align, scope, "start")
        self.valign = value_or(layer, layer.valign, scope, "middle" if self.in_row else "top")
        self.errors: list[tuple[SettingError, layers.Layer]] = []
        self.members: list[_Member] = []
        for child in layer.layers:
            try:
                for member in _copies(child, scope, state):
                    if not member.is_blank:
                        self.members.append(member)
                    elif member.stack:
                        self.errors += member.stack.errors
            except SettingError as error:
                self.errors.append((error, child))

    def _widths(self, inner: Box) -> list[float]:
        needs = [member.need_across(inner, self.in_row) for member in self.members]
        if self.in_row:
            return share_length(needs, inner.width - self.gap * (len(needs) - 1))
        return [need.within(inner.width) for need in needs]

    def _needs_down(self, inner: Box, widths: list[float]) -> list[Need]:
        pairs = zip(self.members, widths, strict=True)
        return [member.need_down(width, inner, self.in_row) for member, width in pairs]

    def need_across(self, room: Box) -> Need:
        inner = self.padding.shrink(room)
        needs = [member.need_across(inner, self.in_row, True) for member in self.members]
        need = add_needs(needs, self.gap) if self.in_row else largest_need(needs)
        return need.plus(self.padding.left + self.padding.right)

    def need_down(self, room: Box) -> Need:
        inner = self.padding.shrink(room)
        needs = self._needs_down(inner, self._widths(inner))
        need = largest_need(needs) if self.in_row else add_needs(needs, self.gap)
        return need.plus(self.padding.top + self.padding.bottom)

    def arrange(self, box: Box) -> StackLayout:
        inner = self.padding.shrink(box)
        widths, gaps = self._widths(inner), self.gap * (len(self.members) - 1)
        needs = self._needs_down(inner, widths)
        if self.in_row:
            heights = [need.within(inner.height) for need in needs]
            xs = _line_up(widths, inner.x, inner.width, self.gap, self.align)
            ys = [inner.y + (inner.height - h) * _SHARES.get(self.valign, 0.5) for h in heights]
            left, right = xs[0] - self.padding.left, xs[-1] + widths[-1] + self.padding.right
            panel = Box(left, box.y, right - left, box.height)
        else:
            heights = share_length(needs, inner.height - gaps)
            xs = [inner.x + (inner.width - w) * _SHARES.get(self.align, 0) for w in widths]
            ys = _line_up(heights, inner.y, inner.height, self.gap, self.valign)
            top, bottom = ys[0] - self.padding.top, ys[-1] + heights[-1] + self.padding.bottom
            panel = Box(box.x, top, box.width, bottom - top)
        slots = [
            Slot(member.layer, member.scope, PlacedBox(Box(*box).move(*member.nudge), member.ruler))
            for member, *box in zip(
                self.members, xs, ys, _tidy(widths), _tidy(heights), strict=True
            )
        ]
        return StackLayout(slots, panel, self._find_problem(slots, inner))

    def _find_problem(self, slots: list[Slot], inner: Box) -> InputError | None:
        boxes = [slot.placed.box for slot in slots]
        axis, word = (2, "wide") if self.in_row else (3, "high")
        length = sum(box[axis] for box in boxes) + self.gap * (len(boxes) - 1)
        if length > inner[axis] + _TOLERANCE:
            message = (
                f"the stack's {len(boxes)} layers are {length / MM:.1f} mm {word} together, and it "
                f"has room for {inner[axis] / MM:.1f} mm; make them smaller or the stack larger"
            )
            return InputError("no-room", message)
        for member, box in zip(self.members, boxes, strict=True):
            if (
                member.aspect
                and min(box[2:]) < _TOLERANCE
                and 0 not in (member.width, member.height)
            ):
                message = (
                    f"the stack has no room left for its {member.layer.name or member.layer.kind}; "
                    "shorten the text, or give that layer a min_width or min_height"
                )
                return InputError("no-room", message)
        return None


def _tidy(lengths: list[float]) -> list[float]:
    """Round off what sums leave, so that frames of one size are painted once."""
    return [round(length, 7) for length in lengths]


def _line_up(lengths: list[float], start: float, room: float, gap: float, how: str) -> list[float]:
    spare = room - sum(lengths) - gap * (len(lengths) - 1)
    if how == "justify" and len(lengths) > 1:
        gap += max(spare, 0) / (len(lengths) - 1)
    else:
        start += spare * _SHARES.get(how, 0)
    starts = []
    for length in lengths:
        starts.append(start)
        start += length + gap
    return starts


def _copies(layer: layers.AnyLayer, scope: Scope, state: LayoutState) -> Iterator[_Member]:
    state.spend(1, layer)
    for _, _, inside in iterate_loop(layer, scope, state):
        if is_true(layer, layer.when, inside):
            yield _Member(layer, inside, state)


def is_blank(layer: layers.AnyLayer, scope: Scope, state: LayoutState) -> bool:
    """Whether the layer has nothing to show on this face."""
    return all(member.is_blank for member in _copies(layer, scope, replace(state, flaws=[])))


def measure_stack(layer: layers.StackLayer, scope: Scope, state: LayoutState) -> Stack:
    """Read a stack's layers. What is wrong in their content is left for when they are laid out."""
    stack = Stack(layer, scope, replace(state, flaws=[]))
    for error, child in stack.errors:
        state.add_setting_error(error, child.origin)
    return stack
