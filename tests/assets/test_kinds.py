"""Pictures of every kind and colour mode, printed on a card and read back."""

import base64
import io
import os
import random
import struct
import sys
import tracemalloc

import pillow_heif
import pypdf
import pytest
from PIL import Image, ImageChops, ImageCms, ImageFilter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, StreamObject, TextStringObject
from reportlab.pdfgen.canvas import Canvas

from pnp.units import MM
from tests import readback
from tests.projects import pnp, project

TRIM = "{kind: image, box: trim, fit: stretch, src: '{{ art }}'}"
TEAL = pytest.approx((0, 128, 128), abs=4)


def saved(image, kind, **options):
    image.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


class Card:
    def __init__(self, root, files, layer=TRIM, flags=(), art=None):
        rows = [["Name", "Art"], ["a", art or next(iter(files))]]
        project(root, rows, f"layers: [{layer}]", files={f"art/{n}": d for n, d in files.items()})
        result = pnp("-C", root, "sheets", "g", "--layout", "single", "--json", *flags)
        self.findings = [f for f in result.data["findings"] if f["severity"] != "note"]
        self.pdf = (root / "output/g/sheets.pdf").read_bytes() if result.exit_code == 0 else None

    def at(self, x, y):
        """The colour so many mm from the cut's top left."""
        trim = readback.page_boxes(self.pdf, "TrimBox")[0]
        return readback.color_at(
            readback.pixels(self.pdf, dpi=144), (trim.x + x * MM, trim.y + y * MM), 144
        )


def photoshop(planes, depth=8, resources=b"", layers=b""):
    head = b"8BPS" + struct.pack(">H6xHIIHH", 1, len(planes), 8, 8, depth, 3) + bytes(4)
    sections = (struct.pack(">I", len(part)) + part for part in (resources, layers))
    return head + b"".join(sections) + bytes(2) + b"".join(bytes([v]) * 64 for v in planes)


def heic(image):
    pillow_heif.from_pillow(image).save(stream := io.BytesIO(), quality=95)
    return stream.getvalue()


def two_pages():
    canvas = Canvas(stream := io.BytesIO(), (200, 100))
    for color in "red", "teal":
        canvas.setFillColor(color)
        canvas.rect(0, 0, 100, 100, stroke=0, fill=1)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


PLAIN = Image.new("RGB", (64, 64), "teal")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.avif", saved(PLAIN, "AVIF")),
        ("a.psd", photoshop((0, 128, 128))),
        ("a.heic", heic(PLAIN)),
    ],
    ids=["avif", "psd", "heic"],
)
def test_more_kinds_print_and_are_found_without_their_ending(tmp_path, name, data):
    assert Card(tmp_path, {name: data}, art="a").at(30, 30) == TEAL


def test_a_master_copy_does_not_make_a_name_ambiguous(tmp_path):
    files = {"a.png": saved(PLAIN, "PNG"), "a.psd": photoshop((9, 9, 9)), "a.pdf": two_pages()}
    assert Card(tmp_path, files, art="a").at(30, 30) == TEAL


@pytest.mark.parametrize(("count", "color"), [(-1, (127, 0, 128)), (1, (255, 127, 127))])
def test_a_psds_fourth_channel_is_transparency_only_if_it_says_so(tmp_path, count, color):
    data = photoshop((255, 127, 127, 128), layers=struct.pack(">Ih", 2, count))
    card = Card(tmp_path, {"a.psd": data}, f"{{kind: frame, box: full, fill: blue}}, {TRIM}")
    assert card.at(30, 30) == pytest.approx(color[::-1] if count < 0 else color, abs=3)


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.eps", b"%!PS-Adobe-3.0 EPSF-3.0", "kind EPS"),
        ("a.kra", b"PK\x03\x04" + bytes(40), "kind KRA"),
        ("a.png", b"gimp xcf v011" + bytes(40), "kind XCF"),
        ("a.ai", b"%!PS-Adobe-3.0", "Illustrator 8"),
        ("a.psd", photoshop((0, 0, 0), depth=16), "over 8 bits"),
        (
            "a.psd",
            photoshop((0, 0, 0), resources=b"8BIM\x04\x21\0\0\0\0\0\x06" + bytes(6)),
            "Maximize",
        ),
        ("a.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("a.png", saved(PLAIN, "PNG")[:60], "damaged"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_refused_by_its_name(tmp_path, name, data, words):
    (finding,) = Card(tmp_path, {name: data}).findings
    assert finding["code"] == "bad-picture" and words in finding["message"]


def test_heic_without_its_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    assert "pnp-press[heic]" in Card(tmp_path, {"a.heic": heic(PLAIN)}).findings[0]["message"]


@pytest.mark.parametrize("art", ["a.pdf#2", "a.ai#page=2"])
def test_a_page_of_a_pdf_stays_vector(tmp_path, art):
    card = Card(tmp_path, {art.partition("#")[0]: two_pages()}, art=art)
    assert [card.at(10, 40), card.at(50, 40)] == [TEAL, (255, 255, 255)]
    assert not card.findings and b"/Image " not in card.pdf


def test_a_pdf_of_several_pages_asks_which(tmp_path):
    assert [f["code"] for f in Card(tmp_path, {"a.pdf": two_pages()}).findings] == ["several-pages"]
    assert "2 pages" in Card(tmp_path, {"a.pdf": two_pages()}, art="a.pdf#3").findings[0]["message"]


def test_a_pdfs_crop_turn_lock_and_hidden_layers_are_honoured(tmp_path):
    writer = pypdf.PdfWriter()
    page, content = writer.add_blank_page(300, 300), StreamObject()
    names = {"/Type": NameObject("/OCG"), "/Name": TextStringObject("Sketch (old)")}
    layer = writer._add_object(DictionaryObject({NameObject(k): v for k, v in names.items()}))
    content.set_data(b"0 .5 .5 rg 100 100 50 100 re f /OC /L BDC 1 0 0 rg 0 0 300 300 re f EMC")
    page[NameObject("/Contents")] = writer._add_object(content)
    properties = DictionaryObject({NameObject("/L"): layer})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Properties"): properties})
    off = DictionaryObject({NameObject("/OFF"): ArrayObject([layer])})
    layers = {NameObject("/OCGs"): ArrayObject([layer]), NameObject("/D"): off}
    writer.root_object[NameObject("/OCProperties")] = DictionaryObject(layers)
    page.cropbox, page.rotation = pypdf.generic.RectangleObject((100, 100, 200, 200)), 90
    writer.encrypt("", "owner", algorithm="RC4-128")
    writer.write(stream := io.BytesIO())
    card = Card(tmp_path, {"a.pdf": stream.getvalue()})
    assert [card.at(55, 10), card.at(5, 40), card.at(5, 50)] == [TEAL, TEAL, (255, 255, 255)]


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_untagged_cmyk_is_taken_as_swop(tmp_path, kind):
    data = saved(Image.new("CMYK", (8, 8), (200, 39, 255, 0)), kind)
    assert Card(tmp_path, {"a": data}).at(30, 30) == pytest.approx((63, 159, 75), abs=6)


def swapped_profile():
    """sRGB with red and blue exchanged."""
    data = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return data.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")


def linear_grey_profile():
    tags = {
        b"kTRC": b"curv" + bytes(8),
        b"wtpt": b"XYZ " + struct.pack(">4I", 0, 63190, 65536, 54061),
    }
    table = struct.pack(">I4sII4sII", 2, b"kTRC", 156, 12, b"wtpt", 168, 20)
    head = struct.pack(">I4xI", 188, 0x2100000) + b"mntrGRAYXYZ " + bytes(12) + b"acsp"
    return (
        (head + bytes(28) + tags[b"wtpt"][8:]).ljust(128, b"\0") + table + b"".join(tags.values())
    )


@pytest.mark.parametrize("mode", ["P", "RGB", "RGBA", "L", "LA", "I;16"])
def test_a_profile_is_honoured_in_every_mode(tmp_path, mode):
    is_color = mode in ("P", "RGB", "RGBA")
    image = Image.new("RGB", (8, 8), "red" if is_color else (55, 55, 55))
    image = Image.new(mode, (8, 8), 55 * 257) if mode == "I;16" else image.convert(mode)
    data = saved(image, "PNG", icc_profile=swapped_profile() if is_color else linear_grey_profile())
    wanted = (0, 0, 255) if is_color else (128, 128, 128)
    assert Card(tmp_path, {"a.png": data}).at(30, 30) == pytest.approx(wanted, abs=4)


def test_a_tiff_of_fractions_is_grey(tmp_path):
    data = saved(Image.new("F", (8, 8), 0.5), "TIFF")
    assert Card(tmp_path, {"a.tif": data}).at(30, 30) == (128, 128, 128)


def noise(size, mode="RGB"):
    return Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))


def test_a_png_goes_in_as_it_is_and_compact_makes_it_small(tmp_path):
    png = saved(noise((1000, 1400)), "PNG", compress_level=1)
    full = Card(tmp_path, {"a.png": png}).pdf
    assert png[png.index(b"IDAT") + 4 :][:5000] in full and len(full) < len(png) + 20_000
    assert len(Card(tmp_path, {"a.png": png}, flags=["--compact"]).pdf) < len(png) / 40


def test_the_ink_saver_leaves_paper_for_a_photograph_of_cork(tmp_path):
    grain = (
        noise((750, 1050), "L").filter(ImageFilter.GaussianBlur(1.5)).point(lambda v: v * 3 - 256)
    )
    cork = Image.merge("RGB", [grain.point(lambda v, k=k: 40 + v * k) for k in (1, 0.7, 0.4)])
    layers = "{kind: image, box: full, src: a}, {kind: text, box: [5, 5, 50, 9], text: Hi}"
    card = Card(tmp_path, {"a.jpg": saved(cork, "JPEG")}, layers, ["--ink-saver"])
    assert (
        readback.pixels(card.pdf, dpi=150).crop((60, 150, 340, 500)).convert("L").getextrema()[0]
        > 250
    )


FRAME = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
<path fill-rule="evenodd" d="M0 0H63.5V88.9H0zM4 4H59.5V40H4z" fill="teal"/></svg>"""


@pytest.mark.parametrize("kind", ["image", "frame"])
def test_a_frame_at_the_cut_size_stays_put_and_its_edges_run_on(tmp_path, kind):
    art = "{kind: rectangle, box: [2, 2, 60, 40], fill: red}"
    frame = f"{{name: border, kind: {kind}, box: trim, src: f.svg"
    Card(tmp_path, {"f.svg": FRAME}, f"{art}, {frame}}}")
    (finding,) = pnp("-C", tmp_path, "proof", "g", "--json").data["findings"]
    assert finding["code"] == "short-bleed" and "extend_edges: true" in finding["message"]
    assert pnp("-C", tmp_path, "printed", "g").exit_code == 0
    card = Card(
        tmp_path, {"f.svg": FRAME}, f"{art}, {frame}, extend_edges: true}}", ["--bleed", "3"]
    )
    assert [card.at(*spot) for spot in ((-2.5, -2.5), (65, 50), (0, 20), (3.7, 20))] == [TEAL] * 4
    assert card.at(4.3, 20) == (255, 0, 0)
    assert pnp("-C", tmp_path, "proof", "g", "--json").data["findings"] == []
    assert "nothing has changed" in pnp("-C", tmp_path, "diff", "g").stdout


def test_each_page_of_a_pdf_has_its_own_line_art(tmp_path):
    cards = [
        Card(tmp_path, {"a.pdf": two_pages()}, flags=["--ink-saver"], art=f"a.pdf#{page}")
        for page in (1, 2)
    ]
    red, teal = (card.at(10, 40) for card in cards)
    assert red[0] > red[2] and teal[0] < teal[2]


def test_a_tagged_jpeg_inside_an_svg_has_its_profiles_colours(tmp_path):
    jpeg = saved(Image.new("RGB", (8, 8), "red"), "JPEG", icc_profile=swapped_profile())
    link = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
    svg = f'<svg viewBox="0 0 8 8"><image width="8" height="8" href="{link}"/></svg>'
    assert Card(tmp_path, {"a.svg": svg}).at(30, 30) == pytest.approx((0, 0, 255), abs=4)


def test_memory_does_not_grow_with_the_number_of_pngs(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    picture = noise((400, 560))

    def peak(cards):
        files = {f"art/{n}.png": saved(ImageChops.offset(picture, n), "PNG") for n in range(cards)}
        rows = [["Name", "Art"], *([n, f"{n}.png"] for n in range(cards))]
        project(tmp_path, rows, f"layers: [{TRIM}]", files=files)
        tracemalloc.start()
        try:
            assert pnp("-C", tmp_path, "sheets", "g").exit_code == 0
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    few, many = peak(8), peak(40)
    assert many - few < (tmp_path / "output/g/sheets.pdf").stat().st_size / 5
