"""What layers look like on the printed sheet."""

import io

import pypdf
import pytest
from PIL import Image

from pnp.assets.pictures import render_picture
from pnp.project.workspace import Workspace
from tests import readback
from tests.projects import pnp, project

DPI = 127  # five pixels to the mm
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">{}</svg>'
GROUND = "{kind: frame, box: full, fill: blue}"


def encoded(image, kind, **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def halves(size=(200, 100), mode="RGB", right="lime"):
    image = Image.new(mode, size, "red")
    image.paste(right, (size[0] // 2, 0, *size))
    return image


class Sheet:
    def __init__(self, pdf):
        self.pdf = pdf
        self.image = readback.pixels(pdf, dpi=DPI).convert("RGB")
        self.origin = [(paper - 3 * card) / 2 for paper, card in ((210, 63.5), (297, 88.9))]

    def at(self, x, y):
        """The colour so many mm into the first card."""
        return self.image.getpixel((int((self.origin[0] + x) * 5), int((self.origin[1] + y) * 5)))

    @property
    def images(self):
        reader = pypdf.PdfReader(io.BytesIO(self.pdf))
        objects = (reader.get_object(n) for n in range(1, reader.trailer["/Size"]))
        return [o for o in objects if isinstance(o, dict) and o.get("/Subtype") == "/Image"]


@pytest.fixture
def sheet(tmp_path):
    def make(*layers, files=None, rows=(("Name", "Qty"), ("A", 9))):
        project(tmp_path, list(rows), f"layers: [{', '.join(layers)}]", files=files)
        result = pnp("-C", tmp_path, "sheets", "g", "-o", tmp_path / "x.pdf")
        assert result.exit_code == 0, result.output
        return Sheet((tmp_path / "x.pdf").read_bytes())

    return make


def near(*color):
    return pytest.approx(color, abs=14)


@pytest.mark.parametrize(
    ("layer", "file"),
    [
        ('frame, fill: "#ff000080"', None),
        ("rectangle, fill: red, opacity: 0.5", None),
        ('frame, fill: ["#ff000080", "#fe000080"]', None),
        ("image, src: a", encoded(Image.new("RGBA", (9, 9), "#ff000080"), "PNG")),
        ("image, src: a", encoded(Image.new("RGBA", (9, 9), "#ff000080"), "WEBP", lossless=True)),
        ("image, src: a, opacity: 0.5", encoded(Image.new("RGB", (9, 9), "red"), "JPEG")),
        (
            "image, src: a",
            SVG.format('<rect width="40" height="40" fill="red" fill-opacity=".5"/>'),
        ),
        (
            "image, src: a",
            SVG.format('<g opacity=".5" fill="red"><circle r="99"/><circle r="98"/></g>'),
        ),
        (
            "icon, src: a, opacity: 0.5",
            SVG.format('<g fill="red"><circle r="99"/><circle r="98"/></g>'),
        ),
        ('icon, src: a, color: "#ff000080"', SVG.format('<circle r="99"/>')),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_transparency_survives(sheet, layer, file):
    printed = sheet(
        GROUND, f"{{kind: {layer}, box: [10, 10, 40, 40]}}", files=file and {"art/a": file}
    )
    assert printed.at(30, 30) == near(128, 0, 127)


@pytest.mark.parametrize(
    "layer",
    [
        "frame, fill: {colors: [red, lime], angle: 0}",
        "rectangle, fill: {colors: [red, lime], angle: 0}",
        "icon, src: solid, color: {colors: [red, lime], angle: 0}",
        "image, src: ramp.svg",
    ],
)
def test_gradients_survive(sheet, layer):
    ramp = (
        '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="lime"/>'
        '</linearGradient><rect width="40" height="40" fill="url(#g)"/>'
    )
    files = {
        "art/ramp.svg": SVG.format(ramp),
        "art/solid.svg": SVG.format('<path d="M0 0H40V40H0z"/>'),
    }
    printed = sheet(f"{{kind: {layer}, box: [10, 10, 40, 40]}}", files=files)
    assert [printed.at(x, 30) for x in (11, 30, 49)] == [
        near(249, 6, 0),
        near(128, 128, 0),
        near(6, 249, 0),
    ]


def test_a_flat_svg_stays_vector_and_matches_its_converted_page(sheet, tmp_path):
    shapes = (
        '<g transform="translate(4 2) rotate(10)" fill="#c00"><rect width="12" height="9" rx="2"/>'
        '<path d="M0 14h14v14H0zM3 17h8v8H3z" fill-rule="evenodd"/></g>'
        '<circle cx="29" cy="9" r="6" fill="none" stroke="teal" stroke-width="3"/>'
        '<path d="M22 22a6 6 0 1 0 9 2q4 4 6 12" fill="gold" stroke="#000" stroke-linecap="round"/>'
        '<polygon points="2,39 8,33 14,39"/><polyline points="16,39 19,34 22,39" fill="blue"/>'
    )
    printed = sheet(
        "{kind: image, box: [10, 10, 40, 40], src: a}", files={"art/a.svg": SVG.format(shapes)}
    )
    assert printed.images == []
    wanted = Image.new("RGBA", (200, 200), "white")
    wanted.alpha_composite(
        render_picture(Workspace(tmp_path).game("g").resources.art.picture("a"), (200, 200))
    )
    spots = [(x, y) for x in range(2, 200, 4) for y in range(2, 200, 4)]
    wrong = [
        (x, y)
        for x, y in spots
        if printed.at(10.1 + x / 5, 10.1 + y / 5)
        != pytest.approx(wanted.getpixel((x, y))[:3], abs=150)
    ]
    assert len(wrong) < 8


@pytest.mark.parametrize(
    ("settings", "colors"),
    [
        ("fit: cover", ["red", "red", "lime"]),
        ("focus: right", ["lime", "lime", "lime"]),
        ("fit: contain", ["blue", "red", "lime"]),
    ],
)
def test_fit_and_focus(sheet, settings, colors):
    layer = f"{{kind: image, box: [10, 10, 40, 40], src: A, {settings}}}"
    printed = sheet(GROUND, layer, files={"art/a.png": encoded(halves(), "PNG")})
    wanted = [near(*Image.new("RGB", (1, 1), color).getpixel((0, 0))) for color in colors]
    assert [printed.at(*spot) for spot in ((12, 12), (12, 30), (48, 30))] == wanted
    assert printed.at(8, 30) == near(0, 0, 255)


def test_a_photograph_is_turned_as_its_exif_says(sheet):
    exif = Image.Exif()
    exif[0x0112] = 6
    files = {"art/a.jpg": encoded(halves(), "JPEG", exif=exif)}
    printed = sheet("{kind: image, box: [10, 10, 20, 40], src: a.jpg}", files=files)
    assert [printed.at(12, 12), printed.at(12, 48)] == [near(255, 0, 0), near(0, 255, 0)]


@pytest.mark.parametrize("mode", ["L", "P", "I;16"])
def test_other_kinds_of_pixel(sheet, mode):
    grey = Image.new("RGB", (16, 16), (100, 100, 100))
    image = Image.new(mode, (16, 16), 25700) if mode == "I;16" else grey.convert(mode, dither=0)
    files = {"art/a": encoded(image, "JPEG" if mode == "L" else "PNG")}
    assert sheet("{kind: image, box: trim, src: a}", files=files).at(30, 30) == near(100, 100, 100)


def test_a_jpeg_goes_in_once_and_unchanged_unless_it_is_huge(sheet):
    small, huge = encoded(halves((600, 300)), "JPEG"), encoded(halves((3000, 1500)), "JPEG")
    rows = [("Name", "Art", "Qty"), ("A", "s.jpg", 3), ("B", "copy.jpg", 2), ("C", "h.jpg", 1)]
    layers = (
        '{kind: image, box: [0, 0, 2in, 1in], src: "{{ art }}"}',
        '{kind: text, box: trim, text: "{{ name }}"}',
    )
    printed = sheet(
        *layers, rows=rows, files={"art/s.jpg": small, "art/copy.jpg": small, "art/h.jpg": huge}
    )
    assert printed.pdf.count(small) == 1
    assert [image["/Width"] for image in printed.images] == [600, 600]


def test_frame_effects(sheet):
    printed = sheet(
        "{kind: frame, box: [5, 5, 20, 20], fill: gray, bevel: 2}",
        "{kind: frame, box: [35, 5, 20, 20], fill: white, shadow: {color: black, offset: [0, 3]}}",
        "{kind: frame, box: [5, 35, 20, 20], fill: white, radius: 8, border: red, border_width: 2}",
        "{kind: frame, box: [35, 35, 20, 20], fill: blue, mask: mask.png}",
        "{kind: frame, box: [5, 60, 20, 20], fill: gray, texture: {src: stone, strength: 0.6}}",
        "{kind: frame, box: [35, 60, 20, 20], src: half, border: [blue, navy], border_width: 2}",
        files={
            "art/mask.png": encoded(halves(mode="RGBA", right=(0, 0, 0, 0)), "PNG"),
            "art/half.png": encoded(halves(), "PNG"),
        },
    )
    assert printed.at(15, 5.4)[0] > printed.at(15, 15)[0] + 20 > printed.at(15, 24.6)[0] + 40
    assert [printed.at(45, 26.5), printed.at(45, 15)] == [near(0, 0, 0), near(255, 255, 255)]
    assert [printed.at(15, 36), printed.at(15, 38), printed.at(5.6, 35.6)] == [
        near(255, 0, 0),
        *[near(255, 255, 255)] * 2,
    ]
    assert [printed.at(39, 45), printed.at(51, 45)] == [near(0, 0, 255), near(255, 255, 255)]
    assert len({printed.at(x, 70) for x in range(7, 23)}) > 8
    assert [printed.at(40, 70), printed.at(50, 70), printed.at(45, 60.8)] == [
        near(255, 0, 0),
        near(0, 255, 0),
        near(0, 0, 250),
    ]


def test_equal_frames_are_painted_once_and_equal_cards_are_one_form(sheet):
    rows = [("Name", "Qty"), ("A", 4), ("B", 5)]
    frames = (f"{{kind: frame, box: [{x}, 5, 9, 9], fill: [red, blue]}}" for x in (5, 20))
    printed = sheet(*frames, '{kind: text, box: [5, 30, 9, 9], text: "{{ name }}"}', rows=rows)
    assert len(printed.images) == 1
    assert printed.pdf.count(b"/BBox [-9 -9 189 261]") == 2
