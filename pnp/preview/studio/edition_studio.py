"""A game in the studio, in the language that the page has chosen."""

from dataclasses import replace
from typing import NamedTuple

from pnp.findings import PnpError, job_error
from pnp.preview.session import Session
from pnp.preview.snapshot import Snapshot
from pnp.preview.studio.game_studio import GameStudio
from pnp.project.workspace import Workspace


class EditionStudio(NamedTuple):
    """`game` edits the originals, and never sees a translation. `session` is the language's."""

    game: GameStudio
    session: Session

    @property
    def workspace(self) -> Workspace:
        return replace(self.game.workspace, language=self.session.language)

    def require_code(self) -> str:
        """Give the edition's code, or raise `PnpError` in the game's own language."""
        if self.session.language is None:
            message = "this is the game's own language; choose one of its translations"
            raise job_error("unknown-language", message)
        return self.session.language

    def current_snapshot(self) -> Snapshot:
        """Give the edition as its files are. Cells read before a broken save may have moved."""
        self.session.refresh()
        if self.session.errors or self.session.snapshot is None:
            raise PnpError(*self.session.errors)
        return self.session.snapshot
