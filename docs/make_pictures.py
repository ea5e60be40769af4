"""Draw the manual's pictures with pnp itself: `python docs/make_pictures.py`."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

from pnp import new_project
from pnp.jobs.selection import lay_out_set
from pnp.layout.compose import compose_face
from pnp.layout.template import build_template
from pnp.paint.document import Document
from pnp.paint.pdf import render_pdf
from pnp.paint.raster import rasterize, rasterize_pages
from pnp.press.options import SheetOptions
from pnp.press.sheets import impose
from pnp.project.books import typeset_rulebook
from pnp.project.workspace import Workspace
from pnp.settings.yaml import read_yaml
from pnp.sources.opening import open_source
from pnp.units import MM, Size

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "docs" / "pictures"
BACKGROUND = "#23262e"
FEATURED_CARDS = {
    "manacaster": "Caldera Dragon",
    "not-enough-mana": "Electric Explosion",
    "heroes-arena": "Brave Knight",
    "conjurers": "Lantern Koi",
    "magic-junior": "Bumble Knight",
}
FRAMES = b"""
styles:
  panel: {kind: frame, fill: "#2e6f8e", radius: 2}
layers:
  - {style: panel, box: [4, 4, 24, 24], fill: [gold, "#b5442e"]}
  - {style: panel, box: [32, 4, 24, 24], fill: "#e9d8ab", texture: {src: parchment, strength: 0.4}}
  - {style: panel, box: [60, 4, 24, 24], fill: "#8b9099", texture: {src: stone, strength: 0.4}}
  - {style: panel, box: [88, 4, 24, 24], bevel: 2, shadow: true}
  - {style: panel, box: [116, 4, 24, 24], sides: 6, border: [gold, "#7a5a10"], border_width: 1.5}
  - {style: panel, box: [144, 4, 24, 24], fill: "#b9803f", texture: {src: wood, strength: 0.4},
     shadow: {inside: true, blur: 3}}
"""


def arrange_images(rows: list[list[Image.Image]], radius: int = 0, gap: int = 24) -> Image.Image:
    """Arrange the pictures in centred rows on a dark background, each with a shadow."""
    widths = [sum(image.width + gap for image in row) + gap for row in rows]
    heights = [max(image.height for image in row) + gap for row in rows]
    canvas = Image.new("RGB", (max(widths), sum(heights) + gap), BACKGROUND)
    for number, row in enumerate(rows):
        x, y = gap + (canvas.width - widths[number]) // 2, gap + sum(heights[:number])
        for image in row:
            mask = Image.new("L", (image.width * 4, image.height * 4))
            ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), radius * 4, fill=255)
            shadow = Image.new("L", canvas.size)
            shadow.paste(mask.reduce(4), (x, y + 4))
            canvas.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(6)))
            canvas.paste(image, (x, y), mask.reduce(4))
            x += image.width + gap
    return canvas


def save(name: str, image: Image.Image) -> None:
    image.save(PICTURES / name, quality=85, optimize=True)


def main() -> None:
    featured_fronts = []
    for name, featured in FEATURED_CARDS.items():
        game = Workspace(ROOT).game(name)
        pieces = game.faces.cards()
        featured_fronts.append(next(piece for piece in pieces if piece.name == featured).front)
        fronts = [piece.front for piece in pieces[1 :: len(pieces) // 5]][:5]
        cards = list(rasterize([*fronts, pieces[0].back], 105))
        pages = list(rasterize(typeset_rulebook(game).faces[:4], 70))
        save(f"{name}.jpg", arrange_images([cards, pages], 10))
    save("cards.jpg", arrange_images([list(rasterize(featured_fronts, 150))], 18, 30))
    frames = compose_face(
        build_template(read_yaml(FRAMES, "")), Size(172 * MM, 32 * MM), {}, game.faces.resources
    )
    save("frames.png", next(rasterize([frames], 130)))
    with tempfile.TemporaryDirectory() as folder:
        new_project(Path(folder, "my-game"))
        game = Workspace(Path(folder, "my-game")).game("my-game")
        pieces = lay_out_set(game)
        sheets = []
        for layout, count in ("duplex", 2), ("gutterfold", 1):
            pages = impose(
                pieces, SheetOptions(layout=layout), game.title, game.fonts
            ).document.pages
            sheets += rasterize_pages(render_pdf(Document("", pages[:count])), 55)
        save("starter.jpg", arrange_images([sheets[:2]]))
        save("layouts.jpg", arrange_images([sheets]))
        playtest = open_source(
            Workspace(), str(Path(folder, "my-game", "cards.xlsx"))
        ).faces.cards()
        save(
            "playtest.png",
            arrange_images([list(rasterize([p.front for p in playtest[:3]], 100))], 10),
        )


if __name__ == "__main__":
    main()
