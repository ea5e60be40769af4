"""A manuscript as a finished book."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import NamedTuple

from pnp.books import blocks as b
from pnp.books import furniture
from pnp.books.anchors import find_anchors
from pnp.books.blocks import Block, Phrase, Phrases
from pnp.books.data import GameData
from pnp.books.design import book_design, half_of, read_script, usable
from pnp.books.galley import Galley
from pnp.books.manuscript import Manuscript
from pnp.books.paging import Column, make_up, paginate
from pnp.books.resolve import resolve
from pnp.books.setter import Setter
from pnp.books.settings import BookSettings
from pnp.books.strips import Strip, depth_of, tops
from pnp.findings import Finding, Place, PnpError, distinct, error
from pnp.layout.context import Studio
from pnp.layout.face import Face
from pnp.paint.page import Bookmark, Document, Link, Page, Target
from pnp.progress import tracked
from pnp.text.model import TextBlock
from pnp.units import PAPERS, Size

_FEWEST_ENTRIES = 4  # for a table of contents that nobody asked for
_MOST_PASSES = 8


class Jacket(NamedTuple):
    """What the game gives a book's outside. `cards` are shown on the default cover."""

    title: str = ""
    imprint: str = ""
    cards: tuple[Face, ...] = ()
    cover: Face | None = None
    back_cover: Face | None = None
    page: Face | None = None


@dataclass(frozen=True, slots=True)
class Book:
    """The cover is page 1, so a folio is also the page's place in the PDF.

    `explained` are the glossary's keywords that the book prints, heads or sets in bold.
    """

    document: Document
    explained: frozenset[str]
    back_cover: bool
    rtl: bool

    @property
    def faces(self) -> tuple[Face, ...]:
        return tuple(page.face for page in self.document.pages)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return distinct(flaw.finding for face in self.faces for flaw in face.flaws)


def page_size(settings: BookSettings, paper: Size = PAPERS["a4"]) -> Size:
    return settings.size or half_of(paper)


def typeset(
    manuscript: Manuscript,
    settings: BookSettings,
    size: Size,
    studio: Studio,
    game: GameData | None = None,
    jacket: Jacket = Jacket(),  # noqa: B008 - a tuple
) -> Book:
    """Problems with the text are flaws on the pages. A missing font is a `PnpError`."""
    faults: list[Finding] = []
    usable(settings.font, studio.fonts, settings.place_of("font"), faults)
    usable(settings.heading_font, studio.fonts, settings.place_of("heading_font"), faults)
    if faults:
        raise PnpError(*faults)
    blocks, explained = resolve(manuscript, studio, game)
    if not blocks:
        message = "there is nothing to print; write the rules in this file"
        raise PnpError(error("nothing-to-print", message, Place(manuscript.file)))
    rtl, tall, likely = read_script(blocks)
    named = manuscript.front.get("lang") or manuscript.front.get("language")
    named = named if re.fullmatch("[a-zA-Z]{2,3}([-_][a-zA-Z0-9]+)*", named or "") else None
    language = settings.language or named or studio.language or likely
    design = book_design(settings, size, studio.font, language, rtl, tall).with_true_bold(
        studio.fonts
    )
    title, heading, blocks = _take_title(blocks, manuscript, settings, jacket)
    blocks = ranked(blocks)
    anchors = find_anchors([*blocks, *([heading] if heading else [])])
    setter = Setter(design, studio, manuscript.file, anchors)
    pages, targets = _settle(_with_contents(blocks, setter), setter, heading)
    name = b.plain(title.title)
    cover = jacket.cover or furniture.cover(title, jacket.cards, setter)
    inside = _pages(pages, targets, name, setter, jacket.page)
    back = [Page(jacket.back_cover)] if jacket.back_cover else []
    bookmarks = tuple(
        Bookmark(b.plain(block.phrases) or "…", max(0, block.level - 1), target)
        for block, target in targets.items()
        if isinstance(block, b.Heading) and block.listed and block is not heading
    )
    document = Document(name, (Page(cover), *inside, *back), bookmarks, language=language)
    return Book(document, explained, bool(back), rtl)


def _take_title(
    blocks: Sequence[Block], manuscript: Manuscript, settings: BookSettings, jacket: Jacket
) -> tuple[furniture.Title, b.Heading | None, tuple[Block, ...]]:
    """A first heading above all others is the title, and an italic line under it the subtitle."""
    rest, front = list(blocks), manuscript.front
    headings = [block for block in b.walk(blocks) if isinstance(block, b.Heading)]
    opening = (block for block in blocks if not isinstance(block, b.Mark | b.Figure | b.PageBreak))
    first, heading = next(opening, None), None
    given = front.get("title") or jacket.title
    if isinstance(first, b.Heading):
        alone = first.level <= 1 and all(other.level > first.level for other in headings[1:])
        if b.plain(first.phrases) == given or (alone and not (first.level and front.get("title"))):
            heading = first
    stem = PurePath(manuscript.file).stem.replace("_", " ").replace("-", " ")
    title: Phrases = (Phrase(given or stem[:1].upper() + stem[1:], 0),)
    words = settings.subtitle or front.get("subtitle")
    subtitle: Phrases = (Phrase(words, 0),) if words else ()
    if heading:
        title, at = heading.phrases, rest.index(heading)
        del rest[at]
        line = _italic_line(rest[at]) if at < len(rest) else ()
        if line and (_shows(jacket.cover, b.plain(line)) if jacket.cover else not subtitle):
            subtitle = tuple(phrase._replace(italic=False) for phrase in line)
            del rest[at]
    parts = front.get("author"), jacket.imprint or front.get("version"), front.get("date")
    return furniture.Title(title, subtitle, "  ·  ".join(filter(None, parts))), heading, tuple(rest)


def _italic_line(block: Block) -> Phrases:
    if not isinstance(block, b.Prose):
        return ()
    line = block.phrases
    if block.role == "subtitle":
        return line
    return line if 0 < len(b.plain(line)) < 140 and all(phrase.italic for phrase in line) else ()


def _shows(face: Face, words: str) -> bool:
    printed = (item.content.text for item in face.walk() if isinstance(item.content, TextBlock))
    return "".join(words.casefold().split()) in "".join("".join(printed).casefold().split())


def written_subtitle(manuscript: Manuscript) -> str | None:
    """From the front matter, or the italic line under the first heading."""
    match manuscript.blocks:
        case (b.Heading(), under, *_) if all(p.kind == "text" for p in _italic_line(under)):
            return manuscript.front.get("subtitle") or b.plain(_italic_line(under)) or None
    return manuscript.front.get("subtitle")


def ranked(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """With the highest heading as a chapter, whatever its number of `#`s."""
    levels = [block.level for block in blocks if isinstance(block, b.Heading) and block.level]
    shift = min(levels, default=1) - 1
    return tuple(
        replace(block, level=max(1, block.level - shift)) if isinstance(block, b.Heading) else block
        for block in blocks
    )


def _with_contents(blocks: Sequence[Block], setter: Setter) -> Sequence[Block]:
    """Contents come first unless placed. Those that take half a page get the whole of it."""
    every = list(b.walk(blocks))
    entries = [h for h in every if isinstance(h, b.Heading) and h.listed and h.level <= 2]
    if len(entries) < _FEWEST_ENTRIES or any(isinstance(block, b.Contents) for block in every):
        return blocks
    alone = Galley([b.Contents(0)], setter)
    alone.headings = entries
    long = depth_of(alone.strips()) > setter.design.area.height / 2
    return [b.Contents(0), *([b.PageBreak(0)] if long else []), *blocks]


def _settle(
    blocks: Sequence[Block], setter: Setter, title: Block | None
) -> tuple[list[list[Column]], dict[Block, Target]]:
    """Pages, set again until every page number that they print is true."""
    galley = Galley(blocks, setter)
    for attempt in range(_MOST_PASSES):
        setter.asked.clear()
        pages = paginate(galley.strips(), setter.design)
        targets = {title: Target(0)} if title else {}
        for index, columns in enumerate(pages, 1):
            for column in columns:
                for top, strip in tops(column.strips):
                    y = max(0, setter.design.area.y + column.y + top - setter.design.em)
                    targets.update(dict.fromkeys(strip.blocks, Target(index, y)))
        folios = {block: str(targets.get(block, Target(0)).page + 1) for block in setter.asked}
        if all(setter.folios.get(block, "").strip() == folio for block, folio in folios.items()):
            break
        # A number that moves its own heading to and fro settles once it can't get narrower.
        width = max(map(len, folios.values())) if attempt > 2 else 0
        setter.folios = {block: folio.rjust(width, "\u2007") for block, folio in folios.items()}
    else:
        message = "the page numbers that the book prints keep moving its headings; add a page break"
        raise PnpError(error("unsettled-pages", message, Place(setter.file)))
    return pages, targets


def _pages(
    pages: Sequence[Sequence[Column]],
    targets: Mapping[Block, Target],
    title: str,
    setter: Setter,
    background: Face | None,
) -> Iterator[Page]:
    design, chapter = setter.design, title
    for number, columns in enumerate(tracked(pages, "Making up pages"), 2):
        page: Strip = make_up(columns, *furniture.text_area(design, number)[:2])
        begun = [h for h in page.blocks if isinstance(h, b.Heading) and h.level == 1]
        head = b.plain(begun[0].phrases) if begun else chapter
        chapter = b.plain(begun[-1].phrases) if begun else chapter
        page.items += furniture.head_and_folio(head if number % 2 else title, number, setter)
        page = furniture.mirrored(page, design)
        links = [
            Link(box, to if isinstance(to, str) else targets.get(to, Target(0)))
            for box, to in page.links
        ]
        flaws = (*page.flaws, *(background.flaws if background and number == 2 else ()))
        face = Face(design.size, (*furniture.ground(design, background), *page.items), flaws=flaws)
        yield Page(face, links=tuple(links))
