"""Bad files and strangers' projects, met through the command line."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.projects import ROOT, pnp, project, write

ROWS = [["Name", "Qty"], ["Spark", 2]]
TEXT = 'layers: [{{kind: text, box: [4, 4, 50, 20], text: "{}", {}}}]'.format
PICTURE = "layers: [{{kind: image, box: [4, 4, 50, 50], src: {}}}]".format
CARD = TEXT("{{ name }}", "")
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'.format
ALIASES = "tables:\n  a0: &a0 [1, 1]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30)
)
# The signal comes when the first new output is written but not yet in its place.
STOPPED_BUILD = """
import os, signal, sys
from pnp.cli.app import app
replace = os.replace
def stop(partial, path):
    if str(path).endswith(".pdf"):
        signal.raise_signal(int(sys.argv[1]))
    replace(partial, path)
os.replace = stop
signal.signal(signal.SIGINT, signal.default_int_handler)
app(["build"])
"""


@pytest.fixture
def here(tmp_path, monkeypatch):
    write(tmp_path, {"other/card.yaml": CARD, "other/cards.xlsx": ROWS, "other/a.svg": SVG("")})
    project(tmp_path / "mine", ROWS, CARD)
    monkeypatch.chdir(tmp_path / "mine")
    return tmp_path / "mine"


def refusal(*arguments):
    result = pnp(*arguments, "--json")
    (finding,) = [f for f in result.data["findings"] if f["severity"] == "error"]
    assert result.exit_code in (1, 2)
    return finding


def pdfs(root):
    return {path: path.read_bytes() for path in root.rglob("*.pdf")}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("card.yaml", "extends: ../../../other/card.yaml"),
        ("card.yaml", PICTURE("../../other/a.svg")),
        ("ruleset.yaml", "title: T\ncards: ../other/cards.xlsx\nfront: card.yaml"),
        ("ruleset.yaml", "title: T\ncards: cards.xlsx\nfront: ../../../other/card.yaml"),
    ],
    ids=["extends", "picture", "spreadsheet", "template"],
)
def test_another_folder_is_read_only_when_allowed(here, name, content):
    write(here, {f"templates/g/{name}": content, "art/.gitkeep": ""})
    assert refusal("sheets", "g")["code"] == "outside-project"
    assert not pdfs(here)
    assert pnp("--allow", here.parent / "other", "sheets", "g").exit_code == 0


@pytest.mark.parametrize(
    ("card", "ruleset", "files", "words"),
    [
        (CARD, "", {"cards.xlsx": [ROWS[0], ["Spark", 1_162_167]]}, "1,162,167"),
        (CARD, "", {"cards.xlsx": b""}, "is empty"),
        (CARD, "", {"cards.xlsx": b"PK\x03\x04\x14"}, "cut short"),
        (CARD, ALIASES, {}, "aliases"),
        (CARD, "version: !!python/name:os.getcwd", {}, "quotes"),
        ("extends: card.yaml", "", {}, "extending itself"),
        (TEXT("x", "repeat: 1000000000"), "", {}, "the most is 1,000"),
        ("layers:\n" + "- {kind: ellipse, box: trim, repeat: 1000}\n" * 6, "", {}, "5,000 parts"),
        (TEXT("{{ 'a' * 10**9 }}", ""), "", {}, "10,000 times"),
        (TEXT("{{ 'ab ' * 9000 }}", ""), "", {}, "20,000 characters"),
        (TEXT("{{ name.__class__ }}", ""), "", {}, "has no part"),
        (TEXT("x", "font: a.ttf"), "", {"art/a.ttf": b"\0\1\0\0junk"}, "damaged"),
        (PICTURE("a.png"), "", {"art/a.png": b"\x89PNG\r\n\x1a\n"}, "damaged"),
        (PICTURE("a.svg"), "", {"art/a.svg": SVG("<g>" * 300 + "</g>" * 300)}, "too many parts"),
    ],
    ids=range(14),
)
def test_a_bad_file_or_a_limit_gets_one_message_and_no_pdf(here, card, ruleset, files, words):
    project(here, ROWS, card, ruleset, files)
    assert words in refusal("sheets", "g")["message"]
    assert not pdfs(here)


@pytest.fixture
def built(here):
    """The PDFs of a build, after which the cards were changed."""
    assert pnp("build").exit_code == 0
    write(here, {"cards.xlsx": [*ROWS, ["Giant", 40]]})
    return pdfs(here)


@pytest.mark.parametrize(
    ("number", "words"), [(errno.ENOSPC, "disk is full"), (errno.EACCES, "close any viewer")]
)
def test_an_output_that_cannot_be_replaced_stays_whole(here, built, monkeypatch, number, words):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "replace", fail)
    assert words in refusal("build")["message"]
    assert pdfs(here) == built
    assert not list(here.rglob("*.part"))


@pytest.mark.parametrize(
    "stop", [signal.SIGINT, getattr(signal, "SIGKILL", signal.SIGTERM)], ids=["ctrl-c", "kill"]
)
def test_a_stopped_build_leaves_the_earlier_outputs_and_the_next_replaces_them(here, built, stop):
    stopped = subprocess.run(
        [sys.executable, "-c", STOPPED_BUILD, str(int(stop))],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        check=False,
    )
    assert stopped.returncode != 0
    assert (b"Stopped." in stopped.stderr) == (stop == signal.SIGINT)
    assert b"Traceback" not in stopped.stderr
    assert pdfs(here) == built
    assert pnp("build").exit_code == 0
    assert all(data != built[path] for path, data in pdfs(here).items())


def test_no_project_is_made_from_a_sheet_without_cards(here):
    write(here, {"blank.csv": "Name,Qty"})
    result = pnp("new", "game", "--from", "blank.csv")
    assert result.exit_code == 1
    assert "none to print" in result.output
    assert not (here / "game").exists()
