"""An edit that is being put together, over one file or several."""

from collections.abc import Mapping

from pnp.editing.project_editor import FileChange, ProjectEditor, read_text, write_text
from pnp.editing.yaml_document import YamlDocument
from pnp.findings import Place, job_error


class PendingEdit:
    """Changes that aren't saved yet. They start from the versions that the page has `seen`."""

    def __init__(self, editor: ProjectEditor, seen: Mapping[str, str] = {}) -> None:
        self.editor, self._seen = editor, seen
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes] = {}
        self._documents: dict[str, YamlDocument] = {}

    def before(self, label: str) -> bytes | None:
        if label not in self._before:
            self._before[label] = self.editor.recall(label, self._seen.get(label))
        return self._before[label]

    def read(self, label: str) -> bytes:
        """Give the file with the changes so far."""
        if label in self._documents:
            return write_text(self._documents[label].text, self.before(label))
        if (data := self._after.get(label, self.before(label))) is None:
            raise job_error("missing-file", "there is no such file any more", Place(label))
        return data

    def put(self, label: str, data: bytes) -> None:
        self.before(label)
        self._after[label] = data

    def yaml(self, label: str) -> YamlDocument:
        if label not in self._documents:
            self._documents[label] = YamlDocument(read_text(self.read(label), label), label)
        return self._documents[label]

    def changes(self) -> dict[str, FileChange]:
        every = {n: FileChange(self.before(n), self.read(n)) for n in self._after | self._documents}
        return {label: change for label, change in every.items() if change.before != change.after}
