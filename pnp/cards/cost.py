"""Parse a cost such as `2{flame}{water}`."""

import re
from collections.abc import Mapping, Sequence

from pnp.findings import InputError, suggest
from pnp.values import Cost

_PART = re.compile(r"\{([^{}]*)\}|([0-9]+)|([\s+,]+)|(.)", re.DOTALL)


def parse_cost(
    text: str, symbols: Sequence[str] | None = None, worth: Mapping[str, int] | None = None
) -> Cost:
    """Parse a cost, spelling each symbol as `symbols` does, or raise `InputError`.

    A symbol is worth 1 unless `worth` says otherwise. X is always allowed, and worth 0.
    A symbol of one letter needs no braces.
    """
    spellings = {"x": "X"} | {symbol.casefold(): symbol for symbol in symbols or ()}
    values = {"x": 0} | {symbol.casefold(): value for symbol, value in (worth or {}).items()}
    numbers, found, shown = [], [], []
    for part in _PART.finditer(text):
        inner = (part[1] or part[2] or part[4] or "").strip()
        if part[3]:
            shown.append(part[0])
        elif re.fullmatch("[0-9]{1,9}", inner):
            numbers.append(int(inner))
            shown.append(part[0])
        elif not inner or part[2] or (part[4] and inner.casefold() not in spellings):
            raise _bad_cost_error(text, symbols)
        elif symbols and inner.casefold() not in spellings:
            hint = suggest(inner, symbols)
            raise InputError("unknown-choice", f"has the unknown symbol {{{inner}}}{hint}")
        else:
            found.append(symbol := spellings.get(inner.casefold(), inner))
            bare_x = part[4] and symbol == "X" and symbol not in (symbols or ())
            shown.append(symbol if bare_x else f"{{{symbol}}}")
    if len(numbers) > 1 or not (numbers or found):
        raise _bad_cost_error(text, symbols)
    total = sum(numbers) + sum(values.get(symbol.casefold(), 1) for symbol in found)
    return Cost(sum(numbers), tuple(found), total, "".join(shown))


def _bad_cost_error(text: str, symbols: Sequence[str] | None) -> InputError:
    example = f"2{{{symbols[0] if symbols else 'flame'}}}"
    message = f"is {text[:60]!r}; a cost is one whole number and symbols in braces, like {example}"
    return InputError("bad-cost", message)
