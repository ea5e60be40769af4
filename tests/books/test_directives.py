from dataclasses import replace

import pytest

from pnp.faces import Face, Item, Shape
from pnp.geometry import Box
from pnp.layout.typesetting import text_bounds
from pnp.text.fit import fit_text
from pnp.text.model import InlineIcon, Paragraph, Span, Style, TextBlock
from pnp.units import CARD_SIZES


def icons(book):
    blocks = [i.content for f in book.faces for i in f.items if isinstance(i.content, TextBlock)]
    runs = [run for block in blocks for _, line in block.lines for run in line.runs]
    return [run.icon.name for run in runs if isinstance(run, InlineIcon)]


def test_expressions_work_everywhere_but_in_code(printed, game):
    book = printed(
        "Start with **{{ life }}**, not `{{ life }}` or \\{{ life }}.\n\n"
        "| A | B |\n|-|-|\n| Kinds | {{ cards | length }} |",
        game,
    )
    assert "Start with 20, not {{ life }} or {{ life }}. A B Kinds 3" in book.text
    assert book.finding_lines == []


def test_a_value_is_never_evaluated_again(printed, game):
    assert "life }} <b>" in printed("{{ motto }}", game).text


def test_icons(printed, game):
    book = printed("Pay {gem}, {{ 'gem' | icon }} or \\{gem}.", game)
    assert icons(book.book) == ["gem", "gem"]
    assert "or {gem}." in book.text


@pytest.mark.parametrize(
    ("text", "code", "line", "mend"),
    [
        ("{{ lief }}", "unknown-name", 3, "life"),
        ("{{ life", "stray-markup", 3, "}}"),
        ("see [[glossary]] here", "stray-markup", 3, "line of its own"),
        ("{gme}", "unknown-icon", 3, "gem"),
        ("[[card: Sprak]]", "unknown-card", 3, "Spark"),
        ("[[crad: Spark]]", "unknown-directive", 3, "card"),
        ("[[anatomy: Spark]]\n- title: a\n- cots: b", "unknown-layer", 5, "cost"),
        ("[[glossary: Hevy]]", "unknown-keyword", 3, "Heavy"),
        ("[[cards: cots > 1]]", "unknown-name", 3, "cost"),
        ("[[cards]]\n- name\n- cots", "unknown-name", 5, "cost"),
        ("[[cards: cost > 9]]", "unknown-card", 3, "cost > 9"),
        ("[[decks: standrad]]", "unknown-format", 3, "standard"),
        ("[[deck: gone.txt]]", "missing-file", 3, "gone.txt"),
    ],
)
def test_a_mistake_is_found_at_its_line(printed, game, text, code, line, mend):
    book = printed(f"Before.\n\n{text}\n\nAfter.", game)
    assert book.finding_lines == [(code, line)]
    assert mend in book.book.findings[0].message
    assert "After." in book.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[components]]", "8 cards 12 Wound tokens"),
        ("[[components: type]]", "4 Unit cards 4 Spell cards 12 Wound tokens"),
        ("[[cards: cost < 3]]", "3 Pike Wall 4 Spark"),
        (
            '[[cards: type == "Unit"]]\n- name\n- cost\n- Twice: cost * 2',
            "Name Price Twice Pike Wall 2 4 Ada, the Bold 5 10",
        ),
        ("[[decks]]", "The deck has 30 cards."),
        ("[[deck: rush.txt]]", "7 Main 3 Pike Wall 4 Spark"),
        ("[[glossary]]", "Heavy Needs two to move. Swift Acts first."),
        ("[[card: Ada, the Bold, spark]]\nTwo cards.", "Ada, the Bold Spark Two cards."),
    ],
)
def test_what_each_directive_prints(printed, game, text, expected):
    book = printed(text, game)
    assert expected in book.text
    assert book.finding_lines == []


def test_a_long_list_is_set_in_two_halves(printed, game):
    many = replace(game, read_deck=lambda _: {"main": [(1, f"c{n}") for n in range(11)]})
    text = printed("[[deck: any]]", many).text
    assert "11 Main 1 c0 1 c6 1 c1 1 c7 1 c2 1 c8 1 c3 1 c9 1 c4 1 c10 1 c5" in text


def test_text_runs_beside_a_lone_card(printed, game):
    face = printed("[[card: Spark]]\n\n" + "word " * 40 + "\n\n## Next\n\nMore.", game).book.faces[
        1
    ]
    card = next(item.box for item in face.items if isinstance(item.content, Face))
    text = [item.box for item in face.items if isinstance(item.content, TextBlock)]
    assert text[0].y == card.y
    assert not any(card.overlap(box) for box in text)


def test_a_number_points_at_its_layer(printed, game):
    book = printed("[[anatomy: Spark]]\n\n- Cost: What you pay.\n- title: Its name.", game)
    figure = next(i.content for i in book.book.faces[1].items if isinstance(i.content, Face))
    card = figure.items[0].box
    dots = [i.box.center for i in figure.items if isinstance(i.content, Shape) and i.box.width < 4]
    spots = [((x - card.x) / card.width * 180, (y - card.y) / card.height * 252) for x, y in dots]
    assert any(-3 < x < 6 and 8 < y < 28 for x, y in spots)
    assert any(25 < x < 170 and 10 < y < 30 for x, y in spots)
    assert "What you pay." in book.text


def test_the_keywords_that_a_book_explains(printed, game):
    assert printed("Heavy things.", game).book.explained == set()
    assert printed("**Heavy.** Slow.", game).book.explained == {"Heavy"}
    linked = printed("See [it](#swift).\n\n[[glossary: swift]]", game)
    assert linked.book.explained == {"Swift"}
    assert linked.finding_lines == []


def test_components_are_counted_in_words(printed, game):
    parts = replace(game, piles=((1, "Cards"),), components=((2, "Life tracker"), (3, "Gold")))
    assert "1 Card 2 Life trackers 3 Gold" in printed("[[components]]", parts).text


def test_a_pointer_goes_round_the_words_in_its_way(printed, game, resources):
    def stat(name, x):
        words = fit_text([Paragraph((Span("888", Style()),))], 40, 20, resources.fonts)
        return Item(words, Box(x, 220, 40, 20), layer=name)

    face = Face(CARD_SIZES["poker"], (stat("left", 20), stat("middle", 80), stat("right", 140)))
    book = printed("[[anatomy: Spark]]\n- middle: Attack.", replace(game, face=lambda _: face))
    card, _, pointer, *_ = next(
        item.content.items for item in book.book.faces[1].items if isinstance(item.content, Face)
    )
    scale = card.box.width / face.size.width
    digits = text_bounds(face.items[1].content, face.items[1].box)
    assert pointer.box.y > digits.bottom * scale
    assert pointer.box.right == pytest.approx(card.box.x + digits.center[0] * scale)


def test_a_pointer_stops_short_of_a_block_of_words(printed, game, resources):
    box = Box(30, 100, 120, 120)
    words = fit_text([Paragraph((Span("word " * 40, Style()),))], 120, 120, resources.fonts)
    face = Face(CARD_SIZES["poker"], (Item(words, box, layer="rules"),))
    book = printed("[[anatomy: Spark]]\n- rules: Its text.", replace(game, face=lambda _: face))
    card, _, _, dot, *_ = next(
        item.content.items for item in book.book.faces[1].items if isinstance(item.content, Face)
    )
    assert dot.box.right < card.box.x + box.x * card.box.width / face.size.width
