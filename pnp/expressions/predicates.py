"""The tests that follow `is`."""

from collections import Counter
from collections.abc import Callable

from pnp.expressions import operations
from pnp.expressions.operations import COMPARISONS, as_list, as_number, equality_key, is_blank
from pnp.values import show

_OTHER_NAMES = {"==": "eq", "equalto": "eq", "!=": "ne", "<": "lt", ">": "gt"}
_OTHER_NAMES |= {"<=": "lteq", "le": "lteq", ">=": "gteq", "ge": "gteq"}


def _count_items(value: object) -> Counter[str]:
    return Counter(map(equality_key, as_list(value)))


def _is_divisible(value: object, by: object) -> bool:
    return value is not None and as_number(by) != 0 and as_number(value) % as_number(by) == 0


TESTS: dict[str, Callable[..., object]] = {
    "none": is_blank,
    "blank": is_blank,
    "defined": lambda value: not is_blank(value),
    "true": lambda value: value is True,
    "false": lambda value: value is False,
    "number": lambda value: isinstance(value, int | float) and not isinstance(value, bool),
    "string": lambda value: isinstance(value, str),
    "odd": lambda value: value is not None and as_number(value) % 2 == 1,
    "even": lambda value: _is_divisible(value, 2),
    "divisibleby": _is_divisible,
    "containing": operations.contains,
    "starting_with": lambda value, start: show(value).startswith(show(start)),
    "ending_with": lambda value, end: show(value).endswith(show(end)),
    "subset": lambda value, other: _count_items(value).keys() <= _count_items(other).keys(),
    "overlapping": lambda value, other: bool(_count_items(value) & _count_items(other)),
    "covered_by": lambda value, other: _count_items(value) <= _count_items(other),
    **{name: COMPARISONS[name] for name in ("in", "eq", "ne", "lt", "gt")},
    **{name: COMPARISONS[comparison] for name, comparison in _OTHER_NAMES.items()},
}
