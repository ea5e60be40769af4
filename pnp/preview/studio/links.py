"""The page's requests to list a game's links, and to fetch them."""

from pydantic import BaseModel

from pnp.jobs.fetch import fetch_games
from pnp.jobs.report import PartialFailure
from pnp.preview.handlers import JsonObject, findings_json
from pnp.preview.studio.game_studio import GameStudio


class FetchRequest(BaseModel):
    """`overwrite` has the edited copies that the user has agreed to replace."""

    overwrite: list[str] = []


def list_links(studio: GameStudio) -> JsonObject:
    return {"links": [shared.describe() for shared in studio.shared_sheets()]}


def fetch(studio: GameStudio, asked: FetchRequest) -> JsonObject:
    try:
        report = fetch_games(studio.workspace, [studio.name], asked.overwrite)
    except PartialFailure as failure:
        report = failure.report
    studio.session.refresh()
    return {**report.data, "findings": findings_json(report.findings)}
