"""Word an expression for a rulebook, in the game's language."""

import re
from collections.abc import Callable, Iterator
from functools import reduce

from pnp.expressions.describe import describe_expression
from pnp.expressions.language import Expression
from pnp.languages.messages import Messages

_STRING = r""""[^"]*"|'[^']*'"""
_NESTING = re.compile(rf"{_STRING}|[(\[{{]|[)\]}}]")
_COMPARISON = r"[=!<>]=|[<>]|\bnot\s+in\b|\bin\b|\bis\s+not\b|\bis\b"
_WORD = re.compile(rf"{_STRING}|\d+\.\d+|\|\s*\w+|[^\W\d]\w*")
_KEYWORDS = {"if", "else", "and", "or", "not", "in", "is"}


def _outermost(code: str) -> str:
    """Blank out what is in quotes or brackets, keeping every other character in its place."""
    letters, depth, start = list(code), 0, 0
    for found in _NESTING.finditer(code):
        start = start if depth else found.start()
        depth += (found[0] in "([{") - (found[0] in ")]}")
        if not depth:
            letters[start + 1 : found.end() - 1] = "_" * (found.end() - start - 2)
    return "".join(letters)


def _split(code: str, pattern: str) -> Iterator[str]:
    """Yield the parts of the code and the joints between them, by turns."""
    start = 0
    for joint in re.finditer(pattern, _outermost(code)):
        yield from (code[start : joint.start()].strip(), " ".join(joint[0].split()))
        start = joint.end()
    yield code[start:].strip()


class ConditionWording:
    """Words one expression. `shown` gives a field's name or a quoted value as it is to print."""

    def __init__(
        self, expression: Expression, messages: Messages, shown: Callable[[str], str] = str
    ) -> None:
        self._expression, self._messages, self._shown = expression, messages, shown
        self._code = re.sub(r"^\{\{|\}\}$", "", expression.source.strip()).strip()
        # Print records hold reference cards with the wording of `describe_expression`.
        self._is_plain_english = messages.is_english and not messages.catalogues

    def as_condition(self) -> str:
        """Word it as what is true of a card: `cost is at most 3`."""
        if self._is_plain_english:
            return describe_expression(self._expression.source)
        return self._condition(self._code)

    def as_term(self) -> str:
        """Word it as what is added up or grouped by: `victory points`."""
        if self._is_plain_english:
            return self._expression.source.strip().replace("_", " ")
        return self._term(self._code)

    def _condition(self, code: str) -> str:
        text = self._messages.text
        if re.search(r"\bif\b", _outermost(code)):
            return self._term(code)
        if (parts := list(_split(code, r"\bor\b"))[::2])[1:]:
            either = map(self._condition, parts)
            return reduce(lambda a, b: text("{first} or {second}", first=a, second=b), either)
        if (parts := list(_split(code, r"\band\b"))[::2])[1:]:
            both = map(self._condition, parts)
            return reduce(lambda a, b: text("{first} and {second}", first=a, second=b), both)
        if lone := re.fullmatch(r"(not\s+)?([\w.]+)", code):
            field = self._term(lone[2])
            if lone[1]:
                return text("{field} is no", field=field)
            return text("{field} is yes", field=field)
        if re.match(r"not\b", code):
            return text("not {condition}", condition=self._condition(code[3:].strip()))
        if re.fullmatch(r"\(_*\)", _outermost(code)):
            return f"({self._condition(code[1:-1].strip())})"
        parts = list(_split(code, _COMPARISON))
        return (len(parts) == 3 and self._comparison(*parts)) or self._formula(code)

    def _comparison(self, left: str, sign: str, right: str) -> str | None:
        text, field, is_negative = self._messages.text, self._term(left), "not" in sign
        if sign in ("==", "!=", "is", "is not") and right in ("none", "None", '""', "''"):
            if is_negative or sign == "!=":
                return text("{field} is not blank", field=field)
            return text("{field} is blank", field=field)
        if sign in ("is", "is not"):
            return None
        if sign.endswith("in") and re.fullmatch(r"[(\[]_*[)\]]", _outermost(right)):
            options = filter(None, list(_split(right[1:-1], ","))[::2])
            value = self._messages.series(map(self._term, options), "or")
            sign = "!=" if is_negative else "=="
        else:
            value = self._term(right)
        match sign:
            case "in":
                return text("{field} has {value}", field=value, value=field)
            case "not in":
                return text("{field} lacks {value}", field=value, value=field)
            case "==":
                return text("{field} is {value}", field=field, value=value)
            case "!=":
                return text("{field} is not {value}", field=field, value=value)
            case "<=":
                return text("{field} is at most {value}", field=field, value=value)
            case ">=":
                return text("{field} is at least {value}", field=field, value=value)
            case "<":
                return text("{field} is under {value}", field=field, value=value)
        return text("{field} is over {value}", field=field, value=value)

    def _formula(self, code: str) -> str:
        self._messages.note_formula(self._expression.place)
        return self._term(code)

    def _term(self, code: str) -> str:
        return " ".join(_WORD.sub(self._word, code).split())

    def _word(self, found: re.Match[str]) -> str:
        word = found[0]
        if word[0] in "\"'":
            return self._shown(word[1:-1])
        if word[0].isdigit():
            return self._messages.number(word)
        if word.lower() in ("true", "false"):
            return self._messages.yes_or_no(word.lower() == "true")
        if word[0] == "|" or word in _KEYWORDS or found.string.startswith("(", found.end()):
            self._messages.note_formula(self._expression.place)
            return word
        return self._shown(word).replace("_", " ")
