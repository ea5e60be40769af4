"""`pnp build`: each game's kit, written into its output folder."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from pnp.build.cards import describe
from pnp.build.freshness import Built, Inputs
from pnp.build.outputs import own_output, shown
from pnp.build.report import Report, joined
from pnp.build.sheets import Printing
from pnp.build.shelving import RECORD, shelve
from pnp.build.unfinished import Unfinished
from pnp.findings import PnpError, has_errors, plural
from pnp.project.game import Game
from pnp.project.workspace import Workspace

_Finish = Callable[[], Report]


def build(
    workspace: Workspace, names: Sequence[str] = (), printing: Printing = Printing()
) -> Report:
    """A game with errors gets no file, and doesn't stop the others. One that is up to date is left.

    If any game can't be built at all, raises `Unfinished` once the others are done.
    """
    broken: list[str] = []

    def failed(name: str, failure: PnpError) -> Report:
        broken.append(name)
        return Report(failure.findings, summary=(f"{name}: could not be built.",))

    def begun(name: str, stack: ExitStack) -> _Finish:
        try:
            return _begin(workspace.game(name), printing, stack)
        except PnpError as failure:
            report = failed(name, failure)
            return lambda: report

    def ended(name: str, finish: _Finish) -> Report:
        try:
            return finish()
        except PnpError as failure:
            return failed(name, failure)

    reports: list[Report] = []
    waiting: list[tuple[str, _Finish]] = []
    with ExitStack() as stack:
        for name in workspace.games(names):
            # Each game is laid out while the other cores draw the pictures of the one before.
            waiting.append((name, begun(name, stack)))
            if len(waiting) > 1:
                reports.append(ended(*waiting.pop(0)))
        reports += [ended(*last) for last in waiting]
    if broken:
        raise Unfinished(joined(reports))
    return joined(reports)


def _begin(game: Game, printing: Printing, stack: ExitStack) -> _Finish:
    folder = own_output(game, RECORD).parent
    inputs = Inputs(game, printing)
    if last := inputs.unchanged():
        current = _report(game, last, [f"  {shown(folder)}: up to date"])
        return lambda: current
    from pnp.build.kit import assemble
    from pnp.paint.darkroom import Darkroom
    from pnp.paint.pdf import begin_pdf

    inputs.tables  # noqa: B018 - before anything else reads them
    kit = assemble(game, printing)
    findings = tuple(kit.findings)
    if has_errors(findings):
        return lambda: Report(findings, summary=(f"{game.title}: nothing was printed.",))
    darkroom = stack.enter_context(Darkroom())
    pending = {name: begin_pdf(document, darkroom) for name, document in kit.documents.items()}
    pages = {name: len(document.pages) for name, document in kit.documents.items()}

    def finish() -> Report:
        with darkroom:
            pdfs = {name: pending.pop(name)() for name in pages}
        checksums, cleared = shelve(folder, game.files.label(folder), pdfs)
        built = Built(describe(game), findings, pages, checksums)
        inputs.remember(built)
        lines = [f"  {shown(folder / name)}: {plural(n, 'page')}" for name, n in pages.items()]
        return _report(game, built._replace(findings=(*findings, *cleared)), lines)

    return finish


def _report(game: Game, built: Built, lines: Sequence[str]) -> Report:
    files = tuple(game.output / name for name in built.pages)
    return Report(built.findings, files, summary=(built.description, *lines))
