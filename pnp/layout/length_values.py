"""A template's settings that hold lengths, which the face's ruler measures."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import PlainValidator

from pnp.geometry import Box, Point
from pnp.layout.ruler import Length, RelativeLength, Ruler, parse_template_length
from pnp.layout.values import SettingValue, bad_value, require_list, value_schema
from pnp.values import show


class BoxReference(NamedTuple):
    """The box of another layer, or of a shape in that layer's SVG."""

    layer: str
    shape: str = ""


class Insets(NamedTuple):
    """How far each side of a box moves in."""

    top: float = 0
    right: float = 0
    bottom: float = 0
    left: float = 0

    def shrink(self, box: Box) -> Box:
        """Give what is left of the box. Insets that would cross meet instead."""
        across, down = self.left + self.right, self.top + self.bottom
        left = self.left if across <= box.width else self.left * box.width / across
        top = self.top if down <= box.height else self.top * box.height / down
        width, height = max(box.width - across, 0), max(box.height - down, 0)
        return Box(box.x + left, box.y + top, width, height)


Area = Box | BoxReference | Literal["full", "trim"]
StackSize = float | Literal["auto", "fill"]
_WrittenArea = tuple[Length, ...] | BoxReference | Literal["full", "trim"]

BOX_FORMS = "[x, y, width, height], full, trim, a layer's name or layer#shape"


def _parse_extent(value: object) -> Length:
    length = parse_template_length(value)
    if (length.amount if isinstance(length, RelativeLength) else length) < 0:
        raise bad_value(f"{show(value)} is negative; it must be 0 or more")
    return length


def _parse_extents(value: object) -> tuple[Length, ...]:
    return tuple(map(_parse_extent, value if isinstance(value, list | tuple) else [value]))


def _parse_type_size(value: object) -> Length:
    size = parse_template_length(value, 1)
    if not (size.amount > 0 if isinstance(size, RelativeLength) else 1 <= size <= 1000):
        raise bad_value(f"{show(value)} is not a type size from 1 to 1000 pt")
    return size


def _parse_area(value: object) -> _WrittenArea:
    if value in ("full", "trim"):
        return "full" if value == "full" else "trim"
    if isinstance(value, str) and any(map(str.isalpha, value[:1])):
        layer, _, shape = value.partition("#")
        return BoxReference(layer.strip(), shape.strip())
    x, y, width, height = require_list(value, 4, BOX_FORMS)
    return *_parse_point((x, y)), _parse_extent(width), _parse_extent(height)


def _measure_area(ruler: Ruler, area: _WrittenArea) -> Area:
    if isinstance(area, str | BoxReference):
        return area
    x, y, width, height = area
    return Box(ruler.x(x), ruler.y(y), ruler.x(width), ruler.y(height))


def _parse_point(value: object) -> tuple[Length, Length]:
    x, y = require_list(value, 2, "[x, y]")
    return parse_template_length(x), parse_template_length(y)


def _parse_radius(value: object) -> tuple[Length, ...]:
    corners = value if isinstance(value, list | tuple) else [value] * 4
    return _parse_extents(require_list(corners, 4, "one length, or four from the top left"))


def list_sides(value: object) -> tuple[object, ...]:
    sides = list(value) if isinstance(value, list | tuple) else [value]
    sides += sides[1:2] if len(sides) == 3 else []  # as in CSS
    form = "one length, [top and bottom, left and right] or [top, right, bottom, left]"
    return require_list(sides * (4 // len(sides)) if sides else sides, 4, form)


def _parse_padding(value: object) -> tuple[Length, ...]:
    return _parse_extents(list_sides(value))


def _parse_inset(value: object) -> tuple[Length, ...]:
    return tuple(map(parse_template_length, list_sides(value)))


def _measure_margins(ruler: Ruler, sides: tuple[Length, ...]) -> Insets:
    even, (top, right, bottom, left) = ruler.evened(), sides
    return Insets(even.y(top), even.x(right), even.y(bottom), even.x(left))


def _parse_stack_size(value: object) -> Length | str:
    word = show(value).strip().lower()
    if word in ("auto", "fill"):
        return word
    if word.isalpha():
        raise bad_value(f"it can't be {show(value)!r}; write a length, fill or auto")
    return _parse_extent(value)


def _measure_width(ruler: Ruler, size: Length | str) -> float | str:
    return size if isinstance(size, str) else ruler.evened().x(size)


def _measure_height(ruler: Ruler, size: Length | str) -> float | str:
    return size if isinstance(size, str) else ruler.evened().y(size)


def _measure_offset(ruler: Ruler, offset: tuple[Length, Length]) -> Point:
    return ruler.evened().point(offset)


def _measured(
    parse: Callable[[object], object], measure: Callable[[Ruler, Any], object]
) -> PlainValidator:
    return PlainValidator(lambda raw: SettingValue(raw, parse, measure))


_NUMBER, _LIST = value_schema("number"), value_schema("number", "array")
_AREA = value_schema("array", words=("full", "trim"))
_SIZE = value_schema("number", words=("fill", "auto"))
_Lengths = SettingValue[tuple[float, ...]]

AreaValue = Annotated[SettingValue[Area], _measured(_parse_area, _measure_area), _AREA]
PointValue = Annotated[SettingValue[Point], _measured(_parse_point, Ruler.point), _LIST]
OffsetValue = Annotated[SettingValue[Point], _measured(_parse_point, _measure_offset), _LIST]
ExtentValue = Annotated[SettingValue[float], _measured(_parse_extent, Ruler.length), _NUMBER]
CurveValue = Annotated[SettingValue[float], _measured(parse_template_length, Ruler.length), _NUMBER]
RadiusValue = Annotated[_Lengths, _measured(_parse_radius, Ruler.lengths), _LIST]
DashValue = Annotated[_Lengths, _measured(_parse_extents, Ruler.lengths), _LIST]
PaddingValue = Annotated[SettingValue[Insets], _measured(_parse_padding, _measure_margins), _LIST]
InsetValue = Annotated[SettingValue[Insets], _measured(_parse_inset, _measure_margins), _LIST]
WidthValue = Annotated[SettingValue[StackSize], _measured(_parse_stack_size, _measure_width), _SIZE]
HeightValue = Annotated[
    SettingValue[StackSize], _measured(_parse_stack_size, _measure_height), _SIZE
]
LeastWidthValue = Annotated[SettingValue[float], _measured(_parse_extent, _measure_width), _NUMBER]
LeastHeightValue = Annotated[
    SettingValue[float], _measured(_parse_extent, _measure_height), _NUMBER
]
TypeSizeValue = Annotated[
    SettingValue[float], _measured(_parse_type_size, Ruler.type_size), _NUMBER
]
