"""Selecting what to print: every card, a deck's, or those picked by name, expression or sheet."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from pnp.cards.card import Card
from pnp.decks.legality import Verdict
from pnp.decks.names import loose_name
from pnp.expressions.language import Expression
from pnp.faces import Piece
from pnp.finding_codes import UNFINISHED
from pnp.finding_groups import unfold
from pnp.findings import Finding, InputError, PnpError, job_error, make_finding, plural, suggest
from pnp.jobs.options import CardSelection
from pnp.pieces import piece_findings
from pnp.project.decks import deck_copies
from pnp.project.game import Game
from pnp.values import printed


def evaluate_for_cards(game: Game, text: str, flag: str) -> dict[Card, object]:
    """Evaluate an expression from the command line for each card."""
    try:
        expression = Expression(text)
        if findings := expression.check(game.vocabulary):
            raise PnpError(*(replace(f, message=f"{flag}: {f.message}") for f in findings))
        return {card: expression.evaluate(game.scope(card)) for card in game.cards.cards}
    except InputError as problem:
        raise job_error(problem.code, f"{flag}: {problem}") from None


def matching_cards(game: Game, text: str, flag: str) -> list[Card]:
    """Find the cards that an expression from the command line holds for."""
    return [card for card, value in evaluate_for_cards(game, text, flag).items() if value]


def select_cards(game: Game, only: Sequence[str] = ()) -> list[Card]:
    """Select the cards on the sheets asked for that any of `only` names or holds for, in order."""
    cards, chosen = game.cards.cards, set[Card]()
    for text in only:
        found = [c for c in cards if loose_name(text) in (loose_name(c.name), loose_name(c.key))]
        found = found or [c for c in cards if loose_name(text) == loose_name(printed(c.name))]
        is_expression = re.search(r"[=<>(|]|\b(in|is|not)\b", text) or text in game.cards.labels
        if not found and is_expression:
            found = matching_cards(game, text, "--only")
        if not found:
            hint = suggest(text, (card.name for card in cards), 0)
            why = f"no card matches {text}" if is_expression else f"there is no card {text!r}{hint}"
            raise job_error("unknown-card", f"--only: {why}")
        chosen.update(found)
    picked = [card for card in cards if card in chosen or not only]
    return _filter_by_sheets(picked, game.source.sheet_filter)


def _filter_by_sheets(cards: Sequence[Card], sheets: Sequence[str]) -> list[Card]:
    """Keep the cards that stand on these sheets of the workbook; with none, all."""
    names = list(dict.fromkeys(card.place.sheet or "" for card in cards))
    wanted: set[str] = set()
    for sheet in sheets:
        pattern = sheet.casefold()
        found = [n for n in names if n.casefold() == pattern or fnmatchcase(n.casefold(), pattern)]
        if not found:
            hint = suggest(sheet, filter(None, names))
            message = f"--sheet: the game has no cards on a sheet {sheet!r}{hint}"
            raise job_error("missing-sheet", message)
        wanted.update(found)
    return [card for card in cards if not sheets or card.place.sheet in wanted]


def _choose_names(typed: Sequence[str], known: Sequence[str], what: str) -> set[str]:
    names = {loose_name(words(name)): name for words in (printed, str) for name in known}
    for text in typed:
        if loose_name(text) not in names:
            hint = suggest(text, names.values()) or ("" if known else f"; the game has no {what}s")
            raise job_error(f"unknown-{what}", f"--{what}: there is no {what} {text!r}{hint}")
    return {names[loose_name(text)] for text in typed}


def _filter_by_piles(game: Game, cards: list[Card], piles: Sequence[str]) -> list[Card]:
    if not piles:
        return cards
    wanted = _choose_names(piles, [card.pile for card in game.cards.cards if card.pile], "pile")
    return [card for card in cards if card.pile in wanted]


def select_components(game: Game, selection: CardSelection, bleed: float | None) -> list[Piece]:
    """Lay out the components that the selection names."""
    every = game.ruleset.components
    wanted = _choose_names(selection.components, [each.name for each in every], "component")
    faces = game.faces_with(bleed) if wanted else None
    pieces = [p for each in every if each.name in wanted and faces for p in faces.component(each)]
    if selection.only and not selection.has_cards:
        names = [piece.name for piece in pieces if piece.shape != "die"]
        picked = {loose_name(text) for text in selection.only}
        if unknown := picked - set(map(loose_name, names)):
            text = next(text for text in selection.only if loose_name(text) in unknown)
            raise job_error(
                "unknown-card", f"--only: there is no piece {text!r}{suggest(text, names, 0)}"
            )
        pieces = [piece for piece in pieces if loose_name(piece.name) in picked]
    return [piece for piece in pieces if piece.count]


def lay_out_set(game: Game, bleed: float | None = None) -> list[Piece]:
    """Lay out every card, and the reference cards that the ruleset puts among them."""
    pieces = game.faces_with(bleed).cards()
    if game.ruleset.reference.count:
        from pnp.project.books import reference_cards_in_set

        pieces += reference_cards_in_set(game)
    return pieces


def select_pieces(
    game: Game, selection: CardSelection, bleed: float | None = None, verdict: Verdict | None = None
) -> tuple[list[Piece], list[Finding]]:
    """Lay out the pieces to print, and find all that is wrong with them or the game's cards.

    `verdict` is that on the selection's deck, if the caller has it already.
    """
    components = select_components(game, selection, bleed)
    if not selection.has_cards:
        return components, [*piece_findings(components), *game.fonts.findings]
    cards, findings = select_cards(game, selection.only), list(game.cards.findings)
    cards = _filter_by_piles(game, cards, selection.piles)
    is_whole = len(cards) == len(game.cards.cards) and not (selection.only or selection.piles)
    if verdict := verdict or selection.check_deck(game):
        (copies, found), allowed = (
            deck_copies(verdict),
            {*cards, *(game.cards.borrowed if is_whole else ())},
        )
        pieces = game.faces_with(bleed).copies({c: n for c, n in copies.items() if c in allowed})
        findings += found
    elif is_whole:
        pieces = lay_out_set(game, bleed)
    else:
        pieces = game.faces_with(bleed).cards(cards)
    pieces += components
    return pieces, [*findings, *piece_findings(pieces), *game.fonts.findings]


def describe_cards(game: Game, cards: Sequence[Card] | None = None) -> str:
    """Say how many cards there are, and where their quantities came from."""
    cards = game.cards.cards if cards is None else cards
    parts = [game.source.describe_quantities()]
    if game.cards.zero_quantity:
        parts.append(f"{len(game.cards.zero_quantity):,} left out with a quantity of 0")
    copies = plural(sum(card.count for card in cards), "copy", "copies")
    title = f"{game.title} ({game.edition.code})" if game.edition else game.title
    return f"{title}: {plural(len(cards), 'card')}, {copies} ({'; '.join(parts)})"


def describe_draft(game: Game, findings: Sequence[Finding]) -> list[str]:
    """Say that an edition is unfinished, if its findings show that."""
    count = sum(each.code in UNFINISHED for each in unfold(findings))
    line = f"  This is a draft, with {plural(count, 'text')} to translate or mend."
    return [line] if game.edition and count else []


def no_cards_error(game: Game) -> Finding:
    return make_finding("no-cards", "there are no cards to print", game.ruleset.place_of("cards"))
