"""The limits on what one evaluation may cost, so that no project can freeze the machine."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from pnp.findings import InputError

MAX_STEPS = 500_000
MAX_REPEATS = 10_000
MAX_TEXT_LENGTH = 100_000
MAX_NUMBER = 10**15
MAX_DEPTH = 100
_MAX_RESULTS = 500  # that one list keeps


def cost_error(what: str) -> InputError:
    return InputError("too-costly", f"this expression {what}; make it simpler")


def check_text_length(length: int) -> None:
    if length > MAX_TEXT_LENGTH:
        raise cost_error(f"makes text of over {MAX_TEXT_LENGTH:,} characters")


def check_number(number: float) -> float:
    if not abs(number) <= MAX_NUMBER:
        raise cost_error("makes a number of over 15 digits")
    return number


def check_repeats(times: int) -> None:
    if times > MAX_REPEATS:
        raise cost_error(f"repeats something over {MAX_REPEATS:,} times")


class SharedList(tuple[object, ...]):
    """A list that many evaluations read, such as a deck's cards, and that keeps their results."""

    results: dict[object, object]
    cost: int

    def __init__(self, _: Iterable[object]) -> None:
        self.results = {}
        varies = any(issubclass(kind, str | tuple | list | dict) for kind in set(map(type, self)))
        self.cost = 1 + (sum(map(step_cost, self)) if varies else len(self))

    def remember(self, key: object, work_out: Callable[[], object]) -> object:
        """Give the result that has this key, working it out only the first time."""
        if key not in self.results:
            if len(self.results) > _MAX_RESULTS:
                self.results.clear()
            result = work_out()
            self.results[key] = SharedList(result) if type(result) is tuple else result
        return self.results[key]


def step_cost(value: object) -> int:
    """Count the steps that it takes to go through a value."""
    if type(value) is SharedList:
        return value.cost
    if isinstance(value, str):
        return 1 + len(value) // 20
    if isinstance(value, (tuple, list)):
        return 1 + sum(map(step_cost, value))
    # A table prints as its `name`, which could hold more tables.
    return 1 + step_cost(value.get("name")) if type(value) is dict else 1


# In a scope, the function that translates a word in quotes. No template can name it.
TRANSLATE_WORD = "translate word"


class Evaluation:
    """One evaluation: the names it sees, its loop variables and the steps it has left."""

    __slots__ = ("loop_scope", "scope", "steps_left", "styled")

    def __init__(self, scope: Mapping[str, object], styled: bool = False) -> None:
        self.scope = scope
        self.styled = styled
        self.loop_scope: Mapping[str, object] = scope
        self.steps_left = MAX_STEPS

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise cost_error(f"takes over {MAX_STEPS:,} steps")


SHARED_BUDGET: ContextVar[Evaluation | None] = ContextVar("budget", default=None)


@contextmanager
def share_budget() -> Iterator[None]:
    """Give all evaluations inside one allowance of steps, so that a loop can't multiply it."""
    token = SHARED_BUDGET.set(Evaluation({}))
    try:
        yield
    finally:
        SHARED_BUDGET.reset(token)
