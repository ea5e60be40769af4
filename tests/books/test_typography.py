import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.books.markdown.blocks import Inline
from pnp.books.punctuation import punctuate
from pnp.faces import Image
from pnp.text.model import TextBlock


def lines(book, page=1):
    items = book.book.faces[page].items
    return [item.content.text for item in items if isinstance(item.content, TextBlock)]


@pytest.mark.parametrize(
    ("language", "typed", "expected"),
    [
        ("en", """"Don't," she said ("it's 'fine'").""", "“Don’t,” she said (“it’s ‘fine’”)."),
        ("en", "the players' '90s", "the players’ ’90s"),
        ("en", 'move 6" or "draw 2" at 5\'10"', 'move 6" or “draw 2” at 5\'10"'),
        ("en", "one -- two---three - four", "one\u00a0– two—three\u00a0– four"),
        ("en", "2-4 players, 5 - 3, 4-2, X - Y, 1-2-3", "2–4 players, 5 - 3, 4-2, X - Y, 1-2-3"),
        ("en", "--flip http://a.b/c--d's", "--flip http://a.b/c--d's"),
        ("de", '"Zug"', "„Zug“"),
        ("ru", '"Ход"', "«Ход»"),
        ("he", 'סה"כ 2-4', 'סה"כ 2-4'),
    ],
)
def test_printers_punctuation(language, typed, expected):
    assert punctuate([Inline(typed, 1)], language)[0][0].text == expected


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.text("ab12 -'\"’–(", max_size=8), max_size=4))
def test_what_was_typed_can_always_be_had_back(texts):
    inlines, typed = punctuate([Inline(text, 1) for text in texts], "en")
    waiting = {mark: iter(each) for mark, each in typed.items()}
    letters = "".join(inline.text for inline in inlines).replace("\u00a0", " ")
    assert "".join(next(waiting[c]) if c in waiting else c for c in letters) == "".join(texts)


def test_quotes_curl_round_styles_but_not_in_code_and_are_found_as_typed(printed):
    book = printed('Say "**don\'t**" or don’t -- type `"a--b"`.')
    assert lines(book)[0].replace("\u00a0", " ") == 'Say “don’t” or don’t – type "a--b".'
    assert 'Say "don\'t" or don’t -- type "a--b".' in book.text


def test_names_are_never_hyphenated_and_other_words_only_if_wanted(printed):
    def split(word, **settings):
        text = " ".join(f"{'a ' * (n % 7)}{word}" for n in range(40))
        return "-\n" in printed(text, **settings).pages[1]

    assert split("international")
    assert not split("International")
    assert not split("international", hyphenate=False)


def test_a_short_last_word_is_not_left_alone(printed):
    book = printed("\n\n".join("go " * count + "it." for count in range(20, 30)))
    assert not [line for line in lines(book) if line.strip() == "it."]


def test_a_heading_in_a_font_of_one_weight_is_not_thickened(printed):
    item = printed("Text.\n\n# Turn", heading_font="Lilita One").book.faces[1].items[1]
    font = item.content.lines[0][1].runs[0].font
    assert (font.family, font.synthetic_bold) == ("Lilita One", False)


def filler(count):
    return "".join(f"Line {n}.\n\n" for n in range(count))


def pictures(book, page):
    return [item.box for item in book.book.faces[page].items if isinstance(item.content, Image)]


def test_a_few_spilt_lines_are_drawn_back_in(printed):
    full = len(lines(printed(filler(60)))) - 2  # less the head and the folio
    assert len(printed(filler(full + 1)).pages) == 2
    assert len(printed(filler(full + 9)).pages) == 3


def test_a_figure_shrinks_a_little_to_fit_its_page(printed):
    (whole,) = pictures(printed("![](<the map.png>)"), 1)
    (shrunk,) = pictures(printed(f"{filler(18)}![](<the map.png>)\n\n{filler(15)}"), 1)
    assert 0.75 <= shrunk.height / whole.height < 1
    assert shrunk.width / shrunk.height == pytest.approx(whole.width / whole.height)
    assert shrunk.center[0] == pytest.approx(whole.center[0])


@pytest.mark.parametrize(("caption", "ahead"), [("The map", True), ("", False)])
def test_text_passes_only_a_figure_with_a_caption(printed, caption, ahead):
    figure = f"![{caption}](<the map.png>){{width=100%}}"
    book = printed(f"{filler(18)}{figure}\n\nAfter.\n\n### Next\n\n{filler(9)}")
    assert pictures(book, 2)
    assert ("After." in book.pages[1]) == ahead
    assert "Next" in book.pages[2]


@pytest.mark.parametrize("count", range(17, 24, 2))
def test_a_heading_and_its_one_line_stay_with_their_table(printed, count):
    table = "| Die | Result |\n|-|-|\n" + "| 1 | Miss |\n" * 4
    book = printed(f"{filler(count)}### Rolls\n\nRoll a die.\n\n{table}\n{filler(12)}")
    (page,) = (page for page in book.pages if "Rolls" in page)
    assert page.count("Miss") == 4
