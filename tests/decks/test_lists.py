import csv
import io
import subprocess
import sys
from xml.sax.saxutils import escape, quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from pnp.decks.read import read_deck

OPEN = "sections: {main: {}, side: {}}"
MANA = """\
sections:
  main: {allow: 'type != "Mana"'}
  mana: {allow: 'type == "Mana"'}
"""


@pytest.fixture(scope="session")
def read(checker_of):
    def verdict(data, label="deck.txt", deck_format=OPEN):
        data = data.encode() if isinstance(data, str) else data
        return checker_of(deck_format).check(read_deck(data, label))

    return verdict


def contents(verdict):
    return {s: {c.key: n for c, n in cards} for s, cards in verdict.cards.items() if cards}


def errors(verdict):
    return [(f.code, f.place.line) for f in verdict.findings if f.severity == "error"]


@pytest.mark.parametrize(
    "line",
    [
        *("4 Ember Scout", "4x Ember Scout", "4 X Ember Scout", "x4 Ember Scout", "4\tEmber Scout"),
        *("Ember Scout x4", "Ember Scout ×4", "Ember Scout\t4", "Ember Scout (4)", "4xEmber Scout"),
        *("[4] Ember Scout", "(4) Ember Scout", "- 4 Ember Scout", "  4  EMBER\u00a0 scout "),
        "4 Ember Scout (MH2) 244",
        "4 Ember Scout (PLST) MH2-123 *F* #ramp #cheap",
        "4x Ember Scout (mh2) 218 *F* [Ramp,Tokens{top}] ^Have,#37d67a^",
        "Ember Scout (MH2) 244 x4",
        "Ember Scout [4]",
        "4 Ember Scout // my best card",
        "# my deck\n// 3 Spark\n4 Ember Scout # good\n-----",
        "3 Ember Scout\nEmber Scout\n0 Spark",
        "About\nName Rush\n\nDeck\n4 Ember Scout",
    ],
)
def test_a_line_as_people_write_it(read, line):
    verdict = read(line)
    assert (contents(verdict), verdict.findings) == ({"main": {"Ember Scout": 4}}, ())


@pytest.mark.parametrize(
    ("line", "key", "copies"),
    [
        ("2 eowen's  oath", "Éowen’s Oath", 2),
        ('2 "Eowens Oath"', "Éowen’s Oath", 2),
        ("2 Rise/Fall", "Rise // Fall", 2),
        ("2 Rise", "Rise // Fall", 2),
        ("2 Goblins", "2 Goblins", 1),
        ("3 2 Goblins", "2 Goblins", 3),
        ("2 Hazard (Old)", "Hazard (Old)", 2),
        ("2 Hazard (Old) (MH2) 7", "Hazard (Old)", 2),
        ("Recruit 4", "Recruit 4", 1),
        ("2 t2", "T2", 2),
        ("2 Twin (T1)", "T1", 2),
    ],
)
def test_a_whole_name_comes_first(read, line, key, copies):
    assert contents(read(line)) == {"main": {key: copies}}


@pytest.mark.parametrize(
    "between",
    [
        *("\nSideboard\n", "\nSIDEBOARD:\n", "\n\n[Side]\n", "\nside (2)\n", "\nSideboard: 2\n"),
        *(
            "\n== Sideboard ==\n",
            "\n// Sideboard\n",
            "\n// 2 Sideboard\n",
            "\nSB: ",
            "\nSideboard: # spare\n",
            "\n\n",
        ),
        *("\r\n \r\n\r\n", "\n\n# spare\n", "\nMaybeboard\n9 Nothing\nSideboard - 2 cards\n"),
    ],
)
def test_the_second_section(read, between):
    verdict = read(f"\n# deck\n4 Ember Scout{between}2 Spark\n\n")
    assert contents(verdict) == {"main": {"Ember Scout": 4}, "side": {"Spark": 2}}
    assert verdict.legal


def test_headings_come_before_blank_lines_and_those_before_the_cards_own_section(read):
    def sizes(text):
        return tuple(read(text, deck_format=MANA).sections.values())

    assert sizes("Main\n4 Ember Scout\n\n2 Spark") == (6, 0)
    assert sizes("4 Ember Scout\n1 Spark\n\n2 Spark") == (5, 2)
    assert sizes("4 Ember Scout\n2 Spark") == (4, 2)
    assert sizes("1 Spark\n\n4 Ember Scout\n\n1 Sparkk") == (4, 2)
    assert sizes("Mana deck (2):\n2 Spark\nDeck\n4 Ember Scout") == (4, 2)


def test_a_section_that_the_format_lacks_is_an_error_and_in_the_totals(read):
    verdict = read("4 Ember Scout\nSideboard\n2 Spark\nRelics:\n1 Spark", deck_format=MANA)
    assert verdict.sections == {"main": 4, "mana": 0, "side": 2, "relics": 1}
    assert errors(verdict) == [("unknown-section", 2), ("unknown-section", 4)]


def test_tokens_and_maybes_do_not_count(read):
    verdict = read("1 Spark\n1x Spark [Maybeboard{noDeck}]\n\nTokens\n5 Saproling")
    assert verdict.legal and verdict.sections == {"main": 1, "side": 0}
    assert verdict.findings[0].message.startswith("6 cards in token or maybe lists")


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        (
            "2 Ember Scuot (MH2) 3",
            "unknown-card",
            "no card 'Ember Scuot'; did you mean Ember Scout?",
        ),
        ("Ember Scuot (4)", "unknown-card", "did you mean Ember Scout?"),
        ("**Ember Scout**", "unknown-card", "did you mean Ember Scout?"),
        ("1 Retired", "unknown-card", "quantity of 0"),
        ("1 Twin", "ambiguous-card", "write its id: T1 or T2"),
        ("1.5 Spark", "unreadable-line", "whole number"),
        ("-1 Spark", "unreadable-line", "whole number"),
        ("1162167 Spark", "unreadable-line", "10,000"),
        ("4", "unreadable-line", "'4'"),
    ],
)
def test_a_bad_line_is_never_skipped(read, line, code, words):
    verdict = read(f"1 Spark\n{line}")
    assert errors(verdict) == [(code, 2)]
    assert words in verdict.findings[0].message
    assert not verdict.legal and not verdict.complete


@pytest.mark.parametrize(
    ("encoding", "name"),
    [(e, "Éowen's Oath") for e in ("utf-8-sig", "utf-16", "utf-16-be", "cp850")]
    + [("cp1251", "Огонь")],
)
def test_any_usual_encoding(read, encoding, name):
    verdict = read(f"2 {name}\r\n".encode(encoding))
    assert verdict.legal and verdict.sections["main"] == 2


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_one_accent_is_too_few_to_guess_from_and_the_verdict_says_so(read, encoding):
    findings = read("2 Éowen's Oath\r\n".encode(encoding)).findings
    assert [finding.code for finding in findings] == ["guessed-encoding", "unknown-card"]
    assert "did you mean Éowen’s Oath?" in findings[1].message


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nMy deck\n\nCard Name;Set;Anzahl\nBrann, the Bold;A;\nSpark;B;3,0\nTotal;;4",
        '1,"Brann, the Bold"\n3,Spark',
        "Brann, the Bold\t1\nSpark\t3",
        "Brann, the Bold\nSpark\nSpark\nSpark",
        "Name;Main;Side\nBrann, the Bold;1;\nSpark;3;0",
        'Qty,Name\nMain,\n1,"Brann, the Bold"\nQty,Name\n3,Spark',
    ],
)
def test_csv_as_people_save_it(read, text):
    verdict = read(text, "deck.csv")
    assert (contents(verdict), verdict.findings) == (
        {"main": {"Brann, the Bold": 1, "Spark": 3}},
        (),
    )


def test_a_key_column_tells_cards_apart(read):
    assert contents(read("Name,Id,Qty\nTwin,T2,2", "-")) == {"main": {"T2": 2}}


def test_an_unknown_quantity_header_is_not_silent(read):
    assert read("Name,Owned\nSpark,3", "deck.csv").findings[0].code == "no-quantity"


def test_a_formula_with_no_value_is_not_one_copy(read):
    assert errors(read(workbook([["Name", "Qty"], ["Spark", "=1+1"]]))) == [("unreadable-line", 2)]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"# nothing",
        b"%PDF-1.4",
        b"\x89PNG\r\n\x1a\n\0\0\0\r",
        b"PK\x03\x04cut short",
        b'<?xml version="1.0"?><deck><card qty="1">Spark',
        b'<?xml version="1.0"?><svg/>',
        b'<!DOCTYPE deck [<!ENTITY a "Spark">]><deck><card>&a;</card></deck>',
        b"1 Spark\n" * 140_000,
        b"#\n" * 30_000,
        b"9000 Spark\n9000 Spark",
    ],
    ids=lambda data: repr(data[:20]),
)
def test_a_bad_file_gets_one_plain_message(read, data):
    verdict = read(data)
    assert len(verdict.findings) == 1 and not verdict.legal and not verdict.complete
    assert verdict.findings[0].place.file == "deck.txt"


def workbook(rows):
    book, data = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def every_format(main, side):
    zones = ("main", main), ("side", side)
    rows = [["Qty", "Name", "Section"], *([n, c, z] for z, cards in zones for c, n in cards)]
    table = io.StringIO()
    csv.writer(table).writerows(rows)

    def lines(form, cards):
        return "".join(form.format(c=c, n=n, q=quoteattr(c), e=escape(c)) + "\n" for c, n in cards)

    def zoned(root, tag, form):
        body = "".join(f'<{tag} name="{z}">{lines(form, cards)}</{tag}>' for z, cards in zones)
        return f'<?xml version="1.0"?>\n<{root} version="1">{body}</{root}>'

    yield lines("{n} {c}", main) + "\n" + lines("{n} {c}", side)
    yield (
        "Deck\n" + lines("{n} {c} (AB1) 7", main) + "\nSideboard\n" + lines("{n} {c} (AB1) 7", side)
    )
    yield lines("{c} x{n}", main) + "SIDEBOARD:\n" + lines("{n} {c} (AB1) 7 *F* #a", side)
    yield lines("SB: {n} {c}", side) + lines("{n}x {c}", main)
    yield lines("{n}x {c} (ab1) 7 [Sideboard]", side) + lines("{n}x {c} [Ramp] ^A,#fff^", main)
    mtgo = '<Cards Quantity="{n}" Name={q} Sideboard='
    yield "<Deck>" + lines(mtgo + '"false"/>', main) + lines(mtgo + '"true"/>', side) + "</Deck>"
    yield zoned("cockatrice_deck", "zone", '<card number="{n}" name={q}/>')
    yield zoned("deck", "section", '<card qty="{n}" id="0">{e}</card>')
    yield table.getvalue()
    yield workbook(rows)


NAMES = ["Ember Scout", "Éowen’s Oath", "Rise // Fall", "Brann, the Bold", "2 Goblins", "Spark"]
ENTRIES = st.tuples(
    st.sampled_from([*NAMES, "Hazard (Old)", "Twin", "Ember Scuot"]), st.integers(1, 5)
)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(ENTRIES, min_size=1, max_size=5), st.lists(ENTRIES, max_size=3))
def test_a_deck_gets_the_same_verdict_in_every_format(read, main, side):
    rules = "sections: {main: {size: {min: 6}}, side: {size: {max: 4}}}\ncopies: 4"
    verdicts = [read(data, "-", rules) for data in every_format(main, side)]
    told = [(v.legal, v.sections, contents(v), {f.message for f in v.findings}) for v in verdicts]
    assert told[0][1] == {"main": sum(n for _, n in main), "side": sum(n for _, n in side)}
    assert told == [told[0]] * len(told)


def test_lackey_has_an_element_for_each_copy(read):
    card = '<card><name id="s">Spark</name><set>A</set></card>'
    text = '<deck version="0.8"><meta><game>G</game></meta>'
    text += f'<superzone name="Deck">{card * 2}</superzone></deck>'
    assert contents(read(text)) == {"main": {"Spark": 2}}


PIECES = st.sampled_from(
    [*'\n\r\t ,;:"#()[]x4²-', "Spark", "Name", "Qty", "SB:", "Side", "About", "sep=", "<deck ", ">"]
)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.lists(PIECES, max_size=12).map("".join) | st.text(max_size=20) | st.binary(max_size=20),
    st.sampled_from(["deck.txt", "deck.csv"]),
)
def test_any_bytes_give_a_verdict(read, data, label):
    verdict = read(data, label)
    assert verdict.legal == (not errors(verdict))
    assert sum(verdict.sections.values()) or not verdict.legal


def test_checking_imports_no_pdf_library():
    code = (
        "import sys, pnp.decks.legality, pnp.decks.read, pnp.decks.workbook, pnp.cards.validate;"
        "print(*{'reportlab', 'pypdfium2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
