"""`pnp list`: the cards as they were read."""

from collections.abc import Mapping, Sequence

from pnp.cards.card import Card
from pnp.cards.frame import plain_value
from pnp.expressions.values import show
from pnp.jobs.report import Report
from pnp.jobs.selection import describe_cards, select_cards
from pnp.project.game import Game


def list_cards(game: Game) -> Report:
    cards = select_cards(game)
    rows: list[Mapping[str, object]] = [
        {
            "name": card.name,
            "count": card.count,
            "fields": {n: plain_value(v) for n, v in card.fields.items()},
        }
        for card in cards
    ]
    return Report(
        game.cards.findings,
        data={"cards": rows},
        summary=(*_card_lines(game, cards), describe_cards(game, cards)),
    )


def _card_lines(game: Game, cards: Sequence[Card]) -> list[str]:
    """Write a line for each card, with every field that isn't blank."""
    labels, lines = game.cards.labels, []
    width = min(32, max((len(card.name) for card in cards), default=0))
    for card in cards:
        texts = {
            n: " ⏎ ".join(show(v).splitlines())
            for n, v in card.fields.items()
            if n != game.cards.name_field
        }
        fields = " | ".join(
            f"{labels.get(name, name)}: {text}" for name, text in texts.items() if text
        )
        lines.append(f"{card.count:>4}  {card.name:<{width}}  {fields}".rstrip())
    return lines
