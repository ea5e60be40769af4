"""The kit: everything that a game prints, as documents not yet written."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from pnp.faces import Piece
from pnp.findings import Finding, PnpError, has_errors, merge_findings
from pnp.jobs.books import make_game_books
from pnp.jobs.box import design_box, design_lidded_box
from pnp.jobs.options import PrintOptions
from pnp.jobs.outputs import name_output
from pnp.jobs.printing import apply_print_options
from pnp.jobs.selection import lay_out_set, no_cards_error
from pnp.paint.document import Document
from pnp.pieces import piece_findings
from pnp.press.labels import check_own_words
from pnp.press.sheets import impose, needs_tiles
from pnp.project.decks import check_game_lists, deck_copies
from pnp.project.game import Game
from pnp.slugs import slugify
from pnp.units import Size


@dataclass
class Kit:
    """A game's documents by file name, none of which may print while `findings` hold an error."""

    documents: dict[str, Document] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)


def assemble_kit(game: Game, printing: PrintOptions) -> Kit:
    kit, options = Kit(), printing.sheet_options(game.ruleset.paper)
    cards = lay_out_set(game)
    components = game.faces.components()
    kit.findings += [*game.cards.findings, *piece_findings(cards)]
    kit.findings += piece_findings(chain(*components.values()))
    if not cards and not has_errors(kit.findings):
        kit.findings.append(no_cards_error(game))
    unsound = has_errors(merge_findings(game.cards.findings, printing.draft))
    decks = {} if unsound else _deck_pieces(game, kit)

    def add(name: str, pieces: Sequence[Piece], duplex: bool = False) -> None:
        how = replace(options, layout="duplex" if duplex else "fronts")
        sheets = impose(pieces, how, game.title, game.fonts, game.messages)
        kit.documents[f"{name}.pdf"] = sheets.document
        kit.findings += name_output(game, f"{name}.pdf", sheets.findings)

    if not has_errors(merge_findings(kit.findings, printing.draft)):
        cards = apply_print_options(cards, printing)
        add("cards", cards)
        if game.source.has_backs and any(piece.back for piece in cards):
            add("cards-duplex", cards, duplex=True)
        for name, pieces in (*decks.items(), *components.items()):
            two_sided = name in components and any(piece.back for piece in pieces)
            add(name, apply_print_options(pieces, printing), duplex=two_sided)
        for name, pieces in components.items():
            if large := [piece for piece in pieces if needs_tiles(piece, options)]:
                whole = [replace(piece, count=1) for piece in apply_print_options(large, printing)]
                single = impose(whole, replace(options, layout="single"), game.title, game.fonts)
                kit.documents.setdefault(f"{name}-whole.pdf", single.document)
        if game.ruleset.box.lid:
            kit.documents["box-with-lid.pdf"], found = design_lidded_box(game, cards, options.paper)
            kit.findings += name_output(game, "box-with-lid.pdf", found)
        _add_box(game, cards, options.paper, kit)
    documents, findings = make_game_books(game, printing)
    kit.documents |= documents
    kit.findings += [*findings, *check_own_words(game.messages, game.fonts)]
    kit.findings = list(merge_findings([*kit.findings, *game.fonts.findings], printing.draft))
    return kit


def _deck_pieces(game: Game, kit: Kit) -> dict[str, list[Piece]]:
    decks: dict[str, list[Piece]] = {}
    for path, verdict in check_game_lists(game).items():
        copies, findings = deck_copies(verdict)
        kit.findings += findings
        name = base = f"deck-{slugify(path.stem)}"
        while name in decks:
            name = f"{base}-{len(decks) + 1}" if name == base else f"{name}-2"
        if copies:
            decks[name] = game.faces.copies(copies)
    return decks


def _add_box(game: Game, cards: Sequence[Piece], paper: Size, kit: Kit) -> None:
    try:
        kit.documents["box.pdf"], findings = design_box(game, cards, paper)
        kit.findings += name_output(game, "box.pdf", findings)
    except PnpError as failure:
        if "box" in game.ruleset.model_fields_set:
            raise
        # Nobody asked for this box, so cards too large for one still get printed.
        for f in failure.findings:
            kit.findings.append(Finding("warning", f.code, f"no box was made: {f.message}"))
