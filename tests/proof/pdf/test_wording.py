"""Spelling, `--game` and `--against`."""

import pytest

from tests.pdf_producers import Picture, Text, with_reportlab
from tests.projects import pnp, project

CARD = 'layers: [{kind: text, box: [6, 6, 50, 70], size: 9, text: "{{ text }}"}]'
ROWS = [
    ["Name", "Quantity", "Text"],
    ["Ember Scout", 20, "Flying."],
    ["Zorblax", 10, "Trample. Zorblax attacks."],
]
RULESET = """
    glossary: keywords
    tables: {keywords: {Flying: It soars., Trample: It crushes., Unused: Nothing.}}
    components: [{name: Gold coin, size: 20, count: 12, front: coin.yaml}]
    decks: {standard: {sections: {main: 24}}}
"""
RIGHT = [
    *("Components", "30 cards", "12 Gold coins", "Setup"),
    "Build a deck of 24 cards. Take 2 Gold coins.",
    "Ember Scouts fear Zorblax's roar, while trying to hide.",
    *("Flying: it soars.", "Trample: it crushes."),
]


def page(*lines):
    return [Text(line, y=30 + 6 * number) for number, line in enumerate(lines)]


@pytest.fixture
def book(tmp_path):
    coin = "layers: [{kind: rect, box: bleed, fill: gold}]"
    project(tmp_path, ROWS, CARD, RULESET, {"templates/g/coin.yaml": coin})
    return lambda *pages, name="rules.pdf": with_reportlab(tmp_path / name, pages)


def test_a_book_that_agrees_with_its_game(book, proof):
    assert proof(book(page(*RIGHT)), "--game", "g") == []


@pytest.mark.parametrize(
    ("old", "new", "code", "said"),
    [
        ("Ember Scouts", "Embre Scout", "unknown-card", "did you mean Ember Scout?"),
        ("Zorblax's", "Zorblux", "unknown-card", "did you mean Zorblax?"),
        ("to hide", "to Trampel", "unknown-keyword", "did you mean Trample?"),
        ("Flying: it soars.", "It soars.", "unexplained-keyword", "never mentions"),
        ("Flying: it soars.", "Some have Flying too.", "unexplained-keyword", "doesn't seem"),
        ("30 cards", "32 cards", "wrong-count", "the game has 30"),
        ("12 Gold coins", "Gold coins: 15", "wrong-count", "the game has 12"),
        ("deck of 24 cards", "40-card deck", "wrong-count", "asks for 24"),
        ("of 24", "of at least 20", "wrong-count", "asks for 24"),
    ],
)
def test_a_book_that_differs_from_its_game(book, proof, old, new, code, said):
    pdf = book(page("Welcome."), page(*(line.replace(old, new) for line in RIGHT)))
    [finding] = proof(pdf, "--game", "g")
    assert (finding["code"], finding["page"]) == (code, 2)
    assert said in finding["message"]


def test_a_table_of_contents_counts_nothing(book, proof):
    assert proof(book(page("Contents", "Gold coins 6"), page(*RIGHT[3:])), "--game", "g") == []


def test_a_repeated_slip_is_one_note(book, proof):
    [finding] = proof(book(*[page("You recieve a card.")] * 5))
    assert (finding["severity"], finding["pages"]) == ("note", [1, 2, 3, 4, 5])
    assert "pages 1 to 5" in finding["message"]


def test_what_is_no_slip(book, proof):
    first = page("Reroll a d20 at www.exmple.org, then shuf-", "fle. It's Ann's favourite oppo-")
    assert proof(book(first, page("nent. See page 30 of the base game."))) == []


def test_the_language_is_told_from_the_words(book, proof):
    french = page(
        *["Chaque joueur mélange son paquet et pioche cinq cartes."] * 4, "Le jouuer gagne."
    )
    assert ["jouuer" in finding["message"] for finding in proof(book(french))] == [True]
    finnish = page(*["Jokainen pelaaja sekoittaa pakkansa ja nostaa viisi korttia."] * 4)
    assert [finding["code"] for finding in proof(book(finnish))] == ["words-unchecked"]


def test_what_changed_since_the_last_version(book, proof):
    start, moved, end = "Each player draws five cards.", "Then play begins.", "The oldest starts."
    old = book(page(start, moved), [*page(end), Picture(300)], name="old.pdf")
    assert proof(old, "--against", old) == []
    new = book(page(start.replace("five", "six")), [*page(moved, end), Picture(300, color="blue")])
    words, picture = proof(new, "--against", "old.pdf")
    assert (words["page"], words["message"]) == (1, "“five” is now “six”")
    assert (picture["page"], picture["code"]) == (2, "changed-picture")


def test_a_page_that_is_added_or_removed_leaves_the_others_alone(book, proof):
    pages = page("Deal five cards to each player."), page("The highest score wins the game.")
    short, long = book(*pages, name="old.pdf"), book(pages[0], page("A new rule."), pages[1])
    added = {finding["message"] for finding in proof(long, "--against", short)}
    assert added == {"“A new rule.” is new", "this page is new"}
    removed = {finding["message"] for finding in proof(short, "--against", long)}
    assert removed == {"“A new rule.” is gone", "page 2 of the old version is gone"}


@pytest.mark.parametrize(
    "setting", ["", "proof: {words: [recieve, acount]}", "proof: {spelling: false}"]
)
def test_a_games_own_proof_notes_its_spelling(tmp_path, setting):
    rows = [*ROWS, ["Ash", 1, "You recieve a zorblax."]]
    project(
        tmp_path, rows, CARD, setting, {"templates/g/rulebook.md": "# Rules\n\nKeep an acount."}
    )
    result = pnp("-C", tmp_path, "proof", "g", "--strict", "--json")
    found = [(f["code"], f["cell"] or f["line"]) for f in result.data["findings"]]
    assert found == ([] if setting else [("misspelling", "C4"), ("misspelling", 3)])
    assert result.exit_code == 0
