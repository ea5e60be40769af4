import io
import json
import zipfile

import pytest
from pytest import approx

from tests import readback
from tests.one_card import Printed, findings
from tests.projects import pnp

RED = (255, 0, 0)
ON_BLACK = '<path d="M0 0h512v512H0z"/><path fill="#fff" d="M0 0h256v512H0z"/>'
ICONIFY = {
    "prefix": "dots",
    "info": {"name": "Dots", "author": {"name": "Dot Works"}, "license": {"title": "MIT"}},
    "icons": {"half": {"body": '<path fill="currentColor" d="M0 0h12v24H0z"/>'}},
    "aliases": {
        "flipped": {"parent": "half", "hFlip": True},
        "top": {"parent": "half", "rotate": 1},
    },
    "width": 24,
    "height": 24,
}


def game_icons():
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("icons/license.txt", "")
        for name in "lorc/slab", "lorc/twin", "delapouite/twin", "skoll/unused":
            svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">{ON_BLACK}</svg>'
            archive.writestr(f"icons/ffffff/000000/1x1/{name}.svg", svg)
    return stream.getvalue()


SETS = {
    "art/icons/game-icons.net.svg.zip": game_icons(),
    "art/icons/dots.json": json.dumps(ICONIFY),
}


def icon(name):
    return f"layers: [{{kind: icon, box: [10, 10, 20, 20], src: '{name}', color: red}}]"


@pytest.mark.parametrize(
    ("name", "box"),
    [
        *((name, (10, 10, 10, 20)) for name in ("Slab", "game-icons:slab", "lorc:twin", "half")),
        ("dots:flipped", (20, 10, 10, 20)),
        ("dots:top", (10, 10, 20, 10)),
    ],
)
def test_an_icon_from_a_set(tmp_path, name, box):
    assert Printed(tmp_path, icon(name), files=SETS).colored(RED) == approx(box, abs=0.2)


@pytest.mark.parametrize(
    ("name", "files", "words"),
    [
        ("twin", SETS, "lorc:twin or delapouite:twin"),
        ("dots:halv", SETS, "did you mean dots:half"),
        ("slab", {"art/icons/a.zip": game_icons()[:200]}, "a.zip is damaged"),
        ("half", {"art/icons/a.json": '{"prefix": "a"}'}, "isn't an Iconify icon set"),
    ],
)
def test_an_icon_that_cannot_be_had(tmp_path, name, files, words):
    [(_, message)] = findings(tmp_path, icon(name), files)
    assert words in message


def test_the_rulebook_credits_just_what_is_used(tmp_path):
    book = {"templates/g/rulebook.md": "# Credits\n\n[[credits]]\n\nAs {dots:top} shows."}
    Printed(tmp_path, "layers: [{kind: text, box: trim, text: '{lorc:slab}'}]", files=SETS | book)
    assert pnp("-C", tmp_path, "rulebook", "g").exit_code == 0
    text = " ".join(
        " ".join(readback.texts((tmp_path / "output/g/rulebook.pdf").read_bytes())).split()
    )
    assert "Lorc (game-icons.net, https://game-icons.net, CC BY 3.0): slab" in text
    assert "Dot Works (Dots, MIT): top" in text
    assert "Skoll" not in text
