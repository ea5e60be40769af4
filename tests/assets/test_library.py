import io
import struct
import zlib

import pytest
from PIL import Image

from pnp.assets.pictures import render_picture
from pnp.files.lookup import Files
from pnp.findings import InputError
from pnp.layout.art_library import ArtLibrary
from tests.projects import write

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'


def picture(kind="PNG"):
    stream = io.BytesIO()
    Image.effect_noise((64, 64), 40).convert("RGB").save(stream, kind)
    return stream.getvalue()


def code_of(action, *arguments):
    with pytest.raises(InputError) as caught:
        action(*arguments)
    return caught.value.code


@pytest.fixture
def root(tmp_path):
    write(tmp_path, {"p/art/Units/Wolf.png": picture(), "private/secret.png": picture()})
    return tmp_path / "p"


@pytest.mark.parametrize(
    "name", ["Units/Wolf.png", r"units\WOLF.PNG", "units/wolf", "./art/Units/Wolf.png"]
)
def test_a_picture_is_found_however_it_is_spelt(root, name):
    assert ArtLibrary(Files(root)).picture(name).name == "art/Units/Wolf.png"


def test_two_matches_need_a_choice_and_none_gets_a_hint(root):
    write(root, {"art/Units/wolf.jpg": picture("JPEG")})
    art = ArtLibrary(Files(root))
    assert code_of(art.picture, "units/wolf") == "ambiguous-file"
    with pytest.raises(InputError, match=r"did you mean Units/Wolf\.png"):
        art.picture("Units/Wlof.png")


def test_nothing_outside_the_project_is_read_unless_allowed(root):
    secret = root.parent / "private" / "secret.png"
    write(
        root,
        {
            "art/link.svg": SVG.format(
                '<image href="../../private/secret.png" width="9" height="9"/>'
            )
        },
    )
    for name in str(secret), "../../private/secret.png", r"..\..\private\secret.png", "link.svg":
        assert code_of(ArtLibrary(Files(root)).picture, name) == "outside-project"
        assert (
            render_picture(ArtLibrary(Files(root, [secret.parent])).picture(name), (9, 9)).mode
            == "RGB"
        )


def test_a_link_may_not_lead_out(root):
    try:
        (root / "art" / "out").symlink_to(root.parent / "private", target_is_directory=True)
    except OSError:
        pytest.skip("this system makes no symbolic links")
    assert code_of(ArtLibrary(Files(root)).picture, "out/secret.png") == "outside-project"


def test_addresses_are_refused(root):
    write(root, {"art/a.svg": SVG.format('<image href="http://localhost/a.png"/>')})
    for name in "http://localhost/a.png", r"\\localhost\share\a.png", "a.svg":
        assert code_of(ArtLibrary(Files(root)).picture, name) == "outside-project"


def vast_png():
    head = b"IHDR" + struct.pack(">IIBBBBB", 12_000, 12_000, 8, 2, 0, 0, 0)
    return picture()[:12] + head + struct.pack(">I", zlib.crc32(head)) + picture()[33:]


def doubling_svg():
    levels = (f'<g id="a{i + 1}"><use href="#a{i}"/><use href="#a{i}"/></g>' for i in range(40))
    return SVG.format('<circle id="a0" r="1"/>' + "".join(levels))


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "bad-picture"),
        (b"just words", "bad-picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "bad-picture"),
        (picture()[:900], "bad-picture"),
        (picture("JPEG")[:900], "bad-picture"),
        (picture("WEBP")[:900], "bad-picture"),
        ("<svg><g></svg>", "bad-picture"),
        ("<html/>", "bad-picture"),
        ("<svg/>", "bad-picture"),
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "x.txt">]>' + SVG.format("&e;"), "bad-picture"),
        (SVG.format('<use href="other.svg#a"/>'), "bad-picture"),
        (SVG.format('<image href="data:image/svg+xml,%3Csvg/%3E"/>'), "bad-picture"),
        (vast_png(), "too-large"),
        (doubling_svg(), "too-large"),
    ],
    ids=range(14),
)
def test_bad_pictures_get_a_plain_message(root, data, code):
    write(root, {"art/a.png": data})
    assert code_of(ArtLibrary(Files(root)).art, "a.png") == code


def test_an_illustrator_svg_opens(root):
    svg = '<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>'
    svg += '<svg xmlns="&ns;" width="2in" height="1in"/>'
    opened = ArtLibrary(Files(write(root, {"art/a.svg": svg}))).picture("a")
    assert (opened.width, opened.height) == (192, 96)
