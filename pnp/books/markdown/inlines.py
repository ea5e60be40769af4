"""Read a paragraph's tokens as styled text, and find the pictures that stand on their own."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from markdown_it.token import Token

from pnp.books.markdown.blocks import FigureImage, Inline, InlineText, Side
from pnp.books.markdown.parser import HtmlTag, markdown_parser, read_attributes
from pnp.findings import Finding, InputError, Place, make_finding
from pnp.spreadsheets.cell_text import Substitutions
from pnp.units import parse_length

PIXEL = 0.75  # points, as a browser counts them
_MAX_ICON_WIDTH = 48 * PIXEL
# An expression waits outside the Markdown, or a table would take its `|` for a cell's end.
_EXPRESSION = re.compile(r"(?<!\\)\{\{(?:(?!\{\{|\}\}).)*\}\}")
_PLACEHOLDER = re.compile("\ufde0(\\d+)\ufde1")
_STRAY_MARKUP = {
    "[[": "[[ ]] works only on a line of its own, so this prints as typed",
    "{{": "this {{ has no }} on its line, so it prints as typed",
    "{%": "{% %} doesn't work in a book, so this prints as typed; use {{ a if test else b }}",
}
# Lettered steps, pasted bullets, definitions and the rows of a table that has no header.
_OWN_LINE = re.compile(r"(?:\(?[a-z]\)|[a-z]\.|[•◦▪:|]) ")
_TAG_STYLES = {
    **dict.fromkeys(("strong", "b", "mark"), "bold"),
    **dict.fromkeys(("em", "i", "cite", "var", "dfn", "u", "ins"), "italic"),
    **dict.fromkeys(("code", "kbd", "tt", "samp"), "code"),
    **dict.fromkeys(("s", "del", "strike"), "struck"),
}
_SIDES: dict[str, Side] = {"left": "left", "right": "right"}
RAISED_AND_LOWERED = {
    "sup": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "sub": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
}


class InlineParser:
    """Reads the running text of one file. `source` is what the block parser must be given."""

    def __init__(
        self, text: str, file: str, game: bool, substitutions: Mapping[str, str] = {}
    ) -> None:
        self.substitutions = Substitutions(substitutions)
        self.file = file
        self.game = game
        self.expressions: list[str] = []
        text = re.sub("[\ufdd0-\ufdef]", "", text)
        self.source = _EXPRESSION.sub(self._store_expression, text) if game else text
        closed = frozenset(re.findall(r"</([a-zA-Z][\w-]*)\s*>", text))
        self.env: dict[str, Any] = {"closed": closed, "game": game, "file": file, "cells": 0}
        self.notes: dict[str, tuple[int, str]] = self.env.setdefault("notes", {})

    def place(self, line: int) -> Place:
        return Place(self.file, line=line)

    def finding(self, code: str, message: str, line: int) -> Finding:
        return make_finding(code, message, self.place(line))

    def _store_expression(self, match: re.Match[str]) -> str:
        self.expressions.append(match[0])
        return f"\ufde0{len(self.expressions) - 1}\ufde1"

    def restore_expressions(self, text: str) -> str:
        return _PLACEHOLDER.sub(lambda match: self.expressions[int(match[1])], text)

    def parse(self, text: str, line: int) -> InlineText:
        """Parse a caption or a note."""
        return join_inlines(self.read(markdown_parser().parseInline(text, self.env)[0], line)[0])

    def read(
        self, inline_token: Token, line: int
    ) -> tuple[list[Inline | FigureImage], dict[str, str]]:
        """Read a token's content and attributes. A line's end is `\\r`, and a break `\\n`."""
        reader = _InlineTokenReader(self, line)
        for token in inline_token.children or ():
            reader.add_token(token)
        if inline_token.meta.get("overfull"):
            message = "this row has more cells than the header; for a | in a cell, write \\|"
            reader.add("", finding=self.finding("extra-cells", message, line))
        return reader.parts, reader.attributes


class _InlineTokenReader:
    def __init__(self, parser: InlineParser, line: int) -> None:
        self.parser = parser
        self.line = line
        self.parts: list[Inline | FigureImage] = []
        self.attributes: dict[str, str] = {}
        self.open_styles: Counter[str] = Counter()
        self.link: str | None = None

    def add(self, text: str, **changes: Any) -> None:
        """Add text in the styles that are open."""
        styles: dict[str, Any] = {s: self.open_styles[s] > 0 for s in set(_TAG_STYLES.values())}
        self.parts.append(Inline(text, self.line, link=self.link, **styles | changes))

    def add_token(self, token: Token) -> None:
        kind, content = token.type, token.content
        attributes = {key: str(value) for key, value in token.attrs.items()}
        if kind == "text":
            self.add_text(content)
        elif kind == "text_special":
            self.add(content)
        elif kind in ("softbreak", "hardbreak"):
            self.add("\r" if kind == "softbreak" else "\n")
            self.line += 1
        elif kind == "code_inline":
            self.add(self.parser.restore_expressions(content), code=True)
        elif kind == "note":
            self.add(content, kind="note")
        elif kind == "icon" and self.parser.substitutions.pattern.fullmatch(f"{{{content}}}"):
            self.add_text(f"{{{content}}}")
        elif kind == "icon":
            self.add(self.parser.restore_expressions(content), kind="icon")
        elif kind == "image":
            self.add_picture(attributes | {"alt": content})
        elif kind == "attributes":
            self.add_attributes(read_attributes(content))
        elif kind == "tag":
            if token.meta["tag"]:
                self.add_tag(token.meta["tag"])
            self.line += content.count("\n")
        else:
            self.add_tag(HtmlTag(token.tag, token.nesting < 0, attributes))

    def add_text(self, text: str) -> None:
        for script, table in RAISED_AND_LOWERED.items():
            if self.open_styles[script] and "\ufde0" not in text:
                text = text.translate(table)
        for index, part in enumerate(_PLACEHOLDER.split(text)):
            if index % 2:
                self.add(self.parser.expressions[int(part)], kind="expression")
                continue
            for words, is_substitute in self.parser.substitutions.split(part):
                strays = _STRAY_MARKUP if self.parser.game else {}
                say = next((say for sign, say in strays.items() if sign in words), "")
                finding = self.parser.finding("stray-markup", say, self.line) if say else None
                kind = "markup" if is_substitute else "text"
                self.add(re.sub(r"[ \t]+", " ", words), kind=kind, finding=finding)

    def add_attributes(self, attributes: dict[str, str]) -> None:
        if self.parts and isinstance(self.parts[-1], FigureImage):
            self.parts[-1] = _with_width_and_side(self.parts[-1], attributes)
        else:
            self.attributes |= attributes

    def add_tag(self, tag: HtmlTag) -> None:
        name, attributes, last = tag.name, tag.attributes, self.parts[-1] if self.parts else None
        if anchor := attributes.get("id") or (name == "a" and attributes.get("name")):
            self.attributes["id"] = f"{self.attributes.get('id', '')} {anchor}"
        if name == "a":
            bare = tag.closing and not (isinstance(last, FigureImage) or (last and last.link))
            if bare and self.link:
                self.add(self.link, kind="page" if self.link.startswith("#") else "text")
            address = attributes.get("href")
            self.link = None if address is None else self.parser.restore_expressions(address)
        elif name == "img" and not tag.closing:
            self.add_picture(attributes)
        elif name == "br" or tag.is_block:
            ended = last is None or (isinstance(last, Inline) and last.text == "\n")
            if name == "br" or not ended:
                self.add("\n")
            self.add_text("• " if name == "li" and not tag.closing else "")
        else:
            mark = _TAG_STYLES.get(name, name)
            self.open_styles[mark] = max(0, self.open_styles[mark] + (-1 if tag.closing else 1))

    def add_picture(self, attributes: dict[str, str]) -> None:
        words = attributes.get("title") or attributes.get("alt", "")
        caption = self.parser.parse(words.replace("![", "["), self.line)
        name = self.parser.restore_expressions(attributes.get("src", ""))
        self.parts.append(_with_width_and_side(FigureImage(name, self.line, caption), attributes))


def floated_side(attributes: Mapping[str, str], aligned: bool = True) -> Side | None:
    """The side that a picture floats to, however it is written. `aligned` counts `align` too."""
    styled = re.search(r"float\s*:\s*(\w+)", attributes.get("style", ""))
    prefix = "(?:float-?|pull-|img-|align-?)?" if aligned else "(?:float-?|pull-)"
    named = re.search(rf"(?<!\S){prefix}(left|right)(?!\S)", attributes.get("class", ""))
    given = attributes.get("float") or (attributes.get("align", "") if aligned else "")
    return _SIDES.get((found[1] if (found := styled or named) else given).lower())


def _with_width_and_side(image: FigureImage, attributes: dict[str, str]) -> FigureImage:
    """Give the picture the width and the side that the attributes have."""
    image = image._replace(side=floated_side(attributes) or image.side)
    styled = re.search(r"(?<![\w-])width\s*:\s*([^;]+)", attributes.get("style", ""))
    width = (styled[1] if styled else attributes.get("width", "")).strip()
    with suppress(InputError):
        if width.endswith("%"):
            return image._replace(share=min(1, max(0.02, parse_length(width[:-1], 1) / 100)))
        return image._replace(width=max(4, parse_length(width.removesuffix("px"), PIXEL)))
    return image


def _is_wide(character: str) -> bool:
    return "\u2e80" <= character <= "\u9fff" or "\uff00" <= character <= "\uffef"


def join_inlines(parts: Sequence[Inline | FigureImage]) -> InlineText:
    """Join the parts into running text, in which a picture is as small as an icon."""
    inlines = [
        Inline(part.name, part.line, "picture") if isinstance(part, FigureImage) else part
        for part in parts
    ]
    for index, inline in enumerate(inlines):
        if inline.text == "\r":
            before = inlines[index - 1].text[-1:] if index else "\n"
            after = "".join(p.text for p in inlines[index + 1 : index + 2])
            joined = before == "\n" or (_is_wide(before) and _is_wide(after[:1]))
            space = "\n" if _OWN_LINE.match(after) else " "
            inlines[index] = inline._replace(text="" if joined else space)
    for end in (0, -1):
        while inlines and _is_blank(inlines[end]):
            del inlines[end]
    if inlines and inlines[-1].kind == "text":
        inlines[-1] = inlines[-1]._replace(text=inlines[-1].text.rstrip(" "))
    return tuple(inlines)


def _is_blank(inline: Inline) -> bool:
    return inline.kind == "text" and not inline.finding and not inline.text.strip(" \n")


def split_figures(
    parts: Sequence[Inline | FigureImage],
) -> Iterator[InlineText | list[FigureImage]]:
    """Split into text and figures: pictures that are alone on their line, or given a width."""
    lines: list[list[Inline | FigureImage]] = [[]]
    for part in parts:
        lines[-1].append(part)
        if isinstance(part, Inline) and part.text in ("\r", "\n"):
            lines.append([])
    text: list[Inline | FigureImage] = []
    images: list[FigureImage] = []
    for line in lines:
        worded = any(isinstance(part, Inline) and part.text.strip() for part in line)
        for part in line:
            if isinstance(part, FigureImage) and (
                not worded or part.share or part.side or (part.width or 0) > _MAX_ICON_WIDTH
            ):
                if inlines := join_inlines(text):
                    yield inlines
                if images and (part.side or images[-1].side) and part.side != images[-1].side:
                    yield images
                    images = []
                text = []
                images.append(part)
            elif worded or not images:
                if images:
                    yield images
                images = []
                text.append(part)
    if images:
        yield images
    if inlines := join_inlines(text):
        yield inlines
