import json
import os
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.export.grids import arrange_grids
from pnp.faces import Face, Piece
from pnp.units import Size
from tests.projects import pnp


def color(number):
    return number % 16 * 16, number // 16 * 16, 90


def rows(count, backs=1):
    return [
        [
            f"Card {n}",
            1 + n % 2,
            "#" + bytes(color(n)).hex(),
            "#" + bytes(color(n % backs)[::-1]).hex(),
        ]
        for n in range(count)
    ]


def exported(root, *flags, name="test"):
    result = pnp("-C", root, "export", "g", "--to", "tts", *flags)
    assert result.exit_code == 0, result.output
    return json.loads((root / f"output/g/tts/{name}.json").read_bytes())["ObjectStates"]


def local(url):
    assert url.startswith("file:///")
    return Path(url.removeprefix("file:///" if os.name == "nt" else "file://"))


def cell(image, columns, count, slot):
    width, height = image.width // columns, image.height // count
    assert (width * columns, height * count) == image.size
    left, top = slot % columns * width, slot // columns * height
    return image.crop((left, top, left + width, top + height))


def corners(image):
    return {image.getpixel((x, y)) for x in (0, image.width - 1) for y in (0, image.height - 1)}


@pytest.mark.parametrize(("count", "backs"), [(1, 1), (69, 1), (70, 3), (71, 1), (200, 7)])
def test_every_card_is_where_its_id_says(game, picture, count, backs):
    (top,) = exported(game(rows(count, backs)), *(["--dpi", 20] if count != 70 else []))
    cards = top.get("ContainedObjects", [top])
    assert top["Name"] == ("Card" if count == 1 else "DeckCustom")
    assert Counter(c["Nickname"] for c in cards) == {f"Card {n}": 1 + n % 2 for n in range(count)}
    assert count == 1 or top["DeckIDs"] == [card["CardID"] for card in cards]
    assert len(top["CustomDeck"]) == -(-count // 70)
    urls = {s[side] for s in top["CustomDeck"].values() for side in ("FaceURL", "BackURL")}
    images = {url: picture(local(url)) for url in urls}
    assert max(max(image.size) for image in images.values()) <= 4096
    for card in cards:
        number, (key, slot) = int(card["Nickname"][5:]), divmod(card["CardID"], 100)
        sheet = top["CustomDeck"][str(key)]
        assert card["CustomDeck"] == {str(key): sheet}
        assert sheet["BackIsHidden"]
        assert sheet["UniqueBack"] == (backs > 1)
        grid = sheet["NumWidth"], sheet["NumHeight"]
        assert corners(cell(images[sheet["FaceURL"]], *grid, slot)) == {color(number)}
        back = images[sheet["BackURL"]]
        back = cell(back, *grid, slot) if sheet["UniqueBack"] else back
        assert corners(back) == {color(number % backs)[::-1]}


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.integers(1, 300), st.floats(30, 400), st.floats(30, 400), st.sampled_from([None, 72, 300])
)
def test_sheets_keep_within_the_limits(count, width, height, dpi):
    size = Size(width, height)
    back = Face(size, ())
    pieces = [Piece("", Face(size, ()), back) for _ in range(count)]
    sheets = arrange_grids(pieces, dpi, 2)
    assert [face for sheet in sheets for face in sheet.fronts.faces] == [p.front for p in pieces]
    for plate in (sheet.fronts for sheet in sheets):
        (columns, down), (wide, tall) = plate.grid, plate.cell
        assert 2 <= columns <= 10
        assert 2 <= down <= 7
        assert columns * down >= len(plate.faces)
        assert max(columns * wide, down * tall) <= 4096
        assert dpi is None or wide == round(width * dpi / 72)


def test_a_deck_keeps_its_sections_apart(game):
    ruleset = "decks: {usual: {sections: {main: {size: 3}, side: {size: 1}}}}"
    deck = {"templates/g/decks/rush.txt": "3 Card 1\n\nSide:\n1 Card 2\n"}
    root = game(rows(4), ruleset, files=deck)
    flags = "--deck", "rush", "--dpi", 20, "--base-url", "https://example.com/c"
    main, side = exported(root, *flags, name="test-rush")
    assert [card["Nickname"] for card in main["ContainedObjects"]] == ["Card 1"] * 3
    assert (side["Name"], side["Nickname"]) == ("Card", "Card 2")
    assert side["Transform"]["posX"] - main["Transform"]["posX"] >= 3
    (sheet,) = main["CustomDeck"].values()
    for url in sheet["FaceURL"], sheet["BackURL"]:
        assert (root / "output/g/tts" / url.removeprefix("https://example.com/c/")).is_file()


def test_a_changed_card_gets_a_new_address_and_text_stays_text(game):
    (before,) = exported(game([["[b]Imp", 1, "red", "**blue**"]], ""), "--dpi", 20)
    (after,) = exported(
        game([["[b]Imp", 1, "lime", "**blue**"]], "size: poker landscape"), "--dpi", 20
    )
    assert before["Nickname"] == "(b)Imp"
    assert "Behind: blue" in before["Description"].splitlines()
    old, new = (next(iter(card["CustomDeck"].values()))["FaceURL"] for card in (before, after))
    assert (local(old).exists(), local(new).exists()) == (False, True)
    assert (before["SidewaysCard"], after["SidewaysCard"]) == (False, True)


def test_screentop_states_its_grids(game, picture):
    root = game(rows(11, 2))
    result = pnp("-C", root, "export", "g", "--to", "screentop", "--dpi", 20)
    folder = root / "output/g/screentop"
    (sheet,) = json.loads((folder / "manifest.json").read_bytes())["sheets"]
    grid = sheet["columns"], sheet["rows"]
    assert "{}x{}".format(*grid) in sheet["fronts"]
    assert f"{grid[0]} columns" in result.stdout
    assert len(sheet["cards"]) == 11
    for number, card in enumerate(sheet["cards"]):
        front, back = (
            cell(picture(folder / sheet[s]), *grid, card["index"] - 1) for s in ("fronts", "backs")
        )
        assert (corners(front), corners(back)) == ({color(number)}, {color(number % 2)[::-1]})
