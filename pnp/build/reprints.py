"""Recording what is on paper, and printing only what has changed since."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pnp.assets.output import write_whole
from pnp.build.outputs import own_output, pdf_path, settled, shown
from pnp.build.report import Report
from pnp.build.sheets import Choice, Printing, chosen, faces_for, print_pieces
from pnp.findings import Finding, Place, PnpError, error, has_errors, note, plural, warning
from pnp.project.changes import Change, compare
from pnp.project.edition import current_cards, piece_id
from pnp.project.game import Game
from pnp.project.listing import Listing
from pnp.project.printed import Record, read_record, record_path, record_text
from pnp.project.workspace import NO_READING, Reading, Workspace


def _faults(workspace: Workspace, game: Game, draft: bool) -> tuple[Finding, ...]:
    return settled(chosen(workspace, game.faces, Choice())[1], draft)


def printed(workspace: Workspace, name: str, draft: bool = False) -> Report:
    """Record the whole set as printed, unless it has errors that keep it from printing."""
    game = workspace.game(name)
    path, findings = record_path(game), _faults(workspace, game, draft)
    if has_errors(findings):
        return Report(findings, summary=("Nothing was recorded.",))
    cards = [each.card for each in current_cards(game)]
    write_whole(path, record_text(cards, game.ruleset.version).encode("utf-8"))
    copies = plural(sum(card.count for card in cards), "copy", "copies")
    line = f"{shown(path)}: {plural(len(cards), 'card')}, {copies} recorded as printed"
    return Report(findings, (path,), summary=(line,))


def _since(record: Record) -> str:
    return (
        f"since version {record.version} was printed"
        if record.version
        else "since the last printing"
    )


def diff(workspace: Workspace, name: str) -> Report:
    game = workspace.game(name)
    record, findings = read_record(game), _faults(workspace, game, draft=True)
    changes = compare(record.cards, [each.card for each in current_cards(game)])
    listing = Listing(changes, changes)
    lines = list(listing.differences())
    lines.insert(
        0, f"{game.title}: {'changes' if lines else 'nothing has changed'} {_since(record)}"
    )
    to_print, to_pull = sum(c.to_print for c in changes), sum(c.to_pull for c in changes)
    if to_print or to_pull:
        counts = f"{plural(to_print, 'card')} to print and {to_pull:,} to pull"
        lines.append(f"{counts}: pnp sheets {game.name} --changed")
    data = listing.differences_as_json() | listing.errands_as_json()
    return Report(findings, data=data, summary=tuple(lines))


def changed_sheets(
    workspace: Workspace,
    source: str,
    output: Path | None = None,
    choice: Choice = Choice(),
    printing: Printing = Printing(),
    cut_files: bool = False,
    reading: Reading = NO_READING,
) -> Report:
    """Of the chosen cards, the copies that aren't on paper as they now look."""
    game = workspace.source(source, reading)
    if not game.in_project:
        message = (
            f"--changed needs a game to keep its record; make one: pnp new DIR --from {source}"
        )
        raise PnpError(error("bad-option", message))
    path = pdf_path(output) if output else own_output(game, "changed.pdf")
    record = read_record(game)
    faces = faces_for(game, printing.options(game.ruleset.paper).bleed)
    pieces, found = chosen(workspace, faces, choice, reading)
    if has_errors(findings := settled(found, printing.draft)):
        return Report(findings, summary=("Nothing was printed.",))
    current, by_id = current_cards(game), {piece_id(piece): piece for piece in pieces}
    wanted = [by_id[each.id].count if each.id in by_id else 0 for each in current]
    changes = compare(record.cards, [each.card for each in current], wanted)
    whole = choice == Choice() and not reading
    listing = Listing(changes, changes if whole else _concerning(changes, wanted))
    needed = [
        replace(by_id[current[change.index].id], count=change.to_print)
        for change in changes
        if change.index is not None and change.to_print
    ]
    if needed:
        findings += _unprinted_backs(changes, printing)
        report = print_pieces(game, needed, findings, printing, path, cut_files)
    else:
        line = f"{game.title}: no card needs printing {_since(record)}, so no PDF was made."
        report = Report((*findings, *_retire(path)), summary=(line,))
    if not report.ok:
        return report
    lines = list(listing.errands())
    if lines and whole:
        lines.append(f"When the deck is up to date, run: pnp printed {game.name}")
    return replace(report, data=listing.errands_as_json(), summary=(*report.summary, *lines))


def _concerning(changes: Sequence[Change], wanted: Sequence[int]) -> list[Change]:
    """The chosen cards' changes. Good copies that a deck doesn't use are no cause to pull any."""
    return [
        replace(c, to_pull=min(c.to_pull, max(0, c.old.count - c.new.count)))
        if c.old and c.new and c.old.look == c.new.look
        else c
        for c in changes
        if c.index is not None and wanted[c.index]
    ]


def _unprinted_backs(changes: Sequence[Change], printing: Printing) -> tuple[Finding, ...]:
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


def _retire(path: Path) -> tuple[Finding, ...]:
    """Remove the sheets that this run would have replaced, so that nobody prints them again."""
    place = Place(shown(path))
    try:
        if not path.exists():
            return ()
        if b"/Creator (pnp)" in path.read_bytes():
            path.unlink()
            return (note("stale-output", "these sheets were out of date, and are removed", place),)
    except OSError:
        pass  # a viewer may have it open
    return (warning("stale-output", "this file is from before; don't print it", place),)
