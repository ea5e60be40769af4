"""A template's settings. Any of them may hold `{{ expressions }}`, worked out for each card."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Generic, TypeVar

from pydantic import PlainValidator, WithJsonSchema

from pnp.assets.svg_path import parse_path
from pnp.colors import Color, Fill, Gradient, parse_color
from pnp.expressions.language import Template
from pnp.findings import InputError, suggest
from pnp.geometry import Outline, Point
from pnp.layout.ruler import Ruler, ruler_of
from pnp.values import show

T = TypeVar("T")
Scope = Mapping[str, object]


class SettingValue(Generic[T]):
    """A setting as written. What has no expression in it is parsed once, at load.

    `measure` turns the lengths that `parse` found into points on the face.
    """

    __slots__ = ("_measure", "_parse", "_tree", "constant", "names", "templates")

    def __init__(
        self,
        raw: object,
        parse: Callable[[object], Any],
        measure: Callable[[Ruler, Any], T] | None = None,
    ) -> None:
        self._tree = _compile_tree(raw)
        self._parse, self._measure = parse, measure
        self.templates = tuple(_find_templates(self._tree))
        self.names = frozenset(name for template in self.templates for name in template.names)
        self.constant = None if self.templates else parse(raw)

    @property
    def is_expression(self) -> bool:
        """Whether the whole of it comes from the card, and not just some entries of a list."""
        return isinstance(self._tree, Template)

    def evaluate(self, scope: Scope) -> T | None:
        """Give the value for one card, or None where it comes out blank. Raises `InputError`."""
        value = self.constant
        if self.templates:
            raw = _evaluate_tree(self._tree, scope)
            value = None if raw in (None, "", ()) else self._parse(raw)
        if self._measure is None or value is None:
            return value
        return self._measure(ruler_of(scope), value)

    def evaluate_texts(self, evaluate: Callable[[Template | str], object]) -> object:
        """Give a list as it is written, with each text in it worked out by `evaluate`."""
        return _map_texts(self._tree, evaluate)


def _map_texts(tree: object, change: Callable[[Template | str], object]) -> object:
    if isinstance(tree, list):
        return tuple(_map_texts(branch, change) for branch in tree)
    if isinstance(tree, dict):
        return {key: _map_texts(branch, change) for key, branch in tree.items()}
    return change(tree) if isinstance(tree, Template | str) else tree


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


def bad_value(message: str) -> InputError:
    return InputError("bad-value", message)


def require_list(value: object, count: int, form: str) -> tuple[object, ...]:
    if not isinstance(value, list | tuple) or len(value) != count:
        raise bad_value(f"write it as {form}")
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
            raise bad_value(f"{shown} is not a number from {least:g} to {most:g}")
        return result

    return parse


def integer_parser(least: int, most: int) -> Callable[[object], int]:
    def parse(value: object) -> int:
        result = number_parser(least, most)(value)
        if not result.is_integer():
            raise bad_value(f"{show(value)} is not a whole number")
        return int(result)

    return parse


def _parse_focus(value: object) -> Point:
    if isinstance(value, str):
        words = value.lower().replace(",", " ").replace("-", " ").split()
        if set(words) <= {"left", "right", "top", "bottom", "center", "centre"}:
            x = 0 if "left" in words else 1 if "right" in words else 0.5
            return x, 0 if "top" in words else 1 if "bottom" in words else 0.5
        value = words
    across, down = require_list(value, 2, "[x, y], each from 0 to 1, or in words such as top left")
    return number_parser(0, 1)(across), number_parser(0, 1)(down)


def _parse_names(value: object) -> tuple[str, ...]:
    return tuple(map(show, value if isinstance(value, list | tuple) else [value]))


_WEIGHTS = {"light": 300, "normal": 400, "regular": 400, "medium": 500}
_WEIGHTS |= {"semibold": 600, "bold": 700, "black": 900}


def _parse_weight(value: object) -> int:
    return _WEIGHTS.get(show(value).lower()) or integer_parser(100, 1000)(value)


def _parse_bool(value: object) -> bool:
    if isinstance(value, str) and value.lower() not in ("yes", "no", "true", "false"):
        raise bad_value(f"{value!r} is neither true nor false")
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
        raise bad_value("a gradient needs a list of colours: colors: [gold, white]")
    colors = [parse_color(color) for color in listed]
    if len(set(colors)) == 1:
        return colors[0]
    even = [i / (len(colors) - 1) for i in range(len(colors))]
    at = require_list(value.get("at", even), len(colors), "one place in `at` for each colour")
    places = [number_parser(0, 1)(place) for place in at]
    if places != sorted(places):
        raise bad_value("a gradient's places in `at` must rise from 0 to 1")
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
        word = show(value).lower().replace("centre", "center").replace("colour", "color")
        word = "-".join(word.replace("_", " ").split())
        if word not in options:
            raise bad_value(f"it can't be {show(value)!r}{suggest(word, options)}")
        return word

    return _validator(parse)


def value_schema(*types: str, words: tuple[str, ...] = ()) -> WithJsonSchema:
    schema: dict[str, object] = {"type": ["string", *types]}
    return WithJsonSchema(schema | {"examples": list(words)} if words else schema)


_NUMBER, _LIST, _TEXT = value_schema("number"), value_schema("number", "array"), value_schema()
_ALIGNS = ("left", "center", "right", "justify")
_VALIGNS = ("top", "middle", "bottom")
_BLENDS: tuple[str, ...] = (
    "normal",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
)
_BLENDS += ("color-burn", "hard-light", "soft-light", "difference", "exclusion")
_BLENDS += ("hue", "saturation", "color", "luminosity")
_FITS = ("cover", "contain", "stretch")

FocusValue = Annotated[SettingValue[Point], _validator(_parse_focus), _LIST]
AngleValue = Annotated[SettingValue[float], _validator(number_parser(-3600, 3600)), _NUMBER]
ShareValue = Annotated[SettingValue[float], _validator(number_parser(0, 1)), _NUMBER]
SignedValue = Annotated[SettingValue[float], _validator(number_parser(-1, 1)), _NUMBER]
FactorValue = Annotated[SettingValue[float], _validator(number_parser(0.1, 20)), _NUMBER]
ZoomValue = Annotated[SettingValue[float], _validator(number_parser(1, 20)), _NUMBER]
SidesValue = Annotated[SettingValue[int], _validator(integer_parser(1, 360)), _NUMBER]
WeightValue = Annotated[SettingValue[int], _validator(_parse_weight), _NUMBER]
BoolValue = Annotated[SettingValue[bool], _validator(_parse_bool), value_schema("boolean")]
NameValue = Annotated[SettingValue[str], _validator(show), _NUMBER]
NamesValue = Annotated[SettingValue[tuple[str, ...]], _validator(_parse_names), _LIST]
ColorValue = Annotated[SettingValue[Color], _validator(parse_color), _TEXT]
FillValue = Annotated[SettingValue[Fill], _validator(_parse_fill), value_schema("array", "object")]
PathValue = Annotated[SettingValue[Outline], _validator(parse_path), _TEXT]
AlignValue = Annotated[SettingValue[str], _choices(*_ALIGNS), value_schema(words=_ALIGNS)]
VAlignValue = Annotated[SettingValue[str], _choices(*_VALIGNS), value_schema(words=_VALIGNS)]
FitValue = Annotated[SettingValue[str], _choices(*_FITS), value_schema(words=_FITS)]
BlendValue = Annotated[SettingValue[str], _choices(*_BLENDS), value_schema(words=_BLENDS)]
SpreadValue = Annotated[
    SettingValue[str], _choices(*_VALIGNS, "justify"), value_schema(words=(*_VALIGNS, "justify"))
]
