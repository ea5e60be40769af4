"""Running a job from the command line: progress, findings, JSON and the exit status."""

import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

import typer

from pnp.finding_groups import fold_by_column, fold_for_reading, unfold
from pnp.findings import Finding, PnpError, make_finding, plural
from pnp.jobs.report import PartialFailure, Report

if TYPE_CHECKING:
    from pnp.project.workspace import Workspace

_COLORS = {"error": "red", "warning": "yellow", "note": "cyan"}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a cell must not drive the terminal


def run_job(
    context: typer.Context,
    job: Callable[["Workspace"], Report],
    as_json: bool = False,
    verdict: bool = False,
    all_findings: bool = False,
) -> NoReturn:
    """Do the job and exit: 0 if all is well, 1 for errors in the cards, 2 if it couldn't run.

    Findings go to standard error after the result, unless they are the `verdict` that the user
    asked for, which ends with the result.
    """
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        from pnp.project.workspace import Workspace

        with _progress_bar():
            report = job(Workspace(*context.obj))
        status = 0 if report.ok else 1
    except PartialFailure as failure:
        report, status = failure.report, 2
    except PnpError as failure:
        report, status = Report(failure.findings), 2
    except KeyboardInterrupt:
        typer.echo("Stopped. No file was left half written.", err=True)
        raise typer.Exit(130) from None
    except Exception as failure:
        if os.environ.get("PNP_DEBUG"):
            raise
        message = (
            f"pnp failed through a fault of its own ({type(failure).__name__}: {failure}); "
            "set PNP_DEBUG=1 to see the details, and please report it"
        )
        report, status = Report((make_finding("internal-error", message),)), 2
    if as_json:
        typer.echo(json.dumps(report.as_json()))
    else:
        summary = "\n".join(report.summary)
        print_text("" if verdict else summary)
        print_findings(report.findings, status == 2 or not verdict, all_findings)
        print_text(summary if verdict else "")
    raise typer.Exit(status)


def print_text(text: str) -> None:
    if text:
        typer.echo(_CONTROLS.sub("�", text))


def print_findings(findings: Sequence[Finding], err: bool, every: bool) -> None:
    """Print findings, with many of one kind folded into one unless `every` one is wanted."""
    findings = unfold(findings)
    shown = findings if every else fold_for_reading(fold_by_column(findings))
    lines = [
        typer.style(f"{f.severity}: ", _COLORS[f.severity], bold=True) + _CONTROLS.sub("�", str(f))
        for f in shown
    ]
    counts = {kind: sum(f.severity == kind for f in findings) for kind in ("error", "warning")}
    if sum(counts.values()) > 3:
        lines.append(", ".join(plural(count, kind) for kind, count in counts.items() if count))
    if any(len({each.message for each in f.folded}) > 1 for f in shown):
        lines.append("Add --all-findings to see each one.")
    if lines:
        typer.echo("\n".join(lines), err=err)


@contextmanager
def _progress_bar() -> Iterator[None]:
    """Show a progress bar on a terminal, for as long as the job runs."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    from pnp.progress import report_progress_to

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    bars = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar = bars.add_task("")

    def update(task: str, done: int, total: int) -> None:
        bars.update(bar, description=task, completed=done, total=total)
        if done < total:
            bars.start()
        else:
            bars.stop()

    try:
        with report_progress_to(update):
            yield
    finally:
        if bars.live.is_started:
            bars.stop()
