"""What pnp prints for a game in another language, read back."""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pypdfium2
import pytest

from pnp.languages.catalogue import known_messages
from pnp.languages.po_files import as_forms
from pnp.text.library import FontLibrary
from tests import readback
from tests.projects import ROOT, pnp, project, write
from tests.whole_box import change, write_whole_box

RULES = "templates/g/ruleset.yaml"
CARD = 'layers: [{kind: text, box: trim, inset: 5, text: "{{ name }}"}]'
DECKS = """
reference: {count: 2}
decks:
  usual:
    sections: {main: {size: {min: 2, max: 9}}, side: {size: {max: 2}, allow: pile != "Quests"}}
    copies: {max: 3, house: true, except: [cost > 1]}
    banned: [Escort, Rescue]
    rules: [{distinct: {min: 1}, per: pile}, {sum: cost, total: {max: 50}, when: cost is not none}]
"""
BOOK = """
# Test
## Wolf
[[components]]

[[components: cost > 1]]
## Bear
[[decks]]

[[deck: wolves.txt]]
## Owl
> [!NOTE]
> Wolf[^1] {{ ["Wolf", "Owl"] | series }} {{ true }} [](#bear)
## Elk
[[cards]]

[^1]: Owl
"""
# All the words in the files of the game below.
OWN = """
    test wolf bear owl elk items events quests sword storm rope rescue escort chits gold gem tiles
    ring rings hero heroes dice hit miss crit board journey cost pile wolves usual
""".split()  # noqa: SIM905
FILE_NAME = re.compile(r"[\w/-]+\.pdf|\bLetter\b|\bLETTER\b|\b[A-Fa-f]\d\b")


def pseudo_catalogue():
    """Every message in Cyrillic, so that any Latin letter in print is from somewhere else."""

    def hide(english):
        return re.sub(r"\{\w+\}|([a-zA-Z])", lambda m: "ж" if m[1] else m[0], english)

    for known in known_messages().values():
        one, *many = (json.dumps(form, ensure_ascii=False) for form in as_forms(known.id))
        yield f"msgid {one}\n"
        if many:
            yield f"msgid_plural {many[0]}\nmsgstr[0] {hide(one)}\nmsgstr[1] {hide(many[0])}\n"
        else:
            yield f"msgstr {hide(one)}\n"


def whole_game(root, language):
    write_whole_box(root)
    change(root, RULES, "box: {lid: true}", f"box: {{lid: true}}\nlanguage: {language}{DECKS}")
    change(root, RULES, "front: board.yaml,", "front: board.yaml, back: plain.yaml,")
    change(root, "templates/g/card.yaml", " of ", " ")
    change(root, "templates/g/back.yaml", "Back", "Owl")
    files = {"rulebook.md": BOOK, "reference.md": "[[decks]]"}
    files["decks/wolves.txt"] = "2 Sword\nSideboard\n1 Storm\n"
    return write(root, {f"templates/g/{name}": text for name, text in files.items()})


def run(root, *command):
    """The warnings of a command that succeeds."""
    result = pnp("-C", root, *command)
    assert result.exit_code == 0, result.output
    return re.findall("^warning: (.*)", result.stderr, re.MULTILINE)


def pdfs(root):
    for path in (root / "output").rglob("*"):
        if path.suffix == ".pdf":
            yield path.name, path.read_bytes()
        elif path.suffix == ".zip":
            with zipfile.ZipFile(path) as kit:
                yield from ((name, kit.read(name)) for name in kit.namelist())


def latin_words(text):
    """The words in Latin letters that aren't the game's own, which may touch one another."""
    words = re.findall("[a-z]{2,}", FILE_NAME.sub(" ", text.replace("-\n", "-")).lower())
    return {word for word in words if not re.fullmatch(f"({'|'.join(OWN)})+", word)}


def read_text(pdf):
    document = pypdfium2.PdfDocument(pdf)
    text = "\n".join(page.get_textpage().get_text_range() for page in document)
    document.close()
    return text.replace("\r", "").replace("\ufffe", "-")


def test_no_word_of_pnps_is_left_in_english(tmp_path):
    root = whole_game(tmp_path, "bg")
    write(root, {"messages.bg.po": "".join(pseudo_catalogue())})
    commands = [
        ("build", "g"),
        ("export", "g", "--to", "kit"),
        ("sheets", "g", "--layout", "gutterfold", "--only", "Sword"),
        ("box", "g", "--sleeved", "--paper", "a5"),
        ("rulebook", "g", "--booklet", "--size", "a6", "--flip", "long"),
        ("reference", "g", "--layout", "duplex", "--flip", "short"),
        *(("export", "g", "--to", target) for target in ("press", "drivethru")),
    ]
    for command in commands:
        assert "English" not in "".join(run(root, *command))
    texts = {name: read_text(pdf) for name, pdf in pdfs(root)}
    assert "quote" in latin_words(texts.pop("specification.pdf"))
    assert len(texts) > 35 and sum("ж" in text for text in texts.values()) > 30
    assert {name: left for name, text in texts.items() if (left := latin_words(text))} == {}


def test_players_see_the_language_on_a_virtual_table(tmp_path):
    root = whole_game(tmp_path, "de")
    run(root, "export", "g", "--to", "tts", "--dpi", 50)
    saved = (root / "output/g/tts/test.json").read_text("utf-8")
    assert {"Test: Anleitung", "Übersicht"} <= set(
        map(json.loads, re.findall('"Nickname": (".*")', saved))
    )
    run(root, "export", "g", "--to", "vtt", "--dpi", 50)
    with zipfile.ZipFile(root / "output/g/vtt/test.vtt") as room:
        [name] = (name for name in room.namelist() if name.endswith(".json"))
        widgets = json.load(io.BytesIO(room.read(name)))
    assert widgets["hand"]["text"] == "Deine Hand"
    assert widgets["rules-label"]["text"] == "Anleitung: Klick blättert"


def test_a_polish_book(tmp_path):
    root = whole_game(tmp_path, "pl")
    assert run(root, "rulebook", "g") == []
    text = " ".join(read_text((root / "output/g/rulebook.pdf").read_bytes()).split())
    for words in (
        "Spis treści",
        "4 Karty „Items”",
        "2 Karty pomocy",
        "Talia główna zawiera od 2 do 9 kart.",
        "Zakazane: Escort i Rescue.",
        "1 Talia dodatkowa",
        "Uwaga: Wolf",
        "Wolf i Owl tak",
    ):
        assert words in text


def small_game(root, language, card=CARD, ruleset="", files=None):
    return project(root, [["Name"], ["Wolf"]], card, f"language: {language}\n{ruleset}", files)


def test_cards_are_worded_in_the_language_and_findings_in_english(tmp_path):
    ruleset = """
fields: {name: , foes: {compute: '["a", "b"] | series'}}
rules: [{require: "false", severity: warning, message: "take {{ [1, 2] | series('or') }}"}]
"""
    card = "let: {pair: '[3, 4] | series'}\n" + CARD.replace("name", "foes }} {{ pair }} {{ true")
    [found] = run(small_game(tmp_path, "de", card, ruleset), "sheets", "g")
    assert "take 1 or 2" in found
    assert (
        "a und b 3 und 4 ja" in readback.texts((tmp_path / "output/g/sheets.pdf").read_bytes())[0]
    )


@pytest.mark.parametrize("command", ["build", "sheets", "box", "export --to kit"])
def test_english_in_print_is_one_warning_that_names_the_file(tmp_path, command):
    [found] = run(small_game(tmp_path, "nl"), *command.split(), "g")
    assert found.startswith(f"{RULES}, line 4: pnp has no Dutch for")
    assert found.endswith("templates/g/messages.nl.po")


@pytest.mark.parametrize(
    "command", ["sheets --layout single", "export --to png", "export --to cricut", "rulebook"]
)
def test_no_warning_where_no_english_is_printed(tmp_path, command):
    ruleset = "decks: {usual: {copies: 3}, own: {sections: {main: {description: Neem vier}}}}"
    files = {"templates/g/rulebook.md": "[[decks: own]]\n\n{{ [1, 2] | series }}"}
    assert run(small_game(tmp_path, "nl", CARD, ruleset, files), *command.split(), "g") == []


def test_the_warning_names_a_message_that_the_file_lacks(tmp_path):
    po = 'msgid "print at actual size"\nmsgstr "ware grootte"\nmsgid "5 cm / 2 in"\nmsgstr "5 cm"'
    [found] = run(small_game(tmp_path, "nl", files={"messages.nl.po": po}), "sheets", "g")
    assert "“sheet {number} of {total}”, so" in found
    assert found.endswith(" messages.nl.po")


def test_a_language_that_is_not_a_code(tmp_path):
    [found] = run(small_game(tmp_path, "Deutsch"), "sheets", "g")
    assert "'Deutsch' is not a language code" in found


def test_a_lone_markdown_file_has_the_language_of_its_front_matter(tmp_path):
    write(tmp_path, {"rules.md": "---\nlang: de\n---\n> [!TIP]\n> Zieh."})
    run(tmp_path, "rulebook", tmp_path / "rules.md", "-o", tmp_path / "out.pdf")
    assert "Tipp: Zieh." in " ".join(readback.texts((tmp_path / "out.pdf").read_bytes()))


def test_letters_with_no_font_are_reported_until_the_project_has_one(tmp_path, monkeypatch):
    font = next(Path("/usr/share/fonts").rglob("NotoSansCJK-Regular.ttc"), None)
    monkeypatch.setattr(FontLibrary, "_system_families", {})
    [found] = run(small_game(tmp_path, "ja"), "sheets", "g")
    assert "empty boxes" in found and "Noto Sans JP" in found
    if font is None:
        pytest.skip("this machine has no Japanese font")
    write(tmp_path, {f"art/fonts/{font.name}": font.read_bytes()})
    assert run(tmp_path, "sheets", "g") == []
    assert "実際のサイズで印刷" in read_text((tmp_path / "output/g/sheets.pdf").read_bytes())


def test_an_english_game_imports_neither_babel_nor_icu(tmp_path):
    root = small_game(tmp_path, "en-GB", files={"templates/g/rulebook.md": "[[components]] é"})
    command = [sys.executable, "-X", "importtime", "-m", "pnp", "-C", root, "build"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    modules = set(re.findall(r"\| +(\w+)", done.stderr.decode()))
    assert "reportlab" in modules and not modules & {"babel", "icu4py"}
