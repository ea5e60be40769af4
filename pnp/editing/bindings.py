"""Settings that follow a column: written as expressions, and read back as simple choices."""

import json
import re
from collections.abc import Collection
from typing import Any, Literal

from pydantic import BaseModel

Scalar = bool | int | float | str
Test = Literal["is", "is not", "has", "is filled", "is blank"]

_NAME = r"[^\W\d]\w*"
_LITERAL = r'"(?:[^"\\]|\\.)*"|-?\d+(?:\.\d+)?|true|false|none'
_CASE = re.compile(
    rf"({_LITERAL}) if (?:({_NAME}) == ({_LITERAL})|({_LITERAL}) in ({_NAME})) else "
)
_TESTS: dict[Test, str] = {
    "is filled": "{field} is not none",
    "is blank": "{field} is none",
    "is": "{field} == {value}",
    "is not": "{field} != {value}",
    "has": "{value} in {field}",
}
_HIDDEN = re.compile(r"false(?: and \((.*)\))?", re.DOTALL)


class Binding(BaseModel):
    """A value that is a field's own or, with `cases`, is chosen by the field's value."""

    field: str
    cases: list[tuple[Scalar, Scalar | None]] | None = None
    otherwise: Scalar | None = None


class Condition(BaseModel):
    """The cards that a layer is shown on."""

    field: str
    test: Test
    value: Scalar = ""


def _write_literal(value: Scalar | None) -> str:
    return "none" if value is None else json.dumps(value, ensure_ascii=False)


def _read_literal(text: str) -> Any:
    return None if text == "none" else json.loads(text)


def write_binding(binding: Binding, is_list: bool) -> str:
    if binding.cases is None:
        return f"{{{{ {binding.field} }}}}"
    test = _TESTS["has" if is_list else "is"]
    cases = "".join(
        f"{_write_literal(then)} if "
        f"{test.format(field=binding.field, value=_write_literal(value))} else "
        for value, then in binding.cases
    )
    return f"{{{{ {cases}{_write_literal(binding.otherwise)} }}}}"


def read_binding(value: object, fields: Collection[str]) -> Binding | None:
    """Read back what `write_binding` wrote; None for anything else."""
    found = re.fullmatch(r"\{\{\s*(.*?)\s*\}\}", value) if isinstance(value, str) else None
    rest = found[1] if found else ""
    if rest in fields:
        return Binding(field=rest)
    named, cases = set[str](), []
    try:
        while case := _CASE.match(rest):
            named.add(case[2] or case[5])
            cases.append((_read_literal(case[3] or case[4]), _read_literal(case[1])))
            rest = rest[case.end() :]
        if len(named) == 1 and named <= set(fields) and re.fullmatch(_LITERAL, rest):
            return Binding(field=named.pop(), cases=cases, otherwise=_read_literal(rest))
    except ValueError:  # an escape that only expressions know
        pass
    return None


def write_condition(condition: Condition) -> str:
    return _TESTS[condition.test].format(
        field=condition.field, value=_write_literal(condition.value)
    )


def read_condition(when: object, fields: Collection[str]) -> Condition | None:
    for test, form in _TESTS.items():
        pattern = form.format(field=f"(?P<field>{_NAME})", value=f"(?P<value>{_LITERAL})")
        if (found := re.fullmatch(pattern, str(when))) and found["field"] in fields:
            try:
                value = _read_literal(found.groupdict().get("value", '""'))
                return Condition(field=found["field"], test=test, value=value)
            except ValueError:
                return None
    return None


def hide_condition(when: object) -> str:
    """Give the `when` of a hidden layer, which keeps the one that it had."""
    return f"false and ({when})" if when else "false"


def split_hidden(when: object) -> tuple[bool, object]:
    """Say whether this `when` hides its layer, and give the `when` that it has when shown."""
    found = _HIDDEN.fullmatch("false" if when is False else str(when))
    return (True, found[1]) if found else (False, when)


def has_expression(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(has_expression, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and ("{{" in value or "{%" in value)
