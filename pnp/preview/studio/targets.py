"""The faces of a game that can be designed, and the cards that test a template hardest."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from pnp.books.rulebook import page_size
from pnp.cards.card import Card
from pnp.findings import PnpError
from pnp.geometry import Outline
from pnp.layout.template import TemplateChoice, choose_template
from pnp.press.box import front_size
from pnp.project.game import Game
from pnp.units import Size
from pnp.values import show

_BOOK_PARTS = {"cover": "Rulebook cover", "back_cover": "Rulebook back", "page": "Rulebook page"}


class DesignTarget(NamedTuple):
    """A template in one of its uses. `side` is `front` or `back` for a card's, and else None."""

    id: str
    title: str
    template: str
    size: Size
    side: str | None = None
    values: Mapping[str, object] = {}
    die: Outline | None = None


def list_targets(game: Game) -> Iterator[DesignTarget]:
    ruleset = game.ruleset
    for side, choices in ("front", ruleset.front), ("back", ruleset.back):
        names = list(dict.fromkeys(choice.template for choice in choices))
        for name in names:
            title = f"Card {side}" + (f": {name.rpartition('.')[0] or name}" if names[1:] else "")
            yield DesignTarget(f"{side}:{name}", title, name, ruleset.size, side)
    for number, part in enumerate(ruleset.components):
        values = {"name": part.name, **part.values}
        for side, own in ("front", part.front), ("back", part.back):
            if own:
                title = part.name + (", back" if side == "back" else "")
                yield DesignTarget(
                    f"{number}-{side}:{own}", title, own, part.size, None, values, part.die
                )
    book = ruleset.rulebook
    for key, title in _BOOK_PARTS.items():
        if name := getattr(book, key):
            size = page_size(book, ruleset.paper)
            yield DesignTarget(
                f"{key}:{name}", title, name, size, None, {"subtitle": book.subtitle}
            )
    if own := ruleset.reference.template:
        yield DesignTarget(f"reference:{own}", "Reference card", own, ruleset.size)
    if own := ruleset.box.front:
        yield DesignTarget(f"box:{own}", "Box front", own, front_size(ruleset.size, ruleset.box))


def cards_of(game: Game, cards: Sequence[Card], target: DesignTarget) -> list[int]:
    """List the positions of the cards that get this template."""
    choices: Sequence[TemplateChoice] = getattr(game.ruleset, target.side) if target.side else ()
    if len(choices) == 1 and choices[0].when is None:
        return list(range(len(cards)))
    found = []
    for position, card in enumerate(cards if choices else ()):
        with suppress(PnpError):  # that card has a finding
            if choose_template(choices, game.scope(card)) == target.template:
                found.append(position)
    return found


def hardest_cards(cards: Sequence[Card], positions: Sequence[int]) -> dict[int, str]:
    """Pick the cards that are likeliest not to fit, each with the reason."""
    texts = {at: " ".join(map(show, cards[at].fields.values())) for at in positions}
    scores: dict[str, Mapping[int, float]] = {
        "Longest name": {at: len(cards[at].name) for at in positions},
        "Longest text": {at: len(text) for at, text in texts.items()},
        "Most icons": {at: len(re.findall(r"\{[^{}]+\}", text)) for at, text in texts.items()},
        "Least on it": {at: 1 / (1 + len(text)) for at, text in texts.items()},
    }
    picked: dict[int, list[str]] = {}
    for reason, score in scores.items():
        if score and score[best := max(score, key=score.__getitem__)]:
            picked.setdefault(best, []).append(reason)
    return {at: ", ".join(reasons).capitalize() for at, reasons in picked.items()}
