import pytest
from PIL import Image, ImageDraw, ImageOps

from pnp.files.lookup import Files
from pnp.paint.ink_saver import save_ink
from pnp.paint.raster import rasterize
from pnp.project.game import open_game
from pnp.sources.picture_folder import PictureFolder
from pnp.units import MM
from tests import readback
from tests.projects import pnp, project

RED, BLUE = (200, 0, 0), (0, 0, 200)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deck").mkdir()
    return tmp_path / "deck"


def card(color=RED, size=(500, 700)):
    return Image.new("RGB", size, color)


def opened(folder, **reading):
    return open_game(PictureFolder(Files(folder), "deck", reading))


def codes(game):
    return [finding.code for finding in game.cards.findings]


def drawn(game, side="front"):
    """The first card with 3 mm of bleed, at ten pixels to the mm."""
    return next(rasterize([getattr(game.faces.cards()[0], side)], 254, 3 * MM))


def near(image, color):
    pairs = zip(image.getextrema(), color, strict=True)
    return all(part - 12 <= low and high <= part + 12 for (low, high), part in pairs)


def test_names_give_the_order_the_quantities_and_the_backs(folder):
    names = (
        "card10.png",
        "card2.PNG",
        "3x Imp.png",
        "imp-back.jpg",
        "Elf x2.png",
        "Elf[back].png",
        "Back.png",
        "Orc[face,4].png",
        "Box3.png",
        "scan 500x700.png",
        "0x Old.png",
        "fall-back.png",
    )
    for name in names:
        card().save(folder / name)
    for name in "rules.pdf", ".DS_Store", "Thumbs.db":
        (folder / name).write_bytes(b"")
    data = pnp("list", "deck", "--json").data
    assert [(c["name"], c["count"], c["fields"]["back"]) for c in data["cards"]] == [
        ("Box3", 1, "Back.png"),
        ("card2", 1, "Back.png"),
        ("card10", 1, "Back.png"),
        ("Elf", 2, "Elf[back].png"),
        ("fall-back", 1, "Back.png"),
        ("Imp", 3, "imp-back.jpg"),
        ("Orc", 4, "Back.png"),
        ("scan 500x700", 1, "Back.png"),
    ]
    assert [finding["code"] for finding in data["findings"]] == ["lone-back", "passed-over"]
    assert data["findings"][1]["message"].endswith(": rules.pdf")


@pytest.mark.parametrize("corner", [None, (0, 0, 0, 0), "white"])
def test_bleed_extends_the_edges_even_past_rounded_corners(folder, corner):
    image = Image.new("RGBA", (750, 1050), corner or RED)
    ImageDraw.Draw(image).rounded_rectangle((0, 0, 749, 1049), 38, RED)
    image.save(folder / "a.png")
    assert near(drawn(opened(folder)), RED)


@pytest.mark.parametrize(
    ("trim", "bleed", "reading", "told"),
    [
        ((750, 1050), 36, {}, ["picture-bleed"]),
        ((635, 889), 30, {}, ["picture-bleed"]),
        ((635, 889), 10, {"picture_bleed": "1"}, []),
    ],
)
def test_bleed_that_is_there_is_kept(folder, trim, bleed, reading, told):
    ImageOps.expand(card(RED, trim), bleed, BLUE).save(folder / "a.png")
    game = opened(folder, **reading)
    image = drawn(game)
    assert codes(game) == told
    assert near(image.crop((33, 33, 662, 916)), RED)
    assert near(image.crop((0, 0, 27, 949)), BLUE)


def test_a_wrong_shape_is_shown_whole_and_a_coarse_picture_is_named(folder):
    image = card(RED, (275, 475))
    image.paste(BLUE, (0, 0, 275, 8))
    image.save(folder / "a.png")
    game = opened(folder)
    assert codes(game) == ["wrong-shape", "low-resolution"]
    assert "--size tarot" in game.cards.findings[0].message
    assert near(drawn(game).crop((200, 32, 400, 40)), BLUE)


def test_landscape_pictures_are_turned_so_that_their_tops_meet(folder):
    image = card(RED, (700, 500))
    image.paste(BLUE, (0, 0, 700, 100))
    for name in "a.png", "back.png":
        image.save(folder / name)
    game = opened(folder)
    assert codes(game) == ["picture-turned"]
    assert near(drawn(game).crop((0, 0, 100, 949)), BLUE)
    assert near(drawn(game, "back").crop((600, 0, 695, 949)), BLUE)


def test_every_command_takes_the_folder(folder):
    card().save(folder / "10x a.jpg")
    card(BLUE).save(folder / "back.png")
    assert pnp("sheets", "deck", "--layout", "single", "--bleed", 5).exit_code == 0
    pdf = (folder.parent / "output/deck/sheets.pdf").read_bytes()
    assert len(readback.sizes(pdf)) == 20
    assert near(readback.pixels(pdf, 1).crop((1, 1, 200, 270)), BLUE)
    for command in "box deck --size euro-poker", "export deck --to tgc", "export deck --to kit":
        assert pnp(*command.split()).exit_code == 0
    assert len(list(folder.iterdir())) == 2


def test_a_png_export_prints_as_it_was(folder):
    rows = [["Name", "Qty"], ["Zed x2", 3], ["Abe", 1]]
    root = project(
        folder.parent, rows, "layers: [{kind: frame, box: full, fill: red}]", "size: tarot"
    )
    assert pnp("-C", root, "export", "g", "--to", "png", "--bleed", 2, "-o", folder).exit_code == 0
    game = opened(folder)
    assert [(c.name, c.count) for c in game.cards.cards] == [("Zed x2", 3), ("Abe", 1)]
    face = game.faces.cards()[0].front
    assert (str(face.size), codes(game), game.title) == ("69.85 x 120.65 mm", [], "Test")
    assert face.items[-1].box.x == pytest.approx(-2 * MM, abs=0.01)


def test_the_ink_saver_keeps_the_words_in_a_picture(folder):
    image = card((10, 10, 40), (750, 1050))
    ImageDraw.Draw(image).text((100, 500), "Draw two cards", "white", font_size=40)
    image.save(folder / "a.png")
    light = next(rasterize([save_ink(opened(folder).faces.cards()[0].front)], 300)).convert("L")
    assert light.crop((100, 500, 400, 550)).getextrema()[0] < 90
    assert light.crop((20, 20, 730, 480)).getextrema()[0] > 240


def test_bad_input_is_explained(folder):
    assert "no cards here" in pnp("list", "deck").stderr
    (folder / "a.png").write_bytes(b"not a picture")
    card().save(folder / "b x99999.png")
    result = pnp("sheets", "deck", "--json")
    assert [(f["code"], f["file"]) for f in result.data["findings"]] == [
        ("too-large", "deck/b x99999.png"),
        ("bad-picture", "deck/a.png"),
    ]
    assert "--sheet is for a spreadsheet" in pnp("list", "deck", "--sheet", "A").stderr
    assert "--picture-bleed: a bleed is" in pnp("list", "deck", "--picture-bleed", "-2").stderr
