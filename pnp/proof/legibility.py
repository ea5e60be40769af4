"""The legibility checks: text's contrast with what is under it, and layers that hide it."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from pnp.colors import BLACK, CLEAR, WHITE, Color
from pnp.faces import Item, Shape
from pnp.geometry import Box, rectangle
from pnp.outline_offset import Floats
from pnp.proof.glyph_outlines import Flags, GlyphOutlines, bounding_box
from pnp.proof.model import CheckResult, origin_of, quote_excerpt
from pnp.proof.sampling import ColorSample, ColorSampler, PendingCheck
from pnp.proof.settings import ProofSettings
from pnp.proof.text_layers import TextLayers
from pnp.text.model import Style, TextBlock

_MIN_OUTLINE_WIDTH = 0.02  # in em; a thinner outline doesn't help the eye
_MIN_TRANSMISSION = 0.15  # a layer that lets less through hides what is under it
_MAX_WEAK_SHARE = 0.6  # of a letter; less is a speck or a line in the picture
_MAX_HIDDEN_SHARE = 0.4


def check_legibility(
    layers: TextLayers, settings: ProofSettings, sampler: ColorSampler
) -> Iterator[PendingCheck]:
    """Sample the colours under each text, and those of later layers over black and over white."""
    face, items, bounds = layers.face, layers.background, layers.sampled_bounds
    whole = face.trim.grow(face.bleed)
    for text in layers.fitting_texts:
        later = [n for n, box in bounds.items() if n > text.index and box.overlap(text.bounds)]
        # Later layers that miss the text stay in, so that all of a face's texts share one picture.
        stacks = [[items[n] for n in bounds if not later or n < later[0]]]
        covers = [items[n] for n in later]
        if covers or text.item.clips:
            black = Item(Shape(rectangle(whole), BLACK), whole)
            white = Item(Shape(rectangle(whole), WHITE), whole, clips=text.item.clips)
            stacks += [black, *covers], [black, white, *covers]
        samples = [sampler.request(face, stack, text.points) for stack in stacks]
        blended = None
        if text.item.groups:
            blended = sampler.request(face, [*stacks[0], *_color_patches(text)], text.points)
        shadow = layers.shadows.get(text) or _own_shadow(text)
        yield partial(_find_illegible, text, shadow, covers, samples, blended, settings)


def _color_patches(text: GlyphOutlines) -> Iterator[Item]:
    """Make a patch of each word's colour that fades and blends as the word does."""
    for number, word in enumerate(text.words):
        box = bounding_box(text.letter_boxes[text.word_indices == number].reshape(-1, 2)).grow(1)
        patch = Shape(rectangle(box), word.style.color)
        yield Item(patch, box, opacity=text.item.opacity, groups=text.item.groups)


def _own_shadow(text: GlyphOutlines) -> Color | None:
    """Give the colour of the text's shadow at a letter's edge, where a blur has halved it."""
    shadow = text.item.content.shadow if isinstance(text.item.content, TextBlock) else None
    if shadow is None or not any(shadow[1:]):
        return None
    return shadow.color._replace(alpha=shadow.color.alpha / (2 if shadow.blur else 1))


def _find_illegible(
    text: GlyphOutlines,
    shadow: Color | None,
    covers: Sequence[Item],
    samples: Sequence[ColorSample],
    blended: ColorSample | None,
    settings: ProofSettings,
) -> Iterator[CheckResult]:
    under, *over = (sample.colors for sample in samples)
    over_black, over_white = over or (np.zeros_like(under), np.ones_like(under))
    transmission = over_white - over_black
    hidden = transmission.max(axis=1) < _MIN_TRANSMISSION
    if (lost := (text.flagged_shares(hidden) > _MAX_HIDDEN_SHARE) & text.is_significant).any():
        yield _describe_hidden(text, lost, covers)
    outlines = [_outline_color(word.style, shadow) for word in text.words]
    outline = _blend_onto(text, outlines, under) if any(c.alpha for c in outlines) else under
    fill = _blend_onto(text, [word.style.color for word in text.words], outline)
    fill = blended.colors if blended else fill
    # A letter can be read if any two of its fill, its outline and the background differ enough.
    seen = _luminance(over_black + transmission * np.array([fill, outline, under]))
    contrast = (seen.max(axis=0) + 0.05) / (seen.min(axis=0) + 0.05)
    weak = (contrast < settings.min_contrast - 0.05) & ~hidden
    typed = np.array([word.font is not None for word in text.words])[text.word_indices]
    if (faint := (text.flagged_shares(weak) > _MAX_WEAK_SHARE) & text.is_significant & typed).any():
        ratio = float(np.median(contrast[weak & np.repeat(faint, text.point_counts)]))
        words, box = text.locate_words(faint)
        message = (
            f"{quote_excerpt(words)} has a contrast of {ratio:.1f} to 1 with what lies under it, "
            f"and the least is {settings.min_contrast:g}; change a colour, or give the text an "
            "outline"
        )
        yield CheckResult("low-contrast", message, text.item, box, score=ratio)


def _luminance(colors: Floats) -> Floats:
    """`Color.luminance` for a whole array, as a face has thousands of points."""
    linear = np.where(colors <= 0.04045, colors / 12.92, ((colors + 0.055) / 1.055) ** 2.4)
    luminance: Floats = linear @ (0.2126, 0.7152, 0.0722)
    return luminance


def _outline_color(style: Style, shadow: Color | None) -> Color:
    outlined = style.outline_width >= _MIN_OUTLINE_WIDTH * style.size
    return (style.outline if outlined else None) or shadow or CLEAR


def _blend_onto(text: GlyphOutlines, colors: list[Color], under: Floats) -> Floats:
    """The colour at each point, once each word's colour is painted over `under`."""
    each = text.repeat_per_point(np.array(colors, dtype=float))
    blended: Floats = under + (each[:, :3] - under) * each[:, 3:] * text.item.opacity
    return blended


def _describe_hidden(text: GlyphOutlines, letters: Flags, covers: Sequence[Item]) -> CheckResult:
    words, box = text.locate_words(letters)

    def coverage(item: Item) -> tuple[float, float]:
        shared = item.bounds.overlap(box) or Box(0, 0, 0, 0)
        return round(shared.width * shared.height), -item.box.width * item.box.height

    cover = max(covers, key=coverage, default=None)
    if cover is None:
        message = f"{quote_excerpt(words)} is cut off by its group's edge; move its box in"
        return CheckResult("text-hidden", message, text.item, box)
    unnamed = f"the layer at line {line}" if (line := origin_of(cover).line) else "a later layer"
    name = f"the layer {cover.layer}" if cover.layer else unnamed
    hint = "move one of them, or put the text after it"
    message = f"{quote_excerpt(words)} is hidden under {name}; {hint}"
    return CheckResult("text-hidden", message, text.item, box, origin_of(cover))
