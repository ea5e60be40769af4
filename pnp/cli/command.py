"""Turning a function that returns a `Report` into a command."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import typer

from pnp.cli import options as o
from pnp.cli.shell import run_job
from pnp.jobs.report import Report

if TYPE_CHECKING:
    from pnp.project.workspace import Workspace

Job = Callable[..., Report]


def as_command(
    job: Job, json: bool = True, verdict: bool = False, language: bool = True
) -> Callable[..., None]:
    """Wrap a job for Typer. With `json` and `language` it gets those flags.

    For `verdict`, see `run_job`.

    Parameters of these names are filled in: `workspace`; `game`, opened from the argument GAME;
    `opened`, from the argument SOURCE; and `source_options`, from the flags for reading a source.
    """
    own = inspect.signature(job).parameters
    reads = own.keys() & {"opened", "source_options"}

    @functools.wraps(job)
    def command(context: typer.Context, **arguments: Any) -> None:
        source_options = o.take_source_options(arguments) if reads else {}
        as_json = arguments.pop("json", False)
        all_findings = arguments.pop("all_findings")
        code = arguments.pop("language") if language else None

        def run(workspace: "Workspace") -> Report:
            workspace = replace(workspace, language=code)
            given: dict[str, object] = {"workspace": workspace, "source_options": source_options}
            if "game" in own:
                given["game"] = workspace.game(arguments.pop("game"))
            if "opened" in own:
                from pnp.sources.opening import open_source

                given["opened"] = open_source(workspace, arguments.pop("source"), source_options)
            return job(**arguments, **{name: given[name] for name in given.keys() & own.keys()})

        run_job(context, run, as_json, verdict, all_findings)

    added = {"game": ("game", o.GameName), "opened": ("source", o.Source)}
    shown = [inspect.Parameter("context", o.KEYWORD, annotation=typer.Context)]
    for name, parameter in own.items():
        if name not in ("workspace", "source_options"):
            name, annotation = added.get(name, (name, parameter.annotation))
            shown.append(parameter.replace(name=name, kind=o.KEYWORD, annotation=annotation))
    if language:
        shown.append(inspect.Parameter("language", o.KEYWORD, default=None, annotation=o.Language))
    shown += [inspect.Parameter("json", o.KEYWORD, default=False, annotation=o.Json)] * json
    shown += [inspect.Parameter("all_findings", o.KEYWORD, default=False, annotation=o.AllFindings)]
    shown += o.source_parameters() if reads else ()
    command.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in shown}
    return command
