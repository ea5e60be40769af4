"""The faces of a game that can be designed, and the cards that test a template hardest."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from pnp.books.rulebook import page_size
from pnp.cards.card import Card
from pnp.findings import PnpError
from pnp.geometry import Outline
from pnp.layout.components import Component
from pnp.layout.template import TemplateChoice, choose_template
from pnp.press.box import front_size
from pnp.project.component_builder import cut_line, read_component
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


def _card_targets(game: Game, side: str) -> Iterator[DesignTarget]:
    piles: dict[tuple[str, Size], list[str]] = {}
    for pile, look in game.ruleset.looks().items():
        for choice in getattr(look, side):
            piles.setdefault((choice.template, look.size), []).append(pile)
    for (name, size), own in piles.items():
        is_shared = "" in own
        title = f"Card {side}" if is_shared else f"{', '.join(dict.fromkeys(own))}, {side}"
        if sum(own[0] in others for others in piles.values()) > 1:
            title += f": {name.rpartition('.')[0] or name}"
        start = side if is_shared else f"{side}:{own[0]}"
        yield DesignTarget(f"{start}:{name}", title, name, size, side)


def _component_targets(game: Game, part: Component, number: int) -> Iterator[DesignTarget]:
    """Yield a component's sides, each with the row that has the most to print."""
    rows = read_component(game.source, game.resources, part).rows
    fullest = max(rows, key=lambda row: len(repr(row.card and row.card.fields)), default=None)
    values = fullest.values if fullest else {"name": part.name, **part.values}
    for side, own in ("front", part.front), ("back", part.back):
        if own:
            title = part.name + (", back" if side == "back" else "")
            die = cut_line(part, game.resources, side == "back")
            yield DesignTarget(f"{number}-{side}:{own}", title, own, part.size, None, values, die)


def list_targets(game: Game) -> Iterator[DesignTarget]:
    ruleset = game.ruleset
    yield from _card_targets(game, "front")
    yield from _card_targets(game, "back")
    for number, part in enumerate(ruleset.components):
        with suppress(PnpError):  # that component has a finding
            yield from _component_targets(game, part, number)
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
    found = []
    for position, card in enumerate(cards if target.side else ()):
        look = game.ruleset.look_of(card.pile)
        choices: Sequence[TemplateChoice] = getattr(look, target.side or "")
        if look.size != target.size or not choices:
            continue
        with suppress(PnpError):  # that card has a finding
            first = choices[0]
            name = choose_template(choices, game.scope(card)) if first.when else first.template
            if name == target.template:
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
