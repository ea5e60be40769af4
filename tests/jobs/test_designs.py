import io

import pytest
from PIL import Image

from tests import readback
from tests.projects import pnp, write

DESIGNS = [design["name"] for design in pnp("designs", "--json").data["designs"]]
SHEET = """
Title,Copies,Faction,Price,ATK,Theme,Set *,Rules,Lore,Image
Pike,2,North,3,41,Winter,Base,Hold the line.,Mind the points.,pics/pike.png
Bare,1,,,,,,,,
"""


def printed_text(root):
    assert pnp("-C", root, "sheets", root.name, "-o", root / "s.pdf").exit_code == 0
    return " ".join(" ".join(readback.texts((root / "s.pdf").read_bytes())).lower().split())


def test_there_are_eight():
    assert len(DESIGNS) >= 8


@pytest.mark.parametrize("size", ["poker", "mini", "tarot", "square"])
@pytest.mark.parametrize("design", DESIGNS)
def test_a_design_passes_the_strict_proof(tmp_path, design, size):
    assert pnp("new", tmp_path / "game", "--design", design, "--size", size).exit_code == 0
    result = pnp("-C", tmp_path / "game", "proof", "game", "--strict")
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("design", DESIGNS)
def test_every_column_is_printed_or_reported(tmp_path, design):
    write(tmp_path, {"mine.csv": SHEET})
    result = pnp("new", tmp_path / "game", "--design", design, "--from", tmp_path / "mine.csv")
    for line in "Title: the title", "Price: the number in the badge", "the column Image isn't":
        assert line in " ".join(result.output.split())
    text = printed_text(tmp_path / "game").replace(" ", "")
    for value in "pike", "bare", "north", "41", "winter", "set*:", "holdtheline", "mindthepoints":
        assert value in text


def test_pictures_beside_the_sheet_are_copied_and_shown(tmp_path):
    Image.new("RGB", (900, 900), "lime").save(stream := io.BytesIO(), "PNG")
    write(tmp_path, {"mine.csv": SHEET, "pics/pike.png": stream.getvalue()})
    root = tmp_path / "game"
    result = pnp("new", root, "--design", "fantasy", "--from", tmp_path / "mine.csv")
    assert "Image: the picture" in result.output
    printed_text(root)
    colors = readback.pixels((root / "s.pdf").read_bytes()).getcolors(1 << 24)
    assert sum(count for count, (r, g, b) in colors if g > 245 and r + b < 20) > 10_000


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--design", "fantsy"], "did you mean fantasy"),
        (["--design", "euro", "--size", "huge"], "--size"),
        (["--design", "euro", "--from", "manacaster"], "its own design"),
    ],
)
def test_a_mistake_makes_nothing(tmp_path, arguments, words):
    result = pnp("new", tmp_path / "game", *arguments)
    assert (result.exit_code, words in result.output) == (2, True)
    assert not (tmp_path / "game").exists()
