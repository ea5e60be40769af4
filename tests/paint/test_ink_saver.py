import io

import pytest
from PIL import Image, ImageDraw, ImageStat

from pnp.paint.ink_saver import save_ink
from pnp.paint.raster import rasterize, render_faces_pdf
from pnp.project.workspace import Workspace
from tests import readback
from tests.projects import GAMES, ROOT, project

CARD = """
layers:
  - {kind: frame, box: full, fill: [navy, black], texture: linen}
  - {kind: image, box: [5, 15, 53, 30], src: art.png}
  - {kind: frame, box: [5, 50, 53, 20], fill: "#401010"}
  - {kind: text, box: [5, 4, 40, 8], text: "{{ name }}", size: 18, bold: true, color: white}
  - {kind: icon, box: [48, 4, 8, 8], src: "mdi:heart", color: white}
  - {kind: icon, box: [20, 75, 8, 8], src: moon.png}
  - {kind: text, box: [8, 55, 20, 10], text: "{mdi:heart}", size: 20, color: yellow}
"""


def ink(image):
    return 1 - sum(ImageStat.Stat(image).mean) / 3 / 255


def png(image):
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


def test_a_dark_card_keeps_its_words_icons_and_outlines(tmp_path):
    moon = Image.new("RGBA", (90, 90))
    ImageDraw.Draw(moon).ellipse((9, 9, 80, 80), "white")
    files = {"art/art.png": png(Image.new("RGB", (60, 40), "green")), "art/moon.png": png(moon)}
    root = project(tmp_path, [["Name"], ["Night"]], CARD, files=files)
    face = Workspace(root).game("g").faces.cards()[0].front
    dark, light = rasterize([face, save_ink(face)], 254)  # ten pixels to the mm

    def darkest(*box):
        return light.crop(box).convert("L").getextrema()[0]

    assert ink(light) < 0.1 * ink(dark)
    assert readback.texts(render_faces_pdf([save_ink(face)], 72)) == ["Night"]
    for marked in (50, 40, 300, 120), (480, 40, 560, 120), (80, 550, 200, 650):
        assert darkest(*marked) < 110
    for line in (200, 750, 280, 830), (300, 495, 320, 505), (0, 400, 3, 420):
        assert darkest(*line) < 200
    assert darkest(300, 520, 560, 680) == darkest(350, 730, 600, 850) == 255
    assert 200 < darkest(100, 200, 500, 400) < 250


@pytest.mark.parametrize("name", GAMES)
def test_a_bundled_game_takes_under_two_fifths_of_the_ink(name):
    game = Workspace(ROOT).game(name)
    face = game.faces.card(game.cards.cards[0]).front
    full, light = rasterize([face, save_ink(face)], 72)
    assert ink(light) < 0.4 * ink(full)


def test_a_picture_on_a_layer_called_bleed_is_kept(tmp_path):
    card = "layers: [{kind: image, name: bleed, box: [5, 15, 53, 30], src: art.png}]"
    files = {"art/art.png": png(Image.new("RGB", (60, 40), "green"))}
    root = project(tmp_path, [["Name"], ["Night"]], card, files=files)
    face = Workspace(root).game("g").faces.cards()[0].front
    (light,) = rasterize([save_ink(face)], 254)
    assert light.crop((100, 200, 500, 400)).convert("L").getextrema()[0] < 255
