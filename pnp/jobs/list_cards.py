"""`pnp list`: the cards as they were read."""

from collections.abc import Sequence

from pnp.cards.card import Card
from pnp.cards.frame import plain_value
from pnp.jobs.report import Report
from pnp.jobs.selection import describe_cards, select_cards
from pnp.project.game import Game
from pnp.values import is_translated, printed


def list_cards(game: Game) -> Report:
    cards = select_cards(game)
    summary = *_card_lines(game, cards), describe_cards(game, cards)
    return Report(game.cards.findings, data={"cards": list(map(_as_json, cards))}, summary=summary)


def _as_json(card: Card) -> dict[str, object]:
    fields = {name: plain_value(value) for name, value in card.fields.items()}
    pile = {"pile": printed(card.pile)} if card.pile else {}
    key = {"key": card.key} if is_translated(card.name) else {}
    return {"name": printed(card.name), "count": card.count, "fields": fields, **pile, **key}


def _card_lines(game: Game, cards: Sequence[Card]) -> list[str]:
    """Write a line for each card, with every field that isn't blank."""
    labels, lines, pile = game.cards.labels, [], ""
    width = min(32, max((len(printed(card.name)) for card in cards), default=0))
    for card in cards:
        texts = {n: " ⏎ ".join(printed(v).splitlines()) for n, v in card.fields.items()}
        texts.pop(game.cards.name_field or "", None)
        fields = " | ".join(f"{labels.get(n, n)}: {text}" for n, text in texts.items() if text)
        if card.pile != pile:
            lines.append(f"{printed(pile := card.pile) or 'In no pile'}:")
        lines.append(f"{card.count:>4}  {printed(card.name):<{width}}  {fields}".rstrip())
    return lines
