"""Putting pieces on paper: what the jobs that make sheets share."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pnp.faces import DIE_SIDES, Piece
from pnp.files.output import write_atomic
from pnp.findings import Finding, has_errors, merge_findings, plural
from pnp.jobs.options import PrintOptions
from pnp.jobs.outputs import display_path, write_pdf
from pnp.jobs.report import Report
from pnp.layout.draft_marks import mark_flaws
from pnp.pieces import change_faces
from pnp.press.labels import check_own_words
from pnp.press.sheets import impose
from pnp.project.game import Game


def apply_print_options(pieces: Sequence[Piece], printing: PrintOptions) -> list[Piece]:
    """Make the pieces ready for paper: perhaps saving ink, perhaps with their flaws marked."""
    if printing.ink_saver:
        from pnp.paint.ink_saver import save_ink

        pieces = change_faces(pieces, save_ink)
    return change_faces(pieces, mark_flaws) if printing.draft else list(pieces)


def print_pieces(
    game: Game,
    pieces: Sequence[Piece],
    findings: Sequence[Finding],
    printing: PrintOptions,
    path: Path,
    cut_files: bool = False,
) -> Report:
    """Impose and write the pieces, unless the findings hold an error."""
    findings = merge_findings(findings, printing.draft)
    if has_errors(findings):
        return Report(findings, summary=("Nothing was printed.",))
    if game.edition:  # whatever is not yet translated is marked
        printing = replace(printing, draft=True)
    options = printing.sheet_options(game.ruleset.paper)
    ready = apply_print_options(pieces, printing)
    sheets = impose(ready, options, game.title, game.fonts, game.messages)
    findings += (*sheets.findings, *check_own_words(game.messages, game.fonts))
    count = plural(
        round(sum(p.count / (DIE_SIDES if p.shape == "die" else 1) for p in pieces)),
        "piece" if any(p.component for p in pieces) else "card",
    )
    files, lines = [path], [f"{write_pdf(path, sheets.document, printing.compact)}, {count}"]
    if cut_files:
        from pnp.press.cutting import make_cut_files as cut

        for name, data in cut(sheets, path.stem).items():
            write_atomic(path.parent / name, data)
            files.append(path.parent / name)
        lines.append(
            f"{display_path(files[1])} and {plural(len(files) - 2, 'more cut file')}"
            if files[1:]
            else "There are no cut files: sheets that are glued together are cut by hand"
        )
    return Report(findings, tuple(files), summary=tuple(lines))
