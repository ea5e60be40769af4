"""The parts of a game that aren't its cards, and what is wrong with them."""

from collections.abc import Callable, Iterable
from functools import partial

from pnp.faces import Piece
from pnp.findings import Finding, PnpError, unique_findings
from pnp.pieces import piece_findings
from pnp.project import books
from pnp.project.game import Game


def has_book(game: Game, manuscript: str) -> bool:
    """Whether the game has this book. A lone spreadsheet has none, whatever lies beside it."""
    return game.in_project and books.has_manuscript(game, manuscript)


def lay_out_other_pieces(game: Game) -> tuple[list[Piece], list[Finding]]:
    """Lay out the reference cards and the components. One that fails leaves the others."""

    def component(number: int) -> list[Piece]:
        return game.faces.component(game.ruleset.components[number])

    has_reference = has_book(game, books.REFERENCE) or game.ruleset.reference.count
    makers = [partial(books.reference_cards, game)] if has_reference else []
    makers += [partial(component, number) for number in range(len(game.ruleset.components))]
    pieces, findings = list[Piece](), list[Finding]()
    for make in makers:
        try:
            pieces += make()
        except PnpError as failure:
            findings += failure.findings
    return pieces, list(unique_findings([*findings, *piece_findings(pieces)]))


def _check_rulebook(game: Game) -> Iterable[Finding]:
    return books.typeset_rulebook(game).findings if has_book(game, books.RULEBOOK) else ()


def _check_box(game: Game) -> Iterable[Finding]:
    from pnp.press.box import front_size

    box = game.ruleset.box
    if not box.front:
        return ()
    face = game.faces.face(box.front, front_size(game.ruleset.size, box), box.place_of("front"))
    return [flaw.finding for flaw in face.flaws]


OTHER_CHECKS: tuple[Callable[[Game], Iterable[Finding]], ...] = (
    lambda game: lay_out_other_pieces(game)[1],
    _check_rulebook,
    _check_box,
    lambda game: game.fonts.findings,
    lambda game: game.messages.findings,
)
