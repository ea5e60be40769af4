"""Which of the files that a game depends on have changed."""

import os
import re
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from pnp.files.lookup import Files

# Lock files, and the temporary files that Excel, LibreOffice and text editors save through.
_PASSING = re.compile(r"[.~#].*|.*(~|\.tmp|\.swp|\.part|\.crdownload)|[0-9A-F]{8}|4913", re.I)
_TICK = 250  # milliseconds
_TICKS_TO_A_LOOK = 8  # network drives and shared folders may send no word of a change
_CLOCK_SLACK = 20_000_000  # nanoseconds by which a file's time may lag behind the clock

_Stamp = tuple[int, ...] | None
_UNSURE: _Stamp = ()


def _stamp(path: Path) -> _Stamp:
    try:
        info = path.stat()
    except OSError:
        return None
    return info.st_mtime_ns, info.st_ctime_ns, info.st_size, info.st_ino


def _lasting(names: Iterable[str]) -> frozenset[str]:
    return frozenset(name for name in names if not _PASSING.fullmatch(name))


def _names(folder: Path) -> frozenset[str]:
    try:
        return _lasting(entry.name for entry in folder.iterdir())
    except (OSError, ValueError):
        return frozenset()


class Sources:
    """Every file that a game has read and every folder that it has looked in, as they then were."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._files = {path: _stamp(path) for path in paths}
        self._listings: dict[Path, frozenset[str]] = {}
        self._homes = {path.parent for path in self._files}
        self._lock = threading.Lock()

    def learn(self, files: Files, since: int) -> None:
        """Add what `files` has been asked for by work that began at `since` (`time.time_ns`)."""
        with self._lock:
            for path in files.opened.difference(self._files):
                stamp = _stamp(path)
                saved_meanwhile = stamp is None or max(stamp[:2]) >= since - _CLOCK_SLACK
                self._files[path] = _UNSURE if saved_meanwhile else stamp
                self._homes |= {path.parent, Path(os.path.realpath(path)).parent}
            for folder in files.listed.keys() - self._listings.keys():
                listed = files.listed[folder].values()
                self._listings[folder] = _lasting(name for names in listed for name in names)
                self._homes.add(folder)

    def changes(self) -> set[Path]:
        """What was saved, added or removed since the last call."""
        with self._lock:
            stamps = {path: _stamp(path) for path in self._files}
            listings = {folder: _names(folder) for folder in self._listings}
            changed = {path for path, stamp in stamps.items() if stamp != self._files[path]}
            for folder, names in listings.items():
                changed.update(folder / name for name in names ^ self._listings[folder])
            self._files, self._listings = stamps, listings
        return changed

    def folders(self) -> set[Path]:
        with self._lock:
            return set(self._homes)


def watch_changes(sources: Sources, stop: threading.Event) -> Iterator[None]:
    """Yields whenever `sources` may have changed, until `stop` is set.

    Only the folders that matter are watched, for a spreadsheet may lie among millions of files.
    """
    from watchfiles import watch

    while not stop.is_set():
        folders = sources.folders()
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
                if happened or tick % _TICKS_TO_A_LOOK == 0:
                    yield
                if sources.folders() != folders:
                    break
        except (OSError, RuntimeError):  # a folder went away, or the system has no watches left
            time.sleep(_TICK / 1000)
            yield
        finally:
            events.close()
