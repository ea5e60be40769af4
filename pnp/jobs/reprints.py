"""Recording what is on paper, and printing only what has changed since."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pnp.files.output import write_atomic
from pnp.findings import Finding, Place, PnpError, error, has_errors, note, plural, warning
from pnp.jobs.outputs import display_path, game_output_path, merge_findings, require_pdf_path
from pnp.jobs.report import Report
from pnp.jobs.sheets import CardSelection, PrintOptions, faces_for, print_pieces, select_pieces
from pnp.project.game import Game
from pnp.project.workspace import NO_OPTIONS, SourceOptions, Workspace
from pnp.reprints.current import current_cards, piece_id
from pnp.reprints.diff import Change, diff_cards
from pnp.reprints.record import PrintRecord, format_record, read_record, record_path
from pnp.reprints.report import ChangeReport


def _set_findings(workspace: Workspace, game: Game, draft: bool) -> tuple[Finding, ...]:
    return merge_findings(select_pieces(workspace, game.faces, CardSelection())[1], draft)


def record_printed(workspace: Workspace, name: str, draft: bool = False) -> Report:
    """Record the whole set as printed, unless it has errors that keep it from printing."""
    game = workspace.game(name)
    path, findings = record_path(game), _set_findings(workspace, game, draft)
    if has_errors(findings):
        return Report(findings, summary=("Nothing was recorded.",))
    cards = [each.card for each in current_cards(game)]
    write_atomic(path, format_record(cards, game.ruleset.version).encode("utf-8"))
    copies = plural(sum(card.count for card in cards), "copy", "copies")
    line = f"{display_path(path)}: {plural(len(cards), 'card')}, {copies} recorded as printed"
    return Report(findings, (path,), summary=(line,))


def _since_phrase(record: PrintRecord) -> str:
    return (
        f"since version {record.version} was printed"
        if record.version
        else "since the last printing"
    )


def diff_printed(workspace: Workspace, name: str) -> Report:
    game = workspace.game(name)
    record, findings = read_record(game), _set_findings(workspace, game, draft=True)
    changes = diff_cards(record.cards, [each.card for each in current_cards(game)])
    listing = ChangeReport(changes, changes)
    lines = list(listing.difference_lines())
    lines.insert(
        0, f"{game.title}: {'changes' if lines else 'nothing has changed'} {_since_phrase(record)}"
    )
    to_print, to_pull = sum(c.to_print for c in changes), sum(c.to_pull for c in changes)
    if to_print or to_pull:
        counts = f"{plural(to_print, 'card')} to print and {to_pull:,} to pull"
        lines.append(f"{counts}: pnp sheets {game.name} --changed")
    data = listing.differences_as_json() | listing.print_and_pull_as_json()
    return Report(findings, data=data, summary=tuple(lines))


def make_changed_sheets(
    workspace: Workspace,
    source: str,
    output: Path | None = None,
    choice: CardSelection = CardSelection(),
    printing: PrintOptions = PrintOptions(),
    cut_files: bool = False,
    reading: SourceOptions = NO_OPTIONS,
) -> Report:
    """Of the chosen cards, the copies that aren't on paper as they now look."""
    game = workspace.source(source, reading)
    if not game.in_project:
        message = (
            f"--changed needs a game to keep its record; make one: pnp new DIR --from {source}"
        )
        raise PnpError(error("bad-option", message))
    path = require_pdf_path(output) if output else game_output_path(game, "changed.pdf")
    record = read_record(game)
    faces = faces_for(game, printing.sheet_options(game.ruleset.paper).bleed)
    pieces, found = select_pieces(workspace, faces, choice, reading)
    if has_errors(findings := merge_findings(found, printing.draft)):
        return Report(findings, summary=("Nothing was printed.",))
    current, by_id = current_cards(game), {piece_id(piece): piece for piece in pieces}
    wanted = [by_id[each.id].count if each.id in by_id else 0 for each in current]
    changes = diff_cards(record.cards, [each.card for each in current], wanted)
    whole = choice == CardSelection() and not reading
    listing = ChangeReport(changes, changes if whole else _selected_changes(changes, wanted))
    needed = [
        replace(by_id[current[change.index].id], count=change.to_print)
        for change in changes
        if change.index is not None and change.to_print
    ]
    if needed:
        findings += _check_unprinted_backs(changes, printing)
        report = print_pieces(game, needed, findings, printing, path, cut_files)
    else:
        line = f"{game.title}: no card needs printing {_since_phrase(record)}, so no PDF was made."
        report = Report((*findings, *_remove_stale_sheets(path)), summary=(line,))
    if not report.ok:
        return report
    lines = list(listing.print_and_pull_lines())
    if lines and whole:
        lines.append(f"When the deck is up to date, run: pnp printed {game.name}")
    return replace(report, data=listing.print_and_pull_as_json(), summary=(*report.summary, *lines))


def _selected_changes(changes: Sequence[Change], wanted: Sequence[int]) -> list[Change]:
    """The chosen cards' changes. Good copies that a deck doesn't use are no cause to pull any."""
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
    return (warning("backs-not-printed", message),)


def _remove_stale_sheets(path: Path) -> tuple[Finding, ...]:
    """Remove the sheets that this run would have replaced, so that nobody prints them again."""
    place = Place(display_path(path))
    try:
        if not path.exists():
            return ()
        if b"/Creator (pnp)" in path.read_bytes():
            path.unlink()
            return (note("stale-output", "these sheets were out of date, and are removed", place),)
    except OSError:
        pass  # a viewer may have it open
    return (warning("stale-output", "this file is from before; don't print it", place),)
