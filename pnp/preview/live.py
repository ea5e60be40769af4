"""A game that follows its files."""

import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pnp.build.cards import cards_asked_for
from pnp.findings import Finding, PnpError
from pnp.layout.face import Face
from pnp.preview.edition import Edition, findings_of, inherit
from pnp.preview.watch import Sources, stirrings
from pnp.project.game import Game
from pnp.project.workspace import Reading, Workspace

_GRACE = 0.3  # seconds for a save that looks broken to turn out to be unfinished
_SLICE = 0.02  # seconds spent at a time on cards that aren't on screen
_COURTESY = 0.15  # seconds between slices while the page is asking for things
_NEWS = 1.0  # seconds between reports of a long check


class Live:
    """`edition` is the last good reading; `errors` say why there is no later one.

    `revision` changes whenever the page has something new to show. `seed` is the file to watch
    even if nothing can be read. Call `close` to stop its threads.
    """

    def __init__(self, workspace: Workspace, source: str, reading: Reading, seed: Path) -> None:
        self.workspace, self.source, self.reading = workspace, source, reading
        self.edition: Edition | None = None
        self.errors: tuple[Finding, ...] = ()
        self.revision = ""
        self.extras: dict[str, dict[str, Face]] = {}  # the last good faces of other things
        self.sheets: dict[str, bytes] = {}
        self._sources = Sources([seed])
        self._changed: set[Path] = set()
        self._engine = threading.Lock()  # a game's caches are not made to be shared
        self._news = threading.Condition()
        self._stop = threading.Event()
        self._visitors, self._last_visit = 0, 0.0
        self._publish(self._read())
        self._threads = [
            threading.Thread(target=job, daemon=True) for job in (self._follow, self._check)
        ]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._stop.set()
        self._announce()
        for thread in self._threads:
            thread.join(5)

    def wait(self, seen: str, seconds: float) -> None:
        """Return when `revision` is no longer `seen`, or when the time is up."""
        with self._news:
            self._news.wait_for(lambda: self.revision != seen or self._stop.is_set(), seconds)

    @contextmanager
    def visit(self) -> Iterator[None]:
        """Work for what is on screen, which other work makes way for."""
        with self._news:
            self._visitors += 1
        try:
            yield
        finally:
            with self._news:
                self._visitors, self._last_visit = self._visitors - 1, time.monotonic()

    @contextmanager
    def working(self) -> Iterator[Edition]:
        """The edition, to this thread alone. Files that the work opens are watched from then on."""
        with self.visit(), self._using() as edition:
            yield edition

    @contextmanager
    def _using(self) -> Iterator[Edition]:
        with self._engine:
            edition, since = self.edition, time.time_ns()
            if edition is None:
                raise PnpError(*self.errors)
            try:
                yield edition
            finally:
                self._sources.learn(edition.game.files, since)

    def face(self, name: str) -> Face | None:
        shelves = [self.edition.faces] if self.edition else []
        return next((s[name] for s in (*shelves, *self.extras.values()) if name in s), None)

    def _announce(self) -> None:
        with self._news:
            self.revision = uuid.uuid4().hex
            self._news.notify_all()

    def _publish(self, errors: tuple[Finding, ...]) -> None:
        self.errors = errors
        self._announce()

    def _read(self) -> tuple[Finding, ...]:
        """Make a new edition, or say why not."""
        game: Game | None = None
        with self.visit(), self._engine:
            last, since = self.edition, time.time_ns()
            try:
                game = self.workspace.source(self.source, self.reading)
                same = last is not None and inherit(game, last.game, self._changed)
                cards = cards_asked_for(game, game.cards.cards, self.reading)
                self.edition = Edition(game, cards, last, same)
            except Exception as failure:  # whatever it is, the next save must still be seen
                return findings_of(failure)
            finally:
                if game:
                    self._sources.learn(game.files, since)
        self._changed = set()
        return ()

    def _follow(self) -> None:
        for _ in stirrings(self._sources, self._stop):
            changed = self._sources.changes()
            while changed and not self._stop.is_set():
                self._changed |= changed
                if errors := self._read():
                    self._stop.wait(_GRACE)
                changed = self._sources.changes()
                if not (errors and changed):
                    self._publish(errors)

    def _check(self) -> None:
        """Lay out the cards that nobody has looked at, for their findings."""
        while not self._stop.is_set():
            seen, edition = self.revision, self.edition
            if edition and not edition.checked:
                self._sweep(edition)
                self._announce()
            else:
                self.wait(seen, 1)

    def _sweep(self, edition: Edition) -> None:
        waiting = [recipe for recipe in reversed(edition.cards) if recipe not in edition.laid]
        report_at = time.monotonic() + _NEWS
        while waiting:
            if self._visitors or time.monotonic() < self._last_visit + _COURTESY:
                self._stop.wait(_COURTESY)  # slowed, not stopped: first pictures can take long
            if self._stop.is_set() or self.edition is not edition or time.monotonic() > report_at:
                return
            with self._using():
                until = time.monotonic() + _SLICE
                while waiting and time.monotonic() < until:
                    edition.lay_out(waiting.pop())
        edition.checked = True
