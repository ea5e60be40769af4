"""Show a stored number as its Excel format does: `6.67`, `50%`, `007`, `1/2`, `2-Jan`."""

import math
import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pnp.spreadsheets.grid import CellValue
from pnp.spreadsheets.limits import check_length

EPOCH_1900, EPOCH_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)

_TOKEN = re.compile(
    r'"[^"]*"?|\\.|[_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.', re.I | re.S
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DATE_TOKEN = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]", re.I)
_DIGITS = ("0", "#", "?")
_EXACT = Context(prec=1500, rounding=ROUND_HALF_UP)
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_MONTHS = "January February March April May June July August September October November December"


class _FormatSection(NamedTuple):
    """One of a format's parts between semicolons."""

    tokens: tuple[str, ...]
    condition: tuple[str, float] | None
    is_date: bool


def builtin_format(number: int) -> str:
    """The format that a workbook names only by its number."""
    if not number:  # most have no other, and openpyxl takes a tenth of a second to import
        return "General"
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    # These dates follow the reader's region, which the file doesn't record.
    if number == 14 or 27 <= number <= 36 or 50 <= number <= 58:
        return "yyyy-mm-dd"
    if number == 44:  # openpyxl's copy lacks the semicolons
        return '"$"#,##0.00;"$"(#,##0.00);"$-"'
    return "yyyy-mm-dd h:mm" if number == 22 else BUILTIN_FORMATS.get(number, "General")


def format_general(number: float) -> str:
    """Show a number that has no format: 3, never 3.0; 0.3, never 0.30000000000000004."""
    if abs(number) >= 1e15:
        return f"{number:.15G}"
    digits = max(10, len(str(int(abs(number)))))
    return f"{Decimal(f'{number + 0:.{digits}g}'):f}" if abs(number) > 1e-10 else f"{number + 0:G}"


def number_value(number: float, code: str = "General", epoch: datetime = EPOCH_1900) -> CellValue:
    """A number or a date, with the text that the format `code` gives it."""
    # Spreadsheets keep 15 digits, so that =0.1*30 is exactly 3.
    number = float(f"{number:.15g}")
    if not math.isfinite(number):
        return CellValue("#NUM!", "error")
    if code == "General":
        return CellValue(format_general(number), "number", number)
    section, signed = _choose_section(_parse_sections(code), number)
    if section.is_date:
        return CellValue(_format_date(number, section.tokens, epoch), "date")
    text = _format_number(abs(number), section.tokens).strip()
    minus = signed and number < 0 and re.search("[1-9]", text)
    return CellValue("-" + text if minus else text, "number", number)


def apply_text_format(value: CellValue | None, code: str) -> CellValue | None:
    """Show a cell's text as a format such as `"Type: "@` does."""
    if value is None or value.kind != "text" or "@" not in code:
        return value
    tokens = _split_format(code)[-1]
    if "@" not in tokens:
        return value

    def apply(text: str) -> str:
        return "".join(text if token == "@" else _literal(token) for token in tokens).strip()

    check_length(len(value.text) * tokens.count("@"))
    return value._replace(text=apply(value.text), styled=value.styled and apply(value.styled))


@lru_cache(maxsize=512)
def _split_format(code: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255] or "General"):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


@lru_cache(maxsize=512)
def _parse_sections(code: str) -> tuple[_FormatSection, ...]:
    parts = _split_format(code)
    sections = []
    for part in parts[: -1 if len(parts) > 1 and "@" in parts[-1] else None][:3]:
        tokens = ["General" if token.lower() in ("@", "general") else token for token in part]
        match = next(filter(None, map(_CONDITION.fullmatch, tokens)), None)
        condition = (match[1], float(match[2])) if match else None
        dated = any(map(_DATE_TOKEN.fullmatch, tokens)) and not {"#", "General"} & set(tokens)
        sections.append(_FormatSection(tuple(tokens), condition, dated))
    return tuple(sections)


def _choose_section(
    sections: tuple[_FormatSection, ...], number: float
) -> tuple[_FormatSection, bool]:
    """The section for this number, and whether a minus sign must be added to it."""
    if any(section.condition for section in sections):
        for section in sections:
            if section.condition is None:
                return section, True
            comparison, bound = section.condition
            if _COMPARE[comparison](number, bound):
                return section, not (comparison in ("<", "<=", "=") and bound <= 0)
        return _parse_sections("General")[0], True
    if number < 0 and len(sections) > 1:
        return sections[1], False
    return sections[2 if number == 0 and len(sections) > 2 else 0], True


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if token[0] == '"':
        return token.strip('"')
    if len(token) == 2 and token[0] in "\\_*":
        return token[1] if token[0] == "\\" else ""
    return token


def _format_number(number: float, tokens: tuple[str, ...]) -> str:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return "".join(format_general(number) if t == "General" else _literal(t) for t in tokens)
    if "/" in tokens[places[0] :] and tokens[tokens.index("/") - 1] in _DIGITS:
        return _format_fraction(number, tokens)
    exact = Decimal(repr(number)).scaleb(2 * tokens.count("%"))
    for index, token in enumerate(tokens):
        if token.upper() in ("E+", "E-"):
            return _format_scientific(exact, tokens[:index], token, tokens[index + 1 :])
    return _format_fixed(exact, tokens)


def _split_at_point(tokens: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    point = tokens.index(".") if "." in tokens else len(tokens)
    return tokens[:point], tokens[point + 1 :]


def _round(exact: Decimal, places: int) -> Decimal:
    return exact.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _format_fixed(exact: Decimal, tokens: tuple[str, ...]) -> str:
    shape = "".join("0" if t in _DIGITS else t if t in (",", ".") else "x" for t in tokens)
    thousands = sum(len(commas) for commas in re.findall(r"(?<=0),++(?!0)", shape))
    kept = tuple(t for i, t in enumerate(tokens) if t != "," or not re.search("0,*$", shape[:i]))
    before, after = _split_at_point(kept)
    places = sum(token in _DIGITS for token in after)
    whole, _, decimals = f"{_round(exact.scaleb(-3 * thousands), places):f}".partition(".")
    digits, tail = list(decimals.rstrip("0")), ""
    for token in after:
        if token in _DIGITS:
            tail += digits.pop(0) if digits else "0" * (token == "0")
        else:
            tail += _literal(token)
    point = "." if "." in kept and (tail[:1].isdigit() or not places) else ""
    return _format_whole(whole.lstrip("0"), before, bool(re.search("0,+0", shape))) + point + tail


def _format_whole(digits: str, tokens: tuple[str, ...], grouped: bool) -> str:
    """Fill the digit places from the right. The first place takes all that are left."""
    places = [token for token in tokens if token in _DIGITS]
    if "0" in places:
        digits = digits.zfill(len(places) - places.index("0"))
    marked = [d + "," * (grouped and i > 0 and i % 3 == 0) for i, d in enumerate(digits[::-1])]
    text, left = "", len(places)
    for token in reversed(tokens):
        if token in _DIGITS:
            left -= 1
            taken, marked = (marked[:1], marked[1:]) if left else (marked, [])
            text = "".join(reversed(taken)) + text
        else:
            text = _literal(token) + text
    return text + "".join(reversed(marked))


def _format_scientific(
    exact: Decimal, tokens: tuple[str, ...], mark: str, rest: tuple[str, ...]
) -> str:
    step, places = (sum(token in _DIGITS for token in part) for part in _split_at_point(tokens))
    step = step or 1
    power = exact.adjusted() // step * step if exact else 0
    if _round(exact.scaleb(-power), places) >= 10**step:
        power += step
    sign = "-" if power < 0 else "+" * (mark[1] == "+")
    exponent = _format_whole(str(abs(power)), rest, False)
    return _format_fixed(exact.scaleb(-power), tokens) + mark[0] + sign + exponent


def _format_fraction(number: float, tokens: tuple[str, ...]) -> str:
    slash = tokens.index("/")
    start, end = slash, slash + 1
    while start and tokens[start - 1] in _DIGITS:
        start -= 1
    while end < len(tokens) and tokens[end] in tuple("0123456789#?"):
        end += 1
    below = "".join(tokens[slash + 1 : end])
    mixed = any(token in _DIGITS for token in tokens[:start])
    if below.isdigit() and int(below):
        over = int(below)
        parts = math.floor(Fraction(number) * over + Fraction(1, 2))
    else:
        nearest = Fraction(number).limit_denominator(max(10 ** len(below) - 1, 1))
        parts, over = nearest.as_integer_ratio()
    whole, parts = divmod(parts, over) if mixed else (0, parts)
    tail = "".join(map(_literal, tokens[end:]))
    if mixed and not parts:
        return _format_whole(str(whole), tokens[:start], False).rstrip() + tail
    return f"{_format_whole(str(whole or ''), tokens[:start], False)}{parts}/{over}{tail}"


def _format_date(number: float, tokens: tuple[str, ...], epoch: datetime) -> str:
    seconds = round(min(abs(number), 1e9) * 86400)
    try:
        # Excel counts a 29 February 1900 that never was.
        moment = epoch + timedelta(epoch == EPOCH_1900 and 1 <= number < 60, seconds)
    except OverflowError:
        return format_general(number)
    codes = [token.lower() for token in tokens]
    clock = [index for index, code in enumerate(codes) if _DATE_TOKEN.fullmatch(code)]
    units = " " + "".join(codes[index].strip("[]")[0] for index in clock) + " "
    half_day = "am/pm" in codes or "a/p" in codes
    noon = "PM" if moment.hour >= 12 else "AM"
    shown = [{"am/pm": noon, "a/p": noon[0]}.get(t.lower(), _literal(t)) for t in tokens]
    for order, index in enumerate(clock, 1):
        code, unit = codes[index], units[order]
        if code[0] == "[":
            count = seconds // {"h": 3600, "m": 60, "s": 1}[unit]
            shown[index] = str(count).zfill(len(code) - 2)
        elif unit == "m" and len(code) < 3 and (units[order - 1] == "h" or units[order + 1] == "s"):
            shown[index] = str(moment.minute).zfill(len(code))
        else:
            shown[index] = _format_date_part(moment, code, half_day)
    return "".join(shown).strip()


def _format_date_part(moment: datetime, code: str, half_day: bool) -> str:
    unit, size = code[0], len(code)
    if unit == "y":
        return str(moment.year)[-2 if size < 3 else 0 :]
    if size > 2 and unit in "md":
        names, index = (_MONTHS, moment.month - 1) if unit == "m" else (_DAYS, moment.weekday())
        return names.split()[index][: 3 if size == 3 else None]
    hour = (moment.hour % 12 or 12) if half_day else moment.hour
    count = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}[unit]
    return str(count).zfill(min(size, 2))
