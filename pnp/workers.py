"""The pool of worker processes, which spreads work that holds the GIL over all cores.

loky starts its processes the same way on every system, and doesn't run the caller's script again,
so a program that uses pnp needs no `__main__` guard.
"""

import atexit
import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar, cast

from pnp.findings import job_error

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")

_lock = threading.Lock()
_pool: Any = None
_pipe: "tuple[Connection, Connection] | None" = None  # workers end when its writing end closes
_is_stopping = False


def core_count() -> int:
    """How many cores this process may really use, up to 8."""
    from loky import cpu_count

    return min(int(cpu_count()), 8)


def is_worker() -> bool:
    """Whether this process is itself a worker, which should start no more."""
    from multiprocessing import parent_process

    return parent_process() is not None


def submit(job: Callable[..., T], *arguments: object) -> Future[T]:
    """Start a module-level function in the shared pool, whose idle workers end by themselves."""
    global _pool, _pipe
    from multiprocessing import Pipe, resource_tracker

    from loky import ProcessPoolExecutor

    with _lock, _naming_stopped_workers():
        if _is_stopping:
            raise BrokenExecutor
        _pipe = _pipe or Pipe(duplex=False)
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # now, as starting it unblocks Ctrl-C
        with _interrupts_blocked(), suppress(BrokenExecutor):
            if _pool:
                return cast("Future[T]", _pool.submit(job, *arguments))
        # Not loky's reusable pool, of which each thread gets its own.
        _pool = ProcessPoolExecutor(
            core_count(),
            timeout=10,
            initializer=_start_worker,
            initargs=(_pipe[0], gc.get_threshold()),
        )
        with _interrupts_blocked():
            return cast("Future[T]", _pool.submit(job, *arguments))


@atexit.register
def _forget_pool() -> None:
    """Let the pool go while the modules that it tidies up with are still there."""
    global _pool
    _pool = None


def run_in_order(tasks: Sequence[Callable[[], T]], alone: bool = False) -> Generator[T]:
    """Yield each task's result, from workers unless it is better done `alone` in this process.

    Few tasks are begun ahead, which bounds memory. Ctrl-C ends the workers at once.
    """
    if alone or len(tasks) < 2 or is_worker() or core_count() < 2:
        yield from (task() for task in tasks)
        return
    running, ahead = deque[Future[T]](), 2 * core_count() + 1
    try:
        for task in tasks:
            running.append(submit(task))
            if len(running) >= ahead:
                yield result(running.popleft())
        while running:
            yield result(running.popleft())
    except (KeyboardInterrupt, SystemExit):
        with stopped():
            running.clear()
            raise
    finally:
        wait([future for future in running if not future.cancel()])


def result(future: Future[T]) -> T:
    """Wait for a job's result. Raises `PnpError` if its worker was stopped."""
    with _naming_stopped_workers():
        return future.result()


@contextmanager
def stopped() -> Iterator[None]:
    """Kill the workers, and refuse new jobs until the block ends."""
    global _pool, _is_stopping
    with _lock:
        pool, _pool, _is_stopping = _pool, None, True
    try:
        if pool:
            pool.shutdown(kill_workers=True)
        yield
    finally:
        _is_stopping = False


@contextmanager
def _naming_stopped_workers() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        message = (
            "a process that was doing part of the work was stopped, perhaps for lack of memory; "
            "close other programs or lower --dpi, and run this again"
        )
        raise job_error("too-large", message) from None


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Hold Ctrl-C back. A worker started in the block inherits that until it can ignore it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(parent: "Connection", gc_threshold: tuple[int, int, int]) -> None:
    gc.set_threshold(*gc_threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    if sys.platform == "linux":
        import fcntl

        # The thread can't run while a library holds the GIL, so ask for a fatal SIGIO as well.
        with suppress(OSError):
            own = os.open(f"/proc/self/fd/{parent.fileno()}", os.O_RDONLY | os.O_NONBLOCK)
            fcntl.fcntl(own, fcntl.F_SETOWN, os.getpid())
            fcntl.fcntl(own, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
        if parent.poll():  # it ended while this worker was starting
            os._exit(1)


def _end_with(parent: "Connection") -> None:
    with suppress(EOFError, OSError):
        parent.recv_bytes()
    os._exit(1)
