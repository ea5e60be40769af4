"""Draw the manual's pictures with pnp itself: `python docs/make_pictures.py`."""

import re
import shutil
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
from pnp.scaffold.ready_designs import ready_designs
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
EXAMPLE_CARDS = """\
Name,Cost,Text,Flavour
Moor Wolf,{fire}{fire},"When the moon is up, this Unit attacks twice, and each other wolf that you \
control may move one space before it does.","It was here long before the road, and the \
shepherds say that it will be here when the road is gone."
Spark,{fire},Deal 1 damage.,
Open Field,,,
"""
EXAMPLE_RULESET = """\
cards: cards.csv
front: card.yaml
fields: {name: text, cost: cost, text: text, flavour: text}
"""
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


def draw_layout_examples(folder: Path) -> None:
    """Draw each example in layouts.md, as the picture that follows it."""
    home = folder / "templates" / "examples"
    home.mkdir(parents=True)
    shutil.copy(PICTURES / "drawn-frame.svg", home)
    (folder / "cards.csv").write_text(EXAMPLE_CARDS, encoding="utf-8")

    def draw(template: str, size: str = "poker") -> list[Image.Image]:
        (home / "card.yaml").write_text(template, encoding="utf-8")
        (home / "ruleset.yaml").write_text(f"{EXAMPLE_RULESET}size: {size}", encoding="utf-8")
        pieces = lay_out_set(Workspace(folder).game("examples"))
        return list(rasterize([piece.front for piece in pieces], 100))

    page = (ROOT / "docs" / "layouts.md").read_text(encoding="utf-8")
    for template, name in re.findall(r"```yaml\n(.*?)```\s+!\[.*?\]\(pictures/(.*?)\)", page, re.S):
        cards = draw(template)[: 3 if "stacks" in name else 1]
        if "sizes" in name:
            cards = [draw(template, size)[0] for size in ("mini", "poker", "tarot", "square")]
        elif "drawing" in name:
            cards.insert(0, draw("layers: [{kind: image, box: trim, src: drawn-frame.svg}]")[0])
        save(name, arrange_images([cards], 10))


def draw_designs(folder: Path) -> None:
    for name in ready_designs():
        new_project(folder / name / "my-game", design=name)
        game = Workspace(folder / name / "my-game").game("my-game")
        pieces = lay_out_set(game)
        faces = [*(pieces[at].front for at in (0, 3, 4)), pieces[0].back]
        faces.append(typeset_rulebook(game).faces[1])
        images = [next(rasterize([face], 400 * 72 / face.size.height)) for face in faces]
        save(f"design-{name}.jpg", arrange_images([images], 12))


def draw_whole_box() -> None:
    """Draw Lantern Isles: its cover, its board, and a card of each pile with its back."""
    game, expansion = map(Workspace(ROOT).game, ("lantern-isles", "lantern-isles-storms"))
    pieces = {piece.name: piece for each in (game, expansion) for piece in lay_out_set(each)}
    (board,) = game.faces.components()["board"]
    large = typeset_rulebook(game).faces[0], board.front
    cards = [pieces[name] for name in ("Homeward Wind", "Dolphin Pilots", "Thunderhead")]
    rows = [
        [next(rasterize([face], 740 * 72 / face.size.height)) for face in large],
        list(rasterize([face for card in cards for face in (card.front, card.back)], 98)),
    ]
    save("lantern-isles.jpg", arrange_images(rows, 10))


def draw_translations() -> None:
    rows = []
    for language in None, "de":
        pieces = Workspace(ROOT, language=language).game("not-enough-mana").faces.cards()
        rows += rasterize([pieces[at].front for at in (1, 14, 43)], 95)
    save("translations.jpg", arrange_images([rows[:3], rows[3:]], 10))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        draw_layout_examples(Path(folder, "examples"))
        draw_designs(Path(folder))
    draw_whole_box()
    draw_translations()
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
