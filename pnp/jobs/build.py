"""`pnp build`: each game's kit, written into its output folder."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from pnp.findings import PnpError, has_errors, plural
from pnp.jobs.build_folder import BUILD_RECORD, write_outputs
from pnp.jobs.incremental import BuildCache, BuildResult
from pnp.jobs.options import PrintOptions
from pnp.jobs.outputs import display_path, game_output_path
from pnp.jobs.report import PartialFailure, Report, merge_reports
from pnp.jobs.selection import describe_cards
from pnp.project.game import Game
from pnp.project.workspace import Workspace

_FinishBuild = Callable[[], Report]


def build(
    workspace: Workspace, names: Sequence[str] = (), printing: PrintOptions = PrintOptions()
) -> Report:
    """Build these games, or all. One with errors gets no file, and one that is up to date is left.

    If any game can't be built at all, raises `PartialFailure` once the others are done.
    """
    broken: list[str] = []

    def report_failure(name: str, failure: PnpError) -> Report:
        broken.append(name)
        return Report(failure.findings, summary=(f"{name}: could not be built.",))

    def start(name: str, stack: ExitStack) -> _FinishBuild:
        try:
            return _start_build(workspace.game(name), printing, stack)
        except PnpError as failure:
            report = report_failure(name, failure)
            return lambda: report

    def complete(name: str, finish: _FinishBuild) -> Report:
        try:
            return finish()
        except PnpError as failure:
            return report_failure(name, failure)

    reports: list[Report] = []
    waiting: list[tuple[str, _FinishBuild]] = []
    with ExitStack() as stack:
        for name in workspace.games(names):
            # Each game is laid out while the other cores draw the pictures of the one before.
            waiting.append((name, start(name, stack)))
            if len(waiting) > 1:
                reports.append(complete(*waiting.pop(0)))
        reports += [complete(*last) for last in waiting]
    if broken:
        raise PartialFailure(merge_reports(reports))
    return merge_reports(reports)


def _start_build(game: Game, printing: PrintOptions, stack: ExitStack) -> _FinishBuild:
    folder = game_output_path(game, BUILD_RECORD).parent
    build_cache = BuildCache(game, printing)
    if last := build_cache.load_if_current():
        current = _build_report(game, last, [f"  {display_path(folder)}: up to date"])
        return lambda: current
    from pnp.jobs.kit import assemble_kit
    from pnp.paint.bitmap_pool import BitmapPool
    from pnp.paint.pdf import begin_pdf

    kit = assemble_kit(game, printing)
    findings = tuple(kit.findings)
    if has_errors(findings):
        return lambda: Report(findings, summary=(f"{game.title}: nothing was printed.",))
    pool = stack.enter_context(BitmapPool())
    pending = {name: begin_pdf(document, pool) for name, document in kit.documents.items()}
    pages = {name: len(document.pages) for name, document in kit.documents.items()}

    def finish() -> Report:
        with pool:
            pdfs = {name: pending.pop(name)() for name in pages}
        checksums, cleared = write_outputs(folder, game.files.label(folder), pdfs)
        built = BuildResult(describe_cards(game), findings, pages, checksums)
        build_cache.save(built)
        lines = [
            f"  {display_path(folder / name)}: {plural(n, 'page')}" for name, n in pages.items()
        ]
        return _build_report(game, built._replace(findings=(*findings, *cleared)), lines)

    return finish


def _build_report(game: Game, built: BuildResult, lines: Sequence[str]) -> Report:
    files = tuple(game.output / name for name in built.pages)
    return Report(built.findings, files, summary=(built.description, *lines))
