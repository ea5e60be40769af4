"""`pnp new`: a project that builds at once. Nothing is ever overwritten."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.files.output import write_atomic
from pnp.findings import (
    Finding,
    InputError,
    Place,
    has_errors,
    job_error,
    join_words,
    make_finding,
    option_error,
    suggest,
)
from pnp.jobs.report import Report
from pnp.links.link import is_link
from pnp.links.record import FETCHED, checksum_copy, format_checksums
from pnp.project.card_source import RULESET
from pnp.project.game import open_game
from pnp.project.workspace import Workspace, bundled_root, game_names
from pnp.scaffold import project_files
from pnp.scaffold.design_project import from_design
from pnp.scaffold.json_schemas import json_schemas
from pnp.scaffold.ready_designs import FOLDER as DESIGNS
from pnp.scaffold.ready_designs import find_design, ready_designs
from pnp.slugs import slugify
from pnp.sources.linked_spreadsheet import DownloadedSheet, LinkedSpreadsheet, download_sheet
from pnp.sources.lone_spreadsheet import NO_OPTIONS, DataFrameSource, LoneSpreadsheet, SourceOptions
from pnp.units import parse_size

if TYPE_CHECKING:
    import pandas as pd

_LANGUAGES_HEAD = """
# The languages of columns such as `Name (fr)`. `pnp translate` lists what else is to translate.
translations:
"""


def new_project(
    workspace: Workspace,
    folder: Path,
    source: "str | DownloadedSheet | pd.DataFrame | None" = None,
    options: SourceOptions = NO_OPTIONS,
    design: str | None = None,
) -> Report:
    """Make the starter, a copy of the bundled game `source`, or a project round a spreadsheet.

    With a `design`, the spreadsheet's cards or its own sample cards get that design.
    """
    design = None if design is None else find_design(design)
    if isinstance(source, str) and is_link(source):
        source = download_sheet(source, workspace.allowed_hosts, options)
    games, findings = game_names(bundled_root()), tuple[Finding, ...]()
    typed = source if isinstance(source, str) else ""
    path = workspace.locate(typed) if typed and typed.casefold() not in games else None
    if path and not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an over-long name
        message = f"{typed!r} is neither a spreadsheet nor a game that comes with pnp"
        raise job_error("unknown-game", message + suggest(typed, games))
    if typed and not path and (design or "size" in options):
        raise option_error(f"{typed} has its own design and size; give --from a spreadsheet")
    if options.keys() - {"size"} and not (path or isinstance(source, DownloadedSheet)):
        raise option_error("the reading flags go with --from and a spreadsheet")
    size = options.get("size", ready_designs()[design].size if design else "poker")
    try:
        parse_size(size)
    except InputError as problem:
        raise option_error(f"--size: {problem.message}") from None
    present, name = _existing_names(folder, path), folder.resolve().name
    sheet: LoneSpreadsheet | DataFrameSource | None = None
    if path:
        sheet = LoneSpreadsheet(workspace.files(path.parent), path, typed, options)
    elif isinstance(source, DownloadedSheet):
        sheet = LinkedSpreadsheet(workspace.files(Path()), source, options)
    elif not isinstance(source, str | None):
        sheet = DataFrameSource(workspace.files(Path()), source, options)
    elif design:
        sample = DESIGNS / design / "cards.csv"
        sheet = LoneSpreadsheet(workspace.files(sample.parent), sample, sample.name, NO_OPTIONS)
    game, placed = project_files.NewGame(slugify(name), _title(name), size), list[str]()
    languages = sheet.adopt_languages() if sheet else []
    if sheet:
        cards = open_game(sheet).cards
        findings = cards.findings
        if not cards.cards and not has_errors(findings):
            message = "a project is made from its cards, and there are none to print; add one"
            findings += (make_finding("no-cards", message, Place(sheet.label)),)
        if has_errors(findings):
            return Report(findings, summary=("No project was made.",))
        if design:
            contents, placed, left_out = from_design(design, sheet, cards, game, source is None)
            findings = () if source is None else (*findings, *left_out)
        else:
            contents = project_files.from_spreadsheet(sheet, cards, game)
    elif typed:
        contents = project_files.from_bundled_game(typed.casefold())
    else:
        contents = project_files.from_starter(game)
    if languages:
        lines = "".join(f"  {code}: {{}}\n" for code in languages)
        contents[f"templates/{game.name}/{RULESET}"] += f"{_LANGUAGES_HEAD}{lines}".encode()
    contents = _with_json_schemas(contents)
    if isinstance(source, DownloadedSheet):
        contents[FETCHED] = format_checksums({source.name: checksum_copy(source.data)})
    files = {folder / file: data for file, data in contents.items() if file not in present}
    _write_all(files, folder)
    where = "" if folder == Path() else f' -C "{folder}"' if " " in str(folder) else f" -C {folder}"
    summary = f"Made a project in {folder}. Print it with: pnp{where} build"
    heading = [f"The {design} design shows these columns:"] if placed else []
    found = [f"Its columns have translations into {join_words(languages)}."] if languages else []
    return Report(findings, tuple(files), summary=(*heading, *placed, *found, summary))


def _title(name: str) -> str:
    words = name.replace("-", " ").replace("_", " ").strip() or "Untitled"
    return words.title() if words.islower() else words


def _existing_names(folder: Path, spreadsheet: Path | None) -> set[str]:
    """List what the folder holds, refusing all but hidden files and the spreadsheet itself."""
    try:
        entries = list(folder.iterdir())
    except FileNotFoundError:
        return set()
    except OSError as failure:
        why = (failure.strerror or "").lower()
        message = f"a project can't be made here ({why}); name a new folder"
        raise job_error("cannot-write", message, Place(str(folder))) from None
    own = spreadsheet and spreadsheet.resolve()
    if any(not entry.name.startswith((".", "~$")) and entry.resolve() != own for entry in entries):
        message = "this folder isn't empty, and pnp new never overwrites; name a new one"
        raise job_error("not-empty", message, Place(str(folder)))
    return {entry.name for entry in entries}


def _with_json_schemas(contents: project_files.ProjectFiles) -> project_files.ProjectFiles:
    """Add the JSON Schemas to a project's files, and point each YAML file at its own."""
    wired = {f"schemas/{name}": data for name, data in json_schemas().items()}
    for name, data in contents.items():
        kind = "ruleset" if name.endswith(RULESET) else "template"
        schema = "../" * name.count("/") + f"schemas/{kind}.json"
        line = f"# yaml-language-server: $schema={schema}\n" if name.endswith(".yaml") else ""
        wired[name] = line.encode() + data
    return wired | {".gitignore": b"/output/\n~$*\n.~lock.*#\n"}


def _write_all(files: dict[Path, bytes], folder: Path) -> None:
    """Write all of the files or, on any failure, none."""
    try:
        for path, data in files.items():
            write_atomic(path, data)
    except BaseException:
        for top in {folder / path.relative_to(folder).parts[0] for path in files}:
            with suppress(OSError):
                shutil.rmtree(top) if top.is_dir() else top.unlink()
        raise
