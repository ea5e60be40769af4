"""A template's settings. Any of them may hold `{{ expressions }}`, worked out for each card."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import PlainValidator, WithJsonSchema

from pnp.assets.paths import parse_path
from pnp.colors import Color, Fill, Gradient, parse_color
from pnp.expressions.language import Template
from pnp.expressions.values import show
from pnp.findings import Problem, suggest
from pnp.geometry import Box, Outline, Point
from pnp.units import parse_length

T = TypeVar("T")
Scope = Mapping[str, object]
Area = Box | Literal["full", "trim"]


class Value(Generic[T]):
    """A setting as written. What has no expression in it is parsed once, at load."""

    __slots__ = ("_fixed", "_parse", "_tree", "templates")

    def __init__(self, raw: object, parse: Callable[[object], T]) -> None:
        self._tree = _compiled(raw)
        self._parse = parse
        self.templates = tuple(_templates(self._tree))
        self._fixed = None if self.templates else parse(raw)

    def get(self, scope: Scope) -> T | None:
        """The value for one card, or None where it comes out blank. Raises `Problem`."""
        if not self.templates:
            return self._fixed
        raw = _resolved(self._tree, scope)
        return None if raw in (None, "", ()) else self._parse(raw)


def _compiled(raw: object) -> object:
    if isinstance(raw, str):
        return raw if (template := Template(raw)).constant else template
    if isinstance(raw, list | tuple):
        return [_compiled(item) for item in raw]
    if isinstance(raw, dict):
        return {key: _compiled(item) for key, item in raw.items()}
    return raw


def _templates(tree: object) -> Iterator[Template]:
    if isinstance(tree, Template):
        yield tree
    elif isinstance(tree, list | dict):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from _templates(branch)


def _resolved(tree: object, scope: Scope) -> object:
    if isinstance(tree, Template):
        return tree.evaluate(scope)
    if isinstance(tree, list):
        return tuple(_resolved(branch, scope) for branch in tree)
    if isinstance(tree, dict):
        return {key: _resolved(branch, scope) for key, branch in tree.items()}
    return tree


def _bad(message: str) -> Problem:
    return Problem("bad-value", message)


def _several(value: object, count: int, form: str) -> tuple[object, ...]:
    if not isinstance(value, list | tuple) or len(value) != count:
        raise _bad(f"write it as {form}")
    return tuple(value)


def number(least: float, most: float) -> Callable[[object], float]:
    def parse(value: object) -> float:
        text = value.strip() if isinstance(value, str) else ""
        try:
            result = float(text[:-1]) / 100 if text.endswith("%") else float(value)  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            result = math.nan
        if isinstance(value, bool) or not least <= result <= most:
            raise _bad(f"{show(value) or 'a blank'} is not a number from {least:g} to {most:g}")
        return result

    return parse


def whole(least: int, most: int) -> Callable[[object], int]:
    def parse(value: object) -> int:
        result = number(least, most)(value)
        if not result.is_integer():
            raise _bad(f"{show(value)} is not a whole number")
        return int(result)

    return parse


def _extent(value: object, unit: float | None = None) -> float:
    length = parse_length(value) if unit is None else parse_length(value, unit)
    if length < 0:
        raise _bad(f"{show(value)} is negative; it must be 0 or more")
    return length


def _type_size(value: object) -> float:
    size = parse_length(value, 1)
    if not 1 <= size <= 1000:
        raise _bad(f"{show(value)} is not a type size from 1 to 1000 pt")
    return size


def _area(value: object) -> Area:
    if value == "full":
        return "full"
    if value == "trim":
        return "trim"
    x, y, width, height = _several(value, 4, "[x, y, width, height], full or trim")
    return Box(parse_length(x), parse_length(y), _extent(width), _extent(height))


def _point(value: object) -> Point:
    x, y = _several(value, 2, "[x, y]")
    return parse_length(x), parse_length(y)


def _focus(value: object) -> Point:
    if isinstance(value, str):
        words = value.lower().replace(",", " ").replace("-", " ").split()
        if set(words) <= {"left", "right", "top", "bottom", "center", "centre"}:
            x = 0 if "left" in words else 1 if "right" in words else 0.5
            return x, 0 if "top" in words else 1 if "bottom" in words else 0.5
        value = words
    across, down = _several(value, 2, "[x, y], each from 0 to 1, or in words such as top left")
    return number(0, 1)(across), number(0, 1)(down)


def _radius(value: object) -> tuple[float, ...]:
    corners = value if isinstance(value, list | tuple) else [value] * 4
    return tuple(map(_extent, _several(corners, 4, "one length, or four from the top left")))


def _dash(value: object) -> tuple[float, ...]:
    return tuple(map(_extent, value if isinstance(value, list | tuple) else [value]))


def _names(value: object) -> tuple[str, ...]:
    return tuple(map(show, value if isinstance(value, list | tuple) else [value]))


def _weight(value: object) -> int:
    named = {
        "light": 300,
        "normal": 400,
        "regular": 400,
        "medium": 500,
        "semibold": 600,
        "bold": 700,
        "black": 900,
    }
    return named.get(show(value).lower()) or whole(100, 1000)(value)


def _switch(value: object) -> bool:
    if isinstance(value, str) and value.lower() not in ("yes", "no", "true", "false"):
        raise _bad(f"{value!r} is neither true nor false")
    return value.lower() in ("yes", "true") if isinstance(value, str) else bool(value)


_GRADIENT_KEYS = ("colors", "at", "angle", "radial", "center", "reach")


def _fill(value: object) -> Fill:
    """A colour, a list of colours from top to bottom, or a gradient's settings."""
    if isinstance(value, list | tuple):
        value = {"colors": value}
    if not isinstance(value, Mapping):
        return parse_color(value)
    for key in value:
        if key not in _GRADIENT_KEYS:
            raise Problem("unknown-key", f"a gradient has no {key!r}{suggest(key, _GRADIENT_KEYS)}")
    listed = value.get("colors")
    if not isinstance(listed, list | tuple) or not 0 < len(listed) <= 100:
        raise _bad("a gradient needs a list of colours: colors: [gold, white]")
    colors = [parse_color(color) for color in listed]
    if len(set(colors)) == 1:
        return colors[0]
    even = [i / (len(colors) - 1) for i in range(len(colors))]
    at = _several(value.get("at", even), len(colors), "one place in `at` for each colour")
    places = [number(0, 1)(place) for place in at]
    if places != sorted(places):
        raise _bad("a gradient's places in `at` must rise from 0 to 1")
    return Gradient(
        tuple(zip(places, colors, strict=True)),
        number(-360, 360)(value.get("angle", 90)),
        _switch(value.get("radial", False)),
        _focus(value.get("center", "center")),
        number(0.01, 100)(value.get("reach", 1)),
    )


def _word(*options: str) -> Callable[[object], str]:
    def parse(value: object) -> str:
        word = show(value).lower().replace("centre", "center")
        if word not in options:
            raise _bad(f"it can't be {show(value)!r}{suggest(word, options)}")
        return word

    return parse


def _setting(parse: Callable[[object], object]) -> PlainValidator:
    return PlainValidator(lambda raw: Value(raw, parse))


def _schema(*types: str, words: tuple[str, ...] = ()) -> WithJsonSchema:
    schema: dict[str, object] = {"type": ["string", *types]}
    return WithJsonSchema(schema | {"examples": list(words)} if words else schema)


_NUMBER, _LIST, _TEXT = _schema("number"), _schema("number", "array"), _schema()
_ALIGNS = ("left", "center", "right", "justify")
_VALIGNS = ("top", "middle", "bottom")
_FITS = ("cover", "contain", "stretch")

AreaValue = Annotated[Value[Area], _setting(_area), _schema("array", words=("full", "trim"))]
PointValue = Annotated[Value[Point], _setting(_point), _LIST]
FocusValue = Annotated[Value[Point], _setting(_focus), _LIST]
ExtentValue = Annotated[Value[float], _setting(_extent), _NUMBER]
RadiusValue = Annotated[Value[tuple[float, ...]], _setting(_radius), _LIST]
DashValue = Annotated[Value[tuple[float, ...]], _setting(_dash), _LIST]
TypeSizeValue = Annotated[Value[float], _setting(_type_size), _NUMBER]
AngleValue = Annotated[Value[float], _setting(number(-3600, 3600)), _NUMBER]
ShareValue = Annotated[Value[float], _setting(number(0, 1)), _NUMBER]
SignedValue = Annotated[Value[float], _setting(number(-1, 1)), _NUMBER]
TimesValue = Annotated[Value[float], _setting(number(0.1, 20)), _NUMBER]
ZoomValue = Annotated[Value[float], _setting(number(1, 20)), _NUMBER]
SidesValue = Annotated[Value[int], _setting(whole(1, 360)), _NUMBER]
WeightValue = Annotated[Value[int], _setting(_weight), _NUMBER]
SwitchValue = Annotated[Value[bool], _setting(_switch), _schema("boolean")]
NameValue = Annotated[Value[str], _setting(show), _NUMBER]
NamesValue = Annotated[Value[tuple[str, ...]], _setting(_names), _LIST]
ColorValue = Annotated[Value[Color], _setting(parse_color), _TEXT]
FillValue = Annotated[Value[Fill], _setting(_fill), _schema("array", "object")]
PathValue = Annotated[Value[Outline], _setting(parse_path), _TEXT]
AlignValue = Annotated[Value[str], _setting(_word(*_ALIGNS)), _schema(words=_ALIGNS)]
VAlignValue = Annotated[Value[str], _setting(_word(*_VALIGNS)), _schema(words=_VALIGNS)]
FitValue = Annotated[Value[str], _setting(_word(*_FITS)), _schema(words=_FITS)]
