"""Fills a manuscript in: directives, expressions, icons and pictures become what they name."""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from pnp.assets.art import Art, Icon
from pnp.assets.pictures import open_raster
from pnp.books.directives import DirectiveExpander
from pnp.books.game_data import GameData
from pnp.books.markdown import blocks as b
from pnp.books.markdown.blocks import BookBlock, FigureImage, Inline, InlineText
from pnp.books.markdown.inlines import picture_names
from pnp.books.markdown.manuscript import Manuscript
from pnp.books.markdown.parser import check_cell_count
from pnp.expressions.language import Template
from pnp.findings import Finding, InputError, Place, join_words
from pnp.layout.state import LayoutResources
from pnp.text.markup import parse_markup


def expand_manuscript(
    manuscript: Manuscript, studio: LayoutResources, game: GameData | None
) -> tuple[tuple[BookBlock, ...], frozenset[str]]:
    """The blocks, with what couldn't be found marked by faults; and the keywords explained."""
    resolver = _ManuscriptExpander(manuscript, studio, game)
    blocks = resolver.expand_blocks(manuscript.blocks)
    printed = resolver.directives.explained if resolver.directives else set()
    terms = {term.casefold().strip(" .:") for term in _defined_terms(blocks)}
    return blocks, frozenset(printed | {w for w in studio.glossary if w.casefold() in terms})


def _defined_terms(blocks: Iterable[BookBlock]) -> Iterator[str]:
    """What the book seems to define: its headings, bold words and rows."""
    for block in b.walk(blocks):
        if isinstance(block, b.Heading):
            yield b.plain_text(block.inlines)
        elif isinstance(block, b.Prose):
            yield from (phrase.text for phrase in block.inlines if phrase.bold)
        elif isinstance(block, b.TableBlock):
            yield from (b.plain_text(row[0]) for row in block.rows)


def _decode_embedded_picture(address: str) -> Art:
    """A picture within the file, as Google Docs exports them."""
    kind, _, content = address.partition(";base64,")
    name = "the picture embedded here"
    try:
        if re.fullmatch("data:image/(png|jpe?g|gif|webp)", kind):
            return open_raster(base64.b64decode(content), name)
    except ValueError:
        pass
    raise InputError("missing-picture", f"{name} can't be read; save it as a file, and name that")


class _ManuscriptExpander:
    def __init__(
        self, manuscript: Manuscript, studio: LayoutResources, game: GameData | None
    ) -> None:
        self.file = manuscript.file
        self.resources = studio
        self.game = game
        self.cells = 0
        english = (studio.language or "en").lower().startswith("en")
        self.directives = game and DirectiveExpander(
            game, studio.glossary, manuscript.inline_parser, english
        )

    def finding(self, problem: InputError, line: int) -> Finding:
        mild = self.resources.lenient or problem.code == "unknown-icon"
        return problem.at(Place(self.file, line=line), "warning" if mild else "error")

    def expand_blocks(self, blocks: Iterable[BookBlock]) -> tuple[BookBlock, ...]:
        done: list[BookBlock] = []
        for block in blocks:
            if isinstance(block, b.Directive) and self.directives:
                done += map(self.expand_block, self.directives.expand(block))
            else:
                done.append(self.expand_block(block))
        return tuple(done)

    def expand_block(self, block: BookBlock) -> BookBlock:
        match block:
            case b.Prose() | b.Heading():
                return replace(block, inlines=self.expand_inlines(block.inlines))
            case b.ListBlock():
                return replace(block, items=tuple(map(self.expand_blocks, block.items)))
            case b.Callout():
                return replace(block, blocks=self.expand_blocks(block.blocks))
            case b.TableBlock():
                self.cells += len(block.rows) * len(block.aligns)
                check_cell_count(self.cells, Place(self.file, line=block.line))
                return replace(
                    block, rows=tuple(tuple(map(self.expand_inlines, r)) for r in block.rows)
                )
            case b.Figure():
                plates = tuple(map(self.expand_image, block.images))
                return replace(block, images=plates, caption=self.expand_inlines(block.caption))
            case b.CardDiagram():
                return replace(
                    block, notes=tuple((n, self.expand_inlines(p)) for n, p in block.notes)
                )
        return block

    def load_art(self, name: str, line: int) -> Art:
        """From beside the Markdown file, or else from where the cards' pictures are."""
        if self.game and "{{" in name:
            name = self.evaluate(name, line)
        if name.startswith("data:"):
            return _decode_embedded_picture(name)
        library = self.resources.art
        home = (PurePosixPath(self.file).parent.as_posix(),) if self.game else ()
        names = picture_names(name)
        rooted = [n[1:] for n in names if re.match(r"/\w", n)]  # as on a web site
        for spelling in (*rooted, *names):
            if path := library.files.find_optional(spelling, (*home, *library.folders)):
                return library.art(str(path))
        return library.art(names[-1])

    def expand_image(self, plate: FigureImage) -> FigureImage:
        plate = plate._replace(caption=self.expand_inlines(plate.caption))
        if plate.face or plate.finding:
            return plate
        try:
            return plate._replace(art=self.load_art(plate.name, plate.line))
        except InputError as problem:
            return plate._replace(finding=self.finding(problem, plate.line))

    def evaluate(self, source: str, line: int) -> str:
        assert self.game
        template = Template(source, Place(self.file, line=line))
        for fault in template.check(self.game.vocabulary):
            raise InputError(fault.code, fault.message)
        value = template.evaluate(self.game.scope)
        if isinstance(value, Mapping) and "name" not in value:
            keys = join_words(list(value)[:8], "or")
            raise InputError("bad-value", f"{source} holds several values; add a dot and {keys}")
        return template.render(self.game.scope, styled=True)

    def expand_inlines(self, phrases: Iterable[Inline]) -> InlineText:
        return tuple(part for phrase in phrases for part in self.expand_inline(phrase))

    def expand_inline(self, phrase: Inline) -> InlineText:
        kind, text, line = phrase.kind, phrase.text, phrase.line
        try:
            if self.game and phrase.link and "{{" in phrase.link:
                phrase = phrase._replace(link=self.evaluate(phrase.link, line))
            if kind == "expression":
                return self.expand_inline(
                    phrase._replace(kind="markup", text=self.evaluate(text, line))
                )
            if kind == "markup":
                return self.expand_inlines(
                    phrase._replace(
                        kind="icon" if mark.icon else "text",
                        text=mark.text,
                        bold=phrase.bold or mark.bold,
                        italic=phrase.italic != mark.italic,
                    )
                    for mark in parse_markup(text)
                )
            if kind == "icon":
                return (phrase._replace(icon=self.resources.art.icon(text)),)
            if kind == "picture":
                return (phrase._replace(icon=Icon(text, self.load_art(text, line))),)
        except InputError as problem:
            typed = {"icon": f"{{{text}}}", "picture": f"[{text[:60]}]"}.get(kind, text)
            return (phrase._replace(kind="text", text=typed, finding=self.finding(problem, line)),)
        return (phrase,)
