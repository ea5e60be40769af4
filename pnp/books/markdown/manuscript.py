"""Read a Markdown file into blocks."""

import codecs
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pnp.books.markdown import blocks as b
from pnp.books.markdown.blocks import BookBlock, Inline, InlineText
from pnp.books.markdown.html_tree import HtmlNode, build_tree
from pnp.books.markdown.inlines import InlineParser, floated_side, join_inlines, split_figures
from pnp.books.markdown.parser import MAX_DEPTH, check_cell_count
from pnp.findings import Place, PnpError, job_error
from pnp.settings.yaml import decode_text, read_yaml
from pnp.text.model import Align
from pnp.values import show

MAX_BYTES = 8 * 2**20
_FRONT_MATTER = re.compile(
    r"---[ \t]*\n((?:[a-z][\w-]*|Title):.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL
)
_BREAK = r"break-{}\s*:\s*(?:always|page|left|right)"
_BREAK_CLASSES = {"page-break", "pagebreak", "newpage", "page-break-after", "page-break-before"}
_CALLOUTS: dict[str, Any] = {
    **{kind: kind for kind in ("example", "ruling", "house-rule")},
    **dict.fromkeys(("note", "tip", "important", "warning", "caution", "callout"), "note"),
}
_ALIGNS: dict[str, Align] = {"left": "left", "center": "center", "right": "right"}


@dataclass(frozen=True, slots=True)
class Manuscript:
    """A parsed Markdown file. `inline_parser` can read more text as part of this file."""

    file: str
    blocks: tuple[BookBlock, ...]
    front_matter: Mapping[str, str]
    inline_parser: InlineParser


def read_manuscript(
    data: bytes, file: str, game: bool, substitutions: Mapping[str, str] = {}
) -> Manuscript:
    """Parse a Markdown file. Icons, expressions and directives are read only with `game`."""
    text = re.sub(r"\r\n?", "\n", _decode(data, file))
    front: dict[str, str] = {}
    if (match := _FRONT_MATTER.match(text)) and (front := _read_front_matter(match[1], file)):
        text = "\n" * match[0].count("\n") + text[match.end() :]
    parser = InlineParser(text, file, game, substitutions)
    tree = build_tree(parser.source, parser.env)
    return Manuscript(file, _BlockConverter(parser).convert_children(tree, "start"), front, parser)


def _decode(data: bytes, file: str) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if (b"\0" in data and not wide) or data.startswith((b"%PDF", b"{\\rtf")):
        message = "this is not a Markdown file; save it as plain text, with the encoding UTF-8"
        raise job_error("bad-encoding", message, Place(file))
    return decode_text(data, file)


def _read_front_matter(text: str, file: str) -> dict[str, str]:
    """Read the front matter; nothing if it isn't YAML, for then it is part of the book."""
    try:
        table = read_yaml(text.encode(), file)
    except PnpError:
        return {}
    return {k.lower(): str(show(list(v) if isinstance(v, list) else v)) for k, v in table.items()}


def _alignment(node: HtmlNode, inherited: Align) -> Align:
    styled = re.search(r"text-align\s*:\s*(\w+)", node.attributes.get("style", ""))
    if node.tag == "center" or node.classes & {"center", "centre", "centered", "text-center"}:
        return "center"
    return _ALIGNS.get((styled[1] if styled else node.attributes.get("align", "")), inherited)


def _anchors(attributes: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(attributes.get("id", "").split())


class _BlockConverter:
    """Converts the HTML tree into blocks."""

    def __init__(self, parser: InlineParser) -> None:
        self.parser = parser
        self.cells = 0

    def convert_children(self, node: HtmlNode, align: Align) -> tuple[BookBlock, ...]:
        return tuple(block for child in node.children for block in self.convert_node(child, align))

    def convert_node(self, node: HtmlNode, align: Align) -> Iterator[BookBlock]:
        style = node.attributes.get("style", "").lower()
        if node.classes & _BREAK_CLASSES or re.search(_BREAK.format("before"), style):
            yield b.PageBreak(node.line)
            if node.tag == "hr":
                return
        if "toc" in node.classes and (node.tag in ("ul", "ol") or not node.children):
            yield b.ContentsBlock(node.line)
            return
        if "id" in node.attributes and not re.fullmatch("h[1-6]", node.tag):
            yield b.AnchorBlock(node.line, _anchors(node.attributes))
        blocks = tuple(self.convert_element(node, _alignment(node, align)))
        if side := floated_side(node.attributes, aligned=node.tag in ("figure", "p")):
            blocks = _float_figure(blocks, side)
        kinds = [_CALLOUTS[name] for name in sorted(node.classes) if name in _CALLOUTS]
        if blocks and (kinds or node.tag in ("blockquote", "aside")):
            blocks = (_make_callout(node.line, blocks, kinds[0] if kinds else None),)
        yield from blocks
        if re.search(_BREAK.format("after"), style):
            yield b.PageBreak(node.line)

    def convert_element(self, node: HtmlNode, align: Align) -> Iterator[BookBlock]:
        tag, line, token = node.tag, node.line, node.token
        typed = self.parser.restore_expressions(token.content) if token else ""
        if token and tag == "inline":
            parts, attributes = self.parser.read(token, line)
            if "id" in attributes:
                yield b.AnchorBlock(line, _anchors(attributes))
            for part in split_figures(parts):
                if isinstance(part, list):
                    yield b.Figure(part[0].line, tuple(part))
                else:
                    yield b.Prose(part[0].line, part, align)
        elif token and tag == "code":
            yield b.CodeBlock(line, typed.strip("\n").expandtabs(4))
        elif token and tag == "directive":
            yield b.Directive(line, token.meta["name"], typed, token.meta["body"])
        elif re.fullmatch("h[1-6]|title", tag) or "title" in node.classes:
            yield from self.convert_heading(node)
        elif tag in ("ul", "ol"):
            start = node.attributes.get("start", "1")
            first = int(start) if re.fullmatch("[0-9]{1,9}", start) else 1
            items = tuple(tuple(self.convert_node(child, align)) for child in node.children)
            letter = kind if (kind := node.attributes.get("type", "")) in ("a", "A") else ""
            yield b.ListBlock(line, items, first if tag == "ol" else None, letter)
        elif tag == "table":
            yield from self.convert_table(node)
        elif tag == "hr":
            yield b.ThematicBreak(line)
        elif tag in ("dt", "summary"):
            inlines = tuple(inline._replace(bold=True) for inline in self.collect_inlines(node))
            yield b.Prose(line, inlines, align, role="term")
        elif tag in ("figcaption", "caption") or "caption" in node.classes:
            yield b.Prose(line, self.collect_inlines(node), "center", role="caption")
        elif "subtitle" in node.classes:
            yield b.Prose(line, self.collect_inlines(node), align, role="subtitle")
        elif tag == "too-deep":
            message = f"this is nested over {MAX_DEPTH // 2} deep and can't be read; indent it less"
            yield b.AnchorBlock(line, finding=self.parser.finding("too-deep", message, line))
        else:
            yield from self.convert_children(node, align)

    def convert_heading(self, node: HtmlNode) -> Iterator[BookBlock]:
        attributes = dict(node.attributes)
        inlines = self.collect_inlines(node, attributes)
        level = 0 if "title" in (node.tag, *node.classes) else int(node.tag[1])
        listed = not re.search("no[_-]toc|unlisted", attributes.get("class", ""))
        anchors = _anchors(attributes)
        if any(inline.kind == "markup" for inline in inlines):  # links name it as it was typed
            anchors += tuple(child.token.content for child in node.children if child.token)
        if inlines:
            yield b.Heading(node.line, level, inlines, anchors, listed)

    def collect_inlines(self, node: HtmlNode, found: dict[str, str] | None = None) -> InlineText:
        """All the text under the node, each block on a new line. Its attributes go in `found`."""
        if node.token and node.tag == "inline":
            parts, attributes = self.parser.read(node.token, node.line)
            if found is not None:
                found |= attributes
            return join_inlines(parts)
        if node.token:
            typed = self.parser.restore_expressions(node.token.content)
            return (Inline(typed, node.line, code=True),)
        joined: list[Inline] = []
        for child in node.children:
            if inlines := self.collect_inlines(child, found):
                joined += [Inline("\n", child.line), *inlines]
        return tuple(joined[1:])

    def convert_table(self, node: HtmlNode) -> Iterator[BookBlock]:
        rows: list[list[HtmlNode]] = []
        pending, width = node.children[::-1], 0
        spans: dict[int, int] = {}
        while pending:
            child = pending.pop()
            if child.tag in ("thead", "tbody", "tfoot"):
                pending += child.children[::-1]
            elif child.tag == "tr":
                rows.append(_row_cells(child, spans))
                width = max(width, len(rows[-1]))
                check_cell_count(self.cells + width * len(rows), self.parser.place(node.line))
            else:
                yield from self.convert_node(child, "start")
        self.cells += width * len(rows)
        if not width:
            return
        cells = [(*map(self.collect_inlines, row), *[()] * (width - len(row))) for row in rows]
        aligns = tuple(_alignment(c, "start") for c in next(r for r in rows if len(r) == width))
        headed = all(cell.tag == "th" for cell in rows[0])
        if headed and not any(cells[0]):
            cells, headed = cells[1:], False
        if cells:
            yield b.TableBlock(node.line, tuple(cells), aligns, headed)


def _float_figure(blocks: tuple[BookBlock, ...], side: b.Side) -> tuple[BookBlock, ...]:
    """Float the blocks of an element, if they are a picture and at most its caption."""
    match blocks:
        case (b.Figure(images=(image,)) as figure,):
            return (replace(figure, images=(image._replace(side=side),)),)
        case (b.Figure(images=(image,)) as figure, b.Prose(inlines=caption)):
            return (replace(figure, images=(image._replace(side=side, caption=caption),)),)
    return blocks


def _cell_span(cell: HtmlNode, name: str) -> int:
    span = cell.attributes.get(name, "")
    return max(1, int(span)) if re.fullmatch("[0-9]{1,2}", span) else 1


def _row_cells(row: HtmlNode, spans: dict[int, int]) -> list[HtmlNode]:
    """A row's cells, empty wherever another spans. `spans` has each column's rows left."""
    cells: list[HtmlNode] = []
    taken = {column for column, left in spans.items() if left}
    spans.update({column: spans[column] - 1 for column in taken})
    for cell in row.children:
        while len(cells) in taken:
            cells.append(HtmlNode("td", cell.line))
        across = _cell_span(cell, "colspan")
        columns = range(len(cells), len(cells) + across)
        spans.update(dict.fromkeys(columns, _cell_span(cell, "rowspan") - 1))
        cells += cell, *[HtmlNode(cell.tag, cell.line)] * (across - 1)
    return cells


def _make_callout(line: int, blocks: Sequence[BookBlock], kind: Any) -> b.Callout:
    """Make a call-out, whose kind comes from the bold words or `[!NOTE]` that it starts with."""
    first, alert = blocks[0], None
    if isinstance(first, b.Prose) and first.inlines:
        lead, *rest = first.inlines
        if alert := re.match(r"\[!(\w+)\]", lead.text):
            label = lead._replace(text=f"{alert[1].capitalize()}.", bold=True)
            rest = [lead._replace(text=lead.text[alert.end() :]), *rest]
            lead, blocks = label, (replace(first, inlines=(label, *rest)), *blocks[1:])
        if lead.bold and not kind:
            words = re.sub(r"\W+", "-", lead.text.lower())
            kind = next((k for name, k in _CALLOUTS.items() if words.startswith(name)), "note")
    return b.Callout(line, tuple(blocks), kind or "quote", alert[1] if alert else "")
