import io
import random
import re

import pdfplumber
import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.faces import Image
from pnp.findings import PnpError
from pnp.text.model import TextBlock


def filler(count, name="w"):
    return " ".join(f"{name}{n}x" for n in range(count))


def chapters(count):
    return "\n\n".join(f"# Part{n}z\n\n{filler(40 + n * 37 % 200)}" for n in range(count))


def lines_of(face):
    return [(item.box, item.content.text) for item in face.items if is_text(item)]


def is_text(item):
    return isinstance(item.content, TextBlock)


def test_a_lone_top_heading_is_the_title(printed):
    book = printed("# Siege\n\n*For two*\n\n## Aim\n\nWin.\n\n### More\n\nText.")
    assert book.pages[0].split() == ["Siege", "For", "two"]
    assert [(m.title, m.level) for m in book.book.document.bookmarks] == [("Aim", 0), ("More", 1)]


def test_a_title_in_a_div(printed):
    assert printed('<div class="title">\nSiege\n</div>\n\n# Aim\n\nWin.').pages[0] == "Siege"


@pytest.mark.parametrize("columns", [1, 2])
def test_contents_bookmarks_and_folios_agree_with_the_pages(printed, columns):
    book = printed(chapters(16), columns=columns)
    pages = book.pages
    listed = {name: int(n) for name, n in re.findall(r"(Part\d+z) (\d+)", pages[1])}
    with pdfplumber.open(io.BytesIO(book.data)) as pdf:
        real = {
            word["text"]: page.page_number
            for page in pdf.pages
            for word in page.extract_words()
            if word["text"].startswith("Part") and word["height"] > 14
        }
    reader = pypdf.PdfReader(io.BytesIO(book.data))
    marked = {m.title: reader.get_destination_page_number(m) + 1 for m in reader.outline}
    assert len(listed) == 16
    assert listed == real == marked
    assert [page.splitlines()[-1] for page in pages[1:]] == [
        str(n) for n in range(2, len(pages) + 1)
    ]


def test_links_lead_to_headings_and_print_their_pages(printed):
    book = printed(
        f"See [the end](#the-end) on page [](#The%20End), or [us](https://example.com).\n\n"
        f"{filler(900)}\n\n## The End!\n\nDone."
    )
    page = next(n for n, text in enumerate(book.pages, 1) if "Done." in text)
    assert page > 3
    assert f"See the end on page {page}, or us." in book.text
    links = [link.to for link in book.book.document.pages[1].links]
    assert {getattr(to, "page", to) for to in links} == {page - 1, "https://example.com"}
    assert book.finding_lines == []


def test_margins_are_mirrored(printed):
    book = printed(filler(900), margins={"inside": "72pt", "outside": "36pt"}).book
    assert [round(lines_of(face)[0][0].x) for face in book.faces[1:3]] == [36, 72]


def test_faults_have_their_line_and_spot(printed):
    book = printed("one\ntwo [far](#nowhere)\n\n![Map](gone.png)\n\n\U0010fffd\n\n[doc](b.md)")
    assert book.finding_lines == [
        ("broken-link", 2),
        ("missing-picture", 4),
        ("missing-glyph", 6),
        ("broken-link", 8),
    ]
    assert "gone.png Map" in book.text
    with pdfplumber.open(io.BytesIO(book.data)) as pdf:
        word = next(w for w in pdf.pages[1].extract_words(x_tolerance=1) if w["text"] == "far")
    box = book.book.faces[1].flaws[0].box
    assert (box.x, box.right) == pytest.approx((word["x0"], word["x1"]), abs=0.5)


def test_pictures_stand_side_by_side_over_their_captions(printed):
    book = printed("![Left](<the map.png>) ![Right](the%20map.png)")
    left, right = [i.box for i in book.book.faces[1].items if isinstance(i.content, Image)]
    assert left.right < right.x
    assert left.y == right.y
    assert left.width / left.height == pytest.approx(1.5)
    assert "Left Right" in book.pages[1]


def test_a_picture_outside_the_folder_is_not_read(printed):
    assert printed("![](../../x.png)\n\n![](https://example.com/x.png)").finding_lines == [
        ("outside-project", 1),
        ("outside-project", 3),
    ]


def test_a_long_table_repeats_its_header(printed):
    rows = "".join(f"| r{n}x | {n} |\n" for n in range(70))
    pages = printed(f"| Name | Cost |\n|---|--:|\n{rows}").pages[1:]
    assert len(pages) >= 3
    assert all(page.splitlines()[1] == "Name Cost" for page in pages)
    assert re.findall(r"r(\d+)x \1", " ".join(pages)) == [str(n) for n in range(70)]


def test_a_row_taller_than_a_page_goes_on(printed):
    book = printed(f"| A | B |\n|---|---|\n| one | {filler(700)} |")
    assert re.findall(r"w\d+x", book.text) == filler(700).split()
    assert "w699x" not in book.pages[1]


@pytest.mark.parametrize("columns", [1, 2])
def test_what_is_too_wide_wraps_and_is_reported(printed, columns):
    cells = [f"c{n}wwwwwwx" for n in range(20)]
    book = printed(
        f"{'Q7' * 90}\n\n```\n{filler(40)}\n```\n\n"
        f"|{'|'.join(cells)}|\n{'|-' * 20}|\n{'|1' * 20}|\n",
        columns=columns,
    )
    assert book.finding_lines == [("too-wide", 1), ("too-wide", 4), ("too-wide", 7)]
    assert set(cells + filler(40).split()) <= set(book.text.split())
    assert book.text.count("Q") == 90
    with pdfplumber.open(io.BytesIO(book.data)) as pdf:
        for page in pdf.pages:
            assert all(c["x0"] > 25 and c["x1"] < page.width - 25 for c in page.chars)


def test_a_right_to_left_book_is_mirrored(printed):
    book = printed("1. שלום עולם\n2. שלום").book
    (number, _), (words, _) = lines_of(book.faces[1])[:2]
    assert book.rtl
    assert number.x > words.right


def test_mistakes_that_stop_a_book(printed):
    with pytest.raises(PnpError, match="no font 'Nonesuch'"):
        printed("text", font="Nonesuch")
    with pytest.raises(PnpError, match="too small"):
        printed("text", margins=70)
    with pytest.raises(PnpError, match="nothing to print"):
        printed("<!-- later -->")


def random_book(seed):
    """Each word says which block it is of: `h` a heading's, `p` a paragraph's."""
    rng, parts = random.Random(seed), []
    for n in range(40):
        text = " ".join(f"p{n}x{i}" for i in range(rng.choice((3, 12, 20, 30, 45, 90))))
        for level in sorted(rng.sample((1, 2, 3), rng.choice((0, 0, 1, 1, 2)))):
            parts.append(f"{'#' * level} h{n}x{level}\n{{:.no_toc}}")
        parts.append(rng.choice(("", "", "- ", "> ", "| t |\n|-|\n| ")) + text)
    return "p99x0\n\n" + "\n\n".join(parts)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from([1, 2]), st.integers(120, 230))
def test_no_stranded_heading_widow_or_orphan(printed, seed, columns, height):
    source = random_book(seed)
    book = printed(source, columns=columns, size=[148, height], margins=15).book
    homes, found = {}, []
    for number, face in enumerate(book.faces):
        lines = [(box, t) for box, t in lines_of(face) if re.match(r"[hp]\d+x", t)]
        lines = [(box, text) for box, text in lines if box.y > 42]  # below the running head
        for at, (box, text) in enumerate(lines):
            assert box.bottom < face.size.height - 42
            others = (other for other, _ in lines[at + 1 :])
            assert not any(box.grow(-0.01).overlap(other) for other in others)
            homes.setdefault(text.split("x")[0], []).append((number, box.x > 200))
            found += text.split()
    assert found == re.findall(r"[hp]\d+x\d+", source)
    for name, spots in homes.items():
        if name[0] == "h":
            assert spots[-1] == homes[f"p{name[1:]}"][0]
        elif len(spots) > 1:
            assert spots[0] == spots[1]
            assert spots[-1] == spots[-2]
