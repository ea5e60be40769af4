"""A text layer becomes a fitted block of type, and whatever is wrong with it a flaw."""

import unicodedata
from collections.abc import Iterator
from typing import TypeVar, cast

from pnp.colors import BLACK
from pnp.expressions.language import Template
from pnp.findings import Problem, Severity
from pnp.geometry import Box, bounds
from pnp.layout.context import Job, fault, get, holds, maybe, rounds
from pnp.layout.face import Item
from pnp.layout.keywords import with_keywords
from pnp.layout.layers import TextLayer, TextParagraph, Type
from pnp.layout.values import Scope, Value
from pnp.text.fit import fit_text
from pnp.text.library import missing_advice
from pnp.text.markup import parse_markup
from pnp.text.model import Align, InlineIcon, Paragraph, Span, Style, TextBlock, VAlign

T = TypeVar("T")

_MOST_CHARACTERS = 20_000


class _Setter:
    def __init__(self, layer: TextLayer, box: Box, job: Job) -> None:
        self.layer, self.box, self.job = layer, box, job
        self.explained: set[str] = set()

    def value(
        self, part: Type, own: Value[T] | None, layers: Value[T] | None, scope: Scope, default: T
    ) -> T:
        if own is None and layers is None:
            return default
        return get(part, own, scope, get(self.layer, layers, scope, default))

    def flag(self, problem: Problem, holding: str = "", severity: Severity = "error") -> None:
        cell = self.job.cell(self.layer.names, holding)
        self.job.flag(problem, self.layer.place_of(), cell, self.box, severity)

    def style(self, part: Type, scope: Scope) -> Style:
        layer, studio, value = self.layer, self.job.studio, self.value
        fonts = value(part, part.font, layer.font, scope, ())
        for font in fonts:
            try:
                studio.fonts.require(font)
            except Problem as problem:
                owner = part if part.font else layer
                raise fault(problem, owner, owner.font) from None
        weight = value(part, part.weight, layer.weight, scope, 400)
        if value(part, part.bold, None if part.weight else layer.bold, scope, False):
            weight = _bolder(weight)
        outline = maybe(part, part.outline, scope) or maybe(layer, layer.outline, scope)
        return Style(
            fonts + studio.font,
            value(part, part.size, layer.size, scope, 9),
            weight,
            value(part, part.italic, layer.italic, scope, False),
            value(part, part.color, layer.color, scope, BLACK),
            value(part, part.tracking, layer.tracking, scope, 0),
            value(part, part.features, layer.features, scope, ()),
            outline,
            value(part, part.outline_width, layer.outline_width, scope, 0.7) if outline else 0,
            studio.language,
        )

    def spans(self, part: Type, text: str, style: Style) -> Iterator[Span]:
        studio, marks = self.job.studio, parse_markup(text)
        keywords = part.keywords or self.layer.keywords or "plain"
        if keywords != "plain" and studio.glossary:
            explained = self.explained if keywords == "explained" else None
            marks = list(with_keywords(marks, studio.glossary, explained))
        for mark in marks:
            own = style
            if mark.bold or mark.italic:
                weight = _bolder(style.weight) if mark.bold else style.weight
                own = style._replace(weight=weight, italic=style.italic != mark.italic)
            if mark.icon:
                yield self.icon(mark.text, own)
            elif mark.text:
                yield Span(mark.text, own)

    def icon(self, name: str, style: Style) -> Span:
        try:
            return Span(self.job.studio.art.icon(name), style)
        except Problem as problem:
            token, card = f"{{{name}}}", self.job.card
            if problem.code == "unknown-icon":
                if card and name in card.fields:
                    problem = Problem(problem.code, f"a field needs two braces: {{{{ {name} }}}}")
                self.flag(
                    Problem(problem.code, f"{token} prints as typed, as {problem}"),
                    token,
                    "warning",
                )
            else:
                self.flag(problem, token)
            return Span(token, style)

    def paragraph(self, part: Type, template: Template, scope: Scope) -> Paragraph | None:
        layer = self.layer
        try:
            text = template.render(scope, styled=True).strip()
            if len(text) > _MOST_CHARACTERS:
                raise Problem(
                    "too-large", f"the text is over {_MOST_CHARACTERS:,} characters; shorten it"
                )
        except Problem as problem:
            raise fault(problem, part, template) from None
        if not text:
            return None
        style = self.style(part, scope)
        spans = tuple(self.spans(part, text, style))
        if not spans:
            return None
        return Paragraph(
            spans,
            cast(Align, self.value(part, part.align, layer.align, scope, "start")),
            self.value(part, part.leading, layer.leading, scope, 1.18),
            self.value(part, part.spacing, layer.spacing, scope, style.size * 0.4),
            bool(layer.hyphenate if part.hyphenate is None else part.hyphenate),
        )

    def paragraphs(self, scope: Scope) -> Iterator[Paragraph | None]:
        if self.layer.text is not None:
            yield self.paragraph(self.layer, self.layer.text, scope)
        part: TextParagraph
        for part in self.layer.paragraphs:
            for _, _, inside in rounds(part, scope, self.job):
                if holds(part, part.when, inside):
                    yield self.paragraph(part, part.text, inside)


def _bolder(weight: int) -> int:
    return 700 if weight < 600 else 900


def text(layer: TextLayer, box: Box, scope: Scope, job: Job) -> Item | None:
    setter, studio = _Setter(layer, box, job), job.studio
    paragraphs = tuple(filter(None, setter.paragraphs(scope)))
    if not paragraphs:
        return None
    box = box.grown(-min(layer.padding, box.width / 2, box.height / 2))
    size = get(layer, layer.size, scope, paragraphs[0].spans[0].style.size)
    least = min(size, get(layer, layer.min_size, scope, size))
    valign = cast(VAlign, get(layer, layer.valign, scope, "top"))
    block = fit_text(
        paragraphs,
        box.width,
        box.height,
        studio.fonts,
        min_scale=least / size,
        valign=valign,
        wrap=layer.wrap,
        break_words=job.lenient,
    )
    if block.overflow:
        smaller = "lower min_size" if layer.min_size else "give it a min_size"
        mend = "shorten it" if job.lenient else f"shorten it, enlarge its box or {smaller}"
        words = " ".join(block.text.split())
        shown = words if len(words) <= 28 else f"{words[:27].rstrip()}…"
        setter.flag(
            Problem("text-overflow", f"“{shown}” doesn't fit at {least:g} pt; {mend}"), words[:12]
        )
    if block.missing:
        named = ", ".join(map(_described, block.missing[:4]))
        message = f"no font has {named}; {missing_advice(block.missing)}"
        setter.flag(Problem("missing-glyph", message), block.missing[0])
    return Item(block, box)


def _described(character: str) -> str:
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return f"{character} ({name})" if character.isprintable() else name


def ink(block: TextBlock, box: Box) -> list[Box]:
    """For each line, the box from the height of its capitals down to its baseline."""
    boxes = []
    for baseline, line in block.lines:
        if line.runs:
            rise = max(
                -run.box.y if isinstance(run, InlineIcon) else run.font.cap_height * run.style.size
                for run in line.runs
            )
            boxes.append(Box(box.x + line.x, box.y + baseline - rise, line.width, rise))
    return boxes


def ink_bounds(block: TextBlock, box: Box) -> Box:
    return bounds(corner for line in ink(block, box) or [box] for corner in line.corners)
