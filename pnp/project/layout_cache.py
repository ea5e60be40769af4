"""Layout keys, by which a card that hasn't changed keeps its layout when its game is reloaded."""

from collections.abc import Iterable, Mapping

from pnp.cards.card import Card, CardView
from pnp.files.cache import digest
from pnp.project.game import Game
from pnp.values import show, value_key


def layout_keys(game: Game, cards: Iterable[Card]) -> dict[str, Card]:
    """Give each card under a digest of all that its faces are made from."""
    shared = digest(game.resources.revision, _shared_inputs(game))
    return {digest(shared, _card_inputs(game, card)): card for card in cards}


def _card_inputs(game: Game, card: Card) -> object:
    scope = game.scope(card)
    values = _mapping_key({n: scope[n] for n in scope if n not in game.ruleset.tables})
    back = game.cards.backs.get(card)
    return (
        values,
        back and _mapping_key(back.fields),
        card.name,
        card.count,
        card.place,
        card.places,
    )


def _mapping_key(table: Mapping[str, object]) -> object:
    """Key a table by its contents, but a card that is referred to by its name alone."""
    if isinstance(table, CardView):
        return show(table)
    return value_key(list(table.items()), _mapping_key)


def _shared_inputs(game: Game) -> object:
    """Give what a card's faces may take from others: the playtest layout, or referred cards."""
    if not game.ruleset.front:
        from pnp.layout.playtest import write_playtest_template

        return write_playtest_template(game.cards, game.ruleset.size)
    links = [name for name, field in game.ruleset.fields.items() if field.type == "reference"]
    held = [card.fields.get(name) for card in game.cards.cards for name in links]
    views = [view for value in held for view in (value if isinstance(value, tuple) else [value])]
    return [_mapping_key(dict(view)) for view in views if isinstance(view, CardView)]
