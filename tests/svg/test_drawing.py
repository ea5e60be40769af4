"""SVGs as editors save them, drawn into a PDF and read back."""

import base64
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pnp.assets.art import Drawing
from pnp.colors import Color, Gradient
from pnp.findings import InputError
from pnp.geometry import Box
from pnp.svg.measures import parse_transform
from tests.projects import pnp, project
from tests.svg.conftest import HEAD, near

RED, BLUE, WHITE = near(255, 0, 0), near(0, 0, 255), near(255, 255, 255)
SQUARE = '<rect width="200" height="200" {}/>'.format
RAMP = '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/>'
RAMP += "</linearGradient>"


def embedded(image, kind, **options):
    image.save(saved := io.BytesIO(), kind, **options)
    link = f"data:image/{kind.lower()};base64,{base64.b64encode(saved.getvalue()).decode()}"
    return f'<image width="200" height="200" preserveAspectRatio="none" xlink:href="{link}"/>'


def test_gradients_clips_masks_patterns_and_opacity_stay_vector(draw):
    drawn = draw(
        f"""{RAMP}<clipPath id="c"><rect width="200" height="50"/></clipPath>
        <mask id="m"><rect y="50" width="100" height="50" fill="white"/></mask>
        <pattern id="p" width="40" height="40" patternUnits="userSpaceOnUse">
          <rect width="20" height="40" fill="blue"/></pattern>
        {SQUARE('fill="url(#g)" clip-path="url(#c)"')}{SQUARE('fill="red" mask="url(#m)"')}
        <rect y="100" width="200" height="50" fill="url(#p)"/>
        <g opacity=".5"><rect y="150" width="99" height="50"/><rect y="150" width="50" height="50"/>
        </g>"""
    )
    assert not drawn.has_pixels and not drawn.codes
    spots = (1, 20), (198, 20), (50, 70), (150, 70), (50, 120), (70, 120)
    assert [drawn.at(*spot) for spot in spots] == [RED, BLUE, RED, WHITE, BLUE, WHITE]
    assert [drawn.at(20, 170), drawn.at(70, 170)] == [near(127, 127, 127)] * 2


def test_only_a_filters_region_becomes_pixels(draw):
    blurred = '<rect x="20" y="20" width="20" height="20" filter="url(#f)"/>'
    drawn = draw(f'<filter id="f"><feGaussianBlur stdDeviation="1"/></filter>{blurred}')
    assert b"/Width 18" in drawn.pdf and b"/Width 1500" not in drawn.pdf
    assert 20 < drawn.at(20, 30)[0] < 200


def test_a_slow_filter_is_drawn_coarser_or_refused(draw):
    dilate = '<filter id="f"><feMorphology operator="dilate" radius="{}"/></filter>'.format
    assert draw(dilate(30) + SQUARE('filter="url(#f)"')).codes == ["low-resolution"]
    with pytest.raises(InputError, match="too long"):
        draw(dilate(3000) + SQUARE('filter="url(#f)"'))


def test_a_filter_that_crashes_the_converter_is_an_error_in_that_picture(draw):
    shifted = '<filter id="f"><feOffset dx="1e308"/></filter><circle r="5" filter="url(#f)"/>'
    with pytest.raises(InputError, match="can't be drawn"):
        draw(shifted)


@pytest.mark.parametrize(
    ("body", "color"),
    [
        (SQUARE('style="fill:#c33;fill:color(display-p3 .8 .2 .2)"'), (222, 24, 39)),
        (SQUARE('style="fill:#c33;fill:some-day(1)"'), (204, 51, 51)),
        ("<style>:root{--c:red} rect{fill:var(--c)}</style>" + SQUARE(""), (255, 0, 0)),
        (SQUARE('style="--a:red;--b:var(--a);fill:var(--no,var(--b))"'), (255, 0, 0)),
        (SQUARE('fill="oklch(62.8% .2577 29.23)"'), (255, 0, 0)),
        (SQUARE('fill="hsl(0deg 100% 50% / 50%)"'), (255, 127, 127)),
        (SQUARE('fill="color-mix(in srgb, red 50%, blue)"'), (128, 0, 128)),
        (SQUARE('fill="#cd853f icc-color(Press, 0.1, 0.5, 0.8, 0.1)"'), (205, 133, 63)),
        (SQUARE('fill="rgba(0,0,0,.5)" fill-opacity=".5"'), (191, 191, 191)),
        (
            "<style>.a{fill:red!important}#b{fill:tan}</style>" + SQUARE('id="b" class="a"'),
            (255, 0, 0),
        ),
        ("<style>@media print{g>rect{fill:red}}</style><g>" + SQUARE("") + "</g>", (255, 0, 0)),
        (
            SQUARE('fill="yellow"') + SQUARE('fill="cyan" style="mix-blend-mode:multiply"'),
            (0, 255, 0),
        ),
    ],
)
def test_modern_css_colours(draw, body, color):
    drawn = draw(body)
    assert (drawn.at(100, 100), drawn.codes) == (near(*color), [])


def test_a_background_colour(draw):
    assert draw("", 'viewBox="0 0 9 9" style="background-color:#123"').at(1, 1) == near(17, 34, 51)


@pytest.mark.parametrize(
    "style",
    [
        "transform:rotate(45deg);transform-origin:100px 100px",
        "transform:rotate(.125turn);transform-origin:center",
        "rotate:45deg;transform-box:fill-box;transform-origin:50% 50%",
    ],
)
def test_css_transforms(draw, style):
    drawn = draw(f'<rect x="90" y="20" width="20" height="160" fill="red" style="{style}"/>')
    assert [drawn.at(140, 60), drawn.at(60, 140), drawn.at(100, 30)] == [RED, RED, WHITE]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.floats(-360, 360), st.floats(-99, 99), st.floats(0.1, 9))
def test_both_spellings_of_a_transform_agree(angle, shift, scale):
    box = Box(0, 0, 200, 100)
    svg = parse_transform(f"rotate({angle}) translate(0 {shift}),scale({scale} 1)", box)
    css = parse_transform(f"rotate({angle}deg) translateY({shift}%) scaleX({scale})", box)
    assert css == pytest.approx(svg, abs=1e-6)


def test_a_stroke_that_does_not_scale(draw):
    line = '<path d="M1 5H9" stroke="black" stroke-width="2" vector-effect="non-scaling-stroke"/>'
    assert draw(f'<g transform="scale(20)">{line}</g>').ink == (20, 99, 180, 101)


@pytest.mark.parametrize("dashes", ['"25 1000"', '"5 100" pathLength="100"'])
def test_a_circles_dashes_start_at_three_oclock(draw, dashes):
    ring = '<circle cx="100" cy="100" r="80" fill="none" stroke="red" stroke-width="9" '
    assert draw(f"{ring} stroke-dasharray={dashes}/>").ink == near(171, 100, 185, 126, within=2)


def test_a_stretched_picture_has_the_shape_of_its_width_and_height(draw):
    root = 'viewBox="0 0 10 10" width="200" height="100" preserveAspectRatio="none"'
    art = draw(SQUARE(""), root).art
    assert art.width / art.height == 2


def test_a_mesh_gradient(draw):
    edges = ("l100,0", "red"), ("l0,200", "blue"), ("l-100,0", "blue"), ("l", "red")
    more = ("l100,0", ""), ("c0,50 0,150 0,200", "lime"), ("l-100,0", "lime")
    first, second = (
        "".join(f'<stop path="{p}" style="stop-color:{c}"/>' for p, c in stops)
        for stops in (edges, more)
    )
    drawn = draw(
        f'<meshgradient id="m" gradientUnits="userSpaceOnUse"><meshrow><meshpatch>{first}'
        f"</meshpatch><meshpatch>{second}</meshpatch></meshrow></meshgradient>"
        + SQUARE('fill="url(#m)"')
    )
    wanted = [near(*color, within=12) for color in ((255, 0, 0), (0, 0, 255), (0, 255, 0))]
    assert [drawn.at(x, 100) for x in (1, 100, 198)] == wanted


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ('<hatch id="h"/>' + SQUARE('fill="url(#h)"'), "<hatch> “h”"),
        ('<hologram id="new"/>', "<hologram> “new”"),
        (
            SQUARE('id="r" style="backdrop-filter:blur(2px)"'),
            "backdrop-filter: blur(2px) on <rect> “r”",
        ),
        (SQUARE('clip-path="circle(40%)"'), "clip-path: circle(40%)"),
        (SQUARE('style="mix-blend-mode:plus-lighter"'), "plus-lighter"),
        (SQUARE('style="transform:rotate3d(1,1,1,9deg)"'), "the transform"),
        (SQUARE('fill="var(--unset)"'), "var(--unset)"),
        (SQUARE('rx="calc(1px + 2px)"'), "calc("),
        (SQUARE('fill="url(#gone)"'), "#gone"),
        ("<style>@import url(theme.css);</style>", "@import"),
        ('<text y="9" style="text-shadow:1px 1px red">a</text>', "text-shadow"),
        (
            '<foreignObject><div style="background:conic-gradient(red,tan)"/></foreignObject>',
            "conic",
        ),
    ],
)
def test_what_cannot_be_drawn_is_named(draw, body, named):
    drawn = draw(body)
    assert drawn.codes == ["unsupported-svg"] and named in drawn.messages


@pytest.mark.parametrize(
    "hidden",
    [
        '<image style="display:none" xlink:href="../../trace.png"/>',
        '<g display="none"><image href="gone.png"/><hatch/><text font-family="Gone">a</text></g>',
        '<g visibility="hidden"><image href="gone.png"/></g>',
        '<image opacity="0" href="gone.png"/>',
        '<image x="-300" width="200" height="200" href="gone.png"/>',
        '<defs><image href="gone.png"/><use href="other.svg#a"/><hatch/></defs>',
        '<switch><foreignObject requiredExtensions="x"><video/></foreignObject><g/></switch>',
        '<path d="M0 0" style="font-variant-caps:small-caps;-inkscape-stroke:none;marker:none"/>',
    ],
)
def test_what_is_not_drawn_is_not_looked_for(draw, hidden):
    drawn = draw(hidden + SQUARE('fill="teal"'))
    assert (drawn.at(100, 100), drawn.codes) == (near(0, 128, 128), [])


def test_embedded_pictures_are_treated_like_any_other(draw):
    green = embedded(Image.new("CMYK", (8, 8), (200, 39, 255, 0)), "JPEG")
    assert draw(green).at(100, 100) == near(63, 159, 75)
    halves, turn = Image.new("RGB", (64, 64), "red"), Image.Exif()
    halves.paste("blue", (32, 0, 64, 64))
    turn[0x0112] = 6
    drawn = draw(embedded(halves, "JPEG", exif=turn))
    assert [drawn.at(150, 20), drawn.at(50, 180)] == [RED, BLUE]
    assert drawn.art.pixels_across == pytest.approx(64)
    assert draw(embedded(halves, "AVIF", quality=100)).at(20, 20) == RED


def test_an_svg_may_show_another_but_not_itself(draw):
    link, other = '<image width="200" height="200" href="{}.svg"/>'.format, SQUARE('fill="red"')
    files = {"art/b.svg": f'<svg {HEAD} viewBox="0 0 9 9">{other}</svg>'}
    assert draw(link("b"), files=files).at(100, 100) == RED
    with pytest.raises(InputError, match="contains itself"):
        draw(link("a"))


def test_recolouring_keeps_art_vector(draw):
    disc = f'{RAMP}<circle cx="100" cy="100" r="80" fill="url(#g)"/>'
    drawn = draw(disc, tint=Color(0, 0.5, 0), opacity=0.5)
    assert [drawn.at(100, 100), drawn.at(5, 5)] == [near(127, 191, 127), WHITE]
    assert not drawn.has_pixels
    fade = draw(disc, tint=Gradient(((0, Color(1, 0, 0)), (1, Color(0, 0, 1)))))
    assert fade.at(100, 25)[0] > 200 and fade.at(100, 175)[2] > 200


def test_black_shapes_are_a_drawing_that_takes_the_texts_colour(draw):
    art = draw('<style>path{stroke:currentColor}</style><path d="M9 9H99V99z"/>').art
    assert isinstance(art, Drawing) and art.is_all_black


def test_a_warning_is_given_once_at_the_file_and_the_cards_still_print(tmp_path):
    card = "layers: [{kind: image, box: full, src: a}, {kind: frame, box: trim, src: a}]"
    art = {"art/a.svg": f'<svg {HEAD} viewBox="0 0 9 9"><hologram/></svg>'}
    project(tmp_path, [["Name"], ["a"], ["b"]], card, files=art)
    result = pnp("-C", tmp_path, "sheets", "g", "--json")
    assert [(f["code"], f["file"]) for f in result.data["findings"]] == [
        ("unsupported-svg", "art/a.svg")
    ]
    assert result.exit_code == 0
