"""The Markdown that rulebooks are written in: CommonMark, tables, stray HTML, some Kramdown.

Wherever markdown-it would drop a writer's words without a sign, a rule here keeps them.
"""

import re
from functools import cache
from html import unescape
from typing import NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from pnp.books.markdown import extensions, footnotes
from pnp.books.markdown.comments import OPENING, find_comment_end
from pnp.books.markdown.extensions import line_at, push_block
from pnp.findings import Place, job_error

MAX_CELLS = 50_000
MAX_DEPTH = 60  # markdown-it drops whatever is nested deeper

_BLOCK_TAGS = (
    "address|article|aside|blockquote|body|caption|center|col|colgroup|dd|details|div|dl|dt|"
    "figcaption|figure|footer|h[1-6]|head|header|hr|html|li|link|main|meta|nav|ol|p|pre|section|"
    "summary|table|tbody|td|tfoot|th|thead|title|tr|ul"
)
_VALUE = r"""(?:"[^"]*"|'[^']*'|[^\s"'<>]+)"""
TAG = re.compile(rf"<(/?)([a-zA-Z][\w-]*)((?:\s+[\w:.-]+(?:\s*=\s*{_VALUE})?)*)\s*(/?)>")
_ATTRIBUTE = re.compile(rf"([\w:-]+)\s*=\s*({_VALUE})|([.#]?)([\w-]+)")
_KRAMDOWN = re.compile(
    r"\{:(?!:comment\})[^{}\n]*\}|\{#[^\W\d][\w:-]*(?: [^{}\n]*)?\}"
    r"|\{\s*(?:(?:width|height|float|align)\s*=|\.(?:float-)?(?:left|right)\b)[^{}\n]*\}"
)
_DIRECTIVE = re.compile(r"\[\[\s*([\w -]+?)\s*(?::\s*(.*?))?\s*\]\]")
_BULLET = re.compile(r"(?:[-*+]|\d+[.)])\s+")
_ICON = re.compile(r"\{([^\s{}][^{}\n]{0,79})\}")
_ALWAYS_TAGS = "[bh]r|wbr|div|p|li|t[dhr]|d[td]|span|center|strong|em|img|font|table|[ou]l"


class HtmlTag(NamedTuple):
    """An opening or closing HTML tag."""

    name: str
    closing: bool
    attributes: dict[str, str]

    @property
    def is_block(self) -> bool:
        return bool(re.fullmatch(_BLOCK_TAGS, self.name))


def read_tag(match: re.Match[str], closed: frozenset[str]) -> HtmlTag | None:
    """The tag, or None for a writer's `<X>` or `<card name>`, which isn't among those `closed`."""
    closing, name, rest, lone = match.groups()
    usual = re.fullmatch(_ALWAYS_TAGS, name if len(name) == 1 else name.lower()) and not rest
    if closing or lone or usual or "=" in rest or name in closed:
        return HtmlTag(name.lower(), bool(closing), read_attributes(rest))
    return None


def read_attributes(text: str) -> dict[str, str]:
    """Read an HTML tag's attributes, or Kramdown's `{: .class #id}`. A bare word is a class."""
    found: dict[str, str] = {}
    for key, value, sign, word in _ATTRIBUTE.findall(text):
        if key:
            found[key.lower()] = unescape(value.strip("\"'"))
        elif sign == "#":
            found["id"] = word
        else:
            found["class"] = f"{found.get('class', '')} {word}"
    return found


def check_cell_count(count: int, place: Place) -> None:
    """Refuse too many cells: a few bytes can ask for millions, which would take hours."""
    if count > MAX_CELLS:
        message = f"by here the tables have over {MAX_CELLS:,} cells; split the book"
        raise job_error("too-large", message, place)


def _parse_html_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse from a block's tag to the next blank line outside any comment or `<pre>`."""
    at = state.bMarks[start] + state.tShift[start]
    hidden, match = find_comment_end(state.src, at), TAG.match(state.src, at)
    tag = match and read_tag(match, state.env["closed"])
    if state.is_code_block(start) or not (hidden or (tag and tag.is_block)):
        return False
    if silent:
        return True
    last = start
    while True:
        for opening in OPENING.finditer(state.src, max(at, state.bMarks[last]), state.eMarks[last]):
            if opening.start() >= at:
                at = find_comment_end(state.src, opening.start(), pre=True) or at
        while last + 1 < end and at > state.eMarks[last]:
            last += 1
        last += 1
        if hidden or last >= end or state.isEmpty(last) or state.sCount[last] < state.blkIndent:
            break
    push_block(state, "html_block", last, state.getLines(start, last, state.blkIndent, True))
    return True


def _parse_attribute_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse Kramdown attributes, or another tool's way to ask for a page or the contents."""
    text = line_at(state, start)
    words = {r"\newpage": ".page-break", r"\pagebreak": ".page-break", "[TOC]": "toc"}
    if state.is_code_block(start) or not (text in words or _KRAMDOWN.fullmatch(text)):
        return False
    if not silent:
        follows = text not in words and start > 0 and not state.isEmpty(start - 1)
        given = read_attributes(words.get(text, text[1:-1].lstrip(":")))
        push_block(state, "attributes", start + 1, attributes=given, follows=follows)
    return True


def _parse_directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    match = state.env["game"] and _DIRECTIVE.fullmatch(line_at(state, start))
    if not match or state.is_code_block(start) or "]] [[" in match[0]:
        return False
    if silent:
        return True
    name, line = match[1].lower(), start + 1
    body: list[tuple[int, str]] = []
    if name == "anatomy" and line + 1 < end and state.isEmpty(line):
        line += bool(_BULLET.match(line_at(state, line + 1)))
    while name in ("card", "cards", "anatomy") and line < end and not state.isEmpty(line):
        text = line_at(state, line)
        if state.sCount[line] < state.blkIndent or re.match(r"\[\[|#+ |>|---|<(div|!--)", text):
            break
        bullet = _BULLET.match(text)
        if body and not bullet and state.sCount[line] > state.sCount[start]:
            body[-1] = (body[-1][0], f"{body[-1][1]} {text}")
        elif bullet and name == "card":
            break
        else:
            body.append((line, text[bullet.end() :] if bullet else text))
        line += 1
    push_block(state, "directive", line, match[2] or "", name=name, body=body)
    return True


def _parse_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse a table. A row with more cells than the header keeps the rest in its last cell."""
    first = len(state.tokens)
    if not rules_block.table(state, start, end, silent):
        return False
    state.env["cells"] += (len(state.tokens) - first) // 3
    check_cell_count(state.env["cells"], Place(state.env["file"], line=start + 1))
    cells: list[str] = []
    row: list[Token] = []
    for token in state.tokens[first:]:
        if token.type == "tr_open" and token.map:
            cells, row = escapedSplit(line_at(state, token.map[0]).removeprefix("|")), []
        elif token.type == "inline":
            row.append(token)
        elif token.type == "tr_close" and (rest := " ".join(cells[len(row) :]).strip()):
            row[-1].content += f" {rest}"
            row[-1].meta = {"overfull": True}
    return True


def _parse_link_reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse a link's address, leaving `[Heavy]: Slow.` as words."""
    address = re.match(r"\[[^^][^\]]*\]:\s*(?:$|<|#|\S*[./]\w)", line_at(state, start))
    return bool(address) and rules_block.reference(state, start, end, silent)


def _parse_inline_html(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith(("<", "{::"), state.pos):
        return False
    end, tag = find_comment_end(state.src, state.pos), None
    if not end or end > state.posMax:
        match = TAG.match(state.src, state.pos, state.posMax)
        tag = match and read_tag(match, state.env["closed"])
        if not match or not tag:
            return False
        end = match.end()
    if not silent:
        token = state.push("tag", "", 0)
        token.content, token.meta = state.src[state.pos : end], {"tag": tag}
    state.pos = end
    return True


def _parse_braces(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "{":
        return False
    kramdown = _KRAMDOWN.match(state.src, state.pos, state.posMax)
    icon = state.env["game"] and _ICON.match(state.src, state.pos, state.posMax)
    doubled = state.src[state.pos - 1 : state.pos] == "{" or state.src.startswith("{%", state.pos)
    match = kramdown or icon
    if not match or doubled:
        return False
    if not silent:
        token = state.push("attributes" if kramdown else "icon", "", 0)
        token.content = match[0][1:-1].lstrip(":")
    state.pos = match.end()
    return True


class _BookMarkdown(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """Keep file names and headings as typed."""
        return url

    def validateLink(self, url: str) -> bool:
        """Accept any link, so that one which a book can't follow is reported, not printed."""
        return True


@cache
def markdown_parser() -> MarkdownIt:
    """The shared parser. Give it the `env` of an `InlineParser`."""
    markdown = _BookMarkdown("commonmark", {"maxNesting": MAX_DEPTH})
    markdown.enable(["table", "strikethrough"])
    markdown.disable("text_join")  # so that an escaped bracket can be told from a typed one
    blocks = markdown.block.ruler
    ends = ["paragraph", "reference", "blockquote"]
    blocks.at("html_block", _parse_html_block, {"alt": ends})
    blocks.at("table", _parse_table, {"alt": ends[:2]})
    blocks.at("reference", _parse_link_reference)
    blocks.before("table", "command", _parse_attribute_line, {"alt": ends})
    blocks.before("table", "directive", _parse_directive, {"alt": ends})
    blocks.before("table", "fenced_div", extensions.parse_fenced_div, {"alt": ends})
    blocks.before("table", "footnote", footnotes.parse_definition, {"alt": ends})
    markdown.inline.ruler.before("link", "footnote", footnotes.parse_mark)
    blocks.after("heading", "tight_heading", extensions.parse_tight_heading)
    markdown.inline.ruler.after("image", "loose_picture", extensions.parse_loose_picture)
    markdown.inline.ruler.before("emphasis", "inner_star", extensions.parse_inner_star)
    markdown.inline.ruler.at("html_inline", _parse_inline_html)
    markdown.inline.ruler.after("html_inline", "braces", _parse_braces)
    return markdown
