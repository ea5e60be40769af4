import json
import zipfile
from collections import Counter

import pytest

from pnp.project.component_builder import read_component
from pnp.project.workspace import Workspace
from tests.projects import ROOT, pnp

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


def _count_in_tts(folder):
    things = json.loads((folder / f"{GAME}.json").read_bytes())["ObjectStates"]
    held = (c for o in things if o["Name"] != "Custom_PDF" for c in o.get("ContainedObjects", [o]))
    return Counter(each["Nickname"] for each in held)


def _count_in_vtt(folder):
    with zipfile.ZipFile(folder / f"{GAME}.vtt") as archive:
        widgets = json.loads(archive.read("0.json")).values()
    held = Counter(w["cardType"].split(" ", 1)[1] for w in widgets if w.get("type") == "card")
    return held + Counter("Tide die" for widget in widgets if widget.get("type") == "dice")


def _count_in_screentop(folder):
    manifest, held = json.loads((folder / "manifest.json").read_bytes()), Counter()
    for each in *manifest["components"], *(c for s in manifest["sheets"] for c in s["cards"]):
        held[each["name"]] += each["count"]
    return held


@pytest.mark.parametrize(
    ("target", "count"),
    [("tts", _count_in_tts), ("vtt", _count_in_vtt), ("screentop", _count_in_screentop)],
)
def test_a_table_holds_every_piece_at_its_count(tmp_path, target, count):
    result = pnp("-C", ROOT, "export", GAME, "--to", target, "--dpi", 20, "-o", tmp_path / "out")
    assert result.exit_code == 0, result.output
    game, wanted = Workspace(ROOT).game(GAME), Counter({"Tide die": 1})
    for card in game.cards.cards:
        wanted[card.name] += card.count
    for component in "Board", "Isle tiles", "Boats", "Lanterns", "Oil drops":
        for row in rows_of(GAME, component):
            wanted[row.name] += row.copies
    held = count(tmp_path / "out")
    assert wanted - held == Counter()
    assert (held - wanted).total() == game.ruleset.reference.count
