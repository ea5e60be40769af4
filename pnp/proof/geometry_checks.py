"""The checks of the safe zone, type size and resolution, which measure but draw nothing."""

import math
from collections.abc import Iterator

import numpy as np

from pnp.assets.art import Art, Picture
from pnp.faces import EXTENDED_EDGES, Face, Frame, Image, Item
from pnp.geometry import Outline, rectangle
from pnp.outline_offset import depths_inside, offset_outline
from pnp.proof.model import CheckResult, is_from_markdown, layers_of, quote_excerpt
from pnp.proof.settings import ProofSettings
from pnp.proof.text_layers import TextLayers
from pnp.text.model import TextBlock
from pnp.text.placed_runs import place_icons
from pnp.units import INCH, MM

_FULL_SIZE = 38 * MM  # a narrower piece has a safe zone in proportion
_MAX_OVERHANG = 0.3 * MM  # letters such as j and italic f reach a little outside their box


def safe_width(face: Face, settings: ProofSettings) -> float:
    """The width of the face's safe zone."""
    return min(settings.safe_zone * min(1, min(face.size) / _FULL_SIZE), min(face.size) * 0.45)


def cut_line(face: Face) -> Outline:
    return face.die or rectangle(face.trim)


def offset_cut_line(face: Face, by: float) -> Outline:
    """The line that runs `by` inside the cut; outside it if that is negative."""
    return offset_outline(cut_line(face), -by, sharp=True)


def check_safe_zone(layers: TextLayers, settings: ProofSettings) -> Iterator[CheckResult]:
    """Find letters that are too near the cut, or that cross it."""
    face, zone = layers.face, safe_width(layers.face, settings)
    room = face.trim.grow(-zone)
    for text in layers.fitting_texts:
        if not face.die and (room.contains(text.item.bounds, 0.01) or room.contains(text.bounds)):
            continue
        depths = depths_inside(cut_line(face), text.points)
        least = float(depths.min())
        if least < -_MAX_OVERHANG:
            words, box = text.locate_words(text.flagged_shares(depths < 0) > 0)
            message = f"{quote_excerpt(words)} runs over the edge and would be cut; move its box in"
            yield CheckResult("text-cut", message, text.item, box, score=least)
        elif least < zone - _MAX_OVERHANG:
            words, box = text.locate_words(text.flagged_shares(depths < zone - _MAX_OVERHANG) > 0)
            message = (
                f"{quote_excerpt(words)} is {max(least, 0) / MM:.1f} mm from the cut; "
                f"keep text {round(zone / MM, 1):g} mm inside it"
            )
            yield CheckResult("outside-safe-zone", message, text.item, box, score=least)


def check_type_size(layers: TextLayers, settings: ProofSettings) -> Iterator[CheckResult]:
    """Find type that is set too small, or that shrinks too far."""
    limit = round(settings.min_type_size, 1)
    for text in layers.texts:
        item, scale = text.item, _scale_factor(text.item)
        if is_from_markdown(item) and not item.place.line:
            continue  # running heads and page numbers are meant to be smaller than the text
        sizes = [round(w.style.size * scale, 1) if w.font else math.inf for w in text.words]
        if (least := min(sizes)) < limit:
            words, box = text.locate_words((np.array(sizes) < limit)[text.word_indices])
            assert isinstance(item.content, TextBlock)
            shrunk = least / item.content.scale >= settings.min_type_size
            hint = "raise type_size in the ruleset" if is_from_markdown(item) else "set it larger"
            verb, hint = ("shrinks to", "shorten it or enlarge its box") if shrunk else ("is", hint)
            fault = f"{quote_excerpt(words)} {verb} {least:g} pt, and the least is {limit:g} pt"
            yield CheckResult("small-type", f"{fault}; {hint}", item, box, shrunk, least)


def _picture_densities(item: Item) -> Iterator[tuple[Art, float, Item]]:
    """Each picture of the item, with its pixels to the point and the item that shows it alone."""
    content, box = item.content, item.box
    if isinstance(content, Image) and min(box[2:]) > 0:
        art, crop = content.art, content.crop
        width, height = art.width * crop.width, art.height * crop.height
        yield art, min(width / box.width, height / box.height), item
    elif isinstance(content, Frame) and (picture := content.picture):
        # A sliced picture keeps its corners in shape, and its sides are meant to stretch.
        pick = max if content.slice else min
        yield picture, pick(picture.width / box.width, picture.height / box.height), item
    elif isinstance(content, TextBlock):
        for matrix, run in place_icons(content):
            if run.box.height > 0:
                spot = item._replace(box=matrix.box(run.box).move(box.x, box.y))
                yield run.icon.art, run.icon.art.height / run.box.height, spot


def _scale_factor(item: Item) -> float:
    return math.hypot(item.matrix.a, item.matrix.b) or 1


def check_resolution(layers: TextLayers, settings: ProofSettings) -> Iterator[CheckResult]:
    """Find pictures with too few pixels for the size that they print at."""
    limit, ignored = settings.min_ppi, (*settings.ignore, EXTENDED_EDGES)
    for item in layers_of(layers.face):
        for art, density, spot in () if item.layer in ignored else _picture_densities(item):
            ppi = density * INCH / _scale_factor(item)
            if not isinstance(art, Picture) or not art.pixels_across:
                continue
            if round(ppi := ppi * art.pixels_across / art.width) < limit:
                width, height = (math.ceil(n * limit / ppi - 0.01) for n in (art.width, art.height))
                name = f"a picture inside {art.name}" if art.is_vector else art.name
                cure = (
                    "a larger one" if art.is_vector else f"a picture of {width} × {height} pixels"
                )
                message = (
                    f"{name} prints at {ppi:.0f} ppi, and the least is {limit:g}; "
                    f"use {cure}, or place it smaller"
                )
                box = spot.bounds.overlap(layers.face.trim) or spot.bounds
                yield CheckResult("low-resolution", message, item, box, art, ppi)
