"""Printable sheets of a set, a deck or a few cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import get_args

from pnp.cards.card import Card
from pnp.faces import Face, Piece
from pnp.files.output import write_atomic
from pnp.findings import Finding, InputError, PnpError, error, has_errors, join_words, plural
from pnp.jobs.list_cards import describe_cards, filter_by_sheet_option
from pnp.jobs.outputs import (
    display_path,
    game_output_path,
    merge_findings,
    require_pdf_path,
    slug,
    write_pdf,
)
from pnp.jobs.report import Report
from pnp.jobs.selection import deck_copies, select_cards
from pnp.layout.draft_marks import mark_flaws
from pnp.layout.state import DEFAULT_BLEED
from pnp.press.options import Layout, Marks, SheetOptions
from pnp.press.paper import Flip
from pnp.press.sheets import impose
from pnp.project.face_builder import FaceBuilder, piece_findings
from pnp.project.game import Game
from pnp.project.workspace import NO_OPTIONS, SourceOptions, Workspace
from pnp.units import PAPERS, Size, parse_length, parse_size


@dataclass(frozen=True)
class PrintOptions:
    """How to print, as the user typed it. What is None is left to the game or the layout."""

    paper: str | None = None
    layout: Layout = "fronts"
    flip: Flip = "long"
    gap: str | float | None = None
    bleed: str | float | None = None
    margin: str | float | None = None
    marks: Marks = "corners"
    printer: str | None = None
    ink_saver: bool = False
    draft: bool = False

    def sheet_options(self, usual_paper: Size) -> SheetOptions:
        calibration = None
        if self.printer:
            from pnp.press.printers import load_printer

            calibration = load_printer(self.printer)
        for name, kind in ("layout", Layout), ("flip", Flip), ("marks", Marks):
            if getattr(self, name) not in get_args(kind):
                raise PnpError(
                    error("bad-option", f"--{name} is {join_words(get_args(kind), 'or')}")
                )
        gap, bleed, margin = (
            parse_length_option(name, getattr(self, name)) for name in ("gap", "bleed", "margin")
        )
        paper = parse_paper_option(self.paper, usual_paper)
        return SheetOptions(
            paper, self.layout, self.flip, gap, bleed, margin, self.marks, calibration
        )


def parse_length_option(name: str, value: str | float | None) -> float | None:
    try:
        return None if value is None else parse_length(value)
    except InputError as problem:
        raise PnpError(error("bad-option", f"--{name}: {problem}")) from None


def parse_paper_option(value: str | None, usual: Size = PAPERS["a4"]) -> Size:
    try:
        return parse_size(value, PAPERS) if value else usual
    except InputError as problem:
        raise PnpError(error("bad-option", f"--paper: {problem}")) from None


def apply_print_options(pieces: Sequence[Piece], printing: PrintOptions) -> list[Piece]:
    """The pieces as they go to paper: perhaps lightened, perhaps with their faults marked."""

    @cache
    def finish(face: Face) -> Face:
        if printing.ink_saver:
            from pnp.paint.ink_saver import save_ink

            face = save_ink(face)
        return mark_flaws(face) if printing.draft else face

    if not (printing.ink_saver or printing.draft):
        return list(pieces)
    return [replace(p, front=finish(p.front), back=p.back and finish(p.back)) for p in pieces]


def lay_out_copies(faces: FaceBuilder, copies: Mapping[Card, int]) -> list[Piece]:
    return [
        replace(piece, count=n)
        for piece, n in zip(faces.cards(list(copies)), copies.values(), strict=True)
    ]


def lay_out_set(faces: FaceBuilder) -> list[Piece]:
    """Every card, and the reference cards that the ruleset puts among them."""
    pieces = faces.cards()
    if faces.game.ruleset.reference.count:
        from pnp.project.books import reference_cards_in_set

        pieces += reference_cards_in_set(faces.game)
    return pieces


@dataclass(frozen=True)
class CardSelection:
    """Which cards, as the user typed it. With nothing set, it is the whole set."""

    only: tuple[str, ...] = ()
    deck: str | None = None
    deck_format: str | None = None


def select_pieces(
    workspace: Workspace,
    faces: FaceBuilder,
    choice: CardSelection,
    reading: SourceOptions = NO_OPTIONS,
) -> tuple[list[Piece], list[Finding]]:
    """The pieces to print, and all that is wrong with them or with the game's cards."""
    if choice.deck_format and not choice.deck:
        raise PnpError(error("bad-option", "--format is for a deck; name its list with --deck"))
    game = faces.game
    findings = list(game.cards.findings)
    cards = filter_by_sheet_option(game, select_cards(game, choice.only), reading)
    if choice.deck:
        from pnp.jobs.check import check_deck_list

        copies, found = deck_copies(
            check_deck_list(workspace, game, choice.deck, choice.deck_format)
        )
        allowed = set(cards)
        pieces = lay_out_copies(faces, {card: n for card, n in copies.items() if card in allowed})
        findings += found
    elif len(cards) == len(game.cards.cards) and not choice.only:
        pieces = lay_out_set(faces)
    else:
        pieces = faces.cards(cards)
    return pieces, [*findings, *piece_findings(pieces), *game.fonts.findings]


def faces_for(game: Game, bleed: float | None) -> FaceBuilder:
    """The game's faces, with at least this much bleed."""
    return game.faces_with(bleed) if bleed and bleed > DEFAULT_BLEED else game.faces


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
    options = printing.sheet_options(game.ruleset.paper)
    sheets = impose(apply_print_options(pieces, printing), options, game.title, game.fonts)
    count = plural(sum(piece.count for piece in pieces), "card")
    files, lines = [path], [f"{write_pdf(path, sheets.document)}, {count}"]
    if cut_files:
        from pnp.press.cutting import make_cut_files as cut

        for name, data in cut(sheets, path.stem).items():
            write_atomic(path.parent / name, data)
            files.append(path.parent / name)
        lines.append(f"{display_path(files[1])} and {plural(len(files) - 2, 'more cut file')}")
    return Report((*findings, *sheets.findings), tuple(files), summary=tuple(lines))


def make_sheets(
    workspace: Workspace,
    source: str,
    output: Path | None = None,
    choice: CardSelection = CardSelection(),
    printing: PrintOptions = PrintOptions(),
    cut_files: bool = False,
    reading: SourceOptions = NO_OPTIONS,
) -> Report:
    game = workspace.source(source, reading)
    name = f"deck-{slug(Path(choice.deck).stem)}.pdf" if choice.deck else "sheets.pdf"
    path = require_pdf_path(output) if output else game_output_path(game, name)
    faces = faces_for(game, printing.sheet_options(game.ruleset.paper).bleed)
    pieces, findings = select_pieces(workspace, faces, choice, reading)
    report = print_pieces(game, pieces, findings, printing, path, cut_files)
    return replace(report, summary=(describe_cards(game), *report.summary))
