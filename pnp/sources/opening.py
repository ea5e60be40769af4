"""Opening whatever the user named as a source: a game, a spreadsheet or a folder of pictures."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.files.changes import list_folder
from pnp.findings import Place, job_error, option_error, suggest
from pnp.links.link import is_link
from pnp.project.card_source import RULESET, SPREADSHEET_SUFFIXES
from pnp.project.game import Game, open_game
from pnp.project.workspace import Workspace, game_names
from pnp.sources.linked_spreadsheet import DownloadedSheet, LinkedSpreadsheet, download_sheet
from pnp.sources.lone_spreadsheet import (
    NO_OPTIONS,
    DataFrameSource,
    LoneSpreadsheet,
    SourceOptions,
    flag_name,
)

if TYPE_CHECKING:
    import pandas as pd


def open_source(
    workspace: Workspace,
    source: "str | DownloadedSheet | pd.DataFrame",
    options: SourceOptions = NO_OPTIONS,
) -> Game:
    """Open a game by its name, a spreadsheet or a folder by its path, a link, or a DataFrame."""
    root = workspace.find_root()
    if isinstance(source, str) and is_link(source):
        source = download_sheet(source, workspace.allowed_hosts, options)
    if not isinstance(source, str):
        files = workspace.files(root or workspace.directory or Path())
        if isinstance(source, DownloadedSheet):
            return open_game(LinkedSpreadsheet(files, source, options, workspace.language))
        return open_game(DataFrameSource(files, source, options, workspace.language))
    if not workspace.has_game(source):
        path = workspace.locate(source)
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an over-long name
            files = workspace.files(path.parent)
            return open_game(LoneSpreadsheet(files, path, source, options, workspace.language))
        if os.path.isdir(path) and not (path / RULESET).exists() and not game_names(path):  # noqa: PTH112 - as above
            from pnp.sources.picture_folder import PictureFolder

            if workspace.language:
                raise option_error("--language is for a game or a spreadsheet, not for pictures")
            return open_game(PictureFolder(workspace.files(path), source, options))
        if path.suffix.lower() in SPREADSHEET_SUFFIXES or not root:
            hint = suggest(path.name, list_folder(path.parent), 0) or "; check its name and folder"
            what = "file" if path.suffix else "file, and no project here to have such a game"
            message = f"there is no such {what}{hint}"
            raise job_error("missing-spreadsheet", message, Place(source))
    game = workspace.game(source, options.get("sheet", ()))
    if flags := [flag_name(key) for key in options if key != "sheet"]:
        message = f"{flags[0]} is not for a game, whose ruleset says how its cards are read"
        raise job_error("bad-option", message, game.ruleset.place_of("cards"))
    return game
