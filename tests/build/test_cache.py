import os
import time

import pytest
from PIL import ImageChops

from pnp.assets import cache, provenance, svg
from tests.projects import ROOT


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "_room", 0)
    return tmp_path / "entries"


def put(key, days):
    cache.store("kind", key, __name__, bytes(984))
    os.utime(cache._entry("kind", key, __name__), (0, time.time() - days * 86400))


def kept(keys):
    return "".join(key for key in keys if cache.is_cached("kind", key, __name__))


def test_the_entries_used_longest_ago_make_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 3500)
    for days, key in enumerate("cba", 1):
        put(key, days)
    (folder / "notes.txt").write_bytes(bytes(5000))
    assert cache.load("kind", "a", __name__)
    put("d", 0)
    assert kept("abcd") == "acd"
    assert (folder / "notes.txt").exists()


def test_entries_that_nobody_uses_expire(folder):
    put("a", cache.MOST_DAYS + 1)
    put("b", cache.MOST_DAYS - 1)
    cache._room = 0
    put("c", 0)
    assert kept("abc") == "bc"


def test_an_entry_depends_on_the_code_that_made_it_and_on_no_other():
    def code(*names):
        return {(ROOT / "pnp" / f"{name}.py").read_bytes() for name in names}

    painting = set(provenance.sources("pnp.paint.bitmaps"))
    assert code("paint/bitmaps", "paint/textures", "assets/svg", "geometry") <= painting
    assert painting.isdisjoint(code("books/galley", "cli/app"))
    building = set(provenance.sources("pnp.build.games"))
    assert code("books/galley", "layout/graphics", "cards/reading/xlsx", "workers") <= building
    assert any(name.startswith("pillow-") for name in provenance.libraries())


def test_both_builds_of_resvg_draw_alike(monkeypatch):
    pytest.importorskip("resvg")
    data = b"""<svg viewBox="5 5 90 40"><radialGradient id="a"><stop stop-color="red"/>
        <stop offset="1" stop-color="blue"/></radialGradient>
        <circle cx="40" cy="25" r="1em" fill="url(#a)" stroke="tan" stroke-width="1mm"/></svg>"""
    picture = svg.open_svg(data, "a.svg", None)
    with monkeypatch.context() as patch:
        patch.setattr(svg, "_draw_anything", None)
        quick = svg.draw_svg(picture, (200, 150))
    monkeypatch.setattr(svg, "_draw_shapes", lambda root: None)
    difference = ImageChops.difference(quick, svg.draw_svg(picture, (200, 150)))
    assert quick.getbbox()
    assert max(most for _, most in difference.getextrema()) <= 2
