"""Expressions and templates, as the rest of pnp uses them. They raise only `Problem`."""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Self, TypeVar

from pydantic import PlainValidator, WithJsonSchema

from pnp.expressions.limits import BUDGET, DEEPEST, Run, too_costly
from pnp.expressions.values import show
from pnp.expressions.vocabulary import Shape, Vocabulary
from pnp.findings import NOWHERE, Finding, Place, Problem, distinct
from pnp.settings.located import Word

if TYPE_CHECKING:
    from pnp.expressions.compiler import Program

__all__ = ["Expression", "ExpressionSetting", "Template", "TemplateSetting", "Vocabulary"]

T = TypeVar("T")

_BRACED = re.compile(r"\{\{((?:(?!\{\{|\}\}).)*)\}\}", re.DOTALL)


def _compiled(source: str, template: bool) -> "Program":
    from pnp.expressions.compiler import compiled

    return compiled(source, template)


def _run(step: Callable[[Run], T], run: Run) -> T:
    budget = BUDGET.get() or run
    run.left = budget.left
    try:
        return step(run)
    except RecursionError:
        raise too_costly(f"is nested over {DEEPEST} deep") from None
    except ArithmeticError:
        raise too_costly("makes a number of over 15 digits") from None
    finally:
        budget.left = run.left


class _Source:
    __slots__ = ("_program", "names", "place", "source")

    def __init__(self, source: str, place: Place, program: "Program | None") -> None:
        self.source = str(source)
        self.place = source.place if isinstance(source, Word) and source.place != NOWHERE else place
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
        """The value. A name that `scope` lacks is a `Problem`, never a blank."""
        return _run(self._program.value, Run(scope)) if self._program else self.source

    def holds(self, scope: Mapping[str, object]) -> bool:
        return bool(self.evaluate(scope))

    def check(self, vocabulary: Vocabulary) -> list[Finding]:
        """The names and choice values here that the vocabulary lacks."""
        return list(distinct(problem.at(self.place) for problem in self._spell(vocabulary)[1]))

    def item_shape(self, vocabulary: Vocabulary) -> Shape:
        """What is known of each item of this list, for `Vocabulary.having`."""
        from pnp.expressions.spelling import item_shape

        return item_shape(self._spell(vocabulary)[0])

    def _spell(self, vocabulary: Vocabulary) -> tuple[Shape, list[Problem]]:
        if self._program is None:
            return Shape(), []
        from pnp.expressions.spelling import Speller

        speller = Speller(vocabulary)
        return speller.shape(self._program.tree), speller.problems


class Expression(_Source):
    """`type == "Unit" and cost > 2`. `names` are the top-level names that it reads."""

    __slots__ = ()

    def __init__(self, source: str, place: Place = NOWHERE) -> None:
        code = source.strip()
        if braced := _BRACED.fullmatch(code):
            code = braced[1].strip()
        if not code:
            raise Problem("bad-expression", "the expression is empty; write one, or remove it")
        super().__init__(source, place, _compiled(code, False))


class Template(_Source):
    """Text with `{{ }}`, `{% if %}` and `{% for %}` in it.

    `evaluate` gives the value itself when the text is one lone `{{ }}`, and the text otherwise.
    """

    __slots__ = ("constant",)

    def __init__(self, source: str, place: Place = NOWHERE) -> None:
        self.constant = "{{" not in source and "{%" not in source
        super().__init__(source, place, None if self.constant else _compiled(str(source), True))

    def render(self, scope: Mapping[str, object], styled: bool = False) -> str:
        """The text. With `styled`, it has the bold and italic switches of the cells it shows."""
        return _run(self._program.text, Run(scope, styled)) if self._program else self.source


def _text(value: object, what: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return str(value).lower() if isinstance(value, bool) else show(value)
    raise Problem("bad-value", f"this must be {what}; put quotes round it")


def _expression(value: object) -> Expression:
    return value if isinstance(value, Expression) else Expression(_text(value, "an expression"))


def _template(value: object) -> Template:
    return value if isinstance(value, Template) else Template(_text(value, "text"))


_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
ExpressionSetting = Annotated[Expression, PlainValidator(_expression), _SCALAR]
TemplateSetting = Annotated[Template, PlainValidator(_template), _SCALAR]
