"""A session: one game in the preview, reloaded as its files are saved."""

import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from pnp.faces import Face
from pnp.files.changes import Dependencies
from pnp.files.lookup import Files
from pnp.findings import Finding, InputError, PnpError
from pnp.preview.snapshot import Snapshot, exception_findings
from pnp.preview.watch import watch_folders
from pnp.project.game import Game

T = TypeVar("T")

_RETRY_DELAY = 0.3  # seconds for a save that looks broken to turn out to be unfinished
_WORK_SLICE = 0.02  # seconds spent at a time on cards that aren't on screen
_BUSY_PAUSE = 0.15  # seconds between slices while the page is asking for things
_QUIET = 0.5  # seconds after an edit in the studio, in which the next one is likely
_DRAWING = 0.15  # seconds that the drawing of an edit may take
_REPORT_INTERVAL = 1.0  # seconds between reports of a long check
_FOLLOWED = 2.0  # seconds within which a page that follows the game asks again


class Session:
    """A game that is being watched. `snapshot` is its last good state, and `errors` any since.

    `revision` changes whenever the page has something new to show. `first_file` is watched until
    the game opens. Call `close` to stop the session's threads. One that `can_rest` checks no
    cards while no page follows it.
    """

    language: str | None = None  # the code of its edition
    can_rest = False

    def __init__(self, open_game: Callable[[], Game], first_file: Path) -> None:
        self.open_afresh = open_game
        self.snapshot: Snapshot | None = None
        self.errors: tuple[Finding, ...] = ()
        self.revision = ""
        self.other_faces: dict[str, dict[str, Face]] = {}  # the last good faces of other things
        self.sheets: dict[str, bytes] = {}
        self.game: Game | None = None  # the last that opened, even if it couldn't be shown
        self._seed = Files(first_file.parent)
        with suppress(InputError):
            self._seed.read(first_file, typed=True)
        self._changed: set[Path] = set()  # since that game opened
        self._game_lock = threading.Lock()  # a game's caches are not made to be shared
        self._updates = threading.Condition()
        self._stop = threading.Event()
        self._requests, self._last_request = 0, 0.0
        self._refresh_lock = threading.Lock()
        self._quiet_until = 0.0
        self._followers, self._followed_until = 0, 0.0
        self._publish(self._reload())
        jobs = self._follow_files, self._check_in_background
        self._threads = [threading.Thread(target=job, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._stop.set()
        self._bump_revision()
        for thread in self._threads:
            thread.join(5)

    def wait(self, seen: str, seconds: float) -> None:
        """Return when `revision` is no longer `seen`, or when the time is up."""
        with self._updates:
            self._updates.wait_for(lambda: self.revision != seen or self._stop.is_set(), seconds)

    def follow(self, seen: str, seconds: float) -> None:
        """Wait on behalf of a page, which keeps the session from resting."""
        with self._updates:
            self._followers += 1
        self.wait(seen, seconds)
        with self._updates:
            self._followed_until = time.monotonic() + _FOLLOWED
            self._followers -= 1

    @property
    def is_resting(self) -> bool:
        return self.can_rest and not self._followers and time.monotonic() > self._followed_until

    @contextmanager
    def foreground(self) -> Iterator[None]:
        """Mark the block as work for what is on screen, which other work makes way for."""
        with self._updates:
            self._requests += 1
        try:
            yield
        finally:
            with self._updates:
                self._requests, self._last_request = self._requests - 1, time.monotonic()

    def keep_quiet(self) -> None:
        """Put off reloading and checking for a moment, as the user is editing."""
        self._quiet_until = time.monotonic() + _QUIET

    def _quiet_left(self) -> float:
        return self._quiet_until - time.monotonic()

    def _make_way(self, early: float = 0) -> None:
        """Wait until the quiet is over, or until `early` seconds before that."""
        while (left := self._quiet_left() - early) > 0 and not self._stop.wait(left):
            pass

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        """Yield the items, pausing whenever an edit is being drawn."""
        for item in items:
            self._make_way(_QUIET - _DRAWING)
            yield item

    @contextmanager
    def locked_snapshot(self) -> Iterator[Snapshot]:
        """Give the snapshot to this thread alone, for as long as the block runs."""
        with self.foreground(), self._game_lock:
            if self.snapshot is None:
                raise PnpError(*self.errors)
            yield self.snapshot

    def _watched(self) -> Dependencies:
        return (self.game.files if self.game else self._seed).dependencies

    def face(self, name: str) -> Face | None:
        groups = [self.snapshot.faces] if self.snapshot else []
        return next((s[name] for s in (*groups, *self.other_faces.values()) if name in s), None)

    def _bump_revision(self) -> None:
        with self._updates:
            self.revision = uuid.uuid4().hex
            self._updates.notify_all()

    def _publish(self, errors: tuple[Finding, ...]) -> None:
        self.errors = errors
        self._bump_revision()

    def _open_first(self) -> Game:
        return self.open_afresh()

    def _reload(self) -> tuple[Finding, ...]:
        """Make a new snapshot, or say why not."""
        with self.foreground(), self._game_lock:
            try:
                self.game = self.game.reload(self._changed) if self.game else self._open_first()
                self._changed = set()
                self.snapshot = Snapshot(self.game, self.snapshot, self.paced)
            except Exception as failure:  # whatever it is, the next save must still be seen
                return exception_findings(failure)
        return ()

    def _follow_files(self) -> None:
        for _ in watch_folders(lambda: self._watched().folders(), self._stop):
            self._take_in_saves()

    def _take_in_saves(self) -> None:
        self._make_way()
        self.refresh(_RETRY_DELAY)

    def refresh(self, retry_delay: float = 0) -> None:
        """Take in whatever has been saved since the last look."""
        with self._refresh_lock:
            changed = self._watched().take_changes()
            while changed and not self._stop.is_set():
                self._changed |= changed
                if errors := self._reload():
                    self._stop.wait(retry_delay)
                changed = self._watched().take_changes()
                if not (errors and changed):
                    self._publish(errors)

    def _check_in_background(self) -> None:
        """Lay out the cards that nobody has looked at, for their findings."""
        while not self._stop.is_set():
            seen, snapshot = self.revision, self.snapshot
            if self.is_resting:
                self._stop.wait(_BUSY_PAUSE)
            elif snapshot and not snapshot.checked:
                self._lay_out_remaining(snapshot)
                self._bump_revision()
            else:
                self.wait(seen, 1)

    def _lay_out_remaining(self, snapshot: Snapshot) -> None:
        waiting = [key for key in reversed(snapshot.cards) if key not in snapshot.laid_out]
        report_at = time.monotonic() + _REPORT_INTERVAL
        while waiting:
            self._make_way()
            if self._requests or time.monotonic() < self._last_request + _BUSY_PAUSE:
                self._stop.wait(_BUSY_PAUSE)  # slowed, not stopped: first pictures can take long
            if self._stop.is_set() or self.snapshot is not snapshot or time.monotonic() > report_at:
                return
            with self._game_lock:
                until = time.monotonic() + _WORK_SLICE
                while waiting and time.monotonic() < until:
                    snapshot.lay_out(waiting.pop())
        for check in snapshot.other_checks():
            self._make_way()
            if self._stop.is_set() or self.snapshot is not snapshot:
                return
            with self._game_lock:
                check()
        snapshot.checked = True
