"""`pnp build`: each game's kit, written into its output folder."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from pnp.findings import PnpError, has_errors, plural
from pnp.jobs.build_folder import BUILD_RECORD, write_outputs
from pnp.jobs.incremental import BuildCache, BuildResult
from pnp.jobs.list_cards import describe_cards
from pnp.jobs.outputs import display_path, game_output_path
from pnp.jobs.report import Report, merge_reports
from pnp.jobs.sheets import PrintOptions
from pnp.jobs.unfinished import PartialFailure
from pnp.project.game import Game
from pnp.project.workspace import Workspace

_FinishBuild = Callable[[], Report]


def build(
    workspace: Workspace, names: Sequence[str] = (), printing: PrintOptions = PrintOptions()
) -> Report:
    """A game with errors gets no file, and doesn't stop the others. One that is up to date is left.

    If any game can't be built at all, raises `PartialFailure` once the others are done.
    """
    broken: list[str] = []

    def failed(name: str, failure: PnpError) -> Report:
        broken.append(name)
        return Report(failure.findings, summary=(f"{name}: could not be built.",))

    def begun(name: str, stack: ExitStack) -> _FinishBuild:
        try:
            return _start_build(workspace.game(name), printing, stack)
        except PnpError as failure:
            report = failed(name, failure)
            return lambda: report

    def ended(name: str, finish: _FinishBuild) -> Report:
        try:
            return finish()
        except PnpError as failure:
            return failed(name, failure)

    reports: list[Report] = []
    waiting: list[tuple[str, _FinishBuild]] = []
    with ExitStack() as stack:
        for name in workspace.games(names):
            # Each game is laid out while the other cores draw the pictures of the one before.
            waiting.append((name, begun(name, stack)))
            if len(waiting) > 1:
                reports.append(ended(*waiting.pop(0)))
        reports += [ended(*last) for last in waiting]
    if broken:
        raise PartialFailure(merge_reports(reports))
    return merge_reports(reports)


def _start_build(game: Game, printing: PrintOptions, stack: ExitStack) -> _FinishBuild:
    folder = game_output_path(game, BUILD_RECORD).parent
    inputs = BuildCache(game, printing)
    if last := inputs.load_if_current():
        current = _build_report(game, last, [f"  {display_path(folder)}: up to date"])
        return lambda: current
    from pnp.jobs.kit import assemble_kit
    from pnp.paint.bitmap_pool import BitmapPool
    from pnp.paint.pdf import begin_pdf

    inputs.tables  # noqa: B018 - before anything else reads them
    kit = assemble_kit(game, printing)
    findings = tuple(kit.findings)
    if has_errors(findings):
        return lambda: Report(findings, summary=(f"{game.title}: nothing was printed.",))
    darkroom = stack.enter_context(BitmapPool())
    pending = {name: begin_pdf(document, darkroom) for name, document in kit.documents.items()}
    pages = {name: len(document.pages) for name, document in kit.documents.items()}

    def finish() -> Report:
        with darkroom:
            pdfs = {name: pending.pop(name)() for name in pages}
        checksums, cleared = write_outputs(folder, game.files.label(folder), pdfs)
        built = BuildResult(describe_cards(game), findings, pages, checksums)
        inputs.save(built)
        lines = [
            f"  {display_path(folder / name)}: {plural(n, 'page')}" for name, n in pages.items()
        ]
        return _build_report(game, built._replace(findings=(*findings, *cleared)), lines)

    return finish


def _build_report(game: Game, built: BuildResult, lines: Sequence[str]) -> Report:
    files = tuple(game.output / name for name in built.pages)
    return Report(built.findings, files, summary=(built.description, *lines))
