"""What the server answers in an edition, and how it follows that edition's files."""

import json
import re

import pytest

from pnp.findings import PnpError
from pnp.preview import editions
from tests import readback
from tests.translations.games import RULESET, TABLE, WITH_COLUMNS, WORDS, game

MARKS = re.compile("[\ufdd0-\ufdef]")
WOLF = {"card": 0, "key": "Wolf"}
OTHER = {"templates/a/ruleset.yaml": "cards: cards.csv"}


def names(preview, language="fr", game="g"):
    return [card["name"] for card in preview.ask(f"catalogue?language={language}", game)["cards"]]


def test_an_edition_is_shown_in_its_words_and_known_by_the_originals(preview):
    game(preview.root, {"cards.csv": "Name,Type,Text\nWolf,Beast,a\nStorm,Spell,b\nElk,Beast,c\n"})
    news = preview.until(lambda news: news["checked"], language="fr")
    assert [(each["code"], each["name"]) for each in news["languages"]] == [
        ("", "English"),
        ("fr", "Français"),
    ]
    catalogue = preview.ask("catalogue?language=fr")
    wolf, (kinds,) = catalogue["cards"][0], catalogue["filters"]
    assert (catalogue["title"], wolf["name"], wolf["key"]) == ("Essai", "Loup", "Wolf")
    assert (kinds["values"], dict(kinds["words"])["Beast"]) == (["Beast", "Spell"], "Bête")
    figures = preview.ask("figures?language=fr", question={})
    assert [bar["value"] for bar in figures["stats"]["counts"][0]["bars"]] == ["Bête", "Sort"]
    assert not MARKS.search(json.dumps([news, catalogue, figures], ensure_ascii=False))
    assert names(preview, "") == ["Wolf", "Storm", "Elk"]


@pytest.mark.parametrize("search", ["loup", "wolf", "type:bete", "type:beast", "bloque", "blocked"])
def test_the_search_finds_either_language(preview, search):
    game(preview.root)
    assert preview.ask("choice?language=fr", search=search)["shown"] == [[0, 2]]


def test_sheets_and_decks_follow_the_language(preview):
    game(preview.root)
    made = preview.ask("sheets?language=fr", layout="single", choice={"search": "orage"})
    (text,) = readback.texts(preview.request(f"/games/g/sheets/{made['file']}").data)
    assert "Piochez 1 carte." in text
    assert preview.ask("verdict?language=fr", text="2 Loup\n1 Storm")["complete"]


def test_a_finding_in_the_table_stands_under_its_card(preview):
    game(preview.root, {"fr.csv": TABLE.replace("Orage", "") + WORDS})
    findings = preview.until(lambda news: news["checked"], language="fr")["findings"]
    (found,) = (finding for finding in findings if finding["file"] == "fr.csv")
    assert (found["code"], found["cell"], found["cards"]) == ("untranslated", "B3", [1])
    assert preview.ask("translated?language=fr", **WOLF)["findings"] == []


def test_a_table_that_was_broken_from_the_start_is_followed_until_it_is_mended(preview):
    game(preview.root, {"fr.csv": "no,keys\nhere,at all\n"})
    news = preview.until(lambda news: news["errors"], language="fr")
    assert (news["errors"][0]["file"], len(news["languages"])) == ("fr.csv", 2)
    assert names(preview, "") == ["Wolf", "Storm"]
    preview.write("fr.csv", TABLE + WORDS)
    preview.until(lambda news: news["edition"], language="fr")
    assert names(preview) == ["Loup", "Orage"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("templates/g/rulebook.fr.md", "# Règles\n\nMélangez.\n"),
        ("templates/g/card.fr.yaml", "layers: [{name: type, color: red}]"),
        ("templates/g/messages.fr.po", 'msgid "Contents"\nmsgstr "Sommaire"\n'),
    ],
)
def test_a_new_twin_or_messages_file_is_noticed(preview, file, text):
    game(preview.root)
    first = preview.until(lambda news: news["checked"], language="fr")["edition"]
    preview.write(file, text)
    assert not preview.until(lambda news: news["edition"] != first, language="fr")["errors"]


def test_an_edition_is_opened_only_when_it_is_asked_for(preview, monkeypatch):
    opened, real = [], editions.open_game
    monkeypatch.setattr(editions, "open_game", lambda s: opened.append(s.language) or real(s))
    game(preview.root, translations="fr: {file: fr.csv}, pt-BR: {}, pt-PT: {}")
    listed = preview.until(lambda news: news["checked"])["languages"]
    assert (listed[2]["name"], opened) == ("Português (Brasil)", [])
    assert names(preview, "FR") == names(preview, "fr")
    assert opened == ["fr"]


def test_the_preset_language_starts_with_a_game_that_has_it(preview):
    game(preview.root, OTHER)
    preview.start(language="fr")
    start = json.loads(preview.request("/games").data)
    assert (len(start["games"]), start["first"], start["language"]) == (2, "g", "fr")
    news = preview.ask("news?language=fr", "a")
    assert (news["language"], news["lacking"], news["errors"]) == ("", "French", [])
    assert preview.ask("sheets?language=fr", "a")["failed"][0]["code"] == "unknown-language"


@pytest.mark.parametrize("source", [None, "g"])
def test_a_preset_language_that_no_game_has_is_refused(preview, source):
    game(preview.root)
    with pytest.raises(PnpError, match="edition in 'de'"):
        preview.start(source, language="de")


def test_a_lone_spreadsheet_has_the_language_that_it_was_opened_in(preview):
    preview.write("both.csv", WITH_COLUMNS)
    preview.start("both.csv", language="fr")
    assert names(preview, "fr", "both.csv") == ["Loup", "Orage"]
    assert names(preview, "", "both.csv") == ["Wolf", "Storm"]


def test_a_language_that_is_taken_out_gives_way_to_the_original(preview):
    game(preview.root)
    assert preview.ask("news?language=fr")["language"] == "fr"
    preview.write("templates/g/ruleset.yaml", RULESET)
    assert preview.until(lambda news: news["lacking"], language="fr")["languages"] == []
