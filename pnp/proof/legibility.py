"""Whether words can be read: their contrast with what lies under them, and what lies over them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from pnp.colors import BLACK, CLEAR, WHITE, Color
from pnp.geometry import Box, rectangle
from pnp.layout.face import Item, Shape
from pnp.proof.faults import Fault, origin_of, quoted
from pnp.proof.ink import Floats, Ink
from pnp.proof.reading import Reading
from pnp.proof.sampling import Sample, Sampler
from pnp.proof.settings import ProofSettings
from pnp.text.model import Style

_HAIRLINE = 0.02  # in em; a thinner outline doesn't help the eye
_OPAQUE = 0.15  # a layer that lets less through hides what is under it
_WEAK_SHARE = 0.6  # of a letter; less is a speck or a line in the picture
_HIDDEN_SHARE = 0.4


class Probe(NamedTuple):
    """The colours round some words: under them, and of later layers over black and over white."""

    ink: Ink
    shadow: Color | None
    under: Sample
    over: tuple[Sample, Sample] | None
    covers: tuple[Item, ...]


def probe(ink: Ink, reading: Reading, ground: Mapping[int, Box], sampler: Sampler) -> Probe:
    """`ground` has the reach of each of the reading's ground items that matters."""
    face, items, points = reading.face, reading.ground, ink.points
    later = [n for n, box in ground.items() if n > ink.index and box.overlap(ink.bounds)]
    # Later layers that miss the words stay in, so that all the words of a face share one picture.
    under = sampler.ask(face, (items[n] for n in ground if not later or n < later[0]), points)
    covers, over = tuple(items[n] for n in later), None
    if covers or ink.item.clips:
        whole = face.trim.grown(face.bleed)
        black = Item(Shape(rectangle(whole), BLACK), whole)
        white = Item(Shape(rectangle(whole), WHITE), whole, clips=ink.item.clips)
        over = (
            sampler.ask(face, (black, *covers), points),
            sampler.ask(face, (black, white, *covers), points),
        )
    return Probe(ink, reading.shadows.get(ink), under, over, covers)


def _luminance(colors: Floats) -> Floats:
    linear = np.where(colors <= 0.04045, colors / 12.92, ((colors + 0.055) / 1.055) ** 2.4)
    luminance: Floats = linear @ (0.2126, 0.7152, 0.0722)
    return luminance


def _ratio(one: Floats, other: Floats) -> Floats:
    ratio: Floats = (np.maximum(one, other) + 0.05) / (np.minimum(one, other) + 0.05)
    return ratio


def _rim(style: Style, shadow: Color | None) -> Color:
    outlined = style.outline_width >= _HAIRLINE * style.size
    return (style.outline if outlined else None) or shadow or CLEAR


def _printed(ink: Ink, colors: list[Color], ground: Floats) -> Floats:
    """Each mark's colour as it comes out on the ground."""
    each = ink.spread(np.array(colors, dtype=float))
    printed: Floats = ground + (each[:, :3] - ground) * each[:, 3:] * ink.item.opacity
    return printed


def illegible(probe: Probe, settings: ProofSettings) -> Iterator[Fault]:
    ink, ground = probe.ink, probe.under.colors
    veil, through = np.zeros_like(ground), np.ones_like(ground)
    if probe.over:
        veil = probe.over[0].colors
        through = probe.over[1].colors - veil
    hidden = through.max(axis=1) < _OPAQUE
    if (lost := (ink.shares(hidden) > _HIDDEN_SHARE) & ink.solid).any():
        yield _hidden(probe, *ink.spot(lost))
    rims = [_rim(mark.style, probe.shadow) for mark in ink.marks]
    rim = _printed(ink, rims, ground) if any(color.alpha for color in rims) else ground
    fill = _printed(ink, [mark.style.color for mark in ink.marks], rim)
    letter, paper = (_luminance(veil + through * colors) for colors in (fill, ground))
    contrast = _ratio(letter, paper)
    if rim is not ground:
        edge = _luminance(veil + through * rim)
        contrast = np.maximum.reduce([contrast, _ratio(letter, edge), _ratio(edge, paper)])
    weak = (contrast < settings.min_contrast - 0.05) & ~hidden
    typed = np.array([mark.font is not None for mark in ink.marks])[ink.owners]
    if (faint := (ink.shares(weak) > _WEAK_SHARE) & ink.solid & typed).any():
        ratio = float(np.median(contrast[weak & np.repeat(faint, ink.counts)]))
        words, box = ink.spot(faint)
        message = (
            f"{quoted(words)} has a contrast of {ratio:.1f} to 1 with what lies under it, and the "
            f"least is {settings.min_contrast:g}; change a colour, or give the text an outline"
        )
        yield Fault("low-contrast", message, ink.item, box, score=ratio)


def _hidden(probe: Probe, words: str, box: Box) -> Fault:
    def covered(item: Item) -> tuple[float, float]:
        shared = item.bounds.overlap(box) or Box(0, 0, 0, 0)
        return round(shared.width * shared.height), -item.box.width * item.box.height

    cover = max(probe.covers, key=covered, default=None)
    if cover is None:
        message = f"{quoted(words)} is cut off by its group's edge; move its box in"
        return Fault("text-hidden", message, probe.ink.item, box)
    line = origin_of(cover).line
    name = f"the layer {cover.layer}" if cover.layer else f"the layer at line {line}"
    message = (
        f"{quoted(words)} is hidden under {name if cover.layer or line else 'a later layer'}; "
        "move one of them, or put the text after it"
    )
    return Fault("text-hidden", message, probe.ink.item, box, origin_of(cover))
