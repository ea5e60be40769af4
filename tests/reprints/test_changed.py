import pytest

from pnp.findings import PnpError
from pnp.jobs.changed_sheets import make_changed_sheets
from pnp.jobs.options import CardSelection, PrintOptions
from pnp.jobs.printed import record_printed
from pnp.project.workspace import Workspace
from pnp.reprints.current import current_cards
from pnp.reprints.record import PrintRecord, format_record
from pnp.sources.opening import open_source
from tests.projects import pnp, write
from tests.reprints.conftest import CARD, png

FORMAT_1 = PrintRecord(format=1, cards=())
NOTHING = ({}, {})
ALL = ({"alpha": 3, "beta": 2, "gamma": 1}, {"Ash": 3, "Elm": 2, "Oak": 1})
PLAIN = 'layers: [{kind: text, box: [5, 5, 50, 30], text: "<{{ text }}>"}]'


def test_a_changed_cards_copies_and_the_extra_copies_are_printed(game):
    game.set(1, "Text", "omega")
    game.set(2, "Qty", 4)
    before = game.record.read_bytes()
    assert game.reprint() == ({"omega": 3, "beta": 2}, {"Ash": 3})
    assert "2/3 v0.1" in game.text
    assert "Pull 3 cards out of the old deck:\n   3 × Ash" in "\n".join(game.report.summary)
    assert game.record.read_bytes() == before


def test_order_numbers_version_and_unprinted_columns_are_no_change(game):
    game.set(2, "Notes", "weak")
    game.save([row[::-1] for row in (game.rows[0], *game.rows[:0:-1])])
    game.edit("ruleset.yaml", '"0.1"', '"10.22 beta"')
    game.edit("card.yaml", "layers:\n  - {", "# A comment\nlayers:\n  - {name: ground, ")
    assert game.reprint() == NOTHING
    assert not game.pdf.exists()


def test_a_new_card_renumbers_the_others_but_prints_alone(game):
    game.save([game.rows[0], ["Yew", 2, "delta"], *game.rows[1:]])
    assert game.reprint() == ({"delta": 2}, {})
    assert "1/4" in game.text


def test_a_field_computed_from_the_version_is_no_change(start):
    fields = "fields:\n  name: {type: text}\n  text:\n    type: text\n    compute: game.version\n"
    game = start([["Name"], ["Ash"]], PLAIN, f'version: "1.5"\n{fields}')
    game.edit("ruleset.yaml", "1.5", "2")
    assert game.reprint() == NOTHING


def test_the_playtest_layout_ignores_the_order_of_columns(start):
    game = start([["Name", "Cost", "Life"], ["Ash", 1, 2]], PLAIN.replace("text }", "name }"), "")
    game.edit("ruleset.yaml", "front: card.yaml", "")
    record_printed(Workspace(game.root).game("g"))
    game.save([["Name", "Life", "Cost"], ["Ash", 2, 1]])
    assert game.reprint() == NOTHING
    game.save([["Name", "Life", "Cost"], ["Ash", 1, 2]])
    assert game.reprint()[1] == {"Ash": 1}


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("card.yaml", "#eeeeff", "#eeeefe"),
        ("card.yaml", "[5, 40,", "[5, 40.3,"),
        ("card.yaml", '>"}', '>", align: center}'),
        ("card.yaml", '>"}', '>", italic: true}'),
        ("card.yaml", '>"}', '>", tracking: 0.05}'),
        ("ruleset.yaml", "navy", "maroon"),
        ("ruleset.yaml", "back:", "font: Crimson Text\nback:"),
        ("back.yaml", "navy", "navy, texture: linen"),
    ],
)
def test_a_change_of_design_reprints_every_card(game, file, old, new):
    game.edit(file, old, new)
    assert game.reprint() == ALL


def test_new_backs_on_sheets_of_fronts_get_a_warning(game):
    game.edit("back.yaml", "navy", "teal")
    game.reprint()
    assert "backs-not-printed" in [finding.code for finding in game.report.findings]
    game.reprint(printing=PrintOptions(layout="duplex"))
    assert "backs-not-printed" not in [finding.code for finding in game.report.findings]


def test_a_picture_counts_by_its_content(game):
    game.paint("same.png", "red")
    game.set(1, "Art", "same.png")
    assert game.reprint() == NOTHING
    game.paint("same.png", "blue")
    assert game.reprint() == ({"alpha": 3}, {"Ash": 3})


def test_a_picture_chosen_by_number_still_counts(game):
    for number, color in enumerate(("red", "green", "blue"), 1):
        game.paint(f"{number}.png", color)
    game.edit("card.yaml", "{{ art }}", "{{ number }}.png")
    record_printed(Workspace(game.root).game("g"))
    game.paint("2.png", "pink")
    assert game.reprint() == ({"beta": 2}, {"Elm": 2})


def test_lower_quantities_and_removed_cards_are_only_pulled(game):
    game.set(1, "Qty", 1)
    game.set(2, "Qty", 0)
    game.save(game.rows[:3])
    assert game.reprint() == ({}, {"Ash": 2, "Elm": 2, "Oak": 1})


def test_a_renamed_card_is_reprinted_only_if_its_name_prints(start):
    game = start()
    game.set(2, "Name", "Alder")
    assert game.reprint() == ({"beta": 2}, {"Elm": 2})
    game = start(card=PLAIN)
    game.set(2, "Name", "Alder")
    assert game.reprint() == NOTHING


def test_cards_that_share_a_name(start):
    game = start(
        [["Name", "Qty", "Text"], ["Ash", 1, "a"], ["Ash", 2, "b"], ["Ash", 3, "c"]], PLAIN
    )
    game.save([game.rows[0], ["Ash", 3, "c"], ["Ash", 2, "z"], ["Ash", 2, "a"]])
    assert game.reprint() == ({"z": 2, "a": 1}, {"Ash": 2})
    assert "   2 × Ash (text: b)" in game.report.summary


def test_cards_with_no_name(start):
    game = start([["Text", "Life"], [1, 5], [2, 6], [3, 7]], PLAIN)
    before = game.record.read_bytes()
    game.save([["Text", "Life"], [3, 7], [1, 5], [2, 6]])
    record_printed(Workspace(game.root).game("g"))
    assert game.record.read_bytes() == before
    game.save([["Text", "Life"], [9, 6], [3, 7], [1, 5]])
    assert game.reprint() == ({"9": 1}, {"": 1})
    assert "   1 × A card with no name (life: 6)" in game.report.summary


def test_reference_cards_in_the_deck(start):
    files = {"templates/g/reference.md": "# Turn\n\nDraw one. Rules {{ game.version }}\n"}
    game = start(card=PLAIN, ruleset='version: "1"\nreference: {count: 2}', files=files)
    game.edit("ruleset.yaml", '"1"\nreference: {count: 2}', '"2"\nreference: {count: 3}')
    assert game.reprint() == NOTHING
    assert game.text.count("Draw one. Rules 2") == 1
    game.edit("reference.md", "one", "two")
    assert game.reprint() == ({}, {"Reference": 2})
    assert game.text.count("Draw two") == 3


def test_a_choice_narrows_the_reprint(game):
    game.set(1, "Text", "omega")
    game.set(3, "Text", "psi")
    assert game.reprint(selection=CardSelection(only=("Oak",))) == ({"psi": 1}, {"Oak": 1})
    write(game.root, {"deck.txt": "2 Ash\n1 Elm\n"})
    assert game.reprint(selection=CardSelection(deck="deck.txt")) == ({"omega": 2}, {"Ash": 3})


def test_earlier_sheets_are_removed_when_nothing_is_left_to_print(game):
    game.set(1, "Text", "omega")
    game.reprint()
    assert game.pdf.exists()
    assert pnp("-C", game.root, "printed", "g").exit_code == 0
    assert game.reprint() == NOTHING
    assert not game.pdf.exists()
    assert "no card needs printing" in game.report.summary[0]


def test_a_pdf_that_pnp_did_not_make_is_kept(game):
    mine = write(game.root, {"mine.pdf": b"%PDF-1.4 mine"}) / "mine.pdf"
    game.reprint(output=mine)
    assert mine.read_bytes() == b"%PDF-1.4 mine"
    assert [(f.severity, f.code) for f in game.report.findings] == [("warning", "stale-output")]


def test_cards_with_errors_are_neither_printed_nor_recorded(game):
    before = game.record.read_bytes()
    game.set(1, "Text", "long " * 300)
    assert not make_changed_sheets(Workspace(game.root).game("g")).ok
    assert pnp("-C", game.root, "printed", "g").exit_code == 1
    assert (game.record.read_bytes(), game.pdf.exists()) == (before, False)
    assert pnp("-C", game.root, "printed", "g", "--draft").exit_code == 0
    assert game.record.read_bytes() != before


def test_a_lone_spreadsheet_has_no_record(game):
    with pytest.raises(PnpError, match="pnp new"):
        make_changed_sheets(open_source(Workspace(), str(game.root / "cards.xlsx")))


def test_the_command_line_prints_the_changed_cards(game):
    game.set(3, "Text", "psi")
    result = pnp("-C", game.root, "sheets", "g", "--changed", "--json")
    assert (result.exit_code, result.data["files"]) == (0, [str(game.pdf)])
    assert [(card["name"], card["count"]) for card in result.data["print"]] == [("Oak", 1)]


@pytest.mark.parametrize(
    ("layer", "old", "new", "changed"),
    [
        (
            "{kind: text, box: [30, 15, 20, 9], when: number > 1, text: Boss}",
            "Boss",
            "Big",
            "Elm Oak",
        ),
        (
            "{kind: rectangle, box: [30, 15, '{{ number }}', 9], when: number == 3, fill: gold}",
            "gold",
            "red",
            "Oak",
        ),
        (
            """{kind: text, box: [30, 15, 20, 9], text: '{{ "Boss" if number == 2 else "-" }}'}""",
            "Boss",
            "Big",
            "Elm",
        ),
        (
            "{kind: text, box: [30, 15, 20, 9], when: game.version == '0.1', text: Draft}",
            "Draft",
            "Test",
            "Ash Elm Oak",
        ),
    ],
)
def test_what_the_number_or_version_decides_counts(start, layer, old, new, changed):
    game = start(card=f"{CARD.rstrip()}\n      - {layer}\n")
    game.edit("card.yaml", old, new)
    assert sorted(game.reprint()[1]) == changed.split()


FRAMED = CARD.replace('fill: "#eeeeff"', 'src: "{{ number }}.png"')
FRAMES = {f"art/{n}.png": png(color) for n, color in enumerate(("red", "tan", "blue"), 1)}


def test_a_frame_chosen_by_number_counts(start):
    game = start(card=FRAMED, files=FRAMES)
    game.paint("3.png", "pink")
    assert game.reprint() == ({"gamma": 1}, {"Oak": 1})
    game.paint("3.png", "blue")
    game.save([game.rows[0], game.rows[2], game.rows[1], game.rows[3]])
    assert game.reprint()[1] == {"Ash": 3, "Elm": 2}


def test_a_padded_number_in_a_let_or_under_a_condition_is_no_change(start):
    card = """
        let: {label: '"00" ~ number ~ " of " ~ set_size'}
        layers:
          - {kind: text, box: [5, 5, 50, 8], text: "{{ name }} {{ count - 1 }} {{ label }}"}
          - {kind: text, box: [5, 25, 50, 8], when: number > 1, text: "No. {{ number }}"}
    """
    game = start(card=card)
    game.save([*game.rows[:2], ["Yew", 1], *game.rows[:1:-1]])
    assert game.reprint()[1] == {}


def test_an_old_record_shows_no_false_change_and_says_what_it_cannot_see(start):
    game = start(card=FRAMED, files=FRAMES)
    old = [each.card for each in current_cards(Workspace(game.root).game("g"), FORMAT_1)]
    text = format_record(old, "0.1").replace("format: 2", "format: 1")
    game.record.write_text(text, encoding="utf-8")
    assert game.reprint() == NOTHING
    (warning,) = game.report.findings
    assert warning.code == "old-record" and "2 cards" in warning.message


def test_an_old_records_svgs_are_read_without_remarks_on_drawing_them(start, caplog):
    paint = "#cd853f icc-color(Press, 0.1, 0.5, 0.8, 0.1)"
    svg = f'<svg viewBox="0 0 9 7"><rect width="9" height="7" fill="{paint}"/></svg>'
    card = "layers: [{kind: image, box: full, src: flat.svg}]"
    game = start(card=card, files={"art/flat.svg": svg})
    assert len(current_cards(Workspace(game.root).game("g"), FORMAT_1)) == 3
    assert not caplog.records
