import csv
import io

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment

import pnp as library
from tests.projects import write
from tests.translations.games import CARDS, TABLE, WORDS, faces, game, problems, run
from tests.translations.translator import fill, in_greek, read_rows, type_in


@pytest.fixture
def table(tmp_path):
    game(tmp_path, translations="")
    assert run(tmp_path, "translate").exit_code == 0
    return tmp_path / "templates/g/translation.fr.xlsx"


def statuses(table):
    return {key: row["pnp status"] for key, row in read_rows(table).items() if row["pnp status"]}


def test_a_new_workbook_has_each_original_beside_its_translation_with_context(tmp_path, table):
    rows = read_rows(table)
    assert list(rows["Wolf"].items())[:7] == [
        ("key", "Wolf"),
        ("pnp status", "new: Name, Text"),
        ("Name (original)", "Wolf"),
        ("Name", None),
        ("Text (original)", "Deal 2 {mdi:fire} damage. Flying"),
        ("Text", None),
        ("pnp context", "Type: Beast"),
    ]
    assert {key: row["pnp context"] for key, row in rows.items() if ": " in key} == {
        "ruleset: title": "the game's title",
        "word: Flying": "a keyword",
        "terms: Flying": "the reminder of Flying",
        "word: Beast": "Wolf",
        "word: Spell": "Storm",
        "card.yaml: wild": "Wolf",
    }
    assert len(problems(tmp_path)) == 10
    fill(table)
    assert problems(tmp_path) == []
    assert faces(tmp_path)[1] == in_greek("STORM Spell Draw a card.")
    counts = library.Project(tmp_path).translate("g", "fr").data["translation"]
    assert (counts["texts"], counts["new"], statuses(table)) == (10, 0, {})


def test_a_second_run_changes_nothing(tmp_path, table):
    before = table.read_bytes()
    assert "files" not in run(tmp_path, "translate").data
    assert table.read_bytes() == before


def test_running_again_marks_what_is_new_or_changed_and_loses_nothing(tmp_path, table):
    fill(table)
    book = load_workbook(table)
    cards = book["Cards"]
    cards["K1"], cards["K2"], cards["L2"], cards["B3"] = "Mine", "ask Ann", "=1+1", "proofread"
    cards["F2"].comment = Comment("not sure", "translator")
    book.create_sheet("Notes")["A1"] = "my glossary"
    book.save(table)
    changed = CARDS.replace("Deal 2", "Take 2").replace("Storm", "Storms") + "Bear,1,Beast,Sleep.\n"
    write(tmp_path, {"cards.csv": changed})
    counts = run(tmp_path, "translate").data["translation"]
    rows, book = read_rows(table), load_workbook(table)
    assert statuses(table) == {
        "Wolf": "changed: Text",
        "Storm": "unused; proofread",
        "Storms": "changed: Name",
        "Bear": "new: Name, Text",
    }
    assert (counts["new"], counts["changed"], counts["unused"]) == (2, 2, 1)
    assert rows["Wolf"]["Text (original)"].startswith("Take 2")
    assert rows["Wolf"]["pnp was"].startswith("Text: Deal 2")
    assert rows["Wolf"]["Text"] == in_greek("Deal 2 {mdi:fire} damage. Flying")
    assert rows["Storm"]["Text"] == rows["Storms"]["Text"] == in_greek("Draw a card.")
    assert (rows["Wolf"]["Mine"], book["Cards"]["L2"].value) == ("ask Ann", "=1+1")
    assert (book["Cards"]["F2"].comment.text, book["Notes"]["A1"].value) == (
        "not sure",
        "my glossary",
    )
    assert book["Cards"]["F5"].number_format == "@"


def test_ok_confirms_a_changed_or_differing_translation_until_the_next_change(tmp_path, table):
    fill(table)
    write(tmp_path, {"cards.csv": CARDS.replace("Deal 2", "Deal 3")})
    run(tmp_path, "translate")
    assert [code for code, *_ in problems(tmp_path)] == ["stale-translation"]
    type_in(table, {("Wolf", "pnp status"): "ask Ann"})
    assert [code for code, *_ in problems(tmp_path)] == ["stale-translation"]
    type_in(table, {("Wolf", "pnp status"): "ok"})
    run(tmp_path, "translate")
    type_in(table, {("Wolf", "Text"): in_greek("Deal 9 {mdi:fire} damage. Flying")})
    assert [code for code, *_ in problems(tmp_path)] == ["translation-mismatch"]
    run(tmp_path, "translate")
    assert statuses(table) == {"Wolf": "check: Text lacks 3 and adds 9"}
    type_in(table, {("Wolf", "pnp status"): "OK"})
    run(tmp_path, "translate")
    assert (problems(tmp_path), statuses(table)) == ([], {"Wolf": "OK"})
    write(tmp_path, {"cards.csv": CARDS.replace("Deal 2", "Deal 4")})
    for _ in range(2):
        assert [code for code, *_ in problems(tmp_path)] == ["stale-translation"]
        run(tmp_path, "translate")


def test_a_change_that_is_taken_back_needs_no_review(tmp_path, table):
    fill(table)
    run(tmp_path, "translate")
    write(tmp_path, {"cards.csv": CARDS.replace("Deal", "Take")})
    run(tmp_path, "translate")
    write(tmp_path, {"cards.csv": CARDS})
    assert problems(tmp_path) == []


def test_text_that_starts_with_an_equals_sign_stays_text_in_a_workbook(tmp_path, table):
    write(tmp_path, {"cards.csv": CARDS + "=Sum,1,Spell,=A1+rest\n"})
    for is_new in False, True:
        if is_new:
            table.unlink()
        run(tmp_path, "translate")
        row = [cell for cell in load_workbook(table)["Cards"][4] if str(cell.value)[0] == "="]
        assert [(c.value, c.data_type) for c in row] == [("=Sum", "s")] * 2 + [("=A1+rest", "s")]
    type_in(table, {("=Sum", "Name"): "=Somme", ("=Sum", "Text"): "=A1+reste"})
    run(tmp_path, "translate")
    assert faces(tmp_path)[2] == "=SOMME Spell =A1+reste"


def test_a_csv_table_of_the_users_own_keeps_its_form_and_guards_formulas(tmp_path):
    own = (TABLE + WORDS).replace(",", ";").encode("cp1252")
    game(
        tmp_path,
        {"fr.csv": own, "cards.csv": CARDS + "=Sum,1,Spell,+1 life\n"},
        "",
        "fr: {file: fr.csv, encoding: cp1252}",
    )
    assert run(tmp_path, "translate").exit_code == 0
    text = (tmp_path / "fr.csv").read_bytes().decode("cp1252")
    rows = list(csv.reader(io.StringIO(text), delimiter=";"))
    assert [";".join(row[:3]).rstrip(";") for row in rows[:8]] == own.decode("cp1252").splitlines()
    assert [cell for row in rows for cell in row if cell.startswith(("=", "+"))] == []
    assert [found[0] for found in problems(tmp_path)] == ["untranslated"] * 2


def test_a_csv_table_is_made_where_the_ruleset_names_one(tmp_path):
    game(tmp_path, translations="de: {file: lang/german.csv}")
    assert ("missing-spreadsheet", "templates/g/ruleset.yaml", 12) in problems(tmp_path, "de")
    run(tmp_path, "translate", language="DE")
    path = tmp_path / "lang/german.csv"
    rows = list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))
    for row in rows:
        row.update({name: in_greek(row[f"{name} (original)"]) for name in ("Name", "Text")})
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0])
        writer.writeheader()
        writer.writerows(reversed(rows))
    assert problems(tmp_path, "de") == []


def test_one_table_can_hold_several_languages(tmp_path):
    table = "key,Name,Name (fr),Name (de)\nWolf,Wolf,Loup,Isegrim\n"
    game(tmp_path, {"fr.csv": table}, "", "fr: fr.csv, de: fr.csv")
    for language, name in ("fr", "LOUP"), ("de", "ISEGRIM"), ("fr", "LOUP"):
        run(tmp_path, "translate", language=language)
        assert faces(tmp_path, language)[0].startswith(f"{name} Beast")


def test_a_language_that_pnp_has_no_words_for_gets_a_file_of_them(tmp_path, table):
    assert not (tmp_path / "templates/g/messages.fr.po").exists()
    run(tmp_path, "translate", language="nl")
    assert 'msgid "Contents"' in (tmp_path / "templates/g/messages.nl.po").read_text("utf-8")


@pytest.mark.parametrize(
    ("language", "files", "words"),
    [
        ("en", {}, "is written in en"),
        ("../x", {}, "no language code"),
        ("fr", {"fr.csv": "name\nLoup\n"}, "no column 'key'"),
        ("de", {"templates/g/card.yaml": "layers: 3"}, "layers"),
    ],
)
def test_a_run_that_fails_changes_no_file(tmp_path, language, files, words):
    game(tmp_path, files)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    result = run(tmp_path, "translate", language=language)
    assert result.exit_code == 2 and words in result.data["findings"][0]["message"]
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_what_was_typed_over_an_original_is_kept_and_reported(tmp_path, table):
    type_in(table, {("Storm", "Text (original)"): "Piochez."})
    (found,) = run(tmp_path, "translate").data["findings"]
    run(tmp_path, "translate")
    assert (found["code"], found["cell"]) == ("translation-mismatch", "E3")
    assert read_rows(table)["Storm"]["Text (original)"] == "Draw a card."
    assert statuses(table)["Storm"].endswith(": Piochez.")
