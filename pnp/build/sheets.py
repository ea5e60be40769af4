"""Printable sheets of a set, a deck or a few cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import get_args

from pnp.assets.output import write_whole
from pnp.build.cards import cards_asked_for, describe
from pnp.build.outputs import own_output, pdf_path, settled, shown, slug, write_pdf
from pnp.build.report import Report
from pnp.build.selection import deck_copies, picked
from pnp.cards.card import Card
from pnp.findings import Finding, PnpError, Problem, error, has_errors, plural, series
from pnp.layout.context import BLEED
from pnp.layout.draft import marked
from pnp.layout.face import Face, Piece
from pnp.press.options import Layout, Marks, SheetOptions
from pnp.press.paper import Flip
from pnp.press.sheets import impose
from pnp.project.faces import Faces, flaws_of
from pnp.project.game import Game
from pnp.project.workspace import NO_READING, Reading, Workspace
from pnp.units import PAPERS, Size, parse_length, parse_size


@dataclass(frozen=True)
class Printing:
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

    def options(self, usual_paper: Size) -> SheetOptions:
        calibration = None
        if self.printer:
            from pnp.press.printers import load_printer

            calibration = load_printer(self.printer)
        for name, kind in ("layout", Layout), ("flip", Flip), ("marks", Marks):
            if getattr(self, name) not in get_args(kind):
                raise PnpError(error("bad-option", f"--{name} is {series(get_args(kind), 'or')}"))
        gap, bleed, margin = (
            length_option(name, getattr(self, name)) for name in ("gap", "bleed", "margin")
        )
        paper = paper_option(self.paper, usual_paper)
        return SheetOptions(
            paper, self.layout, self.flip, gap, bleed, margin, self.marks, calibration
        )


def length_option(name: str, value: str | float | None) -> float | None:
    try:
        return None if value is None else parse_length(value)
    except Problem as problem:
        raise PnpError(error("bad-option", f"--{name}: {problem}")) from None


def paper_option(value: str | None, usual: Size = PAPERS["a4"]) -> Size:
    try:
        return parse_size(value, PAPERS) if value else usual
    except Problem as problem:
        raise PnpError(error("bad-option", f"--paper: {problem}")) from None


def finished(pieces: Sequence[Piece], printing: Printing) -> list[Piece]:
    """The pieces as they go to paper: perhaps lightened, perhaps with their faults marked."""

    @cache
    def finish(face: Face) -> Face:
        if printing.ink_saver:
            from pnp.paint.inksaver import lightened

            face = lightened(face)
        return marked(face) if printing.draft else face

    if not (printing.ink_saver or printing.draft):
        return list(pieces)
    return [replace(p, front=finish(p.front), back=p.back and finish(p.back)) for p in pieces]


def pieces_for(faces: Faces, copies: Mapping[Card, int]) -> list[Piece]:
    return [
        replace(piece, count=n)
        for piece, n in zip(faces.cards(list(copies)), copies.values(), strict=True)
    ]


def whole_set(faces: Faces) -> list[Piece]:
    """Every card, and the reference cards that the ruleset puts among them."""
    pieces = faces.cards()
    if faces.game.ruleset.reference.count:
        from pnp.project.books import deck_reference

        pieces += deck_reference(faces.game)
    return pieces


@dataclass(frozen=True)
class Choice:
    """Which cards, as the user typed it. With nothing set, it is the whole set."""

    only: tuple[str, ...] = ()
    deck: str | None = None
    deck_format: str | None = None


def chosen(
    workspace: Workspace, faces: Faces, choice: Choice, reading: Reading = NO_READING
) -> tuple[list[Piece], list[Finding]]:
    """The pieces to print, and all that is wrong with them or with the game's cards."""
    if choice.deck_format and not choice.deck:
        raise PnpError(error("bad-option", "--format is for a deck; name its list with --deck"))
    game = faces.game
    findings = list(game.cards.findings)
    cards = cards_asked_for(game, picked(game, choice.only), reading)
    if choice.deck:
        from pnp.build.decks import verdict_on

        copies, found = deck_copies(verdict_on(workspace, game, choice.deck, choice.deck_format))
        allowed = set(cards)
        pieces = pieces_for(faces, {card: n for card, n in copies.items() if card in allowed})
        findings += found
    elif len(cards) == len(game.cards.cards) and not choice.only:
        pieces = whole_set(faces)
    else:
        pieces = faces.cards(cards)
    return pieces, [*findings, *flaws_of(pieces), *game.fonts.findings]


def faces_for(game: Game, bleed: float | None) -> Faces:
    """The game's faces, with at least this much bleed."""
    return game.faces_with(bleed) if bleed and bleed > BLEED else game.faces


def print_pieces(
    game: Game,
    pieces: Sequence[Piece],
    findings: Sequence[Finding],
    printing: Printing,
    path: Path,
    cut_files: bool = False,
) -> Report:
    """Impose and write the pieces, unless the findings hold an error."""
    findings = settled(findings, printing.draft)
    if has_errors(findings):
        return Report(findings, summary=("Nothing was printed.",))
    options = printing.options(game.ruleset.paper)
    sheets = impose(finished(pieces, printing), options, game.title, game.fonts)
    count = plural(sum(piece.count for piece in pieces), "card")
    files, lines = [path], [f"{write_pdf(path, sheets.document)}, {count}"]
    if cut_files:
        from pnp.press.cutting import cut_files as cut

        for name, data in cut(sheets, path.stem).items():
            write_whole(path.parent / name, data)
            files.append(path.parent / name)
        lines.append(f"{shown(files[1])} and {plural(len(files) - 2, 'more cut file')}")
    return Report((*findings, *sheets.findings), tuple(files), summary=tuple(lines))


def sheets(
    workspace: Workspace,
    source: str,
    output: Path | None = None,
    choice: Choice = Choice(),
    printing: Printing = Printing(),
    cut_files: bool = False,
    reading: Reading = NO_READING,
) -> Report:
    game = workspace.source(source, reading)
    name = f"deck-{slug(Path(choice.deck).stem)}.pdf" if choice.deck else "sheets.pdf"
    path = pdf_path(output) if output else own_output(game, name)
    faces = faces_for(game, printing.options(game.ruleset.paper).bleed)
    pieces, findings = chosen(workspace, faces, choice, reading)
    report = print_pieces(game, pieces, findings, printing, path, cut_files)
    return replace(report, summary=(describe(game), *report.summary))
