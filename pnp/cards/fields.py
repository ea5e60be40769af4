"""A field's settings: one entry of a ruleset's `fields:`."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, PlainValidator, WithJsonSchema
from pydantic_core import SchemaError, SchemaValidator, core_schema

from pnp.expressions.language import ExpressionSetting
from pnp.findings import InputError, join_words, suggest
from pnp.settings.model import Model
from pnp.values import show

FieldType = Literal[
    "text",
    "integer",
    "number",
    "boolean",
    "choice",
    "list",
    "cost",
    "image",
    "color",
    "reference",
    "date",
]

RESERVED = frozenset(("and", "or", "not", "in", "is", "if", "else", "true", "false", "none"))

_TYPES_WITH_SIZE = ("integer", "number", "cost", "text", "list", "reference")
_TYPES_BY_SETTING = {
    "min": _TYPES_WITH_SIZE,
    "max": _TYPES_WITH_SIZE,
    "of": ("choice", "list", "cost"),
    "separator": ("list", "reference"),
    "worth": ("cost",),
    "many": ("reference",),
    "where": ("reference",),
}


def to_identifier(header: str) -> str:
    """The header as a name that expressions can use, or nothing if it has no letter or digit."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", "_", re.sub("['’]", "", header))
    letters = unicodedata.normalize("NFKD", spaced).lower()
    bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f\ufe00-\ufe0f]", "", letters))
    kept = "".join(c if f"a{c}".isidentifier() and c not in "·_" else " " for c in bare)
    name = "_".join(kept.split())
    if name in RESERVED:
        return f"{name}_"
    return name if not name or name.isidentifier() else f"column_{name}"


def explain_bad_name(name: str) -> str | None:
    """Why expressions can't use this name, if they can't."""
    if name.isidentifier() and name.lower() not in RESERVED:
        return None
    return (
        f"{name!r} can't be used in an expression; call it {to_identifier(name) or 'a plain word'}"
    )


def _parse_word(value: object) -> str:
    if not isinstance(value, str | int | float):
        raise InputError("bad-value", "each value must be a word or a number")
    return str(value).lower() if isinstance(value, bool) else str(show(value))


def _parse_choices(value: object) -> str | tuple[str, ...]:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple) and value:
        return tuple(map(_parse_word, value))
    raise InputError("bad-value", "give a list like [Unit, Spell], or the name of a table")


def _parse_default(value: object) -> str | tuple[str, ...]:
    return tuple(map(_parse_word, value)) if isinstance(value, list | tuple) else _parse_word(value)


@lru_cache(maxsize=256)
def compile_pattern(pattern: str) -> SchemaValidator:
    """Compile a field's pattern with pydantic's engine, which runs in linear time."""
    try:
        SchemaValidator(core_schema.str_schema(pattern=pattern))
        return SchemaValidator(core_schema.str_schema(pattern=f"^(?:{pattern})$"))
    except (SchemaError, UnicodeError) as failure:
        reason = str(failure).splitlines()[-1].strip().removeprefix("error: ")
        raise InputError("bad-value", f"this regular expression can't be used: {reason}") from None


def _check_pattern(pattern: str) -> str:
    compile_pattern(pattern)
    return pattern


_Words = str | tuple[str, ...]
_ANY_VALUE_SCHEMA = WithJsonSchema({"type": ["string", "number", "boolean", "array"]})


class Field(Model):
    """One field of a card. Without a `type`, a number is a number and all else is text."""

    type: FieldType | None = None
    column: str | None = None
    required: bool = False
    default: Annotated[_Words, PlainValidator(_parse_default), _ANY_VALUE_SCHEMA] | None = None
    min: float | None = None
    max: float | None = None
    pattern: Annotated[str, AfterValidator(_check_pattern)] | None = None
    unique: bool = False
    of: (
        Annotated[
            _Words, PlainValidator(_parse_choices), WithJsonSchema({"type": ["string", "array"]})
        ]
        | None
    ) = None
    separator: str | None = None
    worth: Mapping[str, int] = {}
    many: bool = False
    where: ExpressionSetting | None = None
    compute: ExpressionSetting | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return {} if data is None else {"type": data} if isinstance(data, str) else data

    def choices(self, tables: Mapping[str, object]) -> tuple[str, ...] | None:
        """The values, or a cost's symbols, if they are limited."""
        if not isinstance(self.of, str):
            return self.of
        table = tables.get(self.of)
        return tuple(map(show, table)) if isinstance(table, Mapping | tuple) else None

    def check_settings(self, tables: Mapping[str, object]) -> Iterator[tuple[str, str, str]]:
        """Find settings that don't go together: a finding's code, the key and a message."""
        given = {key for key in self.model_fields_set if getattr(self, key) is not None}
        for key, types in _TYPES_BY_SETTING.items():
            if key in given and self.type not in types:
                yield "bad-value", key, f"`{key}` needs the type {join_words(types, 'or')}"
        if self.type == "choice" and self.of is None:
            yield "missing-key", "type", "a choice needs its values, like `of: [Unit, Spell]`"
        choices = self.choices(tables)
        if isinstance(self.of, str) and choices is None:
            hint = suggest(self.of, tables.keys() - {self.of}) or "; a list is written [a, b]"
            yield "unknown-name", "of", f"there is no table {self.of!r}{hint}"
        if self.min is not None and self.max is not None and self.min > self.max:
            yield "bad-value", "min", "`min` is more than `max`; swap them"
        if self.type == "reference" and not self.many and given & {"min", "max", "separator"}:
            yield "missing-key", "type", "a reference to several cards needs `many: true`"
        for key in ("column", "default") if self.compute else ():
            if key in given:
                yield "bad-value", key, f"a computed field has no `{key}`; remove one of the two"
        if self.compute and self.type == "reference":
            yield "bad-value", "type", "a computed field can't be a reference; remove its `type`"
        known = {symbol.casefold() for symbol in (*choices, "x")} if choices else None
        for symbol in self.worth:
            if choices and known and symbol.casefold() not in known:
                yield (
                    "unknown-choice",
                    "worth",
                    f"no symbol is {symbol!r}{suggest(symbol, choices)}",
                )
