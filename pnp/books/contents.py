"""The table of contents."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pnp.assets.art import Stroke
from pnp.books.flow import FlowBox, KeepWith, TextArea, draw_rule, keep_with_previous
from pnp.books.inline_layout import InlineLayout
from pnp.books.markdown import blocks as b
from pnp.books.markdown.blocks import Heading
from pnp.geometry import Box
from pnp.languages.codes import base_language
from pnp.languages.messages import Messages
from pnp.text.model import TextBlock

# For a book in another language than its game, or in one that has no catalogue.
CONTENTS_TITLES = {
    "ar": "المحتويات", "cs": "Obsah", "da": "Indhold", "de": "Inhalt", "el": "Περιεχόμενα",
    "en": "Contents", "es": "Índice", "fi": "Sisällys", "fr": "Sommaire", "he": "תוכן העניינים",
    "hi": "विषय सूची", "hu": "Tartalom", "it": "Indice", "ja": "目次", "ko": "목차",
    "nb": "Innhold", "nl": "Inhoud", "no": "Innhold", "pl": "Spis treści", "pt": "Índice",
    "ru": "Содержание", "sv": "Innehåll", "tr": "İçindekiler", "uk": "Зміст", "zh": "目录",
}  # fmt: skip


_OTHER_TITLES = "table of contents|toc|index|inhaltsverzeichnis|table des matières|contenidos?"


def contents_title(language: str, messages: Messages) -> str:
    """Give the title for a book in this language, or none where pnp has no word for it."""
    if language == base_language(messages.language) and messages.has("Contents"):
        return messages.text("Contents")
    return CONTENTS_TITLES.get(language, "")


def adopt_contents_heading(blocks: Sequence[b.BookBlock]) -> list[b.BookBlock]:
    """Make a heading that stands over nothing but the contents their title, and not an entry."""
    done = list(blocks)
    shown = [at for at, block in enumerate(blocks) if not isinstance(block, b.AnchorBlock)]
    for above, at, below in zip(shown, shown[1:], [*shown[2:], None], strict=False):
        heading, contents, after = done[above], done[at], below and done[below]
        if isinstance(heading, Heading) and isinstance(contents, b.ContentsBlock):
            titles = "|".join((_OTHER_TITLES, *CONTENTS_TITLES.values()))
            is_title = re.fullmatch(titles, b.plain_text(heading.inlines).strip(":"), re.I)
            is_peer = isinstance(after, Heading) and after.level <= heading.level
            is_alone = is_peer or not after or isinstance(after, b.PageBreak)
            if is_title or (is_alone and not contents.title):
                done[above] = replace(heading, in_contents=False)
                done[at] = replace(contents, is_headed=True)
    return done


def lay_out_contents(
    headings: Sequence[Heading], area: TextArea, layout: InlineLayout
) -> list[FlowBox]:
    """List chapters and sections, each a link, with dots that lead to its page's number."""
    theme, em = layout.theme, layout.theme.em
    entries = [heading for heading in headings if heading.level <= 2]
    dots = Stroke(theme.muted, em / 13, (0, em / 3), "round")
    boxes: list[FlowBox] = []
    for heading in entries:
        chapter = heading.level == 1
        style = theme.body._replace(weight=700 if chapter else 400)
        inside = area.inset(0 if chapter else em * 1.2, em * 2.4)._replace(style=style)
        shown = (inline for inline in heading.inlines if inline.kind not in ("page", "note"))
        inlines = [inline._replace(link=None, finding=None) for inline in shown]
        lines = layout.lay_out_lines(inlines, inside)
        if not lines or not isinstance(text := lines[-1].items[0].content, TextBlock):
            continue
        last, (baseline, words) = lines[-1], text.lines[0]
        figures = style._replace(color=theme.accent, features=("lnum", "tnum"))
        spot = Box(area.x + area.width - 2 * em, 0, 2 * em, baseline)
        last.items.append(layout.draw_label(layout.page_number(heading), spot, figures, theme.end))
        end = spot.right - em * (0.5 + 0.5 * len(layout.page_number(heading)))
        length = end - inside.x - words.width - em / 2
        if length > em:
            leader = draw_rule(end, baseline - em / 26, -length, dots)
            last.items.append(leader._replace(box=Box(end - length, baseline, length, 0)))
        for line in lines:
            line.flaws.clear()  # the heading itself has them
            line.links.append((Box(area.x, 0, area.width, line.height), heading))
        lines[0].space = theme.gap * (0.6 if chapter else 0) if boxes else theme.gap * 1.4
        keep_with_previous(lines[1:], KeepWith.ALWAYS)
        boxes += lines
    return boxes
