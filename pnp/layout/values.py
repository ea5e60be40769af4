"""A template's settings. Any of them may hold `{{ expressions }}`, worked out for each card."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import PlainValidator, WithJsonSchema

from pnp.assets.svg_path import parse_path
from pnp.colors import Color, Fill, Gradient, parse_color
from pnp.expressions.language import Template
from pnp.findings import InputError, suggest
from pnp.geometry import Box, Outline, Point
from pnp.units import parse_length
from pnp.values import show

T = TypeVar("T")
Scope = Mapping[str, object]
Area = Box | Literal["full", "trim"]


class SettingValue(Generic[T]):
    """A setting as written. What has no expression in it is parsed once, at load."""

    __slots__ = ("_constant", "_parse", "_tree", "names", "templates")

    def __init__(self, raw: object, parse: Callable[[object], T]) -> None:
        self._tree = _compile_tree(raw)
        self._parse = parse
        self.templates = tuple(_find_templates(self._tree))
        self.names = frozenset(name for template in self.templates for name in template.names)
        self._constant = None if self.templates else parse(raw)

    def evaluate(self, scope: Scope) -> T | None:
        """Give the value for one card, or None where it comes out blank. Raises `InputError`."""
        if not self.templates:
            return self._constant
        raw = _evaluate_tree(self._tree, scope)
        return None if raw in (None, "", ()) else self._parse(raw)


def _compile_tree(raw: object) -> object:
    if isinstance(raw, str):
        return raw if (template := Template(raw)).constant else template
    if isinstance(raw, list | tuple):
        return [_compile_tree(item) for item in raw]
    if isinstance(raw, dict):
        return {key: _compile_tree(item) for key, item in raw.items()}
    return raw


def _find_templates(tree: object) -> Iterator[Template]:
    if isinstance(tree, Template):
        yield tree
    elif isinstance(tree, list | dict):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from _find_templates(branch)


def _evaluate_tree(tree: object, scope: Scope) -> object:
    if isinstance(tree, Template):
        return tree.evaluate(scope)
    if isinstance(tree, list):
        return tuple(_evaluate_tree(branch, scope) for branch in tree)
    if isinstance(tree, dict):
        return {key: _evaluate_tree(branch, scope) for key, branch in tree.items()}
    return tree


def _bad_value(message: str) -> InputError:
    return InputError("bad-value", message)


def _require_list(value: object, count: int, form: str) -> tuple[object, ...]:
    if not isinstance(value, list | tuple) or len(value) != count:
        raise _bad_value(f"write it as {form}")
    return tuple(value)


def number_parser(least: float, most: float) -> Callable[[object], float]:
    def parse(value: object) -> float:
        text = value.strip() if isinstance(value, str) else ""
        try:
            result = float(text[:-1]) / 100 if text.endswith("%") else float(value)  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            result = math.nan
        if isinstance(value, bool) or not least <= result <= most:
            shown = show(value) or "a blank"
            raise _bad_value(f"{shown} is not a number from {least:g} to {most:g}")
        return result

    return parse


def integer_parser(least: int, most: int) -> Callable[[object], int]:
    def parse(value: object) -> int:
        result = number_parser(least, most)(value)
        if not result.is_integer():
            raise _bad_value(f"{show(value)} is not a whole number")
        return int(result)

    return parse


def _parse_extent(value: object) -> float:
    if (length := parse_length(value)) < 0:
        raise _bad_value(f"{show(value)} is negative; it must be 0 or more")
    return length


def _parse_type_size(value: object) -> float:
    size = parse_length(value, 1)
    if not 1 <= size <= 1000:
        raise _bad_value(f"{show(value)} is not a type size from 1 to 1000 pt")
    return size


def _parse_area(value: object) -> Area:
    if value in ("full", "trim"):
        return "full" if value == "full" else "trim"
    x, y, width, height = _require_list(value, 4, "[x, y, width, height], full or trim")
    return Box(parse_length(x), parse_length(y), _parse_extent(width), _parse_extent(height))


def _parse_point(value: object) -> Point:
    x, y = _require_list(value, 2, "[x, y]")
    return parse_length(x), parse_length(y)


def _parse_focus(value: object) -> Point:
    if isinstance(value, str):
        words = value.lower().replace(",", " ").replace("-", " ").split()
        if set(words) <= {"left", "right", "top", "bottom", "center", "centre"}:
            x = 0 if "left" in words else 1 if "right" in words else 0.5
            return x, 0 if "top" in words else 1 if "bottom" in words else 0.5
        value = words
    across, down = _require_list(value, 2, "[x, y], each from 0 to 1, or in words such as top left")
    return number_parser(0, 1)(across), number_parser(0, 1)(down)


def _parse_radius(value: object) -> tuple[float, ...]:
    corners = value if isinstance(value, list | tuple) else [value] * 4
    return _parse_extents(_require_list(corners, 4, "one length, or four from the top left"))


def _parse_extents(value: object) -> tuple[float, ...]:
    return tuple(map(_parse_extent, value if isinstance(value, list | tuple) else [value]))


def _parse_names(value: object) -> tuple[str, ...]:
    return tuple(map(show, value if isinstance(value, list | tuple) else [value]))


_WEIGHTS = {"light": 300, "normal": 400, "regular": 400, "medium": 500}
_WEIGHTS |= {"semibold": 600, "bold": 700, "black": 900}


def _parse_weight(value: object) -> int:
    return _WEIGHTS.get(show(value).lower()) or integer_parser(100, 1000)(value)


def _parse_bool(value: object) -> bool:
    if isinstance(value, str) and value.lower() not in ("yes", "no", "true", "false"):
        raise _bad_value(f"{value!r} is neither true nor false")
    return value.lower() in ("yes", "true") if isinstance(value, str) else bool(value)


_GRADIENT_KEYS = ("colors", "at", "angle", "radial", "center", "reach")


def _parse_fill(value: object) -> Fill:
    """Parse a colour, a list of colours from top to bottom, or a gradient's settings."""
    if isinstance(value, list | tuple):
        value = {"colors": value}
    if not isinstance(value, Mapping):
        return parse_color(value)
    for key in value:
        if key not in _GRADIENT_KEYS:
            hint = suggest(key, _GRADIENT_KEYS)
            raise InputError("unknown-key", f"a gradient has no {key!r}{hint}")
    listed = value.get("colors")
    if not isinstance(listed, list | tuple) or not 0 < len(listed) <= 100:
        raise _bad_value("a gradient needs a list of colours: colors: [gold, white]")
    colors = [parse_color(color) for color in listed]
    if len(set(colors)) == 1:
        return colors[0]
    even = [i / (len(colors) - 1) for i in range(len(colors))]
    at = _require_list(value.get("at", even), len(colors), "one place in `at` for each colour")
    places = [number_parser(0, 1)(place) for place in at]
    if places != sorted(places):
        raise _bad_value("a gradient's places in `at` must rise from 0 to 1")
    return Gradient(
        tuple(zip(places, colors, strict=True)),
        number_parser(-360, 360)(value.get("angle", 90)),
        _parse_bool(value.get("radial", False)),
        _parse_focus(value.get("center", "center")),
        number_parser(0.01, 100)(value.get("reach", 1)),
    )


def _validator(parse: Callable[[object], object]) -> PlainValidator:
    return PlainValidator(lambda raw: SettingValue(raw, parse))


def _choices(*options: str) -> PlainValidator:
    def parse(value: object) -> str:
        word = show(value).lower().replace("centre", "center")
        if word not in options:
            raise _bad_value(f"it can't be {show(value)!r}{suggest(word, options)}")
        return word

    return _validator(parse)


def _schema(*types: str, words: tuple[str, ...] = ()) -> WithJsonSchema:
    schema: dict[str, object] = {"type": ["string", *types]}
    return WithJsonSchema(schema | {"examples": list(words)} if words else schema)


_NUMBER, _LIST, _TEXT = _schema("number"), _schema("number", "array"), _schema()
_ALIGNS = ("left", "center", "right", "justify")
_VALIGNS = ("top", "middle", "bottom")
_FITS = ("cover", "contain", "stretch")
_AREA = _schema("array", words=("full", "trim"))

AreaValue = Annotated[SettingValue[Area], _validator(_parse_area), _AREA]
PointValue = Annotated[SettingValue[Point], _validator(_parse_point), _LIST]
FocusValue = Annotated[SettingValue[Point], _validator(_parse_focus), _LIST]
ExtentValue = Annotated[SettingValue[float], _validator(_parse_extent), _NUMBER]
RadiusValue = Annotated[SettingValue[tuple[float, ...]], _validator(_parse_radius), _LIST]
DashValue = Annotated[SettingValue[tuple[float, ...]], _validator(_parse_extents), _LIST]
TypeSizeValue = Annotated[SettingValue[float], _validator(_parse_type_size), _NUMBER]
AngleValue = Annotated[SettingValue[float], _validator(number_parser(-3600, 3600)), _NUMBER]
ShareValue = Annotated[SettingValue[float], _validator(number_parser(0, 1)), _NUMBER]
SignedValue = Annotated[SettingValue[float], _validator(number_parser(-1, 1)), _NUMBER]
FactorValue = Annotated[SettingValue[float], _validator(number_parser(0.1, 20)), _NUMBER]
ZoomValue = Annotated[SettingValue[float], _validator(number_parser(1, 20)), _NUMBER]
SidesValue = Annotated[SettingValue[int], _validator(integer_parser(1, 360)), _NUMBER]
WeightValue = Annotated[SettingValue[int], _validator(_parse_weight), _NUMBER]
BoolValue = Annotated[SettingValue[bool], _validator(_parse_bool), _schema("boolean")]
NameValue = Annotated[SettingValue[str], _validator(show), _NUMBER]
NamesValue = Annotated[SettingValue[tuple[str, ...]], _validator(_parse_names), _LIST]
ColorValue = Annotated[SettingValue[Color], _validator(parse_color), _TEXT]
FillValue = Annotated[SettingValue[Fill], _validator(_parse_fill), _schema("array", "object")]
PathValue = Annotated[SettingValue[Outline], _validator(parse_path), _TEXT]
AlignValue = Annotated[SettingValue[str], _choices(*_ALIGNS), _schema(words=_ALIGNS)]
VAlignValue = Annotated[SettingValue[str], _choices(*_VALIGNS), _schema(words=_VALIGNS)]
FitValue = Annotated[SettingValue[str], _choices(*_FITS), _schema(words=_FITS)]
