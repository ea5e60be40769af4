import io
from dataclasses import dataclass

import pdfplumber
import pytest
from PIL import Image

from pnp.books.game_data import GameData
from pnp.books.markdown.manuscript import read_manuscript
from pnp.books.rulebook import Book, page_size, typeset
from pnp.books.settings import BookSettings
from pnp.cards.card import Card, CardSet
from pnp.colors import Color
from pnp.expressions.known_names import KnownNames
from pnp.faces import Face, Item, Shape
from pnp.files.lookup import Files
from pnp.findings import InputError, Place
from pnp.geometry import Box, rectangle
from pnp.layout.art_library import ArtLibrary
from pnp.layout.state import LayoutResources
from pnp.paint.pdf import render_pdf
from pnp.settings.model import validate
from pnp.text.fit import fit_text
from pnp.text.library import FontLibrary
from pnp.text.model import Paragraph, Span, Style
from pnp.units import CARD_SIZES

GEM = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M4 0 9 4 4 9 0 4z"/></svg>'
)
ROWS = [
    ("Pike Wall", "Unit", 2, 3),
    ("Ada, the Bold", "Unit", 5, 1),
    ("Spark", "Spell", 1, 4),
]


@dataclass
class Printed:
    book: Book

    @property
    def data(self):
        return render_pdf(self.book.document)

    @property
    def pages(self):
        """The text of each page, as a reader of the PDF finds it."""
        with pdfplumber.open(io.BytesIO(self.data)) as pdf:
            return [page.extract_text(x_tolerance=1) for page in pdf.pages]

    @property
    def text(self):
        return " ".join(" ".join(self.pages).replace("-\n", "").split())

    @property
    def finding_lines(self):
        return [(finding.code, finding.place.line) for finding in self.book.findings]


@pytest.fixture(scope="session")
def resources(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    (root / "art/icons").mkdir(parents=True)
    (root / "art/icons/gem.svg").write_text(GEM, encoding="utf-8")
    Image.new("RGB", (600, 400), "teal").save(root / "art/the map.png")
    files = Files(root)
    glossary = {"Heavy": "Needs two {gem} to **move**.", "Swift": "Acts first."}
    return LayoutResources(ArtLibrary(files), FontLibrary(files), glossary=glossary)


@pytest.fixture(scope="session")
def game(resources):
    def face(card):
        title, cost = Box(30, 10, 140, 20), Box(6, 8, 20, 20)
        words = fit_text([Paragraph((Span(card.name, Style()),))], 140, 20, resources.fonts)
        items = (
            Item(words, title, layer="title"),
            Item(Shape(rectangle(cost), Color(0, 0, 1)), cost, layer="cost"),
        )
        return Face(CARD_SIZES["poker"], items)

    def read_deck(name):
        if name != "rush.txt":
            raise InputError("missing-file", f"there is no file {name!r}")
        return {"main": [(3, "Pike Wall"), (4, "Spark")]}

    cards = tuple(
        Card(name, name, count, {"name": name, "type": kind, "cost": cost}, Place(), {})
        for name, kind, cost, count in ROWS
    )
    scope = {"life": 20, "cards": tuple(card.fields for card in cards), "motto": "{{ life }} <b>"}
    return GameData(
        CardSet(cards, {"name": "Name", "cost": "Price"}),
        face,
        scope,
        KnownNames(frozenset(scope)),
        lambda card: card.fields,
        KnownNames(frozenset(cards[0].fields)),
        ((8, "cards"),),
        ((12, "Wound tokens"),),
        {"standard": lambda: ["The deck has 30 cards."]},
        read_deck,
    )


@pytest.fixture(scope="session")
def printed(resources):
    def make(text, game=None, **settings):
        data = text if isinstance(text, bytes) else text.encode()
        chosen = validate(BookSettings, settings)
        manuscript = read_manuscript(data, "rules.md", bool(game))
        return Printed(typeset(manuscript, chosen, page_size(chosen), resources, game))

    return make
