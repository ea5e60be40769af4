"""Exports hold every piece at its count."""

import io
import json
import zipfile
from collections import Counter

import pytest
from PIL import Image

from tests.projects import pnp
from tests.whole_box import change

CARDS = {"Sword": 3, "Rope": 1, "Storm": 2, "Rescue": 1, "Escort": 1}
PIECES = {"Gold": 7, "Gem": 3, "Tiles": 30, "Ring": 2, "Hero": 2, "Dice": 2, "Board": 1}


def export(root, target, *flags):
    result = pnp("-C", root, "export", "g", "--to", target, "--json", *flags)
    assert result.exit_code == 0, result.output
    return root / "output/g" / target, result.data["findings"]


def test_tabletop_simulator(box):
    folder, _ = export(box, "tts", "--dpi", 20, "--base-url", "https://example.com")
    text = (folder / "test.json").read_text(encoding="utf-8")
    *things, book = json.loads(text)["ObjectStates"]
    held = Counter(c["Nickname"] for o in things for c in o.get("ContainedObjects", [o]))
    assert held == CARDS | PIECES
    kinds = Counter(thing["Name"] for thing in things)
    assert (kinds["DeckCustom"], kinds["Bag"], book["Name"]) == (3, 3, "Custom_PDF")
    files = {part.split('"')[0] for part in text.split("https://example.com/")[1:]}
    assert files == {p.name for p in folder.iterdir()} - {"manifest.json", "test.json", "test.png"}


def test_virtual_tabletop(box):
    folder, _ = export(box, "vtt", "--dpi", 20)
    with zipfile.ZipFile(folder / "test.vtt") as archive:
        room, held = json.loads(archive.read("0.json")), Counter()
        for widget in room.values():
            assert widget.get("parent") in (None, *room)
            if widget.get("type") == "card":
                held[widget["cardType"].split(" ", 1)[1]] += 1
                for asset in room[widget["deck"]]["cardTypes"][widget["cardType"]].values():
                    Image.open(io.BytesIO(archive.read(asset[1:]))).verify()
            held["Dice"] += widget.get("type") == "dice"
    assert held == CARDS | PIECES
    assert room["hand"]["childrenPerOwner"]


def test_screentop(box):
    folder, _ = export(box, "screentop", "--dpi", 20)
    pieces = json.loads((folder / "manifest.json").read_bytes())["components"]
    assert {piece["name"]: piece["count"] for piece in pieces} == PIECES


def test_the_game_crafter_gets_what_matches_and_the_rest_is_named(box):
    change(box, "templates/g/ruleset.yaml", "round, size: 20", "round, size: 19.05")
    folder, findings = export(box, "tgc", "--quantities")
    assert (folder / "mini/sword[face,3].png").exists()
    chits = {path.name for path in (folder / "MediumCircleChit").glob("*face*")}
    assert chits == {"gold[face,7].png", "gem[face,3].png"}
    unmatched = " ".join(f["message"] for f in findings if f["code"] == "unmatched-product")
    assert [name in unmatched for name in ("Chits", "Ring", "Board")] == [False, True, True]


def test_cricut_gets_pieces_on_clear_ground_and_names_the_board(box):
    folder, findings = export(box, "cricut", "--dpi", 254, "--component", "Ring")
    with Image.open(folder / "sheet-01.png") as image:
        inked = sum(image.getchannel("A").histogram()[128:])
    assert inked / 100 == pytest.approx(2 * 1200, rel=0.02)
    _, findings = export(box, "cricut", "--dpi", 30)
    assert any("Board is larger" in finding["message"] for finding in findings)
