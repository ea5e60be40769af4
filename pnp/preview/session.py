"""A game that follows its files."""

import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pnp.faces import Face
from pnp.findings import Finding, PnpError
from pnp.jobs.list_cards import filter_by_sheet_option
from pnp.preview.snapshot import Snapshot, exception_findings, inherit
from pnp.preview.watch import Sources, watch_changes
from pnp.project.game import Game
from pnp.project.workspace import SourceOptions, Workspace

_RETRY_DELAY = 0.3  # seconds for a save that looks broken to turn out to be unfinished
_WORK_SLICE = 0.02  # seconds spent at a time on cards that aren't on screen
_BUSY_PAUSE = 0.15  # seconds between slices while the page is asking for things
_REPORT_INTERVAL = 1.0  # seconds between reports of a long check


class Session:
    """`snapshot` is the last good reading; `errors` say why there is no later one.

    `revision` changes whenever the page has something new to show. `seed` is the file to watch
    even if nothing can be read. Call `close` to stop its threads.
    """

    def __init__(
        self, workspace: Workspace, source: str, reading: SourceOptions, seed: Path
    ) -> None:
        self.workspace, self.source, self.reading = workspace, source, reading
        self.snapshot: Snapshot | None = None
        self.errors: tuple[Finding, ...] = ()
        self.revision = ""
        self.other_faces: dict[str, dict[str, Face]] = {}  # the last good faces of other things
        self.sheets: dict[str, bytes] = {}
        self._watched = Sources([seed])
        self._changed: set[Path] = set()
        self._game_lock = threading.Lock()  # a game's caches are not made to be shared
        self._updates = threading.Condition()
        self._stop = threading.Event()
        self._requests, self._last_request = 0, 0.0
        self._publish(self._reload())
        self._threads = [
            threading.Thread(target=job, daemon=True)
            for job in (self._follow_files, self._check_in_background)
        ]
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

    @contextmanager
    def foreground(self) -> Iterator[None]:
        """Work for what is on screen, which other work makes way for."""
        with self._updates:
            self._requests += 1
        try:
            yield
        finally:
            with self._updates:
                self._requests, self._last_request = self._requests - 1, time.monotonic()

    @contextmanager
    def locked_snapshot(self) -> Iterator[Snapshot]:
        """The edition, to this thread alone. Files that the work opens are watched from then on."""
        with self.foreground(), self._lock_snapshot() as edition:
            yield edition

    @contextmanager
    def _lock_snapshot(self) -> Iterator[Snapshot]:
        with self._game_lock:
            edition, since = self.snapshot, time.time_ns()
            if edition is None:
                raise PnpError(*self.errors)
            try:
                yield edition
            finally:
                self._watched.learn(edition.game.files, since)

    def face(self, name: str) -> Face | None:
        shelves = [self.snapshot.faces] if self.snapshot else []
        return next((s[name] for s in (*shelves, *self.other_faces.values()) if name in s), None)

    def _bump_revision(self) -> None:
        with self._updates:
            self.revision = uuid.uuid4().hex
            self._updates.notify_all()

    def _publish(self, errors: tuple[Finding, ...]) -> None:
        self.errors = errors
        self._bump_revision()

    def _reload(self) -> tuple[Finding, ...]:
        """Make a new edition, or say why not."""
        game: Game | None = None
        with self.foreground(), self._game_lock:
            last, since = self.snapshot, time.time_ns()
            try:
                game = self.workspace.source(self.source, self.reading)
                same = last is not None and inherit(game, last.game, self._changed)
                cards = filter_by_sheet_option(game, game.cards.cards, self.reading)
                self.snapshot = Snapshot(game, cards, last, same)
            except Exception as failure:  # whatever it is, the next save must still be seen
                return exception_findings(failure)
            finally:
                if game:
                    self._watched.learn(game.files, since)
        self._changed = set()
        return ()

    def _follow_files(self) -> None:
        for _ in watch_changes(self._watched, self._stop):
            changed = self._watched.changes()
            while changed and not self._stop.is_set():
                self._changed |= changed
                if errors := self._reload():
                    self._stop.wait(_RETRY_DELAY)
                changed = self._watched.changes()
                if not (errors and changed):
                    self._publish(errors)

    def _check_in_background(self) -> None:
        """Lay out the cards that nobody has looked at, for their findings."""
        while not self._stop.is_set():
            seen, edition = self.revision, self.snapshot
            if edition and not edition.checked:
                self._lay_out_remaining(edition)
                self._bump_revision()
            else:
                self.wait(seen, 1)

    def _lay_out_remaining(self, edition: Snapshot) -> None:
        waiting = [recipe for recipe in reversed(edition.cards) if recipe not in edition.laid_out]
        report_at = time.monotonic() + _REPORT_INTERVAL
        while waiting:
            if self._requests or time.monotonic() < self._last_request + _BUSY_PAUSE:
                self._stop.wait(_BUSY_PAUSE)  # slowed, not stopped: first pictures can take long
            if self._stop.is_set() or self.snapshot is not edition or time.monotonic() > report_at:
                return
            with self._lock_snapshot():
                until = time.monotonic() + _WORK_SLICE
                while waiting and time.monotonic() < until:
                    edition.lay_out(waiting.pop())
        edition.checked = True
