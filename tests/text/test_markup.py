import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.text.markup import MarkupSpan, parse_markup
from pnp.values import BOLD_OFF, BOLD_ON, ITALIC_OFF, ITALIC_ON


def tagged(text):
    """The marks written out, as `b[bold]`, `i[italic]` and `<icon>`."""
    parts = []
    for mark in parse_markup(text):
        body = f"<{mark.text}>" if mark.icon else mark.text
        look = "b" * mark.bold + "i" * mark.italic
        parts.append(f"{look}[{body}]" if look else body)
    return "".join(parts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Flying.** Draw *two*", "b[Flying.] Draw i[two]"),
        ("***both***", "bi[both]"),
        ("**a *b* c**", "b[a ]bi[b]b[ c]"),
        ("*a **b** c*", "i[a ]bi[b]i[ c]"),
        ("***a** b*", "bi[a]i[ b]"),
        ("**a *b***", "b[a ]bi[b]"),
        ("**Jede*r Spieler*in**", "b[Jede*r Spieler*in]"),
        ("*Jede*r Spieler*in zieht.* Los", "i[Jede*r Spieler*in zieht.] Los"),
        ("Jede*r zieht *eine* Karte", "Jede*r zieht i[eine] Karte"),
        ("*Goblin*s and *Orc*s", "i[Goblin]s and i[Orc]s"),
        ("Jede*r may re*roll*", "Jede*r may rei[roll]"),
        ("*Gain X*(Y+1) life*", "i[Gain X*(Y+1) life]"),
        ("{tap}*Draw a card*", "<tap>i[Draw a card]"),
        ("{gold}*{wood} and {ore}*{wood}", "<gold>*<wood> and <ore>*<wood>"),
        ("**a (*b*)**", "b[a (]bi[b]b[)]"),
        ("これは*強調*です", "これはi[強調]です"),
        ("**a***b*", "b[a]i[b]"),
        ("**Cost:**2", "b[Cost:]2"),
        ("*(Reminder.)* and *2 more*", "i[(Reminder.)] and i[2 more]"),
        ("**one\ntwo**", "b[one\ntwo]"),
        ("*Roses are red,\nviolets are blue.*", "i[Roses are red,\nviolets are blue.]"),
        ("**{tap}**: 2{flame}{rpg:sword}{2}", "b[<tap>]: 2<flame><rpg:sword><2>"),
        ("{fire ball}", "<fire ball>"),
        (r"\*a\* \{b}", "*a* {b}"),
        (f"a{BOLD_ON}b{ITALIC_ON}c{BOLD_OFF}d{ITALIC_OFF}e", "ab[b]bi[c]i[d]e"),
        ("Gain 2*\n*At game end", "Gain 2*\n*At game end"),
    ],
)
def test_marks(text, expected):
    assert tagged(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("*", "2 * 3 * 4", "2*3*4", "*At game end", r"\q", "<b>x</b>", "**open", "*/*", "****"),
        *("{", "{}", "{ a }", "a}", "* one\n* two", "*At game end\nScore 3*", "1+*/1+*", "a_b_c"),
        *("Jede*r Spieler*in gibt ab.", "Spieler*innen*karte", "X*Y*Z", "(a+b)*(c+d)*(e+f)"),
        *("ATK*(level) + DEF*(rank)", "*Gilt für Spieler*innen", "Jede*r erhält Gold*", "f**k"),
        *("étudiant*e*s et ami*es", "Kämpfer*in\nHeiler*in"),
    ],
)
def test_anything_else_prints_as_typed(text):
    assert parse_markup(text) == [MarkupSpan(text)]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("*{}\\ ab1\n", max_size=30))
def test_only_markup_is_ever_dropped(text):
    def bare(text):
        return [character for character in text if character not in "*{}\\"]

    marks = parse_markup(text)
    assert bare("".join(mark.text for mark in marks)) == bare(text)
    assert all(mark.text for mark in marks)


def test_a_flood_of_openers_is_plain_text():
    text = "*a {b " * 20_000
    assert parse_markup(text) == [MarkupSpan(text)]
