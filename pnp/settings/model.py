"""The base of every ruleset and template model, and the way from YAML data to findings."""

import re
import types
import typing
from collections.abc import Iterator
from itertools import zip_longest
from typing import Annotated, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    GetJsonSchemaHandler,
    PlainValidator,
    PrivateAttr,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    model_validator,
)
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, ErrorDetails

from pnp.colors import Color, parse_color
from pnp.findings import (
    NOWHERE,
    Finding,
    InputError,
    Place,
    PnpError,
    join_words,
    make_finding,
    suggest,
    unique_findings,
)
from pnp.settings.located import YamlList, YamlMap
from pnp.units import Size, parse_length, parse_size


class Model(BaseModel):
    """Frozen settings that refuse unknown keys and remember where they were written."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
    )
    _source: YamlMap | None = PrivateAttr(default=None)

    @model_validator(mode="wrap")
    @classmethod
    def _keep_source(cls, data: object, build: ValidatorFunctionWrapHandler) -> Self:
        model: Self = build(cls.expand(data))
        if isinstance(data, YamlMap):
            model._source = data
        return model

    @classmethod
    def expand(cls, data: object) -> object:
        """Override to accept a short form: turn it into the mapping that it stands for."""
        return data

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler, /
    ) -> JsonSchemaValue:
        """Editors should accept a short form too."""
        schema = handler(core_schema)
        if any("expand" in vars(base) for base in cls.__mro__ if base is not Model):
            handler.resolve_ref_schema(schema).pop("type", None)
        return schema

    def place_of(self, *keys: str | int) -> Place:
        """Where this was written or, given keys, where that part of it was."""
        return NOWHERE if self._source is None else _locate(self._source, keys)[0]


def one_or_more(value: object) -> object:
    """For a `BeforeValidator`: a lone value stands for a list of one."""
    return value if isinstance(value, list | tuple) else [value]


Length = Annotated[
    float, PlainValidator(lambda v: parse_length(v)), WithJsonSchema({"type": ["number", "string"]})
]
Points = Annotated[
    float,
    PlainValidator(lambda v: parse_length(v, 1)),
    WithJsonSchema({"type": ["number", "string"]}),
]
CardSize = Annotated[
    Size, PlainValidator(lambda v: parse_size(v)), WithJsonSchema({"type": ["string", "array"]})
]
ColorSetting = Annotated[Color, PlainValidator(parse_color), WithJsonSchema({"type": "string"})]

M = TypeVar("M", bound=Model)


def validate(model: type[M], data: object, place: Place = NOWHERE) -> M:
    """`data` as a `model`, or a `PnpError` with every mistake at its line."""
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        findings = [_make_finding(model, data, detail, place) for detail in failure.errors()]
        raise PnpError(
            *sorted(unique_findings(findings), key=lambda f: f.place.line or 0)
        ) from None


def _locate(data: object, path: tuple[str | int, ...]) -> tuple[Place, str | None]:
    """The deepest place along the path, and the last key on the way to it."""
    place, name = getattr(data, "place", NOWHERE), None
    for key, after in zip_longest(path, path[1:]):
        if isinstance(data, YamlMap) and after is not None and key == data.get("kind"):
            continue  # pydantic names the kind of layer on the way, and `text` is a key too
        if isinstance(data, YamlMap) and key in data.places:
            place, name, data = data.places[str(key)], str(key), data[str(key)]
        elif isinstance(data, YamlList) and isinstance(key, int) and key < len(data):
            place, data = data.places[key], data[key]
    return place, name


def _find_models(annotation: object) -> Iterator[type[Model]]:
    if isinstance(annotation, type) and not isinstance(annotation, types.GenericAlias):
        if issubclass(annotation, Model):
            yield annotation
    else:
        for argument in typing.get_args(annotation):
            yield from _find_models(argument)


def _accepted_keys(model: type[Model], path: tuple[str | int, ...]) -> list[str]:
    models = [model]
    for key in path:
        fields = [f for m in models for n, f in m.model_fields.items() if key == (f.alias or n)]
        tagged = [
            m
            for m in models
            if any(typing.get_args(f.annotation) == (key,) for f in m.model_fields.values())
        ]
        models = tagged or [m for f in fields for m in _find_models(f.annotation)] or models
    return list(dict.fromkeys(f.alias or n for m in models for n, f in m.model_fields.items()))


_TYPE_NAMES = {
    "string": "text",
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "list": "a list, like [a, b]",
    "tuple": "a list, like [a, b]",
    "dict": "a set of `key: value` lines",
    "model": "a set of `key: value` lines",
}
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}


def _make_finding(
    model: type[Model], data: object, detail: ErrorDetails, fallback: Place
) -> Finding:
    path, kind, given = detail["loc"], detail["type"], detail["input"]
    context = detail.get("ctx", {})
    place, name = _locate(data, path)
    place = fallback if place == NOWHERE else place
    key = name or next((p for p in reversed(path) if isinstance(p, str)), "this file")
    cause = context.get("error")
    if kind == "extra_forbidden":
        hint = suggest(str(path[-1]), _accepted_keys(model, path[:-1]), listed=40)
        if given is None:  # between braces, a comma ends a value
            hint = "; if it is part of the value before it, put quotes round that whole value"
        return make_finding("unknown-key", f"there is no setting {path[-1]!r} here{hint}", place)
    if kind == "missing":
        return make_finding("missing-key", f"`{path[-1]}` is missing here; add it", place)
    if given is None:
        return make_finding(
            "empty-value", f"{key} has no value; give it one, or remove the line", place
        )
    if isinstance(cause, InputError):
        return make_finding(cause.code, f"{key}: {cause}" if path else str(cause), place)
    if kind == "union_tag_not_found":
        tag = context["discriminator"].strip("'")
        return make_finding("missing-key", f"`{tag}` is missing here; add it", place)
    if kind in ("literal_error", "union_tag_invalid"):
        if kind == "union_tag_invalid":
            key, given = context["discriminator"].strip("'"), context["tag"]
        expected = context.get("expected") or context["expected_tags"]
        options = re.findall(r"'([^']*)'", expected) or [expected]
        hint = suggest(str(given), options, listed=40)
        return make_finding("bad-value", f"{key} can't be {given!r}{hint}", place)
    if bounds := [f"{words} {context[b]:g}" for b, words in _BOUNDS.items() if b in context]:
        return make_finding(
            "bad-value", f"{key} is {given}; it must be {join_words(bounds)}", place
        )
    if wanted := _TYPE_NAMES.get(kind.split("_")[0]):
        shown = f", not {given!r}" if isinstance(given, str | int | float) else ""
        return make_finding("bad-value", f"{key} must be {wanted}{shown}", place)
    return make_finding("bad-value", f"{key}: {cause or detail['msg'].lower()}", place)
