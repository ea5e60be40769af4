"""Writing values as YAML text."""

import json
import re
from collections.abc import Mapping


def inline_yaml(value: object) -> str:
    """Write a value as one line of YAML."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(map(yaml_pair, value.items())) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline_yaml, value)) + "]"
    plain = isinstance(value, str) and re.fullmatch(r"[A-Za-z][\w.-]*( [\w.-]+)*", value)
    if plain and str(value).lower() not in ("true", "false", "null"):
        return str(value)
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in quoted)


def yaml_pair(pair: tuple[object, object]) -> str:
    return ": ".join(map(inline_yaml, pair))
