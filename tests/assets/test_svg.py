import pytest
from PIL import ImageChops

from pnp.assets import svg
from pnp.assets.svg_reader import open_svg


def test_both_builds_of_resvg_draw_alike(monkeypatch):
    pytest.importorskip("resvg")
    data = b"""<svg viewBox="5 5 90 40"><radialGradient id="a"><stop stop-color="red"/>
        <stop offset="1" stop-color="blue"/></radialGradient>
        <circle cx="40" cy="25" r="1em" fill="url(#a)" stroke="tan" stroke-width="1mm"/></svg>"""
    picture = open_svg(data, "a.svg", None)
    with monkeypatch.context() as patch:
        patch.setattr(svg, "_draw_with_resvg_py", None)
        quick = svg.draw_svg(picture, (200, 150))
    monkeypatch.setattr(svg, "_draw_with_resvg", lambda root: None)
    difference = ImageChops.difference(quick, svg.draw_svg(picture, (200, 150)))
    assert quick.getbbox()
    assert max(most for _, most in difference.getextrema()) <= 2
