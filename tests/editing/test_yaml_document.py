import difflib
import random
from copy import deepcopy

import pytest

from pnp.editing.pending_edit import PendingEdit
from pnp.editing.project_editor import ProjectEditor
from pnp.editing.yaml_document import YamlDocument, plain
from pnp.editing.yaml_spans import read_spans
from pnp.findings import PnpError
from pnp.settings.yaml import read_yaml
from tests.projects import ROOT

BUNDLED = sorted([*ROOT.glob("templates/*/*.yaml"), *ROOT.glob("pnp/scaffold/**/*.yaml")])
VALUES = [7, -0.25, True, "gold", "#b5442e", "{{ name }}", 'a: "b" #c, [d]', "två\nrader", "007"]
VALUES += [[1, 2.5, "10%"], {"kind": "text", "text": "null"}, ""]


def paths(data, path=()):
    inner = (
        data.items()
        if isinstance(data, dict)
        else enumerate(data)
        if isinstance(data, list)
        else ()
    )
    return [
        found for step, value in inner for found in ((*path, step), *paths(value, (*path, step)))
    ]


def at(data, path):
    for step in path:
        data = data[step]
    return data


def spans_to(text, path):
    chain = [read_spans(text)]
    for step in path:
        chain.append(chain[-1].child(step) or chain[-1])
    return chain


def random_edit(chance, document):
    """Make one edit. Gives the data that it should leave, and the lines that it may change."""
    expected = deepcopy(document.data)
    free = [p for p in paths(expected) if len(p) > 1 or len(expected) > 1]
    path, value = chance.choice(free), deepcopy(chance.choice(VALUES))
    chain, holder, text = spans_to(document.text, path), at(expected, path[:-1]), document.text
    if (
        any(span.anchor or span.kind == "alias" for span in chain)
        or "&" in text[chain[-1].start : chain[-1].end]
    ):
        return expected, range(0)
    first, last = (text.count("\n", 0, spot) for spot in (chain[-1].entry_start, chain[-1].end))
    match chance.choice(["set", "set", "add", "remove"]):
        case "set":
            holder[path[-1]] = value
            document.set(path, value)
            return expected, range(first, last + 1)
        case "add" if isinstance(holder, list):
            holder.insert(path[-1], value)
            document.insert(path[:-1], path[-1], value)
        case "add":
            holder[key := f"key {chance.random()}"] = value
            document.set([*path[:-1], key], value)
        case _:
            del holder[path[-1]]
            document.remove(path)
    return expected, range(
        text.count("\n", 0, chain[-2].entry_start), text.count("\n", 0, chain[-2].end) + 1
    )


@pytest.mark.parametrize("source", BUNDLED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_random_edits_change_only_their_value_and_undo_to_the_same_bytes(tmp_path, source):
    chance, file = random.Random(source.parent.name + source.name), tmp_path / "file.yaml"
    original = source.read_bytes()
    if chance.random() < 0.3:
        original = b"\xef\xbb\xbf" + original.replace(b"\n", b"\r\n")
    file.write_bytes(original)
    editor = ProjectEditor(tmp_path)
    for _ in range(15):
        edit = PendingEdit(editor)
        before = (document := edit.yaml("file.yaml")).text.splitlines()
        if len(paths(document.data)) < 2:
            break
        expected, own_lines = random_edit(chance, document)
        editor.save("Edit", edit.changes())
        assert plain(read_yaml(file.read_bytes(), "")) == expected
        after = document.text.splitlines()
        head, tail = own_lines.start, len(before) - own_lines.stop
        assert after[:head] == before[:head]
        assert after[len(after) - tail :] == before[own_lines.stop :]
    edited = file.read_bytes()
    assert edited != original
    while editor.titles()["undo"]:
        editor.undo()
    assert file.read_bytes() == original
    while editor.titles()["redo"]:
        editor.redo()
    assert file.read_bytes() == edited


TEXT = """\
main: &main "#112233"  # the ink
box: *main
layers:
  # The ground.
  - {kind: frame, box: [1, 2,   3, 4]}  # keep me
  - kind: text
    text: "old"
"""


@pytest.mark.parametrize(
    ("edit", "changed"),
    [
        (
            lambda d: d.set(["layers", 0, "box"], [1, 9, 3, 4]),
            ["  - {kind: frame, box: [1, 9,   3, 4]}  # keep me"],
        ),
        (lambda d: d.set(["main"], "red"), ['main: &main "red"  # the ink']),
        (lambda d: d.set(["layers", 1, "size"], 9), ["    size: 9"]),
        (lambda d: d.remove(["layers", 1, "kind"]), ['  - text: "old"']),
    ],
)
def test_comments_spacing_quotes_and_anchors_stay(edit, changed):
    edit(document := YamlDocument(TEXT, "x"))
    difference = difflib.ndiff(TEXT.splitlines(), document.text.splitlines())
    assert [line[2:] for line in difference if line.startswith("+")] == changed


def test_an_item_moves_with_its_comments():
    document = YamlDocument(TEXT, "x")
    document.insert(["layers"], 2, document.get(["layers", 0]), document.item_text(["layers", 0]))
    document.remove(["layers", 0])
    assert document.text.endswith(
        '"old"\n  # The ground.\n  - {kind: frame, box: [1, 2,   3, 4]}  # keep me\n'
    )


def test_removing_an_anchor_writes_out_its_aliases():
    document = YamlDocument("a: &x [1, 2]\nb: *x  # mine\n", "x")
    document.remove(["a"])
    assert document.text == "b: [1, 2]  # mine\n"


def test_an_edit_that_would_break_a_merge_is_refused():
    document = YamlDocument(text := "a: &x {c: 1}\nb: {<<: *x}\n", "x")
    with pytest.raises(PnpError, match="text editor"):
        document.remove(["a"])
    assert document.text == text
