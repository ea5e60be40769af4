import ast
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter

from pnp.export.targets import TARGETS
from pnp.finding_codes import SEVERITIES
from tests.projects import GAMES, ROOT

# Each may import only from itself and those before it.
ORDER = """
    version finding_codes findings finding_groups units geometry outline_offset colors progress
    slugs values workers settings languages
    expressions files links assets spreadsheets cards decks text svg faces pieces layout paint
    inks press books proof translations project export sources reprints scaffold editing
    jobs api preview cli
""".split()  # noqa: SIM905 - a list would take a line for each
SOURCES = sorted((ROOT / "pnp").rglob("*.py"))
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text(encoding="utf-8")
    )
    for path in SOURCES
}


def imports(module):
    """The modules of pnp that one imports, late and for typing too."""
    found = set()
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in MODULES else node.module for name in names}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return found & MODULES.keys()


def test_a_module_imports_only_from_the_packages_before_its_own():
    def rank(module):
        return ORDER.index(module.split(".")[1])

    inner = MODULES.keys() - {"pnp", "pnp.__main__"}
    assert [(a, b) for a in inner for b in imports(a) if rank(b) > rank(a)] == []


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: imports(module) for module in MODULES}
    assert "pnp.project.face_builder" in graph["pnp.project.game"]
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_no_class_name_is_defined_twice():
    nodes = (node for tree in MODULES.values() for node in ast.walk(tree))
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_module_says_what_it_is():
    assert [name for name, tree in MODULES.items() if not ast.get_docstring(tree)] == []


def test_every_finding_code_is_in_the_registry():
    makers = {"make_finding", "job_error", "InputError", "CheckResult"}
    calls = (n for tree in MODULES.values() for n in ast.walk(tree) if isinstance(n, ast.Call))
    codes = [call.args[0] for call in calls if getattr(call.func, "id", "") in makers and call.args]
    literal = {code.value for code in codes if isinstance(code, ast.Constant)}
    assert len(literal) > 100
    assert literal - SEVERITIES.keys() == set()


def test_each_export_target_is_one_module():
    modules = {
        name.rpartition(".")[2] for name in MODULES if name.startswith("pnp.export.targets.")
    }
    assert modules == TARGETS.keys()


def test_no_game_is_named_in_the_source():
    names = "|".join(game.replace("-", ".{1,12}") for game in GAMES)
    assert len(GAMES) >= 6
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
