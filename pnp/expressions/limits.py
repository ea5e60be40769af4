"""What one evaluation may cost, so that no project can freeze the machine."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from pnp.findings import Problem

MOST_STEPS = 500_000
MOST_REPEATS = 10_000
LONGEST_TEXT = 100_000
LARGEST = 10**15
DEEPEST = 100


def too_costly(what: str) -> Problem:
    return Problem("too-costly", f"this expression {what}; make it simpler")


def allow_text(length: int) -> None:
    if length > LONGEST_TEXT:
        raise too_costly(f"makes text of over {LONGEST_TEXT:,} characters")


def allow_repeats(times: int) -> None:
    if times > MOST_REPEATS:
        raise too_costly(f"repeats something over {MOST_REPEATS:,} times")


def weight(value: object) -> int:
    """The steps that it takes to go through a value."""
    if isinstance(value, str):
        return 1 + len(value) // 20
    if isinstance(value, tuple | list):
        return 1 + sum(map(weight, value))
    # A table prints as its `name`, which could hold more tables.
    return 1 + weight(value.get("name")) if type(value) is dict else 1


class Run:
    """One evaluation: the names it sees, its loop variables and the steps it has left."""

    __slots__ = ("left", "local", "scope", "styled")

    def __init__(self, scope: Mapping[str, object], styled: bool = False) -> None:
        self.scope = scope
        self.styled = styled
        self.local: Mapping[str, object] = scope
        self.left = MOST_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise too_costly(f"takes over {MOST_STEPS:,} steps")


BUDGET: ContextVar[Run | None] = ContextVar("budget", default=None)


@contextmanager
def one_budget() -> Iterator[None]:
    """All evaluations inside share one allowance of steps, so that a loop can't multiply it."""
    token = BUDGET.set(Run({}))
    try:
        yield
    finally:
        BUDGET.reset(token)
