"""Fills a manuscript in: directives, expressions, icons and pictures become what they name."""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from pnp.assets.art import Art, Icon
from pnp.assets.pictures import open_raster
from pnp.books import blocks as b
from pnp.books.blocks import Block, Phrase, Phrases, Plate
from pnp.books.data import GameData
from pnp.books.dialect import check_cells
from pnp.books.directives import Directives
from pnp.books.inlines import picture_names
from pnp.books.manuscript import Manuscript
from pnp.expressions.language import Template
from pnp.findings import Finding, Place, Problem, series
from pnp.layout.context import Studio
from pnp.text.markup import parse_markup


def resolve(
    manuscript: Manuscript, studio: Studio, game: GameData | None
) -> tuple[tuple[Block, ...], frozenset[str]]:
    """The blocks, with what couldn't be found marked by faults; and the keywords explained."""
    resolver = _Resolver(manuscript, studio, game)
    blocks = resolver.blocks(manuscript.blocks)
    printed = resolver.directives.explained if resolver.directives else set()
    terms = {term.casefold().strip(" .:") for term in _terms(blocks)}
    return blocks, frozenset(printed | {w for w in studio.glossary if w.casefold() in terms})


def _terms(blocks: Iterable[Block]) -> Iterator[str]:
    """What the book seems to define: its headings, bold words and rows."""
    for block in b.walk(blocks):
        if isinstance(block, b.Heading):
            yield b.plain(block.phrases)
        elif isinstance(block, b.Prose):
            yield from (phrase.text for phrase in block.phrases if phrase.bold)
        elif isinstance(block, b.Table):
            yield from (b.plain(row[0]) for row in block.rows)


def _embedded(address: str) -> Art:
    """A picture within the file, as Google Docs exports them."""
    kind, _, content = address.partition(";base64,")
    name = "the picture embedded here"
    try:
        if re.fullmatch("data:image/(png|jpe?g|gif|webp)", kind):
            return open_raster(base64.b64decode(content), name)
    except ValueError:
        pass
    raise Problem("missing-picture", f"{name} can't be read; save it as a file, and name that")


class _Resolver:
    def __init__(self, manuscript: Manuscript, studio: Studio, game: GameData | None) -> None:
        self.file = manuscript.file
        self.studio = studio
        self.game = game
        self.cells = 0
        english = (studio.language or "en").lower().startswith("en")
        self.directives = game and Directives(game, studio.glossary, manuscript.inlines, english)

    def fault(self, problem: Problem, line: int) -> Finding:
        mild = self.studio.lenient or problem.code == "unknown-icon"
        return problem.at(Place(self.file, line=line), "warning" if mild else "error")

    def blocks(self, blocks: Iterable[Block]) -> tuple[Block, ...]:
        done: list[Block] = []
        for block in blocks:
            if isinstance(block, b.Directive) and self.directives:
                done += map(self.block, self.directives.expand(block))
            else:
                done.append(self.block(block))
        return tuple(done)

    def block(self, block: Block) -> Block:
        match block:
            case b.Prose() | b.Heading():
                return replace(block, phrases=self.phrases(block.phrases))
            case b.Listing():
                return replace(block, items=tuple(map(self.blocks, block.items)))
            case b.Callout():
                return replace(block, blocks=self.blocks(block.blocks))
            case b.Table():
                self.cells += len(block.rows) * len(block.aligns)
                check_cells(self.cells, Place(self.file, line=block.line))
                return replace(block, rows=tuple(tuple(map(self.phrases, r)) for r in block.rows))
            case b.Figure():
                plates = tuple(map(self.plate, block.plates))
                return replace(block, plates=plates, caption=self.phrases(block.caption))
            case b.Anatomy():
                return replace(block, notes=tuple((n, self.phrases(p)) for n, p in block.notes))
        return block

    def art(self, name: str, line: int) -> Art:
        """From beside the Markdown file, or else from where the cards' pictures are."""
        if self.game and "{{" in name:
            name = self.value(name, line)
        if name.startswith("data:"):
            return _embedded(name)
        library = self.studio.art
        home = (PurePosixPath(self.file).parent.as_posix(),) if self.game else ()
        names = picture_names(name)
        rooted = [n[1:] for n in names if re.match(r"/\w", n)]  # as on a web site
        for spelling in (*rooted, *names):
            if path := library.files.look(spelling, (*home, *library.folders)):
                return library.art(str(path))
        return library.art(names[-1])

    def plate(self, plate: Plate) -> Plate:
        plate = plate._replace(caption=self.phrases(plate.caption))
        if plate.face or plate.fault:
            return plate
        try:
            return plate._replace(art=self.art(plate.name, plate.line))
        except Problem as problem:
            return plate._replace(fault=self.fault(problem, plate.line))

    def value(self, source: str, line: int) -> str:
        assert self.game
        template = Template(source, Place(self.file, line=line))
        for fault in template.check(self.game.vocabulary):
            raise Problem(fault.code, fault.message)
        value = template.evaluate(self.game.scope)
        if isinstance(value, Mapping) and "name" not in value:
            keys = series(list(value)[:8], "or")
            raise Problem("bad-value", f"{source} holds several values; add a dot and {keys}")
        return template.render(self.game.scope, styled=True)

    def phrases(self, phrases: Iterable[Phrase]) -> Phrases:
        return tuple(part for phrase in phrases for part in self.phrase(phrase))

    def phrase(self, phrase: Phrase) -> Phrases:
        kind, text, line = phrase.kind, phrase.text, phrase.line
        try:
            if self.game and phrase.link and "{{" in phrase.link:
                phrase = phrase._replace(link=self.value(phrase.link, line))
            if kind == "expression":
                return self.phrase(phrase._replace(kind="markup", text=self.value(text, line)))
            if kind == "markup":
                return self.phrases(
                    phrase._replace(
                        kind="icon" if mark.icon else "text",
                        text=mark.text,
                        bold=phrase.bold or mark.bold,
                        italic=phrase.italic != mark.italic,
                    )
                    for mark in parse_markup(text)
                )
            if kind == "icon":
                return (phrase._replace(icon=self.studio.art.icon(text)),)
            if kind == "picture":
                return (phrase._replace(icon=Icon(text, self.art(text, line))),)
        except Problem as problem:
            typed = {"icon": f"{{{text}}}", "picture": f"[{text[:60]}]"}.get(kind, text)
            return (phrase._replace(kind="text", text=typed, fault=self.fault(problem, line)),)
        return (phrase,)
