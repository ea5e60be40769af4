"""A project's own messages.<code>.po."""

import io

import pytest
from babel.messages.pofile import read_po

from pnp.findings import PnpError
from pnp.languages.catalogue import known_messages
from pnp.project.message_files import make_messages_file
from pnp.project.workspace import Workspace
from tests import readback
from tests.projects import pnp, project, write

CARD = 'layers: [{kind: text, box: trim, inset: 5, text: "{{ name }}"}]'
FILE = "templates/g/messages.de.po"
SHEET = 'msgid "sheet {number} of {total}"\n'
CARDS = 'msgid "{count} card"\nmsgid_plural "{count} cards"\n'


def game(root, language="de", files=None, ruleset=""):
    rows = [["Name", "Qty"], ["Wolf", 3]]
    return project(root, rows, CARD, f"language: {language}\n{ruleset}", files)


def header(rule):
    return f'msgid ""\nmsgstr "Plural-Forms: {rule}\\n"\n'


def entry(english, words):
    return f'msgid "{english}"\nmsgstr "{words}"\n\n'


def text_of(root, name):
    return " ".join(" ".join(readback.texts((root / "output/g" / name).read_bytes())).split())


def findings(root, *command):
    found = pnp("-C", root, *(command or ("sheets", "g")), "--json").data["findings"]
    return [f for f in found if f["severity"] != "note"]


def test_the_nearest_file_wins_message_by_message(tmp_path):
    sheet, scale, ruler = "sheet {number} of {total}", "print at actual size", "5 cm / 2 in"
    files = {
        "templates/g/ruleset.yaml": "extends: base\nlanguage: de-AT",
        "templates/base/ruleset.yaml": "title: Test\ncards: cards.xlsx\nfront: card.yaml",
        "templates/g/messages.de_AT.po": entry(sheet, "Zettel {number}/{total}") + entry(scale, ""),
        FILE: entry(sheet, "Blatt {number}/{total}"),
        "templates/base/messages.de.po": entry(scale, "ganz groß"),
        "messages.DE.po": entry(scale, "nie") + entry(ruler, "Maß"),
        "templates/base/card.yaml": CARD,
    }
    assert findings(game(tmp_path, files=files), "build") == []
    text = text_of(tmp_path, "box.pdf")
    assert "Schachtel · Zettel 1/1 · ganz groß" in text and "Maß" in text


def test_english_can_be_overruled_and_a_message_is_never_markup(tmp_path):
    po = entry("{deck} has {amount}", "*{deck}* **needs** {amount} <b>[x](y) 100%s")
    files = {"messages.en.po": po, "templates/g/rulebook.md": "[[decks]]"}
    root = game(tmp_path, "en-GB", files, "decks: {usual: {sections: {main: 3}}}")
    assert findings(root, "rulebook", "g") == []
    assert "*A deck* **needs** exactly 3 cards <b>[x](y) 100%s." in text_of(root, "rulebook.pdf")


def test_a_build_and_a_reload_notice_a_new_and_a_changed_file(tmp_path):
    root = game(tmp_path)
    pnp("-C", root, "build")
    assert "up to date" in pnp("-C", root, "build").output
    opened = Workspace(root).game("g")
    assert opened.cards.cards and opened.messages.text("glue") == "kleben"
    for words in "leimen", "kleistern":
        write(root, {"messages.de.po": entry("glue", words)})
        pnp("-C", root, "build")
        assert words in text_of(root, "box.pdf")
        changed = opened.files.dependencies.take_changes()
        opened = opened.reload(changed)
        assert changed and opened.faces.resources.messages.text("glue") == words


def test_the_files_own_plural_rule_is_followed(tmp_path):
    forms = 'msgstr[0] "{count} viele"\nmsgstr[1] "ein Trio"\n'
    root = game(tmp_path, files={FILE: header("nplurals=2; plural=n == 3;") + CARDS + forms})
    assert findings(root, "build") == []
    assert "ein Trio" in text_of(root, "box.pdf")


@pytest.mark.parametrize(
    ("po", "line", "said"),
    [
        ('msgid "glue"\nmsgstr kleben', 2, "straight quotes"),
        ('msgid "glue"\nmsgstr “kleben”', 2, "straight quotes"),
        ('msgid "glue"\nmsgstr "ein "Wort" dazu"', 2, "for a quote"),
        ('msgid "glue"\nmsgstr[x] "a"', 2, "straight quotes"),
        ('"loose"', 1, "start with msgid"),
        ('msgid "glue"\nmsgid "Lid"\nmsgstr "a"', 2, "start with msgstr"),
        ('msgid "glue"\nmsgstr "a"\nmsgstr "b"', 3, "start with msgid"),
        ('# a\n\nmsgid "glue"\n', 3, "add a line with msgstr"),
        ('msgid "glue"\n#, fuzzy\nmsgstr "a"', 1, "comment splits"),
        (entry("glue", "a") + entry("glue", "b"), 4, "above too"),
        (SHEET + 'msgstr "{Nummer} {total}"', 1, "use only {number} and {total}"),
        (SHEET + 'msgstr "{number.__class__} {total}"', 1, "nothing to put for {number."),
        (SHEET + 'msgstr "{number:>9} {total}"', 1, "nothing to put for"),
        (SHEET + 'msgstr "{number} {total"', 1, "nothing to put for {"),
        (SHEET + 'msgstr "Blatt {number}"', 1, "lacks {total}"),
        (entry("glue", "a\ufdd0b"), 1, "U+FDD0"),
        (entry("glue", "a" * 1001), 1, "shorten"),
        (CARDS + 'msgstr[0] "{count} a"', 1, "msgstr[1] for 2, 3, 4, 5…"),
        (CARDS + 'msgstr[0] "a"\nmsgstr[1] "{count}"\nmsgstr[2] "c"', 1, "exactly these"),
        (CARDS + 'msgstr[0] "eine"\nmsgstr[1] "viele"', 1, "lacks {count}"),
        (entry("{count} card", "{count} a"), 1, 'msgid_plural "{count} cards"'),
        ('msgid "glue"\nmsgid_plural "glues"\nmsgstr[0] "a"', 1, "has no plural"),
        (header("nplurals=99999999999; plural=0;"), 1, "Plural-Forms"),
        (header("nplurals=2; plural=9**9**9;"), 1, "Plural-Forms"),
        (header("nplurals=2; plural=len(n);"), 1, "Plural-Forms"),
        (header("nplurals=2; plural=n + !n;"), 1, "Plural-Forms"),
        (header("nplurals=2; plural=1 / n;"), 1, "Plural-Forms"),
        (header("nplurals=2; plural=n;"), 1, "Plural-Forms"),
        (header(f"nplurals=2; plural={'(' * 400}0{')' * 400};"), 1, "Plural-Forms"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_bad_file_is_an_error_at_its_line(tmp_path, po, line, said):
    [found] = findings(game(tmp_path, files={FILE: po}))
    assert (found["severity"], found["code"]) == ("error", "bad-catalogue")
    assert (found["file"], found["line"]) == (FILE, line)
    assert said in found["message"]
    assert not (tmp_path / "output/g/sheets.pdf").exists()


@pytest.mark.parametrize(
    ("po", "said"),
    [
        ("#, fuzzy\n" + entry("print at actual size", "falsch"), "remove the word fuzzy"),
        ('msgctxt "a"\n' + entry("print at actual size", "falsch"), "msgctxt"),
        ("#\n" + entry("print at real size", "falsch"), "did you mean “print at actual size”?"),
    ],
)
def test_an_entry_that_is_not_used_is_a_warning(tmp_path, po, said):
    [found] = findings(game(tmp_path, files={FILE: po}))
    assert (found["severity"], found["code"], found["line"]) == ("warning", "unused-message", 2)
    assert said in found["message"]
    assert "in Originalgröße drucken" in text_of(tmp_path, "sheets.pdf")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_an_editor_saves_it(tmp_path, encoding):
    po = (
        '#, fuzzy\nmsgid ""\nmsgstr ""\n"PO-Revision-Date: soon\\n"\n"Language: ?\\n"\n'
        '"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n\n#-----\n'
        '  msgid\t"print at "\n"actual size"\nmsgstr"\\"groß\\""\n\n#~| msgid "a"\n#~ msgid "b"\n'
    )
    assert findings(game(tmp_path, files={FILE: po.replace("\n", "\r\n").encode(encoding)})) == []
    assert '"groß"' in text_of(tmp_path, "sheets.pdf")


def test_a_file_in_another_encoding_is_refused(tmp_path):
    [found] = findings(game(tmp_path, files={FILE: entry("glue", "groß").encode("cp1252")}))
    assert (found["code"], found["file"], found["line"]) == ("bad-encoding", FILE, 2)


def test_a_new_file_has_every_message_and_changes_nothing(tmp_path):
    source = Workspace(game(tmp_path, "pl")).game("g").source
    path, data = make_messages_file(source, "PL")
    assert path == source.folder / "messages.pl.po"
    written = read_po(io.BytesIO(data), abort_invalid=True)
    assert len(written) == len(known_messages())
    assert written["{count} card"].string == ("", "", "")
    assert " ".join(written["{count} card"].auto_comments) == (
        "On the base of a tuck box. [0] is for 1; [1] is for 2, 3, 4, 22…; [2] is for 5, 6, 7, 8… "
        "Now: {count} karta | {count} karty | {count} kart"
    )
    path.write_bytes(data)
    assert findings(tmp_path, "build") == []
    assert "3 karty" in text_of(tmp_path, "box.pdf")


def test_completing_a_file_keeps_all_that_it_has(tmp_path):
    own = "# mine\r\n#, fuzzy\r\n" + (entry("glue", "{x}") + entry("gone", "weg")).replace(
        "\n", "\r\n"
    )
    root = game(tmp_path, files={FILE: own.encode()})

    def complete():
        return make_messages_file(Workspace(root).game("g").source, "de")[1]

    data = complete()
    assert own.encode() in data and data.count(b"\n") == data.count(b"\r\n")
    written = read_po(io.BytesIO(data), abort_invalid=True)
    assert len(written) == len(known_messages()) + 1 and written["glue"].fuzzy
    write(root, {FILE: data})
    assert complete() == data
    write(root, {FILE: "msgid glue"})
    with pytest.raises(PnpError, match="line 1"):
        complete()
