"""The studio as a whole: the project that is open, if any, and the key that lets the page write."""

import secrets
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pnp.editing.project_editor import ProjectEditor
from pnp.findings import PnpError
from pnp.preview.handlers import JsonObject
from pnp.preview.sessions import Sessions
from pnp.preview.studio.game_studio import GameStudio
from pnp.preview.studio.start_screen import StartScreen, note_recent
from pnp.project.workspace import Workspace, bundled_root
from pnp.sources.linked_spreadsheet import download_sheet
from pnp.sources.lone_spreadsheet import NO_OPTIONS, SourceOptions


class Studio:
    """With no source and no project of the user's own, `sessions` is None until one is opened."""

    def __init__(self, workspace: Workspace, source: str | None, options: SourceOptions) -> None:
        self.key = secrets.token_urlsafe()
        self.sessions: Sessions | None = None
        self._workspace = workspace
        self._games: dict[str, GameStudio] = {}
        self._editors: dict[Path, ProjectEditor] = {}
        self._lock = threading.Lock()
        root, here = workspace.find_root(), (workspace.directory or Path()).resolve()
        is_bundled = root == bundled_root()
        if source or options or (root and (workspace.directory or not is_bundled)):
            self.sessions = Sessions(workspace, source, options)
            if root:
                note_recent(root)
        if is_bundled:
            from platformdirs import user_documents_path

            here = user_documents_path() / "pnp"
        self.start = StartScreen(root.parent if root and not is_bundled else here)
        if self.sessions and self.sessions.downloaded:
            self.start.take_download(self.sessions.downloaded)
        elif source and (path := workspace.locate(source)).is_file():
            with suppress(PnpError):  # so that a project can be made of it
                self.start.take_sheet(path.name, path.read_bytes())

    def open(self, root: Path) -> None:
        workspace = replace(self._workspace, directory=root, language=None)
        sessions = Sessions(workspace, None, NO_OPTIONS)
        with self._lock:
            old, self.sessions, self._games = self.sessions, sessions, {}
            self.key = secrets.token_urlsafe()  # a page of the last project must not edit this one
        note_recent(root.resolve())
        if old:
            old.close()

    def take_link(self, typed: str) -> JsonObject:
        """Download a link that was pasted on the start screen."""
        return self.start.take_download(download_sheet(typed, self._workspace.allowed_hosts))

    def game(self, name: str) -> GameStudio | None:
        sessions = self.sessions
        if sessions is None or (editions := sessions.editions(name)) is None:
            return None
        with self._lock:
            if name not in self._games:
                workspace, source = sessions.workspace, sessions.source or name
                is_game = workspace.has_game(name)
                root = workspace.root if is_game else workspace.locate(source).resolve().parent
                editor = self._editors.setdefault(root, ProjectEditor(root))
                own = workspace.games([name])[0] if is_game else name
                self._games[name] = GameStudio(editions, editor, workspace, own)
            return self._games[name]

    def close(self) -> None:
        if self.sessions:
            self.sessions.close()
