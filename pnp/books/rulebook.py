"""Typeset a manuscript as a finished book."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import NamedTuple

from pnp.books import running_heads
from pnp.books.anchors import find_anchors
from pnp.books.block_layout import BlockLayout
from pnp.books.contents import adopt_contents_heading
from pnp.books.cover import CoverText, draw_cover
from pnp.books.expand import expand_manuscript
from pnp.books.flow import total_height, with_tops
from pnp.books.game_data import GameData
from pnp.books.inline_layout import InlineLayout
from pnp.books.markdown import blocks as b
from pnp.books.markdown.blocks import BookBlock, Inline, InlineText
from pnp.books.markdown.manuscript import Manuscript
from pnp.books.pagination import PageColumn, paginate, place_columns
from pnp.books.settings import BookSettings
from pnp.books.theme import check_fonts, detect_script, make_book_theme
from pnp.faces import Face, Item
from pnp.findings import Finding, Place, PnpError, job_error, unique_findings
from pnp.layout.state import LayoutResources
from pnp.paint.document import Bookmark, Destination, Document, Link, Page
from pnp.progress import track
from pnp.text.model import TextBlock
from pnp.units import MM, PAPERS, Size

_MIN_CONTENTS_ENTRIES = 4  # for a table of contents that nobody asked for
_MAX_PASSES = 8


class CoverParts(NamedTuple):
    """What the game gives a book's outside. `cards` are shown on the default cover."""

    title: str = ""
    imprint: str = ""
    cards: tuple[Face, ...] = ()
    cover: Face | None = None
    back_cover: Face | None = None
    page: Face | None = None


@dataclass(frozen=True, slots=True)
class Book:
    """A typeset book. The cover is page 1, so a page's number is its place in the PDF.

    `explained` are the glossary's keywords that the book prints, heads or sets in bold.
    """

    document: Document
    explained: frozenset[str]
    back_cover: bool
    rtl: bool
    bleed: float = 0

    @property
    def faces(self) -> tuple[Face, ...]:
        return tuple(page.face for page in self.document.pages)

    @property
    def printable(self) -> Document:
        """The document with any bleed round each page, and a TrimBox that says where to cut."""
        if not self.bleed:
            return self.document
        pages = tuple(_add_bleed(page, self.bleed) for page in self.document.pages)
        return replace(self.document, pages=pages)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return unique_findings(flaw.finding for face in self.faces for flaw in face.flaws)


def _add_bleed(page: Page, bleed: float) -> Page:
    trim = page.face.trim.move(bleed, bleed)
    whole, links = trim.grow(bleed), (Link(box.move(bleed, bleed), to) for box, to in page.links)
    return Page(Face(Size(*whole[2:]), (Item(page.face, trim),)), trim, whole, tuple(links))


def page_size(settings: BookSettings, paper: Size = PAPERS["a4"]) -> Size:
    """The size that the settings give, or else half the paper."""
    half = Size(max(paper) / 2, min(paper))
    named = (s for s in PAPERS.values() if 0 <= half.width - s.width < 0.6 * MM)
    return settings.size or next((s for s in named if abs(s.height - half.height) < 0.01), half)


def typeset(
    manuscript: Manuscript,
    settings: BookSettings,
    size: Size,
    resources: LayoutResources,
    game: GameData | None = None,
    cover_parts: CoverParts = CoverParts(),  # noqa: B008 - a tuple
) -> Book:
    """Typeset a book. Problems with the text are flaws on its pages; a missing font raises."""
    if findings := check_fonts(settings, resources.fonts):
        raise PnpError(*findings)
    blocks, explained = expand_manuscript(manuscript, resources, game)
    if not blocks:
        message = "there is nothing to print; write the rules in this file"
        raise job_error("nothing-to-print", message, Place(manuscript.file))
    rtl, tall, likely = detect_script(blocks)
    language = settings.language or written_language(manuscript) or resources.language or likely
    theme = make_book_theme(settings, size, resources.font, language, rtl, tall)
    title, heading, blocks = _take_title(blocks, manuscript, settings, cover_parts)
    # The cover has no foot, so the notes to its words open the book.
    notes = [b.Prose(p.line, p.note) for p in (*title.title, *title.subtitle) if p.note]
    blocks = normalize_headings(adopt_contents_heading([*notes, *blocks]))
    anchors = find_anchors([*blocks, *([heading] if heading else [])])
    layout = InlineLayout(theme, resources, manuscript.file, anchors)
    pages, targets = _paginate_until_stable(_with_contents(blocks, layout), layout, heading)
    name = b.plain_text(title.title)
    cover = cover_parts.cover or draw_cover(title, cover_parts.cards, layout)
    inside = _draw_pages(pages, targets, name, layout, cover_parts.page)
    back = [Page(cover_parts.back_cover)] if cover_parts.back_cover else []
    bookmarks = tuple(
        Bookmark(b.plain_text(block.inlines) or "…", max(0, block.level - 1), target)
        for block, target in targets.items()
        if isinstance(block, b.Heading) and block.in_contents and block is not heading
    )
    document = Document(name, (Page(cover), *inside, *back), bookmarks, language=language)
    return Book(document, explained, bool(back), rtl, settings.bleed)


def _take_title(
    blocks: Sequence[BookBlock], manuscript: Manuscript, settings: BookSettings, outside: CoverParts
) -> tuple[CoverText, b.Heading | None, tuple[BookBlock, ...]]:
    """Take out a first heading above all others as the title, and an italic line as subtitle."""
    rest, front = list(blocks), manuscript.front_matter
    headings = [block for block in b.walk(blocks) if isinstance(block, b.Heading)]
    opening = (x for x in rest if not isinstance(x, b.AnchorBlock | b.Figure | b.PageBreak))
    first, given, heading = next(opening, None), front.get("title") or outside.title, None
    if isinstance(first, b.Heading):
        alone = first.level <= 1 and all(other.level > first.level for other in headings[1:])
        overruled = first.level and front.get("title")
        if b.plain_text(first.inlines) == given or (alone and not overruled):
            heading = first
    stem = PurePath(manuscript.file).stem.replace("_", " ").replace("-", " ")
    title: InlineText = (Inline(given or stem[:1].upper() + stem[1:], 0),)
    words = settings.subtitle or front.get("subtitle")
    subtitle: InlineText = (Inline(words, 0),) if words else ()
    if heading:
        title, at = heading.inlines, rest.index(heading)
        del rest[at]
        line = _italic_line(rest[at]) if at < len(rest) else ()
        if line and (_shows_text(outside.cover, line) if outside.cover else not subtitle):
            subtitle = tuple(inline._replace(italic=False) for inline in line)
            del rest[at]
    parts = front.get("author"), outside.imprint or front.get("version"), front.get("date")
    return (CoverText(title, subtitle, "  ·  ".join(filter(None, parts))), heading, tuple(rest))


def _italic_line(block: BookBlock) -> InlineText:
    if not isinstance(block, b.Prose):
        return ()
    italic = 0 < len(b.plain_text(block.inlines)) < 140 and all(p.italic for p in block.inlines)
    return block.inlines if italic or block.role == "subtitle" else ()


def _shows_text(face: Face, line: InlineText) -> bool:
    printed = "".join(i.content.text for i in face.walk() if isinstance(i.content, TextBlock))
    return "".join(b.plain_text(line).casefold().split()) in "".join(printed.casefold().split())


def written_language(manuscript: Manuscript) -> str | None:
    """The language code in the front matter."""
    named = manuscript.front_matter.get("lang") or manuscript.front_matter.get("language")
    return named if re.fullmatch("[a-zA-Z]{2,3}([-_][a-zA-Z0-9]+)*", named or "") else None


def written_subtitle(manuscript: Manuscript) -> str | None:
    """The subtitle in the front matter, or the italic line under the first heading."""
    given = manuscript.front_matter.get("subtitle")
    match manuscript.blocks:
        case (b.Heading(), under, *_) if all(p.kind == "text" for p in _italic_line(under)):
            return given or b.plain_text(_italic_line(under)) or None
    return given


def normalize_headings(blocks: Sequence[BookBlock]) -> tuple[BookBlock, ...]:
    """Shift heading levels so that the highest is a chapter, whatever its number of `#`s."""
    levels = [block.level for block in blocks if isinstance(block, b.Heading) and block.level]
    shift = min(levels, default=1) - 1
    return tuple(
        replace(block, level=max(1, block.level - shift)) if isinstance(block, b.Heading) else block
        for block in blocks
    )


def _with_contents(blocks: Sequence[BookBlock], layout: InlineLayout) -> Sequence[BookBlock]:
    """Put contents first unless placed already. Those that take half a page get all of it."""
    every = list(b.walk(blocks))
    entries = [h for h in every if isinstance(h, b.Heading) and h.in_contents and h.level <= 2]
    if len(entries) < _MIN_CONTENTS_ENTRIES or any(isinstance(x, b.ContentsBlock) for x in every):
        return blocks
    alone = BlockLayout([b.ContentsBlock(0)], layout)
    alone.headings = entries
    long = total_height(alone.lay_out()) > layout.theme.area.height / 2
    return [b.ContentsBlock(0), *([b.PageBreak(0)] if long else []), *blocks]


def _paginate_until_stable(
    blocks: Sequence[BookBlock], layout: InlineLayout, title: BookBlock | None
) -> tuple[list[list[PageColumn]], dict[BookBlock, Destination]]:
    """Paginate again until every page number that the book prints is true."""
    block_layout = BlockLayout(blocks, layout)
    for attempt in range(_MAX_PASSES):
        layout.referenced.clear()
        pages = paginate(block_layout.lay_out(), layout.theme)
        targets = {title: Destination(0)} if title else {}
        for index, columns in enumerate(pages, 1):
            for column in columns:
                for top, flow_box in with_tops(column.boxes):
                    y = max(0, layout.theme.area.y + column.y + top - layout.theme.em)
                    targets.update(dict.fromkeys(flow_box.blocks, Destination(index, y)))
        numbers = {x: str(targets.get(x, Destination(0)).page + 1) for x in layout.referenced}
        if all(layout.page_numbers.get(x, "").strip() == number for x, number in numbers.items()):
            return pages, targets
        # A number that moves its own heading to and fro settles once it can't get narrower.
        width = max(map(len, numbers.values())) if attempt > 2 else 0
        layout.page_numbers = {x: number.rjust(width, "\u2007") for x, number in numbers.items()}
    message = "the page numbers that the book prints keep moving its headings; add a page break"
    raise job_error("unsettled-pages", message, Place(layout.file))


def _draw_pages(
    pages: Sequence[Sequence[PageColumn]],
    targets: Mapping[BookBlock, Destination],
    title: str,
    layout: InlineLayout,
    background: Face | None,
) -> Iterator[Page]:
    theme, chapter = layout.theme, title
    for number, columns in enumerate(track(pages, "Making up pages"), 2):
        page = place_columns(columns, *running_heads.page_text_box(theme, number)[:2])
        begun = [h for h in page.blocks if isinstance(h, b.Heading) and h.level == 1]
        head = b.plain_text(begun[0].inlines) if begun else chapter
        chapter = b.plain_text(begun[-1].inlines) if begun else chapter
        words = head if number % 2 else title
        page.items += running_heads.draw_head_and_number(words, number, layout)
        page = running_heads.mirror_if_rtl(page, theme)
        links = tuple(
            Link(box, to if isinstance(to, str) else targets.get(to, Destination(0)))
            for box, to in page.links
        )
        flaws = (*page.flaws, *(background.flaws if background and number == 2 else ()))
        items = (*running_heads.draw_background(theme, background), *page.items)
        yield Page(Face(theme.size, items, theme.bleed, flaws=flaws), links=links)
