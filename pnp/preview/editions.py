"""One game's sessions: that of its own language, and one for each edition that is asked for."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pnp.findings import job_error
from pnp.languages.codes import language_names
from pnp.preview.session import Session
from pnp.project.card_source import GameFolder
from pnp.project.game import Game, open_game
from pnp.translations.codes import find_code


class EditionSession(Session):
    """The session of an edition. It reloads by itself only while a page follows it."""

    def __init__(
        self, open_edition: Callable[[], Game], first_file: Path, original: Session, language: str
    ) -> None:
        self._original, self.language, self.can_rest = original, language, True
        super().__init__(open_edition, first_file)

    def _open_first(self) -> Game:
        source = self._original.open_afresh().source
        if not isinstance(source, GameFolder):
            return self.open_afresh()
        self._seed = source.files  # so that a table which can't be read is watched too
        return open_game(source.choose_language(self.language))

    def _quiet_left(self) -> float:
        return self._original._quiet_left()

    def _take_in_saves(self) -> None:
        if not self.is_resting:
            super()._take_in_saves()

    def follow(self, seen: str, seconds: float) -> None:
        if self.is_resting:
            self.refresh()
        super().follow(seen, seconds)

    def refresh(self, retry_delay: float = 0) -> None:
        """Take in what was saved; the original first, as the studio's forms are made from it."""
        self._original.refresh(retry_delay)
        super().refresh(retry_delay)


class Editions:
    """A game's sessions. `extra` has the languages of a source with no ruleset to list them."""

    def __init__(
        self, open_in: Callable[[str | None], Game], first_file: Path, extra: Sequence[str] = ()
    ) -> None:
        self._open_in, self._first_file, self._extra = open_in, first_file, extra
        self.original = Session(partial(open_in, None), first_file)
        self._translated: dict[str, Session] = {}
        self._lock = threading.Lock()

    def codes(self) -> list[str]:
        """List the game's languages, its own first; none until its ruleset has been read."""
        if (game := self.original.game) is None:
            return []
        own = game.ruleset.language or ("und" if "en" in self._extra else "en")
        return [own, *game.ruleset.translations, *self._extra]

    def find(self, language: str | None) -> Session | None:
        """Find a language's session, and open it if need be. No language is the game's own."""
        codes = self.codes()
        code = find_code(language, codes) if language else None
        if not language or (code and code == codes[0]):
            return self.original
        if code and code not in self._translated:
            with self._lock:
                if code not in self._translated:
                    self.original.can_rest, opener = True, partial(self._open_in, code)
                    session = EditionSession(opener, self._first_file, self.original, code)
                    self._translated[code] = session
        return self._translated.get(code or "")

    def session(self, language: str | None) -> Session:
        """Give a language's session, or raise `PnpError`: another must never stand in for it."""
        if session := self.find(language):
            return session
        message = f"this game has no {language_names(language).english} edition; choose another"
        raise job_error("unknown-language", message)

    def opened(self) -> list[Session]:
        return [self.original, *self._translated.values()]

    def close(self) -> None:
        with self._lock:
            for session in self.opened():
                session.close()
