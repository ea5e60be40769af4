"""`pnp sheets --changed`: sheets of only what has changed since the last printing."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pnp.findings import (
    Finding,
    Place,
    has_errors,
    make_finding,
    merge_findings,
    option_error,
    plural,
)
from pnp.jobs.options import CardSelection, PrintOptions
from pnp.jobs.outputs import display_path, output_pdf
from pnp.jobs.printing import print_pieces
from pnp.jobs.report import Report
from pnp.jobs.selection import select_pieces
from pnp.pieces import piece_findings
from pnp.project.game import Game
from pnp.reprints.current import all_components, check_old_record, current_cards, piece_id
from pnp.reprints.diff import Change, diff_cards
from pnp.reprints.record import read_record
from pnp.reprints.report import ChangeReport


def make_changed_sheets(
    game: Game,
    output: Path | None = None,
    selection: CardSelection = CardSelection(),
    printing: PrintOptions = PrintOptions(),
    cut_files: bool = False,
) -> Report:
    """Print those copies of the selected cards that aren't on paper as they now look."""
    if not game.in_project:
        raise option_error(
            "--changed needs a game to keep its record; make one: pnp new DIR --from SPREADSHEET"
        )
    path = output_pdf(game, output, "changed.pdf")
    record = read_record(game)
    bleed = printing.sheet_options(game.ruleset.paper).bleed
    pieces, found = select_pieces(game, selection, bleed)
    whole = selection == CardSelection() and not game.source.sheet_filter
    if whole and record.components:
        pieces += (components := all_components(game, bleed))
        found += piece_findings(components)
    if has_errors(findings := merge_findings(found, printing.draft)):
        return Report(findings, summary=("Nothing was printed.",))
    findings += check_old_record(game, record)
    current = current_cards(game, record)
    by_id = {piece_id(piece): piece for piece in pieces}
    wanted = [by_id[each.id].count if each.id in by_id else 0 for each in current]
    changes = diff_cards(record.cards, [each.card for each in current], wanted)
    listed = ChangeReport(changes, changes if whole else _selected_changes(changes, wanted))
    needed = [
        replace(by_id[current[change.index].id], count=change.to_print)
        for change in changes
        if change.index is not None and change.to_print
    ]
    dice = {piece.component: piece.count for piece in needed if piece.shape == "die"}
    needed = [piece for piece in needed if piece.shape != "die"]  # a net has all six sides
    needed += (replace(p, count=dice[p.component]) for p in pieces if p.component in dice)
    if needed:
        findings += _check_unprinted_backs(changes, printing)
        report = print_pieces(game, needed, findings, printing, path, cut_files)
    else:
        line = f"{game.title}: no card needs printing {record.since}, so no PDF was made."
        report = Report((*findings, *_remove_stale_sheets(path)), summary=(line,))
    if not report.ok:
        return report
    lines = list(listed.print_and_pull_lines())
    if lines and whole:
        lines.append(f"When the deck is up to date, run: pnp printed {game.arguments}")
    return replace(report, data=listed.print_and_pull_as_json(), summary=(*report.summary, *lines))


def _selected_changes(changes: Sequence[Change], wanted: Sequence[int]) -> list[Change]:
    """Keep the selected cards' changes. Good copies that a deck doesn't use need no pulling."""
    return [
        replace(c, to_pull=min(c.to_pull, max(0, c.old.count - c.new.count)))
        if c.old and c.new and c.old.fingerprints == c.new.fingerprints
        else c
        for c in changes
        if c.index is not None and wanted[c.index]
    ]


def _check_unprinted_backs(
    changes: Sequence[Change], printing: PrintOptions
) -> tuple[Finding, ...]:
    count = sum(
        change.to_print
        for change in changes
        if change.old and change.new and change.new.back not in (None, change.old.back)
    )
    if not count or printing.layout != "fronts":
        return ()
    message = (
        f"the back of {plural(count, 'card')} changed, but these sheets have only fronts; "
        "add --layout duplex to print backs too"
    )
    return (make_finding("backs-not-printed", message),)


def _remove_stale_sheets(path: Path) -> tuple[Finding, ...]:
    """Remove the sheets that this run would have replaced, so that nobody prints them again."""
    place = Place(display_path(path))
    try:
        if not path.exists():
            return ()
        if b"/Creator (pnp)" in path.read_bytes():
            path.unlink()
            message = "these sheets were out of date, and are removed"
            return (make_finding("stale-output", message, place, "note"),)
    except OSError:
        pass  # a viewer may have it open
    return (make_finding("stale-output", "this file is from before; don't print it", place),)
