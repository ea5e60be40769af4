"""Factory files, read back by pdfminer and separated by Ghostscript, neither of which made them."""

import io
import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pdfplumber
import pytest
from pdfminer.pdftypes import PDFStream, resolve1
from PIL import Image, ImageCms

from pnp import Project
from pnp.inks.soft_proof import as_printed
from tests.projects import ROOT, pnp, project, write
from tests.whole_box import face, write_whole_box

MM = 72 / 25.4
GS = shutil.which("gs") or shutil.which("gswin64c")
needs_ghostscript = pytest.mark.skipif(not GS, reason="Ghostscript isn't installed")
WOLF = [["Name", "Qty"], ["Wolf", 1]]
WORDS = 'kind: text, box: [10, 10, 45, 20], text: "HHH", size: 40, weight: 700'
FORBIDDEN = {"SMask", "Group", "BM", "ca", "CA", "TR", "Annots", "JavaScript", "OCProperties"}


def export(root, target, *flags):
    result = pnp("-C", root, "export", "g", "--to", target, "--json", *flags)
    return root / "output" / "g" / target, result.data["findings"]


def one_card(root, *layers, files=None):
    """Export a card of these layers for DriveThruCards. Its front is the second page."""
    card = "layers:\n" + "".join(f"  - {{{layer}}}\n" for layer in layers)
    files = {"templates/g/back.yaml": face("Back"), **(files or {})}
    folder, findings = export(project(root, WOLF, card, "back: back.yaml", files), "drivethru")
    return folder / "cards.pdf", [finding["code"] for finding in findings]


def ground(fill):
    return f'kind: rectangle, box: full, fill: "{fill}"'


def separate(pdf, page=2):
    """Give a page's process inks in %, with a pixel to each 0.2 mm, and its spot plates."""
    stem = pdf.parent.parent / f"{pdf.stem}-{page}"
    options = "-q", "-dBATCH", "-dNOPAUSE", "-sDEVICE=tiffsep", "-r127"
    pages = f"-dFirstPage={page}", f"-dLastPage={page}"
    subprocess.run([GS, *options, *pages, f"-sOutputFile={stem}.tif", pdf], check=True)
    plates = {}
    for path in stem.parent.glob(f"{stem.name}(*).tif"):
        with Image.open(path) as image:
            plates[re.search(r"\((.*)\)", path.name)[1]] = (255 - np.asarray(image, float)) / 2.55
    return np.dstack([plates.pop(ink) for ink in ("Cyan", "Magenta", "Yellow", "Black")]), plates


def at(inks, x, y):
    return pytest.approx(list(inks[round((y + 3.175) * 5), round((x + 3.175) * 5)]), abs=1.5)


def letters(inks):
    return np.median(inks[inks[..., 3] > 99], axis=0)


def texts(pdf):
    with pdfplumber.open(pdf) as opened:
        return [page.extract_text() for page in opened.pages]


def dictionaries(value):
    if isinstance(value, PDFStream):
        value = value.attrs
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from dictionaries(inner)


def check_structure(path, standard, bleed):
    data = path.read_bytes()
    assert data.startswith(b"%PDF-1.6" if standard == "PDF/X-4" else b"%PDF-1.4")
    with pdfplumber.open(path) as pdf:
        document = pdf.doc
        [xref], [info] = document.xrefs, document.info
        assert len(xref.trailer["ID"]) == 2 and "Encrypt" not in xref.trailer
        assert b"/ObjStm" not in data
        assert info["GTS_PDFXVersion"] == standard.encode() and info["Trapped"].name == "False"
        assert info["Title"] and info["CreationDate"] and info["ModDate"]
        [intent] = resolve1(document.catalog["OutputIntents"])
        assert intent["S"].name == "GTS_PDFX" and intent["OutputConditionIdentifier"]
        icc = resolve1(intent["DestOutputProfile"])
        profile = ImageCms.getOpenProfile(io.BytesIO(icc.get_data())).profile
        assert (icc["N"], profile.xcolor_space, profile.device_class) == (4, "CMYK", "prtr")
        if standard == "PDF/X-4":
            xmp = ElementTree.fromstring(resolve1(document.catalog["Metadata"]).get_data())
            said = {each.tag.partition("}")[2]: each.text for each in xmp.iter()}
            assert said["GTS_PDFXVersion"] == standard and said["Trapped"] == "False"
            assert all(said[key] for key in ("DocumentID", "VersionID", "RenditionClass"))
        else:
            assert info["GTS_PDFXConformance"] == standard.encode()
        contents = []
        for thing in map(document.getobj, xref.get_objids()):
            for entries in dictionaries(thing):
                assert not FORBIDDEN & entries.keys()
                kind = getattr(entries.get("Subtype"), "name", None)
                if kind == "Image":
                    assert entries["ColorSpace"].name == "DeviceCMYK"
                if "FontName" in entries:
                    assert resolve1(entries["FontFile2"]).get_data()
                contents += [thing] if kind == "Form" else []
        for page in (page.page_obj for page in pdf.pages):
            media, outer, trim = (page.attrs[f"{k}Box"] for k in ("Media", "Bleed", "Trim"))
            assert media == outer
            assert np.subtract(trim, outer) == pytest.approx([bleed] * 2 + [-bleed] * 2, abs=0.01)
            contents += map(resolve1, page.contents)
        assert not any(re.search(rb"\s(rg|RG|g|G)\s", each.get_data()) for each in contents)
        return [(page.width - 2 * bleed, page.height - 2 * bleed) for page in pdf.pages]


def test_drivethru_has_each_copy_back_then_front_and_is_the_same_each_time(tmp_path):
    rows, files = [["Name", "Qty"], ["Wolf", 2], ["Bear", 1]], {"templates/g/b.yaml": face("Back")}
    project(tmp_path, rows, face("{{ name }}"), "back: b.yaml", files)
    folder, findings = export(tmp_path, "drivethru")
    first = (pdf := folder / "cards.pdf").read_bytes()
    assert findings == []
    assert texts(pdf) == ["Back", "Wolf", "Back", "Wolf", "Back", "Bear"]
    assert check_structure(pdf, "PDF/X-1a:2003", 9) == [(180, 252)] * 6
    export(tmp_path, "drivethru")
    assert pdf.read_bytes() == first


def test_drivethru_warns_of_a_missing_back_and_an_unknown_size(tmp_path):
    _, findings = export(project(tmp_path, WOLF, face("A"), "size: mini"), "drivethru")
    assert {finding["code"] for finding in findings} == {"no-back", "unmatched-product"}


@needs_ghostscript
@pytest.mark.parametrize("color", ["black", "#221c18"])
def test_black_text_is_black_ink_over_its_ground(tmp_path, color):
    pdf, codes = one_card(tmp_path, ground("cmyk(10 20 60 0)"), f'{WORDS}, color: "{color}"')
    inks, _ = separate(pdf)
    assert codes == []
    assert at(inks, 30, 60) == [10, 20, 60, 0]
    assert letters(inks) == pytest.approx([10, 20, 60, 100], abs=1)


@needs_ghostscript
def test_black_text_knocks_out_where_it_would_pass_the_limit(tmp_path):
    pdf, codes = one_card(tmp_path, ground("cmyk(0 100 100 0)"), WORDS)
    assert codes == ["black-knocks-out"]
    assert list(letters(separate(pdf)[0])) == [0, 0, 0, 100]


@needs_ghostscript
def test_dark_coloured_text_does_without_a_fourth_ink(tmp_path):
    inks, _ = separate(one_card(tmp_path, f'{WORDS}, color: "#3a2a55"')[0])
    cyan, magenta, yellow, black = inks.max((0, 1))
    assert yellow == 0 and min(cyan, magenta, black) > 30


@needs_ghostscript
def test_white_text_knocks_out_of_a_black_within_the_limit(tmp_path):
    inks, _ = separate(one_card(tmp_path, ground("black"), f"{WORDS}, color: white")[0])
    assert inks.sum(2).min() == 0 and 200 < inks.sum(2).max() <= 240


@needs_ghostscript
def test_cmyk_art_and_colours_keep_their_inks(tmp_path):
    Image.new("CMYK", (400, 400), (153, 0, 51, 102)).save(art := io.BytesIO(), "TIFF")
    pdf, codes = one_card(
        tmp_path,
        "kind: image, box: [5, 40, 20, 20], src: art.tif",
        'kind: rectangle, box: [5, 50, 20, 10], fill: "#ffffff80"',
        'kind: frame, box: [30, 40, 20, 20], fill: "cmyk(60, 40, 40, 100)"',
        'kind: rectangle, box: [30, 65, 20, 10], fill: "cmyk(40 40 60 100)"',
        f'{WORDS}, color: "cmyk(0 30 0 100)"',
        files={"art/art.tif": art.getvalue()},
    )
    inks, _ = separate(pdf)
    assert codes == []
    assert at(inks, 15, 45) == [60, 0, 20, 40] and at(inks, 15, 55) == [30, 0, 10, 20]
    assert at(inks, 40, 50) == [60, 40, 40, 100] and at(inks, 40, 70) == [40, 40, 60, 100]
    assert letters(inks[:170]) == pytest.approx([0, 30, 0, 100], abs=1)


@needs_ghostscript
def test_too_much_ink_is_lessened_with_a_warning(tmp_path):
    pdf, codes = one_card(tmp_path, ground("cmyk(100 100 100 100)"))
    assert codes == ["inks-changed"]
    assert 235 < separate(pdf)[0].sum(2).max() <= 240


@needs_ghostscript
def test_covered_text_stays_covered(tmp_path):
    cover = "kind: rectangle, box: [0, 0, 63, 40], fill: white"
    pdf, codes = one_card(tmp_path, WORDS, cover, 'kind: text, box: [9, 60, 40, 9], text: "Top"')
    assert codes == ["flattened-text"]
    assert texts(pdf)[1] == "Top" and separate(pdf)[0][:200].max() == 0


@pytest.mark.parametrize("color", ["cmyk(1 2 3)", "cmyk(0 0 0 101)", "cmyk(0 0.5 1 0)"])
def test_a_bad_cmyk_colour_is_an_error(tmp_path, color):
    pdf, codes = one_card(tmp_path, ground(color))
    assert codes == ["bad-color"] and not pdf.exists()


def test_art_that_stops_at_the_cut_is_a_warning(tmp_path):
    assert one_card(tmp_path, "kind: rectangle, box: trim, fill: red")[1] == ["short-bleed"]


@needs_ghostscript
def test_the_rulebooks_cover_fills_a_wide_bleed(tmp_path):
    files = {"templates/g/rulebook.md": "# Rules\n\nPlay.\n"}
    project(tmp_path, WOLF, face("A"), "rulebook: {colors: {paper: gold}}", files)
    folder, findings = export(tmp_path, "press", "--bleed", "6", "--dpi", "150")
    assert "short-bleed" not in [finding["code"] for finding in findings]
    assert separate(folder / "rulebook.pdf", 1)[0][2, 2:-2].sum(1).min() > 20


@pytest.fixture(scope="module")
def whole_game(tmp_path_factory):
    root = write_whole_box(tmp_path_factory.mktemp("factory"))
    folder, findings = export(root, "press", "--dpi", "150")
    assert [finding for finding in findings if finding["severity"] != "note"] == []
    return folder


def test_press_files_are_pdfx_4_and_all_in_the_specification(whole_game):
    listed = json.loads((whole_game / "manifest.json").read_text("utf-8"))["contents"]
    specification = " ".join(texts(whole_game / "specification.pdf"))
    assert {re.split("[-.]", entry["file"])[0] for entry in listed} == {
        *("cards", "punchboard", "board", "dice", "rulebook", "box", "specification")
    }
    for entry in listed:
        sizes = check_structure(whole_game / entry["file"], "PDF/X-4", 3 * MM)
        assert len(sizes) == entry["pages"]
        assert np.divide(sizes[0], MM) == pytest.approx(entry["size"], abs=0.01)
        assert entry["file"] in f"{specification} specification.pdf"
    assert texts(whole_game / "cards-events.pdf") == ["Storm of Events"] * 2 + ["Back"]
    assert len(texts(whole_game / "rulebook.pdf")) == 4
    punched = re.findall(r"(\d+) punchboards? of .*? with (\d+) piece", specification)
    assert sum(int(boards) * int(pieces) for boards, pieces in punched) == 10 + 30 + 2 + 2


@needs_ghostscript
def test_die_lines_are_spot_plates_that_leave_the_art_whole(whole_game):
    inks, spots = separate(whole_game / "box-tray.pdf", 1)
    assert spots.keys() == {"Cut", "Crease"}
    assert all(inks[plate > 50].sum(1).min() > 5 for plate in spots.values())


@needs_ghostscript
def test_a_punchboards_back_lies_behind_its_front(tmp_path):
    half = "layers: [{kind: rectangle, box: [0, 0, 70, 10], fill: red}]"
    pieces = "components: [{name: T, size: [70, 40], count: 9, front: t.yaml, back: t.yaml}]"
    project(tmp_path, WOLF, face("A"), pieces, {"templates/g/t.yaml": half})
    folder, _ = export(tmp_path, "press", "--component", "T", "--dpi", "150")
    (front, cuts), (back, back_cuts) = (separate(folder / "punchboard-1.pdf", n) for n in (1, 2))
    red, behind = front[..., 1] > 50, back[:, ::-1, 1] > 50
    assert red.sum() / 25 == pytest.approx(9 * 700, rel=0.05)
    assert (red & behind).sum() > 0.9 * red.sum()
    assert cuts["Cut"].sum() == pytest.approx(back_cuts["Cut"].sum(), rel=0.2)


def test_press_files_pass_the_pdf_proof(whole_game, tmp_path):
    for pdf in whole_game.glob("*.pdf"):
        flags = "--for", "press", "-o", tmp_path / "proof.pdf", "--json"
        findings = pnp("proof", pdf, *flags).data["findings"]
        faults = {finding["code"] for finding in findings if finding["severity"] != "note"}
        assert faults <= {"low-resolution", "blank-page"}, pdf.name  # 150 dpi; a padded book


def test_x1a_with_the_factorys_profile_and_differing_backs_from_python(tmp_path):
    rows, files = [["Name"], ["Wolf"], ["Bear"]], {"templates/g/b.yaml": face("Not {{ name }}")}
    project(tmp_path, rows, face("{{ name }}"), "back: b.yaml", files)
    icc = shutil.copy(ROOT / "pnp/assets/swop.icc", tmp_path / "theirs.icc")
    report = Project(tmp_path).export("g", to="press", profile=icc, x1a=True, bleed=5)
    pdfs = {path.name: path for path in report.files if path.suffix == ".pdf"}
    assert pdfs.keys() == {"cards-fronts.pdf", "cards-backs.pdf", "box.pdf", "specification.pdf"}
    for path in pdfs.values():
        check_structure(path, "PDF/X-1a:2003", 5 * MM)
    assert texts(pdfs["cards-backs.pdf"]) == ["Not Wolf", "Not Bear"]
    assert re.search(r"(?s)tuck box.*SWOP", texts(pdfs["specification.pdf"])[0])


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (None, "can't be read"),
        (ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), "isn't the profile"),
        ((ROOT / "pnp/assets/swop.icc").read_bytes()[:500], "is damaged"),
    ],
    ids=["missing", "rgb", "cut short"],
)
def test_a_bad_profile_is_refused(tmp_path, data, said):
    write(project(tmp_path, WOLF, face("A")), {"p.icc": data} if data else {})
    folder, [finding] = export(tmp_path, "press", "--profile", tmp_path / "p.icc")
    assert f"p.icc {said}" in finding["message"] and not folder.exists()


@pytest.mark.parametrize("profile", ["swop", "fogra39"])
def test_a_soft_proof_dulls_only_what_a_press_cannot_print(profile):
    colors = np.array([[(0, 255, 0), (150, 120, 100), (255, 255, 255)]], np.uint8)
    change = abs(np.asarray(as_printed(Image.fromarray(colors), profile), int) - colors)[0].max(1)
    assert change[0] > 50 and change[1] < 6 and change[2] == 0
