"""`pnp diff`: the cards that were added, removed or changed since the last printing."""

from pnp.findings import merge_findings, plural
from pnp.jobs.options import CardSelection
from pnp.jobs.report import Report
from pnp.jobs.selection import select_pieces
from pnp.project.game import Game
from pnp.reprints.current import check_old_record, current_cards
from pnp.reprints.diff import diff_cards
from pnp.reprints.record import read_record
from pnp.reprints.report import ChangeReport


def diff_printed(game: Game) -> Report:
    record = read_record(game)
    findings = merge_findings(select_pieces(game, CardSelection())[1], draft=True)
    changes = diff_cards(record.cards, [each.card for each in current_cards(game, record)])
    change_report = ChangeReport(changes, changes)
    lines = list(change_report.difference_lines())
    lines.insert(0, f"{game.title}: {'changes' if lines else 'nothing has changed'} {record.since}")
    to_print, to_pull = sum(c.to_print for c in changes), sum(c.to_pull for c in changes)
    if to_print or to_pull:
        counts = f"{plural(to_print, 'card')} to print and {to_pull:,} to pull"
        lines.append(f"{counts}: pnp sheets {game.arguments} --changed")
    data = change_report.differences_as_json() | change_report.print_and_pull_as_json()
    return Report(findings + check_old_record(game, record), data=data, summary=tuple(lines))
