import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.findings import PnpError

HEADER = ["Name", "Qty", "Type", "Text"]
CARDS = [["Scout", 3, "Unit", "Fast"], ["Wall", 2, "Unit", "Slow"], ["Ember", 4, "Spell", "Hot"]]
TEXTS = [[str(value) for value in card] for card in CARDS]


def test_a_clean_sheet_has_no_findings_and_cells_know_their_place(sheet):
    got = sheet([HEADER, *CARDS])
    assert (got.headers, got.texts, got.counts, got.codes) == (HEADER, TEXTS, [3, 2, 4], [])
    assert (got.table.name_column, got.table.quantity_column) == ("Name", "Qty")
    assert got.cells[1][2].place.cell == "C3"
    assert (got.cells[1][1].kind, got.cells[1][1].number) == ("number", 2)


def test_text_stays_text_and_blank_differs_from_zero(sheet):
    words = ["None", "NA", "N/A", "null", "007", "4/6", "+1", "1E3", "nan"]
    got = sheet([["Name", "Text"], *(["x", w] for w in words), ["y", 0], ["z", None], [" a ", " "]])
    assert [row[1] for row in got.texts] == [*words, "0", "", ""]
    assert [row[1].kind for row in got.cells[-3:]] == ["number", "blank", "blank"]
    assert (got.texts[-1][0], got.cells[-1][1].place.cell) == ("a", "B13")


@pytest.mark.parametrize(
    "above",
    [
        [["My game, version 3"]],
        [["My game"], [], ["Title:", "Skirmish"], ["Author:", "Me"], []],
        [["Identity", None, "Rules", "Words"]],
        [["Cards", 9, "Kinds", 2]],
    ],
)
def test_the_header_is_found_under_titles_and_bands(sheet, above):
    got = sheet([*above, HEADER, *CARDS])
    assert (got.headers, got.texts, got.codes) == (HEADER, TEXTS, ["header-row"])


def test_a_header_of_unknown_words_is_found_by_its_shape(sheet):
    got = sheet([["Peli"], ["Tekijä", "Minä"], [], ["Olio", "Voima", "Kyky"], ["Susi", 2, "Puree"]])
    assert (got.headers, got.texts) == (["Olio", "Voima", "Kyky"], [["Susi", "2", "Puree"]])


def test_declared_headers_settle_which_row_is_the_header(sheet):
    rows = [["Who", "Numbers", "More"], ["Beast", "Power", "Speed"], ["Wolf", 2, 3]]
    assert sheet(rows, expected=["beast", "power"]).texts == [["Wolf", "2", "3"]]


def test_a_card_that_holds_a_usual_header_is_not_the_header(sheet):
    got = sheet([["Sorte", "Bild", "Worte"], ["Title", None, "Text"], ["Card", "a", "b"]])
    assert (got.headers, len(got.texts)) == (["Sorte", "Bild", "Worte"], 2)


def test_a_table_that_starts_at_c9(sheet):
    rows = [[]] * 8 + [[None, None, *row] for row in (HEADER, *CARDS)]
    assert sheet(rows).texts == TEXTS
    rows[9][0] = "a note in the margin"
    got = sheet(rows, header="c9")
    assert (got.texts, got.cells[0][0].place.cell, got.codes) == (TEXTS, "C10", [])


def test_no_header_is_suspected_and_can_be_said(sheet):
    message = sheet(CARDS).only("doubtful-header").message
    assert "`header: none`" in message
    assert "--header none" in message
    got = sheet(CARDS, header="none")
    assert (got.headers, got.texts, got.codes) == (list("ABCD"), TEXTS, [])
    got = sheet(CARDS, columns="Name, Qty")
    assert (got.headers, got.counts) == (["Name", "Qty", "C", "D"], [3, 2, 4])
    assert sheet(CARDS, header="none", quantity_column="b").counts == [3, 2, 4]
    assert sheet([HEADER, *CARDS], columns=["Name"]).codes == ["doubtful-header"]


def test_a_list_of_words_may_have_no_header(read):
    assert "--header none" in read(b"Apple\nPear\n").only("header-row").message
    assert read(b"What is the first thing you remember?\nWhy?\n").codes == ["doubtful-header"]


def test_settings_that_point_at_nothing(make, refusal):
    data = make.file("csv", [HEADER, *CARDS])
    assert refusal(data, header=9).code == "missing-header"
    assert "did you mean Name?" in refusal(data, name_column="Nane").message


def test_odd_headers_lose_no_column(sheet):
    got = sheet([["Name", "hp", "HP", None, 2024, "🔥", "💧", "D"], ["x", 1, 2, 3, 4, 5, 6, 7]])
    assert got.headers == ["Name", "hp", "HP (2)", "D (2)", "2024", "🔥", "💧", "D"]
    assert (got.texts, got.codes) == ([["x", *"1234567"]], ["repeated-header"])


@pytest.mark.parametrize("kind", ["csv", "xlsx", "ods"])
def test_a_thousand_nameless_columns(make, read, kind):
    got = read(make.file(kind, [["Name"], ["x", *range(1000)], ["y", *range(1000)]]), kind)
    assert got.texts[1] == ["y", *map(str, range(1000))]
    got = read(make.file(kind, [["Name", *[None] * 1000], ["x", *[None] * 999, "far"]]), kind)
    assert (got.headers, got.texts) == (["Name", "ALM"], [["x", "far"]])


def test_rows_that_are_not_cards_are_listed_in_one_warning(sheet):
    junk = [[None, None, "Rare"], [" ", 7], [" "], HEADER]
    got = sheet([HEADER, CARDS[0], *junk, *CARDS[1:], ["Total", 9], [None, 9]])
    assert (got.texts, got.codes) == (TEXTS, ["skipped-rows"])
    assert got.findings[0].message == (
        "not read as cards: rows 3-4 and 10 (nothing under Name); row 6 (the header again); "
        "row 9 (a total)"
    )


def test_subtotals(sheet):
    rows = [HEADER, *CARDS[:2], ["Subtotal", 5], CARDS[2], ["Subtotal", 4], ["Grand total:", 9]]
    assert sheet(rows).texts == TEXTS


def test_a_named_row_that_only_sums_the_quantities_is_reported(sheet):
    assert sheet([HEADER, *CARDS, ["Whole deck", 9]]).only("possible-total").place.cell == "A5"
    assert sheet([HEADER, *CARDS, ["Total", 2, "Spell", "All in"]]).codes == []
    assert sheet([["Name", "Qty"], ["Wood", 1], ["Ore", 2], ["Gold", 3]]).codes == []


@pytest.mark.parametrize(
    ("below", "cells"),
    [
        ([["TOTAL:", 9, "cards"]], ["A5"]),
        ([["Total (base set)", 9, "cards"]], ["A5"]),
        ([["Whole deck", 9], ["To do: balance"]], ["A5"]),
        ([["Units", 9], *CARDS[:2], ["Spells", 5], ["Everything", 14]], ["A5", "A8", "A9"]),
        ([[], *CARDS[:2], ["Spells", 5], CARDS[2]], ["A8"]),
        ([["Imp", 9, "Unit"], CARDS[0]], []),
    ],
)
def test_totals_of_a_group_or_with_words_beside_them_are_reported(sheet, below, cells):
    got = sheet([HEADER, *CARDS, *below])
    assert [(f.code, f.place.cell) for f in got.findings] == [("possible-total", c) for c in cells]


def test_a_total_may_come_first_or_hold_an_average(sheet):
    header, cards = ["Name", "Qty", "Cost"], [["a", 2, 1], ["b", 3, 2], ["c", 4, 2]]
    assert sheet([header, *cards, ["All", 9, 1.67]]).codes == ["possible-total"]
    assert sheet([header, ["All", 9], *cards]).codes == ["possible-total"]
    assert sheet([header, *cards, ["d", 9, 2]]).codes == []
    assert sheet([header, *cards, ["d", 9, 5], ["e", 1, 1]]).codes == []


def test_without_a_name_column_every_row_is_a_card(sheet):
    got = sheet([["Type", "Text"], ["Unit"], [], [None, "Hello"]])
    assert (got.texts, got.codes) == ([["Unit", ""], ["", "Hello"]], [])
    assert len(sheet([HEADER, [None, 2]], name_column="none").texts) == 1


def test_a_second_header_in_another_order_is_an_error(sheet):
    got = sheet([HEADER, *CARDS, ["Name", "Qty", "Text", "Type"], ["Imp", 1, "Sly", "Unit"]])
    assert got.only("second-header").severity == "error"


def test_the_same_name_twice_is_two_cards(sheet):
    assert sheet([HEADER, CARDS[0], CARDS[0]]).counts == [3, 3]


@pytest.mark.parametrize(
    "beside",
    [
        [["Type", "Count"], ["Unit", 2], ["Spell", 1]],
        [["Total cards", 9]],
        [[], ["Units", 2], ["Spells", 1], ["Average", 3], ["Most", 4]],
        [["Figure", "Value"], ["Units", 2], ["Spells", 1], ["Least", 2], ["Most", 4]],
    ],
)
def test_statistics_beside_the_table_are_no_part_of_it(sheet, beside):
    rows = [HEADER, *CARDS, [None] * 4]
    got = sheet([[*row, None, *side] for row, side in zip(rows, beside + [[]] * 5, strict=False)])
    assert (got.headers, got.texts, got.counts) == (HEADER, TEXTS, [3, 2, 4])
    assert "columns F-G" in got.only("skipped-columns").message


def test_columns_beyond_a_gap_stay_if_they_fit_the_cards_or_are_declared(sheet):
    rows = [["Name", None, "Skill", "Level"], ["a", None, "Run", 1], ["b", None, "Hide", 2]]
    assert sheet(rows).headers == ["Name", "Skill", "Level"]
    rows += [["c"], ["d"]]
    assert sheet(rows).headers == ["Name"]
    assert sheet(rows, expected=["skill"]).headers == ["Name", "Skill", "Level"]


@pytest.mark.parametrize(
    "header",
    ["Qty", "qty.", "Quantity", "Card Quantity", "Count", "cnt", "# Copies", "Quantite", "QUANTITÉ",
     "Anzahl", "Duplication", "Nombre"],
)  # fmt: skip
def test_the_quantity_column_under_its_usual_names(make, read, header):
    got = read(make.file("csv", [["ID", "Nom", header], [7, "a", 2], [8, "b"], [9, "c", 0]]))
    assert (got.table.quantity_column, got.counts, got.codes) == (header, [2, 1, 0], [])


def test_an_id_is_never_the_quantity(read):
    got = read(b"ID,Number,Name\n5,1,a\n6,2,b\n")
    assert (got.counts, got.codes) == ([1, 1], [])
    assert read(b"Name,Amount\na,3\nb,2\n").codes == ["possible-quantity"]
    assert read(b"Nombre,Coste\nLobo,3\n").table.name_column == "Nombre"


def test_two_quantity_columns_need_a_choice(sheet):
    rows = [["Name", "Count", "Copies"], ["a", 2, 3]]
    finding = sheet(rows).only("ambiguous-quantity")
    assert finding.severity == "error"
    assert "`quantity_column: Count` in the ruleset or --quantity-column Count" in finding.message
    assert sheet(rows, quantity_column="copies").counts == [3]
    assert sheet(rows, quantity_column="None").counts == [1]


def test_bad_quantities_are_errors_at_their_cells(sheet):
    got = sheet(
        [["Name", "Qty"], *(["a", q] for q in (2.5, -1, "two", "-", "#REF!", 1162167, "4"))]
    )
    assert got.counts == [1, 1, 1, 1, 1, 1, 4]
    assert [(f.severity, f.place.cell) for f in got.findings] == [
        ("error", f"B{row}") for row in range(2, 8)
    ]
    assert got.codes == [*["bad-quantity"] * 4, "cell-error", "too-many-copies"]


def test_substitutions_spare_picture_paths(sheet):
    rows = [
        ["Name", "Text", "Art", "Back"],
        ["a", r"Gain ⚔️ :gold:%nThen\n:g", r"images\new", r"images\new.png"],
        ["b", "n/a", None, r"one\ntwo"],
    ]
    changes = {r"\n": "\n", "%n": "\n", ":g": "G", ":gold:": "{gold}:g", "⚔": "{sword}", "n/a": ""}
    got = sheet(rows, substitutions=changes)
    assert got.texts[0] == ["a", "Gain {sword} {gold}:g\nThen\nG", r"images\new", r"images\new.png"]
    assert (got.cells[1][1].kind, got.texts[1][3]) == ("blank", "one\ntwo")


def test_a_header_alone_is_no_silent_success(sheet):
    got = sheet([HEADER])
    assert (got.headers, got.texts, got.codes) == (HEADER, [], ["no-cards"])


_VALUES = st.sampled_from([None, None, None, "Name", "Qty", "Total", "a", "b", "#REF!", 0, 1, 2])
_MERGES = st.tuples(*[st.integers(1, 3)] * 2, *[st.integers(3, 5)] * 2)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.lists(_VALUES, max_size=6), max_size=7),
    st.lists(_MERGES, max_size=1),
    st.sampled_from([{}, {}, {"header": "none"}, {"header": "B2"}, {"columns": "Name,,Qty"}]),
)
def test_any_layout_gives_a_whole_table_or_a_plain_message(make, read, rows, merges, options):
    try:
        got = read(make.file("ods", rows, merges=merges), "ods", substitutions={"b": ""}, **options)
    except PnpError as failure:
        assert failure.findings[0].code in ("empty-file", "missing-header")
    else:
        assert got.table.cells.shape == (len(got.counts), len(set(got.headers)))
        assert {got.table.name_column, got.table.quantity_column} <= {None, *got.headers}


def test_a_sheet_without_a_header_gets_only_the_advice_to_say_so(sheet):
    rows = [["Ant", "Unit", "Common", 2], ["Bee", "Unit", "Common", 2], ["Cat", "Spell", "Rare", 1]]
    assert sheet(rows).codes == ["doubtful-header"]
