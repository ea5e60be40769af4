"""Expressions and templates, as the rest of pnp uses them. They raise only `InputError`."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Self, TypeVar

from pydantic import PlainValidator, WithJsonSchema

from pnp.expressions.known_names import KnownNames, ValueType
from pnp.expressions.limits import MAX_DEPTH, SHARED_BUDGET, Evaluation, cost_error
from pnp.findings import NOWHERE, Finding, InputError, Place, unique_findings
from pnp.settings.located import YamlStr
from pnp.values import show

__all__ = ["Expression", "ExpressionSetting", "KnownNames", "Template", "TemplateSetting"]

T = TypeVar("T")
Scope = Mapping[str, object]

_IN_BRACES = re.compile(r"\{\{((?:(?!\{\{|\}\}).)*)\}\}", re.DOTALL)


def _evaluate(step: Callable[[Evaluation], T], scope: Scope, styled: bool = False) -> T:
    state = Evaluation(scope, styled)
    budget = SHARED_BUDGET.get() or state
    state.steps_left = budget.steps_left
    try:
        return step(state)
    except RecursionError:
        raise cost_error(f"is nested over {MAX_DEPTH} deep") from None
    except ArithmeticError:
        raise cost_error("makes a number of over 15 digits") from None
    finally:
        budget.steps_left = state.steps_left


class _CompiledSource:
    __slots__ = ("_program", "names", "place", "source")

    def __init__(self, source: str, place: Place, code: str | None, template: bool) -> None:
        self._program = None
        if code is not None:
            from pnp.expressions.compiler import compile_source

            self._program = compile_source(code, template)
        self.source = str(source)
        located = isinstance(source, YamlStr) and source.place
        self.place = located if located and located != NOWHERE else place
        self.names: frozenset[str] = self._program.names if self._program else frozenset()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.source!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.source == other.source

    def __hash__(self) -> int:
        return hash(self.source)

    def __reduce__(self) -> tuple[type[Self], tuple[str, Place]]:
        return type(self), (self.source, self.place)

    def evaluate(self, scope: Scope) -> object:
        """Work out the value. A name that `scope` lacks is an `InputError`, never a blank."""
        return _evaluate(self._program.value, scope) if self._program else self.source

    def is_true(self, scope: Scope) -> bool:
        return bool(self.evaluate(scope))

    def check(self, known: KnownNames) -> list[Finding]:
        """Find the names and choice values here that aren't known."""
        return list(unique_findings(error.at(self.place) for error in self._check_names(known)[1]))

    def item_type(self, known: KnownNames) -> ValueType:
        """Work out the type of each item of this list, for `KnownNames.with_types`."""
        return self._check_names(known)[0].item_type()

    def _check_names(self, known: KnownNames) -> tuple[ValueType, list[InputError]]:
        if self._program is None:
            return ValueType(), []
        from pnp.expressions.name_check import NameChecker

        checker = NameChecker(known)
        return checker.check(self._program.tree), checker.problems


class Expression(_CompiledSource):
    """An expression, like `cost > 2`. `names` are the top-level names that it reads."""

    __slots__ = ()

    def __init__(self, source: str, place: Place = NOWHERE) -> None:
        code = source.strip()
        if braced := _IN_BRACES.fullmatch(code):
            code = braced[1].strip()
        if not code:
            raise InputError("bad-expression", "the expression is empty; write one, or remove it")
        super().__init__(source, place, code, template=False)


class Template(_CompiledSource):
    """Text with `{{ }}`, `{% if %}` and `{% for %}` in it.

    `evaluate` gives the value itself when the text is one lone `{{ }}`, and the text otherwise.
    """

    __slots__ = ("constant",)

    def __init__(self, source: str, place: Place = NOWHERE) -> None:
        self.constant = "{{" not in source and "{%" not in source
        super().__init__(source, place, None if self.constant else str(source), template=True)

    def render(self, scope: Scope, styled: bool = False) -> str:
        """Write the text; with `styled`, keep the bold and italic of the cells that it shows."""
        return _evaluate(self._program.text, scope, styled) if self._program else self.source


def _as_source(value: object, what: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return str(value).lower() if isinstance(value, bool) else show(value)
    raise InputError("bad-value", f"this must be {what}; put quotes round it")


def _parse_expression(value: object) -> Expression:
    if isinstance(value, Expression):
        return value
    return Expression(_as_source(value, "an expression"))


def _parse_template(value: object) -> Template:
    return value if isinstance(value, Template) else Template(_as_source(value, "text"))


_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
ExpressionSetting = Annotated[Expression, PlainValidator(_parse_expression), _SCALAR]
TemplateSetting = Annotated[Template, PlainValidator(_parse_template), _SCALAR]
