"""`pnp build`: each game's kit, written into its output folder."""

from collections.abc import Sequence

from pnp.build.cards import describe
from pnp.build.kit import assemble
from pnp.build.outputs import own_output, write_pdf
from pnp.build.report import Report, joined
from pnp.build.sheets import Printing
from pnp.findings import PnpError, has_errors
from pnp.project.game import Game
from pnp.project.workspace import Workspace


def build(
    workspace: Workspace, names: Sequence[str] = (), printing: Printing = Printing()
) -> Report:
    """A game with errors gets no file, and doesn't stop the others."""
    reports, broken = [], False
    for name in workspace.games(names):
        try:
            reports.append(_build(workspace.game(name), printing))
        except PnpError as failure:
            reports.append(Report(failure.findings))
            broken = True
    report = joined(reports)
    if broken:
        raise PnpError(*report.findings)
    return report


def _build(game: Game, printing: Printing) -> Report:
    kit = assemble(game, printing)
    if has_errors(kit.findings):
        return Report(tuple(kit.findings), summary=(f"{game.title}: nothing was printed.",))
    paths = {own_output(game, name): document for name, document in kit.documents.items()}
    lines = [f"  {write_pdf(path, document)}" for path, document in paths.items()]
    return Report(tuple(kit.findings), tuple(paths), summary=(describe(game), *lines))
