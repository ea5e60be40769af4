import io
import shutil
import subprocess

import pdfplumber
import pypdf
import pytest
from PIL import Image, ImageOps

from pnp.colors import WHITE, Color
from pnp.faces import Face, Item
from pnp.files.lookup import Files
from pnp.geometry import Box
from pnp.paint.document import Document, Page
from pnp.paint.pdf import render_pdf
from pnp.text.fit import fit_text
from pnp.text.library import FontLibrary
from pnp.units import Size
from tests import readback
from tests.text.sample_fonts import LIBRARY, make_font, needs, paragraph, write_fonts

RED = Color(1, 0, 0)


def render_text(*texts, library=LIBRARY, opacity=1, **look):
    block = fit_text([paragraph(text, **look) for text in texts], 200, 130, library)
    face = Face(Size(220, 150), (Item(block, Box(10, 10, 200, 130), opacity=opacity),))
    return render_pdf(Document("Test", (Page(face),)))


def poppler(program, pdf, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} isn't installed")
    result = subprocess.run([program, *arguments], input=pdf, capture_output=True, check=True)
    assert result.stderr == b""
    return result.stdout


def extract_text(reader, pdf):
    if reader == "pdfium":
        return readback.texts(pdf)[0]
    if reader == "pypdf":
        return pypdf.PdfReader(io.BytesIO(pdf), strict=True).pages[0].extract_text()
    if reader == "pdfplumber":
        with pdfplumber.open(io.BytesIO(pdf)) as document:
            return document.pages[0].extract_text()
    text = poppler("pdftotext", pdf, "-enc", "UTF-8", "-", "-").decode("utf-8")
    return text.replace("\u202b", "").replace("\u202c", "")


def rasterize_with(renderer, pdf):
    if renderer == "pdfium":
        return readback.pixels(pdf)
    return Image.open(io.BytesIO(poppler("pdftoppm", pdf, "-r", "72", "-png", "-"))).convert("RGB")


def ink_bounds(image):
    return ImageOps.invert(image.convert("L")).point(lambda level: 255 * (level > 127)).getbbox()


readers = pytest.mark.parametrize("reader", ["pdfium", "pypdf", "pdfplumber", "poppler"])
renderers = pytest.mark.parametrize("renderer", ["pdfium", "poppler"])


@readers
@pytest.mark.parametrize(
    ("text", "look"),
    [
        ("The office staff (AVATAR) \\ To flee", {"fonts": ("Crimson Text",)}),
        ("Zażółć gęślą, Съешь ещё, q\u0323\u0301 → ★", {}),
        ("WIDELY SPACED", {"tracking": 0.3}),
        ("Outlined once", {"outline": RED, "outline_width": 1}),
        ("किसी खिलाड़ी को क्षत्रिय कार्ड", {}),
    ],
)
def test_text_is_extracted_as_typed(reader, text, look):
    assert extract_text(reader, render_text(text, **look)).strip() == text


@readers
@pytest.mark.parametrize("text", ["لا تسحب بطاقات السلام", "שלוף קלפים מהחפיסה"])
def test_right_to_left_text_is_extracted(reader, text):
    expected = text[::-1] if reader == "pdfplumber" else text  # it reads every page left to right
    assert extract_text(reader, render_text(text)).strip() == expected


@readers
def test_justified_japanese_is_extracted_without_spaces(reader):
    needs("Noto Sans CJK JP")
    text = "カードを二枚引いて相手にダメージを与える。" * 2
    assert (
        "".join(extract_text(reader, render_text(text, size=13, align="justify")).splitlines())
        == text
    )


def test_justified_words_end_at_the_margin():
    words = readback.words(render_text("AVATAR To **office** way " * 6, align="justify"))[0]
    first = [word for word in words if abs(word.box.y - words[0].box.y) < 2]
    assert (first[0].box.x, first[-1].box.right) == pytest.approx((10, 210), abs=0.1)


@renderers
@pytest.mark.parametrize(
    ("kind", "text", "thickness"),
    [
        *((kind, "H", 10) for kind in ("ttf", "otf", "woff2", "variable")),
        ("variable", "**H**", 17.5),
        ("ttf", "**H**", 13.4),
        ("otf", "*H*", 24),
    ],
)
def test_each_format_draws_its_own_outline(tmp_path, renderer, kind, text, thickness):
    write_fonts(tmp_path, {"art/bars.ttf": make_font(kind=kind)})
    pdf = render_text(text, library=FontLibrary(Files(tmp_path)), fonts=("Bars",), size=100)
    left, top, right, bottom = ink_bounds(rasterize_with(renderer, pdf))
    assert (left, right - left) == pytest.approx((20, thickness), abs=1.5)
    assert (top, bottom) == pytest.approx((35, 105), abs=1.5)


def test_fonts_are_embedded_as_small_subsets():
    pdf = render_text("Plain **bold** *italic* कि")
    rows = poppler("pdffonts", pdf, "-").decode("ascii").splitlines()[2:]
    assert [row.split()[-5:-2] for row in rows] == [["yes"] * 3] * 4
    assert len(pdf) < 20_000


@renderers
@pytest.mark.parametrize(("opacity", "edge"), [(1, (255, 0, 0)), (0.5, (255, 128, 128))])
def test_the_outline_lies_behind_the_fill(tmp_path, renderer, opacity, edge):
    write_fonts(tmp_path, {"art/bars.ttf": make_font()})
    look = {"color": WHITE, "outline": RED.fade(opacity), "outline_width": 4, "size": 100}
    image = rasterize_with(
        renderer, render_text("H", library=FontLibrary(Files(tmp_path)), fonts=("Bars",), **look)
    )
    outside, rim, inside = (image.getpixel((x, 70)) for x in (14, 17, 22))
    assert outside == inside == (255, 255, 255)
    assert rim == pytest.approx(edge, abs=2)


def test_colour_and_opacity():
    image = readback.pixels(render_text("I", size=100, weight=900, color=RED, opacity=0.5))
    assert image.getpixel((26, 70)) == pytest.approx((255, 128, 128), abs=2)


@renderers
def test_a_missing_character_prints_as_a_box(renderer):
    assert ink_bounds(rasterize_with(renderer, render_text("\ue000", size=60)))


def test_text_that_draws_nothing_still_makes_a_sound_file():
    assert (
        ink_bounds(
            rasterize_with(
                "poppler", render_text("\u200b", "\u00a0", outline=RED.fade(0.5), outline_width=1)
            )
        )
        is None
    )


def test_a_font_that_runs_out_of_codes_goes_on_under_another_name(monkeypatch):
    monkeypatch.setattr("pnp.paint.text._MAX_CODES", 3)
    pdf = render_text("abcde", "fghij", "abc")
    assert extract_text("pdfium", pdf).split() == ["abcde", "fghij", "abc"]
    assert pdf.count(b"/Type0") == 3


def test_the_same_text_gives_the_same_bytes_whatever_came_before(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path / "one"))
    text = "Office **hours** कि שָׁלוֹם"
    cold, warm = render_text(text, library=FontLibrary(None)), render_text(text)
    monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path / "two"))
    assert cold == warm == render_text(text)
