"""The pool of worker processes, which spreads work that holds the GIL over all cores.

loky starts its processes the same way on every system, and doesn't run the caller's script again,
so a program that uses pnp needs no `__main__` guard.
"""

import signal
from concurrent.futures import Executor


def core_count() -> int:
    """How many cores this process may really use, up to 8."""
    from loky import cpu_count

    return min(int(cpu_count()), 8)


def is_worker() -> bool:
    """Whether this process is itself a worker, which should start no more."""
    from multiprocessing import parent_process

    return parent_process() is not None


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def process_pool() -> Executor:
    """The shared pool. Its jobs are module-level functions; idle workers end by themselves."""
    from loky import get_reusable_executor

    pool: Executor = get_reusable_executor(core_count(), timeout=10, initializer=_ignore_interrupts)
    return pool
