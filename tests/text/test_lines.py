import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.text.lines import break_lines, measure_paragraph
from pnp.text.model import InlineIcon, Paragraph, Span, Style
from tests.text.sample_fonts import LIBRARY, needs, paragraph


def lines(text, width=999, **look):
    return break_lines(paragraph(text, **look), width, LIBRARY)


def texts(text, width=999, **look):
    return [line.text for line in lines(text, width, **look)]


def width_of(text, **look):
    return measure_paragraph(paragraph(text, **look), LIBRARY).max_width


def glyphs(line):
    return [glyph for run in line.runs for word in run.words for glyph in word.glyphs]


def left_to_right(line):
    """The characters as they stand on the page, with @ for an icon."""
    return "".join(
        "@" if isinstance(run, InlineIcon) else "".join(g.text for w in run.words for g in w.glyphs)
        for run in line.runs
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("one two  three", "one|two|three"),
        ("well-known and/or", "well-|known|and/|or"),
        ("+1/+1 -2 3-4 X-ray", "+1/+1|-2|3-4|X-ray"),
        ("10\u00a0gold non\u2011stop", "10 gold|non-stop"),
        ("wait—go", "wait—|go"),
        ("zero\u200bwidth", "zero|width"),
        ("un**break**able, *really*.", "unbreakable,|really."),
        ("Pay (2{flame}), then {tap}: go", "Pay|(2{flame}),|then|{tap}:|go"),
        ("Il dit : « oui » !", "Il|dit :|« oui » !"),
        ("sagte »ja« und", "sagte|»ja«|und"),
    ],
)
def test_where_a_line_may_end(text, expected):
    assert "|".join(texts(text, 1)) == expected


def test_lines_are_filled_and_an_exact_fit_holds():
    exact = width_of("draw two")
    assert texts("draw two cards", exact) == ["draw two", "cards"]
    assert texts("draw two cards", exact - 0.01)[0] == "draw"
    assert lines("draw two cards", exact)[0].width <= exact


def test_newlines_tabs_and_control_characters():
    assert texts("a\r\n\r\n  b\tc\x00\x1b\u2028d\ufe0f\ufeff\n") == ["a", "", "  b c", "d"]
    assert texts("") == []
    assert texts("a\ud800b") == ["a\ufffdb"]


def test_a_word_too_wide_overhangs_alone():
    short, long, rest = lines("a incomprehensible b", 30)
    assert (short.text, long.text, rest.text) == ("a", "incomprehensible", "b")
    assert long.width > 30
    assert measure_paragraph(paragraph("a incomprehensible b"), LIBRARY).min_width == long.width


def test_a_cost_stays_together_unless_it_is_wider_than_the_line():
    assert texts("Pay now {a}{b}{c}", 50) == ["Pay now", "{a}{b}{c}"]
    assert texts("{a}{b}{c}.", 24) == ["{a}{b}", "{c}."]


def test_soft_hyphens_show_only_where_used():
    assert texts("Zauber\u00adspruch") == ["Zauberspruch"]
    assert width_of("A\u00adV") == width_of("AV")
    assert texts("Zauber\u00adspruch", 40) == ["Zauber-", "spruch"]


def test_hyphenation_follows_the_language():
    text = "two opponents discard"
    assert texts(text, 60, hyphenate=True, language="en-US") == ["two oppo-", "nents discard"]
    assert texts("za przeciwnika raz", 58, hyphenate=True, language="pl") == [
        "za przeciw-",
        "nika raz",
    ]
    assert "-" not in "".join(texts(text, 60))
    assert "-" not in "".join(texts(text, 60, hyphenate=True, language="tlh"))
    assert texts("information@example.org", 60, hyphenate=True) == ["information@example.org"]


def test_alignment():
    spare = 100 - width_of("go")
    found = [lines("go  ", 100, align=align)[0].runs[0].x for align in ("start", "center", "right")]
    assert found == pytest.approx([0, spare / 2, spare])


def test_justified_lines_reach_the_edge_but_for_the_last():
    *full, last = lines(
        "Draw **two** cards and {x} then discard one of them at once", 90, align="justify"
    )
    assert [line.runs[-1].x + line.runs[-1].width for line in full] == pytest.approx(
        [90] * len(full)
    )
    assert full
    assert last.width < 89


def test_kerning_features_and_tracking():
    assert width_of("AV") < width_of("AV", features=("-kern",)) - 0.1
    assert [glyph.text for glyph in glyphs(lines("off")[0])] == ["o", "ff"]
    assert width_of("HHH", tracking=0.1) == pytest.approx(width_of("HHH") + 2)
    assert len(glyphs(lines("off", tracking=0.1)[0])) == 3


def test_an_icon_is_centred_on_the_capitals_and_scales():
    (line,) = break_lines(paragraph("H{x}"), 99, LIBRARY, scale=0.5)
    run, icon = line.runs
    assert icon.box.height == icon.box.width == pytest.approx(4.75)
    assert icon.box.center[1] == pytest.approx(-run.font.cap_height * 2.5)
    assert run.width < icon.box.x < icon.box.right < line.width


def test_the_largest_type_sets_a_lines_height_and_links_are_carried():
    spans = Span("a ", Style(size=10)), Span("B", Style(size=20), "#b")
    (line,) = break_lines(Paragraph(spans), 99, LIBRARY)
    assert line.ascent + line.descent == pytest.approx(24)
    assert [run.link for run in line.runs] == [None, "#b"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("אב 12 גד", "דג 12 בא"),
        ("אב Fire Ball גד.", ".דג Fire Ball בא"),
        ("Say אב גד now", "Say דג בא now"),
        ("אב 3{x} **גד**", "דג @3 בא"),
        ("{x}: אב", "בא :@"),
        ("خذ 25 ورقة", "ةقرو 25 ذخ"),
    ],
)
def test_right_to_left_order(text, expected):
    assert left_to_right(lines(text)[0]) == expected


def test_right_to_left_lines_start_at_the_right_and_mirror_brackets():
    first, second = lines("אבג (דה) וזחטי", width_of("אבג (דה)") + 5)
    assert (first.text, second.text) == ("אבג (דה)", "וזחטי")
    assert first.x == pytest.approx(5)
    assert glyphs(first)[0].id == glyphs(lines("(")[0])[0].id


def test_each_hard_line_has_its_own_direction_unless_the_language_says():
    assert [line.x > 0 for line in lines("אב\nab\n+1")] == [True, False, True]
    assert left_to_right(lines("HP אב", language="he")[0]) == "בא HP"


def test_arabic_letters_join_even_across_styles_and_tracking():
    def forms(text, **look):
        return [glyph.id for glyph in glyphs(lines(text, **look)[0])]

    red = Style(size=10, outline_width=1)
    split = Paragraph((Span("س", Style(size=10)), Span("ل", red), Span("م", Style(size=10))))
    assert forms("سلم") != [*forms("م"), *forms("ل"), *forms("س")]
    assert [glyph.id for glyph in glyphs(break_lines(split, 99, LIBRARY)[0])] == forms("سلم")
    assert width_of("سلم", tracking=0.2) == width_of("سلم")


def test_the_devanagari_vowel_i_goes_before_its_consonant():
    consonant = glyphs(lines("क")[0])[0].id
    assert [glyph.id == consonant for glyph in glyphs(lines("कि")[0])] == [False, True]


def test_japanese_breaks_between_characters_with_kinsoku():
    assert (
        "|".join(texts("カードを「ちょっと」引く。HP20点", 1))
        == "カー|ド|を|「ちょっ|と」|引|く。|HP20|点"
    )


def test_japanese_closes_up_punctuation_and_justifies_evenly():
    needs("Noto Sans CJK JP")
    assert width_of("く。「あ」、あ") == pytest.approx(60)
    first, _ = lines("カードを引く山札", 55, align="justify")
    assert [glyph.advance for glyph in glyphs(first)] == pytest.approx([1.125] * 4 + [1], abs=0.03)
    assert sum(run.width for run in first.runs) == pytest.approx(55)


PARTS = [
    *"ab fi-/(.1 \n\u00ad\u00a0\u200b\u200d\u0301\u202e\u2067אلक्ि火。🔥",
    "**",
    "{x}",
    "strengthen",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from(PARTS), max_size=25).map("".join),
    st.floats(0, 120),
    st.sampled_from(["start", "center", "justify"]),
    st.booleans(),
    st.booleans(),
)
def test_breaking_loses_nothing_and_runs_lie_in_order(text, width, align, hyphenate, break_words):
    def kept(broken):
        return [c for line in broken for c in line.text if c not in " -\u200d"]

    source = paragraph(text, align, hyphenate)
    broken = break_lines(source, width, LIBRARY, break_words=break_words)
    assert kept(broken) == kept(break_lines(source, 9999, LIBRARY))
    if width >= measure_paragraph(source, LIBRARY).min_width:
        assert all(line.width <= width + 1e-6 for line in broken)
    for line in broken:
        starts = [run.box.x if isinstance(run, InlineIcon) else run.x for run in line.runs]
        assert starts == sorted(starts)
