import re

import pytest

from pnp.jobs.books import make_game_books
from pnp.jobs.options import PrintOptions
from pnp.project.workspace import Workspace
from pnp.units import MM, PAPERS
from tests import readback
from tests.projects import pnp, project, write

ROWS = [["Name", "Type", "Qty"], ["Pike Wall", "Unit", 3], ["Spark", "Spell", 2]]
CARD = 'layers:\n  - {kind: text, name: title, box: [5, 5, 50, 8], text: "{{ name }}"}\n'
RULESET = """
version: "1.2"
fields:
  name: text
  type: {type: choice, of: [Unit, Spell]}
decks:
  standard:
    sections: {main: {size: 4}}
"""
COVER = 'layers:\n  - {kind: text, box: [20, 20, 90, 20], text: "All of {{ game.title }}"}\n'


def game(root, ruleset="", **texts):
    files = {f"templates/g/{name}.md": text for name, text in texts.items()}
    files |= {"templates/g/decks/rush.txt": "3 Pike Wall\n1 Spark\n", "templates/g/c.yaml": COVER}
    return project(root, ROWS, CARD, RULESET + ruleset, files)


def text_of(path):
    return " ".join(" ".join(readback.texts(path.read_bytes())).split())


def faults(result):
    found = result.data["findings"]
    return [(f["severity"], f["code"], f["line"]) for f in found if f["severity"] != "note"]


def test_a_book_prints_the_games_own_data(tmp_path):
    rules = (
        "{{ title }} {{ game.version }} has {{ cards | length }} cards, "
        '{{ cards | selectattr("type", "==", "Unit") | length }} Units, '
        '{{ cards | map(attribute="name") | unique | length }} kinds, '
        "decks of {{ decks.standard.sections.main.size }}.\n\n[[deck: rush]]\n\n[[decks]]"
    )
    result = pnp("-C", game(tmp_path, rulebook=rules), "rulebook", "g")
    text = text_of(tmp_path / "output/g/rulebook.pdf")
    assert result.exit_code == 0
    assert "Test 1.2 has 5 cards, 3 Units, 2 kinds, decks of 4." in text
    assert "4 Main 3 Pike Wall 1 Spark A deck has exactly 4 cards." in text


@pytest.mark.parametrize(
    "fault",
    [
        "[[card: Sprak]]",
        "{{ decks.standard.sectons }}",
        "{{ decks.standard }}",
        '{{ cards | selectattr("tpye") | length }}',
        "![](gone.png)",
    ],
)
def test_an_error_stops_a_games_book_but_not_its_draft(tmp_path, fault):
    root, path = game(tmp_path, rulebook=f"One.\n\n{fault}"), tmp_path / "output/g/rulebook.pdf"
    result = pnp("-C", root, "rulebook", "g", "--json")
    assert (result.exit_code, path.exists()) == (1, False)
    assert [(f["file"], f["line"]) for f in result.data["findings"]] == [
        ("templates/g/rulebook.md", 3)
    ]
    assert pnp("-C", root, "rulebook", "g", "--draft").exit_code == 0
    assert "One." in text_of(path)


def test_a_lone_file_prints_with_its_gap_marked(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"my-rules.md": "{{ a }} {b}\n\n![](gone.png)"}))
    result = pnp("rulebook", "my-rules.md", "--paper", "letter", "--json")
    path = tmp_path / "output/my-rules/rulebook.pdf"
    assert (result.exit_code, faults(result)) == (0, [("warning", "missing-picture", 3)])
    assert "{{ a }} {b} gone.png" in text_of(path)
    assert readback.sizes(path.read_bytes()) == [PAPERS["half-letter"]] * 2


def test_pictures_are_found_beside_a_games_manuscript(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9z"/></svg>'
    root = write(game(tmp_path, rulebook="![Map](img/map.svg)"), {"templates/g/img/map.svg": svg})
    assert faults(pnp("-C", root, "rulebook", "g", "--json")) == []


def halves(path):
    data = path.read_bytes()
    middle = readback.sizes(data)[0].width / 2
    return [
        tuple(" ".join(w.text for w in side if (w.box.x > middle) == right) for right in (0, 1))
        for side in readback.words(data)
    ]


def test_a_booklet_keeps_its_back_cover_last(tmp_path):
    root = game(tmp_path, "rulebook: {back_cover: c.yaml}", rulebook="Inside.")
    assert pnp("-C", root, "rulebook", "g", "--booklet").exit_code == 0
    (back, cover), (second, third) = halves(tmp_path / "output/g/booklet.pdf")
    assert (back, third) == ("All of Test", "")
    assert "v1.2" in cover
    assert "Inside." in second


def test_a_right_to_left_booklet_has_its_cover_on_the_left(tmp_path):
    write(tmp_path, {"r.md": "# Cover\n\n" + "שלום עולם " * 9})
    assert pnp("rulebook", tmp_path / "r.md", "--booklet", "-o", tmp_path / "b.pdf").exit_code == 0
    outside, inside = halves(tmp_path / "b.pdf")
    assert (outside, inside[0]) == (("Cover", ""), "")


def test_size_and_columns_overrule_the_ruleset(tmp_path):
    root = game(tmp_path, "rulebook: {size: a6}", rulebook="word " * 300)
    pnp("-C", root, "rulebook", "g", "--size", "200x200", "--columns", "2")
    data = (tmp_path / "output/g/rulebook.pdf").read_bytes()
    assert readback.sizes(data)[1] == pytest.approx((200 * MM, 200 * MM), abs=0.01)
    boxes = [word.box for word in readback.words(data)[1] if word.text == "word"]
    assert not any(box.x < 101 * MM < box.right for box in boxes)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["rulebook", "rulse.md"], "no such file"),
        (["rulebook", "h"], "no game 'h'"),
        (["rulebook", "g", "--size", "a55"], "did you mean a5"),
        (["rulebook", "g", "--creep", "0.1"], "add --booklet"),
        (["rulebook", "g", "-o", "rules.md"], "ends in .pdf"),
        (["rulebook", "cards.xlsx"], "not a Markdown file"),
        (["reference", "g"], "templates/g/reference.md: there is no such file"),
    ],
)
def test_a_job_that_cannot_run_says_why(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(game(tmp_path, rulebook="Rules."))
    result = pnp(*arguments)
    assert result.exit_code == 2
    assert words in result.stderr


@pytest.mark.parametrize("layout", ["duplex", "fronts", "gutterfold"])
def test_reference_cards_print_both_sides(tmp_path, layout):
    root = game(tmp_path, reference="Alpha\n\n---\n\nOmega")
    assert pnp("-C", root, "reference", "g", "--layout", layout).exit_code == 0
    text = text_of(tmp_path / "output/g/reference.pdf")
    assert sorted(re.findall("Alpha|Omega", text)) == ["Alpha", "Omega"]


def test_reference_cards_join_the_set_in_the_declared_number(tmp_path):
    text = "Alpha\n\n---\n\nBeta\n\n---\n\nGamma"
    root = game(tmp_path, "reference: {count: 4}", reference=text)
    assert pnp("-C", root, "sheets", "g", "--layout", "duplex").exit_code == 0
    printed = text_of(tmp_path / "output/g/sheets.pdf")
    assert (printed.count("Alpha"), printed.count("Beta")) == (2, 2)
    result = pnp("-C", game(root, "reference: {count: 3}"), "sheets", "g", "--json")
    assert [fault[:2] for fault in faults(result)] == [("error", "reference-count")]


def test_a_build_gets_the_documents_that_the_game_has_manuscripts_for(tmp_path):
    def names(**texts):
        return list(
            make_game_books(Workspace(game(tmp_path, **texts)).game("g"), PrintOptions())[0]
        )

    assert names() == []
    assert names(rulebook="A", reference="B") == ["rulebook.pdf", "booklet.pdf", "reference.pdf"]


@pytest.mark.parametrize(("words", "pages"), [("{{ subtitle }}", [1]), ("A game", [2])])
def test_a_subtitle_is_printed_once_whatever_the_cover_shows(tmp_path, words, pages):
    root = game(tmp_path, "rulebook: {cover: c.yaml}\n", rulebook="# Test\n\n*For two*\n\nWin.")
    cover = COVER.replace("All of {{ game.title }}", words)
    (root / "templates/g/c.yaml").write_text(cover, encoding="utf-8")
    pnp("-C", root, "rulebook", "g")
    texts = readback.texts((root / "output/g/rulebook.pdf").read_bytes())
    assert [number for number, text in enumerate(texts, 1) if "For two" in text] == pages


def test_a_section_is_described_in_the_games_own_words(tmp_path):
    ruleset = "  own:\n    sections: {main: {size: 4, description: Bring four}}\nlanguage: de\n"
    pnp("-C", game(tmp_path, ruleset, rulebook="[[decks: own]]"), "rulebook", "g")
    text = text_of(tmp_path / "output/g/rulebook.pdf")
    assert "Bring four." in text
    assert "exactly" not in text
