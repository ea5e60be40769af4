import io
import json
import socket

import pytest
from PIL import Image
from pypdf import PdfReader

from pnp.paint.raster import rasterize
from pnp.project.workspace import Workspace
from tests.projects import pnp


def test_only_its_own_page_is_answered(preview):
    port = preview.start().rstrip("/").rpartition(":")[2]
    own = {"Origin": f"http://127.0.0.1:{port}", "Sec-Fetch-Site": "same-origin"}
    for headers, status in [
        ({}, 200),
        (own, 200),
        ({"Host": f"localhost:{port}"}, 200),
        ({"Host": f"cards.example:{port}"}, 403),
        ({"Host": "127.0.0.1"}, 403),
        ({**own, "Origin": "http://cards.example"}, 403),
        ({**own, "Origin": "null"}, 403),
        ({**own, "Sec-Fetch-Site": "cross-site"}, 403),
        ({**own, "Sec-Fetch-Site": "same-site"}, 403),
    ]:
        assert preview.request("/", headers=headers).status == status, headers
        assert preview.request("/games/g/catalogue", "{}", headers).status == status, headers
    assert "default-src 'none'" in preview.request("/").headers["Content-Security-Policy"]


def test_no_file_is_served_by_its_path(preview):
    for path in [
        "/cards.xlsx",
        "/art/unit.png",
        "/routes.py",
        "/../routes.py",
        "/%2e%2e/routes.py",
        "/games/g/pictures/unit.png/150",
        "/games/g/sheets/cards.xlsx",
    ]:
        assert preview.request(path).status == 404, path
    assert preview.request("/games/cards.xlsx/catalogue", "{}").status == 404
    assert preview.request("/games/g/looks", "[nonsense").status == 400
    assert [preview.request(f"/{n}.ttf").status for n in ("display", "text", "code")] == [200] * 3


def test_a_picture_is_the_printed_face(preview):
    name = preview.pictures()[0]
    response = preview.request(f"/games/g/pictures/{name}/75")
    face = Workspace(preview.root).game("g").faces.cards()[0].front
    (printed,) = rasterize([face], 75, face.bleed)
    served = Image.open(io.BytesIO(response.data))
    errors = [abs(a - b) for a, b in zip(served.tobytes(), printed.tobytes(), strict=True)]
    assert sum(errors) / len(errors) < 2
    assert "immutable" in response.headers["Cache-Control"]
    assert preview.request(f"/games/g/pictures/{name}/9000").status == 404


def test_sheets_hold_just_the_cards_asked_for(preview):
    made = preview.ask("sheets", choice={"deck": {"text": "3 Card 2"}}, paper="letter")
    (page,) = PdfReader(io.BytesIO(preview.request(f"/games/g/sheets/{made['file']}").data)).pages
    assert (page.extract_text().count("Card 2"), page.extract_text().count("Card 1")) == (3, 0)
    assert sorted(page.mediabox[2:]) == [612, 792]
    assert not (preview.root / "output").exists()


def test_sheets_are_refused_for_faulty_cards_and_after_a_broken_save(preview):
    preview.save(1, text="Far too long. " * 60)
    faulty, sound = {"search": "name:1"}, {"search": "name:2"}
    refused = preview.ask("sheets", choice=faulty)
    assert (refused["file"], refused["findings"][0]["code"]) == (None, "text-overflow")
    assert preview.ask("sheets", choice=faulty, draft=True)["file"]
    preview.template("name }}", "nmae }}")
    preview.until(lambda news: news["errors"])
    assert "nmae" in preview.ask("sheets", choice=sound)["failed"][0]["message"]


def test_every_game_is_offered_and_a_broken_one_can_be_mended(preview):
    preview.write("templates/h/ruleset.yaml", "cards: [")
    assert json.loads(preview.request("/games").data)["games"] == [["g", "Test"], ["h", "h"]]
    news = preview.ask("news", "h")
    assert (news["edition"], news["errors"][0]["file"]) == (None, "templates/h/ruleset.yaml")
    preview.write("templates/h/ruleset.yaml", "cards: cards.xlsx")
    assert not preview.until(lambda news: news["edition"], "h")["errors"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["gg"], "did you mean g?"), (["no.xlsx"], "no such file"), (["--sheet", "A"], "name the")],
)
def test_the_command_refuses_what_it_cannot_show(preview, arguments, words):
    result = pnp("-C", preview.root, "preview", "--no-browser", *arguments)
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_port_in_use_is_reported(preview):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = pnp("-C", preview.root, "preview", "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "is in use" in result.stderr
