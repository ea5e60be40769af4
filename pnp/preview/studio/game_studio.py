"""One game in the studio: its session, and all that editing it needs."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from pydantic import BaseModel, Field

from pnp.editing.pending_edit import PendingEdit
from pnp.editing.project_editor import ProjectEditor
from pnp.faces import Face
from pnp.findings import Place, PnpError, job_error
from pnp.preview.editions import Editions
from pnp.preview.pictures import face_json, picture_name
from pnp.preview.snapshot import Snapshot
from pnp.preview.studio.job_run import JobRun
from pnp.preview.studio.shared_sheets import SharedSheet, list_shared_sheets
from pnp.preview.studio.template_drawer import TemplateDrawer
from pnp.project.card_source import SPREADSHEET_SUFFIXES
from pnp.project.workspace import Workspace

_KEPT_FACES = 60


class EditRequest(BaseModel):
    """What every edit says. `seen` has the version of each text file that the page was showing."""

    title: str = Field("Edit", max_length=200)
    seen: dict[str, str] = {}
    force: bool = False
    run: str | None = None


class GameStudio:
    """Its `session` is that of the game's own language, whichever the page shows."""

    def __init__(
        self, editions: Editions, editor: ProjectEditor, workspace: Workspace, name: str
    ) -> None:
        self.editions, self.session = editions, editions.original
        self.editor, self.workspace, self.name = editor, workspace, name
        self.job: JobRun | None = None
        self.dropped: list[tuple[str, bytes]] = []  # PDFs to proof, the newest first
        self.returned: dict[str, bytes] = {}  # the translator's table that was last checked
        self._drawer: TemplateDrawer | None = None

    @property
    def snapshot(self) -> Snapshot:
        if self.session.snapshot is None:
            raise PnpError(*self.session.errors)
        return self.session.snapshot

    @contextmanager
    def drawer(self) -> Iterator[TemplateDrawer]:
        """Give the drawer to this thread alone, while the game's other work makes way."""
        self.session.keep_quiet()
        drawer = self._drawer
        if drawer is None or not drawer.suits(self.snapshot):
            drawer = self._drawer = TemplateDrawer(self.snapshot)
        with drawer.lock, self.session.foreground():
            yield drawer

    def describe_face(self, face: Face) -> dict[str, object]:
        """Describe a face, whose picture the page may ask for from now on."""
        name, kept = picture_name(face), self.session.other_faces.get("design", {})
        self.session.other_faces["design"] = dict([*kept.items()][-_KEPT_FACES:]) | {name: face}
        return face_json(face, name, layers=False)

    def shared_sheets(self) -> list[SharedSheet]:
        """List the game's spreadsheets that are copies of links."""
        if self.session.errors:  # its ruleset may be sound, and only the copy missing
            with suppress(PnpError):
                return list_shared_sheets(self.workspace, self.session.open_afresh().source)
        return list_shared_sheets(self.workspace, self.snapshot.game.source)

    def find_shared(self, label: str | None) -> SharedSheet | None:
        """Find the link that a file is a copy of, if any."""
        if not (label and label.lower().endswith(SPREADSHEET_SUFFIXES)):
            return None
        path = (self.editor.root / label).resolve()
        return next((s for s in self.shared_sheets() if label == s.label or path == s.path), None)

    def require_unlinked(self, labels: Iterable[str]) -> None:
        """Refuse to edit the copy of a link, as the shared spreadsheet wouldn't get the edit."""
        for label in labels:
            if shared := self.find_shared(label):
                message = f"this is a copy of a shared spreadsheet; change it {shared.where}"
                raise job_error("cannot-edit", message, Place(label))

    @contextmanager
    def editing(self, request: EditRequest, reload: bool = True) -> Iterator[PendingEdit]:
        """Save what the block changes. With `reload`, the game is read afresh before and after."""
        with self.editor.lock:
            if reload:
                self.session.refresh()
            edit = PendingEdit(self.editor, request.seen)
            yield edit
            changes = edit.changes()
            self.require_unlinked(changes)
            self.editor.save(request.title, changes, request.force, request.run)
            if reload:
                self.session.refresh()
