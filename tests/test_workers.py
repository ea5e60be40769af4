"""Workers end with their parent, keep to the cores, and stop quietly."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest

from pnp import workers
from pnp.findings import PnpError

# Each job announces itself, and then holds the GIL for ever in a regular expression.
PARENT = """
import os, re, sys
from concurrent.futures import ThreadPoolExecutor
from pnp import workers

def job():
    os.write(1, b"%d\\n" % os.getpid())
    re.match("(a+)+b", "a" * 99)

try:
    with ThreadPoolExecutor(6) as threads:
        futures = list(threads.map(workers.submit, [job] * 6))
    print(workers.core_count(), flush=True) if sys.argv[1:] else None
    workers.result(futures[0])
except KeyboardInterrupt:
    with workers.stopped():
        sys.exit(130)
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it sends Linux's signals")


@contextmanager
def start(*arguments):
    command, pipe = [sys.executable, "-c", PARENT, *arguments], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, start_new_session=True) as parent:
        try:
            yield parent
        finally:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)


@linux_only
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGTERM"])
def test_busy_workers_end_with_their_parent_and_never_outnumber_the_cores(stop):
    with start() as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        started = [c for c in children if "popen_loky" in " ".join(c.cmdline())]
        assert 0 < len(started) <= workers.core_count()
        parent.send_signal(getattr(signal, stop))
        parent.communicate(timeout=30)  # the pipes close when the last child has gone


@linux_only
@pytest.mark.parametrize("arguments", [["as they start"], []])
def test_ctrl_c_stops_workers_without_a_word(arguments):
    with start(*arguments) as parent:
        parent.stdout.readline()
        os.killpg(parent.pid, signal.SIGINT)
        assert (parent.communicate(timeout=30)[1], parent.returncode) == (b"", 130)


def test_a_killed_worker_gets_a_plain_message_and_the_next_job_a_new_one():
    with pytest.raises(PnpError, match="was stopped"):
        workers.result(workers.submit(os._exit, 1))
    assert workers.result(workers.submit(abs, -2)) == 2
