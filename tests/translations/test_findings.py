import random

import pytest

from pnp.translations.mismatch import describe_differences
from tests import readback
from tests.projects import pnp, write
from tests.translations.games import (
    CARD,
    CARDS,
    TABLE,
    WITH_COLUMNS,
    WORDS,
    faces,
    game,
    messages,
    problems,
    run,
    text_of,
)

ONLY_WORDS = f"key,name,text\n{WORDS}"


def with_text(root, way, old, new):
    """Write the game with its French changed, and give the cell of Wolf's French text."""
    if way == "table":
        game(root, {"fr.csv": TABLE.replace(old, new) + WORDS})
        return "fr.csv", "C2"
    game(root, {"cards.csv": WITH_COLUMNS.replace(old, new), "fr.csv": ONLY_WORDS})
    return "cards.csv", "G2"


both_ways = pytest.mark.parametrize("way", ["table", "columns"])


@both_ways
def test_a_text_that_is_not_translated_is_found_at_its_empty_cell(tmp_path, way):
    cell = with_text(tmp_path, way, "Infligez 2 dégâts {mdi:fire}. Vol", "")
    assert problems(tmp_path) == [("untranslated", *cell)]
    assert "Deal 2 damage" in faces(tmp_path)[0]
    assert run(tmp_path, "proof").exit_code == 0
    assert run(tmp_path, "proof", "--strict").exit_code == 1


@both_ways
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Infligez 2", "Infligez 3", "lacks 2 and adds 3"),
        ("dégâts {mdi:fire}", "dégâts {mdi:water}", "lacks {mdi:fire} and adds {mdi:water}"),
        ("}. Vol", "}.", "lacks Vol"),
    ],
)
def test_other_numbers_icons_or_keywords_are_a_mismatch(tmp_path, way, old, new, words):
    cell = with_text(tmp_path, way, old, new)
    assert problems(tmp_path) == [("translation-mismatch", *cell)]
    assert words in messages(tmp_path)[0]


@both_ways
def test_a_translation_that_does_not_fit_is_found_at_its_cell(tmp_path, way):
    cell = with_text(tmp_path, way, "Infligez", "Infligez" + " beaucoup" * 60)
    assert problems(tmp_path) == [("text-overflow", *cell)]
    assert run(tmp_path, "sheets").exit_code == 1


def test_a_word_that_does_not_fit_is_found_at_its_row(tmp_path):
    game(tmp_path, {"fr.csv": TABLE + WORDS.replace("Sauvage", "Sauvage " * 30)})
    assert problems(tmp_path) == [("text-overflow", "fr.csv", "B8")]


@both_ways
def test_a_translation_is_stale_from_when_its_original_changes_until_it_does(tmp_path, way):
    file, cell = with_text(tmp_path, way, "", "")
    run(tmp_path, "translate")
    assert problems(tmp_path) == []
    cards = tmp_path / "cards.csv"
    cards.write_text(cards.read_text("utf-8").replace("Deal 2", "Take 2"), "utf-8")
    for _ in range(3):
        assert problems(tmp_path) == [("stale-translation", file, cell)]
        assert "from 'Deal 2" in messages(tmp_path)[0]
        run(tmp_path, "translate")
    own = tmp_path / file
    own.write_text(own.read_text("utf-8").replace("Infligez", "Subissez"), "utf-8")
    for _ in range(2):
        assert problems(tmp_path) == []
        run(tmp_path, "translate")


def test_a_book_and_a_picture_with_words_need_twins_that_keep_up(tmp_path):
    logo = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 20"><text y="15">Hi</text></svg>'
    )
    book = "# Rules\n\nEach player draws five cards at first.\n\nThen they play one of those.\n"
    card = CARD + "  - {kind: image, box: [5, 60, 50, 20], src: logo.svg}\n"
    files = {"art/logo.svg": logo, "templates/g/rulebook.md": book, "templates/g/card.yaml": card}
    game(tmp_path, files)
    assert problems(tmp_path) == [
        ("untranslated", "art/logo.svg", None),
        ("untranslated", "templates/g/rulebook.md", None),
    ]
    half = book.replace("Each player draws five cards at first", "Piochez")
    write(
        tmp_path,
        {"art/logo.fr.svg": logo.replace("Hi", "Salut"), "templates/g/rulebook.fr.md": half},
    )
    assert problems(tmp_path) == [("untranslated", "templates/g/rulebook.fr.md", 5)]
    write(tmp_path, {"templates/g/rulebook.fr.md": "# Règles\n\nPiochez.\n"})
    run(tmp_path, "translate")
    write(tmp_path, {"templates/g/rulebook.md": book + "\nWin.\n", "art/logo.svg": logo + " "})
    assert problems(tmp_path) == [
        ("stale-translation", "art/logo.fr.svg", None),
        ("stale-translation", "templates/g/rulebook.fr.md", None),
    ]


@pytest.mark.parametrize(
    ("typed", "words", "shown"),
    [
        ("Le {{ nom }}", "has no {{ nom }}", "The Loup Wild"),
        ("Le {{ name }", "can't be read", "The Loup Wild"),
        ("Le monstre", "lacks {{ name }}", "Le monstre"),
        ("Le {{ name }} {{ 'Wild' }}", "still has “Wild” in quotes", "Le Loup Wild"),
    ],
)
def test_a_templates_text_must_keep_its_fields(tmp_path, typed, words, shown):
    card = """layers: [{name: t, kind: text, box: trim, text: "The {{ name }} {{ 'Wild' }}"}]"""
    table = f"{TABLE}{WORDS}card.yaml: t,,{typed}\n"
    game(tmp_path, {"templates/g/card.yaml": card, "fr.csv": table})
    assert problems(tmp_path) == [("translation-mismatch", "fr.csv", "C9")]
    assert words in messages(tmp_path)[0]
    assert faces(tmp_path)[0] == shown


def test_only_what_is_printed_needs_translating(tmp_path):
    cards = CARDS.replace("Text\n", "Text,Notes,Artist\n").replace(
        "Flying\n", "Flying,Weak,Ann Lee\n"
    )
    card = CARD + '  - {kind: text, box: [5, 70, 50, 8], text: "{{ artist }} 3/4"}\n'
    game(tmp_path, {"cards.csv": cards, "templates/g/card.yaml": card})
    path = tmp_path / "templates/g/ruleset.yaml"
    ruleset = path.read_text().replace("fields:\n", "fields:\n  notes: text\n  artist: text\n")
    path.write_text(ruleset)
    assert problems(tmp_path) == [("untranslated", "cards.csv", "F2")]
    path.write_text(ruleset.replace("fr.csv", "fr.csv, keep: artist"))
    assert problems(tmp_path) == []


@pytest.mark.parametrize(
    ("table", "found"),
    [
        (TABLE + "Wolff,Garou\n", ("unknown-card", "fr.csv", "A6")),
        (TABLE + ",Garou\n", ("skipped-rows", "fr.csv", "A6")),
        (
            TABLE.replace("text\n", "text,Typ\n").replace("carte.", "carte.,Sort"),
            ("unused-column", "fr.csv", "D1"),
        ),
        (TABLE.replace("Piochez 1 carte.", "#NAME?"), ("untranslated", "fr.csv", "C3")),
        (
            TABLE.replace("Infligez 2 dégâts {mdi:fire}. Vol", "Deal 2 {mdi:fire} damage. Flying"),
            ("untranslated", "fr.csv", "C2"),
        ),
    ],
)
def test_what_a_table_holds_in_vain_is_reported(tmp_path, table, found):
    game(tmp_path, {"fr.csv": table + WORDS})
    assert problems(tmp_path) == [found]


def test_a_translation_of_a_blank_or_in_two_places_is_reported(tmp_path):
    cards = WITH_COLUMNS.replace("Draw a card.", "").replace("Loup", "Louve")
    game(tmp_path, {"cards.csv": cards})
    assert sorted(problems(tmp_path)) == [
        ("translation-mismatch", "cards.csv", "G3"),
        ("translation-mismatch", "fr.csv", "B2"),
    ]


def test_an_unfinished_or_broken_edition_stops_no_other(tmp_path):
    files = {"de.csv": "key,name\nWolf," + "Wolf " * 40 + "\n", "es.csv": "name\nLobo\n"}
    game(tmp_path, files, "", "de: de.csv, fr: fr.csv")
    result = pnp("-C", tmp_path, "build")
    assert result.exit_code == pnp("-C", tmp_path, "validate").exit_code == 0
    assert result.stdout.count("This is a draft") == 1

    def marks(folder):
        image = readback.pixels((tmp_path / f"output/g/{folder}/cards.pdf").read_bytes()).convert(
            "RGB"
        )
        return sum(n for n, (r, g, b) in image.getcolors(2**20) if r > 200 and g < 60 and b > 90)

    assert marks("de") > 100 and marks("fr") == marks("") == 0
    game(tmp_path, {"fr.csv": TABLE.replace("Loup", "Louve") + WORDS}, "", "es: es.csv, fr: fr.csv")
    result = pnp("-C", tmp_path, "build")
    assert result.exit_code == 2 and "g (es): could not be built" in result.stdout
    assert "LOUVE" in text_of(tmp_path / "output/g/fr/cards.pdf")


@pytest.mark.parametrize(
    ("original", "translation"),
    [
        ("Draw a card, then two more.", "Ziehe 1 Karte, dann 2 weitere."),
        ("Gain 1,000 gold or 2.5 fame.", "Gagnez 1\u202f000 or ou 2,5 gloire."),
        ("Gets +1/-2 for 3–6 turns.", "３～６ターン＋１／－２"),
        ("Lose 12 life.", "اخسر ١٢"),
        ("Flying units get {Fire}.", "Le vol donne {fire}."),
        ("A flying unit.", "Vol."),
    ],
)
def test_other_spellings_of_the_same_numbers_and_keywords_match(original, translation):
    assert describe_differences(original, translation, {"Flying": "Vol"}) == []


def test_any_order_matches_and_any_changed_number_or_icon_does_not():
    rng = random.Random(19)
    for _ in range(200):
        parts = [
            rng.choice([str(rng.randrange(2, 99)), f"{{i{rng.randrange(5)}}}"]) for _ in range(5)
        ]
        other = rng.sample(parts, 5)
        assert describe_differences(" xx ".join(parts), " yy ".join(other), {}) == []
        other[0] = rng.choice(["100", "{other}", ""])
        assert describe_differences(" xx ".join(parts), " yy ".join(other), {}) != []


GUARDS = "Name,Type,Text\nGuard,Spell,Hold the north.\nGuard,Spell,Hold the south.\n"


def test_a_card_never_prints_the_text_of_another_with_its_name(tmp_path):
    table = f"key,name,text\nGuard,Garde,Tenez le nord.\nSpell,Sort\n{WORDS}"
    game(tmp_path, {"cards.csv": GUARDS, "fr.csv": table})
    assert faces(tmp_path) == ["GARDE Sort Tenez le nord.", "GARDE Sort Hold the south."]
    assert problems(tmp_path) == [("untranslated", "cards.csv", "C3")]


def test_cards_of_one_name_keep_their_rows_when_they_change_places(tmp_path):
    table = f"key,name,text\nGuard,Garde,Au nord.\nGuard,Vigie,Au sud.\nSpell,Sort\n{WORDS}"
    game(tmp_path, {"cards.csv": GUARDS, "fr.csv": table})
    run(tmp_path, "translate")
    header, north, south = GUARDS.splitlines()
    write(tmp_path, {"cards.csv": f"{header}\n{south}\n{north}\n"})
    for _ in range(2):
        assert faces(tmp_path) == ["VIGIE Sort Au sud.", "GARDE Sort Au nord."]
        assert problems(tmp_path) == []
        run(tmp_path, "translate")


def test_a_list_in_another_order_pairs_no_word_with_the_wrong_one(tmp_path):
    cards = 'Name,Name (fr),Tags,Tags (fr)\nBat,B,"Flying, Haste","Hâte, Vol"\nOgre,O,Haste\n'
    ruleset = "cards: cards.csv\nfront: card.yaml\nfields: {name: text, tags: list}\n"
    card = 'layers: [{kind: text, box: trim, text: "{{ tags | first }} {{ tags | first | slug }}"}]'
    files = {"templates/g/ruleset.yaml": ruleset + "translations: {fr: fr.csv}"}
    game(tmp_path, {"cards.csv": cards, "templates/g/card.yaml": card, **files})
    write(tmp_path, {"fr.csv": "key,text\nword: Flying,Vol\n"})
    assert faces(tmp_path) == ["Vol flying", "Haste haste"]
    assert problems(tmp_path) == [("untranslated", "cards.csv", "C2")]


def test_a_short_sentence_that_is_only_copied_is_untranslated_but_a_name_is_not(tmp_path):
    table = TABLE.replace("Piochez 1 carte.", "Draw a card.").replace("Loup", "Wolf")
    game(tmp_path, {"fr.csv": table + WORDS})
    assert problems(tmp_path) == [("untranslated", "fr.csv", "C3")]


@pytest.mark.parametrize("row", ["Wolf,Garou", "word: Wild,Farouche"])
def test_a_second_row_for_one_text_is_reported(tmp_path, row):
    game(tmp_path, {"fr.csv": f"{TABLE}{WORDS}{row}\n"})
    assert problems(tmp_path) == [("repeated-value", "fr.csv", "A9")]


def test_an_empty_table_is_an_error_of_its_own_edition(tmp_path):
    game(tmp_path, {"fr.csv": b"", "d.txt": "1 Wolff\n"}, "decks: {d: {}}")
    assert problems(tmp_path) == [("empty-file", "fr.csv", None)]
    found = run(tmp_path, "check", tmp_path / "d.txt", language=None).data["findings"]
    assert [each["code"] for each in found] == ["unknown-card"]


def test_a_column_that_is_cleared_is_untranslated_again(tmp_path):
    with_text(tmp_path, "columns", "", "")
    run(tmp_path, "translate")
    write(tmp_path, {"cards.csv": WITH_COLUMNS.replace("Piochez 1 carte.", "")})
    for _ in range(2):
        assert problems(tmp_path) == [("untranslated", "cards.csv", "G3")]
        run(tmp_path, "translate")
