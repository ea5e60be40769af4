"""Which cards to print: all, a deck's, or those picked by name, expression or sheet."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from pnp.cards.card import Card
from pnp.decks.legality import Verdict
from pnp.decks.names import loose_name
from pnp.expressions.language import Expression
from pnp.findings import Finding, InputError, PnpError, error, suggest
from pnp.project.game import Game


def evaluate_for_cards(game: Game, text: str, flag: str) -> dict[Card, object]:
    """Each card's value of an expression from the command line."""
    try:
        expression = Expression(text)
        if findings := expression.check(game.vocabulary):
            raise PnpError(*(replace(f, message=f"{flag}: {f.message}") for f in findings))
        return {card: expression.evaluate(game.scope(card)) for card in game.cards.cards}
    except InputError as problem:
        raise PnpError(error(problem.code, f"{flag}: {problem}")) from None


def matching_cards(game: Game, text: str, flag: str) -> list[Card]:
    """The cards that an expression from the command line holds for."""
    return [card for card, value in evaluate_for_cards(game, text, flag).items() if value]


def select_cards(game: Game, only: Sequence[str]) -> list[Card]:
    """The cards that any of `only` names or holds for, in the set's order; with none, all."""
    cards, chosen = game.cards.cards, set[Card]()
    for text in only:
        found = [c for c in cards if loose_name(text) in (loose_name(c.name), loose_name(c.key))]
        is_expression = re.search(r"[=<>(|]|\b(in|is|not)\b", text) or text in game.cards.labels
        if not found and is_expression:
            found = matching_cards(game, text, "--only")
        if not found:
            names = [card.name for card in cards]
            fault = (
                f"no card matches {text}"
                if is_expression
                else f"there is no card {text!r}{suggest(text, names, 0)}"
            )
            raise PnpError(error("unknown-card", f"--only: {fault}"))
        chosen.update(found)
    return [card for card in cards if card in chosen or not only]


def filter_by_sheets(cards: Sequence[Card], sheets: Sequence[str]) -> list[Card]:
    """A game's cards that stand on these sheets of its workbook; with none, all."""
    names = list(dict.fromkeys(card.place.sheet or "" for card in cards))
    wanted: set[str] = set()
    for sheet in sheets:
        found = [
            n
            for n in names
            if n.casefold() == sheet.casefold() or fnmatchcase(n.casefold(), sheet.casefold())
        ]
        if not found:
            mend = suggest(sheet, filter(None, names))
            message = f"--sheet: the game has no cards on a sheet {sheet!r}{mend}"
            raise PnpError(error("missing-sheet", message))
        wanted.update(found)
    return [card for card in cards if not sheets or card.place.sheet in wanted]


def deck_copies(verdict: Verdict) -> tuple[Counter[Card], tuple[Finding, ...]]:
    """A deck's cards over all sections. Being illegal is only a warning; being unreadable isn't."""
    copies: Counter[Card] = Counter()
    for section in verdict.cards.values():
        for card, count in section:
            copies[card] += count
    if not verdict.complete:
        return copies, verdict.findings
    return copies, tuple(
        replace(f, severity="warning") if f.severity == "error" else f for f in verdict.findings
    )
