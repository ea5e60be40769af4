"""The settings that say where a game's cards are, and how to read that spreadsheet."""

import codecs
import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, WithJsonSchema

from pnp.findings import InputError
from pnp.links.link import parse_link
from pnp.settings.model import Model, one_or_more

NONE = "none"
_DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "space": " ", "pipe": "|"}
_DECIMALS = {"point": ".", ".": ".", "comma": ",", ",": ","}


def _parse_header(value: str) -> str:
    text = value.strip().replace("$", "")
    if text.lower() == NONE:
        return NONE
    if not re.fullmatch(r"[A-Za-z]{0,3}[1-9][0-9]{0,6}", text):
        raise InputError(
            "bad-value", f"{value!r} is not a row number like 3, a cell like C9, or the word none"
        )
    return text.upper()


def _parse_encoding(value: str) -> str:
    name = value.strip()
    try:
        # Encoding some text turns away the codecs that aren't character sets.
        "a".encode(name)
        if codecs.lookup(name).name.endswith(("escape", "idna", "punycode")):
            raise LookupError(name)
    except (LookupError, ValueError):
        raise InputError(
            "bad-value", f"there is no encoding {value!r}; try utf-8, utf-16, cp1252 or cp850"
        ) from None
    return name


def _parse_delimiter(value: str) -> str:
    mark = _DELIMITERS.get(value.lower(), value)
    if len(mark) != 1 or mark in '"\r\n\0' or not mark.isascii():
        raise InputError(
            "bad-value", f"{value!r} can't part cells; use comma, semicolon, tab or one character"
        )
    return mark


def _parse_decimal(value: str) -> str:
    if value.strip().lower() not in _DECIMALS:
        raise InputError("bad-value", f"{value!r} is no decimal mark; use point or comma")
    return _DECIMALS[value.strip().lower()]


def _parse_column(value: str) -> str:
    return NONE if value.strip().lower() == NONE else value.strip()


def _split_names(value: object) -> object:
    if isinstance(value, str):
        return [name.strip() for name in value.split(",")]
    if isinstance(value, list | tuple):
        return ["" if name is None else name for name in value]
    return value


_NAMES_SCHEMA = WithJsonSchema({"type": ["string", "number", "array"]})
_ColumnSetting = Annotated[str, AfterValidator(_parse_column)]


class Source(Model):
    """One entry of a ruleset's `cards:`. Whatever is left out is worked out from the file.

    `header` is a row number, a cell or `none`. `delimiter` and `decimal` hold the mark itself.
    `url` is the link that `pnp fetch` saves as `file`.
    """

    file: str
    url: Annotated[str, AfterValidator(lambda value: parse_link(value).url)] | None = None
    sheet: Annotated[tuple[str, ...], BeforeValidator(one_or_more), _NAMES_SCHEMA] = ()
    header: (
        Annotated[
            str, AfterValidator(_parse_header), WithJsonSchema({"type": ["string", "integer"]})
        ]
        | None
    ) = None
    columns: Annotated[tuple[str, ...], BeforeValidator(_split_names), _NAMES_SCHEMA] = ()
    encoding: Annotated[str, AfterValidator(_parse_encoding)] | None = None
    delimiter: Annotated[str, AfterValidator(_parse_delimiter)] | None = None
    decimal: Annotated[str, AfterValidator(_parse_decimal)] | None = None
    name_column: _ColumnSetting | None = None
    quantity_column: _ColumnSetting | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return {"file": data} if isinstance(data, str) else data


def describe_setting(key: str, value: str) -> str:
    """A setting in both its spellings, for a message that asks for it."""
    typed = f'"{value}"' if " " in value else value
    return f"`{key}: {value}` in the ruleset or --{key.replace('_', '-')} {typed}"
