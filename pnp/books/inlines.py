"""A paragraph's tokens as phrases, and the pictures that stand on lines of their own."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from markdown_it.token import Token

from pnp.books.blocks import Phrase, Phrases, Plate
from pnp.books.dialect import Tag, closed_tags, parser, read_attributes
from pnp.findings import Place, Problem, warning
from pnp.units import parse_length

PIXEL = 0.75  # points, as a browser counts them
_WIDEST_ICON = 48 * PIXEL
# An expression waits outside the Markdown, or a table would take its `|` for a cell's end.
_EXPRESSION = re.compile(r"(?<!\\)\{\{(?:(?!\{\{|\}\}).)*\}\}")
_STAND_IN = re.compile("\ufde0(\\d+)\ufde1")
_STRAYS = {
    "[[": "[[ ]] works only on a line of its own, so this prints as typed",
    "{{": "this {{ has no }} on its line, so it prints as typed",
    "{%": "{% %} doesn't work in a book, so this prints as typed; use {{ a if test else b }}",
}
# Lettered steps, pasted bullets, definitions and the rows of a table that has no header.
_OWN_LINE = re.compile(r"(?:\(?[a-z]\)|[a-z]\.|[•◦▪:|]) ")
_MARKS = {
    **dict.fromkeys(("strong", "b", "mark"), "bold"),
    **dict.fromkeys(("em", "i", "cite", "var", "dfn", "u", "ins"), "italic"),
    **dict.fromkeys(("code", "kbd", "tt", "samp"), "code"),
    **dict.fromkeys(("s", "del", "strike"), "struck"),
}
_SCRIPTS = {
    "sup": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "sub": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
}


class Inlines:
    """Reads the text of one file. `source` is what the block parser must be given."""

    def __init__(self, text: str, file: str, game: bool) -> None:
        self.file = file
        self.game = game
        self.expressions: list[str] = []
        text = re.sub("[\ufdd0-\ufdef]", "", text)
        self.source = _EXPRESSION.sub(self._set_aside, text) if game else text
        self.env: dict[str, Any] = {"closed": closed_tags(text), "game": game}
        self.env |= {"file": file, "cells": 0}

    def _set_aside(self, match: re.Match[str]) -> str:
        self.expressions.append(match[0])
        return f"\ufde0{len(self.expressions) - 1}\ufde1"

    def as_typed(self, text: str) -> str:
        return _STAND_IN.sub(lambda match: self.expressions[int(match[1])], text)

    def parse(self, text: str, line: int) -> Phrases:
        """The phrases of a caption or a note."""
        return as_phrases(self.read(parser().parseInline(text, self.env)[0], line)[0])

    def read(self, inline: Token, line: int) -> tuple[list[Phrase | Plate], dict[str, str]]:
        """The content, and its attributes. A line's end is a phrase of `\\r`, a break of `\\n`."""
        reader = _Reader(self, line)
        for token in inline.children or ():
            reader.take(token)
        if inline.meta.get("overfull"):
            message = "this row has more cells than the header; for a | in a cell, write \\|"
            fault = warning("extra-cells", message, Place(self.file, line=line))
            reader.parts.append(Phrase("", line, fault=fault))
        return reader.parts, reader.attributes


class _Reader:
    def __init__(self, inlines: Inlines, line: int) -> None:
        self.inlines = inlines
        self.line = line
        self.parts: list[Phrase | Plate] = []
        self.attributes: dict[str, str] = {}
        self.marks: Counter[str] = Counter()
        self.link: str | None = None

    def phrase(self, text: str) -> Phrase:
        bold, italic, code, struck = (
            self.marks[mark] > 0 for mark in ("bold", "italic", "code", "struck")
        )
        return Phrase(text, self.line, "text", bold, italic, code, struck, self.link)

    def take(self, token: Token) -> None:
        kind, content = token.type, token.content
        if kind == "text":
            self.text(content)
        elif kind == "text_special":
            self.parts.append(self.phrase(content))
        elif kind in ("softbreak", "hardbreak"):
            self.parts.append(self.phrase("\r" if kind == "softbreak" else "\n"))
            self.line += 1
        elif kind == "code_inline":
            self.parts.append(self.phrase(self.inlines.as_typed(content))._replace(code=True))
        elif kind == "icon":
            self.parts.append(self.phrase(self.inlines.as_typed(content))._replace(kind="icon"))
        elif kind == "image":
            self.picture({k: str(v) for k, v in token.attrs.items()} | {"alt": content})
        elif kind == "attributes":
            self.kramdown(read_attributes(content))
        elif kind == "tag":
            if token.meta["tag"]:
                self.tag(token.meta["tag"])
            self.line += content.count("\n")
        else:
            attributes = {key: str(value) for key, value in token.attrs.items()}
            self.tag(Tag(token.tag, token.nesting < 0, attributes))

    def text(self, text: str) -> None:
        for script, table in _SCRIPTS.items():
            text = text.translate(table) if self.marks[script] and "\ufde0" not in text else text
        for index, part in enumerate(_STAND_IN.split(text)):
            if index % 2:
                code = self.inlines.expressions[int(part)]
                self.parts.append(self.phrase(code)._replace(kind="expression"))
            elif part:
                strays = [
                    say for sign, say in _STRAYS.items() if self.inlines.game and sign in part
                ]
                place = Place(self.inlines.file, line=self.line)
                fault = warning("stray-markup", strays[0], place) if strays else None
                self.parts.append(self.phrase(re.sub(r"[ \t]+", " ", part))._replace(fault=fault))

    def kramdown(self, attributes: dict[str, str]) -> None:
        if self.parts and isinstance(self.parts[-1], Plate):
            self.parts[-1] = _sized(self.parts[-1], attributes)
        else:
            self.attributes |= attributes

    def tag(self, tag: Tag) -> None:
        name, attributes = tag.name, tag.attributes
        if anchor := attributes.get("id") or (name == "a" and attributes.get("name")):
            self.attributes["id"] = f"{self.attributes.get('id', '')} {anchor}"
        if name == "a":
            last = self.parts[-1] if self.parts else None
            bare = tag.closing and not (isinstance(last, Plate) or (last and last.link))
            if bare and self.link:
                kind: Any = "page" if self.link.startswith("#") else "text"
                self.parts.append(self.phrase(self.link)._replace(kind=kind))
            address = attributes.get("href")
            self.link = None if address is None else self.inlines.as_typed(address)
        elif name == "img" and not tag.closing:
            self.picture(attributes)
        elif name == "br" or tag.block:
            bullet = "• " if name == "li" and not tag.closing else ""
            last = self.parts[-1] if self.parts else None
            ended = last is None or (isinstance(last, Phrase) and last.text == "\n")
            if name == "br" or not ended:
                self.parts.append(self.phrase("\n"))
            self.text(bullet)
        else:
            mark = _MARKS.get(name, name)
            self.marks[mark] = max(0, self.marks[mark] + (-1 if tag.closing else 1))

    def picture(self, attributes: dict[str, str]) -> None:
        words = attributes.get("title") or attributes.get("alt", "")
        caption = self.inlines.parse(words.replace("![", "["), self.line)
        name = self.inlines.as_typed(attributes.get("src", ""))
        self.parts.append(_sized(Plate(name, self.line, caption), attributes))


def _sized(plate: Plate, attributes: dict[str, str]) -> Plate:
    styled = re.search(r"(?<![\w-])width\s*:\s*([^;]+)", attributes.get("style", ""))
    width = (styled[1] if styled else attributes.get("width", "")).strip()
    with suppress(Problem):
        if width.endswith("%"):
            return plate._replace(share=min(1, max(0.02, parse_length(width[:-1], 1) / 100)))
        return plate._replace(width=max(4, parse_length(width.removesuffix("px"), PIXEL)))
    return plate


def picture_names(name: str) -> list[str]:
    """The files that a picture's address may mean: as typed, or as a web page would take it."""
    return list(dict.fromkeys((name, unquote(name.partition("?")[0]))))


def _is_wide(character: str) -> bool:
    return "\u2e80" <= character <= "\u9fff" or "\uff00" <= character <= "\uffef"


def as_phrases(parts: Sequence[Phrase | Plate]) -> Phrases:
    """Running text, in which a picture is as small as an icon."""
    phrases = [
        Phrase(part.name, part.line, "picture") if isinstance(part, Plate) else part
        for part in parts
    ]
    for index, phrase in enumerate(phrases):
        if phrase.text == "\r":
            before = phrases[index - 1].text[-1:] if index else "\n"
            after = "".join(p.text[:1] for p in phrases[index + 1 : index + 2])
            joined = before == "\n" or (_is_wide(before) and _is_wide(after))
            following = "".join(p.text for p in phrases[index + 1 : index + 2])
            space = "\n" if _OWN_LINE.match(following) else " "
            phrases[index] = phrase._replace(text="" if joined else space)
    for end in (0, -1):
        while phrases and not phrases[end].text.strip(" \n") and _is_mere_text(phrases[end]):
            del phrases[end]
    if phrases and phrases[-1].kind == "text":
        phrases[-1] = phrases[-1]._replace(text=phrases[-1].text.rstrip(" "))
    return tuple(phrases)


def _is_mere_text(phrase: Phrase) -> bool:
    return phrase.kind == "text" and not phrase.fault


def split_figures(parts: Sequence[Phrase | Plate]) -> Iterator[Phrases | list[Plate]]:
    """Text and figures in turn. Pictures are a figure if alone on their line, or given a width."""
    lines: list[list[Phrase | Plate]] = [[]]
    for part in parts:
        lines[-1].append(part)
        if isinstance(part, Phrase) and part.text in ("\r", "\n"):
            lines.append([])
    text: list[Phrase | Plate] = []
    plates: list[Plate] = []
    for line in lines:
        worded = any(isinstance(part, Phrase) and part.text.strip() for part in line)
        for part in line:
            if isinstance(part, Plate) and (
                not worded or part.share or (part.width or 0) > _WIDEST_ICON
            ):
                if phrases := as_phrases(text):
                    yield phrases
                text = []
                plates.append(part)
            elif worded or not plates:
                if plates:
                    yield plates
                plates = []
                text.append(part)
    if plates:
        yield plates
    if phrases := as_phrases(text):
        yield phrases
