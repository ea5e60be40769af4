"""Describe what pnp offers and what it does as plain data, to compare with the release's.

The files in format_1/ were written by these functions, so the form of their results is fixed.
"""

import dataclasses
import inspect
import json
import re
import shlex
from pathlib import Path

import pypdfium2
import typer.main

import pnp
from tests import projects

FORMAT_1 = Path(__file__).parent / "format_1"


def read_stored(name):
    return json.loads((FORMAT_1 / name).read_bytes())


def list_losses(old, new, path=""):
    """Each value of `old` that `new` lacks or has changed. Only mappings may gain entries."""
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [f"{path}/{key} is gone" for key in old if key not in new]
        pairs = [(key, old[key], new[key]) for key in old if key in new]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        gone, pairs = [], zip(range(len(old)), old, new, strict=True)
    else:
        same = old == new and isinstance(old, bool) == isinstance(new, bool)
        return [] if same else [f"{path} was {old!r} and is {new!r}"]
    return gone + [loss for key, a, b in pairs for loss in list_losses(a, b, f"{path}/{key}")]


def _as_json(value):
    return json.loads(json.dumps(value, default=str))


def _as_set(names):
    """A mapping, so that `list_losses` lets it grow."""
    return dict.fromkeys(sorted(names), True)


def _without_blanks(**facts):
    """An absent fact promises nothing: a required argument may become optional, for example."""
    return {name: fact for name, fact in facts.items() if fact is not None}


def describe_commands():
    """Each command's flags by their spelling, and its arguments by their position."""
    program = typer.main.get_command(projects.app)
    return {name: _describe_command(c) for name, c in {"pnp": program, **program.commands}.items()}


def _describe_command(command):
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    named = {f"argument {number}": p for number, p in enumerate(arguments, 1)}
    for option in command.params:
        if option not in arguments:
            named |= dict.fromkeys([*option.opts, *option.secondary_opts], option)
    return {
        name: _without_blanks(
            optional=not p.required or None,
            values=0 if getattr(p, "is_flag", False) else abs(p.nargs),
            repeats=p.multiple or p.nargs < 0 or None,
            choices=_as_set(_choices(command, p)) or None,
            default=_as_json(p.default),
        )
        for name, p in named.items()
    }


def _choices(command, parameter):
    """The choices that `--help` shows, as in `--flip <long|short>`."""
    usage, _ = parameter.get_help_record(typer.Context(command)) or ("", "")
    return re.findall(r"[\w-]+(?=\|)|(?<=\|)[\w-]+", usage)


def describe_python_names():
    """The parameters of each public function and method, and the other names in `pnp.__all__`."""
    described = {}
    for name in pnp.__all__:
        value = getattr(pnp, name)
        described[name] = _describe_value(value)
        if not inspect.isclass(value):
            continue
        for member in dir(value):
            if not member.startswith("_") and not hasattr(Exception, member):
                described[f"{name}.{member}"] = _describe_value(getattr(value, member))
        if dataclasses.is_dataclass(value):
            described |= {f"{name}.{field.name}": {} for field in dataclasses.fields(value)}
    return described


def _describe_value(value):
    if not callable(value):
        return {}
    parameters = [p for p in inspect.signature(value).parameters.values() if p.name != "self"]
    return {
        "parameters": {
            p.name: _without_blanks(
                optional=p.default is not p.empty or p.kind.name.startswith("VAR") or None,
                position=position if "POSITIONAL" in p.kind.name else None,
                keyword="KEYWORD" in p.kind.name or None,
                repeats=p.kind is p.VAR_POSITIONAL or None,
                default=p.default if isinstance(p.default, str | int | float) else None,
            )
            for position, p in enumerate(parameters)
        }
    }


def describe_schema(path):
    """Every key of a JSON Schema by its path, such as `layers.text.align`, with its choices."""
    schema, keys = json.loads(path.read_bytes()), {}

    def walk(part, key, parents):
        if (name := part.get("$ref", "").rpartition("/")[2]) and name not in parents:
            walk(schema["$defs"][name], key, {*parents, name})
        for choice in part.get("enum", [part["const"]] if "const" in part else []):
            keys[key][str(choice)] = True
        for inner in *part.get("anyOf", ()), part.get("items"), part.get("additionalProperties"):
            if isinstance(inner, dict):
                walk(inner, key, parents)
        properties = part.get("properties", {})
        kind = properties.get("kind", {})
        if kind and key.count("layers") > 1:
            return  # a group's layers are those of a template
        for layer_kind in kind.get("enum", [kind.get("const")]):
            for name, inner in properties.items():
                inner_key = ".".join(filter(None, (key, layer_kind, name)))
                keys.setdefault(inner_key, {})
                if name != "kind":
                    walk(inner, inner_key, parents)

    walk(schema, "", set())
    return keys


def run_command(root, line):
    """Run a command, and describe its exit status, its JSON and the files under `root` it wrote."""
    before, arguments = set(root.rglob("*")), shlex.split(line)
    result = projects.pnp(*arguments)
    described = {"status": result.exit_code}
    if "--json" in arguments:
        data = described["json"] = dict(result.data)
        data["findings"] = _as_set(
            " ".join(str(f[key]) for key in ("severity", "code", "file", "sheet", "cell", "line"))
            for f in data["findings"]
            if f["message"]
        )
        if "files" in data:
            data["files"] = _describe_files(root, map(Path, data["files"]))
    else:
        described["files"] = _describe_files(
            root, filter(Path.is_file, {*root.rglob("*")} - before)
        )
    return described


def _describe_files(root, paths):
    """A Tabletop Simulator sheet is named after its pixels, which may differ between machines."""
    names = {path.resolve().relative_to(root.resolve()).as_posix(): path for path in paths}
    return {re.sub(r"-[0-9a-f]{8}\.", "-*.", n): _describe_file(names[n]) for n in sorted(names)}


def _describe_file(path):
    """A PDF's page sizes in points; of any other file, whether it exists."""
    if path.suffix != ".pdf":
        return path.is_file()
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return " ".join("{:.0f}x{:.0f}".format(*page.get_size()) for page in document)


def measure_printer_shift(folder, flags):
    """How far each "Ebb" on a sheet of backs is moved by `flags`, which start with `--printer`."""
    options = shlex.split(flags)

    def find_words(*more):
        path = folder / "backs.pdf"
        job = "sheets", "tides", "--only", 'type == "Creature"', "--layout", "duplex", "-o", path
        assert projects.pnp("-C", folder, *job, *more).exit_code == 0
        with pypdfium2.PdfDocument(path.read_bytes()) as document:
            text = document[1].get_textpage()
            search = text.search("Ebb", match_case=True)
            return [text.get_charbox(index)[:2] for index, _ in iter(search.get_next, None)]

    pairs = zip(find_words(*options[2:]), find_words(*options), strict=True)
    shifts = sorted((round(x), round(y), to_x - x, to_y - y) for (x, y), (to_x, to_y) in pairs)
    return [round(length, 2) for shift in shifts for length in shift[2:]]
