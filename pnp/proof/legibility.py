"""Whether words can be read: their contrast with what lies under them, and what lies over them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from pnp.colors import BLACK, CLEAR, WHITE, Color
from pnp.faces import Item, Shape
from pnp.geometry import Box, rectangle
from pnp.proof.glyph_outlines import Floats, GlyphOutlines
from pnp.proof.model import CheckResult, origin_of, quote_excerpt
from pnp.proof.sampling import ColorSample, ColorSampler
from pnp.proof.settings import ProofSettings
from pnp.proof.text_layers import TextLayers
from pnp.text.model import Style

_MIN_OUTLINE_WIDTH = 0.02  # in em; a thinner outline doesn't help the eye
_MIN_TRANSMISSION = 0.15  # a layer that lets less through hides what is under it
_MAX_WEAK_SHARE = 0.6  # of a letter; less is a speck or a line in the picture
_MAX_HIDDEN_SHARE = 0.4


class TextSamples(NamedTuple):
    """The colours round some words: under them, and of later layers over black and over white."""

    glyphs: GlyphOutlines
    shadow: Color | None
    under: ColorSample
    over: tuple[ColorSample, ColorSample] | None
    covers: tuple[Item, ...]


def request_text_samples(
    ink: GlyphOutlines, reading: TextLayers, ground: Mapping[int, Box], sampler: ColorSampler
) -> TextSamples:
    """`ground` has the reach of each of the reading's ground items that matters."""
    face, items, points = reading.face, reading.background, ink.points
    later = [n for n, box in ground.items() if n > ink.index and box.overlap(ink.bounds)]
    # Later layers that miss the words stay in, so that all the words of a face share one picture.
    under = sampler.request(face, (items[n] for n in ground if not later or n < later[0]), points)
    covers, over = tuple(items[n] for n in later), None
    if covers or ink.item.clips:
        whole = face.trim.grow(face.bleed)
        black = Item(Shape(rectangle(whole), BLACK), whole)
        white = Item(Shape(rectangle(whole), WHITE), whole, clips=ink.item.clips)
        over = (
            sampler.request(face, (black, *covers), points),
            sampler.request(face, (black, white, *covers), points),
        )
    return TextSamples(ink, reading.shadows.get(ink), under, over, covers)


def _luminance(colors: Floats) -> Floats:
    linear = np.where(colors <= 0.04045, colors / 12.92, ((colors + 0.055) / 1.055) ** 2.4)
    luminance: Floats = linear @ (0.2126, 0.7152, 0.0722)
    return luminance


def _contrast_ratio(one: Floats, other: Floats) -> Floats:
    ratio: Floats = (np.maximum(one, other) + 0.05) / (np.minimum(one, other) + 0.05)
    return ratio


def _outline_color(style: Style, shadow: Color | None) -> Color:
    outlined = style.outline_width >= _MIN_OUTLINE_WIDTH * style.size
    return (style.outline if outlined else None) or shadow or CLEAR


def _blend_onto(ink: GlyphOutlines, colors: list[Color], ground: Floats) -> Floats:
    """Each mark's colour as it comes out on the ground."""
    each = ink.repeat_per_point(np.array(colors, dtype=float))
    printed: Floats = ground + (each[:, :3] - ground) * each[:, 3:] * ink.item.opacity
    return printed


def check_legibility(probe: TextSamples, settings: ProofSettings) -> Iterator[CheckResult]:
    ink, ground = probe.glyphs, probe.under.colors
    veil, through = np.zeros_like(ground), np.ones_like(ground)
    if probe.over:
        veil = probe.over[0].colors
        through = probe.over[1].colors - veil
    hidden = through.max(axis=1) < _MIN_TRANSMISSION
    if (lost := (ink.flagged_shares(hidden) > _MAX_HIDDEN_SHARE) & ink.is_significant).any():
        yield _describe_hidden(probe, *ink.locate_words(lost))
    rims = [_outline_color(mark.style, probe.shadow) for mark in ink.words]
    rim = _blend_onto(ink, rims, ground) if any(color.alpha for color in rims) else ground
    fill = _blend_onto(ink, [mark.style.color for mark in ink.words], rim)
    letter, paper = (_luminance(veil + through * colors) for colors in (fill, ground))
    contrast = _contrast_ratio(letter, paper)
    if rim is not ground:
        edge = _luminance(veil + through * rim)
        contrast = np.maximum.reduce(
            [contrast, _contrast_ratio(letter, edge), _contrast_ratio(edge, paper)]
        )
    weak = (contrast < settings.min_contrast - 0.05) & ~hidden
    typed = np.array([mark.font is not None for mark in ink.words])[ink.word_indices]
    if (faint := (ink.flagged_shares(weak) > _MAX_WEAK_SHARE) & ink.is_significant & typed).any():
        ratio = float(np.median(contrast[weak & np.repeat(faint, ink.point_counts)]))
        words, box = ink.locate_words(faint)
        message = (
            f"{quote_excerpt(words)} has a contrast of {ratio:.1f} to 1 with what lies under it, and the "
            f"least is {settings.min_contrast:g}; change a colour, or give the text an outline"
        )
        yield CheckResult("low-contrast", message, ink.item, box, score=ratio)


def _describe_hidden(probe: TextSamples, words: str, box: Box) -> CheckResult:
    def covered(item: Item) -> tuple[float, float]:
        shared = item.bounds.overlap(box) or Box(0, 0, 0, 0)
        return round(shared.width * shared.height), -item.box.width * item.box.height

    cover = max(probe.covers, key=covered, default=None)
    if cover is None:
        message = f"{quote_excerpt(words)} is cut off by its group's edge; move its box in"
        return CheckResult("text-hidden", message, probe.glyphs.item, box)
    line = origin_of(cover).line
    name = f"the layer {cover.layer}" if cover.layer else f"the layer at line {line}"
    message = (
        f"{quote_excerpt(words)} is hidden under {name if cover.layer or line else 'a later layer'}; "
        "move one of them, or put the text after it"
    )
    return CheckResult("text-hidden", message, probe.glyphs.item, box, origin_of(cover))
