"""Laying out a text layer as a fitted block of type, with a flaw for whatever is wrong."""

import unicodedata
from collections.abc import Iterator
from typing import TypeVar, cast

from pnp.colors import BLACK
from pnp.expressions.language import Template
from pnp.faces import Item
from pnp.findings import InputError, Severity
from pnp.geometry import Box, bounds
from pnp.layout.keywords import style_keywords
from pnp.layout.layers import TextLayer, TextSettings
from pnp.layout.numbering import hold_numbering
from pnp.layout.state import (
    LayoutState,
    SettingError,
    is_true,
    iterate_loop,
    optional_value,
    value_or,
)
from pnp.layout.values import Scope, SettingValue
from pnp.text.fallback import missing_glyph_hint
from pnp.text.fit import fit_text
from pnp.text.markup import parse_markup
from pnp.text.model import Align, InlineIcon, Paragraph, Span, Style, TextBlock, VAlign

T = TypeVar("T")
_Own = SettingValue[T] | None

_MAX_CHARACTERS = 20_000


class _ParagraphBuilder:
    def __init__(self, layer: TextLayer, box: Box, state: LayoutState) -> None:
        self.layer, self.box, self.state = layer, box, state
        self.explained: set[str] = set()

    def value(self, part: TextSettings, own: _Own[T], base: _Own[T], scope: Scope, default: T) -> T:
        """Evaluate a paragraph's own setting, or else the layer's."""
        if own is None and base is None:
            return default
        return value_or(part, own, scope, value_or(self.layer, base, scope, default))

    def add_flaw(self, code: str, message: str, holding: str, severity: Severity = "error") -> None:
        cell = self.state.find_cell(self.layer.names, holding)
        self.state.add_flaw(InputError(code, message), self.layer.origin, cell, self.box, severity)

    def make_style(self, part: TextSettings, scope: Scope) -> Style:
        layer, resources, value = self.layer, self.state.resources, self.value
        fonts = value(part, part.font, layer.font, scope, ())
        for font in fonts:
            try:
                resources.fonts.require(font)
            except InputError as problem:
                owner = part if part.font else layer
                raise SettingError(problem, owner, owner.font) from None
        weight = value(part, part.weight, layer.weight, scope, 400)
        if value(part, part.bold, None if part.weight else layer.bold, scope, False):
            weight = _bold_weight(weight)
        outline = optional_value(part, part.outline, scope)
        outline = outline or optional_value(layer, layer.outline, scope)
        return Style(
            fonts + resources.font,
            value(part, part.size, layer.size, scope, 9),
            weight,
            value(part, part.italic, layer.italic, scope, False),
            value(part, part.color, layer.color, scope, BLACK),
            value(part, part.tracking, layer.tracking, scope, 0),
            value(part, part.features, layer.features, scope, ()),
            outline,
            value(part, part.outline_width, layer.outline_width, scope, 0.7) if outline else 0,
            resources.language,
        )

    def make_spans(self, part: TextSettings, text: str, style: Style) -> Iterator[Span]:
        resources, marks = self.state.resources, parse_markup(text)
        keywords = part.keywords or self.layer.keywords or "plain"
        if keywords != "plain" and resources.glossary:
            explained = self.explained if keywords == "explained" else None
            marks = list(style_keywords(marks, resources.glossary, explained))
        for mark in marks:
            own = style
            if mark.bold or mark.italic:
                weight = _bold_weight(style.weight) if mark.bold else style.weight
                own = style._replace(weight=weight, italic=style.italic != mark.italic)
            if mark.icon:
                yield self.make_icon_span(mark.text, own)
            elif mark.text:
                yield Span(mark.text, own)

    def make_icon_span(self, name: str, style: Style) -> Span:
        try:
            icon = self.state.resources.art.icon(name)
            self.state.add_art_warnings(icon.art, self.box)
            return Span(icon, style)
        except InputError as problem:
            token, card = f"{{{name}}}", self.state.card
            if defined := self.state.resources.icon_places.get(name.casefold()):
                severity: Severity = "warning" if problem.code == "unknown-icon" else "error"
                self.state.add_flaw(problem, defined, None, self.box, severity)
            elif problem.code == "unknown-icon":
                is_field = card and name in card.fields
                why = f"a field needs two braces: {{{{ {name} }}}}" if is_field else problem
                self.add_flaw(problem.code, f"{token} prints as typed, as {why}", token, "warning")
            else:
                self.add_flaw(problem.code, problem.message, token)
            return Span(token, style)

    def make_paragraph(self, part: TextSettings, words: Template, scope: Scope) -> Paragraph | None:
        layer = self.layer
        try:
            text = words.render(scope, styled=True).strip()
            if held := self.state.held:
                fixed = words.render({**scope, **held}, styled=True).strip()
                text = text if fixed == text else hold_numbering(text, fixed, scope)
            if len(text) > _MAX_CHARACTERS:
                message = f"the text is over {_MAX_CHARACTERS:,} characters; shorten it"
                raise InputError("too-large", message)
        except InputError as problem:
            raise SettingError(problem, part, words) from None
        if not text:
            return None
        style = self.make_style(part, scope)
        spans = tuple(self.make_spans(part, text, style))
        if not spans:
            return None
        return Paragraph(
            spans,
            cast(Align, self.value(part, part.align, layer.align, scope, "start")),
            self.value(part, part.leading, layer.leading, scope, 1.18),
            self.value(part, part.spacing, layer.spacing, scope, style.size * 0.4),
            bool(layer.hyphenate if part.hyphenate is None else part.hyphenate),
        )

    def make_paragraphs(self, scope: Scope) -> Iterator[Paragraph | None]:
        if self.layer.text is not None:
            yield self.make_paragraph(self.layer, self.layer.text, scope)
        for part in self.layer.paragraphs:
            for _, _, inside in iterate_loop(part, scope, self.state):
                if is_true(part, part.when, inside):
                    yield self.make_paragraph(part, part.text, inside)


def _bold_weight(weight: int) -> int:
    return 700 if weight < 600 else 900


def make_text(layer: TextLayer, box: Box, scope: Scope, state: LayoutState) -> Item | None:
    builder, resources = _ParagraphBuilder(layer, box, state), state.resources
    paragraphs = tuple(filter(None, builder.make_paragraphs(scope)))
    if not paragraphs:
        return None
    box = box.grow(-min(layer.padding, box.width / 2, box.height / 2))
    size = value_or(layer, layer.size, scope, paragraphs[0].spans[0].style.size)
    least = min(size, value_or(layer, layer.min_size, scope, size))
    valign = cast(VAlign, value_or(layer, layer.valign, scope, "top"))
    block = fit_text(
        paragraphs,
        box.width,
        box.height,
        resources.fonts,
        min_scale=least / size,
        valign=valign,
        wrap=layer.wrap,
        break_words=state.lenient,
    )
    if block.overflow:
        smaller = "lower min_size" if layer.min_size else "give it a min_size"
        hint = "shorten it" if state.lenient else f"shorten it, enlarge its box or {smaller}"
        words = " ".join(block.text.split())
        shown = words if len(words) <= 28 else f"{words[:27].rstrip()}…"
        message = f"“{shown}” doesn't fit at {least:g} pt; {hint}"
        builder.add_flaw("text-overflow", message, words[:12])
    if block.missing:
        named = ", ".join(map(_describe_character, block.missing[:4]))
        message = f"no font has {named}; {missing_glyph_hint(block.missing)}"
        builder.add_flaw("missing-glyph", message, block.missing[0])
    return Item(block, box)


def _describe_character(character: str) -> str:
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return f"{character} ({name})" if character.isprintable() else name


def line_boxes(block: TextBlock, box: Box) -> list[Box]:
    """Give each line's box, from the height of its capitals down to its baseline."""
    boxes = []
    for baseline, line in block.lines:
        if line.runs:
            rise = max(
                -run.box.y if isinstance(run, InlineIcon) else run.font.cap_height * run.style.size
                for run in line.runs
            )
            boxes.append(Box(box.x + line.x, box.y + baseline - rise, line.width, rise))
    return boxes


def text_bounds(block: TextBlock, box: Box) -> Box:
    return bounds(corner for line in line_boxes(block, box) or [box] for corner in line.corners)
