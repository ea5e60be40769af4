import ast

from reportlab.pdfgen.canvas import Canvas

from tests.projects import ROOT

ADAPTER = ROOT / "pnp" / "paint" / "reportlab_adapter.py"


def reportlab_uses(source):
    """The ReportLab imports in the source, and its uses of a canvas's private attributes."""
    canvas = Canvas(None)
    canvas.showPage()
    private = {name for name in dir(canvas) if name.startswith("_") and not name.endswith("__")}
    uses = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            uses |= {alias.name for alias in node.names if alias.name.startswith("reportlab")}
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("reportlab"):
            uses.add(node.module)
        elif isinstance(node, ast.Attribute) and node.attr in private:
            # A class's own attribute may share the name, and a subclass would need an import.
            if ast.unparse(node.value) != "self":
                uses.add(node.attr)
        elif isinstance(node, ast.ClassDef) and "PdfCanvas" in map(ast.unparse, node.bases):
            uses.add(node.name)
    return uses


def test_only_the_adapter_touches_reportlab():
    sources = {path: path.read_text("utf-8") for path in (ROOT / "pnp").rglob("*.py")}
    assert [path for path, source in sources.items() if reportlab_uses(source)] == [ADAPTER]


def test_each_way_into_reportlab_is_noticed():
    source = "import reportlab\nclass Own(PdfCanvas): ...\nc._doc, self.c._code, c._formsinuse"
    assert reportlab_uses(source) == {"reportlab", "Own", "_doc", "_code", "_formsinuse"}
