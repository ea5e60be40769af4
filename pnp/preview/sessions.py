"""The games that a preview offers, each read when the page first asks for it."""

import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from pnp.findings import PnpError, option_error
from pnp.links.link import is_link
from pnp.preview.editions import Editions
from pnp.project.card_source import RULESET
from pnp.project.game import Game
from pnp.project.workspace import Workspace, game_names
from pnp.sources.linked_spreadsheet import DownloadedSheet, download_sheet
from pnp.sources.lone_spreadsheet import SourceOptions
from pnp.sources.opening import open_source


class Sessions:
    """The sessions of one source, or with none of the project's games; `PnpError` if none exists.

    A game whose ruleset is broken is offered all the same, to be mended while the page watches.
    A source that is a link is `downloaded` once. The workspace's `language` is only the one that
    the page starts in, with the `first` game that has it.
    """

    def __init__(self, workspace: Workspace, source: str | None, options: SourceOptions) -> None:
        self.workspace, self.language = replace(workspace, language=None), workspace.language
        self.source, self.options = source, options
        self.first: str | None = None
        self._open: dict[str, Editions] = {}
        self._lock = threading.Lock()
        self.downloaded: DownloadedSheet | None = None
        if source and is_link(source):
            self.downloaded = download_sheet(source, workspace.allowed_hosts, options)
            self.source = source = self.downloaded.name
        if source is None:
            if options:
                message = "name the spreadsheet that the options are for: pnp preview cards.xlsx"
                raise option_error(message)
            self.first = workspace.editions()[0][0] if self.language else workspace.games()[0]
            return
        try:
            self._open_game(source, self.language)
        except PnpError as failure:
            is_mistyped = failure.findings[0].code in ("bad-option", "unknown-language")
            if not self._ruleset_path(source) or is_mistyped:
                raise

    def _open_game(self, source: str, language: str | None = None) -> Game:
        workspace = replace(self.workspace, language=language)
        return open_source(workspace, self.downloaded or source, self.options)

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
        """Give each game's title, by the name that the page asks for it by."""
        titles = {}
        for name, source in self._sources().items():
            titles[name] = name
            with suppress(PnpError):
                titles[name] = self._open_game(source).title
        return titles

    def editions(self, name: str) -> Editions | None:
        if name not in self._open:
            with self._lock:
                source = self._sources().get(name)
                if source and name not in self._open:
                    ruleset = self._ruleset_path(source)
                    first = ruleset or self.workspace.locate(source).resolve()
                    extra = [self.language] if self.language and not ruleset else []
                    self._open[name] = Editions(partial(self._open_game, source), first, extra)
        return self._open.get(name)

    def close(self) -> None:
        with self._lock:
            for editions in self._open.values():
                editions.close()
