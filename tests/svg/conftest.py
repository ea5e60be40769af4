import pytest

from pnp.faces import Face, Image, Item
from pnp.files.lookup import Files
from pnp.geometry import Box
from pnp.layout.art_library import ArtLibrary
from pnp.paint.raster import render_faces_pdf
from pnp.units import Size
from tests import readback
from tests.projects import write

HEAD = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


class Drawn:
    """Art on a page of 200 points square, read back from its PDF."""

    def __init__(self, art, tint=None, opacity=1):
        self.art = art
        item = Item(Image(art, tint=tint), Box(0, 0, 200, 200), opacity=opacity)
        self.pdf = render_faces_pdf([Face(Size(200, 200), (item,))], 72)
        self.image = readback.pixels(self.pdf)
        self.codes = [code for code, _ in art.warnings]
        self.messages = " ".join(message for _, message in art.warnings)
        self.has_pixels = b"/Subtype/Image" in self.pdf.replace(b" ", b"")

    def at(self, x, y):
        return self.image.getpixel((x, y))

    @property
    def ink(self):
        """The box round all that isn't white."""
        return self.image.convert("L").point(lambda level: level < 200).getbbox()

    @property
    def text(self):
        return " ".join(readback.texts(self.pdf)[0].split())


@pytest.fixture
def draw(tmp_path):
    def draw(body, root='viewBox="0 0 200 200"', files=None, **painting):
        write(tmp_path, {"art/a.svg": f"<svg {HEAD} {root}>{body}</svg>", **(files or {})})
        return Drawn(ArtLibrary(Files(tmp_path)).art("a.svg"), **painting)

    return draw


def near(*color, within=6):
    return pytest.approx(color, abs=within)
