"""A cell becomes a field's value, or a `Problem` whose message follows the field's name."""

import math
import re
import unicodedata
from collections.abc import Callable, Container, Mapping

from pnp.cards.cost import parse_cost
from pnp.cards.fields import Field, matcher
from pnp.cards.table import Cell
from pnp.colors import parse_color
from pnp.expressions.values import Cost, Integer, Number, Styled, show
from pnp.findings import Place, Problem, plural, suggest

DASHES = frozenset("-‐‑‒–—−")
YES = frozenset(("x", "yes", "y", "true", "1", "✓", "✔", "☑", "✅", "×", "oui", "ja", "si", "sí"))
NO = frozenset(("no", "n", "false", "0", "☐", "non", "nein"))
YES, NO = YES | {"vrai", "wahr", "verdadero"}, NO | {"faux", "falsch", "falso"}

_WHOLE = re.compile(r"[-+−]?[0-9]{1,15}")
_DECIMAL = re.compile(r"[-+]?[0-9]{1,15}(\.[0-9]+)?")
_LARGEST = 10**15


def loose(text: str) -> str:
    """The form under which values match, whatever their case or spacing."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:59] + "…")


def cell_of(value: object, place: Place) -> Cell:
    """A default or a computed value, as if a cell held it."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Cell(show(value), place, "number", value)
    text = show(value)
    number = float(text) if _DECIMAL.fullmatch(text) else None
    return Cell(text, place, "text" if text else "blank", number, getattr(value, "styled", None))


def number_in(cell: Cell) -> float | None:
    if cell.kind in ("boolean", "date"):
        return None
    if cell.number is not None:
        return cell.number if abs(cell.number) < _LARGEST else None
    return int(cell.text.replace("−", "-")) if _WHOLE.fullmatch(cell.text) else None


def is_whole(number: float) -> bool:
    # A formula such as 0.1 * 30 misses by a hair.
    return math.isclose(number, round(number), rel_tol=1e-14, abs_tol=1e-12)


def split(text: str, separator: str | None, known: Container[str] | None = None) -> list[str]:
    """The items of a list. An item that is `known` (by its loose form) may hold a separator."""
    marks = re.escape(separator) if separator else r"[,;\n]" if known is None else r"[,;\n/+|]"
    pieces, items, start = re.split(f"({marks})", text), [], 0
    while start < len(pieces):
        ends = range(min(start + 8, len(pieces) - 1), start, -2)
        end = next(
            (e for e in ends if loose("".join(pieces[start : e + 1])) in (known or ())), start
        )
        items.append("".join(pieces[start : end + 1]).strip())
        start = end + 2
    return [item for item in items if item]


class Converter:
    """Reads the cells of one field. A reference comes out as its text, to be looked up later."""

    def __init__(self, field: Field, tables: Mapping[str, object]) -> None:
        self.field = field
        self.choices = field.choices(tables)
        self.spellings = {loose(choice): choice for choice in self.choices or ()}
        known = self.spellings or None
        readers: dict[str | None, Callable[[Cell], object]] = {
            None: self._any,
            "integer": self._integer,
            "number": self._number,
            "boolean": self._boolean,
            "choice": lambda cell: self._choice(cell.text, "is"),
            "list": lambda cell: self.items(split(cell.text, field.separator, known)),
            "cost": self._cost,
            "color": self._color,
        }
        self._read = readers.get(field.type, self._text)

    def value(self, cell: Cell) -> object:
        """The cell's value, within the field's limits. A dash for `none` is a blank."""
        self.refuse_broken(cell, dates=self.field.type == "date")
        wordy = self.field.type in (None, "text") or cell.text in self.spellings
        if not cell.text or (cell.text in DASHES and not wordy):
            return None
        value = self._read(cell)
        return value if self.field.type == "reference" else self.limited(value)

    def given(self, value: object, place: Place) -> object:
        """A default or a computed value, read as the field's type."""
        if isinstance(value, tuple) and self.field.type == "list":
            return self.limited(self.items([text for text in map(show, value) if text]))
        if isinstance(value, Cost) and self.field.type in ("integer", "number"):
            value = value.total
        return self.value(cell_of(value, place))

    @staticmethod
    def refuse_broken(cell: Cell, dates: bool) -> None:
        if cell.kind == "error":
            shown = cell.text or "an error"
            raise Problem("cell-error", f"shows {shown}; mend the formula in the spreadsheet")
        if cell.kind == "unsaved":
            raise Problem(
                "unsaved-formula",
                "is a formula with no saved value; open the file in a spreadsheet program "
                "and save it again",
            )
        if cell.kind == "date" and not dates:
            raise Problem(
                "date-cell",
                f"is the date {cell.text}: spreadsheets turn values like 1/2 into dates; "
                "format the column as text and type it again (real dates need `type: date`)",
            )

    def _text(self, cell: Cell) -> str:
        if cell.styled is None or cell.styled == cell.text:
            return cell.text
        text = Styled(cell.text)
        text.styled = cell.styled
        return text

    def _any(self, cell: Cell) -> object:
        return self._text(cell) if number_in(cell) is None else self._number(cell)

    def _number(self, cell: Cell) -> float:
        if (number := number_in(cell)) is None:
            raise Problem("not-a-number", f"is {quoted(cell.text)}; write a number, or clear it")
        value = Integer(round(number)) if is_whole(number) else Number(number)
        value.shown = cell.text
        return value

    def _integer(self, cell: Cell) -> int:
        value = self._number(cell)
        if not isinstance(value, Integer):
            behind = show(float(value))
            held = cell.text if cell.text == behind else f"{behind}, shown as {cell.text}"
            raise Problem("not-a-number", f"is {held}; it must be a whole number")
        if value.shown in (f"{int(value)}.0", f"{int(value)},0"):
            value.shown = str(int(value))
        return value

    def _boolean(self, cell: Cell) -> bool:
        word = loose(cell.text).removesuffix("\ufe0f")
        if word in YES or word in NO:
            return word in YES
        raise Problem("not-yes-or-no", f"is {quoted(cell.text)}; write yes or no, or clear it")

    def _choice(self, text: str, verb: str) -> object:
        if self.choices is None:
            return text
        choice = text if text in self.choices else self.spellings.get(loose(text))
        if choice is None:
            mend = suggest(text, self.choices) or "; add it to the ruleset, or pick another"
            raise Problem("unknown-choice", f"{verb} {quoted(text)}, which isn't a choice{mend}")
        return int(choice) if re.fullmatch("0|-?[1-9][0-9]{0,14}", choice) else choice

    def items(self, texts: list[str]) -> object:
        items, problems = [], []
        for text in texts:
            try:
                items.append(self._choice(text, "has"))
            except Problem as problem:
                problems.append(problem.message)
        if problems:
            raise Problem(
                "unknown-choice", " It also ".join(map(_sentence, problems[:5])).rstrip(".")
            )
        return tuple(items) or None

    def _cost(self, cell: Cell) -> Cost:
        number = number_in(cell)
        whole = number is not None and is_whole(number) and not cell.text.isdigit()
        text = str(round(number or 0)) if whole else cell.text
        return parse_cost(text, self.choices, self.field.worth)

    def _color(self, cell: Cell) -> str:
        try:
            parse_color(cell.text)
        except Problem as problem:
            raise Problem(problem.code, f"is wrong: {problem}") from None
        return cell.text

    def limited(self, value: object) -> object:
        """The value, if it is within the field's range and fits its pattern."""
        field = self.field
        if value is not None and (field.min is not None or field.max is not None):
            size, said = _measure(value)
            if field.min is not None and size < field.min:
                raise Problem("out-of-range", f"{said}; the least is {show(field.min)}")
            if field.max is not None and size > field.max:
                raise Problem("out-of-range", f"{said}; the most is {show(field.max)}")
        if value is not None and field.pattern:
            for text in map(show, value if isinstance(value, tuple) else (value,)):
                if not matcher(field.pattern).isinstance_python(str(text)):
                    message = f"is {quoted(text)}; it must fit the pattern {field.pattern}"
                    raise Problem("pattern-mismatch", message)
        return value


def _sentence(text: str) -> str:
    return text if text.endswith("?") else f"{text}."


def _measure(value: object) -> tuple[float, str]:
    if isinstance(value, Cost):
        return value.total, f"comes to {value.total}"
    if isinstance(value, int | float):
        return round(value, 12), f"is {show(value)}"
    if isinstance(value, tuple):
        return len(value), f"has {plural(len(value), 'item')}"
    return len(show(value)), f"has {plural(len(show(value)), 'character')}"
