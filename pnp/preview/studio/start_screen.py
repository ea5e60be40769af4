"""The start screen: making a project, and opening one that was made before."""

import json
import os
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel, Field

from pnp.editing.yaml_document import YamlDocument
from pnp.files.output import write_atomic
from pnp.findings import Finding, InputError, Place, PnpError, has_errors, job_error
from pnp.jobs.new import new_project
from pnp.jobs.report import Report
from pnp.press.printers import printers_file
from pnp.preview.handlers import JsonObject, findings_json
from pnp.preview.pictures import render_jpeg
from pnp.preview.studio.assets import safe_file_name
from pnp.project.card_source import RULESET, SPREADSHEET_SUFFIXES
from pnp.project.workspace import Workspace, bundled_root, game_names
from pnp.scaffold.ready_designs import ready_designs
from pnp.sources.linked_spreadsheet import DownloadedSheet
from pnp.units import CARD_SIZES, MM

_MAX_RECENT = 12
_DPI = 130
_DRAWING = threading.Lock()  # one sample at a time, so that the first ones come soonest


class ProjectChoice(BaseModel):
    """What to make: a design, with or without the dropped spreadsheet, or a bundled game."""

    title: str = Field("", max_length=80)
    design: str | None = None
    size: str | None = None
    game: str | None = None
    use_sheet: bool = False
    reading: dict[str, str] = {}


class OpenRequest(BaseModel):
    folder: str


class LinkRequest(BaseModel):
    url: str


def _recent_file() -> Path:
    return printers_file().with_name("recent.json")


def _recent_folders() -> list[str]:
    with suppress(OSError, ValueError, TypeError):
        return [
            folder for folder in json.loads(_recent_file().read_bytes()) if isinstance(folder, str)
        ]
    return []


def note_recent(root: Path) -> None:
    folders = list(dict.fromkeys([str(root), *_recent_folders()]))[:_MAX_RECENT]
    with suppress(PnpError, InputError):  # the list is only a convenience
        write_atomic(_recent_file(), json.dumps(folders).encode())


def _first_card(folder: Path, game: str | None = None) -> bytes:
    workspace = Workspace(folder)
    opened = workspace.game(game or workspace.games()[0])
    face = opened.faces.card(opened.cards.cards[0]).front
    return render_jpeg(replace(face, bleed=0), _DPI)


@cache
def sample_picture(name: str) -> bytes | None:
    """Draw the first card of a ready design or a bundled game."""
    with _DRAWING:
        if name in game_names(bundled_root()):
            return _first_card(bundled_root(), name)
        if name not in ready_designs():
            return None
        with TemporaryDirectory() as folder:
            new_project(
                Workspace(), Path(folder, "my-game"), design=name, options={"size": "poker"}
            )
            return _first_card(Path(folder, "my-game"))


@cache
def _bundled_titles() -> list[tuple[str, str]]:
    workspace = Workspace(bundled_root())
    return [(name, workspace.game(name).title) for name in workspace.games()]


def _placed_in(file: str, findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Name the spreadsheet as it was dropped, not by its scratch copy."""
    return tuple(
        replace(f, place=replace(f.place, file=file)) if f.place.file else f for f in findings
    )


class StartScreen:
    """New projects are made in the folder `home`, and nowhere else."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.trial_picture: bytes | None = None
        self._sheet: tuple[str, bytes] | None = None
        self._downloaded: DownloadedSheet | None = None  # if that came from a link

    def projects(self) -> list[Path]:
        near = sorted(self.home.iterdir()) if os.path.isdir(self.home) else []  # noqa: PTH112 - never raises
        folders = dict.fromkeys([*map(Path, _recent_folders()), *near[:500]])
        return [folder for folder in folders if game_names(folder) and folder != bundled_root()]

    def describe(self) -> JsonObject:
        sizes = [(n, f"{s.width / MM:.4g} × {s.height / MM:.4g} mm") for n, s in CARD_SIZES.items()]
        return {
            "designs": [(name, d.description, d.size) for name, d in ready_designs().items()],
            "games": _bundled_titles(),
            "sizes": sizes,
            "recent": [(folder.name, str(folder)) for folder in self.projects()],
            "home": str(self.home),
            "sheet": self._sheet and self._sheet[0],
        }

    def take_sheet(self, typed: str, data: bytes) -> JsonObject:
        name = safe_file_name(typed)
        if not name.endswith(SPREADSHEET_SUFFIXES):
            message = "this isn't a spreadsheet; drop an xlsx, ods, xls or csv file"
            raise job_error("not-a-spreadsheet", message, Place(name))
        self._sheet, self._downloaded = (name, data), None
        return {"sheet": name}

    def take_download(self, downloaded: DownloadedSheet) -> JsonObject:
        self._sheet, self._downloaded = (downloaded.name, downloaded.data), downloaded
        return {"sheet": downloaded.name}

    def _make(self, choice: ProjectChoice, folder: Path) -> Report:
        if choice.game in game_names(bundled_root()):
            return new_project(Workspace(), folder, choice.game)
        options: dict[str, object] = {"size": choice.size} if choice.size else {}
        if not (choice.use_sheet and self._sheet):
            return new_project(Workspace(), folder, None, options, choice.design)
        options |= {key: value for key, value in choice.reading.items() if value}
        if self._downloaded:
            return new_project(Workspace(), folder, self._downloaded, options, choice.design)
        with TemporaryDirectory() as scratch:
            Path(scratch, self._sheet[0]).write_bytes(self._sheet[1])
            source = str(Path(scratch, self._sheet[0]))
            try:
                report = new_project(Workspace(), folder, source, options, choice.design)
            except PnpError as failure:
                raise PnpError(*_placed_in(self._sheet[0], failure.findings)) from None
        return replace(report, findings=_placed_in(self._sheet[0], report.findings))

    def try_out(self, choice: ProjectChoice) -> JsonObject:
        """Make the project in a scratch folder, to show which column goes where."""
        with TemporaryDirectory() as scratch:
            report = self._make(choice, folder := Path(scratch, "my-game"))
            self.trial_picture = _first_card(folder) if report.files else None
        placed = [
            line.strip().rpartition(": ")[::2] for line in report.summary if line.startswith(" ")
        ]
        return {
            "placed": placed,
            "findings": findings_json(report.findings),
            "works": bool(report.files),
        }

    def create(self, choice: ProjectChoice) -> Path:
        title = " ".join(choice.title.split()) or choice.game or "My game"
        stem = safe_file_name(f"{title.replace('/', ' ')}.x").removesuffix(".x")
        folders = (self.home / (f"{stem} {n}" if n > 1 else stem) for n in count(1))
        folder = next(folder for folder in folders if not folder.exists())
        report = self._make(choice, folder)
        if has_errors(report.findings):
            raise PnpError(*report.findings)
        if choice.title.strip():
            ruleset = next(path for path in report.files if path.name == RULESET)
            document = YamlDocument(ruleset.read_text("utf-8"), RULESET)
            document.set(["title"], title)
            write_atomic(ruleset, document.text.encode())
        return folder

    def find(self, asked: OpenRequest) -> Path:
        if (folder := Path(asked.folder)) not in self.projects():
            raise job_error("no-project", "that project isn't there any more", Place(asked.folder))
        return folder
