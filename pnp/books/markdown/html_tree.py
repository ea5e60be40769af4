"""Build one tree of Markdown's blocks and the HTML among them, however badly it is nested."""

import re
import textwrap
from dataclasses import dataclass, field
from html import unescape
from typing import Any

from markdown_it.token import Token

from pnp.books.markdown.comments import strip_comments
from pnp.books.markdown.parser import MAX_DEPTH, TAG, HtmlTag, markdown_parser, read_tag

_VOID_TAGS = {"hr", "col", "link", "meta"}
# Opening one of these ends an open one of its kin, unless one of the fences lies between.
_IMPLIED_ENDS = {
    "p": ({"p"}, {"div", "li", "td", "blockquote"}),
    "li": ({"li"}, {"ul", "ol"}),
    "tr": ({"tr"}, {"table"}),
    **dict.fromkeys(("td", "th"), ({"td", "th"}, {"tr"})),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl"})),
}


@dataclass(slots=True)
class HtmlNode:
    """An element. `token` is Markdown's own, for text, code and directives."""

    tag: str
    line: int
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["HtmlNode"] = field(default_factory=list)
    token: Token | None = None
    html: bool = False

    @property
    def classes(self) -> set[str]:
        return set(self.attributes.get("class", "").lower().replace("_", "-").split())


def build_tree(source: str, env: dict[str, Any]) -> HtmlNode:
    builder = _HtmlTreeBuilder(env)
    builder.add_markdown(source, 1)
    return builder.open[0]


class _HtmlTreeBuilder:
    def __init__(self, env: dict[str, Any]) -> None:
        self.env = env
        self.open = [HtmlNode("root", 1)]
        self.pending_attributes: dict[str, str] = {}
        self.depth = 0

    def add(self, node: HtmlNode) -> HtmlNode:
        node.attributes |= self.pending_attributes
        self.pending_attributes = {}
        self.open[-1].children.append(node)
        return node

    def add_markdown(self, source: str, first: int) -> None:
        line = first
        for token in markdown_parser().parse(source, self.env):
            line = first + token.map[0] if token.map else line
            if token.nesting > 0:
                attributes = {key: str(value) for key, value in token.attrs.items()}
                self.open.append(self.add(HtmlNode(token.tag, line, attributes)))
                if token.level == MAX_DEPTH - 1:
                    self.add(HtmlNode("too-deep", line))
            elif token.nesting < 0:
                while self.open.pop().html:
                    pass
            elif token.type == "html_block":
                self.add_html(token.content, line)
            elif token.type == "attributes":
                self.add_attributes(token, line)
            elif token.type == "directive":
                token.meta["body"] = tuple((first + at, text) for at, text in token.meta["body"])
                self.add(HtmlNode("directive", line, token=token))
            else:
                tag = {"fence": "code", "code_block": "code"}.get(token.type, token.type)
                self.add(HtmlNode(tag, line + (token.type == "fence"), token=token))

    def add_attributes(self, token: Token, line: int) -> None:
        given = HtmlNode("div", line, token.meta["attributes"])
        siblings = self.open[-1].children
        if token.meta["follows"] and siblings and not given.classes & {"page-break", "pagebreak"}:
            if "toc" in given.classes and siblings[-1].tag not in ("ul", "ol"):
                self.add(given)
            else:
                siblings[-1].attributes |= given.attributes
        elif given.classes & {"toc", "page-break", "pagebreak"}:
            self.add(given)
        else:
            self.pending_attributes |= given.attributes

    def add_html(self, source: str, line: int) -> None:
        """Add HTML: tags shape the tree, and what lies between them is Markdown again."""
        source = strip_comments(source)
        at = 0
        for match in TAG.finditer(source):
            tag = read_tag(match, self.env["closed"])
            if tag and tag.is_block:
                self.add_text(source[at : match.start()], line)
                line += source.count("\n", at, match.end())
                self.add_tag(tag, line, lone=bool(match[4]))
                at = match.end()
        self.add_text(source[at:], line)

    def add_text(self, text: str, line: int) -> None:
        if not text.strip():
            return
        if self.open[-1].tag == "pre":
            code = Token("code", "", 0, content=unescape(re.sub(r"</?code[^>]*>", "", text)))
            self.add(HtmlNode("code", line, token=code))
            return
        head, newline, rest = text.partition("\n")
        if self.depth < 4 and self.open[-1].tag not in ("td", "th", "p", "h1", "h2", "h3", "h4"):
            self.depth += 1
            rest = textwrap.dedent(rest)
            if "<" in rest:  # indented for its tags' sake, which doesn't make it code
                rest = re.sub(r"(?m)^[ \t]+(?=<)", "", rest)
            self.add_markdown(head.lstrip() + newline + rest, line)
            self.depth -= 1
        else:
            token = markdown_parser().parseInline(text.strip(), self.env)[0]
            self.add(HtmlNode("inline", line + (not head.strip()), token=token))

    def add_tag(self, tag: HtmlTag, line: int, lone: bool) -> None:
        kin, fences = ({tag.name}, ()) if tag.closing else _IMPLIED_ENDS.get(tag.name, ((), ()))
        for depth in range(len(self.open) - 1, 0, -1):
            node = self.open[depth]
            if not node.html or node.tag in fences:
                break
            if node.tag in kin:
                del self.open[depth:]
                break
        if not tag.closing:
            node = self.add(HtmlNode(tag.name, line, tag.attributes, html=True))
            if not lone and tag.name not in _VOID_TAGS and len(self.open) < MAX_DEPTH:
                self.open.append(node)
