"""The bleed check: find paint that stops at the cut, where a slip of the knife would show."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pnp.faces import Frame, Image, Item, Shape
from pnp.geometry import encloses, rectangle, translation
from pnp.outline_offset import Floats, edge_points
from pnp.proof.geometry_checks import cut_line
from pnp.proof.glyph_outlines import Flags, bounding_box
from pnp.proof.model import CheckResult
from pnp.proof.sampling import ColorSample, ColorSampler, PendingCheck
from pnp.proof.settings import ProofSettings
from pnp.proof.text_layers import KEYLINE_DEPTH, TextLayers
from pnp.units import MM

_NEAR_DISTANCE = 0.4 * MM
_SAMPLE_SPACING = 0.5 * MM
_MIN_PAINT = 0.04  # how far from white, in any channel
_MIN_JUMP = 0.12  # between the colours inside and outside the cut
# In steps along the cut: how far a slanting shape may drift, and the shortest stretches reported.
_MAX_DRIFT, _MIN_BARE_RUN, _MIN_JUMP_RUN = 12, 7, 17


def check_bleed(
    layers: TextLayers, _: ProofSettings, sampler: ColorSampler
) -> Iterator[PendingCheck]:
    """Sample five rings along the cut: deep and just inside it; just, well and far outside it."""
    face, items = layers.face, [layers.background[index] for index in layers.sampled_bounds]
    if layers.bleed and items:
        points, normals = edge_points(cut_line(face), _SAMPLE_SPACING)
        far = max(_NEAR_DISTANCE, layers.bleed - _NEAR_DISTANCE)
        depths = KEYLINE_DEPTH, _NEAR_DISTANCE, -_NEAR_DISTANCE, -min(KEYLINE_DEPTH, far), -far
        rings = np.concatenate([points + normals * depth for depth in depths])
        yield partial(_find_short_bleed, sampler.request(face, items, rings), items, layers.bleed)


def _find_short_bleed(
    rings: ColorSample, items: Sequence[Item], bleed: float
) -> Iterator[CheckResult]:
    colors, points = rings.colors.reshape(5, -1, 3), rings.points.reshape(5, -1, 2)
    paint = np.abs(colors - 1).max(axis=-1)
    inked = np.all(paint[:2] > _MIN_PAINT, axis=0)
    nothing_beyond = np.all(_windows(paint[4] < _MIN_PAINT / 4, 2 * _MAX_DRIFT), axis=1)
    bare = inked & np.all(paint[2:] <= _MIN_PAINT, axis=0)
    changes = np.abs(colors[:2, None] - colors[None, 2:4]).max(axis=-1)
    jumps = np.all(changes > _MIN_JUMP, axis=(0, 1))
    if not _long_runs((inked & nothing_beyond) | bare | jumps, _MIN_BARE_RUN).any():
        return
    # A picture may have an edge of its own along the cut; a fault needs a layer to end there.
    at_cut = np.array([_inside_item(item, points[1]) for item in items])
    ends = at_cut & ~np.array([_inside_item(item, points[4]) for item in items])
    ended = np.any(ends, axis=0)
    short = _long_runs((inked & nothing_beyond) | (bare & ended), _MIN_BARE_RUN)
    short |= _long_runs(jumps & ended, _MIN_JUMP_RUN)
    if not short.any():
        return
    blame = (ends if ends[:, short].any() else at_cut)[:, short].sum(axis=1)
    item = items[int(blame.argmax())]
    name = f"the layer {item.layer}" if item.layer else "the background"
    content = item.content
    is_picture = isinstance(content, Image) or (isinstance(content, Frame) and content.picture)
    cure = "give it `box: full` or `bleed: true`, or a picture that fills its box"
    if is_picture and ends[:, short].any():
        cure = "give it `extend_edges: true`, or `box: full` if its picture was drawn with a bleed"
    message = (
        f"{name} reaches the cut but not {round(bleed / MM, 1):g} mm beyond it, so a slip of "
        f"the knife will show; {cure}"
    )
    box = bounding_box(np.concatenate([points[0][short], points[4][short]]))
    yield CheckResult("short-bleed", message, item, box)


def _windows(flags: Flags, length: int) -> Flags:
    return sliding_window_view(np.pad(flags, length // 2, mode="wrap"), length // 2 * 2 + 1)


def _long_runs(flags: Flags, length: int) -> Flags:
    """The flags that stand in a row of at least `length`."""
    kept: Flags = np.any(_windows(np.all(_windows(flags, length), axis=1), length), axis=1)
    return kept


def _inside_item(item: Item, points: Floats) -> Flags:
    """Which of the points lie inside the item's outline and its clips."""
    content, box = item.content, item.box
    outline = content.outline if isinstance(content, Shape) else rectangle(box)
    if isinstance(content, Frame):
        outline = translation(box.x, box.y).outline(content.outline)
    outlines = (item.matrix.outline(outline), *item.clips)
    inside: Flags = np.all([encloses(each, points) for each in outlines], axis=0)
    return inside
