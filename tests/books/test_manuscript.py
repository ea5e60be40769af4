import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.books.markdown import blocks as b
from pnp.books.markdown.manuscript import read_manuscript
from pnp.faces import Image
from pnp.findings import PnpError


def blocks(text, game=False):
    return read_manuscript(text.encode(), "rules.md", game).blocks


def words(text, game=False):
    found = []
    for block in b.walk(blocks(text, game)):
        if isinstance(block, b.Prose | b.Heading):
            found.append(b.plain_text(block.inlines))
        elif isinstance(block, b.TableBlock):
            found += [b.plain_text(cell) for row in block.rows for cell in row]
        elif isinstance(block, b.CodeBlock):
            found.append(block.text)
    return " ".join(filter(None, found))


@pytest.mark.parametrize(
    "text",
    [
        "A < B & C",
        "Deal <X> damage to <card name>, <A> or <B>.",
        "<X>",
        "ATK<DEF wins, Q&A",
        "{{ life }} {gem} [[glossary]]",
        "[[pagebreak]]",
        "[Heavy]: Slow.",
        "<!-- never closed",
    ],
)
def test_what_only_looks_like_markup_prints_as_typed(text):
    assert words(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("one<br>two <span class='x'>three</span> <blink>four</blink>", "one two three four"),
        ("one\n\n<!-- a\n\nb -->\n\ntwo <!-- c --> three", "one two three"),
        ("<style>\np {color: red}\n\n</style>\n\none", "one"),
        ("one\n{:.lead}\n\n**two**{: .big}\n\n{::comment}\nno\n{:/comment}", "one two"),
        ("<div>\n    <p>one <b>two</b></p>\n    <p>three</p>\n</div>", "one two three"),
        ("<details><summary>one</summary>\n\ntwo\n\n</details>", "one two"),
        ("<ul><li>one<li>two</ul></div></div>three", "one two three"),
        ("<table>one<tr><td>two<td>three<tr><td>four</table>", "one two three four"),
        ("| one |\n|---|\n| two | three |", "one two three"),
        ("<pre>one\n\n  &lt;two&gt;</pre>", "one\n\n  <two>"),
        ("---\ntitle: T\n---\none", "one"),
        ("日本\n語", "日本語"),
    ],
)
def test_tags_go_and_words_stay(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    "mark",
    [
        '<div style="page-break-after: always"></div>',
        '<div class="page-break" />',
        "\\newpage",
        "{:.page-break}",
        "[[pagebreak]]",
    ],
)
def test_page_breaks(printed, game, mark):
    pages = printed(f"alpha\n\n{mark}\n\nomega", game).pages
    assert ["alpha" in pages[1], "omega" in pages[1], "omega" in pages[2]] == [True, False, True]


@pytest.mark.parametrize("mark", ["* TOC\n{:toc}", "{:toc}", "[TOC]", "1. Here\n{:toc}"])
def test_contents_marks(mark):
    assert [type(block) for block in blocks(f"one\n\n{mark}\n\n# two")] == [
        b.Prose,
        b.ContentsBlock,
        b.Heading,
    ]


def test_callout_kinds():
    leads = ["**Example.** a", "**Ruling:** a", "**House rule.** a", "[!TIP]\n> a", "a"]
    found = blocks("\n\n".join(f"> {lead}" for lead in leads))
    assert [block.kind for block in found] == ["example", "ruling", "house-rule", "note", "quote"]


def test_pictures_alone_on_a_line_are_a_figure():
    before, figure, after = blocks(
        'Pay ![](a.png) now\n![A](b.png) <img src=c.png width="50%">\nend'
    )
    assert [inline.kind for inline in before.inlines] == ["text", "picture", "text"]
    assert [(image.name, image.line, image.share) for image in figure.images] == [
        ("b.png", 2, None),
        ("c.png", 2, 0.5),
    ]
    assert b.plain_text(after.inlines) == "end"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows(encoding):
    found = read_manuscript("# Règles\r\n\r\nété\r\n".encode(encoding), "rules.md", False).blocks
    assert [(b.plain_text(x.inlines), x.line) for x in found] == [("Règles", 1), ("été", 3)]


def test_an_old_encoding_is_refused_at_its_line():
    with pytest.raises(PnpError, match=r"rules\.md, line 2: .*UTF-8"):
        read_manuscript("one\nété".encode("cp1252"), "rules.md", False)


def test_nesting_too_deep_to_read_is_an_error(printed):
    assert printed("> " * 200 + "lost").finding_lines == [("too-deep", 1)]


SCRAPS = ["\n", "\n\n", "# ", "- ", "1. ", "> ", "    ", "**", "*", "`", "|", "|---|---|\n", "<br>"]
SCRAPS += ["<div>", "</div>", "<table>", "<tr>", "<td>", "<ul>", "<li>", "<p>", "<h2>", "</b>"]
SCRAPS += ["{:.x}", "<pre>", "<dt>", "<center>", "---\n", "```\n", None, None, None, None, None]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(SCRAPS), max_size=30))
def test_no_mix_of_markup_loses_a_word(scraps):
    text = "".join(scrap or f" w{at}x " for at, scrap in enumerate(scraps))
    assert sorted(re.findall(r"w\d+x", words(text))) == sorted(re.findall(r"w\d+x", text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [("2*3*4", "2*3*4"), ("::: tip\none\n:::\n\ntwo", "one two"), ("<strong>one", "one")],
)
def test_other_dialects(text, expected):
    assert words(text) == expected


def test_a_heading_needs_no_space():
    found = blocks("##Setup\n\n#1 rule\n\n#tag")
    assert [type(block) for block in found] == [b.Heading, b.Prose, b.Prose]


def test_cells_keep_their_columns_under_one_that_spans_rows():
    (table,) = blocks("<table><tr><td rowspan=2>a<td>b<tr><td>c<tr><td>d<td>e</table>")
    assert [[b.plain_text(cell) for cell in row] for row in table.rows] == [
        ["a", "b"],
        ["", "c"],
        ["d", "e"],
    ]


def test_lettered_steps_keep_their_letters_and_lines(printed):
    page = printed('a. one\nb. two\n\n<ol type="A"><li>three<li>four</ol>').pages[1]
    assert "a. one\nb. two\nA. three\nB. four" in page


PIXEL = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"


@pytest.mark.parametrize(
    "text",
    [
        "![](the map.png)",
        "![](the%20map.png =90x)",
        "![[the map.png|90]]",
        '<img src="/art/the map.png">',
        f"![][image1]\n\n[image1]: <data:image/gif;base64,{PIXEL}>",
    ],
)
def test_pictures_as_editors_write_them(printed, text):
    book = printed(text)
    assert sum(isinstance(item.content, Image) for item in book.book.faces[1].items) == 1
    assert book.finding_lines == []


def test_a_broken_embedded_picture_is_a_finding(printed):
    assert printed("![](data:image/png;base64,A)").finding_lines == [("missing-picture", 1)]


@pytest.mark.parametrize("address", ["javascript:alert(1)", "file:///rules.txt", "run.exe"])
def test_links_lead_only_to_headings_and_the_web(printed, address):
    book = printed(f'[one]({address})\n\n<a href="{address}">two</a>')
    assert book.book.document.pages[1].links == ()
    assert book.finding_lines == [("broken-link", 1), ("broken-link", 3)]
    assert "one two" in book.text


def test_links_that_name_their_own_file_or_lack_a_scheme(printed):
    book = printed("[one](rules.md#end) [two](www.example.com)\n\n## End")
    assert len(book.book.document.pages[1].links) == 2
    assert book.finding_lines == []


@pytest.mark.parametrize(("given", "language"), [("pl", "pl"), ("Język/..", "en")])
def test_a_language_in_the_front_matter(printed, given, language):
    assert printed(f"---\nlang: {given}\n---\nWords.").book.document.language == language


def test_a_title_and_subtitle_in_divs_go_on_the_cover(printed):
    text = '---\ntitle: Web\n---\n<div class="title">Duel</div>\n<p class="subtitle">For two</p>'
    assert printed(f"{text}\n\nWords.").pages[0] == "Duel\nFor two"


def test_a_few_bytes_cannot_ask_for_endless_cells():
    with pytest.raises(PnpError, match=r"line 3: .*50,000 cells"):
        blocks("one\n\n<table><tr>" + "<td colspan=99>a" * 30 + "<tr><td>b" * 100)
