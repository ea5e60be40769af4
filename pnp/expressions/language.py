"""Expressions and templates, as the rest of pnp uses them. They raise only `InputError`."""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Self, TypeVar

from pydantic import PlainValidator, WithJsonSchema

from pnp.expressions.known_names import KnownNames, ValueType
from pnp.expressions.limits import MAX_DEPTH, SHARED_BUDGET, Evaluation, cost_error
from pnp.findings import NOWHERE, Finding, InputError, Place, unique_findings
from pnp.settings.located import YamlStr
from pnp.values import show

if TYPE_CHECKING:
    from pnp.expressions.compiler import Program

__all__ = ["Expression", "ExpressionSetting", "KnownNames", "Template", "TemplateSetting"]

T = TypeVar("T")

_IN_BRACES = re.compile(r"\{\{((?:(?!\{\{|\}\}).)*)\}\}", re.DOTALL)


def _compile(source: str, template: bool) -> "Program":
    from pnp.expressions.compiler import compile_source

    return compile_source(source, template)


def _run(step: Callable[[Evaluation], T], run: Evaluation) -> T:
    budget = SHARED_BUDGET.get() or run
    run.steps_left = budget.steps_left
    try:
        return step(run)
    except RecursionError:
        raise cost_error(f"is nested over {MAX_DEPTH} deep") from None
    except ArithmeticError:
        raise cost_error("makes a number of over 15 digits") from None
    finally:
        budget.steps_left = run.steps_left


class _CompiledSource:
    __slots__ = ("_program", "names", "place", "source")

    def __init__(self, source: str, place: Place, program: "Program | None") -> None:
        self.source = str(source)
        self.place = (
            source.place if isinstance(source, YamlStr) and source.place != NOWHERE else place
        )
        self.names: frozenset[str] = program.names if program else frozenset()
        self._program = program

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.source!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.source == other.source

    def __hash__(self) -> int:
        return hash(self.source)

    def __reduce__(self) -> tuple[type[Self], tuple[str, Place]]:
        return type(self), (self.source, self.place)

    def evaluate(self, scope: Mapping[str, object]) -> object:
        """The value. A name that `scope` lacks is a `InputError`, never a blank."""
        return _run(self._program.value, Evaluation(scope)) if self._program else self.source

    def is_true(self, scope: Mapping[str, object]) -> bool:
        return bool(self.evaluate(scope))

    def check(self, vocabulary: KnownNames) -> list[Finding]:
        """The names and choice values here that the vocabulary lacks."""
        return list(
            unique_findings(problem.at(self.place) for problem in self._check_names(vocabulary)[1])
        )

    def item_type(self, vocabulary: KnownNames) -> ValueType:
        """What is known of each item of this list, for `Vocabulary.having`."""
        from pnp.expressions.name_check import item_type

        return item_type(self._check_names(vocabulary)[0])

    def _check_names(self, vocabulary: KnownNames) -> tuple[ValueType, list[InputError]]:
        if self._program is None:
            return ValueType(), []
        from pnp.expressions.name_check import NameChecker

        speller = NameChecker(vocabulary)
        return speller.check(self._program.tree), speller.problems


class Expression(_CompiledSource):
    """`type == "Unit" and cost > 2`. `names` are the top-level names that it reads."""

    __slots__ = ()

    def __init__(self, source: str, place: Place = NOWHERE) -> None:
        code = source.strip()
        if braced := _IN_BRACES.fullmatch(code):
            code = braced[1].strip()
        if not code:
            raise InputError("bad-expression", "the expression is empty; write one, or remove it")
        super().__init__(source, place, _compile(code, False))


class Template(_CompiledSource):
    """Text with `{{ }}`, `{% if %}` and `{% for %}` in it.

    `evaluate` gives the value itself when the text is one lone `{{ }}`, and the text otherwise.
    """

    __slots__ = ("constant",)

    def __init__(self, source: str, place: Place = NOWHERE) -> None:
        self.constant = "{{" not in source and "{%" not in source
        super().__init__(source, place, None if self.constant else _compile(str(source), True))

    def render(self, scope: Mapping[str, object], styled: bool = False) -> str:
        """The text. With `styled`, it has the bold and italic switches of the cells it shows."""
        return _run(self._program.text, Evaluation(scope, styled)) if self._program else self.source


def _as_source(value: object, what: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return str(value).lower() if isinstance(value, bool) else show(value)
    raise InputError("bad-value", f"this must be {what}; put quotes round it")


def _parse_expression(value: object) -> Expression:
    return (
        value if isinstance(value, Expression) else Expression(_as_source(value, "an expression"))
    )


def _parse_template(value: object) -> Template:
    return value if isinstance(value, Template) else Template(_as_source(value, "text"))


_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
ExpressionSetting = Annotated[Expression, PlainValidator(_parse_expression), _SCALAR]
TemplateSetting = Annotated[Template, PlainValidator(_parse_template), _SCALAR]
