from collections import Counter

import pytest

from pnp.project.component_builder import read_component
from pnp.project.workspace import Workspace
from tests.projects import ROOT

GAME, EXPANSION = "lantern-isles", "lantern-isles-storms"


def rows_of(name, component):
    game = Workspace(ROOT).game(name)
    found = next(each for each in game.ruleset.components if each.name == component)
    return read_component(game.source, game.resources, found).rows


@pytest.mark.parametrize(
    ("name", "piles"),
    [(GAME, {"Winds": (9, 23), "Fortunes": (9, 18)}), (EXPANSION, {"Storms": (5, 5)})],
)
def test_each_pile_has_its_cards_and_copies(name, piles):
    counts = {}
    for card in Workspace(ROOT).game(name).cards.cards:
        counts.setdefault(card.pile, []).append(card.count)
    assert {pile: (len(each), sum(each)) for pile, each in counts.items()} == piles


@pytest.mark.parametrize(
    ("name", "component", "pieces"),
    [
        (GAME, "Board", 1),
        (GAME, "Isle tiles", 12),
        (GAME, "Boats", 4),
        (GAME, "Lanterns", 16),
        (GAME, "Oil drops", 16),
        (GAME, "Tide die", 6),  # its sides
        (EXPANSION, "Storm isles", 3),
    ],
)
def test_the_box_holds_its_pieces(name, component, pieces):
    assert sum(row.copies for row in rows_of(name, component)) == pieces


def test_the_board_has_a_cell_for_every_isle():
    (board,) = rows_of(GAME, "Board")
    terrain = Counter(cell["terrain"] for cell in board.values["cells"])
    assert terrain == {"Sea": 32, "Uncharted": 12, "Reef": 7, "Whirlpool": 2, "Harbour": 1}


def test_the_rulebook_lists_each_lighthouse_as_its_tile_has_it():
    lines = (ROOT / "templates" / GAME / "rulebook.md").read_text("utf-8").splitlines()
    lights = [row for row in rows_of(GAME, "Isle tiles") if row.values["kind"] == "Lighthouse"]
    assert len(lights) == 8
    for row in lights:
        price = f"| {row.values['oil']} | {row.values['fame']} |"
        assert any(row.name in line and line.endswith(price) for line in lines), row.name
