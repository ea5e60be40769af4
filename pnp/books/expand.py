"""Replace a manuscript's directives, expressions, icons and pictures with what they name."""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import unquote

from pnp.assets.art import Art, Icon
from pnp.assets.pictures import open_raster
from pnp.books.directives import DirectiveExpander
from pnp.books.game_data import GameData
from pnp.books.markdown import blocks as b
from pnp.books.markdown.blocks import BookBlock, FigureImage, Inline, InlineText
from pnp.books.markdown.inlines import RAISED_AND_LOWERED, InlineParser
from pnp.books.markdown.manuscript import Manuscript
from pnp.books.markdown.parser import check_cell_count
from pnp.books.own_words import label_callout
from pnp.expressions.language import Template
from pnp.findings import Finding, InputError, Place, join_words
from pnp.languages.messages import use_messages
from pnp.layout.art_library import split_page
from pnp.layout.state import LayoutResources
from pnp.text.markup import parse_markup
from pnp.values import PHRASE_MARK


def expand_manuscript(
    manuscript: Manuscript, resources: LayoutResources, game: GameData | None
) -> tuple[tuple[BookBlock, ...], frozenset[str]]:
    """Return the expanded blocks, with findings for what is missing, and the keywords explained."""
    expander = _ManuscriptExpander(manuscript.inline_parser, resources, game)
    with use_messages(resources.messages):
        blocks = expander.expand_blocks(manuscript.blocks)
        blocks += tuple(expander.unmarked_notes())
    printed = expander.directives.explained if expander.directives else set()
    terms = {term.casefold().strip(" .:") for term in _defined_terms(blocks)}
    return blocks, frozenset(printed | {w for w in resources.glossary if w.casefold() in terms})


def _defined_terms(blocks: Iterable[BookBlock]) -> Iterator[str]:
    """What the book seems to define: its headings, bold words and rows."""
    for block in b.walk(blocks):
        if isinstance(block, b.Heading):
            yield b.plain_text(block.inlines)
        elif isinstance(block, b.Prose):
            yield from (inline.text for inline in block.inlines if inline.bold)
        elif isinstance(block, b.TableBlock):
            yield from (b.plain_text(row[0]) for row in block.rows)


def _read_markup(inline: Inline) -> Iterator[Inline]:
    for mark in parse_markup(inline.text):
        part = inline._replace(kind="icon" if mark.icon else "text", text=mark.text)
        yield part._replace(bold=inline.bold or mark.bold, italic=inline.italic != mark.italic)


def _decode_embedded_picture(address: str) -> Art:
    """Decode a picture within the file, as Google Docs exports them."""
    kind, _, content = address.partition(";base64,")
    name = "the picture embedded here"
    with suppress(ValueError):
        if re.fullmatch("data:image/(png|jpe?g|gif|webp)", kind):
            return open_raster(base64.b64decode(content), name)
    raise InputError("missing-picture", f"{name} can't be read; save it as a file, and name that")


class _ManuscriptExpander:
    def __init__(
        self, parser: InlineParser, resources: LayoutResources, game: GameData | None
    ) -> None:
        self.file, self.parser = parser.file, parser
        self.note_numbers: dict[object, str] = {}
        self.is_in_note = False
        self.resources = resources
        self.game = game
        self.cells, self.has_contents = 0, False
        self.directives = game and DirectiveExpander(game, resources, parser)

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
            case b.ContentsBlock():  # only the first is printed
                repeated, self.has_contents = self.has_contents, True
                return b.AnchorBlock(block.line) if repeated else block
            case b.Prose() | b.Heading():
                return replace(block, inlines=self.expand_inlines(block.inlines))
            case b.ListBlock():
                return replace(block, items=tuple(map(self.expand_blocks, block.items)))
            case b.Callout():
                return replace(block, blocks=self.expand_blocks(self.with_label(block)))
            case b.TableBlock():
                self.cells += len(block.rows) * len(block.aligns)
                check_cell_count(self.cells, Place(self.file, line=block.line))
                rows = tuple(tuple(map(self.expand_inlines, row)) for row in block.rows)
                return replace(block, rows=rows)
            case b.Figure():
                images = tuple(map(self.expand_image, block.images))
                return replace(block, images=images, caption=self.expand_inlines(block.caption))
            case b.CardDiagram():
                notes = tuple((layer, self.expand_inlines(words)) for layer, words in block.notes)
                return replace(block, notes=notes)
        return block

    def with_label(self, callout: b.Callout) -> tuple[BookBlock, ...]:
        """Give the call-out's blocks, with the label of a `[!NOTE]` in the game's language."""
        first, *rest = callout.blocks
        if not (callout.alert and isinstance(first, b.Prose)):
            return callout.blocks
        label = first.inlines[0]._replace(
            text=label_callout(callout.alert, self.resources.messages)
        )
        return replace(first, inlines=(label, *first.inlines[1:])), *rest

    def load_art(self, name: str, line: int) -> Art:
        """Load a picture from beside the Markdown file, or else from the cards' folders."""
        if self.game and "{{" in name:
            name = self.evaluate(name, line)
        if name.startswith("data:"):
            return _decode_embedded_picture(name)
        library = self.resources.art
        home = (PurePosixPath(self.file).parent.as_posix(),) if self.game else ()
        names = name, unquote(name.partition("?")[0])  # as typed, or as a web page would take it
        rooted = [n[1:] for n in names if re.match(r"/\w", n)]  # as on a web site
        for spelling in (*rooted, *names):
            file, page = split_page(spelling)
            if path := library.files.find_optional(file, (*home, *library.folders)):
                return library.art(f"{path}#{page}" if page else str(path))
        return library.art(names[-1])

    def check_translation(self, art: Art) -> Finding | None:
        """Say if the picture has words that aren't in the edition's language."""
        edition = self.resources.edition
        phrases = edition.read_marks(edition.mark_picture(art.name), "")[1] if edition else ()
        return next((found for phrase in phrases for found in phrase.findings), None)

    def expand_image(self, image: FigureImage) -> FigureImage:
        image = image._replace(caption=self.expand_inlines(image.caption))
        if image.face or image.finding:
            return image
        try:
            art = self.load_art(image.name, image.line)
            return image._replace(art=art, finding=self.check_translation(art))
        except InputError as problem:
            return image._replace(finding=self.finding(problem, image.line))

    def evaluate(self, source: str, line: int, styled: bool = False) -> str:
        assert self.game
        template = Template(source, Place(self.file, line=line))
        for finding in template.check(self.game.vocabulary):
            raise InputError(finding.code, finding.message)
        value = template.evaluate(self.game.scope)
        if isinstance(value, Mapping) and "name" not in value:
            keys = join_words(list(value)[:8], "or")
            raise InputError("bad-value", f"{source} holds several values; add a dot and {keys}")
        return template.render(self.game.scope, styled)

    def expand_note(self, mark: Inline) -> Inline:
        """Number a footnote's mark, and give the first mark for each note its text."""
        typed = self.parser.restore_expressions(mark.text)
        is_inline, name = mark.text[0] == "^", mark.text[2:-1]
        key = object() if is_inline else name.casefold()
        note = (mark.line, name) if is_inline else self.parser.notes.get(name.casefold())
        if not note or (self.is_in_note and key not in self.note_numbers):
            why = "a footnote can't have one of its own" if note else f"no line starts {typed}:"
            finding = self.parser.finding(
                "stray-markup", f"{typed} prints as typed, as {why}", mark.line
            )
            return mark._replace(kind="text", text=typed, finding=finding)
        if key in self.note_numbers:
            return mark._replace(text=self.note_numbers[key])
        number = str(len(self.note_numbers) + 1).translate(RAISED_AND_LOWERED["sup"])
        self.note_numbers[key], self.is_in_note = number, True
        words = self.expand_inlines(self.parser.parse(note[1], note[0]))
        self.is_in_note = False
        return mark._replace(text=number, note=(Inline(f"{number}\u00a0", note[0]), *words))

    def unmarked_notes(self) -> Iterator[b.Prose]:
        for name, (line, text) in self.parser.notes.items():
            if name not in self.note_numbers:
                message = f"nothing in the text is marked [^{name}], so this note prints at the end"
                label = Inline(
                    f"[^{name}]: ", line, finding=self.parser.finding("stray-markup", message, line)
                )
                yield b.Prose(line, (label, *self.expand_inlines(self.parser.parse(text, line))))

    def expand_inlines(self, inlines: Iterable[Inline]) -> InlineText:
        parts: list[Inline] = []
        for part in (part for inline in inlines for part in self.expand_inline(inline)):
            if part.kind == "note" and parts and parts[-1].kind == "note":
                part = part._replace(text=f"\u202f{part.text}")  # or notes 1 and 2 would read as 12
            parts.append(part)
        return tuple(parts)

    def expand_inline(self, inline: Inline) -> InlineText:
        kind, text, line = inline.kind, inline.text, inline.line
        if (edition := self.resources.edition) and PHRASE_MARK in text:
            text, phrases = edition.read_marks(text, PurePosixPath(self.file).name)
            faults = [found for each in phrases for found in each.findings]
            finding = inline.finding or (faults.pop(0) if faults else None)
            own = self.expand_inline(inline._replace(text=text, finding=finding))
            return (*own, *(Inline("", line, finding=found) for found in faults))
        try:
            if self.game and inline.link and "{{" in inline.link:
                inline = inline._replace(link=self.evaluate(inline.link, line))
            if kind == "expression":
                inline = inline._replace(kind="markup", text=self.evaluate(text, line, True))
                return self.expand_inline(inline)
            if kind == "markup":
                return self.expand_inlines(_read_markup(inline))
            if kind == "note":
                return (self.expand_note(inline),)
            if kind == "icon":
                return (inline._replace(icon=self.resources.art.icon(text)),)
            if kind == "picture":
                return (inline._replace(icon=Icon(text, self.load_art(text, line))),)
        except InputError as problem:
            typed = {"icon": f"{{{text}}}", "picture": f"[{text[:60]}]"}.get(kind, text)
            return (inline._replace(kind="text", text=typed, finding=self.finding(problem, line)),)
        return (inline,)
