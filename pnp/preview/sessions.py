"""The games that a preview offers, each read when the page first asks for it."""

import threading
from pathlib import Path

from pnp.findings import PnpError, error
from pnp.preview.session import Session
from pnp.project.game import RULESET
from pnp.project.workspace import SourceOptions, Workspace, game_names


class Sessions:
    """One source, or with none the project's games. Raises `PnpError` if there is no such thing.

    A game whose ruleset is broken is offered all the same, to be mended while the page watches.
    """

    def __init__(self, workspace: Workspace, source: str | None, reading: SourceOptions) -> None:
        self.workspace, self.source, self.reading = workspace, source, reading
        self._open: dict[str, Session] = {}
        self._lock = threading.Lock()
        if source is None:
            if reading:
                message = "name the spreadsheet that the options are for: pnp preview cards.xlsx"
                raise PnpError(error("bad-option", message))
            workspace.games()
            return
        try:
            workspace.source(source, reading)
        except PnpError as failure:
            if not self._ruleset_path(source) or failure.findings[0].code == "bad-option":
                raise

    def _ruleset_path(self, source: str) -> Path | None:
        root = self.workspace.find_root()
        for name in game_names(root) if root else ():
            if root and name.casefold() == Path(source).name.casefold():
                return root / "templates" / name / RULESET
        return None

    def _sources(self) -> dict[str, str]:
        if self.source is None:
            return {name: name for name in self.workspace.games()}
        return {Path(self.source).absolute().name: self.source}

    def titles(self) -> dict[str, str]:
        """Each game's title, by the name that the page asks for it by."""
        titles = {}
        for name, source in self._sources().items():
            try:
                titles[name] = self.workspace.source(source, self.reading).title
            except PnpError:
                titles[name] = name
        return titles

    def session(self, name: str) -> Session | None:
        if name not in self._open:
            with self._lock:
                source = self._sources().get(name)
                if source and name not in self._open:
                    seed = self._ruleset_path(source) or self.workspace.locate(source).resolve()
                    self._open[name] = Session(self.workspace, source, self.reading, seed)
        return self._open.get(name)

    def close(self) -> None:
        with self._lock:
            for live in self._open.values():
                live.close()
