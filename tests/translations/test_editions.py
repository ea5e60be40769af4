import io
import json
import re
import shutil

import pdfplumber
import pytest
from PIL import Image

import pnp as library
from tests import readback, whole_box
from tests.projects import pnp, write
from tests.translations import translator
from tests.translations.games import (
    CARD,
    FRENCH,
    RULESET,
    TABLE,
    WITH_COLUMNS,
    WORDS,
    faces,
    game,
    problems,
    run,
    sheets,
    text_of,
)

ENGLISH = "WOLF Beast Wild Deal 2 damage. Flying (Can't be blocked.)"
BOTH = [FRENCH, "ORAGE Sort Piochez 1 carte."]


def test_a_table_translates_cards_choices_keywords_and_typed_words(tmp_path):
    game(tmp_path)
    assert faces(tmp_path) == BOTH
    assert faces(tmp_path, None)[0] == faces(tmp_path, "en")[0] == ENGLISH
    assert problems(tmp_path) == problems(tmp_path, None) == []


@pytest.mark.parametrize(
    "header", ["Name (fr)", "name_fr", "NAME FR", "Name [FR]", "fr: Name", "French name", "NameFR"]
)
def test_columns_beside_the_originals_do_the_same(tmp_path, header):
    cards = WITH_COLUMNS.replace("Name (fr)", header)
    game(tmp_path, {"cards.csv": cards, "fr.csv": f"key,name,text\n{WORDS}"})
    assert faces(tmp_path) == BOTH
    assert faces(tmp_path, None)[0] == ENGLISH
    assert run(tmp_path, "validate", language=None).data["findings"] == []


def test_a_column_that_only_ends_like_a_code_or_that_a_field_reads_stays_a_column(tmp_path):
    cards = "Name,Tra,Trade,Name DE\nWolf,a,b,Rudel\n"
    card = 'layers: [{kind: text, box: trim, text: "{{ name }} {{ trade }} {{ name_de }}"}]'
    ruleset = "cards: cards.csv\nfront: card.yaml\ntranslations: {de: {}}\n"
    ruleset += "fields: {name: text, tra: text, trade: text, name_de: text}"
    files = {"templates/g/card.yaml": card, "templates/g/ruleset.yaml": ruleset}
    write(tmp_path, {"cards.csv": cards, **files})
    assert faces(tmp_path, None) == ["Wolf b Rudel"]


def test_a_lone_spreadsheet_prints_in_the_language_of_its_columns(tmp_path):
    header = "Name (en),Name (fr),Text (en),Text (fr),Text (de)"
    write(tmp_path, {"c.csv": f"{header}\nWolf,Loup,Bites,Mord,Wolfsbiss\n"})
    result = pnp("sheets", tmp_path / "c.csv", "--language", "fr", "-o", tmp_path / "out.pdf")
    text = text_of(tmp_path / "out.pdf")
    assert result.exit_code == 0
    assert "Loup" in text and "Mord" in text and "Wolf" not in text and "Bites" not in text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("{{ name ~ '/' ~ type }}", "Loup/Bête"),
        ("{{ name[0] }}{{ name | last }}{{ name[1:3] }}", "Lpou"),
        ("{{ [name, type] | series }}", "Loup et Bête"),
        ("{{ [name, type] | join('-') | lower }}", "loup-bête"),
        ("{{ text | split('.') | last }}", "Vol"),
        ("{{ 2 | plural(name) }}", "2 Loups"),
        ("{{ type | slug }} {{ name | length }}", "beast 4"),
        ("{{ name if type == 'Beast' else 0 }}", "Loup"),
        ("{{ looks[type].label }} {{ looks | first }}", "Sauvage Bête"),
        ("{{ label }} {{ title }}", "Sauvage Loup Loup Sauvage"),
        ("{{ friend.name }} {{ friend.type }} {{ friend }}", "Orage Sort Orage"),
    ],
)
def test_expressions_print_translations_and_test_originals(tmp_path, typed, shown):
    ruleset = RULESET.replace("  text: text\n", "  text: text\n  friend: reference\n")
    ruleset = ruleset.replace("fields:\n", "fields:\n  title: {compute: name ~ ' ' ~ 'Wild'}\n")
    ruleset = ruleset.replace("tables: {", "tables: {looks: {Beast: {label: Wild}}, ")
    cards = (
        "Name,Type,Text,Friend\nWolf,Beast,Deal 2 {mdi:fire} damage. Flying,Storm\nStorm,Spell\n"
    )
    card = {
        "let": {"label": "'Wild' ~ ' ' ~ name"},
        "layers": [{"kind": "text", "box": "trim", "text": typed, "when": "name == 'Wolf'"}],
    }
    files = {"cards.csv": cards, "templates/g/card.yaml": json.dumps(card)}
    game(tmp_path, files | {"templates/g/ruleset.yaml": ruleset + "translations: {fr: fr.csv}"})
    assert faces(tmp_path)[0] == shown


def test_words_in_a_repeats_list_are_translated(tmp_path):
    card = """
    layers:
      - kind: text
        box: trim
        paragraphs:
          - {text: "{{ row[0] }} {{ row[1] }}", when: 'row[0] == "Wild"',
             repeat: {each: [[Wild, "{{ name }} {{ type }}"], [Tame, x]], as: row}}
    """
    game(tmp_path, {"templates/g/card.yaml": card})
    assert faces(tmp_path)[0] == "Sauvage Loup Bête"
    assert problems(tmp_path) == []


def test_cards_of_one_name_take_their_rows_in_order(tmp_path):
    cards = "Name,Type,Text\nWolf,Spell,One\nWolf,Spell,Other\n"
    table = f"key,name,text\nWolf,Loup,Un\nWolf,Louve,Autre\nSpell,Sort\n{WORDS}"
    game(tmp_path, {"cards.csv": cards, "fr.csv": table})
    assert faces(tmp_path) == ["LOUP Sort Un", "LOUVE Sort Autre"]


def test_the_table_goes_by_the_rulesets_key_and_keeps_bold(tmp_path):
    cards = "Id,Name,Type,Text\nA1,Wolf,Spell,Bites\n"
    table = f"Key;Name;Text\na1;Loup;**Mord**\nSpell;Sort\n{WORDS.replace(',', ';')}"
    game(tmp_path, {"cards.csv": cards, "fr.csv": table})
    path = tmp_path / "templates/g/ruleset.yaml"
    path.write_text(path.read_text().replace("fields:\n", "key: id\nfields:\n  id: text\n"))
    assert faces(tmp_path) == ["LOUP Sort Mord"]
    assert problems(tmp_path) == []
    (listed,) = run(tmp_path, "list").data["cards"]
    assert (listed["name"], listed["key"], listed["fields"]["type"]) == ("Loup", "A1", "Sort")


def test_a_language_has_its_own_fonts_and_template_settings(tmp_path):
    card = CARD.replace("{name: type,", "{name: type, font: Cinzel,")
    twin = "layers: [{name: name, size: 20}, {name: wild, text: Farouche}]"
    files = {"templates/g/card.yaml": card, "templates/g/card.fr.yaml": twin}
    game(tmp_path, files, "", "fr: {file: fr.csv, font: Fredoka, fonts: {cinzel: Marcellus}}")

    def look(language):
        with pdfplumber.open(io.BytesIO(sheets(tmp_path, language))) as pdf:
            letters = pdf.pages[0].chars
        return round(letters[0]["size"]), {
            re.search(r"\+([A-Z][a-z]+)", c["fontname"])[1] for c in letters
        }

    assert look("fr")[0] == 20 and {"Fredoka", "Marcellus"} <= look("fr")[1]
    assert look(None)[0] == 9 and "Cinzel" in look(None)[1] - look("fr")[1]
    assert "Farouche" in faces(tmp_path)[0]
    assert problems(tmp_path) == []


def test_a_picture_is_translated_by_its_twin_or_its_column(tmp_path):
    card = """
    layers:
      - {kind: image, box: [0, 0, 60, 40], src: logo}
      - {kind: image, box: [0, 45, 60, 40], src: "{{ art }}"}
    """
    ruleset = "cards: cards.csv\nfront: card.yaml\ntranslations: {fr: {}}"
    cards = "Name,Name (fr),Art,Art (fr)\nWolf,Loup,red.png,green.png\n"
    files = {"templates/g/card.yaml": card, "templates/g/ruleset.yaml": ruleset}
    write(tmp_path, {"cards.csv": cards, "art/x": "", **files})
    for name, color in ("logo", "red"), ("logo.fr", "blue"), ("red", "red"), ("green", "lime"):
        Image.new("RGB", (900, 600), color).save(tmp_path / f"art/{name}.png")

    def colors(language):
        image = readback.pixels(sheets(tmp_path, language))
        spots = (image.getpixel((image.width // 2, image.height * n // 4)) for n in (1, 3))
        return [spot.index(max(spot)) for spot in spots]

    assert (colors(None), colors("fr")) == ([0, 0], [2, 1])


def test_an_edition_that_reads_from_the_right_is_mirrored_but_for_its_words_and_art(tmp_path):
    card = """
    layers:
      - {kind: image, box: [0, 0, 63.5, 20], src: halves.png, fit: stretch}
      - {kind: image, box: [0, 30, 63.5, 20], src: "{{ art }}", fit: stretch}
      - {kind: text, box: [5, 60, 20, 8], text: "{{ cost }}", align: left}
      - {kind: text, box: [5, 70, 53.5, 8], text: "{{ name }}"}
    """
    ruleset = "cards: cards.csv\nfront: card.yaml\ntranslations: {he: {}}"
    cards = "Name,Name (he),Cost,Art\nWolf,זאב,12,art.png\n"
    files = {"templates/g/card.yaml": card, "templates/g/ruleset.yaml": ruleset}
    write(tmp_path, {"cards.csv": cards, "art/x": "", **files})
    picture = Image.new("RGB", (800, 300), "blue")
    picture.paste("red", (0, 0, 400, 300))
    for name in "halves", "art":
        picture.save(tmp_path / f"art/{name}.png")

    def look(language):
        result = run(
            tmp_path,
            "sheets",
            "--layout",
            "single",
            "--draft",
            "-o",
            tmp_path / "o.pdf",
            language=language,
        )
        pdf = (tmp_path / "o.pdf").read_bytes()
        image, (page,) = readback.pixels(pdf), readback.sizes(pdf)
        spots = (image.getpixel((image.width // 4, int(image.height * y))) for y in (0.12, 0.45))
        (cost,) = (word.box for word in readback.words(pdf)[0] if word.text == "12")
        notes = [f["file"] for f in result.data["findings"] if f["code"] == "mirrored-picture"]
        return [red > 200 for red, _, _ in spots], (cost.x, page.width - cost.right), notes

    (reds, margins, _), (mirrored, other, notes) = look(None), look("he")
    assert (reds, mirrored, notes) == ([True, True], [False, True], ["art/halves.png"])
    assert other == pytest.approx(margins[::-1], abs=0.1)
    write(tmp_path, {"templates/g/card.he.yaml": "mirror: false"})
    assert look("he")[:2] == (reds, pytest.approx(margins))


def test_a_whole_box_has_no_original_word_left(tmp_path):
    whole_box.write_whole_box(tmp_path)
    book = "# Rules\n\n[[components]]\n\n[[cards]]\n\n[[cards]]\n- name\n\n{{ game.title }}\n"
    twin = book.replace("Rules", "Κανόνες")
    write(tmp_path, {"templates/g/rulebook.md": book, "templates/g/rulebook.de.md": twin})
    assert run(tmp_path, "translate", language="de").exit_code == 0
    originals = translator.read_rows(tmp_path / "templates/g/translation.de.xlsx").values()
    texts = (row[h] for row in originals for h in row if h.endswith("(original)") and row[h])
    words = {word for text in texts for word in re.findall(r"\b[A-Z][a-z]{2,}", text)}
    assert {"Test", "Quests", "Chits", "Tiles"} <= words
    translator.fill(tmp_path / "templates/g/translation.de.xlsx")
    built = run(tmp_path, "build", language="de").data
    assert [f for f in built["findings"] if "transl" in f["code"]] == []
    assert len(built["files"]) > 6
    for file in built["files"]:
        text = text_of(tmp_path / file)
        assert words & set(re.findall(r"\w+", text)) == set(), file
        assert not re.search("[\ufdd0-\ufdef]", text)


def test_a_book_is_its_twin_and_names_cards_in_either_language(tmp_path):
    book = (
        "# Règles\n\n[[card: Wolf, Orage]]\n\n[[glossary]]\n\n[[components: type]]\n\n[[decks]]\n"
    )
    ruleset = "decks: {standard: {copies: 3, banned: [Storm], restricted: {when: type == 'Beast'}}}"
    files = {"templates/g/rulebook.md": "# Rules\n\nPlay.\n", "templates/g/rulebook.fr.md": book}
    game(tmp_path, files | {"fr.csv": f"{TABLE}{WORDS}Type,Genre\n"}, ruleset)
    result = run(tmp_path, "rulebook")
    text = text_of(tmp_path / "output/g/fr/rulebook.pdf")
    assert [f for f in result.data["findings"] if f["severity"] != "note"] == []
    for words in "LOUP", "ORAGE", "Vol Ne peut être bloqué.", "3 exemplaires", "Genre", ": Orage":
        assert words in text
    assert not re.search("Storm|Beast|Spell|Flying|Rules|copies|Type", text)


def test_build_makes_each_edition_in_its_own_folder_and_only_when_it_changes(tmp_path):
    game(tmp_path)

    def build():
        return pnp("-C", tmp_path, "build").stdout.count("up to date")

    assert (build(), build()) == (0, 2)
    assert "LOUP" in text_of(tmp_path / "output/g/fr/cards.pdf")
    assert "WOLF" in text_of(tmp_path / "output/g/cards.pdf")
    assert "Essai" in text_of(tmp_path / "output/g/fr/box.pdf")
    write(tmp_path, {"fr.csv": (TABLE + WORDS).replace("Loup", "Louve")})
    assert build() == 1
    assert "LOUVE" in text_of(tmp_path / "output/g/fr/cards.pdf")
    write(tmp_path, {"cards.csv": WITH_COLUMNS})
    build()
    write(tmp_path, {"cards.csv": WITH_COLUMNS.replace("Loup", "Garou")})
    build()
    assert "GAROU" in text_of(tmp_path / "output/g/fr/cards.pdf")


def test_each_edition_has_its_own_print_record(tmp_path):
    game(tmp_path)
    for language in None, "fr":
        assert run(tmp_path, "printed", language=language).exit_code == 0
    assert (tmp_path / "templates/g/printed.fr.yaml").exists()
    assert run(tmp_path, "diff").data["changed"] == []
    write(tmp_path, {"fr.csv": (TABLE + WORDS).replace("Orage", "Tempête")})
    (changed,) = run(tmp_path, "diff").data["changed"]
    assert (changed["name"], changed["key"]) == ("Tempête", "Storm")
    assert run(tmp_path, "diff", language=None).data["changed"] == []
    run(tmp_path, "sheets", "--changed")
    text = text_of(tmp_path / "output/g/fr/changed.pdf")
    assert "TEMPÊTE" in text and "LOUP" not in text


def test_exports_and_the_python_interface_follow_the_language(tmp_path):
    game(tmp_path)
    assert run(tmp_path, "export", "--to", "tts", "--only", "Loup").exit_code == 0
    (save,) = (p for p in (tmp_path / "output/g/fr/tts").glob("*.json") if p.stem != "manifest")
    text = json.dumps(json.loads(save.read_bytes()), ensure_ascii=False)
    assert "Loup" in text and "Infligez" in text and "Wolf" not in text
    frame = library.Project(tmp_path, language="fr").cards("g")
    assert frame[["name", "type"]].to_numpy().tolist() == [["Loup", "Bête"], ["Orage", "Sort"]]


@pytest.mark.parametrize("language", [None, "fr"])
def test_a_deck_list_is_read_in_any_language_as_the_same_cards(tmp_path, language):
    game(tmp_path, {}, "decks: {standard: {copies: 3, sections: {main: 4, side: {}}}}")
    lists = {"fr.txt": "3 Loup\n1 orage\n\nRéserve\n1 Orage\n", "mixed.txt": "2 Loup\n2 Wolf\n"}
    write(tmp_path, lists)
    data = run(tmp_path, "check", *(tmp_path / name for name in lists), language=language).data
    assert [deck["legal"] for deck in data["decks"]] == [True, False]
    assert data["decks"][0]["sections"] == {"main": 4, "side": 1}
    assert [f["code"] for f in data["findings"]] == ["too-many-copies"]


def test_a_name_that_two_languages_share_is_read_in_that_of_its_list(tmp_path):
    cards = "Name,Name (de)\nGift,Geschenk\nPoison,Gift\nHound,Hund\n"
    ruleset = "cards: cards.csv\ndecks: {d: {banned: [Poison]}}\ntranslations: {de: {}}"
    lists = {"en.txt": "1 Gift\n1 Hound\n", "de.txt": "1 Gift\n1 Hund\n"}
    write(tmp_path, {"cards.csv": cards, "templates/g/ruleset.yaml": ruleset, **lists})
    files = [tmp_path / name for name in ("en.txt", "de.txt", "en.txt")]
    decks = run(tmp_path, "check", *files, language=None).data["decks"]
    assert [deck["legal"] for deck in decks] == [True, False, True]


def test_an_expansion_has_its_bases_languages_and_words(tmp_path):
    game(tmp_path)
    shutil.move(tmp_path / "templates/g", tmp_path / "templates/base")
    ruleset = "extends: base\ntitle: More\ncards: more.csv"
    cards = "Name,Name (fr),Type,Text\nBear,Ours,Beast,\n"
    write(tmp_path, {"templates/g/ruleset.yaml": ruleset, "more.csv": cards})
    assert faces(tmp_path) == ["OURS Bête Sauvage"]
    assert problems(tmp_path) == [("untranslated", "templates/g/ruleset.yaml", 2)]
    before = (tmp_path / "fr.csv").read_bytes()
    run(tmp_path, "translate")
    assert "ruleset: title" in translator.read_rows(tmp_path / "templates/g/translation.fr.xlsx")
    assert (tmp_path / "fr.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("translations", "language", "code", "words"),
    [
        ("fr: {}", "de", "unknown-language", "use en or fr"),
        ("French: {}", "fr", "bad-value", "like fr or pt-BR"),
        ("en: {}", "en", "bad-value", "is in en already"),
        ("fr: {keep: [txet]}", "fr", "unknown-name", "did you mean text?"),
        ("fr: {fonts: {Cinzel: Nothing}}", "fr", "missing-font", "Nothing"),
        ("fr: {file: cards.csv}", "fr", "missing-column", "no column 'key'"),
        ("fr: {file: ../fr.csv}", "fr", "outside-project", "leads outside"),
    ],
)
def test_a_language_that_cannot_be_used_is_an_error_that_says_why(
    tmp_path, translations, language, code, words
):
    game(tmp_path, translations=translations)
    result = run(tmp_path, "sheets", language=language)
    (found,) = result.data["findings"]
    assert (result.exit_code, found["code"]) == (2, code)
    assert words in found["message"] and found["file"]


def test_an_icon_that_is_named_by_a_field_keeps_its_name(tmp_path):
    card = (
        """layers: [{kind: text, box: trim, text: "{{ '{' ~ type | lower ~ '}' }} {{ name }}"}]"""
    )
    icons = "icons: {beast: mdi:paw, spell: mdi:fire}"
    game(tmp_path, {"templates/g/card.yaml": card}, icons)
    assert faces(tmp_path) == ["Loup", "Orage"]
    assert problems(tmp_path) == []


def test_a_list_that_may_be_in_either_language_gets_a_warning(tmp_path):
    cards = "Name,Name (fr)\nPain,Douleur\nBread,Pain\n"
    ruleset = "cards: cards.csv\ndecks: {d: {}}\ntranslations: {fr: {}}"
    write(tmp_path, {"cards.csv": cards, "templates/g/ruleset.yaml": ruleset, "d.txt": "1 Pain\n"})
    (found,) = run(tmp_path, "check", tmp_path / "d.txt").data["findings"]
    assert (found["code"], found["line"]) == ("ambiguous-card", 1) and "Bread" in found["message"]


@pytest.mark.parametrize("design", [[], ["--design", "fantasy"]])
def test_a_new_project_has_the_languages_of_its_columns(tmp_path, design):
    cards = "Name,Name (fr),Text,TEXT FR,Name ID\nWolf,Loup,Bites hard,Mord fort,Abc\n"
    write(tmp_path, {"c.csv": cards})
    assert pnp("new", tmp_path / "g", "--from", tmp_path / "c.csv", *design).exit_code == 0
    english, french = (faces(tmp_path / "g", language)[0].lower() for language in (None, "fr"))
    assert "bites hard" in english and "abc" in english and "mord" not in english
    assert "loup" in french and "mord fort" in french and "bites" not in french
