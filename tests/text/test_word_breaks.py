"""Scripts that put no spaces between words."""

from itertools import accumulate

import pypdfium2
import pytest

from pnp.text.breaks import find_word_breaks
from pnp.text.fit import fit_text
from pnp.text.library import FontLibrary
from pnp.text.model import Paragraph, Span, Style
from tests.projects import pnp, project

LIBRARY = FontLibrary()
THAI = ["เมื่อ", "เล่น", "การ์ด", "ใบ", "นี้", "ให้", "ทิ้ง", "การ์ด", "หนึ่ง", "ใบ", "จาก", "มือ", "ของ", "คุณ"]
needs_thai = pytest.mark.skipif(not LIBRARY.choose_font("ก", Style()), reason="no Thai font")


def narrow_lines(*parts):
    spans = (Span(part, Style(weight=700 if n % 2 else 400)) for n, part in enumerate(parts))
    return fit_text([Paragraph(tuple(spans))], 1, 1000, LIBRARY).text.split("\n")


@pytest.mark.parametrize("words", [THAI, ["ຂ້ອຍ", "ມັກ", "ປຶ້ມ"], ["ខ្ញុំ", "ទៅ", "ផ្សារ"]])
def test_thai_lao_and_khmer_break_between_words(words):
    expected = {1 + end for end in accumulate(map(len, words[:-1]))}
    assert find_word_breaks(f"🂡{''.join(words)}!") == expected


@needs_thai
def test_a_change_of_style_breaks_only_between_words():
    assert narrow_lines("เล่น", "การ์ด", "ใบนี้") == ["เล่น", "การ์ด", "ใบ", "นี้"]
    assert narrow_lines("เล่นกา", "ร์ด") == ["เล่น", "การ์ด"]


@needs_thai
def test_an_authors_own_marks_overrule_the_dictionary():
    assert narrow_lines("เล่นการ์ด\u200bใบนี้") == ["เล่นการ์ด", "ใบนี้"]
    assert narrow_lines("เล่น\u2060การ์ดใบ") == ["เล่นการ์ด", "ใบ"]


@needs_thai
@pytest.mark.parametrize(("command", "page"), [("sheets", 0), ("rulebook", 1)])
def test_thai_wraps_between_words_in_print(tmp_path, command, page):
    words, card = THAI * 4, 'layers: [{kind: text, box: trim, inset: 5, text: "{{ name }}"}]'
    book = {"templates/g/rulebook.md": "".join(words)}
    project(tmp_path, [["Name"], ["".join(words)]], card, files=book)
    result = pnp("-C", tmp_path, command, "g", "--json")
    assert [f for f in result.data["findings"] if f["severity"] != "note"] == []
    document = pypdfium2.PdfDocument((tmp_path / f"output/g/{command}.pdf").read_bytes())
    text = document[page].get_textpage().get_text_range().replace(" ", "")
    document.close()
    lines = [line for line in text.splitlines() if line >= "ก"]
    assert len(lines) > 1
    assert set(accumulate(map(len, lines))) <= set(accumulate(map(len, words)))
