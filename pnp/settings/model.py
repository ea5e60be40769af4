"""The base class of all settings, and the wording of pydantic's errors as findings."""

import re
from itertools import zip_longest
from typing import Annotated, Self, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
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
from pnp.findings import NOWHERE, InputError, Place, PnpError, join_words, make_finding, suggest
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
        """Turn a short form into the mapping that it stands for. Override this to accept one."""
        return data

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler, /
    ) -> JsonSchemaValue:
        """Make the JSON schema, with no type where a short form is accepted too."""
        schema = handler(core_schema)
        if any("expand" in vars(base) for base in cls.__mro__ if base is not Model):
            handler.resolve_ref_schema(schema).pop("type", None)
        return schema

    def place_of(self, *keys: str | int) -> Place:
        """Return the place of this model or, given keys, of that part of it."""
        return NOWHERE if self._source is None else _locate(self._source, keys)[0]


def one_or_more(value: object) -> object:
    """Turn a lone value into a list of one, for a `BeforeValidator`."""
    return value if isinstance(value, list | tuple) else [value]


def refuse_newer(latest: int, what: str, verb: str) -> BeforeValidator:
    """Make the check of a file's `format`, for one that a later pnp wrote."""

    def check(value: object) -> object:
        if isinstance(value, int) and value > latest:
            message = f"this {what} is in format {value}; update pnp to {verb} it"
            raise InputError("newer-format", message)
        return value

    return BeforeValidator(check)


_LENGTH_SCHEMA = WithJsonSchema({"type": ["number", "string"]})
_SIZE_SCHEMA = WithJsonSchema({"type": ["string", "array"]})
Length = Annotated[float, PlainValidator(lambda value: parse_length(value)), _LENGTH_SCHEMA]
Points = Annotated[float, PlainValidator(lambda value: parse_length(value, 1)), _LENGTH_SCHEMA]
CardSize = Annotated[Size, PlainValidator(lambda value: parse_size(value)), _SIZE_SCHEMA]
ColorSetting = Annotated[Color, PlainValidator(parse_color), WithJsonSchema({"type": "string"})]

M = TypeVar("M", bound=Model)


def validate(model: type[M], data: object, place: Place = NOWHERE) -> M:
    """Check `data` against `model`. Raises a `PnpError` with every mistake at its line."""
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        findings = []
        for detail in failure.errors():
            where, key = _locate(data, detail["loc"])
            code, message = _describe_error(model, detail, key)
            findings.append(make_finding(code, message, place if where == NOWHERE else where))
        raise PnpError(*sorted(dict.fromkeys(findings), key=lambda f: f.place.line or 0)) from None


def _locate(data: object, path: tuple[str | int, ...]) -> tuple[Place, str | None]:
    """Find the deepest place along the path, and the last key on the way to it."""
    place, name = getattr(data, "place", NOWHERE), None
    for key, after in zip_longest(path, path[1:]):
        if isinstance(data, YamlMap) and after is not None and key == data.get("kind"):
            continue  # pydantic names the kind of layer on the way, and `text` is a key too
        if isinstance(data, YamlMap) and key in data.places:
            place, name, data = data.places[str(key)], str(key), data[str(key)]
        elif isinstance(data, YamlList) and isinstance(key, int) and key < len(data):
            place, data = data.places[key], data[key]
    return place, name


def _find_models(annotation: object) -> list[type[Model]]:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return [annotation]
    return [model for argument in get_args(annotation) for model in _find_models(argument)]


def _accepted_keys(model: type[Model], path: tuple[str | int, ...]) -> list[str]:
    models = [model]
    for key in path:
        known = [(m, f.alias or n, f.annotation) for m in models for n, f in m.model_fields.items()]
        tagged = [m for m, _, kind in known if get_args(kind) == (key,)]
        inner = [m for _, name, kind in known if name == key for m in _find_models(kind)]
        models = tagged or inner or models
    return list(dict.fromkeys(f.alias or n for m in models for n, f in m.model_fields.items()))


_TYPE_NAMES = {
    "string": "text",
    "int": "a whole number",
    "bool": "true or false",
    **dict.fromkeys(("float", "finite"), "a number"),
    **dict.fromkeys(("list", "tuple"), "a list, like [a, b]"),
    **dict.fromkeys(("dict", "model"), "a set of `key: value` lines"),
}
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}


def _describe_error(model: type[Model], detail: ErrorDetails, name: str | None) -> tuple[str, str]:
    """Return the code and message for one of pydantic's errors, at the key `name`."""
    path, kind, given = detail["loc"], detail["type"], detail["input"]
    context = detail.get("ctx", {})
    key = name or next((p for p in reversed(path) if isinstance(p, str)), "this file")
    cause, tag = context.get("error"), context.get("discriminator", "").strip("'")
    if kind == "extra_forbidden":
        hint = suggest(str(path[-1]), _accepted_keys(model, path[:-1]), listed=40)
        if given is None:  # between braces, a comma ends a value
            hint = "; if it is part of the value before it, put quotes round that whole value"
        return "unknown-key", f"there is no setting {path[-1]!r} here{hint}"
    if given is None and kind != "missing":
        return "empty-value", f"{key} has no value; give it one, or remove the line"
    if kind in ("missing", "union_tag_not_found"):
        return "missing-key", f"`{tag or path[-1]}` is missing here; add it"
    if isinstance(cause, InputError):
        return cause.code, f"{key}: {cause}" if path else str(cause)
    if kind in ("literal_error", "union_tag_invalid"):
        given, expected = context.get("tag", given), context["expected_tags" if tag else "expected"]
        hint = suggest(str(given), re.findall(r"'([^']*)'", expected) or [expected], listed=40)
        return "bad-value", f"{tag or key} can't be {given!r}{hint}"
    if bounds := [f"{words} {context[b]:g}" for b, words in _BOUNDS.items() if b in context]:
        return "bad-value", f"{key} is {given}; it must be {join_words(bounds)}"
    if wanted := _TYPE_NAMES.get(kind.split("_")[0]):
        shown = f", not {given!r}" if isinstance(given, str | int | float) else ""
        return "bad-value", f"{key} must be {wanted}{shown}"
    return "bad-value", f"{key}: {cause or detail['msg'].lower()}"
