"""The release's commands, flags, Python names, keys and finding codes are all still there."""

import re
from pathlib import Path

import pytest

import pnp
from tests.compatibility import observe
from tests.compatibility.observe import list_losses, read_stored

INTERFACE = read_stored("interface.json")


def newly_required(old, new):
    return [name for name, facts in new.items() if name not in old and "optional" not in facts]


def test_commands_keep_their_arguments_flags_choices_and_defaults():
    commands = observe.describe_commands()
    assert list_losses(INTERFACE["commands"], commands) == []
    for name, flags in INTERFACE["commands"].items():
        assert newly_required(flags, commands[name]) == [], name


def test_python_names_keep_their_parameters_and_fields():
    names = observe.describe_python_names()
    assert list_losses(INTERFACE["python"], names) == []
    for name, old in INTERFACE["python"].items():
        if old:
            assert newly_required(old["parameters"], names[name]["parameters"]) == [], name


@pytest.mark.parametrize("kind", ["ruleset", "template"])
def test_schemas_keep_their_keys_and_choices(tmp_path, kind):
    pnp.new_project(tmp_path / "new")
    keys = observe.describe_schema(tmp_path / "new" / "schemas" / f"{kind}.json")
    assert list_losses(INTERFACE[kind]["keys"], keys) == []


def test_every_finding_code_is_still_in_the_source():
    source = "".join(path.read_text("utf-8") for path in Path(pnp.__file__).parent.rglob("*.py"))
    words = set(re.findall(r"[a-z]+(?:-[a-z]+)+", source))
    assert sorted(INTERFACE["codes"].keys() - words) == []


@pytest.mark.parametrize(
    ("new", "losses"),
    [
        ({"a": {"b": [1, True], "more": 0}, "more": 0}, 0),
        ({}, 1),
        ({"a": {"b": [2, True]}}, 1),
        ({"a": {"b": [1, 1]}}, 1),
        ({"a": {"b": [1, True, 3]}}, 1),
        ({"a": None}, 1),
    ],
)
def test_the_comparison_allows_new_keys_and_nothing_else(new, losses):
    assert len(list_losses({"a": {"b": [1, True]}}, new)) == losses
