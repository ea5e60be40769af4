"""Turning a text layer and a card into styled paragraphs."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypeVar, cast

from pnp.colors import BLACK
from pnp.expressions.language import Template
from pnp.findings import InputError, Severity
from pnp.geometry import Box
from pnp.layout.edition_layout import PrintedPhrase
from pnp.layout.keywords import style_keywords
from pnp.layout.layers import TextLayer, TextSettings
from pnp.layout.numbering import hold_numbering
from pnp.layout.ruler import ruler_of
from pnp.layout.state import (
    LayoutState,
    SettingError,
    is_true,
    iterate_loop,
    optional_value,
    value_or,
)
from pnp.layout.values import Scope, SettingValue
from pnp.text.markup import parse_markup
from pnp.text.model import Align, Paragraph, Span, Style
from pnp.text.punctuation import punctuate

T = TypeVar("T")
_Own = SettingValue[T] | None

_MAX_CHARACTERS = 20_000


class ParagraphBuilder:
    """Makes a text layer's paragraphs for one card."""

    def __init__(self, layer: TextLayer, box: Box | None, state: LayoutState) -> None:
        self.layer, self.box, self.state = layer, box, state
        self.explained: set[str] = set()
        self.typed: defaultdict[str, list[str]] = defaultdict(list)  # behind each curly quote
        self.phrases: list[PrintedPhrase] = []  # those of an edition that are in the text

    def value(self, part: TextSettings, own: _Own[T], base: _Own[T], scope: Scope, default: T) -> T:
        """Evaluate a paragraph's own setting, or else the layer's."""
        if own is None and base is None:
            return default
        return value_or(part, own, scope, value_or(self.layer, base, scope, default))

    def add_flaw(self, code: str, message: str, holding: str, severity: Severity = "error") -> None:
        translated = [phrase for phrase in self.phrases if phrase.cell]
        blamed = max(
            translated, key=lambda p: (holding in p.translation, len(p.translation)), default=None
        )
        cell = blamed.cell if blamed else self.state.find_cell(self.layer.names, holding)
        self.state.add_flaw(InputError(code, message), self.layer.origin, cell, self.box, severity)

    def make_style(self, part: TextSettings, scope: Scope) -> Style:
        layer, resources, value = self.layer, self.state.resources, self.value
        fonts = value(part, part.font, layer.font, scope, ())
        fonts = tuple(map(resources.edition.swap_font, fonts)) if resources.edition else fonts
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
        ruler = ruler_of(scope)
        outline_width = value(
            part, part.outline_width, layer.outline_width, scope, 0.7 * ruler.even
        )
        return Style(
            fonts + resources.font,
            value(part, part.size, layer.size, scope, ruler.type_size(9)),
            weight,
            value(part, part.italic, layer.italic, scope, False),
            value(part, part.color, layer.color, scope, BLACK),
            value(part, part.tracking, layer.tracking, scope, 0),
            value(part, part.features, layer.features, scope, ()),
            outline,
            outline_width if outline else 0,
            resources.language,
        )

    def make_spans(self, part: TextSettings, text: str, style: Style) -> Iterator[Span]:
        resources, marks = self.state.resources, parse_markup(text)
        keywords = part.keywords or self.layer.keywords or "plain"
        if keywords != "plain" and resources.glossary:
            explained = self.explained if keywords == "explained" else None
            marks = list(style_keywords(marks, resources.glossary, explained))
        if (part.quotes or self.layer.quotes) == "typographic":
            language = (resources.language or "en").replace("_", "-").partition("-")[0].lower()
            texts, typed = punctuate([(m.text, not m.icon) for m in marks], language, dashes=False)
            marks = [mark._replace(text=text) for mark, text in zip(marks, texts, strict=True)]
            for quote, each in typed.items():
                self.typed[quote] += each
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

    def render(self, words: Template, scope: Scope) -> str:
        if not (edition := self.state.resources.edition):
            return words.render(scope, styled=True).strip()
        own = edition.translate_typed(words, self.layer.name if words is self.layer.text else None)
        text, phrases = self.state.read_marks(own.render(scope, styled=True), self.box)
        self.phrases += phrases
        return text.strip()

    def make_paragraph(self, part: TextSettings, words: Template, scope: Scope) -> Paragraph | None:
        layer = self.layer
        try:
            text = self.render(words, scope)
            if held := self.state.held:
                fixed = self.render(words, {**scope, **held})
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
        usual_align = "center" if layer.curve or layer.path else "start"
        align = self.value(part, part.align, layer.align, scope, usual_align)
        if self.state.mirrored and (edition := self.state.resources.edition):
            start = "right" if edition.is_right_to_left else "left"
            align = {"left": "right", "right": "left", "start": start}.get(align, align)
        return Paragraph(
            spans,
            cast(Align, align),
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
