"""The filters that follow `|`. Their parameters' names are part of the language."""

import inspect
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache, partial
from itertools import compress
from typing import Any, cast

from pnp.colors import BLACK, WHITE, parse_color
from pnp.expressions import operations
from pnp.expressions.limits import SharedList, check_number, check_repeats, check_text_length
from pnp.expressions.operations import as_list, as_number, is_blank, type_error
from pnp.expressions.predicates import TESTS
from pnp.expressions.text_filters import (
    Function,
    as_icons,
    pad,
    replace_text,
    series,
    slug,
    split_text,
    text_filter,
    title_case,
    with_plural,
)
from pnp.findings import InputError, suggest
from pnp.values import (
    Cost,
    FormattedFloat,
    show,
    value_key,
)


@lru_cache(maxsize=1024)
def find_function(kind: str, name: str, given: int, keywords: tuple[str, ...] = ()) -> Function:
    """Find the filter, test or function of this name, and check that it takes these arguments."""
    known = {"filter": FILTERS, "test": TESTS, "function": FUNCTIONS}[kind]
    if name not in known:
        hint = suggest(name, known, listed=0)
        if kind == "function" and (name in FILTERS or name == "len"):
            hint = f"; write it as a filter: value | {'length' if name == 'len' else name}"
        elif kind == "test" and not hint:
            hint = f'; to compare, write == "{name}"'
        raise InputError("bad-expression", f"there is no {kind} {name!r}{hint}")
    signature = inspect.signature(known[name])
    try:
        signature.bind(*range(given), **dict.fromkeys(keywords))
    except TypeError:
        wanted = ", ".join(list(signature.parameters)[kind != "function" :])
        usage = f"{name}({wanted})" if wanted else f"{name}, with nothing in brackets"
        raise InputError("bad-expression", f"the {kind} {name} is written {usage}") from None
    return known[name]


def _number_filter(change: Callable[[float], float]) -> Function:
    return lambda value: None if is_blank(value) else change(as_number(value))


def _int(value: object, default: object = None) -> object:
    if is_blank(value):
        return default
    if not isinstance(value, str):
        return int(as_number(value))
    if re.fullmatch(r"\s*[-+]?[0-9]{1,15}(\.[0-9]*)?\s*", value):
        return int(float(value))
    if default is None:
        raise type_error(
            f"{operations.describe(value)} is not a number; int(0) would give 0 for it"
        )
    return default


def _round(value: object, places: object = 0) -> object:
    """Round halves away from zero, as in a spreadsheet."""
    if is_blank(value):
        return None
    digits = max(-10, min(int(as_number(places)), 10))
    exact = Decimal(show(float(check_number(as_number(value)))))
    rounded = exact.quantize(Decimal(1).scaleb(-digits), ROUND_HALF_UP) + 0
    if digits <= 0:
        return int(rounded)
    number = FormattedFloat(rounded)
    number.shown = f"{rounded:f}"
    return number


def _length(value: object) -> int:
    return len(value) if isinstance(value, str) else len(as_list(value))


def _count(value: object, item: object = None) -> int:
    if item is None:
        return len(as_list(value))
    if isinstance(value, str):
        return value.count(show(item))
    return sum(operations.is_equal(one, item) for one in as_list(value))


def _attribute_of(value: object, attribute: object) -> object:
    for name in show(attribute).split(".") if attribute else ():
        value = operations.get_member(value, name)
    return value


def _filled_items(value: object, attribute: object = None) -> list[object]:
    """List the items, or one part of each, without blanks."""
    parts = (_attribute_of(item, attribute) for item in as_list(value))
    return [part for part in parts if not is_blank(part)]


def _sort_key(attribute: object, item: object) -> tuple[int, float, str]:
    value = _attribute_of(item, attribute)
    if isinstance(value, int | float | Cost):
        return 0, as_number(value), ""
    return 2 if is_blank(value) else 1, 0, show(value).casefold()


def _sort(value: object, reverse: object = False, attribute: object = None) -> object:
    return tuple(sorted(as_list(value), key=partial(_sort_key, attribute), reverse=bool(reverse)))


def _pick(choose: Function, value: object, *others: object, attribute: object = None) -> object:
    items: Iterable[object] = (value, *others) if others else as_list(value)
    filled = [item for item in items if not is_blank(_attribute_of(item, attribute))]
    return choose(filled, key=partial(_sort_key, attribute), default=None)


def _unique(value: object) -> object:
    found: dict[object, object] = {}
    for item in as_list(value):
        key = id(item) if isinstance(item, Mapping) else operations.equality_key(item)
        found.setdefault(key, item)
    return tuple(found.values())


def _keep_among(keep: bool, value: object, other: object) -> object:
    others = set(map(operations.equality_key, as_list(other)))
    return tuple(i for i in as_list(value) if (operations.equality_key(i) in others) == keep)


def _item_at(index: int, value: object) -> object:
    return operations.get_item(value if isinstance(value, str) else as_list(value), index)


def _map(
    value: object, name: object = None, *arguments: object, attribute: object = None
) -> object:
    if name is None:
        return tuple(_attribute_of(item, attribute) for item in as_list(value))
    if show(name) in PER_ITEM_FILTERS:
        raise type_error(f"map can't apply {show(name)}; use a dot to reach into each item")
    change, changed, size = find_function("filter", show(name), 1 + len(arguments)), [], 0
    for item in as_list(value):
        changed.append(change(item, *arguments))
        check_text_length(size := size + len(show(changed[-1])) // 10)
    return tuple(changed)


def _group_parts(items: Sequence[object], attribute: object) -> list[list[Any]]:
    """List the different values of the items' attribute, and which of them each item has."""
    parts = [_attribute_of(item, attribute) for item in items]
    keys = [value_key(part, id) for part in parts]
    different = dict(zip(keys, parts, strict=True))
    numbers = {key: number for number, key in enumerate(different)}
    return [list(different.values()), [numbers[key] for key in keys]]


def _select_filter(keep: bool) -> Function:
    def apply(value: object, attribute: object, test: object = None, *others: object) -> object:
        passes = bool if test is None else find_function("test", show(test), 1 + len(others))
        items = as_list(value)
        if type(items) is SharedList:
            found = items.remember(
                (apply, show(attribute)), partial(_group_parts, items, attribute)
            )
            parts, indexes = cast(list[list[Any]], found)
            verdicts = [bool(passes(part, *others)) == keep for part in parts]
            kept = compress(items, map(verdicts.__getitem__, indexes))
            # Tests that keep the same items share one list, and so the results of later filters.
            return items.remember((show(attribute), *verdicts), partial(tuple, kept))
        return tuple(i for i in items if bool(passes(_attribute_of(i, attribute), *others)) == keep)

    return apply


def _mix(value: object, other: object, share: object = 0.5) -> object:
    if is_blank(value):
        return None
    color = parse_color(value)
    return str(color if is_blank(other) else color.mix(parse_color(other), _as_share(share)))


def _blend(end: Sequence[float], value: object, share: object) -> object:
    if is_blank(value):
        return None
    color = parse_color(value)
    return _mix(color, type(color)(end[0], end[1], end[2], color.alpha), share)


def _alpha(value: object, share: object) -> object:
    return None if is_blank(value) else str(parse_color(value)._replace(alpha=_as_share(share)))


def _as_share(value: object) -> float:
    if not 0 <= (share := as_number(value)) <= 1:
        raise type_error(f"a share runs from 0 to 1, so it can't be {show(value)}; 0.2 is 20%")
    return share


def _range(start: object, stop: object = ..., step: object = 1) -> object:
    bounds = (0, start, step) if stop is ... else (start, stop, step)
    first, last, stride = (int(check_number(as_number(bound))) for bound in bounds)
    if stride == 0:
        raise type_error("range can't have a step of 0")
    check_repeats((last - first) // stride)
    return tuple(range(first, last, stride))


_select, _reject = _select_filter(True), _select_filter(False)

# These go through their arguments once for every item.
PER_ITEM_FILTERS: dict[str, Function] = {
    "map": _map,
    "selectattr": _select,
    "rejectattr": _reject,
    "select": lambda value, test=None, *others: _select(value, None, test, *others),
    "reject": lambda value, test=None, *others: _reject(value, None, test, *others),
}

FILTERS: dict[str, Function] = {
    "upper": text_filter(str.upper),
    "lower": text_filter(str.lower),
    "title": text_filter(title_case),
    "capitalize": text_filter(str.capitalize),
    "trim": text_filter(str.strip),
    "string": text_filter(str),
    "slug": lambda value: None if value is None else slug(show(value)),
    "replace": replace_text,
    "split": split_text,
    "pad": pad,
    "plural": with_plural,
    "icon": as_icons,
    "default": lambda value, other: other if is_blank(value) else value,
    "int": _int,
    "round": _round,
    "abs": _number_filter(abs),
    "floor": _number_filter(math.floor),
    "ceil": _number_filter(math.ceil),
    "length": _length,
    "count": _count,
    "list": lambda value: tuple(as_list(value)),
    "join": lambda value, joint="", attribute=None: operations.join_text(
        _filled_items(value, attribute), show(joint)
    ),
    "series": series,
    "first": partial(_item_at, 0),
    "last": partial(_item_at, -1),
    "unique": _unique,
    "sort": _sort,
    "reverse": lambda value: tuple(reversed(as_list(value))),
    "sum": lambda value, attribute=None: sum(
        map(as_number, _filled_items((value,) if isinstance(value, Cost) else value, attribute))
    ),
    "min": partial(_pick, min),
    "max": partial(_pick, max),
    "among": partial(_keep_among, True),
    "without": partial(_keep_among, False),
    **PER_ITEM_FILTERS,
    "lighten": partial(_blend, WHITE),
    "darken": partial(_blend, BLACK),
    "mix": _mix,
    "alpha": _alpha,
}

FUNCTIONS: dict[str, Function] = {"range": _range, "min": FILTERS["min"], "max": FILTERS["max"]}
