"""`pnp build`: each game's kit, written into its output folder."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pnp import workers
from pnp.files.output import remove_abandoned
from pnp.findings import PnpError, has_errors, plural
from pnp.jobs.build_folder import BUILD_RECORD, write_outputs
from pnp.jobs.incremental import BuildCache, BuildResult
from pnp.jobs.options import PrintOptions
from pnp.jobs.outputs import display_path, game_output_path
from pnp.jobs.report import PartialFailure, Report, merge_reports
from pnp.jobs.selection import describe_cards, describe_draft
from pnp.progress import start_counter
from pnp.project.game import Game
from pnp.project.workspace import Workspace


class _Outcome(NamedTuple):
    report: Report
    is_broken: bool = False


def build(
    workspace: Workspace, names: Sequence[str] = (), printing: PrintOptions = PrintOptions()
) -> Report:
    """Build these games, or all. One with errors gets no file, and one that is up to date is left.

    Each translation is built too, as a draft, so that one which is unfinished stops nothing.
    If any game can't be built at all, raises `PartialFailure` once the others are done.
    """
    editions = workspace.editions(names)
    games = {(name, own): _open_if_stale(own, name, printing) for name, own in editions}
    # A game with no rulebook is often built sooner than a worker starts.
    large = [
        edition
        for edition, game in games.items()
        if isinstance(game, Game) and (game.folder / "rulebook.md").exists()
    ]
    if len(large) > 1:
        setting = Path.cwd(), dict(os.environ)
        tasks = [partial(_build_in_worker, *setting, own, printing, name) for name, own in large]
        advance = start_counter("Building games", len(large))
        try:
            for edition, outcome in zip(large, workers.run_in_order(tasks), strict=True):
                games[edition] = outcome
                advance()
        except BaseException:  # a worker that was stopped couldn't tidy up
            for game in games.values():
                if isinstance(game, Game):
                    remove_abandoned(game.output, age=0)
            raise
    outcomes = [_build_if_stale(games.pop(edition), printing) for edition in list(games)]
    report = merge_reports(outcome.report for outcome in outcomes)
    if any(outcome.is_broken for outcome in outcomes):
        raise PartialFailure(report)
    return report


def _build_in_worker(
    here: Path,
    environment: Mapping[str, str],
    workspace: Workspace,
    printing: PrintOptions,
    name: str,
) -> _Outcome:
    if workers.is_worker():  # which may have been started for an earlier job
        os.chdir(here)
        os.environ.update(environment)
    return _build_if_stale(_open_if_stale(workspace, name, printing), printing)


def _failure(name: str, failure: PnpError) -> _Outcome:
    return _Outcome(Report(failure.findings, summary=(f"{name}: could not be built.",)), True)


def _open_if_stale(workspace: Workspace, name: str, printing: PrintOptions) -> Game | _Outcome:
    try:
        game = workspace.game(name)
        folder = game_output_path(game, BUILD_RECORD).parent
        if last := BuildCache(game, printing).load_if_current():
            return _Outcome(_build_report(game, last, [f"  {display_path(folder)}: up to date"]))
    except PnpError as failure:
        return _failure(f"{name} ({workspace.language})" if workspace.language else name, failure)
    return game


def _build_if_stale(game: Game | _Outcome, printing: PrintOptions) -> _Outcome:
    if isinstance(game, _Outcome):
        return game
    try:
        return _Outcome(_build(game, printing))
    except PnpError as failure:
        return _failure(
            f"{game.name} ({game.edition.code})" if game.edition else game.name, failure
        )


def _build(game: Game, printing: PrintOptions) -> Report:
    from pnp.jobs.kit import assemble_kit
    from pnp.paint.pdf import save_pdf

    build_cache, folder = BuildCache(game, printing), game.output
    kit = assemble_kit(game, replace(printing, draft=True) if game.edition else printing)
    findings = tuple(kit.findings)
    if has_errors(findings):
        return Report(findings, summary=(f"{game.title}: nothing was printed.",))
    documents = {name: replace(d, compact=printing.compact) for name, d in kit.documents.items()}
    pages = {name: len(document.pages) for name, document in documents.items()}
    savers = {name: partial(save_pdf, document) for name, document in documents.items()}
    checksums, cleared = write_outputs(folder, game.files.label(folder), savers)
    built = BuildResult(describe_cards(game), findings, pages, checksums)
    build_cache.save(built)
    lines = [f"  {display_path(folder / name)}: {plural(n, 'page')}" for name, n in pages.items()]
    return _build_report(game, built._replace(findings=(*findings, *cleared)), lines)


def _build_report(game: Game, built: BuildResult, lines: Sequence[str]) -> Report:
    files = tuple(game.output / name for name in built.pages)
    draft = describe_draft(game, built.findings)
    return Report(built.findings, files, summary=(built.description, *draft, *lines))
