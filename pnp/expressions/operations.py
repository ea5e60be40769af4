"""The operators, and how they treat each kind of value. None reaches a Python attribute."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pnp.expressions.limits import check_number, check_repeats, check_text_length, step_cost
from pnp.findings import InputError, suggest
from pnp.values import Cost, StyledText, change_text, show

COST_PARTS = ("total", "number", "symbols", "kinds")

Operator = Callable[[object, object], object]


def type_error(message: str) -> InputError:
    return InputError("wrong-type", message)


def describe(value: object) -> str:
    """Name a value for a message."""
    text = show(value)[:40]
    if isinstance(value, str):
        return f"the text {text!r}"
    if isinstance(value, tuple | list):
        return f"the list [{text}]"
    if isinstance(value, Mapping):
        return text or "a table"
    return text or "a blank"


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, (str, tuple, list)) and not value)


def as_number(value: object) -> float:
    """Convert to a number, with a cost as its total and a blank as 0."""
    if isinstance(value, (int, float)):
        return value
    if isinstance(value, Cost):
        return value.total
    if is_blank(value):
        return 0
    raise type_error(f"{describe(value)} is not a number")


def as_list(value: object) -> Sequence[object]:
    """Convert to a list: a blank is empty, a cost its symbols, a table its keys, a word itself."""
    if isinstance(value, (tuple, list)):
        return value
    if isinstance(value, Cost):
        return value.symbols
    if isinstance(value, Mapping):
        return tuple(value)
    return () if is_blank(value) else (value,)


def keep_styles(make: Callable[[bool], str]) -> str:
    """Make text by `make(styled)`, with the bold and italic of the cells it came from."""
    plain, marked = make(False), make(True)
    check_text_length(len(plain))
    if plain == marked:
        return plain
    text = StyledText(plain)
    text.styled = marked
    return text


def join_text(parts: Sequence[object], joint: str = "") -> str:
    check_text_length(len(parts) * len(joint))
    return keep_styles(lambda styled: joint.join(show(part, styled) for part in parts))


def is_equal(left: object, right: object) -> bool:
    """Compare two values. Text equals whatever prints as it, so "1" equals the number 1."""
    if type(left) is int and type(right) is int:
        return left == right
    if isinstance(left, str):
        return left == (right if isinstance(right, str) else show(right))
    if isinstance(right, str):
        return show(left) == right
    if left is None or right is None:
        return all(is_blank(side) or side is False for side in (left, right))
    if isinstance(left, int | float | Cost) and isinstance(right, int | float | Cost):
        return math.isclose(as_number(left), as_number(right), rel_tol=1e-15, abs_tol=1e-12)
    if isinstance(left, tuple | list) and isinstance(right, tuple | list):
        return len(left) == len(right) and all(map(is_equal, left, right))
    return left is right


def contains(container: object, item: object) -> bool:
    if is_blank(item) or container is None:
        return isinstance(container, tuple | list) and any(map(is_blank, container))
    if isinstance(item, tuple | list):
        if isinstance(container, tuple | list) and any(is_equal(item, c) for c in container):
            return True
        raise type_error(f"`in` looks for one value, not {describe(item)}; use `is subset(…)`")
    if isinstance(container, str | Mapping):
        return show(item) in container
    return any(is_equal(item, member) for member in as_list(container))


def _order_operator(compare: Callable[[Any, Any], bool], or_equal: bool) -> Operator:
    def ordered(left: object, right: object) -> bool:
        if type(left) is int and type(right) is int:
            return compare(left, right) or (or_equal and left == right)
        if is_blank(left) or is_blank(right):
            return False
        if isinstance(left, str) and isinstance(right, str):
            return compare(left.casefold(), right.casefold())
        first, second = as_number(left), as_number(right)
        return or_equal if is_equal(first, second) else compare(first, second)

    return ordered


COMPARISONS: dict[str, Operator] = {
    "eq": is_equal,
    "ne": lambda left, right: not is_equal(left, right),
    "lt": _order_operator(operator.lt, False),
    "lteq": _order_operator(operator.lt, True),
    "gt": _order_operator(operator.gt, False),
    "gteq": _order_operator(operator.gt, True),
    "in": lambda left, right: contains(right, left),
    "notin": lambda left, right: not contains(right, left),
}


def add(left: object, right: object) -> object:
    if left is None and right is None:
        return None
    if isinstance(left, tuple | list) or isinstance(right, tuple | list):
        return (*as_list(left), *as_list(right))
    if isinstance(left, str | None) and isinstance(right, str | None):
        return join_text((left, right))
    for side in left, right:
        if isinstance(side, str) and side:
            raise type_error(f"{describe(side)} can't be added to a number; join them with ~")
    return check_number(as_number(left) + as_number(right))


def subtract(left: object, right: object) -> object:
    if left is None and right is None:
        return None
    return check_number(as_number(left) - as_number(right))


def multiply(left: object, right: object) -> object:
    if left is None or right is None:
        return None
    if isinstance(right, str | tuple | list):
        left, right = right, left
    if not isinstance(left, str | tuple | list):
        return check_number(as_number(left) * as_number(right))
    times = max(int(as_number(right)), 0)
    check_repeats(times)
    if isinstance(left, str):
        check_text_length(len(left) * times)
        return keep_styles(lambda styled: show(left, styled) * times)
    check_repeats((step_cost(left) - 1) * times)
    return tuple(left) * times


def _division_operator(divide: Callable[[float, float], float]) -> Operator:
    def divided(left: object, right: object) -> object:
        if left is None or right is None:
            return None
        if as_number(right) == 0:
            raise InputError("divided-by-zero", "this expression divides by 0; test for 0 first")
        return check_number(divide(as_number(left), as_number(right)))

    return divided


def power(left: object, right: object) -> object:
    if left is None or right is None:
        return None
    base, exponent = as_number(left), as_number(right)
    try:
        # Floats overflow at once, where whole numbers would grow for ever.
        result = check_number(math.pow(base, exponent))
    except OverflowError:
        return check_number(math.inf)
    except ValueError:
        raise type_error(f"{show(base)} to the power {show(exponent)} is not a number") from None
    return int(result) if result == int(result) else result


ARITHMETIC: dict[str, Operator] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": _division_operator(operator.truediv),
    "//": _division_operator(operator.floordiv),
    "%": _division_operator(operator.mod),
    "**": power,
}


def get_member(value: object, name: str) -> object:
    """Get `value.name`. Of a list, it is that part of every item, in one list without blanks."""
    if isinstance(value, SheetRow) and name not in value:
        raise InputError("unknown-name", f"the sheet has no column {name!r}{suggest(name, value)}")
    if isinstance(value, Mapping):
        return value.get(name)
    if isinstance(value, Cost):
        if name not in COST_PARTS:
            raise InputError("unknown-name", f"a cost has no {name!r}{suggest(name, COST_PARTS)}")
        return tuple(dict.fromkeys(value.symbols)) if name == "kinds" else getattr(value, name)
    if isinstance(value, tuple | list):
        found: list[object] = []
        for item in value:
            part = get_member(item, name)
            found.extend(part if isinstance(part, tuple) else () if part is None else (part,))
            check_repeats(len(found) // 100)
        return tuple(found)
    if is_blank(value):
        return None
    raise type_error(f"{describe(value)} has no part {name!r}")


class SheetRow(dict[str, object]):
    """A row of a sheet by its columns' names, for which any other name is a mistake."""

    def __init__(self, values: Mapping[str, object], where: str = "") -> None:
        super().__init__(values)
        self.where = where


def get_item(value: object, key: object) -> object:
    """Get `value[key]`, or a blank if it isn't there. A list of keys gives a list."""
    if value is None or key is None:
        return None
    if isinstance(key, tuple | list):
        return tuple(get_item(value, one) for one in key)
    if isinstance(value, Mapping):
        for name in show(key), equality_key(key):
            if name in value:
                return value[name]
        folded = show(key).casefold()
        return next((value[name] for name in value if name.casefold() == folded), None)
    if isinstance(key, str):
        return get_member(value, key)
    index, items = as_number(key), value if isinstance(value, str) else as_list(value)
    if index != int(index) or not -len(items) <= index < len(items):
        return None
    if isinstance(items, str):
        return change_text(items, lambda text: text[int(index) :][:1])
    return items[int(index)]


def equality_key(value: object) -> str:
    """Make the text that equal values share: 007 and 7 give the same."""
    if isinstance(value, int | float | Cost) and not isinstance(value, bool):
        return show(float(as_number(value)))
    return show(value)


def get_slice(value: object, start: object, stop: object, step: object) -> object:
    """Get `value[start:stop:step]`."""
    bounds = [None if bound is None else int(as_number(bound)) for bound in (start, stop, step)]
    if bounds[2] == 0:
        raise type_error("a slice can't have a step of 0")
    if value is None:
        return None
    cut = slice(*bounds)
    if isinstance(value, str):
        return change_text(value, lambda text: text[cut])
    return tuple(as_list(value)[cut])
