"""Split a face's layers into the text that is meant to be read and its background."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from pnp.colors import Color
from pnp.faces import Face, Item
from pnp.finding_codes import TEXT_OVERFLOWS
from pnp.geometry import Box
from pnp.proof.glyph_outlines import GlyphOutlines, outline_glyphs
from pnp.proof.model import layers_of
from pnp.proof.sampling import painted_bounds
from pnp.proof.settings import ProofSettings
from pnp.text.model import TextBlock
from pnp.units import MM

KEYLINE_DEPTH = 1 * MM  # paint that lies no deeper inside the cut is a keyline, not a background
_MAX_SHADOW_OFFSET = 0.25  # in em
_MAX_COPY_OFFSET = 0.2  # points


@dataclass(frozen=True, eq=False)
class TextLayers:
    """A face as the checks see it: its texts, and every other item by its index among the layers.

    `bleed` is the width to check. `shadows` has the colour of the copy behind a text, if any.
    """

    face: Face
    bleed: float
    texts: tuple[GlyphOutlines, ...]
    background: Mapping[int, Item]
    shadows: Mapping[GlyphOutlines, Color]

    @cached_property
    def fitting_texts(self) -> list[GlyphOutlines]:
        """The texts that don't overflow. One that does shouldn't be faulted for where it lands."""
        overflows = [flaw for flaw in self.face.flaws if flaw.finding.code in TEXT_OVERFLOWS]
        places = {flaw.finding.place for flaw in overflows}
        return [
            text
            for text in self.texts
            if places.isdisjoint((text.item.place, text.item.origin))
            or not any(flaw.box and flaw.box.overlap(text.bounds) for flaw in overflows)
        ]

    @cached_property
    def sampled_bounds(self) -> dict[int, Box]:
        """The painted bounds of each background item that touches a text or the cut.

        Without the other items, most cards have the same background, which is drawn only once.
        """
        inner = Box(0, 0, 0, 0) if self.face.die else self.face.trim.grow(-KEYLINE_DEPTH)
        return {
            index: box
            for index, box in ((n, painted_bounds(item)) for n, item in self.background.items())
            if (self.bleed and not inner.contains(box))
            or any(box.overlap(text.bounds) for text in self.fitting_texts)
        }


def split_text_layers(face: Face, settings: ProofSettings) -> TextLayers:
    """Sort the layers. Ignored text is background, and so is one symbol with words on top of it."""
    background, texts = {}, []
    for index, item in enumerate(layers_of(face)):
        if not isinstance(item.content, TextBlock) or item.layer in settings.ignore:
            background[index] = item
        elif text := outline_glyphs(item, index):
            texts.append(text)
    shadows: dict[GlyphOutlines, Color] = {}
    behind: set[GlyphOutlines] = set()
    for lower, upper in combinations(texts, 2):
        if lower.text == upper.text and _is_copy(lower, upper):
            behind.add(lower)
            style = lower.words[0].style
            if style.outline or _offset(lower, upper) > _MAX_COPY_OFFSET:
                shadows[upper] = (style.outline or style.color).fade(lower.item.opacity)
        elif _is_symbol(lower) and lower.bounds.contains(upper.bounds):
            behind.add(lower)
            background[lower.index] = lower.item
    in_front = tuple(text for text in texts if text not in behind)
    bleed = min(settings.bleed, face.bleed)
    return TextLayers(face, bleed, in_front, dict(sorted(background.items())), shadows)


def _offset(lower: GlyphOutlines, upper: GlyphOutlines) -> float:
    return max(abs(a - b) for a, b in zip(lower.bounds, upper.bounds, strict=True))


def _is_copy(lower: GlyphOutlines, upper: GlyphOutlines) -> bool:
    """Whether the lower text is the upper's shadow or outline. A shift in one colour is a blur."""
    below, above = lower.words[0].style, upper.words[0].style
    alike = below.color == above.color and lower.item.opacity == upper.item.opacity
    return _offset(lower, upper) <= (_MAX_COPY_OFFSET if alike else _MAX_SHADOW_OFFSET * above.size)


def _is_symbol(text: GlyphOutlines) -> bool:
    return len(text.point_counts) == 1 and not text.words[0].text.isalnum()
