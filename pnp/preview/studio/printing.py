"""The page's requests to run a command."""

from functools import partial
from typing import Any

from pydantic import BaseModel

from pnp.editing.setting_forms import describe_model
from pnp.findings import job_error
from pnp.press.printers import load_printers
from pnp.preview.card_choice import DeckRequest
from pnp.preview.handlers import JsonObject, usable_layouts
from pnp.preview.studio.assets import safe_file_name
from pnp.preview.studio.edition_studio import EditionStudio
from pnp.preview.studio.game_studio import GameStudio
from pnp.preview.studio.job_run import JobRun
from pnp.preview.studio.print_jobs import JOBS, LONE_JOBS, JobContext
from pnp.settings.located import YamlMap
from pnp.settings.model import validate

_WAIT = 0.3  # seconds


class JobRequest(BaseModel):
    job: str
    options: dict[str, Any] = {}
    deck: DeckRequest | None = None


def list_jobs(studio: GameStudio) -> JsonObject:
    """List the commands that can work for this game, each with the form of its options."""
    game, jobs = studio.snapshot.game, []
    offered = {"layout": usable_layouts(game), "printer": list(load_printers())}
    for name in JOBS if game.in_project else LONE_JOBS:
        entries = [
            entry | ({"options": offered[entry["key"]]} if entry["key"] in offered else {})
            for entry in describe_model(JOBS[name])
            if entry["key"] != "all_languages" or game.ruleset.translations
        ]
        jobs.append({"name": name, "about": JOBS[name].__doc__, "entries": entries})
    return {"jobs": jobs}


def take_pdf(studio: GameStudio, name: str, data: bytes) -> JsonObject:
    """Hold a PDF to proof, and the one before it. Neither is saved in the project."""
    studio.dropped = [(safe_file_name(name), data), *studio.dropped[:1]]
    return {"pdfs": [held for held, _ in studio.dropped]}


def start_job(edition: EditionStudio, asked: JobRequest) -> JsonObject:
    studio = edition.game
    if asked.job not in JOBS:
        raise job_error("bad-option", f"there is no command {asked.job!r}")
    if studio.job and studio.job.report is None:
        raise job_error("bad-option", "another job is still running; wait for it to end")
    options = validate(JOBS[asked.job], YamlMap().merge_over(asked.options))
    context = JobContext(
        edition.workspace, studio.name, edition.session.open_afresh, asked.deck, studio.dropped
    )
    studio.job = JobRun(partial(options.run, context))
    return studio.job.describe(_WAIT)


def follow_job(studio: GameStudio) -> JsonObject:
    if studio.job is None:
        raise job_error("bad-option", "no job has been started")
    return studio.job.describe(_WAIT)
