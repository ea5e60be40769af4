"""Each fault is planted in PDFs from several programs, and found on its page."""

import re

import pikepdf
import pytest

from tests.pdf_producers import PRODUCERS, Line, Panel, Picture, Text, run

PROSE = [
    Text("Each player shuffles their deck and draws five cards.", y=30),
    Text("The first to score eleven points wins; see page 2.", y=40),
    Text("Organise the coloured tokens in the centre, as Zarvok did.", y=50),
]
CLEAN = [[*PROSE, Line(0.5), Picture(300), Panel()]] * 4
PLANTED = {
    1: ("low-resolution", Picture(60)),
    2: ("small-type", Text("This is much too small.", size=4)),
    3: ("hairline", Line(0.03)),
    4: ("outside-safe-zone", Text("Too near the edge.", x=1)),
    5: ("outside-safe-zone", Text("Too near the fold.", x=4.6)),
    6: ("misspelling", Text("You recieve two coins.")),
    7: ("blank-page", None),
    8: ("doubled-word", Text("Shuffle the the deck.")),
    9: ("broken-link", Text("For ties, see page 40.")),
    13: ("page-count", Panel(x=0, opacity=0.5)),
}


@pytest.fixture(scope="module", params=PRODUCERS, ids=lambda producer: producer.__name__)
def made(request, tmp_path_factory):
    """A clean PDF and a faulty one from one program."""
    folder = tmp_path_factory.mktemp("made")
    pages = [[*PROSE, PLANTED[n][1]] if n in PLANTED else PROSE for n in range(1, 14)]
    pages[6] = []
    return request.param(folder / "clean.pdf", CLEAN), request.param(folder / "bad.pdf", pages)


def where(findings):
    return sorted((finding["page"], finding["code"]) for finding in findings)


@pytest.mark.parametrize("purpose", ["home", "booklet"])
def test_a_clean_pdf_has_no_findings(made, proof, purpose):
    assert proof(made[0], "--for", purpose) == []


def test_each_planted_fault_is_found_on_its_page(made, proof):
    found = proof(made[1], "--for", "booklet")
    assert where(found) == [(page, code) for page, (code, _) in PLANTED.items()]
    messages = {finding["page"]: finding["message"] for finding in found}
    assert "60 ppi" in messages[1]
    assert "4.0 pt" in messages[2]
    assert "from the fold" in messages[5]
    assert "did you mean receive?" in messages[6]


def test_a_press_wants_bleed_cmyk_and_no_transparency(made, proof):
    pages = {finding["code"]: finding["pages"] for finding in proof(made[1], "--for", "press")}
    assert pages["short-bleed"] == pages["transparency"] == [13]
    assert {1, 13} <= set(pages["rgb-color"])


def test_a_pdf_converted_for_a_press_has_no_findings(made, proof, tmp_path):
    flags = "-q", "-sDEVICE=pdfwrite", "-sColorConversionStrategy=Gray"
    run("gs", *flags, "-o", tmp_path / "grey.pdf", made[0])
    assert proof("grey.pdf", "--for", "press") == []


def test_rgb_black_converted_to_cmyk_is_heavy_and_in_four_inks(made, proof, tmp_path):
    with pikepdf.open(made[0]) as pdf:
        for page in pdf.pages:  # some programs write black as a grey
            page.contents_coalesce()
            content = re.sub(rb"\b0 g\b", b"0 0 0 rg", page.Contents.read_bytes())
            page.Contents.write(b"0 0 0 rg " + content)
        pdf.save(tmp_path / "rgb.pdf")
    flags = "-q", "-sDEVICE=pdfwrite", "-sColorConversionStrategy=CMYK"
    run("gs", *flags, "-o", tmp_path / "cmyk.pdf", tmp_path / "rgb.pdf")
    pages = {
        finding["code"]: finding["pages"] for finding in proof("cmyk.pdf", "--for", "drivethru")
    }
    assert pages["ink-limit"] == pages["four-ink-text"] == [1, 2, 3, 4]
    assert "rgb-color" not in pages


def test_faults_that_a_later_edit_brings_are_found(made, proof, tmp_path):
    with pikepdf.open(made[0]) as pdf:
        for part in pdf.objects:
            if isinstance(part, pikepdf.Dictionary) and part.get("/Type") == "/FontDescriptor":
                for key in {"/FontFile", "/FontFile2", "/FontFile3"} & set(part.keys()):
                    del part[key]
        pdf.pages[2].MediaBox = [0, 0, 700, 900]
        link = {"/Subtype": pikepdf.Name.Link, "/Rect": [50, 50, 90, 70], "/Dest": "gone"}
        pdf.pages[1].Annots = [pdf.make_indirect(pikepdf.Dictionary(link))]
        pdf.save(tmp_path / "edited.pdf")
    found = set(where(proof("edited.pdf")))
    assert found == {(1, "unembedded-font"), (2, "broken-link"), (3, "uneven-pages")}
