"""The one way in which a project's files are changed: whole, with undo, and losing nothing."""

import codecs
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pnp.editing.merging import merge_texts
from pnp.files.cache import digest
from pnp.files.lookup import Files
from pnp.files.output import replacing, write_atomic
from pnp.files.versions import VersionStore
from pnp.findings import Place, PnpError, failing_at, job_error, make_finding
from pnp.settings.yaml import decode_text

TEXT_SUFFIXES = (".yaml", ".yml", ".md")

_MAX_STEPS = 500
_MAX_UNDO_BYTES = 300 * 2**20
_MAX_SEEN = 200
_RUN_SECONDS = 2  # edits of one thing that follow each other this closely are undone together


class FileChange(NamedTuple):
    """A file's bytes before and after an edit. None is no file."""

    before: bytes | None
    after: bytes | None


@dataclass
class Step:
    """What one undo takes back."""

    title: str
    changes: dict[str, FileChange]
    run: str | None
    made: float


def conflict_error(message: str, place: Place) -> PnpError:
    """Make the error that is put to the user, who may answer by forcing the edit."""
    return PnpError(make_finding("edit-conflict", message, place))


def read_text(data: bytes, label: str) -> str:
    """Decode a text file, with one kind of line end unless it mixes them."""
    text = decode_text(data, label)
    return text.replace("\r\n", "\n") if _uses_crlf(text) else text


def _uses_crlf(text: str) -> bool:
    return text.count("\r\n") == text.count("\n") > 0


def write_text(text: str, like: bytes | None) -> bytes:
    """Encode text with the line ends and the byte order mark of the file that it replaces."""
    if like and _uses_crlf(decode_text(like, "")):
        text = text.replace("\n", "\r\n")
    marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    for mark, encoding in (marks | {codecs.BOM_UTF8: "utf-8"}).items():
        if like and like.startswith(mark):
            return mark + text.encode(encoding)
    return text.encode()


class ProjectEditor:
    """Edits the files under `root`, by their labels. Hold `lock` from reading to saving."""

    def __init__(self, root: Path) -> None:
        self._files = Files(root)
        self.root, self.store = self._files.root, VersionStore(self._files)
        self.lock = threading.RLock()
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._seen: dict[str, bytes] = {}

    def path(self, label: str) -> Path:
        """Give the file's path, if it is one of the project's own."""
        with failing_at(Place(label)):
            path = self._files.require_inside(self.root / label, label)
        if any(part.startswith(".") for part in path.relative_to(self.root).parts):
            raise job_error("outside-project", "the studio changes no hidden file", Place(label))
        return path

    def read(self, label: str) -> bytes | None:
        path = self.path(label)
        with failing_at(Place(label)):
            return Files(self.root).read(path) if path.exists() else None

    def remember(self, data: bytes) -> str:
        """Give a name for a text file as the page is about to see it, to base an edit on."""
        name = digest(data)[:16]
        self._seen[name] = self._seen.pop(name, data)
        if len(self._seen) > _MAX_SEEN:
            del self._seen[next(iter(self._seen))]
        return name

    def recall(self, label: str, name: str | None) -> bytes | None:
        """Give the file as the page saw it under that name; with no name, as it is."""
        if name in self._seen:
            return self._seen[name]
        data = self.read(label)
        if name and self.remember(data or b"") != name:
            raise job_error("cannot-edit", "this file has changed; reload the page", Place(label))
        return data

    def titles(self) -> dict[str, str | None]:
        """Say what undo and redo would do."""
        steps = {"undo": self._done, "redo": self._undone}
        return {way: stack[-1].title if stack else None for way, stack in steps.items()}

    def save(
        self,
        title: str,
        changes: Mapping[str, FileChange],
        force: bool = False,
        run: str | None = None,
    ) -> None:
        """Make the changes, with any that were made outside since `before`.

        If the two clash, raises an `edit-conflict`, unless `force` says that these win. Edits with
        the same `run` in quick succession are one step.
        """
        with self.lock:
            last, now = self._done[-1] if self._done else None, time.monotonic()
            made = self._write(changes, force)
            if not made:
                return
            self._undone.clear()
            is_run = run and last and last.run == run and now - last.made < _RUN_SECONDS
            ends = {label: change.after for label, change in last.changes.items()} if last else {}
            if last and is_run and ends == {label: c.before for label, c in made.items()}:
                made = {n: FileChange(last.changes[n].before, c.after) for n, c in made.items()}
                self._done.pop()
            self._done.append(Step(title, made, run, now))
            while len(self._done) > 1 and self._is_too_much():
                del self._done[0]

    def _is_too_much(self) -> bool:
        held = sum(len(c.before or c.after or b"") for s in self._done for c in s.changes.values())
        return len(self._done) > _MAX_STEPS or held > _MAX_UNDO_BYTES

    def undo(self, force: bool = False) -> None:
        self._reverse(self._done, self._undone, force)

    def redo(self, force: bool = False) -> None:
        self._reverse(self._undone, self._done, force)

    def _reverse(self, source: list[Step], target: list[Step], force: bool) -> None:
        with self.lock:
            if source:
                back = {n: FileChange(c.after, c.before) for n, c in source[-1].changes.items()}
                made = self._write(back, force)
                target.append(Step(source.pop().title, made, None, 0))

    def restore(self, label: str, replaced: int) -> None:
        with self.lock, failing_at(Place(label)):
            change = FileChange(self.read(label), self.store.read(label, replaced))
            self.save(f"Restore {label}", {label: change})

    def _write(self, changes: Mapping[str, FileChange], force: bool) -> dict[str, FileChange]:
        """Write all of the files or none, and give what was really changed."""
        planned = {label: self._plan(label, change, force) for label, change in changes.items()}
        planned = {label: c for label, c in planned.items() if c.before != c.after}
        written: list[str] = []
        try:
            for label in planned:
                while not self._replace(label, planned[label]):
                    planned[label] = self._plan(label, changes[label], force)
                written.append(label)
        except BaseException:
            for label in written:
                self._put(label, planned[label].before)
            raise
        return planned

    def _replace(self, label: str, change: FileChange) -> bool:
        """Make the change, unless another program saves the file while the disk is at work."""
        if change.before is not None:
            self.store.keep(label, change.before)
        is_overtaken = cache(lambda: self.read(label) != change.before)
        if change.after is not None:
            with replacing(self.path(label), unless=is_overtaken) as stream:
                stream.write(change.after)
        elif not is_overtaken():
            self._put(label, None)
        return not is_overtaken()

    def _put(self, label: str, data: bytes | None) -> None:
        if data is None:
            self.path(label).unlink(missing_ok=True)
        else:
            write_atomic(self.path(label), data)

    def _plan(self, label: str, change: FileChange, force: bool) -> FileChange:
        (before, after), now, path = change, self.read(label), self.path(label)
        locks = f"~${path.name}", f"~${path.name[2:]}", f".~lock.{path.name}#"
        if not force and any(path.with_name(name).exists() for name in locks):
            message = (
                "this file is open in a spreadsheet program, whose next save would undo the edit; "
                "close it there first"
            )
            raise conflict_error(message, Place(label))
        if now in (before, after):
            return FileChange(now, after)
        if before and after and now and label.lower().endswith(TEXT_SUFFIXES):
            texts = (read_text(data, label) for data in (before, after, now))
            if (merged := merge_texts(*texts)) is not None:
                return FileChange(now, write_text(merged, now))
        if not force:
            raise conflict_error("another program has changed the same thing", Place(label))
        return FileChange(now, after)
