"""`pnp printed`: recording the cards as being on paper."""

from pnp.files.output import write_atomic
from pnp.findings import has_errors, merge_findings, plural
from pnp.jobs.options import CardSelection
from pnp.jobs.outputs import display_path
from pnp.jobs.report import Report
from pnp.jobs.selection import select_pieces
from pnp.project.game import Game
from pnp.reprints.current import current_cards
from pnp.reprints.record import format_record, record_path


def record_printed(game: Game, draft: bool = False) -> Report:
    """Record the whole set as printed, unless it has errors that keep it from printing."""
    path = record_path(game)
    findings = merge_findings(select_pieces(game, CardSelection())[1], draft)
    if has_errors(findings):
        return Report(findings, summary=("Nothing was recorded.",))
    cards = [each.card for each in current_cards(game)]
    write_atomic(path, format_record(cards, game.ruleset.version).encode("utf-8"))
    copies = plural(sum(card.count for card in cards), "copy", "copies")
    line = f"{display_path(path)}: {plural(len(cards), 'card')}, {copies} recorded as printed"
    return Report(findings, (path,), summary=(line,))
