"""Everything that a game prints, as documents not yet written."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pnp.build.books import game_books
from pnp.build.box import box_for
from pnp.build.outputs import settled, slug
from pnp.build.selection import deck_copies
from pnp.build.sheets import Printing, finished, pieces_for, whole_set
from pnp.findings import Finding, PnpError, error, has_errors, warning
from pnp.layout.face import Piece
from pnp.paint.page import Document
from pnp.press.sheets import impose
from pnp.project.decks import own_verdicts
from pnp.project.faces import flaws_of
from pnp.project.game import Game
from pnp.units import Size


@dataclass
class Kit:
    """`documents` are by file name. While `findings` hold an error, none of them may be printed."""

    documents: dict[str, Document] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)


def assemble(game: Game, printing: Printing) -> Kit:
    kit, options = Kit(), printing.options(game.ruleset.paper)
    cards = whole_set(game.faces)
    components = game.faces.components()
    kit.findings += [*game.cards.findings, *flaws_of(cards)]
    kit.findings += flaws_of(piece for pieces in components.values() for piece in pieces)
    if not cards and not has_errors(kit.findings):
        kit.findings.append(
            error("no-cards", "there are no cards to print", game.ruleset.place_of("cards"))
        )
    decks = {} if has_errors(settled(game.cards.findings, printing.draft)) else _decks(game, kit)

    def add(name: str, pieces: Sequence[Piece], duplex: bool = False) -> None:
        how = replace(options, layout="duplex" if duplex else "fronts")
        sheets = impose(pieces, how, game.title, game.fonts)
        kit.documents[f"{name}.pdf"] = sheets.document
        kit.findings += _about(f"{game.name}/{name}.pdf", sheets.findings)

    if not has_errors(settled(kit.findings, printing.draft)):
        cards = finished(cards, printing)
        add("cards", cards)
        if game.ruleset.back and any(piece.back for piece in cards):
            add("cards-duplex", cards, duplex=True)
        for name, pieces in (*decks.items(), *components.items()):
            two_sided = name in components and any(piece.back for piece in pieces)
            add(name, finished(pieces, printing), duplex=two_sided)
        _box(game, cards, options.paper, kit)
    documents, findings = game_books(game, printing)
    kit.documents |= documents
    kit.findings += findings
    kit.findings = list(settled([*kit.findings, *game.fonts.findings], printing.draft))
    return kit


def _about(file: str, findings: Sequence[Finding]) -> list[Finding]:
    """Findings that have no place of their own, saying which output they concern."""
    return [f if f.place.file else replace(f, message=f"{file}: {f.message}") for f in findings]


def _decks(game: Game, kit: Kit) -> dict[str, list[Piece]]:
    decks: dict[str, list[Piece]] = {}
    for path, verdict in own_verdicts(game).items():
        copies, findings = deck_copies(verdict)
        kit.findings += findings
        name = base = f"deck-{slug(path.stem)}"
        while name in decks:
            name = f"{base}-{len(decks) + 1}" if name == base else f"{name}-2"
        if copies:
            decks[name] = pieces_for(game.faces, copies)
    return decks


def _box(game: Game, cards: Sequence[Piece], paper: Size, kit: Kit) -> None:
    try:
        kit.documents["box.pdf"], findings = box_for(game, cards, paper)
        kit.findings += _about(f"{game.name}/box.pdf", findings)
    except PnpError as failure:
        if "box" in game.ruleset.model_fields_set:
            raise
        # Nobody asked for this box, so cards too large for one still get printed.
        kit.findings += [warning(f.code, f"no box was made: {f.message}") for f in failure.findings]
