"""`pnp printed`: recording the cards as being on paper."""

from pnp.files.output import write_atomic
from pnp.findings import has_errors, merge_findings, plural
from pnp.jobs.options import CardSelection
from pnp.jobs.outputs import display_path
from pnp.jobs.report import Report
from pnp.jobs.selection import select_pieces
from pnp.pieces import piece_findings
from pnp.project.game import Game
from pnp.reprints.current import all_components, current_cards
from pnp.reprints.record import format_record, record_path


def record_printed(game: Game, draft: bool = False) -> Report:
    """Record the whole set as printed, unless it has errors that keep it from printing."""
    path = record_path(game)
    findings = merge_findings(
        [*select_pieces(game, CardSelection())[1], *piece_findings(all_components(game))], draft
    )
    if has_errors(findings):
        return Report(findings, summary=("Nothing was recorded.",))
    every = [each.card for each in current_cards(game)]
    cards = [card for card in every if not card.component]
    write_atomic(path, format_record(every, game.ruleset.version).encode("utf-8"))
    copies = plural(sum(card.count for card in cards), "copy", "copies")
    line = f"{display_path(path)}: {plural(len(cards), 'card')}, {copies} recorded as printed"
    line += f", with {plural(len(every) - len(cards), 'other piece')}" if every != cards else ""
    return Report(findings, (path,), summary=(line,))
