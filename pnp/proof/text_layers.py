"""A face sorted into the words that are meant to be read and all that is only their ground."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import combinations

from pnp.colors import Color
from pnp.faces import Face, Item
from pnp.proof.glyph_outlines import GlyphOutlines, outline_glyphs
from pnp.proof.model import layers_of
from pnp.text.model import TextBlock

_MAX_SHADOW_OFFSET = 0.25  # in em
_MAX_COPY_OFFSET = 0.2  # points


@dataclass(frozen=True, slots=True, eq=False)
class TextLayers:
    """`background` has what isn't words, by its index among the layers.

    `shadows` has the colour of the copy that some words have behind them.
    """

    face: Face
    texts: tuple[GlyphOutlines, ...]
    background: Mapping[int, Item]
    shadows: Mapping[GlyphOutlines, Color]


def split_text_layers(face: Face, ignored: Collection[str] = ()) -> TextLayers:
    """Text is ground if its layer is ignored, or if it is one symbol with other words on it."""
    layers = list(layers_of(face))
    ground = {
        index: item
        for index, item in enumerate(layers)
        if not isinstance(item.content, TextBlock) or item.layer in ignored
    }
    inks = [
        ink for n, item in enumerate(layers) if n not in ground and (ink := outline_glyphs(item, n))
    ]
    shadows: dict[GlyphOutlines, Color] = {}
    behind: set[GlyphOutlines] = set()
    for lower, upper in combinations(inks, 2):
        if lower.text == upper.text and _is_copy(lower, upper):
            behind.add(lower)
            style = lower.words[0].style
            if style.outline or _offset(lower, upper) > _MAX_COPY_OFFSET:
                shadows[upper] = (style.outline or style.color).fade(lower.item.opacity)
        elif _is_symbol(lower) and lower.bounds.contains(upper.bounds):
            behind.add(lower)
            ground[lower.index] = lower.item
    words = tuple(ink for ink in inks if ink not in behind)
    return TextLayers(face, words, dict(sorted(ground.items())), shadows)


def _offset(lower: GlyphOutlines, upper: GlyphOutlines) -> float:
    return max(abs(a - b) for a, b in zip(lower.bounds, upper.bounds, strict=True))


def _is_copy(lower: GlyphOutlines, upper: GlyphOutlines) -> bool:
    """A shadow or an outline made by setting the words twice. In one colour it is a blur."""
    below, above = lower.words[0].style, upper.words[0].style
    alike = below.color == above.color and lower.item.opacity == upper.item.opacity
    return _offset(lower, upper) <= (_MAX_COPY_OFFSET if alike else _MAX_SHADOW_OFFSET * above.size)


def _is_symbol(ink: GlyphOutlines) -> bool:
    return len(ink.point_counts) == 1 and not ink.words[0].text.isalnum()
