"""Laying out a text layer as a fitted block of type, with a flaw for whatever is wrong."""

import math
import unicodedata
from dataclasses import replace
from functools import cached_property
from typing import cast

from pnp.faces import Item
from pnp.findings import InputError
from pnp.geometry import Box, bounds, flatten, translation
from pnp.layout.graphics import make_shadow
from pnp.layout.layers import TextLayer
from pnp.layout.length_values import Insets
from pnp.layout.paragraphs import ParagraphBuilder
from pnp.layout.ruler import ruler_of
from pnp.layout.state import (
    LayoutState,
    SettingError,
    optional_value,
    value_or,
)
from pnp.layout.values import Scope
from pnp.text.curves import fit_on_circle, fit_on_path
from pnp.text.fallback import missing_glyph_hint
from pnp.text.fit import fit_text, try_layout
from pnp.text.model import (
    InlineIcon,
    Paragraph,
    Run,
    TextBlock,
    TextShadow,
    VAlign,
)
from pnp.text.placed_runs import place_runs
from pnp.text.punctuation import restore_search_text
from pnp.text.shaped_paragraph import ShapedParagraph, shape_paragraph
from pnp.units import MM, Size

_SHADOW_BLUR = 0.4 * MM


class TextContent:
    """A text layer's paragraphs for one card, before they are fitted to a box."""

    def __init__(
        self, builder: ParagraphBuilder, paragraphs: tuple[Paragraph, ...], scope: Scope
    ) -> None:
        self._builder, self.paragraphs, self._scope = builder, paragraphs, scope
        self._layer = layer = builder.layer
        self._fonts = builder.state.resources.fonts
        self.padding = value_or(layer, layer.padding, scope, Insets())
        if builder.state.mirrored:
            self.padding = self.padding._replace(left=self.padding.right, right=self.padding.left)
        size = value_or(layer, layer.size, scope, paragraphs[0].spans[0].style.size)
        self._least = min(size, value_or(layer, layer.min_size, scope, size))
        self.min_scale = self._least / size
        if floor := ruler_of(scope).least_type:
            smallest = min(span.style.size for each in paragraphs for span in each.spans)
            written = self._least / ruler_of(scope).even
            self.min_scale = max(self.min_scale, min(min(floor, written) / smallest, 1))
        self.valign = cast(VAlign | None, optional_value(layer, layer.valign, scope))

    @property
    def outline_width(self) -> float:
        return max(span.style.outline_width for each in self.paragraphs for span in each.spans)

    @cached_property
    def _shaped(self) -> list[ShapedParagraph]:
        return [shape_paragraph(paragraph, self._fonts) for paragraph in self.paragraphs]

    def widths(self) -> tuple[float, float]:
        """Give the width of the text on unbroken lines, and the least that it could take."""
        wanted = try_layout(self._shaped, math.inf).width
        chunks = (c for each in self._shaped for line in each.hard_lines for c in line.chunks)
        least = max((chunk.width for chunk in chunks), default=0) if self._layer.wrap else wanted
        sides = self.padding.left + self.padding.right
        return wanted + sides, least * self.min_scale + sides

    def heights(self, width: float) -> tuple[float, float]:
        """Give the text's height in this width: at its full size, and at its smallest."""
        width -= self.padding.left + self.padding.right

        def height(scale: float) -> float:
            trial = try_layout(self._shaped, width / scale if self._layer.wrap else math.inf)
            return max(trial.height, trial.ink_bottom - trial.ink_top) * scale

        wanted, ends = height(1), self.padding.top + self.padding.bottom
        return wanted + ends, min(wanted, height(self.min_scale)) + ends

    def fit(self, box: Box) -> TextBlock:
        """Fit the text into the box that its padding leaves."""
        layer, scope, fonts = self._layer, self._scope, self._fonts
        if radius := optional_value(layer, layer.curve, scope):
            size = Size(box.width, box.height)
            return fit_on_circle(self.paragraphs, radius, size, fonts, self.min_scale, self.valign)
        if path := optional_value(layer, layer.path, scope):
            contours = flatten(ruler_of(scope).path_matrix(Box(0, 0, 0, 0)).outline(path), 48)
            if len(contours) != 1:
                problem = InputError("bad-value", "text follows one line; keep one M in its path")
                raise SettingError(problem, layer, layer.path)
            points = contours[0]
            if self._builder.state.mirrored:  # the text is turned back in its box, but not its path
                points = [(box.width - x, y) for x, y in reversed(points)]
            return fit_on_path(self.paragraphs, points, fonts, self.min_scale)
        return fit_text(
            self.paragraphs,
            box.width,
            box.height,
            fonts,
            min_scale=self.min_scale,
            valign=self.valign or "top",
            wrap=layer.wrap,
            break_words=self._builder.state.lenient,
        )

    def make_item(self, block: TextBlock, box: Box) -> Item:
        """Finish the fitted text, and report what is wrong with it."""
        layer, builder = self._layer, self._builder
        if builder.typed:
            lines = restore_search_text([line for _, line in block.lines], builder.typed)
            pairs = zip(block.lines, lines, strict=True)
            block = replace(block, lines=tuple((y, line) for (y, _), line in pairs))
        if layer.shadow and (shadow := make_shadow(layer.shadow, self._scope, _SHADOW_BLUR)):
            block = replace(block, shadow=TextShadow(*shadow[:4]))
        if block.overflow:
            smaller = "lower min_size" if layer.min_size else "give it a min_size"
            larger = "lengthen its path" if layer.path else "enlarge its box"
            hint = "shorten it" if builder.state.lenient else f"shorten it, {larger} or {smaller}"
            words = " ".join(block.text.split())
            shown = words if len(words) <= 28 else f"{words[:27].rstrip()}…"
            message = f"“{shown}” doesn't fit at {round(self._least, 2):g} pt; {hint}"
            builder.add_flaw("text-overflow", message, words[:12])
        if block.missing:
            named = ", ".join(map(_describe_character, block.missing[:4]))
            message = f"no font has {named}; {missing_glyph_hint(block.missing)}"
            builder.add_flaw("missing-glyph", message, block.missing[0])
        return Item(block, box)


def read_text(
    layer: TextLayer, scope: Scope, state: LayoutState, box: Box | None = None
) -> TextContent | None:
    """Read a text layer for one card, or give None if it is blank. Its flaws point at `box`."""
    builder = ParagraphBuilder(layer, box, state)
    paragraphs = tuple(filter(None, builder.make_paragraphs(scope)))
    return TextContent(builder, paragraphs, scope) if paragraphs else None


def make_text(layer: TextLayer, box: Box, scope: Scope, state: LayoutState) -> Item | None:
    text = read_text(layer, scope, state, box)
    if text is None:
        return None
    box = text.padding.shrink(box)
    return text.make_item(text.fit(box), box)


def _describe_character(character: str) -> str:
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return f"{character} ({name})" if character.isprintable() else name


def _capital_box(run: Run | InlineIcon) -> Box:
    if isinstance(run, InlineIcon):
        return run.box._replace(height=-run.box.y)
    rise = run.font.cap_height * run.style.size
    return Box(run.x, -rise, run.width, rise)


def line_boxes(block: TextBlock, box: Box) -> list[Box]:
    """Give each line's box, from the height of its capitals down to its baseline."""
    if block.tracks:
        shift = translation(box.x, box.y)
        return [matrix.then(shift).box(_capital_box(run)) for matrix, run in place_runs(block)]
    boxes = []
    for baseline, line in block.lines:
        if line.runs:
            rise = max(_capital_box(run).height for run in line.runs)
            boxes.append(Box(box.x + line.x, box.y + baseline - rise, line.width, rise))
    return boxes


def text_bounds(block: TextBlock, box: Box) -> Box:
    return bounds(corner for line in line_boxes(block, box) or [box] for corner in line.corners)
