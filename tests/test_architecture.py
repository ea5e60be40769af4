import ast
import re
import subprocess
import sys

from tests.projects import GAMES, ROOT

LEAVES = "version findings units geometry colors progress workers settings expressions files assets slugs finding_codes outline_offset"
STAGES = "spreadsheets cards decks text faces layout paint press books proof export project sources reprints scaffold jobs api preview cli"
RANK = dict.fromkeys(LEAVES.split(), 0) | {name: i for i, name in enumerate(STAGES.split(), 1)}
SOURCES = sorted((ROOT / "pnp").rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_a_package_imports_only_from_those_before_it():
    upward = [
        (path.name, name)
        for path in SOURCES
        if (own := path.relative_to(ROOT / "pnp").parts[0].removesuffix(".py"))[0] != "_"
        for name in imports(path)
        if name.startswith("pnp.") and RANK[name.split(".")[1]] > RANK[own]
    ]
    assert upward == []


def test_no_game_is_named_in_the_source():
    names = "|".join(game.replace("-", ".{1,12}") for game in GAMES)
    assert len(GAMES) == 5
    assert [p.name for p in SOURCES if re.search(names, p.read_text("utf-8"), re.IGNORECASE)] == []


def loaded(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "pnp", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    return set(re.findall(r"\| +(\w+)", done.stderr.decode()))


def test_help_imports_nothing_heavy():
    modules = loaded("--help")
    assert "typer" in modules
    assert not modules & {"pandas", "numpy", "reportlab", "PIL", "openpyxl", "jinja2"}


def test_checking_decks_imports_no_pdf_library():
    modules = loaded("check", GAMES[0])
    assert "pandas" in modules
    assert not modules & {"reportlab", "pypdfium2", "svglib", "uharfbuzz"}
