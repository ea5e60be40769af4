import zipfile

from pytest import approx

from pnp.units import PAPERS
from tests import readback
from tests.projects import pnp


def kit(root):
    assert pnp("-C", root, "export", "g", "--to", "kit").exit_code == 0
    (path,) = root.glob("output/g/kit/*.zip")
    with zipfile.ZipFile(path) as zipped:
        return path.read_bytes(), {n.partition("/")[2]: zipped.read(n) for n in zipped.namelist()}


def test_the_kit_has_both_papers_and_the_same_bytes_each_time(game):
    root = game([["Imp", 10, "red", "blue"]], files={"templates/g/rulebook.md": "# Test\n\nDraw."})
    data, pdfs = kit(root)
    assert kit(root)[0] == data
    page = " ".join(readback.texts(pdfs.pop("how-to-print.pdf"))[0].split())
    for paper in "A4", "Letter":
        names = "cards", "cards-compact", "cards-duplex", "box", "rulebook", "booklet"
        assert {f"{paper}/{name}.pdf" for name in names} <= pdfs.keys()
        assert sorted(readback.sizes(pdfs[f"{paper}/cards.pdf"])[0]) == approx(
            PAPERS[paper.lower()], abs=0.01
        )
    assert all(name.partition("/")[2] in page for name in pdfs)
    assert "10 cards of 63.5 x 88.9 mm" in page
    assert "Card, both sides 2 sheets 2 sheets" in page
    assert "Fold the booklet" in page


def test_the_instructions_leave_out_what_the_kit_lacks(game):
    (page,) = readback.texts(kit(game([["Imp", 1, "red", "blue"]], ""))[1]["how-to-print.pdf"])
    assert "Make the box" in page
    assert not any(word in page for word in ("booklet", "backs", "duplex", "shaped"))
