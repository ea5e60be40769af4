"""Convert a cell to a field's value. An `InputError`'s message follows the field's name."""

import math
import re
from collections.abc import Callable, Container, Mapping

from pnp.cards.cost import parse_cost
from pnp.cards.fields import Field, compile_pattern
from pnp.colors import parse_color
from pnp.findings import InputError, Place, plural, suggest
from pnp.spreadsheets.headers import match_key
from pnp.spreadsheets.table import PICTURE_IN_CELL, Cell
from pnp.values import Cost, FormattedFloat, FormattedInt, StyledText, show

DASHES = frozenset("-‐‑‒–—−")
YES = frozenset(("x", "yes", "y", "true", "1", "✓", "✔", "☑", "✅", "×", "oui", "ja", "si", "sí"))
NO = frozenset(("no", "n", "false", "0", "☐", "non", "nein"))
YES, NO = YES | {"vrai", "wahr", "verdadero"}, NO | {"faux", "falsch", "falso"}

_INTEGER = re.compile(r"[-+−]?[0-9]{1,15}")
_DECIMAL = re.compile(r"[-+]?[0-9]{1,15}(\.[0-9]+)?")
_MAX_NUMBER = 10**15


def quote(text: str) -> str:
    """The text in quotes for a message, cut short if it is long."""
    return repr(text if len(text) <= 60 else text[:59] + "…")


def value_to_cell(value: object, place: Place) -> Cell:
    """A default or a computed value, as if a cell held it."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Cell(show(value), place, "number", value)
    text = show(value)
    number = float(text) if _DECIMAL.fullmatch(text) else None
    return Cell(text, place, "text" if text else "blank", number, getattr(value, "styled", None))


def cell_number(cell: Cell) -> float | None:
    """The number that a cell holds, if any."""
    if cell.kind in ("boolean", "date"):
        return None
    if cell.number is not None:
        return cell.number if abs(cell.number) < _MAX_NUMBER else None
    return int(cell.text.replace("−", "-")) if _INTEGER.fullmatch(cell.text) else None


def is_whole(number: float) -> bool:
    # A formula such as 0.1 * 30 misses by a hair.
    return math.isclose(number, round(number), rel_tol=1e-14, abs_tol=1e-12)


def split_list(text: str, separator: str | None, known: Container[str] | None = None) -> list[str]:
    """Split a list into items. One whose `match_key` is `known` may hold a separator."""
    marks = re.escape(separator) if separator else r"[,;\n]" if known is None else r"[,;\n/+|]"
    pieces, items, start = re.split(f"({marks})", text), [], 0
    while start < len(pieces):
        ends = range(min(start + 8, len(pieces) - 1), start, -2)
        end = next(
            (e for e in ends if match_key("".join(pieces[start : e + 1])) in (known or ())), start
        )
        items.append("".join(pieces[start : end + 1]).strip())
        start = end + 2
    return [item for item in items if item]


class CellConverter:
    """Converts the cells of one field. A reference stays text, to be looked up later."""

    def __init__(self, field: Field, tables: Mapping[str, object]) -> None:
        self.field = field
        self.choices = field.choices(tables)
        self.spellings = {match_key(choice): choice for choice in self.choices or ()}
        known = self.spellings or None
        readers: dict[str | None, Callable[[Cell], object]] = {
            None: self._read_untyped,
            "integer": self._read_integer,
            "number": self._read_number,
            "boolean": self._read_boolean,
            "choice": lambda cell: self._read_choice(cell.text, "is"),
            "list": lambda cell: self._read_items(split_list(cell.text, field.separator, known)),
            "cost": self._read_cost,
            "color": self._read_color,
        }
        self._read = readers.get(field.type, self._read_text)

    def convert_cell(self, cell: Cell) -> object:
        """Convert a cell, and check the field's limits. A dash for `none` is a blank."""
        self.check_usable(cell, dates=self.field.type == "date")
        is_text = self.field.type in (None, "text") or cell.text in self.spellings
        if not cell.text or (cell.text in DASHES and not is_text):
            return None
        if cell.items and self.field.type == "list":
            return self.check_limits(self._read_items(list(cell.items)))
        if cell.items and self.field.separator:
            cell = cell._replace(text=self.field.separator.join(cell.items))
        value = self._read(cell)
        return value if self.field.type == "reference" else self.check_limits(value)

    def convert_value(self, value: object, place: Place) -> object:
        """Convert a default or a computed value to the field's type."""
        if isinstance(value, tuple) and self.field.type == "list":
            return self.check_limits(self._read_items([text for text in map(show, value) if text]))
        if isinstance(value, Cost) and self.field.type in ("integer", "number"):
            value = value.total
        return self.convert_cell(value_to_cell(value, place))

    @staticmethod
    def check_usable(cell: Cell, dates: bool) -> None:
        """Refuse an error, an unsaved formula and, unless `dates` are allowed, a date."""
        if cell.text == PICTURE_IN_CELL:
            raise InputError(
                "cell-error",
                "holds a picture placed in the cell, which pnp can't read; save the picture as a "
                "file in art/ and type its name in the cell",
            )
        if cell.kind == "error":
            shown = cell.text or "an error"
            raise InputError("cell-error", f"shows {shown}; mend the formula in the spreadsheet")
        if cell.kind == "unsaved":
            raise InputError(
                "unsaved-formula",
                "is a formula with no saved value; open the file in a spreadsheet program "
                "and save it again",
            )
        if cell.kind == "date" and not dates:
            raise InputError(
                "date-cell",
                f"is the date {cell.text}: spreadsheets turn values like 1/2 into dates; "
                "format the column as text and type it again (real dates need `type: date`)",
            )

    def _read_text(self, cell: Cell) -> str:
        if cell.styled is None or cell.styled == cell.text:
            return cell.text
        text = StyledText(cell.text)
        text.styled = cell.styled
        return text

    def _read_untyped(self, cell: Cell) -> object:
        return self._read_text(cell) if cell_number(cell) is None else self._read_number(cell)

    def _read_number(self, cell: Cell) -> float:
        if (number := cell_number(cell)) is None:
            raise InputError("not-a-number", f"is {quote(cell.text)}; write a number, or clear it")
        value = FormattedInt(round(number)) if is_whole(number) else FormattedFloat(number)
        value.shown = cell.text
        return value

    def _read_integer(self, cell: Cell) -> int:
        value = self._read_number(cell)
        if not isinstance(value, FormattedInt):
            behind = show(float(value))
            held = cell.text if cell.text == behind else f"{behind}, shown as {cell.text}"
            raise InputError("not-a-number", f"is {held}; it must be a whole number")
        if value.shown in (f"{int(value)}.0", f"{int(value)},0"):
            value.shown = str(int(value))
        return value

    def _read_boolean(self, cell: Cell) -> bool:
        word = match_key(cell.text).removesuffix("\ufe0f")
        if word in YES or word in NO:
            return word in YES
        raise InputError("not-yes-or-no", f"is {quote(cell.text)}; write yes or no, or clear it")

    def _read_choice(self, text: str, verb: str) -> object:
        if self.choices is None:
            return text
        choice = text if text in self.choices else self.spellings.get(match_key(text))
        if choice is None:
            hint = suggest(text, self.choices) or "; add it to the ruleset, or pick another"
            raise InputError("unknown-choice", f"{verb} {quote(text)}, which isn't a choice{hint}")
        return int(choice) if re.fullmatch("0|-?[1-9][0-9]{0,14}", choice) else choice

    def _read_items(self, texts: list[str]) -> object:
        items, problems = [], []
        for text in texts:
            try:
                items.append(self._read_choice(text, "has"))
            except InputError as problem:
                problems.append(problem.message)
        if problems:
            raise InputError(
                "unknown-choice", " It also ".join(map(_end_sentence, problems[:5])).rstrip(".")
            )
        return tuple(items) or None

    def _read_cost(self, cell: Cell) -> Cost:
        number = cell_number(cell)
        whole = number is not None and is_whole(number) and not cell.text.isdigit()
        text = str(round(number or 0)) if whole else cell.text
        return parse_cost(text, self.choices, self.field.worth)

    def _read_color(self, cell: Cell) -> str:
        try:
            parse_color(cell.text)
        except InputError as problem:
            raise InputError(problem.code, f"is wrong: {problem}") from None
        return cell.text

    def check_limits(self, value: object) -> object:
        """Return the value if it is within the field's range and fits its pattern."""
        field = self.field
        if value is not None and (field.min is not None or field.max is not None):
            size, description = _measure(value)
            if field.min is not None and size < field.min:
                raise InputError("out-of-range", f"{description}; the least is {show(field.min)}")
            if field.max is not None and size > field.max:
                raise InputError("out-of-range", f"{description}; the most is {show(field.max)}")
        if value is not None and field.pattern:
            for text in map(show, value if isinstance(value, tuple) else (value,)):
                if not compile_pattern(field.pattern).isinstance_python(str(text)):
                    message = f"is {quote(text)}; it must fit the pattern {field.pattern}"
                    raise InputError("pattern-mismatch", message)
        return value


def _end_sentence(text: str) -> str:
    return text if text.endswith("?") else f"{text}."


def _measure(value: object) -> tuple[float, str]:
    if isinstance(value, Cost):
        return value.total, f"comes to {value.total}"
    if isinstance(value, int | float):
        return round(value, 12), f"is {show(value)}"
    if isinstance(value, tuple):
        return len(value), f"has {plural(len(value), 'item')}"
    return len(show(value)), f"has {plural(len(show(value)), 'character')}"
