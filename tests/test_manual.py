"""The manual is whole, and its examples work."""

import json
import re
import shlex
from textwrap import indent

import pytest
import typer.main

from pnp.cli.app import app
from pnp.files.lookup import Files
from pnp.findings import Place
from pnp.layout.template import load_template
from pnp.project.ruleset import Ruleset
from pnp.scaffold.json_schemas import json_schemas
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml
from tests.projects import ROOT, pnp, project, write

PAGES = {
    path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
MANUAL = "\n".join(PAGES.values())
PROGRAM = typer.main.get_command(app)


def blocks(language, text=MANUAL):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def page(name):
    return PAGES[ROOT / "docs" / name]


def flags(command):
    return {flag for option in command.params for flag in option.opts if flag.startswith("-")}


def test_every_command_and_flag_is_in_it():
    wanted = {f"pnp {name}" for name in PROGRAM.commands} | flags(PROGRAM)
    wanted = wanted.union(*map(flags, PROGRAM.commands.values()))
    assert [word for word in sorted(wanted) if not re.search(rf"{word}(?![\w-])", MANUAL)] == []


def test_every_command_in_it_exists_with_its_flags():
    lines = re.findall(
        r"(?:^|`)pnp (?:-C \S+ |--allow \S+ )?([a-z]+)([^`\n#]*)",
        "\n".join([*re.findall(r"`pnp [^`]+`", MANUAL), *blocks(r"\w*")]),
        re.MULTILINE,
    )
    assert len(lines) > 50
    for name, rest in lines:
        assert set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", rest)) <= flags(
            PROGRAM.commands[name]
        ), (name, rest)


def test_every_key_is_in_it():
    keys = set()
    for schema in map(json.loads, json_schemas().values()):
        keys.update(*(part.get("properties", ()) for part in [schema, *schema["$defs"].values()]))
    code = " ".join(re.findall(r"`[^`\n]+`", MANUAL) + blocks("yaml"))
    assert sorted(keys - set(re.findall(r"\w+", code))) == []


def test_links_lead_somewhere_and_every_page_and_picture_is_reached():
    reached = {ROOT / "README.md"}
    for path, text in PAGES.items():
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.DOTALL)
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), (path.name, file)
            reached.add(target)
            headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.MULTILINE)
            anchors = {
                re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings
            }
            assert not anchor or anchor in anchors, (path.name, anchor)
    assert {*PAGES, *ROOT.glob("docs/pictures/*")} <= reached


@pytest.mark.parametrize("example", blocks("yaml"), ids=lambda text: text.split(":")[0])
def test_every_yaml_example_is_accepted(tmp_path, example):
    if example.startswith(("when:", "text:")):
        example = "- " + indent(f"{example}kind: text\nbox: trim\n", "  ").lstrip()
    data = read_yaml(f"{'layers:' * example.startswith('- ')}\n{example}".encode(), "example")
    if "layers" in data:
        base = "layers: [{name: title, kind: text, box: trim, text: a}]"
        files = write(tmp_path, {"card.yaml": base, "x.yaml": json.dumps(data)})
        assert load_template("x.yaml", Files(files), [""], Place()).layers
    else:
        assert validate(Ruleset, data.merge_over({"cards": "cards.xlsx"})).model_fields_set >= set(
            data
        )


@pytest.mark.parametrize(
    "example",
    blocks("yaml", page("templates.md")) + blocks("yaml", page("layouts.md")),
    ids=lambda text: text[:7],
)
def test_template_examples_print(tmp_path, example):
    rows = [["Name", "Cost", "Text", "Flavour"], ["Wolf", "1{fire}", "Bites.", "Grr."]]
    base = 'layers: [{name: title, kind: text, box: trim, text: "{{ name }}"}]'
    rules = "cards: cards.xlsx\nfront: x.yaml\nfields: {name: , cost: cost, text: , flavour: }"
    project(
        tmp_path,
        rows,
        base,
        files={
            "templates/g/x.yaml": example,
            "templates/g/ruleset.yaml": rules,
            "art/drawn-frame.svg": (ROOT / "docs/pictures/drawn-frame.svg").read_bytes(),
        },
    )
    assert pnp("-C", tmp_path, "sheets", "g", "--json").data["findings"] == []


def test_the_terminal_guide(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(blocks("console", page("terminal.md"))).splitlines():
        program, *arguments = shlex.split(line)
        if program == "cd":
            monkeypatch.chdir(*arguments)
        else:
            assert pnp(*arguments).exit_code == 0, line
    for name in "first-print.pdf", "output/my-game/cards-duplex.pdf":
        assert (tmp_path / "my-game" / name).exists()


def test_the_python_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [example] = blocks("python")
    exec(example, {})
    assert (tmp_path / "units.pdf").exists()
