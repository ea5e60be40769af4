"""Report the progress of long jobs. Nothing is shown unless a listener is set."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Listener = Callable[[str, int, int], None]  # what is being done, how much of it, out of how much
T = TypeVar("T")

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def report_progress_to(listener: Listener) -> Iterator[None]:
    """Send all progress within the `with` block to the listener."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def start_counter(task: str, total: int) -> Callable[[], None]:
    """Start reporting a task. Returns a function to call after each of its `total` steps."""
    listener, done = _listener.get(), 0

    def advance() -> None:
        nonlocal done
        done += 1
        if listener:
            listener(task, done, total)

    return advance


def track(steps: Sequence[T], task: str) -> Iterator[T]:
    """Yield the steps, and report progress after each."""
    advance = start_counter(task, len(steps))
    for step in steps:
        yield step
        advance()
