import io
import json
import shutil
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from pnp.preview.server import serve_preview
from pnp.project.workspace import Workspace
from tests.projects import project, write

expect.set_options(timeout=20_000)

CARD = """\
layers:
  - {kind: rectangle, box: full, fill: "{{ color }}"}
  - {kind: image, box: [5, 15, 53, 30], src: "{{ art }}"}
  - {kind: text, name: title, box: [5, 5, 53, 8], text: "{{ name }}", size: 11}
  - {kind: text, box: [5, 50, 53, 20], text: "{{ text }}", size: 9}
"""
RULESET = """
    back: back.yaml
    fields:
      name: text
      type: {type: choice, of: [Unit, Spell]}
      cost: {type: integer, max: 9}
      color: color
      art: image
      text: text
    decks:
      standard: {sections: {main: 4}, copies: 3}
"""


def png(color):
    stream = io.BytesIO()
    Image.new("RGB", (700, 400), color).save(stream, "PNG")
    return stream.getvalue()


class Preview:
    """A small game on disk, and a preview of it that starts when it is first asked for."""

    def __init__(self, root, stack):
        self.root, self.stack, self.address = root, stack, None
        self.rows = [["Name", "Qty", "Type", "Cost", "Color", "Art", "Text"]]
        self.add(3)
        files = {
            "templates/g/back.yaml": "layers: [{kind: rectangle, box: full, fill: '#0000ff'}]",
            "templates/g/rulebook.md": "# Rules\n\n## Setting up\n\nShuffle.\n",
            "art/unit.png": png("white"),
            "art/spell.png": png("black"),
        }
        project(root, self.rows, CARD, RULESET, files)

    def add(self, count):
        for n in range(len(self.rows), len(self.rows) + count):
            kind = "Unit" if n % 2 else "Spell"
            self.rows.append([f"Card {n}", 2, kind, n % 5, "#00ff00", f"{kind.lower()}.png", "Hi."])

    def start(self, source=None, editing=False, language=None):
        workspace = Workspace(self.root, language=language)
        serving = serve_preview(workspace, source, port=0, editing=editing)
        self.address = self.stack.enter_context(serving)
        return self.address

    def write(self, name, content):
        write(self.root, {name: png(content) if name.endswith(".png") else content})

    def template(self, old="", new=""):
        self.write("templates/g/card.yaml", CARD.replace(old, new))

    def save(self, row=None, **cells):
        """Change cells and save as Excel does: by a lock file and two renames."""
        for header, value in cells.items():
            self.rows[row][self.rows[0].index(header.title())] = value
        write(self.root, {"~$cards.xlsx": b"lock", "A1B2C3D4": self.rows})
        (self.root / "cards.xlsx").replace(self.root / "9F8E7D6C.tmp")
        time.sleep(0.1)
        (self.root / "A1B2C3D4").replace(self.root / "cards.xlsx")
        (self.root / "9F8E7D6C.tmp").unlink()

    def request(self, path, body=None, headers=None):
        with closing(HTTPConnection(urlsplit(self.address or self.start()).netloc)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            response.data = response.read()
            return response

    def ask(self, question, game="g", /, **details):
        return json.loads(self.request(f"/games/{game}/{question}", json.dumps(details)).data)

    def edit(self, question, **details):
        """Ask the studio, as its page does."""
        if not self.address:
            self.start(editing=True)
        headers = {"X-Studio-Key": json.loads(self.request("/games").data)["key"]}
        if "data" in details:
            joint = "&" if "?" in question else "?"
            question, body = f"{question}{joint}name={quote(details['name'])}", details["data"]
        else:
            body = json.dumps(details)
        return json.loads(self.request(f"/games/g/studio/{question}", body, headers).data)

    def until(self, condition, game="g", language=""):
        """The first news that `condition` holds for."""
        revision, deadline = "", time.monotonic() + 30
        while not condition(news := self.ask(f"news?language={language}", game, revision=revision)):
            assert time.monotonic() < deadline, news
            revision = news["revision"]
        return news

    def pictures(self, game="g"):
        """The name of each card's front."""
        while True:
            recipes = [card["recipe"] for card in self.ask("catalogue", game)["cards"]]
            if len(looks := self.ask("looks", game, recipes=recipes)) == len(recipes):
                return [looks[recipe]["front"]["picture"] for recipe in recipes]

    def redrawn(self, change, game="g"):
        """The positions of the cards whose pictures `change` changes."""
        before = self.pictures(game)
        change()
        self.until(lambda _: self.pictures(game) != before, game)
        return [at for at, name in enumerate(self.pictures(game)) if name not in before]


@pytest.fixture
def preview(tmp_path):
    with ExitStack() as stack:
        yield Preview(tmp_path, stack)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if path is None:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def page(browser, preview):
    """A test fails if the page throws, breaks its security policy or asks for anything outside."""
    page, faults = browser.new_page(viewport={"width": 1200, "height": 700}), []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
    page.on("request", lambda r: r.url.startswith(preview.address) or faults.append(r.url))
    yield page
    page.close()
    assert faults == []
