"""Edits while an edition is on show: each goes to its own language's cell or file, and no other."""

import shutil

import pytest

from tests import readback
from tests.preview.conftest import png
from tests.preview.test_languages import MARKS, WOLF
from tests.translations import translator
from tests.translations.games import CARDS, TABLE, WITH_COLUMNS, WORDS, game, problems, run

FR = "?language=fr"
WORKBOOK = "templates/g/translation.fr.xlsx"
LINK = "https://docs.google.com/spreadsheets/d/1AbCdEfGhIjKlMnOpQrStUvWxYz0123456789/edit"


def files(root):
    found = (path for path in root.rglob("*") if path.is_file() and ".pnp" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in found}


def changed(root, before):
    now = files(root)
    return {name for name in now | before if now.get(name) != before.get(name)}


def translations(preview, card=WOLF):
    return preview.edit(f"card{FR}", **card)["translations"]


def translate(preview, cell, value, **more):
    (own,) = translations(preview)[cell]
    details = {"cell": cell, "original": own["original"], "was": own["text"], "value": value}
    return preview.edit(f"change-translation{FR}", **WOLF, **details | more)


def with_workbook(preview):
    game(preview.root, translations="fr: {}")
    run(preview.root, "translate")
    translator.fill(preview.root / WORKBOOK)
    return preview.root / WORKBOOK


def test_a_translation_goes_to_the_table_and_can_be_undone(preview):
    before = files(game(preview.root))
    assert translate(preview, "A2", "=Louve")["history"]["undo"]
    assert (preview.root / "fr.csv").read_text() == TABLE.replace("Loup", "'=Louve") + WORDS
    assert changed(preview.root, before) == {"fr.csv"}
    assert translations(preview)["A2"][0]["text"] == "=Louve"
    preview.edit(f"undo{FR}", way="undo")
    assert changed(preview.root, before) == set()


def test_a_translation_goes_to_the_column_beside_its_original(preview):
    game(preview.root, {"cards.csv": WITH_COLUMNS, "fr.csv": f"key,name,text\n{WORDS}"})
    translate(preview, "A2", "Louve")
    assert (preview.root / "cards.csv").read_text() == WITH_COLUMNS.replace("Loup", "Louve")


def test_a_choice_is_translated_once_for_all_cards(preview):
    path = with_workbook(preview)
    assert translations(preview)["C2"][0]["is_word"]
    translate(preview, "C2", "Bête")
    assert translator.read_rows(path)["word: Beast"]["Text"] == "Bête"


@pytest.mark.parametrize("is_updated", [False, True])
def test_a_translation_that_is_typed_beside_a_changed_original_is_not_stale(preview, is_updated):
    with_workbook(preview)
    preview.write("cards.csv", CARDS.replace("Deal", "Do"))
    if is_updated:
        run(preview.root, "translate")
    (own,) = translations(preview)["D2"]
    assert own["can_confirm"]
    translate(preview, "D2", own["text"])
    assert "stale-translation" not in [code for code, *_ in problems(preview.root)]
    assert run(preview.root, "translate").data["translation"]["changed"] == 0


def test_a_text_with_no_cell_gets_one_when_the_table_is_updated(preview):
    before = files(game(preview.root, translations="fr: {}"))
    assert translations(preview)["A2"][0]["place"] is None
    assert "update the table" in translate(preview, "A2", "Loup")["failed"][0]["message"]
    assert changed(preview.root, before) == set()
    assert preview.edit(f"update-table{FR}")["translation"]["new"] > 4
    translate(preview, "A2", "Loup")
    assert translator.read_rows(preview.root / WORKBOOK)["Wolf"]["Name"] == "Loup"


def test_a_translation_is_refused_if_either_cell_has_changed_or_it_has_no_edition(preview):
    before = files(game(preview.root))
    assert translate(preview, "A2", "x", was="Chien")["failed"][0]["code"] == "edit-conflict"
    assert (
        "has just changed" in translate(preview, "A2", "x", original="Dog")["failed"][0]["message"]
    )
    details = {"cell": "A2", "original": "Wolf", "was": "Wolf", "value": "x", **WOLF}
    for query in "", "?language=en", "?language=de":
        refusal = preview.edit(f"change-translation{query}", **details)
        assert refusal["failed"][0]["code"] == "unknown-language"
    assert changed(preview.root, before) == set()


def test_a_formula_in_the_table_is_left_to_the_spreadsheet_program(preview):
    def change(row):
        if row["key"].value == "Wolf":
            row["Name"].value = '=GOOGLETRANSLATE(C2,"en","fr")'

    translator.edit(with_workbook(preview), change)
    assert "A formula" in translate(preview, "A2", "Loup")["failed"][0]["message"]


def test_a_linked_table_is_changed_by_nothing(preview):
    before = files(game(preview.root, translations=f"fr: {{file: fr.csv, url: '{LINK}'}}"))
    assert "in Google Sheets" in translations(preview)["A2"][0]["fixed"]
    for refusal in (
        translate(preview, "A2", "Louve"),
        preview.edit(f"update-table{FR}"),
        preview.edit(f"upload-table{FR}", name="fr.csv", data=TABLE.encode()),
    ):
        assert "in Google Sheets" in refusal["failed"][0]["message"]
    assert changed(preview.root, before) == set()


def test_every_other_edit_writes_the_same_in_any_language(preview, tmp_path_factory):
    edits = [
        ("change-cell", {**WOLF, "column": "Text", "was": "", "value": "Bite.", "force": True}),
        ("add-card", {**WOLF, "is_copy": True}),
        ("add-column", {"header": "Flavour"}),
        ("change-design", {"changes": [{"do": "duplicate", "layers": ["2"]}]}),
        ("change-design", {"changes": [{"do": "template", "key": "mirror", "value": False}]}),
        ("change-ruleset", {"path": ["translations", "fr", "keep"], "value": "name"}),
        ("add-face", {"what": "die", "name": "Fate"}),
        ("add-sheet-row", {"component": "Fate", "sheet": "rows"}),
        ("add-face", {"what": "pile", "name": "Events"}),
        ("upload", {"name": "wolf.png", "data": png("red")}),
        ("add-expansion", {"name": "More"}),
    ]
    game(preview.root, {"cards.csv": WITH_COLUMNS})
    other = type(preview)(tmp_path_factory.mktemp("other"), preview.stack)
    shutil.copytree(preview.root, other.root, dirs_exist_ok=True)
    preview.start(editing=True, language="fr")
    preview.until(lambda news: news["checked"], language="fr")
    for question, details in edits:
        assert "failed" not in preview.edit(question + FR, **details), question
        other.edit(question, **details)
    written = files(preview.root)
    assert written == files(other.root)
    assert "Wolf,Loup,2,Beast,Bête,Bite.,Infligez" in written["cards.csv"].decode()
    assert not MARKS.search(b"".join(written.values()).decode(errors="ignore"))


def test_an_edition_s_book_is_its_twin(preview):
    before = files(game(preview.root, translations="pt-BR: {}"))
    query, original = "?language=pt-br", preview.edit("text")
    own = preview.edit(f"text{query}")
    assert (own["file"], own["text"], own["can_start"]) == ("rulebook.pt-BR.md", "", True)
    started = preview.edit(f"start-text{query}")
    assert started["text"] == original["text"]
    preview.edit(f"change-text{query}", text="# Regras\n", seen=started["seen"])
    for refusal in (
        preview.edit(f"start-text{query}"),
        preview.edit("change-text", text="x", seen=started["seen"], force=True),
        preview.edit(f"change-text{query}", text="x", seen=original["seen"], force=True),
    ):
        assert refusal["failed"][0]["code"] == "cannot-edit"
    assert changed(preview.root, before) == {"templates/g/rulebook.pt-BR.md"}
    assert preview.edit(f"text{query}")["text"] == "# Regras\n"


@pytest.mark.parametrize(
    ("query", "job", "options", "folders"),
    [
        (FR, "sheets", {}, {"fr"}),
        (FR, "reprints", {}, {"fr"}),
        (FR, "rulebook", {}, {"fr"}),
        (FR, "export", {"to": "pages"}, {"fr"}),
        (FR, "build", {}, {"fr"}),
        ("", "build", {}, {"g"}),
        (FR, "build", {"all_languages": True}, {"g", "fr"}),
    ],
)
def test_jobs_follow_the_language(preview, query, job, options, folders):
    game(preview.root, {"templates/g/rulebook.fr.md": "# Règles\n\nMélangez.\n"})
    if job == "reprints":
        assert run(preview.root, "printed").exit_code == 0
        preview.write("fr.csv", TABLE.replace("Loup", "Louve") + WORDS)
    answer = preview.edit(f"start-job{query}", job=job, options=options)
    while "progress" in answer:
        answer = preview.edit("job")
    made = [path for path in (preview.root / "output").rglob("*.*") if path.name[0] != "."]
    assert {"fr" if "fr" in path.parts else "g" for path in made} == folders, answer
    assert len({file["name"] for file in answer["files"]}) == len(answer["files"])
    if job == "reprints":
        assert "LOUVE" in readback.texts(made[0].read_bytes())[0]


@pytest.mark.parametrize("name", ["german", "Deutsch", "de"])
def test_a_new_language_is_one_step_of_the_history(preview, name):
    before = files(game(preview.root))
    made = preview.edit("add-language", name=name)
    assert made["summary"][0].startswith("translation.de.xlsx: ")
    assert changed(preview.root, before) == {
        "templates/g/ruleset.yaml",
        "templates/g/translation.de.xlsx",
    }
    preview.edit("undo", way="undo")
    assert changed(preview.root, before) == set()


@pytest.mark.parametrize(
    ("name", "words"), [("Germann", "German"), ("French", "already"), ("en", "already")]
)
def test_a_language_that_cannot_be_added_says_why(preview, name, words):
    before = files(game(preview.root))
    assert words in preview.edit("add-language", name=name)["failed"][0]["message"]
    assert changed(preview.root, before) == set()


def test_a_returned_table_is_checked_and_the_earlier_one_kept(preview):
    before = files(game(preview.root, translations="fr: {file: fr.csv}, de: {}"))
    data = (TABLE.replace("Loup", "Louve").replace("Orage", "") + WORDS).encode()
    checked = preview.edit(f"upload-table{FR}", name="table.de.csv", data=data)
    assert (checked["added"], checked["changed"], checked["lost"]) == (0, 1, 1)
    lost, misnamed = (finding["message"] for finding in checked["findings"])
    assert lost.endswith("Storm") and "German" in misnamed
    assert changed(preview.root, before) == set()
    preview.edit(f"take-table{FR}", upload=checked["upload"], seen=checked["seen"])
    assert preview.request(f"/games/g/studio/table{FR}").data == data
    preview.edit("restore", **preview.edit("versions")["versions"][0])
    assert changed(preview.root, before) == set()


def test_a_table_that_was_saved_since_the_check_is_not_replaced_unasked(preview):
    game(preview.root)
    checked = preview.edit(f"upload-table{FR}", name="fr.csv", data=TABLE.encode())
    translate(preview, "A2", "Louve")
    refusal = preview.edit(f"take-table{FR}", upload=checked["upload"], seen=checked["seen"])
    assert refusal["failed"][0]["code"] == "edit-conflict"


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("fr.csv", CARDS, "no column 'key'"),
        ("fr.csv", "key,name\nWolf,\n", "no translation"),
        ("fr.csv", "key,name\nDragon,Drac\n", "none of its cards"),
        ("fr.xlsx", TABLE, "as a .csv file"),
    ],
)
def test_a_file_that_is_not_this_table_is_refused(preview, name, data, words):
    game(preview.root)
    (found,) = preview.edit(f"upload-table{FR}", name=name, data=data.encode())["failed"]
    assert words in found["message"] and found["file"] == name


def test_a_table_in_the_cards_own_file_is_never_replaced(preview):
    game(preview.root, translations="fr: {file: cards.csv, name_column: Name}")
    refusal = preview.edit(f"upload-table{FR}", name="cards.csv", data=WITH_COLUMNS.encode())
    assert "more than this language" in refusal["failed"][0]["message"]
