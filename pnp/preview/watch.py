"""Waiting for the system's word that something happened in a folder."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

_TICK = 250  # milliseconds
_TICKS_PER_POLL = 8  # network drives and shared folders may send no word of a change


def watch_folders(current: Callable[[], set[Path]], stop: threading.Event) -> Iterator[None]:
    """Yield whenever a file in the `current` folders may have changed, until `stop` is set.

    Subfolders are not watched, for a spreadsheet may lie among millions of files.
    """
    from watchfiles import watch

    while not stop.is_set():
        folders = current()
        events = watch(
            *filter(os.path.isdir, folders),
            watch_filter=None,
            recursive=False,
            step=25,
            debounce=400,
            stop_event=stop,
            rust_timeout=_TICK,
            yield_on_timeout=True,
        )
        try:
            for tick, happened in enumerate(events):
                if happened or tick % _TICKS_PER_POLL == 0:
                    yield
                if current() != folders:
                    break
        except (OSError, RuntimeError):  # a folder went away, or the system has no watches left
            time.sleep(_TICK / 1000)
            yield
        finally:
            events.close()
