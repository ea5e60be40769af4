"""Pictures stay with their labels and float; footnotes, substitutions and the contents' title."""

import io
import re

import pdfplumber
import pytest

from tests import readback
from tests.projects import pnp, project

FILLER = "Each player draws a card and then plays one to the table in front of them. "
MAP = "(<the map.png>)"


def reading_order(book):
    """For each page, its lines of text and its pictures from the top down."""
    with pdfplumber.open(io.BytesIO(book.data)) as pdf:
        for page in pdf.pages[1:]:
            parts = [(line["top"], line["text"]) for line in page.extract_text_lines()]
            yield [text for _, text in sorted(parts + [(i["top"], "PICTURE") for i in page.images])]


@pytest.mark.parametrize("label", ["**Suit {}**", "Suit {}", "**Suit {}.**", "Suit {}:"])
@pytest.mark.parametrize("columns", [60, 95])
def test_a_picture_comes_directly_after_its_label(printed, label, columns):
    suit = f"{label}\n\n![cards]{MAP}{{{{width={columns}mm}}}}\n\nScore a point.\n\n"
    pages = list(reading_order(printed("".join(suit.format(n) for n in range(7)))))
    labels = [page[at + 1] for page in pages for at, t in enumerate(page) if t.startswith("Suit")]
    assert labels == ["PICTURE"] * 7


def test_a_picture_never_moves_past_another_pictures_text(printed):
    suit = f"**Suit {{}}.** Score a point.\n\n![cards]{MAP}{{{{width=80mm}}}}\n\n"
    order = [
        t for page in reading_order(printed("".join(map(suit.format, range(7))))) for t in page
    ]
    assert "".join(t[0] for t in order if t.startswith(("Suit", "PICTURE"))) == "SP" * 7


@pytest.mark.parametrize(
    ("picture", "side", "columns"),
    [
        (f"![]{MAP}{{width=30mm float=right}}\n\n", "right", 1),
        (f"![]{MAP}{{float=left width=20mm}} ", "left", 2),
        (f"![]{MAP}{{: .right}}\n", "right", 1),
        ('<img src="the map.png" align="left" width="100">\n\n#### Sub\n\n', "left", 1),
        ('<div style="float: right"><img src="the map.png"></div>\n\n', "right", 1),
    ],
)
def test_text_runs_beside_a_floated_picture(printed, picture, side, columns):
    book = printed(
        f"# Game\n\n## Part\n\n{picture}{FILLER * 3}\n\n" + f"{FILLER * 3}\n\n" * 4, columns=columns
    )
    with pdfplumber.open(io.BytesIO(book.data)) as pdf:
        (image,), words = pdf.pages[1].images, pdf.pages[1].extract_words()
    beside = [w for w in words if image["top"] < w["bottom"] and w["top"] < image["bottom"]]
    clear = [w["x1"] < image["x0"] if side == "right" else w["x0"] > image["x1"] for w in beside]
    assert len(clear) > 5 and all(clear) and not book.finding_lines


@pytest.mark.parametrize("columns", [1, 2])
def test_each_footnote_is_at_the_foot_of_the_page_that_marks_it(printed, columns):
    text = "".join(f"{FILLER * 3}Mark{n}x[^n{n}] {FILLER}\n\n" for n in range(30))
    notes = "".join(f"[^n{n}]: Note{n}x {FILLER * (n % 3)}\n" for n in reversed(range(30)))
    book = printed(text + notes, columns=columns, hyphenate=False)
    marks = [sorted(re.findall(r"Mark(\d+)x", page), key=int) for page in book.pages]
    assert marks == [re.findall(r"Note(\d+)x", page) for page in book.pages]
    assert sum(map(len, marks)) == 30 and "[^" not in book.text and not book.finding_lines
    for page in readback.words(book.data)[1:]:
        lowest_mark = max((w.box.bottom for w in page if "Mark" in w.text), default=0)
        assert all(w.box.y > lowest_mark for w in page if "Note" in w.text)


def test_footnotes_in_titles_headings_tables_and_lists(printed):
    book = printed(
        "# Game[^t]\n\n## Setup[^h]\n\n| A[^head] |\n|---|\n| b^[In *line*.] |\n\n"
        "- item[^h][^m]\n\n[^T]: Titled.\n[^h]: Headed.\n[^head]: Tabled.\n"
        "[^m]: Several\nlines.\n\n    And more.\n\nThe end."
    )
    notes = "² Headed. ³ Tabled. ⁴ In line. ⁵ Several lines. And more."
    assert notes in book.text and "¹ Titled." in book.text and "item² ⁵ The end." in book.text


def test_a_footnote_longer_than_a_page_runs_on(printed):
    book = printed(f"Start.[^1]\n\n[^1]: {FILLER * 150}Last.", hyphenate=False)
    assert book.text.count("draws") == 150 and "Last." in book.pages[-1]


def test_a_note_or_a_mark_alone_prints_with_a_warning(printed):
    book = printed("Draw.[^1]\n\n[^2]: Optional.")
    assert "Draw.[^1] [^2]: Optional." in book.text
    assert book.finding_lines == [("stray-markup", 1), ("stray-markup", 3)]


@pytest.mark.parametrize(
    "contents",
    [
        "## Table of Contents\n\n* TOC\n{:toc}",
        "## What is where\n\n[TOC]",
        "## Contents\n{:.no_toc}\n\n[TOC]\n\nWelcome.",
    ],
)
def test_the_contents_have_one_heading_and_do_not_list_it(printed, contents):
    page = printed(f"# Game\n\n{contents}\n\n## Setup\n\nDeal.").pages[1].splitlines()
    assert page[1] == contents.splitlines()[0][3:] and page[2].startswith("Setup")


def test_a_star_inside_a_word_prints_as_typed(printed):
    text = printed(
        "Jede*r Spieler*in zieht *eine* Karte.\n\nGoblins re*roll*."
        "\n\n*Orc*s *flee*. *Jede*r Heiler*in*"
    ).text
    assert "Jede*r Spieler*in zieht eine Karte. Goblins reroll. Orcs flee. Jede*r Heiler*in" in text


def test_substitutions_apply_in_books_as_on_cards(tmp_path):
    card = 'layers: [{kind: text, box: [5, 5, 50, 9], text: "{{ name }}"}]'
    ruleset = """substitutions: {"📷": "{mdi:power-plug}", gold: gold coin, "{T}": "**tap**"}"""
    text = "## Spend gold\n\n📷 pays {T} `gold`, see [it](#spend-gold).\n\n[[cards]]\n- name"
    files = {"templates/g/rulebook.md": text, "templates/g/reference.md": "Two gold."}
    project(tmp_path, [["Name"], ["Red gold"]], card, ruleset, files)
    result = pnp("-C", tmp_path, "build", "--json")
    assert {f["severity"] for f in result.data["findings"]} == {"note"}
    book = (tmp_path / "output/g/rulebook.pdf").read_bytes()
    words = " ".join(readback.texts(book)[1].split())
    assert "Spend gold coin" in words and "pays tap gold, see" in words
    assert "Red gold coin" in words and "coin coin" not in words and "📷" not in words
    assert "Two gold coin." in readback.texts((tmp_path / "output/g/reference.pdf").read_bytes())[0]
