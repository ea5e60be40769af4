"""`pnp new`: a project that builds at once. Nothing is ever overwritten."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from pnp.files.output import write_atomic
from pnp.findings import Finding, Place, PnpError, error, has_errors, suggest
from pnp.jobs.outputs import slug
from pnp.jobs.report import Report
from pnp.project.game import RULESET
from pnp.project.workspace import (
    NO_OPTIONS,
    LoneSpreadsheet,
    SourceOptions,
    Workspace,
    bundled_root,
    game_names,
)
from pnp.scaffold import project_files
from pnp.scaffold.json_schemas import json_schemas


def new_project(
    workspace: Workspace,
    folder: Path,
    source: str | None = None,
    reading: SourceOptions = NO_OPTIONS,
) -> Report:
    games, findings = game_names(bundled_root()), tuple[Finding, ...]()
    path = workspace.locate(source) if source and source.casefold() not in games else None
    if path and not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an over-long name
        message = f"{source!r} is neither a spreadsheet nor a game that comes with pnp"
        raise PnpError(error("unknown-game", message + suggest(str(source), games)))
    if reading and not path:
        raise PnpError(error("bad-option", "the reading flags go with --from and a spreadsheet"))
    present, name = _existing_names(folder, path), folder.resolve().name
    if path:
        sheet = LoneSpreadsheet(path, str(source), reading, workspace.allowed)
        findings = sheet.cards.findings
        if not sheet.cards.cards and not has_errors(findings):
            message = "a project is made from its cards, and there are none to print; add one"
            findings += (error("no-cards", message, Place(str(source))),)
        if has_errors(findings):
            return Report(findings, summary=("No project was made.",))
        seed = project_files.from_spreadsheet(sheet, slug(name), _title_from_folder(name), reading)
    elif source:
        seed = project_files.from_bundled_game(source.casefold())
    else:
        seed = project_files.from_starter(slug(name), _title_from_folder(name))
    files = {
        folder / name: data
        for name, data in _with_json_schemas(seed).items()
        if name not in present
    }
    _write_all(files, folder)
    where = "" if folder == Path() else f' -C "{folder}"' if " " in str(folder) else f" -C {folder}"
    return Report(
        findings,
        tuple(files),
        summary=(f"Made a project in {folder}. Print it with: pnp{where} build",),
    )


def _title_from_folder(name: str) -> str:
    words = name.replace("-", " ").replace("_", " ").strip() or "Untitled"
    return words.title() if words.islower() else words


def _existing_names(folder: Path, spreadsheet: Path | None) -> set[str]:
    """What the folder already holds, which may only be hidden files and the spreadsheet itself."""
    try:
        entries = list(folder.iterdir())
    except FileNotFoundError:
        return set()
    except OSError as failure:
        message = (
            f"a project can't be made here ({(failure.strerror or '').lower()}); name a new folder"
        )
        raise PnpError(error("cannot-write", message, Place(str(folder)))) from None
    own = spreadsheet and spreadsheet.resolve()
    if any(not entry.name.startswith((".", "~$")) and entry.resolve() != own for entry in entries):
        message = "this folder isn't empty, and pnp new never overwrites; name a new one"
        raise PnpError(error("not-empty", message, Place(str(folder))))
    return {entry.name for entry in entries}


def _with_json_schemas(seed: project_files.ProjectFiles) -> project_files.ProjectFiles:
    """The seed with its JSON Schemas, and each YAML file pointing at its own."""
    wired = {f"schemas/{name}": data for name, data in json_schemas().items()}
    for name, data in seed.items():
        schema = (
            "../" * name.count("/")
            + f"schemas/{'ruleset' if name.endswith(RULESET) else 'template'}.json"
        )
        line = f"# yaml-language-server: $schema={schema}\n" if name.endswith(".yaml") else ""
        wired[name] = line.encode() + data
    return wired | {".gitignore": b"/output/\n~$*\n.~lock.*#\n"}


def _write_all(files: dict[Path, bytes], folder: Path) -> None:
    """All of the files or, on any failure, none."""
    try:
        for path, data in files.items():
            write_atomic(path, data)
    except BaseException:
        for top in {folder / path.relative_to(folder).parts[0] for path in files}:
            with suppress(OSError):
                shutil.rmtree(top) if top.is_dir() else top.unlink()
        raise
